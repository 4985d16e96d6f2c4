"""What a format declares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

    from reader.formats.members.packed import Packed
    from reader.pages.draft import Draft, Drafter
    from reader.sheets.grid import Grid
    from reader.sheets.table import Sheet
    from reader.workspace.jobs import Job

_XML_OPENING_BYTES = 16_384


@dataclass(frozen=True)
class Format:
    """How files of some suffixes are read: as cells (`grid`), as text (`pages`) or both.

    Headers, types, totals and headings are then found alike for every format. Each function
    imports its library when it is called, since all formats are declared at start-up.
    """

    suffixes: tuple[str, ...]
    grid: "Callable[[Path, str | None], Grid] | None" = None  # of one sheet; runs in a worker
    sheets: "Callable[[Path], list[Sheet]] | None" = None  # where a file has several
    pages: "Callable[[Path], Draft] | None" = None  # all of them; runs in a worker
    pages_in_parallel: "Callable[[Job, Path], Drafter] | None" = None  # the same, by many workers
    members: "Callable[[Path], Iterator[Packed]] | None" = None  # the files in it; in a worker
    openings: tuple[bytes, ...] = ()  # first bytes that show a table of it, whatever its name
    is_table: Callable[[Path], bool] | None = None  # where the suffix does not tell
    only: str = ""  # what a file must be, if not every file of these suffixes is read
    stacks_unasked: bool = True  # if not, it joins a stack only where the glob names its suffix


def opening(path: Path, size: int = 8) -> bytes:
    """The first bytes of a file."""
    with path.open("rb") as file:
        return file.read(size)


def xml_opening(path: Path) -> bytes:
    """Enough of an XML file to tell its kind, behind a signed envelope too; UTF-16 as if ASCII."""
    try:
        return opening(path, _XML_OPENING_BYTES).replace(b"\0", b"")
    except OSError:
        return b""


def decoded(data: bytes) -> "CharsetMatch | None":
    """The text of bytes in UTF-8, UTF-16 or Windows-1252; None if they are none of these."""
    from charset_normalizer import from_bytes

    # Its test for "messy" text is turned off: symbols, codes and long German words fail it.
    encodings = ["utf_8", "utf_16", "cp1252"]
    return from_bytes(data, cp_isolation=encodings, steps=1, chunk_size=1, threshold=100).best()
