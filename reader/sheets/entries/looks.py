"""What a row's label and looks suggest, where no formula or sum decides."""

from collections.abc import Sequence
from itertools import pairwise, product
from operator import add, sub

import polars as pl

from reader.language.figures import YEARS, same_amount
from reader.sheets.arithmetic import is_other_sum
from reader.sheets.entries.row import Row, RowShape, column_sums, leave_out_block
from reader.sheets.entries.sweep import Scale
from reader.sheets.labels import LIKELY, SURE, mentions
from reader.sheets.thresholds import (
    MAX_BLOCK_ROWS,
    MIN_SIGNIFICANT_RUN,
    RECONCILING_BITS,
    TOWERING_SHARE,
)


def suppose_by_labels(rows: Sequence[Row]) -> None:
    """Leaves out the rows that their labels call totals or balances, until a sum objects."""
    filled = [row for row in rows if row.figure_cells or row.label]
    for at, row in enumerate(filled):
        if row.settled or not row.label:
            continue
        neighbours = [*filled[max(at - 1, 0) : at], *filled[at + 1 : at + 2]]
        if row.dated and any(_is_booked_with(row, other) for other in neighbours):
            continue
        if row.has_label("breakdown") and row.has_amount:
            row.leave_out("other")
        elif _is_called_total(row) or _is_called_balance(row, at_edge=len(neighbours) < 2):
            row.leave_out()


def _is_called_total(row: Row) -> bool:
    if not row.figure_cells:  # a total that has lost its figures
        return row.has_label("total", least=LIKELY)
    if row.shape is RowShape.BARE:
        return row.has_label("total")
    return row.has_label("total", least=SURE if row.shape is RowShape.FULL else LIKELY)


def _is_called_balance(row: Row, *, at_edge: bool) -> bool:
    if not (row.has_label("balance") and row.figure_cells):
        return False
    if row.shape <= RowShape.PLAIN:  # Report is also a piece of work
        return row.has_label("balance", least=LIKELY if at_edge else SURE)
    return row.has_label("balance", least=LIKELY) or (row.shape is RowShape.BARE and at_edge)


def _is_booked_with(row: Row, other: Row) -> bool:
    """Whether a labelled row is a booking, as its neighbour shows.

    A journal opens with many balances, and an entry moves the running balance.
    """
    if other.text == row.text and other.dated and row.shape is not RowShape.BARE:
        return other.figures != row.figures and mentions(row.text, "OPENINGS")
    if row.shape is not RowShape.FULL or other.count > 1:
        return False
    pairs = list(zip(row.figures, other.figures, strict=True))
    moves = [(at, abs(figure - old)) for at, (figure, old) in enumerate(pairs) if figure and old]
    amounts = [(at, abs(figure)) for at, figure in enumerate(row.figures) if figure]
    return any(
        balance_at != amount_at and same_amount(move, amount)
        for (balance_at, move), (amount_at, amount) in product(moves, amounts)
    )


def find_outer_balances(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out a first and a last row that look alike, if the entries link them."""
    filled = [row for row in rows if row.has_amount]
    if len(filled) <= MIN_SIGNIFICANT_RUN:
        return
    first, *between, last = filled
    are_labelled = first.has_label("balance") and last.has_label("balance")
    are_bare = first.shape is last.shape is RowShape.BARE and first.filled == last.filled
    if not (
        are_labelled or (are_bare and not last.has_label("total") and first.text and last.text)
    ):
        return
    moved = column_sums([row for row in between if not row.left_out], scale.width)
    moved = [added if start else 0 for added, start in zip(moved, first.figures, strict=True)]
    for combine in (add, sub):  # the newest entry may come first
        if (
            scale.exact_bits(last.figures, list(map(combine, first.figures, moved)))
            >= RECONCILING_BITS
        ):
            first.kind = last.kind = "balance"


def find_opening(rows: Sequence[Row]) -> None:
    """Leaves out an odd first row that the first total starts after."""
    first = next((row for row in rows if row.has_amount), None)
    total = next((row for row in rows if row.closes_run), None)
    if not (first and total and total.proof and total.proof.run) or first.left_out:
        return
    is_skipped = total.proof.downward and total.proof.run[0] == 1 and not first.settled
    if is_skipped and first.is_odd:
        first.leave_out("balance" if first.has_label("balance") else "other")


def find_derived(rows: Sequence[Row]) -> None:
    """Leaves out the rows that formulas work out from a total, unless a later total needs them."""
    leave_out_block(row for row in rows if row.derived and not row.settled)


def find_foot(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out the bare last rows that are called results, or are nearly or otherwise a sum."""
    filled = [row for row in rows if row.has_amount]
    start = len(filled)
    while start > max(len(filled) - MAX_BLOCK_ROWS, 1) and _may_be_foot(filled[start - 1]):
        start -= 1
    entries = [row for row in filled[:start] if not row.left_out]
    for row in filled[start:]:
        if row.left_out:
            continue
        if row.has_label("result") and row.shape is RowShape.BARE:
            row.leave_out("other")
        elif _is_roughly_sum(row, entries, scale):
            row.leave_out()
        else:
            entries.append(row)


def _may_be_foot(row: Row) -> bool:
    """Whether the row may belong to the last rows, which are no entries without a proof."""
    if row.left_out:
        return not row.closes_run
    is_worded = row.has_label("total", "result") and row.shape is not RowShape.FULL
    return not row.settled and (row.is_nameless or is_worded)


def _is_roughly_sum(row: Row, entries: Sequence[Row], scale: Scale) -> bool:
    """Whether the row towers over the entries, or is their mean or their sum in another unit."""
    at = max(range(scale.width), key=lambda at: abs(row.figures[at]))
    figure, cells = row.figures[at], [entry.figures[at] * (entry.side or 1) for entry in entries]
    if sum(entry.count for entry in entries if entry.figures[at]) < MIN_SIGNIFICANT_RUN:
        return False
    is_largest = all(abs(entry.figures[at]) < abs(figure) for entry in entries if entry.count == 1)
    if is_largest and abs(figure - sum(cells)) < TOWERING_SHARE * abs(figure):
        return True
    return is_other_sum(figure, pl.Series(cells, dtype=pl.Float64), scale.steps[at])


def find_headings(rows: Sequence[Row]) -> None:
    """Leaves out the texts that stand alone over each section, and years among the figures."""
    openers = []
    after_total = False
    for row, below in pairwise(rows):
        if year := _lone_year(row, below):
            row.kind, row.text = "heading", year
        elif not (row.figure_cells or row.left_out) and row.text and row.shape is not RowShape.FULL:
            if _is_plainly_heading(row, below, after_total=after_total):
                row.kind = "heading"
            if below.figure_cells and (row is rows[0] or _is_set_off(row) or after_total):
                openers.append(row)
        after_total = row.left_out
    if len(openers) > 1:  # one alone may be an entry that lacks its figures
        for row in openers:
            row.kind = "heading"
    _find_headings_named_by_totals(rows)


def _is_set_off(row: Row) -> bool:
    return row.after_blank or row.emphasized or (row.shape is RowShape.BARE and not row.filled)


def _is_plainly_heading(row: Row, below: Row, *, after_total: bool) -> bool:
    """Whether a lone text stands free, labels the total under it, or numbers a page."""
    stands_free = row.after_blank and (below.after_blank or after_total)
    labels_total = row.has_label("total", "result") and below.left_out and below.is_nameless
    return stands_free or labels_total or mentions(row.text, "PAGE_MARKS")


def _lone_year(row: Row, below: Row) -> str:
    """The row's only cell, if that is a year over a row of several figures."""
    is_alone = row.figure_cells == 1 and not row.text and row.count == 1
    year = float(sum(row.figures))
    is_year = is_alone and year.is_integer() and int(year) in YEARS
    return str(int(year)) if is_year and below.figure_cells >= MIN_SIGNIFICANT_RUN else ""


def _find_headings_named_by_totals(rows: Sequence[Row]) -> None:
    """Leaves out a row like `4000 Rent` if `Total 4000 Rent` follows."""
    texts: dict[str, Row] = {}
    for row in rows:
        if not row.figure_cells and not row.left_out and row.shape is not RowShape.FULL:
            texts[row.text] = row
        elif row.kind == "total":
            for name in (row.text.partition(" ")[2], row.text.rpartition(" ")[0]):
                if name and name in texts:
                    texts[name].kind = "heading"
