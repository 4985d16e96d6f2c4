"""Excel and OpenDocument workbooks."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format, opening, xml_opening
from reader.sheets.table import Sheet

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook that Excel has encrypted
_XML_ROOT = re.compile(rb"[^<]*(?:<[?!][^<]*)*<(\w+:)?Workbook\s[^>]*office:spreadsheet")


def is_xml_workbook(path: Path) -> bool:
    """Whether the file is a workbook in Excel 2003's XML."""
    return bool(_XML_ROOT.match(xml_opening(path)))


def _sheets(path: Path) -> list[Sheet]:
    if not (opening(path).startswith((ZIP, OLE)) or is_xml_workbook(path)):
        return []
    from reader.formats.workbook.cells import load_sheets

    return load_sheets(path)


def _grid(path: Path, sheet: str | None) -> "Grid":
    if sheet is None:  # banks give their text exports a workbook's name
        from reader.formats.delimited import cells as text

        return text.load(path, named_as_workbook=True)
    from reader.formats.workbook.cells import load

    return load(path, sheet)


DECLARED = Format((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), _grid, _sheets, openings=(ZIP, OLE))
