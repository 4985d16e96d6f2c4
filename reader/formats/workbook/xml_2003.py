"""Excel 2003's XML (SpreadsheetML), which business software still exports as `.xls` or `.xml`."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import polars as pl

from reader.errors import ReaderError
from reader.formats.workbook.moments import with_plain_moments
from reader.formats.workbook.raised import with_raised_figures
from reader.sheets import limits
from reader.sheets.columns.numbers import THOUSANDS_OR_DECIMALS
from reader.sheets.grid import STORED, Grid, Merge, numbered
from reader.sheets.markup import Markup
from reader.sheets.table import Sheet
from reader.workspace.worker import advance

MAX_BYTES = 250_000_000

_NAMESPACE = "{urn:schemas-microsoft-com:office:spreadsheet}"
_UNAVAILABLE = "formulas, formats, comments or fills; save it as xlsx"
_ROWS_PER_STEP = 10_000  # between two reports of progress


def load_sheets(path: Path) -> list[Sheet]:
    return [
        Sheet(name, element.findtext(".//{*}Visible", "SheetVisible") != "SheetVisible")
        for name, element in _rows_and_sheets(path)
        if element.tag.endswith("Worksheet")
    ]


def load(path: Path, name: str) -> Grid:
    sheet = _SheetCells()
    for sheet_name, element in _rows_and_sheets(path):
        if sheet_name == name and element.tag.endswith("Row"):
            sheet.add_row(element)
    return sheet.grid()


class _SheetCells:
    """One sheet, gathered row by row. A row or a cell without an `Index` follows the last."""

    def __init__(self) -> None:
        self._row = 0
        self._columns: defaultdict[int, dict[int, str]] = defaultdict(dict)  # by position and row
        self._merges: list[Merge] = []
        self._hidden_rows: list[int] = []
        self._results: dict[tuple[int, int], str] = {}  # of the formulas, by row and position

    def add_row(self, row: Element) -> None:
        self._row = _number(row, "Index") or self._row + 1
        if _number(row, "Hidden"):
            self._hidden_rows.append(self._row)
        position = 0
        for cell in row.iterfind("{*}Cell"):
            position = (_number(cell, "Index") or position + 1) - 1
            self._add_cell(cell, position)
            position += _number(cell, "MergeAcross") + 1
        self._row += _number(row, "Span")  # further empty rows of the same height

    def _add_cell(self, cell: Element, position: int) -> None:
        down, across = _number(cell, "MergeDown"), _number(cell, "MergeAcross")
        if down or across:
            self._merges.append(Merge(self._row, position, self._row + down, position + across))
        data = cell.find("{*}Data")
        if text := "" if data is None else _text(data):
            self._columns[position][self._row] = text
        gave_text = data is not None and _attribute(data, "Type") == "String"
        if _attribute(cell, "Formula") and not gave_text:
            self._results[self._row, position] = text

    def grid(self) -> Grid:
        # Exports often store 0 for each formula, and leave the computing to the spreadsheet.
        no_result = ("",) if set(self._results.values()) - {"", "0"} else ("", "0")
        uncomputed = [place for place, text in self._results.items() if text in no_result]
        for row, position in uncomputed:
            self._columns[position].pop(row, None)
        height = max((max(texts) for texts in self._columns.values() if texts), default=0)
        limits.check_extent(height, max(self._columns, default=0) + 1)
        cells = pl.DataFrame(
            pl.Series(str(position), map(texts.get, range(1, height + 1)), pl.String)
            for position, texts in sorted(self._columns.items())
            if texts
        )
        cells = with_plain_moments(cells)
        markup = Markup(
            hidden_rows=self._hidden_rows, uncomputed=uncomputed, unavailable=_UNAVAILABLE
        )
        return Grid(lambda: numbered([cells], 1), merges=self._merges, markup=markup)


def _text(data: Element) -> str:
    """A cell's value, written as fastexcel writes those of other workbooks."""
    text = "".join(data.itertext())
    match _attribute(data, "Type"):
        case "Number" if re.match(THOUSANDS_OR_DECIMALS, text):
            return text + STORED
        case "DateTime":
            return text.replace("T", " ").removesuffix(".000")
        case "Boolean" if text:
            return "true" if text == "1" else "false"
    if data.find(".//{*}Sup") is None:
        return text
    runs = [(data.text or "", False)]
    for part in data:
        runs += [("".join(part.itertext()), part.tag.endswith("Sup")), (part.tail or "", False)]
    return with_raised_figures(runs) or text


def _attribute(element: Element, name: str) -> str:
    return element.get(_NAMESPACE + name) or element.get(name, "")


def _number(element: Element, name: str) -> int:
    """An attribute's whole number; 0 if there is none."""
    written = _attribute(element, name)
    return int(written) if written.isdecimal() else 0


def _rows_and_sheets(path: Path) -> Iterator[tuple[str, Element]]:
    """Each sheet's rows and then the sheet, with the sheet's name. A row is emptied once seen."""
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB for XML. Save it as xlsx.")
    name, rows = "", 0
    xml = io.BytesIO(path.read_bytes().lstrip())  # scripts often leave a blank line before it
    try:
        for event, element in iterparse(xml, ("start", "end")):
            tag = element.tag.rpartition("}")[2]
            if (event, tag) == ("start", "Worksheet"):
                name = _attribute(element, "Name") or "Sheet1"
            elif event == "end" and tag in ("Row", "Worksheet"):
                yield name, element
                element.clear()
                if (rows := rows + 1) % _ROWS_PER_STEP == 0:
                    advance()
    except (ParseError, LookupError) as error:
        raise ReaderError(
            f"is a workbook in XML that is broken or cut short ({error}). Export it again."
        ) from None
