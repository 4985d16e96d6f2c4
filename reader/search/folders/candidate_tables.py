"""The first stage of a folder's search: which tables are worth opening.

A table that is not picked here is said to have no hit. So where the shared index cannot tell what
`in_cells` would find, the table is picked.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from tantivy import Query

from reader.language.dates import MONTHS, Period, read_clock, read_hours, read_period
from reader.language.numbers import read_number
from reader.language.small_words import TRUTHS
from reader.search import thresholds
from reader.search.index.positions import lines_holding
from reader.search.query.cell_values import reference_digits
from reader.search.query.parse import Attempts
from reader.search.shared.cell_tokens import cell_tokens
from reader.search.shared.fields import any_of, any_term, in_a_row, schema, term
from reader.search.shared.scope import IndexScope

# A fragment is part of a token. It has this mark on each side on which the token must end too.
_EDGE = "\n"  # as around each of `IndexView.cell_tokens`

_BEFORE_LAKH_GROUP = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")  # 12,34,567
_MINUTES = 60  # in an hour


class CandidateTables(NamedTuple):
    """The tables that may have a matching row, with those of the earliest attempt first."""

    likely: list[str]  # they have the query's words and numbers whole
    possible: list[str]  # these have some only inside longer ones


def tables_holding(scope: IndexScope, attempts: Attempts) -> CandidateTables:
    if not scope.tables:
        return CandidateTables([], [])
    with_word = cache(partial(_holding_whole, scope))
    with_part = cache(lambda word: with_word(word) | _holding_part(scope, word))
    likely: dict[str, None] = {}
    possible: dict[str, None] = {}
    for words in chain.from_iterable(attempts.values()):
        indexed = list(filter(cell_tokens, words))
        likely |= dict.fromkeys(scope.files(_having_all(indexed, with_word)))
        longest_first = sorted(words, key=len, reverse=True)  # a long word rules out most tables
        possible |= dict.fromkeys(scope.files(_having_all(longest_first, with_part)))
    return CandidateTables(list(likely), [name for name in possible if name not in likely])


def _having_all(words: Sequence[str], holding: Callable[[str], set[int]]) -> set[int]:
    """The contents that have each word. It stops looking once none is left."""
    contents = holding(words[0]) if words else set()
    for word in words[1:]:
        contents = contents and contents & holding(word)
    return contents


def _holding_whole(scope: IndexScope, word: str) -> set[int]:
    """The tables that have all the tokens of a folded word, or of another spelling of its value."""
    runs = filter(None, map(cell_tokens, dict.fromkeys(_spellings(word))))
    return scope.holding(any_of(in_a_row("cells", tokens) for tokens in runs))


def _holding_part(scope: IndexScope, word: str) -> set[int]:
    """The tables that may have the word inside longer ones, or a day of its period."""
    contents = _holding_fragments(scope, _fragments(word))
    period = _period(word)
    if period and period.low.date() < period.high.date():
        year = period.low.year
        contents |= _holding_fragments(scope, [str(year)])
        contents |= scope.holding(term("cells", str(year % 100)))
    return contents


def _fragments(word: str) -> list[str]:
    """The word's tokens, of which the first may end a longer one, and the last begin one."""
    tokens = cell_tokens(reference_digits(word) or word)
    fragments = [f"{_EDGE}{token}{_EDGE}" for token in tokens]
    if fragments:
        fragments[0] = fragments[0].removeprefix(_EDGE)
        fragments[-1] = fragments[-1].removesuffix(_EDGE)
    return [fragment[: thresholds.LONGEST_FRAGMENT] for fragment in fragments]


def _holding_fragments(scope: IndexScope, fragments: Sequence[str]) -> set[int]:
    """The tables that have these fragments in a row. One that too many tokens have is left open."""
    tokens = scope.view.cell_tokens
    if not all(fragment in tokens for fragment in fragments):
        return set()
    rare = {
        place: fragment
        for place, fragment in enumerate(fragments)
        if tokens.count(fragment) <= thresholds.MOST_TOKENS_PER_FRAGMENT
    }
    if not rare:
        return {scope.contents[name] for name in scope.tables}
    if len(rare) == 1:
        return scope.holding(any_term("cells", lines_holding(tokens, *rare.values())))
    patterns = [(place, _token_pattern(fragment)) for place, fragment in rare.items()]
    return scope.holding(Query.regex_phrase_query(schema(), "cells", [*patterns]))


def _token_pattern(fragment: str) -> str:
    """A pattern for the tokens that have this fragment. Its letters or digits need no escapes."""
    before = "" if fragment.startswith(_EDGE) else ".*"
    after = "" if fragment.endswith(_EDGE) else ".*"
    return before + fragment.strip(_EDGE) + after


def _spellings(word: str) -> Iterator[str]:
    """The word, and how else a cell may write the number, date, time or truth that it means."""
    yield word
    number = read_number(word)
    if number is not None and abs(number.adjusted()) <= thresholds.LARGEST_EXPONENT:
        yield from _number_spellings(abs(number))
        if number != number.to_integral_value():
            yield from _number_spellings(100 * abs(number))  # as a percentage
            yield _as_duration(abs(number))
    if (hours := read_hours(word)) is not None:
        yield from _number_spellings(Decimal(str(hours)))
        yield _as_duration(Decimal(hours))
    if period := _period(word):
        yield from _date_spellings(period)
    if clock := read_clock(word):
        yield from (f"{hour} {clock.minute}" for hour in (clock.hour, clock.hour % 12 or 12))
    if word in TRUTHS and len(word) >= thresholds.SHORTEST_TRUTH:
        yield from (other for other, truth in TRUTHS.items() if truth == TRUTHS[word])


def _number_spellings(number: Decimal) -> Iterator[str]:
    """A number in each grouping and with an exponent, and with zeros after its decimals."""
    whole, _, fraction = f"{number.normalize():f}".partition(".")
    groupings = whole, f"{int(whole):,}", _BEFORE_LAKH_GROUP.sub(",", whole)
    mantissa, _, power = f"{number.normalize():e}".partition("e")
    first, _, rest = mantissa.partition(".")
    for count in range(thresholds.MOST_TRAILING_ZEROS + 1):
        zeros = "0" * count
        yield from (f"{grouped}.{fraction}{zeros}" for grouped in groupings)
        yield f"{first}.{rest}{zeros}e{power}"


def _as_duration(hours: Decimal) -> str:
    """Decimal hours as a time sheet writes them: "7:15" for 7.25."""
    whole, minutes = divmod(round(hours * _MINUTES), _MINUTES)
    return f"{whole}:{minutes}"


def _period(word: str) -> Period | None:
    return read_period(word) if len(word) >= thresholds.SHORTEST_DATE else None


def _date_spellings(period: Period) -> Iterator[str]:
    """A day or a month in each order of its parts, with the month as a number and as each name."""
    first = period.low.date()
    day = str(first.day) if first == period.high.date() else ""
    names = [name for name, number in MONTHS.items() if number == first.month]
    for month in (first.month, *names):
        yield f"{first.year} {month} {day}"
        for year in (first.year, first.year % 100):
            yield f"{day} {month} {year}"
            if day:
                yield f"{month} {day} {year}"
    if day:
        yield f"{first:%Y%m%d}"
