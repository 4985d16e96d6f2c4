"""A listing's entries as items, down to a chosen depth."""

from collections.abc import Iterable, Iterator

from reader.paging.bodies.body import Body, ReplyFormat, ReplyItem, to_json, worded
from reader.paging.lookalikes import as_entry
from reader.paging.results import Listing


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
            before, through = self._count_before(start), self._count_before(end)
            shown = f"entries {before + 1:,}-{through:,}" if through > before else "no entry yet"
            summary += f"; here {shown} of {self._count_before(self.end):,}"
        return summary

    def export(self) -> Iterable[bytes]:
        lines = [
            *map(worded, self.result.notes),
            *(entry.text for entry in self._all if entry.text),
        ]
        yield "".join(f"{line}\n" for line in lines).encode(errors="replace")

    def _content(self, start: int, format: ReplyFormat) -> Iterator[ReplyItem]:
        for entry in self._entries[start:]:
            if format == "text":
                yield ReplyItem(entry.key, as_entry(entry.text) or None)
            else:
                yield ReplyItem(entry.key, None if entry.data is None else to_json(entry.data))

    def _count_before(self, position: int) -> int:
        """How many entries stand before this position. A line that only text shows is none."""
        entries = self._entries[: max(position - self.lead, 0)]
        return sum(1 for entry in entries if entry.data is not None)
