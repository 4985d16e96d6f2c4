"""The cells of a Markdown file's tables, written with bars or in HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from reader.formats.markdown.inline import plain
from reader.formats.word.merged import MergedLabels
from reader.formats.word.symbols import without_mark
from reader.pages.markers import OURS

if TYPE_CHECKING:
    from reader.formats.word.markup import Element

_CELL = re.compile(rf"((?:\\.|{OURS}[^\]]*\]|[^|])*+)\|")
_DASHES = re.compile(r"\|?(?:\s*+:?-++:?\s*+(?:\||$))+\s*")
# An empty line, a heading, a list's item without a bar, a rule or HTML ends a table.
_OTHER_BLOCK = re.compile(
    r"\s*(?:$|#{1,6}\s|(?:[-*+]|\d+[.)])\s(?!.*\|)|(?:[-*_]\s*){3,}$|</?(?:div|p|table|details)\b)"
)
_QUOTED = "> \t"  # the signs that may stand before a line
_OPENS_TABLE = re.compile(r"[\s>]*(?:<[^<>]*>\s*){0,4}<table\b", re.IGNORECASE)


class _MarkdownRow(NamedTuple):
    line: int
    table: object  # the same for all the rows of one table
    cells: Sequence[str]


def table_rows(lines: list[str], code: set[int]) -> dict[int, list[tuple[object, Sequence[str]]]]:
    """For each line, the rows that start on it, each with a key for its table."""
    prose = ["" if index in code else line for index, line in enumerate(lines)]
    rows = defaultdict(list)
    for row in chain(_barred_rows(prose), _tagged_rows(lines, code)):
        if any(row.cells):
            rows[row.line].append((row.table, row.cells))
    return rows


def _barred_rows(lines: list[str]) -> Iterator[_MarkdownRow]:
    """The rows of the tables that are written with bars.

    A Markdown parser would drop the cells that a row has beyond its header's, and take the row
    "- | 3" for a list.
    """
    first = width = 0  # of the table at hand
    for index, line in enumerate(lines):
        if width and not _OTHER_BLOCK.match(line.lstrip(_QUOTED)):
            if index > first + 1:  # below the row of dashes
                yield _MarkdownRow(index, first, _cells(line, width))
        elif "|" in line and (width := _width_as_header(line, lines[index + 1 : index + 2])):
            first = index
            yield _MarkdownRow(index, first, _cells(line, width))
        else:
            width = 0


def _width_as_header(line: str, below: list[str]) -> int:
    """The line's number of cells, if as many of dashes stand in the line below; else 0."""
    if not (below and "|" in below[0] and _DASHES.fullmatch(below[0].lstrip(_QUOTED))):
        return 0
    width = len(_split_at_bars(line))
    return width if width == len(_split_at_bars(below[0])) else 0


def _cells(line: str, width: int) -> list[str]:
    cells = [_cell_text(cell.replace("\\|", "|")) for cell in _split_at_bars(line)]
    return cells + [""] * (width - len(cells))


def _split_at_bars(line: str) -> list[str]:
    row = line.lstrip(_QUOTED).rstrip().removeprefix("|")
    closed = row.endswith("|") and not row.endswith("\\|")
    return _CELL.findall(row if closed else row + " |")


def _tagged_rows(lines: list[str], code: set[int]) -> Iterator[_MarkdownRow]:
    """The rows of each outermost `<table>`, which may hold empty lines and other tables."""
    first = depth = 0
    for index, line in enumerate(lines):
        if "<" not in line:
            continue
        if not depth:
            if index in code or not _OPENS_TABLE.match(line):
                continue
            first = index
        tags = line.lower()
        depth = max(depth + tags.count("<table") - tags.count("</table"), 0)
        if not depth:
            yield from _html_rows("\n".join(lines[first : index + 1]), first)


def _html_rows(source: str, first_line: int) -> Iterator[_MarkdownRow]:
    from reader.formats.word.package import Damaged
    from reader.formats.word.translation.html import parse

    try:
        root = parse(source.replace("&", "&amp;"))  # `plain` reads the entities
    except Damaged:
        return
    # Only the elements' text is read, so it must show where words part and what is raised.
    for element in root.iter("br", "p", "div", "li", "sup", "td", "th"):
        text = element.text or ""
        element.text = f"<sup>{text}</sup>" if element.tag == "sup" else f" {text}"
    for table in root.iter("table"):
        yield from _rows_of_element(table, first_line)


def _rows_of_element(table: "Element", first_line: int) -> Iterator[_MarkdownRow]:
    from reader.formats.word.translation.html import rows_of

    rows, labels = rows_of(table), MergedLabels()
    width = max((sum(span for _, span in cells) for _, cells in rows), default=0)
    if len(rows) <= 1 or width <= 1:
        return  # it only lays text out
    for index, (row, cells) in enumerate(rows):
        texts, covered, column = [""] * width, set(), 0
        for cell, span in cells:
            if cell is None:  # merged with the one above
                covered.add(column)
            else:
                texts[column] = _cell_text("".join(cell.itertext()))
            column += span
        filled = labels.filled(texts, covered, is_header=index == 0)
        yield _MarkdownRow(first_line + row.sourceline - 1, table, filled)


def _cell_text(source: str) -> str:
    return without_mark(plain(source))
