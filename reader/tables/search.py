"""`search` on a table: the rows that hold a value, in any sheet and column."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.errors import ReaderError
from reader.paging.call import Call
from reader.paging.cells import csv_lines, json_rows
from reader.paging.results import Entry, Listing
from reader.tables.query.fields import DATES, NUMBERS, OWN, Field, cells_of
from reader.tables.query.inputs import read_part, sheets_of
from reader.tables.query.nearest import alike_texts
from reader.tables.query.predicates import any_of
from reader.tables.query.selection import POSITION, Selection
from reader.tables.query.spellings import fold_value, known_values, where_folded
from reader.tables.query.stack import Part, single
from reader.tables.query.values import read_value
from reader.tables.query.wording import counted, listed, quoted
from reader.tables.table import ROW, ReadOptions
from reader.workspace.names import clip

DEFAULT_HITS = 5
MAX_HITS = 50_000
MAX_QUERY_LENGTH = 1_000
MAX_WORDS = 8
EXCERPT_LENGTH = 240

WHOLE, WITHIN, APART = range(3)  # the query is a cell, is in a cell, or has its words in a row
RANK, COLUMN = OWN + "rank", OWN + "column"


@dataclass(frozen=True)
class Hit:
    rank: int
    sheet: int
    row: int
    entry: Entry


def search_table(
    call: Call, *, file: str, query: str, limit: int | None = None, all: bool = False
) -> Listing:
    phrase = fold_value(query.encode("utf-8", "replace").decode()).strip()
    text = phrase.strip('"«»“” ')
    if not text or len(text) > MAX_QUERY_LENGTH:
        raise ReaderError(f"query is the value to find, in 1 to {MAX_QUERY_LENGTH:,} characters.")
    source = call.open(file)
    sheets = [sheet.name for sheet in sheets_of(call, source)]
    notes = []
    if source.place.sheet in sheets and len(sheets) > 1:
        sheets = [source.place.sheet]
        notes.append("Only the reference's sheet was searched.")
    names: Sequence[str | None] = sheets or [None]
    parts = [read_part(call, source, name, ReadOptions()) for name in names]
    wanted = limit if limit is not None else None if all else DEFAULT_HITS

    counts, hits = _search(parts, [text], wanted, in_order=all)
    words = list(dict.fromkeys(text.split()))
    if not any(counts) and text == phrase and 1 < len(words) <= MAX_WORDS:
        counts, hits = _search(parts, words, wanted, in_order=all)
        notes += ["No cell holds the whole query; these rows hold each of its words."] * any(counts)
    hits.sort(key=lambda hit: (0 if all else hit.rank, hit.sheet, hit.row))
    total, shown = sum(counts), hits[:wanted]
    summary = f"{counted(total, 'row')} with {quoted(query.strip(chr(34)))}"
    if len(parts) > 1:
        found = [f"{n:,} in {p.table.sheet}" for n, p in zip(counts, parts, strict=True) if n]
        summary += f" ({listed(found)})" if found else f" in {len(parts)} sheets"
    if len(shown) < total:
        notes.append(f"The first {len(shown)} are shown; for more, use limit, all or filter_rows.")
    if not total:
        notes += _nearest(parts, text)
    return Listing(
        ref=source.ref(),
        summary=summary,
        total=total,
        notes=notes,
        entries=[hit.entry for hit in shown],
        keys=("hits",),
        advice="Narrow with limit, or use filter_rows",
    )


def _search(
    parts: Sequence[Part], words: Sequence[str], wanted: int | None, in_order: bool
) -> tuple[list[int], list[Hit]]:
    """How many rows of each sheet hold all the words, and the best `wanted` of each."""
    counts, hits = [], []
    for index, part in enumerate(parts):
        rows = single(part)
        around = _around_table(part, index, words)
        matching = _matching(rows, words)
        count = rows.collect(matching.select(pl.len())).item()
        counts.append(count + len(around))
        hits += around
        if min(sum(counts), sum(counts) if wanted is None else wanted) > MAX_HITS:
            raise ReaderError(
                f"More than {MAX_HITS:,} rows hold this. Give a limit, or use filter_rows."
            )
        if count:
            best = matching if in_order else matching.sort(RANK, POSITION)
            found = rows.collect(best.head(min(count, count if wanted is None else wanted)))
            hits += _row_hits(part, index, found)
    return counts, hits


def _matching(rows: Selection, words: Sequence[str]) -> pl.LazyFrame:
    holding = [[(f.name, test) for f in rows.fields for test in _tests(f, w)] for w in words]
    if not all(holding):
        return rows.frame.clear()
    rank = pl.lit(APART)
    if len(words) == 1:
        whole = [test for field in rows.fields for test in _tests(field, words[0], whole=True)]
        rank = pl.when(any_of(whole)).then(WHOLE).otherwise(WITHIN)
    name = pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in holding[0])
    found = rows.frame.filter(any_of([test for _, test in tests]) for tests in holding)
    return found.with_columns(rank.alias(RANK), name.alias(COLUMN))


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
        elif stored.type in (*NUMBERS, "time") or (stored.type in DATES and len(word) > 4):
            span = read_value(word, stored)
            if span and span.low <= span.high:
                tests.append(stored.cells.is_between(span.low, span.high))
    return tests


def _row_hits(part: Part, index: int, found: pl.DataFrame) -> list[Hit]:
    cells = found.select(cells_of(part.fields))
    shown = zip(csv_lines(cells), json_rows(cells), strict=True)
    places = found.select(RANK, ROW, COLUMN).iter_rows()
    order = {column.name: at for at, column in enumerate(part.table.columns)}
    hits = []
    for (rank, row, name), (line, values) in zip(places, shown, strict=True):
        value = values[order[name]]
        if len(line) > EXCERPT_LENGTH:  # the row's start might not reach the cell
            line = f"{clip(str(value), EXCERPT_LENGTH // 2)} in {clip(line, EXCERPT_LENGTH // 2)}"
        hits.append(Hit(rank, index, row, _entry(part, row, name, line)))
    return hits


def _around_table(part: Part, index: int, words: Sequence[str]) -> list[Hit]:
    """Hits in the titles, the header and the footnotes."""
    table = part.table
    lines = [(row, "above the table", text) for row, text in table.above]
    lines += [(row, "below the table", text) for row, text in table.below]
    if table.header_rows:
        names = [c.name for c in table.columns if all(w in fold_value(c.name) for w in words)]
        lines.append((table.header_rows[-1], "header", ", ".join(names)))
    return [
        Hit(WITHIN, index, row, _entry(part, row, f"({where})", clip(text, EXCERPT_LENGTH)))
        for row, where, text in lines
        if all(word in fold_value(text) for word in words)
    ]


def _entry(part: Part, row: int, column: str, excerpt: str) -> Entry:
    sheet = part.table.sheet
    ref = part.source.ref(sheet=sheet, row=row)
    data = {"ref": ref, "sheet": sheet, "row": row, "column": column, "excerpt": excerpt}
    return Entry("hits", f"{ref[ref.index('#') :]} {column}: {' '.join(excerpt.split())}", data)


def _nearest(parts: Sequence[Part], text: str) -> list[str]:
    columns = [known_values(field) for part in parts for field in part.fields]
    known = [values for values in columns if values is not None]
    alike = alike_texts(pl.concat(known), text) if known else []
    return [f"Nearest values: {listed([quoted(value) for value in alike])}."] if alike else []
