"""`search` on a table: the rows that hold a value, in any sheet and column."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.call import Call, Earlier
from reader.errors import ReaderError
from reader.language.folding import fold, plain
from reader.notes import Note
from reader.paging.cells import csv_lines
from reader.paging.results import STRAY, Entry, Listing
from reader.phrases import clip, counted, listed, quoted
from reader.reading.sheets import list_sheets
from reader.sheets.table import ROW, ReadOptions
from reader.tables.query.fields import DATES, NUMBERS, OWN, Field, cells_of
from reader.tables.query.inputs import Input, read_input, read_part
from reader.tables.query.nearest import alike_texts
from reader.tables.query.predicates import any_of
from reader.tables.query.selection import POSITION, Selection
from reader.tables.query.spellings import known_values, learn, where_folded
from reader.tables.query.stack import Part, single
from reader.tables.query.values import read_value
from reader.workspace.source import Source

DEFAULT_HITS = 5
MAX_HITS = 50_000
MAX_QUERY_LENGTH = 1_000
MAX_WORDS = 8
EXCERPT_LENGTH = 240

WHOLE, WITHIN, APART = range(3)  # the query is a cell, is in a cell, or has its words in a row
RANK, COLUMN = OWN + "rank", OWN + "column"


@dataclass(frozen=True)
class Searched:
    rows: Selection
    part: Part | None = None  # None for an earlier result

    @property
    def sheet(self) -> str | None:
        return self.part.table.sheet if self.part else None


@dataclass(frozen=True)
class Hit:
    rank: int
    row: int
    column: str
    excerpt: str


def search_table(
    call: Call, target: Source | Earlier, *, query: str, limit: int | None = None, all: bool = False
) -> Listing:
    phrase = fold(query)
    text = phrase.strip('" ')
    if not text or len(text) > MAX_QUERY_LENGTH:
        raise ReaderError(f"query is the value to find, in 1 to {MAX_QUERY_LENGTH:,} characters.")
    tables, ref, notes = _tables(call, target)
    wanted = limit if limit is not None or all else DEFAULT_HITS
    found = [_search(table, [text], wanted, in_order=all) for table in tables]
    words = list(dict.fromkeys(text.split()))
    if not any(count for count, _ in found) and text == phrase and 1 < len(words) <= MAX_WORDS:
        found = [_search(table, words, wanted, in_order=all) for table in tables]
        if any(count for count, _ in found):
            notes.append(
                Note("hint", "No cell holds the whole query; these rows hold each of its words.")
            )
    hits = [(at, hit) for at, (_, own) in enumerate(found) for hit in own]
    hits.sort(key=lambda pair: (0 if all else pair[1].rank, pair[0], pair[1].row))
    total, shown = sum(count for count, _ in found), hits[:wanted]
    summary = f"{counted(total, 'row')} with {quoted(query.strip(chr(34)))}"
    if len(tables) > 1:
        each = [f"{n:,} in {t.sheet}" for (n, _), t in zip(found, tables, strict=True) if n]
        summary += f" ({listed(each)})" if each else f" in {len(tables)} sheets"
    if len(shown) < total:
        notes.append(
            Note(
                "omission",
                f"{len(shown):,} shown; for more, use limit, all or filter_rows.",
                "limit",
            )
        )
    if not total:
        notes += _nearest(tables, text)
    return Listing(
        ref=ref,
        summary=summary,
        total=total,
        notes=notes,
        entries=[_entry(tables[at], hit) for at, hit in shown],
        keys=("hits",),
        advice="Narrow with limit, or use filter_rows",
    )


def _tables(call: Call, source: Source | Earlier) -> tuple[list[Searched], str | None, list[Note]]:
    """What to search, its reference, and notes."""
    if isinstance(source, Earlier):
        rows = read_input(call, Input(source)).rows
        return [Searched(rows)], rows.ref, []
    sheets: list[str | None] = [sheet.name for sheet in list_sheets(call, source)]
    notes = []
    if source.place.sheet in sheets and len(sheets) > 1:
        sheets = [source.place.sheet]
        notes.append(
            Note(
                "omission",
                f"Only the reference's sheet was searched; for all, give {source.name}.",
                "file",
            )
        )
    parts = [read_part(call, source, name, ReadOptions()) for name in sheets or [None]]
    return [Searched(single(part), part) for part in parts], source.ref(), notes


def _search(
    table: Searched, words: Sequence[str], wanted: int | None, in_order: bool
) -> tuple[int, list[Hit]]:
    """How many rows hold all the words, and hits among which are the best `wanted`."""
    rows = table.rows
    if rows.complete and not rows.big:
        learn(rows.fields)
    around = _around_table(table.part, words) if table.part else []
    holding = [[(f.name, test) for f in rows.fields for test in _tests(f, w)] for w in words]
    if not all(holding):
        return len(around), around
    matching = rows.frame.filter(any_of([test for _, test in tests]) for tests in holding)
    count = rows.collect(matching.select(pl.len())).item()
    if (shown := count if wanted is None else min(count, wanted)) > MAX_HITS:
        raise ReaderError(
            f"{count:,} rows hold this, and search lists {MAX_HITS:,} of a sheet at most. "
            "Give a limit, or use filter_rows."
        )
    rank = pl.lit(APART)
    if len(words) == 1:
        names = {name for name, _ in holding[0]}
        fields = [field for field in rows.fields if field.name in names]
        whole = [test for field in fields for test in _tests(field, words[0], whole=True)]
        rank = pl.when(any_of(whole)).then(WHOLE).otherwise(WITHIN)
    name = pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in holding[0])
    matching = matching.with_columns(rank.alias(RANK), name.alias(COLUMN))
    best = (matching if in_order else matching.sort(RANK, POSITION)).head(shown)
    return count + len(around), around + (
        _row_hits(rows, rows.collect(best), words[0]) if shown else []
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


def _around_table(part: Part, words: Sequence[str]) -> list[Hit]:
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


def _entry(table: Searched, hit: Hit) -> Entry:
    ref = table.part.source.ref(sheet=table.sheet, row=hit.row) if table.part else None
    place = ref[ref.index("#") :] if ref else f"_row {hit.row}"
    data = {"ref": ref, "sheet": table.sheet, "row": hit.row, "column": hit.column}
    text = f"{place} {hit.column}: {' '.join(hit.excerpt.split())}"
    return Entry("hits", text, data | {"excerpt": hit.excerpt})


def _nearest(tables: Sequence[Searched], text: str) -> list[Note]:
    columns = [known_values(f) for table in tables if table.part for f in table.rows.fields]
    known = [values for values in columns if values is not None]
    alike = alike_texts(pl.concat(known), text) if known else []
    return (
        [Note("hint", f"Nearest values: {listed([quoted(value) for value in alike])}.")]
        if alike
        else []
    )
