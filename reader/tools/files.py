"""`list_files`, and the same list as a resource. Neither parses a file."""

import math
import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from urllib.parse import quote

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import kind_of
from reader.language import Language
from reader.language.small_words import LANGUAGE_NAMES
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted, size_in_words, some
from reader.search.shared.inventory import key_of
from reader.workspace.access import MAX_FILE_BYTES
from reader.workspace.globs import is_glob
from reader.workspace.roots import File
from reader.workspace.versions import signature_of

DOCUMENTS_URI = "docs://documents"
MOST_FOLDERS = 25  # in the overview of a list that is cut
EARLIEST_TIMESTAMP = 86_400  # Windows cannot show a local time in the first day of 1970


def list_files(
    call: Call, *, pattern: str | None = None, modified_after: str | None = None
) -> Listing:
    files = files_to_list(call, pattern, modified_after)
    summary = counted(len(files), "file")
    if pattern or modified_after:
        summary += (
            " matching" if files else " matching. Call list_files without a filter to see all"
        )
    languages = _languages(call, files)
    entries = [_entry(file, languages.get(file.name)) for file in files]
    if unreadable := sum(entry.data.get("readable") is False for entry in entries):
        summary += f", of which {unreadable:,} cannot be read"
    listing = _listing(summary, entries, "files", "Narrow with pattern or modified_after")
    return replace(listing, overview=partial(_overview, entries))


def files_to_list(call: Call, pattern: str | None, modified_after: str | None) -> list[File]:
    files = _matching(call, pattern)
    since = _timestamp(modified_after) if modified_after else -math.inf
    return [file for file in files if file.modified > since]


def _entry(file: File, language: Language | None) -> Entry:
    says, facts = describe(file), {"path": file.name, **_facts(file)}
    if language:
        says, facts["language"] = f"{says}, {LANGUAGE_NAMES[language]}", language
    return Entry("files", f"{file.name} ({says})", facts)


def _overview(entries: Sequence[Entry]) -> list[Note]:
    """How many files of each kind lie in each folder, at the first level where they part."""
    paths = [entry.data["path"] for entry in entries]
    common = posixpath.commonpath([posixpath.dirname(path) for path in paths] or [""])
    shared = len(common) + 1 if common else 0
    folders: dict[str, Counter[str]] = defaultdict(Counter)
    for path, entry in zip(paths, entries, strict=True):
        folder = path[: max(path.find("/", shared) + 1, shared)]
        folders[folder or "./"][entry.data["kind"]] += 1
    counts = [
        f"{clip(folder)} ({', '.join(_count_of(kind, kinds[kind]) for kind in sorted(kinds))})"
        for folder, kinds in sorted(folders.items(), key=lambda item: -item[1].total())
    ]
    return [Note("hint", f"By folder: {some(counts, MOST_FOLDERS)}.")]


def _count_of(kind: str, count: int) -> str:
    return f"{count:,} other" if kind == "other" else counted(count, kind)


def list_documents(call: Call) -> Listing:
    entries = [
        Entry(
            "documents",
            file.name,
            {"doc_id": doc_id(file), "uri": uri_of(file), "path": file.name, **_facts(file)},
        )
        for file in readable(call.access.files(None) or [])
    ]
    return _listing(f"{len(entries):,} files", entries, "documents", "")


def readable(files: Sequence[File]) -> list[File]:
    return [file for file in files if kind_of(file) != "other"]


def doc_id(file: File) -> str:
    return quote(file.name, safe="", errors="replace")


def uri_of(file: File) -> str:
    return f"{DOCUMENTS_URI}/{doc_id(file)}"


def describe(file: File) -> str:
    says = f"{kind_of(file)}, {size_in_words(file.size)}, {_modified(file)[:10]}"
    if not _is_readable(file):
        return f"{says}, cannot be read"
    return f"{says}, in the cloud: read only when named" if file.placeholder else says


def _is_readable(file: File) -> bool:
    """Whether the file's kind and size let it be read. iCloud's stub does not show the size."""
    return kind_of(file) != "other" and (0 < file.size <= MAX_FILE_BYTES or file.placeholder)


def _matching(call: Call, pattern: str | None) -> list[File]:
    """The files that `pattern` names.

    A folder gives its files, a bare glob matches in any folder, and a word is part of a name.
    """
    if pattern is None or "/" in pattern or not is_glob(pattern):
        files = call.access.files(pattern)
        if files is not None:
            return files
    assert pattern is not None
    if not is_glob(pattern):
        folder, slash, last = pattern.rpartition("/")
        pattern = f"{folder}{slash}*{last}*"
    return call.access.files(pattern if "/" in pattern else f"**/{pattern}") or []


def _languages(call: Call, files: Sequence[File]) -> dict[str, Language | None]:
    """The language of each document whose present version was read here, or is in the index."""
    view, found = None, {}
    if call.workspace.state.index.exists():
        from reader.search.shared.folder import shared_index

        view = shared_index(call).store.view()
    for file in (file for file in files if kind_of(file) == "document"):
        with suppress(OSError):
            status = os.stat(file.path)  # noqa: PTH116 - a Path for each would double the cost
            indexed = view and view.language_of(key_of(file.path, status))
            found[file.name] = indexed or call.memory.get(("language", signature_of(status)))
    return found


def _timestamp(text: str) -> float:
    """The start of an ISO year, month, day or time."""
    spelled = text.strip()
    for parts in ("", "-01", "-01-01"):
        try:
            return datetime.fromisoformat(spelled + parts).timestamp()
        except (ValueError, OverflowError, OSError):
            continue
    raise ReaderError(
        f'modified_after "{clip(text)}" is not an ISO date. Write it like "2026-03-31" or '
        '"2026-03-31T14:00".'
    )


def _modified(file: File) -> str:
    return datetime.fromtimestamp(max(file.modified, EARLIEST_TIMESTAMP)).isoformat(
        timespec="seconds"
    )


def _facts(file: File) -> dict[str, str | int]:
    facts: dict[str, str | int] = {
        "kind": kind_of(file),
        "size": file.size,
        "modified": _modified(file),
    }
    if not _is_readable(file):
        facts["readable"] = False
    if file.placeholder:
        facts["placeholder"] = True
    return facts


def _listing(summary: str, entries: list[Entry], key: str, advice: str) -> Listing:
    """A list of files, whose cursor survives a file being saved, but not one coming or going."""
    return Listing(
        ref=None,
        summary=summary,
        total=len(entries),
        entries=entries,
        keys=[key],
        advice=advice,
        mark="\n".join(entry.data["path"] for entry in entries),
    )
