"""`search` in documents: the best pages for a query, or every mention of it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reader.call import Call, Several
from reader.errors import Pending, ReaderError
from reader.formats import kind_of
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.search import notes
from reader.search.hits import best_hit, mention_hits
from reader.search.mentions import find_mentions
from reader.search.query import Query, parse_query
from reader.search.ranking import rank
from reader.search.searched import Searched, open_searched
from reader.workspace.roots import File
from reader.workspace.source import Source

DEFAULT_LIMIT = 5
MOST_MENTIONS = 50_000
PATIENCE = 20.0  # seconds that a folder's first search waits before answering from what is ready
SPARE = 3.0  # of those, the last, which are not spent waiting for scans


def search_documents(
    call: Call, target: Source | Several, *, query: str, limit: int | None = None, all: bool = False
) -> Listing:
    asked = parse_query(query)
    skipped: list[Note] = []
    if isinstance(target, Several):
        documents, skipped = _open_all(call, target.files, target.name, asked)
    else:
        documents = [open_searched(call, target, asked)]
    several = isinstance(target, Several)
    if all:
        found = _every_mention(documents, limit, several)
    else:
        found = _best_pages(documents, DEFAULT_LIMIT if limit is None else limit, several)
    advice = notes.no_hit(documents) if not found.total else found.notes
    return replace(found, notes=[*advice, *notes.unread_pages(documents, several), *skipped])


def _open_all(
    call: Call, files: Sequence[File], folder: str | None, query: Query
) -> tuple[list[Searched], list[Note]]:
    wanted = [file for file in files if kind_of(file) == "document"]
    tables = [file.name for file in files if kind_of(file) == "table"]
    if not wanted:
        advice = f"To search a table, give it as file: {notes.named(tables)}." if tables else ""
        where = f'"{clip(folder)}"' if folder else "the roots"
        raise ReaderError(f"There is no document in {where}. {advice or 'See list_files.'}")
    # A long recognition must hold back neither its file's other pages nor the files behind it.
    until = call.deadline and min(call.deadline, time.monotonic() + PATIENCE) - SPARE
    read = partial(open_searched, query=query, scans_until=until)
    outcomes = call.gather(wanted, read, patience=PATIENCE)
    documents = [outcome for outcome in outcomes if isinstance(outcome, Searched)]
    failures = [(f, o) for f, o in zip(wanted, outcomes, strict=True) if isinstance(o, ReaderError)]
    skipped = notes.skipped_files(failures, len(tables))
    if not documents:
        late = any(isinstance(error, Pending) for _, error in failures)
        raise (Pending if late else ReaderError)(" ".join(note.says for note in skipped))
    return documents, skipped


def _best_pages(documents: Sequence[Searched], limit: int, several: bool) -> Listing:
    best, total = rank(documents, limit)
    summary = f"{counted(total, 'matching page')}" if total else "no hit"
    if len(best) < total:
        summary = f"best {len(best):,} of {summary}"
    return Listing(
        ref=None if several else documents[0].source.ref(),
        summary=summary + _scope(documents, several),
        total=total,
        notes=notes.not_found(documents),
        entries=[best_hit(hit, place == 0, several) for place, hit in enumerate(best)],
        keys=["hits"],
        advice="Lower limit",
    )


def _every_mention(documents: Sequence[Searched], limit: int | None, several: bool) -> Listing:
    found = [(searched, find_mentions(searched)) for searched in documents]
    mentions = [(searched, mention) for searched, own in found for mention in own]
    pages = sum(len({s.place(mention.sentence)[0] for mention in own}) for s, own in found)
    summary = "no hit"
    if mentions:
        summary = f"{counted(len(mentions), 'mention')} on {counted(pages, 'page')}"
    if limit is not None and limit < len(mentions):
        summary = f"first {limit:,} of {summary}"
    if len(mentions[:limit]) > MOST_MENTIONS:
        raise ReaderError(
            f"There are {summary}; {MOST_MENTIONS:,} can be listed. Add a word, or give limit=0 "
            "for the counts alone."
        )
    entries = []
    if several:
        # Counts come first: a reply that is cut must still say which files lack the words.
        entries += [_count(searched, len(own)) for searched, own in found if not own]
        entries += [_count(searched, len(own)) for searched, own in found if own]
    entries += mention_hits(mentions[:limit], several)
    words = list(dict.fromkeys(word for s in documents for word in s.lookup.words))
    rule = f"A mention has all of these in one sentence: {clip(', '.join(words), 200)}."
    return Listing(
        ref=None if several else documents[0].source.ref(),
        summary=summary + _scope(documents, several),
        total=len(mentions),
        notes=[Note("hint", rule)] if len(words) > 1 and not documents[0].query.phrases else [],
        entries=entries,
        keys=["hits", "files", "files_without"] if several else ["hits"],
        advice="Add a word, quote a phrase or give limit",
    )


def _count(searched: Searched, mentions: int) -> Entry:
    name = searched.source.name
    if mentions:
        data = {"file": name, "mentions": mentions}
        return Entry("files", f"{name}: {counted(mentions, 'mention')}", data)
    doubt = " in the pages that could be read" if searched.document.unread else ""
    return Entry("files_without", f"{name}: no mention{doubt}", name)


def _scope(documents: Sequence[Searched], several: bool) -> str:
    return f" in {counted(len(documents), 'document')} searched" if several else ""
