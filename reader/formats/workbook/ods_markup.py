"""The formulas, looks, comments, hidden rows and named ranges of an ods file."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.formats.workbook.colours import fill_of
from reader.formats.workbook.ods_xml import repeats, rows_of
from reader.formats.workbook.padding import with_padding
from reader.sheets.limits import MAX_COLUMNS
from reader.sheets.markup import BY_RULES, Markup, Style, joined_cells, relevant_styles, text_frame

_SMALL_BYTES = 5_000_000  # of XML in which bold cells are looked for
_MOST_DIGITS = 255  # as long as a number format may be
_CELL = re.compile(r"(?s)<table:((?:covered-)?table-cell)([^>]*?)(?:/>|>(.*?)</table:\1>)")
_BARE_FORMULA = re.compile(rb'formula="[^"]*"[^>]*>(?!\s*<text:p)')
_FILLED = re.compile(rb"value-type=|formula=|<office:annotation")
_PARTS = {"day": "dd", "month": "mm", "year": "yyyy", "hours": "hh", "minutes": "mm"}
_PARTS |= {"seconds": "ss", "day-of-week": "ddd", "text-content": "@"}


class _Column(NamedTuple):
    style: str  # of those of its cells that name none
    is_hidden: bool


def read_markup(content: bytes, common: bytes, name: str, *, everything: bool) -> Markup:
    """The markup of one sheet. `content` is content.xml, and `common` is styles.xml."""
    small = len(content) < _SMALL_BYTES
    opening = (common + content[: max(content.find(b"<office:body"), 0)]).decode()
    every = _styles(opening)
    styles = with_padding(relevant_styles(every, everything=everything, small=small), every)
    columns = list(_columns(content, name))
    names = [f'style-name="{key}"' for key in styles]
    wanted = re.compile("|".join(["formula=", "<office:annotation", *map(re.escape, names)]))
    by_column = any(column.style in styles for column in columns)
    found: dict[str, list[tuple[int, int, str]]] = {"style": [], "formula": [], "comment": []}
    hidden: list[int] = []
    filtered = False
    for rows, tag, cells in _filled_rows(content, name):
        if b'visibility="collapse"' in tag or b'visibility="filter"' in tag:
            hidden += rows
            filtered |= b'visibility="filter"' in tag
        if by_column or wanted.search(cells.decode()):
            for position, key, text in _marks(cells.decode(), columns):
                if key != "style" or text in styles:
                    found[key] += [(row, position, text) for row in rows]
    styled, *others = (text_frame(key, marks) for key, marks in found.items())
    unavailable = BY_RULES if b"<calcext:conditional-format " in content else ""
    unseen = {at for at, column in enumerate(columns) if column.is_hidden}
    marked, uncomputed = joined_cells(styled, styles, *others), list(_uncomputed(content, name))
    return Markup(marked, hidden, unseen, filtered, uncomputed=uncomputed, unavailable=unavailable)


def _uncomputed(content: bytes, name: str) -> Iterator[tuple[int, int]]:
    """The places of the formulas without a value. One that gave "" has an empty paragraph."""
    if not _BARE_FORMULA.search(content):
        return
    for rows, _, cells in _filled_rows(content, name):
        for at, tag, inside in cells_of(cells.decode()):
            if "formula=" in tag and "value=" not in tag and "<text:p" not in inside:
                yield from ((row, at) for row in rows)


def _filled_rows(content: bytes, name: str) -> Iterator[tuple[range, bytes, bytes]]:
    """The numbers, tag and cells of each run of equal rows that is not empty."""
    for sheet, last, tag, cells in rows_of(content):
        if sheet == name and _FILLED.search(cells):
            yield range(last - repeats(tag) + 1, last + 1), tag, cells


def read_names(content: bytes) -> dict[str, str]:
    """Named ranges and database ranges, as `Sheet!A1:B5`."""
    tags = re.findall(rb"<table:(?:named|database)-range ([^>]*)", content)
    return {
        attributes["name"]: _in_a1(
            attributes.get("cell-range-address") or attributes.get("target-range-address", "")
        )
        for attributes in (_attributes(tag.decode()) for tag in tags)
        if not attributes.get("name", "__").startswith("__")
    }


def cells_of(row: str) -> Iterator[tuple[int, str, str]]:
    """The position, tag and content of each cell that is not empty."""
    position = 0
    for _, tag, inside in _CELL.findall(row):
        start, position = position, min(position + repeats(tag.encode()), MAX_COLUMNS)
        if inside or "value-type=" in tag or "formula=" in tag:
            yield from ((at, tag, inside) for at in range(start, position))


def _marks(cells: str, columns: list[_Column]) -> Iterator[tuple[int, str, str]]:
    """Each style, formula and comment in a row: its position, which of them it is, and its text."""
    for at, tag, inside in cells_of(cells):
        attributes = _attributes(tag)
        column_style = columns[at].style if at < len(columns) else ""
        yield at, "style", attributes.get("style-name") or column_style
        if formula := attributes.get("formula", "").partition("=")[2]:
            yield at, "formula", re.sub(r'"[^"]*"|\[([^\]]*)\]', _reference, formula)
        if note := re.search(r"(?s)<office:annotation.*</office:annotation>", inside):
            lines = re.findall(r"(?s)<text:p\b[^>]*>(.*?)</text:p>", note[0])
            yield at, "comment", html.unescape(re.sub("<[^>]*>", "", "\n".join(lines)))


def _reference(found: re.Match[str]) -> str:
    return _in_a1(found[1]) if found[1] else found[0]


def _in_a1(address: str) -> str:
    """An address like `$Sheet.A1:.B5` as `Sheet!A1:B5`."""
    first, colon, last = address.partition(":")
    sheet, _, cell = first.lstrip("$").rpartition(".")
    cells = f"{cell}{colon}{last.rpartition('.')[2]}"
    return f"{sheet}!{cells}" if sheet else cells


def _columns(content: bytes, name: str) -> Iterator[_Column]:
    """The sheet's columns from the left."""
    sheet = ""
    for column, tag in re.findall(rb"<table:table(-column)? ([^>]*)", content):
        attributes = _attributes(tag.decode())
        if not column:
            sheet = attributes.get("name", "")
        elif sheet == name:
            style = attributes.get("default-cell-style-name", "")
            yield from [_Column(style, attributes.get("visibility") == "collapse")] * min(
                repeats(tag), MAX_COLUMNS
            )


def _styles(xml: str) -> dict[str, Style]:
    formats = {
        _attributes(tag).get("name"): _format(tag, inside)
        for _, tag, inside in re.findall(r"(?s)<number:(\w+-style) ([^>]*)>(.*?)</number:\1>", xml)
    }
    by_name: dict[str, dict[str, str]] = {}
    for style in re.findall(r"(?s)<style:style [^>]*?(?:/>|>.*?</style:style>)", xml):
        attributes = _attributes(style)
        if attributes.get("family") == "table-cell":
            inherited = by_name.get(attributes.get("parent-style-name", ""), {})
            by_name[attributes.get("name", "")] = inherited | attributes
    return {
        name: Style(
            formats.get(attributes.get("data-style-name")),
            fill_of(attributes.get("background-color", "")[1:], attributes.get("color", "")[1:]),
            attributes.get("font-weight") == "bold"
            or attributes.get("border-top", "none") != "none",
            attributes.get("text-line-through-style", "none") != "none",
        )
        for name, attributes in by_name.items()
    }


def _format(tag: str, inside: str) -> str | None:
    """A number format, near enough to Excel's spelling of it."""
    code = ""
    for part, details, text in re.findall(r"<number:([\w-]+)([^>]*)>([^<]*)", inside):
        attributes = _attributes(details)
        zeros = int(attributes.get("min-integer-digits", 1))
        if part == "number" and (zeros > 1 or "decimal-places" in attributes):
            code += "#,##" if "grouping" in attributes else ""
            code += "0" * (min(zeros, _MOST_DIGITS) - 1)
            code += f"{0:.{int(attributes.get('decimal-places', 0))}f}"
        else:
            code += _PARTS.get(part) or html.unescape(text)
    elapsed = 'truncate-on-overflow="false"' in tag
    return (code.replace("hh", "[h]") if elapsed else code) or None


def _attributes(tag: str) -> dict[str, str]:
    return {key: html.unescape(value) for key, value in re.findall(r':([\w-]+)="([^"]*)"', tag)}
