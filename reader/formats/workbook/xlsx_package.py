"""The parts of an xlsx file that say what its sheets are, and what is said about their cells."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Self
from xml.etree import ElementTree

from reader.formats.workbook.xlsx_styles import read_styles
from reader.sheets.areas import read_range
from reader.sheets.markup import ExcelTable, Style
from reader.sheets.table import Sheet

_BOOK = "xl/workbook.xml"
# What XlsxWriter and PhpSpreadsheet give as `calcId`, where Excel has its version.
_LIBRARY_ENGINES = ("124519", "999999", "0")
_THREADED = re.compile(r"(?s)^\[.*?linkid=870924\s*[^:]*:")


class XlsxPackage:
    """An xlsx file's archive, with its sheets by name."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {_key(name): name for name in archive.namelist()}
        book = self._tree(_BOOK)
        targets = self._links(_BOOK, "worksheet")
        self.sheets: list[Sheet] = []
        self._paths: dict[str, str] = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if link in targets:
                name = sheet.attrib["name"]
                self.sheets.append(Sheet(name, sheet.get("state", "visible") != "visible"))
                self._paths[name] = targets[link]
        # Set by libraries that write formulas and leave the computing to the spreadsheet.
        self.awaits_calculation = any(
            settings.get("fullCalcOnLoad") in ("1", "true")
            and settings.get("calcId", "0") in _LIBRARY_ENGINES
            for settings in book.iterfind("{*}calcPr")
        )

    @classmethod
    def find(cls, archive: zipfile.ZipFile) -> Self | None:
        """The archive's package, or None for the other zipped formats, xlsb and ods."""
        return cls(archive) if _BOOK in map(_key, archive.namelist()) else None

    def sheet_xml(self, name: str) -> bytes:
        return read_part(self._archive, self._parts[self._paths[name]])

    def shared_texts(self) -> bytes:
        part = self._parts.get("xl/sharedstrings.xml")
        return read_part(self._archive, part) if part else b""

    @cached_property
    def styles(self) -> dict[str, Style]:
        if "xl/styles.xml" not in self._parts:
            return {}
        return read_styles(self._tree("xl/styles.xml"), next(self._linked(_BOOK, "theme"), None))

    def tables(self, name: str) -> list[ExcelTable]:
        return [
            ExcelTable(
                table.get("displayName", ""),
                cells[1],
                table.get("headerRowCount") != "0",
                table.get("totalsRowCount", "0") != "0",
            )
            for table in self._linked(self._paths[name], "table")
            if (cells := read_range(table.get("ref", "")))
        ]

    def filters_a_table(self, name: str) -> bool:
        tables = self._linked(self._paths[name], "table")
        return any(table.find(".//{*}filterColumn/*") is not None for table in tables)

    def comments(self, name: str) -> list[tuple[int, int, str]]:
        """Each comment's row, position and text. A threaded one has a copy here, under a notice."""
        found = []
        for part in self._linked(self._paths[name], "comments"):
            for comment in part.iterfind(".//{*}comment"):
                text = "".join(piece.text or "" for piece in comment.iterfind(".//{*}t"))
                if cell := read_range("{0}:{0}".format(comment.get("ref"))):
                    found.append((cell[1].top, cell[1].left, _THREADED.sub("", text).strip()))
        return found

    def names(self) -> dict[str, str]:
        """Named ranges and tables, as `Sheet!A1:B5`."""
        named = {
            name.get("name", ""): name.text or ""
            for name in self._tree(_BOOK).iterfind("{*}definedNames/{*}definedName")
            if not name.get("name", "_xl").startswith("_xl")
        }
        return named | {
            table.name: table.area.name(sheet)
            for sheet in self._paths
            for table in self.tables(sheet)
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

    def _links(self, key: str, kind: str) -> dict[str | None, str]:
        """The parts of that kind that a part refers to, by their ids."""
        folder, name = posixpath.split(key)
        links = f"{folder}/_rels/{name}.rels"
        return {
            link.get("Id"): _key(posixpath.normpath(posixpath.join("/", folder, target)))
            for link in (self._tree(links) if links in self._parts else ())
            if link.get("Type", "").endswith(f"/{kind}") and (target := link.get("Target"))
        }

    def _linked(self, key: str, kind: str) -> Iterator[ElementTree.Element]:
        """The linked parts of that kind. A broken one is skipped, so that values can be read."""
        for part in self._links(key, kind).values():
            with suppress(KeyError, ElementTree.ParseError):
                yield self._tree(part)

    def _tree(self, key: str) -> ElementTree.Element:
        return ElementTree.fromstring(read_part(self._archive, self._parts[key]))


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    """A part, up to the size that the archive declares, which was checked against the limits."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
