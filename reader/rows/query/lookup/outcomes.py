"""What a reply says of a lookup: the rows without a match, and matches that may deceive."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from reader.errors import ReaderError
from reader.language.currencies import CURRENCY
from reader.notes import Note, doubts_in
from reader.phrases import counted, listed, quoted
from reader.rows.query.cautions import concerns
from reader.rows.query.fields import NUMBERS, Field, cells_of
from reader.rows.query.lookup.matching import PARTNER, Lookup
from reader.rows.query.selection import POSITION, Selection
from reader.rows.thresholds import EXAMPLE_ROWS, EXAMPLES, LISTED_ROWS
from reader.sheets.labels import mentions
from reader.sheets.sides import sign_of
from reader.sheets.table import ROW

_KEY_TOPICS = ("PARTY_NAMES", "KEY_NAMES")  # of the names of whole numbers that are no amounts


def of_keys(lookup: Lookup) -> list[Note]:
    """The notes on the other table as a whole, on both tables' keys, and on rows without a date."""
    rows, other, ours, theirs = lookup.rows, lookup.other, [*lookup.on], [*lookup.to]
    undated = []
    if near := lookup.near:
        theirs.append(near.theirs)
        undated = [*_undated(rows, near.ours, "here"), *_undated(other, near.theirs, "there")]
    here = [note for note in doubts_in(rows.checks) if concerns(note, _stored_names(ours))]
    there = [
        note.about("lookup")
        for note in (*other.notes, *doubts_in(other.checks))
        if note.kind != "check" and concerns(note, _stored_names(theirs))
    ]
    return [*(note._replace(columns=(), rows=()) for note in here + there), *undated]


def _stored_names(fields: Sequence[Field]) -> set[str]:
    return {field.part.dates.name if field.part else field.name for field in fields}


def with_notes_of(
    rows: Selection, other: Selection, names: Mapping[str, str], asked: bool
) -> Selection:
    """The joined rows with the other table's notes on the columns that `names` brings in.

    A doubt about a sum waits until the column is summed, unless it was `asked` for by its name.
    """

    def brought(note: Note) -> Note | None:
        columns = tuple(names[name] for name in note.columns if name in names)
        if not columns or note.kind == "check":
            return None
        return note._replace(columns=columns, rows=()).about("lookup")

    other = other.with_changed_notes(brought)
    on_keys = {note.says for note in rows.notes if note.of.startswith("lookup")}
    notes = [*other.notes, *(doubts_in(other.checks) if asked else ())]
    rows = rows.noting(*(note for note in notes if note.says not in on_keys))
    waiting = [note for note in other.checks if note not in notes and note.says not in on_keys]
    return replace(rows, checks=(*rows.checks, *waiting))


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

    Many movements rightly match one article. It is where the key is an amount that two payments of
    one invoice would look reconciled; where the other table repeats its keys too, they may.
    """
    rows, other, keys, on = lookup.rows, lookup.other, lookup.keys, lookup.on
    if lookup.once or not on:
        return []
    there = other.keep(other.frame.drop_nulls(keys).group_by(keys).agg(there=pl.len()))
    repeats = other.collect(there.select((pl.col("there") > 1).any())).item()
    by_amount = any(map(partial(_is_amount, other), on, lookup.to))
    if not repeats and not by_amount:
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
    remedy = "once", "in the lookup pairs rows one to one", "true"
    return [Note("doubt" if by_amount else "caution", says, *remedy)]


def _is_amount(other: Selection, ours: Field, theirs: Field) -> bool:
    """Whether a pair of keys holds amounts, rather than the numbers by which a list is kept."""
    if ours.type not in NUMBERS or theirs.type not in NUMBERS or ours.part or theirs.name == ROW:
        return False
    if any(mentions(key.name, "NUMBERING_NAMES") for key in (ours, theirs)):
        return False
    if any(_names_money(key.name) for key in (ours, theirs)):
        return True
    if any(mentions(key.name, topic) for topic in _KEY_TOPICS for key in (ours, theirs)):
        return False
    return theirs.name != other.fields[0].name  # a list starts with its key


def _names_money(name: str) -> bool:
    return mentions(name, "AMOUNT_NAMES") or bool(sign_of(name) or re.fullmatch(CURRENCY, name))


def matched_there(lookup: Lookup, matched: pl.LazyFrame) -> Selection:
    """The rows of the other table that these rows were matched with."""
    theirs = lookup.other.frame.with_columns(pl.col(POSITION).alias(PARTNER))
    used = theirs.join(matched, on=[PARTNER] if lookup.by_row else lookup.keys, how="semi")
    return replace(lookup.other, frame=used, found=None, complete=False)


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
