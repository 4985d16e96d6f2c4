"""Reading every file ahead of the first question."""

import math
from typing import NamedTuple

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import kind_of


class Indexing(NamedTuple):
    files: int  # of a kind that is read, placeholders included
    indexed: int
    failures: list[ReaderError]  # one for each file
    left_out: list[str]  # sentences on placeholders, and on folders that cannot be listed


def index_files(call: Call) -> Indexing:
    """Read all the caller's files into the index and the cache."""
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
    on_disk = sum(file.kind != "other" for file in files)
    in_cloud = sum(kind_of(name) != "other" for name in call.access.in_cloud)
    left_out = [note.says for note in call.access.omissions()]
    return Indexing(on_disk + in_cloud, on_disk - len(errors), errors, left_out)


def _read_tables(call: Call, name: str) -> None:
    from reader.reading.sheets import read_tables

    read_tables(call, call.open(name))
