"""Where a quotation stands in a text, however the two were typed or typeset.

Letters and digits find the candidates. A candidate then has to agree in all that changes a
meaning without being a letter: the punctuation of numbers, signs, and where its words begin and end.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

Span = tuple[int, int]

_DASHES = "‐‑‒–—―−﹣－"
_QUOTE_MARKS = "\"'`´‘’‚‛“”„‟«»‹›ʼ′″"
_SPELLED_OUT = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "⁄": "/"}
_SYMBOLS = "%‰$€£¥₹<>≤≥=≠±+"

_GAP = re.compile(r"[\W_]+")
_SYMBOL = re.compile(f"[{_SYMBOLS}]")
# What a number carries in front: a minus, a bare decimal point, an accountant's bracket.
_SIGN = re.compile(r"(?:-(?=[$€£¥₹]?$)|(?<!\.)\.$)")
_BRACKET = re.compile(r"\([\s$€£¥₹]*$")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_BEGUN_BEFORE = re.compile(r"(?:[^\W_]|[^\W_]-)$")
_NUMBER_BEFORE = re.compile(r"\d[.,'/:]$")
_GOES_ON = re.compile(r"[^\W_]|-[^\W_]|'t\b")
_NUMBER_GOES_ON = re.compile(r"[.,'/:]\d")


class _Plain(dict[int, str]):
    """A `str.translate` table that fills itself, so each character is looked up once."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _DASHES:
            form = "-"
        elif character in _QUOTE_MARKS:
            form = "'"
        else:
            parts = unicodedata.normalize("NFKD", character).casefold()
            form = "".join(
                _SPELLED_OUT.get(part, part)
                for part in parts
                if not unicodedata.combining(part) and unicodedata.category(part) != "Cf"
            )
        self[code] = form
        return form


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = form = _GAP.sub("", _PLAIN[code])
        return form


_PLAIN = _Plain()
_LETTERS = _Letters()


def plain(text: str) -> str:
    """In lower case, without accents or ligatures, with one kind of dash and of quote mark."""
    return text.translate(_PLAIN)


def letters(text: str) -> str:
    """The letters and digits of `plain(text)`. A text can only hold a quote if these do."""
    return text.translate(_LETTERS)


def locate(text: str, quote: str) -> list[Span]:
    """The spans of `text` where the quote stands, in order, from its first letter to its last."""
    wanted = _reading(plain(quote).strip())
    return [span for span in _candidates(text, quote) if _agrees(text, span, quote, wanted)]


def _candidates(text: str, quote: str) -> Iterator[Span]:
    needle, haystack = letters(quote), letters(text)
    found = haystack.find(needle) if needle else -1
    if found < 0:
        return
    counts = list(accumulate(map(len, map(_LETTERS.__getitem__, map(ord, text)))))
    while found >= 0:
        yield bisect_right(counts, found), bisect_right(counts, found + len(needle) - 1) + 1
        found = haystack.find(needle, found + 1)


def _reading(text: str) -> str:
    """From the first letter to the last, keeping of each gap only what carries meaning."""

    def kept(gap: re.Match[str]) -> str:
        start, end = gap.span()
        if start == 0 or end == len(text):
            return ""
        if not text[end].isdigit():
            return "".join(_SYMBOL.findall(gap[0]))
        if text[start - 1].isdigit():
            marks = "".join(gap[0].replace("'", "").split())
            return marks or ("" if _THOUSANDS.match(text, end) else " ")
        # A lone hyphen or dot after a letter joins: "COVID-19", "art.5".
        sign = "" if len(gap[0]) == 1 else _sign(gap[0])
        return "".join(_SYMBOL.findall(gap[0])) + sign + ("(" if _BRACKET.search(gap[0]) else "")

    return _GAP.sub(kept, text)


def _sign(gap: str) -> str:
    found = _SIGN.search(gap)
    return found[0] if found and not gap.endswith("--") else ""


def _agrees(text: str, span: Span, quote: str, wanted: str) -> bool:
    start, end = span
    inside = plain(text[start:end])
    if _reading(inside) != wanted:
        return False
    before, after = plain(text[max(start - 12, 0) : start]), plain(text[end : end + 12])
    gaps = re.split(r"[^\W_]+", plain(quote))
    return _begins(before, inside[0], gaps[0]) and _ends(inside[-1], after, gaps[-1])


def _begins(before: str, first: str, quoted: str) -> bool:
    """Whether a word begins here, behind the signs and symbols that the quote puts in front."""
    if _BEGUN_BEFORE.search(before):
        return False
    gap = re.split(r"[^\W_]", before)[-1]
    if first.isdigit():
        joined = gap == "." and before != gap
        if _NUMBER_BEFORE.search(before) or _sign(quoted) != ("" if joined else _sign(gap)):
            return False
    return "".join(_SYMBOL.findall(gap)).endswith("".join(_SYMBOL.findall(quoted)))


def _ends(last: str, after: str, quoted: str) -> bool:
    if _GOES_ON.match(after) or (last.isdigit() and _NUMBER_GOES_ON.match(after)):
        return False
    gap = re.split(r"[^\W_]", after)[0]
    return "".join(_SYMBOL.findall(gap)).startswith("".join(_SYMBOL.findall(quoted)))
