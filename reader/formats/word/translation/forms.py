"""What a tick box or a drop-down of `.doc` and RTF shows. These fields store no result."""

from collections.abc import Sequence

from reader.formats.word.symbols import tick_box

TICK_BOX, DROP_DOWN = 1, 2  # the kinds of field
UNSET = 25  # as the choice: the field's default holds


def chosen(kind: int, choice: int, default: int, entries: Sequence[str]) -> str:
    """The box or the chosen entry; nothing for a field of another kind."""
    if choice == UNSET:
        choice = default
    return tick_box(choice) if kind == TICK_BOX else dict(enumerate(entries)).get(choice, "")
