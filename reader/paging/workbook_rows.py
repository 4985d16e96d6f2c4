"""The XML of a worksheet's rows, made a column at a time. Text is never a formula or a link."""

from collections.abc import Iterator, Mapping
from datetime import date

import polars as pl

from reader.paging.cells import column_names
from reader.paging.results import STRAY

MAX_TEXT = 32_767  # characters in a cell of Excel
MAX_NUMBER = 10**15  # Excel keeps 15 digits
FIRST_YEAR = 1900  # Excel has no earlier dates
UNIX_EPOCH = 25_569  # as Excel counts days
AFTER_FALSE_LEAP_DAY = date(1900, 3, 1)  # Excel counts a 29 February before it
MICROSECONDS_A_DAY = 86_400 * 10**6
CELLS_AT_ONCE = 500_000
NUMBER_FORMATS = {
    "money": "#,##0.00",
    "date": "yyyy-mm-dd",
    "datetime": "yyyy-mm-dd hh:mm:ss",
    "time": "hh:mm:ss",
}

_NOT_XML = [*range(0x09), 0x0B, 0x0C, 0x0D, *range(0x0E, 0x20), 0xFFFE, 0xFFFF]
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", **{chr(n): f"_x{n:04X}_" for n in _NOT_XML}}


class RowWriter:
    """Writes the frames of one result in turn. `styles` numbers the NUMBER_FORMATS."""

    def __init__(self, first: pl.DataFrame, styles: Mapping[str, str]) -> None:
        from xlsxwriter.utility import xl_col_to_name

        self._names = column_names(first)
        self.letters: list[str] = list(map(xl_col_to_name, range(len(self._names))))
        self._money = {name for name in self._names if _is_in_cents(first[name])}
        self._styles = styles
        self._next_row = 2

    def xml_of(self, frame: pl.DataFrame) -> Iterator[bytes]:
        for part in frame.iter_slices(max(CELLS_AT_ONCE // frame.width, 1)):
            numbers = pl.int_range(self._next_row, self._next_row + part.height, eager=True)
            row = pl.lit(numbers.cast(pl.String))
            cells = (
                pl.concat_str(pl.lit(f'<c r="{letter}'), row, pl.lit('"'), self._cell(part, name))
                for letter, name in zip(self.letters, self._names, strict=True)
            )
            ends = pl.lit('<row r="'), row, pl.lit('">'), *cells, pl.lit("</row>")
            yield part.select(pl.concat_str(ends, ignore_nulls=True).str.join()).item().encode()
            self._next_row += part.height

    def _cell(self, frame: pl.DataFrame, name: str) -> pl.Expr:
        """What follows a cell's place in its XML; null for an empty cell."""
        cell = self._typed(frame[name], name in self._money)
        if STRAY + name in frame.columns:
            return pl.coalesce(_text(pl.lit(frame[STRAY + name])), cell)
        return cell

    def _typed(self, column: pl.Series, is_money: bool) -> pl.Expr:
        """The cells by their type, but as text those that a spreadsheet would spoil."""
        cell, dtype = pl.lit(column), column.dtype
        if dtype == pl.Boolean:
            return _value(cell.cast(pl.Int8), ' t="b"')
        if dtype.is_numeric():
            return self._number(cell, dtype, is_money)
        if dtype == pl.Time:
            return self._formatted(cell.cast(pl.Int64) / (1000 * MICROSECONDS_A_DAY), "time")
        if dtype == pl.Date:
            return self._moment(cell, "date", "%Y-%m-%d")
        if dtype == pl.Datetime:
            return self._moment(cell.dt.replace_time_zone(None), "datetime", "%Y-%m-%dT%H:%M:%S%.f")
        return _text(pl.lit(_as_strings(column)))

    def _number(self, cell: pl.Expr, dtype: pl.DataType, is_money: bool) -> pl.Expr:
        number = cell.cast(pl.Float64)
        is_kept = number.is_finite() if dtype.is_float() else number.abs() < MAX_NUMBER
        written = _value(cell if dtype.is_integer() else number)
        if is_money:
            in_cents = number.round(2) == number
            written = pl.when(in_cents).then(self._formatted(number, "money")).otherwise(written)
        spelled = pl.when(~is_kept).then(cell).cast(pl.String).str.to_lowercase()
        return pl.coalesce(_text(spelled), written)

    def _moment(self, cell: pl.Expr, style: str, spelling: str) -> pl.Expr:
        days = cell.dt.epoch("us") / MICROSECONDS_A_DAY + UNIX_EPOCH
        days -= (cell.dt.date() < AFTER_FALSE_LEAP_DAY).cast(pl.Int8)
        too_early = pl.when(cell.dt.year() < FIRST_YEAR).then(cell).dt.to_string(spelling)
        return pl.coalesce(_text(too_early), self._formatted(days, style))

    def _formatted(self, number: pl.Expr, style: str) -> pl.Expr:
        return _value(number, f' s="{self._styles[style]}"')


def count_cut_texts(frame: pl.DataFrame) -> int:
    """How many cells hold more text than Excel takes."""
    texts = (column for column in frame if column.dtype == pl.String)
    return sum(int((column.str.len_chars() > MAX_TEXT).sum()) for column in texts)


def _value(number: pl.Expr, attribute: str = "") -> pl.Expr:
    spelled = number.cast(pl.String).str.strip_suffix(".0")
    return pl.concat_str(pl.lit(f"{attribute}><v>"), spelled, pl.lit("</v></c>"))


def _text(text: pl.Expr) -> pl.Expr:
    # Excel reads _x000D_ as a character, so text that looks like that needs an escape too.
    literal = text.str.head(MAX_TEXT).str.replace_all("(_x[0-9A-Fa-f]{4}_)", "_x005F${1}")
    return pl.concat_str(
        pl.lit(' t="inlineStr"><is><t xml:space="preserve">'),
        literal.str.replace_many(_ESCAPES),
        pl.lit("</t></is></c>"),
    )


def _as_strings(column: pl.Series) -> pl.Series:
    if column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return column.cast(pl.String)
    return pl.Series(
        [None if one is None else str(one) for one in column.to_list()], dtype=pl.String
    )


def _is_in_cents(column: pl.Series) -> bool:
    """Whether the column has fractions of two decimals at most, and so is shown as money."""
    if isinstance(column.dtype, pl.Decimal):
        return column.dtype.scale == 2
    return column.dtype.is_float() and bool((column.round(2) == column).all())
