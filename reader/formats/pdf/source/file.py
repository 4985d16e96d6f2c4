"""A PDF as a whole: opening it, its bookmarks and its page labels."""

import ctypes
import mmap
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.errors import ReaderError
from reader.formats.pdf.survey import Layers
from reader.pages.draft import INNER_BREAK, MAX_PAGES, Mark
from reader.pages.markers import OURS, RAISED
from reader.phrases import clip

MAX_BOOKMARKS = 50_000
MAX_TITLE, MAX_LABEL = 200, 24  # characters
END_BYTES = 1024  # a PDF's first and last marks stand within this many of its ends

_OUR_SIGNS = re.compile(f"[\0{OURS}{RAISED}{INNER_BREAK}]")
_SHORT = (ctypes.c_ushort * 256)()
_LAYER_KEYS = re.compile(rb"/OC(Properties|\s+\d+\s+\d+\s+R|\s*<<)")


def open_pdf(path: Path) -> Any:
    """The document, which must be closed. Raises ReaderError, saying what to do."""
    try:
        pdf = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        raise ReaderError(_fault(path, error.err_code)) from None
    pdf.init_forms()
    if (count := len(pdf)) > MAX_PAGES:
        pdf.close()
        raise ReaderError(f"has {count:,} pages; the limit is {MAX_PAGES:,}. Split it.")
    return pdf


def _fault(path: Path, code: int | None) -> str:
    """Why pdfium could not open the file, and what to do about it."""
    if code == raw.FPDF_ERR_PASSWORD:
        return "needs a password. Open it in a PDF viewer and save a copy without one."
    if code == raw.FPDF_ERR_SECURITY:
        return "is locked by a certificate or rights management. Ask for an unprotected copy."
    with path.open("rb") as file:
        head = file.read(END_BYTES)
        file.seek(max(path.stat().st_size - END_BYTES, 0))
        tail = file.read()
    if b"%PDF-" not in head:
        return "is not a PDF, whatever its name. Give it its real extension, or get a new copy."
    if b"%%EOF" not in tail:
        return "is a truncated PDF: its end is missing. Download or copy it again."
    return "is a damaged PDF, or has no pages. Get a new copy, or save it again from a PDF viewer."


def find_layers(path: Path) -> Layers:
    """Searches the file's bytes. The catalog may be compressed, but a stream's keys never are."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        keys = {match[1] for match in _LAYER_KEYS.finditer(data)}
        content = b"Properties" in keys or data.rfind(b"/Catalog") < 0
        return Layers(content, forms=bool(keys - {b"Properties"}))


@contextmanager
def open_page(pdf: Any, index: int) -> Iterator[Any]:
    """The page as a raw handle: pypdfium2's costs a tenth of reading a page. Raises PdfiumError."""
    page = raw.FPDF_LoadPage(pdf.raw, index)
    if not page:
        raise pdfium.PdfiumError("Failed to load the page.")
    if pdf.formenv:
        raw.FORM_OnAfterLoadPage(page, pdf.formenv.raw)
    try:
        yield page
    finally:
        if pdf.formenv:
            raw.FORM_OnBeforeClosePage(page, pdf.formenv.raw)
        raw.FPDF_ClosePage(page)


def read_string(getter: Callable[..., int], *arguments: Any) -> str:
    """A string from one of pdfium's functions that fill a UTF-16 buffer."""
    buffer = _SHORT
    if (size := getter(*arguments, buffer, ctypes.sizeof(buffer))) <= 2:
        return ""
    if size > ctypes.sizeof(buffer):
        buffer = (ctypes.c_ushort * (size // 2))()
        getter(*arguments, buffer, size)
    text = _OUR_SIGNS.sub("", str(memoryview(buffer)[: size // 2 - 1], "utf-16-le", "replace"))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def read_label(pdf: Any, index: int) -> str | None:
    return clip(read_string(raw.FPDF_GetPageLabel, pdf.raw, index), MAX_LABEL) or None


def read_attached(pdf: Any) -> list[str]:
    """The names of the files that are attached to the document, and not to one of its pages."""
    attached = map(pdf.get_attachment, range(pdf.count_attachments()))
    return [read_string(raw.FPDFAttachment_GetName, one.raw) for one in attached]


def read_bookmarks(pdf: Any) -> list[Mark]:
    """Each bookmark once, even where they form a loop. Heights are from the foot of the page."""
    marks: list[Mark] = []
    seen: set[int] = set()
    homeless: list[tuple[str, int]] = []  # those that lead nowhere start with their first child
    count = len(pdf)
    stack = [(raw.FPDFBookmark_GetFirstChild(pdf.raw, None), 1)]
    while stack and len(seen) < MAX_BOOKMARKS:
        bookmark, level = stack.pop()
        if not bookmark or (address := ctypes.addressof(bookmark.contents)) in seen:
            continue
        seen.add(address)
        stack.append((raw.FPDFBookmark_GetNextSibling(pdf.raw, bookmark), level))
        stack.append((raw.FPDFBookmark_GetFirstChild(pdf.raw, bookmark), level + 1))
        title = clip(read_string(raw.FPDFBookmark_GetTitle, bookmark), MAX_TITLE)
        homeless = [(parent, depth) for parent, depth in homeless if depth < level]
        if title:
            homeless.append((title, level))
        target = raw.FPDFBookmark_GetDest(pdf.raw, bookmark)
        index = raw.FPDFDest_GetDestPageIndex(pdf.raw, target) if target else -1
        if 0 <= index < count:
            marks += [Mark(*entry, index + 1, _height(target)) for entry in homeless]
            homeless = []
    return marks


def _height(target: Any) -> float | None:
    """How far above the foot of its page a bookmark's target is, if the bookmark says."""
    count, values = ctypes.c_ulong(), (ctypes.c_float * 4)()
    view = raw.FPDFDest_GetView(target, count, values)
    place = {raw.PDFDEST_VIEW_XYZ: 1, raw.PDFDEST_VIEW_FITH: 0, raw.PDFDEST_VIEW_FITBH: 0}.get(view)
    return None if place is None or place >= count.value else values[place] or None
