"""Where a text without pages is cut into parts. FROZEN: stored references depend on it.

A reference such as `lease.docx@version#page=7` names a part, and must open the same passage in
every later release. So the cuts are made in a file's *measured* text, which never changes, and
`carried_cuts` moves them into the text that is *shown*, which may be read ever better. Frozen are:
- this module, with its numbers;
- `reader.formats.word.stored_references`, the measured text of a Word file;
- `reader.formats.markdown.measure`, that of a Markdown file. Plain text is measured as it is.

`tests/formats/test_parts.py` holds the parts as they were first released.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reader.pages.parts.paragraphs import Paragraph

# All in characters. The better the place, the sooner a part ends there.
PART = 3000  # about a printed page; a part ends here after an empty line
_BEFORE_HEADING = PART // 2
_AT_ANY_LINE = PART * 4 // 3
_SHORTEST_PART = PART // 4
_LONGEST_PART = 2 * PART  # it ends here even right under a heading
_SHORTEST_SLICE = PART * 3 // 4  # of a paragraph that is too long for one part
_SHORTEST_LINE = 16  # what a short or empty line counts for, so that a part has few enough lines


class Cut(NamedTuple):
    at: int  # in lines that are joined
    opens_part: bool  # otherwise it only ends a line


class PartCutter:
    """Is given all of a file's measured lines, in order and a few at a time."""

    def __init__(self) -> None:
        self._filled = 0  # characters in the part at hand
        self._after_blank = False
        self._after_heading = False

    def cuts(self, measured: Iterable[Paragraph]) -> Iterator[Cut]:
        """Those that fall in these lines, or right before them."""
        at = 0
        for paragraph in measured:
            for index, text in enumerate(_slices(paragraph.text)):
                is_heading = index == 0 and paragraph.level > 0
                if self._ends_part_before(text, is_heading):
                    self._filled = 0
                    yield Cut(at, opens_part=True)
                elif index > 0:
                    yield Cut(at, opens_part=False)
                self._filled += max(len(text), _SHORTEST_LINE)
                self._after_blank = not text
                self._after_heading = is_heading or (self._after_heading and not text)
                at += len(text)
            at += 1

    def _ends_part_before(self, text: str, is_heading: bool) -> bool:
        if self._filled > _LONGEST_PART:
            return True
        if not text or self._after_heading or self._filled <= _SHORTEST_PART:
            return False
        room = _BEFORE_HEADING if is_heading else PART if self._after_blank else _AT_ANY_LINE
        return self._filled + len(text) > room


def _slices(text: str) -> Iterator[str]:
    """A paragraph longer than a part is cut after a sentence, or failing that after a word."""
    start = 0
    while len(text) - start > _AT_ANY_LINE:
        end = _end_of_slice(text, start + _SHORTEST_SLICE, start + PART)
        yield text[start:end]
        start = end
    yield text[start:]


def _end_of_slice(text: str, earliest: int, latest: int) -> int:
    for separator in (". ", " "):
        if (found := text.rfind(separator, earliest, latest)) >= 0:
            return found + len(separator)
    return latest
