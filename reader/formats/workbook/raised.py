"""Cells whose text has a raised part. fastexcel joins the parts, so 10⁶ would be the number 106."""

import html
import re
from collections.abc import Iterable, Iterator

import polars as pl

from reader.formats.workbook.ods_markup import cells_of
from reader.formats.workbook.ods_xml import repeats, rows_of
from reader.sheets.table import ROW

_ODS_STYLE = rb'(?s)style:name="([^"]*)"[^>]*>\s*<[^>]*text-position="(?:super|[1-9])'
_ODS_RUN = r'(?:<text:span [^>]*style-name="([^"]*)"[^>]*|<[^>]*)>([^<]*)'
XLSX_HINT = 'val="superscript"'


def in_xlsx(text: str) -> str | None:
    """The text with its raised figures, from the XML of a shared or an inline text."""
    runs = re.findall(r"(?s)<r>(.*?)<t(?: [^>]*)?>([^<]*)", text)
    return (
        with_raised_figures((run, XLSX_HINT in look) for look, run in runs)
        if XLSX_HINT in text
        else None
    )


def in_ods(content: bytes, name: str) -> pl.DataFrame:
    """The places and texts of a sheet's cells that have raised figures."""
    schema = {ROW: pl.Int64(), "position": pl.Int64(), "text": pl.String()}
    return pl.DataFrame(list(_ods_cells(content, name)), schema=schema, orient="row")


def _ods_cells(content: bytes, name: str) -> Iterator[tuple[int, int, str]]:
    opening = content[: max(content.find(b"<office:body"), 0)]
    styles = {style.decode() for style in re.findall(_ODS_STYLE, opening)}
    for sheet, last, tag, cells in rows_of(content) if styles else ():
        if sheet != name or b"<text:span" not in cells:
            continue
        for at, _, inside in cells_of(cells.decode()):
            runs = re.findall(_ODS_RUN, inside.rpartition("</office:annotation>")[2])
            if text := with_raised_figures((run, style in styles) for style, run in runs):
                yield from ((last - up, at, text) for up in range(repeats(tag)))


def with_raised_figures(runs: Iterable[tuple[str, bool]]) -> str | None:
    """The runs as one text, or None without figures at both heights: `m2` misleads nobody."""
    from reader.formats.word import symbols

    text, heights = "", set()
    for run, is_raised in runs:
        run = html.unescape(run)
        text += symbols.raised(run, text) if is_raised else run
        heights |= {is_raised} if re.search("[0-9]", run) else set()
    return text if len(heights) == 2 else None
