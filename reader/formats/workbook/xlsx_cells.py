"""What fastexcel does not tell about an xlsx sheet, found by searching the sheet's XML.

The XML is searched, not parsed: few cells are of interest, and parsing takes many times longer.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from reader.formats.workbook import raised
from reader.formats.workbook.padding import padded_styles
from reader.formats.workbook.xlsx_package import XlsxPackage
from reader.notes import Note
from reader.phrases import some
from reader.sheets import limits
from reader.sheets.areas import position_of
from reader.sheets.grid import Merge
from reader.sheets.markup import PLACE
from reader.sheets.table import ROW

_FAR_ROWS, _FAR_COLUMNS = 5_000, 100  # an empty stretch that no table has inside it
_MAX_FAR_CELLS = 100  # more beyond such a stretch are part of the table
_BYTES_PER_ROW = 100  # of XML; a sheet with fewer has empty stretches
# Numbers of columns, each with the pattern of an address that lies beyond it.
_WIDTHS = ((26, ' r="[A-Z]{2}'), (104, ' r="(?:[A-Z]{3}|[D-Z][A-Z])'))
_MERGE = rb'<mergeCell ref="([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)"'
_FORMULA = r"<f(?:[^>]*/>|[^>]*>[^<]*</f>)\s*"
# Numbers that fastexcel's text rounds, or that look like thousands.
_INEXACT = r"-?(?:[0-9]{1,3}\.[0-9]{3}|[0-9]*\.[0-9]{10,}|[0-9]{16,}|[0-9.]+[eE][-+]?[0-9]+)<"
_INEXACT_HINT = r"<v>(?:[^<]{11}|[^<]*(?:[eE]|\.[0-9]{3}))"
_NO_CELLS = pl.DataFrame(schema={"xml": pl.String, "place": pl.String, **PLACE, "value": pl.String})
_ROOT_BYTES, _CELL_TAG_BYTES = 2000, 200  # in which the root's tag, and a cell's, are looked for
_PART_BYTES = 1 << 18  # polars searches many short texts faster than one long one


@dataclass(frozen=True)
class SheetFindings:
    """What a sheet's file says that fastexcel misses or gets wrong."""

    # Cells to correct: `_row`, `position`, `text`, `number`. None if the XML cannot tell.
    exact: pl.DataFrame | None = None
    merges: Sequence[Merge] = ()
    notes: Sequence[Note] = ()
    uncomputed: Sequence[tuple[int, int]] = ()  # as in `Markup`


class SheetXml:
    """One sheet's XML, in parts that polars can search, and without its far cells."""

    def __init__(self, package: XlsxPackage, name: str) -> None:
        self.package, self.name = package, name
        data = package.sheet_xml(name)
        if prefixed := re.search(rb"<(\w+:)worksheet", data[:_ROOT_BYTES]):
            data = data.replace(b"<" + prefixed[1], b"<").replace(b"</" + prefixed[1], b"</")
        self.size = len(data)
        self.after_cells = data[data.rfind(b"</sheetData>") :]
        first_cell = re.search(rb"<c[ >][^>]*", data)
        self.has_addresses = bool(
            first_cell and b' r="' in first_cell[0]
        )  # the format allows otherwise
        self.xml = pl.Series(list(_parts(data))).cast(pl.String)
        self.far = _far_cells(self.xml, data) if self.has_addresses else []
        if self.far:
            far = rf'(?s)<c [^>]*r="(?:{"|".join(self.far)})"[^>]*>.*?</c>'
            self.xml = self.xml.str.replace_all(far, "")

    def mended(self) -> bytes:
        """The workbook without far cells, and with errors as text: fastexcel fails on `#SPILL!`."""
        xml = self.xml.str.replace_all(' t="e"', ' t="str"', literal=True)
        return self.package.with_sheet(self.name, b"".join(xml.cast(pl.Binary)))

    def inspect(self) -> SheetFindings:
        merges = [
            Merge(int(top), position_of(left.decode()), int(bottom), position_of(right.decode()))
            for left, top, right, bottom in re.findall(_MERGE, self.after_cells)
        ]
        if not self.has_addresses:
            return SheetFindings(merges=merges)
        xml = self.xml
        errors = find_cells(xml, 't="e"', rf'<c [^>]*t="e"[^>]*>\s*(?:{_FORMULA})?<v>[^<]+')
        formulas = _unsure_formulas(xml, self.package.awaits_calculation)
        uncomputed = formulas.filter("uncomputed").select(*PLACE)
        zeros = formulas.filter(~pl.col("uncomputed"))["place"].to_list()
        corrections = [
            _numbers(xml, padded_styles(self.package.styles)),
            *_raised(xml, self.package.shared_texts()),
            errors.select(ROW, "position", text="value"),
        ]
        exact = pl.concat(corrections, how="diagonal").unique([ROW, "position"], keep="last")
        return SheetFindings(exact, merges, list(self._notes(zeros)), uncomputed.rows())

    def _notes(self, zeros: Sequence[str]) -> Iterator[Note]:
        if self.far:
            yield Note("omission", f"Cells far outside the table are left out: {some(self.far)}.")
        if zeros:
            says = f"Formulas that store 0 and may never have been computed: {some(zeros)}."
            yield Note("caution", says)


def _parts(data: bytes) -> Iterator[bytes]:
    start = 0
    while (end := data.find(b"<row ", start + _PART_BYTES)) > 0:
        yield data[start:end]
        start = end
    yield data[start:]


def search(xml: pl.Series, hint: str, pattern: str) -> pl.Series:
    """The matches of `pattern`. `hint` is far quicker to look for, and most sheets lack it."""
    if not xml.str.contains(hint).any():
        return pl.Series("xml", [], pl.String)
    return xml.str.extract_all(pattern).explode().drop_nulls().alias("xml")


def find_cells(xml: pl.Series, hint: str, pattern: str) -> pl.DataFrame:
    """The cells whose XML matches, with their places and stored values."""
    cell = pl.col("xml")
    cells = search(xml, hint, pattern).to_frame()
    if cells.is_empty():
        return _NO_CELLS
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
    """The numbers that fastexcel's text gets wrong. `padded` has the digits of some styles."""
    value = pl.col("value")
    cells = find_cells(xml, _INEXACT_HINT, rf"<c [^>]*>\s*(?:{_FORMULA})?<v>{_INEXACT}")
    cells = cells.with_columns(text=pl.when(value.str.contains("^-?[0-9]{16,}$")).then(value))
    if padded:
        style = rf' s="(?:{"|".join(padded)})"'
        codes = find_cells(xml, style, rf"<c[^>]*{style}[^>]*>\s*(?:{_FORMULA})?<v>[0-9]+<")
        width = pl.col("xml").str.extract(r' s="([0-9]+)"').replace_strict(padded)
        cells = pl.concat([cells, codes.with_columns(text=value.str.zfill(width.cast(pl.Int64)))])
    return cells.filter(~pl.col("xml").str.contains(' t="[^n]')).select(
        ROW, "position", "text", number=value.cast(pl.Float64, strict=False)
    )


def _raised(xml: pl.Series, shared: bytes) -> Iterator[pl.DataFrame]:
    """The cells with raised figures, whether their texts are inline or among the shared ones."""
    cells = find_cells(xml, raised.XLSX_HINT, r"(?s)<c [^>]*>\s*<is>.*?</is>")
    if cells.height:
        texts = pl.Series("text", map(raised.in_xlsx, cells["xml"]), pl.String)
        yield cells.select(ROW, "position", texts).drop_nulls()
    if raised.XLSX_HINT.encode() in shared:
        each = re.split(r"<si\b", re.sub(r"(</?)\w+:", r"\1", shared.decode()))[1:]
        by_number = {
            str(at): shown for at, text in enumerate(each) if (shown := raised.in_xlsx(text))
        }
        cells = find_cells(xml, 't="s"', r'<c [^>]*t="s"[^>]*>\s*<v>[0-9]+')
        text = pl.col("value").replace_strict(by_number, default=None, return_dtype=pl.String)
        yield cells.select(ROW, "position", text=text).drop_nulls()


def _unsure_formulas(xml: pl.Series, awaits_calculation: bool) -> pl.DataFrame:
    """Formulas that may have no result: openpyxl stores none, and XlsxWriter stores 0.

    `uncomputed` is false for a 0 in a column where other formulas do have a result.
    """
    value = pl.col("value").fill_null("")
    results = r"<v>[^<]*" if awaits_calculation else r"<v></v>"
    formulas = find_cells(xml, "</f>", rf"<c [^>]*>\s*{_FORMULA}(?:{results}|<v ?/>|</c>)")
    empty_text = pl.col("xml").str.contains(' t="str"') & (not awaits_calculation)
    unsure = value.is_in(["", "0"]) & ~empty_text
    uncomputed = (value == "") | unsure.all().over("position")
    return formulas.with_columns(uncomputed=uncomputed).filter(unsure)


def _far_cells(xml: pl.Series, data: bytes) -> list[str]:
    """Lone cells far from the rest. fastexcel takes 32 bytes for every cell in between."""
    last = re.match(rb'<c [^>]*r="[A-Z]+(\d+)', data[data.rfind(b"<c ") :][:_CELL_TAG_BYTES])
    rows = int(last[1]) if last else 0
    # A bound on the sheet's width, which needs no look at each cell.
    width = next((w for w, past in _WIDTHS if not xml.str.contains(past).any()), None)
    dense = rows <= max(_FAR_ROWS, len(data) // _BYTES_PER_ROW)
    if width and dense and rows * width <= limits.MAX_CELLS:
        return []
    cells = find_cells(xml, "<c ", r"<c [^>]*[^/]>\s*<[^/]").select("place", ROW, "position")
    near = cells
    for axis, gap in ((ROW, _FAR_ROWS), ("position", _FAR_COLUMNS)):
        used = near[axis].unique().sort()
        for edge in used.filter(used.diff() > gap):
            outside = near.filter(pl.col(axis) >= edge).height
            if outside <= _MAX_FAR_CELLS and 2 * outside < near.height:
                near = near.filter(pl.col(axis) < edge)
                break
    if near.height:
        farthest = pl.col("place").get((pl.col(ROW) * (pl.col("position") + 1)).arg_max())
        limits.check_span(*cells.select(pl.max(ROW), pl.max("position") + 1, farthest).row(0))
        span = pl.col("position").max() - pl.col("position").min() + 1
        limits.check_extent(*near.select(pl.col(ROW).max(), span).row(0))
    return cells.join(near, on="place", how="anti", maintain_order="left")["place"].to_list()
