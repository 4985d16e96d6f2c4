"""What a loader gives: lines as they are set, before headers, hyphens and headings are judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from reader.documents.document import PageState

MAX_PAGES = 20_000

BREAK = "\ufffe"
"""Ends a line whose last word goes on in the next; pdfium's mark for such a hyphen."""


class Line(NamedTuple):
    """Distances are in points, with the text upright."""

    text: str
    y: float  # of the baseline, from the top of the page
    size: float  # 0 for what is outside the flow of text: fields, comments, sideways stamps
    bold: bool = False
    left: float = 0
    right: float = 0


@dataclass(frozen=True)
class DraftPage:
    lines: Sequence[Line]
    state: PageState = "text"
    height: float = 0
    label: str | None = None
    pictured: bool = False  # little text, and a picture that may hold more


class Mark(NamedTuple):
    """A heading that the file declares: a bookmark, or a line in a heading style."""

    title: str
    level: int
    page: int
    y: float | None


class Heading(NamedTuple):
    """A heading whose line is known."""

    title: str
    level: int
    page: int
    line: int
    number: str = ""


@dataclass(frozen=True)
class Draft:
    pages: Sequence[DraftPage]
    marks: Sequence[Mark] = ()
    paginated: bool = True
    running: Sequence[str] = ()  # headers and footers that the format itself keeps apart


def body_size(lines: Iterable[Line]) -> float:
    """The type size in which most of the text is set."""
    characters: Counter[float] = Counter()
    for line in lines:
        if line.size:
            characters[line.size] += len(line.text)
    return characters.most_common(1)[0][0] if characters else 10


def line_pitch(lines: Sequence[Line], size: float) -> float:
    """The usual distance between two lines of one paragraph."""
    steps = sorted(b.y - a.y for a, b in pairwise(lines) if b.y - a.y > 0.8 * size)
    return steps[len(steps) // 3] if len(steps) > 2 else 1.3 * size
