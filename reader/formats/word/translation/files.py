"""Files whose kind only their bytes tell: those embedded in Word (17.17.2.1), and web pages."""

import email
import io

from reader.formats.format import decoded
from reader.formats.word.markup import Element
from reader.formats.word.package import Damaged, Package, PackagePart
from reader.formats.word.translation import html, rtf
from reader.formats.word.translation.writer import Writer, WrittenPart

OPENING = 2000  # bytes at the start of a file, which tell its kind

_BEFORE_TEXT = b"\xef\xbb\xbf \t\r\n"  # a byte order mark and white space


def embedded(part: PackagePart) -> tuple[PackagePart, Element]:
    """The part that holds an embedded file's styles and notes, and its body. Raises Damaged."""
    data, writer = part.package.read(part.name), Writer()
    if data.startswith(b"PK"):
        return Package(io.BytesIO(data), part.package.allowance).document()
    if b"/wordprocessingml/" in (opening := _opening(data)) and b"<html" not in opening:
        return part, next(part.root.iter("{*}body"), writer.body)
    write_text(data, writer, is_plain=part.name.lower().endswith(".txt"))
    return WrittenPart(part, writer), writer.body


def write_text(data: bytes, writer: Writer, *, is_plain: bool = False) -> None:
    """Writes RTF, a web page, one saved as a single file, or plain text. Raises Damaged."""
    opening = _opening(data)
    if opening.startswith(b"{\\rtf"):
        rtf.write(data, writer)
    elif b"mime-version:" in opening and not opening.startswith(b"<"):
        html.write(_page_of_archive(data), writer)
    elif not data or (text := decoded(data)) is None:
        raise Damaged("holds no text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    elif is_plain or "<" not in str(text):
        writer.lines(str(text).splitlines())
    else:
        html.write(str(text), writer)


def _opening(data: bytes) -> bytes:
    return data[:OPENING].lstrip(_BEFORE_TEXT).lower()


def _page_of_archive(data: bytes) -> str:
    """The HTML in a web page that was saved as one file."""
    parts = email.message_from_bytes(data.lstrip(_BEFORE_TEXT)).walk()
    page = next((part for part in parts if part.get_content_maintype() == "text"), None)
    content = page.get_payload(decode=True) if page else None
    return str(decoded(content) or "") if isinstance(content, bytes) else ""
