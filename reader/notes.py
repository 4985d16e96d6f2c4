"""What a reply says beside its answer. `paging` words it."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

NoteKind = Literal[
    "guess",  # one of several readings was taken
    "omission",  # something is not in the result
    "doubt",  # the answer may be wrong, or not what was meant
    "check",  # the file confirms the answer
    "hint",  # nothing is amiss: what else there is, or how to go on
]


class Note(NamedTuple):
    """A remark on a result, worded as `{of}: {says}; {argument}={value} {effect}.`

    With no `effect`, `says` is the whole sentence.
    """

    kind: NoteKind
    says: str
    argument: str = ""  # the argument that overrides a guess or an omission
    effect: str = ""  # what giving that argument does
    value: str = ""  # for that argument, as JSON
    columns: tuple[str, ...] = ()  # those that it concerns, if not the whole table
    of: str = ""  # the table or file, where a reply is about several

    def about(self, name: str) -> "Note":
        """The same note, said of this table or file."""
        return self._replace(of=f"{name}: {self.of}" if self.of else name)


def from_json(notes: Iterable[list[Any]]) -> list[Note]:
    """Notes that were stored as JSON, which turned each tuple into a list."""
    read = (Note(*fields) for fields in notes)
    return [note._replace(columns=tuple(note.columns)) for note in read]
