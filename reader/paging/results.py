"""What an operation returns: a whole result, in order. Paging decides how much of it shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reader.notes import Note, doubts_in

if TYPE_CHECKING:
    import polars as pl

STRAY = "\x1f"
"""A column named STRAY + name holds, as text, the cells that do not fit column `name`'s type
(`n/a` among numbers), and null elsewhere. Replies show such a cell in its own column."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """What all results have. A reply is `{ref}: {summary}`, then the notes, then the body."""

    ref: str | None
    summary: str
    total: int  # rows, pages or hits in the whole result, before any `limit`
    notes: Sequence[Note] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # further JSON keys; keep them small
    mark: str | None = None  # what must stay equal for a cursor to go on, if not the result's shape
    remark: str = ""  # ends the summary; set by the service, for instance when a file has moved
    table: Callable[[], Any] | None = None  # as a second query's input: a Table or a Selection
    pdf: Callable[[Path], None] | None = None  # writes the result to a path, for `save_as`

    @property
    def doubtful(self) -> bool:
        """Whether the result may be wrong or incomplete, for a cause that a note names."""
        return bool(doubts_in(self.notes))


@dataclass(frozen=True, kw_only=True)
class Rows(Result):
    """A table of rows. A reply starts `{ref}: rows 1-268 of {count} {summary}, result:{id}`."""

    count: int  # rows that `take` gives, after any `limit`
    take: Callable[[int, int], "pl.DataFrame"]  # (offset, length); (0, 0) gives the columns
    advice: str = "Narrow with where or columns, use aggregate_rows"
    written: dict[str, Any] = field(default_factory=dict, init=False)  # paging's, by format


@dataclass(frozen=True)
class Entry:
    """One item of a listing: `text` in a text reply, `data` in the JSON list named `key`."""

    key: str
    text: str  # no final line break; empty for an item that only JSON shows
    data: Any  # None for a line that only text shows
    depth: int = 0  # levels above 1 are left out, deepest first, if that makes the reply fit


@dataclass(frozen=True, kw_only=True)
class Listing(Result):
    """Entries that are no rows of a table: files, sections or hits."""

    entries: Sequence[Entry]
    keys: Sequence[str] = ()  # JSON lists that stand even when empty
    advice: str = ""  # how to ask for less, shown when the reply is cut or levels are left out
    overview: Callable[[], Sequence[Note]] | None = None  # opens the reply, if that is cut


@dataclass(frozen=True)
class PageText:
    """One page's text, shown under `[page 12]`, or with remarks `[page 12, printed iv, OCR]`."""

    page: int
    text: str
    remarks: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # JSON keys beside `page` and `text`


@dataclass(frozen=True, kw_only=True)
class Pages(Result):
    pages: Sequence[PageText]


@dataclass(frozen=True, kw_only=True)
class Picture(Listing):
    """An image, with the reply's first line and notes as its caption."""

    entries: Sequence[Entry] = ()
    image: bytes
    mime_type: str
