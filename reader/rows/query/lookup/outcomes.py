"""What a reply says of a lookup: the rows without a match, and matches that may deceive."""

from collections.abc import Sequence

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.rows.query.cautions import marks_in
from reader.rows.query.fields import Field, cells_of
from reader.rows.query.lookup.matching import PARTNER, Lookup
from reader.rows.query.selection import POSITION, Selection
from reader.rows.thresholds import EXAMPLE_ROWS, EXAMPLES, LISTED_ROWS
from reader.sheets.table import ROW


def of_reading(lookup: Lookup, wanted: Sequence[Field]) -> list[Note]:
    """The other table's notes on the columns in use, and notes on the rows that lack a date."""
    used, undated = [*lookup.to, *wanted], []
    if near := lookup.near:
        used.append(near.theirs)
        undated += _undated(lookup.rows, near.ours, "here")
        undated += _undated(lookup.other, near.theirs, "there")
    names = {field.part.dates.name if field.part else field.name for field in used}
    notes = [
        note._replace(columns=()).about("lookup")
        for note in lookup.other.notes
        if not note.columns or names & {*note.columns}
    ]
    return notes + undated


def _undated(rows: Selection, dates: Field, where: str) -> list[Note]:
    if not (count := rows.collect(rows.frame.select(dates.cells.null_count())).item()):
        return []
    says = f"no date in {dates.name} for {counted(count, 'row')} {where}, so no match"
    return [Note("omission", f"lookup: {says}.")]


def renamed(wanted: Sequence[Field], brought: Sequence[Field]) -> list[Note]:
    """Notes on the columns that come in under another name, since theirs was taken."""
    return [
        Note("hint", f"lookup: {before.name} comes in as {after.name}.")
        for before, after in zip(wanted, brought, strict=True)
        if before.name not in (after.name, ROW)
    ]


def unmatched_here(lookup: Lookup, unmatched: pl.LazyFrame, missed: int, keep: str) -> Note:
    """The note on the query's own rows that found no match."""
    outcome = f"lookup: {missed:,} of {counted(lookup.rows.height, 'row')} did not match"
    if missed and keep != "unmatched":
        keys = lookup.rows.collect(unmatched.select(_key_text(lookup)).head(EXAMPLE_ROWS))
        examples = keys.to_series().unique(maintain_order=True).head(EXAMPLES)
        outcome += f", such as {listed([quoted(key) for key in examples])}"
        if keep == "matched":
            outcome += ", and were left out"
    return Note("hint", outcome + ".")


def unmatched_there(lookup: Lookup, partners: pl.Series) -> Note:
    """The note on the other table's rows that are nobody's partner."""
    other = lookup.other
    spare = other.height - partners.n_unique()
    says = f"lookup: {counted(len(partners), 'pair')}; " if lookup.once else "lookup: "
    says += f"{spare:,} of the other table's {counted(other.height, 'row')} left over"
    if not spare:
        return Note("hint", says + ".")
    unused = other.frame.filter(~pl.col(POSITION).is_in(partners.implode()))
    first = other.collect(unused.select(ROW).head(LISTED_ROWS))[ROW].to_list()
    says += f" (_row {listed(first, LISTED_ROWS, spare)})"
    if lookup.once and spare > LISTED_ROWS:
        says += '; to see them, swap the tables and keep "unmatched"'
    return Note("hint", says + ".")


def reused(lookup: Lookup, matched: pl.LazyFrame) -> list[Note]:
    """A note if rows of the other table matched several times, where that may deceive.

    Many movements rightly match one article. It is where the other table repeats its keys too, or
    where the key is an amount, that two payments of one invoice would look reconciled.
    """
    rows, other, keys, on = lookup.rows, lookup.other, lookup.keys, lookup.on
    if lookup.once or not on:
        return []
    there = other.keep(other.frame.drop_nulls(keys).group_by(keys).agg(there=pl.len()))
    repeats = other.collect(there.select((pl.col("there") > 1).any())).item()
    if not repeats and all(field.type != "number" for field in on):
        return []
    uses = matched.group_by(lookup.match_columns).agg(here=pl.len())
    counts = rows.collect(uses.filter(pl.col("here") > 1))
    if counts.is_empty():
        return []
    spare = pl.col("there").cast(pl.Int64) - pl.col("here")
    worst = other.collect(counts.lazy().join(there, on=keys).sort(spare, *keys).head(1))
    example = rows.frame.join(worst.lazy(), on=keys, how="semi", maintain_order="left")
    key = rows.collect(example.select(_key_text(lookup)).head(1)).item()
    says = (
        f"lookup: {counted(counts.height, 'row')} of the other table matched more than once, such "
        f"as {quoted(key)} ({worst['here'].item():,} rows here, {worst['there'].item():,} there)"
    )
    return [Note("doubt", says, "once", "in the lookup pairs rows one to one", "true")]


def marked(lookup: Lookup, matched: pl.LazyFrame) -> list[Note]:
    """Notes on the struck, hidden and commented rows that were matched."""
    theirs = lookup.other.frame.with_columns(pl.col(POSITION).alias(PARTNER))
    used = theirs.join(matched, on=[PARTNER] if lookup.by_row else lookup.keys, how="semi")
    return [note.about("lookup") for note in marks_in(lookup.other, used)]


def conflict(
    other: Selection, clashing: pl.DataFrame, to: Sequence[Field], wanted: Sequence[Field]
) -> ReaderError:
    """The error for the keys in `clashing`, each of which would bring several values."""
    keys = clashing.columns
    first = clashing.sort(keys).head(1).lazy()
    alike = other.frame.join(first, on=keys, how="semi", maintain_order="left")
    example = other.collect(alike.unique(cells_of(wanted), keep="first", maintain_order=True))
    key = listed([quoted(example.select(field.as_text).item(0, 0)) for field in to])
    distinct = (
        (f, example.select(f.as_text).to_series().unique(maintain_order=True)) for f in wanted
    )
    field, values = next((f, values) for f, values in distinct if len(values) > 1)
    shown = listed([quoted(value) for value in values.head(EXAMPLES)], EXAMPLES, len(values))
    return ReaderError(
        f"lookup: {counted(clashing.n_unique(), 'key')} of the other table "
        f"would bring conflicting values: {key} has {field.name} {shown}. To pair rows one "
        'to one, add "once": true. Else name fewer "columns", add a column to "on", narrow with '
        'the lookup\'s "where", or aggregate that table first and give its result id as the '
        'lookup\'s "file".'
    )


def _key_text(lookup: Lookup) -> pl.Expr:
    """A row's key as a message shows it; without `on`, its date."""
    fields = lookup.on or ([lookup.near.ours] if lookup.near else [])
    return pl.concat_str([field.as_text.fill_null("") for field in fields], separator=", ")
