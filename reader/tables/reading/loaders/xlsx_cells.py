"""What fastexcel does not tell about an xlsx sheet, found by searching the sheet's XML.

The XML is searched, not parsed: few cells are of interest, and parsing takes many times longer.
"""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.tables.reading import limits
from reader.tables.reading.grid import Merge, letters, position_of, some
from reader.tables.reading.loaders.xlsx_package import Package
from reader.tables.table import ROW
from reader.workspace.names import clip

_FAR_ROWS, _FAR_COLUMNS = 5_000, 100  # an empty stretch that no table has inside it
_MAX_FAR_CELLS = 100
_KNOWN_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
_FORMULA = r"<f(?:[^>]*/>|[^>]*>[^<]*</f>)\s*"
# Numbers that fastexcel's text rounds, or that look like thousands.
_INEXACT = r"-?(?:[0-9]{1,3}\.[0-9]{3}|[0-9]*\.[0-9]{10,}|[0-9]{16,}|[0-9.]+[eE][-+]?[0-9]+)<"


@dataclass(frozen=True)
class Findings:
    # Cells to correct: `_row`, `position`, `text`, `number`. None if the XML cannot tell.
    exact: pl.DataFrame | None = None
    merges: Sequence[Merge] = ()
    notes: Sequence[str] = ()
    mended: bytes | None = None  # a workbook to load instead, if this one would fail


def inspect_sheet(package: Package, name: str) -> Findings:
    data = original = package.sheet_xml(name)
    if prefixed := re.search(rb"<(\w+:)worksheet", data[:2000]):
        data = data.replace(b"<" + prefixed[1], b"<").replace(b"</" + prefixed[1], b"</")
    merges = [
        Merge(int(top), position_of(left.decode()), int(bottom), position_of(right.decode()))
        for left, top, right, bottom in re.findall(
            rb'<mergeCell ref="([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)"',
            data[data.rfind(b"</sheetData>") :],
        )
    ]
    first_cell = re.search(rb"<c[ >][^>]*", data)
    if not first_cell or b' r="' not in first_cell[0]:  # cells need not say where they are
        return Findings(merges=merges)
    xml = pl.Series([data]).cast(pl.String)
    notes = []
    if far := _far_cells(xml, data):
        xml = xml.str.replace_all(rf'(?s)<c [^>]*r="(?:{"|".join(far)})"[^>]*>.*?</c>', "")
        notes.append(f"Cells far outside the table are left out: {some(far)}.")
    errors = _cells(xml, r't="e"', rf'<c [^>]*t="e"[^>]*>\s*(?:{_FORMULA})?<v>[^<]+')
    failing = not errors["value"].is_in(_KNOWN_ERRORS).all()
    uncomputed = _uncomputed(xml, package.awaits_calculation)
    if uncomputed.height:
        notes.append(_uncomputed_note(uncomputed))
    if hidden := _search(xml, r' hidden="(?:1|true)"', r'<row [^>]*hidden="(?:1|true)"[^>]*').len():
        notes.append(f"Rows that the sheet hides are included ({hidden:,}).")
    exact = pl.concat(
        [
            _numbers(xml, package.padded_styles()),
            errors.select(ROW, "position", text="value"),
            uncomputed.select(ROW, "position"),
        ],
        how="diagonal",
    ).unique([ROW, "position"], keep="last")
    mended = None
    if far or failing or data is not original:
        as_text = xml.str.replace_all(' t="e"', ' t="str"', literal=True)
        mended = package.with_sheet(name, as_text.cast(pl.Binary).item())
    return Findings(exact, merges, notes, mended)


def _search(xml: pl.Series, hint: str, pattern: str) -> pl.Series:
    """`hint` is far quicker to look for, and most sheets do not have it."""
    if not xml.str.contains(hint).item():
        return pl.Series("xml", [], pl.String)
    return xml.str.extract_all(pattern).explode().drop_nulls().alias("xml")


def _cells(xml: pl.Series, hint: str, pattern: str) -> pl.DataFrame:
    cell = pl.col("xml")
    cells = _search(xml, hint, pattern).to_frame()
    cells = cells.with_columns(at=cell.str.extract(r' r="[A-Z]{1,3}[0-9]{1,9}"', 0)).drop_nulls()
    place = pl.col("at").str.slice(4).str.strip_suffix('"')
    cells = cells.with_columns(at=place.str.strip_chars_end("0123456789"), place=place)
    known = {name: position_of(name) for name in cells["at"].unique()}
    return cells.select(
        "xml",
        "place",
        pl.col("place").str.strip_prefix(pl.col("at")).cast(pl.Int64).alias(ROW),
        position=pl.col("at").replace_strict(known).cast(pl.Int64),
        value=cell.str.extract("<v>[^<]*", 0).str.slice(3),
    )


def _numbers(xml: pl.Series, padded: dict[str, int]) -> pl.DataFrame:
    value = pl.col("value")
    cells = _cells(xml, f"<v>{_INEXACT}", rf"<c [^>]*>\s*(?:{_FORMULA})?<v>{_INEXACT}")
    cells = cells.with_columns(text=pl.when(value.str.contains("^-?[0-9]{16,}$")).then(value))
    if padded:
        style = rf' s="(?:{"|".join(padded)})"'
        codes = _cells(xml, style, rf"<c[^>]*{style}[^>]*>\s*(?:{_FORMULA})?<v>[0-9]+<")
        width = pl.col("xml").str.extract(r' s="([0-9]+)"').replace_strict(padded)
        cells = pl.concat([cells, codes.with_columns(text=value.str.zfill(width.cast(pl.Int64)))])
    return cells.filter(~pl.col("xml").str.contains(' t="[^n]')).select(
        ROW, "position", "text", number=value.cast(pl.Float64, strict=False)
    )


def _uncomputed(xml: pl.Series, awaits_calculation: bool) -> pl.DataFrame:
    """Formulas with no result: openpyxl stores none, and XlsxWriter stores 0 for each."""
    value = pl.col("value")
    results = r"<v>[^<]*" if awaits_calculation else r"<v></v>"
    formulas = _cells(xml, "<f[ >]", rf"<c [^>]*>\s*{_FORMULA}(?:{results}|<v ?/>|</c>)")
    empty_text = pl.col("xml").str.contains(' t="str"') & (not awaits_calculation)
    missing = (value.fill_null("") == "") & ~empty_text
    return formulas.filter(missing | (value == "0").all().over("position") & (value == "0"))


def _uncomputed_note(cells: pl.DataFrame) -> str:
    formula = re.search("<f[^>]*>([^<]*)", cells["xml"][0])
    example = f"{cells['place'][0]}: ={clip(html.unescape(formula[1]), 40)}" if formula else ""
    columns = some([letters(position) for position in cells["position"].unique().sort()])
    return (
        f"Formulas with no stored value are read as empty: {cells.height:,} in column {columns} "
        f"({example}). Saving the file from a spreadsheet computes them."
    )


def _far_cells(xml: pl.Series, data: bytes) -> list[str]:
    """Lone cells far from the rest. fastexcel takes 32 bytes for every cell in between."""
    last = re.match(rb'<c [^>]*r="[A-Z]+(\d+)', data[data.rfind(b"<c ") :][:200])
    rows = int(last[1]) if last else 0
    wide = xml.str.contains(r' r="(?:[A-Z]{3}|[D-Z][A-Z])').item()
    if not wide and rows <= max(_FAR_ROWS, len(data) // 100) and rows * 104 <= limits.MAX_CELLS:
        return []
    if not wide and rows <= len(data) // 100:  # a long sheet: its width alone is in doubt
        beyond = letters(limits.MAX_CELLS // rows - 1)
        if len(beyond) > 1 and not xml.str.contains(rf' r="[{beyond[0]}-C][A-Z]').item():
            return []
    cells = _cells(xml, "<c ", r"<c [^>]*[^/]>\s*<[^/]").select("place", ROW, "position")
    near = cells
    for axis, gap in ((ROW, _FAR_ROWS), ("position", _FAR_COLUMNS)):
        used = near[axis].unique().sort()
        for edge in used.filter(used.diff() > gap):
            outside = near.filter(pl.col(axis) >= edge).height
            if outside <= _MAX_FAR_CELLS and 2 * outside < near.height:
                near = near.filter(pl.col(axis) < edge)
                break
    if near.height:
        width = pl.col("position").max() - pl.col("position").min() + 1
        limits.check_extent(*near.select(pl.col(ROW).max(), width).row(0))
    return cells.join(near, on="place", how="anti", maintain_order="left")["place"].to_list()
