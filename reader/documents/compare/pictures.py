"""Whether two documents hold the same pictures and embedded objects. This runs in a worker.

Only their bytes and their order are compared, so a picture that was stored anew counts as another.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reader.formats.format import opening
from reader.pages.document import Document
from reader.pages.markers import REMARK

_IN_A_PACKAGE = re.compile(r"(?:^|/)(?:media|embeddings|Pictures|Object \d+)/.")
_DRAWS = re.compile(rb"(/[^\s/]+)\s+Do\b")  # in a PDF's page
_PDF_HEADER_REACH = 1024  # bytes


def checksums_of_pictures(path: Path, document: Document) -> list[int] | None:
    """The checksum of each picture, once and in order; None if they cannot be listed."""
    try:
        if b"%PDF" in opening(path, _PDF_HEADER_REACH):
            return list(dict.fromkeys(_in_pdf(path)))
        if zipfile.is_zipfile(path):
            return list(dict.fromkeys(_in_package(path)))
    except Exception:  # pypdf raises errors of every kind on a damaged file
        return None
    remarks = (remark for page in document.pages for remark in REMARK.finditer(page.text))
    return None if any(remark["picture"] for remark in remarks) else []


def _in_package(path: Path) -> list[int]:
    """Programs number a package's pictures in the order of the text, or else store them in it."""
    with zipfile.ZipFile(path) as package:
        parts = [part for part in package.infolist() if _IN_A_PACKAGE.search(part.filename)]
    return [part.CRC for part in sorted(parts, key=lambda part: _number_in(part.filename))]


def _number_in(name: str) -> int:
    return int(found[1]) if (found := re.search(r"image(\d{1,9})\.", name)) else 0


def _in_pdf(path: Path) -> Iterator[int]:
    from pypdf import PdfReader

    seen: set[int] = set()
    with path.open("rb") as file:
        for page in PdfReader(file).pages:
            if (objects := _objects_of(page)) and (content := page.get_contents()) is not None:
                yield from _drawn(objects, content.get_data(), seen)


def _objects_of(drawing: Any) -> Any:
    """The images and forms that a PDF's page or form may draw, by name."""
    has_any = "/Resources" in drawing and "/XObject" in drawing["/Resources"]
    return drawing["/Resources"]["/XObject"] if has_any else {}


def _drawn(objects: Any, content: bytes, seen: set[int]) -> Iterator[int]:
    """The checksums of the images among these objects, and in the forms, as they are drawn."""
    drawn = [name.decode("latin-1") for name in _DRAWS.findall(content)]
    # A name with an escape in it is spelt otherwise there.
    escaped = list(objects) if any("#" in name for name in drawn) else []
    for name in filter(objects.__contains__, drawn + escaped):
        inner = objects[name]
        if id(inner) in seen:
            continue
        seen.add(id(inner))
        if inner.get("/Subtype") == "/Image":
            yield zlib.crc32(inner._data)  # as stored: decoding a scan is slow
        else:
            yield from _drawn(_objects_of(inner) or objects, inner.get_data(), seen)
