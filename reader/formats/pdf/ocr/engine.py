"""The seam between the reader and an OCR engine: an image goes in, and word boxes come out."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from reader.formats.pdf.geometry import PageArea

if TYPE_CHECKING:
    from PIL.Image import Image


class ScannedWord(NamedTuple):
    """A recognised word. An engine gives its measures in pixels."""

    text: str
    area: PageArea
    baseline: float
    size: float  # of its line's type
    line: int  # words that the engine read in one go have the same number
    confidence: float  # from 0 to 1; engines differ in what they call sure


class OcrEngine(Protocol):
    """An installed engine. It is found in the server, and passed to the worker that uses it."""

    @property
    def name(self) -> str:
        """What tells its readings from those of another engine, version or language."""

    @property
    def sure(self) -> float:
        """The confidence from which a word is seldom misread."""

    @property
    def memory(self) -> int:
        """The bytes that it may need for one page."""

    def read(self, image: "Image") -> list[ScannedWord] | None:
        """The words on an upright grey image, line by line; None if the engine fails on it."""
