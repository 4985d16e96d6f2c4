"""Text that a line or an annotation strikes through."""

from bisect import bisect_left
from collections.abc import Sequence

from reader.formats.pdf.geometry import PageArea, Piece, Rule
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import (
    HIGHEST_STRIKE,
    LETTER_MIDDLE,
    LOWEST_STRIKE,
    SHORTEST_STRIKE,
    STRIKE_OVERHANG,
)
from reader.pages.markers import STRUCK


def mark_struck(
    characters: Characters,
    corrected: CorrectedText,
    lines: Sequence[Piece],
    rules: Sequence[Rule],
    annotated: Sequence[PageArea],
) -> None:
    """Labels the text under the sorted `rules`, and in the areas that annotations strike."""
    for rule, crossed in _crossed_lines(lines, rules).items():
        if _ends_with_the_text(rule, crossed):
            _strike(
                characters, corrected, crossed, PageArea(rule.start, rule.at, rule.end, rule.at)
            )
    for area in annotated:
        inside = [p for p in lines if area.top < p.y - LETTER_MIDDLE * p.size < area.bottom]
        _strike(characters, corrected, inside, area)


def _crossed_lines(lines: Sequence[Piece], rules: Sequence[Rule]) -> dict[Rule, list[Piece]]:
    """The lines through whose letters each rule runs."""
    levels = [rule.at for rule in rules]
    crossed: dict[Rule, list[Piece]] = {}
    for line in lines:
        first = bisect_left(levels, line.y - HIGHEST_STRIKE * line.size)
        for rule in rules[first : bisect_left(levels, line.y - LOWEST_STRIKE * line.size, first)]:
            if rule.start < line.right and line.left < rule.end:
                crossed.setdefault(rule, []).append(line)
    return crossed


def _ends_with_the_text(rule: Rule, lines: Sequence[Piece]) -> bool:
    """Whether the rule stops near the text's ends. A chart's grid runs on far beyond them."""
    reach = STRIKE_OVERHANG * lines[0].size
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    return left - reach < rule.start and rule.end < right + reach


def _strike(
    characters: Characters, corrected: CorrectedText, lines: Sequence[Piece], area: PageArea
) -> None:
    """Labels those characters of the lines that the area crosses, unless they are only signs."""
    indexes = [i for line in lines for i in range(*line.span) if not corrected.text[i].isspace()]
    lefts, rights = characters.lefts(indexes), characters.rights(indexes)
    places = zip(
        lefts, rights, characters.baselines(indexes), characters.sizes(indexes), strict=True
    )
    widths = {
        index: right - left
        for index, (left, right, y, size) in zip(indexes, places, strict=True)
        if area.left < (left + right) / 2 < area.right and index not in corrected.labels
        if area.top < y - LOWEST_STRIKE * size and y - HIGHEST_STRIKE * size < area.bottom
    }
    letters = [width for index, width in widths.items() if corrected.text[index].isalnum()]
    # A shorter line is a part of a letter that is drawn as an outline, like the eye of an "e".
    if letters and area.right - area.left > SHORTEST_STRIKE * min(letters):
        corrected.label(widths, STRUCK)
