"""An OpenDocument text in Word's terms, with its tracked changes accepted."""

import re
from collections.abc import Callable
from pathlib import Path

from reader.formats.odt.forms import attributes, shown_by_control, shown_by_field
from reader.formats.odt.lists import OdtLists
from reader.formats.odt.styles import OFFICE, STYLE, TABLE, TEXT, XML_ID, OdtStyles
from reader.formats.word.markup import Element, integer, local_name
from reader.formats.word.package import Damaged, Package, parse
from reader.formats.word.table_grid import MOST_COLUMNS
from reader.formats.word.translation.drafts import draft_of
from reader.formats.word.translation.writer import RunLook, Writer
from reader.pages.draft import Draft
from reader.pages.running.page_numbers import PAGE_NUMBER

MOST_REPEATS = 100  # of one row of a table, which the file may state once

_SPACE = re.compile(r"[ \t\r\n]+")
_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
_IN_MARGINS = {"page-number": PAGE_NUMBER, "page-count": PAGE_NUMBER}
# Their text is not on the page: what was deleted, a stored list number, an index's template.
_LEFT_OUT = re.compile(
    "tracked-changes|number|note-citation|forms|binary-data|title|desc|.*-source|.*-decls"
    "|creator.*|date-string|sender-initials"
)


def read(path: Path) -> Draft:
    with path.open("rb") as file:
        package = Package(file)
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise Damaged("needs a password. Save it from LibreOffice without one.")
        content = parse(package.read("content.xml"), keep_spaces=True)
        shared = parse(package.read("styles.xml"), keep_spaces=True)
    if (body := content.find(f"{OFFICE}body/{OFFICE}text")) is None:
        raise Damaged("is not an OpenDocument text. Save it again from LibreOffice as .odt.")
    writer = Writer()
    _OdtText(writer, OdtStyles(shared, content), body).write(body, {})
    margins = _OdtText(writer, OdtStyles(shared), shared, _SIGNS | _IN_MARGINS)
    for margin in shared.iterfind(f".//{STYLE}master-page/*"):
        if margin.get(STYLE + "display") != "false":
            with writer.margin(at_foot="footer" in margin.tag):
                margins.write(margin, {})
    return draft_of(writer)


class _OdtText:
    """Walks the elements. One that it does not know is only a wrapper around its content."""

    def __init__(
        self, writer: Writer, styles: OdtStyles, root: Element, signs: dict[str, str] = _SIGNS
    ) -> None:
        self._writer, self._styles, self._signs = writer, styles, signs
        self._lists = OdtLists(writer, styles)
        deletions = root.iterfind(f".//{TEXT}changed-region[{TEXT}deletion]")
        self._deletions = {region.get(TEXT + "id") or region.get(XML_ID) for region in deletions}
        self._controls = {c.get(XML_ID): c for c in root.iterfind(f".//{OFFICE}forms//*")}
        self._deleting: set[str] = set()  # those whose text still stands here, up to their end
        self._handlers: dict[str, Callable[[Element, RunLook], None]] = {
            **dict.fromkeys(("p", "h"), self._paragraph),
            **dict.fromkeys(("change-start", "change-end"), self._change),
            **dict.fromkeys(("note", "annotation"), self._note),
            **dict.fromkeys(("frame", "custom-shape"), self._frame),
            **dict.fromkeys(("section", "hidden-text"), self._perhaps_hidden),
            **dict.fromkeys(("fieldmark", "fieldmark-start", "control"), self._form_field),
            "span": self._span,
            "table": self._table,
        }

    def write(self, element: Element, look: RunLook) -> None:
        name = local_name(element)
        is_field = str(element.tag).startswith(TEXT) and name == "title"
        if name in self._signs:
            self._writer.text(self._signs[name], look)
        elif is_field or not _LEFT_OUT.fullmatch(name):
            self._handlers.get(name, self._inside)(element, look)

    def _inside(self, element: Element, look: RunLook) -> None:
        self._text(element.text, look)
        for inner in element:
            self.write(inner, look)
            self._text(inner.tail, look)

    def _text(self, text: str | None, look: RunLook) -> None:
        if text and self._writer.paragraph is not None and not self._deleting:
            self._writer.text(_SPACE.sub(" ", text), look)

    def _paragraph(self, paragraph: Element, look: RunLook) -> None:
        writer = self._writer
        if writer.paragraph is not None:  # it belongs to a shape; even a line has one
            with writer.text_box(look):
                self._paragraph(paragraph, look)
            return
        look = {**look, **self._styles.look("paragraph", paragraph.get(TEXT + "style-name"))}
        if paragraph.find(f"{TEXT}hidden-paragraph[@{TEXT}is-hidden='true']") is not None:
            look = {**look, "vanish": "1"}
        is_heading = paragraph.tag == TEXT + "h"
        writer.level = integer(paragraph.get(TEXT + "outline-level"), 1) if is_heading else 0
        writer.item = self._lists.place_of(paragraph, writer.level)
        writer.text("")  # opens the paragraph, outside which white space is only indentation
        self._inside(paragraph, look)
        writer.level = 0
        writer.end_paragraph()

    def _span(self, span: Element, look: RunLook) -> None:
        self._inside(span, {**look, **self._styles.look("text", span.get(TEXT + "style-name"))})

    def _perhaps_hidden(self, element: Element, look: RunLook) -> None:
        hidden = (
            element.get(TEXT + "display") == "none" or element.get(TEXT + "is-hidden") == "true"
        )
        self._inside(element, {**look, "vanish": "1"} if hidden else look)

    def _form_field(self, field: Element, look: RunLook) -> None:
        control = self._controls.get(attributes(field).get("control", ""))
        shown = shown_by_field(field) if control is None else shown_by_control(control)
        if self._writer.paragraph is None:  # it is anchored to the page
            self._writer.lines([shown])
        else:
            self._text(shown, look)

    def _change(self, mark: Element, look: RunLook) -> None:
        if (change := mark.get(TEXT + "change-id")) in self._deletions:
            self._deleting ^= {change}

    def _note(self, note: Element, look: RunLook) -> None:
        if self._deleting:
            return
        if note.tag == OFFICE + "annotation":
            written = self._writer.note("comment", look, note.findtext("{*}creator") or "")
        else:
            is_endnote = note.get(TEXT + "note-class") == "endnote"
            written = self._writer.note("endnote" if is_endnote else "footnote", look)
        with written:
            self._inside(note, {})

    def _frame(self, frame: Element, look: RunLook) -> None:
        stands_alone = self._writer.paragraph is None
        if frame.find("{*}image") is not None or frame.find("{*}object") is not None:
            self._writer.picture(frame.findtext("{*}title") or "", look)
        else:
            with self._writer.text_box(look):
                style = attributes(frame).get("style-name")
                self._inside(frame, self._styles.look("graphic", style))
        if stands_alone:
            self._writer.end_paragraph()

    def _table(self, table: Element, look: RunLook) -> None:
        written = self._writer.table()
        for row in table.iter(TABLE + "table-row"):
            if next(row.iterancestors(TABLE + "table")) is table:
                for _ in range(min(_count(row, "number-rows-repeated"), MOST_REPEATS)):
                    self._row(row, written, look)

    def _row(self, row: Element, table: Element, look: RunLook) -> None:
        """Writes a row. Each place that a merged cell covers, beside or below, has an element."""
        line = self._writer.row(table, is_header=row.getparent().tag == TABLE + "table-header-rows")
        cells = [cell for cell in row for _ in range(_count(cell, "number-columns-repeated"))]
        column = 0
        while column < min(len(cells), MOST_COLUMNS):
            cell = cells[column]
            span = _count(cell, "number-columns-spanned")
            covered = cell.tag == TABLE + "covered-table-cell"
            with self._writer.cell(line, span, covered=covered):
                if not covered:
                    style = self._styles.look("table-cell", cell.get(TABLE + "style-name"))
                    self._inside(cell, {**look, **style})
            column += span


def _count(element: Element, attribute: str) -> int:
    return min(max(integer(element.get(TABLE + attribute), 1), 1), MOST_COLUMNS)
