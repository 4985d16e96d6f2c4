"""What differs between two versions: added, removed, changed and moved passages."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from reader.documents.compare.alignment import (
    Counterparts,
    Stretch,
    between,
    match_passages,
    match_words,
)
from reader.documents.compare.moves import find_moves, move_to_report
from reader.documents.compare.records import ChangeKind
from reader.documents.compare.references import Renumbering
from reader.documents.compare.rewrapping import without_rewrapped
from reader.documents.compare.thresholds import (
    FURTHEST_SLIDE,
    NEAR,
    REWRITTEN,
    SENTENCE,
    STOCK_WORDS,
)
from reader.documents.compare.version_text import CLAUSE_BORDER, VersionText
from reader.language.quotes import Span
from reader.workspace.worker import advance

_BETWEEN_LETTERS = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")


class Change(NamedTuple):
    kind: ChangeKind
    stretch: Stretch


class Comparison:
    """The changes between two versions, and what was found that is no change.

    An edit is a stretch of words that differ. A change is what a reader is shown: one or more
    edits that matter.
    """

    def __init__(self, old: VersionText, new: VersionText) -> None:
        self.old, self.new = old, new
        self.renumbered_references = 0  # that followed their clauses
        self.old_facing_unread: list[Span] = []  # words where the other version has an unread page
        self.new_facing_unread: list[Span] = []

        whole = Stretch(0, len(old.words), 0, len(new.words))
        gaps = self._edits(whole, match_passages(old.words, new.words, whole))
        gaps, self.rewrapped = without_rewrapped(old, new, gaps)
        moves = find_moves(old, new, gaps)
        edits, equal = self._edits_around_moves(gaps, moves)
        self.counterparts = Counterparts([*between(gaps, whole), *equal, *edits])
        self.renumbering = Renumbering(old, new, self.counterparts)
        edits = self._slid(sorted(self._that_matter(edits)), whole)
        self.kept = len(old.words) - sum(edit.size for edit in edits)  # words in both versions

        changes = [change for group in self._grouped(edits) for change in self._changes(group)]
        changes += [Change("moved", move_to_report(old, new, move, gaps)) for move in moves]
        self.changes = sorted(changes, key=lambda one: (one.stretch.start, one.kind == "added"))

    def _edits(self, part: Stretch, known: list[Stretch]) -> list[Stretch]:
        """The edits inside a part, of which the `known` stretches are equal."""
        equal = list(known)
        for gap in between(known, part):
            equal += match_words(self.old.words, self.new.words, gap, self._holds_clause)
        advance()
        return self._slid(between(sorted(equal), part), part)

    def _edits_around_moves(
        self, gaps: Sequence[Stretch], moves: Sequence[Stretch]
    ) -> tuple[list[Stretch], list[Stretch]]:
        """The edits and the equal stretches inside the moves, and in what they leave of gaps."""
        edits, equal, untouched = [], [], set(gaps)
        for part in (*_without_moves(gaps, moves), *moves):
            inside = [part] if part in untouched else self._edits(part, [])
            edits += inside
            equal += between(inside, part)
        return edits, equal

    def _holds_clause(self, equal: Stretch) -> bool:
        """Whether equal words are a whole clause, as a heading between two removed clauses is."""
        places = zip(range(equal.start, equal.end + 1), count(equal.other_start))
        starts = [at for at, other in places if at in self.old.marks and other in self.new.marks]
        return len(starts) > 1

    def _slid(self, edits: list[Stretch], within: Stretch) -> list[Stretch]:
        """The edits, with each insertion and deletion slid to the best borders that it can take."""
        for at, edit in enumerate(edits):
            if edit.shorter:
                continue
            room_before = edit.start - (edits[at - 1].end if at else within.start)
            room_after = (edits[at + 1].start if at + 1 < len(edits) else within.end) - edit.end
            shift = _best_shift(*self._only_side(edit), room_before, room_after)
            edits[at] = Stretch(*(edge + shift for edge in edit))
        return edits

    def _only_side(self, edit: Stretch) -> tuple[VersionText, Span]:
        """The version that has the words of a deletion or an insertion, and their span there."""
        return (self.old, edit.span) if edit.size else (self.new, edit.other_span)

    def _that_matter(self, edits: Iterable[Stretch]) -> Iterator[Stretch]:
        """The edits that change what is said. Others are counted, or noted as not compared."""
        for edit in edits:
            if _is_typesetting(self.old, self.new, edit):
                continue
            if self.renumbering.explains(edit):
                self.renumbered_references += 1
                continue
            if edit.size and self.new.skips_pages(*edit.other_span):
                self.old_facing_unread.append(edit.span)
                edit = edit._replace(start=edit.end)
            elif edit.other_size and self.old.skips_pages(*edit.span):
                self.new_facing_unread.append(edit.other_span)
                edit = edit._replace(other_start=edit.other_end)
            if edit.longer:
                yield edit

    def _grouped(self, edits: Sequence[Stretch]) -> list[list[Stretch]]:
        groups: list[list[Stretch]] = []
        for edit in edits:
            if groups and self._are_one_change(groups[-1][-1], edit):
                groups[-1].append(edit)
            else:
                groups.append([edit])
        return groups

    def _are_one_change(self, first: Stretch, second: Stretch) -> bool:
        """Whether two edits stand close in one clause. Whole sentences stand alone."""
        distances = second.start - first.end, second.other_start - first.other_end
        if min(distances) < 0 or max(distances) > NEAR:
            return False
        if any(at in self.old.marks for at in range(first.end, second.start + 1)):
            return False
        return not (self._comes_or_goes_whole(first) or self._comes_or_goes_whole(second))

    def _comes_or_goes_whole(self, edit: Stretch) -> bool:
        """Whether an edit only adds or only removes, and whole sentences."""
        if edit.shorter or edit.longer <= 1:
            return False
        version, span = self._only_side(edit)
        return version.is_whole(*span)

    def _changes(self, group: Sequence[Stretch]) -> Iterator[Change]:
        """The group as one changed passage, or as the clauses that it removes and adds."""
        stretch = group[0].through(group[-1])
        replaced = stretch if self._comes_or_goes_whole(stretch) else self._rewritten(group)
        if replaced is None:
            yield Change("changed", stretch)
            return
        start, end, other_start, other_end = replaced
        for span in _clauses(self.old, start, end):
            yield Change("removed", Stretch(*span, other_start, other_start))
        for span in _clauses(self.new, other_start, other_end):
            yield Change("added", Stretch(end, end, *span))

    def _rewritten(self, group: Sequence[Stretch]) -> Stretch | None:
        """The sentences around the edits, if so little is left of them that they are others."""
        sentences = self._in_sentences(group[0].through(group[-1]))
        if sentences is None or sentences.shorter < SENTENCE:
            return None
        kept = sentences.size - sum(edit.size for edit in group)
        return sentences if kept < REWRITTEN * sentences.shorter else None

    def _in_sentences(self, stretch: Stretch) -> Stretch | None:
        """The stretch widened to whole sentences, if a few words on each side are enough."""
        start, end, other_start, other_end = stretch
        back = self._words_to_border(start, other_start, -1)
        on = self._words_to_border(end, other_end, 1)
        if back is None or on is None:
            return None
        return Stretch(start - back, end + on, other_start - back, other_end + on)

    def _words_to_border(self, place: int, other: int, direction: int) -> int | None:
        """How far from these places both versions have a border; None if that is not near."""
        for words in range(STOCK_WORDS + 1):
            here, there = place + direction * words, other + direction * words
            if not (0 <= here <= len(self.old.words) and 0 <= there <= len(self.new.words)):
                return None
            if self.old.border(here) and self.new.border(there):
                return words
        return None


def _best_shift(version: VersionText, span: Span, room_before: int, room_after: int) -> int:
    """By how many words to slide a passage, so that it starts and ends with a clause if it can.

    A passage that ends as the text before it does could as well have been put in earlier.
    """
    (start, end), words = span, version.words
    back = on = 0
    while (
        back < min(room_before, FURTHEST_SLIDE) and words[start - back - 1] == words[end - back - 1]
    ):
        back += 1
    while on < min(room_after, FURTHEST_SLIDE) and words[start + on] == words[end + on]:
        on += 1
    shifts = range(on, -back - 1, -1)  # of equals, the latest wins
    return max(shifts, key=lambda n: version.border(start + n) + version.border(end + n))


def _without_moves(gaps: Sequence[Stretch], moves: Sequence[Stretch]) -> Iterator[Stretch]:
    """What the moves leave of each gap. The first pieces of its two sides face each other."""
    departed = sorted(move.span for move in moves)
    arrived = sorted(move.other_span for move in moves)
    for gap in gaps:
        nothing_old, nothing_new = (gap.end, gap.end), (gap.other_end, gap.other_end)
        first_old, *more_old = _pieces_left(gap.span, departed) or [nothing_old]
        first_new, *more_new = _pieces_left(gap.other_span, arrived) or [nothing_new]
        yield Stretch(*first_old, *first_new)
        yield from (Stretch(*piece, *nothing_new) for piece in more_old)
        yield from (Stretch(*nothing_old, *piece) for piece in more_new)


def _pieces_left(span: Span, moved: Sequence[Span]) -> list[Span]:
    start, end = span
    inside = moved[bisect_left(moved, (start, 0)) : bisect_left(moved, (end, 0))]
    starts = [start, *(move_end for _, move_end in inside)]
    ends = [*(move_start for move_start, _ in inside), end]
    return [(low, high) for low, high in zip(starts, ends, strict=True) if low < high]


def _clauses(version: VersionText, start: int, end: int) -> Iterator[Span]:
    """The words cut into clauses, each with those that stand under it."""
    if start == end:
        return
    cuts, height = [start], max(version.border(start), CLAUSE_BORDER)
    for at in range(start + 1, end):
        if at in version.marks and version.border(at) >= height:
            cuts.append(at)
            height = version.border(at)
    yield from pairwise([*cuts, end])


def _is_typesetting(old: VersionText, new: VersionText, edit: Stretch) -> bool:
    """Whether an edit only shows that the same words are set otherwise."""
    before, after = old.words_in(*edit.span), new.words_in(*edit.other_span)
    return (
        _are_same_words(before, after)
        or old.printed(*edit.span) == new.printed(*edit.other_span)
        or _is_layout_on_one_side(old, new, edit)
        or _is_doubtful_number(old, edit.span, new, edit.other_span)
        or _is_doubtful_number(new, edit.other_span, old, edit.span)
    )


def _are_same_words(before: list[str], after: list[str]) -> bool:
    """Whether they differ only in hyphens, in spaces between letters, or by being in capitals."""
    a, b = (_BETWEEN_LETTERS.sub("", " ".join(words)) for words in (before, after))
    return a == b or a == b.upper() or a.upper() == b


def _is_layout_on_one_side(old: VersionText, new: VersionText, edit: Stretch) -> bool:
    """Whether each version has the other's words too, but took them for numbering or a header."""
    before = [word for word in old.words_in(*edit.span) if word[0].isalnum()]
    after = [word for word in new.words_in(*edit.other_span) if word[0].isalnum()]
    if not (before or after):
        return False
    return new.leaves_out(before, *edit.other_span) and old.leaves_out(after, *edit.span)


def _is_doubtful_number(version: VersionText, span: Span, other: VersionText, facing: Span) -> bool:
    """Whether the words may be a clause's number, where the other version has one beyond doubt."""
    (start, end), (other_start, other_end) = span, facing
    faces_a_number = other_start == other_end and other_start in other.marks
    return faces_a_number and start < end and version.may_be_numbering(start, end)
