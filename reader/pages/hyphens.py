"""Words broken at a line's end are made whole, and spelled as the document spells them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from reader.pages.draft import BREAK, INNER_BREAK, Line

_LETTERS = re.compile(r"[^\W_]+")
_LOWER_WORDS = "".join(
    [c.lower() if c.isalnum() or c in "-_" else " " for c in map(chr, range(256))]
).encode("latin-1")
_INNER = re.compile(rf"(?<![^\W_])([^\W_]*){INNER_BREAK}(?=([^\W_]*))")
_SOFT = "\xad"
_HYPHEN = ord("-")

# "Ein- und Ausgabe", "short- and long-term": the hyphen stands for a word that comes later.
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "sowie", "et", "ou"})
_FIRST_HALVES = re.compile(
    r"non|self|third|well|long|short|full|half|cross|year|high|low|sous|ci|celui|celle|ceux|peut"
    r"|demi|semi|vice|après|avant|dix|vingt|trente|quarante|cinquante|soixante|quatre"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_SECOND_HALVES = re.compile(r"based|free|related|owned|wide|party|term|même|mêmes|dessus|dessous")


def mend_hyphens(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The second half of each broken word moves up to the first. A tab ends a table's row."""
    breaks = [
        [index for index, line in enumerate(lines) if line.text.endswith((BREAK, _SOFT, "-"))]
        for lines in pages
    ]
    halves = [
        _halves(lines[index].text, lines[index + 1].text)
        for lines, indexes in zip(pages, breaks, strict=True)
        for index in indexes
        if index + 1 < len(lines)
    ]
    inner = [
        (number, index)
        for number, lines in enumerate(pages)
        for index, line in enumerate(lines)
        if INNER_BREAK in line.text
    ]
    spelling = _Spelling(pages if halves or inner else (), halves)
    mended = [list(lines) for lines in pages]
    for number, index in inner:
        line = mended[number][index]
        mended[number][index] = line._replace(text=_INNER.sub(spelling.join, line.text))
    return [_mend(lines, indexes, spelling) for lines, indexes in zip(mended, breaks, strict=True)]


class _Spelling:
    def __init__(self, pages: Sequence[Sequence[Line]], halves: list[tuple[str, str]]) -> None:
        self._words = _vocabulary(pages)
        settled = Counter(self._attested(a.lower(), b.lower()) for a, b in halves if a and b)
        # A word processor breaks only at real hyphens; a typesetter breaks anywhere.
        self._breaks_words = settled[False] * 4 >= settled[True]

    def _has(self, word: str) -> bool:
        return word.encode("latin-1", "replace") in self._words

    def _attested(self, first: str, second: str) -> bool | None:
        apart, whole = self._has(f"{first}-{second}"), self._has(first + second)
        return apart if apart != whole else None

    def join(self, halves: re.Match[str]) -> str:
        first, second = halves.groups()
        if second in _CONJUNCTIONS:
            return f"{first}- "
        return first + "-" * (not (first and second) or self.keeps_hyphen(first, second))

    def keeps_hyphen(self, first: str, second: str) -> bool:
        a, b = first.lower(), second.lower()
        attested = self._attested(a, b)
        if attested is not None:
            return attested
        if not (a + b).isalpha() or first[-1].isupper() != second[0].isupper() or len(a) == 1:
            return True
        if _FIRST_HALVES.fullmatch(a) or _SECOND_HALVES.fullmatch(b):
            return True
        both_words = (
            min(len(a), len(b)) > 3 and self._has(a) and self._has(b) and not self._has(a + b)
        )
        return both_words or not self._breaks_words


def _vocabulary(pages: Sequence[Sequence[Line]]) -> set[bytes]:
    """In lower case, and as Latin-1 bytes, which are cut into words several times faster."""
    text = " ".join([line.text for lines in pages for line in lines])
    # The halves of a broken word are kept together: they are no evidence of being words.
    data = text.replace(f"{BREAK} ", "_").replace(INNER_BREAK, "_").encode("latin-1", "replace")
    words = set(data.translate(_LOWER_WORDS).split())
    chains = [word.split(b"-") for word in words if _HYPHEN in word]
    return words | {b"-".join(pair) for parts in chains for pair in pairwise(parts)}


def _halves(line: str, following: str) -> tuple[str, str]:
    first, second = _LETTERS.match(line[-2:-60:-1]), _LETTERS.match(following)
    return first[0][::-1] if first else "", second[0] if second else ""


def _mend(lines: list[Line], breaks: list[int], spelling: _Spelling) -> list[Line]:
    emptied = []
    for index in reversed(breaks):
        line = lines[index]
        stem, mark = line.text[:-1], line.text[-1]
        following = lines[index + 1] if index + 1 < len(lines) else Line("", 0, 0)
        first, second = _halves(line.text, following.text)
        broken = first and second and (mark != "-" or (first.isalpha() and second.islower()))
        aside = not following.size or following.text.endswith("\t")
        if not broken or second in _CONJUNCTIONS or aside:
            lines[index] = line._replace(text=stem + "-")
            continue
        hyphen = "-" if mark != _SOFT and spelling.keeps_hyphen(first, second) else ""
        # In a table, the rest of the row belongs with the wrapped cell.
        end, *rest = [following.text] if "\t" in following.text else following.text.split(None, 1)
        lines[index] = line._replace(text=stem + hyphen + end)
        lines[index + 1] = following._replace(text="".join(rest))
        if not rest:
            emptied.append(index + 1)
    for index in emptied:
        del lines[index]
    return lines
