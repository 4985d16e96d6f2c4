"""A page's text with its corrections, while each character keeps pdfium's index."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from reader.pages.draft import BREAK, INNER_BREAK
from reader.pages.markers import OURS, RAISED, remark

LEFT_OUT = "-"  # the label of what is no part of the page

_MENDED: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF, 0xFFFF]),
    **dict.fromkeys([0xF0A7, 0xF0B7, 0xF0D8], "•"),  # the bullets of Symbol and Wingdings
}
_WORDED = re.compile(r"[^\W_]")


class Wording:
    def __init__(self, text: str) -> None:
        self.text = (
            text.replace(OURS, "\ufffd").replace(RAISED, "\ufffd").replace(INNER_BREAK, "\ufffd")
        )
        self.edits: dict[int, str] = {}  # what is read in place of a character
        self.labels: dict[int, str] = {}  # of the remark in which a character stands

    def label(self, indexes: Iterable[int], label: str) -> None:
        self.labels.update(dict.fromkeys(indexes, label))

    def at(self, index: int) -> str:
        return self.edits.get(index, self.text[index])

    @property
    def is_intact(self) -> bool:
        """Whether its printable characters need no mending."""
        return "\ufffd" not in self.text and unicodedata.is_normalized("NFC", self.text)

    def read(self, start: int, end: int, *, changed: bool = True) -> str:
        if not (changed and (self.edits or self.labels)):
            return clean(self.text[start:end])
        indexes = range(start, end)
        if not self.labels or self.labels.keys().isdisjoint(indexes):
            return clean("".join(map(self.edits.get, indexes, self.text[start:end])))
        parts = []
        for label, run in groupby(zip(indexes, self._labels(indexes), strict=True), lambda p: p[1]):
            text = "".join([self.at(index) for index, _ in run])
            if not label:
                parts.append(text)
            elif label != LEFT_OUT and _WORDED.search(text):  # unseen signs only pad columns
                said = remark(label, clean(text).replace(BREAK, "-"))
                parts.append(said + " " * text[-1].isspace())
            else:
                parts.append(" ")
        return clean("".join(parts))

    def _labels(self, indexes: range) -> list[str]:
        """A space goes with what stands before it."""
        labels = [""]
        for index in indexes:
            blank = self.text[index].isspace()
            labels.append(labels[-1] if blank else self.labels.get(index, ""))
        return labels[1:]


def clean(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text.strip())
    text = " ".join(text.split())
    if not text.removesuffix(BREAK).isprintable():
        soft = "\xad" if text.endswith("\xad") else ""
        whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = " ".join(whole.translate(_MENDED).split()) + soft
    return unicodedata.normalize("NFC", text)
