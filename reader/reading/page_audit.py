"""What a table's pages say about its sums, whatever the finder of tables took for its bounds.

A sum is in doubt if an amount is printed in its column but in none of its rows, or if OCR read its
figures. A printed total settles both, and so does a chain of balances.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from reader.language.figures import is_amount, same_amount
from reader.language.folding import fold
from reader.language.numbers import figure, read_number
from reader.notes import Note, NoteKind
from reader.pages.document import Document, DocumentTable, Extent
from reader.pages.markers import as_seen
from reader.pages.ranges import write_ranges
from reader.pages.tables_across_pages import may_continue
from reader.phrases import clip, counted, quoted, some
from reader.sheets.labels import read_label
from reader.sheets.table import ROW, Column, Table

_PAGE_RANGES = 4  # ranges of pages that a note names
_NAME_LENGTH = 40  # characters of a column's name in a note
_HEADER_ROWS = 6  # rows at the top of a table, among which its columns are named

_DECIMALS = re.compile(r"\d[.,](\d\d?|\d{4,}|[-–]+)\D*$")
_GROUPING_MARK = re.compile(r"[.,](?=\d{3}(?!\d))")


class _Outside(NamedTuple):
    """An amount that stands in a column of the table, and in none of its rows."""

    page: int
    text: str
    table: int = 0  # the number of the table that holds it, if one does
    row: int = 0  # its row there
    y: float = 0  # its height on the page, if no table holds it

    @property
    def line(self) -> tuple[int, int, int, float]:
        """A key that the amounts of one printed line share."""
        return self.page, self.table, self.row, self.y

    @property
    def value(self) -> float:
        return _value(self.text) or 0


def audited(document: Document, number: int, sheet: Table) -> Table:
    """The sheet of table `number`, with what its pages add to the checks of its sums."""
    audit = _PageAudit(document, number, sheet)
    numeric = [column for column in sheet.columns if column.type in ("integer", "number")]
    checks = _undisputed([*sheet.checks, *chain.from_iterable(map(audit.notes_on, numeric))])
    confirmed = _columns_with("check", checks) | {sheet.balances and sheet.balances.column}
    unconfirmed = [column for column in numeric if column.name not in confirmed]
    unsure = chain.from_iterable(map(audit.unsure_figures, unconfirmed))
    return replace(sheet, checks=checks, notes=[*sheet.notes, *unsure])


def _undisputed(notes: Sequence[Note]) -> list[Note]:
    """The notes, less the checks of columns that have a doubt."""
    doubted = _columns_with("doubt", notes)
    return [note for note in notes if note.kind != "check" or doubted.isdisjoint(note.columns)]


def _columns_with(kind: NoteKind, notes: Sequence[Note]) -> set[str]:
    return {name for note in notes if note.kind == kind for name in note.columns}


class _PageAudit:
    """Holds one table's sheet against the amounts on its pages."""

    def __init__(self, document: Document, number: int, sheet: Table) -> None:
        self._document, self._number, self._sheet = document, number, sheet
        self._table = document.tables[number - 1]
        self._pages = sorted({row.page for row in self._table.rows})
        self._scans = [page for page in self._pages if document.pages[page - 1].state == "ocr"]
        self._rows = set(sheet.frame.select(ROW).collect()[ROW])
        self._used = self._rows.union(sheet.header_rows)

    def notes_on(self, column: Column) -> Iterator[Note]:
        """The doubts on a column's sum, or the check by a total that stands outside the table."""
        outside = self._outside(column)
        if not outside and not self._scans:
            return
        total, count = self._sum(column)
        printed = [amount for amount in outside if self._is_total(amount, total, count)]
        if self._has(column, "check"):
            others = [amount for amount in outside if amount not in printed]
            outside = self._beside_a_balance(column, others)
        elif printed:
            if not self._has(column, "doubt"):
                yield Note("check", f"the total on page {printed[0].page}", columns=(column.name,))
            return
        elif self._scans:
            yield _scan_doubt(column, self._scans)
        if outside and not self._ends_in_total(column):
            yield _outside_doubt(column, outside, total, self._number)

    def unsure_figures(self, column: Column) -> Iterator[Note]:
        """A doubt on the column's figures that OCR read with low confidence."""
        if not self._scans:
            return
        unsure = [
            f"{text} on page {page}"
            for page, text in self._cells(self._place(column))
            if any(each in (text, *text.split()) for each in self._document.pages[page - 1].unsure)
        ]
        if unsure:
            says = f"OCR is unsure of {some(unsure)}: check with view_page."
            yield Note("doubt", says, columns=(column.name,))

    def _has(self, column: Column, kind: NoteKind) -> bool:
        return column.name in _columns_with(kind, self._sheet.checks)

    def _ends_in_total(self, column: Column) -> bool:
        """Whether the column's last figure is a total that holds, if only for its section."""
        rows = self._sheet.frame.drop_nulls(column.name).select(self._sheet.kinds())
        return rows.last().collect().rows() == [("total",)] and not self._has(column, "doubt")

    def _is_total(self, amount: _Outside, total: float, terms: int) -> bool:
        """Whether the amount is the sum. That of one entry may be a second, unless it says so."""
        if not same_amount(abs(amount.value), abs(total)):
            return False
        lines = self._document.pages[amount.page - 1].text.splitlines()
        cells = (cell for line in lines if amount.text in line for cell in line.split("\t"))
        return terms > 1 or any(label and label.kind == "total" for label in map(read_label, cells))

    def _beside_a_balance(self, column: Column, outside: Sequence[_Outside]) -> list[_Outside]:
        """The amounts that are set like entries, which a chain of balances may lack at its ends."""
        balances = self._sheet.balances
        if not balances or column.name not in balances.movers:
            return []
        running = [each for each in self._sheet.columns if each.name == balances.column]
        lines = {balance.line for each in running for balance in self._outside(each)}
        return [amount for amount in outside if amount.line in lines]

    def _sum(self, column: Column) -> tuple[float, int]:
        """The sum of the column's entries, and how many of them are not zero."""
        entries = self._sheet.frame.filter(self._sheet.kinds() == "entry")
        values = entries.select(column.name).collect().to_series()
        return float(values.sum()), int((values != 0).sum())

    def _place(self, column: Column) -> int:
        """Which of the table's columns it is. The sheet lacks those at the left that are empty."""
        return self._first_filled + self._sheet.columns.index(column)

    @cached_property
    def _first_filled(self) -> int:
        """The first of the table's columns in which the sheet has a cell."""
        rows = [row.cells for n, row in enumerate(self._table.rows, 1) if n in self._used]
        places = range(len(self._table.columns))
        return next((at for at in places if any(_seen(cells[at]) for cells in rows)), 0)

    def _cells(self, at: int) -> Iterator[tuple[int, str]]:
        """The page and the text of each cell that the sheet has in this column."""
        for number, row in enumerate(self._table.rows, 1):
            if number in self._rows:
                yield row.page, _seen(row.cells[at])

    def _outside(self, column: Column) -> list[_Outside]:
        """The amounts in the column that are written like its own, and are in none of its rows."""
        at = self._place(column)
        found = [*self._in_dropped_rows(at), *self._in_no_table(at), *self._in_other_tables(at)]
        amounts = [amount for amount in found if amount.value]
        forms = {_form(text) for _, text in self._cells(at) if is_amount(text)} if amounts else ()
        return [amount for amount in amounts if _form(amount.text) in forms]

    def _in_dropped_rows(self, at: int) -> Iterator[_Outside]:
        """The cells of the rows that the sheet took for a title or a footnote."""
        for number, row in enumerate(self._table.rows, 1):
            if row.role == "row" and number not in self._used:
                yield _Outside(row.page, _seen(row.cells[at]), row=number)

    def _in_no_table(self, at: int) -> Iterator[_Outside]:
        for amount in self._table.loose:
            if _overlap((amount.left, amount.right), self._table.columns[at]):
                yield _Outside(amount.page, amount.text, y=amount.y)

    def _in_other_tables(self, at: int) -> Iterator[_Outside]:
        """What other tables have in line with the column, unless they call it something else."""
        spans = self._document.table_spans
        numbers = {number for page in self._pages for number, _, _ in spans[page]}
        for number in sorted((numbers | self._nameless_sequel()) - {self._number}):
            other = self._document.tables[number - 1]
            for place, extent in enumerate(other.columns):
                in_line = _overlap(extent, self._table.columns[at])
                if in_line and not _are_named_apart(_name(self._table, at), _name(other, place)):
                    yield from _column_of(other, number, place)

    def _nameless_sequel(self) -> set[int]:
        """The table that opens the next page without a header, unless the sheet names it anyway."""
        following = self._document.table_spans.get(self._pages[-1] + 1, ())
        if not following or following[0][0] != self._number + 1:
            return set()
        other = self._document.tables[self._number]
        is_nameless = not any(_name(other, place) for place in range(1, len(other.columns)))
        return {self._number + 1} if is_nameless and not may_continue(self._table, other) else set()


def _column_of(table: DocumentTable, number: int, at: int) -> Iterator[_Outside]:
    for index, row in enumerate(table.rows):
        if row.role == "row":
            yield _Outside(row.page, _seen(row.cells[at]), table=number, row=index)


def _seen(cell: str) -> str:
    return as_seen(cell).strip()


def _overlap(one: Extent, other: Extent) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _name(table: DocumentTable, at: int) -> str:
    """The words over a column, in the rows before the table's first amount."""
    words = []
    for row in table.rows[:_HEADER_ROWS]:
        cells = list(map(_seen, row.cells))
        if any(map(is_amount, cells[1:])):
            break
        words += cells[at].split()
    return fold(" ".join(words))


def _are_named_apart(name: str, other: str) -> bool:
    return bool(name and other) and name not in other and other not in name


def _form(text: str) -> tuple[bool, bool]:
    """How an amount is written: whether with decimals, and whether as a percentage."""
    return bool(_DECIMALS.search(text)), "%" in text


def _value(text: str) -> float | None:
    """The amount that the text is. As in prose, one mark before three digits groups thousands."""
    number = read_number(_GROUPING_MARK.sub("", text)) if is_amount(text) else None
    return None if number is None else float(number)


def _outside_doubt(column: Column, amounts: Sequence[_Outside], total: float, number: int) -> Note:
    pages = write_ranges(sorted({amount.page for amount in amounts}), _PAGE_RANGES)
    more = figure(total + sum(amount.value for amount in amounts))
    says = (
        f"Page {pages} has {counted(len(amounts), 'amount')} in line with "
        f"{clip(column.name, _NAME_LENGTH)} but outside this table "
        f"({some([amount.text for amount in amounts])}); with those, all rows would make {more}"
    )
    if tables := sorted({amount.table for amount in amounts} - {0}):
        sheets = [f"table {each}" for each in sorted([number, *tables])]
        return Note("doubt", says, "sheet", "stacks them", quoted(sheets), (column.name,))
    return Note("doubt", f"{says}. Check with read_pages.", columns=(column.name,))


def _scan_doubt(column: Column, scans: Sequence[int]) -> Note:
    says = (
        f"{clip(column.name, _NAME_LENGTH)} was read by OCR, and no printed total confirms its "
        f"sum: check page {write_ranges(scans, _PAGE_RANGES)} with view_page."
    )
    return Note("doubt", says, columns=(column.name,))
