"""pdfium's lines, each with its baseline, size, weight and ends."""

import operator
import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Piece, Span
from reader.pages.draft import BREAK

OTHER_TYPE = 0.03  # in type sizes: glyphs of another font or size reach down differently
_LINE = re.compile(rf"\S(?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")


def read_lines(characters: Characters) -> tuple[list[Piece], list[int]]:
    """pdfium's lines as it reads them, and those whose two ends are not level or alike."""
    return measure(characters, spans_of(_LINE, characters.text, (0, len(characters.text))))


def pieces_of(fields: Iterable[Iterable[Any]]) -> list[Piece]:
    return list(map(tuple.__new__, repeat(Piece), fields))


def measure(characters: Characters, spans: Sequence[Span]) -> tuple[list[Piece], list[int]]:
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
    closing = [max(middles[i], _last_word(text, middles[i], lasts[i])) for i in doubtful]
    for index, is_bold in zip(doubtful, characters.bold(closing), strict=True):
        bold[index] = is_bold
    lefts, first_feet = characters.sides(starts, right=False)
    rights, last_feet = characters.sides([end - 1 for _, end in spans], right=True)
    texts = [text[start:end] for start, end in spans]
    lines = pieces_of(zip(texts, baselines, sizes, bold, lefts, rights, spans, strict=True))
    steps = list(map(abs, map(operator.sub, first_feet, last_feet)))
    if max(steps, default=0) < OTHER_TYPE:
        return lines, []
    stepped = [i for i, size in enumerate(sizes) if 0 < OTHER_TYPE * size < steps[i]]
    firsts, finals = (characters.sizes([at[i] for i in stepped]) for at in (starts, lasts))
    return lines, [
        index
        for index, first, last in zip(stepped, firsts, finals, strict=True)
        if steps[index] > sizes[index]
        or (abs(first - last) > 0.12 * first and texts[index][0].isalpha())
    ]


def _last_word(text: str, middle: int, last: int) -> int:
    """A heading's closing stop, or the mark of its footnote, is often not bold."""
    return middle + len(text[middle : last + 1].rstrip(".:0123456789")) - 1


def spans_of(pattern: re.Pattern[str], text: str, span: Span) -> list[Span]:
    return list(map(re.Match.span, pattern.finditer(text, *span)))
