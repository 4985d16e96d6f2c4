"""Many small files that one program wrote, such as a year of daily exports, read in one go.

Reading a table takes some two hundred calls of polars, however few its rows. So only one file, the
model, is read in full. The others are read as it was if they have its `outline`, if their rows look
like its entries, and if their totals and balances add up as its own do (`proofs`). `building` types
the rows of all these as one table, of which each file's is a slice. Any other file is read alone.
"""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from reader.call import Call
from reader.errors import Disturbed, WorkerLost
from reader.formats import format_of
from reader.reading.grids import FORMAT, load_built
from reader.sheets.table import Balances, LeftOut, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source
from reader.workspace.versions import signature_of

LEAST_FILES = 20  # fewer are soon read one by one, and a further file then costs only itself
MOST_BYTES = 50_000  # of each file

SLICES = "slices.json"  # beside each joint table: the facts of each file, as `building` writes it


def read_together(call: Call, sources: Sequence[Source]) -> dict[str, Table]:
    """The tables of the files that are alike, by the files' names."""
    small = [source for source in sources if _is_small_table(source)]
    if len(small) < LEAST_FILES:
        return {}
    contents = [(source.digest, Path(source.name).suffix) for source in small]
    key = f"daily-{FORMAT}-{hashlib.sha256(ascii(contents).encode()).hexdigest()}"

    def build(folder: Path, job: Job) -> None:
        job.expect(len(small), "files")
        with suppress(WorkerLost):  # reading each alone tells which file is at fault
            job.run(_build, small, folder, kit="table")
        if any(signature_of(source.path.stat()) != source.signature for source in small):
            raise Disturbed("is stacked with a file that changed meanwhile. Call again.")

    tables = call.cached(small[0], key, build, partial(_load, key))
    return {small[number].name: table for number, table in tables.items()}


def _is_small_table(source: Source) -> bool:
    format = format_of(source)
    return source.size <= MOST_BYTES and not (format.pages or format.only)


def _build(sources: Sequence[Source], folder: Path) -> None:
    from reader.reading.daily_files.building import build

    build(sources, folder)


def _load(key: str, folder: Path) -> dict[int, Table]:
    """The tables in the folder, by the numbers of their files."""
    tables = {}
    for listing in folder.glob(f"*/{SLICES}"):
        joint = load_built(listing.parent)
        for facts in json.loads(listing.read_text(encoding="utf-8")):
            tables[facts["number"]] = replace(_sliced(joint, facts), key=f"{key}-{facts['number']}")
    return tables


def _sliced(joint: Table, facts: dict[str, Any]) -> Table:
    """One file's table."""
    strays = zip(joint.columns, facts["strays"], strict=True)
    return replace(
        joint,
        frame=joint.frame.slice(facts["start"], facts["height"]),
        height=facts["height"],
        columns=[replace(column, strays=count) for column, count in strays],
        sheet=facts["sheet"],
        above=[(row, text) for row, text in facts["above"]],
        below=[(row, text) for row, text in facts["below"]],
        left_out=[LeftOut(*row) for row in facts["left_out"]],
        checks=joint.checks if facts["is_checked"] else (),
        balances=facts["balances"] and Balances(*facts["balances"]),
    )
