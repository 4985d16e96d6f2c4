"""Running work on threads: in the background, over many items, and once for all who ask.

Every thread here is a daemon. A ThreadPoolExecutor would hold up the program's exit until its
work is done, and a first read can take minutes.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

T = TypeVar("T")
V = TypeVar("V")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start `work` on a thread of its own. The future gets its result or its exception."""
    outcome: Future[T] = Future()
    threading.Thread(target=_settle, args=(outcome, work), daemon=True).start()
    return outcome


def map_in_threads(work: Callable[[V], T], items: Sequence[V], threads: int) -> list[T]:
    """The result of `work` for each item, in order, with `threads` items under way at a time.

    The exception of the first item that fails is raised, and items not yet begun are dropped.
    """
    outcomes: list[Future[T]] = [Future() for _ in items]
    waiting = iter(list(zip(items, outcomes, strict=True)))  # threads can share a list's iterator

    def take_items() -> None:
        for item, outcome in waiting:
            if not outcome.set_running_or_notify_cancel():
                return
            _settle(outcome, partial(work, item))

    for _ in range(min(threads, len(items))):
        threading.Thread(target=take_items, daemon=True).start()
    try:
        return [outcome.result() for outcome in outcomes]
    finally:
        for outcome in outcomes:
            outcome.cancel()


@dataclass(eq=False, kw_only=True)
class Flight:
    """A piece of work that callers share. A subclass adds what they may see of its progress."""

    outcome: Future[Any] = field(default_factory=Future)

    @property
    def expired(self) -> bool:
        """Whether the next caller must start the work anew instead of joining this flight."""
        return self.outcome.done()


F = TypeVar("F", bound=Flight)


class SingleFlight(Generic[F]):
    """Work under way, by key, so that callers who ask for the same thing share one run of it."""

    def __init__(self) -> None:
        self._flights: dict[Hashable, F] = {}
        self._lock = threading.Lock()

    def find(self, key: Hashable) -> F | None:
        """The flight that a caller with this key would join, if there is one."""
        flight = self._flights.get(key)
        return None if flight is None or flight.expired else flight

    def join(self, key: Hashable, new: F, work: Callable[[F], Any]) -> F:
        """The flight of this key. If there is none it is `new`, and `work(new)` starts for it."""
        with self._lock:
            if (under_way := self.find(key)) is not None:
                return under_way
            self._flights[key] = new
        new.outcome.add_done_callback(lambda _: self.drop_expired())
        threading.Thread(
            target=_settle, args=(new.outcome, partial(work, new)), daemon=True
        ).start()
        return new

    def drop_expired(self) -> None:
        """Free the outcomes that nobody can join any more."""
        with self._lock:
            self._flights = {
                key: flight for key, flight in self._flights.items() if not flight.expired
            }


def _settle(outcome: Future[T], work: Callable[[], T]) -> None:
    try:
        outcome.set_result(work())
    except BaseException as error:  # a panic in a native library is no Exception
        outcome.set_exception(error)
