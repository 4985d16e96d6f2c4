"""What differs between two wordings: added, removed, changed and moved passages."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Literal, NamedTuple

from reader.documents.compare.alignment import Stretch, between, closely, roughly
from reader.documents.compare.moves import as_meant, find_moves
from reader.documents.compare.references import References
from reader.documents.compare.rewrapping import without_rewrapped
from reader.documents.compare.typesetting import is_typesetting
from reader.documents.compare.wording import Wording
from reader.language.quotes import Span
from reader.workspace.worker import advance

NEAR = 8  # words between two edits that are one change
REWRITTEN = 0.35  # a passage that keeps less of its words was replaced by another
SENTENCE = 8  # words; a shorter one, like a heading, is changed rather than replaced


class Change(NamedTuple):
    kind: Literal["added", "removed", "changed", "moved"]
    stretch: Stretch


class Comparison:
    def __init__(self, old: Wording, new: Wording) -> None:
        self.old, self.new = old, new
        whole = Stretch(0, len(old.words), 0, len(new.words))
        gaps = self._edits(whole, roughly(old.words, new.words, whole))
        gaps, self.rewrapped = without_rewrapped(old, new, gaps)
        moves = find_moves(old, new, gaps)
        parts, aligned = [*_without(gaps, moves), *moves], set(gaps)
        edits = [[part] if part in aligned else self._edits(part, []) for part in parts]
        equal = between(gaps, whole)
        for part, own in zip(parts, edits, strict=True):
            equal += [*between(own, part), *own]
        self.references = References(old, new, equal)
        self.followed = 0  # references that were renumbered with their clauses
        self.unread: tuple[list[Span], list[Span]] = [], []  # words that face an unread page
        real = self._slid(sorted(edit for own in edits for edit in self._real(own)), whole)
        self.kept = len(old.words) - sum(edit.size for edit in real)
        changes = [change for group in self._grouped(real) for change in self._named(group)]
        changes += [Change("moved", as_meant(old, new, move, gaps)) for move in moves]
        self.changes = sorted(changes, key=lambda c: (c.stretch.start, c.kind == "added"))

    def _edits(self, part: Stretch, known: list[Stretch]) -> list[Stretch]:
        """`known` are stretches of it that are equal."""
        equal = list(known)
        for gap in between(known, part):
            equal += closely(self.old.words, self.new.words, gap, self._holds_clause)
        advance()
        return self._slid(between(sorted(equal), part), part)

    def _holds_clause(self, equal: Stretch) -> bool:
        """A heading that is left between two removed clauses is not the same by chance."""
        places = zip(range(equal.start, equal.end + 1), count(equal.other_start))
        return sum(a in self.old.marks and b in self.new.marks for a, b in places) > 1

    def _slid(self, gaps: list[Stretch], within: Stretch) -> list[Stretch]:
        """Where a passage ends as what precedes it does, it is moved to start with a clause."""
        for at, gap in enumerate(gaps):
            if gap.size and gap.other_size:
                continue
            side, start, end = (self.old, *gap[:2]) if gap.size else (self.new, *gap[2:])
            back = gap.start - (gaps[at - 1].end if at else within.start)
            on = (gaps[at + 1].start if at + 1 < len(gaps) else within.end) - gap.end
            low = high = 0
            while -low < back and side.words[start + low - 1] == side.words[end + low - 1]:
                low -= 1
            while high < on and side.words[start + high] == side.words[end + high]:
                high += 1
            shift = max(
                range(max(low, -200), min(high, 200) + 1),
                key=lambda n: (side.border(start + n) + side.border(end + n), n),
            )
            gaps[at] = Stretch(*(edge + shift for edge in gap))
        return gaps

    def _real(self, edits: Iterable[Stretch]) -> Iterator[Stretch]:
        for edit in edits:
            if is_typesetting(self.old, self.new, edit):
                continue
            if self.references.follows(edit):
                self.followed += 1
                continue
            if edit.size and self.new.skips_pages(*edit[2:]):
                self.unread[0].append(edit[:2])
                edit = edit._replace(start=edit.end)
            elif edit.other_size and self.old.skips_pages(*edit[:2]):
                self.unread[1].append(edit[2:])
                edit = edit._replace(other_start=edit.other_end)
            if edit.size or edit.other_size:
                yield edit

    def _grouped(self, edits: Sequence[Stretch]) -> Iterator[list[Stretch]]:
        """Edits that stand close in one clause. Whole sentences that come or go stand alone."""
        group: list[Stretch] = []
        for edit in edits:
            if group:
                last = group[-1]
                apart = edit.start - last.end, edit.other_start - last.other_end
                near = 0 <= min(apart) <= max(apart) <= NEAR
                parted = near and any(
                    at in self.old.marks for at in range(last.end, edit.start + 1)
                )
                if not near or parted or self._is_whole(last) or self._is_whole(edit):
                    yield group
                    group = []
            group.append(edit)
        if group:
            yield group

    def _is_whole(self, edit: Stretch) -> bool:
        if edit.size and edit.other_size:
            return False
        side, edges = (self.old, edit[:2]) if edit.size else (self.new, edit[2:])
        return all(map(side.border, edges)) and max(edit.size, edit.other_size) > 1

    def _named(self, group: Sequence[Stretch]) -> Iterator[Change]:
        first, last = group[0], group[-1]
        stretch = Stretch(first.start, last.end, first.other_start, last.other_end)
        if not self._is_whole(stretch):
            wide = self._in_sentences(stretch)
            kept = wide.size - sum(edit.size for edit in group) if wide else 0
            shorter = min(wide.size, wide.other_size) if wide else 0
            if not wide or shorter < SENTENCE or kept >= REWRITTEN * shorter:
                yield Change("changed", stretch)
                return
            stretch = wide
        start, end, other_start, other_end = stretch
        for low, high in _clauses(self.old, start, end):
            yield Change("removed", Stretch(low, high, other_start, other_start))
        for low, high in _clauses(self.new, other_start, other_end):
            yield Change("added", Stretch(end, end, low, high))

    def _in_sentences(self, stretch: Stretch) -> Stretch | None:
        """Widened over the few words with which any two sentences may begin or end alike."""
        start, end, other_start, other_end = stretch
        old, new = self.old, self.new
        back = (n for n in range(5) if old.border(start - n) and new.border(other_start - n))
        on = (n for n in range(5) if old.border(end + n) and new.border(other_end + n))
        try:
            low, high = next(back), next(on)
        except (StopIteration, IndexError):
            return None
        return Stretch(start - low, end + high, other_start - low, other_end + high)


def _without(gaps: Sequence[Stretch], moves: Sequence[Stretch]) -> Iterator[Stretch]:
    """What is left of each gap. The first pieces of its two sides face each other."""
    ours, theirs = sorted(move[:2] for move in moves), sorted(move[2:] for move in moves)
    for gap in gaps:
        old, new = _left(ours, gap.start, gap.end), _left(theirs, gap.other_start, gap.other_end)
        yield Stretch(*(old or [(gap.end, gap.end)])[0], *(new or [(gap.other_end,) * 2])[0])
        yield from (Stretch(*span, gap.other_end, gap.other_end) for span in old[1:])
        yield from (Stretch(gap.end, gap.end, *span) for span in new[1:])


def _left(moved: Sequence[Span], start: int, end: int) -> list[Span]:
    inside = moved[bisect_left(moved, (start, 0)) : bisect_left(moved, (end, 0))]
    edges = [start, *(edge for span in inside for edge in span), end]
    return [(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True) if low < high]


def _clauses(wording: Wording, start: int, end: int) -> Iterator[Span]:
    """Each clause with those that stand under it."""
    if start == end:
        return
    cuts, rank = [start], max(wording.border(start), 2.0)
    for at in range(start + 1, end):
        if at in wording.marks and wording.border(at) >= rank:
            cuts.append(at)
            rank = wording.border(at)
    yield from pairwise([*cuts, end])
