"""A cursor is a stored query's id, a position in its result, and the reply's format and cap."""

import base64
import struct
import zlib
from dataclasses import dataclass

from reader.paging.bodies.body import ReplyFormat
from reader.paging.queries import ID_LENGTH

POSITION_ZERO = 3 << 30  # added when a position is written, since one among the notes is negative

_FIELDS = struct.Struct(">III")  # position, offset, and the cap with the format in its lowest bit
_CHECK_BYTES = 4
_PADDING = "======"  # what base 32 puts after the fields and their check
_FORMATS: tuple[ReplyFormat, ...] = ("text", "json")


@dataclass(frozen=True)
class Cursor:
    result: str
    format: ReplyFormat
    max_tokens: int
    item: int | None = None  # from the end of the notes, so that another note moves none; None: top
    offset: int = 0  # characters already shown of an item too big for one reply

    def __str__(self) -> str:
        cap_and_format = self.max_tokens * len(_FORMATS) + _FORMATS.index(self.format)
        fields = _FIELDS.pack((self.item or 0) + POSITION_ZERO, self.offset, cap_and_format)
        check = zlib.crc32(self.result.encode() + fields).to_bytes(_CHECK_BYTES)
        return self.result + base64.b32encode(fields + check).decode().rstrip("=").lower()


def read_cursor(text: str) -> Cursor | None:
    """The cursor that this text spells; None unless it is exactly as it was given out."""
    try:
        packed = base64.b32decode(text[ID_LENGTH:].upper() + _PADDING)
        position, offset, cap_and_format = _FIELDS.unpack(packed[:-_CHECK_BYTES])
        cap, format = divmod(cap_and_format, len(_FORMATS))
        cursor = Cursor(text[:ID_LENGTH], _FORMATS[format], cap, position - POSITION_ZERO, offset)
        return cursor if str(cursor) == text else None
    except (ValueError, struct.error):
        return None
