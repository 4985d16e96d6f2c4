"""Words broken at a line's end are made whole, and spelled as the document spells them."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from reader.language import pattern, words
from reader.pages import thresholds
from reader.pages.draft import BREAK, INNER_BREAK, SOFT_HYPHEN, Line

_LETTERS = re.compile(r"[^\W_]+")
_LONGEST_HALF = 58  # characters
# A table for `bytes.translate` that gives lower case, and a space for what is no part of a word.
_LOWER_WORDS = "".join(
    [c.lower() if c.isalnum() or c in "-_" else " " for c in map(chr, range(256))]
).encode("latin-1")
_INNER = re.compile(rf"(?<![^\W_])([^\W_]*){INNER_BREAK}(?=([^\W_]*))")
_BREAK_MARKS = (BREAK, SOFT_HYPHEN, "-")
_HYPHEN = ord("-")
_NO_LINE = Line("", 0, 0)

# "Ein- und Ausgabe", "short- and long-term": the hyphen stands for a word that comes later.
_CONJUNCTIONS = frozenset(words("AFTER_OPEN_HYPHEN"))
_BEFORE_HYPHEN = re.compile(pattern("BEFORE_HYPHEN"))
_AFTER_HYPHEN = re.compile(pattern("AFTER_HYPHEN"))


class _Halves(NamedTuple):
    """The letters on either side of a break. Either may be empty."""

    first: str
    second: str


class _Attested(Enum):
    """How the document spells a word where it is not broken."""

    HYPHENATED = "hyphenated"
    SOLID = "solid"
    UNDECIDED = "both ways, or nowhere"


def mend_hyphens(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The lines, with the second half of each broken word moved up. A tab ends a table's row."""
    breaks = [_broken_lines(lines) for lines in pages]
    halves = [
        _halves(lines[index].text, lines[index + 1].text)
        for lines, indexes in zip(pages, breaks, strict=True)
        for index in indexes
        if index + 1 < len(lines)
    ]
    spelling = _Spelling(pages, halves)
    mended = [list(lines) for lines in pages]
    for lines, indexes in zip(mended, breaks, strict=True):
        _mend_cells(lines, spelling)
        _mend_line_ends(lines, indexes, spelling)
    return mended


def _broken_lines(lines: Sequence[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if line.text.endswith(_BREAK_MARKS)]


def _halves(line: str, following: str) -> _Halves:
    backwards = line[:-1][-_LONGEST_HALF:][::-1]
    first, second = _LETTERS.match(backwards), _LETTERS.match(following)
    return _Halves(first[0][::-1] if first else "", second[0] if second else "")


def _vocabulary(pages: Sequence[Sequence[Line]]) -> set[bytes]:
    """All words, in lower case and as Latin-1 bytes, which are split several times faster."""
    text = " ".join([line.text for lines in pages for line in lines])
    # The halves of a broken word are kept together: they are no evidence of being words.
    data = text.replace(f"{BREAK} ", "_").replace(INNER_BREAK, "_").encode("latin-1", "replace")
    found = set(data.translate(_LOWER_WORDS).split())
    compounds = [word.split(b"-") for word in found if _HYPHEN in word]
    found.update(b"-".join(pair) for parts in compounds for pair in pairwise(parts))
    return found


class _Spelling:
    """Whether a broken word has a hyphen of its own, going by the rest of the document."""

    def __init__(self, pages: Sequence[Sequence[Line]], breaks: Sequence[_Halves]) -> None:
        self._pages, self._breaks = pages, breaks

    @cached_property
    def _words(self) -> set[bytes]:
        return _vocabulary(self._pages)

    @cached_property
    def _breaks_anywhere(self) -> bool:
        """Whether a typesetter broke the words. A word processor breaks only at real hyphens."""
        seen = Counter(self._attested(halves) for halves in self._breaks if all(halves))
        return seen[_Attested.SOLID] >= thresholds.SOLID_BREAKS * seen[_Attested.HYPHENATED]

    def keeps_hyphen(self, halves: _Halves) -> bool:
        attested = self._attested(halves)
        if attested is not _Attested.UNDECIDED:
            return attested is _Attested.HYPHENATED
        return _looks_compound(halves) or self._are_two_words(halves) or not self._breaks_anywhere

    def _has(self, word: str) -> bool:
        return word.lower().encode("latin-1", "replace") in self._words

    def _attested(self, halves: _Halves) -> _Attested:
        hyphenated, solid = self._has("-".join(halves)), self._has("".join(halves))
        if hyphenated == solid:
            return _Attested.UNDECIDED
        return _Attested.HYPHENATED if hyphenated else _Attested.SOLID

    def _are_two_words(self, halves: _Halves) -> bool:
        if min(map(len, halves)) < thresholds.COMPOUND_HALF:
            return False
        return all(map(self._has, halves)) and not self._has("".join(halves))


def _looks_compound(halves: _Halves) -> bool:
    """Whether no typesetter would have broken a word so: "COVID-19", "e-mail", "non-payment"."""
    first, second = halves
    if not (first + second).isalpha() or len(first) == 1:
        return True
    if first[-1].isupper() != second[0].isupper():
        return True
    return bool(_BEFORE_HYPHEN.fullmatch(first.lower()) or _AFTER_HYPHEN.fullmatch(second.lower()))


def _mend_cells(lines: list[Line], spelling: _Spelling) -> None:
    """Mends the breaks inside the lines, where a cell's own lines have been joined."""

    def first_half(match: re.Match[str]) -> str:
        halves = _Halves(*match.groups())
        if halves.second in _CONJUNCTIONS:
            return f"{halves.first}- "
        solid = all(halves) and not spelling.keeps_hyphen(halves)
        return halves.first if solid else f"{halves.first}-"

    for index, line in enumerate(lines):
        if INNER_BREAK in line.text:
            lines[index] = line._replace(text=_INNER.sub(first_half, line.text))


def _mend_line_ends(lines: list[Line], indexes: Sequence[int], spelling: _Spelling) -> None:
    """Mends the breaks at the ends of these lines; the last first, since an emptied line goes."""
    for index in reversed(indexes):
        line = lines[index]
        stem, mark = line.text[:-1], line.text[-1]
        following = lines[index + 1] if index + 1 < len(lines) else _NO_LINE
        halves = _halves(line.text, following.text)
        if not _goes_on(mark, halves, following):
            lines[index] = line._replace(text=stem + "-")
            continue
        hyphen = "-" if mark != SOFT_HYPHEN and spelling.keeps_hyphen(halves) else ""
        # In a table, the rest of the row belongs with the wrapped cell.
        end, *rest = [following.text] if "\t" in following.text else following.text.split(None, 1)
        lines[index] = line._replace(text=stem + hyphen + end)
        if rest:
            lines[index + 1] = following._replace(text=rest[0])
        else:
            del lines[index + 1]


def _goes_on(mark: str, halves: _Halves, following: Line) -> bool:
    """Whether the word before this mark goes on in the following line."""
    aside = not following.size or following.text.endswith("\t")
    if aside or not all(halves) or halves.second in _CONJUNCTIONS:
        return False
    return mark != "-" or (halves.first.isalpha() and halves.second.islower())
