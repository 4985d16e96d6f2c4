"""The block under an invoice's lines, which leads from their sum to the amount to pay."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from reader.sheets.arithmetic import rates_in
from reader.sheets.entries.row import Row, RowShape, column_sums, leave_out_block
from reader.sheets.entries.sweep import Scale
from reader.sheets.thresholds import MAX_BLOCK_ROWS, MAX_TAX_RATE

_TAX_ROUNDING = 0.03  # by which a tax that is rounded to five cents may miss its rate


def find_tax_blocks(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out what closes an invoice: discount, tax, gross, deposit and remainder."""
    filled = [row for row in rows if row.figure_cells]
    start = 0  # of the lines since the last row that was left out
    for at, row in enumerate(filled):
        if row.has_label("tax") and not row.dated and row.kind != "other":
            lines, below = filled[start:at], _closing_lines(filled, at)
            is_last = at + len(below) + 1 == len(filled) or any(line.left_out for line in below)
            if start and _is_tax_on_total(filled[start - 1], [*lines, row], below, scale):
                discounts = takewhile(lambda line: line.has_label("adjustment"), reversed(lines))
                leave_out_block([*discounts, row, *below])
            elif is_last and _is_tax_on_lines(row, lines, scale):
                leave_out_block([row, *below])
        if row.left_out:
            start = at + 1


def find_deductions(rows: Sequence[Row]) -> None:
    """Leaves out a discount or a deposit without its minus, which the next total takes off."""
    filled = [row for row in rows if row.has_amount]
    totals = [at for at, row in enumerate(filled) if row.left_out]
    for upper, lower in pairwise(totals):
        lines, proof = filled[upper + 1 : lower], filled[lower].proof
        is_difference = filled[upper].closes_run and proof is not None and proof.run is None
        if is_difference and all(line.has_label("adjustment") for line in lines):
            leave_out_block(lines)


def _closing_lines(rows: Sequence[Row], at: int) -> list[Row]:
    """The rows under the tax at `at` that belong to its block, down to the last total or label."""
    below = rows[at + 1 : at + 1 + MAX_BLOCK_ROWS]
    block = list(takewhile(lambda row: row.label or row.shape is not RowShape.FULL, below))
    unlabelled = [turn for turn, row in enumerate(block) if not (row.left_out or row.label)]
    block = block[: unlabelled[1]] if len(unlabelled) > 1 else block
    while block and not (block[-1].left_out or block[-1].label):
        block.pop()
    return block


def _is_tax_on_total(net: Row, lines: Sequence[Row], below: Sequence[Row], scale: Scale) -> bool:
    """Whether the last of the lines under a total adds a likely tax to it.

    A tax that is taken off is an expense, and so is one that opens a section with its own total.
    """
    tax = lines[-1]
    if len(lines) > MAX_BLOCK_ROWS or sum(not row.label for row in lines) > 1:
        return False
    pairs = zip(tax.figures, net.figures, strict=True)
    if not any(base and 0 < amount / base <= MAX_TAX_RATE for amount, base in pairs):
        return False
    rest = list(takewhile(lambda row: not row.left_out, below))
    if len(rest) == len(below):  # no total follows it closely
        return not tax.settled
    return not scale.exact_bits(below[len(rest)].figures, column_sums([*lines, *rest], scale.width))


def _is_tax_on_lines(row: Row, lines: Sequence[Row], scale: Scale) -> bool:
    """Whether the row is the one tax on lines that have no net total: by its looks or its rate."""
    if row.shape is RowShape.FULL or not lines or any(line.has_label("tax") for line in lines):
        return False
    if row.shape is RowShape.BARE and all(line.shape is RowShape.FULL for line in lines):
        return True
    pairs = list(zip(row.figures, column_sums(lines, scale.width), strict=True))
    return any(
        figure and abs(figure - tax) < _TAX_ROUNDING
        for rate in rates_in(row.text, row.figures)
        for figure, added in pairs
        for tax in (added * rate, added * rate / (1 + rate))  # on top, or included
    )
