"""`search` in one document: the best pages for a query, or every mention of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.reading.unread import unread_notes
from reader.search import notes
from reader.search.hits import best_hits, mention_hits, sheet_of
from reader.search.mentions import find_mentions
from reader.search.query import Query, parse_query
from reader.search.ranking import rank
from reader.search.searched import Searched, open_searched
from reader.workspace.source import Source

DEFAULT_LIMIT = 5
MOST_MENTIONS = 50_000


def search_document(
    call: Call,
    source: Source,
    *,
    query: str,
    limit: int | None = None,
    all: bool = False,
    wordings: Sequence[str] = (),
    per_file: int | None = None,
) -> Listing:
    searched = open_searched(call, source, parse_query(query, wordings))
    limit = limit if per_file is None else per_file
    seen = notes.Seen.in_document(searched)
    if all:
        total, pages, entries = mentions_in(searched, limit, several=False)
        summary, advice = of_mentions(total, pages, limit), rule_of_mentions(searched.query)
    else:
        best, total = rank([searched], DEFAULT_LIMIT if limit is None else limit)
        entries = best_hits(best, several=False)
        summary, advice = of_pages(len(best), total), notes.doubts(seen, best)
    found = Listing(
        ref=source.ref(),
        summary=summary,
        total=total,
        notes=[
            *(advice if total else notes.no_hit(seen)),
            *unread_notes(searched.document, "searched"),
        ],
        entries=entries,
        keys=["hits"],
        advice="Add a word, quote a phrase or give limit" if all else "Lower limit",
    )
    return found if per_file is None else replace(found, table=partial(sheet_of, entries))


def mentions_in(
    searched: Searched, limit: int | None, several: bool
) -> tuple[int, int, list[Entry]]:
    """How many there are, on how many pages, and the first `limit`."""
    mentions = find_mentions(searched)
    pages = len({searched.index.sentence_pages[mention.sentence] for mention in mentions})
    of_mentions(len(mentions), pages, limit)  # refuses too many, before they are worded
    return len(mentions), pages, [*mention_hits([(searched, m) for m in mentions[:limit]], several)]


def of_pages(shown: int, total: int) -> str:
    summary = counted(total, "matching page") if total else "no hit"
    return f"best {shown:,} of {summary}" if shown < total else summary


def of_mentions(total: int, pages: int, limit: int | None) -> str:
    summary = f"{counted(total, 'mention')} on {counted(pages, 'page')}" if total else "no hit"
    if limit is not None and limit < total:
        summary = f"first {limit:,} of {summary}"
    if min(total, total if limit is None else limit) > MOST_MENTIONS:
        raise ReaderError(
            f"There are {summary}; {MOST_MENTIONS:,} can be listed. Add a word, or give limit=0 "
            "for the counts alone."
        )
    return summary


def rule_of_mentions(query: Query) -> list[Note]:
    wording = query.wordings[0]
    words = notes.key_words(wording)
    rule = f"A mention has all of these in one sentence: {clip(', '.join(words), 200)}"
    rule += "; or all the words of another wording." if len(query.wordings) > 1 else "."
    return [Note("hint", rule)] if len(words) > 1 and not wording.phrases else []
