"""The passage that a caller means: a section, a numbered paragraph or a lettered item."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from reader.call import Call
from reader.documents.headings import CLAUSES, label_alone
from reader.documents.sections import NoSuchSection, find_section
from reader.errors import ReaderError
from reader.facts.prose import Prose, one_line
from reader.facts.web import Clause, Web
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.phrases import clip, listed
from reader.reading.facts import read_web
from reader.workspace.source import Source

LEAD_IN = 300  # characters

_WHERE_ITEMS_START = re.compile(r"(?<=[\w.])(?=\s?\(|,?\s|\.[a-z])")


class Passage(NamedTuple):
    section: Section
    notes: list[Note]


class Passages:
    """Only a request that needs them pays for the document's prose and its web."""

    def __init__(self, call: Call, source: Source, document: Document) -> None:
        self.call, self.document, self._source = call, document, source

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.document)

    @cached_property
    def web(self) -> Web:
        return read_web(self.call, self._source, self.document)

    def between(self, title: str, start: int, end: int) -> Section:
        return Section(title, 1, *self.prose.places(start, end))

    def find(self, wanted: str, pages: Collection[int], *, paragraphs: bool) -> Passage:
        """With `paragraphs`, a numbered one that the outline lacks is found too."""
        try:
            return self._clause(wanted, pages, paragraphs)
        except NoSuchSection:
            from reader.facts.items import read_steps

            for cut in _WHERE_ITEMS_START.finditer(wanted[:200]):
                steps, end = read_steps(wanted, cut.start())
                if steps and not wanted[end:].strip(" ."):
                    return self._item(self._clause(wanted[: cut.start()], pages, True), steps)
            raise

    def _clause(self, wanted: str, pages: Collection[int], paragraphs: bool) -> Passage:
        try:
            indexes, notes, subsidiary = find_section(self.document, wanted, pages)
        except NoSuchSection as error:
            if not (found := self._paragraphs(wanted, pages)):
                raise
            if paragraphs:
                return self._first(found, wanted)
            raise NoSuchSection(f"{error} To read that paragraph, give it in sections.") from None
        parts = [self.document.sections[index] for index in indexes]
        section = replace(parts[0], end=max(part.end for part in parts))
        # An outline may list a code's transitional Art. 14 and only the title above its own.
        if subsidiary and not pages:
            start = self.prose.offset(*section.start)
            earlier = [one for one in self._paragraphs(wanted, ()) if one.end < start]
            if main := [one for one in earlier if " " in one.name]:
                says = f"Another starts on page {section.start[0]}: add #page={section.start[0]}."
                return Passage(self.between(*main[0]), [Note("guess", says, "file")])
        return Passage(section, notes)

    def _paragraphs(self, wanted: str, pages: Collection[int]) -> list[Clause]:
        asked = label_alone(wanted)
        if not asked or asked.kind not in CLAUSES:
            return []
        # A bare "2." is any list's item, and no answer to "Article 2".
        dotted = asked.kind == "decimal" or len(asked.number) > 1
        found = [
            clause
            for clause in self.web.clauses
            if (label := label_alone(clause.name))
            and (label.number, label.inserted) == (asked.number, asked.inserted)
            and (dotted or label.kind != "decimal")
        ]
        return [clause for clause in found if self.prose.page(clause.start) in pages] or found

    def _first(self, found: list[Clause], wanted: str) -> Passage:
        first = found[0]
        others = sorted({self.prose.page(one.start) for one in found if one.start >= first.end})
        says = f'"{clip(wanted)}" also starts on page {listed(others, 5)}: add #page=N to the file.'
        return Passage(self.between(*first), [Note("guess", says, "file")] * bool(others))

    def _item(self, clause: Passage, steps: list[str]) -> Passage:
        from reader.facts.items import find_item, list_items

        prose, section = self.prose, clause.section
        start, end = prose.offset(*section.start), prose.offset(*section.end)
        items = list_items(prose.text, (start, end))
        path = find_item(items, steps)
        title = clip(section.heading, 50) + " " * bool(path) + "".join(f"({i.name})" for i in path)
        start, end = (path[-1].start, path[-1].end) if path else (start, end)
        if len(path) < len(steps):
            inner = [item for item in items if start < item.start < end]
            top = min((item.depth for item in inner), default=0)
            names = [f"({item.name})" for item in inner if item.depth == top]
            has = f"It has {listed(names)}" if names else "None was found in it"
            raise ReaderError(
                f'"{title}" has no item ({steps[len(path)]}). {has}. Leave the item out to read '
                "all of it."
            )
        notes = list(clause.notes)
        item = path[-1]
        # What opens the list may turn an item's sense round: "The Tenant shall not:".
        opens = max(
            i.start for i in items if i.start <= start and i.count == 1 and i.depth == item.depth
        )
        last = len(prose.text[:opens].rstrip())
        first = max([prose.bounds(max(last - 1, 0), last)[0], *(i.start for i in path[:-1])])
        lead = one_line(prose.written[first:last])
        if lead and not lead.endswith(".") and lead not in section.heading:
            cut = lead if len(lead) <= LEAD_IN else "…" + lead[-LEAD_IN:].partition(" ")[2]
            notes.append(Note("hint", f'Its list follows "{cut}"'))
        return Passage(self.between(title, start, end), notes)
