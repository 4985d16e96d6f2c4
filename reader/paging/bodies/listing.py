"""A listing's entries as items, down to a chosen depth."""

from collections.abc import Iterable, Iterator

from reader.paging.bodies.body import Body, Format, Item, to_json, worded
from reader.paging.lookalikes import as_entry
from reader.paging.results import Entry, Listing


class ListingBody(Body):
    def __init__(self, result: Listing, depth: int) -> None:
        self._all = result.entries
        self._entries = [entry for entry in result.entries if entry.depth <= depth]
        super().__init__(result, len(self._entries))
        self.keys, self.advice = result.keys, result.advice.rstrip(".")

    def summary(self, start: int, end: int) -> str:
        summary = self.result.summary
        if hidden := len(self._all) - len(self._entries):
            advice = f". {self.advice}" if self.advice else ""
            summary += f" ({hidden:,} deeper entries do not fit and are left out{advice})"
        if start or end < self.end:
            before = sum(map(_counts, self._entries[: max(start - self.lead, 0)]))
            through = sum(map(_counts, self._entries[: max(end - self.lead, 0)]))
            shown = f"entries {before + 1:,}-{through:,}" if through > before else "no entry yet"
            summary += f"; here {shown} of {sum(map(_counts, self._entries)):,}"
        return summary

    def export(self) -> Iterable[bytes]:
        lines = [
            *map(worded, self.result.notes),
            *(entry.text for entry in self._all if entry.text),
        ]
        yield "".join(f"{line}\n" for line in lines).encode(errors="replace")

    def _own(self, start: int, format: Format) -> Iterator[Item]:
        for entry in self._entries[start:]:
            if format == "text":
                yield Item(entry.key, as_entry(entry.text) or None)
            else:
                yield Item(entry.key, None if entry.data is None else to_json(entry.data))


def _counts(entry: Entry) -> bool:
    return entry.data is not None
