"""Where recognised words stand, stored so that a quote is found without a second recognition."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

DIGITS = 4  # of a share that are stored


class WordBox(NamedTuple):
    """A word's sides are shares of the page as it is displayed."""

    text: str
    level: float  # of its baseline on the upright page, which the words of one row share
    left: float
    top: float
    right: float
    bottom: float


def append_boxes(file: Path, number: int, boxes: Sequence[WordBox]) -> None:
    """Adds one page to the file, as one line."""
    rounded = [[text, *(round(share, DIGITS) for share in shares)] for text, *shares in boxes]
    with file.open("a", encoding="ascii") as lines:
        lines.write(f"{number} {json.dumps(rounded, separators=(',', ':'))}\n")


def read_boxes(file: Path, number: int) -> list[WordBox]:
    """The words of one page; none if it was not recognised."""
    with file.open(encoding="ascii") as lines:
        line = next((line for line in lines if line.startswith(f"{number} ")), "0 []")
    return [WordBox(*box) for box in json.loads(line.partition(" ")[2])]
