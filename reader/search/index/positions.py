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
from typing import Any, NamedTuple, TypeVar

from reader.language import Language
from reader.search import thresholds
from reader.search.index.bm25 import K1, B, saturated
from reader.search.terms import Form, Forms
from reader.workspace.memory import Memory

T = TypeVar("T")

FORMAT = 12  # raise it whenever the same document would give another index

_ARRAYS = ("counts", "positions", "sentence_positions", "sentence_offsets")  # stored as binary
_REMEMBERED_SHARE = 0.15  # of a document's positions, that the latest queries' postings may hold
_REMEMBERED_AT_LEAST = 8  # results
_RESULT_WEIGHT = 50  # positions that an empty result weighs


@dataclass(frozen=True, eq=False)
class Postings:
    """Where one thing that a query looks for stands in a document."""

    positions: Sequence[int]  # rising
    sentences: Sequence[int]  # of each position
    in_sentences: Counter[int]  # how often each sentence has it
    on_pages: dict[int, float]  # BM25's frequency, on the pages that have it
    headings: Sequence[int]  # the sentences among them that are headings


_NOWHERE = Postings((), (), Counter(), {}, ())


class PackedIndex(NamedTuple):
    """An index as it is stored."""

    fields: bytes  # JSON, with the length of each array in its place
    arrays: bytes


@dataclass(frozen=True)
class DocumentIndex:
    """A position counts terms from the start of the document; stop words take none.

    A word of a foreign passage has two terms at one position (see `passages`).
    Sentences are numbered through the document too. Pages are numbered from 0 here.
    """

    language: Language
    terms: str  # each between line breaks
    spellings: str  # of the terms as they stand in the text, with spaces between
    long_numbers: str  # one to a line, as `numbers` lists them
    counts: Sequence[int]  # of each term's positions
    positions: Sequence[int]  # those of the first term, then those of the second...
    sentence_positions: Sequence[int]  # where each sentence starts, and where the last one ends
    sentence_offsets: Sequence[int]  # in the text of its page
    page_sentences: list[int]  # the first of each page, and the count of all
    headings: list[int]  # the sentences that are headings
    contents: list[int]  # the pages that are a table of contents

    def pack(self) -> PackedIndex:
        fields = vars(self) | {name: len(getattr(self, name)) for name in _ARRAYS}
        arrays = (array("I", getattr(self, name)).tobytes() for name in _ARRAYS)
        return PackedIndex(json.dumps(fields, separators=(",", ":")).encode(), b"".join(arrays))

    @classmethod
    def unpack(cls, packed: PackedIndex) -> "DocumentIndex":
        fields, numbers = json.loads(packed.fields), array("I", packed.arrays)
        bounds = pairwise(accumulate([fields[name] for name in _ARRAYS], initial=0))
        for name, (start, end) in zip(_ARRAYS, bounds, strict=True):
            fields[name] = numbers[start:end]
        return cls(**fields)

    def save(self, folder: Path) -> None:
        packed = self.pack()
        (folder / "index.json").write_bytes(packed.fields)
        (folder / "positions").write_bytes(packed.arrays)

    @classmethod
    def load(cls, folder: Path) -> "DocumentIndex":
        fields, arrays = (folder / "index.json").read_bytes(), (folder / "positions").read_bytes()
        return cls.unpack(PackedIndex(fields, arrays))

    def holds(self, terms: Sequence[str]) -> bool:
        """Whether the document has any of these terms."""
        return not self._term_numbers.keys().isdisjoint(terms)

    def terms_holding(self, part: str) -> list[str]:
        return lines_holding(self.terms, part)

    def remembered(self, key: Hashable, make: Callable[[], T], weight: Callable[[T], int]) -> T:
        """`make()`, kept for the next queries, which often share words. Weights are positions."""
        result: T | None = self._latest.get(key)
        if result is None:
            result = make()
            self._latest.put(key, result, weight(result) + _RESULT_WEIGHT)
        return result

    def postings(self, forms: Forms) -> Postings:
        """Where any of these forms stands."""
        if not self.holds([form[0] for form in forms]):
            return _NOWHERE
        return self.remembered(forms, partial(self._postings, forms), _size)

    def near(self, first: Forms, second: Forms) -> dict[int, float]:
        """BM25's frequency on each page, for the sentences in which the two stand close."""
        return self.remembered((first, second), partial(self._near, first, second), len)

    def sentences_at(self, positions: Iterable[int]) -> list[int]:
        return list(map(self._position_sentences.__getitem__, positions))

    def sentence_at(self, page: int, offset: int) -> int:
        """The sentence that holds this character of a page's text."""
        sentences = self.sentences_on(page)
        return bisect_right(self.sentence_offsets, offset, sentences.start, sentences.stop) - 1

    def sentences_on(self, page: int) -> range:
        return range(self.page_sentences[page], self.page_sentences[page + 1])

    def length(self, sentence: int) -> int:
        """How many terms a sentence has."""
        return self.sentence_positions[sentence + 1] - self.sentence_positions[sentence]

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_offsets)

    @cached_property
    def sentence_pages(self) -> list[int]:
        return list(_stretch_numbers(self.page_sentences))

    @cached_property
    def heading_set(self) -> frozenset[int]:
        return frozenset(self.headings)

    def _postings(self, forms: Forms) -> Postings:
        of_forms = [positions for form in forms if (positions := self._positions_of(form))]
        if not of_forms:
            return _NOWHERE
        positions = of_forms[0] if len(of_forms) == 1 else sorted(set(chain(*of_forms)))
        sentences, damping = self.sentences_at(positions), self._page_damping
        in_sentences = Counter(sentences)
        pages = Counter(map(self.sentence_pages.__getitem__, sentences)).items()
        frequencies = {page: (K1 + 1) * uses / (uses + damping[page]) for page, uses in pages}
        headings = sorted(self.heading_set.intersection(in_sentences))
        return Postings(positions, sentences, in_sentences, frequencies, headings)

    def _near(self, first: Forms, second: Forms) -> dict[int, float]:
        rare, other = sorted(map(self.postings, (first, second)), key=_size)
        reach = thresholds.NEAR
        sentences = {
            sentence: self.sentence_pages[sentence]
            for at, sentence in zip(rare.positions, rare.sentences, strict=True)
            if sentence in other.in_sentences
            and stands_within(other.positions, at - reach, at + reach)
        }
        return {page: saturated(count) for page, count in Counter(sentences.values()).items()}

    def _positions_of(self, form: Form) -> Sequence[int]:
        """Where a form's first term has the others by it.

        The groups of a number keep their order. A name's words are near, in one sentence.
        """
        if not all(map(self._term_numbers.__contains__, form)):
            return ()
        found, *others = map(self._term_positions, form)
        for step, other in enumerate(others, 1):
            if form[step][0].isdigit():
                found = [at for at in found if stands_within(other, at + step, at + step)]
            else:
                found = self._near_in_sentence(found, other, reach=len(form))
        return found

    def _term_positions(self, term: str) -> Sequence[int]:
        number = self._term_numbers[term]
        return self.positions[self._term_starts[number] : self._term_starts[number + 1]]

    def _near_in_sentence(
        self, positions: Sequence[int], others: Sequence[int], reach: int
    ) -> list[int]:
        """The positions that have one of the others within `reach` terms, in their sentence."""
        starts = self.sentence_positions
        near = [at for at in positions if stands_within(others, at - reach, at + reach)]
        return [
            at
            for at, sentence in zip(near, self.sentences_at(near), strict=True)
            if stands_within(
                others, max(at - reach, starts[sentence]), min(at + reach, starts[sentence + 1] - 1)
            )
        ]

    @cached_property
    def _page_damping(self) -> list[float]:
        """BM25's term for a page's length, against the mean of the pages that have text."""
        starts = [self.sentence_positions[sentence] for sentence in self.page_sentences]
        lengths = [end - start for start, end in pairwise(starts)]
        with_text = len(lengths) - lengths.count(0)
        mean = sum(lengths) / with_text if with_text else 1
        return [K1 * (1 - B + B * length / mean) for length in lengths]

    @cached_property
    def _latest(self) -> Memory[Any]:
        return Memory(int(_REMEMBERED_SHARE * len(self.positions)), _REMEMBERED_AT_LEAST)

    @cached_property
    def _position_sentences(self) -> list[int]:
        return list(_stretch_numbers(self.sentence_positions))

    @cached_property
    def _term_numbers(self) -> dict[str, int]:
        return dict(zip(self.terms.split("\n")[1:-1], count()))

    @cached_property
    def _term_starts(self) -> Sequence[int]:
        """Where each term's positions start in `positions`, and where the last one's end."""
        return array("I", accumulate(self.counts, initial=0))


def stands_within(positions: Sequence[int], low: int, high: int) -> bool:
    """Whether one of these rising positions lies from `low` to `high`, both included."""
    at = bisect_left(positions, low)
    return at < len(positions) and positions[at] <= high


def lines_holding(lines: str, part: str) -> list[str]:
    """The lines that have `part` in them. Each has a break on either side, as `part` may."""
    found = []
    at = lines.find(part)
    while at >= 0:
        start, end = lines.rfind("\n", 0, at + 1) + 1, lines.find("\n", at + 1)
        found.append(lines[start:end])
        at = lines.find(part, end)
    return found


def _size(postings: Postings) -> int:
    return len(postings.positions)


def _stretch_numbers(starts: Sequence[int]) -> Iterable[int]:
    """For each place before the last start, the number of its stretch: 0, 2, 3 gives 0, 0, 1."""
    lengths = map(sub, starts[1:], starts)
    return chain.from_iterable(map(repeat, count(), lengths))
