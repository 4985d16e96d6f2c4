"""Several questions in one call: each is searched alone, and the results are put together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from reader.coercion import as_names, as_text, parse_embedded_json
from reader.errors import ReaderError
from reader.notes import Note, doubts_in
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.search import thresholds
from reader.search.replies.sheet import about_file, sheet_of


class SearchQuestion(NamedTuple):
    query: str
    wordings: Sequence[str]


def read_questions(
    query: str | None, wordings: Sequence[str], queries: Sequence[Mapping[str, Any]]
) -> list[SearchQuestion]:
    """The questions of a call, which has `query` or else `queries`."""
    if queries and (query or wordings):
        raise ReaderError("Give query or queries, not both. Each of queries has its own wordings.")
    if len(queries) > thresholds.MOST_QUERIES:
        raise ReaderError(f"queries has {len(queries):,}; give {thresholds.MOST_QUERIES} at most.")
    if queries:
        return list(map(_read_question, queries))
    if not query:
        raise ReaderError("search needs `query`, the words to look for, or `queries`.")
    return [SearchQuestion(query, wordings)]


def combine(
    questions: Sequence[SearchQuestion], listings: Sequence[Listing], by_file: bool
) -> Listing:
    """One result for all: question after question or, `by_file`, file after file.

    In text a question is named by its number, and in JSON and the sheet by its words.
    """
    titles, found, by_question = [], [], []
    for number, (question, listing) in enumerate(zip(questions, listings, strict=True), 1):
        title = f"Q{number} {clip(' '.join(question.query.split()))}: {listing.summary}"
        data = {"query": question.query, "total": listing.total, "summary": listing.summary}
        titles.append(Entry("queries", title, data))
        answers = [_of_question(entry, number, question.query) for entry in listing.entries]
        found += answers
        by_question += [titles[-1], *answers]
    if by_file:
        found.sort(key=lambda entry: entry.data["file"])
    entries = titles + found if by_file else by_question
    return replace(
        listings[0],
        summary=counted(len(questions), "question"),
        total=sum(listing.total for listing in listings),
        notes=_notes_of(listings),
        entries=entries,
        keys=list(dict.fromkeys(key for listing in listings for key in listing.keys)),
        mark=repr([entry.data for entry in entries]),
        table=partial(sheet_of, found, with_query=True) if by_file else None,
    )


def _read_question(given: Mapping[str, Any]) -> SearchQuestion:
    if not given.get("query") or given.keys() - set(SearchQuestion._fields):
        raise ReaderError('Each of queries is like {"query": "rent", "wordings": ["loyer"]}.')
    wordings = as_names(parse_embedded_json(given.get("wordings")), "queries.wordings")
    return SearchQuestion(as_text(given["query"], "queries.query"), wordings)


def _of_question(entry: Entry, number: int, query: str) -> Entry:
    text = entry.text and f"Q{number} {entry.text}"
    return replace(entry, text=text, data={"query": query, **about_file(entry)})


def _notes_of(listings: Sequence[Listing]) -> list[Note]:
    """Each note once, as a doubt if it is one for any question, and with those that it is about."""
    doubted = {note.says for listing in listings for note in doubts_in(listing.notes)}
    askers: dict[Note, list[str]] = {}
    for number, listing in enumerate(listings, 1):
        for note in listing.notes:
            strongest = note._replace(kind="doubt") if note.says in doubted else note
            askers.setdefault(strongest, []).append(f"Q{number}")
    return [
        note if len(labels) >= len(listings) else note.about(", ".join(labels))
        for note, labels in askers.items()
    ]
