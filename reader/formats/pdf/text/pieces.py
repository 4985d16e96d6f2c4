"""A page's text as pieces: pdfium's lines, cut where a gap parts two cells or two columns."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, by_baseline
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.text.gaps import (
    Cuts,
    LineCut,
    backward_cuts,
    cut_after_dates,
    cut_at_leaders,
    find_cuts,
    spaces_to_measure,
    unspaced_cuts,
)
from reader.formats.pdf.text.lines import MeasuredLines, measure, pieces_of
from reader.formats.pdf.text.spelling import join_letters, join_spaced_titles
from reader.formats.pdf.thresholds import EVEN_GAPS, JUSTIFIED_GAPS
from reader.pages.draft import BREAK
from reader.pages.markers import HIDDEN, OURS, without


def read_pieces(
    characters: Characters, corrected: CorrectedText, measured: MeasuredLines, *, mixed: bool
) -> list[Piece]:
    """The pieces in the order of drawing. `mixed` says that not every line is drawn in one go."""
    lines = measured.lines
    spaces = spaces_to_measure(characters, corrected, measured, mixed=mixed)
    cuts = find_cuts(characters, lines, spaces)
    if mixed:
        cut_after_dates(characters, lines, cuts)
    spaced = join_spaced_titles(characters, corrected, lines)
    for index, widest_space in spaced.items():
        if kept := [cut for cut in cuts.pop(index, ()) if abs(cut.left - cut.right) > widest_space]:
            cuts[index] = kept
    uncut = [line for at, line in enumerate(lines) if at not in cuts and at not in spaced]
    join_letters(characters, corrected, uncut, mixed=mixed)
    cut_at_leaders(characters, corrected, lines, cuts)
    pieces = _cut_lines(characters, lines, cuts) if cuts else lines
    if steps := backward_cuts(characters, pieces):
        pieces = list(_turned_forwards(characters, pieces, steps))
    return _with_corrections(pieces, corrected)


def _cut_lines(characters: Characters, lines: Sequence[Piece], cuts: Cuts) -> list[Piece]:
    """The lines with their cells in their place, measured anew where their type may differ."""
    pieces: list[Piece] = []
    unmeasured: list[int] = []
    for index, line in enumerate(lines):
        if index not in cuts:
            pieces.append(line)
            continue
        line_cuts = sorted([*cuts[index], *unspaced_cuts(characters, line, cuts[index])])
        cells = _cells(characters.text, line, line_cuts)
        # Two columns of prose need not be set alike, even where they are level.
        if any(cut.restyled for cut in line_cuts) or all(map(is_prose, cells)):
            unmeasured += range(len(pieces), len(pieces) + len(cells))
        elif _is_justified(line, cells, line_cuts):
            cells = [line]
        pieces += cells
    if unmeasured:
        measured = measure(characters, [pieces[index].span for index in unmeasured])
        for index, piece in zip(unmeasured, measured.lines, strict=True):
            pieces[index] = piece
    return pieces


def _turned_forwards(
    characters: Characters, pieces: Sequence[Piece], steps: Cuts
) -> Iterator[Piece]:
    """The pieces, with each that steps backwards as its parts, from left to right."""
    for index, piece in enumerate(pieces):
        if index in steps:
            for row in by_baseline(_cut_lines(characters, [piece], {0: steps[index]})):
                yield from row
        else:
            yield piece


def _cells(text: str, line: Piece, cuts: list[LineCut]) -> list[Piece]:
    """What stands between the line's cuts, each in the type of the whole line."""
    starts, ends, rights, lefts, _ = zip(*cuts, strict=True)
    first, last = line.span
    cells = zip(
        (first, *ends), (*starts, last), (line.left, *lefts), (*rights, line.right), strict=True
    )
    y, size, bold = line.y, line.size, line.bold
    return pieces_of(
        (text[start:end], y, size, bold, left, right, (start, end))
        for start, end, left, right in cells
    )


def _is_justified(line: Piece, cells: list[Piece], cuts: list[LineCut]) -> bool:
    """Whether the cells are only the words of justified prose, whose spaces all stretch alike."""
    if len(cuts) < JUSTIFIED_GAPS or len(cuts) < len(line.text.split()) - 1:
        return False
    widths = [cut.left - cut.right for cut in cuts]
    if max(widths) - min(widths) >= EVEN_GAPS:
        return False
    return sum(cell.text[0].isalpha() for cell in cells) * 2 > len(cells)


def _with_corrections(pieces: list[Piece], corrected: CorrectedText) -> list[Piece]:
    """The pieces with their corrected text, but for those of which nothing is left."""
    clean = _is_clean(corrected)
    changed = sorted([*corrected.edits, *corrected.labels])
    if clean and not changed:
        return pieces
    kept = []
    for piece in pieces:
        start, end = piece.span
        same = bisect_left(changed, start) == bisect_left(changed, end)
        text = piece.text if same and clean else corrected.read(start, end, changed=not same)
        if text == piece.text:
            kept.append(piece)
        elif text:
            kept.append(_with_text(piece, text))
    return kept


def _is_clean(corrected: CorrectedText) -> bool:
    """Whether the whole page is free of what `clean` mends, as most are."""
    text = corrected.text.replace("\r\n", "").replace(BREAK, "")
    return corrected.is_intact and text.isprintable() and "  " not in text


def _with_text(piece: Piece, text: str) -> Piece:
    """The piece with another text. If all of that is hidden, it leaves the flow of text."""
    hidden = OURS in text and not without(text, HIDDEN).strip()
    size = 0 if hidden else piece.size
    return Piece(text, piece.y, size, piece.bold, piece.left, piece.right, piece.span)
