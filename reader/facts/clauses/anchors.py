"""A document's anchors, indexed: which one a name means, and how far its division reaches."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from operator import attrgetter

from reader.facts.clauses.divisions import CHAPTERS, DIVISION_NAME, Division
from reader.facts.clauses.openings import (
    Anchor,
    Certainty,
    anchor_at_name,
    anchors_at_numbers,
    anchors_in_outline,
    is_in_contents,
)
from reader.facts.prose import Prose
from reader.facts.records import BODY, AttachmentStart, attachment_at
from reader.facts.thresholds import HEADING_INDENT, LONGEST_TITLE
from reader.language.quotes import Span


class Anchors:
    """The headings and numbered paragraphs that a cross-reference can lead to."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self.find = cache(self._find)
        names = list(DIVISION_NAME.finditer(prose.text))
        headed = [anchor for name in names if (anchor := anchor_at_name(prose, name))]
        found = [*anchors_in_outline(prose), *headed, *anchors_at_numbers(prose, names)]

        headings = {anchor.offset for anchor in headed}
        # The other names of divisions: those that may be links.
        self.mentioned = [n for n in names if n.start() not in headings and not is_in_contents(n)]
        unlisted = (anchor for anchor in found if anchor.certainty != Certainty.LISTED)
        self.in_order = sorted(unlisted, key=attrgetter("offset"))
        # Where clauses like "A4.3" are headed, or listed in a table of contents.
        self.lettered = {anchor.offset for anchor in found if anchor.division.is_lettered}
        self.attachments = _attachment_starts(found)

        self._by_key: dict[str, list[Anchor]] = defaultdict(list)
        self._children: dict[str, list[Anchor]] = defaultdict(list)  # by their parent's key
        self._top_words: set[str] = set()  # those that head an undotted number
        self._outlined: Counter[str] = Counter()  # how many of the outline's sections each heads
        for anchor in found:
            self._index(anchor)

    def _index(self, anchor: Anchor) -> None:
        division, key = anchor.division, anchor.division.key
        if division.family == "attachment" and anchor.certainty == Certainty.LISTED:
            return  # to be listed does not make it attached
        self._by_key[key].append(anchor)
        if not division.is_dotted:
            self._top_words.add(division.word)
            if anchor.certainty == Certainty.OUTLINE:
                self._outlined[division.word] += 1
        if division.is_dotted and division.family == "clause":
            self._children[division.parent_key].append(anchor)
        elif "-" in key:  # "Exhibit F" may come as F-1 and F-2
            self._by_key[key.partition("-")[0]].append(anchor)

    def knows(self, division: Division) -> bool:
        """Whether the document has parts of this sort, so that a missing one is a fault."""
        if division.family == "part":
            return self._outlined[division.word] > 1
        return division.family == "attachment" or bool(self._by_key)

    def attachment_at(self, offset: int) -> str:
        """The key of the attachment that holds this offset, or BODY."""
        return attachment_at(self.attachments, offset)

    def _find(self, wanted: Division, within: str) -> Anchor | None:
        """The anchor that a name means, where it is said `within` an attachment or the body."""
        key, parent = wanted.key, wanted.parent_key
        found = [anchor for anchor in self._by_key.get(key, ()) if self._suits(wanted, anchor)]
        if not found and wanted.family == "clause":  # "Article 3" may show only as 3.1 and 3.2
            found = self._children.get(key, [])
        if found:
            return min(found, key=lambda anchor: self._preference(anchor, wanted, within))
        if "-" in key:  # "Exhibit 7-2" is a form in Exhibit 7
            return self.find(replace(wanted, number=key.partition("-")[0]), within)
        if parent and parent not in self._children and wanted.family == "clause":
            # "Article 12.3" is the third paragraph of an article that does not number them so.
            return self.find(replace(wanted, number=parent), within)
        return None

    def _preference(self, anchor: Anchor, wanted: Division, within: str) -> tuple[int, ...]:
        """A sort key that puts first the likeliest of several anchors."""
        found = anchor.division
        home = BODY if wanted.family == "attachment" else self.attachment_at(anchor.offset)
        return (
            max(anchor.certainty, Certainty.TEXT),  # a heading before an entry of the contents
            home != within,  # attachments number their clauses anew
            home != BODY,
            found.key != wanted.key,
            found.word != wanted.word and not wanted.is_dotted,
            anchor.certainty,
            anchor.offset,
        )

    def _suits(self, wanted: Division, anchor: Anchor) -> bool:
        """Whether an anchor with the wanted number is meant, though its word may be another."""
        found = anchor.division
        if wanted.word == found.word:
            return True
        has_headings = wanted.word in self._top_words
        if "attachment" in (wanted.family, found.family):
            # "Annex 2" may be headed "Appendix 2", unless the document has both sorts.
            return wanted.family == found.family and not has_headings
        is_bare_section = not found.word and anchor.certainty == Certainty.OUTLINE
        if wanted.family == "part":  # "Kapitel 4" may be headed "4 Titel"
            return is_bare_section and wanted.word in CHAPTERS and not self.knows(wanted)
        mostly_bare = self._outlined[""] > self._outlined[wanted.word]
        if wanted.is_dotted or wanted.is_lettered or (is_bare_section and mostly_bare):
            return True
        # Where headings say "Article 11", a list item "12." is not Article 12.
        return found.family == "clause" and not has_headings

    def extent(self, anchor: Anchor) -> Span:
        """How far the division at an anchor reaches."""
        prose, start = self._prose, anchor.offset
        line = prose.text.rfind("\n", 0, start) + 1
        if line in prose.headings and start - line < HEADING_INDENT:
            start = line
        if section := prose.headings.get(start):
            return start, max(prose.offset(*section.end), start)
        if anchor.division.family == "attachment":
            later = (other.offset for other in self.attachments if other.offset > start)
            return start, next(later, len(prose.text))
        return start, self._end_of_clause(anchor.division, start)

    def _end_of_clause(self, clause: Division, start: int) -> int:
        """Where the next anchor or heading stands that is not inside the clause."""
        prose, prefix = self._prose, f"{clause.key}."
        end, subclauses = len(prose.text), set()
        after = bisect_right(self.in_order, start + HEADING_INDENT, key=attrgetter("offset"))
        for at in range(after, len(self.in_order)):
            other = self.in_order[at]
            if other.division.key.startswith(prefix):
                subclauses.add(other.offset)
            elif not _is_inside(other.division, clause):
                end = other.offset
                break
        headings = prose.heading_starts[bisect_right(prose.heading_starts, start) :]
        return min(next((at for at in headings if at not in subclauses), end), end)


def _attachment_starts(anchors: list[Anchor]) -> list[AttachmentStart]:
    """Where the body and each attachment start."""
    starts = [
        AttachmentStart(anchor.offset, anchor.division.key)
        for anchor in anchors
        if anchor.division.family == "attachment" and anchor.certainty <= Certainty.TEXT
    ]
    # A filing opens with its own name ("Exhibit 10.2"), which is no attachment.
    return [AttachmentStart(0, BODY), *sorted(one for one in starts if one.offset > LONGEST_TITLE)]


def _is_inside(other: Division, outer: Division) -> bool:
    """Whether `other` is a clause inside a part, or an item "1." inside clause 4.2 or Article 4."""
    if outer.family == "part":
        return other.family == "clause"
    if other.word or not other.key.isdigit():
        return False
    if outer.word:
        return True
    article = outer.key.partition(".")[0]
    return article.isdigit() and int(other.key) != int(article) + 1  # after 4.2, "5." is the next
