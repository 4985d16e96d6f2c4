"""The one form in which two spellings of a text are equal."""

import re
import unicodedata
from collections.abc import Callable

MARKS = {
    **dict.fromkeys("‐‑‒–—―−﹣－", "-"),
    **dict.fromkeys("`´‘’‚‛‹›ʼ′", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
}
LETTERS = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ς": "σ", "⁄": "/"}
# Accents, Hebrew and Arabic vowel points, and characters that show nothing.
UNSEEN = (
    "[\xad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
GROUPING_SPACES = "\u00a0\u2007\u2009\u202f"

_MARKS, _LETTERS = str.maketrans(MARKS), str.maketrans(LETTERS)
_EVEN = {
    # Dashes and quote marks stay, since patterns tell them from hyphens and apostrophes.
    **{mark: usual for mark, usual in MARKS.items() if usual != '"' and mark not in "–—‚‹›"},
    **dict.fromkeys(GROUPING_SPACES, "\u00a0"),
    **dict.fromkeys("\u2002\u2003\u2004\u2005\u2006\u2008\u200a\u200b\u3000", " "),
    "\xad": "-",
}


class CharacterTable(dict[int, str]):
    """A `str.translate` table that fills itself, so each character is looked up once."""

    def __init__(self, form_of: Callable[[str], str]) -> None:
        self._form_of = form_of

    def __missing__(self, code: int) -> str:
        self[code] = form = self._form_of(chr(code))
        return form


_FOLDED = CharacterTable(lambda character: unaccented(character).lower().translate(_LETTERS))


def unaccented(text: str) -> str:
    """The text as `plain` gives it, but with its capitals."""
    parts = unicodedata.normalize("NFKD", text.translate(_MARKS))
    return re.sub(UNSEEN, "", parts).translate(_LETTERS)


def plain(text: str) -> str:
    """The text in lower case, without accents or ligatures, with one dash and one apostrophe."""
    return text.lower().replace("`", "'") if text.isascii() else text.translate(_FOLDED)


def fold(text: str) -> str:
    """The text as `plain` gives it, without white space around it."""
    return plain(text).strip()


def even(text: str) -> str:
    """The text with its apostrophes, hyphens and spaces made alike, and every offset kept."""
    for variant, usual in _EVEN.items():
        text = text.replace(variant, usual)
    return text
