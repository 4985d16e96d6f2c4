"""`lookup`: match each row with at most one row of another table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.sheets.table import ReadOptions
from reader.tables.query.conditions import read_conditions
from reader.tables.query.fields import OWN, Field, cells_of
from reader.tables.query.inputs import Input, read_input
from reader.tables.query.keys import comparable
from reader.tables.query.selection import FILE, SHEET, Selection
from reader.tables.query.shapes import as_list, as_names, checked
from reader.tables.query.where import narrow

MAX_LOOKUPS = 8

KEYS = ("file", "sheet", "on", "to", "where", "columns", "keep", "header_row", "read_as")
KEEPS = ("all", "matched", "unmatched")
EXAMPLE = '{"sheet": "Articles", "on": ["Article"], "columns": ["Minimum"]}'
MATCHED = OWN + "matched"


def look_up(call: Call, rows: Selection, own: Target, raw: object) -> Selection:
    """`own` is the query's `file`, where the other table is unless the lookup names another."""
    items = as_list(raw)
    if len(items) > MAX_LOOKUPS:
        raise ReaderError(f"lookup lists {MAX_LOOKUPS} tables at most. Use two calls.")
    for item in items:
        rows = _look_up(call, rows, own, checked(item, KEYS, "lookup", EXAMPLE))
    return rows


def _look_up(call: Call, rows: Selection, own: Target, item: Mapping[str, object]) -> Selection:
    keep = str(item.get("keep") or "all").strip().lower()
    if keep not in KEEPS:
        raise ReaderError(f'lookup: "keep" is all, matched or unmatched, not {quoted(keep)}.')
    on = rows.find_all(as_names(item.get("on"), "lookup.on"), "lookup.on")
    if not on:
        raise ReaderError(f'lookup needs "on", the columns to match by, as in {EXAMPLE}.')
    other = _other_table(call, own, item)
    to_names = as_names(item.get("to"), "lookup.to") or [field.name for field in on]
    to = other.find_all(to_names, "lookup.to")
    if len(to) != len(on):
        raise ReaderError('lookup: "on" and "to" must name as many columns, in the same order.')
    wanted = other.find_all(as_names(item.get("columns"), "lookup.columns"), "lookup.columns")
    if keep == "unmatched":
        wanted = []
    elif keep == "all" and item.get("columns") is None:
        used = {FILE, SHEET, *(field.name for field in to)}
        wanted = [field for field in other.fields if field.name not in used]

    pairs = [comparable(ours, theirs, "lookup") for ours, theirs in zip(on, to, strict=True)]
    keys = [f"{OWN}key {n}" for n in range(len(pairs))]
    ours = [pair[0].alias(key) for pair, key in zip(pairs, keys, strict=True)]
    theirs = [pair[1].alias(key) for pair, key in zip(pairs, keys, strict=True)]
    answers = _one_per_key(other, theirs, keys, to, wanted)
    brought = _named_apart(rows, wanted)
    renaming = {
        old.name: new.name
        for before, after in zip(wanted, brought, strict=True)
        for old, new in zip(before.stored, after.stored, strict=True)
    }
    joined = rows.frame.with_columns(ours).join(
        answers.rename(renaming).lazy().with_columns(pl.lit(True).alias(MATCHED)),
        on=keys,
        how="left",
        maintain_order="left",
    )
    if not rows.big:
        joined = rows.collect(joined).lazy()
    absent = pl.col(MATCHED).is_null()
    missed = rows.collect(joined.select(absent.sum())).item()
    notes = [note.about("lookup") for note in other.notes]
    notes.append(Note("hint", _outcome(rows, joined.filter(absent), missed, on, keep)))
    notes += [
        Note("hint", f"lookup: {before.name} comes in as {after.name}.")
        for before, after in zip(wanted, brought, strict=True)
        if before.name != after.name
    ]
    if keep != "all":
        joined = joined.filter(absent if keep == "unmatched" else ~absent)
    height = {"all": rows.height, "matched": rows.height - missed, "unmatched": missed}[keep]
    fields = (*rows.fields, *brought)
    frame = joined.drop(*keys, MATCHED)
    return replace(rows, frame=frame, height=height, fields=fields, complete=False).noting(*notes)


def _other_table(call: Call, own: Target, item: Mapping[str, object]) -> Selection:
    header_row, read_as = item.get("header_row"), item.get("read_as") or {}
    if header_row is not None and not (isinstance(header_row, int) and header_row >= 0):
        raise ReaderError("lookup.header_row is a row number, or 0 for no header.")
    if not isinstance(read_as, Mapping) or not all(isinstance(v, str) for v in read_as.values()):
        raise ReaderError('lookup.read_as is an object like {"Date": "mdy"}.')
    if not isinstance(name := item.get("file") or own.name, str):
        raise ReaderError(f"lookup.file is a path, a reference or a result id, not {quoted(name)}.")
    if not item.get("file") and not item.get("sheet") and not item.get("where"):
        raise ReaderError(f'lookup needs the other table\'s "file" or "sheet", as in {EXAMPLE}.')
    sheets = as_names(item.get("sheet") or None, "lookup.sheet")
    target = call.resolve(name) if item.get("file") else own
    asked = Input(
        target, sheets[0] if len(sheets) == 1 else sheets, ReadOptions(header_row, read_as)
    )
    other, _ = read_input(call, asked).rows.without_totals()
    other = replace(other, whole=f"the other table ({other.ref or name})")
    return narrow(other, read_conditions(item.get("where"), "lookup.where"), "lookup.where")


def _one_per_key(
    other: Selection,
    theirs: Sequence[pl.Expr],
    keys: list[str],
    to: Sequence[Field],
    wanted: list[Field],
) -> pl.DataFrame:
    keyed = other.frame.with_columns(theirs).drop_nulls(keys)
    answers = other.collect(keyed.select(*keys, *cells_of(wanted)).unique())
    clashing = answers.filter(answers.select(keys).is_duplicated())
    if clashing.is_empty():
        return answers
    first = clashing.select(keys).sort(keys).head(1)
    example = other.collect(keyed.join(first.lazy(), on=keys, how="semi", maintain_order="left"))
    key = listed([quoted(example.select(field.as_text).item(0, 0)) for field in to])
    spellings = (
        (f, example.select(f.as_text).to_series().unique(maintain_order=True)) for f in wanted
    )
    field, values = next(pair for pair in spellings if len(pair[1]) > 1)
    raise ReaderError(
        f"lookup: {counted(clashing.select(keys).n_unique(), 'key')} of the other table "
        f"would bring conflicting values: {key} has {field.name} "
        f"{listed([quoted(value) for value in values.head(3)], 3, len(values))}. Name fewer "
        '"columns", add a column to "on", narrow with the lookup\'s "where", or aggregate that '
        'table first and give its result id as the lookup\'s "file".'
    )


def _named_apart(rows: Selection, wanted: Sequence[Field]) -> list[Field]:
    brought: list[Field] = []
    for field in wanted:
        name = field.name
        while rows.named(name) or any(name == known.name for known in brought):
            name += "_lookup"
        brought.append(replace(field, name=name, part=None))
    return brought


def _outcome(
    rows: Selection, unmatched: pl.LazyFrame, missed: int, on: Sequence[Field], keep: str
) -> str:
    outcome = f"lookup: {missed:,} of {counted(rows.height, 'row')} did not match"
    if not missed or keep == "unmatched":
        return outcome + "."
    keys = pl.concat_str([field.as_text.fill_null("") for field in on], separator=", ")
    examples = rows.collect(unmatched.select(keys).head(100)).to_series()
    shown = listed([quoted(key) for key in examples.unique(maintain_order=True).head(3)])
    return f"{outcome}, such as {shown}" + (", and were left out." if keep == "matched" else ".")
