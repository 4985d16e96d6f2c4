"""Workers started ahead of a first read, with the libraries that it will need."""

from reader.workspace.kinds import Kind
from reader.workspace.workers import POOL

_MODULES: dict[Kind, tuple[str, ...]] = {
    "table": ("polars", "fastexcel", "reader.tables.reading"),
    "document": ("pypdfium2", "reader.documents.reading"),
}


def start_workers(*kinds: Kind) -> None:
    for kind in kinds:
        POOL.start(_MODULES.get(kind, ()))
