"""The inside of a worker process: it runs one task at a time and reports on a pipe."""

import errno
import gc
import importlib
import os
import pickle
import queue
import sys
import threading
import traceback
from contextlib import suppress
from typing import Any, BinaryIO

from reader.errors import ReaderError

NICENESS = 10  # warm calls go before first reads
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a reading makes many small objects, and keeps them

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_pipe: BinaryIO | None = None
_sending = threading.Lock()


def advance(steps: int = 1) -> None:
    """Tell the waiting process that the task moved on. Outside a worker this does nothing."""
    _send("advance", steps)


def main() -> None:
    """Run tasks for ever. The command line names modules to import until the first one comes."""
    global _pipe
    tasks, _pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Native libraries print warnings, which must reach neither this pipe nor the protocol.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks, waiting), daemon=True).start()
    for module in sys.argv[1:]:
        if waiting.empty():
            importlib.import_module(module)
    while True:
        _perform(waiting.get())


def _listen(tasks: BinaryIO, waiting: "queue.SimpleQueue[bytes]") -> None:
    """Queue the tasks, and exit when the pipe closes: so no worker outlives its parent."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            waiting.put(pickle.load(tasks))
    try:
        _end_children()
    finally:
        os._exit(0)


def _end_children() -> None:
    """End the programs that a task has started, such as Tesseract."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()


def _perform(task: bytes) -> None:
    try:
        function, arguments = pickle.loads(task)
        _send("done", function(*arguments))
    except ReaderError as error:
        _send("raise", error)
    except BaseException as error:  # a panic in Rust is no Exception
        # Native libraries report a full disk as an error of their own, known only by its words.
        if code := next((code for code in _DISK_FULL if os.strerror(code) in str(error)), 0):
            _send("raise", OSError(code, os.strerror(code)))
        else:
            _send("broke", "".join(traceback.format_exception(error)))


def _send(kind: str, value: Any) -> None:
    if _pipe is not None:
        message = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
        with _sending:
            _pipe.write(message)
            _pipe.flush()
