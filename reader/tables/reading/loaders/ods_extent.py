"""How far the sheets of an ods file reach. It stores a million equal rows in a few bytes."""

import re

from reader.tables.reading.limits import check_extent

_START = re.compile(rb"<table:table(-row)?(?=[\s>])([^>]*)>")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell([^>]*)>")
_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="([0-9]{1,18})"')
_VALUE = b"value-type="


def check_sheets(xml: bytes) -> None:
    """All of them, since fastexcel unpacks every sheet when it opens the file."""
    starts = list(_START.finditer(xml))
    ends = [start.start() for start in starts[1:]] + [len(xml)]
    rows = width = 0
    for start, end in zip(starts, ends, strict=False):
        if not start[1]:
            rows = width = 0
            continue
        rows += _repeats(start[2])
        # Spreadsheets pad rows and sheets with repeated empty cells, which cost nothing.
        if (last := xml.rfind(_VALUE, start.end(), end)) > 0:
            width = max(width, _width(xml[start.end() : xml.find(b">", last) + 1]))
            check_extent(rows, width)


def _width(cells: bytes) -> int:
    if b"columns-repeated" not in cells:
        return cells.count(b"<table:table-cell") + cells.count(b"<table:covered-table-cell")
    return sum(map(_repeats, _CELL.findall(cells)))


def _repeats(attributes: bytes) -> int:
    return int(found[1]) if (found := _REPEATS.search(attributes)) else 1
