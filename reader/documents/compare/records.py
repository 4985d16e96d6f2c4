"""What passes between the workers and the server, and how the server shortens rows for a reply."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reader.documents.compare.thresholds import LEAST_SHOWN, MOVED_SHOWN, ROOM, WORTH_CUTTING
from reader.facts.records import ClauseMark, CrossReference
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.running.leftovers import Leftover

ChangeKind = Literal["added", "removed", "changed", "moved"]


class VersionFacts(NamedTuple):
    """What can be found in one version without the other."""

    marks: list[ClauseMark]
    links: list[CrossReference]
    leftovers: list[Leftover]  # headers and footers that stayed in its text
    layout: list[Span]  # those, and all else that is not compared


class ChangeRow(NamedTuple):
    change: ChangeKind
    section: str | None
    page: int | None
    other_page: int | None
    before: str | None
    after: str | None

    @property
    def characters(self) -> int:
        return len(self.before or "") + len(self.after or "")


class WordingChanges(NamedTuple):
    """How two texts differ. A note `of` "file" or "other" is about that one."""

    rows: list[ChangeRow]
    notes: list[Note]
    gaps: list[Note]  # on the text that could not be compared
    unlisted: list[str]  # a sentence on each thing that may differ, and gets no row


def kind_of_change(old: object | None, new: object | None) -> ChangeKind:
    """What became of a thing that one version or both have."""
    if old is None:
        return "added"
    return "removed" if new is None else "changed"


def shortened(rows: Sequence[ChangeRow]) -> list[ChangeRow]:
    """The rows with their long passages cut. A changed row is never cut."""
    share = max(_room_for_a_passage(rows), LEAST_SHOWN)
    shown = []
    for row in rows:
        if row.change != "changed":
            most = MOVED_SHOWN if row.change == "moved" else share
            row = row._replace(before=_cut(row.before, most), after=_cut(row.after, most))
        shown.append(row)
    return shown


def _room_for_a_passage(rows: Sequence[ChangeRow]) -> int:
    """The characters for each added or removed passage: short ones leave their rest to others."""
    room = ROOM - sum(row.characters for row in rows if row.change == "changed")
    room -= sum(2 * MOVED_SHOWN for row in rows if row.change == "moved")
    lengths = sorted(row.characters for row in rows if row.change in ("added", "removed"))
    for served, length in enumerate(lengths):
        waiting = len(lengths) - served
        if length * waiting > room:
            return room // waiting
        room -= length
    return ROOM


def _cut(text: str | None, most: int) -> str | None:
    """The text in about `most` characters: three quarters from its start, one from its end."""
    if text is None or len(text) <= most * WORTH_CUTTING:
        return text
    head, tail = text[: most * 3 // 4].rpartition(" ")[0], text[-most // 4 :].partition(" ")[2]
    return f"{head} […] {tail}"
