"""Running a query for the first time, and again for a cursor, a result id or a spill path."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reader.call import Call
from reader.errors import Disturbed, NotFound, Pending, ReaderError
from reader.notes import Note, doubts_first, doubts_in
from reader.paging.budget import Budget
from reader.paging.cursors import Cursor
from reader.paging.marks import mark_of
from reader.paging.pager import body_of
from reader.paging.queries import ID, Queries, StoredQuery
from reader.paging.results import Result, Rows
from reader.paging.spills import Spill, Spills, result_of_spill, suffix_of_spill
from reader.paging.stored_format_1 import resume_format_1
from reader.phrases import clip
from reader.tools.catalog import OPERATIONS, Tool
from reader.tools.sharing import run_shared
from reader.tools.warming import read_ahead
from reader.workspace.memory import Memory
from reader.workspace.source import Source
from reader.workspace.workspace import Workspace

MAX_CHAIN = 20  # results built on results
HELD_ROWS = 10_000_000  # of cut results, kept so that their next page needs no new run
MOST_HELD_RESULTS = 32


@dataclass(frozen=True)
class HeldResult:
    """A cut result, kept in memory for its next page."""

    result: Result
    names: set[str]  # what its sources were called then
    unread: set[str]


class Runs:
    def __init__(self, workspace: Workspace, spills: Spills, budget: Budget) -> None:
        self.queries = Queries(workspace.state)
        self._spills = spills
        self._budget = budget
        self._held: Memory[HeldResult] = Memory(HELD_ROWS)

    def run(self, call: Call, tool: Tool, arguments: dict[str, Any]) -> tuple[StoredQuery, Result]:
        """Run a tool for the first time, and store its query."""
        if tool.reads_a_table:
            read_ahead(call, arguments)
        result = _with_remarks(_perform(call, tool, arguments), call)
        sources = {
            file: source.ref_to(source.place) for file, source in sorted(call.sources.items())
        }
        caller = call.access.caller
        roots = [str(folder) for folder in caller.roots.folders]
        query = StoredQuery(
            caller.name, tool.name, arguments, sources, mark_of(result), roots, call.depth
        )
        self.queries.store(query)
        return query, result

    def rerun(self, call: Call, query: StoredQuery) -> Result:
        """The same result as before, once the caller's right to each source is checked anew."""
        sources = self._reopen(call, query)
        call.sources.update({query.sources[file]: source for file, source in sources.items()})
        held = self._held.get(query.id)
        if held and held.names == _names(call.sources):
            call.access.unread |= held.unread
            return held.result
        again = replace(
            call, pinned=query.sources, sources={}, mark=query.mark, depth=0, earlier_doubts=[]
        )
        try:
            result = _perform(again, OPERATIONS[query.operation], query.arguments)
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            raise ReaderError(f"This result cannot be rebuilt: {error} Repeat {query}.") from None
        if _versions(again.sources) != _versions(sources):
            self._spills.remove(query.id)
            raise ReaderError(f"The files behind this result have changed. Repeat {query}.")
        return _with_remarks(result, call)

    def _reopen(self, call: Call, query: StoredQuery) -> dict[str, Source]:
        """The query's sources at their old versions. If one is out of reach, its spill goes too."""
        try:
            return {file: call.access.open(ref) for file, ref in query.sources.items()}
        except ReaderError as error:
            self._spills.remove(query.id)
            cause = "is gone or not yours to read" if isinstance(error, NotFound) else "has changed"
            raise ReaderError(
                f"The source of this result {cause}, so it cannot go on. Repeat {query}."
            ) from None

    def resume(self, call: Call, query: StoredQuery, at: Cursor) -> tuple[Cursor, Result]:
        """The place to go on from, and the result that it lies in.

        A cursor holds a position, so it needs more than the same sources: the same result.
        """
        result = self.rerun(call, query)
        if query.format == 1:
            body = body_of(result, self._budget)
            if resumed := resume_format_1(query, at, body, self._spills):
                return resumed
        elif mark_of(result) == query.mark:
            return at, result
        raise ReaderError(
            "The files behind this result have changed, or are read differently now. "
            f"Repeat {query}."
        )

    def recall(self, call: Call, file: str) -> Result | None:
        """The result behind a result id or a spill path; None if `file` is neither.

        A file that has the literal name wins. Naming a spill also brings it back if expired.
        """
        name = file.strip()
        spilled = result_of_spill(name)
        result_id = spilled or name.removeprefix("result:")
        if not (ID.fullmatch(result_id) or name.startswith("result:")) or call.access.holds(file):
            return None
        query = self.queries.find(result_id, call.access.caller.name)
        if query is None:
            if result_id == name:
                return None
            raise NotFound(
                f'The result "{clip(result_id)}" is unknown or has expired. Repeat the call that '
                "gave it."
            )
        call.depth = max(call.depth, query.depth + 1)
        if call.depth > MAX_CHAIN:
            raise ReaderError(
                f"A query can stand on {MAX_CHAIN} earlier results at most. Start from the file."
            )
        result = self.rerun(call, query)
        call.earlier_doubts += doubts_in(result.notes)
        if suffix := suffix_of_spill(name):
            self.spill(call, self._spills, query, result, suffix, asked=False)
        return result

    def spill(
        self,
        call: Call,
        spills: Spills,
        query: StoredQuery,
        result: Result,
        suffix: str,
        *,
        asked: bool,
    ) -> Spill:
        """The result as a file of this suffix. `asked` says that `save_as` asked for it."""
        body = body_of(result, self._budget)
        if suffix in (body.suffix, ".txt") and not asked:
            return spills.ensure(query.id, body)
        from reader.tools.saving import save

        return save(call, spills, query, result, suffix)

    def hold(self, result_id: str, call: Call, result: Result) -> None:
        """Keep a cut result for its next page, unless it has no source to show a change.

        So a list of files is always taken from the disk.
        """
        if call.sources:
            self._held.put(
                result_id,
                HeldResult(result, _names(call.sources), call.access.unread),
                max(result.total, HELD_ROWS // MOST_HELD_RESULTS),
            )

    def forget(self) -> None:
        self._held.clear()


def _perform(call: Call, tool: Tool, arguments: Mapping[str, Any]) -> Result:
    operation = partial(tool.function(), **arguments)
    if not tool.heavy:
        return _with_earlier_doubts(operation(call), call)
    key = repr((tool.name, arguments, call.pinned, call.mark))
    return _with_earlier_doubts(run_shared(call, key, operation), call)


def _with_earlier_doubts(result: Result, call: Call) -> Result:
    """The result with the doubts of the results that it stands on, each said once."""
    said = {note.says for note in doubts_in(result.notes)}
    unsaid = dict.fromkeys(note for note in call.earlier_doubts if note.says not in said)
    return replace(result, notes=[*result.notes, *unsaid]) if unsaid else result


def _with_remarks(result: Result, call: Call) -> Result:
    """The result with what it must say of its files: that they grow, are unread or have moved."""
    growing = {source.name: source.size for source in call.sources.values() if source.growing}
    notes = [
        Note("omission", f"{name} is still being written: its first {size:,} bytes were read.")
        for name, size in growing.items()
    ]
    # A folder that could not be listed may hold rows, which every count and sum then lacks.
    lacks = call.access.omissions("doubt" if isinstance(result, Rows) else "omission")
    notes = [note for note in notes + lacks if note not in result.notes]
    if notes or result.doubtful:
        result = replace(result, notes=doubts_first([*notes, *result.notes]))
    moves = {
        f"{source.moved_from} has moved to {source.name}, with its content unchanged"
        for source in call.sources.values()
        if source.moved_from
    }
    return replace(result, remark="; ".join(sorted(moves))) if moves else result


def _names(sources: Mapping[str, Source]) -> set[str]:
    return {source.holder or source.name for source in sources.values()}


def _versions(sources: Mapping[str, Source]) -> set[str]:
    return {source.version for source in sources.values()}
