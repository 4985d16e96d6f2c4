"""Which words of two texts are the same ones. A long passage that stands once in each decides."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

PASSAGE = 8  # words that seldom agree by chance
LONG = 20_000  # words
SHORT = 1_000_000  # pairs of words, up to which every pair is tried

Words = list[str]


class Stretch(NamedTuple):
    """Words of the old text, and those that stand for them in the new."""

    start: int
    end: int
    other_start: int
    other_end: int

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def other_size(self) -> int:
        return self.other_end - self.other_start


def roughly(old: Words, new: Words, within: Stretch, passage: int = PASSAGE) -> list[Stretch]:
    """The equal stretches, in order, that hold a passage or adjoin one."""
    equal, waiting = [], [within]
    while waiting:
        start, end, other_start, other_end = waiting.pop()
        head = _agreeing(old, new, start, other_start, min(end - start, other_end - other_start))
        equal.append(Stretch(start, start + head, other_start, other_start + head))
        start, other_start = start + head, other_start + head
        tail = _agreeing(old, new, end, other_end, min(end - start, other_end - other_start), -1)
        equal.append(Stretch(end - tail, end, other_end - tail, other_end))
        rest = Stretch(start, end - tail, other_start, other_end - tail)
        if min(rest.size, rest.other_size) >= passage:
            found = _heaviest(_unique(old, new, rest, passage))
            equal += found or _nearest(old, new, rest, passage)
            waiting += between(found, rest) if found else []
    return sorted(stretch for stretch in equal if stretch.size)


def closely(
    old: Words, new: Words, within: Stretch, no_chance: Callable[[Stretch], bool] = lambda _: False
) -> list[Stretch]:
    """The equal stretches down to single words, without those that are chance between rewrites."""
    start, end, other_start, other_end = within
    if not (within.size and within.other_size):
        return []
    if within.size * within.other_size > SHORT:
        equal = roughly(old, new, within, 4)
    else:
        matcher = SequenceMatcher(None, old[start:end], new[other_start:other_end], autojunk=False)
        equal = [
            Stretch(start + a, start + a + size, other_start + b, other_start + b + size)
            for a, b, size in matcher.get_matching_blocks()[:-1]
        ]
    while True:
        gaps = [max(gap.size, gap.other_size) for gap in _gaps(equal, within)]
        kept = [
            one
            for at, one in enumerate(equal)
            if 2 * one.size + 1 >= min(gaps[at : at + 2]) or no_chance(one)
        ]
        if len(kept) == len(equal):
            return kept
        equal = kept


def between(equal: Sequence[Stretch], within: Stretch) -> list[Stretch]:
    """What differs."""
    return [gap for gap in _gaps(equal, within) if gap.size or gap.other_size]


def passages(words: Words, start: int, end: int, size: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start + n : end] for n in range(size)), strict=False)


def _gaps(equal: Sequence[Stretch], within: Stretch) -> Iterator[Stretch]:
    start, other_start = within.start, within.other_start
    for one in equal:
        yield Stretch(start, one.start, other_start, one.other_start)
        start, other_start = one.end, one.other_end
    yield Stretch(start, within.end, other_start, within.other_end)


def _agreeing(old: Words, new: Words, at: int, other: int, most: int, way: int = 1) -> int:
    """How many words agree from these places on, or back. Slices compare faster than words."""
    count, step = 0, 1
    while step:
        low = count if way > 0 else -count - step
        a, b = at + low, other + low
        if count + step <= most and old[a : a + step] == new[b : b + step]:
            count, step = count + step, step * 2
        else:
            step //= 2
    return count


def _unique(old: Words, new: Words, within: Stretch, size: int) -> Iterator[Stretch]:
    start, end, other_start, other_end = within
    sparse = min(within.size, within.other_size) > LONG
    ours = _single(old, start, end, size, sparse)
    theirs = _single(new, other_start, other_end, size, sparse)
    for passage, at in ours.items():
        if at >= start and (other := theirs.get(passage)) is not None:
            length = _agreeing(old, new, at, other, min(end - at, other_end - other))
            yield Stretch(at, at + length, other, other + length)
            start = at + length


def _single(words: Words, start: int, end: int, size: int, sparse: bool) -> dict[int, int]:
    """The places of the passages that stand once. In a long text, a few of them are enough."""
    places: Sequence[int] = range(start, end - size + 1)
    if sparse and (stops := [at for at in places if words[at] == "."]):
        places, found = stops, [hash(tuple(words[at : at + 3 * size])) for at in stops]
    else:
        found = list(map(hash, passages(words, start, end, size)))
    counts = Counter(found)
    return {one: at for one, at in zip(found, places, strict=True) if counts[one] == 1}


def _heaviest(stretches: Iterator[Stretch]) -> list[Stretch]:
    """Those that keep their order in the new text and hold the most words. The others moved."""
    starts: list[int] = []  # in the new text; with `chains`, rising in both place and weight
    chains: list[tuple[int, int]] = []
    steps: list[tuple[Stretch, int]] = []
    for stretch in stretches:
        at = bisect_left(starts, stretch.other_start)
        weight, before = chains[at - 1] if at else (0, -1)
        weight += stretch.size
        beaten = bisect_left(chains, (weight + 1, 0), at)
        starts[at:beaten], chains[at:beaten] = [stretch.other_start], [(weight, len(steps))]
        steps.append((stretch, before))
    chain: list[Stretch] = []
    last = chains[-1][1] if chains else -1
    while last >= 0:
        stretch, last = steps[last]
        overlap = max(stretch.other_end - chain[-1].other_start, 0) if chain else 0
        start, end, other_start, other_end = stretch
        chain.append(Stretch(start, end - overlap, other_start, other_end - overlap))
    return chain[::-1]


def _nearest(old: Words, new: Words, within: Stretch, size: int) -> Iterator[Stretch]:
    """For text that repeats itself: after each difference, the nearest passage that agrees."""
    at, end, other, other_end = within
    ours: dict[tuple[str, ...], int] = {}
    theirs: dict[tuple[str, ...], int] = {}
    step = 0
    while at + step + size <= end or other + step + size <= other_end:
        a, b = min(at + step, end - size), min(other + step, other_end - size)
        if a < at or b < other:
            return
        our, their = tuple(old[a : a + size]), tuple(new[b : b + size])
        ours.setdefault(our, a)
        theirs.setdefault(their, b)
        step += 1
        if our in theirs or their in ours:
            at, other = (ours[our], theirs[our]) if our in theirs else (ours[their], theirs[their])
            length = _agreeing(old, new, at, other, min(end - at, other_end - other))
            yield Stretch(at, at + length, other, other + length)
            at, other, ours, theirs, step = at + length, other + length, {}, {}, 0
