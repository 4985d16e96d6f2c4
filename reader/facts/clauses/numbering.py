"""The numbers and letters that head clauses and items, told from those that state something.

To take a figure for a mark would hide it from a comparison, so all doubt goes the other way.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.facts.clauses.divisions import COUNTED, UNFINISHED_LINE
from reader.facts.clauses.items import list_items, opens_paragraph
from reader.facts.prose import Prose
from reader.facts.records import ITEM_DEPTH, ClauseMark
from reader.facts.thresholds import HEADING_MARKUP, LONGEST_STEP, SEQUENCE_NEIGHBOURS
from reader.language.divisions import ANY_WORD
from reader.pages.numbering import (
    CITED_NUMBER,
    DOTTED_NUMBER,
    PLAIN_NUMBER,
    ROMAN_NUMBER,
    read_number,
)

_TITLE = re.compile(r"\s+[*_]*[A-ZÀ-Þ\"“«„'‘(\[]")  # the opening of one, after its number
_OPENING_A_LINE = re.compile(
    rf"(?m)^[ \t#*|>]{{0,9}}(?P<mark>(?P<dotted>{DOTTED_NUMBER})\.?(?=[\s*]|[A-Z][a-z])"
    rf"|(?P<plain>{PLAIN_NUMBER}|{ROMAN_NUMBER}(?=\.))(?:\.(?=[\s*]|[A-Z][a-z])|(?={_TITLE.pattern}))"
    rf"|(?=[A-Z§])(?P<word>(?i:{ANY_WORD}))[ \u00a0]?(?P<number>{CITED_NUMBER})\.?"
    rf"(?=[ \t*]*(?:$|[-–—:,|])|{_TITLE.pattern}))"
)
_AFTER_A_SENTENCE = re.compile(
    rf"[.:;] +(?P<mark>(?P<dotted>{DOTTED_NUMBER})\.?)(?={_TITLE.pattern})"
)
_STRAY_ITEM = re.compile(r"(?m)^\((?:[a-z]|[ivx]{2,4})\)(?=\s[A-ZÀ-Þ])")  # one out of its turn
_INSERTED = re.compile(r"(?<=[\dIVX])[ -]?(?:[a-z]+|(?<=\d)[A-Z])$")  # the "bis" of "12bis"


class _NumberStyle(NamedTuple):
    """What the numbers of one sequence have in common."""

    form: str  # "dotted", "digits", "roman", or the word before the number: "article"
    levels: int = 1
    closed: bool = False  # "1." as opposed to "1"


class _ClauseNumber(NamedTuple):
    """A number that may head a clause."""

    start: int
    end: int
    depth: int
    style: _NumberStyle
    counts: tuple[int, ...]  # one for each level
    apart: bool  # a sentence has ended before it


def find_marks(prose: Prose) -> list[ClauseMark]:
    """The marks of all clauses and items, in order."""
    text = prose.text
    clauses = _clause_marks(prose)
    starts = {0, len(text), *(mark.start for mark in clauses if mark.sure), *prose.headings}
    items = [
        ClauseMark(item.start, item.mark_end, ITEM_DEPTH + item.depth, sure=True)
        for clause in pairwise(sorted(starts))
        for item in list_items(text, clause)
    ]
    strays = [
        ClauseMark(*stray.span(), ITEM_DEPTH, sure=opens_paragraph(text, stray.start()))
        for stray in _STRAY_ITEM.finditer(text)
    ]
    by_start = {mark.start: mark for mark in (*strays, *clauses, *items)}  # the last one wins
    return sorted(by_start.values())


def _clause_marks(prose: Prose) -> list[ClauseMark]:
    """A mark for each number. It is sure if the number is in sequence with others."""
    numbers = sorted(_clause_numbers(prose))
    by_style = defaultdict(list)
    for number in numbers:
        by_style[number.style].append(number)
    marks = []
    for sequence in by_style.values():
        for at, number in enumerate(sequence):
            sure = _is_in_sequence(sequence, at) or _is_alone_under_its_article(number, numbers)
            marks.append(ClauseMark(number.start, number.end, number.depth, sure))
    return sorted(marks)


def _is_in_sequence(sequence: Sequence[_ClauseNumber], at: int) -> bool:
    """Whether a number near by in the same style comes just before or after this one."""
    number = sequence[at]
    before = sequence[max(at - SEQUENCE_NEIGHBOURS, 0) : at]
    after = sequence[at + 1 : at + SEQUENCE_NEIGHBOURS]
    has_forerunner = any(_follows(other, number) for other in before)
    return has_forerunner or any(_follows(number, other) for other in after)


def _follows(first: _ClauseNumber, second: _ClauseNumber) -> bool:
    same_parent = first.counts[:-1] == second.counts[:-1]
    return same_parent and 0 < second.counts[-1] - first.counts[-1] <= LONGEST_STEP


def _is_alone_under_its_article(number: _ClauseNumber, numbers: Sequence[_ClauseNumber]) -> bool:
    """Whether this is like a "7.1" that has no "7.2", but stands next to Article 6, 7 or 8."""
    if not (number.apart and number.style.form == "dotted"):
        return False
    at = bisect_left(numbers, number)
    neighbours = [*numbers[max(at - 1, 0) : at], *numbers[at + 1 : at + 2]]
    return any(abs(other.counts[0] - number.counts[0]) <= 1 for other in neighbours)


def _clause_numbers(prose: Prose) -> Iterator[_ClauseNumber]:
    text = prose.text
    # After a digit, the dot is part of a longer number.
    run_in = (one for one in _AFTER_A_SENTENCE.finditer(text) if text[one.start() - 1].isalpha())
    for match in (*_OPENING_A_LINE.finditer(text), *run_in):
        line = match.start()
        is_heading = line in prose.headings
        apart = is_heading or opens_paragraph(text, match.start("mark"))
        if not apart and UNFINISHED_LINE.before(text, line):
            continue
        apart = apart or _is_under_a_heading(prose, line)
        if _may_head_a_clause(match, is_heading=is_heading, apart=apart):
            yield _clause_number(match, apart)


def _is_under_a_heading(prose: Prose, line: int) -> bool:
    """Whether the line above is a heading and nothing else. That ends without a full stop."""
    above = prose.text.rfind("\n", 0, max(line - 1, 0)) + 1
    section = prose.headings.get(above)
    return section is not None and line - above <= len(section.heading) + HEADING_MARKUP


def _may_head_a_clause(match: re.Match[str], *, is_heading: bool, apart: bool) -> bool:
    """Whether the number is more than a quantity or a mention at which a line happened to wrap."""
    text, end = match.string, match.end("mark")
    has_title = bool(_TITLE.match(text, end))
    if COUNTED.match(text, end):  # "1.8 Business Day" is a heading, "1. Januar" and "1.5 days" not
        return has_title and (is_heading or (apart and bool(match["dotted"])))
    if match["dotted"]:  # "C3" has no dot, and may as well be an article's code
        return (apart or has_title) if "." in match["dotted"] else is_heading
    if match["plain"]:  # one without a dot is left to `list_items`, which is stricter
        return is_heading or match["mark"] != match["plain"]
    return apart or not text.startswith(",", end)


def _clause_number(match: re.Match[str], apart: bool) -> _ClauseNumber:
    if match["dotted"]:
        counts = _counts(match["dotted"])
        style, depth = _NumberStyle("dotted", len(counts)), len(counts)
    elif plain := match["plain"]:
        counts, form = _counts(plain), "digits" if plain.isdigit() else "roman"
        style, depth = _NumberStyle(form, closed=match["mark"] != plain), 1
    else:  # "Article 2" stands above all bare numbers, and "Section 2.4" beside "2.4"
        counts = _counts(match["number"])
        style, depth = _NumberStyle(match["word"].lower(), len(counts)), 2 if counts[1:] else 0
    return _ClauseNumber(*match.span("mark"), depth, style, counts, apart)


def _counts(number: str) -> tuple[int, ...]:
    """A count for each level. "12bis" counts as 12, and "C" as the third letter."""
    plain = _INSERTED.sub("", number)
    return read_number(plain, lettered=plain[0] not in "IVXL") or (0,)
