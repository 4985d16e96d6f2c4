"""The addresses that a document's links lead to, where its text does not show them."""

import re
import zipfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from reader.formats.format import opening
from reader.formats.mail import DECLARED as MAIL
from reader.formats.word.package import MAX_XML
from reader.formats.workbook import ZIP
from reader.pages.document import Document

_PART_WITH_LINKS = re.compile(r"(?:word|ppt)/.*\.(?:xml|rels)|content\.xml|styles\.xml")
_LINK = re.compile(
    r"""(?:\bTarget="                                       # in a package's relationships
    |HYPERLINK\s*+(?:"|&quot;)?                             # a field of Word or RTF
    |<(?:\w+:)?a\s[^<>]{0,2000}?href\s*=\s*["']?)           # HTML and OpenDocument
    (?P<address>(?:https?:|mailto:)(?:(?!&quot;)[^\s"'<>\x01-\x1f])+)""",
    re.IGNORECASE | re.VERBOSE,
)
# Editing cuts a field's code into runs. This lies between two, in Word's XML and in RTF.
_BETWEEN_RUNS = re.compile(r"</w:instrText>(?:<(?!w:fldChar)[^<>]*>){0,40}?<w:instrText[^<>]*>")
_RTF_MARKUP = re.compile(r"\\[a-z]+-?\d* ?|[{}\r\n]")
_UNIMPORTANT = re.compile(r"^(?:https?://|mailto:)|/?(?:#.*)?$", re.IGNORECASE)


def unseen_addresses(path: Path, suffix: str, document: Document) -> set[str]:
    """The addresses of the file's links. Those that it prints are compared as its text."""
    if suffix == ".pdf":
        written = set(_in_pdf(path))
    else:
        links = (link for source in _sources(path, suffix) for link in _LINK.finditer(source))
        written = {unescape(link["address"]) for link in links}
    text = unquote("\n".join(page.text for page in document.pages))
    addresses = {_UNIMPORTANT.sub("", unquote(address)) for address in written}
    return {address for address in addresses if address not in text}


def _sources(path: Path, suffix: str) -> Iterator[str]:
    """The markup in which the file states its links. UTF-16 is read as if it were ASCII."""
    if suffix in MAIL.suffixes:
        from reader.formats.mail.message import read_mail

        yield from (part.text for part in read_mail(path).texts)
    elif opening(path).startswith(ZIP):
        with zipfile.ZipFile(path) as package:
            for name in filter(_PART_WITH_LINKS.fullmatch, package.namelist()):
                with package.open(name) as part:
                    yield _BETWEEN_RUNS.sub("", part.read(MAX_XML).decode(errors="replace"))
    else:
        text = path.read_bytes().replace(b"\0", b"").decode(errors="replace")
        yield _RTF_MARKUP.sub("", text) if text.startswith("{\\rtf") else text


def _in_pdf(path: Path) -> Iterator[str]:
    from pypdf import PdfReader

    with path.open("rb") as file:
        for page in PdfReader(file).pages:
            for annotation in (one.get_object() for one in page.annotations or ()):
                if annotation and "/A" in annotation and "/URI" in annotation["/A"]:
                    yield str(annotation["/A"]["/URI"])
