"""The places that a cross-reference can lead to: headings and numbered paragraphs."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from reader.documents.facts.divisions import MENTION, Division, read_division
from reader.documents.facts.prose import Prose, plain
from reader.documents.sections import heading_of

_NUMBERED = re.compile(
    r"(?m)(?:^[ \t#*|>]{0,9}(?P<line>\d{1,3}(?:\. ?\d{1,3}){0,6}(?:\.[A-Z]\b)?|[A-Z](?:\.\d{1,3})+"
    r"|[IVX]{1,6}(?=\.))|(?<=[.:;\]”] )(?P<inline>\d{1,3}(?:\.\d{1,3}){1,6}))"
    r"(?:(?:\.\s{0,4}|\)?[\s*]{1,9}(?:[-–—]\s)?)(?=[A-ZÀ-Þ\"“«„'(\[])|(?<=\d\.\d)\.?\s|(?<=\.\d\d)\s)"
)
_LINE_OPENING = re.compile(r"[ \t#*|>•]*(?:\(?\w{1,3}[.)]\s+|[A-Z]{2,4} |\d{1,3}\s+)?")
_TITLE = re.compile(r"[ \t*]*(?:$|[-–—:|]|\.?\s*[A-ZÀ-Þ\[\"“]|(?:\(\w{1,4}\))+\s*(?:$|[-–:A-Z]))")
_LEADS_IN = re.compile(
    r"(?:,|'|\b(?:in|of|to|under|this|and|or|with|by|on|as|see|per|the|that|including|from|at|à|au"
    r"|aux|du|des?|les?|la|et|ou|dans|selon|voir|en|nach|gemäss|gemäß|der|dem|den|im|und|oder"
    r"|siehe|von|mit|aus|auf|[da]e?l|nel|il|e|agli|degli|IN|OF|TO|UNDER|THIS|AND|OR|See))[ \t]*\n\Z"
)
_PAGE_NUMBER = re.compile(r"(?:\. ?\. ?\. ?\.|…|[^\W\d]{2}[.)]?[ \t]+(?:Page )?[\divx]{1,4}\s*$)")
_LONG_LINE = 60


class Rank(IntEnum):
    OUTLINE = 0
    TEXT = 1
    LISTED = 2  # in what looks like a table of contents


@dataclass(frozen=True)
class Anchor:
    division: Division
    offset: int
    rank: Rank


class Anchors:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self.headings: set[int] = set()  # where a mention is a heading, and so no link
        self._by_key: dict[str, list[Anchor]] = defaultdict(list)
        self._children: dict[str, list[Anchor]] = defaultdict(list)
        self._words: set[tuple[str, bool]] = set()
        attachments = []
        for anchor in (*self._in_outline(), *self._in_headings(), *self._in_numbers()):
            division, key = anchor.division, anchor.division.key
            if division.family == "attachment":
                if anchor.rank == Rank.LISTED:
                    continue
                attachments.append((anchor.offset, key))
            self._by_key[key].append(anchor)
            self._words.add((division.word, "." in key))
            if "." in key and division.family == "clause":
                self._children[key.rpartition(".")[0]].append(anchor)
        # A filing opens with its own name ("Exhibit 10.2"), which is no attachment.
        attachments = sorted(one for one in attachments if prose.page(one[0]) > 1)
        self._attachment_starts = [0, *(offset for offset, _ in attachments)]
        self._attachment_keys = ["", *(key for _, key in attachments)]

    def knows(self, division: Division) -> bool:
        """Whether the document has parts of this sort, so that a missing one is a fault."""
        if division.family == "part":
            return bool({(division.word, True), (division.word, False)} & self._words)
        return division.family == "attachment" or bool(self._by_key)

    def attachment_at(self, offset: int) -> str:
        """The key of the attachment that holds this offset; empty in the body."""
        return self._attachment_keys[bisect_right(self._attachment_starts, offset) - 1]

    def find(self, division: Division, within: str) -> Anchor | None:
        """Attachments number their clauses anew: one `within` comes first, then the body's."""
        key = division.key
        found = [one for one in self._by_key.get(key, ()) if self._suits(division, one.division)]
        if not found and division.family != "attachment":
            found = self._children.get(key, []) if self._has_dotted(division) else []
        parent = key.rpartition(".")[0]
        if not found and parent and parent not in self._children and division.family == "clause":
            # "Article 12.3" is the third paragraph of an article that does not number them so.
            return self.find(Division(division.word, "clause", parent), within)

        def distance(anchor: Anchor) -> tuple[object, ...]:
            home = self.attachment_at(anchor.offset) if division.family != "attachment" else ""
            other_word = anchor.division.word != division.word
            listed = anchor.rank == Rank.LISTED
            return listed, home != within, home != "", other_word, anchor.rank, anchor.offset

        return min(found, key=distance, default=None)

    def _has_dotted(self, division: Division) -> bool:
        return division.family == "clause" or self.knows(division)

    def _suits(self, wanted: Division, found: Division) -> bool:
        if wanted.word == found.word:
            return True
        if wanted.family == "attachment" or found.family == "attachment":
            # "Annex 2" may be headed "Appendix 2", unless the document has both sorts.
            return wanted.family == found.family and (wanted.word, False) not in self._words
        if "." in wanted.key:
            return True
        # Where headings say "Article 11", a list item "12." is not Article 12.
        return (wanted.word, False) not in self._words and found.family == "clause"

    def _in_outline(self) -> Iterator[Anchor]:
        document = self._prose.document
        for section in document.sections:
            title = plain(heading_of(section)).strip()
            offset = self._prose.offset(*section.start)
            mention = MENTION.search(title)
            if mention and _LINE_OPENING.fullmatch(title, 0, mention.start()):
                division, _ = read_division(mention["word"], mention, document.language)
                yield Anchor(division, offset, Rank.OUTLINE)
            elif number := _NUMBERED.match(title + " X"):
                yield Anchor(_bare(number), offset, Rank.OUTLINE)

    def _in_headings(self) -> Iterator[Anchor]:
        text, document = self._prose.text, self._prose.document
        outlined = {self._prose.offset(*section.start) for section in document.sections}
        for mention in MENTION.finditer(text):
            line = text.rfind("\n", max(0, mention.start() - 200), mention.start()) + 1
            division, end = read_division(mention["word"], mention, document.language)
            rest = text[end : end + 200].partition("\n")[0]
            if mention["word"].islower() or "\n" in mention[0]:
                continue
            if mention.start() - line < 20 and _LINE_OPENING.fullmatch(text, line, mention.start()):
                if line not in outlined and not _is_heading(text, line, rest):
                    continue
            elif not _runs_in(mention, rest):
                continue
            self.headings.add(mention.start())
            listed = _PAGE_NUMBER.search(rest) or _among_its_like(mention, line, end + len(rest))
            yield Anchor(division, mention.start(), Rank.LISTED if listed else Rank.TEXT)

    def _in_numbers(self) -> Iterator[Anchor]:
        text = self._prose.text
        cited = {mention.start("number") for mention in MENTION.finditer(text)}
        for number in _NUMBERED.finditer(text):
            start = number.start(number.lastgroup or 0)
            if start in cited or _LEADS_IN.search(text, max(0, start - 14), start):
                if not text[number.end() : number.end() + 1].isupper() or start in cited:
                    continue
            listed = _PAGE_NUMBER.search(text[start : start + 200].partition("\n")[0])
            yield Anchor(_bare(number), start, Rank.LISTED if listed else Rank.TEXT)


def _bare(number: re.Match[str]) -> Division:
    return Division("", "clause", (number["line"] or number["inline"]).replace(" ", ""))


def _is_heading(text: str, line: int, rest: str) -> bool:
    """Whether a mention that opens a line is a heading, not a sentence that wrapped there."""
    if not _TITLE.match(rest) or _LEADS_IN.search(text, max(0, line - 14), line):
        return False
    above = text[max(0, line - 200) : line].removesuffix("\n").rpartition("\n")[2].rstrip()
    wrapped = len(above) > _LONG_LINE and above.rpartition(" ")[2].isalpha() and above[-1].islower()
    return not (wrapped and rest.startswith("."))


def _runs_in(mention: re.Match[str], rest: str) -> bool:
    """A heading in the middle of a line: "... as agreed. Section 2.3 Closing. The"."""
    before = mention.string[max(0, mention.start() - 3) : mention.start()]
    titled = re.match(r"\.? +[A-Z][a-zA-Z]" if "." in mention["number"] else " +[A-Z]{4}", rest)
    return bool(titled and re.search(r"[a-z)\]]\. \Z", before))


def _among_its_like(mention: re.Match[str], start: int, end: int) -> bool:
    """Whether the line above or below opens with the same word, as in a list of annexes."""
    text = mention.string
    above = text[max(0, start - 200) : start].removesuffix("\n").rpartition("\n")[2]
    for line in (above, text[end + 1 : end + 60]):
        other = MENTION.match(line, _LINE_OPENING.match(line).end()) or MENTION.match(line)
        if other and other["word"] == mention["word"] and other["number"] != mention["number"]:
            return True
    return False
