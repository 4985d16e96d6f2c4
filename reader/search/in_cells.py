"""`search` in a table's cells: the rows that hold a value, in any sheet and column."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import NamedTuple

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
from reader.search import thresholds
from reader.search.query.cell_values import figure_pattern, reference_digits
from reader.search.query.parse import Attempts, CellAttempt, parse_attempts
from reader.search.replies.sheet import file_entry, sheet_of
from reader.sheets.table import ROW
from reader.workspace.source import Source

_FIT, _COLUMN = f"{INTERNAL}fit", f"{INTERNAL}column"  # added to the matching rows
_CELL_ROOM = thresholds.ROW_ROOM // 2  # characters, for a cell of a row that is too long to show
_BEFORE_WORD = _CELL_ROOM // 3  # characters of that cell


class CellFit(IntEnum):
    """How a row holds the query; the lower, the better."""

    WHOLE_CELL = 0
    WITHIN_CELL = 1
    WORDS_APART = 2


@dataclass(frozen=True)
class SearchedSheet:
    rows: Selection
    part: SourceTable | None = None  # None for an earlier result

    @property
    def name(self) -> str | None:
        return self.part.table.sheet if self.part else None


@dataclass(frozen=True)
class RowHit:
    sheet: SearchedSheet
    row: int
    column: str
    fit: CellFit
    excerpt: str


@dataclass(frozen=True)
class RowMatches:
    attempt: CellAttempt  # the first that matched
    hits: list[RowHit]  # the best first, or in order
    counts: list[tuple[str | None, int]]  # of the matching rows, by sheet

    @property
    def total(self) -> int:
        return sum(count for _, count in self.counts)


class _ColumnTest(NamedTuple):
    column: str
    holds: pl.Expr  # true in the rows whose cell in that column holds a word


def search_cells(
    call: Call,
    target: Source | Earlier,
    *,
    query: str,
    limit: int | None = None,
    all: bool = False,
    wordings: Sequence[str] = (),
    per_file: int | None = None,
) -> Listing:
    """The rows that hold the query, with those first that have it as a whole cell."""
    attempts = parse_attempts([query, *wordings])
    if not attempts[CellAttempt.WHOLE] or len(query) > thresholds.LONGEST_VALUE:
        raise ReaderError(
            f"query is the value to find, in 1 to {thresholds.LONGEST_VALUE:,} characters."
        )
    sheets, ref, notes = open_sheets(call, target)
    limit = limit if per_file is None else per_file
    if limit is None and not all:
        limit = thresholds.DEFAULT_HITS
    matches = find_rows(sheets, attempts, limit, in_order=all)
    if matches.total:
        notes += _notes_on_matches(matches)
    else:
        (value,) = attempts[CellAttempt.WHOLE][0]
        notes += _nearest_values(sheets, value)
    entries = [row_entry(hit, name_files=False) for hit in matches.hits]
    if per_file is not None and not entries:
        entries = [file_entry("files_without", target.name, "no hit")]
    return Listing(
        ref=ref,
        summary=_summary(matches, query, wordings, len(sheets)),
        total=matches.total,
        notes=notes,
        entries=entries,
        keys=("hits",),
        advice="Narrow with limit, or use filter_rows",
        table=None if per_file is None else partial(sheet_of, entries),
    )


def open_sheets(
    call: Call, target: Source | Earlier
) -> tuple[list[SearchedSheet], str | None, list[Note]]:
    """The sheets to search, their reference, and a note if the reference leaves some out."""
    if isinstance(target, Earlier):
        rows = read_input(call, Input(target)).rows
        return [SearchedSheet(rows)], rows.ref, []
    tables, notes = read_tables(call, target), []
    named = [table for table in tables if table.sheet == target.place.sheet]
    if named and len(tables) > 1:
        says = f"Only the reference's sheet was searched; for all, give {target.name}."
        tables, notes = named, [Note("omission", says, "file")]
    parts = [SourceTable(target, table, call.memory) for table in tables]
    return [SearchedSheet(single(part), part) for part in parts], target.ref(), notes


def find_rows(
    sheets: Sequence[SearchedSheet], attempts: Attempts, limit: int | None, in_order: bool
) -> RowMatches:
    """The rows of the first attempt that matches any, with hits for `limit` of them."""
    for attempt, word_lists in attempts.items():
        if not word_lists:
            continue
        hits, counts = [], []
        for sheet in sheets:
            count, sheet_hits = _search_sheet(sheet, word_lists, limit, in_order)
            hits += sorted(sheet_hits, key=lambda hit: hit.row)
            counts.append((sheet.name, count))
        if not in_order:
            hits.sort(key=lambda hit: hit.fit)
        if (matches := RowMatches(attempt, hits[:limit], counts)).total:
            return matches
    return RowMatches(CellAttempt.WHOLE, [], [])


def row_entry(hit: RowHit, *, name_files: bool) -> Entry:
    """A hit as a reply shows it. Those of a folder's search are listed apart from its pages."""
    source = hit.sheet.part.source if hit.sheet.part else None
    ref = source.ref(sheet=hit.sheet.name, row=hit.row) if source else None
    place = ref or f"_row {hit.row}"
    if ref and not name_files:
        place = ref[ref.index("#") :]
    data = {"ref": ref, "sheet": hit.sheet.name, "row": hit.row, "column": hit.column}
    data |= {"excerpt": hit.excerpt, "file": source.name if source else None}
    text = f"{place} {hit.column}: {' '.join(hit.excerpt.split())}"
    return Entry("table_hits" if name_files else "hits", text, data)


def _search_sheet(
    sheet: SearchedSheet, word_lists: Sequence[Sequence[str]], limit: int | None, in_order: bool
) -> tuple[int, list[RowHit]]:
    """How many rows hold all the words of one list, and hits among which are the best `limit`."""
    rows = sheet.rows
    if rows.complete and not rows.big:
        learn(rows.fields)
    around = {hit.row: hit for words in word_lists for hit in _hits_around_table(sheet, words)}
    count, hits = _search_rows(sheet, word_lists, limit, in_order)
    return len(around) + count, [*around.values(), *hits]


def _search_rows(
    sheet: SearchedSheet, word_lists: Sequence[Sequence[str]], limit: int | None, in_order: bool
) -> tuple[int, list[RowHit]]:
    """The count and the hits among the rows of data, without titles, header and footnotes."""
    rows = sheet.rows
    tests = {word: _column_tests(rows.fields, word) for words in word_lists for word in words}
    word_lists = [words for words in word_lists if all(map(tests.get, words))]
    if not word_lists:
        return 0, []
    matching = rows.frame.filter(any_of([_holds_all(words, tests) for words in word_lists]))
    count = rows.collect(matching.select(pl.len())).item()
    shown = _count_shown(count, limit)
    if not shown:
        return count, []
    matching = matching.with_columns(
        _fit(rows.fields, word_lists, tests).alias(_FIT),
        _matching_column(word_lists, tests).alias(_COLUMN),
    )
    best = matching if in_order else matching.sort(_FIT, POSITION)
    return count, _row_hits(sheet, rows.collect(best.head(shown)), word_lists[0][0])


def _count_shown(count: int, limit: int | None) -> int:
    shown = count if limit is None else min(count, limit)
    if shown > thresholds.MOST_HITS:
        raise ReaderError(
            f"{count:,} rows hold this, and search lists {thresholds.MOST_HITS:,} of a sheet at "
            "most. Give a limit, or use filter_rows."
        )
    return shown


def _holds_all(words: Sequence[str], tests: dict[str, list[_ColumnTest]]) -> pl.Expr:
    """True in the rows that hold each word, in whatever column."""
    return pl.all_horizontal([any_of([test.holds for test in tests[word]]) for word in words])


def _fit(
    fields: Sequence[Field],
    word_lists: Sequence[Sequence[str]],
    tests: dict[str, list[_ColumnTest]],
) -> pl.Expr:
    """The `CellFit` of each matching row."""
    values = [words[0] for words in word_lists if len(words) == 1]
    if not values:
        return pl.lit(CellFit.WORDS_APART.value)
    columns = {test.column for value in values for test in tests[value]}
    fields = [field for field in fields if field.name in columns]
    whole = [test.holds for value in values for test in _column_tests(fields, value, whole=True)]
    within = pl.lit(CellFit.WITHIN_CELL.value)
    if not whole:
        return within
    return pl.when(any_of(whole)).then(CellFit.WHOLE_CELL.value).otherwise(within)


def _matching_column(
    word_lists: Sequence[Sequence[str]], tests: dict[str, list[_ColumnTest]]
) -> pl.Expr:
    """In each row, the name of the first column that holds the first word of a list."""
    return pl.coalesce(
        pl.when(test.holds).then(pl.lit(test.column))
        for words in word_lists
        for test in tests[words[0]]
    )


def _column_tests(fields: Sequence[Field], word: str, whole: bool = False) -> list[_ColumnTest]:
    """A test for each column that may hold the word: in a text, or with `whole` as all of it."""
    figure = figure_pattern(word)

    def holds(text: pl.Expr) -> pl.Expr:
        if figure:
            return text.str.contains(f"^(?:{figure})$" if whole else figure)
        return text == word if whole else text.str.contains(word, literal=True)

    tests = []
    for field in fields:
        for stored in field.stored:
            test = _text_test(stored, holds) if stored.type == "text" else _value_test(stored, word)
            if test is not None:
                tests.append(_ColumnTest(field.name, test))
    return tests


def _text_test(field: Field, holds: Callable[[pl.Expr], pl.Expr]) -> pl.Expr | None:
    """The test for a column of text; None if its values are known, and none passes."""
    known = known_values(field)
    if known is None or known.select(holds(pl.col("folded")).any()).item():
        return where_folded(field, holds)
    return None


def _value_test(field: Field, word: str) -> pl.Expr | None:
    """The test for a typed column: a number matches only whole, a date by its day or its month.

    A number without a sign matches either sign: an invoice's amount is its payment's too.
    """
    if field.type in NUMBERS and reference_digits(word):
        word = word.replace(" ", "")
    span = read_value(word, field) if _may_be_value_of(field, word) else None
    if not span or span.low > span.high:
        return None
    either_sign = field.type in NUMBERS and span.low > 0 and "+" not in word
    return (field.cells.abs() if either_sign else field.cells).is_between(span.low, span.high)


def _may_be_value_of(field: Field, word: str) -> bool:
    """Whether the word is long enough to mean a value: "1" is no truth, and "2025" no date."""
    if field.type == "boolean":
        return len(word) >= thresholds.SHORTEST_TRUTH
    if field.type in DATES:
        return len(word) >= thresholds.SHORTEST_DATE
    return field.type in (*NUMBERS, "time")


def _row_hits(sheet: SearchedSheet, found: pl.DataFrame, word: str) -> list[RowHit]:
    lines = csv_lines(found.select(cells_of(sheet.rows.fields)))
    hits = []
    for at, (fit, row, column) in enumerate(found.select(_FIT, ROW, _COLUMN).iter_rows()):
        excerpt = lines[at]
        if len(excerpt) > thresholds.ROW_ROOM:  # the row's start might not reach the cell
            cell = found[column][at]
            text = str(found[STRAY + column][at] if cell is None else cell)
            excerpt = f"{_around_word(text, word)} in {clip(excerpt, _CELL_ROOM)}"
        hits.append(RowHit(sheet, row, column, CellFit(fit), excerpt))
    return hits


def _around_word(cell: str, word: str) -> str:
    """The part of a long cell where the word stands. Folding hardly moves it."""
    start = max(plain(cell).find(word) - _BEFORE_WORD, 0)
    shown = clip(cell[start:], _CELL_ROOM)
    return f"…{shown}" if start else shown


def _hits_around_table(sheet: SearchedSheet, words: Sequence[str]) -> list[RowHit]:
    """The hits in a table's titles, header and footnotes."""
    if sheet.part is None:
        return []

    def holds_words(text: str) -> bool:
        patterns = (figure_pattern(word) or re.escape(word) for word in words)
        return all(re.search(pattern, plain(text)) for pattern in patterns)

    table = sheet.part.table
    lines = [(row, "(above the table)", text) for row, text in table.above]
    lines += [(row, "(below the table)", text) for row, text in table.below]
    if table.header_rows:
        names = filter(holds_words, (column.name for column in table.columns))
        lines.append((table.header_rows[-1], "(header)", ", ".join(names)))
    return [
        RowHit(sheet, row, where, CellFit.WITHIN_CELL, clip(text, thresholds.ROW_ROOM))
        for row, where, text in lines
        if holds_words(text)
    ]


def _summary(matches: RowMatches, query: str, wordings: Sequence[str], sheets: int) -> str:
    value = query.strip('"')
    summary = f"{counted(matches.total, 'row')} with {quoted(value)}"
    if wordings:
        summary += " or another wording"
    if sheets > 1:
        each = [f"{count:,} in {sheet}" for sheet, count in matches.counts if count]
        summary += f" ({listed(each)})" if each else f" in {sheets} sheets"
    return summary


def _notes_on_matches(matches: RowMatches) -> list[Note]:
    notes = []
    if matches.attempt != CellAttempt.WHOLE:
        held = "each of its words" if matches.attempt == CellAttempt.WORDS else "its codes"
        notes.append(Note("hint", f"No cell holds the whole query; these rows hold {held}."))
    if len(matches.hits) < matches.total:
        says = f"{len(matches.hits):,} shown; for more, use limit, all or filter_rows."
        notes.append(Note("omission", says, "limit"))
    return notes


def _nearest_values(sheets: Sequence[SearchedSheet], value: str) -> list[Note]:
    fields = [field for sheet in sheets if sheet.part for field in sheet.rows.fields]
    known = [values for values in map(known_values, fields) if values is not None]
    alike = alike_texts(pl.concat(known), value) if known else []
    if not alike:
        return []
    return [Note("hint", f"Nearest values: {listed(list(map(quoted, alike)))}.")]
