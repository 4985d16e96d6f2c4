"""Dates that give a day, a month and a year."""

import re
from collections.abc import Iterator
from datetime import date

from reader.facts.figure import Figure, is_label
from reader.facts.numbers import LANGUAGES, number_before, skip_back
from reader.language import Language
from reader.language.dates import DAY_ENDING, MONTH, MONTHS, full_year
from reader.language.number_words import ORDINALS
from reader.notes import Note

_ORDINALS = {word: day for word, day in ORDINALS.items() if day == 1 or word.endswith(("d", "th"))}
_ORDINALS |= {f"twenty-{word}": 20 + day for word, day in _ORDINALS.items() if day < 10}
_ORDINALS |= {"thirtieth": 30, "thirty-first": 31}

_S = r"\s{1,3}"
_DAY = rf"(?P<day>[0-3]?\d)(?:\s?{DAY_ENDING}|\.)?"
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2[01])\d\d(?!\d|[.,']\d{3})")
# Each of these ends where the year starts.
_MONTH_FIRST = re.compile(
    rf"(?i)\b(?P<month>{MONTH})\.?{_S}{_DAY}(?:\s?,\s{{0,3}}|{_S}(?:[\d:]{{8}} (?:\w{{3,4}} )?)?)\Z"
)
_MONTH_LAST = re.compile(rf"(?i)(?<![^\W\d])(?P<month>{MONTH})\.?(?:\s?,)?(?:{_S}|[-/])\Z")
# This ends where the month starts.
_DAY_FIRST = re.compile(
    rf"(?i)(?:(?<!\w)(?<!\d[.,]){_DAY}|\b(?P<ordinal>{'|'.join(_ORDINALS)}))"
    rf"\)?(?:{_S}day)?(?:{_S}of)?(?:\s{{0,3}}|[-/])\Z"
)
# "du 1er au 15 mars 2026": the first day shares the month and the year of the second.
_FROM_DAY = re.compile(
    rf"(?i)\b(?:du|vom|dal|from){_S}(?P<first>{_DAY}){_S}(?:au|bis(?:{_S}zum)?|al|to){_S}\Z"
)
_NUMERIC = re.compile(
    r"(?<![\w./])(?:(?P<iso>(?:1[6-9]|2[01])\d\d)(?P<dash>[-/])(?P<month>\d\d)(?P=dash)(?P<day>\d\d)"
    r"|(?P<a>\d\d?)(?P<mark>[./-]|\. )(?P<b>\d\d?)(?P=mark)(?P<year>(?:19|2[01])\d\d|\d\d)"
    r"|(?P<from>\d\d?)-(?P<name>[A-Za-z]{3})-(?P<short>\d\d))(?![./]?\d|[^\WT])"
)


def find_dates(text: str, language: Language) -> tuple[list[Figure], Note | None]:
    """The dates, and a note if the order of day and month was a guess."""
    numeric = [match for match in _NUMERIC.finditer(text) if _may_be_date(match, language)]
    slashed = [match for match in numeric if match["mark"] in ("/", "-")]
    lead = sum((int(match["b"]) > 12) - (int(match["a"]) > 12) for match in slashed)
    month_first = lead > 0 if lead else language == "en"
    dates, note = list(_named(text)), None
    for match in numeric:
        if match["iso"]:
            day = _date(match["iso"], int(match["month"]), int(match["day"]))
        elif match["name"]:
            day = _date(match["short"], MONTHS.get(match["name"].lower(), 0), int(match["from"]))
        else:
            a, b, slash = int(match["a"]), int(match["b"]), match["mark"] in ("/", "-")
            swap = slash and (b > 12 or (month_first and a <= 12))
            day = _date(match["year"], *((a, b) if swap else (b, a)))
            if day and slash and a != b and max(a, b) <= 12 and not note:
                order = "month" if swap else "day"
                note = Note(
                    "guess",
                    f"Dates like {match[0]} were read {order} first; `text` has them as written.",
                )
        if day:
            dates.append(Figure("date", *match.span(), day=day))
    return dates, note


def _may_be_date(match: re.Match[str], language: Language) -> bool:
    """With a short year, "12.10.11" is as likely a paragraph or a version."""
    if not match["year"] or len(match["year"]) == 4:
        return True
    text, start = match.string, match.start()
    if is_label(text, start) or text[start - 1 : start] == "-":
        return False
    if match["mark"] == "/":
        return True
    if len(match[0]) != len("31.03.26") or match["mark"] == ". ":
        return False
    padded = "0" in (match["a"][0], match["b"][0])
    return padded or (language != "en" and text[start - 1 : start] not in ("", "\n"))


def _named(text: str) -> Iterator[Figure]:
    for year in _YEAR.finditer(text):
        floor = max(0, year.start() - 40)
        if match := _MONTH_FIRST.search(text, floor, year.start()):
            start, number = match.start(), int(match["day"])
        elif match := _MONTH_LAST.search(text, floor, year.start()):
            start, number = _day_before(text, match.start())
        else:
            continue
        if day := _date(year[0], MONTHS.get(match["month"].lower(), 0), number):
            opening = _FROM_DAY.search(text, max(0, start - 28), start)
            if opening and 0 < (first := int(opening["day"])) < day.day:
                yield Figure("date", opening.start("first"), year.end(), day=day.replace(day=first))
            yield Figure("date", start, year.end(), day=day)


def _day_before(text: str, end: int) -> tuple[int, int]:
    """Where the day starts, and its number: 0 if there is none."""
    if match := _DAY_FIRST.search(text, max(0, end - 32), end):
        if is_label(text, match.start()):
            return end, 0
        return match.start(), int(match["day"] or _ORDINALS.get(match["ordinal"].lower(), 0))
    number = number_before(text, skip_back(text, end), LANGUAGES[1:])
    if number and number.in_words and 1 < number.value <= 31:
        return number.start, int(number.value)
    return end, 0


def _date(year: str, month: int, day: int) -> date | None:
    try:
        return date(full_year(int(year)), month, day)
    except ValueError:
        return None
