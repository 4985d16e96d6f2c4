"""Whether a column holds both sides of an account, as a balance sheet's does."""

from typing import NamedTuple

from reader.language.figures import same_amount
from reader.sheets.audit.account import ColumnAccount, UncountedFigure


class TwoSides(NamedTuple):
    """Two equal totals that share all of a column's figures between them."""

    first: UncountedFigure
    second: UncountedFigure
    second_starts: int  # the row of the second side's first figure


def two_sides(account: ColumnAccount) -> TwoSides | None:
    """The two sides, unless a total adds them up or the second only repeats the first's figures."""
    if account.grand_total:
        return None
    totals = {total.run: total for total in account.uncounted if total.is_sum}
    for run, first in totals.items():
        if not run or run.start > 0 or not (second := totals.get(range(run.stop, account.count))):
            continue
        figures = account.figures.to_list()
        are_alike = sorted(figures[: run.stop]) == sorted(figures[run.stop :])
        if same_amount(abs(account.sum), 2 * abs(first.value)) and not are_alike:
            return TwoSides(first, second, account.rows[run.stop])
    return None
