"""A member as it lies in its holder."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import IO, NamedTuple

from reader.errors import ReaderError
from reader.pages.markers import OURS, RAISED

MAX_DEPTH = 5  # holders around a member
MAX_MEMBERS = 10_000
MAX_UNPACKED_BYTES = 10**9

_UNPRINTABLE = re.compile(rf"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe{OURS}{RAISED}]+")


class Packed(NamedTuple):
    name: str  # distinct within the holder
    size: int  # once unpacked
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # reading may raise a ReaderError
    inline: bool = False  # a picture inside a mail's text
    fault: str = ""  # why it cannot be opened, to follow its name: "is encrypted. ..."


def require_within_limits(members: int, unpacked_bytes: int) -> None:
    if members > MAX_MEMBERS:
        raise ReaderError(f"holds more than the limit of {MAX_MEMBERS:,} files. Unpack it first.")
    if unpacked_bytes > MAX_UNPACKED_BYTES:
        raise ReaderError(
            f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB. Unpack the "
            "files that you need first."
        )


def printable(text: str) -> str:
    """A name or a header on one line, with its accents composed."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).strip()


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number before each repeat: `a.csv`, `2_a.csv`. References hold these."""
    taken: dict[str, None] = {}
    copies: dict[str, int] = {}
    for stated in names:
        name = first = stated or "unnamed"
        while name in taken:
            copies[first] = copies.get(first, 1) + 1
            name = f"{copies[first]}_{first}"
        taken[name] = None
    return list(taken)
