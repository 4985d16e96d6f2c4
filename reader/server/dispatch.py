"""What every request goes through: who asks, their rate, a thread off the loop, the audit line."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import anyio
import anyio.from_thread
import anyio.to_thread
from mcp.server.context import ServerRequestContext

from reader.call import Watcher
from reader.errors import NotFound, Pending, RateLimited, ReaderError
from reader.server.audit import Audit
from reader.server.call_queue import CallQueue
from reader.server.rate import Rates
from reader.tools.service import Request, Service
from reader.workspace.access import Caller
from reader.workspace.jobs import Job

T = TypeVar("T")
Context = ServerRequestContext[Any]

GRACE_SECONDS = 4  # between giving up on a first read and giving up on the call

_OUTCOMES = {Pending: "pending", NotFound: "not found", RateLimited: "rate limited"}


@dataclass
class Visit:
    caller: Caller
    seconds: float
    watcher: Watcher
    files: set[str] = field(default_factory=set)
    tokens: int = 0
    started: float = field(default_factory=time.monotonic)

    def request(self, tool: str, arguments: Mapping[str, Any], remark: str = "") -> Request:
        left = self.seconds - (time.monotonic() - self.started)
        return Request(self.caller, tool, arguments, left, self.watcher, remark, self.files)


class Dispatcher:
    def __init__(
        self,
        service: Service,
        identify: Callable[[], Caller],
        seconds: float,
        audit: Audit | None = None,
        rates: Rates | None = None,
    ) -> None:
        self.service = service
        self._identify = identify
        self._seconds = seconds
        self._audit = audit
        self._rates = rates
        self._queue = CallQueue()
        # A call that waits for a first read holds a thread, and must not keep others from one.
        self._threads = anyio.CapacityLimiter(500)

    async def serve(
        self, ctx: Context, what: str, work: Callable[[Visit], T], asked: object = None
    ) -> T:
        """`asked` is the file that the request names, for the audit line if none is opened."""
        watcher = _Progress(ctx)
        visit = Visit(self._identify(), self._seconds, watcher)
        outcome = "cancelled"
        try:
            if self._rates:
                self._rates.take(visit.caller.name)
            with anyio.move_on_after(self._seconds + GRACE_SECONDS):
                async with self._queue.take():
                    answer = await anyio.to_thread.run_sync(
                        work, visit, abandon_on_cancel=True, limiter=self._threads
                    )
                outcome = "ok"
                return answer
            raise Pending("This call is taking long. The work goes on: make the same call again.")
        except ReaderError as error:
            outcome = _OUTCOMES.get(type(error), "error")
            raise
        finally:
            watcher.ended = True
            if self._audit:
                named = [asked] if isinstance(asked, str) else []
                self._audit.write(
                    visit.caller.name,
                    what,
                    outcome,
                    files=sorted(visit.files) or named,
                    tokens=visit.tokens,
                    seconds=time.monotonic() - visit.started,
                )


class _Progress:
    """Tells the client how a first read goes, and stops waiting for it once the client has."""

    def __init__(self, ctx: Context) -> None:
        self.ended = False
        self._ctx = ctx
        self._started = self._told = time.monotonic()

    def __call__(self, name: str, job: Job) -> None:
        if self.ended:
            raise ReaderError("The call was cancelled.")
        now = time.monotonic()
        if now - self._told >= 0.5:
            self._told = now
            # Progress must rise, and a read has several stages: so it counts seconds.
            seconds = round(now - self._started, 2)
            message = f"{name}: {job.progress()}"
            anyio.from_thread.run(self._ctx.session.report_progress, seconds, None, message)
