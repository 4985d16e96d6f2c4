"""A whole document as one text, in which quotes are found even over a page break.

Spaces stand for hidden and struck text, so it is never found, and the words around it are.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from reader.call import Call
from reader.errors import ReaderError
from reader.language.quotes import Quotable, Span, letter_blocks, letters
from reader.pages.document import UNREAD, Document
from reader.pages.markers import masked
from reader.phrases import clip
from reader.workspace.jobs import Job
from reader.workspace.source import Source

FORMAT = 3
MOST_CANDIDATES = 50_000  # places that have a quote's letters in a row


class FullText(Quotable):
    def __init__(self, document: Document, blocks: list[str]) -> None:
        super().__init__(_joined(document), blocks)
        self._pages = document.pages
        self._starts = [0, *accumulate(len(page.text) + 1 for page in document.pages)]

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
        page = bisect_right(self._starts, offset)
        return page, offset - self._starts[page - 1]


def read_full_text(call: Call, source: Source, document: Document) -> FullText:
    def build(folder: Path, _job: Job) -> None:
        (folder / "letters").write_bytes(" ".join(letter_blocks(_joined(document))).encode())

    def load(folder: Path) -> FullText:
        return FullText(document, (folder / "letters").read_bytes().decode().split(" "))

    return call.cached(source, f"wording {FORMAT} {document.edition}", build, load)


def _joined(document: Document) -> str:
    return masked("\n".join(page.text for page in document.pages))
