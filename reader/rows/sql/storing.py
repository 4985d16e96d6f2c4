"""A query's rows go to the state folder as they come, under a name that their content gives.

SQL promises no order without ORDER BY, and `now()` moves on: only stored rows page exactly.
"""

import json
import secrets
from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import counted, listed
from reader.rows.sql.outputs import OutputColumn
from reader.rows.sql.task import REMARKS, SqlTask, digest_of, short_mark, stored_at, touch
from reader.sheets.limits import MAX_COLUMNS
from reader.workspace.state import State

MAX_ROWS = 10_000_000
MAX_BYTES = 2 * 10**9
MAX_BLOCK_BYTES = 64 * 10**6  # the server reads a block at a time

_NOTE_FIELDS = 7  # a field that a Note gains must not change the digest of stored rows
_BLOCK_CELLS = 250_000
_FEWEST_BLOCK_ROWS, _MOST_BLOCK_ROWS = 100, 20_000


def store(
    task: SqlTask,
    rows: duckdb.DuckDBPyRelation,
    outputs: Sequence[OutputColumn],
    findings: Sequence[object],
    notes: Sequence[Note],
) -> Path:
    """Writes the rows to a Parquet file in the cache, whole or not at all, and gives its path."""
    if len(outputs) > MAX_COLUMNS:
        raise ReaderError(f"The result has over {MAX_COLUMNS:,} columns. Select fewer.")
    blocks = _blocks(rows, outputs)
    draft = task.state.prepare(task.state.drafts) / secrets.token_hex(8)
    try:
        count = _write(draft, blocks, outputs, findings, notes)
        digest = digest_of(draft)
        target = stored_at(task.state, task.key, short_mark(digest, count))
        _put_in_place(task.state, draft, target, digest)
    finally:
        draft.unlink(missing_ok=True)
    return target


def _put_in_place(state: State, draft: Path, target: Path, digest: str) -> None:
    """Moves the draft to its name, unless the same rows are there.

    Another call may have those open, and Windows refuses to replace an open file.
    """
    if _holds(target, digest):
        touch(target)
        return
    try:
        state.prepare(target.parent)
        draft.replace(target)
    except PermissionError:
        if not _holds(target, digest):  # else another worker was first
            raise


def _holds(path: Path, digest: str) -> bool:
    try:
        return digest_of(path) == digest
    except OSError:
        return False


def _blocks(rows: duckdb.DuckDBPyRelation, outputs: Sequence[OutputColumn]) -> pa.RecordBatchReader:
    """The rows, cast to types that a table has, a block at a time."""
    if any(output.cast for output in outputs):
        rows = rows.select(", ".join(f"#{n}{output.cast}" for n, output in enumerate(outputs, 1)))
    height = min(max(_BLOCK_CELLS // len(outputs), _FEWEST_BLOCK_ROWS), _MOST_BLOCK_ROWS)
    return rows.to_arrow_reader(height)


def _write(
    path: Path,
    blocks: pa.RecordBatchReader,
    outputs: Sequence[OutputColumn],
    findings: Sequence[object],
    notes: Sequence[Note],
) -> int:
    """Writes the blocks, then what the run found out as metadata, and gives the count of rows."""
    schema = pa.schema(zip((output.name for output in outputs), blocks.schema.types, strict=True))
    count = size = 0
    with path.open("wb") as file, ParquetWriter(file, schema, store_schema=False) as writer:
        for block in blocks:
            count, size = count + block.num_rows, size + block.nbytes
            _check_size(count, size, block)
            columns = list(map(OutputColumn.take, outputs, block.columns))
            writer.write_batch(pa.record_batch(columns, schema=schema))
        if lost := [output.name for output in outputs if output.lost]:
            notes = [*notes, Note("omission", f"Infinite values are empty: {listed(lost)}.")]
        remarks = {
            "columns": [(output.name, output.kind, output.decimal) for output in outputs],
            "count": count,
            "bytes": size,
            "findings": findings,
            "notes": [note[:_NOTE_FIELDS] for note in notes],
        }
        writer.add_key_value_metadata({REMARKS: json.dumps(remarks)})
    return count


def _check_size(count: int, size: int, block: pa.RecordBatch) -> None:
    if count > MAX_ROWS or size > MAX_BYTES:
        raise ReaderError(
            f"The result is over the limit of {MAX_ROWS:,} rows or {MAX_BYTES // 10**9} GB. "
            "Aggregate it, add WHERE or LIMIT, or check that each JOIN has its condition."
        )
    if block.nbytes > MAX_BLOCK_BYTES:
        raise ReaderError(
            f"The result's cells are too long: it has over {MAX_BLOCK_BYTES // 10**6} MB in "
            f"{counted(block.num_rows, 'row')}. Shorten them with left(text, 1000)."
        )
