"""Recall and precision of the `terms` sheet on model-labelled pages.

    python -m benchmarks.terms CORPUS_FOLDER [--labels FILE]

A label lists the terms that a range of pages defines. Each distinct term of the sheet on those
pages is right if the label has it, whatever its case. Borderline ones do not count. A label
with a `text` is a contract that a model wrote, for a language that the corpus has none in.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.measure import scratch
from benchmarks.versions import whole
from reader import Reader
from reader.language.folding import fold

LABELS = Path(__file__).with_name("terms_labels.jsonl")


def count(corpus: Path, labels: Path = LABELS, tell: bool = False) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with scratch() as own, scratch() as state, Reader([corpus, own], state_dir=state) as reader:
        for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
            file = Path(own if "text" in label else corpus, label["file"]).resolve()
            if "text" in label:
                file.write_text(label["text"], encoding="utf-8")
            pages = {"column": "page", "op": "between", "value": label.get("pages", [1, 10**6])}
            reply = reader.filter_rows(str(file), sheet="terms", where=[pages], columns=["term"])
            wanted, arguable = ({*map(_key, label[key])} for key in ("terms", "borderline"))
            found = {_key(term) for _, term in whole(reader, reply, "rows")} - (arguable - wanted)
            if tell and found != wanted:
                print(f"{label['file']}: missed {wanted - found}, extra {found - wanted}")
            for group in ("all", label["language"]):
                counts[group].update(
                    labelled=len(wanted), found=len(found), right=len(wanted & found)
                )
    return counts


def _key(term: str) -> str:
    return " ".join(fold(term).replace("(s)", "").split())


def _shares(counts: Counter[str]) -> tuple[float, float]:
    recall, precision = (100 * counts["right"] / max(counts[of], 1) for of in ("labelled", "found"))
    return recall, precision


def scores(corpus: Path) -> dict[str, float]:
    return dict(
        zip(("terms, recall", "terms, precision"), _shares(count(corpus)["all"]), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the terms sheet.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--labels", type=Path, default=LABELS)
    given = parser.parse_args()
    for group, counts in sorted(count(given.corpus, given.labels, tell=True).items()):
        recall, precision = _shares(counts)
        print(f"{group:9}{counts['labelled']:5}, recall {recall:.1f}%, precision {precision:.1f}%")


if __name__ == "__main__":
    main()
