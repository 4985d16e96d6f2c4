"""A page's text as pieces: pdfium's lines, cut where a gap parts two cells or two columns."""

import math
import operator
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reader.formats.pdf.cells import CELL_GAP, FIGURE_GAP, join_pieces
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.layout import is_prose
from reader.pages.draft import BREAK, Line, lines_of

# Widths of a character, in type sizes. Only lines that are wider than prose are searched for gaps.
PROSE, WIDE_PROSE, TYPEWRITER = 0.52, 0.62, 0.6
RAISED = 1.5  # points

Span = tuple[int, int]

_LINE = re.compile(rf"\S(?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")
_SPACES = re.compile(r"\s+")
_FIGURE = re.compile(r"[0-9][0-9.,']*[0-9]")
_MANY_SPACES = re.compile(r"\s\s\s\s+")
_MENDED: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF, 0xFFFF]),
    **dict.fromkeys([0xF0A7, 0xF0B7, 0xF0D8], "•"),  # the bullets of Symbol and Wingdings
}


class _Cut(NamedTuple):
    start: int  # of the spaces
    end: int
    right: float  # of what stands before them
    left: float  # of what stands after
    shifted: bool  # what follows has another baseline


def read_pieces(characters: Characters) -> list[Line]:
    text = characters.text
    spans = [match.span() for match in _LINE.finditer(text)]
    lines, stepped = _measure(characters, spans)
    if _has_gutter(characters, spans, lines):
        gaps = {index: _find(_SPACES, text, span) for index, span in enumerate(spans)}
    else:
        gaps = dict(_possible_gaps(text, spans, lines))
        gaps |= {index: _find(_SPACES, text, spans[index]) for index in stepped}
    for at in _footnote_marks(characters):
        index = bisect_left(spans, (at, at)) - 1
        gaps[index] = sorted([*gaps.get(index, ()), (at, at)])
    cuts = _cuts(characters, lines, gaps)
    for index in sorted(cuts, reverse=True):
        lines[index : index + 1] = _cells(characters, spans[index], lines[index], cuts[index])
    return [piece for piece in lines if piece.text]


def _measure(characters: Characters, spans: Sequence[Span]) -> tuple[list[Line], list[int]]:
    """The lines, and the indexes of those whose two ends are not level."""
    text = characters.text
    # The middle speaks for the line: its ends may be a footnote's mark or a run-in heading.
    middles = [(start + end) // 2 for start, end in spans]
    for index, middle in enumerate(middles):
        if text[middle].isspace():
            middles[index] = len(text[spans[index][0] : middle].rstrip()) + spans[index][0] - 1
    lasts = [end - 1 for _, end in spans]
    bold = characters.bold(middles)
    doubtful = [index for index, is_bold in enumerate(bold) if is_bold]
    before_stops = [lasts[i] - (text[lasts[i]] in ".:" and lasts[i] > middles[i]) for i in doubtful]
    for index, is_bold in zip(doubtful, characters.bold(before_stops), strict=True):
        bold[index] = is_bold
    sizes = characters.sizes(middles)
    lefts, first_feet = characters.sides([start for start, _ in spans], right=False)
    rights, last_feet = characters.sides(lasts, right=True)
    texts = [_clean(text[start:end]) for start, end in spans]
    baselines = characters.baselines(middles)
    lines = lines_of(zip(texts, baselines, sizes, bold, lefts, rights, strict=True))
    ends = enumerate(zip(first_feet, last_feet, sizes, strict=True))
    return lines, [index for index, (first, last, size) in ends if 0 < size < abs(first - last)]


def _find(pattern: re.Pattern[str], text: str, span: Span) -> list[Span]:
    return list(map(re.Match.span, pattern.finditer(text, *span)))


def _footnote_marks(characters: Characters) -> Iterator[int]:
    """Where raised digits begin that touch a figure: 4500² must not be read as 45002."""
    figures = _find(_FIGURE, characters.text, (0, len(characters.text)))
    firsts = characters.baselines([start for start, _ in figures])
    lasts = characters.baselines([end - 1 for _, end in figures])
    for (start, end), first, last in zip(figures, firsts, lasts, strict=True):
        if first - last > RAISED:
            baselines = characters.baselines(range(start, end))
            yield next(at for at, y in enumerate(baselines, start) if first - y > RAISED)


def _has_gutter(characters: Characters, spans: Sequence[Span], lines: Sequence[Line]) -> bool:
    """A gutter is too narrow to make a line sparse, so one long line is searched for it."""
    long = [index for index, line in enumerate(lines) if len(line.text) > 50]
    if len(long) < 4:
        return False
    index = long[len(long) // 2]
    start, end = spans[index]
    middle = _find(_SPACES, characters.text, (start + 14, end - 14))
    return bool(_cuts(characters, lines, {index: [gap for gap in middle if gap[1] - gap[0] == 1]}))


def _possible_gaps(
    text: str, spans: Sequence[Span], lines: Sequence[Line]
) -> Iterator[tuple[int, list[Span]]]:
    """For each line that may hold cells, the spaces to measure."""
    widths = [
        (line.right - line.left) / (line.size * (end - start) or math.inf)
        for line, (start, end) in zip(lines, spans, strict=True)
    ]
    prose = sorted([w for w, line in zip(widths, lines, strict=True) if len(line.text) > 60])
    usual = prose[len(prose) // 4] if prose else 0
    typed = abs(usual - TYPEWRITER) < 0.03
    limit = 1.08 * TYPEWRITER if typed else min(max(1.2 * usual, PROSE), WIDE_PROSE)
    for index, (width, line, span) in enumerate(zip(widths, lines, spans, strict=True)):
        if width > limit and " " in line.text and ". . ." not in line.text:
            yield index, _find(_SPACES, text, span)
        elif span[1] - span[0] > len(line.text) + 2:
            yield index, _find(_MANY_SPACES, text, span)


def _cuts(
    characters: Characters, lines: Sequence[Line], gaps: Mapping[int, list[Span]]
) -> dict[int, list[_Cut]]:
    flat = [(index, *gap) for index, spaces in gaps.items() if lines[index].size for gap in spaces]
    rights, feet = characters.sides([start - 1 for _, start, _ in flat], right=True)
    lefts, next_feet = characters.sides([end for _, _, end in flat], right=False)
    text, cuts = characters.text, defaultdict(list)
    steps = map(operator.sub, feet, next_feet)
    for (index, start, end), right, left, step in zip(flat, rights, lefts, steps, strict=True):
        size = lines[index].size
        width = (left - right) / size
        if -2 < width < FIGURE_GAP and -size < step < size and start < end:
            continue
        # pdfium sometimes runs two lines together.
        shifted = width < 0 or abs(step) >= size or start == end
        # A typewriter justifies with two or three spaces.
        wide = 2 if end - start > 1 else CELL_GAP
        if shifted or width > wide or (text[start - 1] + text[end]).isdigit():
            cuts[index].append(_Cut(start, end, right, left, shifted))
    return cuts


def _unspaced(characters: Characters, span: Span, line: Line, cuts: list[_Cut]) -> Iterator[_Cut]:
    """pdfium puts no space between cells that letter spacing parts: 3 and 0 would read as 30."""
    start, left = span[0], line.left
    for cut in [*cuts, _Cut(span[1], span[1], line.right, line.right, False)]:
        too_wide = cut.right - left > line.size * (WIDE_PROSE * (cut.start - start) + CELL_GAP)
        if too_wide and not any(map(str.isalpha, characters.text[start : cut.start])):
            inner = range(start + 1, cut.start)
            rights = characters.sides(range(start, cut.start - 1), right=True)[0]
            lefts = characters.sides(inner, right=False)[0]
            for at, before, after in zip(inner, rights, lefts, strict=True):
                if after - before > CELL_GAP * line.size:
                    yield _Cut(at, at, before, after, False)
        start, left = cut.end, cut.left


def _cells(characters: Characters, span: Span, line: Line, cuts: list[_Cut]) -> list[Line]:
    """A table's row stays one piece, with its cells apart; what may be columns does not."""
    cuts = sorted([*cuts, *_unspaced(characters, span, line, cuts)])
    starts, ends = [span[0], *[cut.end for cut in cuts]], [*[cut.start for cut in cuts], span[1]]
    lefts, rights = [line.left, *[c.left for c in cuts]], [*[c.right for c in cuts], line.right]
    cells = lines_of(
        (text, line.y, line.size, line.bold, left, right)
        for start, end, left, right in zip(starts, ends, lefts, rights, strict=True)
        if (text := _clean(characters.text[start:end]))
    )
    if any(cut.shifted for cut in cuts) or all(map(is_prose, cells)):
        return _measure(characters, list(zip(starts, ends, strict=True)))[0]
    widths = [cut.left - cut.right for cut in cuts]
    even = len(cuts) >= max(line.text.count(" "), 3) and max(widths) - min(widths) < 0.5
    if even and sum(cell.text[0].isalpha() for cell in cells) * 2 > len(cells):
        return [line]  # justified prose: every space is stretched alike
    return [join_pieces(cells, line)]


def _clean(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if not text.removesuffix(BREAK).isprintable():
        soft = "\xad" if text.endswith("\xad") else ""
        whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = " ".join(whole.translate(_MENDED).split()) + soft
    return unicodedata.normalize("NFC", text)
