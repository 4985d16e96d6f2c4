"""`save_as`: a whole result as a spill in the format that was asked for."""

import json
from collections.abc import Iterator
from dataclasses import replace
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


def save(call: Call, spills: Spills, query: StoredQuery, result: Result, suffix: str) -> Spill:
    """Save the result's rows. This may outlast the call, and the same call then joins it."""
    if suffix == ".pdf":
        return _save_pdf(call, spills, query, result)
    rows = _rows_to_save(result)
    is_usual_spill = rows is result and suffix == ".csv"
    receipt_kind = "spill" if is_usual_spill else suffix.removeprefix(".")
    about = describe(query, result)

    def perform(call: Call) -> Spill:
        def write(draft: Path) -> None:
            if suffix == ".xlsx":  # slow Python, which would stall the server's other calls
                check_size(rows.count, rows.take(0, 0).width)
                call.work(_write, draft, suffix, list(bounded(draft)), about)
            else:
                _write(draft, suffix, bounded(draft), about)

        return spills.keep(query.id, suffix, write, receipt_kind)

    def bounded(draft: Path) -> Iterator[pl.DataFrame]:
        """The rows in batches, for as long as they stay within the spill limit."""
        size = 0
        for frame in batches(rows):
            size = draft.stat().st_size if draft.exists() else size + int(frame.estimated_size())
            spills.check(size)
            yield frame

    spill = run_shared(call, query.id + suffix, perform)
    if spill.path is None:
        raise ReaderError(f"The result was not saved: {spill.lack}. Narrow it, or free some room.")
    return replace(spill, asked=True)


def _save_pdf(call: Call, spills: Spills, query: StoredQuery, result: Result) -> Spill:
    if (write := result.pdf) is None:
        raise ReaderError("Only verify_quote saves a pdf. Rows save as xlsx, csv or parquet.")
    spill = run_shared(
        call, f"{query.id}.pdf", lambda _: spills.keep(query.id, ".pdf", write, "pdf")
    )
    if spill.path is None:
        raise ReaderError(f"The result was not saved: {spill.lack}. Narrow it, or free some room.")
    return replace(spill, asked=True)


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
