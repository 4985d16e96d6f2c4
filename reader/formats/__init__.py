"""The registry of formats: each module or package here that has a `DECLARED` format."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal

from reader.errors import ReaderError
from reader.formats.format import Format, opening
from reader.workspace.roots import File
from reader.workspace.source import Source

Kind = Literal["table", "document", "other"]


@cache
def _by_suffix() -> dict[str, Format]:
    modules = (import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__))
    formats = [module.DECLARED for module in modules if hasattr(module, "DECLARED")]
    return {suffix: format for format in formats for suffix in format.suffixes}


def _named(name: str) -> Format | None:
    formats, parts = _by_suffix(), name.lower().rsplit(".", 2)[1:]
    return formats.get("." + ".".join(parts)) or formats.get("." + "".join(parts[-1:]))


def kind_of(file: File | Source | str) -> Kind:
    """A bare name is judged by its suffix alone."""
    format = _named(file if isinstance(file, str) else file.name)
    if format is None:
        return "other"
    if format.pages:
        return "document"
    doubted = format.is_table and not isinstance(file, str) and not format.is_table(Path(file.path))
    return "other" if doubted else "table"


def format_of(source: Source) -> Format:
    format = _named(source.name)
    if format is None or kind_of(source) == "other":
        known = " ".join(suffix for suffix, own in _by_suffix().items() if not own.only)
        kind = format.only if format else "of a kind that is read"
        raise ReaderError(f"{source.name} is not {kind}. Save it as one of: {known}")
    return format


def table_format_of(source: Source) -> Format:
    """A table's first bytes say what it is, since exports are often misnamed."""
    first = opening(source.path)
    shown = (format for format in _by_suffix().values() if first.startswith(format.openings))
    return next(shown, None) or format_of(source)
