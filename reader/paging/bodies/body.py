"""A result as one numbered run of items: facts, notes, then rows, entries or lines.

A position in that run is all that a cursor holds, so it is the same in both formats.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from reader.notes import Note
from reader.paging.results import Result

Format = Literal["text", "json"]

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def worded(note: Note) -> str:
    says = f"{note.of}: {note.says}" if note.of else note.says
    argument = f"{note.argument}={note.value}" if note.value else note.argument
    return f"{says}; {argument} {note.effect}." if note.effect else says


class Item(NamedTuple):
    key: str  # its JSON key
    piece: str | None  # a line of text, or JSON; None if this format does not show it
    listed: bool = True  # one of a list under `key`, rather than its value


class Body(ABC):
    keys: Sequence[str] = ()
    advice = ""
    suffix = ".txt"

    def __init__(self, result: Result, length: int) -> None:
        self.result = result
        self.lead = len(result.facts) + len(result.notes)
        self.end = self.lead + length

    def items(self, start: int, format: Format) -> Iterator[Item]:
        text = format == "text"
        lead = [
            Item(key, None if text else to_json(value), listed=False)
            for key, value in self.result.facts.items()
        ]
        lead += [
            Item("notes", f"[{' '.join(note.splitlines())}]" if text else to_json(note))
            for note in map(worded, self.result.notes)
        ]
        yield from lead[start:]
        yield from self._own(max(start - self.lead, 0), format)

    def joined(self, start: int, items: Sequence[Item], format: Format) -> Sequence[Item]:
        """The items of one reply as they are written together."""
        return items

    def whole(self, index: int, item: Item, format: Format) -> str:
        """What the fragments of an item too big for one reply add up to."""
        return item.piece or ""

    def size_after(self, position: int, mean: float) -> float:
        """Roughly the size of what is left, where `mean` is that of the items just seen."""
        return (self.end - position) * mean

    @abstractmethod
    def summary(self, start: int, end: int) -> str:
        """What the items from `start` up to `end` are, out of what."""

    @abstractmethod
    def export(self) -> Iterable[bytes]:
        """The whole result, for its spill."""

    @abstractmethod
    def _own(self, start: int, format: Format) -> Iterator[Item]: ...
