"""Sheets that are filled from the top, and become the pages of a PDF. Distances are in points."""

from collections.abc import Iterable, Mapping, Sequence

from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)

from reader.documents.evidence.lettering import EXTRA_GLYPHS, FONTS, TypeStyle, unicode_map
from reader.documents.evidence.records import Photograph
from reader.formats.pdf.view import YELLOW, Box
from reader.language.quotes import Span

A4 = (595.0, 842.0)
MARGIN = 50
DESCENT = 0.25  # of the size, below a line's baseline

_INVISIBLE = 3  # a mode of drawing text


class PaperSheet:
    """One page of the evidence. Heights count from its top."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._content: list[str] = []
        self._marks: dict[int, list[Box]] = {}  # by the number of their quote
        self._photograph: Photograph | None = None

    def text(self, text: str, x: float, y: float, style: TypeStyle, *, seen: bool = True) -> None:
        """One line on the baseline `y`."""
        colour = " ".join(map(str, style.colour))
        self._content.append(
            f"BT {style.font} {style.size:.2f} Tf {colour} rg {0 if seen else _INVISIBLE} Tr "
            f"{x:.2f} {self.height - y:.2f} Td {style.drawn(text)} ET"
        )

    def rule(self, left: float, right: float, y: float) -> None:
        level = f"{self.height - y:.2f}"
        self._content.append(f"0.75 G 0.5 w {left:.2f} {level} m {right:.2f} {level} l S")

    def mark(self, quote: int, boxes: Iterable[Box]) -> None:
        """Highlights these boxes, given in points."""
        for box in boxes:
            self._marks.setdefault(quote, []).append(box)

    def show(self, photograph: Photograph, top: float) -> None:
        """Fills the sheet below `top` with a page's image, and highlights its quotes."""
        self._photograph = photograph
        width, height = self.width, self.height - top
        self._content.append(f"q {width:.2f} 0 0 {height:.2f} 0 0 cm /Photograph Do Q")
        for quote, boxes in photograph.boxes.items():
            for x0, y0, x1, y1 in boxes:
                self.mark(quote, [(x0 * width, top + y0 * height, x1 * width, top + y1 * height)])

    def add_to(self, writer: PdfWriter, fonts: DictionaryObject) -> None:
        page = writer.add_blank_page(self.width, self.height)
        resources = {"/Font": fonts}
        if self._photograph:
            image = writer._add_object(_image(self._photograph))  # pypdf has no public way
            resources["/XObject"] = _dictionary({"/Photograph": image})
        page[NameObject("/Resources")] = _dictionary(resources)
        content = StreamObject()
        content.set_data("\n".join(self._content).encode())
        page[NameObject("/Contents")] = writer._add_object(content.flate_encode())
        for quote, boxes in self._marks.items():
            writer.add_annotation(page, self._highlight(quote, boxes))

    def _highlight(self, quote: int, boxes: Sequence[Box]) -> Highlight:
        corners = [
            (x, self.height - y)
            for left, top, right, bottom in boxes
            for x, y in ((left, top), (right, top), (left, bottom), (right, bottom))
        ]
        across, up = zip(*corners, strict=True)
        highlight = Highlight(
            rect=(min(across), min(up), max(across), max(up)),
            quad_points=ArrayObject(FloatObject(n) for corner in corners for n in corner),
            highlight_color=bytes(YELLOW).hex(),
            printing=True,
        )
        highlight[NameObject("/Contents")] = TextStringObject(f"Quote {quote}")
        return highlight


class Flow:
    """Paragraphs that run down A4 sheets, as many as they need."""

    def __init__(self) -> None:
        self.sheets = [PaperSheet(*A4)]
        self.y: float = MARGIN

    def keep_together(self, height: float) -> None:
        """Turns to a new sheet, unless this one has so much room left."""
        if self.y + height > A4[1] - MARGIN:
            self.sheets.append(PaperSheet(*A4))
            self.y = MARGIN

    def rule(self, gap: float) -> None:
        """A line across the sheet, with this gap above and below it."""
        self.sheets[-1].rule(MARGIN, A4[0] - MARGIN, self.y + gap)
        self.y += 2 * gap

    def paragraph(
        self,
        text: str,
        style: TypeStyle,
        indent: float = 0,
        marked: Mapping[int, Sequence[Span]] | None = None,
    ) -> None:
        """Sets a text, and highlights the spans that are `marked` for each quote."""
        x = MARGIN + indent
        for start, end in style.lines(text, A4[0] - MARGIN - x):
            self.keep_together(style.pitch)
            self.y += style.pitch
            sheet, foot = self.sheets[-1], self.y + DESCENT * style.size
            sheet.text(text[start:end], x, self.y, style)
            for quote, spans in (marked or {}).items():
                for first, last in (span for span in spans if span[0] < end and start < span[1]):
                    left = x + style.width(text[start : max(first, start)])
                    right = x + style.width(text[start : min(last, end)])
                    sheet.mark(quote, [(left, foot - style.pitch, right, foot)])


def _dictionary(entries: Mapping[str, PdfObject | str | int]) -> DictionaryObject:
    """A PDF's dictionary, in which each string is a name."""

    def converted(value: PdfObject | str | int) -> PdfObject:
        if isinstance(value, PdfObject):
            return value
        return NameObject(value) if isinstance(value, str) else NumberObject(value)

    return DictionaryObject({NameObject(key): converted(value) for key, value in entries.items()})


def add_fonts(writer: PdfWriter) -> DictionaryObject:
    """The fonts that all sheets share, by their names."""
    letters = StreamObject()
    letters.set_data(unicode_map())
    extra = ArrayObject([NumberObject(1), *(NameObject(f"/{n}") for n in EXTRA_GLYPHS.values())])
    shared: dict[str, PdfObject | str] = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/Encoding": _dictionary({"/BaseEncoding": "/WinAnsiEncoding", "/Differences": extra}),
        "/ToUnicode": writer._add_object(letters.flate_encode()),
    }
    fonts = {name: _dictionary({**shared, "/BaseFont": f"/{base}"}) for name, base in FONTS.items()}
    return _dictionary({name: writer._add_object(font) for name, font in fonts.items()})


def _image(photograph: Photograph) -> StreamObject:
    width, height = photograph.size
    image = StreamObject()
    image.set_data(photograph.data)
    image.update(_dictionary({"/Type": "/XObject", "/Subtype": "/Image", "/BitsPerComponent": 8}))
    image.update(_dictionary({"/Width": width, "/Height": height}))
    image.update(_dictionary({"/ColorSpace": photograph.colours, "/Filter": photograph.encoding}))
    return image
