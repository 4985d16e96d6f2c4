"""The tantivy index in the state folder. Workers write it, one at a time; servers read it.

It has three kinds of tantivy document, told apart by their role. A file, at one state on the disk,
names its content. A content has one record and, if it is a document, its pages. So a move or a copy
reads nothing again. A member of a mail, an archive or a PDF is a file like any other.
"""

import json
import os
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import tantivy
from tantivy import Query

from reader.language import Language, languages
from reader.search.shared.cell_tokens import TANTIVY_TOKEN
from reader.search.shared.fields import any_term, record_of, schema, term
from reader.workspace.state import State

_WRITER_BYTES = 100_000_000
_USUAL_HITS = 5_000  # most queries have fewer, and need only one search
_BYTE = 256  # values
_FOOTER_END = 8  # bytes that end a file of tantivy's: its footer's length, and a magic number
_BLOCK_BYTES = 2**20

Fields = dict[str, str | bytes]
Condition = Literal["whole", "lacking", "scans", "huge"]
"""A document may lack pages for good, or until its scans are recognised. A huge table is unread."""

_CONDITIONS: tuple[Condition, ...] = get_args(Condition)


class ContentRecord(NamedTuple):
    """What a search knows of a content without opening it."""

    language: Language | None  # None for a table
    pages: int = 0
    condition: Condition = "whole"
    has_members: bool = False
    has_pictures: bool = False

    def packed(self) -> int:
        """The record as one number, which tantivy lists far sooner than a stored field."""
        language = (None, *languages()).index(self.language)
        number = (self.pages * _BYTE + language) * _BYTE + _CONDITIONS.index(self.condition)
        return (number * _BYTE + self.has_members) * _BYTE + self.has_pictures

    @staticmethod
    @cache
    def unpacked(number: int) -> "ContentRecord":
        rest, has_pictures = divmod(number, _BYTE)
        rest, has_members = divmod(rest, _BYTE)
        rest, condition = divmod(rest, _BYTE)
        pages, code = divmod(rest, _BYTE)
        language = (None, *languages())[code]
        return ContentRecord(
            language, pages, _CONDITIONS[condition], bool(has_members), bool(has_pictures)
        )


class IndexEntry(NamedTuple):
    """One file, ready to be written. It has no record if the index has its content."""

    key: int
    path: str
    content: int
    record: ContentRecord | None = None
    record_fields: Fields | None = None
    pages: Sequence[Fields] = ()
    members: bytes = b""  # the list of the files inside it, which have entries of their own


class _SegmentFile(NamedTuple):
    path: str
    size: int
    written: int


class _Stamp(NamedTuple):
    """What changes whenever the index on the disk does."""

    meta: bytes
    files: frozenset[_SegmentFile]


_ABSENT = _Stamp(b"", frozenset())


def stored_record(searcher: tantivy.Searcher, content: int) -> ContentRecord | None:
    if searcher.doc_freq("content", content):
        for _, address in searcher.search(record_of(content), 1).hits:
            packed: Any = searcher.fast_field_values("record", [address])[0]
            return ContentRecord.unpacked(packed)
    return None


class IndexView:
    """The index as it was at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self.searcher = searcher
        self.files = dict(zip(*self.values(term("role", "file"), "file", "content"), strict=True))
        contents, records = self.values(term("role", "record"), "content", "record")
        self.records = dict(zip(contents, map(ContentRecord.unpacked, records), strict=True))
        (holders,) = self.values(term("holds", 1), "file")
        self.holders = frozenset(holders)  # the keys of the files that have members
        self.vocabularies: dict[Language, str] = {}  # all terms, in lines; filled at first use

    def language_of(self, key: int) -> Language | None:
        """The language of the file with this key; None while its scans wait to be recognised."""
        record = self.records.get(self.files.get(key, 0))
        return record.language if record and record.condition != "scans" else None

    @cached_property
    def long_numbers(self) -> str:
        """Those of all documents, one to a line."""
        return "\n".join(number for number, _ in self.searcher.terms_with_prefix("numbers", ""))

    @cached_property
    def cell_tokens(self) -> str:
        """Those of all tables, each between line breaks."""
        tokens = (token for token, _ in self.searcher.terms_with_prefix("cells", ""))
        return "\n".join(["", *tokens, ""])

    def count(self, query: Query) -> int:
        found: Any = self.searcher.search(query, 1, order_by_field="content")
        return int(found.count)

    def values(self, query: Query, *names: str, best: int | None = None) -> list[list[int]]:
        """These fields of the `best` tantivy documents that match, or of all in no order."""
        hits = self.searcher.search(query, best, count=False).hits if best else self._all(query)
        addresses = [address for _, address in hits]
        values: list[Any] = [self.searcher.fast_field_values(name, addresses) for name in names]
        return values

    def _all(self, query: Query) -> Any:
        """Every hit. A search needs a limit, so it is repeated if the first one was too low."""
        found: Any = self.searcher.search(query, _USUAL_HITS, order_by_field="content")
        if found.count > _USUAL_HITS:
            found = self.searcher.search(query, found.count, False, "content")
        return found.hits

    def stored(self, query: Query) -> dict[str, bytes]:
        """The stored fields of the first match; none if there is no match."""
        for _, address in self.searcher.search(query, 1, count=False).hits:
            return {name: value for name, (value,) in self.searcher.doc(address).to_dict().items()}
        return {}


@dataclass
class IndexStore:
    """The index's folder. It can be sent to a worker, which opens it for itself."""

    state: State
    folder: Path
    _latest: IndexView | None = None
    _latest_stamp: _Stamp = _ABSENT  # its files have passed their checksums
    _opening: threading.Lock = field(default_factory=threading.Lock)

    def __reduce__(self) -> tuple[Any, ...]:
        return IndexStore, (self.state, self.folder)

    def view(self) -> IndexView:
        """The index as it is now. A damaged one is removed, so that its files are read again."""
        with self._opening:
            if view := self._view_if_sound():
                return view
            with self._locked():  # a writer may have been replacing what was read
                if view := self._view_if_sound():
                    return view
                self._latest = None
                self.state.remove(self.folder)
                return self._view()

    def searcher(self) -> tantivy.Searcher:
        index = tantivy.Index(schema(), str(self.folder) if self._exists() else None)
        index.config_reader("manual")
        return index.searcher()

    def write(self, entries: Sequence[IndexEntry]) -> None:
        """Adds these files and their contents, in place of what the index had of them."""
        with self._writer() as (writer, searcher):
            written = set()
            for entry in entries:
                if entry.record and entry.content not in written:
                    written.add(entry.content)
                    _write_content(writer, searcher, entry, entry.record)
                if searcher.doc_freq("file", entry.key):
                    writer.delete_documents_by_query(term("file", entry.key))
                file = {"role": "file", "file": entry.key, "path": os.fsencode(entry.path)}
                if entry.members:
                    file |= {"holds": 1, "members": entry.members}
                writer.add_document(_tantivy_document(file, entry.content))

    def drop(self, keys: Sequence[int]) -> None:
        """Removes these files, and the contents that no other file has."""
        with self._writer() as (writer, searcher):
            view, gone = IndexView(searcher), set(keys)
            kept = {content for key, content in view.files.items() if key not in gone}
            writer.delete_documents_by_query(any_term("file", keys))
            writer.delete_documents_by_query(any_term("content", [*view.records.keys() - kept]))

    def _exists(self) -> bool:
        return (self.folder / "meta.json").exists()

    def _view_if_sound(self) -> IndexView | None:
        try:
            return self._view()
        except KeyboardInterrupt:
            raise
        except BaseException:  # a panic in Rust is no Exception
            return None

    def _view(self) -> IndexView:
        stamp = self._stamp() if self._exists() else _ABSENT
        if self._latest is None or stamp != self._latest_stamp:
            for file in stamp.files - self._latest_stamp.files:
                _verify_checksum(Path(file.path))
            self._latest, self._latest_stamp = IndexView(self.searcher()), stamp
        return self._latest

    def _stamp(self) -> _Stamp:
        meta = (self.folder / "meta.json").read_bytes()
        names = {segment["segment_id"].replace("-", "") for segment in json.loads(meta)["segments"]}
        files = set()
        with os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name.partition(".")[0] in names:
                    status = entry.stat()
                    files.add(_SegmentFile(entry.path, status.st_size, status.st_mtime_ns))
        return _Stamp(meta, frozenset(files))

    def _locked(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(self.state.prepare(self.state.locks) / self.folder.name)

    @contextmanager
    def _writer(self) -> Iterator[tuple[tantivy.IndexWriter, tantivy.Searcher]]:
        with self._locked():
            if not self._exists():
                self.state.remove(self.folder)
                self.state.prepare(self.folder.parent)
                self.folder.mkdir()
            index = tantivy.Index(schema(), str(self.folder))
            index.config_reader("manual")
            cells = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(TANTIVY_TOKEN)).build()
            index.register_tokenizer("cells", cells)
            writer = index.writer(_WRITER_BYTES, 1)
            try:
                yield writer, index.searcher()
                writer.commit()
            finally:
                writer.wait_merging_threads()


def _write_content(
    writer: tantivy.IndexWriter,
    searcher: tantivy.Searcher,
    entry: IndexEntry,
    record: ContentRecord,
) -> None:
    if searcher.doc_freq("content", entry.content):
        old = term("content", entry.content).and_must_not_match(term("role", "file"))
        writer.delete_documents_by_query(old)
    fields = {"role": "record", "record": record.packed(), **(entry.record_fields or {})}
    writer.add_document(_tantivy_document(fields, entry.content))
    for page in entry.pages:
        writer.add_document(_tantivy_document(page, entry.content))


def _tantivy_document(fields: dict[str, Any], content: int) -> tantivy.Document:
    document = tantivy.Document()
    document.add_unsigned("content", content)
    for name, value in fields.items():
        if isinstance(value, str):
            document.add_text(name, value)
        elif isinstance(value, int):
            document.add_unsigned(name, value)
        else:
            document.add_bytes(name, value)
    return document


def _verify_checksum(path: Path) -> None:
    """tantivy ends each file with a footer in JSON, whose checksum it never looks at itself."""
    with path.open("rb") as file:
        footer_end = file.seek(-_FOOTER_END, os.SEEK_END)
        footer_length = int.from_bytes(file.read(4), "little")
        unread = file.seek(footer_end - footer_length)
        expected, crc = json.loads(file.read(footer_length))["crc"], 0
        file.seek(0)
        while unread and (block := file.read(min(unread, _BLOCK_BYTES))):
            unread, crc = unread - len(block), zlib.crc32(block, crc)
    if crc != expected:
        raise ValueError(f"{path.name} is damaged")
