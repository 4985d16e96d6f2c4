"""Sums over amounts that do not add up: debits and credits without a sign, and currencies."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from reader.language.currencies import CURRENCY, currency_code
from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, some
from reader.rows.query.fields import INTERNAL, NUMBERS, Field, cells_of
from reader.rows.query.selection import Selection
from reader.rows.thresholds import LABEL_LENGTH, LISTED_GROUPS, SIDE_SAMPLE_ROWS
from reader.sheets.labels import mentions
from reader.sheets.sides import currency_columns, side_column, sign_of, signs_of

_NAMES_OF_MONEY = ("AMOUNT_NAMES", "NET_OR_GROSS", "TAXES", "FEE_NAMES")  # topics of the vocabulary


class Qualifiers(NamedTuple):
    """The columns that say what a table's amounts are."""

    side: str | None = None  # debit or credit
    currencies: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        return [name for name in (self.side, *self.currencies) if name]


def qualifiers_of(rows: Selection) -> Qualifiers:
    texts = {field.name: field for field in rows.fields if field.type == "text"}
    if not texts:
        return Qualifiers()
    sample = rows.collect(rows.frame.select(f.cells for f in texts.values()).head(SIDE_SAMPLE_ROWS))
    return Qualifiers(side_column(sample, texts), currency_columns(sample, texts))


def unlike_amounts(
    rows: Selection, added: Collection[str], apart: Collection[str], keys: Sequence[Field] = ()
) -> Iterator[Note]:
    """Notes on the sums of the `added` columns, which are taken for each group of `keys`.

    Each value of a column in `apart` is known to get its own sum.
    """
    amounts = [field for field in rows.fields if field.name in added and field.type in NUMBERS]
    if not amounts:
        return
    side, currencies = qualifiers_of(rows)
    for amount in amounts:
        if side and side not in apart:
            yield from _both_sides(rows, amount, Field(side, "text"))
        if (currency := _currency_of(rows, amount, currencies)) and currency not in apart:
            yield from _currencies(rows, amount, Field(currency, "text"), keys)


def _both_sides(rows: Selection, amount: Field, side: Field) -> Iterator[Note]:
    """A note if the amounts are all positive, and another column says debit or credit."""
    by_side = rows.frame.drop_nulls([amount.name, side.name]).group_by(side.cells.alias("side"))
    sums = rows.collect(by_side.agg(sum=amount.cells.sum(), least=amount.cells.min()))
    sums = sums.with_columns(sign=signs_of(pl.col("side"))).sort("sign", "side")
    if sums["sign"].has_nulls() or sums["sign"].n_unique() < 2:
        return
    if any(least < 0 for least in sums.filter(pl.col("sum") < 0)["least"]):
        return  # they have their signs already
    each = ", ".join(f"{word} {figure(added)}" for word, added in sums.select("side", "sum").rows())
    net = figure(float((sums["sum"] * sums["sign"]).sum()))
    says = (
        f"{clip(amount.name, LABEL_LENGTH)} has its sign in {clip(side.name, LABEL_LENGTH)}, "
        f"and both signs are added up ({each}). The net is {net}."
    )
    yield Note("doubt", says, columns=(amount.name,))


def _currency_of(rows: Selection, amount: Field, currencies: Sequence[str]) -> str | None:
    """The column that gives an amount's currency, unless the amount's own name gives it.

    It is the one beside the amount; or the only one, for a column that is called an amount.
    """
    if _has_foreign_twin(rows, amount):
        currencies = [name for name in currencies if not mentions(name, "FOREIGN_NAMES")]
    if not currencies or re.search(rf"\b{CURRENCY}|[€$£]", amount.name):
        return None
    names = [field.name for field in rows.fields]
    at = names.index(amount.name)
    left, right = _neighbour(amount, names[:at][::-1]), _neighbour(amount, names[at + 1 :])
    if left in currencies and right in currencies:  # as the table's first pair has it
        return right if _follows_numbers(rows, names.index(currencies[0])) else left
    for neighbour in (right, left):
        if neighbour in currencies:
            return neighbour
    is_money = any(mentions(amount.name, topic) for topic in _NAMES_OF_MONEY)
    if len(currencies) == 1 and is_money:
        return currencies[0]
    return None


def _has_foreign_twin(rows: Selection, amount: Field) -> bool:
    """Whether the amount is the booked one, while another column has what was paid abroad."""
    foreign = [f for f in rows.fields if f.type in NUMBERS and mentions(f.name, "FOREIGN_NAMES")]
    return bool(foreign) and all(field.name != amount.name for field in foreign)


def _neighbour(amount: Field, beside: Sequence[str]) -> str | None:
    """The nearest of these columns. Debit and Credit stand as one."""
    return next((name for name in beside if not (sign_of(name) and sign_of(amount.name))), None)


def _follows_numbers(rows: Selection, at: int) -> bool:
    """Whether a column of numbers stands left of the column at this place."""
    return at > 0 and rows.fields[at - 1].type in NUMBERS


def _currencies(
    rows: Selection, amount: Field, currency: Field, keys: Sequence[Field]
) -> Iterator[Note]:
    """A doubt if a sum is over several currencies, or a caution if only its groups differ."""
    filled = rows.frame.filter(amount.cells != 0, currency.cells.is_not_null())
    sums = rows.collect(filled.group_by(currency.cells.alias("code")).agg(sum=amount.cells.sum()))
    codes = {written: currency_code(written).upper() for written in sums["code"]}
    if len({*codes.values()}) <= 1:
        return
    each = some(
        [f"{code} {figure(added)}" for code, added in sums.sort("code").rows()], LISTED_GROUPS
    )
    summed, varying = clip(amount.name, LABEL_LENGTH), clip(currency.name, LABEL_LENGTH)
    if keys and not _differs_in_a_group(rows, filled, currency.cells.replace(codes), keys):
        says = f"{varying} differs between the groups of {summed} ({each}); group by it too."
        yield Note("caution", says, columns=(amount.name,))
    else:
        says = f"{summed} adds up rows whose {varying} differs ({each}); group by it."
        yield Note("doubt", says, columns=(amount.name,))


def _differs_in_a_group(
    rows: Selection, frame: pl.LazyFrame, cells: pl.Expr, keys: Sequence[Field]
) -> bool:
    count = INTERNAL + "count"
    counts = frame.group_by(cells_of(keys)).agg(cells.n_unique().alias(count))
    return bool(rows.collect(counts.select((pl.col(count) > 1).any())).item())
