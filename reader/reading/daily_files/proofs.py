"""Whether a file's rows are entries as the model's are, and its totals and balances add up alike.

This is stricter than the reading of one file, and only ever sends a file there.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, permutations
from typing import Any, NamedTuple

from reader.language.figures import HALF_CENT, same_amount
from reader.language.numbers import read_number
from reader.paging.results import STRAY
from reader.reading.daily_files.outline import Line, SplitFile, has_label
from reader.sheets.arithmetic import bits_of, step_of
from reader.sheets.labels import is_label
from reader.sheets.sides import sign_of
from reader.sheets.table import Balances, Column, Table
from reader.sheets.thresholds import MAX_ROUNDING_SHARE, MIN_SIGNIFICANT_RUN, STANDING_OUT_BITS

_LEAST_BALANCES = 3  # in a column, which prove it to be a running one
_AMOUNT_IN_TEXT = re.compile(r"(?<![\d.,])-?\d[\d'’ .,]*[.,]\d\d(?!\d|[.,]\d)")

Cells = Mapping[str, Sequence[Any]]  # the typed cells of a file's entries, by column


class Place(NamedTuple):
    """Where a figure stands in a file's margins."""

    line: int  # among them
    position: str
    nth: int  # in its cell


class Equation(NamedTuple):
    """What a figure in the margins equals."""

    figure: Place
    kind: str  # "sum" of a column, "count", "opening", "closing", or "moved" from another figure
    of: str | Place | None = None


class Proof(NamedTuple):
    """What a file's figures show."""

    balances: Balances | None
    is_checked: bool = True  # the model's checks hold for it


class Proofs:
    """What holds for a model, and is asked of each file of its outline."""

    def __init__(
        self,
        table: Table,
        columns: Sequence[Column],
        side: str | None,
        model: SplitFile,
        cells: Cells,
    ) -> None:
        """`table` is the model read alone; `columns` and `cells` are as all files are typed."""
        self._table, self._columns, self._side = table, columns, side
        self._figure_columns = [c for c in columns if c.type in ("integer", "number")]
        self._always_filled = [c.name for c in columns if None not in cells[c.name]]
        self._running = table.balances.column if table.balances else None
        types = {column.type for column in columns if column.name in self._always_filled}
        are_bookings = "text" in types and not types.isdisjoint(("date", "datetime"))
        self._shortest_run = MIN_SIGNIFICANT_RUN if are_bookings else 2
        self._equations = set(self._equations_of(_figures(model), cells))
        self.are_complete = self._account_for(model)

    def of(self, parts: SplitFile, cells: Cells) -> Proof | None:
        """What the file's figures show; None if it must be read alone."""
        figures = _figures(parts)
        if not self._are_entries(cells):
            return None
        if not self._equations.issubset(self._equations_of(figures, cells)):
            return None
        if not (balances := self._table.balances):
            return Proof(None)
        if self._running is None:
            closing, _, opening = next(e for e in self._equations if e.kind == "moved")
            assert isinstance(opening, Place)
            return Proof(balances._replace(opening=figures[opening], closing=figures[closing]))
        if (ends := self._ends(cells)) is None and parts.entries:
            return None
        if not ends or sum(cell is not None for cell in cells[self._running]) < _LEAST_BALANCES:
            return Proof(None, is_checked=False)
        return Proof(balances._replace(opening=ends[0], closing=ends[1]))

    def _account_for(self, model: SplitFile) -> bool:
        """Whether the equations account for the model's totals, and for all that it agrees with."""
        table, equations = self._table, self._equations
        left_out = {row.row for row in table.left_out}
        totals = {
            number
            for number, line in enumerate(model.margins)
            if line.row in left_out or any(is_label(text, "total") for text in line.texts)
        }
        explained = {equation.figure for equation in equations} | {e.of for e in equations}
        if any(place.line in totals and place not in explained for place in _figures(model)):
            return False
        proved = {equation.of for equation in equations if equation.kind == "sum"}
        if table.balances:
            if not self._running and sum(e.kind == "moved" for e in equations) != 1:
                return False
            proved |= {self._running, *table.balances.movers}
        return all(proved.issuperset(note.columns) for note in table.checks)

    def _equations_of(self, figures: Mapping[Place, float], cells: Cells) -> Iterator[Equation]:
        sums = {c.name: sum(filter(None, cells[c.name])) for c in self._figure_columns}
        count, ends = len(cells[self._columns[0].name]), self._ends(cells)
        for place, figure in figures.items():
            same = [name for name, added in sums.items() if same_amount(abs(figure), abs(added))]
            yield from (Equation(place, "sum", name) for name in same)
            if figure == count and not same:
                yield Equation(place, "count")
            for kind, balance in zip(("opening", "closing"), ends or (), strict=False):
                if same_amount(figure, balance):
                    yield Equation(place, kind)
        if self._table.balances and not self._running:
            moved = sum(self._moves(cells))
            for opening, closing in permutations(figures, 2):
                if same_amount(figures[closing] - figures[opening], moved):
                    yield Equation(closing, "moved", opening)

    def _moves(self, cells: Cells) -> list[float]:
        """By how much each entry moves the balance."""
        assert self._table.balances
        count = len(cells[self._columns[0].name])
        sides, moves = cells[self._side] if self._side else [None] * count, [0.0] * count
        for name, way in self._table.balances.movers.items():
            for row, amount in enumerate(cells[name]):
                moves[row] += way * _signed(amount or 0, sides[row])
        return moves

    def _ends(self, cells: Cells) -> tuple[float, float] | None:
        """The opening and the closing balance, if there is a running one and it never breaks."""
        if not (self._table.balances and self._running):
            return None
        step = 1 if self._table.balances.oldest_first else -1
        booked = list(accumulate(self._moves(cells)[::step]))
        pairs = zip(cells[self._running][::step], booked, strict=True)
        openings = [balance - moved for balance, moved in pairs if balance is not None]
        if not openings or not same_amount(min(openings), max(openings)):
            return None
        return round(openings[0], 6), round(openings[0] + booked[-1], 6)

    def _are_entries(self, cells: Cells) -> bool:
        """Whether no row has a stray cell, an unusual gap, or the label or figure of a total."""
        if any(None in cells[name] for name in self._always_filled):
            return False
        if any(any(cells[STRAY + column.name]) for column in self._columns if column.strays):
            return False
        texts = {text for c in self._columns if c.type == "text" for text in cells[c.name] if text}
        rows = zip(*(cells[column.name] for column in self._figure_columns), strict=True)
        if has_label(list(texts)) or any({*row} == {None} for row in rows):
            return False
        return not any(
            _adds_up_a_run(figures, step_of(column), self._shortest_run)
            for column in self._figure_columns
            if column.name != self._running
            for figures in (cells[column.name], cells[column.name][::-1])
        )


def _signed(amount: float, side: str | None) -> float:
    """The amount, with the sign that a cell for debit or credit gives it."""
    return abs(amount) * sign if side and (sign := sign_of(side)) else amount


def _adds_up_a_run(figures: Sequence[float | None], step: float, shortest: int) -> bool:
    """Whether a figure is nearly the sum of those before it, from the top or from the last gap."""
    whole: list[float] = []  # the running sums of all figures so far
    since_gap = 0
    for figure in figures:
        if not figure:
            since_gap = 0
            continue
        for count in (len(whole), since_gap):
            if count >= shortest:
                added = whole[-1] - (whole[-count - 1] if count < len(whole) else 0)
                is_near = abs(figure - added) <= abs(figure) * MAX_ROUNDING_SHARE + HALF_CENT
                if is_near and bits_of(figure, step) >= STANDING_OUT_BITS:
                    return True
        whole.append(figure + (whole[-1] if whole else 0))
        since_gap += 1
    return False


def _figures(parts: SplitFile) -> dict[Place, float]:
    """The figures in a file's margins: cells that are numbers, and amounts inside a text."""
    return {
        Place(number, at, nth): figure
        for number, line in enumerate(parts.margins)
        for at, figures in _figures_by_cell(line)
        for nth, figure in enumerate(figures)
    }


def _figures_by_cell(line: Line) -> Iterator[tuple[str, list[float]]]:
    for at, text in zip(line.cells, line.texts, strict=True):
        whole = read_number(text)
        numbers = map(read_number, _AMOUNT_IN_TEXT.findall(text)) if whole is None else [whole]
        yield at, [float(number) for number in numbers if number is not None]
