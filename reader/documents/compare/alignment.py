"""Which words of two texts are the same ones. A long passage that stands once in each decides."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from operator import attrgetter
from typing import NamedTuple

from reader.documents.compare.thresholds import (
    DWARFING,
    LONG_TEXT,
    MOST_PAIRS,
    PASSAGE,
    SHORT_PASSAGE,
    SPARSE_FACTOR,
)
from reader.language.quotes import Span

Words = list[str]


class Stretch(NamedTuple):
    """Words of the old text, and those that stand for them in the new."""

    start: int
    end: int
    other_start: int
    other_end: int

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def other_span(self) -> Span:
        return self.other_start, self.other_end

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def other_size(self) -> int:
        return self.other_end - self.other_start

    @property
    def shorter(self) -> int:
        """The size of its shorter side: 0 where words were only added or only removed."""
        return min(self.size, self.other_size)

    @property
    def longer(self) -> int:
        return max(self.size, self.other_size)

    def through(self, last: "Stretch") -> "Stretch":
        """The stretch from the start of this one to the end of `last`."""
        return self._replace(end=last.end, other_end=last.other_end)


class Counterparts:
    """Where the words of one text stand in the other."""

    def __init__(self, paired: Iterable[Stretch]) -> None:
        """`paired` are the stretches that stand for each other, moved ones among them."""
        self._paired = sorted(stretch for stretch in paired if stretch.shorter)

    def of(self, place: int) -> int | None:
        """The other text's place of the word at this place; None if it has none."""
        at = bisect_right(self._paired, place, key=attrgetter("start")) - 1
        if at < 0:
            return None
        stretch = self._paired[at]
        shift = place - stretch.start
        return stretch.other_start + shift if shift < stretch.shorter else None

    def reversed(self) -> "Counterparts":
        return Counterparts(Stretch(*one.other_span, *one.span) for one in self._paired)


def match_passages(old: Words, new: Words, within: Stretch, size: int = PASSAGE) -> list[Stretch]:
    """The equal stretches, in order, that hold a passage of `size` words or adjoin one.

    This is a patience diff on passages: those that stand once in each text are matched first, and
    then the same is done between them.
    """
    equal, waiting = [], [within]
    while waiting:
        head, rest, tail = _trimmed(old, new, waiting.pop())
        equal += [head, tail]
        if rest.shorter < size:
            continue
        if unique := _longest_chain(_unique_matches(old, new, rest, size)):
            equal += unique
            waiting += between(unique, rest)
        else:
            equal += _nearest_matches(old, new, rest, size)
    return sorted(stretch for stretch in equal if stretch.size)


def match_words(
    old: Words, new: Words, within: Stretch, keep: Callable[[Stretch], bool] = lambda _: False
) -> list[Stretch]:
    """The equal stretches down to single words, without those that are chance between rewrites.

    `keep` tells which are no chance, however short they are.
    """
    if not within.shorter:
        return []
    if within.size * within.other_size > MOST_PAIRS:
        equal = match_passages(old, new, within, SHORT_PASSAGE)
    else:
        equal = _matching_blocks(old, new, within)
    while True:
        gaps = [gap.longer for gap in _gaps(equal, within)]
        kept = [
            one
            for at, one in enumerate(equal)
            if not _is_dwarfed(one, gaps[at], gaps[at + 1]) or keep(one)
        ]
        if len(kept) == len(equal):
            return kept
        equal = kept


def between(equal: Sequence[Stretch], within: Stretch) -> list[Stretch]:
    """The stretches that these leave out: what differs."""
    return [gap for gap in _gaps(equal, within) if gap.longer]


def passages(words: Words, start: int, end: int, size: int) -> Iterator[tuple[str, ...]]:
    """Every run of `size` words between two places."""
    return zip(*(words[start + n : end] for n in range(size)), strict=False)


def _is_dwarfed(equal: Stretch, gap_before: int, gap_after: int) -> bool:
    """Whether the differences on both sides are so long that the equal words are chance."""
    return min(gap_before, gap_after) > DWARFING * equal.size + 1


def _matching_blocks(old: Words, new: Words, within: Stretch) -> list[Stretch]:
    start, end, other_start, other_end = within
    matcher = SequenceMatcher(None, old[start:end], new[other_start:other_end], autojunk=False)
    blocks = matcher.get_matching_blocks()
    return [_equal_at(start + a, other_start + b, size) for a, b, size in blocks if size]


def _equal_at(start: int, other_start: int, size: int) -> Stretch:
    return Stretch(start, start + size, other_start, other_start + size)


def _gaps(equal: Sequence[Stretch], within: Stretch) -> Iterator[Stretch]:
    """What lies before each equal stretch and after the last, even if it is empty."""
    start, other_start = within.start, within.other_start
    for one in equal:
        yield Stretch(start, one.start, other_start, one.other_start)
        start, other_start = one.end, one.other_end
    yield Stretch(start, within.end, other_start, within.other_end)


def _trimmed(old: Words, new: Words, stretch: Stretch) -> tuple[Stretch, Stretch, Stretch]:
    """The stretch in three: its equal head, the rest, and its equal tail."""
    _, end, _, other_end = stretch
    head = _match_from(old, new, stretch.start, stretch.other_start, stretch)
    size = _count_agreeing(old, new, end, other_end, stretch.shorter - head.size, backwards=True)
    tail = _equal_at(end - size, other_end - size, size)
    return head, Stretch(head.end, tail.start, head.other_end, tail.other_start), tail


def _match_from(old: Words, new: Words, at: int, other: int, within: Stretch) -> Stretch:
    """The equal stretch that starts at these places."""
    most = min(within.end - at, within.other_end - other)
    return _equal_at(at, other, _count_agreeing(old, new, at, other, most))


def _count_agreeing(
    old: Words, new: Words, at: int, other: int, most: int, *, backwards: bool = False
) -> int:
    """How many words agree from these places on. It gallops: slices compare faster than words."""
    count, step = 0, 1
    while step:
        shift = -count - step if backwards else count
        a, b = at + shift, other + shift
        if count + step <= most and old[a : a + step] == new[b : b + step]:
            count, step = count + step, step * 2
        else:
            step //= 2
    return count


def _unique_matches(old: Words, new: Words, within: Stretch, size: int) -> Iterator[Stretch]:
    """The equal stretches that open with a passage that stands once in each text."""
    sparse = within.shorter > LONG_TEXT
    ours = _unique_passages(old, within.span, size, sparse)
    theirs = _unique_passages(new, within.other_span, size, sparse)
    matched_until = within.start
    for passage, at in ours.items():
        if at >= matched_until and (other := theirs.get(passage)) is not None:
            match = _match_from(old, new, at, other, within)
            matched_until = match.end
            yield match


def _unique_passages(words: Words, span: Span, size: int, sparse: bool) -> dict[int, int]:
    """The place of each passage that stands once, by its hash.

    If `sparse`, only those at a full stop are taken, and longer ones: enough in a long text.
    """
    start, end = span
    places: Sequence[int] = range(start, end - size + 1)
    if sparse and (stops := [at for at in places if words[at] == "."]):
        places, hashes = stops, [hash(tuple(words[at : at + SPARSE_FACTOR * size])) for at in stops]
    else:
        hashes = list(map(hash, passages(words, start, end, size)))
    counts = Counter(hashes)
    return {one: at for one, at in zip(hashes, places, strict=True) if counts[one] == 1}


class _Chain(NamedTuple):
    """Matches that are in order in both texts, as a list linked from the last."""

    words: int  # in all of them
    last: Stretch
    earlier: "_Chain | None"


def _longest_chain(matches: Iterator[Stretch]) -> list[Stretch]:
    """The matches that keep their order in the new text and hold the most words. Others moved."""
    # The best chains so far. They rise both in their words and in where their last match starts.
    chains: list[_Chain] = []
    starts: list[int] = []
    for match in matches:
        at = bisect_left(starts, match.other_start)
        earlier = chains[at - 1] if at else None
        words = match.size + (earlier.words if earlier else 0)
        beaten = bisect_left(chains, words + 1, at, key=lambda chain: chain.words)
        starts[at:beaten], chains[at:beaten] = [match.other_start], [_Chain(words, match, earlier)]
    return _unlinked(chains[-1]) if chains else []


def _unlinked(chain: _Chain | None) -> list[Stretch]:
    """The chain's matches in order, each cut where it would overlap the next in the new text."""
    matches: list[Stretch] = []
    while chain:
        match = chain.last
        overlap = max(match.other_end - matches[-1].other_start, 0) if matches else 0
        matches.append(_equal_at(match.start, match.other_start, match.size - overlap))
        chain = chain.earlier
    return matches[::-1]


def _nearest_matches(old: Words, new: Words, within: Stretch, size: int) -> Iterator[Stretch]:
    """The nearest passage that agrees after each difference, for text that repeats itself."""
    while match := _nearest_match(old, new, within, size):
        yield match
        within = within._replace(start=match.end, other_start=match.other_end)


def _nearest_match(old: Words, new: Words, within: Stretch, size: int) -> Stretch | None:
    """The first match that is met by reading on in both texts at once."""
    if within.shorter < size:
        return None
    start, end, other_start, other_end = within
    ours: dict[tuple[str, ...], int] = {}
    theirs: dict[tuple[str, ...], int] = {}
    for step in range(within.longer - size + 1):
        a, b = min(start + step, end - size), min(other_start + step, other_end - size)
        our, their = tuple(old[a : a + size]), tuple(new[b : b + size])
        ours.setdefault(our, a)
        theirs.setdefault(their, b)
        if our in theirs or their in ours:
            shared = our if our in theirs else their
            return _match_from(old, new, ours[shared], theirs[shared], within)
    return None
