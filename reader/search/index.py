"""Where each term stands in a document, and the sentences and headings around it."""

import json
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, count, pairwise, repeat
from operator import sub
from pathlib import Path

from reader.language import Language
from reader.search.bm25 import K1, B

FORMAT = 7


@dataclass(frozen=True)
class Index:
    """A position counts terms from the start of the document; stop words take none.

    Sentences are numbered through the document too. Pages are numbered from 0 here.
    """

    language: Language
    terms: list[str]
    spellings: str  # of the terms as they stand in the text, with spaces between
    counts: list[int]  # of each term's positions
    positions: Sequence[int]  # those of the first term, then those of the second...
    sentence_positions: list[int]  # where each sentence starts, and where the last one ends
    sentence_offsets: list[int]  # in the text of its page
    page_sentences: list[int]  # the first of each page, and the count of all
    headings: list[int]  # the sentences that are
    parents: list[int]  # for each heading, that of the section around it, or -1
    contents: list[int]  # the pages that are a table of contents

    def save(self, folder: Path) -> None:
        fields = {name: value for name, value in vars(self).items() if name != "positions"}
        (folder / "index.json").write_text(json.dumps(fields, separators=(",", ":")), "ascii")
        (folder / "positions").write_bytes(array("I", self.positions).tobytes())

    @classmethod
    def load(cls, folder: Path) -> "Index":
        positions = array("I", (folder / "positions").read_bytes())
        return cls(positions=positions, **json.loads((folder / "index.json").read_bytes()))

    def __contains__(self, term: str) -> bool:
        return term in self._numbers

    def positions_of(self, term: str) -> Sequence[int]:
        number = self._numbers.get(term)
        if number is None:
            return ()
        return self.positions[self._bounds[number] : self._bounds[number + 1]]

    def terms_holding(self, part: str) -> list[str]:
        found = []
        at = self._lines.find(part)
        while at >= 0:
            end = self._lines.find("\n", at)
            found.append(self._lines[self._lines.rfind("\n", 0, at) + 1 : end])
            at = self._lines.find(part, end)
        return found

    def sentences_at(self, positions: Iterable[int]) -> list[int]:
        return list(map(self._position_sentences.__getitem__, positions))

    def sentence_at(self, page: int, offset: int) -> int:
        first, end = self.page_sentences[page : page + 2]
        return bisect_right(self.sentence_offsets, offset, first, end) - 1

    def length(self, sentence: int) -> int:
        return self.sentence_positions[sentence + 1] - self.sentence_positions[sentence]

    @cached_property
    def sentence_pages(self) -> list[int]:
        spans = enumerate(pairwise(self.page_sentences))
        return [page for page, (first, end) in spans for _ in range(first, end)]

    @cached_property
    def page_damping(self) -> list[float]:
        """BM25's term for a page's length, against the mean of the pages that have text."""
        starts = [self.sentence_positions[sentence] for sentence in self.page_sentences]
        lengths = [end - start for start, end in pairwise(starts)]
        mean = starts[-1] / sum(map(bool, lengths)) if starts[-1] else 1
        return [K1 * (1 - B + B * length / mean) for length in lengths]

    @cached_property
    def parent_of(self) -> dict[int, int]:
        """Has every heading as a key."""
        return dict(zip(self.headings, self.parents, strict=True))

    @cached_property
    def heading_set(self) -> frozenset[int]:
        return frozenset(self.headings)

    @cached_property
    def _position_sentences(self) -> list[int]:
        lengths = map(sub, self.sentence_positions[1:], self.sentence_positions)
        return list(chain.from_iterable(map(repeat, count(), lengths)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms)}

    @cached_property
    def _bounds(self) -> list[int]:
        return [0, *accumulate(self.counts)]

    @cached_property
    def _lines(self) -> str:
        return "\n".join(self.terms) + "\n"
