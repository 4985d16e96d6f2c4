"""What a reply says beside its answer. `paging` words it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

NoteKind = Literal[
    "doubt",  # the result may be wrong or incomplete, which makes the reply `doubtful`
    "guess",  # one of several readings was taken
    "omission",  # something is not in the result
    "caution",  # the result stands, but may not be what the caller meant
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
    rows: tuple[int, ...] = ()  # the `_row` of those that a doubt is about, if not about any
    across: int = 0  # a `_row`: the doubt needs some of its rows before that one, and some not

    def applies_to(self, reached: Collection[int]) -> bool:
        """Whether the note holds for a result that has, of its `rows`, only the `reached` ones."""
        rows = [row for row in self.rows if row in reached]
        if not rows:
            return not self.rows
        return not self.across or min(rows) < self.across <= max(rows)

    def about(self, name: str) -> "Note":
        """The same note, said of this table or file."""
        return self._replace(of=f"{name}: {self.of}" if self.of else name)


def doubts_in(notes: Iterable[Note]) -> list[Note]:
    """The notes that make a result doubtful."""
    return [note for note in notes if note.kind == "doubt"]


def doubts_first(notes: Sequence[Note]) -> list[Note]:
    """The notes as a reply shows them: doubts lead, and beside a doubt nothing reassures."""
    if not (doubts := doubts_in(notes)):
        return list(notes)
    return doubts + [note for note in notes if note.kind not in ("doubt", "check")]


def from_json(notes: Iterable[list[Any]]) -> list[Note]:
    """Notes that were stored as JSON, which turned each tuple into a list."""
    read = (Note(*fields) for fields in notes)
    return [note._replace(columns=tuple(note.columns), rows=tuple(note.rows)) for note in read]
