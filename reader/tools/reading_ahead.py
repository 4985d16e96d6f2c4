"""A client starts its servers long before anyone asks, so the likeliest files are read meanwhile.

Those are the most recently changed ones: of the roots at first, and then of each list that
`list_files` gives. No scan is recognised, and no placeholder is opened.
"""

import queue
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import islice
from typing import Any

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import kind_of
from reader.tools.arguments import read_arguments
from reader.tools.catalog import OPERATIONS
from reader.tools.service import Request, Service
from reader.workspace.access import Caller
from reader.workspace.roots import File
from reader.workspace.threads import in_background

# The budget of one round.
MOST_FILES = 20
MOST_SECONDS = 30  # a file that is not read by then is given up
MOST_BYTES = 100 * 10**6  # of files
QUOTA_SHARE = 0.05  # of the room left in the state folder, for the files and for their readings
WALKED_FILES = 20_000  # among which the most recent are sought

ListFiles = Callable[[Call], Iterable[File]]


class ReadingAhead:
    """Reads a file at a time on one thread. A new round ends the one under way."""

    def __init__(self, service: Service, caller: Caller) -> None:
        self._service = service
        self._request = Request(caller, "reading ahead")
        self._foreground = service.workspace.pool.foreground
        self._rounds: queue.SimpleQueue[ListFiles] = queue.SimpleQueue()
        self._tried: set[tuple[str, int, float]] = set()  # each file's path, size and time
        self._rehearsed: set[str] = set()  # tools

    def start(self) -> None:
        self._rounds.put(_files_in_roots)
        in_background(self._work)

    def follow_listing(self, arguments: Mapping[str, Any]) -> None:
        """Go on with the files that `list_files` gives for these arguments."""
        self._rounds.put(partial(_files_listed, arguments))

    def _work(self) -> None:
        while True:
            list_files = self._rounds.get()
            self._foreground.give_way()
            if self._rounds.empty():
                with suppress(ReaderError):
                    files = self._service.perform(self._request, partial(self._choose, list_files))
                    self._read_all(files)

    def _choose(self, list_files: ListFiles, call: Call) -> list[File]:
        """The most recently changed files that the budget holds, the latest first."""
        left = min(MOST_BYTES, QUOTA_SHARE * call.workspace.quota.room())
        readable = []
        for file in islice(list_files(call), WALKED_FILES):
            self._foreground.give_way()
            if kind_of(file.name) != "other" and not file.placeholder and file.size <= left:
                readable.append(file)
        chosen = []
        for file in nlargest(MOST_FILES, readable, key=lambda file: file.modified):
            if file.size <= left:
                chosen.append(file)
                left -= file.size
        return chosen

    def _read_all(self, files: list[File]) -> None:
        """Read each file that no round has tried. A reading can be far bigger than its file."""
        quota = self._service.workspace.quota
        seconds_left: float = MOST_SECONDS
        least_room = (1 - QUOTA_SHARE) * quota.room()
        for file in files:
            self._foreground.give_way()
            if seconds_left <= 0 or quota.room() < least_room or not self._rounds.empty():
                return
            if (state := (file.path, file.size, file.modified)) in self._tried:
                continue
            self._tried.add(state)
            until = time.monotonic() + seconds_left
            with suppress(ReaderError):  # a call that names the file meets the same, and reports it
                self._service.perform(self._request, partial(self._read, file.name, until))
            seconds_left = until - time.monotonic()

    def _read(self, name: str, until: float, call: Call) -> None:
        """Read what a first question needs. Once for each kind, also ask one, to load its code."""
        from reader.reading.documents import read_text_layer
        from reader.reading.sheets import read_table
        from reader.search.index.build import read_index
        from reader.search.margins import with_margin_pages
        from reader.sheets.table import ReadOptions

        call = replace(call, ahead_until=until)
        source = call.open(name)
        if kind_of(source) == "table":
            read_table(call, source, None, ReadOptions())
            self._rehearse(call, "filter_rows", file=name, limit=1)
        else:
            document, _ = read_text_layer(call, source)
            read_index(call, source, with_margin_pages(document))
            if not (document.unread or document.attachments):  # or the search might start OCR
                self._rehearse(call, "search", file=name, query="1 and more")

    def _rehearse(self, call: Call, tool: str, **arguments: Any) -> None:
        if tool not in self._rehearsed:
            self._rehearsed.add(tool)
            self._foreground.give_way()
            OPERATIONS[tool].function()(call, **arguments)


def _files_in_roots(call: Call) -> Iterable[File]:
    """The files under their paths, since two roots may hold one name."""
    return (replace(file, name=file.path) for file in call.access.caller.roots.walk_all())


def _files_listed(arguments: Mapping[str, Any], call: Call) -> Iterable[File]:
    from reader.tools.files import files_to_list

    given = read_arguments(OPERATIONS["list_files"], arguments)
    return files_to_list(call, given.get("pattern"), given.get("modified_after"))
