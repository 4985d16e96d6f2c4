"""Numbers of days, weeks, months, quarters and years."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reader.facts.figure import Figure, is_label
from reader.facts.items import opens_paragraph
from reader.facts.numbers import (
    GAP,
    Number,
    digits_after,
    number_before,
    skip_back,
    word_after,
)
from reader.language import Language, by_language

_WORDS = by_language("TIME_UNITS")
_UNITS = [(language, unit) for language, units in _WORDS.items() for unit in units]
UNIT = "|".join(f"({_WORDS[language][unit]})" for language, unit in _UNITS)
_UNIT = re.compile(rf"(?i)(?<![^\W\d])(?:{UNIT})\b(?!-end)")
_ADJECTIVES = {
    "tägig": "day",
    "wöchig": "week",
    "monatig": "month",
    "jährig": "year",
    "tagesfrist": "day",
    "wochenfrist": "week",
    "monatsfrist": "month",
    "jahresfrist": "year",
}
_ADJECTIVE = re.compile(rf"({'|'.join(_ADJECTIVES)})(?:e[mnrs]?)?\b")

_BETWEEN = re.compile(
    r"(?i)(?:(?:[\s-]{1,3}|(?<=\)))(?:business|calendar|working|work|banking|trading|consecutive|successive"
    r"|full|additional|further|more|clear|contract|fiscal|whole|complete|continuous|lease"
    r"|(?:derni|premi)(?:ers|ères)|prochaine?s|autres|weiteren?|vollen?|aufeinanderfolgenden?"
    r"|ulteriori)){0,3}[\s-]{0,3}\Z"
)
_AFTER = re.compile(
    rf"(?i){GAP}(?:(?P<half>et demie?|e mezz[oa]|and a half)|ouvr(?:able|é)s?|civile?s?"
    r"|calendaires?|francs|lavorativi|feriali|solari)\b"
)
# "un jour", "ein Tag" and "a month" are mostly not counts; these words make them one.
_ARTICLES = re.compile(r"(?i)une?|uno|ein(?:e[mnrs]?)?")
_COUNTING = re.compile(
    r"(?i)\b(?:(?:délai|préavis|durée|période|plus|moins|retard|prolongée?) d'|dans|sous|moins"
    r"|pendant|après|entro|dopo|almeno|(?:termine|preavviso|durata) di|binnen|innerhalb|innert"
    r"|von|um|mindestens|höchstens|spätestens)\s{0,2}\Z"
)
_WITHIN = re.compile(
    r"(?i)\b(?:(?:fin|début|cours|milieu|jour)\sd'|ende|beginn|anfang|laufe"
    r"|(?:fine|inizio|corso)\sdi)\s{0,2}\Z"
)
_COUNTED = re.compile(r"(?i)\s{1,2}(?:ouvrable\s)?(?:avant|après|à l'avance|prima|dopo|vor|nach)\b")
_ENGLISH_ONE = re.compile(r"(?i)\b(?:within|least|than|after|period of|up to|for)\s{1,2}(a)\Z")
_RANGE = re.compile(
    r"(?i)(?:\s?[-–]\s?|\s{1,2}(?:to|or|à|ou|bis|oder|a|o)\s{1,2}|,\s(?:spätestens|höchstens)\s)\Z"
)
_BETWEEN_TWO = re.compile(r"(?i)\b(?:between|entre|zwischen|tra|fra)\s{1,2}\Z")
_ITALIAN_LEAD = re.compile(r"(?i)(?:\b(?:di|in|per|entro|a|altri|ulteriori|almeno|oltre)|:)\Z")
_MARK = re.compile(r"(?m)^(?:\(\d\d?\)|\d+\.\d+) [A-Z]")  # "(4) Arbeitstage sind …"
_COMMA = re.compile(r",\s\Z")
_AND = re.compile(r"(?i)\s{1,2}(?:and|et|und|e)\s{1,2}\Z")


def find_durations(text: str, language: Language) -> Iterator[Figure]:
    for match in _UNIT.finditer(text):
        spoken, unit = _UNITS[(match.lastindex or 1) - 1]
        number = _count(match, spoken)
        if number and _is_duration(number, match, spoken, unit, language):
            end, value = match.end(), number.value
            if after := _AFTER.match(text, end):
                end, value = after.end(), value + (Decimal("0.5") if after["half"] else 0)
            figure = Figure("duration", number.start, end, value, unit)
            yield from with_companions(text, figure, number, spoken)
        elif spoken == "it" and (number := _italian_count(match)):
            yield Figure("duration", match.start(), number.end, number.value, unit)
    for match in _ADJECTIVE.finditer(text):
        end = match.start() - (text[match.start() - 1 : match.start()] == "-")
        if number := number_before(text, end, ("de",)):
            yield Figure("duration", number.start, match.end(), number.value, _ADJECTIVES[match[1]])


def with_companions(
    text: str, figure: Figure, number: Number, language: Language
) -> Iterator[Figure]:
    """The figure, the others of its range, and the digits that belie its words."""
    for low in reversed(list(_lower_numbers(text, number, language))):
        yield replace(figure, start=low.start, value=low.value)
    yield figure
    if number.also not in (None, number.value):
        yield replace(figure, value=number.also)


def _lower_numbers(text: str, number: Number, language: Language) -> Iterator[Number]:
    """Those that share its unit, from the right: "3 to 6 months", "2, 5 or 10 days"."""
    joined = _AND.search(text, max(0, number.start - 16), number.start)
    link = joined or _RANGE.search(text, max(0, number.start - 16), number.start)
    while link and (low := number_before(text, link.start(), (language,))):
        before = text[max(0, low.start - 12) : low.start]
        numbering = before.endswith("\n") and link[0] in (" - ", " – ")
        if low.value >= number.value or numbering or before.endswith("-"):
            return
        if is_label(text, low.start) or (joined and not _BETWEEN_TWO.search(before)):
            return
        yield low
        listed = link[0].strip() in (",", "or", "ou", "oder", "o")
        number, link = (
            low,
            _COMMA.search(text, max(0, low.start - 2), low.start) if listed else None,
        )


def _count(unit: re.Match[str], spoken: Language) -> Number | None:
    text = unit.string
    between = _BETWEEN.search(text, max(0, unit.start() - 48), unit.start())
    end = between.start() if between else unit.start()
    number = number_before(text, end, (spoken, "it") if unit[0] == "trimestre" else (spoken,))
    if not number and spoken == "en" and (one := _ENGLISH_ONE.search(text, max(0, end - 14), end)):
        return Number(Decimal(1), *one.span(1), in_words=True)
    return number


def _is_duration(
    number: Number, match: re.Match[str], spoken: Language, unit: str, language: Language
) -> bool:
    text, word = match.string, match[0]
    written = text[number.start : number.end]
    if word.lower() == "an":  # also an English and a German word
        french = language == "fr" or written.lower().split()[0] == "un"
        return french and number.value < 2 and not is_label(text, number.start)
    if number.in_words or number.also is not None:
        if _ARTICLES.fullmatch(written) and _WITHIN.search(
            text, max(0, number.start - 16), number.start
        ):
            return False
        if written.lower() == "a":
            return text[number.end : match.end()].strip() in ("day", "week", "month", "year")
        if unit == "day" and _ARTICLES.fullmatch(written):
            before = _COUNTING.search(text, max(0, number.start - 16), number.start)
            return bool(before or _COUNTED.match(text, match.end()))
        # "one quarter of the shares"
        return not (word.lower().startswith("quarter") and text.startswith(" of", match.end()))
    if is_label(text, number.start) or (spoken == "de" and word.islower() and language != "de"):
        return False
    if _MARK.match(text, number.start) and opens_paragraph(text, number.start):
        return False
    between = text[number.end : match.start()]
    if "\n\n" in between or ("\t" in between and not word.islower() and spoken != "de"):
        return False  # another paragraph, or another cell
    plural = word.lower().endswith(("s", "e", "en", "i"))
    titled = spoken != "de" and (between.strip() or word)[0].isupper()
    if written.isdigit() and 1900 <= number.value < 2100:  # "the 2019 fiscal year"
        return plural and not titled and unit in ("day", "year") and "\n" not in between
    if titled and "-" not in between:  # "1.8 Business Day", a numbered heading
        opens_line = text[number.start - 1 : number.start] in ("", "\n")
        numbered = "." in written or written.startswith("(")
        return "\n" not in between and not (numbered and (opens_line or not plural))
    return True


def _italian_count(unit: re.Match[str]) -> Number | None:
    """Italian deeds put the number last: "anni sei", "giorni 30"."""
    text, start = unit.string, unit.end() + 1
    lead = skip_back(text, unit.start())
    if not unit[0].endswith("i") or not _ITALIAN_LEAD.search(text, max(0, lead - 10), lead):
        return None
    number = digits_after(text, start, spaced=False) or word_after(text, start, "it")
    return number if number and number.value < 1000 else None
