"""Where a quotation stands in a text, however the two were typed or typeset.

Letters and digits find the candidates. A candidate then has to agree in all that changes a
meaning without being a letter: signs, the punctuation of numbers, where words begin and end.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from reader.language.folding import plain

Span = tuple[int, int]

_SYMBOLS = "%‰$€£¥₹<>≤≥=≠±+"

_BLOCK = 128
_CONTEXT = 12

_LETTER = re.compile(r"[^\W_]+")
_GAP = re.compile(r"[\W_]+")
_SYMBOL = re.compile(f"[{_SYMBOLS}]")
# What a number carries in front: a minus, a bare decimal point, an accountant's bracket.
_SIGN = re.compile(r"(?:-(?=[$€£¥₹]?\Z)|(?<!\.)\.\Z)")
_BRACKET = re.compile(r"\([\s$€£¥₹]*\Z")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_NUMBER_BEFORE = re.compile(r"\d[.,'/:]\Z")
_BOUND = re.compile(r"\w[-‐‑]\w")
_GOES_ON = re.compile(r"[^\W_]|'t\b")
_NUMBER_GOES_ON = re.compile(r"[.,'/:]\d")


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = form = _GAP.sub("", plain(chr(code)))
        return form


_LETTERS = _Letters()


def letters(text: str) -> str:
    """The letters and digits of `plain(text)`."""
    return text.translate(_LETTERS)


def locate(text: str, quote: str) -> list[Span]:
    """The spans of `text` where the quote stands, in order, from its first letter to its last."""
    return list(Quotable(text, letter_blocks(text)).find(quote))


def letter_blocks(text: str) -> list[str]:
    """Letters are counted by the block, so that a place among them leads back to the text."""
    return [letters(text[at : at + _BLOCK]) for at in range(0, len(text), _BLOCK)]


class Quotable:
    """A text made ready for many look-ups."""

    def __init__(self, text: str, blocks: Sequence[str]) -> None:
        self.text = text
        self.letters = "".join(blocks)
        self._counts = [0, *accumulate(map(len, blocks))]

    def find(self, quote: str, *, in_compounds: bool = False) -> Iterator[Span]:
        """With `in_compounds`, "exclusive" also stands in "non-exclusive"."""
        needle, quoted = letters(quote), plain(quote)
        reading, gaps = _reading(quoted), _LETTER.split(quoted)
        found = self.letters.find(needle) if needle else -1
        while found >= 0:
            start, end = self.offset(found), self.offset(found + len(needle) - 1) + 1
            before = plain(self.text[max(start - _CONTEXT, 0) : start])
            after = plain(self.text[end : end + _CONTEXT])
            if (
                _begins(before, needle[0], gaps[0])
                and _ends(needle[-1], after, gaps[-1])
                and (in_compounds or not _hyphenated(self.text, start, end))
                and _reading(plain(self.text[start:end])) == reading
            ):
                yield start, end
            found = self.letters.find(needle, found + 1)

    def offset(self, place: int) -> int:
        """Where in the text the letter at this place of `letters` stands."""
        block = bisect_right(self._counts, place) - 1
        characters = self.text[block * _BLOCK : (block + 1) * _BLOCK]
        counts = list(accumulate(map(len, map(_LETTERS.__getitem__, map(ord, characters)))))
        return block * _BLOCK + bisect_right(counts, place - self._counts[block])


def _reading(text: str) -> str:
    """From the first letter to the last, keeping of each gap only what carries meaning."""

    def kept(gap: re.Match[str]) -> str:
        start, end = gap.span()
        if start == 0 or end == len(text):
            return ""
        if not text[end].isdigit():
            return _symbols(gap[0])
        if text[start - 1].isdigit():
            marks = "".join(gap[0].replace("'", "").replace('"', "").split())
            return marks or ("" if _THOUSANDS.match(text, end) else " ")
        # A lone hyphen or dot after a letter joins: "COVID-19", "art.5".
        sign = "" if len(gap[0]) == 1 else _sign(gap[0])
        return _symbols(gap[0]) + sign + ("(" if _BRACKET.search(gap[0]) else "")

    return _GAP.sub(kept, text)


def _sign(gap: str) -> str:
    found = _SIGN.search(gap)
    return found[0] if found and not gap.endswith("--") else ""


def _begins(before: str, first: str, quoted: str) -> bool:
    """Whether a word begins here, behind the signs and symbols that the quote puts in front."""
    if before[-1:].isalnum():
        return False
    gap = _LETTER.split(before)[-1]
    if first.isdigit():
        joins = len(gap) == 1 and before != gap
        if _NUMBER_BEFORE.search(before):
            return False
        if not joins and _sign(quoted) != _sign(gap):
            return False
        if joins and _sign(quoted) not in ("", gap):
            return False
    return _symbols(gap).endswith(_symbols(quoted))


def _ends(last: str, after: str, quoted: str) -> bool:
    if _GOES_ON.match(after) or (last.isdigit() and _NUMBER_GOES_ON.match(after)):
        return False
    return _symbols(_LETTER.split(after)[0]).startswith(_symbols(quoted))


def _hyphenated(text: str, start: int, end: int) -> bool:
    """Judged on the text as it is: a hyphen binds two words, whereas a dash parts them."""
    return bool(_BOUND.fullmatch(text, max(start - 2, 0), start + 1) or _BOUND.match(text, end - 1))


def _symbols(gap: str) -> str:
    return "".join(_SYMBOL.findall(gap))
