"""`list_files`, and the same list as a resource. Neither opens a file."""

from collections.abc import Sequence
from datetime import datetime
from urllib.parse import quote

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import kind_of
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted
from reader.workspace.roots import File, is_glob

DOCUMENTS_URI = "docs://documents"


def list_files(
    call: Call, *, pattern: str | None = None, modified_after: str | None = None
) -> Listing:
    files = _matching(call, pattern)
    if modified_after:
        since = _moment(modified_after)
        files = [file for file in files if file.modified > since]
    summary = counted(len(files), "file")
    if pattern or modified_after:
        summary += (
            " matching" if files else " matching. Call list_files without a filter to see all"
        )
    entries = [
        Entry("files", f"{file.name} ({describe(file)})", {"path": file.name, **_facts(file)})
        for file in files
    ]
    return _listing(summary, entries, "files", "Narrow with pattern or modified_after")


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
    return f"{kind_of(file)}, {size_in_words(file.size)}, {_modified(file)[:10]}"


def size_in_words(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.{1 if size < 10 * scale else 0}f} {unit}"
    return f"{size} B"


def _matching(call: Call, pattern: str | None) -> list[File]:
    """A folder gives its files, a bare glob matches in any folder, and a word is part of a name."""
    if pattern is None or "/" in pattern or not is_glob(pattern):
        files = call.access.files(pattern)
        if files is not None:
            return files
    assert pattern is not None
    if not is_glob(pattern):
        folder, slash, last = pattern.rpartition("/")
        pattern = f"{folder}{slash}*{last}*"
    return call.access.files(pattern if "/" in pattern else f"**/{pattern}") or []


def _moment(text: str) -> float:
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
    return datetime.fromtimestamp(max(file.modified, 86_400)).isoformat(timespec="seconds")


def _facts(file: File) -> dict[str, str | int]:
    return {"kind": kind_of(file), "size": file.size, "modified": _modified(file)}


def _listing(summary: str, entries: list[Entry], key: str, advice: str) -> Listing:
    """A cursor survives a file being saved again, but not one coming or going."""
    return Listing(
        ref=None,
        summary=summary,
        total=len(entries),
        entries=entries,
        keys=[key],
        advice=advice,
        mark="\n".join(entry.data["path"] for entry in entries),
    )
