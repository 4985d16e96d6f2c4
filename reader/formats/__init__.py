"""The registry of formats.

To add a format, put a module or a package in this folder and give it a `DECLARED = Format(...)`.
It is found by that name, so no list needs a new line. `format.py` says what a `Format` holds;
`jsonl` is a short example for tables, and `markdown` for documents.
"""

import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal

from reader.errors import ReaderError
from reader.formats.format import Format, opening
from reader.workspace.roots import File
from reader.workspace.source import Source

FileKind = Literal["table", "document", "other"]

OPENING_BYTES = 256  # room for blank lines before a web page
_PROLOGUE = re.compile(rb"(?s)\A(?:[\xef\xbb\xbf\xfe\xff\s]|<\?xml.*?>|<!--.*?-->)+")
_ADVICE = {  # by how the name of a file that is not read ends
    (".heic", ".heif"): "Export a HEIC photo as JPEG.",
    ("winmail.dat", ".tnef"): "A winmail.dat holds a mail's attachments: save them from Outlook.",
}


def kind_of(file: File | Source | str) -> FileKind:
    """Whether a file is read as a table, as a document or not at all."""
    if (format := _format_for(file)) is None:
        return "other"
    return "document" if format.pages else "table"


def holds_members(name: str) -> bool:
    """Whether a file of this name may have files inside it."""
    return any(format.members for format in _formats_named(name))


def stackable(files: Sequence[File], pattern: str, kind: FileKind = "table") -> list[File]:
    """The files of this kind that a folder or a glob stacks.

    A format that does not stack unasked must have its suffix named, as in `*.json`. Even then it
    gives way to a format of the same suffix that does.
    """
    files = [file for file in files if kind_of(file) == kind]
    unasked = {file.name for file in files if _stacks_unasked(file)}
    named = {_suffix(pattern)} - {*map(_suffix, unasked)}
    return [file for file in files if file.name in unasked or _suffix(file.name) in named]


def _stacks_unasked(file: File) -> bool:
    format = _format_for(file)
    return bool(format and format.stacks_unasked)


def _suffix(name: str) -> str:
    return name.rpartition(".")[2].lower()


def format_of(source: File | Source) -> Format:
    """The format that a file's name gives it. A file of a kind that is not read is refused."""
    if format := _format_for(source):
        return format
    if kinds := " or ".join(format.only for format in _formats_named(source.name)):
        raise ReaderError(f"{source.name} is not {kinds}. No other file of its extension is read.")
    known = (suffix for suffix, (first, *_) in _by_suffix().items() if not first.only)
    advice = advice_on([source.name]) or f"Save it as one of: {' '.join(known)}"
    raise ReaderError(f"{source.name} is not of a kind that is read. {advice}")


def advice_on(names: Sequence[str]) -> str:
    """What to do about those of these unread files that are of a common kind; may be empty."""
    return " ".join(
        advice for ends, advice in _ADVICE.items() if any(n.lower().endswith(ends) for n in names)
    )


def table_format_of(source: Source) -> Format:
    """A table's format: by its first bytes if they tell, since exports are often misnamed."""
    first_bytes = opening(source.path, OPENING_BYTES)
    first_text = _PROLOGUE.sub(b"", first_bytes.replace(b"\0", b"")).lower()  # UTF-16 as if ASCII
    for format, *_ in _by_suffix().values():
        if first_bytes.startswith(format.openings) or first_text.startswith(format.openings):
            return format
    return format_of(source)


def _format_for(file: File | Source | str) -> Format | None:
    """The first format of the file's suffix that takes its content.

    A bare name, or a file that is not on the disk, is judged by its suffix alone.
    """
    if isinstance(file, str):
        return next(iter(_formats_named(file)), None)
    for format in _formats_named(file.name):
        if format.pages or not format.is_table or (isinstance(file, File) and not file.on_disk):
            return format
        if format.is_table(Path(file.path)):
            return format
    return None


def _formats_named(name: str) -> list[Format]:
    """The formats of a name's double suffix (`.csv.gz`), or else of its last one."""
    formats, suffixes = _by_suffix(), name.lower().rsplit(".", 2)[1:]
    if not suffixes:
        return []
    return formats.get("." + ".".join(suffixes)) or formats.get("." + suffixes[-1], [])


def declared_formats() -> list[Format]:
    """The `DECLARED` of each module in this folder that has one."""
    names = (f"{__name__}.{found.name}" for found in pkgutil.iter_modules(__path__))
    return [module.DECLARED for module in map(import_module, names) if hasattr(module, "DECLARED")]


@cache
def _by_suffix() -> dict[str, list[Format]]:
    formats: dict[str, list[Format]] = {}
    for format in declared_formats():
        for suffix in format.suffixes:
            formats.setdefault(suffix, []).append(format)
    return formats
