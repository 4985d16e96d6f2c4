"""What stands around the items of a reply, in text and in JSON."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from reader.paging.bodies.body import Body, ReplyFormat, ReplyItem, to_json
from reader.paging.budget import Budget
from reader.paging.lookalikes import as_entry, harmless
from reader.paging.results import Listing, Rows
from reader.paging.spills import Spill
from reader.paging.tokens import Tokenizer

# The most of a reply's cap that each part of the envelope may take.
REF_SHARE = 0.2
SUMMARY_SHARE = 0.25
ADVICE_SHARE = 0.1
SPILL_PATH_SHARE = 0.25

REMAINING_DIGITS = 3  # significant ones, of the estimate of the tokens that remain

_C1_CONTROLS = re.compile("[\x80-\x9f]")  # JSON lets them stand, but a terminal obeys them
_ITEM_NAMES = {"rows": "row", "columns": "header", "pages": "line", "notes": "note"}


@dataclass(frozen=True)
class Continuation:
    """What a cut reply says of the rest of its result."""

    cursor: str
    cap: str  # "10,000 tokens"
    remaining: int  # tokens, roughly
    spill: Spill


@dataclass(frozen=True)
class Fragment:
    """A part of one item that is too big for a reply."""

    key: str
    text: str
    start: int
    length: int  # of the whole item

    @property
    def last(self) -> bool:
        return self.start + len(self.text) >= self.length


class Envelope:
    """Writes a reply around its items.

    Each part is bounded, so that even the smallest cap leaves room for content.
    """

    def __init__(self, body: Body, result: str, budget: Budget, saved: Spill | None = None) -> None:
        self._saved = saved
        self._body = body
        self._result = result
        self._budget = budget
        ref = body.result.ref
        self._ref = ref and budget.shorten(ref, REF_SHARE)

    def write(
        self,
        format: ReplyFormat,
        span: range,
        content: Sequence[ReplyItem] | Fragment,
        cut: Continuation | None,
    ) -> str:
        """The reply that shows `content`, which stands at the positions `span` of the body."""
        summary = self._body.summary(span.start, span.stop)
        if remark := self._body.result.remark:
            summary += f" ({remark})"
        summary = self._budget.shorten(summary, SUMMARY_SHARE)
        if not isinstance(content, Fragment):
            content = self._body.joined(span.start, content, format)
        return (self._text if format == "text" else self._json)(summary, content, cut)

    def _text(
        self, summary: str, content: Sequence[ReplyItem] | Fragment, cut: Continuation | None
    ) -> str:
        lines = [self._heading(summary)]
        if isinstance(content, Fragment):
            lines += [_fragment_label(content), content.text]
        else:
            lines += [item.piece for item in content if item.piece is not None]
        if cut:
            advice = self._budget.shorten(self._body.advice, ADVICE_SHARE)
            go_on = f"{advice}, or go on" if advice else "Go on"
            lines.append(
                f'[{_cut_at(cut)} {go_on} with read_more(cursor="{cut.cursor}"). '
                f"{self._where_whole(cut.spill)}]"
            )
        elif self._saved:
            lines.append(f"[{self._where_whole(self._saved)}]")
        return harmless("\n".join(lines))

    def _heading(self, summary: str) -> str:
        """The first line. It names the result if that can be queried as a table."""
        heading = f"{self._ref}: {summary}" if self._ref else summary
        result = self._body.result
        if isinstance(result, Rows) or (isinstance(result, Listing) and result.table):
            heading += f", result:{self._result}"
        return as_entry(heading)

    def _json(
        self, summary: str, content: Sequence[ReplyItem] | Fragment, cut: Continuation | None
    ) -> str:
        fields = {
            "ref": to_json(self._ref),
            "summary": to_json(summary),
            "total": str(self._body.result.total),
            "result": f'"{self._result}"',
        }
        if self._body.result.doubtful:
            fields["doubtful"] = "true"
        fields |= self._content_fields(content)
        fields |= self._continuation_fields(cut)
        text = "{" + ",".join(f"{to_json(key)}:{value}" for key, value in fields.items()) + "}"
        if text.isascii():
            return text
        return _C1_CONTROLS.sub(lambda control: json.dumps(control[0]).strip('"'), text)

    def _content_fields(self, content: Sequence[ReplyItem] | Fragment) -> dict[str, str]:
        """The keys that hold the items, each with its value written as JSON."""
        fields: dict[str, str] = {}
        lists: dict[str, list[str]] = {}
        if isinstance(content, Fragment):
            fields["fragment_of"] = to_json(content.key)
            fields["fragment"] = to_json(content.text)
            fields["fragment_ends"] = to_json(content.last)
        else:
            for item in content:
                if item.piece is None:
                    continue
                if item.listed:
                    lists.setdefault(item.key, []).append(item.piece)
                else:
                    fields[item.key] = item.piece
        for key in (*lists, *self._body.keys):
            fields[key] = f"[{','.join(lists.get(key, ()))}]"
        return fields

    def _continuation_fields(self, cut: Continuation | None) -> dict[str, str]:
        """The keys that lead to the rest of the result, each with its value written as JSON."""
        fields = {}
        if cut:
            whole = "" if self._can_show(cut.spill) else f" {self._where_whole(cut.spill)}"
            fields["cut"] = to_json(f"{_cut_at(cut)} Give nextCursor to read_more.{whole}")
            fields["nextCursor"] = f'"{cut.cursor}"'
        spill = cut.spill if cut else self._saved
        if spill and self._can_show(spill):
            fields["spillPath"] = to_json(spill.path)
            if spill.url:
                fields["spillUrl"] = to_json(spill.url)
            if spill.kept_until:
                fields["keptUntil"] = f'"{spill.kept_until}"'
        return fields

    def _can_show(self, spill: Spill) -> bool:
        """Whether the spill has a path, and one short enough for this cap."""
        if spill.path is None:
            return False
        return self._budget.within(spill.path + (spill.url or ""), SPILL_PATH_SHARE)

    def _where_whole(self, spill: Spill) -> str:
        """The sentence that says where the whole result is."""
        if spill.path is None:
            return f"No file holds the whole result: {spill.lack}."
        if not self._can_show(spill):
            return f"Whole result: result:{self._result}"
        if not spill.kept_until:
            return f"Whole result: {spill.path}"
        link = f"Download: {spill.url} " if spill.url else ""
        kept = f"Kept until {spill.kept_until}, or for good once edited."
        return f"{kept} {link}Whole result: {spill.path}"


def _cut_at(cut: Continuation) -> str:
    rounded = int(float(f"{max(cut.remaining, 1):.{REMAINING_DIGITS}g}"))
    return f"Cut at {cut.cap}; about {rounded:,} tokens remain."


def _fragment_label(fragment: Fragment) -> str:
    first, last = fragment.start + 1, fragment.start + len(fragment.text)
    noun = _ITEM_NAMES.get(fragment.key, "entry")
    advice = "" if fragment.last else "; join it with the next"
    return f"[Fragment: characters {first:,}-{last:,} of {fragment.length:,} of one {noun}{advice}]"


def whole_reply(body: Body, result: str, format: ReplyFormat) -> str:
    """All of a result, with no cap."""
    boundless = Budget(Tokenizer(), sys.maxsize, sys.maxsize)
    items = list(body.items(0, format))
    return Envelope(body, result, boundless).write(format, range(body.end), items, None)
