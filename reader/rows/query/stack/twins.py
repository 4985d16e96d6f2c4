"""Files without balances that have the same rows on the same days, as overlapping exports do.

Nothing proves such rows to be repeated, so they are counted, and doubted.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, counted, some
from reader.rows.query.fields import DATES, Field
from reader.rows.query.selection import FILE, Selection
from reader.rows.query.stack.thresholds import LISTED_FINDINGS, SAME_ROWS_LEAST
from reader.rows.thresholds import LABEL_LENGTH

_Days = dict[date, tuple[int, int]]  # a file's days, each with its rows' hash and number


def twin_doubts(rows: Selection, entries: pl.LazyFrame, fields: Sequence[Field]) -> Iterator[Note]:
    """A doubt on the files that share rows. `entries` are the rows to compare, in these fields."""
    dates = next((field for field in fields if field.type in DATES), None)
    if dates is None:
        return
    day = dates.cells.cast(pl.Date).alias("day")
    entries = entries.filter(day.is_not_null())
    shared = dict(_shared_days(_days_by_file(rows, entries, day, fields)))
    if not shared:
        return
    is_shared = pl.any_horizontal(
        (pl.col(FILE) == later) & day.is_in(days) for later, (_, days) in shared.items()
    )
    amounts = [field for field in fields if field.type == "number"][:LISTED_FINDINGS]
    count, *sums = rows.collect(
        entries.filter(is_shared).select(pl.len().alias(FILE), *(f.cells.sum() for f in amounts))
    ).row(0)
    pairs = some([f"{earlier} and {later}" for later, (earlier, _) in shared.items()])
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
        found.setdefault(file, {})[when] = (content[0], content[1])
    return found


def _shared_days(files: Mapping[str, _Days]) -> Iterator[tuple[str, tuple[str, list[date]]]]:
    """Each file that repeats an earlier one, with that file and the days."""
    holders: dict[object, list[str]] = {}
    for file, days in files.items():
        for day in days.items():
            holders.setdefault(day, []).append(file)
    pairs = {(first, other) for first, *others in holders.values() for other in others}
    for earlier, later in sorted(pairs):
        if same := _same_days(files[earlier], files[later]):
            yield later, (earlier, same)


def _same_days(one: _Days, other: _Days) -> list[date]:
    """The days with equal rows, if they are all that both cover. An export may cut its ends."""
    start, end = max(min(one), min(other)), min(max(one), max(other))
    covered = sorted(day for day in {*one, *other} if start <= day <= end)
    same = [day for day in covered if one.get(day) == other.get(day)]
    is_whole = set(covered[1:-1]) <= set(same)
    return same if is_whole and sum(one[day][1] for day in same) >= SAME_ROWS_LEAST else []
