"""Running a query for the first time, and again for a cursor, a result id or a spill path."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from reader.call import Call
from reader.errors import Disturbed, NotFound, Pending, ReaderError
from reader.notes import Note, doubts_first, doubts_in
from reader.paging.budget import Budget
from reader.paging.cursors import Cursor
from reader.paging.marks import mark_of
from reader.paging.pager import body_of
from reader.paging.queries import ID, Queries, StoredQuery, read_record
from reader.paging.results import Result, Rows
from reader.paging.spills import Spills, result_of_spill
from reader.paging.stored_format_1 import resume_format_1
from reader.phrases import clip
from reader.tools.catalog import OPERATIONS, Tool
from reader.tools.sharing import run_shared
from reader.tools.warming import start_on_table
from reader.workspace.access import Access
from reader.workspace.memory import Memory
from reader.workspace.receipts import Standing
from reader.workspace.source import Source
from reader.workspace.workspace import Workspace

MAX_CHAIN = 20  # results built on results
HELD_ROWS = 10_000_000  # of cut results, kept so that their next page needs no new run
MOST_HELD_RESULTS = 32

_EDITED = (
    "{name} was edited after it was saved, and this is its query's result without those edits. "
    "To read them, copy the file into a root."
)


@dataclass(frozen=True)
class HeldResult:
    """A cut result, kept in memory for its next page."""

    result: Result
    names: set[str]  # what its sources were called then
    access: Access  # of the call that gave it, which knows what was left out


class Runs:
    def __init__(self, workspace: Workspace, spills: Spills, budget: Budget) -> None:
        self.queries = Queries(workspace.state)
        self._spills = spills
        self._budget = budget
        self._held: Memory[HeldResult] = Memory(HELD_ROWS)

    def run(self, call: Call, tool: Tool, arguments: dict[str, Any]) -> tuple[StoredQuery, Result]:
        """Run a tool for the first time, and store its query."""
        if tool.reads_a_table:
            start_on_table(call, arguments)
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
            call.access.add_omissions(held.access)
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
        """The query's sources at their old versions. If one is out of reach, its spills go too."""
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
        if path := self._spills.named(name):
            self._restore(call, query, result, path)
        return result

    def _restore(self, call: Call, query: StoredQuery, result: Result, path: Path) -> None:
        """Bring back a file that a call names. The edits in an edited one are not read."""
        standing, body = call.workspace.receipts.standing(path), body_of(result, self._budget)
        if standing is Standing.EDITED:
            call.earlier_doubts.append(Note("doubt", _EDITED.format(name=path.name)))
        elif path.suffix in (body.suffix, ".txt") and not call.workspace.receipts.of_saved(path):
            self._spills.ensure(path.with_suffix(body.suffix), body)
        elif standing is Standing.ABSENT:
            from reader.tools.saving import save

            save(call, self._spills, query, result, path)

    def download(self, call: Call, name: str) -> Path:
        """The caller's spill or saved file of this name, once their rights are checked anew."""
        path, result_id = self._spills.named(f"spill/{name}"), result_of_spill(f"spill/{name}")
        if not (path and result_id):
            raise NotFound("There is no such spill.")
        if not self._may_have_saved(call, path, result_id):
            query = self.queries.find(result_id, call.access.caller.name)
            result = self.recall(call, str(path))
            if not (query and result) or (query.format > 1 and mark_of(result) != query.mark):
                raise NotFound("There is no such spill.")
        return path

    def _may_have_saved(self, call: Call, path: Path, result_id: str) -> bool:
        """Whether this is the caller's saved file, and its sources are still theirs, even changed.

        All the roots of that day must be theirs too: a search does not record each file it covers.
        """
        receipts, caller = call.workspace.receipts, call.access.caller.name
        if receipts.standing(path) not in (Standing.SAVED, Standing.EDITED):
            return False
        if receipt := receipts.of_saved(path):
            query = read_record(receipt.query.encode(), result_id, caller)
        else:
            query = self.queries.find(result_id, caller)
        if query is None or not query.roots or not all(map(call.access.holds, query.roots)):
            return False
        return all(map(call.access.reaches, query.sources.values()))

    def hold(self, result_id: str, call: Call, result: Result) -> None:
        """Keep a cut result for its next page, unless it has no source to show a change.

        So a list of files is always taken from the disk.
        """
        if call.sources:
            self._held.put(
                result_id,
                HeldResult(result, _names(call.sources), call.access),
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
    present = {note.says for note in doubts_in(result.notes)}
    missing = dict.fromkeys(note for note in call.earlier_doubts if note.says not in present)
    return replace(result, notes=[*result.notes, *missing]) if missing else result


def _with_remarks(result: Result, call: Call) -> Result:
    """The result with what it must say of its files: that they grow, are unread or have moved."""
    growing = {source.name: source.size for source in call.sources.values() if source.growing}
    notes = [
        Note("omission", f"{name} is still being written: its first {size:,} bytes were read.")
        for name, size in growing.items()
    ]
    # A folder that could not be listed may hold rows, which every count and sum then lacks.
    notes += call.access.omissions("doubt" if isinstance(result, Rows) else "omission")
    present = {note.says for note in result.notes}
    notes = [note for note in notes if note.says not in present]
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
