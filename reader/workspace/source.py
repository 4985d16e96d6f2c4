"""A file that the caller may read, at one version."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reader.workspace.references import Place, write_reference


class Signature(NamedTuple):
    """What `stat` says of a file. While it stays the same, so does the content."""

    size: int
    modified_ns: int
    changed_ns: int
    inode: int
    device: int


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what replies call it: relative to its root, with forward slashes
    size: int
    digest: str  # of the whole content: the cache's key
    version: str  # the short form that references carry
    signature: Signature  # when the digest was taken
    place: Place = field(default_factory=Place)  # where the reference that opened it points
    moved_from: str | None = None  # the name in that reference, if the file has left it
    growing: bool = False  # the file is being appended to, and `path` is a copy of its start
    holder: str | None = None  # a member's file on the disk, by name; it has that file's version

    def ref(
        self, *, page: int | None = None, sheet: str | None = None, row: int | None = None
    ) -> str:
        return self.ref_to(Place(page, sheet, row, self.place.members))

    def ref_of_member(self, name: str) -> str:
        return self.ref_to(Place(members=(*self.place.members, name)))

    def ref_to(self, place: Place) -> str:
        return write_reference(self.holder or self.name, self.version, place)
