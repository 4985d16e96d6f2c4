"""A member as a call sees it, and how a typed name or a glob finds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from reader.errors import NotFound, ReaderError
from reader.formats.members.packed import MAX_DEPTH
from reader.formats.members.unpacking import Unpacked
from reader.language.folding import fold
from reader.phrases import listed, quoted
from reader.workspace.globs import glob_parts, is_glob, matches
from reader.workspace.references import Place, name_of_member
from reader.workspace.roots import File
from reader.workspace.source import Source
from reader.workspace.versions import signature_of

MAX_LISTED = 20  # names in a message

_TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} files. Unpack the outer ones first."


@dataclass(frozen=True)
class Member:
    """A file inside a file, whether or not its kind is read."""

    holder: Source
    own_name: str  # within the holder: "q1/bank.csv"
    size: int
    inline: bool  # a picture inside a mail's text
    fault: str  # why it cannot be opened, to follow its name; empty if it can
    digest: str  # of its bytes; empty if it could not be unpacked
    path: str  # in the cache; empty likewise

    @property
    def name(self) -> str:
        """What replies call it, and `Call.open` takes: `2026.zip#attachment=q1/bank.csv`."""
        return name_of_member(self._outermost, self._place.members)

    @property
    def file(self) -> File:
        return File(self.name, self.path)

    def source(self) -> Source:
        """The member as a file to read. References give it the version of the file on the disk."""
        if self.fault:
            raise ReaderError(f"{self.name} {self.fault}")
        path = Path(self.path)
        return replace(
            self.holder,
            path=path,
            name=self.name,
            size=self.size,
            digest=self.digest,
            signature=signature_of(path.stat()),
            place=self._place,
            holder=self._outermost,
        )

    @property
    def _outermost(self) -> str:
        return self.holder.holder or self.holder.name

    @property
    def _place(self) -> Place:
        return Place(members=(*self.holder.place.members, self.own_name))


class HolderContents:
    """The members that lie directly in one holder."""

    def __init__(self, holder: Source, unpacked: Iterable[Unpacked]) -> None:
        self._holder = holder
        too_deep = _TOO_DEEP if len(holder.place.members) >= MAX_DEPTH else ""
        self.members = [
            Member(holder, name, size, inline, too_deep or fault, digest, path)
            for name, size, inline, fault, digest, path in unpacked
        ]
        self._by_name = {member.own_name: member for member in self.members}

    def named(self, name: str) -> Member | None:
        """The member of this name, or else the first that differs in case, accents or slashes."""
        if name in self._by_name:
            return self._by_name[name]
        wanted = _loosely(name)
        return next((one for one in self.members if _loosely(one.own_name) == wanted), None)

    def matching(self, pattern: str) -> list[Member]:
        """The members that a name, a folder or a glob stands for, sorted by name."""
        if member := self.named(pattern):
            return [member]
        parts = glob_parts(pattern if is_glob(pattern) else f"{pattern}/**")
        return [one for name, one in sorted(self._by_name.items()) if matches(parts, name)]

    def missing(self, name: str) -> NotFound:
        """The error for a name that finds no member."""
        names = list(self._by_name)
        there = f"It has: {listed(names, MAX_LISTED)}." if names else "It has none."
        if is_glob(name) and "/" not in name and self.matching(f"**/{name}"):
            there += f" {quoted(f'**/{name}')} looks in its folders too."
        return NotFound(f"{self._holder.name} has no attachment {quoted(name)}. {there}")


def _loosely(name: str) -> str:
    return fold(unquote(name).replace("\\", "/"))
