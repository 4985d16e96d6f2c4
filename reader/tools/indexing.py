"""Reading every file ahead of the first question."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from reader.errors import ReaderError
from reader.tools.files import readable
from reader.tools.service import Request, Service
from reader.workspace.access import Caller
from reader.workspace.jobs import CORES
from reader.workspace.roots import File


def index_files(
    service: Service, caller: Caller, progress: Callable[[int, int], object] = lambda *_: None
) -> tuple[int, list[ReaderError]]:
    """How many files there are, and why some could not be read: one stops no other."""
    files = readable(caller.roots.files())

    def read(file: File) -> None:
        # A search reads every sheet of a table, and both the text and the index of a document.
        request = Request(caller, "search", {"file": file.name, "query": "index", "limit": 1})
        service.result(request, lambda *_: None)

    failures = []
    threads = ThreadPoolExecutor(CORES)
    try:
        for done, reading in enumerate(as_completed([threads.submit(read, f) for f in files]), 1):
            progress(done, len(files))
            if isinstance(error := reading.exception(), ReaderError):
                failures.append(error)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    return len(files), failures
