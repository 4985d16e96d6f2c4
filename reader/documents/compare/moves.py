"""Among the words that one version lacks in their place, the sentences that stand elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from reader.documents.compare.alignment import Stretch, match_passages, match_words, passages
from reader.documents.compare.thresholds import (
    ALIKE,
    CLUE,
    COMMONEST_CLUE,
    LONG_CLAUSE,
    LONGEST_HEADING,
    MOVE_CANDIDATES,
    SHORTEST_CLUE,
    SHORTEST_MOVED_FRAGMENT,
)
from reader.documents.compare.version_text import VersionText
from reader.language.quotes import Span

Clue = tuple[str, ...]


class _Unmatched(NamedTuple):
    """A clause, or a part of one, that the other version lacks in that place."""

    gap: int  # the index of the difference that it lies in
    span: Span


class _Arrivals:
    """The new text's unmatched clauses: the places that an old clause may have moved to."""

    def __init__(self, new: VersionText, gaps: Sequence[Stretch]) -> None:
        self._clauses = list(_unmatched(new, gaps, attrgetter("other_span")))
        self.spans = {clause.span for clause in self._clauses}
        self._by_clue: dict[Clue, list[int]] = defaultdict(list)
        for index, clause in enumerate(self._clauses):
            for clue in _clues(new, clause.span):
                self._by_clue[clue].append(index)
        self._taken = bytearray(len(new.words))  # 1 for each word that a move has claimed

    def likeliest(self, clues: set[Clue]) -> list[_Unmatched]:
        """The few clauses that have the most of these clues."""
        having = (self._by_clue.get(clue, ()) for clue in clues)
        votes = Counter(
            index for found in having if len(found) <= COMMONEST_CLUE for index in found
        )
        ranked = sorted(votes, key=lambda index: (-votes[index], index))
        return [self._clauses[index] for index in ranked[:MOVE_CANDIDATES]]

    def is_free(self, move: Stretch) -> bool:
        return not any(self._taken[move.other_start : move.other_end])

    def take(self, move: Stretch) -> None:
        self._taken[move.other_start : move.other_end] = b"\1" * move.other_size


def find_moves(old: VersionText, new: VersionText, gaps: Sequence[Stretch]) -> list[Stretch]:
    """The moved passages, in the old text's order. Neighbours that moved together are one."""
    arrivals = _Arrivals(new, gaps)
    moves: list[Stretch] = []
    for clause in _unmatched(old, gaps, attrgetter("span")):
        if moves and (along := _went_along(old, new, arrivals, clause, moves[-1])):
            arrivals.take(along)
            moves[-1] = moves[-1].through(along)
            continue
        for move in _moves_of(old, new, arrivals, clause):
            if moves and (moves[-1].end, moves[-1].other_end) == (move.start, move.other_start):
                moves[-1] = moves[-1].through(move)
            else:
                moves.append(move)
    return moves


def _went_along(
    old: VersionText, new: VersionText, arrivals: _Arrivals, clause: _Unmatched, last: Stretch
) -> Stretch | None:
    """The clause's move, if it follows the last move in both texts. Then it needs no clue."""
    start, end = clause.span
    move = Stretch(start, end, last.other_end, last.other_end + end - start)
    follows = start == last.end and move.other_span in arrivals.spans
    return move if follows and arrivals.is_free(move) and _is_same(old, new, move) else None


def _moves_of(
    old: VersionText, new: VersionText, arrivals: _Arrivals, clause: _Unmatched
) -> list[Stretch]:
    """Where a clause went, in order; its sentences may have gone to several places."""
    moves: list[Stretch] = []
    for arrival in arrivals.likeliest(_clues(old, clause.span)):
        if arrival.gap == clause.gap:  # that is an edit in place
            continue
        move = _moved_part(old, new, Stretch(*clause.span, *arrival.span))
        if move and arrivals.is_free(move) and not any(_overlap(move, one) for one in moves):
            arrivals.take(move)
            moves.append(move)
    return sorted(moves)


def _overlap(one: Stretch, other: Stretch) -> bool:
    return one.start < other.end and other.start < one.end


def _is_same(old: VersionText, new: VersionText, pair: Stretch) -> bool:
    return old.words_in(*pair.span) == new.words_in(*pair.other_span)


def _unmatched(
    version: VersionText, gaps: Sequence[Stretch], side: Callable[[Stretch], Span]
) -> Iterator[_Unmatched]:
    """One side of each gap, cut where a clause starts."""
    for index, gap in enumerate(gaps):
        start, end = side(gap)
        if start < end:
            cuts = (at for at in range(start + 1, end) if at in version.marks)
            yield from (_Unmatched(index, span) for span in pairwise([start, *cuts, end]))


def _clues(version: VersionText, span: Span) -> set[Clue]:
    """A clause's runs of words; and all of its words, since a heading is shorter than a run."""
    words = tuple(version.words_in(*span))
    if len("".join(words)) < SHORTEST_CLUE:
        return set()
    return {*passages(version.words, *span, CLUE), words}


def _moved_part(old: VersionText, new: VersionText, pair: Stretch) -> Stretch | None:
    """What moved from one clause to the other: all of it, some sentences, or nothing."""
    move = pair if _is_same(old, new, pair) else _alike_part(old, new, pair)
    if move is None:
        return None
    is_whole = old.is_whole(*move.span) and new.is_whole(*move.other_span)
    return move if is_whole or move.shorter >= SHORTEST_MOVED_FRAGMENT else None


def _alike_part(old: VersionText, new: VersionText, pair: Stretch) -> Stretch | None:
    """The pair if one is an edit of the other; where one holds the other, that part of it."""
    match = match_words if pair.longer < LONG_CLAUSE else match_passages
    equal = match(old.words, new.words, pair)
    kept = sum(stretch.size for stretch in equal)
    if kept < ALIKE * pair.shorter:
        return None
    # Clauses that are made of the same stock phrases are alike without being the same one.
    longest = max(equal, key=attrgetter("size"))
    if longest.size < CLUE or old.count(*longest.span) > 1:
        return None
    one_holds_the_other = kept < ALIKE * pair.longer or kept == pair.shorter
    if not one_holds_the_other:
        return pair
    solid = [stretch for stretch in equal if stretch.size >= CLUE]
    shared = solid[0].through(solid[-1])
    return Stretch(
        *_whole_sentences(old, shared.span, pair.span),
        *_whole_sentences(new, shared.other_span, pair.other_span),
    )


def _whole_sentences(version: VersionText, span: Span, within: Span) -> Span:
    (start, end), (first, last) = span, within
    while start > first and not version.border(start):
        start -= 1
    while end < last and not version.border(end):
        end += 1
    return start, end


def move_to_report(
    old: VersionText, new: VersionText, move: Stretch, gaps: Sequence[Stretch]
) -> Stretch:
    """The move itself or, where an article's heading seems to have passed a clause, that clause."""
    mark = old.marks.get(move.start)
    if not mark or mark.depth > 1 or move.size > LONGEST_HEADING:
        return move
    passed = _passed_by(move, gaps)
    are_subclauses = all(old.border(at) < old.border(move.start) for at in range(*passed.span))
    return passed if passed.size > 0 and are_subclauses and _is_same(old, new, passed) else move


def _passed_by(move: Stretch, gaps: Sequence[Stretch]) -> Stretch:
    """The words between where a passage was and where it arrived."""
    arrival = next(gap for gap in gaps if gap.other_start <= move.other_start < gap.other_end)
    if arrival.end <= move.start:  # it moved up
        size = move.start - arrival.end
        return Stretch(arrival.end, move.start, move.other_end, move.other_end + size)
    size = arrival.start - move.end
    return Stretch(move.end, arrival.start, move.other_start - size, move.other_start)
