"""A holder's members as one entry of the cache."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from reader.errors import ReaderError
from reader.formats.members.packed import Packed, require_within_limits
from reader.workspace.cache import ON_DISK
from reader.workspace.versions import digest_of
from reader.workspace.worker import advance

FORMAT = 2  # raise it whenever the same file would give other members
LIST = "members.json"


class Unpacked(NamedTuple):
    name: str
    size: int
    inline: bool
    fault: str
    digest: str = ""
    path: str = ""  # empty if it has a fault


def unpack(members: Callable[[Path], Iterator[Packed]], holder: Path, folder: Path) -> None:
    """Fills the entry's folder. This is the task for a worker."""
    (folder / ON_DISK).mkdir()
    listed, total = [], 0
    for number, packed in enumerate(members(holder), 1):
        total += 0 if packed.fault else packed.size
        require_within_limits(number, total)
        listed.append(_write(packed, folder, f"{ON_DISK}/{number}"))
        advance()
    (folder / LIST).write_text(json.dumps(listed), "utf-8")


def load(folder: Path) -> list[Unpacked]:
    listed = (Unpacked(*fields) for fields in json.loads((folder / LIST).read_bytes()))
    return [one._replace(path=one.path and str(folder / one.path)) for one in listed]


def _write(packed: Packed, folder: Path, path: str) -> Unpacked:
    """Writes one member. One that is damaged costs no other."""
    listed = Unpacked(packed.name, packed.size, packed.inline, packed.fault)
    if packed.fault:
        return listed
    if not packed.size:
        return listed._replace(fault="is empty (0 bytes).")
    target = folder / path
    try:
        with packed.open() as content, target.open("wb") as file:
            shutil.copyfileobj(content, file)
    except ReaderError as error:
        target.unlink(missing_ok=True)
        return listed._replace(fault=str(error))
    return listed._replace(size=target.stat().st_size, digest=digest_of(target), path=path)
