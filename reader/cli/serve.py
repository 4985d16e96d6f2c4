"""`paged-reader serve`."""

import gc
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from reader.cli.flags import service_from
from reader.errors import ReaderError
from reader.paging.tokens import DEFAULT_ENCODING
from reader.tools.reading_ahead import ReadingAhead
from reader.tools.warming import start_workers

if TYPE_CHECKING:
    from reader.server.processes import Listen

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
MOST_PROCESSES = 64


def serve(options: Namespace) -> None:
    if not options.http:
        if {options.config, options.host, options.port, options.processes} != {None}:
            raise ReaderError("--config, --host, --port and --processes are for HTTP. Add --http.")
        return _serve(options, None)
    from reader.server import processes
    from reader.server.config import is_loopback

    host = options.host or DEFAULT_HOST
    port = DEFAULT_PORT if options.port is None else options.port
    count = 1 if options.processes is None else options.processes
    if not 1 <= count <= MOST_PROCESSES:
        raise ReaderError(f"--processes is from 1 to {MOST_PROCESSES}.")
    if options.config is None and not is_loopback(host):
        raise ReaderError(
            f"Serving on {host} would let anyone on the network read the roots. Set up "
            "authentication with --config FILE, or leave --host out."
        )
    settings = Namespace(**vars(options) | {"run": None})  # they are sent to the other processes
    return processes.run(partial(_serve, settings), host, port, count)


def _serve(options: Namespace, listen: "Listen | None") -> None:
    """Serve in this process: over HTTP on the socket that `listen` gives, or else over stdio."""
    service = service_from(options)
    caller = None if options.config else service.workspace.local_caller(options.roots)
    if options.encoding != DEFAULT_ENCODING:
        service.budget.tokenizer.load()
    if caller:
        start_workers(service.workspace.pool, caller.roots)  # while this core imports the SDK
    # Importing the SDK makes a great many objects and frees none: collecting meanwhile is waste.
    gc.disable()
    import anyio

    from reader.server.app import serve_stdio
    from reader.server.dispatch import Dispatcher

    gc.freeze()
    gc.enable()
    if listen:
        from reader.server.http import serve_http

        serve_http(service, options.roots, options.config, options.max_wait, listen)
    else:
        assert caller
        ahead = None if options.no_read_ahead else ReadingAhead(service, caller)
        anyio.run(serve_stdio, Dispatcher(service, lambda: caller, options.max_wait), ahead)
