"""Recall and precision of the `figures` sheet: `python -m benchmarks.figures CORPUS`.

The sentences are model-labelled. They were drawn at random from PDFium's text of CORPUS/documents,
without the reader, and mostly among those with a word that may be a unit; a label with a `text` is
one that a model wrote. Each language's sentences become one Markdown file, under a heading each.
A row is right if its kind, its value or date, and its unit are the label's.
"""

import hashlib
import json
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.in_process import all_items, new_reader, page_texts
from benchmarks.measure import scratch
from benchmarks.tally import Tally, print_tallies

LABELS = Path(__file__).with_name("figures_labels.jsonl")
HASH_LENGTH = 8  # of a sentence's SHA-256 in its label

Figures = Counter[tuple[str, float | str, str | None]]  # kind, value or date, unit


@dataclass(frozen=True)
class Sentence:
    language: str
    text: str
    figures: Figures


def read_sentences(documents: Path) -> list[Sentence]:
    pages = cache(page_texts)
    sentences = []
    for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        if (text := label.get("text")) is None:
            text = pages(documents / label["file"])[label["page"] - 1][slice(*label["span"])]
            if hashlib.sha256(text.encode()).hexdigest()[:HASH_LENGTH] != label["hash"]:
                raise SystemExit(f"Page {label['page']} of {label['file']} is not as labelled.")
        # PDFium marks a line-end hyphen with U+FFFE.
        text = text.replace("\r\n", "\n").replace("\ufffe", "")
        sentences.append(Sentence(label["language"], text, Counter(map(tuple, label["figures"]))))
    return sentences


def extract(sentences: list[Sentence]) -> dict[int, Figures]:
    """The figures that the reader finds, by the index of their sentence."""
    found: dict[int, Figures] = defaultdict(Counter)
    with scratch() as root, new_reader(root) as reader:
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
            for _, section, kind, value, unit, day in all_items(reader, reply):
                if day or value is not None:  # redacted figures are not labelled
                    found[int(section[1:])][kind, day or value, unit] += 1
    return found


def count(corpus: Path) -> dict[str, Tally]:
    """The tally of each language, and of "all"."""
    sentences = read_sentences(corpus / "documents")
    found = extract(sentences)
    tallies: dict[str, Tally] = defaultdict(Tally)
    for index, sentence in enumerate(sentences):
        wanted, got = sentence.figures, found[index]
        if wanted != got:
            print(f"Label {index + 1}: missed {list(wanted - got)}, extra {list(got - wanted)}")
        for group in ("all", sentence.language):
            tallies[group].add(wanted.total(), got.total(), (wanted & got).total())
    return tallies


def scores(corpus: Path) -> dict[str, float]:
    tally = count(corpus)["all"]
    return {"figures, recall": tally.recall, "figures, precision": tally.precision}


if __name__ == "__main__":
    print_tallies(count(Path(sys.argv[1])))
