"""What a reply that works out figures must say about the rows and columns behind them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import polars as pl

from reader.language.currencies import CURRENCY, currency_code
from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, listed, some
from reader.rows.query.fields import NUMBERS, Field
from reader.rows.query.selection import POSITION, Selection
from reader.sheets.labels import mentions
from reader.sheets.sides import currency_columns, side_column, signs_of

_SAMPLE_ROWS = 200
_MARKED = {
    "struck": "Rows that are struck through are included ({count}): {rows}",
    "hidden": "Rows that the sheet hides are included ({count}): {rows}",
    "filtered": "Rows that the sheet hides are included ({count}), which a filter hides: {rows}",
    "comment": "Comments: {rows}",
}


def notes_for(
    rows: Selection,
    used: Collection[str],
    summed: Collection[str] | None = None,
    apart: Collection[str] | None = None,
) -> list[Note]:
    """All of them, `rows.notes` included. The arguments are exact names of columns.

    `used` are those that the query names; of these, `summed` are added up, and the values of
    `apart` each get their own figure. Where that is not known, any used column may be.
    """
    rows, _ = rows.without_totals()
    summed, apart = used if summed is None else summed, used if apart is None else apart
    amounts = [field for field in rows.fields if field.name in summed and field.type in NUMBERS]
    checks = [note for note in rows.checks if {*note.columns} & {*summed}]
    notes = [
        note
        for note in rows.notes
        if not note.columns or {*note.columns} & {*used} or note.of.startswith("lookup")
    ]
    notes += [note for note in checks if note.kind != "check"]
    notes += [*_unlike(rows, amounts, apart), *marks_in(rows, rows.frame, amounts)]
    doubted = {name for note in notes if note.kind == "doubt" for name in note.columns}
    agreed = _agreed(checks, [field.name for field in amounts if field.name not in doubted])
    if rows.left_out:
        left_out = f"Total rows were left out: {listed(rows.left_out, 5)}."
        notes.append(Note("omission", f"{left_out} {agreed}".strip()))
    elif agreed:
        notes.append(Note("check", agreed))
    return list(dict.fromkeys(notes))


def _agreed(checks: Sequence[Note], names: Sequence[str]) -> str:
    """For each column the first thing that it agrees with."""
    columns = defaultdict(list)
    for name in names:
        if own := next((n for n in checks if n.kind == "check" and name in n.columns), None):
            columns[own.says].append(clip(name, 40))
    return " ".join(
        f"{some(own)} {'agrees' if len(own) == 1 else 'agree'} with {what}."
        for what, own in list(columns.items())[:3]
    )


def marks_in(rows: Selection, frame: pl.LazyFrame, amounts: Sequence[Field] = ()) -> Iterator[Note]:
    """The struck, hidden and commented rows in `frame`, with their share of the sums."""
    if not rows.marks:
        return
    marked = frame.filter(pl.col(POSITION).is_in([mark.row for mark in rows.marks]))
    found = rows.collect(marked.select(POSITION, *(field.cells for field in amounts[:3])))
    present = set(found[POSITION])
    for kind, wording in _MARKED.items():
        if not (marks := [m for m in rows.marks if m.kind == kind and m.row in present]):
            continue
        says = wording.format(count=f"{len(marks):,}", rows=some([m.text for m in marks], 5))
        own = found.filter(pl.col(POSITION).is_in([mark.row for mark in marks])).drop(POSITION)
        if kind != "comment" and amounts:
            shares = (f"{figure(float(cells.sum()))} of {clip(cells.name, 40)}" for cells in own)
            says += f"; they make up {', '.join(shares)}"
        yield Note("doubt", f"{says}.")


def _unlike(rows: Selection, amounts: Sequence[Field], apart: Collection[str]) -> Iterator[Note]:
    """Sums over debits and credits that have no sign, or over several currencies."""
    texts = {field.name: field for field in rows.fields if field.type == "text"}
    if not (amounts and texts):
        return
    sample = rows.collect(rows.frame.select(f.cells for f in texts.values()).head(_SAMPLE_ROWS))
    side, currencies = side_column(sample, texts), currency_columns(sample, texts)
    for amount in amounts[:5]:
        if side and side not in apart:
            yield from _both_sides(rows, amount, texts[side])
        if (own := _currency_of(rows, amount, currencies)) and own not in apart:
            yield from _currencies(rows, amount, texts[own])


def _both_sides(rows: Selection, amount: Field, side: Field) -> Iterator[Note]:
    by_side = rows.frame.drop_nulls([amount.name, side.name]).group_by(side.cells.alias("side"))
    sums = rows.collect(by_side.agg(sum=amount.cells.sum(), least=amount.cells.min()))
    sums = sums.with_columns(sign=signs_of(pl.col("side"))).sort("sign", "side")
    if sums["sign"].has_nulls() or sums["sign"].n_unique() < 2:
        return
    if any(least < 0 for least in sums.filter(pl.col("sum") < 0)["least"]):
        return  # they have their signs already
    each = ", ".join(f"{own} {figure(added)}" for own, added in sums.select("side", "sum").rows())
    net = figure(float((sums["sum"] * sums["sign"]).sum()))
    says = f"{clip(amount.name, 40)} has its sign in {clip(side.name, 40)}, and both signs are "
    yield Note("doubt", f"{says}added up ({each}). The net is {net}.", columns=(amount.name,))


def _currency_of(rows: Selection, amount: Field, currencies: Sequence[str]) -> str | None:
    """The column beside the amount; or the only one, for a column that is called an amount."""
    if not currencies or re.search(rf"\b{CURRENCY}|[€$£]", amount.name):
        return None
    names = [field.name for field in rows.fields]
    at = names.index(amount.name)
    beside = [name for name in (*names[at + 1 : at + 2], *names[at - 1 : at]) if name in currencies]
    if len(beside) == 2:  # as the table's other pairs have it
        first = names.index(currencies[0])
        return beside[not (first and rows.fields[first - 1].type in NUMBERS)]
    alone = len(currencies) == 1 and mentions(amount.name, "AMOUNT_NAMES")
    return beside[0] if beside else currencies[0] if alone else None


def _currencies(rows: Selection, amount: Field, currency: Field) -> Iterator[Note]:
    filled = rows.frame.filter(amount.cells != 0, currency.cells.is_not_null())
    sums = rows.collect(filled.group_by(currency.cells.alias("code")).agg(sum=amount.cells.sum()))
    if len({*map(currency_code, sums["code"])}) > 1:
        each = some([f"{code} {figure(added)}" for code, added in sums.sort("code").rows()], 4)
        says = f"{clip(amount.name, 40)} adds up rows whose {clip(currency.name, 40)} differs"
        yield Note("doubt", f"{says} ({each}); group by it.", columns=(amount.name,))
