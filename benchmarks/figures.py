"""Recall and precision of the `figures` sheet on model-labelled sentences.

    python -m benchmarks.figures CORPUS_FOLDER

Each language's sentences become one Markdown file, under a heading each, which is then queried
like any document. A row is right if its kind, its value or date, and its unit are the label's.
"""

import argparse
import json
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.figure_sample import page_texts, short_hash
from reader import Reader

LABELS = Path(__file__).with_name("figures_labels.jsonl")

Figures = Counter[tuple[str, float | str, str | None]]


@dataclass(frozen=True)
class Sentence:
    language: str
    origin: str  # corpus, held out or written
    text: str
    figures: Figures


@dataclass
class Score:
    sentences: int = 0
    labelled: int = 0
    found: int = 0
    right: int = 0


def read_sentences(documents: Path) -> list[Sentence]:
    pages = cache(page_texts)
    sentences = []
    for line in LABELS.read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        text, origin = label.get("text"), "written"
        if text is None:
            text = pages(documents / label["file"])[label["page"] - 1][slice(*label["span"])]
            if short_hash(text) != label["hash"]:
                raise SystemExit(f"Page {label['page']} of {label['file']} is not as labelled.")
            origin = "held out" if label.get("held_out") else "corpus"
        # PDFium marks a line-end hyphen with U+FFFE.
        text = text.replace("\r\n", "\n").replace("\ufffe", "")
        figures = Counter(map(tuple, label["figures"]))
        sentences.append(Sentence(label["language"], origin, text, figures))
    return sentences


def extract(sentences: list[Sentence], folder: Path) -> dict[int, Figures]:
    root = folder / "root"
    root.mkdir()
    reader = Reader([root], state_dir=folder / "state")
    found: dict[int, Figures] = defaultdict(Counter)
    for language in {sentence.language for sentence in sentences}:
        parts = [
            # An indent keeps a line of the sentence from being read as a heading.
            f"# S{index}\n\n" + re.sub(r"\n(?=[#=-])", "\n    ", sentence.text)
            for index, sentence in enumerate(sentences)
            if sentence.language == language
        ]
        (root / f"{language}.md").write_text("\n\n".join(parts), encoding="utf-8")
        columns = ["section", "kind", "value", "unit", "date"]
        reply = reader.filter_rows(f"{language}.md", sheet="figures", columns=columns)
        while True:
            for _, section, kind, value, unit, day in reply.data["rows"]:
                if day or value is not None:  # redacted figures are not labelled
                    found[int(section[1:])][kind, day or value, unit] += 1
            if not reply.next_cursor:
                break
            reply = reader.read_more(reply.next_cursor)
    return found


def scores(corpus: Path) -> dict[str, float]:
    score = _count(corpus)["all"]
    return {
        "figures, recall": 100 * score.right / score.labelled,
        "figures, precision": 100 * score.right / score.found,
    }


def _count(corpus: Path) -> dict[str, Score]:
    sentences = read_sentences(corpus / "documents")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        found = extract(sentences, Path(folder))
    scores: dict[str, Score] = defaultdict(Score)
    for index, sentence in enumerate(sentences):
        wanted, got = sentence.figures, found[index]
        if wanted != got:
            print(f"Label {index + 1}: missed {list(wanted - got)}, extra {list(got - wanted)}")
        for group in ("all", sentence.language, sentence.origin):
            score = scores[group]
            score.sentences += 1
            score.labelled += wanted.total()
            score.found += got.total()
            score.right += (wanted & got).total()
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the figures sheet.")
    parser.add_argument("corpus", type=Path)
    scores = _count(parser.parse_args().corpus)
    print(f"{'':10}{'sentences':>10}{'figures':>9}{'recall':>9}{'precision':>11}")
    for group in ("en", "fr", "de", "it", "corpus", "written", "held out", "all"):
        score = scores[group]
        recall, precision = score.right / score.labelled, score.right / max(score.found, 1)
        print(f"{group:10}{score.sentences:10}{score.labelled:9}{recall:9.1%}{precision:11.1%}")


if __name__ == "__main__":
    main()
