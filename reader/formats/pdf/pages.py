"""One page of a PDF as a draft, and whether its text can be trusted."""

import re
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.formats.pdf.annotations import add_annotations
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.file import read_label
from reader.formats.pdf.layout import arrange
from reader.formats.pdf.pieces import read_pieces
from reader.language.small_words import has_common_words
from reader.pages.document import PageState
from reader.pages.draft import BREAK, DraftPage, Line

LITTLE_TEXT = 400  # characters: a stamp, or the header that a scanner adds
WHOLE_PAGE = 0.6
MANY_SHAPES = 100  # letters turned into outlines

_DARK = b"x" * 180 + b"." * 76
_STROKES = re.compile(rb"x\.{1,10}(?:x{1,8}\.{1,10}){6}")


def read_page(pdf: Any, index: int) -> DraftPage:
    label = read_label(pdf, index)
    try:
        page = pdf[index]
        characters = Characters(page)
    except pdfium.PdfiumError:
        return DraftPage((), "failed", label=label)
    try:
        garbled = _is_garbled(characters)
        lines = [] if garbled else arrange(read_pieces(characters))
        covered = _covered(page) if len(characters.text) < LITTLE_TEXT else 0
        # Beside text, only a picture over much of the page counts: a logo hides nothing.
        pictured = covered > (0.25 if lines else 0)
        state: PageState = "garbled" if garbled else "text"
        if pictured and not garbled and _only_margins(lines, characters.height):
            state = "scan" if covered > WHOLE_PAGE or _shows_print(page) else "picture"
        lines = add_annotations(pdf, page, characters, lines)
        return DraftPage(lines, state, characters.height, label, pictured)
    finally:
        page.close()


def _is_garbled(characters: Characters) -> bool:
    text = characters.text
    sample = "".join(text[:: len(text) // 200 + 1].split()).replace(BREAK, "")
    unprintable = 0 if sample.isprintable() else sum(not c.isprintable() for c in sample)
    wrong = (unprintable + sample.count("\ufffd")) / max(len(sample), 20)
    # Without a map, glyph numbers are taken for letters; old TeX files read right all the same.
    doubtful = wrong > 0.3 or (
        len(sample) > 20
        and characters.unmapped()
        and (wrong > 0.05 or sum(map(str.isalpha, sample)) > 0.5 * len(sample))
    )
    return doubtful and not has_common_words(text)


def _covered(page: Any) -> float:
    """The share of the page that pictures take; all of it if letters may be drawn as shapes."""
    width, height = page.get_size()
    area, shapes = 0.0, 0
    for item in page.get_objects(max_depth=4):
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            while item.container:  # its bounds are in the coordinates of the form that holds it
                item = item.container
            left, bottom, right, top = item.get_bounds()
            area += (right - left) * (top - bottom)
        elif item.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += max(raw.FPDFPath_CountSegments(item.raw) // 10, 1)
        if shapes > MANY_SHAPES or area >= width * height:
            return 1
    return float(area / (width * height))


def _shows_print(page: Any) -> bool:
    """Whether thin strokes stand side by side somewhere, as in words and not in an emblem."""
    bitmap = page.render(scale=1000 / max(page.get_size()), grayscale=True)
    return bool(_STROKES.search(bytes(bitmap.buffer).translate(_DARK)))


def _only_margins(lines: list[Line], height: float) -> bool:
    return not any(line.size and 0.1 < line.y / height < 0.9 for line in lines) if height else True
