"""Cross-references, which change with the numbering and then mean what they meant before."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from reader.documents.compare.alignment import Stretch
from reader.documents.compare.wording import Wording
from reader.facts.web import Link

_PIECE = re.compile(r"[^\W\d]+|\d+")


class References:
    def __init__(self, old: Wording, new: Wording, paired: Sequence[Stretch]) -> None:
        """`paired` are the stretches that stand for each other, moved ones among them."""
        self._old, self._new = old, new
        self._paired = sorted(stretch for stretch in paired if stretch.size)

    @cached_property
    def renumbered(self) -> list[tuple[str, str]]:
        """The old and the new number of each clause that has another."""
        old, new = self._old, self._new
        found = ((mark, new.marks.get(self._now(at))) for at, mark in sorted(old.marks.items()))
        numbers = (
            (old.prose.text[mark.start : mark.end], new.prose.text[other.start : other.end])
            for mark, other in found
            if other
        )
        return [(a, b) for a, b in numbers if a != b and _PIECE.findall(a) != _PIECE.findall(b)]

    def follows(self, change: Stretch) -> bool:
        """Whether all that changed is the number by which a reference names the same clauses."""
        if not (self.renumbered and 0 < change.size <= 5 and 0 < change.other_size <= 5):
            return False
        sides = (self._old, change[:2]), (self._new, change[2:])
        # An amendment quotes a clause under its number, which is then out of sequence.
        if all(side.may_be_numbering(*span) for side, span in sides):
            a, b = ("".join(side.words[slice(*span)]).strip(".") for side, span in sides)
            if "." in a and (a, b) in self._numbers:
                return True
        before = _links_at(self._old, change.start, change.end)
        after = _links_at(self._new, change.other_start, change.other_end)
        if not before or not after:
            return False
        # A range grows or shrinks with what is put into it, and its ends come first.
        same = [(a, b) for a in before for b in after if self._leads_alike(a, b)]
        gone = _PIECE.findall(" ".join(self._old.words[change.start : change.end]))
        come = _PIECE.findall(" ".join(self._new.words[change.other_start : change.other_end]))
        return any(
            _name(a) != _name(b) and set(gone) <= set(_name(a)) and set(come) <= set(_name(b))
            for a, b in same
        )

    def left_behind(self) -> Iterator[Link]:
        """The new text's references that are as they were, though their clause has a new number."""
        for link in self._old.links if self.renumbered else ():
            at = self._now(self._old.place(link.start))
            if at < 0 or not link.leads_to or self._now(self._old.place(link.leads_to[0])) < 0:
                continue
            now = _links_at(self._new, at, at + 1)
            kept = [other for other in now if other.target == link.target]
            if kept and not any(self._leads_alike(link, other) for other in now):
                yield kept[0]

    @cached_property
    def _numbers(self) -> set[tuple[str, ...]]:
        return {tuple(mark.split()[-1].strip(".") for mark in pair) for pair in self.renumbered}

    def _leads_alike(self, before: Link, after: Link) -> bool:
        if not before.leads_to or not after.leads_to:
            return False
        # A heading that is no sure mark has its number among its words.
        first, other = self._old.place(before.leads_to[0]), self._new.place(after.leads_to[0])
        return any(self._now(first + n) == other + n for n in range(4))

    def _now(self, place: int) -> int:
        """Where the word at this place stands in the new text; -1 if nowhere."""
        at = bisect_right(self._paired, (place + 1,)) - 1
        if at < 0 or place >= self._paired[at].end:
            return -1
        stretch = self._paired[at]
        shift = place - stretch.start
        return stretch.other_start + shift if shift < stretch.other_size else -1


def _links_at(wording: Wording, start: int, end: int) -> list[Link]:
    links = wording.links
    last = first = bisect_right(links, wording.starts[start], key=lambda link: link.start)
    while first and links[first - 1].end >= wording.ends[end - 1]:
        first -= 1
    return list(links[first:last])


def _name(link: Link) -> list[str]:
    return _PIECE.findall(link.name.rpartition(" ")[2])
