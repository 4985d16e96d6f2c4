"""The `figures` sheet: every duration, amount, percentage and date, with its sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from reader.facts.amounts import find_amounts, find_percentages
from reader.facts.dates import find_dates
from reader.facts.durations import find_durations
from reader.facts.figure import Figure
from reader.facts.periods import counted_from, is_in_business_days
from reader.facts.prose import Prose, one_line, write_pages
from reader.facts.redactions import REDACTION, find_redacted
from reader.language import Language
from reader.notes import Note

_SCALED = re.compile(
    r"(?i)(?:\((?:[\w$€]+ ){0,3}|^)(?:in|en) (?:thousands|[mb]illions|milliers|milliards|tausend"
    r"|millionen|mio\b|migliaia|milioni)",
    re.MULTILINE,
)
_BRACKET = re.compile(r"\s{0,3}\((?:[^\W\d]{1,9}[.:]?\s){0,2}")


class Row(NamedTuple):
    page: int
    section: str | None
    kind: str
    value: float | None
    unit: str | None
    date: date | None
    text: str
    sentence: str
    business_days: bool | None
    counted_from: str | None


def list_rows(prose: Prose) -> tuple[list[Row], list[Note]]:
    text, language = prose.text, prose.document.language
    dates, guess = find_dates(text, language)
    inside_dates = {offset for day in dates for offset in range(day.start, day.end)}
    find = partial(_counted, language=language)
    counted = [
        figure
        for figure in (*find(text), *find_redacted(text, find))
        if figure.start not in inside_dates
    ]
    rows = [
        Row(
            page=prose.page(figure.start),
            section=prose.section(figure.start),
            kind=figure.kind,
            value=None if figure.value is None else float(figure.value),
            unit=figure.unit,
            date=figure.day,
            text=one_line(prose.written[figure.start : figure.end]),
            sentence=prose.sentence(figure.start, figure.end),
            business_days=is_in_business_days(text, figure),
            counted_from=counted_from(prose, figure),
        )
        for figure in _said_once(text, sorted([*dates, *counted], key=lambda one: one.start))
    ]
    doubts = _redactions(prose), _scaled_tables(prose, rows)
    return rows, [*(Note("doubt", doubt) for doubt in doubts if doubt), *([guess] if guess else [])]


def _counted(text: str, language: Language) -> Iterator[Figure]:
    for find in (find_durations, find_amounts, find_percentages):
        yield from find(text, language)


def _said_once(text: str, figures: Iterable[Figure]) -> list[Figure]:
    """A figure is one in "five percent (5%)". If the two values differ, both stay."""
    kept: list[Figure] = []
    for figure in figures:
        last = kept[-1] if kept else None
        if (
            last
            and replace(last, start=figure.start, end=figure.end) == figure
            and _BRACKET.fullmatch(text, last.end, figure.start)
        ):
            kept[-1] = replace(last, end=figure.end + text.startswith(")", figure.end))
        else:
            kept.append(figure)
    return kept


def _scaled_tables(prose: Prose, rows: list[Row]) -> str | None:
    scaled = {prose.page(caption.start()) for caption in _SCALED.finditer(prose.text)}
    pages = sorted(scaled & {row.page for row in rows if row.kind == "amount"})
    if not pages:
        return None
    where = write_pages(pages)
    return f'A table\'s "in millions" or "in thousands" is not applied to value: see {where}.'


def _redactions(prose: Prose) -> str | None:
    pages = [prose.page(mask.start()) for mask in REDACTION.finditer(prose.text)]
    if not pages:
        return None
    if len(pages) == 1:
        return f"1 redaction like [***], on page {pages[0]}, may hide a figure."
    where = f"page {pages[0]}" if pages[0] == pages[-1] else f"{len(set(pages)):,} pages"
    return f"{len(pages):,} redactions like [***], on {where}, may hide figures."
