"""The formulas, looks, comments, hidden rows and named ranges of an xls file.

xlrd reads the styles. It keeps no formula and is slow on cells, so a sheet's records are walked
here (see [MS-XLS]), and xlrd only spells their formulas.
"""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reader.formats.workbook.colours import fill_of
from reader.sheets.areas import Area
from reader.sheets.markup import BY_RULES, Markup, Style, marked_cells, placed, telling

_FORMULA, _NUMBERS, _ROW, _COLUMNS = 0x06, 0xBD, 0x208, 0x7D
_SHARED = {0x4BC: 10, 0x221: 14}  # a formula of several cells, and where its code starts
_CELLS = (_FORMULA, 0x203, 0x27E, 0xFD, 0x204, 0x205, 0xD6)
_START, _END, _NOTE, _FILTERED, _RULES = 0x809, 0x0A, 0x1C, 0x9B, 0x1B0
_SMALL_BYTES = 1_000_000


def read_markup(data: bytes, name: str, *, everything: bool) -> Markup:
    try:
        return _markup(_book(data), name, everything, small=len(data) < _SMALL_BYTES)
    except Exception:  # xlrd fails in many ways on files whose values can still be read
        return Markup(untold="formulas, formats, comments, fills or hidden rows; save it as xlsx")


def read_names(data: bytes) -> dict[str, str]:
    names = {}
    with suppress(Exception):
        for named in _book(data).name_obj_list:
            if not named.builtin and len(boxes := named.result.value or ()) == 1:
                with suppress(AttributeError):  # it names a constant
                    sheet, _, top, bottom, left, right = next(iter(boxes)).coords
                    area = Area(top + 1, left, bottom, right - 1)
                    names[named.name] = area.name(named.book.sheet_names()[sheet])
    return names


def _book(data: bytes) -> Any:
    import xlrd  # type: ignore[import-untyped]

    quiet = io.StringIO()
    return xlrd.open_workbook(None, quiet, file_contents=data, formatting_info=True, on_demand=True)


def _markup(book: Any, name: str, everything: bool, *, small: bool) -> Markup:
    styles = telling(_styles(book), everything=everything, small=small)
    styled, written, shared, hidden = [], [], {}, []
    levels: dict[int, int] = {}
    unseen: set[int] = set()
    kinds = set()
    for kind, record in _records(book, name):
        kinds.add(kind)
        if kind in _CELLS or kind == _NUMBERS:
            row, first = struct.unpack_from("<HH", record)
            for at, start in enumerate(range(4, len(record) - 2, 6) if kind == _NUMBERS else (4,)):
                if (style := str(record[start] | record[start + 1] << 8)) in styles:
                    styled.append((row + 1, first + at, style))
            if kind == _FORMULA and (everything or small):
                written.append(
                    (row, first, record[22 : 22 + int.from_bytes(record[20:22], "little")])
                )
        elif kind in _SHARED and written:
            shared[written[-1][2]] = record[_SHARED[kind] :]
        elif kind == _ROW:
            row = int.from_bytes(record[:2], "little") + 1
            hidden += [row] * bool(record[12] & 0x20)
            levels |= {row: record[12] & 7} if record[12] & 7 else {}
        elif kind == _COLUMNS and record[8] & 1:
            first, last = struct.unpack_from("<HH", record)
            unseen.update(range(first, last + 1))
    formulas = [
        (row + 1, at, _spelt(book, shared.get(code, code), row, at, copied=code in shared))
        for row, at, code in written
    ]
    notes = book.sheet_by_name(name).cell_note_map if _NOTE in kinds else {}
    comments = [(row + 1, at, note.text) for (row, at), note in notes.items()]
    cells = marked_cells(
        placed("style", styled), styles, placed("formula", formulas), placed("comment", comments)
    )
    untold = [BY_RULES] * (_RULES in kinds)
    untold += ["the text of some formulas, shown as =?"] * any(own == "?" for *_, own in formulas)
    return Markup(cells, hidden, unseen, _FILTERED in kinds, levels, untold=", nor ".join(untold))


def _records(book: Any, name: str) -> Iterator[tuple[int, bytes]]:
    """Those of the sheet itself, not of the charts within it."""
    at, depth = book._sh_abs_posn[book.sheet_names().index(name)], 0
    while True:
        kind, size = struct.unpack_from("<HH", book.mem, at)
        at += 4 + size
        depth += (kind == _START) - (kind == _END)
        if not depth:
            return
        if depth == 1:
            yield kind, book.mem[at - size : at]


def _spelt(book: Any, code: bytes, row: int, at: int, *, copied: bool) -> str:
    """`?` for a formula that xlrd cannot spell, which is still no typed value."""
    from xlrd import formula

    kind = formula.FMLA_TYPE_SHARED if copied else formula.FMLA_TYPE_CELL
    with suppress(Exception):
        spelt = formula.decompile_formula(book, code, len(code), kind, row, at)
        if "SHARED FMLA" not in spelt:  # it writes 1 as 1.0, and another sheet's A1 as A1:A1
            return re.sub(r"(?<=\d)\.0\b|(?<=!)([$\w]+):\1\b", r"\1", spelt)
    return "?"


def _styles(book: Any) -> dict[str, Style]:
    def colour(index: int) -> str:
        return bytes(book.colour_map.get(index) or ()).hex()

    found = {}
    for number, style in enumerate(book.xf_list):
        font, format = book.font_list[style.font_index], book.format_map.get(style.format_key)
        painted = style.background.fill_pattern and colour(style.background.pattern_colour_index)
        found[str(number)] = Style(
            code if (code := format and format.format_str) and code.lower() != "general" else None,
            fill_of(painted or None, colour(font.colour_index)),
            font.weight >= 700 or bool(style.border.top_line_style),
            bool(font.struck_out),
        )
    return found
