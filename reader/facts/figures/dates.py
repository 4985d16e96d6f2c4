"""Dates that give a day, a month and a year."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from reader.facts.context import LookBehind, opens_line, text_before
from reader.facts.figures.figure import Figure, is_label
from reader.facts.figures.numbers import LANGUAGES, number_before, skip_back
from reader.language import Language, by_language, merged, pattern, spaced
from reader.language.dates import DAY_ENDING, LAST_MONTH, MONTH, MONTHS, full_year
from reader.language.figures import YEAR, YEAR_IN_A_DATE
from reader.notes import Note

_LAST_DAY = 31

_ORDINALS = merged("SPELLED_DAYS")
_COUNTING_DAYS = [code for code in LANGUAGES if code not in by_language("SPELLS_DAY_AS_ORDINAL")]
_MONTH_FIRST = by_language("MONTH_FIRST")

_SPACE = r"\s{1,3}"
_DAY = rf"(?P<day>[0-3]?\d)(?:\s?{DAY_ENDING}|\.)?"
_DAY_OF = f"{pattern('DAY_WORD')}?{pattern('DAY_OF')}?".replace(" ", _SPACE)
_YEAR = re.compile(rf"(?<!\d){YEAR_IN_A_DATE}(?!\d|[.,']\d{{3}})")
_MONTH_AND_DAY = LookBehind(  # "March 3, " or "Mar 3 10:00:00 CET "
    rf"\b(?P<month>{MONTH})\.?{_SPACE}{_DAY}"
    rf"(?:\s?,\s{{0,3}}|{_SPACE}(?:[\d:]{{8}} (?:\w{{3,4}} )?)?)",
    reach=40,
    any_case=True,
)
_MONTH = LookBehind(
    rf"(?<![^\W\d])(?P<month>{MONTH})\.?(?:\s?,)?(?:{_SPACE}|[-/])", reach=40, any_case=True
)
_DAY_BEFORE_MONTH = LookBehind(  # "3. " or "third day of "
    rf"(?:(?<!\w)(?<!\d[.,]){_DAY}|\b(?P<ordinal>{'|'.join(_ORDINALS)}))"
    rf"\)?{_DAY_OF}(?:\s{{0,3}}|[-/])",
    reach=32,
    any_case=True,
)
_FIRST_OF_TWO_DAYS = LookBehind(  # "du 1er au "
    rf"\b{pattern('FROM_DAY')}{_SPACE}(?P<first>{_DAY}){_SPACE}{spaced(pattern('TO_DAY'))}{_SPACE}",
    reach=28,
    any_case=True,
)

_ISO = rf"(?P<iso_year>{YEAR_IN_A_DATE})(?P<dash>[-/])(?P<month>\d\d)(?P=dash)(?P<day>\d\d)"
_YEAR_LAST = (  # 31.03.2026 or 3/31/26
    rf"(?P<first>\d\d?)(?P<mark>[./-]|\. )(?P<second>\d\d?)(?P=mark)(?P<year>{YEAR}|21\d\d|\d\d)"
)
_SHORT_MONTH = r"(?P<short_day>\d\d?)-(?P<short_month>[A-Za-z]{3})-(?P<short_year>\d\d)"
_COMPACT = re.compile(rf"(?<![\w./])(?:{_ISO}|{_YEAR_LAST}|{_SHORT_MONTH})(?![./]?\d|[^\WT])")
_EITHER_ORDER = ("/", "-")  # with dots, the day always comes first


def find_dates(text: str, language: Language) -> tuple[list[Figure], Note | None]:
    """The dates, and a note if the order of day and month was a guess."""
    compact = [match for match in _COMPACT.finditer(text) if _may_be_date(match, language)]
    month_first = _puts_month_first(compact, language)
    dates, guess = list(_worded_dates(text)), None
    for match in compact:
        if day := _read_compact(match, month_first):
            dates.append(Figure("date", *match.span(), day=day))
            if guess is None and _is_ambiguous(match):
                order = "month" if month_first else "day"
                says = f"Dates like {match[0]} were read {order} first; `text` has them as written."
                guess = Note("guess", says)
    return dates, guess


def _may_be_date(match: re.Match[str], language: Language) -> bool:
    """Whether digits are a date. With a short year, "12.10.11" is as likely a clause or version."""
    if not match["year"] or len(match["year"]) == len("2026"):
        return True
    text, start = match.string, match.start()
    if is_label(text, start) or text_before(text, start) == "-":
        return False
    if match["mark"] == "/":
        return True
    if len(match[0]) != len("31.03.26") or match["mark"] == ". ":
        return False
    is_padded = match["first"].startswith("0") or match["second"].startswith("0")
    return is_padded or (language not in _MONTH_FIRST and not opens_line(text, start))


def _puts_month_first(matches: Sequence[re.Match[str]], language: Language) -> bool:
    """Whether the document writes 3/31/2026. Dates that show their order decide, else language."""
    open_order = [match for match in matches if match["mark"] in _EITHER_ORDER]
    month_first = [match for match in open_order if int(match["second"]) > LAST_MONTH]
    day_first = [match for match in open_order if int(match["first"]) > LAST_MONTH]
    if len(month_first) == len(day_first):
        return language in _MONTH_FIRST
    return len(month_first) > len(day_first)


def _is_ambiguous(match: re.Match[str]) -> bool:
    """Whether the date would be another with day and month swapped, as 3/4/2026 would."""
    if match["mark"] not in _EITHER_ORDER:
        return False
    first, second = int(match["first"]), int(match["second"])
    return first != second and max(first, second) <= LAST_MONTH


def _read_compact(match: re.Match[str], month_first: bool) -> date | None:
    if match["iso_year"]:
        return _date(match["iso_year"], int(match["month"]), int(match["day"]))
    if match["short_month"]:
        month = MONTHS.get(match["short_month"].lower(), 0)
        return _date(match["short_year"], month, int(match["short_day"]))
    first, second = int(match["first"]), int(match["second"])
    opens_with_month = second > LAST_MONTH or (month_first and first <= LAST_MONTH)
    if match["mark"] in _EITHER_ORDER and opens_with_month:
        return _date(match["year"], month=first, day=second)
    return _date(match["year"], month=second, day=first)


def _worded_dates(text: str) -> Iterator[Figure]:
    """The dates that name their month. Each is read backwards from its year."""
    for year in _YEAR.finditer(text):
        if match := _MONTH_AND_DAY.before(text, year.start()):
            start, number = match.start(), int(match["day"])
        elif match := _MONTH.before(text, year.start()):
            start, number = _day_before(text, match.start())
        else:
            continue
        if day := _date(year[0], MONTHS.get(match["month"].lower(), 0), number):
            # In "du 1er au 15 mars 2026", the first day shares the month and year of the second.
            earlier = _FIRST_OF_TWO_DAYS.before(text, start)
            if earlier and 0 < int(earlier["day"]) < day.day:
                first_day = day.replace(day=int(earlier["day"]))
                yield Figure("date", earlier.start("first"), year.end(), day=first_day)
            yield Figure("date", start, year.end(), day=day)


def _day_before(text: str, month_start: int) -> tuple[int, int]:
    """Where the day before a month starts, and its number: 0 if there is none."""
    if match := _DAY_BEFORE_MONTH.before(text, month_start):
        if is_label(text, match.start()):
            return month_start, 0
        return match.start(), int(match["day"] or _ORDINALS.get(match["ordinal"].lower(), 0))
    number = number_before(text, skip_back(text, month_start), _COUNTING_DAYS)  # "quinze mars"
    if number and number.in_words and 1 < number.value <= _LAST_DAY:
        return number.start, int(number.value)
    return month_start, 0


def _date(year: str, month: int, day: int) -> date | None:
    """The date, if the calendar has it."""
    try:
        return date(full_year(int(year)), month, day)
    except ValueError:
        return None
