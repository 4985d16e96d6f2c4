"""Whether two documents hold the same pictures and embedded objects. This runs in a worker.

Only their bytes are compared, so a picture that was merely stored anew counts as another.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reader.formats.format import opening

_IN_A_PACKAGE = re.compile(r"(?:^|/)(?:media|embeddings|Pictures|Object \d+)/.")
_PDF_HEADER_REACH = 1024  # bytes


def have_same_pictures(first: Path, second: Path) -> bool:
    """A file whose pictures cannot be listed is not known to have the same."""
    try:
        return _checksums(first) == _checksums(second)
    except Exception:  # pypdf raises errors of every kind on a damaged file
        return False


def _checksums(path: Path) -> set[int]:
    if b"%PDF" in opening(path, _PDF_HEADER_REACH):
        from pypdf import PdfReader

        seen: set[int] = set()
        with path.open("rb") as file:
            return {one for page in PdfReader(file).pages for one in _of_drawing(page, seen)}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as package:
            return {one.CRC for one in package.infolist() if _IN_A_PACKAGE.search(one.filename)}
    return set()


def _of_drawing(drawing: Any, seen: set[int]) -> Iterator[int]:
    """The checksums of the images on a PDF's page, and in the forms that it draws."""
    if "/Resources" not in drawing or "/XObject" not in drawing["/Resources"]:
        return
    for reference in drawing["/Resources"]["/XObject"].values():
        inner = reference.get_object()
        if id(inner) in seen:
            continue
        seen.add(id(inner))
        if inner.get("/Subtype") == "/Image":
            yield zlib.crc32(inner._data)  # as stored: decoding a scan is slow
        else:
            yield from _of_drawing(inner, seen)
