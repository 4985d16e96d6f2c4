"""Sums over amounts that do not add up: debits and credits without a sign, and currencies."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.notes import Note
from reader.paging.cells import column
from reader.rows.query.fields import INTERNAL, Field, cells_of
from reader.rows.query.qualifiers import Qualifier, Sums, qualifiers_of, sums_by_cell
from reader.rows.query.selection import Selection


def unlike_sums(rows: Selection, qualifiers: Sequence[Qualifier]) -> dict[Qualifier, Sums]:
    """The qualifiers whose cells do not all mean the same, with the amount's sum for each cell."""
    sums: dict[Qualifier, Sums] = {}
    for name in {qualifier.column for qualifier in qualifiers}:
        alike = [qualifier for qualifier in qualifiers if qualifier.column == name]
        amounts = [column(qualifier.amount) for qualifier in alike]
        figures = [pl.when(amount != 0).then(amount) for amount in amounts]
        sums.update(zip(alike, sums_by_cell(rows, column(name), figures), strict=True))
    return {each: sums[each] for each in qualifiers if each.differs(sums[each])}


def _filled(rows: Selection, qualifier: Qualifier) -> pl.LazyFrame:
    return rows.frame.filter(column(qualifier.amount) != 0, column(qualifier.column).is_not_null())


def unlike_amounts(
    rows: Selection, added: Collection[str], keys: Sequence[Field] = ()
) -> Iterator[Note]:
    """Notes on the sums of the `added` columns, which are taken for each group of `keys`."""
    key_names = {key.name for key in keys}
    ungrouped = [each for each in qualifiers_of(rows, added) if each.column not in key_names]
    for qualifier, sums in unlike_sums(rows, ungrouped).items():
        if keys and not _differs_in_a_group(rows, qualifier, sums, keys):
            yield Note("caution", qualifier.between_groups(sums), columns=(qualifier.amount,))
        else:
            yield Note("doubt", qualifier.in_one_sum(sums), columns=(qualifier.amount,))


def _differs_in_a_group(
    rows: Selection, qualifier: Qualifier, cells: Collection[str], keys: Sequence[Field]
) -> bool:
    meanings = column(qualifier.column).replace({cell: qualifier.meaning(cell) for cell in cells})
    count = INTERNAL + "count"
    counts = _filled(rows, qualifier).group_by(cells_of(keys)).agg(meanings.n_unique().alias(count))
    return bool(rows.collect(counts.select((pl.col(count) > 1).any())).item())


def carry_qualifiers(rows: Selection, sources: Mapping[str, str], result: Selection) -> Selection:
    """The result of a query on `rows`, with what a later sum must know of its amounts.

    `sources` maps the result's columns to those of `rows` whose values they hold. An amount names
    its currency's column if the result has that too. If not, a doubt waits for the sum.
    """
    kept = {source: name for name, source in sources.items()}
    raised = {note.says for note in result.notes}
    currencies: dict[str, str] = {}
    waiting = []
    qualifiers = qualifiers_of(rows, {*sources.values()})
    unlike = unlike_sums(rows, [each for each in qualifiers if each.column not in kept])
    for qualifier in qualifiers:
        names = tuple(name for name, source in sources.items() if source == qualifier.amount)
        if qualifier.column not in kept:
            sums = unlike.get(qualifier)
            if sums and qualifier.in_one_sum(sums) not in raised:
                waiting.append(Note("doubt", qualifier.left_behind(sums), columns=names))
        elif not qualifier.is_side:
            currencies |= dict.fromkeys(names, kept[qualifier.column])
    fields = tuple(
        replace(field, currency=currencies[field.name]) if field.name in currencies else field
        for field in result.fields
    )
    return replace(result, fields=fields, checks=(*result.checks, *waiting))
