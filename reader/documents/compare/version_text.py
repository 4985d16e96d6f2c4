"""One version as the words that it says, apart from how they are numbered and laid out."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from reader.documents.compare.thresholds import LAYOUT_REACH, TABLE_REACH
from reader.facts.context import text_before
from reader.facts.prose import Prose, one_line
from reader.facts.records import ClauseMark, CrossReference
from reader.language.quotes import Span
from reader.pages.markers import REMARK

# How strongly a place parts the words on its two sides. Only 0 is false.
NO_BORDER, SENTENCE_BORDER, LINE_BORDER = 0, 1, 1.5
CLAUSE_BORDER = 2  # and up to 1 more, the higher the clause stands
TEXT_BORDER = 4

# Quote marks, dashes, bullets, leaders, blanks and Markdown's signs are typesetting.
_TYPESETTING = (
    r"\s\"'“”„‟«»‹›‚\-–—•·▪◦●■‣∙*_#|\\…\ue000-\uf8ff\ufeff\u200c-\u200f\u202a-\u202e\u2060-\u2069"
)
_WORD = re.compile(
    r"((?:(?<=@)|(?<=://)|(?<=www\.))\w++(?:[-.]\w++)*+"  # a host, whose hyphens count
    r"|[^\W\d_]++(?:'[^\W\d_]++)*+|(?=\S)(?:\d+(?:[.,'/:]\d+)*"  # a word or a number
    r"|(?<![^\s(\[$€£=])[-–](?=[$€£]?\.?\d)|(?<=[^\s\d] )[-–](?= [$€£]?\d)"  # a minus
    rf"|(?<!\.)(?<!\. )\.(?! ?\.)|[^{_TYPESETTING}.]))"  # a lone dot, or any other sign
)
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_LIGATURE = re.compile(f"[{''.join(_LIGATURES)}]")


class VersionText:
    """The words of one version, and the way back from them to its prose.

    A place is counted in words: place 3 lies between the third and the fourth. An offset is
    counted in the prose's characters. `start` and `end` are places throughout.
    """

    def __init__(
        self,
        prose: Prose,
        layout: list[Span],
        apart: list[Span],
        marks: Sequence[ClauseMark] = (),
        links: Sequence[CrossReference] = (),
    ) -> None:
        """`layout` is not compared, and what is `apart` is compared in another VersionText."""
        self.prose, self._all_marks, self.links = prose, marks, links
        self.remarks = list(REMARK.finditer(prose.text))
        self._written = _blanked(prose.written, apart)
        sure = [mark for mark in marks if mark.sure]
        self._left_out = sorted({*layout, *((mark.start, mark.end) for mark in sure)})
        frames = [span for remark in self.remarks for span in _frame(remark)]
        compared = _blanked(prose.text, self._left_out + frames + apart)
        # The pieces are a gap, a word, a gap, and so on.
        pieces = _WORD.split(compared.replace("⟦", "[").replace("⟧", "]"))
        edges = list(accumulate(map(len, pieces)))
        self.starts, self.ends = edges[:-1:2], edges[1::2]  # the offsets of each word
        self.words = _spelt_out(pieces[1::2])
        self._tag_void_words()
        # By the place of the clause's first word. Of several there, the outermost.
        self.marks = {self.place(mark.start): mark for mark in reversed(sure)}

    def _tag_void_words(self) -> None:
        """Makes hidden and struck words differ from plain ones, so that striking is a change."""
        for remark in self.remarks:
            if remark["void"]:
                for at in range(self.place(remark.start()), self.place(remark.end())):
                    self.words[at] = f"{remark['void']}:{self.words[at]}"

    def place(self, offset: int) -> int:
        """The place before the first word that starts at or after this offset."""
        return bisect_left(self.starts, offset)

    def words_in(self, start: int, end: int) -> list[str]:
        return self.words[start:end]

    def around(self, start: int, end: int) -> Span:
        """The offsets from the end of the word before `start` to the start of the word at `end`."""
        first = self.ends[start - 1] if start else 0
        last = self.starts[end] if end < len(self.starts) else len(self.prose.text)
        return first, last

    def printed(self, start: int, end: int) -> list[str]:
        """These words with all that stands among and around them, but for the spacing."""
        first, last = self.around(start, end)
        return self.prose.text[first:last].split()

    def leaves_out(self, words: list[str], start: int, end: int) -> bool:
        """Whether such words were taken for numbering or layout, here or just beside."""
        start, end = max(start - LAYOUT_REACH, 0), min(end + LAYOUT_REACH, len(self.words))
        first, last = (bisect_left(self._left_out, (at, 0)) for at in self.around(start, end))
        text = " ".join(self.prose.text[low:high] for low, high in self._left_out[first:last])
        return Counter(words) <= Counter(_WORD.findall(text))

    def may_be_numbering(self, start: int, end: int) -> bool:
        """Whether these words are all of a mark that was not sure enough to be left out."""
        before = bisect_right(self._all_marks, self.starts[start], key=attrgetter("start"))
        return before > 0 and self._all_marks[before - 1].end >= self.ends[end - 1]

    def border(self, place: int) -> float:
        """How strongly this place parts the text, from NO_BORDER to TEXT_BORDER."""
        if place in (0, len(self.words)):
            return TEXT_BORDER
        if mark := self.marks.get(place):
            return CLAUSE_BORDER + 1 / (1 + mark.depth)
        before, after = self.around(place, place)
        sentence_start, _ = self.prose.bounds(after, after)
        if sentence_start < before:
            return NO_BORDER
        return LINE_BORDER if "\n" in self.prose.text[before:after] else SENTENCE_BORDER

    def is_whole(self, start: int, end: int) -> bool:
        """Whether these words are whole sentences."""
        return bool(self.border(start) and self.border(end))

    def quote(self, start: int, end: int) -> str:
        """These words as written. Where they cut a remark, it keeps its label and its bracket."""
        first, last = self._quoted_span(start, end)
        text = self._written[first:last]
        if remark := self._remark_at(first):
            text = self._written[remark.start() : remark.start("words")] + text
        if self._remark_at(last):
            text += "]"
        return one_line(text)

    def _quoted_span(self, start: int, end: int) -> Span:
        """The offsets of these words, with their clause's number and any quote marks around."""
        mark = self.marks.get(start)
        first, last = mark.start if mark else self.starts[start], self.ends[end - 1]
        if text_before(self.prose.text, first) in ('"', "“", "„"):
            first -= 1
        if self.prose.text.startswith(('"', "”"), last):
            last += 1
        return first, last

    def _remark_at(self, offset: int) -> re.Match[str] | None:
        at = bisect_left(self.remarks, offset, key=re.Match.start) - 1
        return self.remarks[at] if at >= 0 and offset < self.remarks[at].end() else None

    def near_table(self, place: int) -> bool:
        """Whether this place may be in a PDF's table."""
        at = self._offset(place)
        nearby = self.prose.text[max(at - TABLE_REACH, 0) : at + TABLE_REACH]
        return self.prose.document.paginated and "\t" in nearby

    def page(self, place: int) -> int:
        return self.prose.page(self._offset(place))

    def section(self, place: int) -> str | None:
        return self.prose.section(self._offset(place))

    def skips_pages(self, start: int, end: int) -> bool:
        """Whether a page that could not be read lies among or beside these words."""
        first, last = self.around(start, end)
        unread = self.prose.document.unread
        return any(first <= self.prose.offset(page.number, 0) <= last for page in unread)

    def count(self, start: int, end: int) -> int:
        """How often these words stand in the text."""
        return self._joined.count(" ".join(["", *self.words[start:end], ""]))

    @cached_property
    def _joined(self) -> str:
        return " ".join(["", *self.words, ""])

    def _offset(self, place: int) -> int:
        return self.starts[min(place, len(self.starts) - 1)] if self.starts else 0


def split_words(text: str) -> list[str]:
    """The words of a text that has no layout, as versions are compared by them."""
    return _spelt_out(_WORD.findall(text))


def _frame(remark: re.Match[str]) -> list[Span]:
    """What is ours in a remark: all of a picture's or a comment's, and the label of any other."""
    if remark["aside"] or remark["picture"]:
        return [remark.span()]
    return [(remark.start(), remark.start("words")), (remark.end("words"), remark.end())]


def _blanked(text: str, spans: list[Span]) -> str:
    """The text with spaces in place of these spans, which may overlap."""
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            pieces += [text[at:start], " " * (end - max(start, at))]
            at = end
    return "".join([*pieces, text[at:]])


def _spelt_out(words: list[str]) -> list[str]:
    """The words with letters in place of ligatures."""
    text, count = _LIGATURE.subn(lambda found: _LIGATURES[found[0]], " ".join(words))
    return text.split(" ") if count else words
