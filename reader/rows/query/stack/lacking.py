"""Doubts on the columns that some tables of a stack lack. Each applies where its column is used."""

from collections.abc import Iterator, Mapping, Sequence

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, counted, listed
from reader.rows.query.fields import DATES, NUMBERS
from reader.rows.query.selection import Selection
from reader.rows.query.stack.columns import StackedColumn
from reader.rows.query.stack.parts import count_entries
from reader.rows.thresholds import EXAMPLES, LABEL_LENGTH
from reader.sheets.table import Table


def lacking_doubts(
    entries: Selection,
    columns: Sequence[StackedColumn],
    tables: Sequence[Table],
    labels: Sequence[str],
) -> Iterator[Note]:
    """A doubt for each column that a table with entries lacks."""
    sizes = {index: size for index, table in enumerate(tables) if (size := count_entries(table))}
    incomplete = [column for column in columns if sizes.keys() - column.members.keys()]
    amounts = [column.common.cells.sum() for column in incomplete if column.common.type in NUMBERS]
    sums = entries.collect(entries.frame.select(amounts)).row(0, named=True) if amounts else {}
    for column in incomplete:
        absent = [index for index in sizes if index not in column.members]
        if _is_optional_in_statements(column, absent, tables):
            continue
        name = column.common.name
        says = (
            f"{listed([labels[index] for index in absent], EXAMPLES)}: no column "
            f"{clip(name, LABEL_LENGTH)}, so it is empty in "
            f"{sum(sizes[index] for index in absent):,} of {counted(entries.height, 'row')}."
        )
        other = _same_by_another_name(column, incomplete)
        yield Note("doubt", says + _other_reading(column, other, sums), columns=(name,))


def _is_optional_in_statements(
    column: StackedColumn, absent: Sequence[int], tables: Sequence[Table]
) -> bool:
    """Whether only bank statements lack a column of theirs: they have no value for it."""
    return all(tables[index].statements for index in (*absent, *column.members))


def _same_by_another_name(
    column: StackedColumn, incomplete: Sequence[StackedColumn]
) -> StackedColumn | None:
    """The column that may be this one by another name: of its type, and never beside it."""
    kind = column.common.type
    family = next((types for types in (NUMBERS, DATES) if kind in types), (kind,))
    fitting = (
        other
        for other in incomplete
        if other.common.type in family and other.members.keys().isdisjoint(column.members)
    )
    return min(fitting, key=lambda other: other.common.type != kind, default=None)


def _other_reading(
    column: StackedColumn, other: StackedColumn | None, sums: Mapping[str, float]
) -> str:
    """What the column would give if `other` were the same, and how to get that."""
    if other is None:
        return " where on _file or _sheet keeps the tables that have it."
    name, other_name = column.common.name, other.common.name
    says = f" If {clip(other_name, LABEL_LENGTH)} is the same"
    if name in sums:
        says += f", the sum is {figure(sums[name] + sums[other_name])}, not {figure(sums[name])}"
    return f"{says}: query_rows can coalesce the two."
