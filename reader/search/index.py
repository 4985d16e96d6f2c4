"""Where each term stands in a document, and the sentences and headings around it."""

import json
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, chain, count, pairwise, repeat
from operator import sub
from pathlib import Path
from typing import Any, TypeVar

from reader.language import Language
from reader.search.bm25 import K1, B, saturated
from reader.workspace.memory import Memory

T = TypeVar("T")

FORMAT = 9
NEAR = 8  # terms apart, in one sentence

Form = tuple[str, ...]  # terms that stand together
Forms = tuple[Form, ...]

_ARRAYS = ("counts", "positions", "sentence_positions", "sentence_offsets")
_KEPT_SHARE, _KEPT_AT_LEAST = 0.15, 8  # of its positions, a document's latest postings; how many


@dataclass(frozen=True, eq=False)
class Postings:
    """Where one thing stands."""

    positions: Sequence[int]  # rising
    sentences: Sequence[int]  # of each position
    in_sentences: Counter[int]
    on_pages: dict[int, float]  # BM25's frequency
    headings: Sequence[int]


_NOWHERE = Postings((), (), Counter(), {}, ())


@dataclass(frozen=True)
class Index:
    """A position counts terms from the start of the document; stop words take none.

    Sentences are numbered through the document too. Pages are numbered from 0 here.
    """

    language: Language
    terms: str  # each between line breaks
    spellings: str  # of the terms as they stand in the text, with spaces between
    counts: Sequence[int]  # of each term's positions
    positions: Sequence[int]  # those of the first term, then those of the second...
    sentence_positions: Sequence[int]  # where each sentence starts, and where the last one ends
    sentence_offsets: Sequence[int]  # in the text of its page
    page_sentences: list[int]  # the first of each page, and the count of all
    headings: list[int]  # the sentences that are
    contents: list[int]  # the pages that are a table of contents

    def save(self, folder: Path) -> None:
        fields = vars(self) | {name: len(getattr(self, name)) for name in _ARRAYS}
        (folder / "index.json").write_text(json.dumps(fields, separators=(",", ":")), "ascii")
        numbers = (array("I", getattr(self, name)).tobytes() for name in _ARRAYS)
        (folder / "positions").write_bytes(b"".join(numbers))

    @classmethod
    def load(cls, folder: Path) -> "Index":
        numbers = array("I", (folder / "positions").read_bytes())
        fields = json.loads((folder / "index.json").read_bytes())
        bounds = pairwise(accumulate((fields[name] for name in _ARRAYS), initial=0))
        return cls(**fields | {n: numbers[a:b] for n, (a, b) in zip(_ARRAYS, bounds, strict=True)})

    def holds(self, terms: Sequence[str]) -> bool:
        return not self._numbers.keys().isdisjoint(terms)

    def terms_holding(self, part: str) -> list[str]:
        return lines_holding(self.terms, part)

    def kept(self, key: Hashable, make: Callable[[], T], weight: Callable[[T], int]) -> T:
        """What one query has worked out serves the next ones, which often share its words."""
        found: T | None = self._latest.get(key)
        if found is None:
            self._latest.put(key, found := make(), weight(found) + 50)
        return found

    def postings(self, forms: Forms) -> Postings:
        if self._numbers.keys().isdisjoint(next(zip(*forms, strict=False), ())):
            return _NOWHERE
        return self.kept(forms, partial(self._postings, forms), lambda own: len(own.positions))

    def near(self, first: Forms, second: Forms) -> dict[int, float]:
        """BM25's frequency on each page, for the sentences in which the two stand close."""
        return self.kept((first, second), partial(self._near, first, second), len)

    def sentences_at(self, positions: Iterable[int]) -> list[int]:
        return list(map(self._position_sentences.__getitem__, positions))

    def sentence_at(self, page: int, offset: int) -> int:
        first, end = self.page_sentences[page : page + 2]
        return bisect_right(self.sentence_offsets, offset, first, end) - 1

    def length(self, sentence: int) -> int:
        return self.sentence_positions[sentence + 1] - self.sentence_positions[sentence]

    @cached_property
    def sentence_pages(self) -> list[int]:
        return list(_owners(self.page_sentences))

    @cached_property
    def page_damping(self) -> list[float]:
        """BM25's term for a page's length, against the mean of the pages that have text."""
        starts = [self.sentence_positions[sentence] for sentence in self.page_sentences]
        lengths = [end - start for start, end in pairwise(starts)]
        mean = starts[-1] / sum(map(bool, lengths)) if starts[-1] else 1
        return [K1 * (1 - B + B * length / mean) for length in lengths]

    @cached_property
    def heading_set(self) -> frozenset[int]:
        return frozenset(self.headings)

    def _postings(self, forms: Forms) -> Postings:
        filled = [positions for form in forms if (positions := self._together(form))]
        if not filled:
            return _NOWHERE
        positions = filled[0] if len(filled) == 1 else sorted(set(chain(*filled)))
        sentences, damping = self.sentences_at(positions), self.page_damping
        distinct = Counter(sentences)
        pages = Counter(map(self.sentence_pages.__getitem__, sentences)).items()
        frequencies = {page: (K1 + 1) * n / (n + damping[page]) for page, n in pages}
        headings = sorted(self.heading_set.intersection(distinct))
        return Postings(positions, sentences, distinct, frequencies, headings)

    def _near(self, first: Forms, second: Forms) -> dict[int, float]:
        rare, other = sorted(map(self.postings, (first, second)), key=lambda p: len(p.positions))
        sentences = {
            sentence: self.sentence_pages[sentence]
            for at, sentence in zip(rare.positions, rare.sentences, strict=True)
            if sentence in other.in_sentences
            and stands_within(other.positions, at - NEAR, at + NEAR)
        }
        return {page: saturated(count) for page, count in Counter(sentences.values()).items()}

    def _together(self, form: Form) -> Sequence[int]:
        """The groups of a number keep their order. A name's words are near, in one sentence."""
        if not all(map(self._numbers.__contains__, form)):
            return ()
        spans = (
            self._bounds[number : number + 2] for number in map(self._numbers.__getitem__, form)
        )
        found, *others = (self.positions[start:end] for start, end in spans)
        starts = self.sentence_positions
        for step, other in enumerate(others, 1):
            if form[step].isdigit():
                found = [at for at in found if stands_within(other, at + step, at + step)]
                continue
            near = [at for at in found if stands_within(other, at - len(form), at + len(form))]
            found = [
                at
                for at, own in zip(near, self.sentences_at(near), strict=True)
                if stands_within(
                    other,
                    max(at - len(form), starts[own]),
                    min(at + len(form), starts[own + 1] - 1),
                )
            ]
        return found

    @cached_property
    def _latest(self) -> Memory[Any]:
        return Memory(int(_KEPT_SHARE * len(self.positions)), _KEPT_AT_LEAST)

    @cached_property
    def _position_sentences(self) -> list[int]:
        return list(_owners(self.sentence_positions))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.terms.split("\n")[1:-1], count()))

    @cached_property
    def _bounds(self) -> Sequence[int]:
        return array("I", accumulate(self.counts, initial=0))


def stands_within(positions: Sequence[int], low: int, high: int) -> bool:
    at = bisect_left(positions, low)
    return at < len(positions) and positions[at] <= high


def lines_holding(lines: str, part: str) -> list[str]:
    """Each line has a break on either side."""
    found = []
    at = lines.find(part)
    while at >= 0:
        end = lines.find("\n", at)
        found.append(lines[lines.rfind("\n", 0, at) + 1 : end])
        at = lines.find(part, end)
    return found


def _owners(starts: Sequence[int]) -> Iterable[int]:
    """For each place before the last start, the number of the stretch that it lies in."""
    return chain.from_iterable(map(repeat, count(), map(sub, starts[1:], starts)))
