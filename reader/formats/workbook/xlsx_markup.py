"""The formulas, looks, comments and hidden rows of an xlsx sheet, found by searching its XML."""

import html
import re

import polars as pl

from reader.formats.workbook.xlsx_cells import SheetXml, find_cells, search
from reader.sheets.formulas import moved
from reader.sheets.markup import BY_RULES, PLACE, Markup, joined_cells, relevant_styles, text_frame

_SMALL_BYTES = 2_000_000  # of XML: about 5,000 rows
_HIDDEN = r' hidden="(?:1|true)"'


def read_markup(sheet: SheetXml, *, everything: bool) -> Markup:
    """The sheet's markup: of all cells if `everything`, else what bears on its reading."""
    package, xml = sheet.package, sheet.xml
    tables, comments = (
        package.tables(sheet.name),
        text_frame("comment", package.comments(sheet.name)),
    )
    if not sheet.has_addresses:
        unavailable = "formulas, formats, fills or hidden rows, since its cells have no addresses"
        return Markup(
            joined_cells(pl.DataFrame(), {}, comments), tables=tables, unavailable=unavailable
        )
    small = sheet.size < _SMALL_BYTES
    styles = relevant_styles(package.styles, everything=everything, small=small)
    styled = pl.DataFrame()
    if styles:
        style = rf' s="(?:{"|".join(styles)})"'
        cells = find_cells(xml, style, rf"<c[^>]*{style}(?:[^>]*[^/])?>\s*<[^/]")
        styled = cells.select(*PLACE, style=pl.col("xml").str.extract(r' s="([0-9]+)"'))
    rows = search(xml, "hidden=|outlineLevel=", r"<row [^>]*(?:hidden|outlineLevel)=[^>]*")
    number = rows.str.extract(r' r="([0-9]+)"').cast(pl.Int64)
    level = rows.str.extract(r'outlineLevel="([1-9])"').cast(pl.Int64)
    return Markup(
        joined_cells(styled, styles, _formulas(xml, everything or small), comments),
        hidden_rows=number.filter(rows.str.contains(_HIDDEN)).drop_nulls().to_list(),
        hidden_columns=_hidden_columns(xml[0]) if everything else (),
        filtered=b"<filterColumn" in sheet.after_cells or package.filters_a_table(sheet.name),
        levels={row: depth for row, depth in zip(number, level, strict=True) if row and depth},
        tables=tables,
        unavailable=BY_RULES if b"<conditionalFormatting" in sheet.after_cells else "",
    )


def _formulas(xml: pl.Series, every: bool) -> pl.DataFrame:
    """Every formula, or only the sums. One that was copied along is written out only once."""
    start = r"(?:SUM|SUBTOTAL|AGGREGATE)\("
    formula = (
        r"<f(?: [^>]*)?/>|<f(?: [^>]*)?>[^<]*" if every else rf"<f(?: [^>]*)?>[^<]*{start}[^<]*"
    )
    cells = find_cells(xml, "</f>" if every else start, rf"<c [^>]*>\s*(?:{formula})")
    written = cells.select(
        *PLACE,
        text=pl.col("xml").str.extract(r"([^>]*)$"),
        shared=pl.col("xml").str.extract(r'<f [^>]*si="([0-9]+)"'),
    )
    found, first = [], {}
    for row, position, text, shared in written.iter_rows():
        if text:
            found.append((row, position, html.unescape(text).replace("_xlfn.", "")))
            first[shared] = found[-1]
        elif shared and shared in first:
            top, left, text = first[shared]
            found.append((row, position, moved(text, row - top, position - left)))
    return text_frame("formula", found)


def _hidden_columns(opening: str) -> set[int]:
    tags = (tag for tag in re.findall("<col [^>]*", opening) if re.search(_HIDDEN, tag))
    ends = (dict(re.findall(r'(min|max)="([0-9]{1,5})"', tag)) for tag in tags)
    return {at for end in ends for at in range(int(end["min"]) - 1, int(end["max"]))}
