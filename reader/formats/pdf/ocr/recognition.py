"""Recognises one page, and puts recognised pages into their draft. All of it runs in workers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from reader.errors import ReaderError
from reader.formats.pdf.geometry import moved
from reader.formats.pdf.ocr.engine import OcrEngine, ScannedWord
from reader.formats.pdf.ocr.scanned import read_scanned
from reader.formats.pdf.ocr.upright import UprightPage, read_upright
from reader.formats.pdf.view.page_image import render_scan
from reader.formats.pdf.view.word_boxes import WordBox
from reader.pages.draft import Draft, DraftPage, Line, body_size
from reader.pages.markers import HIDDEN, OURS, PICTURE


class RecognisedPage(NamedTuple):
    page: DraftPage
    boxes: list[WordBox]


def recognise_page(path: Path, number: int, engine: OcrEngine) -> RecognisedPage | None:
    """A page of a PDF or a picture; None if it is damaged, or the engine fails on it."""
    try:
        image, points = render_scan(path, number)
    except ReaderError:
        return None
    if (upright := read_upright(engine, image)) is None:
        return None
    width, height = image.size[::-1] if upright.turn % 180 else image.size
    words = [_in_points(word, points, width / 2, height / 2) for word in upright.words]
    page = read_scanned(words, height * points, engine.sure)
    return RecognisedPage(page, _boxes(upright, *image.size))


def _in_points(word: ScannedWord, points: float, x: float, y: float) -> ScannedWord:
    """The word as measured from the page's corner, whose middle is at this pixel."""
    area = moved(*word.area, (points, 0, 0, points, x * points, y * points))
    return word._replace(area=area, baseline=(word.baseline + y) * points, size=word.size * points)


def _boxes(upright: UprightPage, width: int, height: int) -> list[WordBox]:
    as_shares = (1 / width, 0, 0, 1 / height, 0.5, 0.5)
    return [
        WordBox(text, baseline / max(width, height), *moved(*upright.as_it_lay(area), as_shares))
        for text, area, baseline, *_ in upright.words
    ]


def with_recognised(draft: Draft, recognised: Mapping[int, DraftPage]) -> Draft:
    """The draft with these pages, by their numbers. They keep their fields and comments."""
    size = _common_size(draft, list(recognised.values()))
    pages = list(draft.pages)
    for number, page in recognised.items():
        old = pages[number - 1]
        if old.state == "garbled" and not page.lines and any(line.size for line in old.lines):
            pages[number - 1] = replace(old, state="ocr")  # a scanner's text is better than none
            continue
        lines = [line._replace(size=size) for line in page.lines]
        lines += filter(_is_annotation, old.lines)
        pages[number - 1] = replace(page, lines=lines, label=old.label)
    return replace(draft, pages=pages)


def _common_size(draft: Draft, recognised: Sequence[DraftPage]) -> float:
    """One type size for all scans, since a page that measured larger would read as headings."""
    typed = [line for page in draft.pages if page.state in ("text", "ocr") for line in page.lines]
    sizes = [page.lines[0].size for page in recognised if page.lines]
    return body_size(typed) if typed or not sizes else median(sizes)


def _is_annotation(line: Line) -> bool:
    is_remark = not line.size and line.text.startswith(OURS)
    return is_remark and not line.text.startswith((OURS + PICTURE, OURS + HIDDEN))
