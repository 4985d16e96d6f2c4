"""A page's text as pieces: pdfium's lines, cut where a gap parts two cells or two columns."""

import math
import operator
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from reader.formats.pdf.cells import CELL_GAP, FIGURE_GAP, LEADER, is_prose
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Piece, Span
from reader.formats.pdf.spelling import join_letters
from reader.formats.pdf.wording import Wording
from reader.pages.draft import BREAK
from reader.pages.markers import HIDDEN, OURS, without

# Widths of a character, in type sizes. Only lines that are wider than prose are searched for gaps.
PROSE, WIDE_PROSE, TYPEWRITER = 0.52, 0.62, 0.6

_LINE = re.compile(rf"\S(?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")
_SPACES = re.compile(r"\s+")
_MANY_SPACES = re.compile(r"\s\s\s\s+")
_DOTS = re.compile(r" *[.·…](?: {0,2}[.·…]){3,}+ *(?=(?:[A-Z]{3} |Fr\. |[$€£(−–-] ?)?\d|[ivx]+\b)")
_DATED = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{0,4} |\d\d/\d\d |\d\d[ -][A-Za-zé]{3}\b")
_FULL_DATE = re.compile(r"\d{1,4}[./-]\d\d[./-]\d{2,4} (?=[^\W\d])")
_PRICED = re.compile(r"\d[.,]\d\d(?:[-)]| ?€)?$")
_LETTERS = re.compile(r" [^\W\d_] [^\W\d_] [^\W\d_]\b")
_RUN = re.compile(r"(?<!\S)(?:[^\W\d_] +){3,}[^\W\d_](?!\w)")
_LONE_LETTER = re.compile(r"[^\W\d_] [^\W\d_](?: |$)|^[^\W\d_] |^[A-Z]+ [A-Z]")


class _Cut(NamedTuple):
    start: int  # of the spaces
    end: int
    right: float  # of what stands before them
    left: float  # of what stands after
    shifted: bool  # what follows has another baseline or size


def read_lines(characters: Characters) -> tuple[list[Piece], list[int]]:
    """pdfium's lines as it reads them, and those whose two ends are not level."""
    return _measure(characters, _find(_LINE, characters.text, (0, len(characters.text))))


def read_pieces(
    characters: Characters, wording: Wording, lines: list[Piece], stepped: list[int], *, mixed: bool
) -> list[Piece]:
    text = characters.text
    if mixed and _has_gutter(characters, lines):
        gaps = {index: _find(_SPACES, text, line.span) for index, line in enumerate(lines)}
    else:
        gaps = dict(_figure_gaps(lines)) if mixed else {}
        gaps |= _possible_gaps(text, lines)
        gaps |= {index: _find(_SPACES, text, lines[index].span) for index in stepped}
    for index, line in enumerate(lines) if wording.labels else ():
        if not wording.labels.keys().isdisjoint(range(*line.span)):  # a patch may follow it
            gaps[index] = _find(_SPACES, text, line.span)
    cuts = _cuts(characters, lines, gaps)
    if mixed:
        _cut_after_dates(characters, lines, cuts)
    spaced = [lines[i] for i in gaps if i not in cuts and _LONE_LETTER.search(lines[i].text)]
    if mixed and _LETTERS.search(text):
        spaced += [
            line._replace(span=span) for line in lines for span in _find(_RUN, text, line.span)
        ]
    join_letters(characters, wording, [line for line in spaced if line.size])
    if ".." in text or ". . " in text or "……" in text or "··" in text:
        _cut_at_leaders(characters, wording, lines, cuts)
    if not cuts:
        return _worded(lines, wording)
    pieces: list[Piece] = []
    unlike: list[int] = []  # those that are not set like their line
    for index, line in enumerate(lines):
        cells, alike = _cells(characters, line, cuts[index]) if index in cuts else ([line], True)
        unlike += () if alike else range(len(pieces), len(pieces) + len(cells))
        pieces += cells
    if unlike:
        measured = _measure(characters, [pieces[index].span for index in unlike])[0]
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


def _pieces(fields: Iterable[Iterable[Any]]) -> list[Piece]:
    return list(map(tuple.__new__, repeat(Piece), fields))


def _measure(characters: Characters, spans: Sequence[Span]) -> tuple[list[Piece], list[int]]:
    text = characters.text
    # The middle speaks for the line: its ends may be a footnote's mark or a run-in heading.
    middles = [(start + end) // 2 for start, end in spans]
    for index, middle in enumerate(middles):
        if text[middle].isspace():
            middles[index] = len(text[spans[index][0] : middle].rstrip()) + spans[index][0] - 1
    starts, lasts = [start for start, _ in spans], [end - 1 for _, end in spans]
    sizes, baselines = characters.sizes(middles), characters.baselines(middles)
    # In a short line, even the middle may be such a mark.
    for index in [i for i, at in enumerate(middles) if lasts[i] - at < 5 and text[at].isdigit()]:
        if (size := characters.sizes([starts[index]])[0]) > sizes[index] > 0:
            middles[index] = lasts[index] = starts[index]
            sizes[index], [baselines[index]] = size, characters.baselines([starts[index]])
    bold = characters.bold(middles)
    doubtful = [index for index, is_bold in enumerate(bold) if is_bold]
    ends = [max(middles[i], _last_word(text, middles[i], lasts[i])) for i in doubtful]
    for index, is_bold in zip(doubtful, characters.bold(ends), strict=True):
        bold[index] = is_bold
    lefts, first_feet = characters.sides(starts, right=False)
    rights, last_feet = characters.sides([end - 1 for _, end in spans], right=True)
    texts = [text[start:end] for start, end in spans]
    lines = _pieces(zip(texts, baselines, sizes, bold, lefts, rights, spans, strict=True))
    feet = enumerate(zip(first_feet, last_feet, sizes, strict=True))
    return lines, [index for index, (first, last, size) in feet if 0 < size < abs(first - last)]


def _last_word(text: str, middle: int, last: int) -> int:
    """A heading's closing stop, or the mark of its footnote, is often not bold."""
    return middle + len(text[middle : last + 1].rstrip(".:0123456789")) - 1


def _find(pattern: re.Pattern[str], text: str, span: Span) -> list[Span]:
    return list(map(re.Match.span, pattern.finditer(text, *span)))


def _has_gutter(characters: Characters, lines: Sequence[Piece]) -> bool:
    """A gutter is too narrow to make a line sparse, so one long line is searched for it."""
    long = [index for index, line in enumerate(lines) if len(line.text) > 50]
    if len(long) < 4:
        return False
    index = long[len(long) // 2]
    start, end = lines[index].span
    middle = _find(_SPACES, characters.text, (start + 14, end - 14))
    return bool(_cuts(characters, lines, {index: [gap for gap in middle if gap[1] - gap[0] == 1]}))


def _figure_gaps(lines: Sequence[Piece]) -> Iterator[tuple[int, list[Span]]]:
    """A long text hides the gap after its date or before its amount in the line's width."""
    for index, (text, *_, (start, _)) in enumerate(lines):
        if (text[0].isdigit() and _DATED.match(text)) or (
            not text[-1].isalpha() and _PRICED.search(text[-5:])
        ):
            yield (
                index,
                [(start + gap.start(), start + gap.end()) for gap in _SPACES.finditer(text)],
            )


def _possible_gaps(text: str, lines: Sequence[Piece]) -> Iterator[tuple[int, list[Span]]]:
    """For each line that may hold cells, the spaces to measure."""
    widths = [(line.right - line.left) / (line.size * len(line.text) or math.inf) for line in lines]
    prose = sorted([w for w, line in zip(widths, lines, strict=True) if len(line.text) > 60])
    usual = prose[len(prose) // 4] if prose else 0
    typed = abs(usual - TYPEWRITER) < 0.03
    limit = 1.08 * TYPEWRITER if typed else min(max(1.2 * usual, PROSE), WIDE_PROSE)
    ends = sorted([line.right for line in lines if len(line.text) > 60]) or [math.inf]
    reach = ends[len(ends) // 2] + 60
    padded = "    " in text or "\xa0" in text
    for index, (width, line) in enumerate(zip(widths, lines, strict=True)):
        # A long line hides a wide gap in its mean, but not in how far it reaches.
        if (
            (width > limit or (line.right > reach and width > usual))
            and " " in line.text
            and ". . ." not in line.text
        ):
            yield index, _find(_SPACES, text, line.span)
        elif padded and "    " in line.text.replace("\xa0", " "):
            yield index, _find(_MANY_SPACES, text, line.span)


def _cuts(
    characters: Characters, lines: Sequence[Piece], gaps: Mapping[int, list[Span]]
) -> dict[int, list[_Cut]]:
    flat = [(index, *gap) for index, spaces in gaps.items() if lines[index].size for gap in spaces]
    text, cuts = characters.text, defaultdict[int, list[_Cut]](list)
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
        if -2 < width < FIGURE_GAP and -size < step < size and not signed:
            continue
        # pdfium sometimes runs two lines together.
        shifted = width < 0 or abs(step) >= size
        # A typewriter justifies with two or three spaces.
        wide = 2 if end - start > 1 else CELL_GAP
        if shifted or signed or width > wide or (text[start - 1] + text[end]).isdigit():
            # Far into a line of prose, even another type size counts: it may be a marginal title.
            least = 0.04 if start - lines[index].span[0] > 45 else 0.3
            cuts[index].append(_Cut(start, end, right, left, shifted or abs(step) > least * size))
    return cuts


def _cut_after_dates(
    characters: Characters, lines: Sequence[Piece], cuts: dict[int, list[_Cut]]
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
                cuts[index].append(_Cut(end - 1, end, right, left, False))


def _cut_at_leaders(
    characters: Characters, wording: Wording, lines: Sequence[Piece], cuts: dict[int, list[_Cut]]
) -> None:
    """Dots that lead to a figure are a gap, of which one sign is kept."""
    for index, line in enumerate(lines):
        if line.size and (dots := _DOTS.search(line.text, 1)) and line.text[0] not in ".·…":
            start, end = (line.span[0] + at for at in dots.span())
            after = _find(_SPACES, characters.text, (end + 1, line.span[1]))
            own = [cut for cut in cuts.get(index, ()) if cut.end < start]
            later = _cuts(characters, lines, {index: after})[index]
            [right], _ = characters.sides([start - 1], right=True)
            [left], _ = characters.sides([end], right=False)
            if left - right > 2 * line.size:
                wording.edits[start - 1] = wording.at(start - 1) + LEADER
                cuts[index] = [*own, _Cut(start, end, right, left, False), *later]


def _unspaced(characters: Characters, line: Piece, cuts: list[_Cut]) -> Iterator[_Cut]:
    """pdfium puts no space between cells that letter spacing parts: 3 and 0 would read as 30."""
    (start, end), left = line.span, line.left
    for cut in [*cuts, _Cut(end, end, line.right, line.right, False)]:
        too_wide = cut.right - left > line.size * (WIDE_PROSE * (cut.start - start) + CELL_GAP)
        if too_wide and not any(map(str.isalpha, characters.text[start : cut.start])):
            inner = range(start + 1, cut.start)
            rights = characters.sides(range(start, cut.start - 1), right=True)[0]
            lefts = characters.sides(inner, right=False)[0]
            for at, before, after in zip(inner, rights, lefts, strict=True):
                if after - before > CELL_GAP * line.size:
                    yield _Cut(at, at, before, after, False)
        start, left = cut.end, cut.left


def _cells(characters: Characters, line: Piece, cuts: list[_Cut]) -> tuple[list[Piece], bool]:
    """Also whether they are all set like the line."""
    cuts = sorted([*cuts, *_unspaced(characters, line, cuts)])
    starts, ends, rights, lefts, shifts = zip(*cuts, strict=True)
    spans = list(zip((line.span[0], *ends), (*starts, line.span[1]), strict=True))
    text, (_, y, size, bold, *_) = characters.text, line
    cells = _pieces(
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
