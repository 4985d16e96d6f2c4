"""Which row of a group is its first and which its last."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.phrases import listed, quoted
from reader.rows.query.fields import DATES, Field
from reader.rows.query.ordering import Key, sort_terms
from reader.rows.query.selection import POSITION, Selection
from reader.sheets.table import ROW


@dataclass(frozen=True)
class RowOrder:
    keys: Sequence[Key] = ()
    ties_reversed: bool = False  # rows that tie on the keys come bottom row first
    note: str = ""

    def end_of(self, field: Field, last: bool) -> list[pl.Expr]:
        """The field's first or last filled cell, and the stray beside it.

        A row whose key is empty is chosen only if there is no other, at either end.
        """
        if not self.keys:
            filled = [stored.cells.filter(~field.is_empty) for stored in field.stored]
            return [cells.last() if last else cells.first() for cells in filled]
        terms, descending = sort_terms(self.keys)
        by = [field.is_empty, *terms, pl.col(POSITION)]
        turned = [False, *(down != last for down in (*descending, self.ties_reversed))]
        return [
            stored.cells.sort_by(by, descending=turned, nulls_last=True).first()
            for stored in field.stored
        ]


def row_order(whole: Selection, keys: Sequence[Key]) -> RowOrder:
    """`whole` is the table before `where`, which could leave too few dates to show a direction."""
    if not keys:
        note = "first and last follow the file's order"
        dates = next((field for field in whole.fields if field.type in DATES), None)
        if dates and _direction(whole, dates) < 0:
            note += (
                f", which runs newest first: for the order in time, add "
                f"order_by=[{quoted(dates.name)}]"
            )
        return RowOrder(note=note + ".")
    note = f"first and last follow {listed(keys)}"
    if any(key.field.name == ROW for key in keys):
        return RowOrder(keys, note=note + ".")
    timed = next((key for key in keys if key.field.type in DATES), None)
    direction = _direction(whole, timed.field) if timed else 0
    ties_reversed = bool(timed and direction) and (direction < 0) != (timed and timed.descending)
    note += ", then the file's order" + (" reversed" if ties_reversed else "")
    if direction < 0:
        note += ', as it runs newest first (to override, add "_row" or "-_row" to order_by)'
    return RowOrder(keys, ties_reversed, note + ".")


def _direction(whole: Selection, dates: Field) -> int:
    """1 if the dates mostly rise down the file, -1 if they mostly fall, and 0 if neither."""
    step = dates.cells.to_physical().cast(pl.Int64).diff()
    same_table = pl.col(ROW).diff() > 0
    dated = whole.frame.filter(dates.cells.is_not_null())
    steps = dated.select(up=((step > 0) & same_table).sum(), down=((step < 0) & same_table).sum())
    up, down = whole.collect(steps).row(0)
    return 1 if up > 3 * down else -1 if down > 3 * up else 0
