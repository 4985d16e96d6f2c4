"""How a page's lines are set, measured against the document's ordinary text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reader.pages.draft import Line, body_size, line_pitch
from reader.pages.numbering import read_label

LARGER = 1.12  # times the size of ordinary text

_PAGE_NUMBER = re.compile(r"(\. ?\. ?\.\s?|\t|(?<=[^\d\s§]) )(?:[A-Z]-)?(\d{1,4}|[ivx]{1,5})$")
_SENTENCE_ENDS = (".", ":", ";", "”", '"', "]", ")", "!", "?")


class Ordinary(NamedTuple):
    size: float
    pitch: float
    full: int  # the characters of a full line
    bold: bool


def ordinary_text(pages: Sequence[Sequence[Line]]) -> Ordinary:
    sample = [line for lines in pages[:: len(pages) // 60 + 1] for line in lines if line.size]
    size = body_size(sample)
    lengths = sorted(len(line.text) for line in sample) or [0]
    full = max(min(lengths[len(lengths) * 3 // 4], 100), 50)
    bold = sum(line.bold for line in sample) > 0.6 * len(sample)
    return Ordinary(size, line_pitch(sample, size), full, bold)


class Setting:
    def __init__(self, lines: Sequence[Line], ordinary: Ordinary) -> None:
        self.lines = lines
        self.size, self.pitch, self.full, self._all_bold = ordinary
        # An annex or a shareholders' letter may be set in a type of its own.
        prose = [line for line in lines if len(line.text) > 55 and not line.bold]
        if len(prose) >= 5 and (size := body_size(prose)) > self.size:
            self.size, self.pitch = size, max(self.pitch, line_pitch(lines, size))
        elif lines and max(line.size for line in lines) < self.size:
            self.size = body_size(lines)

    def text(self, at: int) -> str:
        return self.lines[at].text.strip() if 0 <= at < len(self.lines) else ""

    def scale(self, at: int) -> float:
        return self.lines[at].size / self.size

    def bold(self, at: int) -> bool:
        return self.lines[at].bold and not self._all_bold

    def stands_out(self, at: int) -> bool:
        return at < len(self.lines) and (self.bold(at) or self.scale(at) >= LARGER)

    def short(self, at: int, share: float) -> bool:
        return len(self.text(at)) < share * self.full

    def spaced(self, at: int) -> bool:
        """Whether white space, or the edge of a column, lies above this line."""
        if not 0 < at < len(self.lines):
            return True
        step = self.lines[at].y - self.lines[at - 1].y
        return step < 0 or step > 1.2 * self.pitch * max(self.scale(at), 1)

    def after_sentence(self, at: int) -> bool:
        return self.text(at - 1).endswith(_SENTENCE_ENDS) or self.short(at - 1, 0.6)

    def is_prose(self, at: int) -> bool:
        text = self.text(at)
        return text.count(" ") >= 6 and "\t" not in text and not text.isupper()

    def wrapped(self, at: int) -> list[str]:
        """The further lines of a title that stands out and is too long for one."""
        first, more = self.lines[at], []
        for below in range(at + 1, min(at + 3, len(self.lines))):
            line, text, above = self.lines[below], self.text(below), self.text(below - 1)
            if (line.size, line.bold) != (first.size, first.bold) or not self.stands_out(below):
                break
            runs_on = self.scale(at) >= LARGER or not self.short(below - 1, 0.55)
            if not (runs_on or text[:1].islower()) or above.endswith(".") or self.spaced(below):
                break
            if read_label(text) or first.text.isupper() != text.isupper() or "\t" in text:
                break
            more.append(text)
        return more

    def contents(self) -> set[int]:
        """The lines that belong to a table of contents."""
        entries, led = [], set()
        for at, line in enumerate(self.lines):
            text = line.text
            if text[-1] in "0123456789ivx" and (match := _PAGE_NUMBER.search(text[-16:])):
                if match[1] != " ":
                    led.add(at)
                    entries += [at] if text.count("\t") < 3 else []
                elif (label := read_label(text)) and label.end < len(text) - len(match[0]):
                    entries += [at] if match[2] != str(label.number[-1]) else []
        if len(entries) >= 5 and len(entries) * 3 > entries[-1] - entries[0]:
            # The line above is half of the first entry, unless it heads an index: "Item 8".
            above = entries[0] - 1
            heads = above >= 0 and self.stands_out(above) and read_label(self.text(above))
            return led | set(range(above + bool(heads), entries[-1] + 1))
        return led
