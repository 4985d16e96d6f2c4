"""The `figures` sheet: every duration, amount, percentage and date, with its sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from reader.facts.context import text_before
from reader.facts.figures.amounts import find_amounts
from reader.facts.figures.dates import find_dates
from reader.facts.figures.durations import find_durations
from reader.facts.figures.figure import Figure
from reader.facts.figures.percentages import find_percentages
from reader.facts.figures.periods import counted_from, is_in_business_days
from reader.facts.figures.unlisted import UnlistedRow, unlisted_sentences
from reader.facts.prose import Prose, one_line
from reader.facts.thresholds import REDACTION_REACH
from reader.language import Language, pattern
from reader.notes import Note
from reader.pages.ranges import write_pages
from reader.phrases import counted

_SCALE_CAPTION = re.compile(rf"(?im)(?:\((?:[\w$€]+ ){{0,3}}|^){pattern('IN_SCALES')}")
_BRACKET = re.compile(r"\s{0,3}\((?:[^\W\d]{1,9}[.:]?\s){0,2}")  # " (" or " (i.e. "

_MASK = rf"\[\s?(?:[.…]{{0,3}}(?:[*●•█]\s?){{1,12}}[.…]{{0,3}}|(?i:{pattern('REDACTED')}))\s?\]"
# "[***] ([***]) days" hides one figure.
_REDACTION = re.compile(rf"{_MASK}(?:\s?\(\$?{_MASK}%?\))?|(?<![^\s$€£])\*{{3,5}}(?=[ ,.%])|█+")
# Dots mostly shorten a quotation, so they and blanks count only beside a unit.
_REDACTION_OR_BLANK = re.compile(rf"{_REDACTION.pattern}|\[(?:\.{{3}}|…|_+)\]")
_STAND_IN = "7"  # any number would do that is neither one nor a year


class FigureRow(NamedTuple):
    page: int
    section: str | None
    kind: str
    value: float | None
    unit: str | None
    date: date | None
    text: str
    sentence: str
    business_days: bool | None  # empty unless the unit is the day
    counted_from: str | None


def list_figures(prose: Prose) -> tuple[list[FigureRow], list[Note]]:
    """The sheet's rows in reading order, and notes on what they may miss or misstate."""
    figures, guess = _find_figures(prose)
    rows = [_row(prose, figure) for figure in figures]
    unlisted = _unlisted_note(len(unlisted_sentences(prose, figures)))
    notes = _redactions_note(prose), _scaled_tables_note(prose, rows), guess, unlisted
    return rows, [note for note in notes if note]


def list_unlisted(prose: Prose) -> tuple[list[UnlistedRow], list[Note]]:
    """The rows of the sheet `unlisted`."""
    figures, _ = _find_figures(prose)
    return unlisted_sentences(prose, figures), []


def _find_figures(prose: Prose) -> tuple[list[Figure], Note | None]:
    """The figures in their order, and a note if the order of day and month was a guess."""
    text, language = prose.text, prose.document.language
    dates, guess = find_dates(text, language)
    inside_dates = {offset for day in dates for offset in range(day.start, day.end)}
    quantities = [*_quantities(text, language), *_redacted_quantities(text, language)]
    figures = [*dates, *(one for one in quantities if one.start not in inside_dates)]
    figures.sort(key=lambda figure: figure.start)
    return _without_repeats(text, figures), guess


def _row(prose: Prose, figure: Figure) -> FigureRow:
    return FigureRow(
        page=prose.page(figure.start),
        section=prose.section(figure.start),
        kind=figure.kind,
        value=None if figure.value is None else float(figure.value),
        unit=figure.unit,
        date=figure.day,
        text=one_line(prose.written[figure.start : figure.end]),
        sentence=prose.sentence(figure.start, figure.end),
        business_days=is_in_business_days(prose.text, figure) if figure.unit == "day" else None,
        counted_from=counted_from(prose, figure) if figure.kind == "duration" else None,
    )


def _quantities(text: str, language: Language) -> Iterator[Figure]:
    """The figures that are a number and a unit."""
    for find in (find_durations, find_amounts, find_percentages):
        yield from find(text, language)


def _redacted_quantities(text: str, language: Language) -> Iterator[Figure]:
    """Figures like "[***] days", without a value. A number is put in the mask's place to see."""
    for mask in _REDACTION_OR_BLANK.finditer(text):
        before, stand_in = text_before(text, mask.start(), REDACTION_REACH), _stand_in(mask[0])
        after = text[mask.end() : mask.end() + REDACTION_REACH]
        for figure in _quantities(f"{before}{stand_in}{after}", language):
            lead, trail = len(before) - figure.start, figure.end - len(before + stand_in)
            if lead >= 0 and trail >= 0 and _has_only_the_stand_in(figure):
                yield replace(figure, start=mask.start() - lead, end=mask.end() + trail, value=None)


def _stand_in(mask: str) -> str:
    """The number to put in a mask's place, with the unit that "[***] ([***]%)" holds inside."""
    if "%" in mask:
        return f"{_STAND_IN}%"
    return f"${_STAND_IN}" if "$" in mask else _STAND_IN


def _has_only_the_stand_in(figure: Figure) -> bool:
    """Whether the value is the stand-in, perhaps scaled or negated, and no number beside it."""
    return bool(figure.value) and set(f"{figure.value:f}") <= set(f"-{_STAND_IN}0.")


def _without_repeats(text: str, figures: Iterable[Figure]) -> list[Figure]:
    """The figures, with "five percent (5%)" as one. If the two values differ, both stay."""
    kept: list[Figure] = []
    for figure in figures:
        if kept and _repeats_in_brackets(text, kept[-1], figure):
            end = figure.end + 1 if text.startswith(")", figure.end) else figure.end
            kept[-1] = replace(kept[-1], end=end)
        else:
            kept.append(figure)
    return kept


def _repeats_in_brackets(text: str, first: Figure, second: Figure) -> bool:
    if not _BRACKET.fullmatch(text, first.end, second.start):
        return False
    return replace(first, start=second.start, end=second.end) == second


def _unlisted_note(count: int) -> Note | None:
    if not count:
        return None
    says = f"No duration was found in {counted(count, 'sentence')} on days, months or years"
    return Note("omission", says, "sheet", "lists them", '"unlisted"')


def _scaled_tables_note(prose: Prose, rows: list[FigureRow]) -> Note | None:
    scaled = {prose.page(caption.start()) for caption in _SCALE_CAPTION.finditer(prose.text)}
    pages = scaled & {row.page for row in rows if row.kind == "amount"}
    if not pages:
        return None
    where = write_pages(pages)
    says = f'A table\'s "in millions" or "in thousands" is not applied to value: see {where}.'
    return Note("doubt", says)


def _redactions_note(prose: Prose) -> Note | None:
    pages = [prose.page(mask.start()) for mask in _REDACTION.finditer(prose.text)]
    if not pages:
        return None
    if len(pages) == 1:
        return Note("caution", f"1 redaction like [***], on page {pages[0]}, may hide a figure.")
    where = f"page {pages[0]}" if pages[0] == pages[-1] else f"{len(set(pages)):,} pages"
    return Note("caution", f"{len(pages):,} redactions like [***], on {where}, may hide figures.")
