"""`paged-reader serve`."""

import gc
from argparse import Namespace

from reader.cli.settings import service_from
from reader.errors import ReaderError
from reader.paging.tokens import DEFAULT_ENCODING
from reader.tools.warming import start_workers


def serve(options: Namespace) -> None:
    if not options.http and (options.config or options.host or options.port is not None):
        raise ReaderError("--config, --host and --port are for HTTP. Add --http.")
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
    if options.http:
        from reader.server.http import serve_http

        host, port = options.host or "127.0.0.1", 8000 if options.port is None else options.port
        serve_http(service, options.roots, host, port, options.config, options.max_wait)
    else:
        assert caller
        anyio.run(serve_stdio, Dispatcher(service, lambda: caller, options.max_wait))
