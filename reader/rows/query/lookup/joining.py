"""One lookup, from its arguments to the rows with the other table's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.call import Call, Target
from reader.coercion import as_choice, as_flag, as_names, as_object
from reader.errors import ReaderError
from reader.rows.query.cautions import marks_in
from reader.rows.query.fields import INTERNAL, Field, cells_of
from reader.rows.query.inputs import NAMING_KEYS, named_input, read_input
from reader.rows.query.lookup import outcomes
from reader.rows.query.lookup.matching import DAY, PARTNER, Lookup, day_of, match_rows, read_near
from reader.rows.query.selection import FILE, POSITION, SHEET, Selection
from reader.rows.query.spellings import comparable
from reader.rows.query.unlike import carry_qualifiers
from reader.rows.query.where import narrow
from reader.rows.query.where.conditions import read_conditions
from reader.sheets.table import ROW

KEYS = (*NAMING_KEYS, "on", "to", "where", "columns", "keep", "once", "near")
KEEPS = ("all", "matched", "unmatched")
EXAMPLE = '{"sheet": "Articles", "on": ["Article"], "columns": ["Minimum"]}'
MATCHED = INTERNAL + "matched"  # true on a row that has a match, and null on the others
_UNMATCHED = pl.col(MATCHED).is_null()

LookupArguments = Mapping[str, object]


def join(call: Call, rows: Selection, file: Target, raw: object) -> Selection:
    """The rows that one lookup keeps, with the columns that it brings."""
    item = as_object(raw, KEYS, "lookup", EXAMPLE)
    keep = as_choice(item.get("keep"), "lookup.keep", KEEPS)
    lookup = _read_lookup(call, rows, file, item)
    wanted = _wanted(lookup, item, keep)
    lookup = _sized_for(lookup, wanted)
    rows, other = lookup.rows, lookup.other

    if lookup.by_row:
        answers = _by_position(call, lookup, wanted)
    else:
        answers = _one_per_key(other, lookup.keys, lookup.to, wanted)
    brought = _named_apart(rows, wanted)
    joined = _joined(lookup, answers, wanted, brought)
    missed = rows.collect(joined.select(_UNMATCHED.sum())).item()
    matched = joined.filter(~_UNMATCHED)
    used = outcomes.matched_there(lookup, matched)

    notes = outcomes.of_keys(lookup)
    notes.append(outcomes.unmatched_here(lookup, joined.filter(_UNMATCHED), missed, keep))
    if lookup.by_row:
        partners = other.collect(answers.select(PARTNER)).to_series()
        notes.append(outcomes.unmatched_there(lookup, partners))
    notes += outcomes.reused(lookup, matched)
    notes += [note.about("lookup") for note in marks_in(used, used.frame)]
    notes += outcomes.renamed(wanted, brought)
    names = {old.name: new.name for old, new in zip(wanted, brought, strict=True)}
    kept = _kept(lookup, joined, brought, missed, keep).noting(*notes)
    kept = carry_qualifiers(used, _sources(lookup, names), kept)
    return outcomes.with_notes_of(kept, other, names, asked=item.get("columns") is not None)


def _sources(lookup: Lookup, names: Mapping[str, str]) -> dict[str, str]:
    """The joined columns that hold the other table's values, each with its name there."""
    keys = zip(lookup.on, lookup.to, strict=True)
    texts = {ours.name: theirs.name for ours, theirs in keys if ours.type == "text"}
    return texts | {new: old for old, new in names.items()}


def _sized_for(lookup: Lookup, wanted: Sequence[Field]) -> Lookup:
    """The lookup, with its rows marked as heavy if the join makes them so."""
    rows = lookup.rows.widened(len(wanted))
    if rows.big and lookup.other.heavy:
        rows = replace(rows, heavy=True)
    return replace(lookup, rows=rows)


def _kept(
    lookup: Lookup, joined: pl.LazyFrame, brought: Sequence[Field], missed: int, keep: str
) -> Selection:
    """The joined rows that `keep` asks for, without the columns that served the join."""
    rows, height = lookup.rows, lookup.rows.height
    if keep == "matched":
        joined, height = joined.filter(~_UNMATCHED), height - missed
    elif keep == "unmatched":
        joined, height = joined.filter(_UNMATCHED), missed
    elif brought and missed:  # `compute` must tell a missing row from an empty cell
        flag = f"{INTERNAL}unmatched {brought[0].name}"
        joined = joined.with_columns(_UNMATCHED.alias(flag))
        brought = [replace(field, unmatched=flag) for field in brought]
    frame = joined.drop(*lookup.match_columns, MATCHED)
    fields = (*rows.fields, *brought)
    return replace(rows, frame=frame, height=height, fields=fields, complete=False)


def _read_lookup(call: Call, rows: Selection, file: Target, item: LookupArguments) -> Lookup:
    """Reads the other table, and the columns on which the two match."""
    once = as_flag(item.get("once"), "lookup.once")
    on = rows.find_all(as_names(item.get("on"), "lookup.on"), "lookup.on")
    if not on and not item.get("near"):
        raise ReaderError(f'lookup needs "on", the columns to match by, as in {EXAMPLE}.')
    to_names = as_names(item.get("to"), "lookup.to") or [field.name for field in on]
    other = _other_table(call, file, item, to_names, rows.every_row)
    to = other.find_all(to_names, "lookup.to")
    if len(to) != len(on):
        raise ReaderError('lookup: "on" and "to" must name as many columns, in the same order.')
    near = read_near(rows, other, item.get("near"))
    if once or near:
        rows = rows.entries()  # a total is no payment, and no leftover
    ours, theirs = _key_cells(on, to)
    return Lookup(_with_keys(rows, ours), _with_keys(other, theirs), on, to, [*ours], near, once)


def _key_cells(
    on: Sequence[Field], to: Sequence[Field]
) -> tuple[dict[str, pl.Expr], dict[str, pl.Expr]]:
    """The key columns of each table, by name. Without `on` all rows share one key."""
    pairs = [comparable(ours, theirs, "lookup") for ours, theirs in zip(on, to, strict=True)]
    our_keys, their_keys = {}, {}
    for number, (ours, theirs) in enumerate(pairs or [(pl.lit(0), pl.lit(0))]):
        name = f"{INTERNAL}key {number}"
        our_keys[name], their_keys[name] = ours, theirs
    return our_keys, their_keys


def _with_keys(rows: Selection, keys: Mapping[str, pl.Expr]) -> Selection:
    return replace(rows, frame=rows.frame.with_columns(**keys), found=None)


def _other_table(
    call: Call, file: Target, item: LookupArguments, to: Sequence[str], every_row: bool
) -> Selection:
    """The entries of the other table that pass the lookup's own `where`."""
    if not item.get("file") and not item.get("sheet") and not item.get("where"):
        raise ReaderError(f'lookup needs the other table\'s "file" or "sheet", as in {EXAMPLE}.')
    needs = (*to, *as_names(item.get("columns"), "lookup.columns"))
    asked = replace(named_input(call, item, "lookup", file), needs=needs, every_row=every_row)
    other = read_input(call, asked).rows.entries()
    other = replace(other, whole=f"the other table ({other.ref or asked.file})")
    return narrow(other, read_conditions(item.get("where"), "lookup.where"), "lookup.where")


def _wanted(lookup: Lookup, item: LookupArguments, keep: str) -> list[Field]:
    """The other table's columns to bring. By default they are all but the keys."""
    other = lookup.other
    wanted = other.find_all(as_names(item.get("columns"), "lookup.columns"), "lookup.columns")
    if keep == "unmatched":
        return []
    if keep == "all" and item.get("columns") is None:
        used = {FILE, SHEET, *(field.name for field in lookup.to)}
        wanted = [field for field in other.fields if field.name not in used]
    if lookup.by_row:  # in a stack, a row number is nothing without its table's name
        places = [field for field in other.fields if field.name in (FILE, SHEET)]
        wanted = [Field(ROW, "integer"), *places, *wanted]
    return list({field.name: field for field in wanted}.values())


def _by_position(call: Call, lookup: Lookup, wanted: Sequence[Field]) -> pl.LazyFrame:
    """The wanted cells for each row that has a partner, by the row's POSITION."""
    other, near = lookup.other, lookup.near
    if near and not lookup.once:  # which of one day's rows is taken must not matter
        dated = replace(other, frame=other.frame.with_columns(day_of(near.theirs)))
        values = [field for field in wanted if field.name not in (ROW, FILE, SHEET)]
        _one_per_key(dated, [*lookup.keys, DAY], [*lookup.to, near.theirs], values)
    theirs = other.frame.select(pl.col(POSITION).alias(PARTNER), *cells_of(wanted))
    return other.keep(theirs.join(match_rows(call, lookup).lazy(), on=PARTNER))


def _one_per_key(
    other: Selection, keys: Sequence[str], to: Sequence[Field], wanted: Sequence[Field]
) -> pl.LazyFrame:
    """The wanted cells for each key. It is an error if a key would bring several values."""
    answers = other.keep(other.frame.drop_nulls(keys).select(*keys, *cells_of(wanted)).unique())
    clashing = other.collect(answers.select(keys).filter(pl.struct(keys).is_duplicated()))
    if clashing.height:
        raise outcomes.conflict(other, clashing, to, wanted)
    return answers


def _named_apart(rows: Selection, wanted: Sequence[Field]) -> list[Field]:
    """The wanted fields under names that the rows do not have yet."""
    brought: list[Field] = []
    for field in wanted:
        name = field.name
        while rows.named(name) or any(name == known.name for known in brought):
            name += "_lookup"
        brought.append(replace(field, name=name, part=None, unmatched=None, currency=None))
    return brought


def _joined(
    lookup: Lookup, answers: pl.LazyFrame, wanted: Sequence[Field], brought: Sequence[Field]
) -> pl.LazyFrame:
    """The rows with MATCHED, and with the wanted columns under the names in `brought`."""
    renaming = {
        old.name: new.name
        for before, after in zip(wanted, brought, strict=True)
        for old, new in zip(before.stored, after.stored, strict=True)
    }
    marked = answers.rename(renaming).with_columns(pl.lit(True).alias(MATCHED))
    rows, by = lookup.rows, [POSITION] if lookup.by_row else lookup.keys
    joined = rows.frame.join(marked, on=by, how="left", maintain_order="left")
    if rows.big:
        return joined
    heavier = lookup.other if lookup.other.heavy else rows
    return heavier.collect(joined).lazy()
