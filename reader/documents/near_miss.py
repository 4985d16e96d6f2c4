"""The passage that a false quote comes closest to, and the words in which the two differ."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate

from reader.facts.remarks import REMARK
from reader.language.quotes import Span, letters, locate
from reader.pages.document import Document
from reader.reading.full_text import FullText

LEAST_ALIKE = 0.5  # share of the letters that the two have in common
PROBES = 16  # runs of the quote's words that are looked up
MOST_PLACES = 300  # for each of them
CANDIDATES = 8
_DRIFT = 40  # letters by which two probes may disagree on where the passage starts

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
    likeness: float


def nearest_passage(full_text: FullText, quote: str, page: int | None) -> NearMiss | None:
    """Of passages equally close, that on `page` wins, or else the first."""
    words = _AROUND.sub("", quote).split()
    length = len(letters(quote))
    misses = []
    for start in _likely_starts(full_text.letters, words):
        slack = 30 + length // 4
        low, high = max(start - slack, 0), min(start + length + slack, len(full_text.letters) - 1)
        miss = _compare(full_text.text, (full_text.offset(low), full_text.offset(high) + 1), words)
        if miss and miss.likeness >= LEAST_ALIKE:
            misses.append(miss)
    return max(
        misses,
        key=lambda miss: (miss.likeness, full_text.place(miss.span[0])[0] == page, -miss.span[0]),
        default=None,
    )


def void_words(document: Document, quote: str) -> tuple[int, str] | None:
    """The page and the remark's label, if the quote stands there with hidden or struck words."""
    for page in document.pages:
        if remarks := [remark for remark in REMARK.finditer(page.text) if remark["void"]]:
            unlabelled = REMARK.sub(lambda r: f"{r['words']:>{len(r[0]) - 1}} ", page.text)
            for start, end in (*locate(unlabelled, quote), *locate(page.text, quote)):
                if touched := [r for r in remarks if r.start() < end and start < r.end()]:
                    return page.number, touched[0]["void"]
    return None


def _likely_starts(haystack: str, words: list[str]) -> list[int]:
    """Each run of words votes for where the quote would start; a rare run counts for more."""
    pieces = [piece for piece in map(letters, words) if piece]
    offsets = [0, *accumulate(map(len, pieces))]
    size = 1 if len(pieces) <= 4 else 2 if len(pieces) <= 8 else 3
    firsts = range(len(pieces) - size + 1)
    probes = [("".join(pieces[n : n + size]), offsets[n]) for n in firsts]
    votes: defaultdict[int, float] = defaultdict(float)
    for probe, offset in [("".join(pieces), 0), *probes[:: len(probes) // PROBES + 1]]:
        places: list[int] = []
        at = haystack.find(probe)
        while at >= 0 and len(places) < MOST_PLACES:
            places.append(at)
            at = haystack.find(probe, at + len(probe))
        for bucket in {(place - offset) // _DRIFT + step for place in places for step in (0, 1)}:
            votes[bucket] += len(probe) / len(places) ** 0.5
    chosen: list[int] = []
    for bucket in sorted(votes, key=lambda bucket: (-votes[bucket], bucket)):
        if len(chosen) < CANDIDATES and all(abs(bucket - other) > 1 for other in chosen):
            chosen.append(bucket)
    return [max(bucket, 0) * _DRIFT for bucket in chosen]


def _compare(text: str, around: Span, words: list[str]) -> NearMiss | None:
    start = max(text.rfind(" ", max(around[0] - 40, 0), around[0] + 1), around[0] - 40, 0)
    found = list(_WORD.finditer(text, start, around[1] + 40))
    ours = [letters(word) or word for word in words]
    theirs = [letters(word[0]) or word[0] for word in found]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()[:-1]
    if inside := _inside_longer_words(theirs, "".join(map(letters, words))):
        return replace(_miss(found[inside], theirs[inside], words), likeness=1.0)
    if not blocks:
        return None
    # A lone word far from the others matched by chance.
    while len(blocks) > 1 and blocks[0].size == 1 and _skip(blocks[0], blocks[1]) > 3:
        blocks.pop(0)
    while len(blocks) > 1 and blocks[-1].size == 1 and _skip(blocks[-2], blocks[-1]) > 3:
        blocks.pop()
    first = max(blocks[0].b - blocks[0].a, 0)
    end = blocks[-1].b + len(words) - blocks[-1].a
    return _miss(found[first:end], theirs[first:end], words)


def _inside_longer_words(theirs: list[str], wanted: str) -> slice | None:
    """The words that have all the quote's letters in a row: "twenty-five years", "five years"."""
    at = "".join(theirs).find(wanted)
    ends = list(accumulate(map(len, theirs)))
    first, last = bisect_right(ends, at), bisect_right(ends, at + len(wanted) - 1)
    return slice(first, last + 1) if at >= 0 else None


def _skip(a: tuple[int, int, int], b: tuple[int, int, int]) -> int:
    return (b[1] - a[1]) - (b[0] - a[0])


def _miss(found: list[re.Match[str]], theirs: list[str], words: list[str]) -> NearMiss:
    ours = [letters(word) or word for word in words]
    differences = []
    shared = 0
    for change, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        pairs = [(" ".join(words[a:a_end]), " ".join(word[0] for word in found[b:b_end]))]
        if change == "equal":  # in their letters; "1.5" and "15" still differ
            pairs = list(zip(words[a:a_end], (word[0] for word in found[b:b_end]), strict=True))
        for quote, source in pairs:
            if not _same(quote, source):
                differences.append(Difference(quote, source))
            if letters(quote) in letters(source):
                shared += len(letters(quote))
    likeness = 2 * shared / len(letters("".join(ours + theirs)))
    return NearMiss((found[0].start(), found[-1].end()), differences, likeness)


def _same(quote: str, source: str) -> bool:
    if quote == source or not letters(quote + source):
        return True
    # Between other words, so that a sign or a bracket at either end counts too.
    return bool(locate(f"a {source} z", f"a {quote} z"))
