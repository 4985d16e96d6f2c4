"""How often search finds the evidence page, beside plain page-level BM25.

    python -m benchmarks.search CORPUS [--signals]

CORPUS has `documents`, `everyday` and `reports`, each with a `questions.json`.
"""

import argparse
import json
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.in_process import NO_CAP, new_reader
from benchmarks.measure import heading, row, scratch
from fixtures.clauses import NOTICES, write_decoy_lease
from reader import Reader, Reply
from reader.language.quotes import letters
from reader.language.small_words import LANGUAGE_NAMES
from reader.search import thresholds
from reader.search.query import plan
from reader.search.ranking import signals

DEPTHS = (1, 5)
SETS = {
    "de-wiki": ("German", "german"),
    "fr-rights": ("French", "french"),
    "it-wiki": ("Italian", "italian"),
    "en-on-de": ("English on German", "german"),
}
# Model-written questions, by the title of the statement that answers them.
LINES = {
    "balance sheet": ("How much were total assets in {}?", "What is the FY{} current ratio?"),
    "of (?:income|operations|earnings)": ("What was net income in {}?", "Umsatz {}"),
    "cash flows": ("How much was spent on capex in {}?", "What was the {} free cash flow?"),
}
# Each signal, and the setting that takes it out.
SIGNALS = {
    "other names": (plan, "notions_in", lambda *_: ()),
    "words that speak of the document count less": (thresholds, "FRAMING_WEIGHT", 1),
    "parts of a compound": (thresholds, "LONGEST_COMPOUND", 0),
    "a word outside its compounds": (thresholds, "OUTSIDE_COMPOUND_WEIGHT", 0),
    "close words": (thresholds, "CLOSE_WORDS_WEIGHT", 0),
    "headings": (thresholds, "HEADING_WEIGHT", 0),
    "the best sentence": (thresholds, "SENTENCE_WEIGHT", 0),
    "a whole wording in a sentence": (thresholds, "WHOLE_WORDING_WEIGHT", 0),
    "a sentence under a matching heading": (thresholds, "UNDER_HEADING_WEIGHT", 0),
    "the figure asked for": (thresholds, "FIGURE_WEIGHT", 0),
    "a heading that is about the query": (signals, "subject_headings", lambda *_: []),
    "statements": (thresholds, "STATEMENT_WEIGHT", 0),
    "the first statement of a title": (thresholds, "LATER_STATEMENT_FACTOR", 1),
    "tables of contents count less": (thresholds, "CONTENTS_FACTOR", 1),
}


@dataclass(frozen=True)
class Question:
    path: Path
    text: str
    pages: frozenset[int]
    answer: str = ""  # words that stand on one of those pages
    wordings: tuple[str, ...] = ()
    stemmer: str = "english"


Sets = dict[str, list[Question]]


class Corpus:
    """The questions on a corpus, and the reader's answers to them."""

    def __init__(self, folder: Path, leases: Path, reader: Reader) -> None:
        self.folder, self._leases, self.reader = folder, leases, reader
        self.pages = cache(self._pages)
        self.tokens: list[int] = []  # of each reply so far

    def sets(self) -> Sets:
        sets = defaultdict(list)
        listed = self.folder / "documents/wordings.json"
        wordings = json.loads(listed.read_bytes()) if listed.exists() else {}
        for folder in ("documents", "everyday", "reports"):
            listed = self.folder / folder / "questions.json"
            for item in json.loads(listed.read_bytes()) if listed.exists() else ():
                default = ("Contracts" if folder == "documents" else "Annual reports", "english")
                name, stemmer = SETS.get(item.get("set"), default)
                question = replace(self._question(folder, item), stemmer=stemmer)
                sets[name].append(question)
                if others := item.get("wordings") or wordings.get(item.get("category")):
                    sets[f"{name} with wordings"].append(replace(question, wordings=tuple(others)))
        sets["Section titles"] = [*self._titles()]
        sets["Statement lines"] = [*self._lines(sets["Annual reports"])]
        sets["Generated leases"] = [*self._decoys()]
        return {name: questions for name, questions in sorted(sets.items()) if questions}

    def search(self, question: Question, per_file: int | None = None) -> Reply:
        text, wordings = question.text, list(question.wordings) or None
        return self.reader.search(text, str(question.path), wordings=wordings, per_file=per_file)

    def hits(self, question: Question) -> list[dict]:
        reply = self.search(question)
        self.tokens.append(reply.tokens)
        return reply.data["hits"]

    def ours(self, question: Question) -> list[int]:
        return [hit["page"] for hit in self.hits(question)]

    def _question(self, folder: str, item: dict) -> Question:
        path = self.folder / folder / item["file"]
        if "evidence" in item:
            texts = enumerate(map(letters, self.pages(path)), 1)
            found = (n for n, text in texts for words in item["evidence"] if letters(words) in text)
            return Question(path, item["question"], frozenset(found))
        question = Question(path, item["question"], frozenset(item["pages"]))
        if folder != "documents" or item["answer"] in ("Yes", "No"):
            return question
        answer = letters(item["answer"])
        on_its_pages = "".join(letters(self.pages(path)[page - 1]) for page in item["pages"])
        if answer and answer in on_its_pages:
            return replace(question, answer=item["answer"])
        return question

    def _titles(self) -> Iterator[Question]:
        """Every tenth title of two manuals, which their tables of contents have too."""
        for path in sorted(self.folder.glob("documents/ordinary/*-reference.pdf")):
            outline = self.reader.read_outline(str(path)).data
            stemmer = LANGUAGE_NAMES[outline["language"]].lower()
            for section in outline["sections"][5::10]:
                pages = frozenset([section["first_page"]])
                yield Question(path, section["title"], pages, stemmer=stemmer)

    def _lines(self, reports: Sequence[Question]) -> Iterator[Question]:
        """Questions that name no statement, in the reports whose evidence shows where one is."""
        places = {
            (question.path, title): page
            for question in reports
            for title in LINES
            for page in question.pages
            if re.search(title, self.pages(question.path)[page - 1][:400], re.IGNORECASE)
        }
        for (path, title), page in places.items():
            year = re.findall(r"\d{4}", path.name)[0]
            for text in LINES[title]:
                yield Question(path, text.format(year), frozenset([page]))

    def _decoys(self) -> Iterator[Question]:
        """A notice period among pages that have the question's words and do not answer it."""
        for code, notice in NOTICES.items():
            for seed in range(6):
                path = self._leases / f"{code}-{seed}.pdf"
                page = write_decoy_lease(path, notice, notice.clauses[seed % 3], seed)
                stemmer = LANGUAGE_NAMES[code].lower()
                yield Question(path, notice.question, frozenset([page]), stemmer=stemmer)

    def _pages(self, path: Path) -> list[str]:
        return [page["text"] for page in self.reader.read_pages(str(path)).data["pages"]]


@contextmanager
def open_corpus(folder: Path) -> Iterator[Corpus]:
    with scratch() as leases, new_reader(folder, leases, **NO_CAP) as reader:
        yield Corpus(folder.resolve(), leases, reader)


def plain_bm25(corpus: Corpus) -> Callable[[Question], list[int]]:
    """tantivy with the language's stemmer, on the same pages: any word of any wording matches."""
    from tantivy import Document, Filter, Index, SchemaBuilder, TextAnalyzerBuilder, Tokenizer

    builder = SchemaBuilder().add_text_field("text", tokenizer_name="stems")
    schema = builder.add_integer_field("page", stored=True).build()

    @cache
    def index_of(path: Path, stemmer: str) -> Index:
        index = Index(schema)
        lower = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.lowercase())
        index.register_tokenizer("stems", lower.filter(Filter.stemmer(stemmer)).build())
        with index.writer(num_threads=1) as writer:
            for number, text in enumerate(corpus.pages(path), 1):
                writer.add_document(Document(text=text, page=number))
        index.reload()
        return index

    def pages(question: Question) -> list[int]:
        index = index_of(question.path, question.stemmer)
        words = re.findall(r"\w+", " ".join([question.text, *question.wordings]).lower())
        searcher = index.searcher()
        hits = searcher.search(index.parse_query(" ".join(words), ["text"]), max(DEPTHS)).hits
        return [searcher.doc(address)["page"][0] for _, address in hits]

    return pages


def found(questions: Sequence[Question], rank: Callable[[Question], list[int]]) -> list[float]:
    """For each of DEPTHS, the percentage of questions with a right page among that many hits."""
    ranked = [(question.pages, rank(question)) for question in questions]
    return [
        100 * statistics.mean(not right.isdisjoint(pages[:depth]) for right, pages in ranked)
        for depth in DEPTHS
    ]


def excerpts(corpus: Corpus, questions: Sequence[Question]) -> tuple[int, int]:
    """Of the first hits on a right page, how many hold the whole labelled answer."""
    firsts = ((q, hit) for q in questions if q.answer for hit in corpus.hits(q)[:1])
    held = [letters(q.answer) in letters(h["excerpt"]) for q, h in firsts if h["page"] in q.pages]
    return sum(held), len(held)


def weak_marks(corpus: Corpus, questions: Sequence[Question]) -> dict[str, float]:
    """How well "weak" tells, for the one hit of `per_file`. A right page that it denies is lost."""
    right = [not q.pages.isdisjoint(corpus.ours(q)[:1]) for q in questions]
    hits = (corpus.search(question, per_file=1).data["hits"] for question in questions)
    unmarked = [
        is_right for is_right, h in zip(right, hits, strict=True) if h and "weak" not in h[0]
    ]
    return {
        "Unmarked hits on a right page": 100 * statistics.mean(unmarked),
        "Right hits that are unmarked": 100 * sum(unmarked) / sum(right),
    }


def halves(questions: Sequence[Question]) -> dict[str, list[Question]]:
    """The questions in two halves: "weak" was fitted on every other contract, by name."""
    fitted = sorted({question.path.name for question in questions})[::2]
    return {
        "fitted half": [question for question in questions if question.path.name in fitted],
        "other half": [question for question in questions if question.path.name not in fitted],
    }


def governing_laws(corpus: Corpus) -> int:
    """The contracts whose excerpt names their law, in one call. A redacted label is a miss."""
    folder = corpus.folder / "documents"
    items = json.loads((folder / "questions.json").read_bytes())
    items = [item for item in items if item["category"] == "Governing Law"]
    with new_reader(folder / "cuad") as reader:  # under the default cap
        hits = reader.search(items[0]["question"], per_file=1).data["hits"]
    excerpts = {hit["file"]: letters(hit["excerpt"]) for hit in hits}

    def is_named(item: dict) -> bool:
        excerpt = excerpts.get(Path(item["file"]).name, "")
        return all(place and place in excerpt for place in map(letters, item["answer"].split(";")))

    return sum(map(is_named, items))


def scores(folder: Path) -> dict[str, float]:
    with open_corpus(folder) as corpus:
        sets, figures = corpus.sets(), {}
        for name, questions in sets.items():
            for depth, share in zip(DEPTHS, found(questions, corpus.ours), strict=True):
                figures[f"{name}, first {depth}"] = share
        held, right = excerpts(corpus, sets["Contracts"])
        figures["Excerpts that hold the answer"] = 100 * held / right
        figures["Governing laws in the excerpt"] = governing_laws(corpus)
        return figures | weak_marks(corpus, sets["Contracts with wordings"])


def compare(corpus: Corpus, sets: Sets) -> None:
    baseline = plain_bm25(corpus)
    heading("Questions", "paged-reader", "Plain BM25", "Out of")
    for name, questions in sets.items():
        shares = zip(DEPTHS, found(questions, corpus.ours), found(questions, baseline), strict=True)
        for depth, ours, plain in shares:
            row([f"{name}, first {depth}", f"{ours:.1f}", f"{plain:.1f}", len(questions)])
    tokens = corpus.tokens
    print(f"\nFive hits: median {statistics.median(tokens):.0f} tokens, at most {max(tokens)}")
    of_halves = halves(sets["Contracts with wordings"]) if "Contracts with wordings" in sets else {}
    heading("Questions", "Unmarked hits on a right page", "Right hits that are unmarked")
    for name, questions in (sets | of_halves).items():
        row([name, *(f"{share:.1f}" for share in weak_marks(corpus, questions).values())])
    if "Contracts" in sets:
        held, right = excerpts(corpus, sets["Contracts"])
        print(f"Excerpts that hold the answer: {held} of {right}")
        print(f"Governing laws in the excerpt: {governing_laws(corpus)}")


def take_out(corpus: Corpus, sets: Sets) -> None:
    heading("Without", *sets)
    unchanged = thresholds, "SHORTLIST", thresholds.SHORTLIST
    for name, setting in {"nothing": unchanged, **SIGNALS}.items():
        with patch.object(*setting):
            shares = (found(questions, corpus.ours) for questions in sets.values())
            row([name, *(" / ".join(f"{share:.1f}" for share in pair) for pair in shares)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--signals", action="store_true", help="take each one out in turn")
    options = parser.parse_args()
    with open_corpus(options.corpus) as corpus:
        (take_out if options.signals else compare)(corpus, corpus.sets())


if __name__ == "__main__":
    main()
