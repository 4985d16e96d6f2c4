"""The columns that say what an amount is: in which currency, and whether debit or credit."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.language.currencies import CURRENCY, currency_code
from reader.language.numbers import figure
from reader.phrases import clip, some
from reader.rows.query.fields import NUMBERS, Field
from reader.rows.query.selection import Selection
from reader.rows.thresholds import LABEL_LENGTH, LISTED_GROUPS, ROLE_SAMPLE_ROWS
from reader.sheets.labels import mentions
from reader.sheets.sides import currency_columns, side_column, sign_of

_NAMES_OF_MONEY = ("AMOUNT_NAMES", "NET_OR_GROSS", "TAXES", "FEE_NAMES")  # topics of the vocabulary

Sums = Mapping[str, float]  # of an amount, for each cell of its qualifier as it is written


class Qualifier(NamedTuple):
    """A column that must have one value in the rows over which an amount is added up."""

    amount: str
    column: str
    is_side: bool  # it says debit or credit; otherwise it gives the currency

    def meaning(self, cell: str) -> str:
        """What a cell stands for, which is the same for `Fr.` and `CHF`."""
        return str(sign_of(cell)) if self.is_side else currency_code(cell).upper()

    def differs(self, cells: Collection[str]) -> bool:
        return len({*map(self.meaning, cells)}) > 1

    def in_one_sum(self, sums: Sums) -> str:
        """The sentence for a sum that takes in all of these."""
        amount, column, each = self._words(sums)
        if not self.is_side:
            return f"{amount} adds up rows whose {column} differs ({each}); group by it."
        net = figure(sum(added * sign_of(cell) for cell, added in sums.items()))
        return (
            f"{amount} has its sign in {column}, and both signs are added up ({each}). "
            f"The net is {net}."
        )

    def between_groups(self, sums: Sums) -> str:
        """The sentence for groups that each take in only one of these."""
        amount, column, each = self._words(sums)
        return f"{column} differs between the groups of {amount} ({each}); group by it too."

    def left_behind(self, sums: Sums) -> str:
        """The sentence for a sum over a result that no longer has the column."""
        return f"{self.in_one_sum(sums)} The result lacks {clip(self.column, LABEL_LENGTH)}."

    def _words(self, sums: Sums) -> tuple[str, str, str]:
        cells = sorted(sums, key=lambda cell: (self.meaning(cell), cell))
        each = some([f"{cell} {figure(sums[cell])}" for cell in cells], LISTED_GROUPS)
        return clip(self.amount, LABEL_LENGTH), clip(self.column, LABEL_LENGTH), each


def qualifiers_of(rows: Selection, names: Collection[str]) -> list[Qualifier]:
    """The qualifiers of those of the named columns that hold numbers."""
    amounts = [field for field in rows.fields if field.name in names and field.type in NUMBERS]
    if not amounts:
        return []
    sample, texts = _sample_of_texts(rows)
    side, currencies = side_column(sample, texts), currency_columns(sample, texts)
    unsigned = _lacking_their_sign(rows, amounts, texts[side]) if side else set()
    found = []
    for amount in amounts:
        if side and amount.name in unsigned:
            found.append(Qualifier(amount.name, side, is_side=True))
        if currency := currency_of(rows, amount, currencies):
            found.append(Qualifier(amount.name, currency, is_side=False))
    return found


def currency_columns_of(rows: Selection) -> list[str]:
    """The names of the columns that hold currencies."""
    return currency_columns(*_sample_of_texts(rows))


def _sample_of_texts(rows: Selection) -> tuple[pl.DataFrame, dict[str, Field]]:
    """The first rows of the columns of text, and those columns by their names."""
    texts = {field.name: field for field in rows.fields if field.type == "text"}
    first = rows.frame.select(field.cells for field in texts.values()).head(ROLE_SAMPLE_ROWS)
    return rows.collect(first) if texts else pl.DataFrame(), texts


def _lacking_their_sign(rows: Selection, amounts: Sequence[Field], side: Field) -> set[str]:
    """The amounts beside which the side is only debit or credit, neither adding up to below 0."""
    amounts = [amount for amount in amounts if not _prices_a_signed_quantity(rows, amount)]
    if not amounts:
        return set()
    by_side = sums_by_cell(rows, side.cells, [amount.cells for amount in amounts])
    return {
        amount.name
        for amount, sums in zip(amounts, by_side, strict=True)
        if all(sign_of(cell) and added >= 0 for cell, added in sums.items())
    }


def _prices_a_signed_quantity(rows: Selection, amount: Field) -> bool:
    """Whether the amount is a price, in a table where another column carries the sign."""
    if not mentions(amount.name, "PRICE_NAMES"):
        return False
    negatives = [(field.cells < 0).any() for field in rows.fields if field.type in NUMBERS]
    first = rows.frame.head(ROLE_SAMPLE_ROWS)
    return bool(rows.collect(first.select(pl.any_horizontal(negatives))).item())


def sums_by_cell(rows: Selection, cells: pl.Expr, amounts: Sequence[pl.Expr]) -> list[Sums]:
    """Each amount's sum for every cell that stands beside one of its figures, in one pass."""
    sums = {f"{at}": pl.when(each.count() > 0).then(each.sum()) for at, each in enumerate(amounts)}
    groups = rows.frame.filter(cells.is_not_null()).group_by(cells.alias("cell"))
    found = rows.collect(groups.agg(**sums))
    return [dict(found.select("cell", name).drop_nulls().rows()) for name in sums]


def currency_of(rows: Selection, amount: Field, currencies: Sequence[str]) -> str | None:
    """The column that gives an amount's currency, unless the amount's own name gives it.

    It is the one that an earlier step knew; or the one beside the amount; or the only one, for a
    column that is called an amount.
    """
    if not currencies or re.search(rf"\b{CURRENCY}|[€$£]", amount.name):
        return None
    if amount.currency in currencies:
        return amount.currency
    if _has_foreign_twin(rows, amount):
        currencies = [name for name in currencies if not mentions(name, "FOREIGN_NAMES")]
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
