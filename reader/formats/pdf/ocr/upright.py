"""Reads a page that may lie tilted, on its side or upside down."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops

from reader.formats.pdf.geometry import PageArea, moved
from reader.formats.pdf.ocr.engine import OcrEngine, ScannedWord
from reader.formats.pdf.thresholds import (
    LEAST_TILT,
    MOST_TILT,
    STEM_CONTRAST,
    TELLING_WORD,
    WELL_READ,
)
from reader.workspace.worker import advance

THUMBNAIL = 1000  # pixels on the long side of the image on which the tilt is measured


class UprightPage(NamedTuple):
    """The words of a page once it is turned. They are measured from its middle, in pixels."""

    words: list[ScannedWord]
    turn: int  # degrees, anticlockwise: 0, 90, 180 or 270
    tilt: float  # and this many more

    def as_it_lay(self, area: PageArea) -> PageArea:
        """Where this area was before the page was turned, likewise from its middle."""
        angle = math.radians(self.turn + self.tilt)
        cos, sin = math.cos(angle), math.sin(angle)
        return moved(*area, (cos, sin, -sin, cos, 0, 0))


def read_upright(engine: OcrEngine, image: Image.Image) -> UprightPage | None:
    """The page, turned the way in which it reads best; None if the engine fails on it."""
    if (best := _read_turned(engine, image, 0)) is None:
        return None
    lies_flat = 2 * _telling(list(filter(_is_level, best.words))) > _telling(best.words)
    for turn in (180, 90, 270) if lies_flat else (90, 270, 180):
        if _well_read(engine, best.words) > WELL_READ * _telling(best.words):
            break
        advance(0)  # each try has the whole time limit
        other = _read_turned(engine, image, turn)
        if other is None or not (other.words or best.words):  # a picture without words
            break
        best = max(best, other, key=lambda page: _well_read(engine, page.words))
    return best


def _read_turned(engine: OcrEngine, image: Image.Image, turn: int) -> UprightPage | None:
    image = image.rotate(turn, expand=True)
    if tilt := _tilt(image):
        image = image.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    if (words := engine.read(image)) is None:
        return None
    x, y = image.width / 2, image.height / 2
    centred = [
        word._replace(area=moved(*word.area, (1, 0, 0, 1, -x, -y)), baseline=word.baseline - y)
        for word in words
    ]
    return UprightPage(centred, turn, tilt)


def _is_level(word: ScannedWord) -> bool:
    """Whether the word is wider than high. An engine may also read one that runs down the page."""
    left, top, right, bottom = word.area
    return right - left > bottom - top


def _telling(words: Sequence[ScannedWord]) -> int:
    """The characters in those words that are too long to read as others when upside down."""
    return sum(len(word.text) for word in words if len(word.text) >= TELLING_WORD)


def _well_read(engine: OcrEngine, words: Sequence[ScannedWord]) -> int:
    return _telling([word for word in words if word.confidence >= engine.sure and _is_level(word)])


def _tilt(image: Image.Image) -> float:
    """The degrees by which to turn the image so that its lines of text are level."""
    small = image.copy()
    small.thumbnail((THUMBNAIL, THUMBNAIL))
    # Only the stems of letters count, and no edge of the paper or of a table that runs across.
    changes = ImageChops.difference(small, ImageChops.offset(small, 1, 0))
    stems = changes.point(lambda change: 255 * (change > STEM_CONTRAST)).convert("F")

    def sharpness(tenths: int) -> float:
        rows = stems.rotate(tenths / 10).resize((1, stems.height), Image.Resampling.BOX)
        inks = memoryview(rows.tobytes()).cast("f")
        return sum((below - above) ** 2 for above, below in pairwise(inks))

    # Of equals, the first and so the flattest wins.
    roughly = max(sorted(range(-10 * MOST_TILT, 10 * MOST_TILT + 1, 5), key=abs), key=sharpness)
    tilt = max(sorted(range(roughly - 4, roughly + 5), key=abs), key=sharpness) / 10
    return tilt if abs(tilt) >= LEAST_TILT else 0
