"""Hits as a reply shows them, and the summary above them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from reader.errors import ReaderError
from reader.paging.results import Entry
from reader.phrases import clip, counted
from reader.search import thresholds
from reader.search.ranking.best_pages import RankedPage
from reader.search.ranking.mentions import find_mentions
from reader.search.ranking.searched import QueryMention, SearchedDocument
from reader.search.replies.excerpts import Excerpt, excerpt_of_hit, excerpt_of_mention

if TYPE_CHECKING:
    from reader.sheets.table import ColumnType, Table

_COLUMNS: dict[str, "ColumnType"] = {
    "file": "text",
    "page": "integer",
    "section": "text",
    "excerpt": "text",
    "ref": "text",
}
_COLUMNS_IF_USED: dict[str, "ColumnType"] = {
    "header": "text",
    "sheet": "text",
    "row": "integer",
    "weak": "boolean",
    "remark": "text",
}


class MentionHits(NamedTuple):
    total: int
    pages: int  # that have a mention
    hits: list[Entry]  # the first of them


def page_hits(
    best: Sequence[RankedPage], *, name_files: bool, first_room: int = thresholds.FIRST_HIT_ROOM
) -> list[Entry]:
    """A hit for each ranked page. The first has the longest excerpt."""
    hits = []
    for place, ranked in enumerate(best):
        searched, weights = ranked.scores.searched, ranked.scores.weights.in_text
        room = _room(searched, first_room if place == 0 else thresholds.OTHER_HIT_ROOM)
        excerpt = excerpt_of_hit(searched, ranked.sentence, weights, room, fill=place == 0)
        hits.append(_hit(searched, ranked.page + 1, excerpt, name_files))
    return hits


def mention_hits(searched: SearchedDocument, limit: int | None, *, name_files: bool) -> MentionHits:
    """The count of a document's mentions, and a hit for each of the first `limit`."""
    mentions = find_mentions(searched)
    pages = len({searched.index.sentence_pages[mention.sentence] for mention in mentions})
    refuse_too_many_mentions(len(mentions), pages, limit)
    hits = (_mention_hit(searched, mention, name_files) for mention in mentions[:limit])
    return MentionHits(len(mentions), pages, list(_count_repeats(hits)))


def marked_weak(hit: Entry) -> Entry:
    return replace(hit, text=hit.text.replace("\n", " (weak)\n", 1), data=hit.data | {"weak": True})


def summary_of_pages(shown: int, total: int) -> str:
    summary = counted(total, "matching page") if total else "no hit"
    return f"best {shown:,} of {summary}" if shown < total else summary


def summary_of_mentions(total: int, pages: int, limit: int | None) -> str:
    summary = f"{counted(total, 'mention')} on {counted(pages, 'page')}" if total else "no hit"
    if limit is not None and limit < total:
        return f"first {limit:,} of {summary}"
    return summary


def refuse_too_many_mentions(total: int, pages: int, limit: int | None) -> None:
    listed = total if limit is None else min(total, limit)
    if listed > thresholds.MOST_HITS:
        raise ReaderError(
            f"There are {summary_of_mentions(total, pages, limit)}; {thresholds.MOST_HITS:,} can "
            "be listed. Add a word, or give limit=0 for the counts alone."
        )


def sheet_of(entries: Sequence[Entry]) -> "Table":
    """A table with a row for each hit, and one for each file that has none."""
    from reader.sheets.dtypes import table_of
    from reader.sheets.table import Column

    rows = list(map(_sheet_row, entries))
    used = {
        name: type for name, type in _COLUMNS_IF_USED.items() if any(row.get(name) for row in rows)
    }
    columns = [Column(name, type) for name, type in (_COLUMNS | used).items()]
    return table_of([[row.get(column.name) for column in columns] for row in rows], columns)


def _sheet_row(entry: Entry) -> dict[str, Any]:
    """An entry's cells. The excerpt loses its table's header, so that it verifies as a quote."""
    if not isinstance(entry.data, dict):
        name = entry.data
        return {"file": name, "ref": name, "remark": entry.text.removeprefix(f"{name}: ")}
    if "header" in entry.data:
        _header, _, excerpt = entry.data["excerpt"].partition("\n")
        return entry.data | {"excerpt": excerpt}
    return entry.data


def _mention_hit(searched: SearchedDocument, mention: QueryMention, name_files: bool) -> Entry:
    excerpt = excerpt_of_mention(searched, mention, _room(searched, thresholds.MENTION_ROOM))
    page, _ = searched.place(mention.sentence)
    return _hit(searched, page, excerpt, name_files)


def _count_repeats(hits: Iterator[Entry]) -> Iterator[Entry]:
    """The same hits. In text, those that would read the same are shown once, with their count."""
    for hit, same in groupby(hits):
        count = len(list(same))
        yield replace(hit, text=f"{hit.text} [{count} mentions]") if count > 1 else hit
        yield from [replace(hit, text="")] * (count - 1)


def _room(searched: SearchedDocument, characters: int) -> int:
    if searched.document.language == "en":
        return round(characters * thresholds.ENGLISH_ROOM_FACTOR)
    return characters


def _sheet_name(searched: SearchedDocument, excerpt: Excerpt) -> str | None:
    """The table that holds the excerpt's sentence, or else the one whose rows it shows."""
    page, start = searched.place(excerpt.sentence)
    end = start + len(searched.sentence(excerpt.sentence).rstrip())
    spans = [(start, end)]
    if "\t" in excerpt.text:
        spans += [(start, end + len(excerpt.text)), (start - len(excerpt.text), end)]
    return next((name for span in spans for name in searched.document.sheets_at(page, *span)), None)


def _hit(searched: SearchedDocument, number: int, excerpt: Excerpt, name_files: bool) -> Entry:
    """The entry for an excerpt on the page of this number: a line on its place, then its text."""
    page = searched.document.pages[number - 1]
    section = searched.document.section_at(*searched.place(excerpt.sentence))
    title = section.heading if section else None
    ref = searched.source.ref(page=number)
    data: dict[str, object] = {"file": searched.source.name, "page": number, "ref": ref}
    text, remarks = excerpt.text, []
    if excerpt.header:
        data["header"], text = excerpt.header, f"{excerpt.header}\n{text}"
    if page.label:
        data["label"] = page.label
        remarks.append(f"printed {page.label}")
    if page.state == "ocr":
        data["ocr"] = True
        remarks.append("OCR")
    if sheet := _sheet_name(searched, excerpt):
        data["sheet"] = sheet
        remarks.append(f'sheet "{sheet}"')
    place = ref if name_files else f"#page={number}"
    if remarks:
        place += f" ({', '.join(remarks)})"
    if title:
        place += f" {clip(title, thresholds.TITLE_ROOM)}"
    return Entry("hits", f"{place}\n{text}", data | {"section": title, "excerpt": text})
