"""What a tick box or a drop-down shows. Unlike other fields, these keep no result in the text."""

from reader.formats.doc.binary import DocFile, number

_FIELD_AT = 0x44  # in the record of the data stream
_TICK_BOX, _DROP_DOWN = 1, 2
_UNSET = 25  # as the choice: the field's default holds
_OTHER_TEXTS = 5  # its format, its help texts and its macros


def shown_by(file: DocFile, record: int) -> str:
    """The box or the chosen entry. `record` is the field's place in the data stream."""
    field = file.data[record + _FIELD_AT : record + number(file.data, record, 4)]
    kind, choice = number(field, 4) & 3, number(field, 4) >> 2 & 0x1F
    at = _after_text(field, 10)  # its name
    if choice == _UNSET:
        choice = number(field, at)
    if kind == _TICK_BOX:
        return "☒" if choice else "☐"
    if kind != _DROP_DOWN:
        return ""
    at += 2
    for _ in range(_OTHER_TEXTS):
        at = _after_text(field, at)
    count, at = number(field, at + 2), at + 6
    for _ in range(min(choice, count)):
        at += 2 + 2 * number(field, at)
    entry = field[at + 2 : at + 2 + 2 * number(field, at)] if choice < count else b""
    return entry.decode("utf-16-le", "replace")


def _after_text(data: bytes, at: int) -> int:
    """Where a text ends that has its length before it and a zero after it."""
    return at + 4 + 2 * number(data, at)
