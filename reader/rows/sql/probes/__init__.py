"""Counts what the rules of SQL drop or merge in silence, by small queries made from the query.

`asking` runs such a query. `empty_cells`, `spellings` and `unlike` each look for one kind of fault.
"""

from collections.abc import Sequence
from typing import NamedTuple

from reader.notes import Note
from reader.rows.sql.probes import empty_cells, spellings
from reader.rows.sql.probes.asking import Prober
from reader.rows.sql.probes.unlike import QualifiedAmount, UnlikeSums


class Probed(NamedTuple):
    """What the probes found."""

    notes: list[Note]  # those that name a column of the result wait for a later sum of it
    currencies: dict[str, str]  # for the result's amounts, the column that gives their currency


def probe(prober: Prober, amounts: Sequence[QualifiedAmount], names: Sequence[str]) -> Probed:
    """Runs every probe on a query whose result has these column names."""
    notes = [*empty_cells.doubts(prober), *spellings.doubts(prober)]
    notes += empty_cells.waiting_doubts(prober, names)
    currencies: dict[str, str] = {}
    for amount in amounts:
        sums = UnlikeSums(prober, amount)
        if doubts := list(sums.doubts()):
            notes += doubts
        else:
            notes += sums.waiting_doubts(names)
            currencies |= sums.currencies(names)
    return Probed(list(dict.fromkeys(notes)), currencies)
