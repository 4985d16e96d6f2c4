"""What to do about a column of the wrong type. `read_as` is advised only where it would work."""

import json
import re

from reader.language.dates import read_period
from reader.rows.query.fields import Field, column

_SAMPLE = 500
_DAY_NUMBER = r"[2-6][0-9]{4}(?:\.[0-9]+)?|(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])(?:[01][1-9]|2[0-8])"


def as_dates(field: Field, *, rereads: bool) -> str:
    """`rereads` says that the call's `read_as` reaches the column."""
    if not (rereads and field.origin):
        return "Name a column of dates."
    cells = column(field.origin.name).drop_nulls().cast(str).head(_SAMPLE)
    dated = any(
        re.fullmatch(_DAY_NUMBER, cell) or (len(re.findall(r"\w+", cell)) > 2 and read_period(cell))
        for cell in field.origin.frame.select(cells).collect().to_series()
    )
    return _advice(field, "dates", "dmy") if dated else "Name a column of dates."


def as_hours(field: Field, *, rereads: bool) -> str:
    return _advice(field, "durations", "hours") if rereads else "Name another column."


def _advice(field: Field, meant: str, way: str) -> str:
    read_as = json.dumps({field.name: way}, ensure_ascii=False)
    return f"If these are {meant}, add read_as={read_as}; else name another column."
