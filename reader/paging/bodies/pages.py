"""The lines of pages as items."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any

from reader.paging.bodies.body import Body, ReplyFormat, ReplyItem, to_json
from reader.paging.results import Pages, PageText


class PagesBody(Body):
    """Pages, cut between lines. In JSON, a page's `text` joins its `text` in the next reply."""

    keys = ("pages",)
    advice = "Narrow with pages or section, use search"

    def __init__(self, result: Pages) -> None:
        self._pages = result.pages
        heights = (page.text.count("\n", 0, -1) + 1 for page in self._pages)
        self._first_lines = list(accumulate(heights, initial=0))
        super().__init__(result, self._first_lines[-1])

    def joined(
        self, start: int, items: Sequence[ReplyItem], format: ReplyFormat
    ) -> Sequence[ReplyItem]:
        """The lead as it is, then one item for each page, under its marker."""
        lead = max(self.lead - start, 0)
        joined = list(items[:lead])
        for at, run in groupby(range(start + lead, start + len(items)), self._page_at):
            positions = list(run)
            page, continued = self._pages[at], positions[0] - self.lead > self._first_lines[at]
            pieces = [items[position - start].piece or "" for position in positions]
            if format == "text":
                joined.append(ReplyItem("pages", "\n".join([_marker(page, continued), *pieces])))
            else:
                data = _page_data(page, json.loads(f'"{"".join(pieces)}"'), continued)
                joined.append(ReplyItem("pages", to_json(data)))
        return joined

    def whole(self, index: int, item: ReplyItem, format: ReplyFormat) -> str:
        return self.joined(index, [item], format)[0].piece or ""

    def summary(self, start: int, end: int) -> str:
        if (start == 0 and end == self.end) or end <= self.lead:
            return self.result.summary
        first, last = (self._pages[self._page_at(max(at, self.lead))] for at in (start, end - 1))
        shown = f"page {first.page}" if first is last else f"pages {first.page}-{last.page}"
        return f"{self.result.summary}; here {shown}"

    def export(self) -> Iterable[bytes]:
        for page in self._pages:
            text = page.text.removesuffix("\n")
            yield f"{_marker(page)}\n{text}\n".encode(errors="replace")

    def size_after(self, position: int, mean: float) -> float:
        if position >= self.end:
            return 0
        at = self._page_at(max(position, self.lead))
        lines = self._first_lines[at + 1] - self._first_lines[at]
        left = (self._first_lines[at + 1] - max(position - self.lead, 0)) / lines
        return len(self._pages[at].text) * left + self._sizes[-1] - self._sizes[at]

    @cached_property
    def _sizes(self) -> list[int]:
        """The characters up to the end of each page."""
        return list(accumulate(len(page.text) for page in self._pages))

    def _content(self, start: int, format: ReplyFormat) -> Iterator[ReplyItem]:
        for at in range(self._page_at(start + self.lead), len(self._pages)):
            text = self._pages[at].text
            lines = text.removesuffix("\n").split("\n")
            for number in range(max(start - self._first_lines[at], 0), len(lines)):
                line = lines[number]
                if format == "json":
                    ended = number < len(lines) - 1 or text.endswith("\n")
                    line = to_json(f"{line}\n" if ended else line)[1:-1]  # without its quotes
                yield ReplyItem("pages", line)

    def _page_at(self, position: int) -> int:
        """The index of the page that holds the line at this position."""
        return bisect_right(self._first_lines, position - self.lead) - 1


def _marker(page: PageText, continued: bool = False) -> str:
    parts = [f"page {page.page}", *page.remarks]
    if continued:
        parts.append("continued")
    return f"[{', '.join(parts)}]"


def _page_data(page: PageText, text: str, continued: bool) -> dict[str, Any]:
    return {
        "page": page.page,
        **page.facts,
        **({"continued": True} if continued else {}),
        "text": text,
    }
