"""A page's text as pieces: pdfium's lines, cut where a gap parts two cells or two columns."""

import operator
from bisect import bisect_right

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.gaps import (
    SPACES,
    Cut,
    cut_after_dates,
    cut_at_leaders,
    figure_gaps,
    find_cuts,
    has_gutter,
    possible_gaps,
    unspaced,
)
from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.lines import measure, pieces_of, spans_of
from reader.formats.pdf.spelling import join_letters
from reader.formats.pdf.wording import Wording
from reader.pages.draft import BREAK
from reader.pages.markers import HIDDEN, OURS, without


def read_pieces(
    characters: Characters, wording: Wording, lines: list[Piece], stepped: list[int], *, mixed: bool
) -> list[Piece]:
    text = characters.text
    if mixed and has_gutter(characters, lines):
        gaps = {index: spans_of(SPACES, text, line.span) for index, line in enumerate(lines)}
    else:
        gaps = dict(figure_gaps(text, lines))
        gaps |= possible_gaps(text, lines)
        gaps |= {index: spans_of(SPACES, text, lines[index].span) for index in stepped}
    for index, line in enumerate(lines) if wording.labels else ():
        if not wording.labels.keys().isdisjoint(range(*line.span)):  # a patch may follow it
            gaps[index] = spans_of(SPACES, text, line.span)
    cuts = find_cuts(characters, lines, gaps)
    if mixed:
        cut_after_dates(characters, lines, cuts)
    whole = [line for index, line in enumerate(lines) if index not in cuts] if cuts else lines
    join_letters(characters, wording, whole, mixed)
    if ".." in text or ". . " in text or "……" in text or "··" in text:
        cut_at_leaders(characters, wording, lines, cuts)
    if not cuts:
        return _worded(lines, wording)
    pieces: list[Piece] = []
    unlike: list[int] = []  # those that are not set like their line
    for index, line in enumerate(lines):
        cells, alike = _cells(characters, line, cuts[index]) if index in cuts else ([line], True)
        unlike += () if alike else range(len(pieces), len(pieces) + len(cells))
        pieces += cells
    if unlike:
        measured = measure(characters, [pieces[index].span for index in unlike])[0]
        for index, piece in zip(unlike, measured, strict=True):
            pieces[index] = piece
    return _worded(pieces, wording)


def _worded(pieces: list[Piece], wording: Wording) -> list[Piece]:
    """What is wholly hidden lies outside the flow of text."""
    text = wording.text.replace("\r\n", "").replace(BREAK, "")
    plain = wording.is_intact and text.isprintable() and "  " not in text
    if plain and not (wording.edits or wording.labels):
        return pieces
    worded, changed = [], sorted([*wording.edits, *wording.labels])
    for piece in pieces:
        start, end = piece.span
        same = bisect_right(changed, start - 1) == bisect_right(changed, end - 1)
        text = piece.text if same and plain else wording.read(start, end, changed=not same)
        if text == piece.text:
            worded.append(piece)
        elif text:
            hidden = OURS in text and not without(text, HIDDEN).strip()
            worded.append(Piece(text, piece.y, 0 if hidden else piece.size, *piece[3:]))
    return worded


def _cells(characters: Characters, line: Piece, cuts: list[Cut]) -> tuple[list[Piece], bool]:
    """Also whether they are all set like the line."""
    cuts = sorted([*cuts, *unspaced(characters, line, cuts)])
    starts, ends, rights, lefts, shifts = zip(*cuts, strict=True)
    spans = list(zip((line.span[0], *ends), (*starts, line.span[1]), strict=True))
    text, (_, y, size, bold, *_) = characters.text, line
    cells = pieces_of(
        (text[span[0] : span[1]], y, size, bold, left, right, span)
        for span, left, right in zip(spans, (line.left, *lefts), (*rights, line.right), strict=True)
    )
    if any(shifts) or all(map(is_prose, cells)):
        return cells, False
    if len(cuts) >= max(len(line.text.split()) - 1, 3):
        widths = list(map(operator.sub, lefts, rights))
        worded = sum(cell.text[0].isalpha() for cell in cells) * 2 > len(cells)
        if worded and max(widths) - min(widths) < 0.5:
            return [line], True  # justified prose: every space is stretched alike
    return cells, True
