"""Hits as a reply shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reader.paging.results import Entry
from reader.phrases import clip
from reader.search.excerpts import excerpt, excerpt_around
from reader.search.ranking import Ranked
from reader.search.searched import Mention, Searched

# In characters, set so that five hits stay under 500 tokens. The first is the one most read.
FIRST_ROOM, OTHER_ROOM, MENTION_ROOM = 320, 140, 150
TITLE_ROOM = 60
ENGLISH = 1.4  # it packs that many more characters into a token


def best_hit(ranked: Ranked, first: bool, several: bool) -> Entry:
    searched = ranked.scores.searched
    room = _room(searched, FIRST_ROOM if first else OTHER_ROOM)
    text = excerpt(searched, ranked.sentence, ranked.scores.weights, room)
    return _hit(searched, ranked.sentence, text, several)


def mention_hits(mentions: Sequence[tuple[Searched, Mention]], several: bool) -> Iterator[Entry]:
    """One each. In text, those that would read the same are shown once, with their count."""
    hits = (
        _hit(s, m.sentence, excerpt_around(s, m, _room(s, MENTION_ROOM)), several)
        for s, m in mentions
    )
    for hit, same in groupby(hits):
        repeats = len(list(same)) - 1
        yield replace(hit, text=f"{hit.text} [{repeats + 1} mentions]") if repeats else hit
        yield from [replace(hit, text="")] * repeats


def _room(searched: Searched, characters: int) -> int:
    return round(characters * (ENGLISH if searched.document.language == "en" else 1))


def _hit(searched: Searched, sentence: int, text: str, several: bool) -> Entry:
    number, offset = searched.place(sentence)
    page = searched.document.pages[number - 1]
    section = searched.document.section_at(number, offset)
    title = section.heading if section else None
    ref = searched.source.ref(page=number)
    data: dict[str, object] = {"file": searched.source.name, "page": number, "ref": ref}
    remarks = []
    if page.label:
        data["label"] = page.label
        remarks.append(f"printed {page.label}")
    if page.state == "ocr":
        data["ocr"] = True
        remarks.append("OCR")
    head = [ref if several else f"#page={number}"]
    if remarks:
        head.append(f"({', '.join(remarks)})")
    if title:
        head.append(clip(title, TITLE_ROOM))
    return Entry("hits", f"{' '.join(head)}\n{text}", data | {"section": title, "excerpt": text})
