"""Text without pages is cut into parts, whose numbers depend on nothing but the content."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reader.errors import ReaderError
from reader.pages.draft import MAX_PAGES, Draft, DraftPage, Line, Mark
from reader.phrases import clip

PART = 3000  # characters, about a printed page
LEAST_LINE = 16  # what a short or empty line counts for, so that a part has few enough lines


class Paragraph(NamedTuple):
    """One line of the file, however long; an empty one is white space."""

    text: str
    level: int = 0  # above 0 for a heading
    title: str = ""  # the heading without its markup
    size: float = 10
    bold: bool = False


def cut_into_parts(paragraphs: Iterable[Paragraph], pitch: float = 12) -> Draft:
    """`pitch` is how far apart, in points, the lines are taken to stand."""
    parts: list[list[Line]] = [[]]
    marks = []
    filled, after_blank, after_heading = 0, False, False
    for paragraph in paragraphs:
        level = paragraph.level
        for text in _slices(unicodedata.normalize("NFC", paragraph.text)):
            # The better the place, the sooner a part ends there.
            room = PART // 2 if level else PART if after_blank else PART * 4 // 3
            full = filled > PART // 4 and filled + len(text) > room
            if (text and full and not after_heading) or filled > 2 * PART:
                parts.append([])
                filled = 0
                if len(parts) > MAX_PAGES:
                    raise ReaderError(f"is longer than the limit of {MAX_PAGES:,} parts. Split it.")
            y = pitch * len(parts[-1])
            parts[-1].append(Line(text, y, paragraph.size if text else 0, paragraph.bold))
            if level and (title := " ".join(paragraph.title.split())):
                marks.append(
                    Mark(clip(unicodedata.normalize("NFC", title), 200), level, len(parts), y)
                )
            filled += max(len(text), LEAST_LINE)
            after_blank = not text
            after_heading = bool(level) or (after_heading and not text)
            level = 0
    return Draft([DraftPage(lines) for lines in parts], marks, paginated=False)


def _slices(text: str) -> Iterator[str]:
    """A paragraph longer than a part is cut after a sentence, or failing that after a word."""
    start = 0
    while len(text) - start > PART * 4 // 3:
        low, high = start + PART * 3 // 4, start + PART
        end = text.rfind(". ", low, high) + 2
        end = end if end > 1 else text.rfind(" ", low, high) + 1 or high
        yield text[start:end]
        start = end
    yield text[start:]
