"""Whether a page's text can be trusted, or the page is garbled, a scan or a picture."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.thresholds import (
    GARBLED,
    GARBLED_UNMAPPED,
    LARGE_PICTURE,
    LEAST_MISREAD,
    LEAST_SAMPLE,
    MISREAD,
    MISREAD_AS_FULL_WIDTH,
    PAGE_MARGIN,
    TELLING_AMOUNTS,
    WHOLE_PAGE,
)
from reader.language.small_words import has_common_words
from reader.pages.document import PageState
from reader.pages.draft import BREAK, Line

SAMPLE = 200  # characters of a page that are looked at
THUMBNAIL = 1000  # pixels, on its long side
INK = 180  # of 255: a darker shade of grey is print

_DARK_OR_LIGHT = b"x" * INK + b"." * (256 - INK)  # for each shade
_LATIN = re.compile(r"[A-Za-zÀ-ž]")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1fff\u3000-\ud7ff\uff00-\uffef]")
_FULL_WIDTH = re.compile(r"[Ａ-Ｚａ-ｚⅠ-Ⅻ]")  # what Japanese scanners make of print on its side
_MISREAD = re.compile(
    rf"""(?x)
      [^\W\d_][015][^\W\d_]{{2}} | [^\W\d_]{{2}}[015][^\W\d_]  # P0RT: a digit for a letter
    | \d[OoIlSB]?[.,](?:\d[OoIlS]|[OoIlS]\d|[Oo]{{2}})(?!\w)    # 7,6O: a letter for a digit
    | [a-z][A-Z][a-z]?[A-Z]                                     # capitals amid a word
    | [^\W_][\\{{}}|<>!;][^\W_] | [\^~¬�]                       # specks and broken letters
    | {_OTHER_SCRIPT.pattern}
    """
)
_AMOUNT = re.compile(r"(?<!\S)-?\d[\d'’.,]*[.,]\d\d(?!\S)")
_STROKES = re.compile(rb"x\.{1,10}(?:x{1,8}\.{1,10}){6}")


def is_garbled(characters: Characters) -> bool:
    """Whether the page's characters are not the letters that it shows."""
    text = characters.text
    sample = "".join(text[:: len(text) // SAMPLE + 1].split()).replace(BREAK, "")
    unprintable = 0 if sample.isprintable() else sum(not c.isprintable() for c in sample)
    wrong = (unprintable + sample.count("\ufffd")) / max(len(sample), LEAST_SAMPLE)
    doubtful = wrong > GARBLED or _may_be_glyph_numbers(characters, sample, wrong)
    # Old TeX files have no map, and read right all the same.
    return doubtful and not has_common_words(text)


def _may_be_glyph_numbers(characters: Characters, sample: str, wrong: float) -> bool:
    """Whether the fonts lack a map, so that the numbers of their glyphs are taken for letters."""
    if len(sample) <= LEAST_SAMPLE or not characters.unmapped():
        return False
    if wrong > GARBLED_UNMAPPED:
        return True
    return sum(map(str.isalpha, sample)) * 2 > len(sample) and not _spells_amounts(characters)


def _spells_amounts(characters: Characters) -> bool:
    """Whether fonts without a map give amounts, as in a ledger, which has few common words."""
    starts = [match.start() for match in _AMOUNT.finditer(characters.text)]
    return len(characters.lacking_a_map(starts)) >= TELLING_AMOUNTS


def state_of_ocr_layer(text: str) -> PageState:
    """What a page is whose text a scanner recognised: "garbled" if it is better recognised anew."""
    words = text.split()
    is_latin = len(_LATIN.findall(text)) > len(_OTHER_SCRIPT.findall(text))
    # A new recognition would turn a sound text in another script into nonsense.
    sign, share = (_MISREAD, MISREAD) if is_latin else (_FULL_WIDTH, MISREAD_AS_FULL_WIDTH)
    misread = sum(1 for word in words if sign.search(word))
    return "garbled" if misread >= max(LEAST_MISREAD, share * len(words)) else "ocr"


def may_hide_text(covered: float, lines: Sequence[Line]) -> bool:
    """Whether pictures that cover this share of a page may hold more than its few lines do."""
    # Beside text, only a picture over much of the page counts: a logo hides nothing.
    return covered > (LARGE_PICTURE if lines else 0)


def has_text_in_its_body(lines: Sequence[Line], height: float) -> bool:
    """Whether any line stands between the top and bottom margins, where a scanner adds none."""
    if not height:
        return False
    return any(line.size and PAGE_MARGIN < line.y / height < 1 - PAGE_MARGIN for line in lines)


def scan_or_picture(pdf: Any, index: int, covered: float) -> PageState:
    """What a page is that has no text, and of which pictures cover this share."""
    return "scan" if covered > WHOLE_PAGE or _shows_print(pdf, index) else "picture"


def _shows_print(pdf: Any, index: int) -> bool:
    """Whether thin strokes stand side by side somewhere, as in words and not in an emblem."""
    with closing(pdf[index]) as page:
        bitmap = page.render(scale=THUMBNAIL / max(page.get_size()), grayscale=True)
    return bool(_STROKES.search(bytes(bitmap.buffer).translate(_DARK_OR_LIGHT)))
