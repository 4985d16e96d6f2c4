"""The bookings that one account has in two periods: a second download, or exports that overlap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from reader.rows.query.stack.periods import StatementPeriod
from reader.rows.thresholds import SAME_BALANCES_LEAST, SAME_TEXTS_SHARE

_BY_DAY = ("day", "amount")
_BY_BALANCE = (*_BY_DAY, "balance")
_BY_WORDING = (*_BY_DAY, "text", "reference")


class Repeat(NamedTuple):
    """Bookings of `period` that `original` has too."""

    period: StatementPeriod
    original: StatementPeriod
    bookings: pl.DataFrame
    rest: StatementPeriod  # `period` without them
    is_proved: bool  # otherwise they only look the same, and count in both

    @property
    def rows(self) -> list[int]:
        """Their rows. A statement of which nothing is left loses its pending entries too."""
        if self.rest.is_empty and (statement := self.period.statement):
            return list(range(statement.first_row, statement.last_row + 1))
        return self.bookings["rows"].explode().to_list()


def find_repeats(periods: Sequence[StatementPeriod]) -> tuple[list[StatementPeriod], list[Repeat]]:
    """The periods of one account without what they repeat, and the repeats."""
    kept = [period for period in periods if period.is_empty]
    repeats: list[Repeat] = []
    still_open: list[StatementPeriod] = []  # the kept periods that later ones may overlap
    for period in _originals_first([period for period in periods if not period.is_empty]):
        still_open = [earlier for earlier in still_open if earlier.end >= period.start]
        found = list(_repeats_in(period, still_open))
        repeats += found
        rest = next((repeat.rest for repeat in reversed(found) if repeat.is_proved), period)
        if not rest.is_empty:
            kept.append(rest)
            still_open.append(rest)
    return kept, repeats


def _originals_first(periods: Sequence[StatementPeriod]) -> list[StatementPeriod]:
    """The periods by their first day, and then the one to keep: longer, no copy, or fuller."""

    def preference(period: StatementPeriod) -> tuple[str, bool, int, int]:
        statement = period.statement
        rows = statement.last_row - statement.first_row if statement else 0
        return period.end, not (statement and statement.is_copy), rows, -len(period.label)

    return sorted(sorted(periods, key=preference, reverse=True), key=lambda period: period.start)


def _repeats_in(period: StatementPeriod, others: Sequence[StatementPeriod]) -> Iterator[Repeat]:
    """What the period repeats of each of the others. A booking is in one repeat at most."""
    for earlier in others:
        if period.is_empty or earlier.start > period.end or earlier.end < period.start:
            continue
        if repeat := _repeat(period, earlier):
            yield repeat
            if not repeat.is_proved:
                return
            period = repeat.rest


def _repeat(period: StatementPeriod, earlier: StatementPeriod) -> Repeat | None:
    if period.opening is None or earlier.opening is None:
        return _worded_alike(period, earlier) if period.opening == earlier.opening else None
    if period.statement and (_follows(earlier, period) or _follows(period, earlier)):
        # They are neighbours, unless both are of one day on which the account ended as it began.
        alike = _worded_alike(period, earlier)
        return alike if alike and alike.is_proved and not alike.bookings["amount"].sum() else None
    return _overlap(period, earlier)


def _follows(before: StatementPeriod, after: StatementPeriod) -> bool:
    return before.closing == after.opening and before.end <= after.start


def _overlap(period: StatementPeriod, earlier: StatementPeriod) -> Repeat | None:
    """The bookings of the same day and amount, if the balances show that both periods hold them."""
    if period.opening not in earlier.balances and period.closing not in earlier.balances:
        return None
    # Two files may order a day's bookings differently, and then print other balances.
    for key in (_BY_BALANCE, _BY_DAY) if period.start else (_BY_BALANCE,):
        shared, rest = _shared_and_rest(period, earlier, key)
        if shared.height and (left := _without_shared(period, earlier, shared, rest)):
            is_proved = bool(period.statement) or _is_same_export(period, earlier, shared)
            return Repeat(period, earlier, shared, left, is_proved)
    shared, _ = _shared_and_rest(period, earlier, (*_BY_BALANCE, "text"))
    if period.statement or shared.height < SAME_BALANCES_LEAST:
        return None  # statements that overlap without meeting are doubted with their chain
    return Repeat(period, earlier, shared, period, is_proved=False)


def _without_shared(
    period: StatementPeriod, earlier: StatementPeriod, shared: pl.DataFrame, rest: pl.DataFrame
) -> StatementPeriod | None:
    """The period without the shared bookings, if it then joins the earlier one's chain."""
    assert period.opening is not None and period.closing is not None
    moved = int(shared["amount"].sum())
    holds_it_all = period.opening == earlier.opening and shared.height == earlier.bookings.height
    lies_inside = rest.is_empty() and {period.opening, period.closing} <= earlier.balances
    if lies_inside or holds_it_all or period.opening + moved == earlier.closing:
        return period.reduced(rest, period.opening + moved, period.closing)
    if period.closing - moved == earlier.opening:
        return period.reduced(rest, period.opening, period.closing - moved)
    return None


def _is_same_export(
    period: StatementPeriod, earlier: StatementPeriod, shared: pl.DataFrame
) -> bool:
    """Whether neither texts nor titles tell two exports apart, as those of two tenants would."""
    if not period.account[0] and period.title - earlier.title and earlier.title - period.title:
        return False
    same = shared["text"].fill_null("").is_in(earlier.bookings["text"].fill_null("").implode())
    return bool(same.sum() >= SAME_TEXTS_SHARE * shared.height)


def _worded_alike(period: StatementPeriod, earlier: StatementPeriod) -> Repeat | None:
    """The bookings that are the same in every word, for where no balance tells."""
    assert period.statement and earlier.statement
    shared, rest = _shared_and_rest(period, earlier, _BY_WORDING)
    have_references = not shared["reference"].has_nulls()
    if shared.is_empty() or not (rest.is_empty() or have_references):
        return None
    one, other = period.statement, earlier.statement
    is_marked = one.is_copy or other.is_copy or (one.name, one.page) == (other.name, other.page)
    left = period.reduced(rest, period.opening, period.closing)
    return Repeat(period, earlier, shared, left, have_references or is_marked)


def _shared_and_rest(
    period: StatementPeriod, other: StatementPeriod, key: Sequence[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The period's bookings that the other has, and the rest. Equal ones pair off one to one."""
    turn = pl.int_range(pl.len()).over(key).alias("turn")
    theirs = other.bookings.select(*key, turn, shared=pl.lit(True))
    marked = period.bookings.with_columns(turn).join(
        theirs, [*key, "turn"], how="left", nulls_equal=True, maintain_order="left"
    )
    shared = marked["shared"].is_not_null()
    return period.bookings.filter(shared), period.bookings.filter(~shared)
