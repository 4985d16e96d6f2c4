"""The library and PDFium in the benchmark's own process, for the scores that time nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from benchmarks.measure import scratch
from reader import Reader, Reply

NO_CAP = {"max_tokens": 10**7, "max_bytes": 10**9}


@contextmanager
def new_reader(*roots: Path, **settings: Any) -> Iterator[Reader]:
    """A reader of these folders, with nothing cached."""
    with scratch() as state, Reader(roots, state, **settings) as reader:
        yield reader


def all_items(reader: Reader, reply: Reply, key: str = "rows") -> list[Any]:
    """The items under `key` in this reply and in all its further parts."""
    items = list(reply.data[key])
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        items += reply.data[key]
    return items


def page_texts(path: Path) -> list[str]:
    """Each page's text as PDFium gives it, without the reader."""
    with pdfium.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]
