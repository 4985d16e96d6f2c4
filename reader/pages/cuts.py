"""A cut in one reading of a text, moved to the same words in a fuller reading."""

import re
from itertools import islice
from typing import NamedTuple

NEAR = 3000  # characters; cuts are at most four times as far apart
NEW_OPENING = 80  # characters of numbers and signs that may have come to open a line

_WORD = re.compile(r"\w+")


class Cut(NamedTuple):
    at: int  # in lines that are joined
    opens_part: bool  # otherwise it only ends a line


def carried(cuts: list[Cut], old: str, new: str) -> list[Cut]:
    """The cuts in `old`, moved to the same words in `new`."""
    if old == new:
        return cuts
    moved, before, place = [], 0, 0
    reach = max(len(new) - len(old), 0) + 4 * NEAR
    for at, opens_part in cuts:
        if at == len(old):
            place = len(new)
        elif at > before:
            place += _same_place(old[before : at + NEAR], at - before, new[place : place + reach])
        moved.append(Cut(place, opens_part))
        before = at
    return moved


def _same_place(old: str, at: int, new: str) -> int:
    """Finds the first words after `at` that are unchanged, counting their earlier uses."""
    line = old[at:].partition("\n")[0]
    words = list(islice(_WORD.finditer(line), 12))
    for length in (32, 12, 4):
        for word in words:
            phrase = line[word.start() : word.start() + length]
            uses = re.compile(f"(?={re.escape(phrase)})")
            earlier = len(uses.findall(old, 0, at + word.start() + len(phrase))) - 1
            if found := next(islice(uses.finditer(new), earlier, None), None):
                return _start_of_phrase(new[: found.start()], _WORD.findall(old[:at][-99:])[-1:])
    return min(at, len(new))


def _start_of_phrase(head: str, last_word: list[str]) -> int:
    """Goes back over what is new before the phrase, to the last word before the cut."""
    start = head.rfind("\n") + 1
    for word in list(_WORD.finditer(head, max(start, len(head) - NEAR)))[:-20:-1]:
        if word[0] in last_word:
            return head.find(" ", word.end()) + 1 or len(head)
    return start if len(head) - start < NEW_OPENING else len(head)
