"""Cuts one reply out of a result: as much as the budget holds, and always something."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from reader.errors import ReaderError
from reader.paging.bodies.body import Body, Item
from reader.paging.bodies.listing import ListingBody
from reader.paging.bodies.pages import PagesBody
from reader.paging.budget import Budget, Weighed
from reader.paging.cursors import Cursor
from reader.paging.envelope import Cut, Envelope, Fragment
from reader.paging.reply import Reply
from reader.paging.results import Listing, Pages, Picture, Result, Rows
from reader.paging.spills import Spill, Spills


def reply_to(
    result: Result, at: Cursor, budget: Budget, spills: Spills, saved: Spill | None = None
) -> Reply:
    """An outline goes as deep as fits in one reply; only its top level is ever paged."""
    if isinstance(result, Listing) and at.item is None:
        for depth in sorted({e.depth for e in result.entries if e.depth > 1}, reverse=True):
            if reply := _Pager(ListingBody(result, depth), at, budget, spills, saved).rest():
                return reply
    pager = _Pager(body_of(result, budget), at, budget, spills, saved)
    return pager.rest() or pager.part()


def reply_if_whole(result: Result, at: Cursor, budget: Budget, spills: Spills) -> Reply | None:
    return _Pager(body_of(result, budget), at, budget, spills).rest()


def body_of(result: Result, budget: Budget, depth: int = 1) -> Body:
    if isinstance(result, Rows):
        from reader.paging.bodies.rows import RowsBody

        return RowsBody(result, budget)
    if isinstance(result, Pages):
        return PagesBody(result)
    assert isinstance(result, Listing)
    return ListingBody(result, depth)


class _Pager:
    def __init__(
        self, body: Body, at: Cursor, budget: Budget, spills: Spills, saved: Spill | None = None
    ) -> None:
        self._start = 0 if at.item is None else max(body.lead + at.item, 0)
        if self._start and self._start >= body.end:
            raise ReaderError("This cursor points past its result. Repeat the call that gave it.")
        self._body = body
        self._at = at
        self._budget = budget
        self._spills, self._saved = spills, saved
        self._envelope = Envelope(body, at.result, budget, saved)
        self._items: list[Item] = []
        self._sizes = [0]  # in characters
        size, reach = 0, budget.reach
        for item in body.items(self._start, at.format):
            size += 0 if item.piece is None else len(item.piece) + 1
            self._items.append(item)
            self._sizes.append(size)
            if size > reach:
                break

    def rest(self) -> Reply | None:
        """All that is left, if it fits."""
        end = self._start + len(self._items)
        if self._at.offset or end < self._body.end or self._sizes[-1] > self._budget.reach:
            return None
        weighed = self._budget.weigh(self._write(end, self._items, None))
        return self._reply(weighed, end, None) if weighed.load <= 1 else None

    def part(self) -> Reply:
        start = self._start
        unseen = next((n for n, item in enumerate(self._items) if item.piece is not None), 0)

        def compose(count: int) -> str:
            cut = self._cut(start + count, 0, self._left(start + count))
            return self._write(start + count, self._items[:count], cut)

        if not self._at.offset:
            # The last item is not on offer: either it ends the result or it is past all reach.
            found = self._budget.most(self._sizes[:-1], compose, self._rate)
            if found and found[0] > unseen:
                end = start + found[0]
                return self._reply(found[1], end, self._cut(end, 0, self._left(end)))
        return self._fragment(unseen)

    def _fragment(self, unseen: int) -> Reply:
        """An item too big for a reply goes on across replies, alone in each."""
        index, offset = self._start + unseen, self._at.offset
        item = self._items[unseen]
        whole = self._body.whole(index, item, self._at.format)
        text = whole[offset : offset + self._budget.reach]

        def cut_after(length: int) -> Cut | None:
            rest = len(whole) - offset - length
            if rest <= 0 and index + 1 == self._body.end:
                return None
            place = (index, offset + length) if rest > 0 else (index + 1, 0)
            return self._cut(*place, rest + self._left(index + 1))

        def compose(length: int) -> str:
            fragment = Fragment(item.key, text[:length], offset, len(whole))
            return self._write(index + 1, fragment, cut_after(length))

        length, weighed = len(text), self._budget.weigh(compose(len(text)))
        if weighed.load > 1:
            found = self._budget.most(range(len(text)), compose, self._rate)
            if found is None:
                raise ReaderError("The cap leaves no room for any content. Raise it.")
            length, weighed = found
        ends = offset + length >= len(whole)
        return self._reply(weighed, index + ends, cut_after(length))

    def _write(self, end: int, content: Sequence[Item] | Fragment, cut: Cut | None) -> str:
        return self._envelope.write(self._at.format, (self._start, end), content, cut)

    def _cut(self, item: int, offset: int, size_left: float) -> Cut:
        budget = self._budget
        by_tokens = self._rate / budget.tokens >= self._density / budget.bytes
        cap = f"{budget.tokens:,} tokens" if by_tokens else f"{budget.bytes:,} bytes"
        cursor = replace(self._at, item=item - self._body.lead, offset=offset)
        return Cut(str(cursor), cap, int(size_left * self._rate), self._spill)

    def _left(self, position: int) -> float:
        own = self._sizes[max(self._body.lead - self._start, 0) :] or [0]
        return self._body.size_after(position, (own[-1] - own[0]) / max(len(own) - 1, 1))

    @cached_property
    def _sample(self) -> str:
        pieces = [item.piece for item in self._items if item.piece is not None]
        chosen = pieces[:: max(len(pieces) // 20, 1)]
        return "\n".join(piece[: 4000 // len(chosen)] for piece in chosen)

    @cached_property
    def _rate(self) -> float:
        """Tokens per character."""
        return self._budget.tokenizer.count(self._sample + "\n") / (len(self._sample) + 1)

    @cached_property
    def _density(self) -> float:
        """Bytes per character."""
        return (len(self._sample.encode(errors="replace")) + 1) / (len(self._sample) + 1)

    @cached_property
    def _spill(self) -> Spill:
        return self._saved or self._spills.ensure(self._at.result, self._body)

    def _reply(self, weighed: Weighed, end: int, cut: Cut | None) -> Reply:
        result = self._body.result
        picture = result if isinstance(result, Picture) else None
        spill = cut.spill if cut else self._saved
        return Reply(
            text=weighed.text,
            tokens=weighed.tokens,
            total=result.total,
            ref=result.ref,
            result=self._at.result,
            next_cursor=cut.cursor if cut else None,
            spill_path=spill.path if spill else None,
            spill_url=spill.url if spill else None,
            verified=result.facts.get("verified"),
            image=picture.image if picture else None,
            image_type=picture.mime_type if picture else None,
            _data=self._data(weighed.text, end, cut),
        )

    def _data(self, text: str, end: int, cut: Cut | None) -> Callable[[], dict[str, Any]]:
        """Beside text, an item that goes on across replies stands whole in the one that ends it."""

        def read() -> dict[str, Any]:
            start = self._start
            source = text
            if self._at.format == "text":
                items = list(islice(self._body.items(start, "json"), end - start))
                source = self._envelope.write("json", (start, end), items, cut)
            data: dict[str, Any] = json.loads(source)
            return data

        return read
