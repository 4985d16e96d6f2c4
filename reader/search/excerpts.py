"""The words shown for a hit: a whole statement where it fits, else the part that matches best."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from reader.search import signals
from reader.search.mentions import mentions_at
from reader.search.searched import Mention, Searched
from reader.search.windows import ROW, Mark, cut

_CLOSED = re.compile(r"[.!?。][\"”’»)\]]*\s*$")
_OPEN = re.compile(r"(?:[:;,]|[;,]\s+\w{1,4})\s*$")  # "; and"
_ITEM = re.compile(r"\s*(?:[-–•*·]|\(?(?:[a-z]|[ivx]{1,5}|\d\d?)[.)])\s")
_YEARS = re.compile(r"^[^\t\n]{0,40}(?:\t[^\t\n]{0,14}(?:19|20)\d\d\b){2,6}$", re.MULTILINE)
_SLACK = 1.25  # a statement this much over the room is still given whole
_BRIEF = 80  # characters: so little is followed by the next sentence, whatever it says
_LONGEST_HEADER = 200


class Excerpt(NamedTuple):
    sentence: int  # the one that it is about
    text: str  # as it stands in the document
    header: str = ""  # of the table that it is a row of


def excerpt(
    searched: Searched, sentence: int, weights: Sequence[float], room: int, fill: bool
) -> Excerpt:
    """About `room` characters around the best sentence of a page.

    The answer is often beside that sentence. With `fill`, its neighbours take the room left.
    """
    first, main = _below_headings(searched, _row_under(searched, sentence, weights), room)
    if first == main and _continues(searched, main - 1, main):
        first -= 1
    last, figures = main, signals.figures(searched).in_sentences
    pieces = {number: _piece(searched, number) for number in range(first, main + 1)}
    length = sum(map(len, pieces.values()))
    listing, may_lead = False, fill
    while length <= room * _SLACK:
        following = _piece(searched, last + 1) if _may_follow(searched, last + 1) else ""
        listing = listing or pieces[last].rstrip().endswith(":")
        answers = last + 1 in figures and figures.keys().isdisjoint(pieces)
        brief = length < min(_BRIEF, room / 2)
        needed = following and (
            _continues(searched, last, last + 1)
            or (_ITEM.match(following) if listing else brief and answers)
        )
        if may_lead and not needed:
            may_lead = False
            if (
                _leads_in(searched, first)
                and length + len(searched.sentence(first - 1)) <= room * _SLACK
            ):
                first -= 1
                pieces = {first: _piece(searched, first), **pieces}
                length += len(pieces[first])
        fits = following and length + len(following) <= room * (_SLACK if answers else 1)
        useful = answers or _matches(searched, last + 1) or ((fill or brief) and not listing)
        if not (needed or (fits and (useful or (ROW.search(following) and fill)))):
            break
        last += 1
        pieces[last], length = following, length + len(following)
    text, marks = "".join(pieces.values()), []
    if length > room * _SLACK:
        shift = sum(len(pieces[number]) for number in range(first, main))
        marks = sorted(_marks(searched, main, weights, shift)) or [Mark(shift, shift, 0, 1)]
    shown = cut(searched, first, text, marks, room)
    if _continues(searched, first - 1, first) and not shown.startswith(("…", "[")):
        shown = f"…{shown}"
    if _continues(searched, last, last + 1) and not shown.endswith(("…", "]")):
        shown += "…"
    header = _header(searched, main)
    return Excerpt(main, shown, "" if header.strip() in shown else header)


def excerpt_around(searched: Searched, mention: Mention, room: int) -> Excerpt:
    main = mention.sentence
    first, last = main - searched.runs_on(main - 1), main + searched.runs_on(main)
    text = "".join(_piece(searched, number) for number in range(first, last + 1))
    shift = len(_piece(searched, first)) if first < main else 0
    marks = [Mark(mention.start + shift, mention.end + shift, 0, 1)] * (len(text) > room * _SLACK)
    return Excerpt(main, cut(searched, first, text, marks, room))


def _row_under(searched: Searched, sentence: int, weights: Sequence[float]) -> int:
    """A table's first row names the column. The answer is in the row that has the other words."""
    text = searched.sentence(sentence)
    names = ROW.search(text) and (_YEARS.match(text) or not any(map(str.isdigit, text)))
    if searched.phrases or not names or _is_row(searched, sentence - 1):
        return sentence
    others = [
        (found.in_sentences, weight)
        for found, weight in zip(searched.found, weights, strict=True)
        if sentence not in found.in_sentences
    ]
    end = searched.index.page_sentences[searched.place(sentence)[0]]
    rows = takewhile(partial(_is_row, searched), range(sentence, end))
    return max(rows, key=lambda row: sum(weight for own, weight in others if row in own))


def _is_row(searched: Searched, sentence: int) -> bool:
    return sentence >= 0 and bool(ROW.search(searched.sentence(sentence)))


def _below_headings(searched: Searched, sentence: int, room: int) -> tuple[int, int]:
    """Where the excerpt starts, and the first sentence that is no heading."""
    index = searched.index
    first, lead = sentence, 0
    if sentence not in index.heading_set or _header(searched, sentence):
        return sentence, sentence
    # A heading at the foot of a page has its text on the next, but none in the next section.
    section = searched.document.section_at(*searched.place(sentence))
    end = min((searched.place(sentence)[0] + 2, 0), section.end if section else (math.inf, 0))
    last = len(index.sentence_offsets) - 1
    while sentence < last and lead < room / 2 and searched.place(sentence + 1) < end:
        blank = not searched.sentence(sentence).strip("# \n")
        if not (blank or sentence in index.heading_set):
            break
        titles = not lead and (blank or (not searched.phrases and _is_title(searched, sentence)))
        sentence += 1
        if titles:  # it is shown beside the excerpt anyway
            first = sentence
        else:
            lead += len(searched.sentence(sentence - 1))
    return first, sentence


def _matches(searched: Searched, sentence: int) -> bool:
    return any(sentence in found.in_sentences for found in searched.found)


def _leads_in(searched: Searched, sentence: int) -> bool:
    """Whether the sentence before is of the same passage, and has a word of the query."""
    index, before = searched.index, sentence - 1
    return (
        _matches(searched, before)
        and index.sentence_pages[before] == index.sentence_pages[sentence]
        and index.heading_set.isdisjoint((before, sentence))
        and not _continues(searched, before - 1, before)
        and not _is_row(searched, before)
    )


def _piece(searched: Searched, sentence: int) -> str:
    text = searched.sentence(sentence)
    page = searched.index.sentence_pages[sentence]
    return text + "\n" * (sentence + 1 == searched.index.page_sentences[page + 1])


def _continues(searched: Searched, before: int, after: int) -> bool:
    """Whether the two are one statement, which a page's end, a line's or a colon has cut."""
    if (
        before < 0
        or after == len(searched.index.sentence_offsets)
        or before in searched.index.heading_set
    ):
        return False
    if searched.index.sentence_pages[after] > searched.index.sentence_pages[before] + 1:
        return False
    text = searched.sentence(before)
    if _CLOSED.search(text[-12:]) or text.isspace() or ROW.search(text):
        return False
    lower = searched.sentence(after)[:1].islower()
    return lower or bool(_OPEN.search(text[-12:])) or searched.runs_on(before)


def _may_follow(searched: Searched, sentence: int) -> bool:
    """A heading ends an excerpt, unless it only labels rows or is the item of a list."""
    index = searched.index
    if sentence >= len(index.sentence_offsets):
        return False
    if index.sentence_pages[sentence] != index.sentence_pages[sentence - 1]:
        return _continues(searched, sentence - 1, sentence) and not _is_title(searched, sentence)
    if sentence not in index.heading_set:
        return True
    near = range(sentence, min(sentence + 2, len(index.sentence_offsets)))
    in_table = any(_is_row(searched, number) for number in near)
    listed = _continues(searched, sentence - 1, sentence)
    return listed or (in_table and not _is_title(searched, sentence))


def _is_title(searched: Searched, sentence: int) -> bool:
    section = searched.document.section_at(*searched.place(sentence))
    return section is not None and section.start == searched.place(sentence)


def _header(searched: Searched, sentence: int) -> str:
    """The row that says which years a table's figures are of, or else the table's first row."""
    if not _is_row(searched, sentence):
        return ""
    page, offset = searched.place(sentence)
    text = searched.document.pages[page - 1].text
    if years := _YEARS.findall(text, 0, offset):
        return str(years[-1])
    header = ""
    for line in reversed(text[: text.rfind("\n", 0, offset) + 1].splitlines()):
        if not ROW.search(line):
            break
        header = line
    return header if len(header) <= _LONGEST_HEADER else ""


def _marks(
    searched: Searched, sentence: int, weights: Sequence[float], shift: int
) -> Iterator[Mark]:
    weighed = [*zip(searched.found, weights, strict=True)]
    weighed.append((signals.figures(searched), max(weights, default=0)))
    for key, (found, weight) in enumerate(weighed):
        for mention in (
            mentions_at(searched, sentence, found) if sentence in found.in_sentences else ()
        ):
            yield Mark(mention.start + shift, mention.end + shift, key, weight)
    for mention in searched.phrases_in(sentence, sentence + 1):
        yield Mark(mention.start + shift, mention.end + shift, -1, sum(weights) + 1)
