"""An image of text that has no pages of its own, set in the Courier that pdfium carries.

Pillow's own font has no accented letters, and the system's fonts differ from one to the next.
"""

import ctypes
import re
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.formats.pdf.view import LONG_SIDE, Drawn, finish

COLUMNS, FEWEST_ROWS = 88, 20
SIZE, ADVANCE, PITCH, MARGIN = 10, 6, 13, 30  # points
MAX_SCALE = 2  # pixels a point

_ROW = re.compile(rf"[^\n]{{0,{COLUMNS}}}(?:\n|\Z)|[^\n]{{1,{COLUMNS}}} |[^\n]{{{COLUMNS}}}")


def draw_text(text: str, spans: Sequence[tuple[int, int]], pages: int) -> Drawn:
    """The text on one page, with these spans of it highlighted."""
    rows = [match.span() for match in _ROW.finditer(text)]
    width, height = 2 * MARGIN + COLUMNS * ADVANCE, 2 * MARGIN + max(len(rows), FEWEST_ROWS) * PITCH
    boxes = []
    with closing(pdfium.PdfDocument.new()) as pdf:
        page = pdf.new_page(width, height)
        for index, (start, end) in enumerate(rows):
            top = MARGIN + index * PITCH
            if row := re.sub(r"\s", " ", text[start:end]).rstrip():
                _set_row(pdf, page, row, height - top - SIZE)
            for first, last in spans:
                if first < end and start < last:
                    left = MARGIN + (max(first, start) - start) * ADVANCE
                    right = MARGIN + (min(last, end) - start) * ADVANCE
                    box = left / width, top / height, right / width, (top + PITCH) / height
                    boxes.append(box)
        image = page.render(scale=min(MAX_SCALE, (LONG_SIDE - 1) / height)).to_pil()
        return finish(image, boxes, pages)


def _set_row(pdf: Any, page: Any, row: str, baseline: float) -> None:
    """Sets one row, its baseline measured from the foot. What Courier lacks becomes "?"."""
    item = raw.FPDFPageObj_NewTextObj(pdf.raw, b"Courier", SIZE)
    codes = map(ord, row.encode("cp1252", "replace").decode("cp1252"))
    raw.FPDFText_SetText(item, (ctypes.c_ushort * (len(row) + 1))(*codes))
    raw.FPDFPageObj_Transform(item, 1, 0, 0, 1, MARGIN, baseline)
    raw.FPDFPage_InsertObject(page.raw, item)
