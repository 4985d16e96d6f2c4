"""Text that a line or an annotation strikes through."""

from bisect import bisect_left
from collections.abc import Sequence

from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Area, Piece, Rule
from reader.formats.pdf.wording import Wording
from reader.pages.markers import STRUCK

# In type sizes: how far above the baseline such a line runs, and how far past the text.
LOWEST, HIGHEST, OVERHANG = 0.14, 0.5, 1.5


def mark_struck(
    characters: Characters,
    wording: Wording,
    lines: Sequence[Piece],
    rules: Sequence[Rule],
    annotated: Sequence[Area],
) -> None:
    """`rules` are in order. A chart's grid runs through text too, but on far beyond it."""
    levels = [rule.at for rule in rules]
    crossed: dict[Rule, list[Piece]] = {}
    for line in lines:
        first = bisect_left(levels, line.y - HIGHEST * line.size)
        for rule in rules[first : bisect_left(levels, line.y - LOWEST * line.size, first)]:
            if rule.start < line.right and line.left < rule.end:
                crossed.setdefault(rule, []).append(line)
    for rule, hit in crossed.items():
        reach = OVERHANG * hit[0].size
        left, right = min(line.left for line in hit), max(line.right for line in hit)
        if left - reach < rule.start and rule.end < right + reach:
            _strike(characters, wording, hit, Area(rule.start, rule.at, rule.end, rule.at))
    for area in annotated:
        hit = [line for line in lines if area.top < line.y - 0.3 * line.size < area.bottom]
        _strike(characters, wording, hit, area)


def _strike(characters: Characters, wording: Wording, lines: Sequence[Piece], area: Area) -> None:
    indexes = [i for line in lines for i in range(*line.span) if not wording.text[i].isspace()]
    lefts, rights = (characters.sides(indexes, right=right)[0] for right in (False, True))
    places = zip(
        lefts, rights, characters.baselines(indexes), characters.sizes(indexes), strict=True
    )
    struck = [
        index
        for index, (left, right, y, size) in zip(indexes, places, strict=True)
        if area.left < (left + right) / 2 < area.right and index not in wording.labels
        if area.top < y - LOWEST * size and y - HIGHEST * size < area.bottom
    ]
    if any(wording.text[index].isalnum() for index in struck):
        wording.label(struck, STRUCK)
