"""The registry of formats.

To add a format, put a module or a package in this folder and give it a `DECLARED = Format(...)`.
It is found by that name, so no list needs a new line. `format.py` says what a `Format` holds;
`jsonl` is a short example for tables, and `markdown` for documents.
"""

import pkgutil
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


def kind_of(file: File | Source | str) -> FileKind:
    """Whether a file is read as a table, as a document or not at all.

    A bare name, or a file that is not on the disk, is judged by its suffix alone.
    """
    format = _format_named(file if isinstance(file, str) else file.name)
    if format is None:
        return "other"
    if format.pages:
        return "document"
    if isinstance(file, str) or format.is_table is None:
        return "table"
    if isinstance(file, File) and not file.on_disk:
        return "table"
    return "table" if format.is_table(Path(file.path)) else "other"


def holds_members(name: str) -> bool:
    """Whether a file of this name may have files inside it."""
    format = _format_named(name)
    return bool(format and format.members)


def stackable(files: Sequence[File], pattern: str) -> list[File]:
    """The tables among the files that a folder or a glob stacks.

    A format that does not stack unasked must have its suffix named, as in `*.json`. Even then it
    gives way to a format of the same suffix that does.
    """
    tables = [file for file in files if kind_of(file) == "table"]
    unasked = {file.name for file in tables if _stacks_unasked(file)}
    named = {_suffix(pattern)} - {*map(_suffix, unasked)}
    return [file for file in tables if file.name in unasked or _suffix(file.name) in named]


def _stacks_unasked(file: File) -> bool:
    format = _format_named(file.name)
    return bool(format and format.stacks_unasked)


def _suffix(name: str) -> str:
    return name.rpartition(".")[2].lower()


def format_of(source: Source) -> Format:
    """The format that a file's name gives it. A file of a kind that is not read is refused."""
    format = _format_named(source.name)
    if format is None or kind_of(source) == "other":
        known = " ".join(suffix for suffix, other in _by_suffix().items() if not other.only)
        kind = format.only if format else "of a kind that is read"
        raise ReaderError(f"{source.name} is not {kind}. Save it as one of: {known}")
    return format


def table_format_of(source: Source) -> Format:
    """A table's format: by its first bytes if they tell, since exports are often misnamed."""
    first_bytes = opening(source.path)
    for format in _by_suffix().values():
        if first_bytes.startswith(format.openings):
            return format
    return format_of(source)


def _format_named(name: str) -> Format | None:
    """The format of a name's double suffix (`.csv.gz`), or else of its last one."""
    formats, suffixes = _by_suffix(), name.lower().rsplit(".", 2)[1:]
    if not suffixes:
        return None
    return formats.get("." + ".".join(suffixes)) or formats.get("." + suffixes[-1])


@cache
def _by_suffix() -> dict[str, Format]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    modules = (import_module(f"{__name__}.{name}") for name in names)
    formats = [module.DECLARED for module in modules if hasattr(module, "DECLARED")]
    return {suffix: format for format in formats for suffix in format.suffixes}
