"""The places that a cross-reference can lead to: headings and numbered paragraphs."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from operator import attrgetter, itemgetter

from reader.facts.divisions import CHAPTERS, LEADS_IN, MENTION, Division, read_division
from reader.facts.prose import Prose
from reader.language.folding import even

_NUMBERED = re.compile(
    r"(?m)(?:^[ \t#*|>]{0,9}(?P<line>\d{1,3}(?:\. ?\d{1,3}){0,6}(?:\.[A-Z]\b)?|[A-Z](?:\.\d{1,3})+"
    r"|[IVX]{1,6}(?=\.))|(?<=[.:;\]”] )(?P<inline>\d{1,3}(?:\.\d{1,3}){1,6}))"
    r"(?:(?:\.\s{0,4}|\)?[\s*]{1,9}(?:[-–—]\s)?)(?=[A-ZÀ-Þ\"“«„'(\[])"
    r"|(?:(?<=\.\d)|(?<=\.\d\d))(?:\.?\s|(?=[A-Z][a-z])))"
)
_LINE_OPENING = re.compile(r"[ \t#*|>•]*(?:\(?\w{1,3}[.)]\s+|[A-Z]{2,4} |\d{1,3}\s+)?")
_TITLE = re.compile(r"[ \t*]*(?:$|[-–—:|]|\.?\s*[A-ZÀ-Þ\[\"“]|(?:\(\w{1,4}\))+\s*(?:$|[-–:A-Z]))")
_PAGE_NUMBER = re.compile(r"[^\W\d]{2}[.)]?[ \t]+(?:Page )?[\divx]{1,3}\s*$")
_LEADER = re.compile(r"(?:(?:\. ?){4}|…)\s*(?:Page )?\d+\s*$")
_LONG_LINE = 60
_TITLE_LENGTH = 100


class Rank(IntEnum):
    OUTLINE = 0
    TEXT = 1
    DOUBTFUL = 2  # its line ends in what may be a page number
    LISTED = 3  # in a table of contents or a list of attachments


@dataclass(frozen=True)
class Anchor:
    division: Division
    offset: int
    rank: Rank


class Anchors:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self.find = cache(self._find)
        self.mentions = list(MENTION.finditer(prose.text))
        self.headings: set[int] = set()  # where a mention is a heading, and so no link
        self._by_key: dict[str, list[Anchor]] = defaultdict(list)
        self._children: dict[str, list[Anchor]] = defaultdict(list)
        self._words: set[tuple[str, bool]] = set()
        self._outlined: Counter[str] = Counter()
        attachments = []
        found = [*self._in_outline(), *self._in_headings(), *self._in_numbers()]
        listed = (anchor for anchor in found if anchor.rank != Rank.LISTED)
        self.in_order = sorted(listed, key=attrgetter("offset"))
        for anchor in found:
            division, key = anchor.division, anchor.division.key
            if division.family == "attachment":
                if anchor.rank == Rank.LISTED:
                    continue
                if anchor.rank != Rank.DOUBTFUL:
                    attachments.append((anchor.offset, key))
            self._by_key[key].append(anchor)
            if anchor.rank == Rank.OUTLINE and "." not in key:
                self._outlined[division.word] += 1
            self._words.add((division.word, "." in key))
            if "." in key and division.family == "clause":
                self._children[key.rpartition(".")[0]].append(anchor)
            elif "-" in key:  # "Exhibit F" may come as F-1 and F-2
                self._by_key[key.partition("-")[0]].append(anchor)
        # A filing opens with its own name ("Exhibit 10.2"), which is no attachment.
        attachments = sorted(one for one in attachments if one[0] > _TITLE_LENGTH)
        self.attachments = [(0, ""), *attachments]

    def knows(self, division: Division) -> bool:
        """Whether the document has parts of this sort, so that a missing one is a fault."""
        if division.family == "part":
            return self._outlined[division.word] > 1
        return division.family == "attachment" or bool(self._by_key)

    def attachment_at(self, offset: int) -> str:
        """The key of the attachment that holds this offset; empty in the body."""
        return self.attachments[bisect_right(self.attachments, offset, key=itemgetter(0)) - 1][1]

    def _find(self, division: Division, within: str) -> Anchor | None:
        """Attachments number their clauses anew: one `within` comes first, then the body's."""
        key = division.key
        found = [one for one in self._by_key.get(key, ()) if self._suits(division, one)]
        if not found and division.family == "clause":
            found = self._children.get(key, [])
        if not found and "-" in key:  # "Exhibit 7-2" is a form in Exhibit 7
            return self.find(replace(division, number=key.partition("-")[0]), within)
        parent = key.rpartition(".")[0]
        if not found and parent and parent not in self._children and division.family == "clause":
            # "Article 12.3" is the third paragraph of an article that does not number them so.
            return self.find(replace(division, number=parent), within)

        def distance(anchor: Anchor) -> tuple[object, ...]:
            home = self.attachment_at(anchor.offset) if division.family != "attachment" else ""
            other_word = anchor.division.word != division.word and not parent
            listed = max(anchor.rank, Rank.TEXT)
            kinship = (anchor.division.key != key, other_word, anchor.rank)
            return listed, home != within, home != "", kinship, anchor.offset

        return min(found, key=distance, default=None)

    def _suits(self, wanted: Division, anchor: Anchor) -> bool:
        found = anchor.division
        if wanted.word == found.word:
            return True
        if wanted.family == "attachment" or found.family == "attachment":
            # "Annex 2" may be headed "Appendix 2", unless the document has both sorts.
            return wanted.family == found.family and (wanted.word, False) not in self._words
        if wanted.family == "part":  # "Kapitel 4" may be headed "4 Titel"
            bare = not found.word and anchor.rank == Rank.OUTLINE
            return bare and wanted.word in CHAPTERS and not self.knows(wanted)
        if "." in wanted.key:
            return True
        mostly_bare = self._outlined[""] > self._outlined[wanted.word]
        if not found.word and anchor.rank == Rank.OUTLINE and mostly_bare:
            return True
        # Where headings say "Article 11", a list item "12." is not Article 12.
        return (wanted.word, False) not in self._words and found.family == "clause"

    def _in_outline(self) -> Iterator[Anchor]:
        document = self._prose.document
        for section in document.sections:
            title = even(section.heading).strip()
            offset = self._prose.offset(*section.start)
            if document.inferred and LEADS_IN.search(self._prose.text, max(0, offset - 14), offset):
                continue  # a sentence that wrapped before "Section 2.1"
            if mention := _opening_mention(title):
                division, _ = read_division(mention["word"], mention, document.language)
                doubtful = _PAGE_NUMBER.search(title, mention.end())
                yield Anchor(division, offset, Rank.DOUBTFUL if doubtful else Rank.OUTLINE)
            elif number := _NUMBERED.match(title + " X"):
                yield Anchor(_bare(number), offset, Rank.OUTLINE)

    def _in_headings(self) -> Iterator[Anchor]:
        text, document = self._prose.text, self._prose.document
        for mention in self.mentions:
            line = text.rfind("\n", max(0, mention.start() - 200), mention.start()) + 1
            division, end = read_division(mention["word"], mention, document.language)
            rest = text[end : end + 200].partition("\n")[0]
            if _LEADER.search(rest):
                self.headings.add(mention.start())
            if mention["word"].islower() or "\n" in mention[0]:
                continue
            if mention.start() - line < 20 and _LINE_OPENING.fullmatch(text, line, mention.start()):
                if not _is_heading(text, line, rest, line in self._prose.headings):
                    continue
            elif not _runs_in(mention, rest):
                continue
            self.headings.add(mention.start())
            # Where a paragraph is a line, clauses follow each other as a list's entries do.
            worded = len(rest) > _TITLE_LENGTH or rest.endswith((".", ":", ";"))
            clause = worded and division.family == "clause" and not document.wrapped
            listed = not clause and _among_its_like(mention, line, end + len(rest))
            yield Anchor(division, mention.start(), Rank.LISTED if listed else _rank(rest))

    def _in_numbers(self) -> Iterator[Anchor]:
        text = self._prose.text
        cited = {mention.start("number") for mention in self.mentions}
        for number in _NUMBERED.finditer(text):
            start = number.start(number.lastgroup or 0)
            before = text[max(0, start - 14) : start]
            wrapped = LEADS_IN.search(before) and not re.search(r"[;,]\s\w+\s+\Z", before)
            if start in cited or (wrapped and not text[number.end() : number.end() + 1].isupper()):
                continue
            yield Anchor(_bare(number), start, _rank(text[start : start + 200].partition("\n")[0]))


def _rank(line: str) -> Rank:
    if _LEADER.search(line):
        return Rank.LISTED
    return Rank.DOUBTFUL if _PAGE_NUMBER.search(line) else Rank.TEXT


def _opening_mention(line: str) -> re.Match[str] | None:
    mention = MENTION.search(line)
    return mention if mention and _LINE_OPENING.fullmatch(line, 0, mention.start()) else None


def _bare(number: re.Match[str]) -> Division:
    return Division("", "clause", (number["line"] or number["inline"]).replace(" ", ""))


def _is_heading(text: str, line: int, rest: str, outlined: bool) -> bool:
    """Whether a mention that opens a line is a heading, not a sentence that wrapped there."""
    if not (outlined or _TITLE.match(rest)) or LEADS_IN.search(text, max(0, line - 14), line):
        return False
    if outlined:
        return True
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
        other = _opening_mention(line)
        if other and other["word"] == mention["word"] and other["number"] != mention["number"]:
            return True
    return False
