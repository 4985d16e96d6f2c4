"""The parts of an xlsx file that say what its sheets are and how their cells are formatted."""

import io
import posixpath
import re
import zipfile
from typing import Self
from xml.etree import ElementTree

from reader.sheets.table import Sheet

_BOOK = "xl/workbook.xml"
_PADDED = re.compile(r"(0{2,})(?:;.*)?")


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {_key(name): name for name in archive.namelist()}
        book = self._tree(_BOOK)
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))
            for link in self._tree("xl/_rels/workbook.xml.rels")
            if link.get("Type", "").endswith("/worksheet")
        }
        self.sheets: list[Sheet] = []
        self._paths: dict[str, str] = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if link in targets:
                name = sheet.attrib["name"]
                self.sheets.append(Sheet(name, sheet.get("state", "visible") != "visible"))
                self._paths[name] = _key(targets[link])
        # Set by libraries that write formulas and leave the computing to the spreadsheet.
        self.awaits_calculation = any(
            settings.get("fullCalcOnLoad") in ("1", "true")
            for settings in book.iterfind("{*}calcPr")
        )

    @classmethod
    def find(cls, archive: zipfile.ZipFile) -> Self | None:
        """None for the other zipped formats, xlsb and ods."""
        return cls(archive) if _BOOK in map(_key, archive.namelist()) else None

    def sheet_xml(self, name: str) -> bytes:
        return read_part(self._archive, self._parts[self._paths[name]])

    def padded_styles(self) -> dict[str, int]:
        """The styles that show 1400 as 01400, with their number of digits."""
        if "xl/styles.xml" not in self._parts:
            return {}
        styles = self._tree("xl/styles.xml")
        widths = {
            format.get("numFmtId"): len(zeros[1])
            for format in styles.iterfind("{*}numFmts/{*}numFmt")
            if (zeros := _PADDED.fullmatch(format.get("formatCode", "")))
        }
        return {
            str(index): widths[style.get("numFmtId")]
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if style.get("numFmtId") in widths
        }

    def with_sheet(self, name: str, xml: bytes) -> bytes:
        """A copy in memory, in which this sheet has other XML and the other sheets are missing."""
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as archive:
            for key, part in self._parts.items():
                if key == self._paths[name]:
                    archive.writestr(part, xml)
                elif key not in self._paths.values() and key.endswith((".xml", ".rels")):
                    archive.writestr(part, read_part(self._archive, part))
        return copy.getvalue()

    def _tree(self, key: str) -> ElementTree.Element:
        return ElementTree.fromstring(read_part(self._archive, self._parts[key]))


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that the archive declares, which is what the limits were held to."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
