"""What the evidence shows, as it passes between the server and the workers."""

from typing import Literal, NamedTuple

from reader.formats.pdf.view import Box
from reader.language.quotes import Span

Outcome = Literal["Verified", "Verified, with a doubt", "NOT verified", "NOT checked"]


class CoverEntry(NamedTuple):
    outcome: Outcome
    quote: str
    details: list[str]  # its reference, then what the verdict says, a paragraph each
    shown: list[int]  # the indexes of its pages among those that are cited


class Photograph(NamedTuple):
    """A printed page as an image."""

    image: bytes  # PNG or JPEG
    size: tuple[int, int]  # pixels
    boxes: dict[int, list[Box]]  # of each true quote, by its number


class CitedPage(NamedTuple):
    reference: str
    quotes: list[int]  # the numbers of all that cite it
    text: str
    spans: dict[int, list[Span]]  # of each true quote in `text`, by its number
    photograph: Photograph | None = None  # without one, the text is typeset
    remark: str = ""
