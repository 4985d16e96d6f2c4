"""A call that names a column of another table on its sheet is about that table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query.fields import Field
from reader.rows.query.selection import POSITION, Selection, from_frame
from reader.sheets.table import ROW, Region, plain_name

Read = Callable[[Region, Mapping[str, str]], Selection]
"""Reads a table. The mapping gives its columns' own names by the names that they are to have."""


def holding(regions: Sequence[Region], needs: Sequence[str], read: Read) -> Selection | None:
    """The table that has all these columns, or else those side by side that have them together.

    Side by side, a name that comes twice is also known as a spreadsheet's one header has it, with
    `_2`.
    """
    for region in regions:
        if _has(region.columns, needs):
            return _noted(read(region, {name: name for name in region.columns}), [region], needs)
    from reader.sheets.layout.naming import column_names  # brings all that reads a sheet

    first = regions[0].area
    band = [r for r in regions if r.area.top <= first.bottom and r.area.bottom >= first.top]
    labels = {r.area.left + at: name for r in band for at, name in enumerate(r.columns)}
    joint = column_names(labels, sorted(labels))
    names = [{joint[str(r.area.left + at)]: n for at, n in enumerate(r.columns)} for r in band]
    used = [
        (region, own)
        for region, own in zip(band, names, strict=True)
        if any(_has(list(own), [need]) for need in needs)
    ]
    if not _has([name for _, own in used for name in own], needs):
        return None
    if len(used) > 1:
        used = list(zip(band, names, strict=True))
    tables = [_renamed(read(region, own), own) for region, own in used]
    return _noted(tables[0] if len(used) == 1 else _joined(tables), [r for r, _ in used], needs)


def _has(names: Sequence[str], needs: Sequence[str]) -> bool:
    known = {*map(plain_name, names)}
    return all({plain_name(n), plain_name(n.rpartition(".")[0])} & known for n in needs)


def _noted(rows: Selection, regions: Sequence[Region], needs: Sequence[str]) -> Selection:
    ranges = listed([quoted(region.sheet) for region in regions])
    says = (
        f"{needs[0]} is in another table than the sheet's first, so {ranges} is read"
        if len(regions) == 1
        else f"The columns are in separate tables ({ranges}), which are put row beside row"
    )
    return rows.noting(Note("guess", says, "sheet", "picks one"))


def _renamed(rows: Selection, own: Mapping[str, str]) -> Selection:
    new = {old: name for name, old in own.items()}
    fields = [replace(field, name=new.get(field.name, field.name)) for field in rows.fields]
    stored: list[tuple[Field, Field]] = [
        pair
        for before, after in zip(rows.fields, fields, strict=True)
        for pair in zip(before.stored, after.stored, strict=True)
    ]
    frame = rows.frame.rename({before.name: after.name for before, after in stored})

    def about(notes: Sequence[Note]) -> tuple[Note, ...]:
        return tuple(n._replace(columns=tuple(new.get(c, c) for c in n.columns)) for n in notes)

    notes, checks = about(rows.notes), about(rows.checks)
    return replace(rows, frame=frame, fields=tuple(fields), notes=notes, checks=checks)


def _joined(tables: Sequence[Selection]) -> Selection:
    """Without their totals, since one table's total stands beside another's entry."""
    parts = [table.without_totals()[0] for table in tables]
    frames = [
        part.frame.select(ROW, *(s.cells for f in part.fields for s in f.stored)) for part in parts
    ]
    cells = pl.concat(frames, how="align_full").with_columns(pl.col(ROW).alias(POSITION)).collect()
    fields = [replace(field, origin=None) for part in parts for field in part.fields]
    return replace(
        from_frame(cells.lazy(), cells.height, fields, "the sheet"),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        checks=tuple(note for part in parts for note in part.checks),
        marks=tuple(dict.fromkeys(mark for part in parts for mark in part.marks)),
        left_out=tuple(name for part in parts for name in part.left_out),
    )
