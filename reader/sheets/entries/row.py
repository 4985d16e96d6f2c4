"""A row as the evidence sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reader.phrases import clip
from reader.sheets.labels import Label


class Match(NamedTuple):
    """The rows whose sum a row is."""

    weight: int
    columns: frozenset[int]  # as places in `figures`
    start: int  # the row where they begin, which is not one of them; 0 if it nets other totals
    based: bool = False  # with the figure of an earlier total or balance


@dataclass(slots=True, eq=False)
class Row:
    number: int
    cells: Sequence[float | None]  # of the columns of figures
    figures: Sequence[float]  # the same, with 0 for none
    count: int = 1  # more, if it stands for a run of plain rows
    is_lone: bool = False  # it has no figure
    text: str = ""
    place: str = ""  # the position of the text
    label: Label | None = None
    # -1: it has all that entries have; 0: the table cannot tell; 1: it lacks some; 2: nearly all.
    shape: int = 0
    has: frozenset[str] = frozenset()  # the columns that it fills, but for those of figures
    undated: bool = False  # unlike the entries
    side: int = 0  # -1 or 1, if a column says that it is a debit or a credit
    apart: bool = False  # a blank row is above it
    stated: int = 0  # the weight of what formulas, an Excel table or a running balance say
    stressed: int = 0  # of bold, a rule and its level in an outline
    uses: set[int] = field(default_factory=set)  # rows that its formulas take, in their own column
    match: Match | None = None
    support: int = 0  # the weight of what other rows show
    weight: int = 0
    left_out: Literal["", "total", "balance", "annex", "part", "heading"] = ""  # why it is no entry

    def signed(self, at: int) -> float:
        return abs(self.figures[at]) * self.side if self.side else self.figures[at]

    @property
    def name(self) -> str:
        """As a note gives it."""
        text = " ".join(self.text.split())
        return clip(text or "no label")

    @property
    def kind(self) -> str:
        return self.label.kind if self.label else ""

    @property
    def named(self) -> int:
        """The weight of its label."""
        return self.label.weight if self.label else 0
