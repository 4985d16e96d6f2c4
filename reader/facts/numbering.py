"""The numbers and letters that head clauses and items, told from those that state something."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reader.facts.divisions import COUNTED, LEADS_IN, NUMBER
from reader.facts.items import list_items, opens_paragraph
from reader.facts.prose import Prose
from reader.facts.web import ITEM, Mark
from reader.language.divisions import ANY_WORD, read_roman

NEIGHBOURS = 4  # of its style, on each side, among which a number's forerunner is looked for

_DOTTED = r"(?:\d{1,3}|[A-Z])(?:\.\d{1,3}){1,6}"
_TITLED = r"\s+[*_]*[A-ZÀ-Þ\"“«„'‘(\[]"
_TITLE = re.compile(_TITLED)
_NUMBERED = re.compile(
    rf"(?m)^[ \t#*|>]{{0,9}}(?P<mark>(?P<dotted>{_DOTTED})\.?(?=[\s*]|[A-Z][a-z])"
    rf"|(?P<plain>\d{{1,3}}|[IVX]{{1,6}}(?=\.))(?:\.(?=[\s*]|[A-Z][a-z])|(?={_TITLED}))"
    rf"|(?=[A-Z§])(?P<word>(?i:{ANY_WORD}))[ \u00a0]?(?P<number>{NUMBER})\.?"
    rf"(?=[ \t*]*(?:$|[-–—:,|])|{_TITLED}))"
)
_RUN_IN = re.compile(rf"[.:;] +(?P<mark>(?P<dotted>{_DOTTED})\.?)(?={_TITLED})")
_STRAY = re.compile(r"(?m)^\((?:[a-z]|[ivx]{2,4})\)(?=\s[A-ZÀ-Þ])")  # an item out of its turn
_INSERTED = re.compile(r"(?<=[\dIVX])[ -]?(?:[a-z]+|(?<=\d)[A-Z])$")


class _Number(NamedTuple):
    mark: Mark
    counts: tuple[int, ...]


def find_marks(prose: Prose) -> list[Mark]:
    """In order. To take a figure for a mark would hide it, so all doubt goes the other way."""
    marks = sorted(_in_sequence(prose))
    starts = {0, len(prose.text), *(mark.start for mark in marks if mark.sure), *prose.headings}
    items = [
        Mark(item.start, item.body, ITEM + item.depth, True)
        for clause in pairwise(sorted(starts))
        for item in list_items(prose.text, clause)
    ]
    strays = [
        Mark(*found.span(), ITEM, opens_paragraph(prose.text, found.start()))
        for found in _STRAY.finditer(prose.text)
    ]
    return sorted({mark.start: mark for mark in (*strays, *marks, *items)}.values())


def _in_sequence(prose: Prose) -> Iterator[Mark]:
    styles = _by_style(prose)
    everyone = sorted(number for numbers in styles.values() for number in numbers)
    for style, numbers in styles.items():
        for at, (mark, counts) in enumerate(numbers):
            before, after = numbers[max(at - NEIGHBOURS, 0) : at], numbers[at + 1 : at + NEIGHBOURS]
            sure = any(_follows(other.counts, counts) for other in before) or any(
                _follows(counts, other.counts) for other in after
            )
            if not sure and mark.sure and style.startswith("dotted"):  # alone under its article
                place = bisect_left(everyone, (mark, counts))
                near = everyone[max(place - 1, 0) : place] + everyone[place + 1 : place + 2]
                sure = any(abs(other.counts[0] - counts[0]) <= 1 for other in near)
            yield mark._replace(sure=sure)


def _by_style(prose: Prose) -> dict[str, list[_Number]]:
    """Here `sure` says only that a sentence has ended before the number."""
    text = prose.text
    styles = defaultdict(list)
    found = [*_NUMBERED.finditer(text), *_RUN_IN.finditer(text)]
    for match in sorted(found, key=re.Match.start):
        start, end = match.span("mark")
        line = match.start()
        if match.re is _RUN_IN and not text[line - 1].isalpha():
            continue
        above = text.rfind("\n", 0, max(line - 1, 0)) + 1
        heads = line in prose.headings
        titles = above in prose.headings and line - above < len(prose.headings[above].heading) + 9
        apart = heads or opens_paragraph(text, start)
        if not apart and LEADS_IN.search(text, max(line - 14, 0), line):
            continue
        apart = apart or titles
        titled = _TITLE.match(text, end)
        # "1.8 Business Day" is a heading, but "1. Januar" and "1.5 days" are none.
        if COUNTED.match(text, end) and not (titled and (heads or (apart and match["dotted"]))):
            continue
        if written := match["dotted"]:
            if not (apart or titled):
                continue
            depth = len(_counts(written))
            style = f"dotted {depth}"
        elif written := match["plain"]:
            if match["mark"] == written and not heads:  # left to `list_items`, which is stricter
                continue
            style, depth = f"plain {written.isdigit()} {match['mark'] == written}", 1
        elif not apart and text.startswith(",", end):
            continue
        else:
            written = match["number"]
            style, depth = (
                f"{match['word'].lower()} {len(_counts(written))}",
                2 * (len(_counts(written)) > 1),
            )
        styles[style].append(_Number(Mark(start, end, depth, apart), _counts(written)))
    return styles


def _counts(number: str) -> tuple[int, ...]:
    parts = _INSERTED.sub("", number).strip(".").removesuffix(".0").split(".")
    roman = set(parts[0]) <= set("IVXL")
    return tuple(
        int(part) if part.isdecimal() else (roman and read_roman(part)) or ord(part[0]) % 32
        for part in parts
    )


def _follows(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    """One clause between them may have been struck out."""
    return first[:-1] == second[:-1] and 0 < second[-1] - first[-1] <= 2
