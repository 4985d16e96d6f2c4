"""`search` in one document: the best pages for a query, or every mention of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reader.call import Call
from reader.paging.results import Listing
from reader.reading.unread import unread_notes
from reader.search import thresholds
from reader.search.query.parse import parse_query
from reader.search.ranking.best_pages import rank_pages
from reader.search.ranking.searched import open_searched
from reader.search.replies import advice, hits
from reader.workspace.source import Source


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
    coverage = advice.Coverage.of_document(searched)
    if all:
        total, pages, entries = hits.mention_hits(searched, limit, name_files=False)
        summary = hits.summary_of_mentions(total, pages, limit)
        notes = advice.rule_of_mentions(searched.query)
    else:
        best, total = rank_pages([searched], thresholds.DEFAULT_HITS if limit is None else limit)
        entries = hits.page_hits(best, name_files=False)
        summary = hits.summary_of_pages(len(best), total)
        notes = advice.doubts_on_hits(coverage, best)
    if not total:
        notes = advice.advice_on_no_hit(coverage)
    listing = Listing(
        ref=source.ref(),
        summary=summary,
        total=total,
        notes=[*notes, *unread_notes(searched.document, "searched")],
        entries=entries,
        keys=["hits"],
        advice="Add a word, quote a phrase or give limit" if all else "Lower limit",
    )
    return listing if per_file is None else replace(listing, table=partial(hits.sheet_of, entries))
