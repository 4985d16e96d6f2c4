"""What the shared index keeps of a file. Workers read it, and write it there."""

import io
import json
import os
import pickle
import time
from collections.abc import Sequence
from dataclasses import is_dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import tantivy

from reader.formats import format_of
from reader.formats.pdf import ocr
from reader.language import Language
from reader.language.small_words import detect_language
from reader.pages.compose import compose
from reader.pages.document import Document
from reader.pages.draft import Draft, page_of
from reader.pages.markers import printed
from reader.reading.unread import unread_notes
from reader.search.index import Index
from reader.search.indexing import index_of
from reader.search.shared.cells import text_of_table
from reader.search.shared.inventory import Listed, key_of, number_of
from reader.search.shared.store import Condition, Fields, Filing, Record, Store, term
from reader.search.words.terms import split_terms
from reader.workspace.source import Source
from reader.workspace.versions import digest_of
from reader.workspace.worker import advance

SEAM = 12  # terms on either side of a page break, for the phrases that cross it
SHORT = 20_000  # characters: such a document's positions are worked out sooner than loaded
WRITE_SECONDS = 2.0

_PAGE_MAKER = f"{page_of.__module__}.{page_of.__name__}"


def content_of(digest: str, name: str) -> int:
    """The same bytes read differently as Markdown and as plain text."""
    return number_of(digest + name.rpartition(".")[2].lower())


def file_batch(store: Store, files: Sequence[Listed]) -> list[Listed]:
    """Reads light files, with no step through the cache. Gives those that need reading alone."""
    known = store.searcher()
    filings, left = [], []
    written = reported = time.monotonic()
    for file in files:
        try:
            filings.append(_read(file, known))
        except Exception:  # the reading alone meets the same fault, and words it
            left.append(file)
        if (now := time.monotonic()) - reported > 0.5:
            advance(0)
            reported = now
        if now - written > WRITE_SECONDS:
            store.write(filings)
            filings, written = [], time.monotonic()
    store.write(filings)
    return left


def file_documents(store: Store, read: Sequence[tuple[Listed, int, Document | None]]) -> None:
    """Each with its content. They are in the cache, so the index needs only their terms."""
    store.write([_of_document(*own) for own in read])


def of_table(file: Listed, content: int, source: Source) -> Filing:
    text = text_of_table(source)
    record = Record(None, condition="huge" if text is None else "whole")
    return Filing(file.key, file.path, content, record, [{"cells": text or ""}])


def unpack(packed: bytes) -> tuple[Document, Index]:
    document, index = _Values(io.BytesIO(packed)).load()
    if isinstance(document, Draft):
        document = compose(document, "")
    return document, index or index_of(document)


def _read(file: Listed, known: tantivy.Searcher) -> Filing:
    path = Path(file.path)
    digest = digest_of(path)
    content = content_of(digest, file.name)
    source = Source(path, file.name, file.size, digest, "", ())
    record = term("content", content).and_must_match(term("role", "record"))
    if known.doc_freq("content", content) and known.search(record, 1).hits:
        filing = Filing(file.key, file.path, content)
    elif file.kind == "table":
        filing = of_table(file, content, source)
    else:
        load = format_of(source).pages
        assert load
        filing = _of_draft(file, content, load(path))
    if not file.size or key_of(file.path, os.stat(file.path)) != file.key:  # noqa: PTH116
        raise ValueError("is empty, or was changed meanwhile")
    return filing


def _of_draft(file: Listed, content: int, draft: Draft) -> Filing:
    """A short note is composed when a search opens it: that is half the cost of indexing it."""
    texts = ["\n".join([line.text for line in page.lines]) for page in draft.pages]
    long = sum(map(len, texts)) > SHORT
    if long or draft.paginated or any(page.pictured for page in draft.pages):
        document = compose(draft, "")
        if document.unread:
            raise ValueError("may need recognition")
        filing = _of_document(file, content, document)
        filing.fields[0]["document"] = pickle.dumps((document, long and index_of(document)))
        return filing
    texts = list(map(printed, texts))
    language = detect_language(texts)
    pages = _pages(texts, [(mark.page, mark.title) for mark in draft.marks], language)
    own: Fields = {"document": pickle.dumps((draft, None))}
    return Filing(file.key, file.path, content, Record(language, len(pages)), [own, *pages])


def _of_document(file: Listed, content: int, document: Document | None) -> Filing:
    if document is None:
        return Filing(file.key, file.path, content)
    titles = [(section.start[0], section.title) for section in document.sections]
    pages = _pages([page.text for page in document.pages], titles, document.language)
    own: Fields = {}
    condition: Condition = "whole"
    if document.unread:
        own["notes"] = json.dumps(unread_notes(document, "searched")).encode()
        scans = document.ocr != "done" and any(p.state in ocr.WANTED for p in document.unread)
        condition = "scans" if scans else "lacking"
    record = Record(document.language, len(pages), condition)
    return Filing(file.key, file.path, content, record, [own, *pages])


def _pages(
    texts: Sequence[str], titles: Sequence[tuple[int, str]], language: Language
) -> list[Fields]:
    terms = [split_terms(text, language) for text in texts]
    pages: list[Fields] = [{language: " ".join(words + others)} for words, others in terms]
    for page, ((words, _), (following, _)) in zip(pages, pairwise(terms), strict=False):
        page["seam"] = " ".join(words[-SEAM:] + following[:SEAM])
    for number, title in titles:
        page = pages[number - 1]
        page["titles"] = " ".join([str(page.get("titles", "")), *split_terms(title, language)[0]])
    return pages


class _Values(pickle.Unpickler):
    """Makes the values of a document and of its index, and so can run nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" in ("array._array_reconstructor", "array.array", _PAGE_MAKER):
            return super().find_class(module, name)
        if module.startswith(("reader.pages.", "reader.search.index")) and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and (is_dataclass(found) or issubclass(found, tuple)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a document")
