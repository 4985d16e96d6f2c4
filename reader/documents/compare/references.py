"""Cross-references, which change with the numbering and then mean what they meant before."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import attrgetter

from reader.documents.compare.alignment import Counterparts, Stretch
from reader.documents.compare.thresholds import HEADING_OPENING, LONGEST_NUMBER
from reader.documents.compare.version_text import VersionText
from reader.facts.records import CrossReference

_PIECE = re.compile(r"[^\W\d]+|\d+")


class Renumbering:
    """The clauses that have another number in the new version, and the references to them."""

    def __init__(self, old: VersionText, new: VersionText, counterparts: Counterparts) -> None:
        self._old, self._new, self._new_place = old, new, counterparts.of

    @cached_property
    def clauses(self) -> list[tuple[str, str]]:
        """The old and the new number of each clause that has another."""
        old, new, numbers = self._old, self._new, []
        for place, mark in sorted(old.marks.items()):
            now = self._new_place(place)
            if now is None or not (other := new.marks.get(now)):
                continue
            before = old.prose.text[mark.start : mark.end]
            after = new.prose.text[other.start : other.end]
            if before != after and _PIECE.findall(before) != _PIECE.findall(after):
                numbers.append((before, after))
        return numbers

    def explains(self, edit: Stretch) -> bool:
        """Whether all that an edit changes is the number by which the same clause is named."""
        if not (self.clauses and edit.shorter and edit.longer <= LONGEST_NUMBER):
            return False
        return self._is_quoted_number(edit) or self._is_reference_that_followed(edit)

    def left_behind(self) -> Iterator[CrossReference]:
        """The new text's references that are as they were, though their clause has a new number."""
        if not self.clauses:
            return
        for link in self._old.links:
            place = self._new_place(self._old.place(link.start))
            if place is None or not self._target_remains(link):
                continue
            now = _links_at(self._new, place, place + 1)
            unchanged = [other for other in now if other.target == link.target]
            if unchanged and not any(self._lead_to_same_clause(link, other) for other in now):
                yield unchanged[0]

    def _is_quoted_number(self, edit: Stretch) -> bool:
        """Whether the edit is the number of a clause that an amendment quotes, out of sequence."""
        old, new = self._old, self._new
        if not (old.may_be_numbering(*edit.span) and new.may_be_numbering(*edit.other_span)):
            return False
        before = "".join(old.words_in(*edit.span)).strip(".")
        after = "".join(new.words_in(*edit.other_span)).strip(".")
        return "." in before and (before, after) in self._bare_numbers

    @cached_property
    def _bare_numbers(self) -> set[tuple[str, ...]]:
        return {tuple(mark.split()[-1].strip(".") for mark in pair) for pair in self.clauses}

    def _is_reference_that_followed(self, edit: Stretch) -> bool:
        """Whether the edit lies in a reference's number, which still leads to the same clause."""
        removed = set(_PIECE.findall(" ".join(self._old.words_in(*edit.span))))
        added = set(_PIECE.findall(" ".join(self._new.words_in(*edit.other_span))))
        # Any pair will do: a range grows or shrinks with what is put into it.
        pairs = product(_links_at(self._old, *edit.span), _links_at(self._new, *edit.other_span))
        for before, after in pairs:
            old_number, new_number = _number(before), _number(after)
            is_in_number = removed.issubset(old_number) and added.issubset(new_number)
            is_renumbered = old_number != new_number and is_in_number
            if is_renumbered and self._lead_to_same_clause(before, after):
                return True
        return False

    def _target_remains(self, link: CrossReference) -> bool:
        """Whether the clause that an old reference leads to stands in the new version too."""
        if not link.leads_to:
            return False
        return self._new_place(self._old.place(link.leads_to[0])) is not None

    def _lead_to_same_clause(self, before: CrossReference, after: CrossReference) -> bool:
        if not before.leads_to or not after.leads_to:
            return False
        # A heading that is no sure mark has its number among its first words.
        first, other = self._old.place(before.leads_to[0]), self._new.place(after.leads_to[0])
        return any(self._new_place(first + n) == other + n for n in range(HEADING_OPENING))


def _links_at(version: VersionText, start: int, end: int) -> Sequence[CrossReference]:
    """The links whose mention holds these words."""
    links = version.links
    last = first = bisect_right(links, version.starts[start], key=attrgetter("start"))
    while first and links[first - 1].end >= version.ends[end - 1]:
        first -= 1
    return links[first:last]


def _number(link: CrossReference) -> list[str]:
    """The pieces of the number that a link names: 4, 2 and b for "Section 4.2(b)"."""
    return _PIECE.findall(link.name.rpartition(" ")[2])
