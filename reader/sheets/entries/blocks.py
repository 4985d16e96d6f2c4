"""Rows that are no entries for the block that they stand in, which no row shows by itself."""

from collections.abc import Sequence
from itertools import islice, takewhile

from reader.language.figures import same_amount
from reader.sheets.entries.row import Row, RowShape, column_sums, leave_out_block
from reader.sheets.entries.sweep import Scale
from reader.sheets.labels import LIKELY, mentions
from reader.sheets.thresholds import (
    MAX_BLOCK_ROWS,
    MIN_SIGNIFICANT_RUN,
    ODD_BITS,
    STANDING_OUT_BITS,
    TOWERING_SHARE,
)


def find_batch_details(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out the payments of a batch, under the one booking that is their sum."""
    batch, parts = None, list[Row]()
    for row in [*rows, None]:
        if batch and row and _is_detail_of(batch, row):
            parts.append(row)
            continue
        if batch and parts and _add_up_to(batch, parts, scale):
            leave_out_block(parts)
        is_booking = row and row.dated and row.shape <= RowShape.PLAIN and not row.left_out
        batch, parts = row if is_booking else None, []


def _is_detail_of(batch: Row, row: Row) -> bool:
    lacks_more = row.shape >= RowShape.THIN and not batch.filled <= row.filled
    return lacks_more and not (row.left_out or row.settled)


def _add_up_to(batch: Row, parts: Sequence[Row], scale: Scale) -> bool:
    """Whether the rows add up to the booking, too exactly for chance."""
    parts = [row for row in parts if row.has_amount]
    # One alone is as likely a second purchase, unless it also lacks the date and the balance.
    are_bare = all(not row.dated and row.figure_cells < batch.figure_cells for row in parts)
    if len(parts) < (1 if are_bare else 2):
        return False
    bits = scale.exact_bits(batch.figures, column_sums(parts, scale.width))
    return bits >= (STANDING_OUT_BITS if are_bare else ODD_BITS)


def find_breakdowns(rows: Sequence[Row]) -> None:
    """Leaves out the block that "of which" heads under a total, down to a total of its own."""
    inside = False
    for at, row in enumerate(rows):
        if at and row.has_label("breakdown") and not row.has_amount and rows[at - 1].left_out:
            row.kind, inside = "heading", True
        elif row.left_out or (row.after_blank and rows[at - 1].kind != "heading"):
            inside = False
        elif inside:
            row.leave_out("other")


def find_memo_lines(rows: Sequence[Row]) -> None:
    """Leaves out the lines under the total of all entries, unless they look like more entries."""
    filled = [row for row in rows if row.has_amount]
    ends = [at for at, row in enumerate(filled) if _closes_a_list(row)]
    if not ends or not _closes_all(total := filled[ends[-1]]):
        return
    below = filled[ends[-1] + 1 :]
    lines = [row for row in below if not row.left_out]
    if not lines or _may_be_entries(total, lines) or _is_section(below):
        return
    if _are_set_off(total, below):
        leave_out_block(lines)


def _are_set_off(total: Row, below: Sequence[Row]) -> bool:
    """Whether the rows under a total begin with a blank or odd row, or are not all entries."""
    first = below[0]
    if first.left_out or first.is_odd or first.number > total.number + 1:
        return True
    return any(row.kind == "other" for row in below) or _is_shared_out(total, below)


def _is_shared_out(total: Row, below: Sequence[Row]) -> bool:
    """Whether the two rows under a total are a count of heads or pieces, and each one's share."""
    if len(below) != 2:
        return False
    columns = zip(total.figures, below[0].figures, below[1].figures, strict=True)
    return any(
        count > 1 and whole and same_amount(whole / count, each) for whole, count, each in columns
    )


def _may_be_entries(total: Row, lines: Sequence[Row]) -> bool:
    """Whether the lines are many or look like entries. `Total North` may well have a sequel."""
    if sum(row.count for row in lines) > MAX_BLOCK_ROWS or any(map(_is_like_entry, lines)):
        return True
    is_of_part = total.has_label("total") and not total.has_label("total", least=LIKELY)
    return is_of_part and sum(not row.is_odd for row in lines) >= MIN_SIGNIFICANT_RUN


def _is_section(rows: Sequence[Row]) -> bool:
    """Whether the last row is called the total of the others, and is so but for a slip."""
    *lines, last = rows
    pairs = zip(last.figures, column_sums(lines, len(last.figures)), strict=True)
    is_close = any(abs(figure - added) < TOWERING_SHARE * abs(figure) for figure, added in pairs)
    return len(lines) > 1 and last.has_label("total") and is_close


def _closes_a_list(row: Row) -> bool:
    """Whether the row adds up a run, and more of it than a stray column or two."""
    proof = row.proof
    return bool(proof and proof.run and (proof.from_edge or proof.misses <= proof.terms))


def _closes_all(row: Row) -> bool:
    """Whether the row is the total of all entries above it, and is not called a subtotal."""
    if not (row.proof and row.proof.downward and row.proof.from_edge and row.kind == "total"):
        return False
    is_significant = row.has_label("total") or row.proof.terms >= MIN_SIGNIFICANT_RUN
    return is_significant and not mentions(row.text, "PART_TOTALS")


def _is_like_entry(row: Row) -> bool:
    return row.dated or (row.shape is RowShape.FULL and not row.label)


def find_recapitulation(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out a last block of barer rows that parts the same sum in another way."""
    entries = [row for row in rows if not row.left_out and row.has_amount]
    block = list(takewhile(lambda row: not row.filled >= entries[0].filled, reversed(entries)))
    for size, first in enumerate(islice(block, 1, None), 2):
        upper = entries[-size - 1]
        if first.number > upper.number + upper.count:  # set off by a blank row or a total
            above, parts = entries[:-size], entries[-size:]
            sums = column_sums(above, scale.width)
            if scale.exact_bits(sums, column_sums(parts, scale.width)) >= STANDING_OUT_BITS:
                for row in rows:
                    if row.number > upper.number and not row.left_out:
                        row.leave_out("other" if row.figure_cells else "heading")
            return
