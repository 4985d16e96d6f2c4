"""Where a line is cut. Measuring every space would cost as much as pdfium takes for the page."""

import math
import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reader.formats.pdf.cells import CELL_GAP, FIGURE_GAP, LEADER
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Piece, Span
from reader.formats.pdf.lines import OTHER_TYPE, spans_of
from reader.formats.pdf.wording import Wording

# Widths of a character, in type sizes. Only lines that are wider than prose are searched for gaps.
PROSE, WIDE_PROSE, TYPEWRITER = 0.52, 0.62, 0.6
PRICE_GAP = 0.36
SPACES = re.compile(r"\s+")
_MANY_SPACES = re.compile(r"\s\s\s\s+")
_DOTS = re.compile(r" *[.·…](?: {0,2}[.·…]){3,}+ *(?=(?:[A-Z]{3} |Fr\. |[$€£(−–-] ?)?\d|[ivx]+\b)")
_DATED = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{0,4} |\d\d/\d\d |\d\d[ -][A-Za-zé]{3}\b")
_PRICE_FIRST = re.compile(r"[\d'’ ,.]+[.,]\d\d [^ ]+$")
_FULL_DATE = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{2,4} (?=[^\W\d])")
_CENTS = re.compile(r"\d[.,]\d\d \d")
_PRICED = re.compile(r"\d[.,]\d\d(?:[-)]| ?€)?$")


class Cut(NamedTuple):
    start: int  # of the spaces
    end: int
    right: float  # of what stands before them
    left: float  # of what stands after
    shifted: bool  # what follows has another baseline or size


def has_gutter(characters: Characters, lines: Sequence[Piece]) -> bool:
    """A gutter is too narrow to make a line sparse, so one long line is searched for it."""
    long = [index for index, line in enumerate(lines) if len(line.text) > 50]
    if len(long) < 4:
        return False
    index = long[len(long) // 2]
    start, end = lines[index].span
    middle = spans_of(SPACES, characters.text, (start + 14, end - 14))
    return bool(
        find_cuts(characters, lines, {index: [gap for gap in middle if gap[1] - gap[0] == 1]})
    )


def figure_gaps(text: str, lines: Sequence[Piece]) -> Iterator[tuple[int, list[Span]]]:
    """A long text hides the gap after its date or before its amount in the line's width."""
    for index, line in enumerate(lines):
        own = line.text
        opens = own[0] < ":" and (_DATED.match(own) or _PRICE_FIRST.match(own))
        if opens or (own[-2:] < ":" and _PRICED.search(own[-5:])):
            yield index, spans_of(SPACES, text, line.span)


def possible_gaps(text: str, lines: Sequence[Piece]) -> Iterator[tuple[int, list[Span]]]:
    """For each line that may hold cells, the spaces to measure."""
    widths = [(line.right - line.left) / (line.size * len(line.text) or math.inf) for line in lines]
    prose = sorted([w for w, line in zip(widths, lines, strict=True) if len(line.text) > 60])
    usual = prose[len(prose) // 4] if prose else 0
    typed = abs(usual - TYPEWRITER) < 0.03
    limit = 1.08 * TYPEWRITER if typed else min(max(1.2 * usual, PROSE), WIDE_PROSE)
    padded = "    " in text or "\xa0" in text
    for index, (width, line) in enumerate(zip(widths, lines, strict=True)):
        if width > limit and " " in line.text and ". . ." not in line.text:
            yield index, spans_of(SPACES, text, line.span)
        elif padded and "    " in line.text.replace("\xa0", " "):
            yield index, spans_of(_MANY_SPACES, text, line.span)


def find_cuts(
    characters: Characters, lines: Sequence[Piece], gaps: Mapping[int, list[Span]]
) -> dict[int, list[Cut]]:
    flat = [(index, *gap) for index, spaces in gaps.items() if lines[index].size for gap in spaces]
    text, cuts = characters.text, defaultdict[int, list[Cut]](list)
    if not flat:
        return cuts
    rights, feet = characters.sides([start - 1 for _, start, _ in flat], right=True)
    lefts, next_feet = characters.sides([end for _, _, end in flat], right=False)
    steps = map(operator.sub, feet, next_feet)
    for (index, start, end), right, left, step in zip(flat, rights, lefts, steps, strict=True):
        size = lines[index].size
        width = (left - right) / size
        # A dollar sign stands at the left of its column, close to the figure before.
        signed = text[end] == "$" and text[start - 1] in "0123456789)—"
        # No figure goes on after its cents, so less parts it from the next.
        priced = width > PRICE_GAP and _CENTS.match(text, max(start - 4, 0), end + 1)
        if -2 < width < FIGURE_GAP and not priced and -size < step < size and not signed:
            continue
        # pdfium sometimes runs two lines together.
        shifted = width < 0 or abs(step) >= size
        # A typewriter justifies with two or three spaces.
        wide = 2 if end - start > 1 else CELL_GAP
        resized = abs(step) > OTHER_TYPE * size and len(set(characters.sizes([start - 1, end]))) > 1
        if shifted or signed or resized or width > wide or (text[start - 1] + text[end]).isdigit():
            unlike = shifted or resized or abs(step) > 0.3 * size
            cuts[index].append(Cut(start, end, right, left, unlike))
    return cuts


def cut_after_dates(
    characters: Characters, lines: Sequence[Piece], cuts: dict[int, list[Cut]]
) -> None:
    """A spreadsheet sets a date to the right of its cell, all but touching the next."""
    for index, line in enumerate(lines):
        if line.text[0].isdigit() and line.size and (date := _FULL_DATE.match(line.text)):
            end = line.span[0] + date.end()
            if characters.is_guessed(end - 1) and all(
                cut.end != end for cut in cuts.get(index, ())
            ):
                [right], _ = characters.sides([end - 2], right=True)
                [left], _ = characters.sides([end], right=False)
                cuts[index].append(Cut(end - 1, end, right, left, False))


def cut_at_leaders(
    characters: Characters, wording: Wording, lines: Sequence[Piece], cuts: dict[int, list[Cut]]
) -> None:
    """Dots that lead to a figure are a gap, of which one sign is kept."""
    for index, line in enumerate(lines):
        if line.size and (dots := _DOTS.search(line.text, 1)) and line.text[0] not in ".·…":
            start, end = (line.span[0] + at for at in dots.span())
            after = spans_of(SPACES, characters.text, (end + 1, line.span[1]))
            own = [cut for cut in cuts.get(index, ()) if cut.end < start]
            later = find_cuts(characters, lines, {index: after})[index]
            [right], _ = characters.sides([start - 1], right=True)
            [left], _ = characters.sides([end], right=False)
            if left - right > 2 * line.size:
                wording.edits[start - 1] = wording.at(start - 1) + LEADER
                cuts[index] = [*own, Cut(start, end, right, left, False), *later]


def unspaced(characters: Characters, line: Piece, cuts: list[Cut]) -> Iterator[Cut]:
    """pdfium puts no space between cells that letter spacing parts: 3 and 0 would read as 30."""
    (start, end), left = line.span, line.left
    for cut in [*sorted(cuts), Cut(end, end, line.right, line.right, False)]:
        if cut.right - left > line.size * (WIDE_PROSE * (cut.start - start) + CELL_GAP):
            inner = range(start + 1, cut.start)
            rights = characters.sides(range(start, cut.start - 1), right=True)[0]
            lefts = characters.sides(inner, right=False)[0]
            for at, before, after in zip(inner, rights, lefts, strict=True):
                pair = characters.text[at - 1 : at + 1]
                if after - before > CELL_GAP * line.size and not SPACES.search(pair):
                    yield Cut(at, at, before, after, False)
        start, left = cut.end, cut.left
