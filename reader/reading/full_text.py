"""A whole document as one text, in which quotes are found even over a page break.

Spaces stand for hidden and struck text, so it is never found, and the words around it are.
The headers and footers that end a page come after all pages, so that they cut no sentence.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from reader.call import Call
from reader.errors import ReaderError
from reader.language.quotes import Quotable, Span, letter_blocks, letters
from reader.pages.document import UNREAD, Document
from reader.pages.markers import masked
from reader.pages.running.remarks import end_of_body
from reader.phrases import clip
from reader.workspace.jobs import Job
from reader.workspace.source import Source

FORMAT = 4
MOST_CANDIDATES = 50_000  # places that have a quote's letters in a row


class _Piece(NamedTuple):
    page: int
    start: int  # in that page's text
    text: str


class FullText(Quotable):
    def __init__(self, document: Document, blocks: list[str] | None = None) -> None:
        """`blocks` are those of an earlier FullText of this document."""
        self._pages, self._pieces = document.pages, _pieces(document)
        self._starts = [0, *accumulate(len(piece.text) + 1 for piece in self._pieces)]
        text = masked("\n".join(piece.text for piece in self._pieces))
        self.blocks = letter_blocks(text) if blocks is None else blocks
        super().__init__(text, self.blocks)

    def find(self, quote: str, *, in_compounds: bool = False) -> Iterator[Span]:
        """Words on either side of an unread page are not known to follow each other."""
        if self.letters.count(letters(quote)) > MOST_CANDIDATES:
            raise ReaderError(f'"{clip(quote)}" is too common to look up. Give more words.')
        for start, end in super().find(quote, in_compounds=in_compounds):
            between = self._pages[self.place(start)[0] : self.place(end - 1)[0] - 1]
            if not any(page.state in UNREAD for page in between):
                yield start, end

    def place(self, offset: int) -> tuple[int, int]:
        """The page, and the offset in that page's text."""
        at = bisect_right(self._starts, offset) - 1
        piece = self._pieces[at]
        return piece.page, piece.start + offset - self._starts[at]

    def end_of_page(self, offset: int) -> int:
        """Where the page's body or margins end that hold this offset."""
        return self._starts[bisect_right(self._starts, offset)] - 1

    def piece_around(self, offset: int) -> Span:
        """The span of the text that runs on from this offset: the body, or a page's margins."""
        at = bisect_right(self._starts, offset) - 1
        first, after = (0, len(self._pages)) if at < len(self._pages) else (at, at + 1)
        return self._starts[first], self._starts[after] - 1


def read_full_text(call: Call, source: Source, document: Document) -> FullText:
    def build(folder: Path, _job: Job) -> None:
        (folder / "letters").write_bytes(" ".join(FullText(document).blocks).encode())

    def load(folder: Path) -> FullText:
        return FullText(document, (folder / "letters").read_bytes().decode().split(" "))

    return call.cached(source, f"wording {FORMAT} {document.edition}", build, load)


def _pieces(document: Document) -> list[_Piece]:
    """The body of each page, and then the margins of those that have any."""
    bodies, margins = [], []
    for page in document.pages:
        end = end_of_body(page.text)
        bodies.append(_Piece(page.number, 0, page.text[:end]))
        if end < len(page.text):
            margins.append(_Piece(page.number, end, page.text[end:]))
    return bodies + margins
