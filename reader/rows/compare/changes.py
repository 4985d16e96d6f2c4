"""The differences between two tables whose columns are paired."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import counted, listed
from reader.rows.compare.columns import NEW, OLD, ColumnPair
from reader.rows.query.delivery import FIRST_ROW
from reader.rows.query.fields import LARGEST_EXACT_FLOAT, NUMBERS, Field
from reader.rows.query.offloading import RowStore
from reader.rows.query.selection import POSITION, Selection
from reader.rows.thresholds import EXAMPLES
from reader.sheets.table import ROW, Column, Table, plain_name

MAX_DIFFERING_CELLS = 10_000_000  # of the rows that differ, which are held in memory

_SIDES = ("before", "after")


@dataclass(frozen=True)
class TableChanges:
    """The list of differences, and how many rows fared each way."""

    table: Table
    added: int
    removed: int
    changed: int
    same: int


def find_changes(
    store: RowStore,
    old: Selection,
    new: Selection,
    keys: Sequence[ColumnPair],
    values: Sequence[ColumnPair],
) -> TableChanges:
    """Sets equal rows aside, then matches the others by their keys. It may run in a worker."""
    # A key that is spelt otherwise still matches, and its new spelling is a change.
    values = [*(pair for pair in keys if pair.old.type == pair.new.type == "text"), *values]
    old_hashes, new_hashes = _hashes(old, OLD, keys, values), _hashes(new, NEW, keys, values)
    only_old = old_hashes.join(new_hashes, on=["row", "nth"], how="anti")
    only_new = new_hashes.join(old_hashes, on=["row", "nth"], how="anti")
    if (only_old.height + only_new.height) * (len(keys) + len(values)) > MAX_DIFFERING_CELLS:
        raise ReaderError(
            f"{max(only_old.height, only_new.height):,} rows differ, which is over the limit of "
            f"{MAX_DIFFERING_CELLS:,} cells. Narrow both tables with filter_rows, and compare "
            "the two results."
        )
    before = _differing(old, OLD, only_old, keys, values)
    after = _differing(new, NEW, only_new, keys, values)

    on = ["key", "nth"]
    both = before.join(after, on=on, suffix=" after")
    removed, added = before.join(after, on=on, how="anti"), after.join(before, on=on, how="anti")
    notes = _repeats([old_hashes, new_hashes], before, after) if keys else []
    table = _table(_listing(removed, both, added, keys, values), keys, notes)
    table = replace(table, frame=store.put(table.frame.collect()))
    same = old.height - before.height
    return TableChanges(table, added.height, removed.height, both.height, same)


def _listing(
    removed: pl.DataFrame,
    both: pl.DataFrame,
    added: pl.DataFrame,
    keys: Sequence[ColumnPair],
    values: Sequence[ColumnPair],
) -> pl.DataFrame:
    """A line for each removed row and changed cell, in the old order; then the added rows."""
    shown = [f"key {n}{form}" for n in range(len(keys)) for form in ("", " typed")]
    of_old_rows = [
        removed.select(POSITION, *shown, change=pl.lit("removed"), before="whole"),
        *(lines for n, pair in enumerate(values) for lines in _cells_changed(both, shown, n, pair)),
    ]
    return pl.concat(
        [
            pl.concat(of_old_rows, how="diagonal").sort(POSITION, maintain_order=True),
            added.sort(POSITION).select(*shown, change=pl.lit("added"), after="whole"),
        ],
        how="diagonal",
    )


def _hashes(
    rows: Selection, side: int, keys: Sequence[ColumnPair], values: Sequence[ColumnPair]
) -> pl.DataFrame:
    """A hash of each row's "key" and of the whole "row", so that equal rows are never held."""
    key = [pair.keys()[side] for pair in keys]
    cells = [*key, *(pair.values()[side] for pair in values)]
    row = pl.struct(cell.alias(str(n)) for n, cell in enumerate(cells)).hash()
    named = pl.struct(cell.alias(str(n)) for n, cell in enumerate(key)).hash() if key else row
    return _numbered(rows.collect(rows.frame.select(POSITION, key=named, row=row)), "row")


def _numbered(hashes: pl.DataFrame, by: str) -> pl.DataFrame:
    """Adds "nth", which numbers the copies of a hash, so that they pair off in their order."""
    return hashes.with_columns(nth=pl.int_range(pl.len()).over(by))


def _differing(
    rows: Selection,
    side: int,
    hashes: pl.DataFrame,
    keys: Sequence[ColumnPair],
    values: Sequence[ColumnPair],
) -> pl.DataFrame:
    """The cells of the rows in `hashes`: to compare, to show, and as one text ("whole")."""
    cells: dict[str, pl.Expr] = {}
    for n, pair in enumerate(keys):
        typed = pair[side].cells if pair.old.type == pair.new.type else pl.lit(None)
        cells |= {f"key {n}": pair[side].as_text, f"key {n} typed": typed}
    for n, pair in enumerate(values):
        cells |= {f"value {n}": pair.values()[side], f"text {n}": pair[side].as_text}
    named = {pair[side].name for pair in keys}
    others = [pl.lit(f"{f.name}: ") + f.as_text for f in rows.fields if f.name not in named]
    whole = pl.concat_str(*others, pl.lit(None), separator="; ", ignore_nulls=True)
    wanted = rows.frame.filter(pl.col(POSITION).is_in(hashes[POSITION].implode()))
    found = rows.collect(wanted.select(POSITION, ROW, **cells, whole=whole.replace("", None)))
    return _numbered(found.join(hashes, on=POSITION, maintain_order="left"), "key")


def _cells_changed(
    both: pl.DataFrame, shown: Sequence[str], n: int, pair: ColumnPair
) -> Iterator[pl.DataFrame]:
    """A line for each matched row whose n-th value changed, if there is any.

    It takes its few columns out first, since each step on a frame costs time for all its columns.
    """
    differs = both[f"value {n}"].ne_missing(both[f"value {n} after"])
    if not differs.any():
        return
    needed = (POSITION, *shown, f"text {n}", f"text {n} after")
    changed = pl.DataFrame([both[name] for name in needed]).filter(differs)
    texts = dict(zip(_SIDES, (pl.col(f"text {n}"), pl.col(f"text {n} after")), strict=True))
    numbers = {
        f"{side} typed": _number(texts[side], field)
        for side, field in zip(_SIDES, pair, strict=True)
    }
    yield changed.select(
        POSITION, *shown, change=pl.lit("changed"), column=pl.lit(pair.old.name), **texts, **numbers
    )


def _number(text: pl.Expr, field: Field) -> pl.Expr:
    """The text as a number; null where it is none, or has more digits than a float keeps."""
    number = text.cast(pl.Float64, strict=False)
    is_exact = number.abs() < float(LARGEST_EXACT_FLOAT)
    return pl.when(pl.lit(field.type in NUMBERS) & is_exact).then(number)


def _table(changes: pl.DataFrame, keys: Sequence[ColumnPair], notes: Sequence[Note]) -> Table:
    """The changes as a table. Numbers stay numbers, and other cells are strays among them."""
    empty = pl.repeat(None, changes.height, dtype=pl.String, eager=True)
    columns, cells = [], []
    for source, column in _shown_columns(keys).items():
        texts = changes.get_column(source, default=empty)
        typed = changes.get_column(f"{source} typed", default=empty)
        if not typed.count():
            typed, column = texts, Column(column.name, "text")
        strays = texts.set(typed.is_not_null(), None).alias(STRAY + column.name)
        columns.append(replace(column, strays=strays.count()))
        cells.append(typed.alias(column.name))
        if strays.count():
            cells.append(strays)
    frame = pl.DataFrame(cells).with_row_index(ROW, FIRST_ROW).cast({ROW: pl.Int64})
    return Table(frame.lazy(), frame.height, columns, header_rows=(1,), notes=notes)


def _shown_columns(keys: Sequence[ColumnPair]) -> dict[str, Column]:
    """The result's columns, by their names in the listing."""
    columns = {"change": Column("change", "text")}
    for n, (key, _) in enumerate(keys):
        taken = plain_name(key.name) in ("change", "column", *_SIDES, ROW)
        name = f"{key.name}_key" if taken else key.name
        columns[f"key {n}"] = Column(name, key.type, decimals=key.decimals)
    columns["column"] = Column("column", "text")
    return columns | {side: Column(side, "number") for side in _SIDES}


def _repeats(
    hashes: Sequence[pl.DataFrame], before: pl.DataFrame, after: pl.DataFrame
) -> list[Note]:
    """A note on the keys that several rows share, if one of those rows differs."""
    repeated = pl.concat(side.filter(pl.col("key").is_duplicated())["key"] for side in hashes)
    doubtful = pl.concat([before.select("key", ROW), after.select("key", ROW)])
    doubtful = doubtful.filter(pl.col("key").is_in(repeated.implode()))
    if doubtful.is_empty():
        return []
    first = doubtful.unique("key", keep="first", maintain_order=True)[ROW]
    examples = listed(first.head(EXAMPLES).to_list(), EXAMPLES, len(first))
    says = (
        f"Several rows share {counted(len(first), 'key')} (as at _row {examples}): equal rows were "
        "paired first, then the others in their order"
    )
    return [Note("doubt", says, "key", "with one more column tells them apart")]
