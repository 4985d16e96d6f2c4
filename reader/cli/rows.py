"""Rows for a script (CSV, JSON lines), a file (.csv, .parquet, .xlsx) or a terminal."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from reader.cli.terminal import aligned, printable
from reader.language.folding import fold
from reader.paging.bodies.body import worded
from reader.paging.bodies.rows import batches
from reader.paging.cells import column_names, csv_header, csv_lines, json_rows
from reader.paging.lookalikes import harmless
from reader.paging.queries import StoredQuery
from reader.paging.results import Result, Rows
from reader.phrases import counted
from reader.tools.export import frames_of, write_file
from reader.tools.saving import describe
from reader.tools.service import Request

SHOWN_ROWS = 200  # without --all


def write_rows(options: Namespace, request: Request, query: StoredQuery, rows: Result) -> None:
    """Write the rows alone to standard output or a file, and all else to standard error."""
    assert isinstance(rows, Rows)
    count = rows.count if options.all or options.output else min(rows.count, SHOWN_ROWS)
    shown = replace(rows, count=count)
    named = request.arguments.get("columns", [])
    numbered = options.command != "rows" or "_row" in map(fold, named)
    frames = frames_of(shown, numbered)
    if options.output:
        write_file(options.output, request, options.force, frames, describe(query, rows))
    elif options.format == "jsonl":
        _print_json_lines(frames)
    elif options.format is None and sys.stdout.isatty():
        _print_aligned(pl.concat(batches(shown)))
    else:
        _print_csv(frames)
    sys.stdout.flush()
    _print_summary(query, rows, count)


def _print_json_lines(frames: Iterable[pl.DataFrame]) -> None:
    for frame in frames:
        names = column_names(frame)
        records = (dict(zip(names, row, strict=True)) for row in json_rows(frame))
        sys.stdout.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in records)


def _print_csv(frames: Iterable[pl.DataFrame]) -> None:
    for number, frame in enumerate(frames):
        if number == 0:
            print(printable(csv_header(frame)))
        sys.stdout.writelines(f"{printable(line)}\n" for line in csv_lines(frame))


def _print_summary(query: StoredQuery, rows: Rows, count: int) -> None:
    """Say on standard error what the `count` rows written are, with the notes."""
    part = f"the first {count:,} (--all prints all) of " if count < rows.count else ""
    summary = f"{rows.ref}: {part}{counted(rows.count, 'row')} {rows.summary}".rstrip()
    for line in (f"{summary}, result:{query.id}", rows.remark, *map(worded, rows.notes)):
        if line:
            print(harmless(line), file=sys.stderr)


def _print_aligned(frame: pl.DataFrame) -> None:
    names = column_names(frame)
    cells = [["" if cell is None else str(cell) for cell in row] for row in json_rows(frame)]
    numeric = [frame.schema[name].is_numeric() for name in names]
    sys.stdout.writelines(f"{line}\n" for line in aligned(names, cells, numeric))
