"""What the audit is given, and its view of a row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from reader.paging.results import STRAY
from reader.phrases import clip
from reader.sheets.arithmetic import figures_of
from reader.sheets.grid import row_is_in
from reader.sheets.labels import NO_WEIGHT, LabelKind, RowLabel, is_wording, read_label
from reader.sheets.layout.lines import SheetLine, labelled_figures
from reader.sheets.markup import Markup
from reader.sheets.sides import side_column, sign_of
from reader.sheets.table import ROW, Column, TotalCell, of_type
from reader.sheets.thresholds import LABEL_CELLS, MIN_USUAL_SHARE, NAME_LENGTH, SHORT_TABLE_ROWS


@dataclass(eq=False)
class AuditedRow:
    """A row as the audit sees it: its texts and figures, and nothing of why it is left out."""

    row: int
    texts: Sequence[str]
    figures: Mapping[str, float]  # by position
    is_sparse: bool = True  # it lacks a cell that nearly all counted rows have
    is_dated: bool = False
    adds_up: bool = False  # in some column, and not as a round quantity may by chance

    @cached_property
    def _labelled(self) -> tuple[str, RowLabel | None]:
        labelled = [(text, label) for text in self.texts if (label := read_label(text))]
        plain = (next(iter(self.texts), ""), None)
        return max(labelled, key=lambda pair: pair[1].weight) if labelled else plain

    @property
    def text(self) -> str:
        """Its label, or else its first text."""
        return self._labelled[0]

    @property
    def name(self) -> str:
        """The row as a note names it."""
        return f"row {self.row} ({clip(' '.join(self.text.split()) or 'no label', NAME_LENGTH)})"

    @property
    def is_odd(self) -> bool:
        """Whether it lacks a cell, or has a label that few entries have."""
        return self.is_sparse or self.has_label("total", "result", "breakdown")

    def has_label(self, *kinds: LabelKind, least: int = NO_WEIGHT) -> bool:
        """Whether its label is of one of these kinds, and has at least this weight."""
        label = self._labelled[1]
        return label is not None and label.kind in kinds and label.weight >= least


@dataclass(frozen=True)
class AuditedTable:
    """A finished table, whose columns are named by position, and the raw cells around it."""

    frame: pl.LazyFrame
    columns: Mapping[str, Column]
    left_out: Mapping[int, str]  # each row's kind, which serves only to word the override
    labels: Mapping[str, Collection[str]]  # each column's texts with a total's or balance's words
    total_cells: Sequence[TotalCell] = ()
    markup: Markup = field(default_factory=Markup)
    above: Sequence[SheetLine] = ()  # its titles
    below: Sequence[SheetLine] = ()  # its footnotes
    elsewhere: Sequence[SheetLine] = ()  # the rest of the sheet, in its columns
    top: int = 1  # the row of its header

    @cached_property
    def figure_columns(self) -> list[str]:
        return of_type(self.columns, "integer", "number", "time")

    @cached_property
    def is_counted(self) -> pl.Expr:
        return ~row_is_in(self.left_out)

    @cached_property
    def uncounted(self) -> list[AuditedRow]:
        """The rows with a figure that are left out, then those under the table."""
        inside = self.rows_where(~self.is_counted) if self.left_out else []
        inside += [AuditedRow(row, [], {at: figure}) for row, at, figure in self.total_cells]
        below = [row for row in map(outside_row, self.below) if row.figures]
        return sorted([*inside, *below], key=lambda line: line.row)

    @cached_property
    def _undated_labels(self) -> list[str]:
        """The columns that label the rows; none if the table has dates, as bookings do."""
        is_dated = of_type(self.columns, "date", "datetime")
        return [] if is_dated else of_type(self.columns, "text")[:LABEL_CELLS]

    @cached_property
    def counted_results(self) -> list[AuditedRow]:
        """The first rows that are counted and called a result, unless the table has dates."""
        if not (texts := self._undated_labels):
            return []
        numbers = [
            row
            for row, *cells in self.sample.select(ROW, *texts).iter_rows()
            if any(label.kind == "result" for cell in cells if (label := read_label(cell or "")))
        ]
        return self.rows_where(row_is_in(numbers)) if numbers else []

    @cached_property
    def headings(self) -> list[AuditedRow]:
        """The first rows that have words and no figure, unless the table has dates."""
        if not (texts := self._undated_labels):
            return []
        is_bare = pl.all_horizontal(pl.col(self.figure_columns).is_null())
        rows = self.frame.head(SHORT_TABLE_ROWS).filter(is_bare).select(ROW, pl.coalesce(texts))
        return [AuditedRow(row, [text], {}) for row, text in rows.collect().rows() if text]

    @cached_property
    def after_blank(self) -> pl.Series:
        """The rows that follow a blank row, or a header that is printed again."""
        return self.frame.select(ROW).filter(pl.col(ROW).diff() > 1).collect().to_series()

    def name(self, at: str) -> str:
        """A column's name, as a note gives it."""
        return clip(self.columns[at].name, NAME_LENGTH)

    def signed(self, at: str) -> pl.Expr:
        """The column's figures, negative where another column calls them debits."""
        figures = figures_of(at, self.columns[at])
        if self._side is None or at in self._unsigned:
            return figures
        return pl.coalesce(figures.abs() * self._signs, figures).alias(at)

    def rows_where(self, test: pl.Expr, columns: Sequence[str] = ()) -> list[AuditedRow]:
        """The rows that pass the test and have a figure: in these columns, or else in any."""
        columns = columns or self.figure_columns
        cells = self.frame.filter(test).select(ROW, *self._row_traits, *map(self.signed, columns))
        rows = []
        for row, is_sparse, is_dated, texts, *values in cells.collect().iter_rows():
            pairs = zip(columns, values, strict=True)
            if figures := {at: value for at, value in pairs if value is not None}:
                words = [text for text in texts if is_wording(text)]
                is_bare = not words and any(self.columns[at].type == "text" for at in self._usual)
                rows.append(AuditedRow(row, words, figures, is_sparse or is_bare, is_dated))
        return rows

    @cached_property
    def totals_around(self) -> list[tuple[int, str, dict[int, float]]]:
        """The row, label and figures of each total over the header or among the footnotes."""
        lines = labelled_figures([*self.above, *self.below], "total")
        return [(line.row, text, numbers) for line, text, numbers in lines]

    @cached_property
    def _row_traits(self) -> list[pl.Expr]:
        """Whether a row lacks a usual cell, whether it has a date, and its texts."""
        strays = [STRAY + at for at, column in self.columns.items() if column.strays]
        texts = sorted(
            [*of_type(self.columns, "text"), *strays], key=lambda at: int(at.lstrip(STRAY))
        )
        lacks = [pl.col(at).is_null() for at in self._usual]
        dates = [pl.col(at).is_not_null() for at in of_type(self.columns, "date", "datetime")]
        return [
            pl.any_horizontal(pl.lit(False), *lacks).alias("sparse"),
            pl.any_horizontal(pl.lit(False), *dates).alias("dated"),
            pl.concat_list(*texts, pl.lit(None, pl.String)).alias("texts"),
        ]

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The first rows that are counted and have a figure."""
        has_figure = pl.any_horizontal(pl.col(self.figure_columns).is_not_null())
        return self.frame.head(SHORT_TABLE_ROWS).filter(self.is_counted, has_figure).collect()

    @cached_property
    def _usual(self) -> list[str]:
        """The columns that nearly all counted rows fill, but for one that may be the suspect."""
        height = self.sample.height
        gaps = max(1, (1 - MIN_USUAL_SHARE) * height)
        return [at for at in self.columns if self.sample[at].null_count() <= gaps < height]

    @cached_property
    def _side(self) -> str | None:
        return side_column(self.sample, self.columns)

    @cached_property
    def _signs(self) -> pl.Expr:
        """Each row's sign by its side. Each word is read once, since rows may be millions."""
        assert self._side
        side = pl.col(self._side)
        words = self.frame.select(side.unique().drop_nulls()).collect(engine="streaming")
        signs = {word: sign for word in words.to_series() if (sign := sign_of(word))}
        return side.replace_strict(signs, default=None, return_dtype=pl.Int8)

    @cached_property
    def _unsigned(self) -> set[str]:
        """The columns to which a column of sides does not apply: they have their own signs."""
        names = {at: read_label(self.columns[at].name) for at in self.figure_columns}
        balances = {at for at, label in names.items() if label and label.kind == "balance"}
        numbers = of_type(self.columns, "integer", "number")
        return balances | {at for at in numbers if (self.sample[at] < 0).any()}


def outside_row(line: SheetLine) -> AuditedRow:
    """A line above or under the table, as a row."""
    cells = line.cells.items()
    texts = [cell.text for _, cell in cells if cell.kind == "word"]
    figures = {str(at): cell.number for at, cell in cells if cell.number is not None}
    return AuditedRow(line.row, texts, figures)
