"""The rows of a query between two steps, and the names that it may use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import polars as pl

from reader.errors import ReaderError
from reader.language.folding import fold
from reader.notes import Note
from reader.phrases import closest, listed, quoted
from reader.rows.query.fields import DATE_PARTS, DATES, OWN, Field
from reader.rows.query.offloading import Offload, Shelf
from reader.rows.query.remedies import as_dates
from reader.sheets.table import ROW, Mark, plain_name

__all__ = [
    "FILE",
    "POSITION",
    "SHEET",
    "TOTAL",
    "NoColumn",
    "Selection",
    "from_frame",
    "plain_name",
]

T = TypeVar("T")

FILE, SHEET = "_file", "_sheet"
# Unique and rising, which `_row` is not in a stack or a result. It is made from `_row` where it
# can be: a row index would keep polars from skipping the blocks of a file that cannot match.
POSITION = OWN + "position"
TOTAL = OWN + "total"  # names a total row, and is null on the others

MAX_HELD_CELLS = 2_000_000  # a bigger table is scanned, and never brought into memory whole
MAX_LOCAL_CELLS = 8_000_000  # that a query reads and makes; with more, workers take its steps


class NoColumn(ReaderError):
    column = ""  # as it was asked for


@dataclass(frozen=True)
class Selection:
    frame: pl.LazyFrame
    height: int
    fields: tuple[Field, ...]
    whole: str  # what the rows come from: "the sheet"
    ref: str | None = None
    notes: tuple[Note, ...] = ()
    big: bool = False
    heavy: bool = False  # then it is big too
    offload: Offload | None = None
    numbered: bool = True  # has `_row`, which groups have not
    has_totals: bool = False  # has TOTAL
    left_out: tuple[str, ...] = ()  # the total rows that it had
    checks: tuple[Note, ...] = ()  # what the file's own figures say about sums
    marks: tuple[Mark, ...] = ()  # by POSITION, each with the text that names it
    read: tuple[Field, ...] = ()  # the columns of its one table, which `read_as` reaches
    joined: tuple[Field, ...] = ()  # those named by a header of several rows
    complete: bool = False  # each field still holds every value of its origin
    found: pl.DataFrame | None = None  # the rows of `frame`, if a step has collected them
    aliases: Mapping[str, Field] = field(default_factory=dict)

    def noting(self, *notes: Note) -> "Selection":
        return replace(self, notes=tuple(dict.fromkeys((*self.notes, *notes)))) if notes else self

    def collect(self, plan: pl.LazyFrame) -> pl.DataFrame:
        return self.run(_streamed, plan) if self.big else plan.collect(engine="in-memory")

    def keep(self, plan: pl.LazyFrame) -> pl.LazyFrame:
        """Like `collect`, for rows that may be too many to hold."""
        return self.run(_shelved, plan) if self.big else self.collect(plan).lazy()

    def run(self, step: Callable[..., T], *arguments: Any) -> T:
        """`step(shelf, *arguments)`, in a worker if these rows are heavy."""
        if self.heavy and self.offload:
            return self.offload.run(step, *arguments)
        return step(Shelf(), *arguments)

    def widened(self, columns: int) -> "Selection":
        """Before a step that works out so many further columns."""
        if self.height * (len(self.fields) + columns) <= MAX_LOCAL_CELLS:
            return self
        return replace(self, big=True, heavy=True)

    def rereads(self, field: Field) -> bool:
        return any(field is own for own in self.read)

    def named(self, name: str) -> Field | None:
        """The column of that name, leaving the parts of dates aside."""
        if exact := next((known for known in self.fields if known.name == name), None):
            return exact
        wanted = plain_name(name)
        if wanted == ROW and self.numbered:
            return Field(ROW, "integer")
        alike = [known for known in self.fields if plain_name(known.name) == wanted]
        if len(alike) > 1:
            choices = listed([quoted(known.name) for known in alike])
            raise ReaderError(f"{quoted(name)} fits several columns. Write one of: {choices}.")
        return alike[0] if alike else self.aliases.get(name)

    def get(self, name: str) -> Field | None:
        if found := self.named(name):
            return found
        stem, _, part = name.rpartition(".")
        if fold(part) in DATE_PARTS and (dates := self.named(stem)) and dates.type in DATES:
            return Field(f"{dates.name}.{fold(part)}", "integer", part=(dates, fold(part)))
        bare = name.strip().strip("\"'`[]")
        if bare != name and (found := self.named(bare)):
            return found
        # `Monat` over `Jan` gives `Monat Jan`, and people ask for what stands right over the cells.
        ending = " " + plain_name(name)
        ends = [known for known in self.joined if plain_name(known.name).endswith(ending)]
        return self.named(ends[0].name) if len(ends) == 1 else None

    def find(self, name: str, argument: str) -> Field:
        if found := self.get(name):
            return found
        stem, _, part = name.rpartition(".")
        if stem and (dates := self.named(stem)):
            if dates.type in DATES:
                parts = ", ".join(f"{dates.name}.{known}" for known in DATE_PARTS)
                raise ReaderError(f"{argument}: a date has no part {quoted(part)}. Use {parts}.")
            if fold(part) in DATE_PARTS:
                raise ReaderError(
                    f"{argument}: {dates.name} is a column of type {dates.type}, so it has no "
                    f"{fold(part)}. {as_dates(dates, rereads=self.rereads(dates))}"
                )
        names = [known.name for known in self.fields]
        alike = closest(name, names, 3)
        guess = f" Closest: {listed(alike)}." if alike else ""
        missing = NoColumn(
            f"{argument}: no column {quoted(name)} in {self.whole}.{guess} "
            f"Columns: {listed(names, 30)}."
        )
        missing.column = name
        raise missing

    def find_all(self, names: Sequence[str], argument: str) -> list[Field]:
        """Each field once. `*` stands for all columns, and "a, b" for two."""
        found: list[Field] = []
        for name in names:
            if single := self.get(name):
                found.append(single)
            elif name.strip() == "*":
                found += [known for known in self.fields if known.name not in (FILE, SHEET)]
            else:
                pieces = name.split(",")
                apart = len(pieces) > 1 and self.get(pieces[0])
                found += [self.find(piece, argument) for piece in (pieces if apart else [name])]
        return list({known.name: known for known in found}.values())

    def without_totals(self) -> "tuple[Selection, list[str]]":
        """These rows less the total rows, and the names of those."""
        if not self.has_totals:
            return self, []
        totals = self.totals()
        kept = self.frame.filter(pl.col(TOTAL).is_null())
        height = self.height - len(totals)
        rest = replace(self, frame=kept, height=height, found=None)
        return replace(rest, has_totals=False, left_out=tuple(totals), complete=False), totals

    def totals(self) -> list[str]:
        if not self.has_totals:
            return []
        return self.collect(self.frame.select(TOTAL).drop_nulls()).to_series().to_list()


def from_frame(
    frame: pl.LazyFrame, height: int, fields: Sequence[Field], whole: str, ref: str | None = None
) -> Selection:
    """`frame` has `_row` and POSITION."""
    big = height * len(fields) > MAX_HELD_CELLS
    return Selection(frame, height, tuple(fields), whole, ref, big=big).widened(0)


def _streamed(_: Shelf, plan: pl.LazyFrame) -> pl.DataFrame:
    return plan.collect(engine="streaming")


def _shelved(shelf: Shelf, plan: pl.LazyFrame) -> pl.LazyFrame:
    return shelf.put(_streamed(shelf, plan))
