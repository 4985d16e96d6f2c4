"""What the shared index keeps of a file. Workers make these entries, and write them there.

A document is read by its format's loader and by `compose`, as every document is. The index keeps
its terms. The entry of a light document also keeps the reading itself, in the cache's own form: to
read each candidate into the cache when a search opens it more than doubles that search's work.
"""

import json
import os
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import tantivy

from reader.formats import format_of
from reader.formats.pdf import ocr
from reader.language import Language
from reader.language.small_words import detect_language
from reader.pages import stored
from reader.pages.compose import compose
from reader.pages.document import Document
from reader.pages.draft import Draft
from reader.pages.markers import has_picture, printed
from reader.reading.unread import unread_notes
from reader.search import thresholds
from reader.search.index.build import index_of
from reader.search.index.positions import DocumentIndex, PackedIndex
from reader.search.margins import with_margin_pages
from reader.search.numbers import long_numbers
from reader.search.passages import foreign_terms
from reader.search.shared.cell_tokens import text_of_table
from reader.search.shared.inventory import ListedFile, hash_of, key_of
from reader.search.shared.store import (
    Condition,
    ContentRecord,
    Fields,
    IndexEntry,
    IndexStore,
    stored_record,
)
from reader.search.terms import split_terms
from reader.workspace.source import Source
from reader.workspace.versions import digest_of, signature_of
from reader.workspace.worker import advance

SHORT_DOCUMENT = 20_000  # characters: its positions are worked out sooner than loaded
WRITE_SECONDS = 2.0  # between a batch's writes, so that searches see its files early
ALIVE_SECONDS = 0.5  # between a batch's signs of life

_NO_EDITION = ""  # an edition is part of the cache's keys, which these documents do not have


class CachedDocument(NamedTuple):
    """A file that was read into the cache, so that the index needs only its terms."""

    file: ListedFile
    content: int
    document: Document | None  # None if the index has this content as it is
    members: bytes  # their list; empty if it has none


def content_of(digest: str, name: str) -> int:
    """The number of a file's content. The same bytes read differently as Markdown and as text."""
    return hash_of(digest + name.rpartition(".")[2].lower())


def index_batch(store: IndexStore, files: Sequence[ListedFile]) -> list[ListedFile]:
    """A worker's task: indexes light files. Gives those that must be read through the cache."""
    searcher = store.searcher()
    entries, left = [], []
    written = reported = time.monotonic()
    for file in files:
        if entry := _entry_if_readable(file, searcher):
            entries.append(entry)
        else:
            left.append(file)
        now = time.monotonic()
        if now - reported > ALIVE_SECONDS:
            advance(0)
            reported = now
        if now - written > WRITE_SECONDS:
            store.write(entries)
            entries, written = [], time.monotonic()
    store.write(entries)
    return left


def index_cached(store: IndexStore, documents: Sequence[CachedDocument]) -> None:
    """A worker's task: indexes documents that are in the cache."""
    entries = []
    for file, content, document, members in documents:
        entry = IndexEntry(file.key, file.path, content)
        if document:
            entry = _document_entry(file, content, document, {})
        entries.append(entry._replace(members=members))
    store.write(entries)


def table_entry(file: ListedFile, content: int, source: Source) -> IndexEntry:
    text = text_of_table(source)
    record = ContentRecord(None, condition="huge" if text is None else "whole")
    return IndexEntry(file.key, file.path, content, record, {"cells": text or ""})


def load_kept(fields: dict[str, bytes]) -> tuple[Document, DocumentIndex] | None:
    """The reading in a record's stored fields; None if the document is in the cache instead."""
    if "document" in fields:
        document = stored.loads(fields["document"])
    elif "draft" in fields:
        document = compose(stored.unpack(fields["draft"].decode()), _NO_EDITION)
    else:
        return None
    if "index_fields" in fields:
        packed = PackedIndex(fields["index_fields"], fields["index_arrays"])
        return document, DocumentIndex.unpack(packed)
    return document, index_of(document)


def _entry_if_readable(file: ListedFile, searcher: tantivy.Searcher) -> IndexEntry | None:
    """A file's entry; None if it is empty or faulty, has scans or members, or changes meanwhile."""
    try:
        entry = _light_entry(file, searcher) if file.size else None
        unchanged = key_of(file.path, os.stat(file.path)) == file.key  # noqa: PTH116
    except Exception:  # reading it through the cache meets the same fault, and words it
        return None
    return entry if unchanged else None


def _light_entry(file: ListedFile, searcher: tantivy.Searcher) -> IndexEntry | None:
    path = Path(file.path)
    digest = digest_of(path)
    content = content_of(digest, file.name)
    if record := stored_record(searcher, content):
        return None if record.has_members else IndexEntry(file.key, file.path, content)
    source = Source(path, file.name, file.size, digest, "", signature_of(path.stat()))
    if file.kind == "table":
        return table_entry(file, content, source)
    read_pages = format_of(source).pages
    assert read_pages
    return _draft_entry(file, content, read_pages(path))


def _draft_entry(file: ListedFile, content: int, draft: Draft) -> IndexEntry | None:
    """The entry that keeps a light document; None if it has members, or may need OCR."""
    if draft.attachments:
        return None
    texts = ["\n".join([line.text for line in page.lines]) for page in draft.pages]
    is_short = sum(map(len, texts)) <= SHORT_DOCUMENT
    if is_short and _has_final_text(draft):
        return _note_entry(file, content, draft, list(map(printed, texts)))
    document = with_margin_pages(compose(draft, _NO_EDITION))
    if document.unread:
        return None
    kept: Fields = {"document": stored.dumps(document)}
    if not is_short:
        kept["index_fields"], kept["index_arrays"] = index_of(document).pack()
    return _document_entry(file, content, document, kept)


def _has_final_text(draft: Draft) -> bool:
    """Whether composing leaves the text as it is: no running headers, hyphens or pictures."""
    return not (draft.paginated or draft.running) and not any(page.pictured for page in draft.pages)


def _note_entry(file: ListedFile, content: int, draft: Draft, texts: list[str]) -> IndexEntry:
    """A short note is composed only when a search opens it, which halves the cost of indexing."""
    language = detect_language(texts)
    pages = _page_fields(texts, [(mark.page, mark.title) for mark in draft.marks], language)
    kept: Fields = {"draft": stored.pack(draft).encode()}
    record = ContentRecord(language, len(pages), has_pictures=any(map(has_picture, texts)))
    return IndexEntry(file.key, file.path, content, record, kept, pages)


def _document_entry(file: ListedFile, content: int, document: Document, kept: Fields) -> IndexEntry:
    titles = [(section.start[0], section.title) for section in document.sections]
    pages = _page_fields([page.text for page in document.pages], titles, document.language)
    if document.unread:
        kept = kept | {"notes": json.dumps(unread_notes(document, "searched")).encode()}
    record = ContentRecord(
        document.language,
        len(pages),
        _condition(document),
        has_members=bool(document.attachments),
        has_pictures=bool(document.with_pictures),
    )
    return IndexEntry(file.key, file.path, content, record, kept, pages)


def _condition(document: Document) -> Condition:
    if not document.unread:
        return "whole"
    has_scans = any(page.state in ocr.WANTED for page in document.unread)
    return "scans" if has_scans and document.ocr != "done" else "lacking"


def _page_fields(
    texts: Sequence[str], titles: Sequence[tuple[int, str]], language: Language
) -> list[Fields]:
    """For each page: its terms, those around its end, its long numbers and its titles' terms."""
    terms = [split_terms(text, language) for text in texts]
    pages: list[Fields] = []
    for text, page in zip(texts, terms, strict=True):
        foreign = [term for _, term in foreign_terms(text, page.in_order, language)]
        fields: Fields = {language: " ".join(page.in_order + page.optional + foreign)}
        pages.append(fields)
        if numbers := long_numbers(text, language):
            fields["numbers"] = " ".join(numbers)
    seam = thresholds.SEAM_TERMS
    for fields, (page, following) in zip(pages, pairwise(terms), strict=False):
        fields["seam"] = " ".join(page.in_order[-seam:] + following.in_order[:seam])
    for number, title in titles:
        fields = pages[number - 1]
        earlier = str(fields.get("titles", ""))
        fields["titles"] = " ".join([earlier, *split_terms(title, language).in_order])
    return pages
