"""What every request goes through: who asks, their rate, a thread off the loop, the audit line."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import urljoin

import anyio
import anyio.from_thread
import anyio.to_thread
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext

from reader.call import Watcher
from reader.errors import BadRequest, NotFound, Pending, RateLimited, ReaderError
from reader.paging.budget import Budget
from reader.server.admission import CallQueue, Rates
from reader.server.audit import Audit
from reader.server.clients import byte_cap_of
from reader.tools.service import Request, Service
from reader.workspace.access import Caller
from reader.workspace.jobs import Job

T = TypeVar("T")
Context = ServerRequestContext[Any]

GRACE_SECONDS = 4  # between giving up on a first read and giving up on the call
MOST_THREADS = 500  # a call that waits for a first read holds one, and must not keep others out
PROGRESS_SECONDS = 0.5  # between two notifications

_OUTCOMES = {Pending: "pending", NotFound: "not found", RateLimited: "rate limited"}


@dataclass
class Visit:
    """One MCP request, which may run several tools. It gathers what its audit line says."""

    caller: Caller
    seconds: float
    watcher: Watcher
    budget: Budget
    spill_url: str | None = None
    files: set[str] = field(default_factory=set)
    tokens: int = 0
    started: float = field(default_factory=time.monotonic)

    def request(self, tool: str, arguments: Mapping[str, Any], remark: str = "") -> Request:
        left = self.seconds - (time.monotonic() - self.started)
        return Request(
            caller=self.caller,
            tool=tool,
            arguments=arguments,
            seconds=left,
            watcher=self.watcher,
            remark=remark,
            opened=self.files,
            budget=self.budget,
            spill_url=self.spill_url,
        )


class Dispatcher:
    def __init__(
        self,
        service: Service,
        identify: Callable[[], Caller],
        seconds: float,
        audit: Audit | None = None,
        rates: Rates | None = None,
        url: str = "",
    ) -> None:
        """`url` is the server's public one, if it is not that which requests name."""
        self._url = url
        self.service = service
        self._identify = identify
        self._seconds = seconds
        self._audit = audit
        self._rates = rates
        self._queue = CallQueue()
        self._threads = anyio.CapacityLimiter(MOST_THREADS)

    async def serve(
        self, ctx: Context | None, what: str, work: Callable[[Visit], T], asked: object = None
    ) -> T:
        """Do a request's `work` on a thread, and write its audit line.

        `asked` is the file that the request names, for that line if none is opened.
        """
        watcher = _Progress(ctx)
        visit = self._visit(ctx, watcher)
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

    async def answer(self, ctx: Context, work: Callable[[Visit], T], asked: object = None) -> T:
        """Serve a request that is no tool call, where a failure is a protocol error.

        "Not found" has the code of a bad argument.
        """
        try:
            return await self.serve(ctx, ctx.method, work, asked)
        except ReaderError as error:
            code = types.INVALID_PARAMS if isinstance(error, BadRequest) else types.INTERNAL_ERROR
            data = {"pending": True} if isinstance(error, Pending) else None
            raise MCPError(code, self.service.budget.shorten(str(error)), data) from None

    def _visit(self, ctx: Context | None, watcher: Watcher) -> Visit:
        visit = Visit(self._identify(), self._seconds, watcher, self.service.budget)
        if ctx and not self.service.bytes_are_set and (cap := byte_cap_of(ctx)):
            visit.budget = replace(visit.budget, bytes=cap)
        if ctx and ctx.request:
            visit.spill_url = urljoin(self._url or str(ctx.request.url), "spill/")
        return visit


class _Progress:
    """Tells the client how a first read goes, and stops waiting for it once the client has."""

    def __init__(self, ctx: Context | None) -> None:
        self.ended = False
        self._ctx = ctx
        self._started = self._reported = time.monotonic()

    def __call__(self, name: str, job: Job) -> None:
        if self.ended:
            raise ReaderError("The call was cancelled.")
        now = time.monotonic()
        if self._ctx and now - self._reported >= PROGRESS_SECONDS:
            self._reported = now
            # Progress must rise, and a read has several stages: so it counts seconds.
            seconds = round(now - self._started, 2)
            message = f"{name}: {job.progress()}"
            anyio.from_thread.run(self._ctx.session.report_progress, seconds, None, message)
