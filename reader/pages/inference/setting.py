"""How a page's lines are set, measured against the document's ordinary text."""

from collections.abc import Sequence
from typing import NamedTuple

from reader.pages import thresholds
from reader.pages.draft import Line, body_size, line_pitch
from reader.pages.numbering import read_label

_SENTENCE_ENDS = (".", ":", ";", "”", '"', "]", ")", "!", "?")


class OrdinaryText(NamedTuple):
    """How most of a document's lines are set."""

    size: float
    pitch: float
    full_line: int  # in characters
    bold: bool  # then bold marks no heading


def ordinary_text(pages: Sequence[Sequence[Line]]) -> OrdinaryText:
    step = len(pages) // thresholds.ORDINARY_SAMPLE_PAGES + 1
    sample = [line for lines in pages[::step] for line in lines if line.size]
    size = body_size(sample)
    lengths = sorted(len(line.text) for line in sample) or [0]
    full_line = lengths[int(len(lengths) * thresholds.FULL_LINE_QUANTILE)]
    full_line = max(min(full_line, thresholds.FULL_LINE_MOST), thresholds.FULL_LINE_LEAST)
    bold = sum(line.bold for line in sample) > thresholds.ALL_BOLD_SHARE * len(sample)
    return OrdinaryText(size, line_pitch(sample, size), full_line, bold)


def _on_this_page(lines: Sequence[Line], ordinary: OrdinaryText) -> OrdinaryText:
    """The ordinary text of one page: an annex or a letter may be set in another type."""
    prose = [line for line in lines if len(line.text) > thresholds.PROSE_LENGTH and not line.bold]
    if len(prose) >= thresholds.PROSE_LINES and (size := body_size(prose)) > ordinary.size:
        return ordinary._replace(size=size, pitch=max(ordinary.pitch, line_pitch(lines, size)))
    if lines and max(line.size for line in lines) < ordinary.size:
        return ordinary._replace(size=body_size(lines))
    return ordinary


class PageSetting:
    """One page's lines. Each method tells something of the line whose index is `at`."""

    def __init__(self, lines: Sequence[Line], ordinary: OrdinaryText) -> None:
        self.lines = lines
        self._size, self._pitch, self._full_line, self._all_bold = _on_this_page(lines, ordinary)
        self._least_text = min(self._size, ordinary.size)

    def text(self, at: int) -> str:
        """The line's text, or nothing beyond the page's edges."""
        return self.lines[at].text.strip() if 0 <= at < len(self.lines) else ""

    def scale(self, at: int) -> float:
        """The line's type size over that of ordinary text."""
        return self.lines[at].size / self._size

    def is_smaller(self, at: int, share: float) -> bool:
        """Whether the line's size is under this share of the text's, here and in the document.

        Small capitals count as the type whose capitals they stand beside.
        """
        line = self.lines[at]
        size = line.size / thresholds.SMALL_CAPITALS if line.text.isupper() else line.size
        return size < share * self._least_text

    def is_large(self, at: int) -> bool:
        return self.scale(at) >= thresholds.LARGER

    def is_bold(self, at: int) -> bool:
        return self.lines[at].bold and not self._all_bold

    def stands_out(self, at: int) -> bool:
        return at < len(self.lines) and (self.is_bold(at) or self.is_large(at))

    def is_shorter(self, at: int, share: float) -> bool:
        """Whether the line is shorter than this share of a full line."""
        return len(self.text(at)) < share * self._full_line

    def starts_lower(self, at: int) -> bool:
        """Whether the line starts in lower case, and so carries on the one above."""
        return self.text(at)[:1].islower()

    def has_space_above(self, at: int) -> bool:
        """Whether white space, or the edge of a column, lies above the line."""
        if not 0 < at < len(self.lines):
            return True
        step = self.lines[at].y - self.lines[at - 1].y
        return step < 0 or step > thresholds.SPACED_PITCHES * self._pitch * max(self.scale(at), 1)

    def follows_sentence(self, at: int) -> bool:
        """Whether the line above ends a sentence, or is short as a paragraph's last."""
        ended = self.text(at - 1).endswith(_SENTENCE_ENDS)
        return ended or self.is_shorter(at - 1, thresholds.CLOSING_LINE)

    def is_prose(self, at: int) -> bool:
        text = self.text(at)
        wordy = text.count(" ") >= thresholds.PROSE_SPACES
        return wordy and "\t" not in text and not text.isupper()

    def further_lines(self, at: int) -> list[str]:
        """The rest of a title that stands out and is too long for one line."""
        more = []
        for below in range(at + 1, min(at + thresholds.TITLE_LINES, len(self.lines))):
            if not (self._is_set_like(below, at) and self._carries_on(below)):
                break
            more.append(self.text(below))
        return more

    def _is_set_like(self, at: int, title: int) -> bool:
        line, first = self.lines[at], self.lines[title]
        same_type = line.size == first.size and line.bold == first.bold
        return same_type and self.stands_out(at) and line.text.isupper() == first.text.isupper()

    def _carries_on(self, at: int) -> bool:
        """Whether a line in a title's type goes on from the line above, and is no new title."""
        text = self.text(at)
        if self.text(at - 1).endswith("."):
            return False
        if self.has_space_above(at) and not self._is_centred_under_title(at):
            return False
        if "\t" in text or read_label(text):
            return False
        above_is_full = not self.is_shorter(at - 1, thresholds.WRAPPING_LINE)
        return above_is_full or self.is_large(at) or self.starts_lower(at)

    def _is_centred_under_title(self, at: int) -> bool:
        """Whether the line is the next of a large, centred title, as on a cover."""
        line, above = self.lines[at], self.lines[at - 1]
        shift = (line.left + line.right - above.left - above.right) / 2
        is_centred = abs(shift) < thresholds.CENTRED < abs(line.left - above.left)
        is_near = 0 < line.y - above.y <= thresholds.TITLE_STEP * line.size
        return is_centred and is_near and self.scale(at) >= thresholds.MUCH_LARGER
