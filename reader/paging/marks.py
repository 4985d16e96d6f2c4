"""A result's mark, which shows whether running its query again gives another result.

Equal sources give equal results, except while scans are recognised or in another release. Names
are left out, so that a result follows its file's moves, and so are notes.
"""

import zlib
from itertools import product

from reader.paging.results import Listing, Pages, Result, Rows


def mark_of(result: Result) -> str:
    return _check(f"({_shape(result)})")


def lead_then(result: Result, mark: str) -> int | None:
    """How many notes and facts this result had when it got a mark of format 1, if it did."""
    shape = _shape(result)
    counts = product(range(100), range(8))
    return next((n + f for n, f in counts if _check(f"({shape}, {n}, {f})") == mark), None)


def _shape(result: Result) -> str:
    shape: object = result.mark
    if shape is None and isinstance(result, Rows):
        shape = result.count
    elif shape is None and isinstance(result, Pages):
        shape = [(page.page, len(page.text)) for page in result.pages]
    elif shape is None and isinstance(result, Listing):
        shape = [e.data.get("page") if isinstance(e.data, dict) else None for e in result.entries]
    return f"{shape!a}, {result.total}"


def _check(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
