"""The words shown for a hit: whole sentences where they fit, else the part that matches best."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reader.search.answers import answer_in
from reader.search.searched import FINISHED, Mention, Searched
from reader.search.words.terms import term_count

_TOKEN = re.compile(r"\S+")
_SPACES = re.compile(r"\s+")
_ROW_END = re.compile(r" ?\n+")
_YEARS = re.compile(r"^[^\t\n]{0,40}(?:\t[^\t\n]{0,14}(?:19|20)\d\d\b){2,6}$", re.MULTILINE)
_SLACK = 1.25  # a sentence this much over the room is still given whole
_BRIEF = 80  # characters: so little is followed by the next sentence, whatever it says


@dataclass(frozen=True, order=True)
class _Mark:
    """Something worth showing. Of several with one `key`, only the first counts."""

    start: int
    end: int
    key: int
    weight: float


def excerpt(searched: Searched, sentence: int, weights: Sequence[float], room: int) -> str:
    """About `room` characters around the best sentence of a page."""
    text = _best_text(searched, sentence, weights, room)
    years = _years_above(searched, sentence) if "\t" in text else ""
    return text if years.strip() in text else f"{years}\n{text}"


def _years_above(searched: Searched, sentence: int) -> str:
    """The row that says which years a table's figures are of."""
    page, offset = searched.place(sentence)
    rows = _YEARS.findall(searched.document.pages[page - 1].text, 0, offset)
    return rows[-1] if rows and "\t" in searched.sentence(sentence) else ""


def _best_text(searched: Searched, sentence: int, weights: Sequence[float], room: int) -> str:
    index = searched.index
    page_end = index.page_sentences[index.sentence_pages[sentence] + 1]
    lead = ""
    while sentence in index.parent_of and sentence + 1 < page_end and len(lead) < room / 2:
        # A title is shown beside the excerpt anyway.
        if lead or searched.phrases or not _is_title(searched, sentence):
            lead += searched.sentence(sentence)
        sentence += 1
    text, shift, last = _whole(searched, sentence)
    text, shift = lead + text, len(lead) + shift
    if len(text) > room * _SLACK:
        marks = [] if lead else list(_marks(searched, sentence, weights, shift))
        if marks and (answer := _answer(searched, text)):
            marks.append(_Mark(*answer, -1, max(mark.weight for mark in marks)))
        return _window(text, sorted(marks), room)
    while last + 1 < page_end and not _ends_excerpt(searched, last + 1):
        following = searched.sentence(last + 1)
        answers = not _answer(searched, text) and _answer(searched, following)
        brief = len(text) < min(_BRIEF, room / 2)
        if len(text) + len(following) > room * (_SLACK if answers else 1):
            if brief and (answers or not FINISHED.search(text)):
                return _window(text + following, [], room)
            break
        if not (answers or brief or any(_marks(searched, last + 1, weights, 0))):
            break
        text, last = text + following, last + 1
    return _tidy(text)


def excerpt_around(searched: Searched, mention: Mention, room: int) -> str:
    text, shift, _ = _whole(searched, mention.sentence)
    if len(text) <= room * _SLACK:
        return _tidy(text)
    return _window(text, [_Mark(mention.start + shift, mention.end + shift, 0, 1)], room)


def mentions_at(searched: Searched, sentence: int, positions: Sequence[int]) -> Iterator[Mention]:
    """The characters behind those of the rising `positions` that fall in this sentence."""
    index = searched.index
    position, end = index.sentence_positions[sentence : sentence + 2]
    at, stop = bisect_left(positions, position), bisect_left(positions, end)
    for token in _TOKEN.finditer(searched.sentence(sentence)) if at < stop else ():
        count = term_count(token[0], index.language)
        position += count
        while positions[at] < position:
            # In a script without spaces one token is a whole line, of evenly spread terms.
            step = len(token[0]) / count
            start = token.end() - round(step * (position - positions[at]))
            yield Mention(sentence, start, start + round(step))
            at += 1
            if at == stop:
                return


def _ends_excerpt(searched: Searched, sentence: int) -> bool:
    """A heading does, unless it only labels the rows that follow it."""
    index = searched.index
    if sentence not in index.parent_of:
        return False
    end = min(sentence + 2, index.page_sentences[index.sentence_pages[sentence] + 1])
    in_table = any("\t" in searched.sentence(near) for near in range(sentence, end))
    return not in_table or _is_title(searched, sentence)


def _is_title(searched: Searched, sentence: int) -> bool:
    section = searched.document.section_at(*searched.place(sentence))
    return section is not None and section.start == searched.place(sentence)


def _whole(searched: Searched, sentence: int) -> tuple[str, int, int]:
    """The sentence with its part on another page; where it starts in that; its last piece."""
    text, shift, last = searched.sentence(sentence), 0, sentence
    if searched.runs_on(sentence - 1):
        before = searched.sentence(sentence - 1) + " "
        text, shift = before + text, len(before)
    if searched.runs_on(sentence):
        text, last = f"{text} {searched.sentence(sentence + 1)}", sentence + 1
    return text, shift, last


def _answer(searched: Searched, text: str) -> tuple[int, int] | None:
    asked = searched.query.asked
    return answer_in(text, asked, searched.index.language) if asked else None


def _marks(
    searched: Searched, sentence: int, weights: Sequence[float], shift: int
) -> Iterator[_Mark]:
    for key, (wanted, weight) in enumerate(zip(searched.lookup.wanted, weights, strict=True)):
        for mention in mentions_at(searched, sentence, wanted.positions):
            yield _Mark(mention.start + shift, mention.end + shift, key, weight)
    for mention in searched.phrases_in(sentence, sentence + 1):
        yield _Mark(mention.start + shift, mention.end + shift, -2, sum(weights) + 1)


def _window(text: str, marks: Sequence[_Mark], room: int) -> str:
    """The stretch that holds the weightiest marks, with more text after them than before."""
    best, low, high = 0.0, 0, 0
    for at, first in enumerate(marks):
        inside = {first.key: first}
        for mark in marks[at + 1 :]:
            if mark.end - first.start <= room:
                inside.setdefault(mark.key, mark)
        if (weight := sum(mark.weight for mark in inside.values())) > best:
            best, low, high = weight, first.start, max(mark.end for mark in inside.values())
    spare = max(room - (high - low), 0)
    start = 0 if high <= room else min(low - spare // 3, len(text) - room, low)
    end = start + room
    if start and (space := _SPACES.search(text, start - 1, low)):
        start = space.end()
    elif start:
        start = max(text.rfind(" ", max(start - 30, 0), start) + 1, start - 30)
    if space := _SPACES.search(text, end, end + 30):
        end = space.start()
    return ("…" if start else "") + _tidy(text[start:end]) + ("…" if text[end:].strip() else "")


def _tidy(text: str) -> str:
    """Lines are joined, but the rows of a table keep their ends and their cells."""
    if "\t" not in text:
        return " ".join(text.split())
    tidy = ""
    for line in filter(str.strip, text.split("\n")):
        tidy += f"\n{line}\n" if "\t" in line else " ".join(line.split()) + " "
    return _ROW_END.sub("\n", tidy).strip("\n ")
