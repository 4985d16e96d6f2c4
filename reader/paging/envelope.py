"""What stands around the items of a reply, in text and in JSON."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from reader.paging.bodies.body import Body, Format, Item, to_json
from reader.paging.budget import Budget
from reader.paging.lookalikes import as_entry, harmless
from reader.paging.results import Listing, Rows
from reader.paging.spills import Spill
from reader.paging.tokens import Tokenizer

_ITEM_NAMES = {"rows": "row", "columns": "header", "pages": "line", "notes": "note"}


@dataclass(frozen=True)
class Cut:
    cursor: str
    cap: str  # "10,000 tokens"
    remaining: int
    spill: Spill


@dataclass(frozen=True)
class Fragment:
    key: str
    text: str
    start: int
    length: int  # of the whole item

    @property
    def last(self) -> bool:
        return self.start + len(self.text) >= self.length


class Envelope:
    """Each part is bounded, so that even the smallest cap leaves room for content."""

    def __init__(self, body: Body, result: str, budget: Budget, saved: Spill | None = None) -> None:
        self._saved = saved
        self._body = body
        self._result = result
        self._budget = budget
        ref = body.result.ref
        self._ref = ref and budget.shorten(ref, 0.2)

    def write(
        self,
        format: Format,
        span: tuple[int, int],
        content: Sequence[Item] | Fragment,
        cut: Cut | None,
    ) -> str:
        summary = self._body.summary(*span)
        if remark := self._body.result.remark:
            summary += f" ({remark})"
        summary = self._budget.shorten(summary, 0.25)
        if not isinstance(content, Fragment):
            content = self._body.joined(span[0], content, format)
        return (self._text if format == "text" else self._json)(summary, content, cut)

    def _text(self, summary: str, content: Sequence[Item] | Fragment, cut: Cut | None) -> str:
        heading = f"{self._ref}: {summary}" if self._ref else summary
        result = self._body.result
        if isinstance(result, Rows) or (isinstance(result, Listing) and result.table):
            heading += f", result:{self._result}"
        lines = [as_entry(heading)]
        if isinstance(content, Fragment):
            lines.append(
                f"[Fragment: characters {content.start + 1:,}-"
                f"{content.start + len(content.text):,} of {content.length:,} of one "
                f"{_ITEM_NAMES.get(content.key, 'entry')}"
                f"{'' if content.last else '; join it with the next'}]"
            )
            lines.append(content.text)
        else:
            lines += [item.piece for item in content if item.piece is not None]
        if cut:
            advice = self._budget.shorten(self._body.advice, 0.1)
            lines.append(
                f"[{self._cut_at(cut)} {f'{advice}, or go' if advice else 'Go'} on with "
                f'read_more(cursor="{cut.cursor}"). {self._whole(cut.spill)}]'
            )
        elif self._saved:
            lines.append(f"[{self._whole(self._saved)}]")
        return harmless("\n".join(lines))

    def _json(self, summary: str, content: Sequence[Item] | Fragment, cut: Cut | None) -> str:
        fields = {
            "ref": to_json(self._ref),
            "summary": to_json(summary),
            "total": str(self._body.result.total),
            "result": f'"{self._result}"',
        }
        lists: dict[str, list[str]] = {}
        if isinstance(content, Fragment):
            fields["fragment_of"] = to_json(content.key)
            fields["fragment"] = to_json(content.text)
            fields["fragment_ends"] = to_json(content.last)
        else:
            for item in content:
                if item.piece is not None and item.listed:
                    lists.setdefault(item.key, []).append(item.piece)
                elif item.piece is not None:
                    fields[item.key] = item.piece
        for key in (*lists, *self._body.keys):
            fields[key] = f"[{','.join(lists.get(key, ()))}]"
        if cut:
            whole = "" if self._shows(cut.spill) else f" {self._whole(cut.spill)}"
            fields["cut"] = to_json(f"{self._cut_at(cut)} Give nextCursor to read_more.{whole}")
            fields["nextCursor"] = f'"{cut.cursor}"'
        if (spill := cut.spill if cut else self._saved) and self._shows(spill):
            fields["spillPath"] = to_json(spill.path)
            if spill.url:
                fields["spillUrl"] = to_json(spill.url)
        text = "{" + ",".join(f"{to_json(key)}:{value}" for key, value in fields.items()) + "}"
        return (
            text
            if text.isascii()
            else re.sub("[\x80-\x9f]", lambda c: json.dumps(c[0])[1:-1], text)
        )

    def _cut_at(self, cut: Cut) -> str:
        rounded = int(float(f"{max(cut.remaining, 1):.3g}"))
        return f"Cut at {cut.cap}; about {rounded:,} tokens remain."

    def _shows(self, spill: Spill) -> bool:
        return spill.path is not None and self._budget.within(spill.path + (spill.url or ""), 0.25)

    def _whole(self, spill: Spill) -> str:
        if spill.path is None:
            return f"No file holds the whole result: {spill.lack}."
        if not self._shows(spill):
            return f"Whole result: result:{self._result}"
        link = f"Download: {spill.url} " if spill.url and spill.asked else ""
        return f"{link}Whole result: {spill.path}"


def whole_reply(body: Body, result: str, format: Format) -> str:
    """All of a result, with no cap."""
    boundless = Budget(Tokenizer(), sys.maxsize, sys.maxsize)
    items = list(body.items(0, format))
    return Envelope(body, result, boundless).write(format, (0, body.end), items, None)
