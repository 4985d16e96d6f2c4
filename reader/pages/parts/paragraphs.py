"""What a format without pages gives, to be cut into parts."""

from collections.abc import Sequence
from typing import NamedTuple


class Paragraph(NamedTuple):
    """One line of the file, however long; an empty one is white space."""

    text: str
    level: int = 0  # above 0 for a heading
    title: str = ""  # the heading without its markup
    size: float = 10
    bold: bool = False
    floats: bool = False  # a note or the like, which may be shown elsewhere than it is measured
    rows: Sequence[tuple[object, Sequence[str]]] = ()  # that start here: a table's key, and cells
    # The printed pages on which it starts and ends: which run of page numbers, and the number.
    printed: Sequence[tuple[int, str]] = ()


class MeasuredPassage(NamedTuple):
    """A few lines that are not shown as they are measured."""

    shown: Sequence[Paragraph]
    measured: Sequence[Paragraph]
