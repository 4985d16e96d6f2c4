"""The part of the shared index that one search may see. Nothing is counted or found outside it."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from tantivy import Occur, Query

from reader.language import Language
from reader.notes import Note, from_json
from reader.search.index.positions import lines_holding
from reader.search.shared.cell_tokens import HUGE_BYTES
from reader.search.shared.fields import any_term, record_of, scoring, term
from reader.search.shared.inventory import ListedFile
from reader.search.shared.members import listed_members
from reader.search.shared.store import ContentRecord, IndexView
from reader.search.terms import words_of

CHEAP_FILTER = 300  # contents: tantivy looks each one up again for every query
MOST_COUNTS = 10_000  # that are remembered


class IndexScope:
    """The listed files, sorted by what the index has of them, and queries on those alone."""

    def __init__(self, view: IndexView, listed: Sequence[ListedFile]) -> None:
        self.view, self.listed = view, listed
        self.with_members = _with_members(view, listed)
        self.names: dict[int, list[str]] = {}  # by content: copies share one
        self.records: dict[str, ContentRecord] = {}  # by name
        self.contents: dict[str, int] = {}  # by name
        self.missing: list[ListedFile] = []  # not in the index yet
        self.faulty: list[ListedFile] = []  # the members that cannot be opened
        self.huge: list[str] = []  # the tables that are too big to index
        self.others: list[str] = []  # the files of a kind that is not read
        self.with_scans: list[ListedFile] = []  # the documents that wait for OCR
        self.lacking: list[str] = []  # the documents that have unread pages
        self.with_pictures: list[str] = []
        for file in self.with_members:
            if file.kind == "other":
                self.others.append(file.name)
            elif file.fault:
                self.faulty.append(file)
            else:
                self._add(file)
        self._copied = [content for content, names in self.names.items() if len(names) > 1]
        self.languages = Counter(
            record.language for record in self.records.values() if record.language
        )
        self.documents = self.languages.total()
        self.tables = [name for name, record in self.records.items() if not record.language]
        self.pages = sum(record.pages for record in self.records.values())
        # The filter names the contents inside the scope or those outside, whichever are fewer.
        outside = view.records.keys() - self.names.keys()
        if len(self.names) <= len(outside):
            occur, contents = Occur.Must, list(self.names)
        else:
            occur, contents = Occur.MustNot, list(outside)
        self._filter = occur, scoring(any_term("content", contents), 0)
        self._filter_is_costly = len(contents) > CHEAP_FILTER
        self._counts: dict[object, int] = {}

    def _add(self, file: ListedFile) -> None:
        content = self.view.files.get(file.key, 0)
        record = self.view.records.get(content)
        too_many_bytes = file.kind == "table" and file.size > HUGE_BYTES
        if too_many_bytes or (record and record.condition == "huge"):
            self.huge.append(file.name)
        elif record is None:
            self.missing.append(file)
        else:
            self.names.setdefault(content, []).append(file.name)
            self.records[file.name], self.contents[file.name] = record, content
            if record.condition != "whole":
                self.lacking.append(file.name)
            if record.condition == "scans":
                self.with_scans.append(file)
            if record.has_pictures:
                self.with_pictures.append(file.name)

    def best(self, query: Query, pages: int) -> list[str]:
        """The files that have the best so many pages, each once."""
        (contents,) = self.view.values(self._inside(query), "content", best=pages)
        return [name for content in dict.fromkeys(contents) for name in self.names.get(content, ())]

    def holding(self, query: Query) -> set[int]:
        """The contents that have a page or cells that match."""
        return self.names.keys() & self._found(query)

    def files(self, contents: Collection[int]) -> list[str]:
        return sorted(name for content in contents for name in self.names[content])

    def count(self, query: Query) -> int:
        """The pages that match, once for each file that has them."""
        if self._filter_is_costly:
            return sum(len(self.names.get(content, ())) for content in self._found(query))
        count = self.view.count(self._inside(query))
        if count and self._copied:
            copies = query.and_must_match(any_term("content", self._copied))
            count += sum(len(self.names[content]) - 1 for content in self._found(copies))
        return count

    def remembered_count(self, query: Query, key: object) -> int:
        """`count`, kept for the next searches under a key that names the query."""
        if (count := self._counts.get(key)) is None:
            if len(self._counts) > MOST_COUNTS:
                self._counts.clear()
            count = self._counts[key] = self.count(query)
        return count

    @cached_property
    def unread_pages(self) -> dict[str, list[Note]]:
        """The notes on the pages that each document lacks."""
        stored = {name: self.view.stored(record_of(self.contents[name])) for name in self.lacking}
        return {name: from_json(json.loads(stored[name].get("notes", "[]"))) for name in stored}

    @cached_property
    def by_name_word(self) -> dict[str, list[str]]:
        """The documents that have each word in their name."""
        found = defaultdict(list)
        for name, record in self.records.items():
            if record.language:
                for word in set(words_of(name.rpartition(".")[0])):
                    found[word].append(name)
        return dict(found)

    def _found(self, query: Query) -> list[int]:
        """The content of each match. Some may lie outside the scope: callers leave those out."""
        filtered = query if self._filter_is_costly else self._inside(query)
        (contents,) = self.view.values(filtered, "content")
        return contents

    def _inside(self, query: Query) -> Query:
        return Query.boolean_query([(Occur.Must, query), self._filter])


def _with_members(view: IndexView, listed: Sequence[ListedFile]) -> list[ListedFile]:
    """The files, each followed by the members that the index knows it to have."""
    files = []
    for file in listed:
        files.append(file)
        if file.key in view.holders:
            files += listed_members(file, view.stored(term("file", file.key))["members"])
    return files


class ScopedVocabulary:
    """The vocabulary of a scope in one language."""

    def __init__(self, scope: IndexScope, language: Language) -> None:
        self.language = language
        self._scope = scope

    @property
    def long_numbers(self) -> str:
        """Those of the whole index, which do no harm, as in `terms_holding`."""
        return self._scope.view.long_numbers

    def holds(self, terms: Sequence[str]) -> bool:
        searcher = self._scope.view.searcher
        known = tuple(term for term in terms if term and searcher.doc_freq(self.language, term))
        if not known:
            return False
        query = any_term(self.language, known)
        return self._scope.remembered_count(query, (self.language, known)) > 0

    def terms_holding(self, part: str) -> list[str]:
        """Terms of the whole index. Those of other files do no harm: the scope has none of them."""
        view = self._scope.view
        if self.language not in view.vocabularies:
            terms = (term for term, _ in view.searcher.terms_with_prefix(self.language, ""))
            words = (term for term in terms if term[-1].isalpha())
            view.vocabularies[self.language] = "\n".join(["", *words, ""])
        return lines_holding(view.vocabularies[self.language], part)
