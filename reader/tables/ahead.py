"""A process's first table is parsed by a worker while the process still imports polars."""

import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reader.errors import ReaderError
from reader.paging.call import Call
from reader.tables.reading import list_sheets, read_table
from reader.tables.table import ReadOptions

_HANDOVER_SECONDS = 0.04  # an import holds the GIL, which handing the task to a worker needs


def read_ahead(call: Call, arguments: Mapping[str, Any]) -> None:
    """Starts the read that a row query with these arguments will wait for."""
    if "polars" not in sys.modules:
        own = replace(call, deadline=None, watcher=None, sources={})
        reading = threading.Thread(target=_read, args=(own, arguments), daemon=True)
        reading.start()
        reading.join(_HANDOVER_SECONDS)


def _read(call: Call, arguments: Mapping[str, Any]) -> None:
    with suppress(ReaderError, OSError):  # the query itself meets the same fault, and reports it
        source = call.open(arguments["file"])
        if source.kind != "table":
            return
        sheet = arguments.get("sheet") or source.place.sheet
        if sheet is None or sheet in [known.name for known in list_sheets(call, source)]:
            options = ReadOptions(arguments.get("header_row"), arguments.get("read_as") or {})
            read_table(call, source, sheet, options)
