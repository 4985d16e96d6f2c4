"""The words shown for a hit: a whole statement where it fits, else the part that matches best."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from reader.language.figures import YEAR
from reader.language.quotes import locate
from reader.search import thresholds
from reader.search.ranking.mentions import mentions_at
from reader.search.ranking.searched import QueryMention, SearchedDocument
from reader.search.ranking.signals import asked_figures
from reader.search.replies.remainders import LIST_ITEM, unit_above
from reader.search.replies.windows import TABLE_ROW, Highlight, cut_to_room

_CLOSED = re.compile(r"[.!?。][\"”’»)\]]*\s*$")
_LEFT_OPEN = re.compile(r"(?:[:;,]|[;,]\s+\w{1,4})\s*$")  # "; and"
# A short label, then two to six cells that each end in a year.
_ROW_OF_YEARS = re.compile(rf"(?m)^[^\t\n]{{0,40}}(?:\t[^\t\n]{{0,14}}{YEAR}\b){{2,6}}$")
_PHRASE_KEY = -1  # of the highlights of quoted phrases; a word's key is its number in the plan


class Excerpt(NamedTuple):
    sentence: int  # the one that it is about
    text: str  # as it stands in the document
    header: str = ""  # of the table that it is a row of, under the table's unit


def excerpt_of_hit(
    searched: SearchedDocument, sentence: int, weights: Sequence[float], room: int, fill: bool
) -> Excerpt:
    """About `room` characters around the best sentence of a page.

    The answer is often beside that sentence. With `fill`, its neighbours take the room left.
    """
    first, main = _below_headings(searched, _answering_row(searched, sentence, weights), room)
    if first == main and _continues(searched, main - 1):
        first -= 1
    passage = _Passage(searched, first, main, room, fill)
    passage.grow()
    highlights = []
    if passage.is_too_long():
        shift = passage.offset_of(main)
        highlights = sorted(_highlights(searched, main, weights, shift))
        highlights = highlights or [Highlight(shift, shift)]
    shown = cut_to_room(searched, passage.first, passage.text, highlights, room)
    shown = _with_ellipses(searched, passage, shown)
    return Excerpt(main, shown, _above_rows(searched, passage, main, shown))


def excerpt_of_mentions(
    searched: SearchedDocument, first: QueryMention, last: QueryMention, room: int
) -> Excerpt:
    """The sentence of these mentions, or about `room` characters around them."""
    room += last.start - first.start
    sentences = searched.whole_sentence(first.sentence)
    passage = _Passage(searched, sentences[0], sentences[-1], room, fill=False)
    highlights = []
    if passage.is_too_long():
        shift = passage.offset_of(first.sentence)
        highlights = [Highlight(first.start + shift, last.end + shift)]
    return Excerpt(
        first.sentence, cut_to_room(searched, passage.first, passage.text, highlights, room)
    )


class _NextSentence(NamedTuple):
    """The sentence that could be added to a passage."""

    text: str
    brings_figure: bool  # it has the kind of figure asked for, and the passage has none yet
    follows_little: bool  # the passage is too brief to stand alone


class _Passage:
    """The sentences from `first` to `last`, of which an excerpt is cut."""

    def __init__(
        self, searched: SearchedDocument, first: int, last: int, room: int, fill: bool
    ) -> None:
        self.first, self.last = first, last
        self._searched, self._room, self._fill = searched, room, fill
        self._pieces = [_piece(searched, sentence) for sentence in range(first, last + 1)]
        self.text = "".join(self._pieces)
        self._in_list = False  # a sentence has ended in a colon

    def is_too_long(self) -> bool:
        return not self._has_room_for("", thresholds.ROOM_SLACK)

    def offset_of(self, sentence: int) -> int:
        return sum(map(len, self._pieces[: sentence - self.first]))

    def grow(self) -> None:
        """Takes what completes its statement, then a sentence that leads in, then what helps."""
        may_lead_in = self._fill
        while not self.is_too_long():
            self._in_list = self._in_list or self._pieces[-1].rstrip().endswith(":")
            following = self._next_sentence()
            if following and self._needs(following):
                self._append(following.text)
                continue
            if may_lead_in:
                may_lead_in = False
                self._take_lead_in()
            if not (following and self._fits(following) and self._gains_by(following)):
                return
            self._append(following.text)

    def _next_sentence(self) -> _NextSentence | None:
        searched, sentence = self._searched, self.last + 1
        if not _may_follow(searched, sentence):
            return None
        with_figure = asked_figures(searched).in_sentences.keys()
        lacks_figure = with_figure.isdisjoint(range(self.first, sentence))
        return _NextSentence(
            _piece(searched, sentence),
            brings_figure=lacks_figure and sentence in with_figure,
            follows_little=len(self.text) < min(thresholds.BRIEF_EXCERPT, self._room / 2),
        )

    def _needs(self, following: _NextSentence) -> bool:
        """Whether the passage is incomplete without the sentence, whatever room that takes."""
        if _continues(self._searched, self.last):
            return True
        if self._in_list:
            return bool(LIST_ITEM.match(following.text))
        return following.follows_little and following.brings_figure

    def _fits(self, following: _NextSentence) -> bool:
        slack = thresholds.ROOM_SLACK if following.brings_figure else 1
        return self._has_room_for(following.text, slack)

    def _gains_by(self, following: _NextSentence) -> bool:
        """Whether the sentence may help to answer, or fills room without straying from a list."""
        if following.brings_figure or _has_query_word(self._searched, self.last + 1):
            return True
        if self._in_list:
            return self._fill and bool(TABLE_ROW.search(following.text))
        return self._fill or following.follows_little

    def _take_lead_in(self) -> None:
        searched, before = self._searched, self.first - 1
        if not _leads_in(searched, before):
            return
        if self._has_room_for(searched.sentence(before), thresholds.ROOM_SLACK):
            self.first = before
            self._pieces.insert(0, _piece(searched, before))
            self.text = self._pieces[0] + self.text

    def _append(self, text: str) -> None:
        self.last += 1
        self._pieces.append(text)
        self.text += text

    def _has_room_for(self, text: str, slack: float) -> bool:
        return len(self.text) + len(text) <= self._room * slack


def _with_ellipses(searched: SearchedDocument, passage: _Passage, shown: str) -> str:
    """The shown text, marked where its statement began earlier or goes on."""
    if _continues(searched, passage.first - 1) and not shown.startswith(("…", "[")):
        shown = f"…{shown}"
    if _continues(searched, passage.last) and not shown.endswith(("…", "]")):
        shown += "…"
    return shown


def _above_rows(searched: SearchedDocument, passage: _Passage, main: int, shown: str) -> str:
    """The unit and the header of the table whose rows are shown, where they are not shown too."""
    rows = (row for row in range(main, passage.last + 1) if _is_row(searched, row))
    if (row := next(rows, None)) is None:
        return ""
    header, unit = _table_header(searched, main), unit_above(searched, row)
    lines = (header,) if unit in header else (unit, header)
    return "\n".join(line for line in lines if line.strip() not in shown)


def _answering_row(searched: SearchedDocument, sentence: int, weights: Sequence[float]) -> int:
    """The sentence itself or, if it is a table's header, the row that has the other words."""
    if searched.phrases or not _is_header_row(searched, sentence):
        return sentence
    other_words = [
        (postings.in_sentences, weight)
        for postings, weight in zip(searched.postings, weights, strict=True)
        if sentence not in postings.in_sentences
    ]

    def weight_of(row: int) -> float:
        return sum(weight for sentences, weight in other_words if row in sentences)

    on_page = searched.index.sentences_on(searched.index.sentence_pages[sentence])
    return max(takewhile(partial(_is_row, searched), range(sentence, on_page.stop)), key=weight_of)


def _is_header_row(searched: SearchedDocument, sentence: int) -> bool:
    """Whether the sentence is a table's first row, and names its columns by words or years."""
    if not _is_row(searched, sentence) or _is_row(searched, sentence - 1):
        return False
    text = searched.sentence(sentence)
    return bool(_ROW_OF_YEARS.match(text)) or not any(map(str.isdigit, text))


def _is_row(searched: SearchedDocument, sentence: int) -> bool:
    return sentence >= 0 and bool(TABLE_ROW.search(searched.sentence(sentence)))


def _below_headings(searched: SearchedDocument, sentence: int, room: int) -> tuple[int, int]:
    """Where the excerpt starts, and the first sentence from there that is no heading.

    Headings take half the room at most. A section's title takes none: it is shown beside the hit.
    """
    if sentence not in searched.index.heading_set or _table_header(searched, sentence):
        return sentence, sentence
    first, heading_length = sentence, 0
    for heading in _headings_from(searched, sentence):
        if heading_length >= room / 2:
            break
        sentence = heading + 1
        if not heading_length and _may_be_left_out(searched, heading):
            first = sentence
        else:
            heading_length += len(searched.sentence(heading))
    return first, sentence


def _headings_from(searched: SearchedDocument, sentence: int) -> Iterator[int]:
    """The run of headings and blank lines that starts here, as far as text may follow them.

    A heading at the foot of a page has its text on the next, but none in the next section.
    """
    page, offset = searched.place(sentence)
    section = searched.document.section_at(page, offset)
    last_page = min(page + 1, searched.body_pages)
    end = (last_page + 1, 0)
    if section:
        end = min(end, section.end)
    for heading in range(sentence, searched.index.sentence_count - 1):
        is_heading = heading in searched.index.heading_set or _is_blank(searched, heading)
        if not is_heading or searched.place(heading + 1) >= end:
            return
        yield heading


def _may_be_left_out(searched: SearchedDocument, heading: int) -> bool:
    """Whether the line is blank, or is a section's title and cannot hold a quoted phrase."""
    return _is_blank(searched, heading) or (not searched.phrases and _is_title(searched, heading))


def _is_blank(searched: SearchedDocument, sentence: int) -> bool:
    return not searched.sentence(sentence).strip("# \n")


def _is_title(searched: SearchedDocument, sentence: int) -> bool:
    """Whether a section of the outline starts with this sentence."""
    section = searched.document.section_at(*searched.place(sentence))
    return section is not None and section.start == searched.place(sentence)


def _has_query_word(searched: SearchedDocument, sentence: int) -> bool:
    return any(sentence in postings.in_sentences for postings in searched.postings)


def _leads_in(searched: SearchedDocument, sentence: int) -> bool:
    """Whether the sentence has a query word, and is whole prose of the next one's passage."""
    index = searched.index
    return (
        _has_query_word(searched, sentence)
        and index.sentence_pages[sentence] == index.sentence_pages[sentence + 1]
        and index.heading_set.isdisjoint((sentence, sentence + 1))
        and not _continues(searched, sentence - 1)
        and not _is_row(searched, sentence)
    )


def _piece(searched: SearchedDocument, sentence: int) -> str:
    """A sentence's text, with a line break after the last of a page."""
    text, index = searched.sentence(sentence), searched.index
    ends_page = sentence + 1 == index.page_sentences[index.sentence_pages[sentence] + 1]
    return f"{text}\n" if ends_page else text


def _continues(searched: SearchedDocument, sentence: int) -> bool:
    """Whether this sentence and the next are one statement, cut by a page, a line or a colon."""
    index, following = searched.index, sentence + 1
    if not 0 < following < index.sentence_count or sentence in index.heading_set:
        return False
    pages_apart = index.sentence_pages[following] - index.sentence_pages[sentence]
    if pages_apart > 1 or (pages_apart and searched.in_margin(following)):
        return False
    text = searched.sentence(sentence)
    tail = text[-thresholds.SENTENCE_TAIL :]
    if _CLOSED.search(tail) or text.isspace() or TABLE_ROW.search(text):
        return False
    goes_on_in_lower_case = searched.sentence(following)[:1].islower()
    return goes_on_in_lower_case or bool(_LEFT_OPEN.search(tail)) or searched.runs_on(sentence)


def _may_follow(searched: SearchedDocument, sentence: int) -> bool:
    """Whether an excerpt may go on to this sentence.

    A page's end stops it, unless it cuts a statement. So does a heading, unless it is the item of
    a list or only labels rows.
    """
    index = searched.index
    if sentence >= index.sentence_count:
        return False
    if index.sentence_pages[sentence] != index.sentence_pages[sentence - 1]:
        return _continues(searched, sentence - 1) and not _is_title(searched, sentence)
    if sentence not in index.heading_set:
        return True
    return _continues(searched, sentence - 1) or _labels_rows(searched, sentence)


def _labels_rows(searched: SearchedDocument, heading: int) -> bool:
    """Whether a line that looks like a heading is a table's row, or stands just above one."""
    with_next = range(heading, min(heading + 2, searched.index.sentence_count))
    in_table = any(_is_row(searched, sentence) for sentence in with_next)
    return in_table and not _is_title(searched, heading)


def _table_header(searched: SearchedDocument, sentence: int) -> str:
    """The row that says which years a table's figures are of, or else the table's first row."""
    if not _is_row(searched, sentence):
        return ""
    page, offset = searched.place(sentence)
    text = searched.document.pages[page - 1].text
    if rows_of_years := _ROW_OF_YEARS.findall(text, 0, offset):
        return str(rows_of_years[-1])
    lines_above = text[: text.rfind("\n", 0, offset) + 1].splitlines()
    rows_above = list(takewhile(TABLE_ROW.search, reversed(lines_above)))
    header = rows_above[-1] if rows_above else ""
    return header if len(header) <= thresholds.LONGEST_TABLE_HEADER else ""


def _highlights(
    searched: SearchedDocument, sentence: int, weights: Sequence[float], shift: int
) -> Iterator[Highlight]:
    """What is worth showing of a sentence that starts at `shift` in the excerpt's text.

    The figure asked for weighs as much as the weightiest word, and a phrase more than all words.
    So does a wording that stands there word for word.
    """
    weighted = [*zip(searched.postings, weights, strict=True)]
    weighted.append((asked_figures(searched), max(weights, default=0)))
    for key, (postings, weight) in enumerate(weighted):
        for mention in mentions_at(searched, sentence, postings):
            yield Highlight(mention.start + shift, mention.end + shift, key, weight)
    phrases = searched.phrases_in(range(sentence, sentence + 1))
    spans = [(phrase.start, phrase.end) for phrase in phrases]
    for wording in searched.query.wordings:
        if len(wording.words) > 1:
            spans += locate(searched.sentence(sentence), wording.text)
    for start, end in spans:
        yield Highlight(start + shift, end + shift, _PHRASE_KEY, sum(weights) + 1)
