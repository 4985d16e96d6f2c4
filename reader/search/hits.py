"""Hits as a reply shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from reader.paging.results import Entry
from reader.phrases import clip
from reader.search.excerpts import Excerpt, excerpt, excerpt_around
from reader.search.ranking import Ranked
from reader.search.searched import Mention, Searched

if TYPE_CHECKING:
    from reader.sheets.table import ColumnType, Table

# In characters, set so that five hits stay under 500 tokens. The first is the one most read.
FIRST_ROOM, OTHER_ROOM, MENTION_ROOM = 380, 105, 150
FILE_ROOM = 300  # for the first hit of each file
TITLE_ROOM = 60
ENGLISH = 1.4  # it packs that many more characters into a token

_COLUMNS: dict[str, "ColumnType"] = {
    "file": "text",
    "page": "integer",
    "section": "text",
    "excerpt": "text",
    "ref": "text",
}
_RARE_COLUMNS: dict[str, "ColumnType"] = {
    "header": "text",
    "sheet": "text",
    "row": "integer",
    "weak": "boolean",
    "remark": "text",
}


def best_hits(best: Sequence[Ranked], several: bool, first_room: int = FIRST_ROOM) -> list[Entry]:
    hits = []
    for place, ranked in enumerate(best):
        searched, weights = ranked.scores.searched, ranked.scores.weights.in_text
        room = _room(searched, OTHER_ROOM if place else first_room)
        shown = excerpt(searched, ranked.sentence, weights, room, fill=not place)
        hits.append(_hit(searched, ranked.page + 1, shown, several))
    return hits


def marked_weak(hit: Entry) -> Entry:
    return replace(hit, text=hit.text.replace("\n", " (weak)\n", 1), data=hit.data | {"weak": True})


def sheet_of(entries: Sequence[Entry]) -> "Table":
    """A row for each hit, and one for each file that has none. Each excerpt can be verified."""
    from reader.sheets.dtypes import table_of
    from reader.sheets.table import Column

    rows = [
        e.data
        if isinstance(e.data, dict)
        else {"file": e.data, "ref": e.data, "remark": e.text[len(e.data) + 2 :]}
        for e in entries
    ]
    rows = [
        row | {"excerpt": row["excerpt"].partition("\n")[2]} if "header" in row else row
        for row in rows
    ]
    used = {name: type for name, type in _RARE_COLUMNS.items() if any(r.get(name) for r in rows)}
    columns = [Column(name, type) for name, type in (_COLUMNS | used).items()]
    return table_of([[row.get(column.name) for column in columns] for row in rows], columns)


def mention_hits(mentions: Sequence[tuple[Searched, Mention]], several: bool) -> Iterator[Entry]:
    """One each. In text, those that would read the same are shown once, with their count."""
    hits = (
        _hit(s, s.place(m.sentence)[0], excerpt_around(s, m, _room(s, MENTION_ROOM)), several)
        for s, m in mentions
    )
    for hit, same in groupby(hits):
        repeats = len(list(same)) - 1
        yield replace(hit, text=f"{hit.text} [{repeats + 1} mentions]") if repeats else hit
        yield from [replace(hit, text="")] * repeats


def _room(searched: Searched, characters: int) -> int:
    return round(characters * (ENGLISH if searched.document.language == "en" else 1))


def _sheet(searched: Searched, shown: Excerpt) -> str | None:
    """The table that holds its sentence, or else the one whose rows it shows beside that."""
    page, start = searched.place(shown.sentence)
    end = start + len(searched.sentence(shown.sentence).rstrip())
    reach = len(shown.text) * ("\t" in shown.text)
    spans = (start, end), (start, end + reach), (start - reach, end)
    return next((name for span in spans for name in searched.document.sheets_at(page, *span)), None)


def _hit(searched: Searched, number: int, shown: Excerpt, several: bool) -> Entry:
    page = searched.document.pages[number - 1]
    section = searched.document.section_at(*searched.place(shown.sentence))
    title = section.heading if section else None
    ref = searched.source.ref(page=number)
    data: dict[str, object] = {"file": searched.source.name, "page": number, "ref": ref}
    text, remarks = shown.text, []
    if shown.header:
        data["header"], text = shown.header, f"{shown.header}\n{text}"
    if page.label:
        data["label"] = page.label
        remarks.append(f"printed {page.label}")
    if page.state == "ocr":
        data["ocr"] = True
        remarks.append("OCR")
    if sheet := _sheet(searched, shown):
        data["sheet"] = sheet
        remarks.append(f'sheet "{sheet}"')
    head = [ref if several else f"#page={number}"]
    if remarks:
        head.append(f"({', '.join(remarks)})")
    if title:
        head.append(clip(title, TITLE_ROOM))
    return Entry("hits", f"{' '.join(head)}\n{text}", data | {"section": title, "excerpt": text})
