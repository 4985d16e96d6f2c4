"""How cells are written: as CSV lines or as JSON values. Dates are ISO."""

import math
from typing import Any

import polars as pl

from reader.paging.results import STRAY, Rows
from reader.paging.tokens import Tokenizer

SAMPLED_PLACES = 5  # evenly spread over a result, to estimate its tokens
SAMPLED_ROWS = 20  # at each place
SAMPLED_CHARACTERS = 200_000  # no more of the sample is tokenized
EXACT_INTEGERS_END = 1e16  # from here on, a float does not hold all its digits

# What a spreadsheet would run, unless it is only a signed number or a row of dashes.
_FORMULA = r"^(?:\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*(?:[+\-]?[0-9]+(?:[.,][0-9]+)?|-+)\s*$"


def column_names(frame: pl.DataFrame) -> list[str]:
    """The columns that a reply shows: not those that hold another's stray cells."""
    return [name for name in frame.columns if not name.startswith(STRAY)]


def csv_header(frame: pl.DataFrame) -> str:
    return ",".join(
        '"' + name.replace('"', '""') + '"' if any(c in name for c in ',"\r\n') else name
        for name in column_names(frame)
    )


def csv_lines(frame: pl.DataFrame) -> list[str]:
    """The rows as CSV, one string for each. It holds a line break only inside quotes."""
    lines = as_text(frame).write_csv(include_header=False).split("\n")[:-1]
    if len(lines) == frame.height:
        return lines
    rows: list[str] = []
    parts: list[str] = []
    quotes = 0
    for line in lines:
        parts.append(line)
        quotes += line.count('"')
        if quotes % 2 == 0:
            rows.append("\n".join(parts))
            parts = []
    return rows


def spreadsheet_csv(frame: pl.DataFrame, *, header: bool) -> bytes:
    """CSV for a file that a person may open: text that would run as a formula gets a `'`."""
    texts = [
        name
        for name, dtype in frame.schema.items()
        if not (dtype.is_numeric() or dtype.is_temporal())
    ]
    safe = frame.with_columns(_defused(column(name).cast(pl.String)).alias(name) for name in texts)
    rows = as_text(safe).write_csv(include_header=False)
    if not header:
        return rows.encode()
    names = pl.DataFrame({"name": column_names(frame)}).select(_defused(pl.col("name")))
    return (names.transpose().write_csv(include_header=False) + rows).encode()


def json_rows(frame: pl.DataFrame) -> list[list[Any]]:
    """The rows as lists of values that JSON can hold, stray cells in their place."""
    names = column_names(frame)
    schema = frame.schema  # built anew at each use
    if moments := [_text(name, schema[name]) for name in names if schema[name].is_temporal()]:
        frame = frame.with_columns(moments)
    series = {column.name: column for column in frame.get_columns()}
    columns = [_json_values(series[name], series.get(STRAY + name)) for name in names]
    return [list(row) for row in zip(*columns, strict=True)]


def _json_values(column: pl.Series, strays: pl.Series | None) -> list[Any]:
    values = column.to_list()
    if column.dtype.is_float() or column.dtype.is_decimal():
        values = [None if value is None else _json_number(float(value)) for value in values]
    if strays is None:
        return values
    pairs = zip(values, strays.to_list(), strict=True)
    return [value if stray is None else stray for value, stray in pairs]


def estimate_tokens(rows: Rows, tokenizer: Tokenizer) -> int:
    """The tokens that these rows take as CSV, scaled up from an even sample."""
    if rows.count <= SAMPLED_PLACES * SAMPLED_ROWS:
        sample = rows.take(0, rows.count)
    else:
        last_start = rows.count - SAMPLED_ROWS
        starts = (place * last_start // (SAMPLED_PLACES - 1) for place in range(SAMPLED_PLACES))
        sample = pl.concat([rows.take(start, SAMPLED_ROWS) for start in starts])
    text = "".join(f"{line}\n" for line in csv_lines(sample))
    counted = text[:SAMPLED_CHARACTERS]
    scale = len(text) / max(len(counted), 1) * rows.count / max(sample.height, 1)
    return round(tokenizer.count(counted) * scale)


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame that polars' CSV writer spells as replies do, stray cells in their place."""
    schema = frame.schema
    changed = [
        pl.coalesce(column(STRAY + name).cast(pl.String), _text(name, dtype)).alias(name)
        if STRAY + name in schema
        else _text(name, dtype)
        for name, dtype in schema.items()
        if STRAY + name in schema or dtype.is_float() or dtype in (pl.Datetime, pl.Time)
    ]
    if changed:
        frame = frame.with_columns(changed)
    names = column_names(frame)
    return frame if len(names) == frame.width else pl.DataFrame([frame[name] for name in names])


def _text(name: str, dtype: pl.DataType) -> pl.Expr:
    cells = column(name)
    if dtype == pl.Datetime:
        return cells.dt.to_string("%Y-%m-%dT%H:%M:%S%.f")
    if dtype == pl.Time:
        return cells.dt.to_string("%H:%M:%S%.f")
    if dtype.is_float():
        return cells.cast(pl.String).str.strip_suffix(".0")
    return cells.cast(pl.String)


def column(name: str) -> pl.Expr:
    """The column of exactly this name, though polars reads `*` and `^...$` as patterns."""
    if name == "*" or (name.startswith("^") and name.endswith("$")):
        return pl.col(f"^{pl.escape_regex(name)}$")
    return pl.col(name)


def _defused(text: pl.Expr) -> pl.Expr:
    """The text, after a `'` if a spreadsheet would run it as a formula."""
    runs = text.str.contains(_FORMULA) & ~text.str.contains(_HARMLESS)
    return pl.when(runs).then("'" + text).otherwise(text)


def _json_number(number: float) -> float | int | str:
    if not math.isfinite(number):
        return str(number)  # JSON has no such numbers
    return int(number) if number.is_integer() and abs(number) < EXACT_INTEGERS_END else number
