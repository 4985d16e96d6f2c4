"""A bookmark points at a page, or roughly at a height on it; a section starts at a line."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from reader.pages.draft import Heading, Line, Mark
from reader.pages.numbering import read_label

TITLE_START = 40  # characters of a title that must be found
NUMBER_ROOM = 24  # characters that may stand before it on its line
REACH = 48  # points below a bookmark's target

_NOT_LETTERS = re.compile(r"[^\w\n]+")
_ASCII_MARKS = bytes(code for code in range(128) if _NOT_LETTERS.match(chr(code)))


def place_marks(marks: Sequence[Mark], pages: Sequence[Sequence[Line]]) -> list[Heading]:
    """The headings in reading order."""
    headings: list[Heading] = []
    squeezed: dict[int, tuple[str, list[int]]] = {}
    for mark in marks:
        lines = pages[mark.page - 1]
        previous = headings[-1].line if headings and headings[-1].page == mark.page else -1
        if found := _pointed_at(mark, lines):
            index = found[0]
        else:
            if mark.page not in squeezed:
                texts = _squeeze("\n".join([line.text for line in lines])).split("\n")
                squeezed[mark.page] = "".join(texts), [0, *accumulate(map(len, texts))]
            found = _lines_with(mark.title, *squeezed[mark.page])
            index = _choose(mark, lines, found, previous)
        number = ""
        if index in found and not read_label(mark.title):
            index, number = _with_number(lines, index, previous)
        headings.append(Heading(mark.title, mark.level, mark.page, index, number))
    return sorted(headings, key=lambda heading: (heading.page, heading.line))


def _pointed_at(mark: Mark, lines: Sequence[Line]) -> list[int]:
    """The usual case, and quick: the title stands as written, just below the height given."""
    if mark.y is None:
        return []
    top, bottom, opening = mark.y - 1, mark.y + REACH, mark.title[:TITLE_START]
    return [
        index
        for index, line in enumerate(lines)
        if top <= line.y < bottom and 0 <= line.text.find(opening) <= NUMBER_ROOM
    ]


def _squeeze(text: str) -> str:
    # As bytes, spaces go ten times faster, and the pattern is left with a few typographic marks.
    bare = text.lower().encode(errors="ignore").translate(None, _ASCII_MARKS)
    return _NOT_LETTERS.sub("", bare.decode())


def _lines_with(title: str, text: str, starts: list[int]) -> list[int]:
    """The lines that open with this title, or failing that with its words or its number alone."""
    label = read_label(title)
    forms = [title, title[label.end :], title[: label.end]] if label else [title]
    for form in forms:
        wanted = _squeeze(form)[:TITLE_START]
        found = []
        at = text.find(wanted) if wanted else -1
        while at >= 0:
            index = bisect_right(starts, at) - 1
            if at - starts[index] <= NUMBER_ROOM:
                found.append(index)
            at = text.find(wanted, starts[index + 1])
        if found:
            return found
    return []


def _choose(mark: Mark, lines: Sequence[Line], found: list[int], previous: int) -> int:
    y = mark.y
    if y is not None and (exact := [i for i in found if abs(lines[i].y - y) < 1]):
        return exact[0]
    if found:
        return min(
            found,
            key=lambda i: (
                y is not None and not -lines[i].size <= lines[i].y - y < 6 * lines[i].size,
                i <= previous,
                -lines[i].size,
                not lines[i].bold,
                len(lines[i].text) > len(mark.title) + NUMBER_ROOM,
                i,
            ),
        )
    if y is None:
        return max(previous, 0)
    return next((i for i, line in enumerate(lines) if line.y >= y - 1), max(len(lines) - 1, 0))


def _with_number(lines: Sequence[Line], index: int, previous: int) -> tuple[int, str]:
    """The heading's first line and its number, which may stand alone above it ("Chapter 2")."""
    if label := read_label(lines[index].text):
        return index, lines[index].text[: label.end]
    above = lines[index - 1].text if index - 1 > previous else ""
    if (label := read_label(above)) and label.end == len(above):
        return index - 1, above
    return index, ""
