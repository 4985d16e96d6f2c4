"""One query's way through the files that the shared index picks. Each is opened as the caller."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TypeVar

from reader.call import Call
from reader.errors import Disturbed, NotFound, ReaderError
from reader.language.quotes import letter_blocks
from reader.notes import Note
from reader.pages.document import Document
from reader.paging.results import Entry
from reader.phrases import counted
from reader.reading.documents import read_document
from reader.reading.full_text import FullText, read_full_text
from reader.search import notes
from reader.search.documents import mentions_in
from reader.search.gather import gather
from reader.search.hits import FILE_ROOM, best_hits, marked_weak
from reader.search.index import Index
from reader.search.indexing import read_index
from reader.search.plan import plan_for
from reader.search.query import Query, attempts
from reader.search.ranking import rank
from reader.search.searched import Searched, searched_in
from reader.search.shared.candidates import Candidates, tables_holding
from reader.search.shared.filings import content_of, unpack
from reader.search.shared.folder import failures_in
from reader.search.shared.scope import Scope

T = TypeVar("T")

SAMPLES = 5  # documents whose words are offered where there is no hit
_UNPACKED, _LIGHTEST = 25, 60_000  # in memory, a document takes times its packed size, and bytes


@dataclass
class Findings:
    """Of one file."""

    count: int  # pages, mentions or rows
    hits: list[Entry]
    pages: int = 0  # of its mentions
    ranks: list[int] = field(default_factory=list)  # of its rows: the lower, the better
    weak: bool = False


class Survey:
    def __init__(self, call: Call, scope: Scope, query: Query, patience: float) -> None:
        self.scope, self.query = scope, query
        self.candidates = Candidates(scope, query)
        self.failures = failures_in(call, scope)
        self.gone: set[str] = set()  # since they were listed
        self._call, self._patience = call, patience
        self._attempts = attempts([wording.text for wording in query.wordings])

    def read(self, names: Sequence[str], work: Callable[[Call, str], T]) -> dict[str, T]:
        """The files that fail are noted."""
        found = {}
        for name, outcome in gather(self._call, names, work, self._patience).items():
            if isinstance(outcome, NotFound):
                self.gone.add(name)
            elif isinstance(outcome, ReaderError):
                self.failures[name] = outcome
            else:
                found[name] = outcome
        return found

    def document(self, call: Call, name: str) -> Searched:
        """As it is on the disk now, whatever the index has of it."""
        source = call.open(name)
        full_text: Callable[[], FullText]
        if stored := self._stored(content_of(source.digest, name)):
            document, index = stored
            full_text = partial(_full_text, document)
        else:
            # Recognition is the index's work, and no search waits for it twice.
            document = read_document(
                call, source, scans_until=self._call.deadline and time.monotonic() + 0.2
            )
            index = read_index(call, source, document)
            full_text = partial(read_full_text, call, source, document)
        plan = self.candidates.plans.get(index.language) or plan_for(self.query, index)
        return searched_in(source, document, index, self.query, plan, full_text)

    def best_pages(self, call: Call, name: str, wanted: int | None) -> Findings:
        best, total = rank([self.document(call, name)], wanted or 1)
        hits = best_hits(best, several=True, first_room=FILE_ROOM)
        weak = any(ranked.scores.weak(ranked.page) for ranked in best[:1])
        return Findings(total, list(map(marked_weak, hits)) if weak else hits, weak=weak)

    def mentions(self, call: Call, name: str, wanted: int | None) -> Findings:
        count, pages, hits = mentions_in(self.document(call, name), wanted, several=True)
        return Findings(count, hits, pages)

    def tables(self) -> list[str]:
        return tables_holding(self.scope, self._attempts)

    def rows(self, call: Call, name: str, wanted: int | None, in_order: bool) -> Findings:
        from reader.search.tables import table_hits

        count, hits = table_hits(call, call.open(name), self._attempts, wanted, in_order)
        return Findings(count, [hit for _, hit in hits], ranks=[rank for rank, _ in hits])

    def confirm(self, entries: Sequence[Entry]) -> None:
        """The files that have a hit, and no others, become the sources of the result."""
        for data in (entry.data for entry in entries if isinstance(entry.data, dict)):
            source = self._call.open(data["file"])
            if not data.get("ref", source.ref()).startswith(source.ref()):
                raise Disturbed(f"{source.name} changed while it was searched. Call again.")

    def seen(self, documents: Sequence[Searched] = ()) -> notes.Seen:
        holding, plans = self.candidates.rarity.holding, self.candidates.plans.values()
        typed = [(word, plan.wanted[n].name) for plan in plans for word, n in plan.words[0].items()]
        present = {word for word, name in typed if holding[name]}
        absent = list(dict.fromkeys(word for word, _ in typed if word not in present))
        absent = [word for word in absent if word in notes.key_words(self.query.wordings[0])]

        @cache
        def samples() -> Sequence[Searched]:
            names = self.candidates.alike(absent[: notes.MOST_WORDS], SAMPLES)
            return [*self.read(names, self.document).values(), *documents[:SAMPLES]]

        return notes.Seen(self.query, list(self.candidates.plans), True, absent, samples)

    def omissions(self) -> list[Note]:
        first, others = (
            self.scope.lacking[: notes.MOST_NAMED],
            self.scope.lacking[notes.MOST_NAMED :],
        )
        found = [note.about(name) for name in first for note in self.scope.notes_of(name)]
        if others:
            says = f"Pages were not searched either in {counted(len(others), 'file')}"
            found.append(Note("omission", f"{says}: {notes.named(others)}."))
        return found + notes.skipped_files(self.failures, self.scope.huge)

    def _stored(self, content: int) -> tuple[Document, Index] | None:
        """Light documents are in the index itself, and in no cache."""
        key = Survey, content
        found: tuple[Document, Index] | None = self._call.memory.get(key)
        if found is None and (packed := self.scope.view.of_record(content, "document")):
            self._call.memory.put(key, found := unpack(packed), _UNPACKED * len(packed) + _LIGHTEST)
        return found


def _full_text(document: Document) -> FullText:
    return FullText(document, letter_blocks("\n".join(page.text for page in document.pages)))
