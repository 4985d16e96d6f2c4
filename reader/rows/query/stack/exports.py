"""Banks' exports and ledgers as periods: the tables whose entries follow a chain of balances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from reader.language import pattern
from reader.language.dates import MONTHS
from reader.language.figures import YEAR
from reader.language.folding import fold
from reader.paging.cells import column
from reader.rows.query.fields import DATES, NUMBERS
from reader.rows.query.stack.parts import count_entries
from reader.rows.query.stack.periods import UNITS, StatementPeriod, in_units
from reader.rows.thresholds import ROLE_SAMPLE_ROWS
from reader.sheets.sides import side_column, signs_of
from reader.sheets.table import ROW, Balances, Table, plain_name

_IBAN = r"\b[a-z]{2}\d{2}(?: ?[0-9a-z]{4}){2,7}(?: ?\d{1,3})?\b"
_ACCOUNT_NUMBER = r"\W{1,5}(\d[\d .-]*\d)"  # after the word for it
_DATE = rf"\b(?:{YEAR}-\d\d(?:-\d\d)?|(?:\d\d?[./]){{1,2}}{YEAR}|\d\d\.\d\d\.(?:\d\d)?)(?!\d)"


@dataclass(frozen=True)
class _Export:
    """A table, and how to read its bookings."""

    table: Table
    balances: Balances  # its own, or those of a table with the same columns
    day: str | None  # the column of dates
    text: str | None  # the column that describes a row
    side: str | None  # the one that says debit or credit

    def cells(self, name: str | None) -> pl.Expr:
        """The column of that name, in whichever spelling the table has it; else nulls."""
        for known in self.table.columns:
            if name and plain_name(known.name) == plain_name(name):
                return column(known.name)
        return pl.lit(None)

    def bookings(self) -> pl.LazyFrame:
        """As in `StatementPeriod.bookings`, in the table's order."""
        moves = (self._signed(name) * sign for name, sign in self.movers)
        return _entries_of(self.table).select(
            day=self.cells(self.day).cast(pl.Date, strict=False).cast(pl.String),
            amount=in_units(pl.sum_horizontal(moves)),
            balance=in_units(_amounts(self.cells(self.balances.column))),
            text=self.cells(self.text).cast(pl.String).str.replace_all(r"\W+", ""),
            reference=pl.lit(None, pl.String),
            rows=pl.concat_list(ROW),
        )

    def _signed(self, name: str) -> pl.Expr:
        amounts = _amounts(self.cells(name)).fill_null(0)
        if self.side is None:
            return amounts
        signs = signs_of(self.cells(self.side).cast(pl.String))
        return (amounts.abs() * signs).fill_null(amounts)

    @property
    def movers(self) -> list[tuple[str, int]]:
        return list(self.balances.movers.items())


def _entries_of(table: Table) -> pl.LazyFrame:
    """The table's rows that are summed."""
    if not table.left_out:
        return table.frame
    return table.frame.filter(~pl.col(ROW).is_in([other.row for other in table.left_out]))


def export_periods(
    tables: Sequence[Table], labels: Sequence[str], one_file: bool
) -> list[StatementPeriod]:
    """A period for each table with balances. In `one_file`, the labels name sheets."""
    periods: list[StatementPeriod] = []
    for layout, exports in _by_layout(tables).items():
        accounts = {part: _account_of(export.table) for part, export in exports.items()}
        named = {*accounts.values()} - {""}
        sole = named.pop() if len(named) == 1 else ""  # which a table that names none is then of
        for part, export in exports.items():
            if period := _period(export, part, labels[part]):
                title = _title(export.table, labels[part] if one_file else "")
                account = (accounts[part] or sole, layout)
                periods.append(replace(period, account=account, title=title))
    return periods


def _by_layout(tables: Sequence[Table]) -> dict[str, dict[int, _Export]]:
    """The exports by their balance's column, each by its index."""
    models: dict[str, _Export] = {}
    proved = [(table, table.balances) for table in tables if table.balances]
    for table, balances in sorted(proved, key=lambda pair: -len(pair[1].movers)):
        if _layout(balances) not in models:
            models[_layout(balances)] = _model(table, balances)
    layouts: dict[str, dict[int, _Export]] = {layout: {} for layout in models}
    for part, table in enumerate(tables):
        if export := _with_proved_chain(table, models) or _like_a_model(table, models):
            layouts[_layout(export.balances)][part] = export
    return layouts


def _layout(balances: Balances) -> str:
    return plain_name(balances.column or "")


def _with_proved_chain(table: Table, models: dict[str, _Export]) -> _Export | None:
    """The table by its own chain, which misses a column whose only amount is on the oldest row."""
    if not (proved := table.balances):
        return None
    model = models[_layout(proved)]
    if proved.column and {*proved.movers} < {*model.balances.movers}:
        wider = proved._replace(movers={**model.balances.movers, **proved.movers})
        export = replace(model, table=table, balances=wider)
        if _openings(_oldest_first(export, proved.oldest_first)).n_unique() == 1:
            return export
    return replace(model, table=table, balances=proved)


def _like_a_model(table: Table, models: dict[str, _Export]) -> _Export | None:
    """A table that proves no chain, such as one of two rows, read like one that does."""
    names = {plain_name(c.name): c.type for c in table.columns}
    for layout, model in models.items():
        if names.get(layout) in NUMBERS and all(plain_name(n) in names for n, _ in model.movers):
            return replace(model, table=table)
    return None


def _period(export: _Export, part: int, label: str) -> StatementPeriod | None:
    """The export's period, without its account. None if it has no balance."""
    days = export.bookings().select("day").drop_nulls()
    ends = days.select(start=pl.min("day"), end=pl.max("day"), top=pl.first("day"))
    start, end, top = ends.fill_null("").collect().row(0)
    proved = export.table.balances
    oldest_first = export.balances.oldest_first if proved or start == end else top == start
    read = partial(_oldest_first, export, oldest_first)
    period = StatementPeriod(
        part, label, (), start, end, 0, 0, read, not count_entries(export.table)
    )
    if proved and proved == export.balances:
        opening, closing = round(proved.opening * UNITS), round(proved.closing * UNITS)
        return replace(period, opening=opening, closing=closing)
    bookings = read()
    if (openings := _openings(bookings)).is_empty():
        return None
    first, last = openings[0], openings[-1]
    unexplained = 0 if _is_audited(export) else last - first
    closing = last + bookings["amount"].sum()
    return replace(period, opening=first, closing=closing, unexplained=unexplained)


def _is_audited(export: _Export) -> bool:
    """Whether the table's own audit knew its column of balances, and so has told of any break."""
    return any(export.balances.column in note.columns for note in export.table.checks)


def _oldest_first(export: _Export, is_in_that_order: bool) -> pl.DataFrame:
    bookings = export.bookings().with_columns(pl.col("day").fill_null("")).collect()
    return bookings if is_in_that_order else bookings.reverse()


def _openings(bookings: pl.DataFrame) -> pl.Series:
    """The opening balance that each printed balance gives. In a whole chain they are equal."""
    return (bookings["balance"] - bookings["amount"].cum_sum()).drop_nulls()


def _amounts(cells: pl.Expr) -> pl.Expr:
    return cells.cast(pl.Float64, strict=False)  # a column without any cell is one of text


def _model(table: Table, balances: Balances) -> _Export:
    """How to read this table and its like.

    Days and texts are taken from columns that vary: another may date or name the export.
    """
    texts = {c.name: c for c in table.columns if c.type == "text"}
    dates = [c.name for c in table.columns if c.type in DATES]
    sample = table.frame.select(map(column, [*texts, *dates])).head(ROLE_SAMPLE_ROWS).collect()
    text = max(texts, key=lambda name: sample[name].unique().str.len_bytes().sum(), default=None)
    varied = (name for name in dates if sample[name].n_unique() > 1)
    day = next(varied, dates[0] if dates else None)
    return _Export(table, balances, day, text, side_column(sample, texts))


def _account_of(table: Table) -> str:
    """The account's number, from the title or from a column that has it on every row; or ""."""
    word = pattern("ACCOUNT_LABELS")
    title = fold("\n".join(text for _, text in table.above))
    number = re.search(rf"\b{word}{_ACCOUNT_NUMBER}", re.sub(_DATE, "|", title))
    if found := re.search(f"({_IBAN})", title) or number:
        return re.sub(r"\W", "", found[1]).upper()
    for name in (c.name for c in table.columns if re.fullmatch(word, plain_name(c.name))):
        values = _entries_of(table).select(column(name).unique()).collect().to_series()
        if len(values) == 1 < table.height and values[0] is not None:
            return re.sub(r"\W", "", str(values[0])).upper()
    return ""


def _title(table: Table, sheet: str) -> frozenset[str]:
    """The words that head the table, but for those of dates."""
    heading = fold(" ".join([sheet, *(text for _, text in table.above)]))
    return frozenset(re.findall(r"[^\W\d_]+", heading)).difference(MONTHS)
