"""The rows of a query between two steps, and the names that it may use."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import polars as pl

from reader.errors import ReaderError
from reader.language.folding import fold
from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query.fields import (
    DATE_PARTS,
    DATES,
    INTERNAL,
    DatePart,
    Field,
)
from reader.rows.query.kinds import ENTRY, TOTAL, NonEntries, non_entries_in
from reader.rows.query.offloading import Offload, RowStore
from reader.rows.query.wrong_names import no_column, refuse_false_date_part
from reader.sheets.table import KIND, ROW, Region, RowMark, Table, plain_name

T = TypeVar("T")

FILE, SHEET = "_file", "_sheet"
# Unique and rising, which `_row` is not in a stack or a result. It is made from `_row` where it
# can be: a row index would keep polars from skipping the blocks of a file that cannot match.
POSITION = INTERNAL + "position"

MAX_HELD_CELLS = 2_000_000  # a bigger table is scanned, and never brought into memory whole
MAX_LOCAL_CELLS = 8_000_000  # that a query reads and makes; with more, workers take its steps


@dataclass(frozen=True)
class Selection:
    """Rows as a lazy frame, with their columns and what the reply must say about them.

    A step never changes one: it returns a copy.
    """

    frame: pl.LazyFrame
    height: int
    fields: tuple[Field, ...]
    whole: str  # what the rows come from: "the sheet"
    ref: str | None = None
    notes: tuple[Note, ...] = ()
    routine: tuple[Note, ...] = ()  # those of `notes` that only say how the table was read
    details: tuple[Note, ...] = ()  # notes that only `read_headers` shows
    big: bool = False  # too many cells to hold, so they are scanned
    heavy: bool = False  # big, and so much so that a worker takes its steps
    offload: Offload | None = None
    numbered: bool = True  # has `_row`, which groups have not
    has_totals: bool = False  # has TOTAL and `_kind`, since some rows may be no entries
    every_row: bool = False  # the caller named `_kind`, and so chooses among all rows
    left_out: NonEntries = field(default_factory=NonEntries)  # the rows that it had beside these
    checks: tuple[Note, ...] = ()  # what the file's own figures say about sums
    marks: tuple[RowMark, ...] = ()  # by POSITION, each with the text that names it
    file_fields: tuple[Field, ...] = ()  # the columns of its one table, which `read_as` reaches
    compound_fields: tuple[Field, ...] = ()  # those named by a header of several rows
    regions: Sequence[Region] = ()  # the tables of its sheet, if there are several
    complete: bool = False  # each field still holds every value of its origin
    found: pl.DataFrame | None = None  # the rows of `frame`, if a step has collected them
    aliases: Mapping[str, Field] = field(default_factory=dict)  # other spellings of measures

    def noting(self, *notes: Note) -> "Selection":
        """These rows with further notes, each said once."""
        return replace(self, notes=tuple(dict.fromkeys((*self.notes, *notes)))) if notes else self

    def collect(self, plan: pl.LazyFrame) -> pl.DataFrame:
        """Runs a plan made from these rows, on the engine that suits their size."""
        return self.run(_streamed, plan) if self.big else plan.collect(engine="in-memory")

    def keep(self, plan: pl.LazyFrame) -> pl.LazyFrame:
        """Runs a plan like `collect`, for a result that may be too big to hold."""
        return self.run(_stored, plan) if self.big else self.collect(plan).lazy()

    def run(self, step: Callable[..., T], *arguments: Any) -> T:
        """Calls `step(store, *arguments)`, in a worker if these rows are heavy."""
        if self.heavy and self.offload:
            return self.offload.run(step, *arguments)
        return step(RowStore(), *arguments)

    def widened(self, columns: int) -> "Selection":
        """These rows, marked as heavy if so many further columns would make them so."""
        if self.height * (len(self.fields) + columns) <= MAX_LOCAL_CELLS:
            return self
        return replace(self, big=True, heavy=True)

    def takes_read_as(self, field: Field) -> bool:
        """Whether the call's `read_as` reaches this column, so that a message may advise it."""
        return any(field is known for known in self.file_fields)

    def unconfirmed(self) -> "Selection":
        """These rows less the checks that passed: a file's totals confirm all rows, not some."""
        checks = tuple(note for note in self.checks if note.kind != "check")
        notes = tuple(note for note in self.notes if note.kind != "check")
        return replace(self, checks=checks, notes=notes)

    def with_changed_notes(self, change: Callable[[Note], Note | None]) -> "Selection":
        """These rows with each of their notes and checks changed, or dropped for None."""
        notes = tuple(filter(None, map(change, self.notes)))
        return replace(self, notes=notes, checks=tuple(filter(None, map(change, self.checks))))

    @property
    def doubted_rows(self) -> list[int]:
        """The `_row` of each row that a doubt is about."""
        return sorted({row for note in (*self.notes, *self.checks) for row in note.rows})

    def doubting_only(self, reached: Collection[int]) -> "Selection":
        """These rows less the doubts that are only about other rows than the `reached` ones."""
        kept = set(reached)
        return self.with_changed_notes(lambda note: note if note.applies_to(kept) else None)

    def among(self, numbers: Sequence[int]) -> "Selection":
        """The rows that have these numbers, which are few."""
        found = self.collect(self.frame.filter(pl.col(ROW).is_in(numbers)))
        return replace(self, frame=found.lazy(), height=found.height, found=found, complete=False)

    def row_numbers(self) -> list[int]:
        return self.collect(self.frame.select(ROW))[ROW].to_list()

    def named(self, name: str) -> Field | None:
        """The column of that name, leaving the parts of dates aside."""
        if exact := next((known for known in self.fields if known.name == name), None):
            return exact
        wanted = plain_name(name)
        if wanted == ROW and self.numbered:
            return Field(ROW, "integer")
        if wanted == KIND and self.every_row:
            return Field(KIND, "text")
        alike = [known for known in self.fields if plain_name(known.name) == wanted]
        if len(alike) > 1:
            choices = listed([quoted(known.name) for known in alike])
            raise ReaderError(f"{quoted(name)} fits several columns. Write one of: {choices}.")
        return alike[0] if alike else self.aliases.get(name)

    def get(self, name: str) -> Field | None:
        """The column or part of a date that a caller means by this name, if any."""
        return (
            self.named(name)
            or self._date_part(name)
            or self._unquoted(name)
            or self._by_last_header_row(name)
        )

    def _date_part(self, name: str) -> Field | None:
        """The field for a name like `Date.month`."""
        stem, _, ending = name.rpartition(".")
        unit = fold(ending)
        if unit in DATE_PARTS and (dates := self.named(stem)) and dates.type in DATES:
            return Field(f"{dates.name}.{unit}", "integer", part=DatePart(dates, unit))
        return None

    def _unquoted(self, name: str) -> Field | None:
        """The column whose name was put in quotes or brackets, as in SQL."""
        bare = name.strip().strip("\"'`[]")
        return self.named(bare) if bare != name else None

    def _by_last_header_row(self, name: str) -> Field | None:
        """The column `Monat Jan` for "Jan": people ask for what stands right over the cells."""
        ending = " " + plain_name(name)
        fitting = [
            known for known in self.compound_fields if plain_name(known.name).endswith(ending)
        ]
        return self.named(fitting[0].name) if len(fitting) == 1 else None

    def find(self, name: str, argument: str) -> Field:
        """The field that `get` gives, or an error about the call's `argument`."""
        if found := self.get(name):
            return found
        stem, _, unit = name.rpartition(".")
        if stem and (known := self.named(stem)):
            refuse_false_date_part(known, unit, argument, self.takes_read_as(known))
        raise no_column(name, argument, self.whole, self.fields, self.regions)

    def find_all(self, names: Sequence[str], argument: str) -> list[Field]:
        """The fields of these names, each once."""
        found = [known for name in names for known in self._find_several(name, argument)]
        return list({known.name: known for known in found}.values())

    def _find_several(self, name: str, argument: str) -> list[Field]:
        """The fields that one name stands for: `*` for all columns, and "a, b" for two."""
        if single := self.get(name):
            return [single]
        if name.strip() == "*":
            return [known for known in self.fields if known.name not in (FILE, SHEET)]
        pieces = name.split(",")
        if len(pieces) > 1 and self.get(pieces[0]):
            return [self.find(piece, argument) for piece in pieces]
        return [self.find(name, argument)]

    def with_every_row(self) -> "Selection":
        """These rows with the column `_kind`, and with none left out for its kind from here on."""
        if self.has_totals or any(known.name == KIND for known in self.fields):
            return replace(self, every_row=True)
        frame = self.frame.with_columns(pl.lit(ENTRY).alias(KIND))
        return replace(self, frame=frame, found=None, every_row=True)

    def entries(self) -> "Selection":
        """The rows that are summed, which are all if the caller chooses by `_kind`."""
        if not self.has_totals or self.every_row:
            return self
        left_out = self.non_entries()
        kept = self.frame.filter(pl.col(TOTAL).is_null())
        rest = replace(self, frame=kept, height=self.height - left_out.height, found=None)
        return replace(rest, has_totals=False, left_out=left_out, complete=False)

    def non_entries(self) -> NonEntries:
        """Those of these rows that are no entries."""
        if not self.has_totals:
            return NonEntries()
        return non_entries_in(self.collect(self.frame.select(TOTAL, KIND).drop_nulls(TOTAL)))


def from_frame(
    frame: pl.LazyFrame, height: int, fields: Sequence[Field], whole: str, ref: str | None = None
) -> Selection:
    """A Selection of all rows of a frame, which must have `_row` and POSITION."""
    big = height * len(fields) > MAX_HELD_CELLS
    return Selection(frame, height, tuple(fields), whole, ref, big=big).widened(0)


def from_table(table: Table, whole: str, ref: str | None = None) -> Selection:
    """A Selection of all rows of a table that was made rather than read from a sheet."""
    frame = table.frame.with_columns(pl.col(ROW).alias(POSITION))
    fields = [Field(**vars(column)) for column in table.columns]
    rows = from_frame(frame, table.height, fields, whole, ref)
    return replace(rows, marks=tuple(table.marks)).noting(*table.notes)


def _streamed(_: RowStore, plan: pl.LazyFrame) -> pl.DataFrame:
    return plan.collect(engine="streaming")


def _stored(store: RowStore, plan: pl.LazyFrame) -> pl.LazyFrame:
    return store.put(_streamed(store, plan))
