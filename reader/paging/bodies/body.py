"""A result as one numbered run of items: facts, notes, then rows, entries or lines.

A position in that run is all that a cursor holds, so it is the same in both formats.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from reader.notes import Note
from reader.paging.results import Result

ReplyFormat = Literal["text", "json"]

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def worded(note: Note) -> str:
    """A note as the sentence that a reply shows."""
    says = f"{note.of}: {note.says}" if note.of else note.says
    argument = f"{note.argument}={note.value}" if note.value else note.argument
    return f"{says}; {argument} {note.effect}." if note.effect else says


class ReplyItem(NamedTuple):
    key: str  # its JSON key
    piece: str | None  # a line of text, or JSON; None if this format does not show it
    listed: bool = True  # one of a list under `key`, rather than its value


class Body(ABC):
    """The facts and notes are the `lead`. A subclass gives the content that follows them."""

    keys: Sequence[str] = ()  # JSON lists that stand even when empty
    advice = ""  # how to ask for less
    suffix = ".txt"  # of the spill

    def __init__(self, result: Result, length: int) -> None:
        self.result = result
        self.lead = len(result.facts) + len(result.notes)
        self.end = self.lead + length

    def items(self, start: int, format: ReplyFormat) -> Iterator[ReplyItem]:
        """All items from position `start` on, written in this format."""
        text = format == "text"
        lead = [
            ReplyItem(key, None if text else to_json(value), listed=False)
            for key, value in self.result.facts.items()
        ]
        lead += [
            ReplyItem("notes", f"[{' '.join(note.splitlines())}]" if text else to_json(note))
            for note in map(worded, self.result.notes)
        ]
        yield from lead[start:]
        yield from self._content(max(start - self.lead, 0), format)

    def joined(
        self, start: int, items: Sequence[ReplyItem], format: ReplyFormat
    ) -> Sequence[ReplyItem]:
        """The items of one reply as they are written together."""
        return items

    def whole(self, index: int, item: ReplyItem, format: ReplyFormat) -> str:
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
    def _content(self, start: int, format: ReplyFormat) -> Iterator[ReplyItem]:
        """The items after the lead, from the one numbered `start` among them."""
