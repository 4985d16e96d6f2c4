"""The listening sockets, and the processes that answer on them."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from reader.errors import ReaderError

Listen = Callable[[], tuple[socket.socket, str]]

BACKLOG = 2048  # connections that may wait to be accepted
PAUSE_SECONDS = 1  # before a process that ended is replaced


def run(serve: Callable[[Listen], None], host: str, port: int, count: int) -> None:
    """Serve in `count` processes, this one included. The others end with it."""

    def listen() -> tuple[socket.socket, str]:
        first, *others = _listeners(host, port, count)
        name = f"[{host}]" if ":" in host else host
        for listener in others:
            threading.Thread(
                target=_keep_running, args=(serve, listener, name), daemon=True
            ).start()
        address = f"http://{name}:{first.getsockname()[1]}/mcp"
        print(f"paged-reader listens on {address}", file=sys.stderr, flush=True)
        return first, name

    serve(listen)


def _listeners(host: str, port: int, count: int) -> list[socket.socket]:
    """A listening socket for each process.

    Linux deals connections out evenly among sockets of one port. Elsewhere one is shared.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listeners = [socket.create_server((host, port), family=family, backlog=BACKLOG)] * count
        if count > 1 and sys.platform == "linux":
            with listeners[0] as free:  # binding it alone first shows that no other server has it
                address = (host, free.getsockname()[1])
            listeners = [
                socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
                for _ in range(count)
            ]
    except (OSError, OverflowError) as error:
        raise ReaderError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from None
    for listener in listeners:
        # Accepted sockets inherit this; without it each streamed reply waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listeners


def _keep_running(*arguments: Any) -> None:
    """Run `_serve` in another process, and replace that process whenever it ends."""
    os.environ["PYTHONSAFEPATH"] = "1"  # the current folder may be a root, and is never imported
    while True:
        process = multiprocessing.get_context("spawn").Process(
            target=_serve, args=arguments, daemon=True
        )
        process.start()
        wait([process.sentinel])
        time.sleep(PAUSE_SECONDS)
        process.join()


def _serve(serve: Callable[[Listen], None], listener: socket.socket, name: str) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=end_with_parent, daemon=True).start()
    serve(lambda: (listener, name))
