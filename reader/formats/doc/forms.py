"""The record of a tick box or a drop-down."""

from collections.abc import Iterator

from reader.formats.doc.binary import DocFile, number, sized_text
from reader.formats.word.translation.forms import DROP_DOWN, chosen

_FIELD_AT = 0x44  # in the record of the data stream
_FLAGS_AT, _NAME_AT = 4, 10  # in the field
_OTHER_TEXTS = 5  # its format, its help texts and its macros


def shown_by(file: DocFile, record: int) -> str:
    """The box or the chosen entry. `record` is the field's place in the data stream."""
    field = file.data[record + _FIELD_AT : record + number(file.data, record, 4)]
    flags = number(field, _FLAGS_AT)
    kind, choice = flags & 0b11, flags >> 2 & 0b11111
    default_at = _after_text(field, _NAME_AT)
    entries = list(_entries(field, default_at + 2)) if kind == DROP_DOWN else []
    return chosen(kind, choice, number(field, default_at), entries)


def _entries(field: bytes, at: int) -> Iterator[str]:
    """A drop-down's entries, which follow the texts that start at this place."""
    for _ in range(_OTHER_TEXTS):
        at = _after_text(field, at)
    count, at = number(field, at + 2), at + 6
    for _ in range(count):
        entry, at = sized_text(field, at)
        yield entry


def _after_text(data: bytes, at: int) -> int:
    """Where a text ends that has its length before it and a zero after it."""
    _, end = sized_text(data, at)
    return end + 2
