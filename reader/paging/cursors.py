"""A cursor is a stored query's id, a position in its result, and the reply's format and cap."""

import base64
import struct
import zlib
from dataclasses import dataclass

from reader.paging.bodies.body import Format
from reader.paging.queries import ID_LENGTH

_FIELDS = struct.Struct(">III")
# Positions are written around this mark. The first release's, which count notes too, lie far below.
_ZERO = 3 << 30


@dataclass(frozen=True)
class Cursor:
    result: str
    format: Format
    max_tokens: int
    item: int | None = None  # from the end of the notes, so that another note moves none; None: top
    offset: int = 0  # characters already shown of an item too big for one reply
    counts_notes: bool = False  # as the first release's do: `item` is from the top

    def __str__(self) -> str:
        item = (self.item or 0) + (0 if self.counts_notes else _ZERO)
        fields = _FIELDS.pack(item, self.offset, self.max_tokens * 2 + (self.format == "json"))
        check = zlib.crc32(self.result.encode() + fields).to_bytes(4)
        return self.result + base64.b32encode(fields + check).decode().rstrip("=").lower()


def read_cursor(text: str) -> Cursor | None:
    """None for anything but a cursor exactly as it was given out."""
    try:
        packed = base64.b32decode(text[ID_LENGTH:].upper() + "======")
        item, offset, cap = _FIELDS.unpack(packed[:-4])
        format: Format = "json" if cap % 2 else "text"
        old = item < 1 << 31
        cursor = Cursor(text[:ID_LENGTH], format, cap // 2, item - _ZERO * (not old), offset, old)
        return cursor if str(cursor) == text else None
    except (ValueError, struct.error):
        return None
