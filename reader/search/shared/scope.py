"""The part of the shared index that one search may see. Nothing is counted or found outside it."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from tantivy import Occur, Query

from reader.language import Language
from reader.notes import Note, from_json
from reader.search.index import lines_holding
from reader.search.shared.cells import HUGE_BYTES
from reader.search.shared.inventory import Listed
from reader.search.shared.store import Record, View, any_term
from reader.search.words.terms import words_of

CHEAP_FILTER = 300  # contents: tantivy looks each one up again for every query
MOST_COUNTS = 10_000


class Scope:
    def __init__(self, view: View, listed: Sequence[Listed]) -> None:
        self.view, self.listed = view, listed
        self.names: dict[int, list[str]] = {}  # by content: copies share one
        self.records: dict[str, Record] = {}  # by name
        self.contents: dict[str, int] = {}
        self.missing: list[Listed] = []
        self.huge: list[str] = []
        self.with_scans: list[Listed] = []
        self.lacking: list[str] = []  # the documents that have unread pages
        for file in listed:
            if file.kind != "other":
                self._add(file)
        self.copied = [content for content, names in self.names.items() if len(names) > 1]
        self.languages = Counter(record.language for record in self.records.values())
        self.tables = self.languages.pop(None, 0)
        self.pages = sum(record.pages for record in self.records.values())
        outside = view.records.keys() - self.names.keys()
        inside = len(self.names) <= len(outside)
        named = list(self.names if inside else outside)
        self._filter = Occur.Must if inside else Occur.MustNot, any_term("content", named)
        self._costly = len(named) > CHEAP_FILTER
        self._counts: dict[object, int] = {}

    def _add(self, file: Listed) -> None:
        content = self.view.files.get(file.key, 0)
        record = self.view.records.get(content)
        if (file.kind == "table" and file.size > HUGE_BYTES) or (
            record and record.condition == "huge"
        ):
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

    def best(self, query: Query, entries: int) -> list[str]:
        """The files of the best entries, each once."""
        (contents,) = self.view.values(self._inside(query), "content", best=entries)
        return [name for content in dict.fromkeys(contents) for name in self.names.get(content, ())]

    def holding(self, query: Query) -> set[int]:
        """The contents that have an entry that matches."""
        return self.names.keys() & self._found(query)

    def files(self, contents: Collection[int]) -> list[str]:
        return sorted(name for content in contents for name in self.names[content])

    def count(self, query: Query, key: object = None) -> int:
        """The entries that match, once for each file that has them. `key` names the query."""
        if key is None or (count := self._counts.get(key)) is None:
            if self._costly:
                count = sum(len(self.names.get(content, ())) for content in self._found(query))
            else:
                count = self.view.count(self._inside(query))
                if count and self.copied:
                    copies = query.and_must_match(any_term("content", self.copied))
                    count += sum(len(self.names[content]) - 1 for content in self._found(copies))
            if len(self._counts) > MOST_COUNTS:
                self._counts.clear()
            self._counts[key] = count
        return count

    def notes_of(self, name: str) -> list[Note]:
        """On the pages that it lacks."""
        return from_json(json.loads(self.view.of_record(self.contents[name], "notes") or "[]"))

    @cached_property
    def named(self) -> dict[str, list[str]]:
        """The documents that have each word in their name."""
        found = defaultdict(list)
        for name, record in self.records.items():
            for word in set(words_of(name.rpartition(".")[0])) if record.language else ():
                found[word].append(name)
        return dict(found)

    def _found(self, query: Query) -> list[int]:
        return self.view.values(query if self._costly else self._inside(query), "content")[0]

    def _inside(self, query: Query) -> Query:
        occur, contents = self._filter
        parts = [(Occur.Must, query), (occur, Query.const_score_query(contents, 0))]
        return Query.boolean_query(parts)


class Spoken:
    """The vocabulary of a scope in one language."""

    def __init__(self, scope: Scope, language: Language) -> None:
        self.language = language
        self._scope = scope

    def holds(self, terms: Sequence[str]) -> bool:
        searcher = self._scope.view.searcher
        known = tuple(term for term in terms if term and searcher.doc_freq(self.language, term))
        return bool(
            known and self._scope.count(any_term(self.language, known), (self.language, known))
        )

    def terms_holding(self, part: str) -> list[str]:
        """Others' terms among them do no harm: they are looked for in the scope alone."""
        view = self._scope.view
        if self.language not in view.vocabularies:
            terms = (term for term, _ in view.searcher.terms_with_prefix(self.language, ""))
            view.vocabularies[self.language] = "\n".join(["", *filter(str.isalpha, terms), ""])
        return lines_holding(view.vocabularies[self.language], part)
