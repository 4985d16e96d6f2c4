"""Finds the line of each bookmark, which points only at a page or roughly at a height on it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from reader.pages import thresholds
from reader.pages.draft import Heading, Line, Mark
from reader.pages.numbering import read_label

_AROUND_A_NUMBER = " -–—.:"
_NOT_LETTERS = re.compile(r"[^\w\n]+")
_ASCII_MARKS = bytes(code for code in range(128) if _NOT_LETTERS.match(chr(code)))


def place_marks(
    marks: Sequence[Mark], pages: Sequence[Sequence[Line]], *, exact: bool = False
) -> list[Heading]:
    """The headings in reading order. Marks are `exact` where each was made from its own line."""
    placer = _Placer(pages, exact)
    headings: list[Heading] = []
    for mark in marks:
        headings.append(placer.place(mark, headings[-1] if headings else None))
    headings.sort(key=lambda heading: (heading.page, heading.line))
    return _with_titles_joined(_with_marginal_titles(headings, pages), pages)


class _Placer:
    """Looks for the marks' titles in the lines of one document."""

    def __init__(self, pages: Sequence[Sequence[Line]], exact: bool) -> None:
        self._pages = pages
        self._exact = exact
        self._letters: dict[int, _Letters] = {}  # of the pages that had to be searched

    def place(self, mark: Mark, previous: Heading | None) -> Heading:
        """The heading for a mark. `previous` is that of the mark before."""
        found = self._pointed_at(mark)
        if not found and self._lies_overleaf(mark):
            mark = mark._replace(page=mark.page + 1, y=None)
        lines = self._pages[mark.page - 1]
        taken = previous.line if previous and previous.page == mark.page else -1
        found = found[:1] or self._lines_with_title(mark)
        if not found:
            index = _line_at(mark.y, lines) if self._exact else _nearest(mark, lines, taken)
            return Heading(mark.title, mark.level, mark.page, index)
        index, number = _likeliest(mark, lines, found, taken), ""
        if not read_label(mark.title):
            index, number = _with_number(lines, index, taken)
        return Heading(mark.title, mark.level, mark.page, index, number)

    def _pointed_at(self, mark: Mark) -> list[int]:
        """The lines just below the mark's height that have its title as written, as most do."""
        if mark.y is None:
            return []
        top = mark.y - thresholds.SAME_LINE
        bottom = mark.y + (thresholds.SAME_LINE if self._exact else thresholds.BOOKMARK_REACH)
        opening = mark.title[: thresholds.TITLE_START]
        return [
            index
            for index, line in enumerate(self._pages[mark.page - 1])
            if top <= line.y < bottom and 0 <= line.text.find(opening) <= thresholds.NUMBER_ROOM
        ]

    def _lies_overleaf(self, mark: Mark) -> bool:
        """Whether the heading opens the page after its mark, as TeX and Word may have it."""
        if self._exact or mark.page == len(self._pages):
            return False
        below = self._pages[mark.page - 1]
        if mark.y is not None:
            below = [line for line in below if line.y > mark.y - line.size]
            if len(below) > thresholds.OVERLEAF_LINES:
                return False
        overleaf = self._pages[mark.page][: thresholds.OVERLEAF_LINES]
        forms = _worded_forms(mark.title)
        return bool(_Letters(overleaf).lines_with(forms)) and not _Letters(below).lines_with(forms)

    def _lines_with_title(self, mark: Mark) -> list[int]:
        """The lines that open with the title, or failing that with its words or its number."""
        lines = self._pages[mark.page - 1]
        if mark.page not in self._letters:
            self._letters[mark.page] = _Letters(lines)
        forms = _worded_forms(mark.title)
        if label := read_label(mark.title):
            forms.append(mark.title[: label.end])
        found = self._letters[mark.page].lines_with(forms)
        return [index for index in found if lines[index].y == mark.y] if self._exact else found


class _Letters:
    """The letters and digits of some lines: a title is found whatever its spaces and signs."""

    def __init__(self, lines: Sequence[Line]) -> None:
        texts = _squeeze("\n".join([line.text for line in lines])).split("\n")
        self._text = "".join(texts)
        self._line_starts = [0, *accumulate(map(len, texts))]

    def lines_with(self, forms: Sequence[str]) -> list[int]:
        """The lines that open with the first of these forms that any line opens with."""
        return next(filter(None, map(self._lines_opening_with, forms)), [])

    def _lines_opening_with(self, form: str) -> list[int]:
        wanted = _squeeze(form)[: thresholds.TITLE_START]
        found = []
        at = self._text.find(wanted) if wanted else -1
        while at >= 0:
            index = bisect_right(self._line_starts, at) - 1
            if at - self._line_starts[index] <= thresholds.NUMBER_ROOM:
                found.append(index)
            at = self._text.find(wanted, self._line_starts[index + 1])
        return found


def _squeeze(text: str) -> str:
    """The text's letters, digits and line breaks, in lower case."""
    # As bytes, spaces go ten times faster, and the pattern is left with a few typographic marks.
    bare = text.lower().encode(errors="ignore").translate(None, _ASCII_MARKS)
    return _NOT_LETTERS.sub("", bare.decode())


def _worded_forms(title: str) -> list[str]:
    """A title, and the same without its number."""
    label = read_label(title)
    return [title, title[label.end :]] if label else [title]


def _likeliest(mark: Mark, lines: Sequence[Line], found: list[int], taken: int) -> int:
    """Which of the lines with the title is the heading. Those up to `taken` are other marks'."""
    for index in found:
        if mark.y is not None and abs(lines[index].y - mark.y) < thresholds.SAME_LINE:
            return index

    def unlikeliness(index: int) -> tuple[float, ...]:
        line = lines[index]
        far = not _is_near(mark, line)
        runs_on = len(line.text) > len(mark.title) + thresholds.NUMBER_ROOM
        return far, index <= taken, -line.size, not line.bold, runs_on, index

    return min(found, key=unlikeliness)


def _is_near(mark: Mark, line: Line) -> bool:
    if mark.y is None:
        return True
    return -line.size <= line.y - mark.y < thresholds.BOOKMARK_NEAR * line.size


def _nearest(mark: Mark, lines: Sequence[Line], taken: int) -> int:
    """The line for a mark whose title opens none."""
    if mark.y is None:
        return max(taken, 0)
    # Several titles in the margin are read as one line.
    title = _squeeze(mark.title)
    for index, line in enumerate(lines):
        beside = mark.y - thresholds.BOOKMARK_REACH < line.y < mark.y + line.size
        if beside and title in _squeeze(line.text):
            return index
    return _line_at(mark.y, lines)


def _line_at(y: float | None, lines: Sequence[Line]) -> int:
    """The first line at or below this height, or else the last."""
    top = (y or 0) - thresholds.SAME_LINE
    below = (index for index, line in enumerate(lines) if line.y >= top)
    return next(below, max(len(lines) - 1, 0))


def _with_number(lines: Sequence[Line], index: int, taken: int) -> tuple[int, str]:
    """The heading's first line and its number, which may stand alone above it ("Chapter 2")."""
    if label := read_label(lines[index].text):
        return index, lines[index].text[: label.end]
    above = lines[index - 1].text if index - 1 > taken else ""
    if (label := read_label(above)) and label.end == len(above):
        return index - 1, above
    return index, ""


def _with_marginal_titles(
    headings: list[Heading], pages: Sequence[Sequence[Line]]
) -> list[Heading]:
    """The headings, with each title in the margin above the article that it is read after."""
    for at in range(1, len(headings)):
        article, title = headings[at - 1], headings[at]
        if (title.page, title.line) != (article.page, article.line + 1):
            continue
        lines = pages[title.page - 1]
        if _is_in_margin_of(lines[title.line], lines[article.line]):
            headings[at - 1] = title._replace(line=article.line)
            headings[at] = article._replace(level=max(article.level, title.level + 1))
    return headings


def _with_titles_joined(headings: list[Heading], pages: Sequence[Sequence[Line]]) -> list[Heading]:
    """The headings, with a number and its title as one where they are two paragraphs."""
    joined: list[Heading] = []
    for heading in headings:
        if joined and _is_title_of(heading, joined[-1], pages):
            joined[-1] = joined[-1]._replace(title=f"{joined[-1].title} {heading.title}")
        else:
            joined.append(heading)
    return joined


def _is_title_of(title: Heading, number: Heading, pages: Sequence[Sequence[Line]]) -> bool:
    """Whether one heading is only a number, and the other follows it at once without a number."""
    if title.level != number.level or title.number or title.page > number.page + 1:
        return False
    bare = number.title.strip(_AROUND_A_NUMBER)
    if not (label := read_label(bare)) or label.end < len(bare) or read_label(title.title):
        return False
    lines = [line for page in pages[number.page - 1 : title.page] for line in page]
    end = len(lines) - len(pages[title.page - 1]) + title.line
    return not any(line.text.strip() for line in lines[number.line + 1 : end])


def _is_in_margin_of(title: Line, text: Line) -> bool:
    return title.size < text.size and title.left < title.right <= text.left
