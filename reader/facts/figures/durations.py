"""Numbers of days, weeks, months, quarters and years."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from reader.facts.clauses.items import opens_paragraph
from reader.facts.context import LookBehind, opens_line, text_before
from reader.facts.figures.figure import Figure, is_label
from reader.facts.figures.numbers import (
    GAP,
    Number,
    digits_after,
    may_be_year,
    number_before,
    skip_back,
    word_after,
)
from reader.facts.figures.ordinals import ordinal_before
from reader.facts.figures.ranges import with_companions
from reader.facts.thresholds import LONGEST_TRAILING_COUNT
from reader.language import Language, by_language, pattern, phrase, words
from reader.language.dates import MONTH
from reader.language.quotes import Span

_SPELLINGS = by_language("TIME_UNITS")
# `_UNIT` has a group for each of these, in this order.
_UNITS = [(language, name) for language, units in _SPELLINGS.items() for name in units]
_ANY_UNIT = "|".join(f"({_SPELLINGS[language][name]})" for language, name in _UNITS)
_UNIT = re.compile(rf"(?i)(?<![^\W\d])(?:{_ANY_UNIT})\b(?!{pattern('AFTER_A_MOMENT')})")
_SINGULAR_HOMONYMS = words("SINGULAR_HOMONYM")
_SURE_PLURAL = re.compile(pattern("SURE_TIME_PLURALS"), re.IGNORECASE)
_HOMONYM = re.compile(pattern("TIME_HOMONYMS"))
_SHARING_A_UNIT = {word: (code,) for code, word in by_language("SHARED_TIME_UNIT").items()}
_OF_A_MONTH = re.compile(rf"(?i){phrase('DAY_OF')}\s+(?:{MONTH})\b|\s+{phrase('OF_ANY_MONTH')}")
_A_SHARE = re.compile(pattern("A_SHARE"), re.IGNORECASE)

# Matches everywhere, if only with no word: "30 [consecutive business ]days".
_QUALIFIERS = LookBehind(
    rf"(?:(?:[\s-]{{1,3}}|(?<=[)}}\]])){pattern('BEFORE_TIME_UNITS')}){{0,3}}[\s-]{{0,3}}",
    reach=48,
    any_case=True,
)
_QUALIFIER_AFTER = re.compile(
    rf"(?i){GAP}(?:(?P<half>{pattern('AND_A_HALF')})|{pattern('AFTER_TIME_UNITS')})\b"
)

_ONE_OR_A = re.compile(pattern("ONE_OR_A"), re.IGNORECASE)
_BEFORE_A_COUNT = LookBehind(rf"\b{pattern('BEFORE_A_COUNT')}\s{{0,2}}", reach=16, any_case=True)
_AFTER_A_COUNT = re.compile(rf"(?i)\s{{1,2}}{pattern('AFTER_A_COUNT')}\b")
_MOMENT_OF = LookBehind(rf"\b{pattern('MOMENT_OF')}\s{{0,2}}", reach=16, any_case=True)
_ARTICLE_FOR_ONE = by_language("ARTICLE_FOR_ONE")
_COUNTING_ARTICLE = LookBehind(
    rf"\b{pattern('MAKES_A_ONE')}\s{{1,2}}({pattern('ARTICLE_FOR_ONE')})", reach=14, any_case=True
)
_BEFORE_LEADING_UNIT = {
    code: LookBehind(rf"\b(?:{leads})|:", reach=10, any_case=True)
    for code, leads in by_language("BEFORE_LEADING_UNIT").items()
}
_PARAGRAPH_NUMBER = re.compile(r"(?m)^(?:\(\d\d?\)|\d+\.\d+) [A-Z]")


class _UnitWord(NamedTuple):
    """A word for a unit of time, where it stands in the text."""

    written: str  # "jours"
    name: str  # "day"
    language: Language  # the word's, which need not be the document's
    start: int
    end: int

    @property
    def is_plural(self) -> bool:
        endings = by_language("TIME_PLURALS").get(self.language, "").split()
        return self.written.lower().endswith(tuple(endings))

    @property
    def is_always_capitalised(self) -> bool:
        return self.language in by_language("CAPITAL_NOUNS")


def find_durations(text: str, language: Language) -> Iterator[Figure]:
    """The durations of a text that is mostly in `language`; those in any other are found too."""
    for unit in _unit_words(text):
        if number := _count(text, unit, language) or _ordinal_before_unit(text, unit, language):
            yield from with_companions(text, _duration(text, number, unit), number, unit.language)
        elif number := _number_after_unit(text, unit):
            yield Figure("duration", unit.start, number.end, number.value, unit.name)
    for joining_language in by_language("TIME_ADJECTIVES"):
        yield from _one_word_durations(text, joining_language)


def find_time_words(text: str, language: Language) -> Iterator[Span]:
    """Where the text speaks of days, weeks, months or years, with or without a number."""
    for unit in _unit_words(text):
        if unit.name != "quarter" and _is_surely_a_unit(unit, language):
            yield unit.start, unit.end


def _is_surely_a_unit(unit: _UnitWord, document_language: Language) -> bool:
    """Whether the word is no other language's, as "an" and "tag" may be."""
    return unit.language == document_language or not _HOMONYM.fullmatch(unit.written)


def _unit_words(text: str) -> Iterator[_UnitWord]:
    for match in _UNIT.finditer(text):
        language, name = _UNITS[(match.lastindex or 1) - 1]
        yield _UnitWord(match[0], name, language, *match.span())


def _count(text: str, unit: _UnitWord, document_language: Language) -> Number | None:
    """The number before the unit, if it counts it."""
    number = _number_before_unit(text, unit)
    return number if number and _is_duration(text, number, unit, document_language) else None


def _number_before_unit(text: str, unit: _UnitWord) -> Number | None:
    """The number before the unit and its qualifiers. In "within a month", that is the "a"."""
    end = _end_of_number(text, unit)
    languages = (unit.language, *_SHARING_A_UNIT.get(unit.written, ()))
    if number := number_before(text, end, languages):
        return number
    if unit.language in _ARTICLE_FOR_ONE and (article := _COUNTING_ARTICLE.before(text, end)):
        return Number(Decimal(1), *article.span(1), in_words=True)
    return None


def _end_of_number(text: str, unit: _UnitWord) -> int:
    qualifiers = _QUALIFIERS.before(text, unit.start)
    return qualifiers.start() if qualifiers else unit.start


def _ordinal_before_unit(text: str, unit: _UnitWord, document_language: Language) -> Number | None:
    """The number in "the 77th month"; "third quarter" and "3rd day of May" are no periods."""
    if unit.name == "quarter" or not _is_surely_a_unit(unit, document_language):
        return None
    end = _end_of_number(text, unit)
    between = text[end : unit.start]
    is_calendar_day = (
        unit.name == "day" and not between.strip() and _OF_A_MONTH.match(text, unit.end)
    )
    if is_calendar_day or "\n\n" in between or _SURE_PLURAL.fullmatch(unit.written):
        return None
    return ordinal_before(text, end, unit.language)


def _duration(text: str, number: Number, unit: _UnitWord) -> Figure:
    """The figure, with what follows its unit: "jours ouvrables", "ans et demi"."""
    qualifier = _QUALIFIER_AFTER.match(text, unit.end)
    if not qualifier:
        return Figure("duration", number.start, unit.end, number.value, unit.name)
    value = number.value + Decimal("0.5") if qualifier["half"] else number.value
    return Figure("duration", number.start, qualifier.end(), value, unit.name)


def _is_duration(text: str, number: Number, unit: _UnitWord, document_language: Language) -> bool:
    """Whether the number counts the unit that follows it, and does not merely stand before it."""
    if unit.written.lower() in _SINGULAR_HOMONYMS:
        return _counts_a_homonym(text, number, unit, document_language)
    if number.in_words or number.bracketed is not None:
        return _words_count_the_unit(text, number, unit)
    return _digits_count_the_unit(text, number, unit, document_language)


def _counts_a_homonym(
    text: str, number: Number, unit: _UnitWord, document_language: Language
) -> bool:
    """Whether a word like "an" is the French singular of "year" here, and no English or German."""
    first_word = text[number.start : number.end].split()[0]
    is_its_language = document_language == unit.language or bool(_ONE_OR_A.fullmatch(first_word))
    takes_the_singular = number.value < 2
    return is_its_language and takes_the_singular and not is_label(text, number.start)


def _words_count_the_unit(text: str, number: Number, unit: _UnitWord) -> bool:
    """Whether a number in words is a count. Most are; the doubt is about "one" and "a"."""
    written = text[number.start : number.end]
    if written.lower() == _ARTICLE_FOR_ONE.get(unit.language):
        # "within a month" is a period, but "for a fiscal year" and "for a quarter" are none.
        is_bare = not text[number.end : unit.start].strip() and unit.written.islower()
        return is_bare and not unit.is_plural and unit.name != "quarter"
    if _ONE_OR_A.fullmatch(written):
        if _MOMENT_OF.before(text, number.start):  # "pour la fin d'un mois"
            return False
        if unit.name == "day":  # "un jour" and "ein Tag" mostly mean some day
            return _is_worded_as_a_count(text, number, unit)
    return not _is_a_share(text, unit)


def _is_worded_as_a_count(text: str, number: Number, unit: _UnitWord) -> bool:
    """Whether the words around say that time is counted: "dans un jour", "einen Tag vor"."""
    return bool(_BEFORE_A_COUNT.before(text, number.start) or _AFTER_A_COUNT.match(text, unit.end))


def _is_a_share(text: str, unit: _UnitWord) -> bool:
    """Whether the unit is the fraction in "one quarter of the shares"."""
    return bool(_A_SHARE.match(text, unit.start))


def _digits_count_the_unit(
    text: str, number: Number, unit: _UnitWord, document_language: Language
) -> bool:
    """Whether digits are a count. They may also number a clause, name a year or fill a cell."""
    if is_label(text, number.start) or _numbers_a_paragraph(text, number):
        return False
    if _lacks_its_capital(unit, document_language):
        return False
    between = text[number.end : unit.start]
    if _stands_apart(between, unit):
        return False
    if may_be_year(text, number):
        return _counts_despite_looking_like_a_year(between, unit)
    if _is_capitalised(between, unit) and "-" not in between:
        return not _is_numbered_heading(text, number, unit)
    return True


def _numbers_a_paragraph(text: str, number: Number) -> bool:
    """Whether the number opens a paragraph that begins with a unit: "(4) Arbeitstage sind …"."""
    return bool(_PARAGRAPH_NUMBER.match(text, number.start)) and opens_paragraph(text, number.start)


def _lacks_its_capital(unit: _UnitWord, document_language: Language) -> bool:
    """Whether the word is like the English "tag", which lacks the capital of a German noun."""
    is_foreign = unit.language != document_language
    return is_foreign and unit.is_always_capitalised and unit.written.islower()


def _stands_apart(between: str, unit: _UnitWord) -> bool:
    """Whether the unit opens another paragraph, or another cell of a table."""
    opens_a_cell = "\t" in between and not unit.written.islower() and not unit.is_always_capitalised
    return opens_a_cell or "\n\n" in between


def _is_capitalised(between: str, unit: _UnitWord) -> bool:
    """Whether the word after the number has a capital that its language does not call for."""
    next_words = between.strip() or unit.written
    return not unit.is_always_capitalised and next_words[0].isupper()


def _counts_despite_looking_like_a_year(between: str, unit: _UnitWord) -> bool:
    """Whether this is like "2000 days", and not like "the 2019 fiscal year" or "2019 Quarters"."""
    if "\n" in between or _is_capitalised(between, unit):
        return False
    return unit.is_plural and unit.name in ("day", "year")


def _is_numbered_heading(text: str, number: Number, unit: _UnitWord) -> bool:
    """Whether a number before a capital belongs to the layout: "1.8 Business Day".

    "30 Business Days" is a duration. A number that ends the line above is no count either.
    """
    if "\n" in text[number.end : unit.start]:
        return True
    written = text[number.start : number.end]
    looks_like_numbering = "." in written or written.startswith("(")
    return looks_like_numbering and (opens_line(text, number.start) or not unit.is_plural)


def _number_after_unit(text: str, unit: _UnitWord) -> Number | None:
    """The number in "di anni sei" or "entro giorni 30": Italian deeds put it last."""
    lead = _BEFORE_LEADING_UNIT.get(unit.language)
    if not lead or not unit.is_plural:
        return None
    if not lead.before(text, skip_back(text, unit.start)):
        return None
    start = unit.end + len(" ")
    number = digits_after(text, start, spaced=False) or word_after(text, start, unit.language)
    return number if number and number.value <= LONGEST_TRAILING_COUNT else None


def _one_word_durations(text: str, language: Language) -> Iterator[Figure]:
    """The durations that a language writes as one word: "dreimonatig", "30-tägig"."""
    units = by_language("TIME_ADJECTIVES")[language]
    ending = by_language("TIME_ADJECTIVE_ENDINGS").get(language, "")
    for match in re.finditer(rf"({'|'.join(units)})(?:{ending})?\b", text):
        end = match.start()
        if text_before(text, end) == "-":
            end -= 1
        if number := number_before(text, end, (language,)):
            yield Figure("duration", number.start, match.end(), number.value, units[match[1]])
