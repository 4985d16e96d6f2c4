"""Sheets that are filled from the top, and become the pages of a PDF. Distances are in points."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from reader.documents.evidence.records import Photograph
from reader.documents.lettering import DESCENT, TypeStyle, legible
from reader.formats.pdf.view import YELLOW, Box
from reader.language.quotes import Span

A4_WIDTH, A4_HEIGHT = 595.0, 842.0
MARGIN = 50
RULE_GREY, RULE_WIDTH = 0.75, 0.5

_FILLED, _INVISIBLE = 0, 3  # a PDF's modes of drawing text
_PRINTED = 4  # the flag of an annotation that also shows on paper


class _Line(NamedTuple):
    text: str
    x: float
    baseline: float
    style: TypeStyle
    seen: bool


class PaperSheet:
    """One page of the evidence. Heights count from its top."""

    def __init__(self, width: float = A4_WIDTH, height: float = A4_HEIGHT) -> None:
        self.width, self.height = width, height
        self._lines: list[_Line] = []
        self._rules: list[tuple[float, float, float]] = []  # left, right and height
        self._marks: dict[int, list[Box]] = defaultdict(list)  # by the number of their quote
        self._image: tuple[bytes, float] | None = None  # with the height at which it starts

    def text(self, text: str, x: float, y: float, style: TypeStyle, *, seen: bool = True) -> None:
        """Sets one line on the baseline `y`."""
        self._lines.append(_Line(text, x, y, style, seen))

    def rule(self, left: float, right: float, y: float) -> None:
        self._rules.append((left, right, y))

    def mark(self, quote: int, box: Box) -> None:
        """Highlights a box, given in points."""
        self._marks[quote].append(box)

    def show(self, photograph: Photograph, top: float) -> None:
        """Fills the sheet below `top` with a page's image, and highlights its quotes."""
        self._image = photograph.image, top
        width, height = self.width, self.height - top
        for quote, boxes in photograph.boxes.items():
            for x0, y0, x1, y1 in boxes:
                self.mark(quote, (x0 * width, top + y0 * height, x1 * width, top + y1 * height))

    def draw(self, canvas: Canvas) -> None:
        """Draws the sheet on the canvas's page at hand."""
        canvas.setPageSize((self.width, self.height))
        if self._image:
            image, top = self._image
            canvas.drawImage(ImageReader(io.BytesIO(image)), 0, 0, self.width, self.height - top)
        canvas.setStrokeGray(RULE_GREY)
        canvas.setLineWidth(RULE_WIDTH)
        for left, right, y in self._rules:
            canvas.line(left, self.height - y, right, self.height - y)
        for line in self._lines:
            canvas.setFont(line.style.font, line.style.size)
            canvas.setFillColorRGB(*line.style.colour)
            mode = _FILLED if line.seen else _INVISIBLE
            canvas.drawString(line.x, self.height - line.baseline, legible(line.text), mode)
        for quote, boxes in self._marks.items():
            self._highlight(canvas, quote, boxes)

    def _highlight(self, canvas: Canvas, quote: int, boxes: Sequence[Box]) -> None:
        corners = [
            (x, self.height - y)
            for left, top, right, bottom in boxes
            for x, y in ((left, top), (right, top), (left, bottom), (right, bottom))
        ]
        across, up = zip(*corners, strict=True)
        canvas.highlightAnnotation(
            f"Quote {quote}",
            (min(across), min(up), max(across), max(up)),
            QuadPoints=[number for corner in corners for number in corner],
            Color=[shade / 255 for shade in YELLOW],
            F=_PRINTED,
        )


class Flow:
    """Paragraphs that run down A4 sheets, as many as they need."""

    def __init__(self) -> None:
        self.sheets = [PaperSheet()]
        self.y: float = MARGIN

    def keep_together(self, height: float) -> None:
        """Turns to a new sheet, unless this one has so much room left."""
        if self.y + height > A4_HEIGHT - MARGIN:
            self.sheets.append(PaperSheet())
            self.y = MARGIN

    def rule(self, gap: float) -> None:
        """Draws a line across the sheet, with this gap above and below it."""
        self.sheets[-1].rule(MARGIN, A4_WIDTH - MARGIN, self.y + gap)
        self.y += 2 * gap

    def paragraph(
        self,
        text: str,
        style: TypeStyle,
        indent: float = 0,
        marked: Mapping[int, list[Span]] | None = None,
    ) -> None:
        """Sets a text, and highlights the spans that are `marked` for each quote."""
        x = MARGIN + indent
        for start, end in style.lines(text, A4_WIDTH - MARGIN - x):
            self.keep_together(style.pitch)
            self.y += style.pitch
            sheet, foot = self.sheets[-1], self.y + DESCENT * style.size
            sheet.text(text[start:end], x, self.y, style)
            for quote, spans in (marked or {}).items():
                for left, right in style.extents(text, (start, end), spans):
                    sheet.mark(quote, (x + left, foot - style.pitch, x + right, foot))
