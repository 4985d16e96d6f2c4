"""A Word file is a zip of parts, which point to each other by relationships."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import IO
from urllib.parse import unquote

from lxml import etree  # type: ignore[import-untyped]

from reader.errors import ReaderError
from reader.formats.word.markup import Element, child
from reader.formats.workbook import OLE

MAX_XML, MAX_UNPACKED = 200_000_000, 500_000_000  # bytes: without its pictures, and with them
NOT_WORD = "is not a Word file, or is truncated. Save it again from Word as .docx."

# Strict files differ from the usual ones in their namespaces, and in little else that is read here.
_STRICT = re.compile(rb"""(xmlns(?::\w+)?=["']http://)purl\.oclc\.org/ooxml/(\w+)/""")
# The signs that `markers` keeps for itself, as bytes or by number.
_OURS = re.compile(rb"\xef\xb7[\x90\x91]|&#(?:[xX]0*[fF][dD][dD][01]|0*6497[67]);")


class Damaged(ReaderError):
    """A file that cannot be read. If that is a chart or an embedded file, the reading goes on."""


class Allowance:
    """Bytes that may still be unpacked, for a file and all that is embedded in it."""

    def __init__(self) -> None:
        self._left = MAX_XML

    def check(self, members: list[zipfile.ZipInfo]) -> None:
        # zipfile never gives more than the size that a member declares.
        text = sum(member.file_size for member in members if "/media/" not in member.filename)
        if text > MAX_XML or sum(member.file_size for member in members) > MAX_UNPACKED:
            raise self._refusal()

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise self._refusal()

    def _refusal(self) -> ReaderError:
        return ReaderError(
            f"unpacks to more than the limit of {MAX_XML // 10**6} MB of text or "
            f"{MAX_UNPACKED // 10**6} MB in all. Split it."
        )


class Package:
    def __init__(self, file: IO[bytes], allowance: Allowance | None = None) -> None:
        """An embedded file is given the `allowance` of the one around it."""
        if file.read(len(OLE)) == OLE:
            raise Damaged(
                "needs a password, or is in an older format than its name says. Save it again "
                "without a password."
            )
        try:
            self._zip = zipfile.ZipFile(file)
        except zipfile.BadZipFile:
            raise Damaged(NOT_WORD) from None
        self.allowance = allowance or Allowance()
        self.allowance.check(self._zip.infolist())
        self._members = {m.filename.replace("\\", "/").lower(): m for m in self._zip.infolist()}

    def document(self) -> tuple["PackagePart", Element]:
        """The main part, and its body."""
        main = self.part("officeDocument")
        if main is None or (body := child(main.root, "body")) is None:
            raise Damaged(NOT_WORD)
        return main, body

    def part(self, kind: str) -> "PackagePart | None":
        return next(PackagePart(self, "").related(kind), None)

    def read(self, name: str) -> bytes:
        """The bytes of the part with this name. A part that is missing is empty."""
        if not (member := self._members.get(name.lower())):
            return b""
        self.allowance.spend(member.file_size)
        try:
            return self._zip.read(member)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Damaged(NOT_WORD) from None


class PackagePart:
    def __init__(self, package: Package, name: str) -> None:
        self.package, self.name = package, name

    @cached_property
    def root(self) -> Element:
        return parse(self.package.read(self.name))

    @cached_property
    def _relations(self) -> dict[str, tuple[str, "PackagePart"]]:
        folder, file = posixpath.split(self.name)
        relations = {}
        for relation in parse(self.package.read(posixpath.join(folder, "_rels", f"{file}.rels"))):
            if relation.get("TargetMode") != "External":
                target = posixpath.join("/", folder, unquote(relation.get("Target", "")))
                part = PackagePart(self.package, posixpath.normpath(target).lstrip("/"))
                relations[relation.get("Id")] = relation.get("Type", "").rpartition("/")[2], part
        return relations

    def related(self, kind: str) -> Iterator["PackagePart"]:
        return (part for its_kind, part in self._relations.values() if its_kind == kind)

    def root_of(self, kind: str) -> Element:
        """The XML of the first related part of this kind; an empty element if there is none."""
        return next((part.root for part in self.related(kind)), parse(b""))

    def target(self, relation: str | None) -> "PackagePart":
        """The part that a relationship points to; an empty one if there is none."""
        _, part = self._relations.get(relation or "", ("", PackagePart(self.package, "")))
        return part


def parse(xml: bytes, *, keep_spaces: bool = False) -> Element:
    """The tree of a part. White space between tags counts in OpenDocument, but not in Word."""
    parser = etree.XMLParser(
        remove_blank_text=not keep_spaces,
        remove_comments=True,
        remove_pis=True,
        resolve_entities=False,
    )
    if xml[:2] in (b"\xff\xfe", b"\xfe\xff"):
        xml = re.sub(r"^<\?xml.*?\?>", "", xml.decode("utf-16", "replace")).encode()
    if b"purl.oclc.org" in xml:
        xml = _STRICT.sub(rb"\1schemas.openxmlformats.org/\2/2006/", xml)
    if b"\xef\xb7" in xml or b"&#" in xml:
        xml = _OURS.sub("\ufffd".encode(), xml)
    try:
        return etree.fromstring(xml or b"<none/>", parser)
    except etree.XMLSyntaxError:
        raise Damaged(
            "is damaged. Open it in the program that made it, and save it again."
        ) from None
