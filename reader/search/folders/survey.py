"""The second stage of a folder's search: each candidate is opened as the caller, and searched."""

import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeVar

from reader.call import Call, error_about
from reader.errors import Disturbed, NotFound, ReaderError
from reader.pages.document import Document
from reader.paging.results import Entry
from reader.reading.coverage import Coverage
from reader.reading.documents import SHORT_WAIT
from reader.reading.full_text import FullText, read_full_text
from reader.search import thresholds
from reader.search.folders.candidate_tables import CandidateTables, tables_holding
from reader.search.folders.candidates import Candidates
from reader.search.index.build import read_searchable
from reader.search.index.positions import DocumentIndex
from reader.search.query.parse import SearchQuery, parse_attempts
from reader.search.query.plan import plan_for
from reader.search.ranking.searched import SearchedDocument, look_up
from reader.search.replies import advice
from reader.search.replies.findings import FileFindings, best_of_file, mentions_of_file
from reader.search.shared.entries import content_of, load_kept
from reader.search.shared.fields import record_of
from reader.search.shared.folder import failures_in
from reader.search.shared.scope import IndexScope

T = TypeVar("T")

# In memory, a document from the index takes this many times its stored size, and these bytes.
_LOADED_FACTOR, _LOADED_BYTES = 25, 60_000


class FolderSurvey:
    """One query's way through a scope, which records all that it could not search."""

    def __init__(self, call: Call, scope: IndexScope, query: SearchQuery, patience: float) -> None:
        self.scope, self.query = scope, query
        self.candidates = Candidates(scope, query)
        self.coverage = _coverage_of(call, scope)
        self.gone: set[str] = set()  # since they were listed
        self._call, self._patience = call, patience
        self._attempts = parse_attempts([wording.text for wording in query.wordings])

    def read(self, names: Sequence[str], work: Callable[[Call, str], T]) -> dict[str, T]:
        """What `work`, one of the methods below, gives for each file. Those that fail are noted."""

        def attempt(call: Call, name: str) -> T:
            try:
                return work(call, name)
            except OSError as error:  # as on a full disk, which must cost no other file
                raise error_about(name, call.workspace.state.refusal(error)) from None

        found = {}
        for name, outcome in self._call.map(attempt, names, self._patience).items():
            if isinstance(outcome, NotFound):
                self.gone.add(name)
            elif isinstance(outcome, ReaderError):
                self.coverage.add_failures({name: outcome})
            else:
                found[name] = outcome
        return found

    def document(self, call: Call, name: str) -> SearchedDocument:
        """A document as it is on the disk now, whatever the index has of it."""
        source = call.open(name)
        if kept := self._kept_in_index(content_of(source.digest, name)):
            document, index = kept
            full_text = partial(FullText, document)
        else:
            # Recognition is the index's work, and no search waits for it twice.
            until = None if self._call.deadline is None else time.monotonic() + SHORT_WAIT
            document, index = read_searchable(call, source, until)
            full_text = partial(read_full_text, call, source, document)
        plan = self.candidates.plans.get(index.language) or plan_for(self.query, index)
        return look_up(source, document, index, self.query, plan, full_text)

    def best_pages(self, call: Call, name: str, limit: int | None) -> FileFindings:
        return best_of_file(self.document(call, name), limit or 1, name_files=True)

    def mentions(self, call: Call, name: str, limit: int | None) -> FileFindings:
        return mentions_of_file(self.document(call, name), limit, name_files=True)

    def rows(self, call: Call, name: str, limit: int | None, in_order: bool) -> FileFindings:
        from reader.search.in_cells import find_rows, open_sheets, row_entry

        sheets, _, _ = open_sheets(call, call.open(name))
        matches = find_rows(sheets, self._attempts, limit, in_order)
        return FileFindings(
            matches.total,
            [row_entry(hit, name_files=True) for hit in matches.hits],
            row_ranks=[(matches.attempt, hit.fit) for hit in matches.hits],
        )

    def candidate_tables(self) -> CandidateTables:
        return tables_holding(self.scope, self._attempts)

    def confirm_sources(self, entries: Sequence[Entry]) -> None:
        """Makes the files that have a hit, and no others, the sources of the result."""
        for data in (entry.data for entry in entries if isinstance(entry.data, dict)):
            source = self._call.open(data["file"])
            if not data.get("ref", source.ref()).startswith(source.ref()):
                raise Disturbed(f"{source.name} changed while it was searched. Call again.")

    def gaps(self, opened: Sequence[SearchedDocument] = ()) -> advice.QueryGaps:
        """What the documents lack of the query. `opened` are those that were ranked."""
        absent = self._absent_words()

        @cache
        def samples() -> Sequence[SearchedDocument]:
            most = thresholds.SAMPLED_DOCUMENTS
            names = self.candidates.with_words_like(absent[: thresholds.MOST_ABSENT_WORDS], most)
            return [*self.read(names, self.document).values(), *opened[:most]]

        return advice.QueryGaps(
            self.query,
            self.coverage,
            self.candidates.plans,
            absent,
            self._absent_phrases(opened),
            samples,
            is_folder=True,
            has_tables=bool(self.scope.tables),
        )

    def _absent_phrases(self, opened: Sequence[SearchedDocument]) -> list[str]:
        """The query's phrases whose candidates, if any, were all opened and lack them."""

        def is_absent(phrase: str) -> bool:
            lacking = {one.source.name for one in opened if not one.phrases[phrase]}
            return lacking.issuperset(self.candidates.with_phrase(phrase))

        return list(filter(is_absent, self.query.wordings[0].phrases)) if opened else []

    def _absent_words(self) -> list[str]:
        """The key words of the query itself that no page has, in any language."""
        holding = self.candidates.rarity.holding
        pages: dict[str, int] = {}
        for plan in self.candidates.plans.values():
            for word, number in plan.words[0].items():
                pages[word] = pages.get(word, 0) + holding[plan.wanted[number].name]
        key_words = self.query.wordings[0].key_words
        return [word for word, count in pages.items() if not count and word in key_words]

    def _kept_in_index(self, content: int) -> tuple[Document, DocumentIndex] | None:
        """The reading of a light document, which the index keeps in place of the cache."""
        key = FolderSurvey, content
        kept: tuple[Document, DocumentIndex] | None = self._call.memory.get(key)
        if kept is None:
            fields = self.scope.view.stored(record_of(content))
            if kept := load_kept(fields):
                size = sum(map(len, fields.values()))
                self._call.memory.put(key, kept, _LOADED_FACTOR * size + _LOADED_BYTES)
        return kept


def _coverage_of(call: Call, scope: IndexScope) -> Coverage:
    """The record of what is known to be unread before any file is opened."""
    coverage = Coverage("searched")
    coverage.add_gaps(call.access.omissions())
    for name, notes in scope.unread_pages.items():
        coverage.add_gaps(notes, of=name)
    coverage.add_files_with_pictures(scope.with_pictures)
    coverage.add_failures(failures_in(call, scope))
    coverage.add_skipped("too big", scope.huge)
    coverage.add_skipped("other kind", scope.others)
    return coverage
