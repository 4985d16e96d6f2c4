"""A page's text with its corrections, while each character keeps its index."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from reader.pages.draft import BREAK, INNER_BREAK
from reader.pages.markers import OURS, RAISED, remark

LEFT_OUT = "-"  # the label of what is no part of the page

_MENDED: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF, 0xFFFF]),
    **dict.fromkeys([0xF0A7, 0xF0B7, 0xF0D8], "•"),  # the bullets of Symbol and Wingdings
}
_WORDED = re.compile(r"[^\W_]")


class CorrectedText:
    """pdfium's text, and beside it what the steps have found out about single characters."""

    def __init__(self, text: str) -> None:
        self.text = (
            text.replace(OURS, "\ufffd").replace(RAISED, "\ufffd").replace(INNER_BREAK, "\ufffd")
        )
        self.edits: dict[int, str] = {}  # what is read in place of a character
        self.labels: dict[int, str] = {}  # of the remark in which a character stands

    def label(self, indexes: Iterable[int], label: str) -> None:
        self.labels.update(dict.fromkeys(indexes, label))

    def at(self, index: int) -> str:
        """What is read for one character."""
        return self.edits.get(index, self.text[index])

    @property
    def is_intact(self) -> bool:
        """Whether the text's printable characters need no mending."""
        return "\ufffd" not in self.text and unicodedata.is_normalized("NFC", self.text)

    def read(self, start: int, end: int, *, changed: bool = True) -> str:
        """A stretch of the text, with its edits made and its labelled runs as remarks.

        A caller that knows of neither in that stretch saves time with `changed=False`.
        """
        if not (changed and (self.edits or self.labels)):
            return clean(self.text[start:end])
        indexes = range(start, end)
        edited = map(self.edits.get, indexes, self.text[start:end])
        if not self.labels or self.labels.keys().isdisjoint(indexes):
            return clean("".join(edited))
        runs = groupby(zip(self._labels(indexes), edited, strict=True), itemgetter(0))
        parts = [_labelled(label, "".join([text for _, text in run])) for label, run in runs]
        return clean("".join(parts))

    def _labels(self, indexes: range) -> list[str]:
        """The label of each character. A space goes with what stands before it."""
        labels = [""]
        for index in indexes:
            blank = self.text[index].isspace()
            labels.append(labels[-1] if blank else self.labels.get(index, ""))
        return labels[1:]


def _labelled(label: str, text: str) -> str:
    """What is read for a run of characters that share a label."""
    if not label:
        return text
    if label == LEFT_OUT or not _WORDED.search(text):  # unseen signs only pad columns
        return " "
    labelled = remark(label, clean(text).replace(BREAK, "-"))
    return f"{labelled} " if text[-1].isspace() else labelled


def clean(text: str) -> str:
    """The text in NFC, with single spaces and no control characters but a closing soft hyphen."""
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text.strip())
    text = " ".join(text.split())
    if not text.removesuffix(BREAK).isprintable():
        soft = "\xad" if text.endswith("\xad") else ""
        whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = " ".join(whole.translate(_MENDED).split()) + soft
    return unicodedata.normalize("NFC", text)
