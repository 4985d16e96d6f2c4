"""Whether a real call is under way, which reading ahead gives way to."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 0.3  # after a call, in which the next one often comes
POLL_SECONDS = 0.02


class Foreground:
    def __init__(self) -> None:
        self._calls: set[object] = set()
        self._quiet_from = 0.0

    @contextmanager
    def call(self) -> Iterator[None]:
        self._calls.add(token := object())
        try:
            yield
        finally:
            self._quiet_from = time.monotonic() + QUIET_SECONDS
            self._calls.remove(token)

    def give_way(self, unless: Callable[[], bool] = lambda: False) -> None:
        """Return once no call is under way, or `unless` holds."""
        while (self._calls or time.monotonic() < self._quiet_from) and not unless():
            time.sleep(POLL_SECONDS)
