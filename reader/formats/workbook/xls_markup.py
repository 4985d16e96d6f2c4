"""The formulas, looks, comments, hidden rows, merged cells and names of an xls file.

xlrd reads the styles. It keeps no formula and is slow on cells, so a sheet's records are walked
here (see [MS-XLS]), and xlrd only spells their formulas.
"""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reader.formats.workbook.colours import fill_of
from reader.formats.workbook.padding import with_padding
from reader.sheets.areas import Area
from reader.sheets.grid import Merge
from reader.sheets.markup import (
    ALL_MARKUP,
    BY_RULES,
    Markup,
    Style,
    joined_cells,
    relevant_styles,
    text_frame,
)

# The kinds of records.
_START, _END = 0x809, 0x0A  # of a sheet, or of a chart within it
_FORMULA, _NUMBERS = 0x06, 0xBD  # a cell with a formula; a run of cells with numbers
_CELLS = (_FORMULA, _NUMBERS, 0x203, 0x27E, 0xFD, 0x204, 0x205, 0xD6)
_SHARED = {0x4BC: 10, 0x221: 14}  # a formula of several cells, and where its code starts
_ROW, _COLUMNS, _MERGES = 0x208, 0x7D, 0xE5
_NOTE, _FILTERED, _RULES = 0x1C, 0x9B, 0x1B0
# Bits of a row's or a column's flags.
_ROW_HIDDEN, _ROW_LEVEL, _COLUMN_HIDDEN = 0x20, 0x07, 0x01
_CALCULATE_ON_LOAD = 0x02  # a bit of a formula's flags
_EMPTY_TEXT = b"\x17\x00"  # in a formula's code: ""

_SMALL_BYTES = 1_000_000  # of a file in which all formulas and bold cells are looked for
_BOLD = 700  # a font's weight


class _Formula(NamedTuple):
    row: int  # from 0
    position: int
    code: bytes


@dataclass
class _SheetRecords:
    """What a walk through a sheet's records gathers. Rows count from 1, but in formulas."""

    styles: dict[str, Style]  # those whose cells are wanted
    wants_formulas: bool
    kinds: set[int] = field(default_factory=set)
    styled: list[tuple[int, int, str]] = field(default_factory=list)  # row, position, style
    formulas: list[_Formula] = field(default_factory=list)
    blank: list[tuple[int, int]] = field(default_factory=list)  # formulas that show no result
    has_results: bool = False  # some formula has one, so a spreadsheet has computed them all
    shared: dict[bytes, bytes] = field(default_factory=dict)  # a cell's stub, and the real code
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    levels: dict[int, int] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)

    @property
    def uncomputed(self) -> list[tuple[int, int]]:
        return [] if self.has_results else self.blank

    def add(self, kind: int, record: bytes) -> None:
        self.kinds.add(kind)
        if kind in _CELLS:
            self._add_cells(kind, record)
        elif kind in _SHARED and self.formulas:
            self.shared[self.formulas[-1].code] = record[_SHARED[kind] :]
        elif kind == _ROW:
            self._add_row(record)
        elif kind == _MERGES:  # a count, then the ranges
            for top, bottom, left, right in struct.iter_unpack("<4H", record[2:]):
                self.merges.append(Merge(top + 1, left, bottom + 1, right))
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<HH4xB", record)
            if flags & _COLUMN_HIDDEN:
                self.hidden_columns.update(range(first, last + 1))

    def _add_cells(self, kind: int, record: bytes) -> None:
        row, first = struct.unpack_from("<HH", record)
        # A style's number follows the place. In a run, each cell has six bytes that open with one.
        starts = range(4, len(record) - 2, 6) if kind == _NUMBERS else (4,)
        for position, start in enumerate(starts, first):
            if (style := str(record[start] | record[start + 1] << 8)) in self.styles:
                self.styled.append((row + 1, position, style))
        if kind == _FORMULA:
            self._add_formula(row, first, record)

    def _add_formula(self, row: int, position: int, record: bytes) -> None:
        result, flags, size = struct.unpack_from("<6x8sH4xH", record)
        code = record[22 : 22 + size]
        if self.wants_formulas:
            self.formulas.append(_Formula(row, position, code))
        if not _is_placeholder(result, flags):
            self.has_results = True
        elif _EMPTY_TEXT not in code:  # which a formula may well have given
            self.blank.append((row + 1, position))

    def _add_row(self, record: bytes) -> None:
        row, flags = struct.unpack_from("<H10xB", record)
        if flags & _ROW_HIDDEN:
            self.hidden_rows.append(row + 1)
        if level := flags & _ROW_LEVEL:
            self.levels[row + 1] = level


def _is_placeholder(result: bytes, flags: int) -> bool:
    """Whether a formula's result is what a library stores: xlwt an empty text, and POI a zero."""
    is_empty_text = result.startswith(b"\x03") and result.endswith(b"\xff\xff")
    return is_empty_text or (not any(result) and bool(flags & _CALCULATE_ON_LOAD))


def inspect(data: bytes, name: str, *, everything: bool) -> tuple[list[Merge] | None, Markup]:
    """The sheet's merged cells, or None if they cannot be read, and its markup."""
    small = len(data) < _SMALL_BYTES
    with suppress(Exception):  # xlrd fails in many ways on files whose values can still be read
        book = _book(data)
        every = _styles(book)
        styles = with_padding(relevant_styles(every, everything=everything, small=small), every)
        sheet = _walk(book, name, styles, wants_formulas=everything or small)
        return sheet.merges, _markup(book, name, sheet)
    with suppress(Exception):  # most often on the styles, which merged cells do not need
        sheet = _walk(_book(data, with_styles=False), name, {}, wants_formulas=False)
        return sheet.merges, Markup(uncomputed=sheet.uncomputed, unavailable=ALL_MARKUP)
    return None, Markup(unavailable=ALL_MARKUP)


def read_names(data: bytes) -> dict[str, str]:
    """The named ranges, as `Sheet!A1:B5`."""
    names = {}
    with suppress(Exception):
        for named in _book(data).name_obj_list:
            if not named.builtin and len(boxes := named.result.value or ()) == 1:
                with suppress(AttributeError):  # it names a constant
                    sheet, _, top, bottom, left, right = next(iter(boxes)).coords
                    area = Area(top + 1, left, bottom, right - 1)
                    names[named.name] = area.name(named.book.sheet_names()[sheet])
    return names


def _book(data: bytes, *, with_styles: bool = True) -> Any:
    import xlrd  # type: ignore[import-untyped]

    quiet = io.StringIO()
    return xlrd.open_workbook(
        None,
        quiet,
        file_contents=data,
        formatting_info=with_styles,
        on_demand=True,
        ignore_workbook_corruption=True,
    )


def _walk(book: Any, name: str, styles: dict[str, Style], *, wants_formulas: bool) -> _SheetRecords:
    sheet = _SheetRecords(styles, wants_formulas)
    for kind, record in _records(book, name):
        sheet.add(kind, record)
    return sheet


def _markup(book: Any, name: str, sheet: _SheetRecords) -> Markup:
    formulas = []
    for row, at, code in sheet.formulas:
        text = _formula_text(
            book, sheet.shared.get(code, code), row, at, copied=code in sheet.shared
        )
        formulas.append((row + 1, at, text))
    notes = book.sheet_by_name(name).cell_note_map if _NOTE in sheet.kinds else {}
    comments = [(row + 1, at, note.text) for (row, at), note in notes.items()]
    cells = joined_cells(
        text_frame("style", sheet.styled),
        sheet.styles,
        text_frame("formula", formulas),
        text_frame("comment", comments),
    )
    unavailable = [BY_RULES] if _RULES in sheet.kinds else []
    if any(text == "?" for _, _, text in formulas):
        unavailable.append("the text of some formulas, shown as =?")
    return Markup(
        cells,
        hidden_rows=sheet.hidden_rows,
        hidden_columns=sheet.hidden_columns,
        filtered=_FILTERED in sheet.kinds,
        levels=sheet.levels,
        uncomputed=sheet.uncomputed,
        unavailable=", nor ".join(unavailable),
    )


def _records(book: Any, name: str) -> Iterator[tuple[int, bytes]]:
    """The kind and content of each record of the sheet, but not of the charts within it."""
    at, depth = book._sh_abs_posn[book.sheet_names().index(name)], 0
    while True:
        kind, size = struct.unpack_from("<HH", book.mem, at)
        at += 4 + size
        if kind == _START:
            depth += 1
        elif kind == _END:
            depth -= 1
        if not depth:
            return
        if depth == 1:
            yield kind, book.mem[at - size : at]


def _formula_text(book: Any, code: bytes, row: int, at: int, *, copied: bool) -> str:
    """The formula's text, or `?` if xlrd cannot spell it: the cell is still no typed value."""
    from xlrd import formula

    kind = formula.FMLA_TYPE_SHARED if copied else formula.FMLA_TYPE_CELL
    with suppress(Exception):
        text = formula.decompile_formula(book, code, len(code), kind, row, at)
        if "SHARED FMLA" not in text:  # it writes 1 as 1.0, and another sheet's A1 as A1:A1
            return re.sub(r"(?<=\d)\.0\b|(?<=!)([$\w]+):\1\b", r"\1", text)
    return "?"


def _styles(book: Any) -> dict[str, Style]:
    def colour(index: int) -> str:
        return bytes(book.colour_map.get(index) or ()).hex()

    found = {}
    for number, style in enumerate(book.xf_list):
        font, format = book.font_list[style.font_index], book.format_map.get(style.format_key)
        painted = style.background.fill_pattern and colour(style.background.pattern_colour_index)
        code = format.format_str if format else ""
        found[str(number)] = Style(
            code if code and code.lower() != "general" else None,
            fill_of(painted or None, colour(font.colour_index)),
            font.weight >= _BOLD or bool(style.border.top_line_style),
            bool(font.struck_out),
        )
    return found
