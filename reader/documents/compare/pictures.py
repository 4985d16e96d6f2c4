"""Whether two documents hold the same pictures and embedded objects. This runs in a worker.

Only their bytes and their order are compared, so a picture that was stored anew counts as another.
In a PDF, so are the shapes of curves, such as a signature's, and the marks drawn over a page.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reader.formats.format import opening
from reader.formats.workbook import ZIP
from reader.pages.document import Document
from reader.pages.markers import REMARK

_IN_A_PACKAGE = re.compile(r"(?:^|/)(?:media|embeddings|Pictures|Object \d+)/.")
# The text has no remark for a picture or WordArt that floats in RTF or in a .doc.
_FLOATING = re.compile(rb"(?s)\\pict\b|gtextUNICODE|\x07\xf0.{4}[\x02-\x07]{2}|\x82\x08\x0a\xf0")

# In a PDF:
_DRAWS = re.compile(rb"(/[^\s/]+)\s+Do\b")
_PATH_STEP = re.compile(rb"(?<=[\d.]\s)[mlcvy](?=\s)")  # a move, a line or a curve
_MOST_SIDES = 4  # of a path without curves that is only a rule or a frame
_DRAWN_MARKS = ("/Ink", "/Stamp", "/Line", "/Square", "/Circle", "/Polygon", "/PolyLine", "/Redact")


def checksums_of_pictures(path: Path, suffix: str, document: Document) -> list[int] | None:
    """The checksum of each picture, once and in order; None if they cannot be listed."""
    if suffix == ".pdf":
        return list(dict.fromkeys(_in_pdf(path)))
    if opening(path).startswith(ZIP):  # `is_zipfile` would find the theme inside a .doc
        return list(dict.fromkeys(_in_package(path)))
    remarks = (remark for page in document.pages for remark in REMARK.finditer(page.text))
    floats = suffix in (".doc", ".rtf") and _FLOATING.search(path.read_bytes())
    return None if floats or any(remark["picture"] for remark in remarks) else []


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
            if (content := page.get_contents()) is not None:
                yield from _drawn(_objects_of(page), content.get_data(), seen)
            for mark in (annotation.get_object() for annotation in page.annotations or ()):
                if mark and (mark.get("/Subtype") in _DRAWN_MARKS or mark.get("/FT") == "/Sig"):
                    yield zlib.crc32(f"{mark['/Subtype']} {mark['/Rect']}".encode())


def _objects_of(drawing: Any) -> Any:
    """The images and forms that a PDF's page or form may draw, by name."""
    has_any = "/Resources" in drawing and "/XObject" in drawing["/Resources"]
    return drawing["/Resources"]["/XObject"] if has_any else {}


def _drawn(objects: Any, content: bytes, seen: set[int]) -> Iterator[int]:
    """The checksums of a content's curves, and of the images and forms among these objects."""
    for steps in b"".join(_PATH_STEP.findall(content)).split(b"m"):
        if len(steps) > _MOST_SIDES or steps.strip(b"l"):
            yield zlib.crc32(steps)  # without its points, which move with the text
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
