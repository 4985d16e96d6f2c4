"""One page of a PDF as a draft, and whether its text can be trusted."""

import re
from contextlib import closing
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium

from reader.formats.pdf.annotations import Annotations, read_annotations
from reader.formats.pdf.batches import Layers
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.drawing import Drawing
from reader.formats.pdf.file import open_page, read_label
from reader.formats.pdf.lines import read_lines
from reader.formats.pdf.objects import Objects
from reader.formats.pdf.pieces import read_pieces
from reader.formats.pdf.sight import Sight
from reader.formats.pdf.spelling import join_accents, mark_raised
from reader.formats.pdf.struck import mark_struck
from reader.formats.pdf.unseen import leave_out_margins, mark_unseen
from reader.formats.pdf.wording import Wording
from reader.language.small_words import has_common_words
from reader.pages.document import PageState
from reader.pages.draft import BREAK, DraftPage, Line, PageTable, lines_of
from reader.pages.markers import HIDDEN, OURS, PICTURE, remark

LITTLE_TEXT = 400  # characters: a stamp, or the header that a scanner adds
WHOLE_PAGE = 0.6

_XFA = (pdfium.raw.FORMTYPE_XFA_FULL, pdfium.raw.FORMTYPE_XFA_FOREGROUND)
_DARK = b"x" * 180 + b"." * 76
_STROKES = re.compile(rb"x\.{1,10}(?:x{1,8}\.{1,10}){6}")


def read_page(pdf: Any, index: int, layers: Layers) -> DraftPage:
    label = read_label(pdf, index)
    try:
        with open_page(pdf, index) as page, closing(Characters(page)) as characters:
            objects = Objects(page, characters.upright)
            drawing = Drawing(objects, characters.page)
            annotations = read_annotations(pdf, page, characters.upright)
            garbled = _is_garbled(characters)
            lines: list[Line] = []
            tables: list[PageTable] = []
            if objects.texts and not garbled:
                wording = Wording(characters.text)
                sight = Sight(page, characters, objects)
                mark_unseen(sight, drawing, annotations.covers, layers, wording)
                lines, tables = _read_text(characters, wording, objects, drawing, annotations)
    except pdfium.PdfiumError:
        return DraftPage((), "failed", label=label)
    covered = drawing.covered() if len(characters.text) < LITTLE_TEXT else 0
    # Beside text, only a picture over much of the page counts: a logo hides nothing.
    pictured = covered > (0.25 if lines else 0)
    state: PageState = "garbled" if garbled else "text"
    if pictured and not garbled and _only_margins(lines, characters.height):
        state = "scan" if covered > WHOLE_PAGE or _shows_print(pdf, index) else "picture"
    elif lines and (objects.paths or objects.images):
        lines = _with_asides(lines, _pictures(drawing, lines))
    lines = _with_asides(lines, annotations.fields)
    lines += [Line(comment, characters.height, 0) for comment in annotations.comments]
    if not index and pdf.get_formtype() in _XFA:
        from reader.formats.pdf.xfa import read_form

        values = read_form(pdf, filled=bool(annotations.fields))
        lines += [Line(value, characters.height, 0) for value in values]
    return DraftPage(lines, state, characters.height, label, pictured, tables, annotations.attached)


def _read_text(
    characters: Characters,
    wording: Wording,
    objects: Objects,
    drawing: Drawing,
    annotations: Annotations,
) -> tuple[list[Line], list[PageTable]]:
    measured, stepped = read_lines(characters)
    leave_out_margins(characters, objects, measured, wording)
    if drawing.strokes or annotations.struck:
        mark_struck(characters, wording, measured, drawing.across, annotations.struck)
    join_accents(characters, wording)
    # A line that is drawn in one go has one size and one baseline.
    if mixed := len(objects.texts) != len(measured):
        mark_raised(characters, wording)
    every = read_pieces(characters, wording, measured, stepped, mixed=mixed)
    pieces = [piece for piece in every if piece.size]
    apart = lines_of([piece[:6] for piece in every if not piece.size])
    if all(b.y - a.y > 0.8 * a.size for a, b in pairwise(pieces)) and not drawing.down:
        lines, tables = lines_of([piece[:6] for piece in pieces]), list[PageTable]()
    else:
        from reader.formats.pdf.layout import lay_out

        lines, tables = lay_out(characters, wording, pieces, drawing)
    if not apart:
        return lines, tables
    hidden = [line for line in apart if line.text.startswith(OURS + HIDDEN)]
    return _with_asides(lines, hidden) + [line for line in apart if line not in hidden], tables


def _with_asides(lines: list[Line], asides: list[Line]) -> list[Line]:
    """Each follows the line that it stands on or under: a field's name may say nothing."""
    if not asides:
        return lines
    after: dict[int, list[Line]] = {}
    for aside in asides:
        above = [n for n, line in enumerate(lines) if line.size and line.y - line.size < aside.y]
        own = [n for n in above if lines[n].left < aside.right and aside.left < lines[n].right]
        at = max(own or above, key=lambda n: lines[n].y, default=-1)
        after.setdefault(at, []).append(aside)
    return after.get(-1, []) + [
        each for n, line in enumerate(lines) for each in (line, *after.get(n, ()))
    ]


def _pictures(drawing: Drawing, lines: list[Line]) -> list[Line]:
    text = remark(PICTURE, "see view_page")
    areas = drawing.pictures(lines)
    return [Line(text, area.top, 0, False, area.left, area.right) for area in sorted(areas)]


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


def _shows_print(pdf: Any, index: int) -> bool:
    """Whether thin strokes stand side by side somewhere, as in words and not in an emblem."""
    with closing(pdf[index]) as page:
        bitmap = page.render(scale=1000 / max(page.get_size()), grayscale=True)
    return bool(_STROKES.search(bytes(bitmap.buffer).translate(_DARK)))


def _only_margins(lines: list[Line], height: float) -> bool:
    return not any(line.size and 0.1 < line.y / height < 0.9 for line in lines) if height else True
