"""Finds the heading that OCR misread, by the gap that it leaves: "Article &" between 7 and 9."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from reader.pages import thresholds
from reader.pages.draft import Line
from reader.pages.inference.headings import HeadingCandidate
from reader.pages.numbering import BARE, read_label


def with_misread_headings(
    candidates: list[HeadingCandidate], pages: Sequence[Sequence[Line]], recognised: Collection[int]
) -> list[HeadingCandidate]:
    """The candidates, with those that fill a gap on the `recognised` pages, which OCR read."""
    if not recognised:
        return candidates
    kinds = {each.label.kind for each in candidates if each.label}.difference(BARE)
    found = [
        missing
        for kind in kinds
        for before, after in pairwise(c for c in candidates if c.label and c.label.kind == kind)
        if (missing := _between(before, after, pages, recognised))
    ]
    places = {(each.page, each.line) for each in found}
    kept = [each for each in candidates if (each.page, each.line) not in places]
    return sorted([*kept, *found], key=lambda each: (each.page, each.line))


def _between(
    before: HeadingCandidate,
    after: HeadingCandidate,
    pages: Sequence[Sequence[Line]],
    recognised: Collection[int],
) -> HeadingCandidate | None:
    """The short line between two headings that opens most like the one number that they skip."""
    if not (expected := _skipped(before, after)):
        return None
    scored = (
        (_likeness(pages[page - 1][index].text, expected), page, index)
        for page, index in _places(before, after, pages)
        if page in recognised
    )
    likeness, page, index = max(scored, default=(0, 0, 0))
    if likeness < thresholds.MISREAD_LIKENESS:
        return None
    words = pages[page - 1][index].text.split()[len(expected.split()) :]
    title = " ".join([expected, *words])
    label = read_label(title)
    return before._replace(title=title, label=label, page=page, line=index, length=1)


def _skipped(before: HeadingCandidate, after: HeadingCandidate) -> str:
    """The label, like "Article 8", that alone lies between two headings; or nothing."""
    assert before.label and after.label
    count = before.label.number[-1]
    word, digits, _ = before.title[: before.label.end].rpartition(str(count))
    skips_one = after.label.number == (*before.label.number[:-1], count + 2)
    return f"{word}{count + 1}" if digits and skips_one else ""


def _places(
    before: HeadingCandidate, after: HeadingCandidate, pages: Sequence[Sequence[Line]]
) -> Iterator[tuple[int, int]]:
    """The page and the index of each line between two headings."""
    for page in range(before.page, after.page + 1):
        for index in range(len(pages[page - 1])):
            if (before.page, before.line) < (page, index) < (after.page, after.line):
                yield page, index


def _likeness(text: str, expected: str) -> float:
    """How like the label the line opens, from 0 to 1. A sentence that only cites it has 0."""
    opening, rest = " ".join(text.split()[: len(expected.split())]), text[len(expected) + 1 :]
    if not text[:1].isupper() or rest.lstrip(" ,")[:1].islower():
        return 0
    return SequenceMatcher(None, opening.lower(), expected.lower()).ratio()
