"""`search` over a folder, a glob or all roots. The shared index picks the files that are read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reader.call import Call
from reader.errors import Pending, ReaderError
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.search import notes
from reader.search.documents import DEFAULT_LIMIT, of_mentions, of_pages, rule_of_mentions
from reader.search.hits import best_hits, sheet_of
from reader.search.query import parse_query
from reader.search.ranking import rank
from reader.search.shared.folder import Folder
from reader.search.shared.inventory import Listed
from reader.search.survey import Findings, Survey

PATIENCE = 20.0  # seconds that a folder's first search waits before answering from what is ready
OPENED, OPENED_PAGES = 20, 1_500  # documents that are ranked in full, beside `limit`
MOST_READ = 5_000  # files, for `all` or `per_file`
MOST_LISTED = 50  # files without a mention, before the hits


def search_folder(
    call: Call,
    name: str | None,
    files: Sequence[Listed],
    *,
    query: str,
    limit: int | None = None,
    all: bool = False,
    wordings: Sequence[str] = (),
    per_file: int | None = None,
) -> Listing:
    asked = parse_query(query, wordings)
    scope = Folder.of(call, name).scope(call, files, PATIENCE)
    survey = Survey(call, scope, asked, PATIENCE)
    if not scope.records:
        _refuse(survey, name)
    if per_file is not None:
        found = _each_file(survey, per_file, all)
    elif all:
        found = _every_mention(survey, limit)
    else:
        found = _best(survey, DEFAULT_LIMIT if limit is None else limit)
    survey.confirm(found.entries)
    searched = [counted(scope.languages.total(), "document")] if scope.languages else []
    searched += [counted(scope.tables, "table")] if scope.tables else []
    advice = found.notes
    if scope.languages and not found.total and not any(n.kind == "omission" for n in advice):
        advice = notes.no_hit(survey.seen())
    if per_file is not None and limit is not None:
        advice = [*advice, Note("hint", "per_file names every file, so limit was left aside.")]
    return replace(
        found,
        summary=f"{found.summary} in {' and '.join(searched)} searched",
        notes=[*advice, *survey.omissions()],
        keys=[*found.keys, *["table_hits"] * bool(scope.tables)],
        mark=repr([(entry.key, entry.data) for entry in found.entries]),
    )


def _refuse(survey: Survey, name: str | None) -> None:
    late = any(isinstance(error, Pending) for error in survey.failures.values())
    where = f'"{clip(name)}"' if name else "the roots"
    causes = " ".join(note.says for note in survey.omissions())
    raise (Pending if late else ReaderError)(
        causes or f"There is no document or table in {where}. See list_files."
    )


def _best(survey: Survey, limit: int) -> Listing:
    candidates, pages = survey.candidates, 0
    names: list[str] = []
    for name in candidates.best(OPENED + min(limit, MOST_READ)):
        if pages < OPENED_PAGES or len(names) < limit:
            names.append(name)
            pages += survey.scope.records[name].pages
    documents = list(survey.read(names, survey.document).values())
    best, total = rank(documents, limit, candidates.rarity, candidates.favours)
    beside, unsure = candidates.pages_beside(names), []
    if beside and candidates.blind:
        says = (
            f"Small words alone are not indexed: only {counted(len(names), 'document')} were read"
        )
        beside, unsure = 0, [Note("omission", says, "all", "reads the others", "true")]
    summary = of_pages(len(best), total + beside)
    if beside and any(wording.phrases for wording in survey.query.wordings):
        summary = summary.replace(" of ", " of about ")  # the others were not read to be sure

    # A rare value is followed into every table that has it, a common word into a few.
    tables = survey.tables()
    read = tables if len(tables) <= 2 * max(limit, DEFAULT_LIMIT) else tables[: limit // 2 + 1]
    found = survey.read(read, partial(survey.rows, wanted=limit, in_order=False)).values()
    rows = sum(own.count for own in found)
    ranked = [(own.ranks[at], at, hit) for own in found for at, hit in enumerate(own.hits)]
    shown = [hit for *_, hit in sorted(ranked, key=lambda own: own[:2])[:limit]]
    advice = unsure + ([] if rows else notes.doubts(survey.seen(documents), best))
    if rows:
        own = f"{len(shown):,} of " * (len(shown) < rows) + counted(rows, "table row")
        summary = f"{summary} and {own}" if total + beside else own
    if unread := tables[len(read) :]:
        says = f"{counted(len(unread), 'more table')} may hold this ({notes.named(unread)})"
        advice.append(Note("omission", says, "all", "reads them all", "true"))
    return Listing(
        ref=None,
        summary=summary,
        total=total + beside + rows,
        notes=advice,
        entries=[*best_hits(best, several=True), *shown],
        keys=["hits"],
        advice="Lower limit",
    )


def _every_mention(survey: Survey, limit: int | None) -> Listing:
    documents, tables = _findings(survey, limit, in_order=True)
    mentions, rows = (sum(own.count for own in found.values()) for found in (documents, tables))
    summary = of_mentions(mentions, sum(own.pages for own in documents.values()), limit)
    if rows:
        summary = f"{summary} and " * bool(mentions) + counted(rows, "table row")
    counts = [
        Entry("files", f"{name}: {counted(own.count, noun)}", {"file": name, "mentions": own.count})
        for found, noun in ((documents, "mention"), (tables, "row"))
        for name, own in found.items()
    ]
    hits = [
        [hit for own in found.values() for hit in own.hits][:limit] for found in (documents, tables)
    ]
    without, advice = (
        _without(survey, documents | tables, "no mention"),
        rule_of_mentions(survey.query),
    )
    # Counts come first: a reply that is cut must still say which files lack the words.
    entries = [*without, *counts, *hits[0], *hits[1]]
    if len(without) > MOST_LISTED:
        entries = [*entries[len(without) :], *(replace(entry, text="") for entry in without)]
        says = f"No mention in {len(without):,} other files: JSON lists them, as files_without."
        advice.append(Note("hint", says))
    return Listing(
        ref=None,
        summary=summary,
        total=mentions + rows,
        notes=advice,
        entries=entries,
        keys=["hits", "files", "files_without"],
        advice="Add a word, quote a phrase or give limit",
    )


def _each_file(survey: Survey, count: int, in_order: bool) -> Listing:
    documents, tables = _findings(survey, count, in_order=in_order, ranked=not in_order)
    found = documents | tables
    entries = [hit for own in found.values() for hit in own.hits]
    shown, without = len(entries), _without(survey, found, "no hit")
    entries += without
    unsearched = [*survey.failures, *survey.scope.huge]
    entries += [Entry("files_not_searched", f"{name}: not searched", name) for name in unsearched]
    weak = [name for name, own in documents.items() if own.weak]
    says = f"Weak hits, with little of what was asked, in {counted(len(weak), 'file')}"
    return Listing(
        ref=None,
        summary=f"{counted(shown, 'hit')} from {counted(len(found), 'file')}"
        + f", none from {len(without):,}," * bool(without),
        total=shown,
        notes=[Note("doubt", f"{says}: they are marked.")] if weak else [],
        entries=entries,
        keys=["hits", "files_without"],
        advice="Lower per_file, or query the result id as a sheet",
        table=partial(sheet_of, entries),
    )


def _findings(
    survey: Survey, wanted: int | None, *, in_order: bool, ranked: bool = False
) -> tuple[dict[str, Findings], dict[str, Findings]]:
    """Of the documents and of the tables that have any."""
    documents = survey.candidates.matching() if ranked else survey.candidates.mentioning()
    tables = survey.tables()
    if (count := len(documents) + len(tables)) > MOST_READ:
        raise ReaderError(
            f"{count:,} files have these words, and all and per_file read {MOST_READ:,} at most. "
            "Quote a phrase, give a subfolder as file, or ask for the best hits alone."
        )
    find = partial(survey.best_pages if ranked else survey.mentions, wanted=wanted)
    rows = partial(survey.rows, wanted=wanted, in_order=in_order)
    found = survey.read(documents, find), survey.read(sorted(tables), rows)
    of_documents, of_tables = ({n: own for n, own in one.items() if own.count} for one in found)
    return of_documents, of_tables


def _without(survey: Survey, found: dict[str, Findings], says: str) -> list[Entry]:
    lacking = dict.fromkeys(survey.scope.lacking, " in the pages that could be read")
    return [
        Entry("files_without", f"{name}: {says}{lacking.get(name, '')}", name)
        for name in survey.scope.records
        if name not in found and name not in survey.failures and name not in survey.gone
    ]
