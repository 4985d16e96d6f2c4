"""The tantivy index in the state folder. Workers write it, one at a time; servers read it.

It has three kinds of entry. A file, at one state on the disk, names its content. A content has one
record and, if it is a document, an entry for each page. So a move or a copy reads nothing again.
"""

import json
import os
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tantivy
from tantivy import Query

from reader.language import Language, languages
from reader.workspace.state import State

TOKEN = r"\p{L}+|[1-9][0-9]*"  # of a table's cells

_WRITER_BYTES = 100_000_000

Fields = dict[str, str | bytes]
Condition = Literal["whole", "lacking", "scans", "huge"]
"""A document may lack pages for good, or until its scans are recognised. A huge table is unread."""

_CONDITIONS: tuple[Condition, ...] = ("whole", "lacking", "scans", "huge")


class Record(NamedTuple):
    language: Language | None  # None for a table
    pages: int = 0
    condition: Condition = "whole"

    def packed(self) -> int:
        language = languages().index(self.language) + 1 if self.language else 0
        return self.pages << 16 | language << 8 | _CONDITIONS.index(self.condition)

    @staticmethod
    @cache
    def unpacked(number: int) -> "Record":
        language = (None, *languages())[number >> 8 & 255]
        return Record(language, number >> 16, _CONDITIONS[number & 255])


class Filing(NamedTuple):
    """One file, ready to be written. It has no record if the index has its content."""

    key: int
    path: str
    content: int
    record: Record | None = None
    fields: Sequence[Fields] = ()  # the record's, then each page's


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("file", "content", "record"):
        builder.add_unsigned_field(name, indexed=True, fast=True)
    for name in ("path", "notes", "document"):
        builder.add_bytes_field(name, stored=True)
    for name in (*languages(), "seam"):  # they hold terms, which are stemmed already
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_text_field("titles", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("role", tokenizer_name="raw", index_option="basic")
    return builder.add_text_field("cells", tokenizer_name="cells").build()


def term(name: str, value: str | int) -> Query:
    return Query.term_query(schema(), name, value, "freq")


def any_term(name: str, values: Sequence[str] | Sequence[int]) -> Query:
    return Query.term_set_query(schema(), name, values)


class View:
    """The index as it was at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self.searcher = searcher
        self.files = dict(zip(*self.values(term("role", "file"), "file", "content"), strict=True))
        contents, records = self.values(term("role", "record"), "content", "record")
        self.records = dict(zip(contents, map(Record.unpacked, records), strict=True))
        self.vocabularies: dict[Language, str] = {}

    def language_of(self, key: int) -> Language | None:
        """None too while its scans wait to be recognised."""
        record = self.records.get(self.files.get(key, 0))
        return record.language if record and record.condition != "scans" else None

    def count(self, query: Query) -> int:
        found: Any = self.searcher.search(query, 1, order_by_field="content")
        return int(found.count)

    def values(self, query: Query, *names: str, best: int | None = None) -> list[list[int]]:
        """These fields of the `best` entries that match, or of all in no order."""
        order = None if best else "content"
        found = self.searcher.search(query, best or self.count(query) or 1, False, order)
        addresses = [address for _, address in found.hits]
        values: list[Any] = [self.searcher.fast_field_values(name, addresses) for name in names]
        return values

    def stored(self, query: Query, name: str) -> bytes | None:
        hits = self.searcher.search(query, 1, count=False).hits
        return self.searcher.doc(hits[0][1]).get_first(name) if hits else None

    def of_record(self, content: int, name: str) -> bytes | None:
        return self.stored(term("content", content).and_must_match(term("role", "record")), name)


@dataclass
class Store:
    """Pickles for a worker, without what it has open."""

    state: State
    folder: Path
    _latest: tuple[object, View] | None = None
    _sound: set[tuple[str, int, int]] = field(default_factory=set)
    _opening: threading.Lock = field(default_factory=threading.Lock)

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (self.state, self.folder)

    def view(self) -> View:
        """An empty one, if the index is absent or damaged: its files are then read again."""
        with self._opening:
            try:
                return self._view()
            except BaseException as error:  # a panic in Rust is no Exception
                if isinstance(error, KeyboardInterrupt):
                    raise
            with self._locked():  # a writer may have been replacing what was read
                try:
                    return self._view()
                except KeyboardInterrupt:
                    raise
                except BaseException:
                    self._latest = None
                    self.state.remove(self.folder)
                    return self._view()

    def searcher(self) -> tantivy.Searcher:
        index = tantivy.Index(schema(), str(self.folder) if self._exists() else None)
        index.config_reader("manual")
        return index.searcher()

    def write(self, filings: Sequence[Filing]) -> None:
        with self._writer() as (writer, searcher):
            written = set()
            for key, path, content, record, fields in filings:
                if record and content not in written:
                    written.add(content)
                    if searcher.doc_freq("content", content):
                        old = term("content", content).and_must_not_match(term("role", "file"))
                        writer.delete_documents_by_query(old)
                    for at, own in enumerate(fields):
                        numbers = {} if at else {"role": "record", "record": record.packed()}
                        writer.add_document(_entry(own | numbers, content))
                if searcher.doc_freq("file", key):
                    writer.delete_documents_by_query(term("file", key))
                own_fields = {"role": "file", "file": key, "path": os.fsencode(path)}
                writer.add_document(_entry(own_fields, content))

    def drop(self, keys: Sequence[int]) -> None:
        """These files, and the contents that no other file has."""
        with self._writer() as (writer, searcher):
            view, gone = View(searcher), set(keys)
            kept = {content for key, content in view.files.items() if key not in gone}
            writer.delete_documents_by_query(any_term("file", keys))
            writer.delete_documents_by_query(any_term("content", [*view.records.keys() - kept]))

    def _exists(self) -> bool:
        return (self.folder / "meta.json").exists()

    def _view(self) -> View:
        stamp = self._stamp() if self._exists() else None
        if self._latest is None or self._latest[0] != stamp:
            files = stamp[1] if stamp else set()
            for path, _, _ in files - self._sound:
                _check(Path(path))
            self._sound = files
            self._latest = stamp, View(self.searcher())
        return self._latest[1]

    def _stamp(self) -> tuple[bytes, set[tuple[str, int, int]]]:
        meta = (self.folder / "meta.json").read_bytes()
        segments = {own["segment_id"].replace("-", "") for own in json.loads(meta)["segments"]}
        with os.scandir(self.folder) as entries:
            found = [(e.path, e.stat()) for e in entries if e.name.partition(".")[0] in segments]
        return meta, {(path, status.st_size, status.st_mtime_ns) for path, status in found}

    def _locked(self) -> Any:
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
            cells = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(TOKEN)).build()
            index.register_tokenizer("cells", cells)
            writer = index.writer(_WRITER_BYTES, 1)
            try:
                yield writer, index.searcher()
                writer.commit()
            finally:
                writer.wait_merging_threads()


def _entry(fields: dict[str, Any], content: int) -> tantivy.Document:
    entry = tantivy.Document()
    entry.add_unsigned("content", content)
    adders: dict[type, Any] = {str: entry.add_text, int: entry.add_unsigned, bytes: entry.add_bytes}
    for name, value in fields.items():
        adders[type(value)](name, value)
    return entry


def _check(path: Path) -> None:
    """tantivy ends each file with its checksum, in JSON, and never looks at it itself."""
    with path.open("rb") as file:
        end = file.seek(-8, os.SEEK_END)
        left = file.seek(end - int.from_bytes(file.read(4), "little"))
        expected, crc = json.loads(file.read(end - left))["crc"], 0
        file.seek(0)
        while left and (block := file.read(min(left, 2**20))):
            left, crc = left - len(block), zlib.crc32(block, crc)
    if crc != expected:
        raise ValueError(f"{path.name} is damaged")
