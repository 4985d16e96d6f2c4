"""A result's mark, which shows whether running its query again gives another result.

Equal sources give equal results, except while scans are recognised or in another release. Names
are left out, so that a result follows its file's moves, and so are notes.
"""

import zlib

from reader.paging.results import Listing, Pages, Result, Rows


def mark_of(result: Result) -> str:
    return checksum(f"({shape_of(result)})")


def shape_of(result: Result) -> str:
    """The text that a mark is taken of. Marks are stored, so its spelling must never change."""
    shape = _default_shape(result) if result.mark is None else result.mark
    return f"{shape!a}, {result.total}"


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _default_shape(result: Result) -> object:
    """What a cursor's position depends on: the count of rows, or the pages and their lengths."""
    if isinstance(result, Rows):
        return result.count
    if isinstance(result, Pages):
        return [(page.page, len(page.text)) for page in result.pages]
    if isinstance(result, Listing):
        data = (entry.data for entry in result.entries)
        return [fields.get("page") if isinstance(fields, dict) else None for fields in data]
    return None
