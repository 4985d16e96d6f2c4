"""Where quotes stand on a page of a PDF or a picture."""

import ctypes
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.source.annotations import flatten_fields, read_annotations
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.source.file import open_page, open_pdf
from reader.formats.pdf.thresholds import SAME_ROW_ON_IMAGE
from reader.formats.pdf.view import Box
from reader.formats.pdf.view.word_boxes import WordBox, read_boxes
from reader.formats.picture.frames import is_picture
from reader.language.quotes import Span, locate
from reader.pages.draft import BREAK

GRID = 100_000  # pdfium maps a page to whole pixels

_UNMOVED = (1, 0, 0, 1, 0, 0)


def quote_boxes(path: Path, number: int, quotes: Sequence[str], words: Path | None) -> list[Box]:
    """The boxes around the quotes on the page as it is displayed.

    `words` is the file of the document's recognised words, if it has any.
    """
    if not quotes:
        return []
    if recognised := words and read_boxes(words, number):
        return list(_recognised_boxes(recognised, quotes))
    if is_picture(path):
        return []
    with closing(open_pdf(path)) as pdf:
        with open_page(pdf, number - 1) as page:
            annotations = read_annotations(pdf, page, _UNMOVED)
        if annotations.typed:
            flatten_fields(pdf, number - 1, annotations)
        with open_page(pdf, number - 1) as page, closing(Characters(page)) as characters:
            return list(_boxes(page, characters, quotes))


def _spans(text: str, quotes: Sequence[str], height: Callable[[int], float]) -> Iterator[Span]:
    """Where the quotes stand in the text; line by line, if they are drawn in another order.

    `height` tells how far down the page a character stands, as a share of it.
    """
    for quote in quotes:
        if whole := locate(text, quote):
            yield from whole
        else:
            for line in quote.split("\n"):
                yield from _spans_of_cells(text, line, height)


def _spans_of_cells(text: str, line: str, height: Callable[[int], float]) -> list[Span]:
    """Where a line's cells stand. One that is only once on the page tells which row is meant."""
    cells = [locate(text, cell) for cell in line.split("\t")]
    unique = next((spans[0] for spans in cells if len(spans) == 1), None)
    if unique is None:
        return []
    level = height(unique[0])
    found = chain.from_iterable(cells)
    return [(start, end) for start, end in found if abs(height(start) - level) < SAME_ROW_ON_IMAGE]


def _boxes(page: Any, characters: Characters, quotes: Sequence[str]) -> Iterator[Box]:
    x, y = ctypes.c_int(), ctypes.c_int()

    def on_image(page_x: float, page_y: float) -> tuple[float, float]:
        raw.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, page_x, page_y, x, y)
        return x.value / GRID, y.value / GRID

    def height(index: int) -> float:
        return characters.baselines([index])[0] / characters.height

    for start, end in _spans(characters.text.replace(BREAK, "-"), quotes, height):
        for left, top, right, bottom in characters.rectangles(start, end):
            (x0, y0), (x1, y1) = on_image(left - 1, bottom - 1), on_image(right + 1, top + 1)
            yield min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _recognised_boxes(words: Sequence[WordBox], quotes: Sequence[str]) -> Iterator[Box]:
    starts = list(accumulate((len(word.text) + 1 for word in words), initial=0))

    def height(index: int) -> float:
        return words[bisect_right(starts, index) - 1].level

    for start, end in _spans(" ".join(word.text for word in words), quotes, height):
        for word, at in zip(words, starts, strict=False):
            if at < end and start < at + len(word.text):
                yield word.left, word.top, word.right, word.bottom
