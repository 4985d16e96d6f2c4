"""From a typed table to the rows that are no entries."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.phrases import clip
from reader.sheets.areas import Area
from reader.sheets.arithmetic import step_of
from reader.sheets.entries import blocks, looks, taxes, totals
from reader.sheets.entries.from_markup import MarkupEvidence
from reader.sheets.entries.reconcile import reconcile, restore_beside_totals
from reader.sheets.entries.roles import find_roles
from reader.sheets.entries.row import Row
from reader.sheets.entries.row_reader import RowReader
from reader.sheets.entries.sweep import Scale
from reader.sheets.entries.total_cells import find_total_cells
from reader.sheets.markup import Markup
from reader.sheets.table import ROW, Column, LeftOut, TotalCell
from reader.sheets.thresholds import SHORT_TABLE_ROWS
from reader.workspace.worker import advance


class NonEntries(NamedTuple):
    """What no sum takes."""

    rows: Sequence[LeftOut] = ()  # in order
    cells: Sequence[TotalCell] = ()


def find_left_out(
    frame: pl.LazyFrame,
    columns: Mapping[str, Column],
    labels: Mapping[str, Collection[str]],
    markup: Markup,
) -> NonEntries:
    """The rows and cells that no sum takes. Columns are named by position.

    `labels` are each column's texts that have the words of a total or a balance.
    """
    head = frame.head(SHORT_TABLE_ROWS).collect()
    if head.height < 2 or not columns or not (roles := find_roles(head, columns)).amounts:
        return NonEntries()
    positions = [int(at) for at in columns]
    last = frame.select(pl.last(ROW)).collect().item()
    area = Area(head[ROW][0], positions[0], last, positions[-1])
    evidence = MarkupEvidence(markup, area, roles.amounts)
    rows = RowReader(frame, columns, roles, labels).read(evidence.marked)
    advance()
    evidence.apply(rows)
    scale = Scale(rows, [step_of(columns[at]) for at in roles.amounts])
    _prove(rows, scale)
    advance()
    _judge_the_rest(rows, scale)
    cells = list(find_total_cells(rows, scale, evidence.sums))
    return NonEntries(
        [LeftOut(row.number, row.kind, _name(row)) for row in rows if row.left_out],
        [TotalCell(row.number, roles.amounts[at], row.figures[at]) for row, at in cells],
    )


def _prove(rows: Sequence[Row], scale: Scale) -> None:
    """Supposes what the labels say, and lets arithmetic confirm, extend or overturn it."""
    looks.suppose_by_labels(rows)
    looks.find_outer_balances(rows, scale)
    blocks.find_batch_details(rows, scale)
    blocks.find_breakdowns(rows)
    totals.prove_totals(rows, scale)
    totals.prove_hierarchy(rows, scale)
    totals.compare_peers(rows)
    restore_beside_totals(rows)
    reconcile(rows, scale)
    if any(row.left_out and row.has_amount and not row.closes_run for row in rows):
        totals.prove_totals(rows, scale)  # what has changed may let further totals add up


def _judge_the_rest(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out further rows by their place and looks, now that the totals are known."""
    looks.find_opening(rows)
    taxes.find_tax_blocks(rows, scale)
    taxes.find_deductions(rows)
    looks.find_derived(rows)
    blocks.find_memo_lines(rows)
    blocks.find_recapitulation(rows, scale)
    looks.find_foot(rows, scale)
    looks.find_headings(rows)


def _name(row: Row) -> str:
    return clip(" ".join(row.text.split()) or "no label")
