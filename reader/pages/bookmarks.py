"""A bookmark points at a page, or roughly at a height on it; a section starts at a line."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from reader.pages.draft import Heading, Line, Mark
from reader.pages.numbering import read_label

TITLE_START = 40  # characters of a title that must be found
NUMBER_ROOM = 24  # characters that may stand before it on its line
OPENING_LINES = 6  # of a page, or its closing ones
REACH = 48  # points below a bookmark's target

_NOT_LETTERS = re.compile(r"[^\w\n]+")
_ASCII_MARKS = bytes(code for code in range(128) if _NOT_LETTERS.match(chr(code)))


def place_marks(marks: Sequence[Mark], pages: Sequence[Sequence[Line]]) -> list[Heading]:
    """The headings in reading order."""
    headings: list[Heading] = []
    squeezed: dict[int, tuple[str, list[int]]] = {}
    for mark in marks:
        lines = pages[mark.page - 1]
        found = _pointed_at(mark, lines)
        if not found and _lies_overleaf(mark, pages):
            mark, lines = mark._replace(page=mark.page + 1, y=None), pages[mark.page]
        previous = headings[-1].line if headings and headings[-1].page == mark.page else -1
        if found:
            index = found[0]
        else:
            if mark.page not in squeezed:
                squeezed[mark.page] = _squeezed(lines)
            found = _lines_with(mark.title, *squeezed[mark.page])
            index = _choose(mark, lines, found, previous)
        number = ""
        if index in found and not read_label(mark.title):
            index, number = _with_number(lines, index, previous)
        headings.append(Heading(mark.title, mark.level, mark.page, index, number))
    headings.sort(key=lambda heading: (heading.page, heading.line))
    return _with_marginal_titles(headings, pages)


def _with_marginal_titles(
    headings: list[Heading], pages: Sequence[Sequence[Line]]
) -> list[Heading]:
    """A title in the margin is read after its article's number, yet it holds that article."""
    for at in range(1, len(headings)):
        article, title = headings[at - 1 : at + 1]
        if (title.page, title.line) == (article.page, article.line + 1):
            above, line = pages[title.page - 1][article.line : title.line + 1]
            if line.size < above.size and line.right <= above.left and line.left < line.right:
                headings[at - 1] = title._replace(line=article.line)
                headings[at] = article._replace(level=max(article.level, title.level + 1))
    return headings


def _lies_overleaf(mark: Mark, pages: Sequence[Sequence[Line]]) -> bool:
    """TeX and Word may set a bookmark at the foot of the page before its heading."""
    lines = pages[mark.page - 1]
    if mark.page == len(pages):
        return False
    below = [line for line in lines if mark.y is None or line.y > mark.y - line.size]
    if mark.y is not None and len(below) > OPENING_LINES:
        return False
    overleaf = _lines_with(mark.title, *_squeezed(pages[mark.page][:OPENING_LINES]), whole=True)
    return bool(overleaf) and not _lines_with(mark.title, *_squeezed(below), whole=True)


def _squeezed(lines: Sequence[Line]) -> tuple[str, list[int]]:
    """Their letters and digits, and where each line starts among them."""
    texts = _squeeze("\n".join([line.text for line in lines])).split("\n")
    return "".join(texts), [0, *accumulate(map(len, texts))]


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


def _lines_with(title: str, text: str, starts: list[int], *, whole: bool = False) -> list[int]:
    """The lines that open with this title, or failing that with its words or its number alone."""
    label = read_label(title)
    forms = [title, title[label.end :], title[: label.end]] if label else [title]
    for form in forms[: 2 if whole else 3]:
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
    # Several titles in the margin are read as one line.
    for index, line in enumerate(lines):
        if y - REACH < line.y < y + line.size and _squeeze(mark.title) in _squeeze(line.text):
            return index
    return next((i for i, line in enumerate(lines) if line.y >= y - 1), max(len(lines) - 1, 0))


def _with_number(lines: Sequence[Line], index: int, previous: int) -> tuple[int, str]:
    """The heading's first line and its number, which may stand alone above it ("Chapter 2")."""
    if label := read_label(lines[index].text):
        return index, lines[index].text[: label.end]
    above = lines[index - 1].text if index - 1 > previous else ""
    if (label := read_label(above)) and label.end == len(above):
        return index - 1, above
    return index, ""
