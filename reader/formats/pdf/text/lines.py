"""pdfium's lines, each with its baseline, size, weight and ends.

Each measure is asked for all of a page's lines at once, since single calls to pdfium are slow.
"""

import operator
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from reader.formats.pdf.geometry import CharSpan, Piece
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.thresholds import MARK_LENGTH, OTHER_SIZE, OTHER_TYPE
from reader.pages.draft import BREAK

_LINE = re.compile(rf"\S(?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")
_SECOND_DIGIT = re.compile(r"(?<=\d)\d")


class MeasuredLines(NamedTuple):
    lines: list[Piece]
    uneven: list[int]  # the indexes of those whose two ends are not level or alike


class _Probes(NamedTuple):
    """For each line, the characters at which its type is measured."""

    firsts: list[int]
    middles: list[int]
    lasts: list[int]


def read_lines(characters: Characters) -> MeasuredLines:
    """The page's lines, as pdfium parts them."""
    measured = measure(characters, spans_of(_LINE, characters.text, (0, len(characters.text))))
    stacked = {at: _stacked_digits(characters, measured.lines[at]) for at in measured.uneven}
    if not any(stacked.values()):
        return measured
    spans = [
        span
        for at, line in enumerate(measured.lines)
        for span in pairwise([line.span[0], *stacked.get(at, ()), line.span[1]])
    ]
    return measure(characters, spans)


def _stacked_digits(characters: Characters, line: Piece) -> list[int]:
    """The digits that stand under the one before: pdfium reads a column of 1, 2 and 3 as 123."""
    places = [start for start, _ in spans_of(_SECOND_DIGIT, characters.text, line.span)]
    before = characters.baselines([at - 1 for at in places])
    steps = map(operator.sub, characters.baselines(places), before)
    return [at for at, step in zip(places, steps, strict=True) if abs(step) > line.size]


def measure(characters: Characters, spans: Sequence[CharSpan]) -> MeasuredLines:
    """Each span as a piece, in the type of its middle: an end may be a mark or a run-in heading."""
    text = characters.text
    firsts, lasts = [start for start, _ in spans], [end - 1 for _, end in spans]
    lefts, first_feet = characters.sides(firsts, right=False)
    rights, last_feet = characters.sides(lasts, right=True)
    probes = _Probes(firsts, _middles(text, spans), lasts)
    sizes = characters.sizes(probes.middles)
    _avoid_marks(characters, probes, sizes)
    baselines, bold = characters.baselines(probes.middles), _bold(characters, probes)
    texts = [text[start:end] for start, end in spans]
    lines = pieces_of(zip(texts, baselines, sizes, bold, lefts, rights, spans, strict=True))
    steps = list(map(abs, map(operator.sub, first_feet, last_feet)))
    return MeasuredLines(lines, _uneven(characters, lines, probes, steps))


def _middles(text: str, spans: Sequence[CharSpan]) -> list[int]:
    """The character in the middle of each span, or the last before it that is no space."""
    middles = [(start + end) // 2 for start, end in spans]
    for index, middle in enumerate(middles):
        if text[middle].isspace():
            start, _ = spans[index]
            middles[index] = start + len(text[start:middle].rstrip()) - 1
    return middles


def _avoid_marks(characters: Characters, probes: _Probes, sizes: list[float]) -> None:
    """Measures a short line at its start instead, if even its middle is a note's small figure."""
    text, (firsts, middles, lasts) = characters.text, probes
    for index, middle in enumerate(middles):
        if lasts[index] - middle < MARK_LENGTH and text[middle].isdigit():
            [size] = characters.sizes([firsts[index]])
            if size > sizes[index] > 0:
                middles[index] = lasts[index] = firsts[index]
                sizes[index] = size


def _bold(characters: Characters, probes: _Probes) -> list[bool]:
    """Whether each line is bold both in its middle and in its last word."""
    text, (_, middles, lasts) = characters.text, probes
    bold = characters.bold(middles)
    doubtful = [index for index, is_bold in enumerate(bold) if is_bold]
    closing = [_end_of_words(text, middles[index], lasts[index]) for index in doubtful]
    for index, is_bold in zip(doubtful, characters.bold(closing), strict=True):
        bold[index] = is_bold
    return bold


def _end_of_words(text: str, middle: int, last: int) -> int:
    """The last character before a closing stop or a footnote's mark, which are often not bold."""
    return max(middle, middle + len(text[middle : last + 1].rstrip(".:0123456789")) - 1)


def _uneven(
    characters: Characters, lines: Sequence[Piece], probes: _Probes, steps: Sequence[float]
) -> list[int]:
    """The lines that end on another baseline, or in another size, than they start.

    `steps` tells how far apart in height the feet of each line's two ends are.
    """
    if max(steps, default=0) < OTHER_TYPE:
        return []
    stepped = [i for i, line in enumerate(lines) if 0 < OTHER_TYPE * line.size < steps[i]]
    first_sizes = characters.sizes([probes.firsts[index] for index in stepped])
    last_sizes = characters.sizes([probes.lasts[index] for index in stepped])
    return [
        index
        for index, first, last in zip(stepped, first_sizes, last_sizes, strict=True)
        if steps[index] > lines[index].size
        or (abs(first - last) > OTHER_SIZE * first and lines[index].text[0].isalpha())
    ]


def pieces_of(fields: Iterable[Iterable[Any]]) -> list[Piece]:
    """Pieces from their fields, twice as fast as by calling `Piece`."""
    return list(map(tuple.__new__, repeat(Piece), fields))


def spans_of(pattern: re.Pattern[str], text: str, span: CharSpan) -> list[CharSpan]:
    """Where the pattern matches within this span of the text."""
    return list(map(re.Match.span, pattern.finditer(text, *span)))
