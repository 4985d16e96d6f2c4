"""Among the words that one version lacks in their place, the sentences that stand elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reader.documents.compare.alignment import Stretch, closely, passages, roughly
from reader.documents.compare.wording import Wording
from reader.language.quotes import Span

CLUE = 4  # words
HEADING = 15  # words at most
ALIKE = 0.7  # share of its words that a passage keeps, if it was edited as it moved
COMMONEST = 20  # passages that have a clue, beyond which it is none


def find_moves(old: Wording, new: Wording, gaps: Sequence[Stretch]) -> list[Stretch]:
    """In the old text's order. Neighbours that moved together are one."""
    gone = [(at, s) for at, gap in enumerate(gaps) for s in _clauses(old, gap.start, gap.end)]
    come = [(at, s) for at, gap in enumerate(gaps) for s in _clauses(new, *gap[2:])]
    having = defaultdict(list)
    for number, (_, span) in enumerate(come):
        for clue in _clues(new, span):
            having[clue].append(number)
    taken = bytearray(len(new.words))
    moves: list[Stretch] = []
    arrived = {span for _, span in come}
    for home, (start, end) in gone:
        # What follows a moved clause in both went with it, however little it says.
        if moves and moves[-1].end == start:
            low, high = moves[-1].other_end, moves[-1].other_end + end - start
            free = (low, high) in arrived and not any(taken[low:high])
            if free and old.words[start:end] == new.words[low:high]:
                taken[low:high] = b"\1" * (high - low)
                moves[-1] = moves[-1]._replace(end=end, other_end=high)
                continue
        found = (having.get(clue, ()) for clue in _clues(old, (start, end)))
        votes = Counter(n for numbers in found if len(numbers) <= COMMONEST for n in numbers)
        own: list[Stretch] = []
        for number in sorted(votes, key=lambda number: (-votes[number], number))[:5]:
            gap, span = come[number]
            move = _moved(old, new, Stretch(start, end, *span)) if gap != home else None
            if not move or any(taken[move.other_start : move.other_end]):
                continue
            if all(move.end <= other.start or other.end <= move.start for other in own):
                taken[move.other_start : move.other_end] = b"\1" * move.other_size
                own.append(move)
        for move in sorted(own):
            if moves and (moves[-1].end, moves[-1].other_end) == (move.start, move.other_start):
                moves[-1] = moves[-1]._replace(end=move.end, other_end=move.other_end)
            else:
                moves.append(move)
    return moves


def as_meant(old: Wording, new: Wording, move: Stretch, gaps: Sequence[Stretch]) -> Stretch:
    """Where an article's heading seems to have passed a clause, it is the clause that moved."""
    mark = old.marks.get(move.start)
    if not mark or mark.depth > 1 or move.size > HEADING:
        return move
    gap = next(gap for gap in gaps if gap.other_start <= move.other_start < gap.other_end)
    if gap.end <= move.start:
        passed = Stretch(gap.end, move.start, move.other_end, move.other_end + move.start - gap.end)
    else:
        passed = Stretch(
            move.end, gap.start, move.other_start - gap.start + move.end, move.other_start
        )
    lower = all(old.border(at) < old.border(move.start) for at in range(*passed[:2]))
    same = old.words[passed.start : passed.end] == new.words[passed.other_start : passed.other_end]
    return passed if passed.size > 0 and lower and same else move


def _clauses(wording: Wording, start: int, end: int) -> Iterator[Span]:
    if start < end:
        yield from pairwise(
            [start, *(at for at in range(start + 1, end) if at in wording.marks), end]
        )


def _clues(wording: Wording, span: Span) -> set[tuple[str, ...]]:
    """Its runs of words, and all of it, for a heading: a stray "A." has none."""
    words = tuple(wording.words[slice(*span)])
    return {*passages(wording.words, *span, CLUE), words} if len("".join(words)) > 2 else set()


def _moved(old: Wording, new: Wording, pair: Stretch) -> Stretch | None:
    """The pair, or where one holds the other, that part of it."""
    if old.words[pair.start : pair.end] != new.words[pair.other_start : pair.other_end]:
        small = max(pair.size, pair.other_size) < 300
        equal = (closely if small else roughly)(old.words, new.words, pair)
        kept = sum(stretch.size for stretch in equal)
        if kept < ALIKE * min(pair.size, pair.other_size):
            return None
        # Clauses that are made of the same stock phrases are alike without being the same one.
        longest = max(equal, key=lambda stretch: stretch.size)
        if longest.size < CLUE or old.count(longest.start, longest.end) > 1:
            return None
        if kept < ALIKE * max(pair.size, pair.other_size) or kept == min(
            pair.size, pair.other_size
        ):
            solid = [stretch for stretch in equal if stretch.size >= CLUE]
            pair = Stretch(
                *_widened(old, solid[0].start, solid[-1].end, pair[:2]),
                *_widened(new, solid[0].other_start, solid[-1].other_end, pair[2:]),
            )
    whole = all(map(old.border, pair[:2])) and all(map(new.border, pair[2:]))
    return pair if whole or min(pair.size, pair.other_size) >= 30 else None


def _widened(wording: Wording, start: int, end: int, within: Sequence[int]) -> Span:
    """To whole sentences."""
    while start > within[0] and not wording.border(start):
        start -= 1
    while end < within[1] and not wording.border(end):
        end += 1
    return start, end
