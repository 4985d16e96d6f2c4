"""Runs a tool for a caller: arguments, operation, stored query, reply. Every door calls this."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from reader.call import Call, Watcher
from reader.coercion import as_count
from reader.errors import Disturbed, ReaderError
from reader.paging.bodies.body import ReplyFormat
from reader.paging.budget import (
    DEFAULT_MAX_BYTES,
    DEFAULT_MAX_TOKENS,
    MIN_BYTES,
    MIN_TOKENS,
    Budget,
)
from reader.paging.cursors import Cursor, read_cursor
from reader.paging.lookalikes import harmless
from reader.paging.pager import reply_if_whole, reply_to
from reader.paging.queries import ID_LENGTH, StoredQuery
from reader.paging.reply import Reply
from reader.paging.results import Result
from reader.paging.spills import Spills
from reader.paging.tokens import DEFAULT_ENCODING, Tokenizer
from reader.phrases import clip
from reader.tools.arguments import read_arguments
from reader.tools.catalog import OPERATIONS
from reader.tools.runs import Runs
from reader.workspace.access import Access, Caller
from reader.workspace.workspace import Workspace

T = TypeVar("T")

log = logging.getLogger("reader")

MOST_TOKENS = 10_000_000  # a cursor has room for no larger cap


@dataclass(frozen=True)
class Request:
    """What a door asks of the service."""

    caller: Caller
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    seconds: float | None = None  # how long a first read is waited for; None for ever
    watcher: Watcher | None = None
    remark: str = ""  # for the reply's first line
    opened: set[str] = field(default_factory=set)  # filled with the names of the files read
    budget: Budget | None = None  # where the client is known to take less than the service gives
    spill_url: str | None = None


class Service:
    def __init__(
        self,
        workspace: Workspace,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        max_bytes: int | None = None,
        encoding: str = DEFAULT_ENCODING,
    ) -> None:
        self.bytes_are_set = max_bytes is not None
        max_bytes = DEFAULT_MAX_BYTES if max_bytes is None else max_bytes
        if not MIN_TOKENS <= max_tokens <= MOST_TOKENS or max_bytes < MIN_BYTES:
            raise ReaderError(
                f"The token cap must be from {MIN_TOKENS} to {MOST_TOKENS:,}, and the byte cap "
                f"{MIN_BYTES:,} at least."
            )
        self.workspace = workspace
        self.budget = Budget(Tokenizer(encoding, workspace.state.folder), max_tokens, max_bytes)
        self._spills = Spills(workspace)
        self._runs = Runs(workspace, self._spills, self.budget)

    def reply(self, request: Request) -> Reply:
        """The capped reply. Whatever goes wrong comes out as a ReaderError within the cap."""
        return self.perform(request, partial(self._reply, request))

    def reply_if_whole(self, request: Request) -> Reply | None:
        """The reply if it holds the whole result. Otherwise None, and no spill is written."""

        def run(call: Call) -> Reply | None:
            query, result = self._runs.run(call, OPERATIONS[request.tool], dict(request.arguments))
            at = Cursor(query.id, "text", self.budget.tokens)
            return reply_if_whole(result, at, request.budget or self.budget, self._spills)

        return self.perform(request, run)

    def result(self, request: Request, use: Callable[[StoredQuery, Result], T]) -> T:
        """What `use` makes of the query and its whole, uncapped result, which no model sees."""

        def run(call: Call) -> T:
            tool = OPERATIONS[request.tool]
            arguments = read_arguments(tool, request.arguments)
            if "save_as" in arguments:
                raise ReaderError("--save-as goes with a capped reply. Here, use --output.")
            query, result = self._runs.run(call, tool, arguments)
            request.opened.update(source.name for source in call.sources.values())
            return use(query, result)

        return self.perform(request, run, attempts=1)  # `use` may have printed rows already

    def spill(self, request: Request, name: str) -> Path:
        """The caller's spill or saved file of this name, if they may still read its sources."""
        return self.perform(request, lambda call: self._runs.download(call, name))

    def perform(self, request: Request, work: Callable[[Call], T], attempts: int = 2) -> T:
        """Do any work with the caller's rights, and again if it was disturbed.

        Every failure comes out as a ReaderError within the cap.
        """
        deadline = None if request.seconds is None else time.monotonic() + request.seconds
        while True:
            attempts -= 1
            call = self._call_for(request, deadline)
            try:
                return work(call)
            except ReaderError as error:
                if not (attempts and isinstance(error, Disturbed)):
                    omissions = (note.says for note in call.access.omissions())
                    with_omissions = type(error)(" ".join([str(error), *omissions]))
                    raise self._capped(with_omissions, request) from None
            except (KeyboardInterrupt, SystemExit, BrokenPipeError):
                raise
            except BaseException as error:  # a panic in a native library is no Exception
                # The usual cause is a cache file that was deleted after it was opened.
                self.workspace.cache.forget()
                self._runs.forget()
                if not attempts:
                    raise self._capped(self._explained(error, request), request) from error
            finally:
                request.opened.update(source.name for source in call.sources.values())

    def close(self) -> None:
        self._runs.forget()
        self.workspace.close()

    def _call_for(self, request: Request, deadline: float | None) -> Call:
        return Call(
            access=Access(request.caller, self.workspace.digests, self.workspace.snapshots),
            workspace=self.workspace,
            tokenizer=self.budget.tokenizer,
            find_result=self._runs.recall,
            deadline=deadline,
            watcher=request.watcher,
        )

    def _reply(self, request: Request, call: Call) -> Reply:
        tool = OPERATIONS[request.tool]
        arguments = read_arguments(tool, request.arguments)
        format, max_tokens, save_as = _take_reply_options(arguments)
        spills, saved = Spills(self.workspace, request.spill_url), None
        if request.tool == "read_more":
            at, result = self._resume(call, arguments["cursor"].strip(), format)
        else:
            query, result = self._runs.run(call, tool, arguments)
            at = Cursor(query.id, "text", self.budget.tokens)
            if save_as:
                from reader.tools.saving import save

                saved = save(call, spills, query, result, spills.path_of(query.id, f".{save_as}"))
        tokens = min(max_tokens or at.max_tokens, self.budget.tokens)
        at = replace(at, format=format or at.format, max_tokens=tokens)
        if request.remark:
            result = replace(result, remark=request.remark)
        budget = replace(request.budget or self.budget, tokens=tokens)
        reply = reply_to(result, at, budget, spills, saved)
        if reply.next_cursor:
            self._runs.hold(at.result, call, result)
        self.workspace.quota.tidy_hourly()
        return reply

    def _resume(self, call: Call, text: str, format: ReplyFormat | None) -> tuple[Cursor, Result]:
        """The cursor that `read_more` was given, and its result."""
        cursor = read_cursor(text)
        query = self._runs.queries.find(text[:ID_LENGTH], call.access.caller.name)
        if query is None:
            raise ReaderError(
                "This cursor is unknown: it was altered or has expired. Repeat the call that "
                "gave it (filter_rows, read_pages, search...) for a new one."
            )
        if cursor is None or cursor.max_tokens < MIN_TOKENS:
            raise ReaderError(f"This cursor was altered. Copy it exactly, or repeat {query}.")
        if cursor.offset and format not in (None, cursor.format):
            raise ReaderError(f"This cursor is inside a fragment: keep the format {cursor.format}.")
        return self._runs.resume(call, query, cursor)

    def _explained(self, error: BaseException, request: Request) -> ReaderError:
        """A failure that nobody raised on purpose, in words for the caller."""
        if isinstance(error, OSError) and error.errno:
            return self.workspace.state.refusal(error)
        log.error("%s failed", request.tool, exc_info=error)
        return ReaderError(
            f"{request.tool} failed on a fault of paged-reader itself ({type(error).__name__}). "
            "The server's log has the details. Try a simpler call, or another tool."
        )

    def _capped(self, error: ReaderError, request: Request) -> ReaderError:
        """The error, shortened to the request's cap, or to the server's if that one is invalid."""
        tokens = self.budget.tokens
        with suppress(ReaderError):
            tokens = min(as_count(request.arguments.get("max_tokens"), "`max_tokens`"), tokens)
        budget = replace(request.budget or self.budget, tokens=max(tokens, MIN_TOKENS))
        message = harmless(str(error).encode(errors="replace").decode())
        return type(error)(budget.shorten(message))


class _ReplyOptions(NamedTuple):
    format: ReplyFormat | None
    max_tokens: int | None
    save_as: str  # empty if nothing is to be saved


def _take_reply_options(arguments: dict[str, Any]) -> _ReplyOptions:
    """Remove and check the arguments that shape the reply, which no operation sees."""
    format = arguments.pop("format", "").lower() or None
    if format not in (None, "text", "json"):
        raise ReaderError(f'`format` is "text" or "json", not "{clip(format)}".')
    max_tokens = arguments.pop("max_tokens", None)
    if max_tokens is not None and max_tokens < MIN_TOKENS:
        raise ReaderError(f"`max_tokens` is {MIN_TOKENS} at least. Raise it or leave it out.")
    save_as = arguments.pop("save_as", "").lower().strip(". ")
    if save_as not in ("", "xlsx", "csv", "parquet", "pdf"):
        raise ReaderError(
            f'`save_as` is xlsx, csv or parquet for rows, or pdf for quotes, not "{clip(save_as)}".'
        )
    return _ReplyOptions(format, max_tokens, save_as)
