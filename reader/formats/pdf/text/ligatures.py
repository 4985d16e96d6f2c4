"""Ligatures that a font names, as `f_f_i`, but maps to no letters: "office" would be "o ce".

pdfium gives such a glyph's code in place of a letter, and does not tell its name; pypdf does.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from reader.formats.pdf.source.characters import Characters

FORM_DEPTH = 3  # form objects inside each other whose fonts are sought

# Fonts give their ligatures the codes that no letter has. A ligature stands in a word.
_CODE = r"[\x01-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]"
_IN_A_WORD = re.compile(rf"{_CODE}(?:(?<=[^\W\d_]{{2}}.)|(?=[^\W\d_]{{2}}))")
_LIGATURE = re.compile(r"/([A-Za-z](?:_[A-Za-z])+)(?:\.\w+)?")
_SUBSET = re.compile(r"^/?(?:[A-Z]{6}\+)?")

_Glyph = tuple[str, int]  # a font's name, and a code in it


class Ligatures:
    """The ligatures of one file, which is parsed only if a page needs it. It must be closed."""

    def __init__(self, path: Path) -> None:
        self._path, self._opened = path, ExitStack()

    def close(self) -> None:
        self._opened.close()

    def on_page(self, index: int, characters: Characters) -> dict[int, str]:
        """The letters of each such ligature on the page, by the index of its character."""
        text = characters.text
        codes = [match.start() for match in _IN_A_WORD.finditer(text)]
        if not (unmapped := characters.lacking_a_map(codes)):
            return {}
        try:
            named = dict(_named_in(self._pages[index]))
        except Exception:  # pypdf fails in many ways on files that pdfium mends
            return {}
        names = (font.decode("latin-1").rstrip("\0") for font in characters.fonts(unmapped))
        fonts = (_SUBSET.sub("", name) for name in names)
        glyphs = {at: (font, ord(text[at])) for at, font in zip(unmapped, fonts, strict=True)}
        return {at: named[glyph] for at, glyph in glyphs.items() if glyph in named}

    @cached_property
    def _pages(self) -> Any:
        from pypdf import PdfReader

        return PdfReader(self._opened.enter_context(self._path.open("rb"))).pages


def _named_in(owner: Any, depth: int = 0) -> Iterator[tuple[_Glyph, str]]:
    """The ligatures in the fonts of a page or a form object."""
    resources = _entry(owner, "/Resources")
    for font in _entry(resources, "/Font").values():
        yield from _named_by(font.get_object())
    if depth < FORM_DEPTH:
        for form in _entry(resources, "/XObject").values():
            yield from _named_in(form.get_object(), depth + 1)


def _named_by(font: Any) -> Iterator[tuple[_Glyph, str]]:
    """The ligatures among a font's differences: a list of codes, each followed by glyphs' names."""
    name, code = _SUBSET.sub("", str(_entry(font, "/BaseFont"))), 0
    for item in _entry(_entry(font, "/Encoding"), "/Differences"):
        if isinstance(item, int):
            code = item
            continue
        if ligature := _LIGATURE.fullmatch(str(item)):
            yield (name, code), ligature[1].replace("_", "")
        code += 1


def _entry(owner: Any, key: str) -> Any:
    """A dictionary's entry; an empty one if there is none. Unlike `get`, it follows references."""
    return owner[key] if isinstance(owner, dict) and key in owner else {}
