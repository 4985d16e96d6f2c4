"""What a reply says of a lookup: the rows without a match, and matches that may deceive."""

from collections.abc import Sequence

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.rows.query.cautions import marks_in
from reader.rows.query.fields import Field, cells_of
from reader.rows.query.matching import PARTNER, Match
from reader.rows.query.selection import POSITION, Selection
from reader.sheets.table import ROW


def of_reading(match: Match, wanted: Sequence[Field]) -> list[Note]:
    """The other table's notes on the columns in use, and the rows that lack a date."""
    near = match.near
    used = [*match.to, *wanted, *([near.theirs] if near else [])]
    names = {field.part[0].name if field.part else field.name for field in used}
    notes = [
        note._replace(columns=()).about("lookup")
        for note in match.other.notes
        if not note.columns or names & {*note.columns}
    ]
    sides = [(match.rows, near.ours, "here"), (match.other, near.theirs, "there")] if near else []
    for table, dates, where in sides:
        if count := table.collect(table.frame.select(dates.cells.null_count())).item():
            says = f"no date in {dates.name} for {counted(count, 'row')} {where}, so no match"
            notes.append(Note("omission", f"lookup: {says}."))
    return notes


def unmatched_here(match: Match, unmatched: pl.LazyFrame, missed: int, keep: str) -> Note:
    outcome = f"lookup: {missed:,} of {counted(match.rows.height, 'row')} did not match"
    if missed and keep != "unmatched":
        examples = match.rows.collect(unmatched.select(_key_text(match)).head(100)).to_series()
        shown = listed([quoted(key) for key in examples.unique(maintain_order=True).head(3)])
        outcome += f", such as {shown}" + (", and were left out" if keep == "matched" else "")
    return Note("hint", outcome + ".")


def unmatched_there(match: Match, partners: pl.Series) -> Note:
    other = match.other
    spare = other.height - partners.n_unique()
    says = f"lookup: {counted(len(partners), 'pair')}; " if match.once else "lookup: "
    says += f"{spare:,} of the other table's {counted(other.height, 'row')} left over"
    if not spare:
        return Note("hint", says + ".")
    unused = other.frame.filter(~pl.col(POSITION).is_in(partners.implode()))
    first = other.collect(unused.select(ROW).head(5))[ROW].to_list()
    swap = '; to see them, swap the tables and keep "unmatched"' if match.once and spare > 5 else ""
    return Note("hint", f"{says} (_row {listed(first, 5, spare)}){swap}.")


def reused(match: Match, matched: pl.LazyFrame) -> list[Note]:
    """Many movements rightly match one article. It is where the other table repeats its keys too,
    or where the key is an amount, that two payments of one invoice would look reconciled."""
    rows, other, keys, on = match.rows, match.other, match.keys, match.on
    if match.once or not on:
        return []
    there = other.keep(other.frame.drop_nulls(keys).group_by(keys).agg(there=pl.len()))
    repeats = other.collect(there.select((pl.col("there") > 1).any())).item()
    if not repeats and all(field.type != "number" for field in on):
        return []
    uses = matched.group_by(*keys, *[PARTNER] * match.by_row).agg(here=pl.len())
    counts = rows.collect(uses.filter(pl.col("here") > 1))
    if counts.is_empty():
        return []
    spare = pl.col("there").cast(pl.Int64) - pl.col("here")
    worst = other.collect(counts.lazy().join(there, on=keys).sort(spare, *keys).head(1))
    example = rows.frame.join(worst.lazy(), on=keys, how="semi", maintain_order="left")
    key = rows.collect(example.select(_key_text(match)).head(1)).item()
    says = (
        f"lookup: {counted(counts.height, 'row')} of the other table matched more than once, such "
        f"as {quoted(key)} ({worst['here'].item():,} rows here, {worst['there'].item():,} there)"
    )
    return [Note("doubt", says, "once", "in the lookup pairs rows one to one", "true")]


def marked(match: Match, matched: pl.LazyFrame) -> list[Note]:
    """The struck, hidden and commented rows that were matched."""
    theirs = match.other.frame.with_columns(pl.col(POSITION).alias(PARTNER))
    used = theirs.join(matched, on=[PARTNER] if match.by_row else match.keys, how="semi")
    return [note.about("lookup") for note in marks_in(match.other, used)]


def conflict(
    other: Selection, clashing: pl.DataFrame, to: Sequence[Field], wanted: Sequence[Field]
) -> ReaderError:
    """`clashing` holds the keys that would bring several values."""
    keys = clashing.columns
    first = clashing.sort(keys).head(1).lazy()
    alike = other.frame.join(first, on=keys, how="semi", maintain_order="left")
    example = other.collect(alike.unique(cells_of(wanted), keep="first", maintain_order=True))
    key = listed([quoted(example.select(field.as_text).item(0, 0)) for field in to])
    spellings = (
        (f, example.select(f.as_text).to_series().unique(maintain_order=True)) for f in wanted
    )
    field, values = next(pair for pair in spellings if len(pair[1]) > 1)
    return ReaderError(
        f"lookup: {counted(clashing.n_unique(), 'key')} of the other table "
        f"would bring conflicting values: {key} has {field.name} "
        f"{listed([quoted(value) for value in values.head(3)], 3, len(values))}. To pair rows one "
        'to one, add "once": true. Else name fewer "columns", add a column to "on", narrow with '
        'the lookup\'s "where", or aggregate that table first and give its result id as the '
        'lookup\'s "file".'
    )


def _key_text(match: Match) -> pl.Expr:
    fields = match.on or ([match.near.ours] if match.near else [])
    return pl.concat_str([field.as_text.fill_null("") for field in fields], separator=", ")
