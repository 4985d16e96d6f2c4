"""The streams of a `.doc` file, and the few kinds of structure that all their parts are made of."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import olefile  # type: ignore[import-untyped]

from reader.formats.word.package import Damaged

DocProperties = dict[int, bytes]
"""The operands of some text's formatting, by the code of each property (its `sprm`)."""

_WORD_97 = 0xC1  # the oldest version that is read
_ENCRYPTED, _IN_TABLE_1 = 0x0100, 0x0200  # flags of the file
_STORY_LENGTHS_AT, _DIRECTORY_AT = 0x4C, 0x9A
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)  # by a code's top three bits; None states its own
TABLE_DEFINITION = 0xD608  # states its size in two bytes


class DocPart(IntEnum):
    """The structures that are read, by their place in the file's directory."""

    STYLES = 1
    FOOTNOTE_MARKS = 2
    FOOTNOTES = 3
    COMMENT_MARKS = 4
    COMMENTS = 5
    MARGINS = 11
    CHARACTER_FORMATS = 12
    PARAGRAPH_FORMATS = 13
    FONTS = 15
    PIECES = 33
    ENDNOTE_MARKS = 46
    ENDNOTES = 47
    LISTS = 73
    LIST_USES = 74


class Stories(NamedTuple):
    """Where each kind of text lies among the file's characters."""

    main: range
    footnotes: range
    margins: range
    macros: range
    comments: range
    endnotes: range
    text_boxes: range
    text_boxes_in_margins: range


class DocFile:
    def __init__(self, path: Path) -> None:
        with olefile.OleFileIO(str(path)) as streams:
            if not streams.exists("WordDocument"):
                raise Damaged("needs a password, or is no Word file. Save it from Word as .docx.")
            self.main: bytes = streams.openstream("WordDocument").read()
            if number(self.main, 2) < _WORD_97:
                raise Damaged("is from Word 95 or earlier. Save it from Word as .docx.")
            if (flags := number(self.main, 10)) & _ENCRYPTED:
                raise Damaged("needs a password. Save it from Word without one.")
            self._table = streams.openstream("1Table" if flags & _IN_TABLE_1 else "0Table").read()
            self.data: bytes = streams.openstream("Data").read() if streams.exists("Data") else b""
        lengths = struct.unpack_from(f"<{len(Stories._fields)}I", self.main, _STORY_LENGTHS_AT)
        ends = list(accumulate(lengths))
        self.stories = Stories(*map(range, [0, *ends], ends))

    def part(self, part: DocPart, *, and_after: bool = False) -> bytes:
        """A structure's bytes. A list's levels follow it, outside its stated size."""
        start, size = struct.unpack_from("<II", self.main, _DIRECTORY_AT + 8 * part)
        return bytes(self._table[start : None if and_after and size else start + size])


def number(data: bytes, at: int = 0, size: int = 2) -> int:
    """The unsigned number of `size` bytes at this place; 0 past the end."""
    return int.from_bytes(data[at : at + size], "little")


def sized(data: bytes, at: int, unit: int = 1) -> tuple[bytes, int]:
    """The bytes that follow their count of two bytes, in units of so many; and where they end."""
    end = at + 2 + unit * number(data, at)
    return data[at + 2 : end], end


def sized_text(data: bytes, at: int) -> tuple[str, int]:
    """The text that follows its count of characters, and where it ends."""
    text, end = sized(data, at, unit=2)
    return text.decode("utf-16-le", "replace"), end


def split_table(data: bytes, entry_size: int) -> tuple[list[int], list[bytes]]:
    """The usual table of the format (a `Plc`): n + 1 positions, then an entry for each span."""
    count = (len(data) - 4) // (4 + entry_size)
    positions = [number(data, 4 * at, 4) for at in range(count + 1)]
    entries = data[4 * (count + 1) :]
    return positions, [entries[at * entry_size : (at + 1) * entry_size] for at in range(count)]


def properties_in(data: bytes) -> DocProperties:
    return dict(_operands(data))


def _operands(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 2 < len(data):
        code, at = number(data, at), at + 2
        size = _OPERAND_SIZES[code >> 13]
        if code == TABLE_DEFINITION:
            size, at = max(number(data, at) - 1, 0), at + 2
        elif size is None:
            size, at = data[at], at + 1
        yield code, data[at : at + size]
        at += size
