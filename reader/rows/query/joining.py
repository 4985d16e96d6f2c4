"""One lookup, from its arguments to the rows with the other table's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query import outcomes
from reader.rows.query.conditions import read_conditions
from reader.rows.query.fields import OWN, Field, cells_of
from reader.rows.query.inputs import read_input
from reader.rows.query.keys import comparable
from reader.rows.query.matching import DAY, PARTNER, Match, day_of, match_rows, read_near
from reader.rows.query.others import NAMING_KEYS, named_input
from reader.rows.query.selection import FILE, POSITION, SHEET, Selection
from reader.rows.query.shapes import as_names, checked
from reader.rows.query.where import narrow
from reader.sheets.table import ROW

KEYS = (*NAMING_KEYS, "on", "to", "where", "columns", "keep", "once", "near")
KEEPS = ("all", "matched", "unmatched")
EXAMPLE = '{"sheet": "Articles", "on": ["Article"], "columns": ["Minimum"]}'
MATCHED = OWN + "matched"

Item = Mapping[str, object]


def join(call: Call, rows: Selection, own: Target, raw: object) -> Selection:
    item = checked(raw, KEYS, "lookup", EXAMPLE)
    keep = _choice(item, "keep", KEEPS)
    match = _read_match(call, rows, own, item)
    rows, wanted = match.rows, _wanted(match, item, keep)
    rows = rows.widened(len(wanted))
    if rows.big and match.other.heavy:
        rows = replace(rows, heavy=True)
    match = replace(match, rows=rows)
    notes = outcomes.of_reading(match, wanted)
    if match.by_row:
        answers = _by_position(call, match, wanted)
    else:
        answers = _one_per_key(match.other, match.keys, match.to, wanted)
    joined, brought = _joined(rows, answers, [POSITION] if match.by_row else match.keys, wanted)
    if not rows.big:
        joined = (match.other if match.other.heavy else rows).collect(joined).lazy()
    absent = pl.col(MATCHED).is_null()
    missed = rows.collect(joined.select(absent.sum())).item()
    notes.append(outcomes.unmatched_here(match, joined.filter(absent), missed, keep))
    if match.by_row:
        partners = match.other.collect(answers.select(PARTNER)).to_series()
        notes.append(outcomes.unmatched_there(match, partners))
    notes += outcomes.reused(match, joined.filter(~absent))
    notes += outcomes.marked(match, joined.filter(~absent))
    notes += [
        Note("hint", f"lookup: {before.name} comes in as {after.name}.")
        for before, after in zip(wanted, brought, strict=True)
        if before.name not in (after.name, ROW)
    ]
    if keep != "all":
        joined = joined.filter(absent if keep == "unmatched" else ~absent)
    elif brought and missed:
        flag = f"{OWN}unmatched {brought[0].name}"
        joined = joined.with_columns(absent.alias(flag))
        brought = [replace(field, unmatched=flag) for field in brought]
    height = {"all": rows.height, "matched": rows.height - missed, "unmatched": missed}[keep]
    frame = joined.drop(*match.keys, MATCHED, *[PARTNER] * match.by_row)
    rows = replace(rows, frame=frame, height=height, fields=(*rows.fields, *brought))
    return replace(rows, complete=False).noting(*notes)


def _read_match(call: Call, rows: Selection, own: Target, item: Item) -> Match:
    once = _choice(item, "once", ("false", "true")) == "true"
    on = rows.find_all(as_names(item.get("on"), "lookup.on"), "lookup.on")
    if not on and not item.get("near"):
        raise ReaderError(f'lookup needs "on", the columns to match by, as in {EXAMPLE}.')
    to_names = as_names(item.get("to"), "lookup.to") or [field.name for field in on]
    other = _other_table(call, own, item, to_names)
    to = other.find_all(to_names, "lookup.to")
    if len(to) != len(on):
        raise ReaderError('lookup: "on" and "to" must name as many columns, in the same order.')
    near = read_near(rows, other, item.get("near"))
    if once or near:  # a total is no payment, and no leftover either
        rows, totals = rows.without_totals()
        rows = rows.noting(*_totals_left_out(totals))
    # Without "on", `near` alone decides.
    cells = [comparable(*pair, "lookup") for pair in zip(on, to, strict=True)] or [(pl.lit(0),) * 2]
    keys = [f"{OWN}key {n}" for n in range(len(cells))]
    rows, other = (
        replace(table, frame=table.frame.with_columns(map(pl.Expr.alias, side, keys)), found=None)
        for table, side in zip((rows, other), zip(*cells, strict=True), strict=True)
    )
    return Match(rows, other, on, to, keys, near, once)


def _choice(item: Item, key: str, choices: Sequence[str]) -> str:
    """The first by default."""
    if (choice := str(item.get(key) or choices[0]).strip().lower()) not in choices:
        options = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise ReaderError(f'lookup: "{key}" is {options}, not {quoted(choice)}.')
    return choice


def _other_table(call: Call, own: Target, item: Item, to: Sequence[str]) -> Selection:
    if not item.get("file") and not item.get("sheet") and not item.get("where"):
        raise ReaderError(f'lookup needs the other table\'s "file" or "sheet", as in {EXAMPLE}.')
    needs = (*to, *as_names(item.get("columns"), "lookup.columns"))
    asked = replace(named_input(call, item, "lookup", own), needs=needs)
    other, _ = read_input(call, asked).rows.without_totals()
    other = replace(other, whole=f"the other table ({other.ref or asked.file})")
    return narrow(other, read_conditions(item.get("where"), "lookup.where"), "lookup.where")


def _totals_left_out(totals: Sequence[str]) -> list[Note]:
    return [Note("omission", f"Total rows were left out: {listed(totals, 5)}.")] if totals else []


def _wanted(match: Match, item: Item, keep: str) -> list[Field]:
    other = match.other
    wanted = other.find_all(as_names(item.get("columns"), "lookup.columns"), "lookup.columns")
    if keep == "unmatched":
        return []
    if keep == "all" and item.get("columns") is None:
        used = {FILE, SHEET, *(field.name for field in match.to)}
        wanted = [field for field in other.fields if field.name not in used]
    if match.by_row:  # in a stack, a row number is nothing without its table's name
        places = [field for field in other.fields if field.name in (FILE, SHEET)]
        wanted = [Field(ROW, "integer"), *places, *wanted]
    return list({field.name: field for field in wanted}.values())


def _by_position(call: Call, match: Match, wanted: Sequence[Field]) -> pl.LazyFrame:
    other, near = match.other, match.near
    if near and not match.once:  # which of one day's rows is taken must not matter
        dated = replace(other, frame=other.frame.with_columns(day_of(near.theirs)))
        values = [field for field in wanted if field.name not in (ROW, FILE, SHEET)]
        _one_per_key(dated, [*match.keys, DAY], [*match.to, near.theirs], values)
    theirs = other.frame.select(pl.col(POSITION).alias(PARTNER), *cells_of(wanted))
    return other.keep(theirs.join(match_rows(call, match).lazy(), on=PARTNER))


def _one_per_key(
    other: Selection, keys: Sequence[str], to: Sequence[Field], wanted: Sequence[Field]
) -> pl.LazyFrame:
    answers = other.keep(other.frame.drop_nulls(keys).select(*keys, *cells_of(wanted)).unique())
    clashing = other.collect(answers.select(keys).filter(pl.struct(keys).is_duplicated()))
    if clashing.height:
        raise outcomes.conflict(other, clashing, to, wanted)
    return answers


def _joined(
    rows: Selection, answers: pl.LazyFrame, by: Sequence[str], wanted: Sequence[Field]
) -> tuple[pl.LazyFrame, list[Field]]:
    """The rows with MATCHED and the wanted columns, which are named apart from their own."""
    brought: list[Field] = []
    for field in wanted:
        name = field.name
        while rows.named(name) or any(name == known.name for known in brought):
            name += "_lookup"
        brought.append(replace(field, name=name, part=None, unmatched=None))
    renaming = {
        old.name: new.name
        for before, after in zip(wanted, brought, strict=True)
        for old, new in zip(before.stored, after.stored, strict=True)
    }
    marked = answers.rename(renaming).with_columns(pl.lit(True).alias(MATCHED))
    return rows.frame.join(marked, on=by, how="left", maintain_order="left"), brought
