"""One page of a PDF as a draft. The package's steps are called from here, in their order."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from reader.formats.pdf import trust
from reader.formats.pdf.geometry import Piece, as_lines
from reader.formats.pdf.source.annotations import Annotations, flatten_fields, read_annotations
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.source.drawing import Drawing
from reader.formats.pdf.source.file import open_page, read_label
from reader.formats.pdf.source.objects import PageObjects
from reader.formats.pdf.survey import Layers
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.text.filled import after_their_labels, leave_out_blanks
from reader.formats.pdf.text.ligatures import Ligatures
from reader.formats.pdf.text.lines import read_lines
from reader.formats.pdf.text.pieces import read_pieces
from reader.formats.pdf.text.spelling import (
    join_accents,
    join_ligatures,
    mark_raised,
    mark_unreadable,
    part_after_accents,
)
from reader.formats.pdf.text.struck import mark_struck
from reader.formats.pdf.text.unseen import leave_out_cropped, mark_unseen
from reader.formats.pdf.text.visibility import Visibility
from reader.formats.pdf.thresholds import LITTLE_TEXT, NEXT_LINE
from reader.pages.document import PageState
from reader.pages.draft import DraftPage, Line, PageTable
from reader.pages.markers import HIDDEN, OURS, PICTURE, remark

_XFA = (pdfium.raw.FORMTYPE_XFA_FULL, pdfium.raw.FORMTYPE_XFA_FOREGROUND)


class PdfFile(NamedTuple):
    """An open PDF, with what is known of it as a whole."""

    pdf: Any
    layers: Layers
    ligatures: Ligatures


def read_page(file: PdfFile, index: int) -> DraftPage:
    """The page at this index. If pdfium cannot load it, its state is "failed"."""
    pdf, label = file.pdf, read_label(file.pdf, index)
    try:
        page, annotations = _read_content(file, index)
        # Fields on a scan stay remarks: as text, they would pass for all that the page says.
        if annotations.typed and page.state == "text" and flatten_fields(pdf, index, annotations):
            page, annotations = _read_content(file, index, annotations.once_flattened())
    except pdfium.PdfiumError:
        return DraftPage((), "failed", label=label)
    lines = _with_annotations(list(page.lines), annotations, page.height)
    if index == 0:
        lines += _xfa_remarks(pdf, annotations, page.height)
    return replace(page, lines=lines, label=label, attached=annotations.attached)


def _read_content(
    file: PdfFile, index: int, flattened: Annotations | None = None
) -> tuple[DraftPage, Annotations]:
    """The page without its annotations, and those. Once it is `flattened`, it has no others."""
    lines: list[Line] = []
    tables: list[PageTable] = []
    state: PageState = "text"
    with open_page(file.pdf, index) as page, closing(Characters(page)) as characters:
        objects = PageObjects(page, characters.upright)
        drawing = Drawing(objects, characters.page, flattened.frames if flattened else ())
        annotations = flattened or read_annotations(file.pdf, page, characters.upright)
        if trust.is_garbled(characters):
            state = "garbled"
        elif objects.texts:
            corrected = _with_ligatures(characters, file.ligatures.on_page(index, characters))
            visibility = Visibility(page, characters, objects)
            covers = annotations.covers.values()
            if mark_unseen(visibility, drawing, covers, file.layers, corrected):
                state = trust.state_of_ocr_layer(characters.text)
            if flattened:
                leave_out_blanks(characters, flattened.typed.values(), corrected)
            pieces = _read_text(characters, corrected, objects, drawing, annotations)
            if flattened:
                pieces = after_their_labels(pieces, flattened.typed.values())
            lines, tables = _in_reading_order(characters, corrected, pieces, drawing)
    height = characters.height
    covered = drawing.covered() if len(characters.text) < LITTLE_TEXT else 0
    pictured = trust.may_hide_text(covered, lines)
    if state != "garbled" and pictured and not trust.has_text_in_its_body(lines, height):
        state = trust.scan_or_picture(file.pdf, index, covered)
    elif lines and (objects.paths or objects.images):
        lines = _with_asides(lines, _picture_remarks(drawing, lines))
    return DraftPage(lines, state, height, pictured=pictured, tables=tables), annotations


def _with_ligatures(characters: Characters, ligatures: dict[int, str]) -> CorrectedText:
    """The page's text, in which each of these characters is read as its letters."""
    if ligatures:
        characters.respell({index: letters[0] for index, letters in ligatures.items()})
    corrected = CorrectedText(characters.text)
    corrected.edits |= ligatures
    return corrected


def _read_text(
    characters: Characters,
    corrected: CorrectedText,
    objects: PageObjects,
    drawing: Drawing,
    annotations: Annotations,
) -> list[Piece]:
    """The page's corrected text as pieces, in the order of drawing."""
    measured = read_lines(characters)
    leave_out_cropped(characters, measured.lines, corrected)
    if drawing.strokes or annotations.struck:
        mark_struck(characters, corrected, measured.lines, drawing.strikes, annotations.struck)
    mark_unreadable(characters, corrected, measured.lines)
    join_accents(characters, corrected)
    part_after_accents(characters, corrected)
    join_ligatures(characters, corrected)
    # A line that is drawn in one go has one size and one baseline.
    mixed = len(objects.texts) != len(measured.lines)
    if mixed:
        mark_raised(characters, corrected)
    return read_pieces(characters, corrected, measured, mixed=mixed)


def _in_reading_order(
    characters: Characters, corrected: CorrectedText, pieces: Sequence[Piece], drawing: Drawing
) -> tuple[list[Line], list[PageTable]]:
    """The lines and tables. Hidden text follows the line that it stands on; stamps come last."""
    flowing = [piece for piece in pieces if piece.size]
    if _is_one_column(flowing) and not drawing.down:
        lines, tables = as_lines(flowing), list[PageTable]()
    else:
        from reader.formats.pdf.layout import lay_out

        lines, tables = lay_out(characters, corrected, flowing, drawing)
    if len(flowing) == len(pieces):
        return lines, tables
    hidden: list[Line] = []
    stamps: list[Line] = []
    for line in as_lines([piece for piece in pieces if not piece.size]):
        (hidden if line.text.startswith(OURS + HIDDEN) else stamps).append(line)
    return _with_asides(lines, hidden) + stamps, tables


def _is_one_column(pieces: Sequence[Piece]) -> bool:
    """Whether each piece stands below the last, so that there is nothing to lay out."""
    return all(b.y - a.y > NEXT_LINE * a.size for a, b in pairwise(pieces))


def _with_asides(lines: list[Line], asides: Sequence[Line]) -> list[Line]:
    """The lines, with each aside after the one that it stands on or under, which explains it."""
    if not asides:
        return lines
    after: dict[int | None, list[Line]] = {}
    for aside in asides:
        after.setdefault(_line_above(lines, aside), []).append(aside)
    placed = after.get(None, [])
    for index, line in enumerate(lines):
        placed += [line, *after.get(index, ())]
    return placed


def _line_above(lines: Sequence[Line], aside: Line) -> int | None:
    """The index of the lowest line that the aside is not above; in its column, if there is one."""
    above = [n for n, line in enumerate(lines) if line.size and line.y - line.size < aside.y]
    in_column = [n for n in above if lines[n].left < aside.right and aside.left < lines[n].right]
    return max(in_column or above, key=lambda n: lines[n].y, default=None)


def _picture_remarks(drawing: Drawing, lines: Sequence[Line]) -> list[Line]:
    text = remark(PICTURE, "see view_page")
    areas = drawing.pictures(lines)
    return [Line(text, area.top, 0, False, area.left, area.right) for area in sorted(areas)]


def _with_annotations(lines: list[Line], annotations: Annotations, height: float) -> list[Line]:
    """The lines, with each field after its label, and the comments at the foot of the page."""
    comments = [Line(comment, height, 0) for comment in annotations.comments]
    return _with_asides(lines, list(annotations.fields.values())) + comments


def _xfa_remarks(pdf: Any, annotations: Annotations, height: float) -> list[Line]:
    """The values of the file's XFA form, if it has one, for the foot of its first page."""
    if pdf.get_formtype() not in _XFA:
        return []
    from reader.formats.pdf.source.xfa import read_form

    filled = bool(annotations.fields or annotations.typed)
    return [Line(value, height, 0) for value in read_form(pdf, filled=filled)]
