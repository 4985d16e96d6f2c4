"""Zip archives. As a document, an archive is the list of its members."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from reader.errors import ReaderError
from reader.formats.format import Format
from reader.formats.members.packed import Packed, distinct, printable, require_within_limits
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, cut_into_parts
from reader.phrases import counted, size_in_words

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

# Real files shrink to a hundredth at best. What shrinks far more is refused once it is this big.
MAX_RATIO, RATIO_CHECKED_FROM = 300, 50 * 10**6
# Of the fields of a zip's directory:
ENCRYPTED_FLAG, UTF8_FLAG = 0x1, 0x800
METHODS_READ = (0, 8, 12, 14)  # stored, deflate, bzip2, LZMA

_LITTER = ("._", "~$", ".DS_Store", "Thumbs.db", "desktop.ini")  # how such names start


def _pages(path: Path) -> Draft:
    with _opened(path) as archive:
        members = _listed(archive)
    lines = [f"Zip archive of {counted(len(members), 'file')}:"]
    for member in members:
        lines.append(f"- {member.name} ({size_in_words(member.size)}) {member.fault}".rstrip())
    draft = cut_into_parts(map(Paragraph, lines))
    return replace(draft, wrapped=False, attachments=[member.name for member in members])


def _members(path: Path) -> Iterator[Packed]:
    with _opened(path) as archive:
        members = _listed(archive)
        require_within_limits(len(members), sum(one.size for one in members if not one.fault))
        yield from members


def _opened(path: Path) -> "ZipFile":
    from zipfile import BadZipFile, ZipFile

    try:
        return ZipFile(path)
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        raise ReaderError(
            "is not a zip archive, or is truncated or one part of several. Get it again, or "
            "unpack it first."
        ) from None


def _listed(archive: "ZipFile") -> list[Packed]:
    named = [(_name_of(entry), entry) for entry in archive.infolist()]
    files = [(name, entry) for name, entry in named if is_a_users_file(name)]
    require_within_limits(len(files), 0)
    return [
        Packed(name, entry.file_size, partial(_content, archive, entry), fault=_fault_of(entry))
        for name, (_, entry) in zip(distinct(name for name, _ in files), files, strict=True)
    ]


def _name_of(entry: "ZipInfo") -> str:
    """Without the flag, macOS writes UTF-8 and Windows its DOS code page, here Western Europe's."""
    name = entry.filename
    if not entry.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            written = name.encode("cp437")  # as zipfile has decoded it
            name = written.decode("cp850")
            name = written.decode("utf-8")
    return printable(name).replace("\\", "/").removeprefix("./").lstrip("/")


def is_a_users_file(name: str) -> bool:
    """Whether the entry is neither a folder nor what a system or Office leaves in one."""
    *folders, last = name.split("/")
    return bool(last) and not last.startswith(_LITTER) and "__MACOSX" not in folders


def _fault_of(entry: "ZipInfo") -> str:
    if entry.flag_bits & ENCRYPTED_FLAG:
        return "is encrypted. Unpack it with its password first."
    if entry.compress_type not in METHODS_READ:
        return "is compressed by a method that is not read, such as Deflate64. Unpack it first."
    if entry.file_size > max(RATIO_CHECKED_FROM, MAX_RATIO * entry.compress_size):
        return f"unpacks to more than the limit of {MAX_RATIO} times its size. Unpack it first."
    return ""


@contextmanager
def _content(archive: "ZipFile", entry: "ZipInfo") -> Iterator[IO[bytes]]:
    """The entry's bytes. zipfile gives no more than the size that the entry declares."""
    import errno
    import lzma
    import zlib
    from zipfile import BadZipFile

    damaged = ReaderError("is damaged in its archive. Get the archive again.")
    try:
        with archive.open(entry) as content:
            yield content
    except (BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError):
        raise damaged from None
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # bzip2's complaint, or an offset before the start
            raise damaged from None
        raise


DECLARED = Format((".zip",), pages=_pages, members=_members, stacks_unasked=False)
