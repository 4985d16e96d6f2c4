"""Subtotals that look like any row, and show only together: by the total that they explain."""

from collections.abc import Sequence
from itertools import pairwise

from reader.sheets.entries.arithmetic import Arithmetic
from reader.sheets.entries.row import Match, Row

_SETTLES = 3  # a weight
_TELLING = 8  # bits


def find_hierarchy(rows: Sequence[Row], sums: Arithmetic) -> bool:
    """Supposes that every row which adds up is a total. True if that gave some rows support."""
    if not any(row.match and not row.left_out for row in rows):
        return False
    return any(_try(rows, sums, down=down) for down in (False, True))


def _try(rows: Sequence[Row], sums: Arithmetic, *, down: bool) -> bool:
    supposed: dict[Row, Match] = {}
    unexplained = {
        row for row in rows if row.left_out == "total" and not (row.match and row.match.weight > 1)
    }
    for row, match in sums.sweep(down=down):
        if match and not (match.based or row.left_out or row.stated < 0):
            supposed[row], row.left_out = match, "total"
    explained = {
        row: match
        for way in (True, False)
        for row, match in (sums.sweep(down=way) if supposed and unexplained else ())
        if match and match.weight > 1 and row in unexplained
    }
    for row in supposed:
        row.left_out = ""
    telling = [
        r
        for r, m in supposed.items()
        if max(sums.bits(r.figures[at], at) for at in m.columns) > _TELLING
    ]
    for one, other in pairwise(telling):
        if supposed[other].start == one.number:  # their runs adjoin
            one.support = other.support = 1
    for total, match in (*explained.items(), *((row, supposed[row]) for row in telling[:500])):
        low, high = sorted((total.number, match.start))
        inside = range(low + 1, high)
        parts = [
            r
            for r, m in supposed.items()
            if r.number in inside or (total in explained and m.start in inside)
        ]
        if len({supposed[row].start for row in parts}) > 1 or (parts and total in explained):
            for row in (total, *parts):
                row.support = _SETTLES
    for row, match in supposed.items():
        row.match = match if row.support else row.match
    return any(row.support for row in supposed)
