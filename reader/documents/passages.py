"""The passage that a caller means: a section, a numbered paragraph or a lettered item."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from reader.call import Call
from reader.documents.headings import CLAUSES, label_alone, same_number
from reader.documents.sections import NoSuchSection, find_section
from reader.documents.skipped_clauses import skipped_clauses
from reader.documents.thresholds import LONGEST_ITEM_REQUEST, LONGEST_LEAD_IN
from reader.errors import ReaderError
from reader.facts.prose import Prose, one_line
from reader.facts.records import Clause, CrossReferences
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.phrases import clip, listed
from reader.reading.facts import read_cross_references
from reader.workspace.source import Source

if TYPE_CHECKING:  # only a request for an item waits for their patterns to compile
    from reader.facts.clauses.items import ClauseItem, ItemPath

_WHERE_ITEMS_START = re.compile(r"(?<=[\w.])(?=\s?\(|,?\s|\.[a-z])")


class FoundPassage(NamedTuple):
    section: Section
    notes: list[Note]


class Passages:
    """Finds a document's passages. Its prose and cross-references are made only if needed."""

    def __init__(self, call: Call, source: Source, document: Document) -> None:
        self.call, self.document, self._source = call, document, source

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.document)

    @cached_property
    def cross_references(self) -> CrossReferences:
        return read_cross_references(self.call, self._source, self.document)

    def between(self, title: str, start: int, end: int) -> Section:
        """A span of the prose, as a section that can be read."""
        return Section(title, 1, *self.prose.places(start, end))

    def find(self, wanted: str, pages: Collection[int]) -> FoundPassage:
        """The section, the numbered paragraph outside the outline, or the item asked for."""
        try:
            return self._clause(wanted, pages)
        except NoSuchSection:
            if not (split := _clause_and_item(wanted)):
                raise
            clause, path = split
            return self._item(self._clause(clause, pages), path)

    def _clause(self, wanted: str, pages: Collection[int]) -> FoundPassage:
        document = self.document
        try:
            choice = find_section(document, wanted, pages)
        except NoSuchSection:
            if not (found := self._paragraphs(wanted, pages)):
                raise
            return self._first_of(found, wanted)
        parts = [document.sections[index] for index in choice.indexes]
        section = replace(parts[0], end=max(part.end for part in parts))
        if choice.subsidiary and not pages and (main := self._in_main_text(wanted, section)):
            return main
        doubts = skipped_clauses(document, section, document.sections)
        return FoundPassage(section, [*doubts, *choice.notes])

    @cached_property
    def _numbered(self) -> list[Section]:
        """Where the numbered paragraphs start. A bare "2." is any list's item, and is left out."""
        clauses = (one for one in self.cross_references.clauses if not one.name.isdigit())
        starts = ((one.name, self.prose.place(one.start)) for one in clauses)
        return [Section(name, 1, start, start) for name, start in starts]

    def _in_main_text(self, wanted: str, subsidiary: Section) -> FoundPassage | None:
        """An earlier clause of that name. A code's outline may list only its transitional one."""
        start, page = self.prose.offset(*subsidiary.start), subsidiary.start[0]
        for clause in self._paragraphs(wanted, ()):
            has_a_word = " " in clause.name
            if has_a_word and clause.end < start:
                says = f"Another starts on page {page}: add #page={page}."
                return FoundPassage(self.between(*clause), [Note("guess", says, "file")])
        return None

    def _paragraphs(self, wanted: str, pages: Collection[int]) -> list[Clause]:
        """The numbered paragraphs that `wanted` names; if some start on these pages, only those."""
        asked = label_alone(wanted)
        if not asked or asked.kind not in CLAUSES:
            return []
        # A bare "2." is any list's item, and no answer to "Article 2".
        bare_will_do = asked.kind == "decimal" or asked.has_levels
        found = []
        for clause in self.cross_references.clauses:
            label = label_alone(clause.name)
            if label and same_number(label, asked) and (bare_will_do or label.kind != "decimal"):
                found.append(clause)
        return [clause for clause in found if self.prose.page(clause.start) in pages] or found

    def _first_of(self, found: list[Clause], wanted: str) -> FoundPassage:
        first, section = found[0], self.between(*found[0])
        notes = skipped_clauses(self.document, section, self._numbered)
        later = {self.prose.page(clause.start) for clause in found if clause.start >= first.end}
        if later:
            pages = listed(sorted(later), 5)
            says = f'"{clip(wanted)}" also starts on page {pages}: add #page=N to the file.'
            notes.append(Note("guess", says, "file"))
        return FoundPassage(section, notes)

    def _item(self, clause: FoundPassage, path: "ItemPath") -> FoundPassage:
        """The item inside a clause, with a note of the words that open its list."""
        from reader.facts.clauses.items import find_item, list_items, write_path

        heading, span = clause.section.heading, self.prose.span_of(clause.section)
        items = list_items(self.prose.text, span)
        found = find_item(items, path)
        title = clip(heading, 50)
        if found:
            title += f" {write_path(item.name for item in found)}"
            span = found[-1].start, found[-1].end
        if len(found) < len(path):
            raise _no_such_item(title, path[len(found)], items, span)
        is_last = span[1] >= self.prose.span_of(clause.section)[1]  # only that one can run on
        notes = [note for note in clause.notes if is_last or note.kind != "doubt"]
        lead_in = self._lead_in(items, found)
        if lead_in and not lead_in.endswith(".") and lead_in not in heading:
            notes.append(Note("hint", f'Its list follows "{_last_words(lead_in)}"'))
        return FoundPassage(self.between(title, *span), notes)

    def _lead_in(self, items: Sequence["ClauseItem"], found: Sequence["ClauseItem"]) -> str:
        """The words before the item's list, which may turn its sense: "The Tenant shall not:"."""
        *outer, item = found
        firsts = (one.start for one in items if one.count == 1 and one.depth == item.depth)
        list_start = max(start for start in firsts if start <= item.start)
        end = len(self.prose.text[:list_start].rstrip())
        sentence_start, _ = self.prose.bounds(max(end - 1, 0), end)
        start = max([sentence_start, *(one.start for one in outer)])
        return one_line(self.prose.written[start:end])


def _clause_and_item(wanted: str) -> "tuple[str, ItemPath] | None":
    """A request like "4.2(b)(ii)" in its two parts; None if it names no item."""
    from reader.facts.clauses.items import read_path

    for cut in _WHERE_ITEMS_START.finditer(wanted[:LONGEST_ITEM_REQUEST]):
        path, end = read_path(wanted, cut.start())
        if path and not wanted[end:].strip(" ."):
            return wanted[: cut.start()], path
    return None


def _no_such_item(
    title: str, name: str, items: Sequence["ClauseItem"], within: Span
) -> ReaderError:
    start, end = within
    inner = [item for item in items if start < item.start < end]
    top = min((item.depth for item in inner), default=0)
    names = [f"({item.name})" for item in inner if item.depth == top]
    has = f"It has {listed(names)}" if names else "None was found in it"
    return ReaderError(
        f'"{title}" has no item ({name}). {has}. Leave the item out to read all of it.'
    )


def _last_words(text: str) -> str:
    if len(text) <= LONGEST_LEAD_IN:
        return text
    return "…" + text[-LONGEST_LEAD_IN:].partition(" ")[2]
