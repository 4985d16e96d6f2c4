"""A heavy query outlasts the call that began it, and the same call, made again, joins it."""

import math
import time
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import replace
from typing import TypeVar

from reader.call import WATCH_SECONDS, Call, being_read
from reader.errors import Disturbed, Pending, ReaderError
from reader.workspace.heavy import QueryRun
from reader.workspace.jobs import Job

T = TypeVar("T")

_RUNNING = "The query is still running. Make the same call again within a minute, or it ends."


def run_shared(call: Call, key: str, operation: Callable[[Call], T]) -> T:
    """The operation's result, or Pending at the deadline. A next call with this key joins it."""
    if call.query_run or call.deadline is None:  # part of a larger run, or free to wait
        call.query_run = call.query_run or QueryRun()
        return operation(call)

    def perform(run: QueryRun) -> tuple[T, Call]:
        performer = replace(call, deadline=math.inf, watcher=run.watch, sources={}, query_run=run)
        return operation(performer), performer

    caller, heavy = call.access.caller, call.workspace.heavy
    new = QueryRun(asked=time.monotonic())
    run = heavy.runs.join((caller.name, repr(caller.roots.folders), key), new, perform)
    _wait_for(run, call, call.deadline)
    value: T
    value, performer = heavy.collect(run)
    if run is not new:
        _require_unchanged_sources(call, performer)
    call.sources.update(performer.sources)
    call.access.add_omissions(performer.access)
    if performer.earlier_doubts is not call.earlier_doubts:  # it ran for an earlier call
        call.earlier_doubts += performer.earlier_doubts
    call.depth = max(call.depth, performer.depth)
    return value


def _wait_for(run: QueryRun, call: Call, deadline: float) -> None:
    """Return once the run is over, or raise Pending at the deadline."""
    query = Job(call.workspace.pool)  # has no steps, so it shows the seconds so far
    while not wait([run.outcome], WATCH_SECONDS).done:
        run.asked, reading = time.monotonic(), run.reading
        if not (reading or run.heavy):
            continue  # it is as light as any warm call, and those are never cut short
        if run.asked >= deadline:
            raise being_read(*reading) if reading else Pending(_RUNNING)
        if call.watcher:
            call.watcher(*(reading or ("The query", query)))


def _require_unchanged_sources(call: Call, performer: Call) -> None:
    """Refuse the result of an earlier call's run if one of its files has changed since."""
    try:
        for source in performer.sources.values():
            call.access.open(source.ref())
    except ReaderError:
        raise Disturbed("A file changed while the query ran. Call again.") from None
