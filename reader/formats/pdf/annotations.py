"""Filled form fields and comments, which lie outside a page's text."""

from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.characters import Characters
from reader.formats.pdf.file import read_string
from reader.pages.draft import Line

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def add_annotations(pdf: Any, page: Any, characters: Characters, lines: list[Line]) -> list[Line]:
    """A field follows the line it stands on, since its name may say nothing. Comments go last."""
    fields: dict[int, list[Line]] = {}
    comments = []
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET:
            if text := _field(pdf, annotation):
                box = raw.FS_RECTF()
                raw.FPDFAnnot_GetRect(annotation, box)
                y = characters.depth((box.left + box.right) / 2, (box.top + box.bottom) / 2)
                above = [i for i, line in enumerate(lines) if line.size and line.y - line.size < y]
                after = max(above, key=lambda i: lines[i].y, default=-1)
                fields.setdefault(after, []).append(Line(text, y, 0))
        elif kind not in _SILENT and (text := _entry(annotation, b"Contents")):
            author = _entry(annotation, b"T")
            by = f" by {author}" if author else ""
            comments.append(Line(f"[Comment{by}: {text}]", characters.height, 0))
        raw.FPDFPage_CloseAnnot(annotation)
    if fields:
        lines = fields.get(-1, []) + [
            each for i, line in enumerate(lines) for each in (line, *fields.get(i, ()))
        ]
    return lines + comments


def _entry(annotation: Any, key: bytes) -> str:
    return read_string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _field(pdf: Any, widget: Any) -> str:
    form = pdf.formenv.raw if pdf.formenv else None
    # Merging PDFs often drops the form and leaves its widgets, which still hold their values.
    name = (
        read_string(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
        or read_string(raw.FPDFAnnot_GetFormFieldName, form, widget)
        or _entry(widget, b"T")
    )
    value = read_string(raw.FPDFAnnot_GetFormFieldValue, form, widget) or _entry(widget, b"V")
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind == raw.FPDF_FORMFIELD_CHECKBOX:
        value = "checked" if raw.FPDFAnnot_IsChecked(form, widget) else "not checked"
    elif kind == raw.FPDF_FORMFIELD_RADIOBUTTON and not raw.FPDFAnnot_IsChecked(form, widget):
        return ""
    return f"[Field {name}: {value}]" if value else ""
