"""The differences between two tables whose columns are paired."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import counted, listed
from reader.rows.compare.columns import Pair
from reader.rows.query.fields import NUMBERS, Field
from reader.rows.query.offloading import Shelf
from reader.rows.query.selection import POSITION, Selection, plain_name
from reader.sheets.table import ROW, Column, Table

MAX_DIFFERING_CELLS = 10_000_000  # of the rows that differ, which are held in memory

_SIDES = ("before", "after")


@dataclass(frozen=True)
class Changes:
    table: Table
    added: int
    removed: int
    changed: int
    same: int


def find_changes(
    shelf: Shelf, old: Selection, new: Selection, keys: Sequence[Pair], values: Sequence[Pair]
) -> Changes:
    # A key that is spelt otherwise still matches, and its new spelling is a change.
    values = [*(pair for pair in keys if pair.old.type == pair.new.type == "text"), *values]
    marks = [_marks(rows, side, keys, values) for side, rows in enumerate((old, new))]
    left = [marks[side].join(marks[1 - side], on=["row", "nth"], how="anti") for side in (0, 1)]
    if sum(map(len, left)) * (len(keys) + len(values)) > MAX_DIFFERING_CELLS:
        raise ReaderError(
            f"{max(map(len, left)):,} rows differ, which is over the limit of "
            f"{MAX_DIFFERING_CELLS:,} cells. Narrow both tables with filter_rows, and compare "
            "the two results."
        )
    before, after = (
        _differing(rows, side, left[side], keys, values) for side, rows in enumerate((old, new))
    )
    on = ["key", "nth"]
    both = before.join(after, on=on, suffix=" after")
    removed, added = before.join(after, on=on, how="anti"), after.join(before, on=on, how="anti")
    shown = [f"key {n}{form}" for n in range(len(keys)) for form in ("", " typed")]
    parts = [
        removed.select(POSITION, *shown, change=pl.lit("removed"), before="whole"),
        *(_cells_changed(both, shown, n, pair) for n, pair in enumerate(values)),
    ]
    changes = pl.concat(
        [
            pl.concat(parts, how="diagonal").sort(POSITION, maintain_order=True),
            added.sort(POSITION).select(*shown, change=pl.lit("added"), after="whole"),
        ],
        how="diagonal",
    )
    table = _table(changes, keys, _repeats(marks, before, after) if keys else [])
    table = replace(table, frame=shelf.put(table.frame.collect()))
    return Changes(table, added.height, removed.height, both.height, old.height - before.height)


def _marks(
    rows: Selection, side: int, keys: Sequence[Pair], values: Sequence[Pair]
) -> pl.DataFrame:
    """Hashes stand for the cells, so that the equal rows of big tables are never held."""
    key = [pair.keys()[side] for pair in keys]
    cells = [*key, *(pair.values()[side] for pair in values)]
    row = pl.struct(cell.alias(str(n)) for n, cell in enumerate(cells)).hash()
    named = pl.struct(cell.alias(str(n)) for n, cell in enumerate(key)).hash() if key else row
    return _numbered(rows.collect(rows.frame.select(POSITION, key=named, row=row)), "row")


def _numbered(marks: pl.DataFrame, by: str) -> pl.DataFrame:
    """Copies pair off in their order."""
    return marks.with_columns(nth=pl.int_range(pl.len()).over(by))


def _differing(
    rows: Selection, side: int, marks: pl.DataFrame, keys: Sequence[Pair], values: Sequence[Pair]
) -> pl.DataFrame:
    cells: dict[str, pl.Expr] = {}
    for n, pair in enumerate(keys):
        typed = pair[side].cells if pair.old.type == pair.new.type else pl.lit(None)
        cells |= {f"key {n}": pair[side].as_text, f"key {n} typed": typed}
    for n, pair in enumerate(values):
        cells |= {f"value {n}": pair.values()[side], f"text {n}": pair[side].as_text}
    named = {pair[side].name for pair in keys}
    others = [pl.lit(f"{f.name}: ") + f.as_text for f in rows.fields if f.name not in named]
    whole = pl.concat_str(*others, pl.lit(None), separator="; ", ignore_nulls=True)
    wanted = rows.frame.filter(pl.col(POSITION).is_in(marks[POSITION].implode()))
    found = rows.collect(wanted.select(POSITION, ROW, **cells, whole=whole.replace("", None)))
    return _numbered(found.join(marks, on=POSITION, maintain_order="left"), "key")


def _cells_changed(both: pl.DataFrame, shown: Sequence[str], n: int, pair: Pair) -> pl.DataFrame:
    changed = both.filter(pl.col(f"value {n}").ne_missing(pl.col(f"value {n} after")))
    texts = dict(zip(_SIDES, (pl.col(f"text {n}"), pl.col(f"text {n} after")), strict=True))
    numbers = {
        f"{side} typed": _number(texts[side], field)
        for side, field in zip(_SIDES, pair, strict=True)
    }
    return changed.select(
        POSITION, *shown, change=pl.lit("changed"), column=pl.lit(pair.old.name), **texts, **numbers
    )


def _number(text: pl.Expr, field: Field) -> pl.Expr:
    """Null where the cell is none, or has more digits than a float keeps."""
    number = text.cast(pl.Float64, strict=False)
    return pl.when(pl.lit(field.type in NUMBERS) & (number.abs() < 2.0**53)).then(number)


def _table(changes: pl.DataFrame, keys: Sequence[Pair], notes: Sequence[Note]) -> Table:
    """Numbers stay numbers, to be computed with: other cells stand among them as strays."""
    wanted = {"change": Column("change", "text")}
    for n, (key, _) in enumerate(keys):
        name = key.name + "_key" * (plain_name(key.name) in ("change", "column", *_SIDES, ROW))
        wanted[f"key {n}"] = Column(name, key.type, 0, key.decimals)
    wanted |= {"column": Column("column", "text"), **{s: Column(s, "number") for s in _SIDES}}
    empty = pl.repeat(None, changes.height, dtype=pl.String, eager=True)
    columns, cells = [], []
    for at, column in wanted.items():
        texts, typed = (changes.get_column(at + form, default=empty) for form in ("", " typed"))
        if not typed.count():
            typed, column = texts, Column(column.name, "text")
        strays = texts.set(typed.is_not_null(), None).alias(STRAY + column.name)
        columns.append(replace(column, strays=strays.count()))
        cells += [typed.alias(column.name), *([strays] if strays.count() else [])]
    frame = pl.DataFrame(cells).with_row_index(ROW, 2).cast({ROW: pl.Int64})
    return Table(frame.lazy(), frame.height, columns, header_rows=(1,), notes=notes)


def _repeats(
    marks: Sequence[pl.DataFrame], before: pl.DataFrame, after: pl.DataFrame
) -> list[Note]:
    """Only where it matters: among rows that differ."""
    repeated = pl.concat(side.filter(pl.col("key").is_duplicated())["key"] for side in marks)
    doubtful = pl.concat([before.select("key", ROW), after.select("key", ROW)])
    doubtful = doubtful.filter(pl.col("key").is_in(repeated.implode()))
    if doubtful.is_empty():
        return []
    first = doubtful.unique("key", keep="first", maintain_order=True)[ROW]
    says = (
        f"Several rows share {counted(len(first), 'key')} (as at _row "
        f"{listed(first.head(3).to_list(), 3, len(first))}): equal rows were paired first, then "
        "the others in their order"
    )
    return [Note("doubt", says, "key", "with one more column tells them apart")]
