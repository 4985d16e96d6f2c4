"""Differences in how the same words are set."""

import re

from reader.documents.compare.alignment import Stretch
from reader.documents.compare.wording import Wording

_BETWEEN_LETTERS = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")


def is_typesetting(old: Wording, new: Wording, edit: Stretch) -> bool:
    before, after = old.words[edit.start : edit.end], new.words[edit.other_start : edit.other_end]
    if _same(before, after) or old.printed(*edit[:2]) == new.printed(*edit[2:]):
        return True
    # Line breaks decide what looks like numbering or a header, so one side may have kept it.
    ours, theirs = ([word for word in words if word[0].isalnum()] for words in (before, after))
    if (ours or theirs) and new.leaves_out(ours, *edit[2:]) and old.leaves_out(theirs, *edit[:2]):
        return True
    return _is_number(old, edit[:2], new, edit[2:]) or _is_number(new, edit[2:], old, edit[:2])


def _same(before: list[str], after: list[str]) -> bool:
    """Whatever the hyphens and the spaces between letters, and though one is in capitals."""
    a, b = (_BETWEEN_LETTERS.sub("", " ".join(words)) for words in (before, after))
    return a == b or a == b.upper() or a.upper() == b


def _is_number(
    side: Wording, span: tuple[int, int], other: Wording, facing: tuple[int, int]
) -> bool:
    """A clause's number that was in doubt, where the other version has one beyond doubt."""
    numbered = facing[0] == facing[1] and facing[0] in other.marks
    return numbered and span[0] < span[1] and side.may_be_numbering(*span)
