"""What reading a paragraph or a row gives, and what it needs to know of its surroundings."""

from collections.abc import Iterable
from typing import NamedTuple

from reader.formats.word.colours import Colour
from reader.formats.word.markup import Element
from reader.formats.word.package import PackagePart
from reader.pages.parts import Paragraph


class Block(NamedTuple):
    """What was read from one paragraph or one row."""

    lines: list[Paragraph]
    after: list[Paragraph]  # notes, text boxes and pictures: in the line, they would break quotes
    elements: list[Element]  # the paragraphs or the row that it was read from

    @property
    def all_lines(self) -> list[Paragraph]:
        return self.lines + self.after


class Surroundings(NamedTuple):
    """Where a paragraph stands, as far as that changes how it is read."""

    part: PackagePart
    fill: Colour | None = None  # None is the page
    table: tuple[Element, ...] = ()  # what a table's style does to its text
    label: str = ""  # of the remark in which all its text comes


def aside(text: str) -> Paragraph:
    """A line outside the flow of text, which is never taken for a heading."""
    return Paragraph(text, size=0)


def spaced(lines: Iterable[Paragraph]) -> str:
    """The text of these lines as one, with single spaces."""
    return " ".join(" ".join([line.text for line in lines]).split())
