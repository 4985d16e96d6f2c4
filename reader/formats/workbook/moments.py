"""Dates, times and durations, from the text that fastexcel makes of them to what a sheet shows."""

import re
from datetime import datetime

import polars as pl

from reader.sheets.markup import Markup, is_duration_format
from reader.sheets.table import ROW

_MOMENT = r"^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:.]{8,}$"
_ODS_TIME = r"^(-?)PT([0-9]+)H0?(-?[0-9]+)M([0-9]+(?:[.,][0-9]+)?)S$"
_EXCEL_EPOCH = datetime(1899, 12, 31)
_EPOCHS = (datetime(1904, 1, 1), _EXCEL_EPOCH)  # on which a workbook's count of days may start
_LAST_EARLY_DAY = 58  # a column that stays this near the start of the count holds durations


def with_plain_moments(cells: pl.DataFrame) -> pl.DataFrame:
    dated = cells.select(pl.all().str.contains(f"{_MOMENT}|{_ODS_TIME}").any())
    return cells.with_columns(_plain(cells[has.name]) for has in dated if has.item())


def as_durations(column: pl.Series, lengths: pl.Series, markup: Markup) -> pl.Series:
    """The column with cells in a format like `[h]:mm` as `37:15:00`, not as dates."""
    formats = markup.cells.filter(pl.col("position") == int(column.name)).select(ROW, "format")
    rows = [
        row
        for row, format in formats.iter_rows()
        if is_duration_format(format) and row <= len(lengths)
    ]
    index = pl.Series(rows, dtype=pl.Int64) - 1
    texts = [
        shown if length is None else _clock(round(length.total_seconds()))
        for shown, length in zip(column.gather(index), lengths.gather(index), strict=True)
    ]
    return column.clone().scatter(index, pl.Series(texts, dtype=pl.String))


def _ods_clock(text: str) -> str:
    """LibreOffice may write ten hours as `PT10H0-1M59.999999999S`."""
    if not (found := re.match(_ODS_TIME, text)):
        return text
    seconds = 3600 * int(found[2]) + 60 * int(found[3]) + float(found[4].replace(",", "."))
    return _clock(round(-seconds if found[1] else seconds))


def _clock(seconds: int) -> str:
    minutes, second = divmod(abs(seconds), 60)
    sign = "-" if seconds < 0 else ""
    return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def _plain(column: pl.Series) -> pl.Series:
    """Dates without their midnight, and times without the day that the count of days starts on."""
    distinct = column.unique().drop_nulls().to_frame("shown")
    shown = pl.col("shown")
    distinct = distinct.filter(shown.str.contains(f"{_MOMENT}|{_ODS_TIME}")).with_columns(
        moment=shown.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us", strict=False)
    )
    plain = pl.coalesce(*map(_time_since, _EPOCHS), shown.str.strip_suffix(" 00:00:00"))
    return column.replace(distinct["shown"], [*map(_ods_clock, distinct.select(plain).to_series())])


def _time_since(epoch: datetime) -> pl.Expr:
    """Each `moment` as `hh:mm:ss` if it is a time or a duration from this day, and else null."""
    moment = pl.col("moment")
    rounded = moment.dt.round("1s")
    elapsed = rounded - epoch
    are_early = elapsed.dt.total_days().is_between(0, _LAST_EARLY_DAY).all()
    has_clocks = (moment != moment.dt.truncate("1d")).any()
    # Midnight of 1 January 1904 may be a real date, which that of 31 December 1899 never is.
    is_time = (moment.dt.date() == epoch.date()) & (has_clocks | (epoch == _EXCEL_EPOCH))
    clock = pl.format("{}:{}", elapsed.dt.total_hours(), rounded.dt.strftime("%M:%S"))
    return pl.when(is_time | (are_early & has_clocks)).then(clock.str.zfill(len("hh:mm:ss")))
