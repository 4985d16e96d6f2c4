"""Filled form fields, comments and other marks that lie over a page's text."""

import ctypes
from dataclasses import dataclass, field, replace
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Matrix, PageArea, moved
from reader.formats.pdf.source.calls import unchecked
from reader.formats.pdf.source.fields import flatten, read_entry, read_field
from reader.formats.pdf.source.file import read_string
from reader.pages.draft import Line
from reader.pages.markers import HIDDEN, remark

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_COVERING = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW

_count = unchecked(raw.FPDFPage_GetAnnotCount)
_open = unchecked(raw.FPDFPage_GetAnnot, ctypes.c_void_p)
_get_kind = unchecked(raw.FPDFAnnot_GetSubtype)
_close = unchecked(raw.FPDFPage_CloseAnnot, None)


@dataclass
class Annotations:
    """What a page's annotations say, and where they strike or may cover its text."""

    # These three hold each annotation by its index on the page.
    fields: dict[int, Line] = field(default_factory=dict)  # those that are filled, as remarks
    typed: dict[int, PageArea] = field(default_factory=dict)  # those of them that display as text
    covers: dict[int, PageArea] = field(default_factory=dict)
    frames: list[PageArea] = field(default_factory=list)  # of all fields, filled or not
    comments: list[str] = field(default_factory=list)
    struck: list[PageArea] = field(default_factory=list)
    attached: list[str] = field(default_factory=list)

    def once_flattened(self) -> "Annotations":
        """What is left once the typed fields and the covers are a part of the page."""
        fields = {at: line for at, line in self.fields.items() if at not in self.typed}
        return replace(self, fields=fields, covers={})


def read_annotations(pdf: Any, page: Any, upright: Matrix) -> Annotations:
    found = Annotations()
    for index in range(_count(page)):
        address = ctypes.c_void_p(_open(page, index))
        if _get_kind(address) not in _SILENT:
            _add(found, pdf, ctypes.cast(address, raw.FPDF_ANNOTATION), index, upright)
        _close(address)
    return found


def flatten_fields(pdf: Any, index: int, annotations: Annotations) -> bool:
    """Makes page text of the typed fields, and tells whether it could. Covers go on covering."""
    return flatten(pdf, index, {*annotations.typed, *annotations.covers})


def _add(found: Annotations, pdf: Any, annotation: Any, index: int, upright: Matrix) -> None:
    """Adds what one annotation holds to what was found."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, box)
    area = moved(box.left, box.bottom, box.right, box.top, upright)
    hidden = raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_WIDGET:
        found.frames.append(area)
        name, value, is_text = read_field(pdf, annotation)
        if value:
            text = remark(HIDDEN, f"{name}: {value}") if hidden else remark(f"Field {name}", value)
            found.fields[index] = Line(text, (area.top + area.bottom) / 2, 0)
        if is_text and not hidden:
            found.typed[index] = area
        return
    if attached := raw.FPDFAnnot_GetFileAttachment(annotation):
        found.attached.append(read_string(raw.FPDFAttachment_GetName, attached))
    if text := read_entry(annotation, b"Contents"):
        author = read_entry(annotation, b"T")
        label = f"Comment by {author}" if author else "Comment"
        found.comments.append(remark(HIDDEN if hidden else label, text))
    if kind == raw.FPDF_ANNOT_STRIKEOUT and not hidden:
        found.struck += _marked(annotation, upright) or [area]
    elif kind in _COVERING:
        found.covers[index] = area


def _marked(annotation: Any, upright: Matrix) -> list[PageArea]:
    """The areas of text that the annotation marks, one for each line."""
    areas, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        areas.append(moved(min(xs), min(ys), max(xs), max(ys), upright))
    return areas
