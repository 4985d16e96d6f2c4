"""The file's text in order, cut wherever its formatting changes.

The text is stored in pieces, and the formatting by the place in the file where a piece lies.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reader.formats.doc.binary import (
    DocFile,
    DocPart,
    DocProperties,
    number,
    properties_in,
    sized,
    split_table,
)

STYLE = 0x4600  # the code under which a paragraph's properties name its style

_BLOCK = 512  # bytes in a block of formats
_PARAGRAPH_ENTRY = 13  # bytes for each paragraph in its block's index
_ONE_BYTE_TEXT = 1 << 30  # in a piece's place: it is Windows-1252, at half that place
_ELSEWHERE = 0x6646  # a property that points to further ones, too many for their block
# The properties that a piece may set by a short code: deleted, bold, struck, hidden, raised.
_SHORT_CODES = {0x41: 0x0800, 0x55: 0x0835, 0x57: 0x0837, 0x5C: 0x083C, 0x68: 0x2A48}


class DocRun(NamedTuple):
    start: int  # among the file's characters
    text: str  # a character beyond 16 bits is still two here, so that positions count
    characters: DocProperties
    paragraph: DocProperties  # they count where the run ends its paragraph


class _Piece(NamedTuple):
    characters: range
    place: int  # in the main stream
    width: int  # bytes to a character
    changes: DocProperties  # made since the formats were stored


class _Formats:
    """The properties of characters, or of paragraphs, by their place in the main stream."""

    def __init__(self, file: DocFile, part: DocPart, read: Callable[[bytes], list[bytes]]) -> None:
        self._ends: list[int] = []
        self._stored: list[bytes] = []
        for entry in split_table(file.part(part), 4)[1]:
            block = file.main[number(entry, 0, 4) * _BLOCK :][:_BLOCK]
            self._ends += [number(block, 4 * at, 4) for at in range(1, block[-1] + 1)]
            self._stored += read(block)

    def at(self, place: int) -> tuple[DocProperties, int | None]:
        """The properties at this place, and where they end."""
        index = bisect_right(self._ends, place)
        if index == len(self._ends):
            return {}, None
        return properties_in(self._stored[index]), self._ends[index]


def read_runs(file: DocFile) -> Iterator[DocRun]:
    of_characters = _Formats(file, DocPart.CHARACTER_FORMATS, _character_formats)
    of_paragraphs = _Formats(file, DocPart.PARAGRAPH_FORMATS, _paragraph_formats)
    for piece in _pieces(file):
        start, place = piece.characters.start, piece.place
        piece_end = min(place + len(piece.characters) * piece.width, len(file.main))
        while place < piece_end:
            characters, characters_end = of_characters.at(place)
            paragraph, paragraph_end = of_paragraphs.at(place)
            end = min(filter(None, (characters_end, paragraph_end, piece_end)))
            count = max((end - place) // piece.width, 1)
            text = _decoded(file.main[place : place + count * piece.width], piece.width)
            if _ELSEWHERE in paragraph:
                paragraph |= _stored_elsewhere(file, number(paragraph[_ELSEWHERE], 0, 4))
            yield DocRun(start, text, characters | piece.changes, paragraph | piece.changes)
            start, place = start + count, place + count * piece.width


def _decoded(data: bytes, width: int) -> str:
    if width == 1:
        return data.decode("cp1252", "replace")
    return "".join(map(chr, memoryview(data[: len(data) // 2 * 2]).cast("H")))


def _pieces(file: DocFile) -> Iterator[_Piece]:
    data, changes = file.part(DocPart.PIECES), []
    while data[0] == 1:  # sets of changes come first
        stored, end = sized(data, 1)
        changes.append(properties_in(stored))
        data = data[end:]
    positions, entries = split_table(data[5 : 5 + number(data, 1, 4)], 8)
    for start, end, entry in zip(positions, positions[1:], entries, strict=False):
        place, change = number(entry, 2, 4), number(entry, 6)
        changed = changes[change >> 1] if change & 1 else _short_change(change)
        if place & _ONE_BYTE_TEXT:
            yield _Piece(range(start, end), (place - _ONE_BYTE_TEXT) // 2, 1, changed)
        else:
            yield _Piece(range(start, end), place, 2, changed)


def _short_change(change: int) -> DocProperties:
    code = _SHORT_CODES.get(change >> 1 & 0x7F)
    return {code: bytes([change >> 8])} if code else {}


def _character_formats(block: bytes) -> list[bytes]:
    count = block[-1]
    places = [2 * half for half in block[4 * (count + 1) :][:count]]
    return [block[at + 1 : at + 1 + block[at]] if at else b"" for at in places]


def _paragraph_formats(block: bytes) -> list[bytes]:
    """A block's formats. Each opens with its style's number, here given a property's code."""
    count, formats = block[-1], []
    for half in block[4 * (count + 1) :: _PARAGRAPH_ENTRY][:count]:
        at = 2 * half
        start, size = (at + 1, 2 * block[at] - 1) if block[at] else (at + 2, 2 * block[at + 1])
        formats.append(STYLE.to_bytes(2, "little") + block[start : start + size] if at else b"")
    return formats


def _stored_elsewhere(file: DocFile, at: int) -> DocProperties:
    stored, _ = sized(file.data, at)
    return properties_in(stored)
