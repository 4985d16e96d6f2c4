"""What shows only by the total that it explains: subtotals that look like any row, and entries
that look like totals.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from reader.sheets.entries.arithmetic import Arithmetic
from reader.sheets.entries.row import Match, Row
from reader.sheets.labels import Label

_SETTLES = 3  # a weight
_LONGEST = 200  # rows of a section
_TELLING = 8  # bits


def find_namesakes(rows: Sequence[Row], sums: Arithmetic) -> bool:
    """Rows left out on weak signs are entries if a total adds up only with them."""
    weak = {row for row in rows if row.left_out in ("total", "balance") and _is_weak(row)}
    if not weak:
        return False
    found = False
    section: list[Row] = []
    for row in rows:
        if row.left_out and not row.match and any(own in weak for own in section):
            added = [sum(own.figures[at] for own in section) for at in range(len(row.figures))]
            hits = [at for at, n in enumerate(row.figures) if n and sums.is_exact(n, added[at], at)]
            if row.kind == "total" and any(sums.bits(row.figures[at], at) > 3 for at in hits):
                for own in weak.intersection(section):
                    own.support, found = -_SETTLES, True
                section = []
                continue
        section = [*section[-_LONGEST:], row] if row in weak or not row.left_out else []
    return found


def _is_weak(row: Row) -> bool:
    return row.named < 2 and row.stated <= 0 and not row.match and bool(row.text)


def find_kin(rows: Sequence[Row], _: Arithmetic) -> bool:
    """Where "Class 4" adds up, "Class 5" is the label of a total too, even over a single row."""
    kin = defaultdict(list)
    for row in rows:
        if not row.label and row.text and row.text[-1].isdecimal():
            kin[row.place, row.text.rstrip("0123456789")].append(row)
    found = False
    for own in kin.values():
        proven = any(r.match and r.shape >= 0 and r.match.weight + bool(r.shape) > 2 for r in own)
        apart = all(low.number > high.number + 1 for high, low in pairwise(own))
        if proven and apart and 1 < len(own) <= len(rows) / 2:
            for row in own:
                row.label, found = Label("total", 1), True
    return found


def find_steps(rows: Sequence[Row], _: Arithmetic) -> bool:
    """In an income statement each sum is the first figure of the next."""
    starts = {
        own.start
        for row in rows
        if (own := row.match) and own.weight > 2 and own.start < row.number
    }
    found = False
    for high, row in pairwise(rows):
        adds = row.match and row.match.weight > 1 and row.match.start < row.number
        if adds and high.number in starts and not (high.left_out or row.left_out or row.apart):
            row.support, found = _SETTLES, True
    return found


def find_opening(rows: Sequence[Row], _: Arithmetic) -> bool:
    """A balance that is the sum of all above it began with one, if the first row may be so."""
    first = rows[0]
    if first.left_out or first.kind != "balance":
        return False
    for row in rows:
        if row.left_out == "balance" and row.match and 0 != row.match.start < first.number:
            first.support = _SETTLES
    return first.support > 0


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
            # One text on both is a category, like "Both sexes" in each year.
            one.support = other.support = _SETTLES if one.text == other.text != "" else 1
    crowning = [(r, m) for r, m in supposed.items() if m.weight > 2 or r in telling[:500]]
    for total, match in (*explained.items(), *crowning[:500]):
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
