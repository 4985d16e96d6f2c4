"""One version as the words that it says, apart from how they are numbered and laid out."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from reader.facts.prose import Prose, one_line
from reader.facts.remarks import REMARK
from reader.facts.web import Link, Mark
from reader.language.quotes import Span

# Quote marks, dashes, bullets, leaders, blanks and Markdown's signs are typesetting.
_UNSAID = (
    r"\s\"'“”„‟«»‹›‚\-–—•·▪◦●■‣∙*_#|\\…\ue000-\uf8ff\ufeff\u200c-\u200f\u202a-\u202e\u2060-\u2069"
)
_WORD = re.compile(
    r"([^\W\d_]++(?:'[^\W\d_]++)*+|(?=\S)(?:\d+(?:[.,'/:]\d+)*"
    r"|(?<![^\s(\[$€£=])[-–](?=[$€£]?\.?\d)|(?<=[^\s\d] )[-–](?= [$€£]?\d)"
    rf"|(?<!\.)(?<!\. )\.(?! ?\.)|[^{_UNSAID}.]))"
)
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_LIGATURE = re.compile(f"[{''.join(_LIGATURES)}]")


class Wording:
    """Places are counted in words: place 3 lies between the third and the fourth."""

    def __init__(
        self,
        prose: Prose,
        layout: list[Span],
        apart: list[Span],
        marks: Sequence[Mark] = (),
        links: Sequence[Link] = (),
    ) -> None:
        """`layout` says nothing, and what is `apart` is compared in another wording."""
        self.prose, self._marks, self.links = prose, marks, links
        self.remarks = list(REMARK.finditer(prose.text))
        self._written = _blanked(prose.written, apart)
        self._left_out = sorted({*layout, *(mark[:2] for mark in marks if mark.sure)})
        frames = [span for remark in self.remarks for span in _frame(remark)]
        said = _blanked(prose.text, self._left_out + frames + apart)
        pieces = _WORD.split(said.replace("⟦", "[").replace("⟧", "]"))
        edges = list(accumulate(map(len, pieces)))
        self.starts, self.ends = edges[:-1:2], edges[1::2]
        self.words = _spelt_out(pieces[1::2]) if _LIGATURE.search(prose.text) else pieces[1::2]
        for remark in self.remarks:
            if remark["void"]:  # so that striking a word changes it
                for at in range(self.place(remark.start()), self.place(remark.end())):
                    self.words[at] = f"{remark['void']}:{self.words[at]}"
        self.marks: dict[int, Mark] = {
            self.place(mark.start): mark for mark in reversed(self._marks) if mark.sure
        }

    def place(self, offset: int) -> int:
        return bisect_left(self.starts, offset)

    def around(self, start: int, end: int) -> Span:
        """The characters between the word before `start` and the word at `end`."""
        last = self.starts[end] if end < len(self.starts) else len(self.prose.text)
        return self.ends[start - 1] if start else 0, last

    def printed(self, start: int, end: int) -> list[str]:
        """These words with all that stands among and around them, but for the spacing."""
        return self.prose.text[slice(*self.around(start, end))].split()

    def leaves_out(self, words: list[str], start: int, end: int) -> bool:
        """Whether such words were taken for numbering or furniture, here or just beside."""
        first, last = self.around(max(start - 2, 0), min(end + 2, len(self.words)))
        spans = self._left_out[
            slice(*(bisect_left(self._left_out, (at, 0)) for at in (first, last)))
        ]
        text = " ".join(self.prose.text[low:high] for low, high in spans)
        return not Counter(words) - Counter(_WORD.findall(text))

    def may_be_numbering(self, start: int, end: int) -> bool:
        """Whether these words are all of a mark that was not sure enough to be left out."""
        at = bisect_right(self._marks, (self.starts[start] + 1,)) - 1
        return at >= 0 and self._marks[at].end >= self.ends[end - 1]

    def border(self, place: int) -> float:
        """0 inside a sentence, 1 between two, and more before a clause, the higher it stands."""
        if place in (0, len(self.words)):
            return 4
        if mark := self.marks.get(place):
            return 2 + 1 / (1 + mark.depth)
        before, after = self.around(place, place)
        if self.prose.bounds(after, after)[0] >= before:
            return 1 + ("\n" in self.prose.text[before:after]) / 2
        return 0

    def span(self, start: int, end: int) -> Span:
        """From the first word's number, if it has one. A remark is never cut from its label."""
        mark = self.marks.get(start)
        first, last = mark.start if mark else self.starts[start], self.ends[end - 1]
        text = self.prose.text
        first -= text[first - 1 : first] in ('"', "“", "„")
        return first, last + (text[last : last + 1] in ('"', "”"))

    def quote(self, start: int, end: int) -> str:
        first, last = self.span(start, end)
        opening, closing = self.remark_at(first), self.remark_at(last)
        text = self._written
        label = text[opening.start() : opening.start("words")] if opening else ""
        return one_line(label + text[first:last] + "]" * bool(closing))

    def remark_at(self, offset: int) -> re.Match[str] | None:
        at = bisect_left(self.remarks, offset, key=re.Match.start) - 1
        return self.remarks[at] if at >= 0 and offset < self.remarks[at].end() else None

    def near_table(self, place: int) -> bool:
        at = self._offset(place)
        return (
            self.prose.document.paginated and "\t" in self.prose.text[max(at - 300, 0) : at + 300]
        )

    def page(self, place: int) -> int:
        return self.prose.page(self._offset(place))

    def section(self, place: int) -> str | None:
        return self.prose.section(self._offset(place))

    def skips_pages(self, start: int, end: int) -> bool:
        """Whether a page that could not be read lies among or beside these words."""
        first, last = self.around(start, end)
        return any(
            first <= self.prose.offset(p.number, 0) <= last for p in self.prose.document.unread
        )

    def count(self, start: int, end: int) -> int:
        """How often these words stand in the text."""
        return self._joined.count(" ".join(["", *self.words[start:end], ""]))

    @cached_property
    def _joined(self) -> str:
        return " ".join(["", *self.words, ""])

    def _offset(self, place: int) -> int:
        return self.starts[min(place, len(self.starts) - 1)] if self.starts else 0


def _frame(remark: re.Match[str]) -> list[Span]:
    """What is ours in a remark: all of a picture's or a comment's, and the label of any other."""
    if remark["aside"] or remark["picture"]:
        return [remark.span()]
    return [(remark.start(), remark.start("words")), (remark.end("words"), remark.end())]


def _blanked(text: str, spans: list[Span]) -> str:
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            pieces += [text[at:start], " " * (end - max(start, at))]
            at = end
    return "".join([*pieces, text[at:]])


def _spelt_out(words: list[str]) -> list[str]:
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], " ".join(words)).split(" ")
