"""One page of a PDF as a draft, and whether its text can be trusted."""

import re
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.documents.document import PageState
from reader.documents.reading.draft import DraftPage, Line
from reader.documents.reading.language import has_common_words
from reader.documents.reading.layout import arrange
from reader.documents.reading.pdf.annotations import add_annotations
from reader.documents.reading.pdf.characters import Characters
from reader.documents.reading.pdf.file import read_label
from reader.documents.reading.pdf.pieces import read_pieces

LITTLE_TEXT = 400  # characters: a stamp, or the header that a scanner adds
MANY_SHAPES = 100  # letters turned into outlines

_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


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
        pictured = len(characters.text) < LITTLE_TEXT and _is_pictured(page, bool(lines))
        state: PageState = "garbled" if garbled else "text"
        if pictured and not garbled and _only_margins(lines, characters.height):
            state = "scan"
        lines = add_annotations(pdf, page, characters, lines)
        return DraftPage(lines, state, characters.height, label, pictured)
    finally:
        page.close()


def _is_garbled(characters: Characters) -> bool:
    text = characters.text
    wrong = len(_NO_LETTER.findall(text))
    if wrong > 5 and wrong > 0.3 * len("".join(text.split())):
        return not has_common_words(text)
    # Glyph numbers taken for letters. Old TeX files have no map either, but read correctly.
    return (
        len(text) > 20
        and characters.unmapped()
        and not has_common_words(text)
        and (wrong > 0.05 * len(text) or sum(map(str.isalpha, text)) > 0.5 * len(text))
    )


def _is_pictured(page: Any, has_text: bool) -> bool:
    """Beside text, only a picture over much of the page counts: a logo hides nothing."""
    width, height = page.get_size()
    covered, shapes = 0.0, 0
    for item in page.get_objects(max_depth=4):
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            while item.container:  # its bounds are in the coordinates of the form that holds it
                item = item.container
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
        elif item.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += max(raw.FPDFPath_CountSegments(item.raw) // 10, 1)
        if shapes > MANY_SHAPES or covered > (0.25 * width * height if has_text else 0):
            return True
    return False


def _only_margins(lines: list[Line], height: float) -> bool:
    return not any(line.size and 0.1 < line.y / height < 0.9 for line in lines) if height else True
