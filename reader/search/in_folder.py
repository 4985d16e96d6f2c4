"""`search` over a folder, a glob or all roots. The shared index picks the files that are read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from reader.call import Call
from reader.errors import Pending, ReaderError
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.reading.coverage import some_files
from reader.search import thresholds
from reader.search.folders.survey import FolderSurvey
from reader.search.query.parse import parse_query
from reader.search.ranking.best_pages import rank_pages
from reader.search.replies import advice, hits
from reader.search.replies.findings import FileFindings, lacks_of_unmatched, without_hit
from reader.search.replies.sheet import file_entry, sheet_of
from reader.search.shared.folder import IndexedFolder, failures_in
from reader.search.shared.inventory import ListedFile
from reader.search.shared.scope import IndexScope

PATIENCE = 20.0  # seconds that a folder's first search waits before answering from what is ready

ByFile = dict[str, FileFindings]


class _BestRows(NamedTuple):
    total: int  # in the tables that were read
    hits: list[Entry]


def search_folder(
    call: Call,
    name: str | None,
    files: Sequence[ListedFile],
    *,
    query: str,
    limit: int | None = None,
    all: bool = False,
    wordings: Sequence[str] = (),
    per_file: int | None = None,
) -> Listing:
    """The hits in these files. `name` is their folder or glob, or None for all roots."""
    parsed = parse_query(query, wordings)
    scope = IndexedFolder.of(call, name).scope(call, files, PATIENCE)
    survey = FolderSurvey(call, scope, parsed, PATIENCE)
    if not scope.records:
        raise _nothing_to_search(call, survey, name)
    if per_file is not None:
        listing = _hits_of_each_file(survey, per_file, in_order=all)
    elif all:
        listing = _every_mention(survey, limit)
    else:
        listing = _best_hits(survey, thresholds.DEFAULT_HITS if limit is None else limit)
    survey.confirm_sources(listing.entries)
    notes, coverage = list(listing.notes), survey.coverage
    summary = f"{listing.summary} in {_count_files(scope)} searched"
    if not listing.total:
        notes = advice.advice_on_no_hit(survey.gaps()) if scope.documents else []
        summary = f"{_count_files(scope)} searched, {coverage.negative('no hit')}"
    if per_file is not None and limit is not None:
        notes.append(Note("hint", "per_file names every file, so limit was left aside."))
    # `per_file` promises an answer for every file.
    lacks_answers = per_file is not None and _lacks_answers(call, survey, listing.entries)
    claims_all = all or not listing.total or lacks_answers
    return replace(
        listing,
        summary=summary,
        notes=[*notes, *coverage.notes(claims_all=claims_all)],
        keys=[*listing.keys, "table_hits"] if scope.tables else listing.keys,
        mark=repr([(entry.key, entry.data) for entry in listing.entries]),
    )


def _nothing_to_search(call: Call, survey: FolderSurvey, name: str | None) -> ReaderError:
    failures = failures_in(call, survey.scope).values()
    on_every_error = {note.says for note in call.access.omissions()}
    notes = survey.coverage.notes(claims_all=True)
    causes = [note.says for note in notes if note.says not in on_every_error]
    if not failures and not survey.scope.huge:
        where = f'"{clip(name)}"' if name else "the roots"
        causes.insert(0, f"There is no document or table in {where}. See list_files.")
    is_early = any(isinstance(error, Pending) for error in failures)
    return (Pending if is_early else ReaderError)(" ".join(causes))


def _lacks_answers(call: Call, survey: FolderSurvey, entries: Sequence[Entry]) -> bool:
    """Whether a list of all files lacks the answer of one, or denies it without having read all."""
    if survey.coverage.files_left_out or call.access.omissions():
        return True
    without = (entry.data for entry in entries if entry.key == "files_without")
    return any(name in survey.scope.unread_pages for name in without)


def _count_files(scope: IndexScope) -> str:
    counts = {"document": scope.documents, "table": len(scope.tables)}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _best_hits(survey: FolderSurvey, limit: int) -> Listing:
    """The best pages of all documents, and then the best rows of all tables."""
    candidates, names = survey.candidates, _documents_to_open(survey, limit)
    documents = list(survey.read(names, survey.document).values())
    best, pages = rank_pages(documents, limit, candidates.rarity, candidates.name_gains)
    unopened_pages = _count_unopened_pages(survey, names)
    pages += unopened_pages
    summary = hits.summary_of_pages(len(best), pages)
    if unopened_pages and any(wording.phrases for wording in survey.query.wordings):
        summary = summary.replace(" of ", " of about ")  # only the text says where a phrase is
    rows = _best_rows(survey, limit)
    if rows.total:
        summary = f"{summary} and {_count_rows(rows)}" if pages else _count_rows(rows)
    return Listing(
        ref=None,
        summary=summary,
        total=pages + rows.total,
        notes=[] if rows.total else advice.cautions_on_hits(survey.gaps(documents), best),
        entries=[*hits.page_hits(best, name_files=True), *rows.hits],
        keys=["hits"],
        advice="Lower limit",
    )


def _documents_to_open(survey: FolderSurvey, limit: int) -> list[str]:
    """The best candidates: `limit` of them, and more while they have few pages in all."""
    names: list[str] = []
    pages = 0
    most = thresholds.OPENED_DOCUMENTS + min(limit, thresholds.MOST_READ_FILES)
    for name in survey.candidates.best(most):
        if pages >= thresholds.OPENED_PAGES and len(names) >= limit:
            break
        names.append(name)
        pages += survey.scope.records[name].pages
    return names


def _count_unopened_pages(survey: FolderSurvey, opened: Sequence[str]) -> int:
    """The matching pages of the other documents, if the index can count them."""
    pages = survey.candidates.pages_outside(opened)
    if pages and survey.candidates.has_phrase_without_terms():
        read = counted(len(opened), "document")
        says = f"Small words alone are not indexed: only {read} were read"
        survey.coverage.add_gaps([Note("omission", says, "all", "reads the others", "true")])
        return 0
    return pages


def _best_rows(survey: FolderSurvey, limit: int) -> _BestRows:
    """A rare value is followed into every table that has it, a common word into a few."""
    likely, possible = survey.candidate_tables()
    most = thresholds.TABLES_PER_HIT * max(limit, thresholds.DEFAULT_HITS)
    if len(likely) > most:
        most = limit // thresholds.HITS_PER_COMMON_TABLE + 1
    tables, unread = (likely + possible)[:most], (likely + possible)[most:]
    if unread:
        says = f"{counted(len(unread), 'more table')} may hold this ({some_files(unread)})"
        survey.coverage.add_gaps([Note("omission", says, "all", "reads them all", "true")])
    found = survey.read(tables, partial(survey.rows, limit=limit, in_order=False)).values()
    # Among rows that fit alike, each table's first goes before any table's second.
    ranked = {
        (table.row_ranks[place], place, number): hit
        for number, table in enumerate(found)
        for place, hit in enumerate(table.hits)
    }
    best = [ranked[rank] for rank in sorted(ranked)[:limit]]
    return _BestRows(sum(table.count for table in found), best)


def _count_rows(rows: _BestRows) -> str:
    total = counted(rows.total, "table row")
    return f"{len(rows.hits):,} of {total}" if len(rows.hits) < rows.total else total


def _every_mention(survey: FolderSurvey, limit: int | None) -> Listing:
    """A count for each file, and the first `limit` mentions and rows."""
    documents, tables = _search_all_files(survey, limit, in_order=True)
    mentions, rows = _total(documents), _total(tables)
    pages = sum(findings.pages for findings in documents.values())
    hits.refuse_too_many_mentions(mentions, pages, limit)
    summary = hits.summary_of_mentions(mentions, pages, limit)
    if rows:
        of_rows = counted(rows, "table row")
        summary = f"{summary} and {of_rows}" if mentions else of_rows
    # Counts come first: a reply that is cut must still say which files have or lack the words.
    entries = [*_counts(documents, "mention"), *_counts(tables, "row")]
    entries += _all_hits(documents)[:limit] + _all_hits(tables)[:limit]
    without = _files_without(survey, documents | tables, "no mention")
    in_contents = sum(findings.in_contents for findings in documents.values())
    notes = advice.rule_of_mentions(survey.query, in_contents)
    if len(without) <= thresholds.MOST_LISTED_WITHOUT:
        entries = without + entries
    else:
        entries += [replace(entry, text="") for entry in without]
        says = f"{len(without):,} other files have {survey.coverage.negative('no mention')}"
        notes.append(Note("hint", f"{says}: JSON lists them, as files_without."))
    return Listing(
        ref=None,
        summary=summary,
        total=mentions + rows,
        notes=notes,
        entries=entries,
        keys=["hits", "files", "files_without"],
        advice="Add a word, quote a phrase or give limit",
    )


def _hits_of_each_file(survey: FolderSurvey, per_file: int, in_order: bool) -> Listing:
    """The best or the first hits of each file, and the name of every file that has none."""
    documents, tables = _search_all_files(survey, per_file, in_order=in_order)
    found = documents | tables
    shown, unmatched = _all_hits(found), "" if in_order else lacks_of_unmatched(survey.query)
    without = _files_without(survey, found, "no hit", unmatched)
    unsearched = [
        file_entry("files_not_searched", name, "not searched")
        for name in survey.coverage.files_left_out
    ]
    summary = f"{counted(len(shown), 'hit')} from {counted(len(_with_matches(found)), 'file')}"
    if weak := sum("weak" in hit.data for hit in shown):
        summary += f" ({weak:,} marked weak)"
    if without:
        summary += f", none from {len(without):,},"
    entries = shown + without + unsearched
    return Listing(
        ref=None,
        summary=summary,
        total=len(shown),
        entries=entries,
        keys=["hits", "files_without"],
        advice="Lower per_file, or query the result id as a sheet",
        table=partial(sheet_of, entries),
    )


def _search_all_files(
    survey: FolderSurvey, limit: int | None, *, in_order: bool
) -> tuple[ByFile, ByFile]:
    """The documents and the tables that may have hits: the first `limit` of each, or the best."""
    if in_order:
        documents, search_document = survey.candidates.mentioning(), survey.mentions
    else:
        documents, search_document = survey.candidates.matching(), survey.best_pages
    tables = sorted(chain(*survey.candidate_tables()))
    if (count := len(documents) + len(tables)) > thresholds.MOST_READ_FILES:
        raise ReaderError(
            f"{count:,} files have these words, and all and per_file read "
            f"{thresholds.MOST_READ_FILES:,} at most. Quote a phrase, give a subfolder as file, or "
            "ask for the best hits alone."
        )
    of_documents = survey.read(documents, partial(search_document, limit=limit))
    of_tables = survey.read(tables, partial(survey.rows, limit=limit, in_order=in_order))
    return of_documents, of_tables


def _with_matches(found: ByFile) -> ByFile:
    return {name: findings for name, findings in found.items() if findings.count}


def _total(found: ByFile) -> int:
    return sum(findings.count for findings in found.values())


def _all_hits(found: ByFile) -> list[Entry]:
    return [hit for findings in found.values() for hit in findings.hits]


def _counts(found: ByFile, noun: str) -> list[Entry]:
    counts = {name: findings.count for name, findings in _with_matches(found).items()}
    return [
        Entry("files", f"{name}: {counted(count, noun)}", {"file": name, "mentions": count})
        for name, count in counts.items()
    ]


def _files_without(
    survey: FolderSurvey, found: ByFile, claim: str, unmatched_lack: str = ""
) -> list[Entry]:
    """An entry for each file that was searched and has no hit, with the words that it lacks."""
    entries, coverage = [], survey.coverage
    listed_apart = {*_with_matches(found), *coverage.files_left_out, *survey.gone}
    for name, record in survey.scope.records.items():
        if name not in listed_apart:
            lacks = unmatched_lack if record.language else ""
            lacks = found[name].lacks if name in found else lacks
            entries.append(without_hit(name, coverage.negative(claim, of=name), lacks))
    return entries
