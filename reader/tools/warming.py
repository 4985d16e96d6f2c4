"""Work that overlaps the server's own imports, so that its first answer comes sooner."""

import sys
import time
from collections.abc import Mapping
from concurrent.futures import wait
from dataclasses import replace
from importlib import import_module
from typing import Any

from reader.call import Call
from reader.formats import kind_of
from reader.paging.tokens import Tokenizer
from reader.workspace.globs import is_glob
from reader.workspace.roots import Roots
from reader.workspace.threads import in_background
from reader.workspace.workers import CORES, Kit, Pool

HEAD_START_SECONDS = 0.05  # in which a first read reaches its worker, if no import holds the GIL

_MODULES: dict[Kit, tuple[str, ...]] = {
    "table": ("reader.sheets.build", "reader.formats.workbook.cells"),
    "document": (
        "reader.formats.pdf.batches",
        "reader.formats.pdf.pages",
        "reader.pages.compose",
        "reader.search.index.build",
        "reader.search.index.sentences",
        "tantivy",
    ),
}
_WORKERS: dict[Kit, int] = {"table": 1, "document": min(CORES, 4)}


def start_workers(pool: Pool, roots: Roots) -> None:
    """Start workers that import their libraries and wait, but none for a kind the roots lack."""
    kinds = roots.kinds_at_top(kind_of)
    for kit, modules in _MODULES.items():
        if kinds is None or kit in kinds:
            for _ in range(_WORKERS[kit]):
                pool.start(kit, modules)


def warm_server(tokenizer: Tokenizer) -> None:
    """Load what first calls need while the client is idle, or a call waits for its workers."""

    def load() -> None:
        time.sleep(2 * HEAD_START_SECONDS)
        tokenizer.load()
        for module in ("filelock", "reader.search.in_document"):
            import_module(module)

    in_background(load)


def start_on_table(call: Call, arguments: Mapping[str, Any]) -> None:
    """Start on the table that a call names before polars is imported here, which takes as long."""
    if "polars" in sys.modules or arguments.keys() & {"sheet", "header_row", "read_as"}:
        return
    if is_glob(arguments["file"]):
        return

    def read() -> None:
        from reader.reading.sheets import read_table
        from reader.sheets.table import ReadOptions

        aside = replace(call, sources={}, watcher=None)
        if kind_of(source := aside.open(arguments["file"])) == "table":
            read_table(aside, source, source.place.sheet, ReadOptions())

    # A failure is ignored here: the call itself meets the same one, and reports it.
    wait([in_background(read)], HEAD_START_SECONDS)
