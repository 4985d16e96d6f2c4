"""Files without balances that have the same rows on the same days, as overlapping exports do.

Nothing proves such rows to be repeated, so they are counted, and doubted.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, counted, some
from reader.rows.query.fields import DATES, INTERNAL, Field
from reader.rows.query.selection import FILE, Selection
from reader.rows.thresholds import EXAMPLES, LABEL_LENGTH, SAME_ROWS_LEAST

_CONTENT, _TURN, _LATER = INTERNAL + "content", INTERNAL + "turn", INTERNAL + "later"


class _DaysRows(NamedTuple):
    """What a file has on one day."""

    hash: int
    distinct: int


_Days = dict[date, _DaysRows]


def twin_doubts(
    rows: Selection, fields: Sequence[Field], settled: Collection[str]
) -> Iterator[Note]:
    """A doubt on the files that share rows in these fields, unless both are `settled`."""
    dates = next((field for field in fields if field.type in DATES), None)
    if dates is None:
        return
    day = dates.cells.cast(pl.Date).alias("day")
    entries = rows.frame.filter(day.is_not_null())
    twins = list(_twins(_days_by_file(rows, entries, day, fields), settled))
    if not twins:
        return
    amounts = [field for field in fields if field.type == "number"][:EXAMPLES]
    repeated = _repeated(entries, fields, twins)
    count, *sums = rows.collect(
        repeated.select(pl.len().alias(FILE), *(f.cells.sum() for f in amounts))
    ).row(0)
    pairs = some([f"{earlier} and {later}" for earlier, later in twins])
    worth = "".join(
        f", {figure(added)} of {clip(field.name, LABEL_LENGTH)}"
        for field, added in zip(amounts, sums, strict=True)
    )
    yield Note(
        "doubt",
        f"{pairs} have the same rows on the days that both cover, and both are counted. Once, "
        f"that is less by {counted(count, 'row')}{worth}; where on _file and "
        f"{clip(dates.name, LABEL_LENGTH)} leaves them out.",
    )


def _days_by_file(
    rows: Selection, entries: pl.LazyFrame, day: pl.Expr, fields: Sequence[Field]
) -> dict[str, _Days]:
    """The days of the files, if any two files cover a common one."""
    spans = entries.group_by(FILE).agg(start=day.min(), end=day.max()).sort("start")
    if not rows.collect(spans.filter(pl.col("start") <= pl.col("end").cum_max().shift())).height:
        return {}
    hashes = pl.struct(field.cells for field in fields).hash()
    days = entries.group_by(FILE, day).agg(hash=hashes.sum(), rows=hashes.n_unique())
    found: dict[str, _Days] = {}
    for file, when, *content in rows.collect(days.sort(FILE, "day")).iter_rows():
        found.setdefault(file, {})[when] = _DaysRows(*content)
    return found


def _repeated(
    entries: pl.LazyFrame, fields: Sequence[Field], twins: Sequence[tuple[str, str]]
) -> pl.LazyFrame:
    """The rows of each later twin that the earlier has too. Equal rows pair off one to one."""
    content = pl.struct(field.cells for field in fields).hash()
    keyed = entries.with_columns(content.alias(_CONTENT)).with_columns(
        pl.int_range(pl.len()).over(FILE, _CONTENT).alias(_TURN)
    )
    pairs = pl.LazyFrame(twins, [FILE, _LATER], orient="row")
    known = keyed.join(pairs, on=FILE).select(pl.col(_LATER).alias(FILE), _CONTENT, _TURN)
    return keyed.join(known, on=[FILE, _CONTENT, _TURN], how="semi")


def _twins(files: Mapping[str, _Days], settled: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each pair of files of which the later repeats days of the earlier."""
    holders: dict[object, list[str]] = {}
    for file, days in files.items():
        for day in days.items():
            holders.setdefault(day, []).append(file)
    pairs = {(first, other) for first, *others in holders.values() for other in others}
    for earlier, later in sorted(pairs):
        is_settled = earlier in settled and later in settled
        if not is_settled and _share_their_days(files[earlier], files[later]):
            yield earlier, later


def _share_their_days(one: _Days, other: _Days) -> bool:
    """Whether the days that both cover have equal rows. An export may cut its ends."""
    start, end = max(min(one), min(other)), min(max(one), max(other))
    covered = sorted(day for day in {*one, *other} if start <= day <= end)
    same = [day for day in covered if one.get(day) == other.get(day)]
    if same == covered and (one == other or _are_staggered(one, other)):
        return True
    is_whole = set(covered[1:-1]) <= set(same)
    return is_whole and sum(one[day].distinct for day in same) >= SAME_ROWS_LEAST


def _are_staggered(one: _Days, other: _Days) -> bool:
    """Whether one begins and ends before the other, as exports do that share their last day."""
    earlier, later = sorted((one, other), key=min)
    return min(earlier) < min(later) and max(earlier) < max(later)
