"""A table in its cache folder: the rows in one file, all else in a JSON file beside it."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
from polars.io.plugins import register_io_source

from reader.notes import from_json
from reader.paging.results import STRAY
from reader.sheets.statement import Statement
from reader.sheets.table import ROW, Balances, Column, LeftOut, Region, RowMark, Table

_HELD_CELLS = 4_000_000  # a table up to this size is kept in memory
_SMALL, _BIG, _FACTS = "rows.arrow", "rows.parquet", "table.json"


def write_rows(folder: Path, pieces: Iterator[pl.DataFrame]) -> pl.LazyFrame:
    """Writes one piece or more, all of one schema, holding no more than a few at a time."""
    first = next(pieces)
    second = next(pieces, None)
    (folder / _SMALL).unlink(missing_ok=True)
    if second is None and first.height * first.width <= _HELD_CELLS:
        first.rechunk().write_ipc(folder / _SMALL, record_batch_size=first.height or None)
        return first.lazy()
    failures: list[Exception] = []

    def source(*_: object) -> Iterator[pl.DataFrame]:
        try:
            yield from chain([first], [] if second is None else [second], pieces)
        except Exception as failure:  # polars would wrap it in an error of its own
            failures.append(failure)

    # Dictionaries already pack repeated cells; unpacking the rest would double a filter's time.
    rows = register_io_source(source, schema=first.schema)
    rows.sink_parquet(folder / _BIG, compression="uncompressed")
    if failures:
        raise failures[0]
    return pl.scan_parquet(folder / _BIG, glob=False)


def is_held(folder: Path) -> bool:
    """Whether the rows that were written are few enough to be in memory."""
    return (folder / _SMALL).exists()


def write_facts(folder: Path, table: Table, positions: list[str]) -> None:
    """Writes all but the rows. `positions` are the columns' names in the file of rows."""
    facts = asdict(replace(table, frame=pl.LazyFrame(), left_out=()))
    facts |= {"frame": positions, "left_out": table.left_out}  # `asdict` is slow to copy many
    (folder / _FACTS).write_text(json.dumps(facts), encoding="utf-8")


def save_table(folder: Path, table: Table) -> None:
    """Writes a table that is in memory, with its columns under their names."""
    write_rows(folder, iter([table.frame.collect()]))
    write_facts(folder, table, [column.name for column in table.columns])


def load_table(folder: Path) -> Table:
    """The table in this folder. A big one is only scanned."""
    facts = json.loads((folder / _FACTS).read_text(encoding="utf-8"))
    columns = [Column(**column) for column in facts["columns"]]
    placed = list(zip(facts["frame"], columns, strict=True))
    names = {ROW: ROW} | {at: column.name for at, column in placed}
    names |= {STRAY + at: STRAY + column.name for at, column in placed if column.strays}
    if is_held(folder):
        rows = pl.read_ipc((folder / _SMALL).read_bytes(), columns=list(names))
        frame = pl.DataFrame([rows[at].alias(name) for at, name in names.items()]).rechunk().lazy()
    else:
        scan = pl.scan_parquet(folder / _BIG, glob=False, hive_partitioning=False)
        frame = scan.select(pl.col(at).alias(name) for at, name in names.items())
        frame.collect_schema()  # reads the file's footer, so that damage shows here
    return Table(
        **{
            **_with_tuples(facts),
            "frame": frame,
            "columns": columns,
            "notes": from_json(facts["notes"]),
            "checks": from_json(facts["checks"]),
            "left_out": [LeftOut(*row) for row in facts["left_out"]],
            "balances": facts["balances"] and Balances(*facts["balances"]),
            "statements": [Statement(*one) for one in facts["statements"]],
            "marks": [RowMark(*mark) for mark in facts["marks"]],
            "regions": [Region(**_with_tuples(region)) for region in facts["regions"]],
        }
    )


def _with_tuples(facts: dict[str, Any]) -> dict[str, Any]:
    """A table's or a region's facts, whose lines above and below JSON had turned into lists."""
    return facts | {key: [tuple(line) for line in facts[key]] for key in ("above", "below")}
