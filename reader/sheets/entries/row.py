"""A row with what is known of it, which the steps of this package read and change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from reader.sheets.labels import LIKELY, NO_WEIGHT, LabelKind, RowLabel
from reader.sheets.table import RowKind


class RowShape(IntEnum):
    """How a row's filled cells compare with those of the entries."""

    FULL = 0  # it has all that they have, such as a date or a number beside its text
    PLAIN = 1  # it lacks nothing, but entries have only a text, as a total has
    THIN = 2  # it lacks some
    BARE = 3  # it lacks most, or has words where they have a date or a number


class Proof(NamedTuple):
    """How a row's figures follow from those of other rows."""

    bits: float  # each halves the odds that it is chance
    terms: int  # the figures that are added up
    hits: Sequence[int]  # the columns that add up, as places in `figures`
    columns: int  # how many of those are no multiples of each other
    misses: int  # figures of the row that do not add up
    # The run of entries that it adds up, as the numbers of entries before its start and its end.
    # None if it follows from other totals instead.
    run: tuple[int, int] | None = None
    from_break: bool = True  # the run starts at the table's edge, a blank row, a heading or a total
    downward: bool = True  # the run is above the row

    @property
    def from_edge(self) -> bool:
        return self.run is not None and self.run[0] == 0


@dataclass(slots=True, eq=False)
class Row:
    """One row, or in a long table a run of ordinary rows with their sums."""

    number: int
    figures: Sequence[float]  # one for each column of amounts; 0 for an empty cell
    count: int = 1  # of the rows that it stands for
    figure_cells: int = 1  # how many of its amounts are filled
    text: str = ""  # its label, or else its first text
    label: RowLabel | None = None
    shape: RowShape = RowShape.FULL
    filled: frozenset[str] = frozenset()  # its columns, but for those of amounts
    dated: bool = False
    side: int = 0  # -1 or 1, if a column says that it is a debit or a credit
    after_blank: bool = False
    emphasized: bool = False  # bold, under a rule, or a level higher in an outline
    derived: bool = False  # a formula works it out from a total, and none adds it up

    kind: RowKind = "entry"
    settled: bool = False  # a formula or a total has decided its kind
    proof: Proof | None = None

    @property
    def left_out(self) -> bool:
        return self.kind != "entry"

    @property
    def has_amount(self) -> bool:
        return any(self.figures)

    @property
    def closes_run(self) -> bool:
        """Whether it was proved to be the sum of a run of entries."""
        return self.proof is not None and self.proof.run is not None

    @property
    def is_nameless(self) -> bool:
        """Whether it has figures alone, where entries have more."""
        return self.shape is RowShape.BARE and not self.text

    @property
    def is_odd(self) -> bool:
        """Whether it has a label, lacks a cell or is derived."""
        return self.label is not None or self.derived or self.shape >= RowShape.THIN

    @property
    def is_announced(self) -> bool:
        """Whether it looks like a total before anything is added up."""
        if self.has_label("total"):
            return self.shape is not RowShape.FULL or self.has_label("total", least=LIKELY)
        return self.is_nameless

    @property
    def is_trusted(self) -> bool:
        """Whether it would pass for a total even if it did not add up."""
        return self.is_announced or (self.settled and self.left_out)

    def has_label(self, *kinds: LabelKind, least: int = NO_WEIGHT) -> bool:
        """Whether its label is of one of these kinds, and has at least this weight."""
        return self.label is not None and self.label.kind in kinds and self.label.weight >= least

    def leave_out(self, kind: RowKind | None = None) -> None:
        """Makes it no entry: by default a total, or a balance if its label says so."""
        self.kind = kind or ("balance" if self.has_label("balance") else "total")

    def restore(self) -> None:
        """Makes it an entry for good."""
        self.kind, self.settled, self.proof = "entry", True, None


def column_sums(rows: Sequence[Row], width: int) -> list[float]:
    """The sum of the rows in each of the `width` columns of amounts."""
    return [sum(row.figures[at] for row in rows) for at in range(width)]


def leave_out_block(rows: Iterable[Row]) -> None:
    """Leaves out those of the rows that are still counted, as neither totals nor balances."""
    for row in rows:
        if not row.left_out:
            row.leave_out("other")
