"""What the styles, lists and properties of a `.doc` file mean, in the terms of today's Word."""

from collections.abc import Iterator
from typing import NamedTuple

from reader.formats.doc.binary import DocFile, DocPart, DocProperties, number, properties_in, sized
from reader.formats.doc.lists import lists_in_use
from reader.formats.doc.runs import STYLE
from reader.formats.word.lists import LEVELS
from reader.formats.word.translation.writer import ListPlace, RunLook, Writer

# The codes of properties.
DELETED, SYMBOL, RECORD = 0x0800, 0x6A09, 0x6A03
_SWITCHES = {0x0835: "b", 0x0837: "strike", 0x2A53: "dstrike", 0x083C: "vanish"}
_CHARACTER_STYLE, _HEIGHT, _LIFT, _SIZE = 0x4A30, 0x2A48, 0x4845, 0x4A43
_FONT = 0x4A4F
_COLOUR, _OLD_COLOUR, _OLD_WHITE = 0x6870, 0x2A42, b"\x08"
_BACKGROUNDS = (0x2416, 0xC64D, 0x442D, 0xCA71, 0x4866, 0x2A0C)  # a table, shading or a highlight
_OUTLINE_LEVEL, _LIST, _LIST_DEPTH = 0x2640, 0x460B, 0x260A

_AS_STYLE, _UNLIKE_STYLE = b"\x80", b"\x81"  # the values of a switch, beside off and on
_HEIGHTS = {b"\x01": "superscript", b"\x02": "subscript"}
_FONT_NAME_AT = 39  # in a font's record, after its metrics


class _Style(NamedTuple):
    base: int
    heading_level: int
    properties: DocProperties  # of paragraphs and of characters, whose codes differ


class Formatting:
    def __init__(self, file: DocFile, writer: Writer, *, has_backdrops: bool) -> None:
        """With `has_backdrops`, white text may lie on a floating picture or shape."""
        self._has_backdrops = has_backdrops
        self._styles = dict(_styles(file.part(DocPart.STYLES)))
        self._fonts = dict(enumerate(_fonts(file.part(DocPart.FONTS))))
        self._lists = list(lists_in_use(file, writer))

    def of_paragraph(self, direct: DocProperties) -> DocProperties:
        return self._inherited(number(direct.get(STYLE, b""))) | direct

    def heading_level(self, paragraph: DocProperties) -> int:
        style = self._styles.get(number(paragraph.get(STYLE, b"")))
        if style and style.heading_level:
            return style.heading_level
        depth = number(paragraph.get(_OUTLINE_LEVEL, bytes([LEVELS])))
        return depth + 1 if depth < LEVELS else 0

    def list_place(self, paragraph: DocProperties) -> ListPlace | None:
        use = number(paragraph.get(_LIST, b""))
        if not 0 < use <= len(self._lists):
            return None
        return ListPlace(self._lists[use - 1], number(paragraph.get(_LIST_DEPTH, b"")))

    def look(self, direct: DocProperties, paragraph: DocProperties) -> RunLook:
        styled = paragraph
        if _CHARACTER_STYLE in direct:
            styled = _changed(styled, self._inherited(number(direct[_CHARACTER_STYLE])))
        stated = _changed(styled, direct)
        look = {name: "1" for code, name in _SWITCHES.items() if stated.get(code) == b"\x01"}
        if height := _HEIGHTS.get(stated.get(_HEIGHT, b"")):
            look["vertAlign"] = height
        for code, name in ((_SIZE, "sz"), (_LIFT, "position")):
            if code in stated:
                look[name] = str(int.from_bytes(stated[code], "little", signed=True))
        if font := stated.get(SYMBOL) or stated.get(_FONT):
            look["rFonts"] = self._fonts.get(number(font), "")
        if _is_white_on_paper(stated) and not self._has_backdrops:
            look["color"] = "FFFFFF"
        return look

    def _inherited(self, name: int) -> DocProperties:
        lineage: dict[int, _Style] = {}
        while name not in lineage and (style := self._styles.get(name)):
            lineage[name], name = style, style.base
        properties: DocProperties = {}
        for style in reversed(lineage.values()):
            properties = _changed(properties, style.properties)
        return properties


def _changed(before: DocProperties, changes: DocProperties) -> DocProperties:
    """The properties after these changes, where a switch may be set by what it was before."""
    after = before | changes
    for code in _SWITCHES.keys() & changes.keys():
        was_on = before.get(code) == b"\x01"
        relative = {_AS_STYLE: bytes([was_on]), _UNLIKE_STYLE: bytes([not was_on])}
        after[code] = relative.get(changes[code], changes[code])
    return after


def _is_white_on_paper(stated: DocProperties) -> bool:
    is_white = stated.get(_COLOUR) == b"\xff\xff\xff\0" or stated.get(_OLD_COLOUR) == _OLD_WHITE
    return is_white and not any(code in stated for code in _BACKGROUNDS)


def _fonts(data: bytes) -> Iterator[str]:
    at = 4
    for _ in range(number(data)):
        font, at = data[at + 1 : at + 1 + data[at]], at + 1 + data[at]
        yield font[_FONT_NAME_AT:].decode("utf-16-le", "replace").partition("\0")[0]


def _styles(data: bytes) -> Iterator[tuple[int, _Style]]:
    """Each style by its number. A gap in the numbers is stored as a style of no bytes."""
    count, fixed_size, at = number(data, 2), number(data, 4), 2 + number(data)
    for name in range(count):
        stored, at = sized(data, at)
        if stored:
            yield name, _style(stored, fixed_size)


def _style(stored: bytes, fixed_size: int) -> _Style:
    built_in, is_of_paragraphs = number(stored) & 0xFFF, number(stored, 2) & 0xF == 1
    at = fixed_size + 4 + 2 * number(stored, fixed_size)  # past its name
    first, at = sized(stored, at)
    if is_of_paragraphs:  # the paragraph's properties follow a number, and then come the letters'
        second, _ = sized(stored, at + len(first) % 2)
        properties = properties_in(first[2:]) | properties_in(second)
    else:
        properties = properties_in(first)
    # Heading 1 to Heading 9 are the built-in styles 1 to 9, in every language.
    return _Style(number(stored, 2) >> 4, built_in if built_in <= LEVELS else 0, properties)
