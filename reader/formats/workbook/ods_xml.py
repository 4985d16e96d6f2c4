"""What fastexcel does not tell about an ods file: how far its sheets reach, and what is merged."""

import html
import re
from collections.abc import Iterator

from reader.sheets.grid import Merge
from reader.sheets.limits import check_extent

_START = re.compile(rb"<table:table(-row)?(?=[\s>])([^>]*)>")
_NAME = re.compile(rb'table:name="([^"]*)"')
_CELL = re.compile(rb"<table:(?:covered-)?table-cell([^>]*)>")
_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="([0-9]{1,18})"')
_SPAN = re.compile(rb'number-(rows|columns)-spanned="([0-9]{1,7})"')
_VALUE = b"value-type="


def check_sheets(xml: bytes) -> None:
    """Refuses any sheet that is too big: fastexcel unpacks all, and equal rows take few bytes."""
    widths: dict[str, int] = {}
    for sheet, row, _, cells in rows_of(xml):
        # Spreadsheets pad rows and sheets with repeated empty cells, which cost nothing.
        if (last := cells.rfind(_VALUE)) > 0:
            width = _width(cells[: cells.find(b">", last) + 1])
            widths[sheet] = max(widths.get(sheet, 0), width)
            check_extent(row, widths[sheet])


def find_merges(xml: bytes, name: str) -> list[Merge]:
    """The merged cells of one sheet."""
    if b"-spanned" not in xml:
        return []
    merges = []
    for sheet, row, _, cells in rows_of(xml):
        if sheet != name or b"-spanned" not in cells:
            continue
        column = 0
        for cell in _CELL.findall(cells):
            spans = {side: int(count) - 1 for side, count in _SPAN.findall(cell)}
            if any(spans.values()):
                bottom, right = row + spans.get(b"rows", 0), column + spans.get(b"columns", 0)
                merges.append(Merge(row, column, bottom, right))
            column += repeats(cell)
    return merges


def rows_of(xml: bytes) -> Iterator[tuple[str, int, bytes, bytes]]:
    """The sheet, number, tag and cells of each row. A repeated one has the number of its last."""
    starts = list(_START.finditer(xml))
    ends = [start.start() for start in starts[1:]] + [len(xml)]
    sheet, row = "", 0
    for start, end in zip(starts, ends, strict=False):
        if start[1]:
            row += repeats(start[2])
            yield sheet, row, start[2], xml[start.end() : end]
        else:
            named = _NAME.search(start[2])
            sheet, row = html.unescape(named[1].decode()) if named else "", 0


def _width(cells: bytes) -> int:
    if b"columns-repeated" not in cells:
        return cells.count(b"<table:table-cell") + cells.count(b"<table:covered-table-cell")
    return sum(map(repeats, _CELL.findall(cells)))


def repeats(attributes: bytes) -> int:
    """How many equal rows or cells a tag stands for."""
    return int(found[1]) if (found := _REPEATS.search(attributes)) else 1
