"""Cuts one reply out of a result: as much as the budget holds, and always something."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from reader.errors import ReaderError
from reader.paging.bodies.body import Body, ReplyItem
from reader.paging.bodies.listing import ListingBody
from reader.paging.bodies.pages import PagesBody
from reader.paging.budget import Budget, Weighed
from reader.paging.cursors import Cursor
from reader.paging.envelope import Continuation, Envelope, Fragment
from reader.paging.reply import Reply
from reader.paging.results import Listing, Pages, Picture, Result, Rows
from reader.paging.spills import Spill, Spills

# The sample from which the tokens of the rest of a result are estimated.
SAMPLED_ITEMS = 20
SAMPLED_CHARACTERS = 4000


def reply_to(
    result: Result, at: Cursor, budget: Budget, spills: Spills, saved: Spill | None = None
) -> Reply:
    """The reply that starts at the cursor.

    An outline goes as deep as fits in one reply; only its top level is ever paged.
    """
    if isinstance(result, Listing) and at.item is None:
        depths = {entry.depth for entry in result.entries if entry.depth > 1}
        for depth in sorted(depths, reverse=True):
            if reply := _Pager(ListingBody(result, depth), at, budget, spills, saved).rest():
                return reply
    if isinstance(result, Listing) and result.overview:
        whole = at.item is None and reply_if_whole(result, at, budget, spills)
        if whole:
            return whole
        result = replace(result, notes=[*result.notes, *result.overview()])
    pager = _Pager(body_of(result, budget), at, budget, spills, saved)
    return pager.rest() or pager.part()


def reply_if_whole(result: Result, at: Cursor, budget: Budget, spills: Spills) -> Reply | None:
    """All of the result in one reply; None if it would be cut."""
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
    """Takes the items within one reply's reach, then finds how many of them fit."""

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
        self._items: list[ReplyItem] = []
        self._sizes = [0]  # the characters of the first n items
        size, reach = 0, budget.reach
        for item in body.items(self._start, at.format):
            size += 0 if item.piece is None else len(item.piece) + 1
            self._items.append(item)
            self._sizes.append(size)
            if size > reach:
                break

    def rest(self) -> Reply | None:
        """The reply with all that is left, if that fits."""
        end = self._start + len(self._items)
        if self._at.offset or end < self._body.end or self._sizes[-1] > self._budget.reach:
            return None
        weighed = self._budget.weigh(self._write(end, self._items, None))
        return self._reply(weighed, end, None) if weighed.load <= 1 else None

    def part(self) -> Reply:
        """The reply with as many items as fit, or with a fragment if not even one does."""
        start = self._start
        first_shown = next((n for n, item in enumerate(self._items) if item.piece is not None), 0)

        def cut_after(count: int) -> Continuation:
            return self._cut(start + count, 0, self._size_after(start + count))

        def compose(count: int) -> str:
            return self._write(start + count, self._items[:count], cut_after(count))

        if not self._at.offset:
            # The last item is not on offer: either it ends the result or it is past all reach.
            found = self._budget.fill(self._sizes[:-1], compose, self._tokens_a_character)
            if found is not None:
                count, weighed = found
                if count > first_shown:
                    return self._reply(weighed, start + count, cut_after(count))
        return self._fragment(first_shown)

    def _fragment(self, first_shown: int) -> Reply:
        """The reply with the next part of an item that is too big for one, and nothing else."""
        index, offset = self._start + first_shown, self._at.offset
        item = self._items[first_shown]
        whole = self._body.whole(index, item, self._at.format)
        text = whole[offset : offset + self._budget.reach]

        def cut_after(length: int) -> Continuation | None:
            rest = len(whole) - offset - length
            if rest <= 0 and index + 1 == self._body.end:
                return None
            place = (index, offset + length) if rest > 0 else (index + 1, 0)
            return self._cut(*place, rest + self._size_after(index + 1))

        def compose(length: int) -> str:
            fragment = Fragment(item.key, text[:length], offset, len(whole))
            return self._write(index + 1, fragment, cut_after(length))

        length, weighed = len(text), self._budget.weigh(compose(len(text)))
        if weighed.load > 1:
            found = self._budget.fill(range(len(text)), compose, self._tokens_a_character)
            if found is None:
                raise ReaderError("The cap leaves no room for any content. Raise it.")
            length, weighed = found
        end = index + 1 if offset + length >= len(whole) else index
        return self._reply(weighed, end, cut_after(length))

    def _write(
        self, end: int, content: Sequence[ReplyItem] | Fragment, cut: Continuation | None
    ) -> str:
        return self._envelope.write(self._at.format, range(self._start, end), content, cut)

    def _cut(self, item: int, offset: int, size_left: float) -> Continuation:
        budget = self._budget
        token_load = self._tokens_a_character / budget.tokens
        by_tokens = token_load >= self._bytes_a_character / budget.bytes
        cap = f"{budget.tokens:,} tokens" if by_tokens else f"{budget.bytes:,} bytes"
        cursor = replace(self._at, item=item - self._body.lead, offset=offset)
        return Continuation(
            str(cursor), cap, int(size_left * self._tokens_a_character), self._spill
        )

    def _size_after(self, position: int) -> float:
        """Roughly the characters from this position on, judged by the content within reach."""
        sizes = self._sizes[max(self._body.lead - self._start, 0) :] or [0]
        mean = (sizes[-1] - sizes[0]) / max(len(sizes) - 1, 1)
        return self._body.size_after(position, mean)

    @cached_property
    def _sample(self) -> str:
        pieces = [item.piece for item in self._items if item.piece is not None]
        chosen = pieces[:: max(len(pieces) // SAMPLED_ITEMS, 1)]
        return "\n".join(piece[: SAMPLED_CHARACTERS // len(chosen)] for piece in chosen)

    @cached_property
    def _tokens_a_character(self) -> float:
        return self._budget.tokenizer.count(self._sample + "\n") / (len(self._sample) + 1)

    @cached_property
    def _bytes_a_character(self) -> float:
        return (len(self._sample.encode(errors="replace")) + 1) / (len(self._sample) + 1)

    @cached_property
    def _spill(self) -> Spill:
        first = self._spills.path_of(self._at.result, self._body.suffix)
        return self._saved or self._spills.ensure(first, self._body)

    def _reply(self, weighed: Weighed, end: int, cut: Continuation | None) -> Reply:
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
            doubtful=result.doubtful,
            verified=result.facts.get("verified"),
            image=picture.image if picture else None,
            image_type=picture.mime_type if picture else None,
            _data=self._data(weighed.text, end, cut),
        )

    def _data(self, text: str, end: int, cut: Continuation | None) -> Callable[[], dict[str, Any]]:
        """The function that gives `Reply.data`, which is only worked out if it is asked for.

        For a text reply, an item that goes on across replies stands whole in the one that ends it.
        """

        def read() -> dict[str, Any]:
            start = self._start
            source = text
            if self._at.format == "text":
                items = list(islice(self._body.items(start, "json"), end - start))
                source = self._envelope.write("json", range(start, end), items, cut)
            data: dict[str, Any] = json.loads(source)
            return data

        return read
