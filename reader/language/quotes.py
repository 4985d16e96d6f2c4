"""Where a quotation stands in a text, however the two were typed or typeset.

Letters and digits find the candidates. A candidate then has to agree in all that changes a
meaning without being a letter: signs, the punctuation of numbers, where words begin and end.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from reader.language.folding import CharacterTable, plain

Span = tuple[int, int]

_SYMBOLS = "%‰$€£¥₹<>≤≥=≠±+"

_BLOCK = 128  # characters whose letters are counted together
_LONGEST_HOST = 80  # characters of an address that are looked at
_CONTEXT = 12  # characters on each side of a candidate, which show whether a word ends there

_LETTER = re.compile(r"[^\W_]+")
_GAP = re.compile(r"[\W_]+")
_SYMBOL = re.compile(f"[{_SYMBOLS}]")
# What a number carries in front: a minus, a bare decimal point, an accountant's bracket.
_SIGN = re.compile(r"(?:-(?=[$€£¥₹]?\Z)|(?<!\.)\.\Z)")
_BRACKET = re.compile(r"\([\s$€£¥₹]*\Z")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_NUMBER_BEFORE = re.compile(r"\d[.,'/:]\Z")
_IN_HOST = re.compile(r"(?:@|://|www\.)[\w.-]*\Z")  # the text before a gap
_BOUND = re.compile(r"\w[-‐‑]\w")
_GOES_ON = re.compile(r"[^\W_]|'t\b")
_NUMBER_GOES_ON = re.compile(r"[.,'/:]\d")
_LETTERS = CharacterTable(lambda character: _GAP.sub("", plain(character)))


def letters(text: str) -> str:
    """The letters and digits of `plain(text)`."""
    return text.translate(_LETTERS)


def locate(text: str, quote: str) -> list[Span]:
    """The spans of `text` where the quote stands, in order, from its first letter to its last."""
    return list(Quotable(text, letter_blocks(text)).find(quote))


def letter_blocks(text: str) -> list[str]:
    """The letters of each block of the text. Their counts lead back from a letter to its offset."""
    return [letters(text[at : at + _BLOCK]) for at in range(0, len(text), _BLOCK)]


class Quotable:
    """A text made ready for many look-ups."""

    def __init__(self, text: str, blocks: Sequence[str]) -> None:
        self.text = text
        self.letters = "".join(blocks)
        self._counts = [0, *accumulate(map(len, blocks))]

    def find(self, quote: str, *, in_compounds: bool = False) -> Iterator[Span]:
        """The quote's spans. With `in_compounds`, "exclusive" also stands in "non-exclusive"."""
        needle, quoted = letters(quote), plain(quote)
        wording, gaps = _wording(quoted), _LETTER.split(quoted)
        is_negative = _is_negative(gaps[0], needle, gaps[-1])
        found = self.letters.find(needle) if needle else -1
        while found >= 0:
            start, end = self.offset(found), self.offset(found + len(needle) - 1) + 1
            before = plain(self.text[max(start - _CONTEXT, 0) : start])
            after = plain(self.text[end : end + _CONTEXT])
            if (
                _begins(before, needle[0], gaps[0])
                and _ends(needle[-1], after, gaps[-1])
                and (in_compounds or not _hyphenated(self.text, start, end))
                and (in_compounds or _is_negative(before, needle, after) == is_negative)
                and _wording(plain(self.text[start:end])) == wording
            ):
                yield start, end
            found = self.letters.find(needle, found + 1)

    def offset(self, place: int) -> int:
        """Where in the text the letter at this place of `letters` stands."""
        block = bisect_right(self._counts, place) - 1
        characters = self.text[block * _BLOCK : (block + 1) * _BLOCK]
        counts = list(accumulate(map(len, map(_LETTERS.__getitem__, map(ord, characters)))))
        return block * _BLOCK + bisect_right(counts, place - self._counts[block])


def _wording(text: str) -> str:
    """The text from its first letter to its last, with only what carries meaning in each gap."""
    return _GAP.sub(_meaning_of_gap, text)


def _meaning_of_gap(gap: re.Match[str]) -> str:
    text, (start, end) = gap.string, gap.span()
    if start == 0 or end == len(text):
        return ""
    if gap[0].rstrip() == "-" and _IN_HOST.search(text, max(start - _LONGEST_HOST, 0), start):
        return "-"  # "anvil-works.ch" is another address than "anvilworks.ch"
    if not text[end].isdigit():
        return _symbols(gap[0])
    if text[start - 1].isdigit():
        marks = "".join(gap[0].replace("'", "").replace('"', "").split())
        return marks or ("" if _THOUSANDS.match(text, end) else " ")
    # A lone hyphen or dot after a letter joins: "COVID-19", "art.5".
    sign = "" if len(gap[0]) == 1 else _sign(gap[0])
    bracket = "(" if _BRACKET.search(gap[0]) else ""
    return _symbols(gap[0]) + sign + bracket


def _sign(gap: str) -> str:
    """The minus or decimal point at the end of a gap before a number. Two hyphens are a dash."""
    found = _SIGN.search(gap)
    return found[0] if found and not gap.endswith("--") else ""


def _begins(before: str, first: str, quoted_gap: str) -> bool:
    """Whether a word begins here, behind the signs and symbols that the quote puts in front."""
    if before[-1:].isalnum() or (first.isdigit() and not _has_same_sign(before, quoted_gap)):
        return False
    return _symbols(_LETTER.split(before)[-1]).endswith(_symbols(quoted_gap))


def _has_same_sign(before: str, quoted_gap: str) -> bool:
    """Whether a number begins after `before`, with the sign that the quote gives it."""
    if _NUMBER_BEFORE.search(before):
        return False
    gap = _LETTER.split(before)[-1]
    joins_a_word = len(gap) == 1 and before != gap  # "COVID-19"
    return _sign(quoted_gap) in (("", gap) if joins_a_word else (_sign(gap),))


def _ends(last: str, after: str, quoted_gap: str) -> bool:
    """Whether a word or a number ends here, before the symbols that the quote puts after it."""
    if _GOES_ON.match(after) or (last.isdigit() and _NUMBER_GOES_ON.match(after)):
        return False
    return _symbols(_LETTER.split(after)[0]).startswith(_symbols(quoted_gap))


def _is_negative(before: str, inside: str, after: str) -> bool:
    """Whether these letters are one number alone in brackets, as accountants write a loss."""
    closes = after.lstrip(" %").startswith(")")
    return inside.isdigit() and closes and bool(_BRACKET.search(before))


def _hyphenated(text: str, start: int, end: int) -> bool:
    """Whether a hyphen binds the span to another word. Folded text cannot tell it from a dash."""
    return bool(_BOUND.fullmatch(text, max(start - 2, 0), start + 1) or _BOUND.match(text, end - 1))


def _symbols(gap: str) -> str:
    return "".join(_SYMBOL.findall(gap))
