"""Cutting a text to its room, around what is worth showing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reader.facts.remarks import REMARK
from reader.search.searched import Searched

ROW = re.compile(r"\t|^\|.*\|$", re.MULTILINE)

_SPACES = re.compile(r"\s+")
_ROW_END = re.compile(r" ?\n+")
_AFTER = 0.35  # of the room is kept for what follows the matching words: mostly the answer


@dataclass(frozen=True, order=True)
class Mark:
    """Something worth showing. Of several with one `key`, only the first counts."""

    start: int
    end: int
    key: int
    weight: float


def cut(searched: Searched, first: int, text: str, marks: Sequence[Mark], room: int) -> str:
    """All of the text if there are no marks. Words from a remark keep its label and brackets."""
    start, end = _window(text, marks, room) if marks else (0, len(text))
    opening, closing = "…" * bool(start), "…" * bool(text[end:].strip())
    page, offset = searched.place(first)
    whole = searched.document.pages[page - 1].text
    if "]" in text or "[" in text or whole.rfind("[", 0, offset) > whole.rfind("]", 0, offset):
        before = whole[whole.rfind("\n", 0, offset) + 1 : offset]
        low, high = len(before) + start, len(before) + end
        for remark in REMARK.finditer(f"{before}{text}]"):
            words = remark.start("words")
            if remark.start() < low < remark.end():
                opening = remark[0][: words - remark.start()] + "…" * (low > words)
                start = max(start, words - len(before))
            if remark.start() < high < remark.end():
                closing = "…]"
    return opening + _tidy(text[start:end]) + closing


def _window(text: str, marks: Sequence[Mark], room: int) -> tuple[int, int]:
    """The stretch that holds the weightiest marks, with more text after them than before."""
    best, low, high = -1.0, 0, 0
    for at, first in enumerate(marks):
        inside = {first.key: first}
        for mark in marks[at + 1 :]:
            if mark.end - first.start > room * (1 - _AFTER / 2):
                break
            inside.setdefault(mark.key, mark)
        if (weight := sum(mark.weight for mark in inside.values())) > best:
            best, low, high = weight, first.start, max(mark.end for mark in inside.values())
    spare = max(room - (high - low), 0)
    start = min(low - spare // 4, len(text) - room, low)
    start = 0 if high <= room * (1 - _AFTER) else max(start, 0)
    end = start + room
    if start and (space := _SPACES.search(text, start - 1, low)):
        start = space.end()
    elif start:
        start = max(text.rfind(" ", max(start - 30, 0), start) + 1, start - 30)
    space = _SPACES.search(text, end, end + 30)
    return start, space.start() if space else len(text) if len(text) < end + 30 else end


def _tidy(text: str) -> str:
    """Lines are joined, but the rows of a table keep their ends and their cells."""
    if not ROW.search(text):
        return " ".join(text.split())
    tidy = ""
    for line in filter(str.strip, text.split("\n")):
        tidy += f"\n{line}\n" if ROW.search(line) else " ".join(line.split()) + " "
    return _ROW_END.sub("\n", tidy).strip("\n ")
