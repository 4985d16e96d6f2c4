"""Figures that were blacked out, as in "[***] days": they have a unit and no value."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from reader.facts.figure import Figure
from reader.language import pattern

REACH = 40  # characters on each side that may hold the unit

_MASK = rf"\[\s?(?:[.…]{{0,3}}(?:[*●•█]\s?){{1,12}}[.…]{{0,3}}|(?i:{pattern('REDACTED')}))\s?\]"
# "[***] ([***]) days" hides one figure.
REDACTION = re.compile(rf"{_MASK}(?:\s?\(\$?{_MASK}%?\))?|(?<![^\s$€£])\*{{3,5}}(?=[ ,.%])|█+")
# Dots mostly shorten a quotation, so they and blanks count only beside a unit.
_LEFT_OUT = re.compile(rf"{REDACTION.pattern}|\[(?:\.{{3}}|…|_+)\]")


def find_redacted(text: str, find: Callable[[str], Iterable[Figure]]) -> Iterator[Figure]:
    """Those that `find` would give if a number stood for the mask."""
    for mask in _LEFT_OUT.finditer(text):
        start, end = mask.span()
        before = text[max(start - REACH, 0) : start]
        # In "[***] ([***]%)" the unit is inside the bracket.
        stand_in = "7%" if "%" in mask[0] else "$7" if "$" in mask[0] else "7"
        low, shift = start - len(before), end - len(before) - len(stand_in)
        for figure in find(f"{before}{stand_in}{text[end : end + REACH]}"):
            covers = figure.start <= len(before) and figure.end >= len(before) + len(stand_in)
            if covers and figure.value and set(f"{figure.value:f}") <= set("-70."):
                yield replace(figure, start=low + figure.start, end=shift + figure.end, value=None)
