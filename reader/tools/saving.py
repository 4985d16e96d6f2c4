"""`save_as`: a whole result as a saved file, in the format that was asked for."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from reader.call import Call
from reader.errors import ReaderError
from reader.paging.bodies.body import worded
from reader.paging.bodies.rows import batches
from reader.paging.queries import StoredQuery
from reader.paging.results import Result, Rows
from reader.paging.spills import Spill, Spills
from reader.paging.workbook import About, check_size
from reader.sheets.dtypes import rows_of
from reader.tools.export import WRITERS
from reader.tools.sharing import run_shared


def save(call: Call, spills: Spills, query: StoredQuery, result: Result, first: Path) -> Spill:
    """Save the result under the name `first`, or a later one if that file was edited.

    This may outlast the call, and the same call then joins it.
    """
    if first.suffix != ".pdf":
        write = partial(
            _write_rows, spills, _rows_to_save(result), describe(query, result), first.suffix
        )
        saved = run_shared(
            call, first.name, lambda call: spills.save(first, query, partial(write, call))
        )
    elif pdf := result.pdf:
        saved = run_shared(call, first.name, lambda _: spills.save(first, query, pdf))
    else:
        raise ReaderError("Only verify_quote saves a pdf. Rows save as xlsx, csv or parquet.")
    if saved.path is None:
        raise ReaderError(f"The result was not saved: {saved.lack}. Narrow it, or free some room.")
    return saved


def _write_rows(
    spills: Spills, rows: Rows, about: About, suffix: str, call: Call, draft: Path
) -> None:
    def bounded() -> Iterator[pl.DataFrame]:
        """The rows in batches, for as long as they stay within the spill limit."""
        size = 0
        for frame in batches(rows):
            size = draft.stat().st_size if draft.exists() else size + int(frame.estimated_size())
            spills.check(size)
            yield frame

    if suffix == ".xlsx":  # it takes seconds, which would stall the server's other calls
        check_size(rows.count, rows.take(0, 0).width)
        call.work(_write, draft, suffix, list(bounded()), about)
    else:
        _write(draft, suffix, bounded(), about)


def _rows_to_save(result: Result) -> Rows:
    if isinstance(result, Rows):
        return result
    if result.table:
        return rows_of(result.table(), result.ref, result.summary)
    raise ReaderError("This result has no rows to save. Add per_file, or leave out save_as.")


def describe(query: StoredQuery, result: Result) -> About:
    """Where the rows come from, for a workbook's sheet "Source"."""
    arguments = json.dumps(query.arguments, ensure_ascii=False)
    return [
        *(("Source", reference) for reference in dict.fromkeys(query.sources.values())),
        ("Query", f"{query.operation} {arguments}"),
        ("Result", f"{result.summary}, result:{query.id}"),
        *(("Note", worded(note)) for note in result.notes),
    ]


def _write(
    path: Path, suffix: str, frames: list[pl.DataFrame] | Iterator[pl.DataFrame], about: About
) -> None:
    with path.open("wb") as file:
        WRITERS[suffix](file, iter(frames), about)
