"""Any grid as a typed table, built in a worker and cached."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from reader.call import Call
from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import clip
from reader.sheets.areas import Area
from reader.sheets.table import READ_AS, ReadOptions, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

FORMAT = 24  # raise it with any change to how a file is read


def read_grid(
    call: Call,
    source: Source,
    name: str,
    load: "Callable[[], Grid]",
    sheet: str | None,
    options: ReadOptions,
    part: Area | Literal["first", "all"] = "all",
) -> Table:
    """The table of the grid that `load` gives in a worker, or the one that is cached.

    `load` must pickle. Beside the file's content and `sheet`, `name` tells its grid apart.
    `part` is the cells to read: a range, the first of the grid's tables, or all as one table.
    """
    options = _checked(options)

    def build(folder: Path, job: Job) -> None:
        job.run(_build, load, sheet, options, part, folder, kit="table")

    key = f"table-{FORMAT}-{json.dumps([name, sheet, part, options.header_row, options.read_as])}"
    return replace(call.cached(source, key, build, load_built), key=f"{source.digest}-{key}")


def _checked(options: ReadOptions) -> ReadOptions:
    read_as = {name: fold(reading) for name, reading in sorted(options.read_as.items())}
    for name, reading in read_as.items():
        if reading not in READ_AS:
            raise ReaderError(
                f'read_as cannot read "{clip(name)}" as "{clip(reading)}". '
                f"Choose from: {', '.join(READ_AS)}."
            )
    return ReadOptions(options.header_row, read_as)


def _build(
    load: "Callable[[], Grid]",
    sheet: str | None,
    options: ReadOptions,
    part: Area | str,
    folder: Path,
) -> None:
    from reader.sheets.build import build_first, build_range, build_table

    if isinstance(part, Area):
        build_range(part, load(), sheet, options, folder)
    else:
        (build_first if part == "first" else build_table)(load(), sheet, options, folder)


def load_built(folder: Path) -> Table:
    """The table in a cache folder. polars is imported only now."""
    from reader.sheets.store import load_table

    return load_table(folder)
