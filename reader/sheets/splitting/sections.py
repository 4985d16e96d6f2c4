"""Finds the sections that a grand total adds up, which are one table whatever their headers."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence

from reader.language.figures import is_period
from reader.sheets.arithmetic import CENT, bits_of
from reader.sheets.labels import is_label
from reader.sheets.layout.lines import SheetLine
from reader.sheets.thresholds import CHAIN_BITS, ODD_BITS


def rows_under_one_total(lines: Sequence[SheetLine], rows: Collection[int]) -> set[int]:
    """Those of the rows that have figures above and below them which one total adds up."""
    valued = [line for line in lines if not _has_only_years(line)]
    totals = [line for line in valued if any(is_label(text, "total") for text in line.texts)]
    labelled, candidates = {line.row for line in totals}, sorted(rows)
    inside: set[int] = set()
    for at in {at for line in valued for at, cell in line.cells.items() if cell.number}:
        for first, last in (*_runs(valued, at, labelled), *_runs(totals, at, labelled)):
            inside.update(
                candidates[bisect_right(candidates, first) : bisect_left(candidates, last)]
            )
    return inside


def _has_only_years(line: SheetLine) -> bool:
    return all(is_period(cell.text) for cell in line.cells.values() if cell.number)


def _runs(
    lines: Sequence[SheetLine], at: int, labelled: Collection[int]
) -> Iterator[tuple[int, int]]:
    """The first and last row of each run of figures that a later one in the column adds up."""
    starts: dict[float, int] = {}  # by the running sum, the row that follows
    added, last = 0.0, 0
    for line in lines:
        figure = line.cells[at].number if at in line.cells else None
        if not figure:
            continue
        first = starts.get(round(added - figure, 2))
        is_total = line.row in labelled
        if first is None or (first == last and not is_total):
            starts.setdefault(round(added, 2), line.row)
            added, last = added + figure, line.row
        elif bits_of(figure, CENT) >= (ODD_BITS if is_total else CHAIN_BITS):
            yield first, last
