"""Cutting a text to its room, around what is worth showing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reader.pages.markers import REMARK
from reader.search import thresholds
from reader.search.ranking.searched import SearchedDocument

TABLE_ROW = re.compile(r"\t|^\|.*\|$", re.MULTILINE)

_SPACES = re.compile(r"\s+")
_ROW_END = re.compile(r" ?\n+")


@dataclass(frozen=True, order=True)
class Highlight:
    """Characters that are worth showing. Of several with one `key`, only the first counts."""

    start: int
    end: int
    key: int = 0
    weight: float = 1


def cut_to_room(
    searched: SearchedDocument, first: int, text: str, highlights: Sequence[Highlight], room: int
) -> str:
    """The part of `text`, which starts at sentence `first`, that has the best highlights.

    Without highlights it is all of the text. Words from a remark keep its label and brackets.
    """
    start, end = _window(text, highlights, room) if highlights else (0, len(text))
    opening = "…" if start else ""
    closing = "…" if text[end:].strip() else ""
    page, offset = searched.place(first)
    page_text = searched.document.pages[page - 1].text
    if _may_touch_remark(text, page_text, offset):
        # A remark may have begun earlier on the line, and may end after the text.
        before = page_text[page_text.rfind("\n", 0, offset) + 1 : offset]
        remarks, shift = list(REMARK.finditer(f"{before}{text}]")), len(before)
        if remark := _remark_around(remarks, shift + start):
            words = remark.start("words") - shift
            label = remark.string[remark.start() : remark.start("words")]
            opening = f"{label}…" if start > words else label
            start = max(start, words)
        if _remark_around(remarks, shift + end):
            closing = "…]"
    return opening + _join_lines(text[start:end]) + closing


def _may_touch_remark(text: str, page_text: str, offset: int) -> bool:
    """Whether the text has a square bracket, or one is open where it starts on its page."""
    is_open = page_text.rfind("[", 0, offset) > page_text.rfind("]", 0, offset)
    return is_open or "[" in text or "]" in text


def _remark_around(remarks: Sequence[re.Match[str]], cut: int) -> re.Match[str] | None:
    return next((remark for remark in remarks if remark.start() < cut < remark.end()), None)


def _window(text: str, highlights: Sequence[Highlight], room: int) -> tuple[int, int]:
    """The start and end of the stretch to show, with more text after its highlights than before."""
    low, high = _weightiest_span(highlights, room)
    if high <= room * (1 - thresholds.ROOM_AFTER_MATCH):
        start = 0
    else:
        spare = max(room - (high - low), 0)
        start = max(min(low - int(spare * thresholds.SPARE_BEFORE_MATCH), len(text) - room), 0)
    return _start_of_word(text, start, latest=low), _end_of_word(text, start + room)


def _weightiest_span(highlights: Sequence[Highlight], room: int) -> tuple[int, int]:
    """The start and end of the run of highlights that weighs most and leaves room after it."""
    longest = room * (1 - thresholds.ROOM_AFTER_MATCH / 2)
    best_weight, span = -1.0, (0, 0)
    for at, first in enumerate(highlights):
        inside = {first.key: first}
        for highlight in highlights[at + 1 :]:
            if highlight.end - first.start > longest:
                break
            inside.setdefault(highlight.key, highlight)
        weight = sum(highlight.weight for highlight in inside.values())
        if weight > best_weight:
            best_weight = weight
            span = first.start, max(highlight.end for highlight in inside.values())
    return span


def _start_of_word(text: str, cut: int, latest: int) -> int:
    """The next start of a word up to `latest`, or else the start of the word that is cut."""
    if not cut:
        return 0
    if space := _SPACES.search(text, cut - 1, latest):
        return space.end()
    earliest = max(cut - thresholds.LONGEST_CUT_WORD, 0)
    return max(text.rfind(" ", earliest, cut) + 1, earliest)


def _end_of_word(text: str, cut: int) -> int:
    """The end of the word that is cut, unless that is far, as in a script without spaces."""
    latest = cut + thresholds.LONGEST_CUT_WORD
    if space := _SPACES.search(text, cut, latest):
        return space.start()
    return len(text) if len(text) < latest else cut


def _join_lines(text: str) -> str:
    """The text on one line, except that the rows of a table keep their ends and their cells."""
    if not TABLE_ROW.search(text):
        return " ".join(text.split())
    joined = ""
    for line in filter(str.strip, text.split("\n")):
        joined += f"\n{line}\n" if TABLE_ROW.search(line) else " ".join(line.split()) + " "
    return _ROW_END.sub("\n", joined).strip("\n ")
