"""A number makes a heading only if it fits the numbering around it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from reader.pages import thresholds
from reader.pages.inference.headings import HeadingCandidate
from reader.pages.numbering import BARE, FIRST_LETTER, Label

Counts = tuple[int, ...]  # a label's number, with a count for each level

_CITED_KINDS = ("article", "section", "paragraph", "item", "note")
# "Article 12" is followed by "12.1", and an annex counts afresh.
_ABOVE_DECIMALS = ("annex", "article", "chapter", "section")


class _Numbered(NamedTuple):
    candidate: HeadingCandidate
    label: Label


def in_sequence(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates less those whose number does not fit."""
    numbered = [_Numbered(each, each.label) for each in candidates if each.label]
    dropped: set[HeadingCandidate] = set()
    for kind in BARE:
        kinds = (kind, *_ABOVE_DECIMALS) if kind == "decimal" else (kind,)
        dropped.update(_out_of_sequence(_of_kinds(numbered, kinds), kind))
    for kind in _CITED_KINDS:
        dropped.update(_interruptions(_of_kinds(numbered, (kind,))))
    return [candidate for candidate in candidates if candidate not in dropped]


def _of_kinds(numbered: Sequence[_Numbered], kinds: Sequence[str]) -> list[_Numbered]:
    return [each for each in numbered if each.label.kind in kinds]


def _out_of_sequence(numbered: Sequence[_Numbered], kind: str) -> Iterator[HeadingCandidate]:
    """The bare numbers of this kind that neither go on a numbering nor start one."""
    current: Counts = ()
    for place, (candidate, label) in enumerate(numbered, 1):
        if label.kind != kind:
            current = () if label.kind == "annex" else label.number
        elif _is_next(current, label):
            current = label.number
        else:
            ahead = _numbers_ahead(numbered[place : place + thresholds.LIST_LOOK_AHEAD], kind)
            is_list = kind == "decimal" and _resumes(current, [label.number, *ahead])
            if not is_list and _starts_numbering(candidate, label.number, ahead):
                current = label.number
            else:
                yield candidate


def _is_next(current: Counts, label: Label) -> bool:
    return _follows(current, label.number) or (bool(label.inserted) and label.number == current)


def _numbers_ahead(later: Sequence[_Numbered], kind: str) -> list[Counts]:
    """The numbers that follow, up to the next heading of another kind."""
    return [each.label.number for each in takewhile(lambda each: each.label.kind == kind, later)]


def _resumes(current: Counts, numbers: Sequence[Counts]) -> bool:
    """Whether the current numbering goes on after some of these numbers, which then are a list."""
    return any(
        _follows(current, number) and not _follows(before, number, missed=0)
        for before, number in pairwise(numbers)
    )


def _starts_numbering(candidate: HeadingCandidate, number: Counts, ahead: Sequence[Counts]) -> bool:
    """Whether the type, or a number that soon follows from this, shows a new numbering."""
    if candidate.is_large or (candidate.bold and _is_early(number[-1])):
        return True
    return any(_follows(number, later) for later in ahead[: thresholds.SEQUEL_LOOK_AHEAD])


def _interruptions(numbered: Sequence[_Numbered]) -> Iterator[HeadingCandidate]:
    """The candidates that are only cited, as "Article 72" in ordinary type between 75 and 76."""
    triples = zip(numbered, numbered[1:], numbered[2:], strict=False)
    for before, (candidate, label), after in triples:
        low, high = before.label.number, after.label.number
        if _follows(low, high) and not low <= label.number <= high and not candidate.stands_out:
            yield candidate


def _follows(before: Counts, after: Counts, missed: int = 1) -> bool:
    """Whether `after` may come next, allowing for so many headings that were missed."""
    level = _shared_levels(before, after)
    if not before or level == len(after):
        return False
    count, *deeper = after[level:]
    if not all(map(_is_early, deeper)):
        return False
    if level == len(before):  # from 3 to 3.1
        return _is_early(count)
    return 0 < count - before[level] <= 1 + missed


def _shared_levels(first: Counts, second: Counts) -> int:
    level = 0
    while level < min(len(first), len(second)) and first[level] == second[level]:
        level += 1
    return level


def _is_early(count: int) -> bool:
    """Whether a numbering may start with this count: 1 or 2, A or B."""
    early = thresholds.EARLY_COUNT
    return count <= early or FIRST_LETTER <= count < FIRST_LETTER + early
