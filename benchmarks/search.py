"""How often search finds the evidence page, beside plain page-level BM25.

    python -m benchmarks.search CORPUS_FOLDER

CORPUS_FOLDER/documents/questions.json lists objects with `file`, `question` and `pages`.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2
import tantivy

from reader import Reader

DEPTHS = (1, 5, 10)


@dataclass(frozen=True)
class Question:
    file: str
    text: str
    pages: frozenset[int]


@dataclass
class Run:
    ranked: dict[Question, list[int]] = field(default_factory=dict)
    tokens: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def found(self, questions: Sequence[Question], depth: int) -> float:
        hits = sum(not q.pages.isdisjoint(self.ranked[q][:depth]) for q in questions)
        return 100 * hits / len(questions)


def read_questions(folder: Path) -> dict[str, list[Question]]:
    by_file = defaultdict(list)
    for item in json.loads((folder / "questions.json").read_text(encoding="utf-8")):
        question = Question(item["file"], item["question"], frozenset(item["pages"]))
        by_file[question.file].append(question)
    return dict(sorted(by_file.items()))


def run_baseline(folder: Path, by_file: dict[str, list[Question]]) -> Run:
    """tantivy with English stemming over PDFium's text: a page is a document, any word matches."""
    builder = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="en_stem")
    schema = builder.add_integer_field("page", stored=True).build()
    run = Run()
    for file, questions in by_file.items():
        index = tantivy.Index(schema)
        with index.writer(num_threads=1) as writer, pypdfium2.PdfDocument(folder / file) as pdf:
            for number, page in enumerate(pdf, 1):
                text = page.get_textpage().get_text_range().replace("\ufffe", "")
                writer.add_document(tantivy.Document(text=text, page=number))
        index.reload()
        searcher = index.searcher()
        for question in questions:
            query = index.parse_query(" ".join(re.findall(r"\w+", question.text.lower())), ["text"])
            hits = searcher.search(query, max(DEPTHS)).hits
            run.ranked[question] = [searcher.doc(address)["page"][0] for _, address in hits]
    return run


def run_reader(folder: Path, by_file: dict[str, list[Question]]) -> Run:
    run = Run()
    with tempfile.TemporaryDirectory() as state:
        reader = Reader([folder], state_dir=state)
        for file, questions in by_file.items():
            reader.search("index", file)
            for question in questions:
                started = time.perf_counter()
                reply = reader.search(question.text, file)
                run.seconds.append(time.perf_counter() - started)
                run.tokens.append(reply.tokens)
                hits = reader.search(question.text, file, limit=max(DEPTHS)).data["hits"]
                run.ranked[question] = [hit["page"] for hit in hits]
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    folder = parser.parse_args().corpus / "documents"
    by_file = read_questions(folder)
    baseline, ours = run_baseline(folder, by_file), run_reader(folder, by_file)
    groups = list(by_file.values())
    print("Evidence page among the first 1 / 5 / 10 hits, in percent\n")
    print("| files | questions | page-level BM25 | paged-reader | gain |\n|---|---|---|---|---|")
    for name, files in (("all", groups), ("odd", groups[::2]), ("even", groups[1::2])):
        questions = [question for group in files for question in group]
        if not questions:
            continue
        before, after = ([run.found(questions, n) for n in DEPTHS] for run in (baseline, ours))
        cells = [" / ".join(f"{share:.1f}" for share in shares) for shares in (before, after)]
        gain = " / ".join(f"{b - a:+.1f}" for a, b in zip(before, after, strict=True))
        print(f"| {name} | {len(questions)} | {cells[0]} | {cells[1]} | {gain} |")
    print(
        f"\nA five-hit reply: median {statistics.median(ours.tokens):.0f} tokens, at most "
        f"{max(ours.tokens)}; median {1000 * statistics.median(ours.seconds):.1f} ms."
    )


if __name__ == "__main__":
    main()
