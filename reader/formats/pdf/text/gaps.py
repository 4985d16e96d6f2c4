"""Where a line is cut into cells or columns.

Measuring every space would cost as much as pdfium takes for the page. So `spaces_to_measure` picks
the lines that may hold a gap, and `find_cuts` measures only their spaces.
"""

import math
import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from unicodedata import bidirectional

from reader.formats.pdf.cells import LEADER
from reader.formats.pdf.geometry import CharSpan, Piece
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.text.lines import MeasuredLines, spans_of
from reader.formats.pdf.thresholds import (
    CELL_GAP,
    FIGURE_GAP,
    FULL_LINE,
    GUTTER_INSET,
    GUTTER_LINE,
    GUTTER_LINES,
    LEADER_GAP,
    NARROWEST_TEXT,
    OTHER_BASELINE,
    OTHER_TYPE,
    PRICE_GAP,
    PROSE_WIDTH,
    RISE,
    SPARSE,
    SPARSE_TYPEWRITTEN,
    STEP_BACK,
    TYPED_GAP,
    TYPEWRITER_SLACK,
    TYPEWRITER_WIDTH,
    WIDE_PROSE_WIDTH,
)

_SPACES = re.compile(r"\s+")
_MANY_SPACES = re.compile(r"\s\s\s\s+")
_DOTS = re.compile(r" *[.·…](?: {0,2}[.·…]){3,}+ *(?=(?:[A-Z]{3} |Fr\. |[$€£(−–-] ?)?\d|[ivx]+\b)")
_SIGNS_OF_DOTS = ("..", ". . ", "……", "··")
# These only tell where a gap is worth measuring, in a line that is not yet cut into cells.
_DATE_FIRST = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{0,4} |\d\d/\d\d |\d\d[ -][A-Za-zé]{3}\b")
_DATE_BEFORE_WORD = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{2,4} (?=[^\W\d])")
_PRICE_FIRST = re.compile(r"[\d'’ ,.]+[.,]\d\d [^ ]+$")
_PRICE_LAST = re.compile(r"\d[.,]\d\d(?:[-)]| ?€)?$")
_CENTS_BEFORE_FIGURE = re.compile(r"\d[.,]\d\d \d")
_AFTER_DIGITS = ":"  # a text that sorts before it starts with a digit or a sign: a cheap first test


class LineCut(NamedTuple):
    start: int  # of the spaces
    end: int
    right: float  # of what stands before them
    left: float  # of what stands after
    restyled: bool  # what follows has another baseline or size


Cuts = dict[int, list[LineCut]]  # by the index of their line


class _Gap(NamedTuple):
    """Spaces that are more than an ordinary one between two words."""

    line: int
    start: int
    end: int
    right: float  # of what stands before them
    left: float  # of what stands after
    step: float  # points between the feet of those two
    before_dollar: bool


def spaces_to_measure(
    characters: Characters, corrected: CorrectedText, measured: MeasuredLines, *, mixed: bool
) -> dict[int, list[CharSpan]]:
    """The spaces of each line that may hold several cells, by the line's index."""
    text, lines = characters.text, measured.lines
    if mixed and _has_gutter(characters, lines):
        return {index: spans_of(_SPACES, text, line.span) for index, line in enumerate(lines)}
    searched = dict.fromkeys(_with_figure_at_an_end(lines), _SPACES)
    searched.update(_sparse_or_padded(text, lines))
    searched.update(dict.fromkeys([*measured.uneven, *_labelled(corrected, lines)], _SPACES))
    return {index: spans_of(spaces, text, lines[index].span) for index, spaces in searched.items()}


def _has_gutter(characters: Characters, lines: Sequence[Piece]) -> bool:
    """Whether one long line spans two columns. A gutter is too narrow to make a line sparse."""
    long = [index for index, line in enumerate(lines) if len(line.text) > GUTTER_LINE]
    if len(long) < GUTTER_LINES:
        return False
    index = long[len(long) // 2]
    first, last = lines[index].span
    middle = spans_of(_SPACES, characters.text, (first + GUTTER_INSET, last - GUTTER_INSET))
    single = [(start, end) for start, end in middle if end - start == 1]
    return bool(find_cuts(characters, lines, {index: single}))


def _with_figure_at_an_end(lines: Sequence[Piece]) -> Iterator[int]:
    """The lines with a date or a price at one end, beside which a long text may hide a gap."""
    for index, line in enumerate(lines):
        text = line.text
        opens = text[0] < _AFTER_DIGITS and (_DATE_FIRST.match(text) or _PRICE_FIRST.match(text))
        if opens or (text[-2:] < _AFTER_DIGITS and _PRICE_LAST.search(text[-5:])):
            yield index


def _sparse_or_padded(text: str, lines: Sequence[Piece]) -> Iterator[tuple[int, re.Pattern[str]]]:
    """The lines that are wider than prose or padded with spaces, and which spaces to measure."""
    widths = [(line.right - line.left) / (line.size * len(line.text) or math.inf) for line in lines]
    limit = _widest_prose(lines, widths)
    padded = "    " in text or "\xa0" in text
    for index, (width, line) in enumerate(zip(widths, lines, strict=True)):
        if width > limit and " " in line.text and ". . ." not in line.text:
            yield index, _SPACES
        elif padded and "    " in line.text.replace("\xa0", " "):
            yield index, _MANY_SPACES


def _widest_prose(lines: Sequence[Piece], widths: Sequence[float]) -> float:
    """The width of a character, in type sizes, that no line of prose on this page exceeds."""
    full = sorted([w for w, line in zip(widths, lines, strict=True) if len(line.text) > FULL_LINE])
    usual = full[len(full) // 4] if full else 0  # the lower quartile: tables have long lines too
    if abs(usual - TYPEWRITER_WIDTH) < TYPEWRITER_SLACK:
        return SPARSE_TYPEWRITTEN * TYPEWRITER_WIDTH
    return min(max(SPARSE * usual, PROSE_WIDTH), WIDE_PROSE_WIDTH)


def _labelled(corrected: CorrectedText, lines: Sequence[Piece]) -> list[int]:
    """The lines with hidden or struck text, which a patch that replaces it may follow."""
    labelled = corrected.labels.keys()
    if not labelled:
        return []
    return [index for index, line in enumerate(lines) if not labelled.isdisjoint(range(*line.span))]


def find_cuts(
    characters: Characters, lines: Sequence[Piece], spaces: Mapping[int, list[CharSpan]]
) -> Cuts:
    """Those of the spaces that part two cells, two columns or two lines."""
    text, cuts = characters.text, defaultdict[int, list[LineCut]](list)
    for index, start, end, right, left, step, before_dollar in _gaps(characters, lines, spaces):
        size = lines[index].size
        width = (left - right) / size
        next_line = width < 0 or step >= size  # pdfium sometimes runs two lines together
        resized = step > OTHER_TYPE * size and len(set(characters.sizes([start - 1, end]))) > 1
        if next_line or resized:
            cuts[index].append(LineCut(start, end, right, left, True))
        elif before_dollar or _parts_cells(text, start, end, width):
            cuts[index].append(LineCut(start, end, right, left, step > OTHER_BASELINE * size))
    return cuts


def _gaps(
    characters: Characters, lines: Sequence[Piece], spaces: Mapping[int, list[CharSpan]]
) -> Iterator[_Gap]:
    """The spaces that are not ordinary. Nearly all are, so this loop's tests are written out."""
    flat = [(i, *span) for i, spans in spaces.items() if lines[i].size for span in spans]
    text = characters.text
    rights, feet = characters.sides([start - 1 for _, start, _ in flat], right=True)
    lefts, next_feet = characters.sides([end for _, _, end in flat], right=False)
    steps = map(abs, map(operator.sub, feet, next_feet))
    for (index, start, end), right, left, step in zip(flat, rights, lefts, steps, strict=True):
        size = lines[index].size
        width = (left - right) / size
        ordinary = -STEP_BACK < width < FIGURE_GAP and step < size
        # A dollar sign stands at the left of its column, close to the figure before.
        before_dollar = text[end] == "$" and text[start - 1] in "0123456789)—"
        # No figure goes on after its cents, so less parts it from the next.
        priced = width > PRICE_GAP and _CENTS_BEFORE_FIGURE.match(text, max(start - 4, 0), end + 1)
        if before_dollar or priced or not ordinary:
            yield _Gap(index, start, end, right, left, step, before_dollar)


def _parts_cells(text: str, start: int, end: int, width: float) -> bool:
    """Whether a gap of `width` type sizes is too wide for a space, or lies between two figures."""
    # A typewriter justifies with two or three spaces.
    widest_space = TYPED_GAP if end - start > 1 else CELL_GAP
    return width > widest_space or (text[start - 1] + text[end]).isdigit()


def cut_after_dates(characters: Characters, lines: Sequence[Piece], cuts: Cuts) -> None:
    """Adds a cut after a date that a spreadsheet set to the right, all but touching the next."""
    for index, line in enumerate(lines):
        if line.text[0].isdigit() and line.size and (date := _DATE_BEFORE_WORD.match(line.text)):
            end = line.span[0] + date.end()
            is_cut = any(cut.end == end for cut in cuts.get(index, ()))
            if characters.is_guessed(end - 1) and not is_cut:
                cuts[index].append(_cut_at(characters, end - 1, end))


def cut_at_leaders(
    characters: Characters, corrected: CorrectedText, lines: Sequence[Piece], cuts: Cuts
) -> None:
    """Makes one cut of each row of dots that leads to a figure, and keeps one sign for the dots."""
    if not any(map(characters.text.__contains__, _SIGNS_OF_DOTS)):
        return
    for index, line in enumerate(lines):
        if not (line.size and (dots := _DOTS.search(line.text, 1))) or line.text[0] in ".·…":
            continue
        first, last = line.span
        leader = _cut_at(characters, first + dots.start(), first + dots.end())
        if leader.left - leader.right > LEADER_GAP * line.size:
            corrected.edits[leader.start - 1] = corrected.at(leader.start - 1) + LEADER
            earlier = [cut for cut in cuts.get(index, ()) if cut.end < leader.start]
            after = spans_of(_SPACES, characters.text, (leader.end + 1, last))
            cuts[index] = [*earlier, leader, *find_cuts(characters, lines, {index: after})[index]]


def _cut_at(characters: Characters, start: int, end: int) -> LineCut:
    [right], [left] = characters.rights([start - 1]), characters.lefts([end])
    return LineCut(start, end, right, left, False)


def unspaced_cuts(characters: Characters, line: Piece, cuts: list[LineCut]) -> Iterator[LineCut]:
    """The gaps in which pdfium puts no space, as letter spacing makes them: 3 and 0 would be 30.

    Only a cell that is too wide for its characters is searched.
    """
    (start, end), left = line.span, line.left
    for cut in [*sorted(cuts), LineCut(end, end, line.right, line.right, False)]:
        if cut.right - left > line.size * (WIDE_PROSE_WIDTH * (cut.start - start) + CELL_GAP):
            inner = range(start + 1, cut.start)
            rights, lefts = characters.rights(range(start, cut.start - 1)), characters.lefts(inner)
            for at, before, after in zip(inner, rights, lefts, strict=True):
                pair = characters.text[at - 1 : at + 1]
                if after - before > CELL_GAP * line.size and not _SPACES.search(pair):
                    yield LineCut(at, at, before, after, False)
        start, left = cut.end, cut.left


def backward_cuts(characters: Characters, pieces: Sequence[Piece]) -> Cuts:
    """The places where a run of text steps back with no space, as Excel draws merged cells.

    Only a piece that is too narrow for its characters is searched.
    """
    narrow = [
        index
        for index, (text, _, size, _, left, right, _) in enumerate(pieces)
        if right - left < NARROWEST_TEXT * size * len(text) and size
    ]
    return {at: cuts for at in narrow if (cuts := list(_steps_back(characters, pieces[at])))}


def _steps_back(characters: Characters, piece: Piece) -> Iterator[LineCut]:
    if any(bidirectional(letter) in ("R", "AL") for letter in piece.text):
        return
    inked = [at for at in range(*piece.span) if not characters.text[at].isspace()]
    rights, lefts = characters.rights(inked[:-1]), characters.lefts(inked[1:])
    for before, after, right, left in zip(inked, inked[1:], rights, lefts, strict=False):
        if right - left > STEP_BACK * piece.size:
            was, now = characters.baselines([before, after])
            if not RISE < was - now < piece.size:  # else it is a note's mark that is drawn late
                yield LineCut(before + 1, after, right, left, True)
