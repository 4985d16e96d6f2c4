"""Word: paragraphs and table rows in order, with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from reader.errors import ReaderError
from reader.formats.word.lists import Lists, W, value
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, cut_into_parts

MAX_UNPACKED = 500_000_000
MAX_XML = 200_000_000
APART = 100  # points: each line is a whole paragraph, and none runs on into the next

_OLE = b"\xd0\xcf\x11\xe0"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_UNSEEN = {_FALLBACK, *(W + tag for tag in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr"))}
_SIGNS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "br": "\n",
    W + "cr": "\n",
    W + "noBreakHyphen": "-",
}
_NOTES = {W + f"{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}
_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)


def read(path: Path) -> Draft:
    import docx

    _check_package(path)
    body = _Body(docx.Document(str(path)))
    draft = cut_into_parts(body.paragraphs(), APART)
    return replace(draft, running=body.running(), wrapped=False)


def _check_package(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(4) == _OLE:
            raise ReaderError(
                "needs a password, or is in the old .doc format. Save it from Word as a .docx "
                "without a password."
            )
    try:
        with zipfile.ZipFile(path) as package:
            members = package.infolist()
    except zipfile.BadZipFile:
        members = []
    if not any(member.filename.startswith("word/") for member in members):
        raise ReaderError("is not a Word file, or is truncated. Save it again from Word as .docx.")
    # zipfile never gives more than the size that a member declares.
    xml = sum(member.file_size for member in members if "/media/" not in member.filename)
    if xml > MAX_XML or sum(member.file_size for member in members) > MAX_UNPACKED:
        raise ReaderError(
            f"unpacks to more than the limit of {MAX_XML // 10**6} MB of text or "
            f"{MAX_UNPACKED // 10**6} MB in all. Split it."
        )


class _Body:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._styles = {s.get(W + "styleId"): s for s in document.styles.element.iter(W + "style")}
        self._lists = Lists(next(self._parts("numbering"), None))
        self._notes = {
            (kind, note.get(W + "id")): note
            for kind in _NOTES.values()
            for part in self._parts(f"{kind}s")
            for note in part
        }
        self._due: list[Paragraph] = []  # notes and text boxes, which follow their paragraph

    def _parts(self, kind: str) -> Iterator[Any]:
        from docx.oxml.parser import parse_xml

        for relation in self._document.part.rels.values():
            if relation.reltype.endswith(f"/{kind}") and not relation.is_external:
                yield parse_xml(relation.target_part.blob)

    def running(self) -> list[str]:
        parts = (*self._parts("header"), *self._parts("footer"))
        return [text for part in parts if (text := self._flat(part))][:3]

    def paragraphs(self) -> Iterator[Paragraph]:
        for paragraph in self._blocks(self._document.element.body):
            due, self._due = self._due, []
            yield from (paragraph, *due)

    def _blocks(self, parent: Any) -> Iterator[Paragraph]:
        for child in parent:
            if child.tag == W + "p":
                yield from self._paragraph(child)
            elif child.tag == W + "tr":
                yield from self._row(child)
            elif child.tag not in _UNSEEN:
                yield from self._blocks(child)

    def _row(self, row: Any) -> Iterator[Paragraph]:
        cells = [cell for cell in row.iter(W + "tc") if next(cell.iterancestors(W + "tr")) is row]
        if len(cells) == 1:  # a frame around ordinary text
            yield from self._blocks(cells[0])
        elif (text := "\t".join(map(self._cell, cells))).strip():
            table = next(row.iterancestors(W + "tbl"), None)
            yield Paragraph(text, rows=[(table, text.split("\t"))])

    def _cell(self, cell: Any) -> str:
        """A merged cell is followed by the empty ones that it covers."""
        span = value(cell, "tcPr", "gridSpan") or ""
        return self._flat(cell) + "\t" * (int(span) - 1 if re.fullmatch(r"\d\d?", span) else 0)

    def _flat(self, element: Any) -> str:
        return " ".join(" ".join(block.text for block in self._blocks(element)).split())

    def _paragraph(self, paragraph: Any) -> Iterator[Paragraph]:
        text = "".join(self._texts(paragraph)).strip()
        styles = self._lineage(value(paragraph, "pPr", "pStyle"))

        def setting(*path: str) -> str | None:
            return next((v for owner in (paragraph, *styles) if (v := value(owner, *path))), None)

        if not text and value(paragraph, "pPr", "rPr", "del"):
            return
        number = self._lists.next_number(
            setting("pPr", "numPr", "numId"),
            setting("pPr", "numPr", "ilvl"),
            value(paragraph, "pPr", "pStyle"),
        )
        if not text:
            return
        text = f"{number} {text}" if number else text
        named = (m[1] for style in styles if (m := _HEADING.fullmatch(value(style, "name") or "")))
        outline = setting("pPr", "outlineLvl")
        level = (int(outline) + 1) % 10 if outline else int(next(named, 0))
        runs = [run for run in paragraph.iter(W + "r") if (run.findtext(W + "t") or "").strip()]
        bold = all(
            (value(run, "rPr", "b") or setting("rPr", "b")) in ("true", "1", "on") for run in runs
        )
        size = value(runs[0] if runs else None, "rPr", "sz") or setting("rPr", "sz") or ""
        for line in text.split("\n"):
            yield Paragraph(line, level, text, int(size) / 2 if size.isdecimal() else 11, bold)
            level = 0

    def _lineage(self, name: str | None) -> list[Any]:
        """A style and those it is based on."""
        styles: list[Any] = []
        while (style := self._styles.get(name or "Normal")) is not None and style not in styles:
            styles.append(style)
            name = value(style, "basedOn")
        return styles

    def _texts(self, element: Any) -> Iterator[str]:
        for child in element:
            if child.tag in (W + "t", _MATH):
                yield child.text or ""
            elif child.tag in _SIGNS:
                yield _SIGNS[child.tag]
            elif child.tag in _NOTES:
                self._cite(_NOTES[child.tag], child.get(W + "id"))
            elif child.tag == W + "txbxContent":
                self._due += list(self._blocks(child))
            elif child.tag not in _UNSEEN:
                yield from self._texts(child)

    def _cite(self, kind: str, name: str) -> None:
        """Queues a note's text. A mark in its place would break the quoting of the sentence."""
        if (note := self._notes.pop((kind, name), None)) is not None:
            author = note.get(W + "author")
            by = f" by {author}" if author else ""
            self._due.append(Paragraph(f"[{kind.title()}{by}: {self._flat(note)}]", size=0))
