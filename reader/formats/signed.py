"""A signed envelope (CMS, `.p7m`), in which Italy's e-invoices and some mails travel.

As a document it names the one file that it holds. The signature is not checked.
"""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

from reader.errors import ReaderError
from reader.formats.format import Format
from reader.formats.members.packed import Packed
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, cut_into_parts
from reader.phrases import size_in_words

MAX_BYTES = 200_000_000
ENCRYPTED = "is encrypted. Open it in the mail program, and save its text and attachments."

_SEQUENCE = b"\x30"  # with which an envelope opens, unless it is written in base64
_ARMOUR = re.compile(rb"-----[^-]*-----")
# The envelope does not name its content, so the first bytes tell its kind.
_SUFFIXES = {
    ".pdf": re.compile(rb"%PDF"),
    ".xml": re.compile(rb"(?:\xef\xbb\xbf)?\s*<"),
    ".eml": re.compile(rb"[\w-]+: "),
    ".docx": re.compile(rb"(?s)PK.*word/document\.xml"),
    ".zip": re.compile(rb"PK"),
    ".p7m": re.compile(rb"\x30[\x80-\x84]|MI[A-M]"),  # signed once more
}


def signed_content(envelope: bytes) -> bytes:
    """What an envelope holds. One that is encrypted or damaged is refused."""
    from asn1crypto.cms import ContentInfo

    with suppress(ValueError, TypeError, KeyError):
        if not envelope.startswith(_SEQUENCE):
            envelope = base64.b64decode(_ARMOUR.sub(b"", envelope))
        outer = ContentInfo.load(envelope)
        if outer["content_type"].native != "signed_data":
            raise ReaderError(ENCRYPTED)
        if isinstance(content := outer["content"]["encap_content_info"]["content"].native, bytes):
            return content
    raise ReaderError(
        "is encrypted or damaged, or holds no signed file. Open it in a program for mail or for "
        "signatures, and save its content."
    )


def _content(path: Path) -> Packed:
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB. Save its content.")
    data = signed_content(path.read_bytes())
    suffix = next((suffix for suffix, start in _SUFFIXES.items() if start.match(data)), ".bin")
    return Packed(f"content{suffix}", len(data), partial(BytesIO, data))


def _pages(path: Path) -> Draft:
    content = _content(path)
    size = size_in_words(content.size)
    line = f"Signed file, whose signature is not checked: {content.name} ({size})"
    return replace(cut_into_parts([Paragraph(line)]), wrapped=False, attachments=[content.name])


def _members(path: Path) -> Iterator[Packed]:
    yield _content(path)


DECLARED = Format((".p7m",), pages=_pages, members=_members, stacks_unasked=False)
