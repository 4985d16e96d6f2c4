"""The passage that a false quote comes closest to, and the words in which the two differ."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import Match, SequenceMatcher
from itertools import accumulate, islice
from typing import NamedTuple

from reader.documents import thresholds
from reader.language.quotes import Span, letters, locate
from reader.pages.document import Document
from reader.pages.markers import REMARK
from reader.reading.full_text import FullText

_WORD = re.compile(r"\S+")
_AROUND = re.compile(r'^(?:[«»‹›"“”„…]\s+){1,3}|(?:\s[«»‹›"“”„….]){1,3}$')  # French sets them apart


@dataclass(frozen=True)
class Difference:
    quote: str
    source: str


@dataclass(frozen=True)
class NearMiss:
    span: Span
    differences: list[Difference]
    likeness: float  # the share of their letters that the quote and the passage have in common


class VoidWords(NamedTuple):
    page: int
    label: str  # "Hidden" or "Struck"


def nearest_passage(full_text: FullText, quote: str, page: int | None) -> NearMiss | None:
    """The passage most like the quote. Of equals, that on `page` wins, or else the first."""
    words, length = _AROUND.sub("", quote).split(), len(letters(quote))
    slack = thresholds.SLACK + int(thresholds.SLACK_SHARE * length)
    misses = []
    for start in _likely_starts(full_text.letters, words):
        low, high = max(start - slack, 0), min(start + length + slack, len(full_text.letters) - 1)
        miss = _align(full_text.text, (full_text.offset(low), full_text.offset(high) + 1), words)
        if miss and miss.likeness >= thresholds.LEAST_ALIKE:
            misses.append(miss)

    def preference(miss: NearMiss) -> tuple[float, bool, int]:
        start, _ = miss.span
        its_page, _ = full_text.place(start)
        return miss.likeness, its_page == page, -start

    return max(misses, key=preference, default=None)


def void_words(document: Document, quote: str) -> VoidWords | None:
    """Where the quote stands, if it takes hidden or struck words to make it."""
    for page in document.pages:
        remarks = [remark for remark in REMARK.finditer(page.text) if remark["void"]]
        if not remarks:
            continue
        unlabelled = REMARK.sub(_words_in_place, page.text)
        for start, end in (*locate(unlabelled, quote), *locate(page.text, quote)):
            if touched := [one for one in remarks if one.start() < end and start < one.end()]:
                return VoidWords(page.number, touched[0]["void"])
    return None


def _words_in_place(remark: re.Match[str]) -> str:
    """A remark with spaces for its label and brackets, so that every offset stays."""
    return f"{remark['words']} ".rjust(len(remark[0]))


def _likely_starts(haystack: str, words: list[str]) -> list[int]:
    """Where among a text's letters the quote may start. Runs of its words vote, rare ones more."""
    votes: defaultdict[int, float] = defaultdict(float)  # for buckets of PROBE_DRIFT letters
    for probe, offset in _probes(words):
        hits = list(islice(_occurrences(haystack, probe), thresholds.MOST_PROBE_HITS))
        buckets = {(hit - offset) // thresholds.PROBE_DRIFT for hit in hits}
        for bucket in buckets | {bucket + 1 for bucket in buckets}:
            votes[bucket] += len(probe) / math.sqrt(len(hits))
    chosen: list[int] = []
    for bucket in sorted(votes, key=lambda bucket: (-votes[bucket], bucket)):
        if len(chosen) == thresholds.CANDIDATE_PASSAGES:
            break
        if all(abs(bucket - other) > 1 for other in chosen):
            chosen.append(bucket)
    return [max(bucket, 0) * thresholds.PROBE_DRIFT for bucket in chosen]


def _probes(words: list[str]) -> list[tuple[str, int]]:
    """The letters of the whole quote and of some runs of its words, each with its offset in it."""
    pieces = [piece for piece in map(letters, words) if piece]
    offsets = [0, *accumulate(map(len, pieces))]
    size = min(math.ceil(len(pieces) / thresholds.WORDS_PER_PROBE_WORD), thresholds.LONGEST_PROBE)
    runs = [("".join(pieces[n : n + size]), offsets[n]) for n in range(len(pieces) - size + 1)]
    return [("".join(pieces), 0), *runs[:: len(runs) // thresholds.PROBES + 1]]


def _occurrences(haystack: str, needle: str) -> Iterator[int]:
    at = haystack.find(needle)
    while at >= 0:
        yield at
        at = haystack.find(needle, at + len(needle))


def _align(text: str, around: Span, words: list[str]) -> NearMiss | None:
    """The run of words in this part of the text that the quote's words stand for."""
    low, high = around
    floor = max(low - thresholds.LONGEST_WORD, 0)
    start = max(text.rfind(" ", floor, low + 1), floor)
    found = list(_WORD.finditer(text, start, high + thresholds.LONGEST_WORD))
    theirs = _comparable([word[0] for word in found])
    if inside := _inside_longer_words(theirs, "".join(map(letters, words))):
        return replace(_near_miss(found[inside], words), likeness=1.0)
    matcher = SequenceMatcher(None, _comparable(words), theirs, autojunk=False)
    blocks = _without_strays([block for block in matcher.get_matching_blocks() if block.size])
    if not blocks:
        return None
    first, last = blocks[0], blocks[-1]
    return _near_miss(found[max(first.b - first.a, 0) : last.b - last.a + len(words)], words)


def _comparable(words: Sequence[str]) -> list[str]:
    """Each word as its letters; a sign that stands alone, as itself."""
    return [letters(word) or word for word in words]


def _inside_longer_words(theirs: list[str], wanted: str) -> slice | None:
    """The words that have all the quote's letters in a row: "twenty-five years", "five years"."""
    at = "".join(theirs).find(wanted)
    ends = list(accumulate(map(len, theirs)))
    first, last = bisect_right(ends, at), bisect_right(ends, at + len(wanted) - 1)
    return slice(first, last + 1) if at >= 0 else None


def _without_strays(blocks: list[Match]) -> list[Match]:
    """The matching blocks, less lone words at either end that are far from the others."""
    while len(blocks) > 1 and blocks[0].size == 1 and _are_far_apart(blocks[0], blocks[1]):
        blocks.pop(0)
    while len(blocks) > 1 and blocks[-1].size == 1 and _are_far_apart(blocks[-2], blocks[-1]):
        blocks.pop()
    return blocks


def _are_far_apart(first: Match, second: Match) -> bool:
    """Whether the source has many more words between two blocks than the quote has."""
    return (second.b - first.b) - (second.a - first.a) > thresholds.STRAY_DISTANCE


def _near_miss(found: list[re.Match[str]], words: list[str]) -> NearMiss:
    """How the quote's words differ from those found in the source."""
    source_words = [word[0] for word in found]
    pairs = list(_paired(words, source_words))
    differences = [Difference(quote, source) for quote, source in pairs if not _same(quote, source)]
    shared = sum(
        len(letters(quote)) for quote, source in pairs if letters(quote) in letters(source)
    )
    likeness = 2 * shared / len(letters("".join(words + source_words)))
    return NearMiss((found[0].start(), found[-1].end()), differences, likeness)


def _paired(quote: list[str], source: list[str]) -> Iterator[tuple[str, str]]:
    """The words of the quote, each run with the words that the source has in its place."""
    matcher = SequenceMatcher(None, _comparable(quote), _comparable(source), autojunk=False)
    for change, start, end, source_start, source_end in matcher.get_opcodes():
        ours, theirs = quote[start:end], source[source_start:source_end]
        if change == "equal":  # in their letters; "1.5" and "15" still differ
            yield from zip(ours, theirs, strict=True)
        else:
            yield " ".join(ours), " ".join(theirs)


def _same(quote: str, source: str) -> bool:
    """Whether the two would pass for each other in a quote."""
    if quote == source or not letters(quote + source):
        return True
    # Between other words, so that a sign or a bracket at either end counts too.
    return bool(locate(f"a {source} z", f"a {quote} z"))
