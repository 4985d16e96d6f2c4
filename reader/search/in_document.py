"""`search` in one document: the best pages for a query, or every mention of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reader.call import Call
from reader.pages.document import Document
from reader.paging.results import Listing
from reader.reading.coverage import Coverage
from reader.search import thresholds
from reader.search.margins import printed_on
from reader.search.query.parse import parse_query
from reader.search.ranking.best_pages import rank_pages
from reader.search.ranking.searched import SearchedDocument, open_searched
from reader.search.replies import advice, hits
from reader.search.replies.findings import best_of_file, mentions_of_file, without_hit
from reader.search.replies.sheet import sheet_of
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
    coverage = Coverage("searched")
    coverage.add_pages(searched.document)
    if all:
        listing = _every_mention(searched, limit if per_file is None else per_file)
    elif per_file is not None:
        listing = _hits_of_the_file(searched, coverage, per_file)
    else:
        limit = thresholds.DEFAULT_HITS if limit is None else limit
        listing = _best_hits(searched, coverage, limit)
    if not listing.total:
        notes = advice.advice_on_no_hit(advice.QueryGaps.of_document(searched, coverage))
        listing = replace(listing, summary=coverage.negative("no hit"), notes=notes)
    if claims_all := all or not listing.total:
        coverage.add_pictures(_pages_with_pictures(searched.document))
    return replace(
        listing,
        ref=source.ref(),
        notes=[*listing.notes, *coverage.notes(claims_all=claims_all)],
        table=None if per_file is None else partial(sheet_of, listing.entries),
    )


def _pages_with_pictures(searched: Document) -> list[int]:
    """The file's own pages that show a picture, in their body or in a running line."""
    return [printed_on(searched, number).number for number in searched.with_pictures]


def _every_mention(searched: SearchedDocument, limit: int | None) -> Listing:
    found = mentions_of_file(searched, limit, name_files=False)
    return Listing(
        ref=None,
        summary=hits.summary_of_mentions(found.count, found.pages, limit),
        total=found.count,
        notes=advice.rule_of_mentions(searched.query, found.in_contents),
        entries=found.hits,
        keys=["hits"],
        advice="Add a word, quote a phrase or give limit",
    )


def _best_hits(searched: SearchedDocument, coverage: Coverage, limit: int) -> Listing:
    best, total = rank_pages([searched], limit)
    return Listing(
        ref=None,
        summary=hits.summary_of_pages(len(best), total),
        total=total,
        notes=advice.cautions_on_hits(advice.QueryGaps.of_document(searched, coverage), best),
        entries=hits.page_hits(best, name_files=False),
        keys=["hits"],
        advice="Lower limit",
    )


def _hits_of_the_file(searched: SearchedDocument, coverage: Coverage, per_file: int) -> Listing:
    """What a folder's search would say of this file."""
    found = best_of_file(searched, per_file, name_files=False)
    no_hit = without_hit(searched.source.name, coverage.negative("no hit"), found.lacks)
    return Listing(
        ref=None,
        summary=hits.summary_of_pages(len(found.hits), found.count),
        total=found.count,
        entries=found.hits or [no_hit],
        keys=["hits"],
        advice="Lower per_file",
    )
