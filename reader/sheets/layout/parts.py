"""Splits a grid into what lies above the table, its header, its body and what lies below."""

from collections.abc import Iterator, Sequence
from itertools import chain

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import some
from reader.sheets.grid import Grid, Merge, without_blank_rows
from reader.sheets.layout import cues, footnotes
from reader.sheets.layout.header import SheetHeader, could_be_entry, find_details, find_header
from reader.sheets.layout.lines import SheetLine, read_lines
from reader.sheets.layout.naming import header_labels
from reader.sheets.table import ROW
from reader.sheets.thresholds import MIN_SEARCHED_LINES, SEARCHED_CELLS, SEARCHED_LINES

_LINES_AT_FAR_HEADER = 10  # read from a header_row that lies beyond the searched lines
_ROWS_SUGGESTED = 3  # in the error about a header_row that is blank
_BRACKETED = r"^\s*\( ?([0-9][0-9.,'’\s]*)\)\s*$"


def _searched(piece: pl.DataFrame) -> int:
    """How many lines to look at: fewer of a very wide table, since Python visits each cell."""
    return max(MIN_SEARCHED_LINES, min(SEARCHED_LINES, SEARCHED_CELLS // piece.width))


def _header_guess(rows: str) -> Note:
    return Note("guess", f"{rows} read as the header", "header_row", "overrides")


def _guessed_header(
    lines: Sequence[SheetLine], merges: Sequence[Merge], known: int | None
) -> SheetHeader:
    """The header that the rules find, unless it lacks the row `known`: then it starts there."""
    header = find_header(lines, merges)
    if not known or any(line.row == known for line in header.lines):
        return header
    if not (rest := [line for line in lines if line.row >= known]):
        return header
    found = find_header(rest, merges).lines
    return SheetHeader(found if found[:1] == rest[:1] else rest[:1], rest[0].row)


def _given_header(lines: Sequence[SheetLine], row: int) -> SheetHeader:
    """The header in the row that the caller named."""
    if found := [line for line in lines if line.row == row]:
        return SheetHeader(found, row)
    near = sorted(lines, key=lambda line: abs(line.row - row))[:_ROWS_SUGGESTED]
    raise ReaderError(
        f"has no header in row {row}: rows with cells include "
        f"{some(sorted(line.row for line in near))}. Set header_row to the row of "
        "the names, or to 0 for none."
    )


class Layout:
    """The parts of one table. `below` and the notes are known once `body` has been run through."""

    def __init__(self, grid: Grid, header_row: int | None, known: int | None = None) -> None:
        """Finds the header, unless `header_row` gives it. `known` is a guess made beforehand."""
        self.labels: dict[int, str] = {
            at: name for at, name in enumerate(grid.names or ()) if name is not None
        }
        self.header: Sequence[SheetLine] = ()
        self.above: Sequence[SheetLine] = ()
        self.below: Sequence[SheetLine] = ()
        self._repeats: list[int] = []
        self._grid = grid
        self._guessed = header_row is None
        self._first_row = 1
        self._details: Sequence[SheetLine] = ()
        self._lacks_entries = False
        self._may_be_entry: SheetLine | None = None  # the header's last line, if it is in doubt
        self._legend: SheetLine | None = None
        self._unread: Iterator[pl.DataFrame] | None = self._pieces()
        if grid.names is not None:
            if header_row not in (None, 1):
                raise ReaderError("names its columns itself. Leave out header_row.")
        elif (first := next(self._unread, None)) is not None:
            self._unread = chain([first], self._unread)
            self._find_top(first, header_row, known)

    @property
    def header_rows(self) -> list[int]:
        return [1] if self._grid.names is not None else [line.row for line in self.header]

    def body(self) -> Iterator[pl.DataFrame]:
        """The rows of data, in pieces."""
        pieces, self._unread = self._unread or self._pieces(), None
        if self._grid.names is not None:
            yield from pieces
            return
        self._repeats = []
        held, whole = None, True  # a piece is held back until it is known not to be the last
        for piece in pieces:
            piece = self._without_repeats(piece.slice(piece[ROW].search_sorted(self._first_row)))
            if held is not None and piece.height < SEARCHED_LINES:
                piece = pl.concat([held, piece], how="diagonal")
            elif held is not None:
                whole = False
                yield held
            held = piece
        if held is not None:
            last = read_lines(held.tail(_searched(held)))
            self._lacks_entries = whole and footnotes.holds_no_entries(last, self.labels)
            width = len(self.labels)
            self.below = last if self._lacks_entries else footnotes.find_footnotes(last, width)
            held = held.filter(pl.col(ROW) < self.below[0].row) if self.below else held
            if held.height:
                yield self._without_brackets(held) if whole else held

    def notes(self) -> list[Note]:
        """What was guessed or left out."""
        notes = self._header_notes() if self._guessed else []
        if self._may_be_entry:
            row = self._may_be_entry.row
            # `header_row` refuses a blank row, and 0 reads the sheet without a header.
            above = row - 1 if any(n.row == row - 1 for n in (*self.above, *self.header)) else 0
            says = f"Row {row} is read as names, but could be an entry, which the result lacks"
            notes.append(Note("doubt", says, "header_row", "counts it", str(above)))
        if self._lacks_entries:
            says = (
                f"The table has no entries, only a total or a footer from row {self.below[0].row}"
            )
            notes.append(Note("omission", says, "header_row", "shows every row", "0"))
        if self._details:
            rows = f"{self._details[0].row}-{self._details[-1].row}"
            says = f"Rows {rows} describe the columns, and are not read as data."
            notes.append(Note("omission", says))
        if self._legend:
            cause = f"row {self._legend.row} says what the brackets mean"
            notes.append(Note("guess", f"Numbers in brackets are read as positive, since {cause}."))
        if self._repeats:
            says = f"Rows that repeat the header are left out: {some(self._repeats)}."
            notes.append(Note("omission", says))
        return notes

    def _header_notes(self) -> list[Note]:
        """The note on a guessed header, unless it is plainly the first row."""
        rows = self.header_rows
        if not rows:
            return [Note("guess", "No header row was found", "header_row", "sets one")]
        if len(rows) > 1:
            return [_header_guess(f"Rows {rows[0]}-{rows[-1]} are")]
        if self.above or any(map(cues.has_amounts, self.header)):
            return [_header_guess(f"Row {rows[0]} is")]
        return []

    def _pieces(self) -> Iterator[pl.DataFrame]:
        pieces = self._grid.pieces()
        if self._grid.names is not None:  # a record of nulls is still a record
            return pieces
        return (piece for piece in map(without_blank_rows, pieces) if piece.height)

    def _find_top(self, piece: pl.DataFrame, header_row: int | None, known: int | None) -> None:
        """Sets the header, what lies above it, and the body's first row, from the first piece."""
        if header_row == 0:
            return
        lines = read_lines(piece.head(_searched(piece)))
        if header_row is not None:
            if lines and header_row > lines[-1].row:
                lines += read_lines(
                    piece.filter(pl.col(ROW) >= header_row).head(_LINES_AT_FAR_HEADER)
                )
            self._take_header(_given_header(lines, header_row), lines)
        elif lines:
            self._take_header(_guessed_header(lines, self._grid.merges, known), lines)
            self._skip_details(lines)
            if self.header and could_be_entry(lines, self.header[-1], self._grid.merges):
                self._may_be_entry = self.header[-1]

    def _take_header(self, header: SheetHeader, lines: Sequence[SheetLine]) -> None:
        self.header = header.lines
        self.above = [line for line in lines if line.row < header.first_row]
        naming = [line for line in self.header[1:] if not cues.is_filler(line)]
        self.labels = header_labels([*self.header[:1], *naming], lines, self._grid.merges)
        self._first_row = self.header[-1].row + 1 if self.header else header.first_row

    def _skip_details(self, lines: Sequence[SheetLine]) -> None:
        """Moves the rows that describe the columns of a time series above the table."""
        if len(self.header) == 1:
            self._details = find_details(lines, len(self.above) + 1)
        if self._details:
            self.above = [*self.above, *self._details]
            self._first_row = self._details[-1].row + 1

    def _without_brackets(self, table: pl.DataFrame) -> pl.DataFrame:
        """The table with `(120)` as 120 if a footnote explains the brackets, which else negate."""
        legend = footnotes.bracket_legend(self.below)
        cells = pl.exclude(ROW)
        if not legend or not any(table.select(cells.str.contains(_BRACKETED).any()).row(0)):
            return table
        self._legend = legend
        return table.with_columns(cells.str.replace(_BRACKETED, "${1}"))

    def _without_repeats(self, piece: pl.DataFrame) -> pl.DataFrame:
        """The piece without the header, which exports repeat on each page or when joined."""
        for line in self.header:
            names = {str(at): cell.text for at, cell in line.cells.items()}
            has_word = any(cell.kind == "word" for cell in line.cells.values())
            if len(names) < 2 or not has_word or not names.keys() <= set(piece.columns):
                continue
            last = str(max(line.cells))
            alike = piece[last].str.starts_with(names[last])
            if alike.any():
                same = (pl.col(at).str.strip_chars() == name for at, name in names.items())
                rows = piece.filter(alike).filter(*same)[ROW].to_list()
                self._repeats = sorted(self._repeats + rows)
                piece = piece.filter(~pl.col(ROW).is_in(rows))
        return piece
