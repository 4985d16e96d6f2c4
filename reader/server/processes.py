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

PAUSE = 1  # seconds, before a process that ended is replaced


def run(serve: Callable[[Listen], None], host: str, port: int, count: int) -> None:
    """This process is one of `count`. The others end with it, and are replaced if they fail."""

    def listen() -> tuple[socket.socket, str]:
        first, *others = _listeners(host, port, count)
        name = f"[{host}]" if ":" in host else host
        for listener in others:
            threading.Thread(target=_keep, args=(serve, listener, name), daemon=True).start()
        address = f"http://{name}:{first.getsockname()[1]}/mcp"
        print(f"paged-reader listens on {address}", file=sys.stderr, flush=True)
        return first, name

    serve(listen)


def _listeners(host: str, port: int, count: int) -> list[socket.socket]:
    """Linux deals connections out evenly among sockets of one port. Elsewhere one is shared."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listeners = [socket.create_server((host, port), family=family, backlog=2048)] * count
        if count > 1 and sys.platform == "linux":
            with listeners[0] as free:  # binding it alone first shows that no other server has it
                address = (host, free.getsockname()[1])
            listeners = [
                socket.create_server(address, family=family, backlog=2048, reuse_port=True)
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


def _keep(*arguments: Any) -> None:
    os.environ["PYTHONSAFEPATH"] = "1"  # the current folder may be a root, and is never imported
    while True:
        process = multiprocessing.get_context("spawn").Process(
            target=_serve, args=arguments, daemon=True
        )
        process.start()
        wait([process.sentinel])
        time.sleep(PAUSE)
        process.join()


def _serve(serve: Callable[[Listen], None], listener: socket.socket, name: str) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=end_with_parent, daemon=True).start()
    serve(lambda: (listener, name))
