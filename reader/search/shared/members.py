"""The files inside files. They are listed beside their holder, and opened with the right to it."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from reader.errors import Disturbed, Pending, ReaderError
from reader.formats import FileKind, holds_members, kind_of
from reader.reading.members import members_of
from reader.search.shared.inventory import ListedFile, hash_of, key_of
from reader.workspace.references import MEMBER, name_of_member
from reader.workspace.roots import File
from reader.workspace.source import Source

if TYPE_CHECKING:  # workers import this module
    from reader.call import Call

_INSIDE = "\0"  # in a member's path, behind that of its holder: no path on a disk has it


class InnerFile(NamedTuple):
    """A member as the index remembers it for its holder, whatever that is called."""

    suffix: str  # what its name has behind the holder's: "#attachment=q1/bank.csv"
    kind: FileKind
    size: int
    fault: str = ""


def packed_members(call: "Call", source: Source) -> bytes:
    return json.dumps(_inner_files(call, source)).encode()


def listed_members(holder: ListedFile, packed: bytes) -> list[ListedFile]:
    return [_listed(holder, InnerFile(*fields)) for fields in json.loads(packed)]


def named_members(call: "Call", files: Sequence[File]) -> list[ListedFile]:
    """The members that a call has named, each followed by those inside it."""
    return [member for file in files for member in _member_and_its_members(call.aside(), file)]


def current_key(path: str) -> int:
    """The key that the file or the member at this path of the index has now."""
    on_disk, _, suffix = path.partition(_INSIDE)
    return _key_inside(key_of(on_disk, os.stat(on_disk)), suffix)  # noqa: PTH116


def _member_and_its_members(call: "Call", file: File) -> Iterator[ListedFile]:
    on_disk = call.access.open(file.name)
    path = str(on_disk.path)
    holder = ListedFile(on_disk.name, path, "document", current_key(path), on_disk.size, 0)
    yield _listed(holder, InnerFile(_suffix_of(file.name), kind_of(file), file.size))
    if file.on_disk and holds_members(file.name):
        yield from (_listed(holder, inner) for inner in _inner_files(call, call.open(file.name)))


def _inner_files(call: "Call", source: Source) -> list[InnerFile]:
    """A source's members at any depth. If it cannot be unpacked, one stands for them all."""
    try:
        members = members_of(call, source)
    except (Pending, Disturbed):
        raise
    except ReaderError as error:
        suffix = _suffix_of(
            name_of_member(source.holder or source.name, (*source.place.members, "*"))
        )
        return [InnerFile(suffix, "document", 0, str(error).removeprefix(source.name).lstrip(": "))]
    return [InnerFile(_suffix_of(m.name), kind_of(m.file), m.size, m.fault) for m in members]


def _listed(holder: ListedFile, inner: InnerFile) -> ListedFile:
    return ListedFile(
        name=name_of_member(holder.name, ()) + inner.suffix,
        path=holder.path + _INSIDE + inner.suffix,
        kind=inner.kind,
        key=_key_inside(holder.key, inner.suffix),
        size=inner.size,
        settled=holder.settled,
        is_member=True,
        fault=inner.fault,
    )


def _suffix_of(name: str) -> str:
    return name[name.index(MEMBER) :]


def _key_inside(holder_key: int, suffix: str) -> int:
    return holder_key ^ hash_of(suffix) if suffix else holder_key
