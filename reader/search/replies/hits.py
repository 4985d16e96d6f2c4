"""Hits as a reply shows them, and the summary above them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reader.errors import ReaderError
from reader.pages.running.remarks import margin_at
from reader.paging.results import Entry
from reader.phrases import clip, counted
from reader.search import thresholds
from reader.search.ranking.best_pages import RankedPage
from reader.search.ranking.searched import QueryMention, SearchedDocument
from reader.search.replies.excerpts import Excerpt, excerpt_of_hit, excerpt_of_mentions
from reader.search.replies.remainders import count_other_items, count_other_rows
from reader.search.replies.windows import TABLE_ROW


def page_hits(
    best: Sequence[RankedPage], *, name_files: bool, first_room: int = thresholds.FIRST_HIT_ROOM
) -> list[Entry]:
    """A hit for each ranked page. The first has the longest excerpt."""
    hits = []
    for place, ranked in enumerate(best):
        searched, weights = ranked.scores.searched, ranked.scores.weights.in_text
        room = _room(searched, first_room if place == 0 else thresholds.OTHER_HIT_ROOM)
        excerpt = excerpt_of_hit(searched, ranked.sentence, weights, room, fill=place == 0)
        hit = _hit(searched, ranked.sentence, excerpt, name_files)
        if left_out := _left_out(searched, excerpt):
            data = hit.data | {"remark": left_out}
            hit = replace(hit, text=f"{hit.text}\n[{left_out}]", data=data)
        hits.append(replace(hit, data=hit.data | {"weak": True}) if ranked.is_weak() else hit)
    return hits


def mention_hits(
    searched: SearchedDocument, mentions: Sequence[QueryMention], *, name_files: bool
) -> list[Entry]:
    """A hit for each mention. Those whose excerpts would overlap share one."""
    room, hits = _room(searched, thresholds.MENTION_ROOM), []
    for close in _close_together(mentions, room):
        excerpt = excerpt_of_mentions(searched, close[0], close[-1], room)
        hits += [_hit(searched, excerpt.sentence, excerpt, name_files)] * len(close)
    return list(_count_repeats(hits))


def summary_of_pages(shown: int, total: int) -> str:
    summary = counted(total, "matching page")
    return f"best {shown:,} of {summary}" if shown < total else summary


def summary_of_mentions(total: int, pages: int, limit: int | None) -> str:
    summary = f"{counted(total, 'mention')} on {counted(pages, 'page')}"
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


def _close_together(mentions: Sequence[QueryMention], room: int) -> list[list[QueryMention]]:
    """The runs of mentions in one sentence that have less than `room` characters between them."""
    runs: list[list[QueryMention]] = []
    for mention in mentions:
        last = runs[-1][-1] if runs else None
        if last and last.sentence == mention.sentence and mention.start - last.end < room:
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _left_out(searched: SearchedDocument, excerpt: Excerpt) -> str:
    """How much of its table or list an excerpt does not show; empty if it shows all."""
    if number := _table_number(searched, excerpt):
        table = searched.document.tables[number - 1]
        if rows := count_other_rows(table, f"{excerpt.header}\n{excerpt.text}"):
            return f"{counted(rows, 'more row')} in the table"
    items = count_other_items(searched, excerpt.sentence, excerpt.text)
    return f"{counted(items, 'more item')} in the list" if items else ""


def _count_repeats(hits: Sequence[Entry]) -> Iterator[Entry]:
    """The same hits. In text, those that would read the same are shown once, with their count."""
    for hit, same in groupby(hits):
        count = len(list(same))
        yield replace(hit, text=f"{hit.text} [{count} mentions]") if count > 1 else hit
        yield from [replace(hit, text="")] * (count - 1)


def _room(searched: SearchedDocument, characters: int) -> int:
    if searched.document.language == "en":
        return round(characters * thresholds.ENGLISH_ROOM_FACTOR)
    return characters


def _table_number(searched: SearchedDocument, excerpt: Excerpt) -> int | None:
    """The table that holds the excerpt's sentence, or else the one whose rows it shows."""
    page, start = searched.place(excerpt.sentence)
    end = start + len(searched.sentence(excerpt.sentence).rstrip())
    spans = [(start, end)]
    if TABLE_ROW.search(excerpt.text):
        spans += [(start, end + len(excerpt.text)), (start - len(excerpt.text), end)]
    tables = searched.document.table_spans.get(page, ())
    for low, high in spans:
        for number, first, last in tables:
            if low < last and first < high:
                return number
    return None


def _title(searched: SearchedDocument, sentence: int) -> str | None:
    """The heading of the sentence's section, or the word "Header" or "Footer"."""
    page, offset = searched.place(sentence)
    if searched.in_margin(sentence):
        return margin_at(searched.document.pages[page - 1].text, offset)
    section = searched.document.section_at(page, offset)
    return section.heading if section else None


def _hit(searched: SearchedDocument, sentence: int, excerpt: Excerpt, name_files: bool) -> Entry:
    """The entry for an excerpt on the page of this sentence: a line on its place, then its text."""
    page, title = searched.printed_page(sentence), _title(searched, excerpt.sentence)
    number = page.number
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
    if table := _table_number(searched, excerpt):
        data["sheet"] = f"table {table}"
        remarks.append(f'sheet "table {table}"')
    place = ref if name_files else f"#page={number}"
    if remarks:
        place += f" ({', '.join(remarks)})"
    if title:
        place += f" {clip(title, thresholds.TITLE_ROOM)}"
    return Entry("hits", f"{place}\n{text}", data | {"section": title, "excerpt": text})
