"""Reading every file ahead of the first question."""

import math
from collections.abc import Callable

from reader.call import Call
from reader.errors import ReaderError
from reader.tools.service import Request, Service
from reader.workspace.access import Caller
from reader.workspace.jobs import Job


def index_files(
    service: Service, caller: Caller, progress: Callable[[int, int], object] = lambda *_: None
) -> tuple[int, list[ReaderError]]:
    """Read all files. The result is their count, and an error for each that failed."""

    def watch(_: str, job: Job) -> None:
        progress(job.done, job.total)

    request = Request(caller, "search", {}, watcher=watch)
    count, failures = service.perform(request, _index)
    progress(count, count)
    return count, failures


def _index(call: Call) -> tuple[int, list[ReaderError]]:
    from reader.search.shared.folder import IndexedFolder, failures_in
    from reader.search.shared.inventory import Inventory
    from reader.search.shared.upkeep import FEW, LIGHT_BYTES

    files = Inventory.once(call)
    folder = IndexedFolder.of(call, None)
    failures = failures_in(call, folder.scope(call, files, math.inf, thorough=True))
    # The index has read the heavy documents into the cache, but only the cells of the tables.
    tables = [file for file in files if file.kind == "table" and file.name not in failures]
    to_preload = [file.name for file in tables if file.size > LIGHT_BYTES or len(tables) <= FEW]
    read = call.map(_read_tables, to_preload).values()
    errors = [*failures.values(), *(error for error in read if error)]
    return sum(file.kind != "other" for file in files), errors


def _read_tables(call: Call, name: str) -> None:
    from reader.reading.sheets import read_tables

    read_tables(call, call.open(name))
