"""`search` on a table: the rows that hold a value, in any sheet and column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from reader.call import Call, Earlier
from reader.errors import ReaderError
from reader.language.folding import plain
from reader.notes import Note
from reader.paging.cells import csv_lines
from reader.paging.results import STRAY, Entry, Listing
from reader.phrases import clip, counted, listed, quoted
from reader.reading.sheets import read_tables
from reader.rows.query.fields import DATES, INTERNAL, NUMBERS, Field, cells_of
from reader.rows.query.inputs import Input, read_input
from reader.rows.query.selection import POSITION, Selection
from reader.rows.query.spellings import known_values, learn, where_folded
from reader.rows.query.stack import SourceTable, single
from reader.rows.query.where.nearest import alike_texts
from reader.rows.query.where.predicates import any_of
from reader.rows.query.where.values import read_value
from reader.search.hits import sheet_of
from reader.search.query import Attempts, attempts
from reader.sheets.table import ROW
from reader.workspace.source import Source

DEFAULT_HITS = 5
MAX_HITS = 50_000
MAX_QUERY_LENGTH = 1_000
EXCERPT_LENGTH = 240

WHOLE, WITHIN, APART = range(3)  # the query is a cell, is in a cell, or has its words in a row
RANK, COLUMN = INTERNAL + "rank", INTERNAL + "column"


@dataclass(frozen=True)
class Searched:
    rows: Selection
    part: SourceTable | None = None  # None for an earlier result

    @property
    def sheet(self) -> str | None:
        return self.part.table.sheet if self.part else None


@dataclass(frozen=True)
class Hit:
    rank: int
    row: int
    column: str
    excerpt: str


@dataclass(frozen=True)
class Found:
    total: int
    hits: list[tuple[Searched, Hit]]  # the best first, or in order
    counts: list[tuple[str | None, int]]  # by sheet
    attempt: int


def search_table(
    call: Call,
    target: Source | Earlier,
    *,
    query: str,
    limit: int | None = None,
    all: bool = False,
    wordings: Sequence[str] = (),
    per_file: int | None = None,
) -> Listing:
    tried = attempts([query, *wordings])
    if not tried[0] or len(query) > MAX_QUERY_LENGTH:
        raise ReaderError(f"query is the value to find, in 1 to {MAX_QUERY_LENGTH:,} characters.")
    tables, ref, notes = _tables(call, target)
    limit = limit if per_file is None else per_file
    found = _find(tables, tried, limit if limit is not None or all else DEFAULT_HITS, all)
    if found.total and found.attempt:
        held = "each of its words" if found.attempt == 1 else "its codes"
        notes.append(Note("hint", f"No cell holds the whole query; these rows hold {held}."))
    summary = f"{counted(found.total, 'row')} with {quoted(query.strip(chr(34)))}"
    summary += " or another wording" * bool(wordings)
    if len(tables) > 1:
        each = [f"{count:,} in {sheet}" for sheet, count in found.counts if count]
        summary += f" ({listed(each)})" if each else f" in {len(tables)} sheets"
    if len(found.hits) < found.total:
        says = f"{len(found.hits):,} shown; for more, use limit, all or filter_rows."
        notes.append(Note("omission", says, "limit"))
    if not found.total:
        notes += _nearest(tables, tried[0][0][0])
    entries = [_entry(table, hit, several=False) for table, hit in found.hits]
    return Listing(
        ref=ref,
        summary=summary,
        total=found.total,
        notes=notes,
        entries=entries,
        keys=("hits",),
        advice="Narrow with limit, or use filter_rows",
        table=None if per_file is None else partial(sheet_of, entries),
    )


def table_hits(
    call: Call, source: Source, tried: Attempts, wanted: int | None, in_order: bool
) -> tuple[int, list[tuple[int, Entry]]]:
    """For a folder's search: how many rows match, and the hits with their ranks."""
    found = _find(_tables(call, source)[0], tried, wanted, in_order)
    ranked = [(found.attempt * 3 + hit.rank, _entry(t, hit, several=True)) for t, hit in found.hits]
    return found.total, ranked


def _find(tables: Sequence[Searched], tried: Attempts, wanted: int | None, in_order: bool) -> Found:
    for attempt, ways in enumerate(tried):
        found = [_search(table, ways, wanted, in_order) for table in tables] if ways else []
        if total := sum(count for count, _ in found):
            hits = [(at, hit) for at, (_, own) in enumerate(found) for hit in own]
            hits.sort(key=lambda pair: (0 if in_order else pair[1].rank, pair[0], pair[1].row))
            counts = [(t.sheet, count) for t, (count, _) in zip(tables, found, strict=True)]
            return Found(total, [(tables[at], hit) for at, hit in hits[:wanted]], counts, attempt)
    return Found(0, [], [], 0)


def _tables(call: Call, source: Source | Earlier) -> tuple[list[Searched], str | None, list[Note]]:
    """What to search, its reference, and notes."""
    if isinstance(source, Earlier):
        rows = read_input(call, Input(source)).rows
        return [Searched(rows)], rows.ref, []
    tables, notes = read_tables(call, source), []
    named = [table for table in tables if table.sheet == source.place.sheet]
    if named and len(tables) > 1:
        says = f"Only the reference's sheet was searched; for all, give {source.name}."
        tables, notes = named, [Note("omission", says, "file")]
    parts = [SourceTable(source, table, call.memory) for table in tables]
    return [Searched(single(part), part) for part in parts], source.ref(), notes


def _search(
    table: Searched, ways: Sequence[Sequence[str]], wanted: int | None, in_order: bool
) -> tuple[int, list[Hit]]:
    """How many rows hold all the words of one way, and hits among which are the best `wanted`."""
    rows = table.rows
    if rows.complete and not rows.big:
        learn(rows.fields)
    lines = (hit for words in ways if table.part for hit in _around_table(table.part, words))
    around = list({hit.row: hit for hit in lines}.values())
    holding = {
        word: [(field.name, test) for field in rows.fields for test in _tests(field, word)]
        for words in ways
        for word in words
    }
    ways = [words for words in ways if all(map(holding.get, words))]
    if not ways:
        return len(around), around
    each = [[any_of([test for _, test in holding[word]]) for word in words] for words in ways]
    matching = rows.frame.filter(any_of([pl.all_horizontal(tests) for tests in each]))
    count = rows.collect(matching.select(pl.len())).item()
    if (shown := count if wanted is None else min(count, wanted)) > MAX_HITS:
        raise ReaderError(
            f"{count:,} rows hold this, and search lists {MAX_HITS:,} of a sheet at most. "
            "Give a limit, or use filter_rows."
        )
    rank = pl.lit(APART)
    if alone := [words[0] for words in ways if len(words) == 1]:
        names = {name for word in alone for name, _ in holding[word]}
        fields = [field for field in rows.fields if field.name in names]
        whole = [test for f in fields for word in alone for test in _tests(f, word, whole=True)]
        rank = pl.when(any_of(whole)).then(WHOLE).otherwise(WITHIN) if whole else pl.lit(WITHIN)
    firsts = (pair for words in ways for pair in holding[words[0]])
    name = pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in firsts)
    matching = matching.with_columns(rank.alias(RANK), name.alias(COLUMN))
    best = (matching if in_order else matching.sort(RANK, POSITION)).head(shown)
    return count + len(around), around + (
        _row_hits(rows, rows.collect(best), ways[0][0]) if shown else []
    )


def _tests(field: Field, word: str, whole: bool = False) -> list[pl.Expr]:
    """Text matches in part; a number only whole, and a date by its day or its month."""

    def holds(text: pl.Expr) -> pl.Expr:
        return text == word if whole else text.str.contains(word, literal=True)

    tests = []
    for stored in field.stored:
        if stored.type == "text":
            known = known_values(stored)
            if known is None or known.select(holds(pl.col("folded")).any()).item():
                tests.append(where_folded(stored, holds))
        elif (
            stored.type in (*NUMBERS, "time")
            or _is_truth(stored, word)
            or (stored.type in DATES and len(word) > 4)
        ):
            span = read_value(word, stored)
            if span and span.low <= span.high:
                tests.append(stored.cells.is_between(span.low, span.high))
    return tests


def _is_truth(field: Field, word: str) -> bool:
    return field.type == "boolean" and len(word) > 3  # "true" or "faux", but not "1" or "no"


def _row_hits(rows: Selection, found: pl.DataFrame, word: str) -> list[Hit]:
    lines = csv_lines(found.select(cells_of(rows.fields)))
    hits = []
    for at, (rank, row, name) in enumerate(found.select(RANK, ROW, COLUMN).iter_rows()):
        excerpt = lines[at]
        if len(excerpt) > EXCERPT_LENGTH:  # the row's start might not reach the cell
            cell = found[name][at]
            text = str(found[STRAY + name][at] if cell is None else cell)
            excerpt = f"{_around(text, word)} in {clip(excerpt, EXCERPT_LENGTH // 2)}"
        hits.append(Hit(rank, row, name, excerpt))
    return hits


def _around(cell: str, word: str) -> str:
    """The part of a long cell where the word stands. Folding hardly moves it."""
    start = max(plain(cell).find(word) - EXCERPT_LENGTH // 6, 0)
    return "…" * bool(start) + clip(cell[start:], EXCERPT_LENGTH // 2)


def _around_table(part: SourceTable, words: Sequence[str]) -> list[Hit]:
    """Hits in the titles, the header and the footnotes."""
    table = part.table
    lines = [(row, "above the table", text) for row, text in table.above]
    lines += [(row, "below the table", text) for row, text in table.below]
    if table.header_rows:
        names = [c.name for c in table.columns if all(w in plain(c.name) for w in words)]
        lines.append((table.header_rows[-1], "header", ", ".join(names)))
    return [
        Hit(WITHIN, row, f"({where})", clip(text, EXCERPT_LENGTH))
        for row, where, text in lines
        if all(word in plain(text) for word in words)
    ]


def _entry(table: Searched, hit: Hit, *, several: bool) -> Entry:
    source = table.part.source if table.part else None
    ref = source.ref(sheet=table.sheet, row=hit.row) if source else None
    place = f"_row {hit.row}" if ref is None else ref if several else ref[ref.index("#") :]
    data = {"ref": ref, "sheet": table.sheet, "row": hit.row, "column": hit.column}
    text = f"{place} {hit.column}: {' '.join(hit.excerpt.split())}"
    data |= {"excerpt": hit.excerpt, "file": source.name if source else None}
    return Entry("table_hits" if several else "hits", text, data)


def _nearest(tables: Sequence[Searched], text: str) -> list[Note]:
    columns = [known_values(f) for table in tables if table.part for f in table.rows.fields]
    known = [values for values in columns if values is not None]
    alike = alike_texts(pl.concat(known), text) if known else []
    return (
        [Note("hint", f"Nearest values: {listed([quoted(value) for value in alike])}.")]
        if alike
        else []
    )
