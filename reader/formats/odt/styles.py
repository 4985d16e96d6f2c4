"""What an OpenDocument file's styles say of its text and lists, in Word's terms."""

from collections.abc import Iterator
from functools import cache

from reader.formats.word.lists import LEVELS
from reader.formats.word.markup import Element, integer
from reader.formats.word.numerals import FORMS_BY_SAMPLE
from reader.formats.word.translation.writer import NumberStyle, RunLook

_ODF = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}"
OFFICE, STYLE, TABLE, TEXT = map(_ODF.format, ("office", "style", "table", "text"))
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_FO = _ODF.format("xsl-fo-compatible")

_FORMS = FORMS_BY_SAMPLE | {"": "none"}
_FLOATING = "boolean(//@*[local-name()='anchor-type' and . != 'as-char'])"  # pictures and shapes
_BULLET = NumberStyle("bullet", "•")


class OdtStyles:
    """The styles of some XML parts. Of two with one name, that of the later part counts."""

    def __init__(self, *parts: Element) -> None:
        styles = (style for part in parts for style in part.iter(STYLE + "style"))
        self._styles = {(s.get(STYLE + "family"), s.get(STYLE + "name")): s for s in styles}
        lists = (style for part in parts for style in part.iter(TEXT + "list-style"))
        self._lists = {style.get(STYLE + "name"): style for style in lists}
        self.outline = _levels(next(parts[0].iter(TEXT + "outline-style"), ()))
        self._has_backdrops = any(part.xpath(_FLOATING) for part in parts)
        self.look = cache(self._look)

    def list_levels(self, name: str | None) -> list[NumberStyle]:
        return _levels(self._lists.get(name, ()))

    def list_of(self, paragraph_style: str | None) -> str | None:
        """The list style that a paragraph's style names; "" where it switches numbers off."""
        lineage = self._lineage("paragraph", paragraph_style)
        names = (style.get(STYLE + "list-style-name") for style in lineage)
        return next((name for name in names if name is not None), None)

    def _look(self, family: str, name: str | None) -> RunLook:
        stated: dict[str, str] = {}
        for style in reversed(list(self._lineage(family, name))):
            for properties in style:
                stated |= properties.attrib
        if self._has_backdrops:  # the file has no layout to tell whether white text lies on one
            stated.pop(_FO + "color", None)
        return _in_words_terms(stated)

    def _lineage(self, family: str, name: str | None) -> Iterator[Element]:
        """The style, then those that it inherits from."""
        seen = set()
        while name not in seen and (style := self._styles.get((family, name))) is not None:
            seen.add(name)
            yield style
            name = style.get(STYLE + "parent-style-name")


def _in_words_terms(stated: dict[str, str]) -> RunLook:
    look = {}
    if display := stated.get(TEXT + "display"):
        look["vanish"] = "1" if display == "none" else "0"
    if line := stated.get(STYLE + "text-line-through-style"):
        look["strike"] = "0" if line == "none" else "1"
    if weight := stated.get(_FO + "font-weight"):
        look["b"] = "1" if weight == "bold" else "0"
    if position := stated.get(STYLE + "text-position"):
        look["vertAlign"] = _height(position.split()[0])
    if font := stated.get(STYLE + "font-name"):
        look["rFonts"] = font.rstrip("0123456789")  # a font that is declared twice gets a number
    if (size := stated.get(_FO + "font-size", "")).endswith("pt"):
        look["sz"] = size
    for name, colour in (("color", "color"), ("shd", "background-color")):
        if (written := stated.get(_FO + colour, "")).startswith("#"):
            look[name] = written[1:]
    return look


def _height(position: str) -> str:
    """Word's name for "super", "sub" or a percentage of the type's height."""
    if position == "sub" or position.startswith("-"):
        return "subscript"
    return "baseline" if position == "0%" else "superscript"


def _levels(list_style: Element) -> list[NumberStyle]:
    by_depth = {integer(level.get(TEXT + "level")) - 1: level for level in list_style}
    return [_number_style(by_depth.get(depth), depth) for depth in range(LEVELS)]


def _number_style(level: Element, depth: int) -> NumberStyle:
    if level is None or (form := level.get(STYLE + "num-format")) is None:
        return _BULLET
    shown = range(max(depth - integer(level.get(TEXT + "display-levels"), 1) + 1, 0), depth + 1)
    counts = ".".join(f"%{outer + 1}" for outer in shown) if form else ""
    pattern = level.get(STYLE + "num-prefix", "") + counts + level.get(STYLE + "num-suffix", "")
    start = integer(level.get(TEXT + "start-value"), 1)
    return NumberStyle(_FORMS.get(form, "decimal"), pattern, start)
