"""Recall and precision of the `terms` sheet: `python -m benchmarks.terms CORPUS`.

A model-made label lists the terms that a range of pages defines. Each distinct term of the sheet on
those pages is right if the label has it, whatever its case. Borderline ones do not count. A label
with a `text` is a contract that a model wrote, for a language that the corpus has none in.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import scratch
from benchmarks.tally import Tally, print_tallies
from fixtures.small_tables import when
from reader.language.folding import fold

LABELS = Path(__file__).with_name("terms_labels.jsonl")


def count(corpus: Path) -> dict[str, Tally]:
    """The tally of each language, and of "all"."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    with scratch() as written, new_reader(corpus, written) as reader:
        for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
            file = Path(written if "text" in label else corpus, label["file"]).resolve()
            if "text" in label:
                file.write_text(label["text"], encoding="utf-8")
            where = [when("page", "between", label["pages"])] if "pages" in label else []
            reply = reader.filter_rows(file, sheet="terms", where=where, columns=["term"])
            wanted = {*map(_key, label["terms"])}
            borderline = {*map(_key, label["borderline"])} - wanted
            found = {_key(term) for _, term in all_items(reader, reply)} - borderline
            if found != wanted:
                print(f"{label['file']}: missed {wanted - found}, extra {found - wanted}")
            for group in ("all", label["language"]):
                tallies[group].add(len(wanted), len(found), len(wanted & found))
    return tallies


def _key(term: str) -> str:
    return " ".join(fold(term).replace("(s)", "").split())


def scores(corpus: Path) -> dict[str, float]:
    tally = count(corpus)["all"]
    return {"terms, recall": tally.recall, "terms, precision": tally.precision}


if __name__ == "__main__":
    print_tallies(count(Path(sys.argv[1])))
