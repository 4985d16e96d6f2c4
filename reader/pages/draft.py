"""What a loader gives: lines as they are set, before headers, hyphens and headings are judged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from reader.pages import thresholds
from reader.pages.document import Extent, PageState, RunningLine, Spanned

MAX_PAGES = 20_000

BREAK = "\ufffe"
"""Ends a line whose last word goes on in the next; pdfium's mark for such a hyphen."""
INNER_BREAK = "\ufdd2"
"""Stands for such a hyphen where two lines of one cell have been joined."""
SOFT_HYPHEN = "\xad"


class Line(NamedTuple):
    """One line of a page. Its distances are in points, with the text upright."""

    text: str
    y: float  # of the baseline, from the top of the page
    size: float  # 0 for what is outside the flow of text: fields, comments, sideways stamps
    bold: bool = False
    left: float = 0
    right: float = 0


LinePlace = tuple[float, float, float]  # y, left and right: these find a line whose index has moved


class PageTable(NamedTuple):
    """What one page has of a table. Its rows are lines of the page, with a tab between cells."""

    ys: Sequence[float]  # of those lines, which all begin where the first column does
    columns: Sequence[Extent]
    merges: Sequence[Spanned] = ()
    sure: bool = True  # else it is too small to be a table, unless it goes on from another page
    loose: Sequence[tuple[float, float, float, str]] = ()  # each a `LooseAmount` less its page

    @property
    def places(self) -> list[LinePlace]:
        """Where its rows stand."""
        return [(y, self.columns[0][0], self.columns[-1][1]) for y in self.ys]


@dataclass(frozen=True)
class DraftPage:
    """A page's lines in reading order, with what else the loader saw on it."""

    lines: Sequence[Line]
    state: PageState = "text"
    height: float = 0
    label: str | None = None
    pictured: bool = False  # little text, and a picture that may hold more
    tables: Sequence[PageTable] = ()
    attached: Sequence[str] = ()  # the names of files that are pinned to it
    unsure: Sequence[str] = ()  # the figures that OCR read with low confidence

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the page as plain tuples, since named ones are slow and every line passes."""
        return page_of, self.plain()

    def plain(self) -> tuple[Any, ...]:
        """The page's fields as plain tuples and lists, for pickle and JSON."""
        lines, tables = list(map(tuple, self.lines)), list(map(tuple, self.tables))
        facts = self.state, self.height, self.label, self.pictured
        return lines, *facts, tables, self.attached, self.unsure


def page_of(lines: Iterable[Iterable[Any]], *rest: Any) -> DraftPage:
    """The reverse of `DraftPage.plain`."""
    state, height, label, pictured, tables, attached, unsure = rest
    tables = [PageTable(*table) for table in tables]
    return DraftPage(lines_of(lines), state, height, label, pictured, tables, attached, unsure)


def lines_of(fields: Iterable[Iterable[Any]]) -> list[Line]:
    """Lines from their fields, twice as fast as by calling `Line`."""
    return list(map(tuple.__new__, repeat(Line), fields))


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


class DeclaredRow(NamedTuple):
    """A row of a table that the file declares. A merged cell's text is in its first cell."""

    page: int
    y: float  # of its line
    cells: Sequence[str]


@dataclass(frozen=True)
class Draft:
    """A file as its loader gives it. The fields after `marks` mean what a `Document`'s do."""

    pages: Sequence[DraftPage]
    marks: Sequence[Mark] = ()
    paginated: bool = True
    running: Sequence[RunningLine] = ()  # headers and footers that the format itself keeps apart
    wrapped: bool = True
    tables: Sequence[Sequence[DeclaredRow]] = ()
    attachments: Sequence[str] = ()


def body_size(lines: Iterable[Line]) -> float:
    """The type size in which most of the text is set."""
    characters: dict[float, int] = defaultdict(int)
    for line in lines:
        characters[line.size] += len(line.text)
    characters.pop(0, None)
    return max(characters, key=characters.__getitem__, default=thresholds.DEFAULT_SIZE)


def line_pitch(lines: Sequence[Line], size: float) -> float:
    """The usual distance between two lines of one paragraph."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    steps = sorted(step for step in steps if step > thresholds.CLOSEST_LINES * size)
    if len(steps) < thresholds.PITCH_STEPS:
        return thresholds.DEFAULT_PITCH * size
    usual = steps[len(steps) // 3]  # below the median: the wider steps lie between paragraphs
    return min(usual, thresholds.DOUBLE_SPACED * size)


Drafter = Callable[[], Draft]
"""Gives the draft. It is called in the worker that composes the document, so it must pickle."""
