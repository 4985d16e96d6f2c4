"""Filled form fields, comments and other marks that lie over a page's text."""

import ctypes
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Area, Matrix, moved
from reader.formats.pdf.source.calls import unchecked
from reader.formats.pdf.source.file import read_string
from reader.pages.draft import Line
from reader.pages.markers import HIDDEN, remark

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_COVERING = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)

_count = unchecked(raw.FPDFPage_GetAnnotCount)
_open = unchecked(raw.FPDFPage_GetAnnot, ctypes.c_void_p)
_get_kind = unchecked(raw.FPDFAnnot_GetSubtype)
_close = unchecked(raw.FPDFPage_CloseAnnot, None)


@dataclass
class Annotations:
    """What a page's annotations say, and where they strike or may cover its text."""

    fields: list[Line] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    struck: list[Area] = field(default_factory=list)
    covers: list[Area] = field(default_factory=list)
    attached: list[str] = field(default_factory=list)


def read_annotations(pdf: Any, page: Any, upright: Matrix) -> Annotations:
    found = Annotations()
    for index in range(_count(page)):
        address = ctypes.c_void_p(_open(page, index))
        if (kind := _get_kind(address)) not in _SILENT:
            _add(found, pdf, ctypes.cast(address, raw.FPDF_ANNOTATION), kind, upright)
        _close(address)
    return found


def _add(found: Annotations, pdf: Any, annotation: Any, kind: int, upright: Matrix) -> None:
    """Adds what one annotation holds to what was found."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, box)
    area = moved(box.left, box.bottom, box.right, box.top, upright)
    hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
    if kind == raw.FPDF_ANNOT_WIDGET:
        name, value = _field(pdf, annotation)
        if value:
            text = remark(HIDDEN, f"{name}: {value}") if hidden else remark(f"Field {name}", value)
            found.fields.append(Line(text, (area.top + area.bottom) / 2, 0))
        return
    if attached := raw.FPDFAnnot_GetFileAttachment(annotation):
        found.attached.append(read_string(raw.FPDFAttachment_GetName, attached))
    if text := _entry(annotation, b"Contents"):
        author = _entry(annotation, b"T")
        label = f"Comment by {author}" if author else "Comment"
        found.comments.append(remark(HIDDEN if hidden else label, text))
    if kind == raw.FPDF_ANNOT_STRIKEOUT and not hidden:
        found.struck += _marked(annotation, upright) or [area]
    elif kind in _COVERING:
        found.covers.append(area)


def _marked(annotation: Any, upright: Matrix) -> list[Area]:
    """The areas of text that the annotation marks, one for each line."""
    areas, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        areas.append(moved(min(xs), min(ys), max(xs), max(ys), upright))
    return areas


def _entry(annotation: Any, key: bytes) -> str:
    return read_string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _field(pdf: Any, widget: Any) -> tuple[str, str]:
    """A form field's name, and its value as it shows; that is empty if it is not filled in."""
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
        value = ""
    elif kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        chosen = (n for n in options if raw.FPDFAnnot_IsOptionSelected(form, widget, n))
        labels = [read_string(raw.FPDFAnnot_GetOptionLabel, form, widget, n) for n in chosen]
        value = ", ".join(labels) or value
    return name, value
