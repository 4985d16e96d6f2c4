"""The items inside a clause: "(c)", "(ii)", "b.", and the numbered paragraphs of a law."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_lowercase
from typing import Literal, NamedTuple

from reader.facts.clauses.divisions import COUNTED
from reader.facts.thresholds import DEEPEST_ITEM, LONGEST_ITEM_INDENT
from reader.language import languages, pattern
from reader.language.divisions import ANY_WORD, read_roman
from reader.language.number_words import read_words
from reader.language.quotes import Span
from reader.pages.numbering import CITED_NUMBER

_NAME = r"\d{1,2}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}|aa|bb|cc|dd|ee|ff|gg|hh"
_MARK = re.compile(
    rf"(?m)(?<!\S)(?:\((?P<round>{_NAME})\))+?(?=[\s(“\"A-Z\[])"  # (a)
    rf"|(?<=\))\((?P<chained>{_NAME})\)(?=\s)"  # the (i) of (a)(i)
    rf"|^[ \t*>-]{{0,{LONGEST_ITEM_INDENT}}}"
    rf"(?:(?P<line>{_NAME})[.)](?=\s)|(?P<bare>\d\d?|[¹²³⁴-⁹])(?= [A-ZÀ-Þ]))"  # a. or 2
)
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹", "123456789")
_LIST = rf"(?:\s?\(\w{{1,6}}\),?(?:\s(?:{pattern('LISTING')}|{pattern('UP_TO')}))?){{0,6}}"
_CITED_BEFORE = re.compile(
    rf"(?i)(?<!\w)(?:{ANY_WORD}|{pattern('ITEM_WORDS')})"
    rf"(?:\s{{1,2}}(?-i:{CITED_NUMBER}))?{_LIST}\s*\Z"
)
_CITED_BEFORE_REACH = 60  # characters
_CITED_AFTER = re.compile(rf"{_LIST}\s{pattern('HEREIN')}\b")
_ENDED = re.compile(
    rf"(?:[.:;!?\]][\"”»)*]*|[a-z]\.\d{{1,3}}|[;,]\s{pattern('LISTING')}|\n|\A)\s*\Z"
)
_ENDED_REACH = 14  # characters
_WORD_BREAK = re.compile(r"[\s-]")
_WORD_REACH = 20  # characters
_PATH_STEP = re.compile(
    rf"\s?\((\w{{1,6}})\)|\s([a-z])\)|\.([a-z])\b\)?"
    rf"|,?\s{{1,2}}(?i:{pattern('ITEM_WORDS')})\s?({_NAME})\b\)?"
)

ItemPath = tuple[str, ...]
"""The names of an item and of those around it, from the outermost: ("b", "ii")."""


class ListStyle(NamedTuple):
    """What the marks of one list have in common."""

    form: str  # "round" for "(a)", "line" for "a." and "a)", "bare" for a law's "2"
    counter: Literal["digit", "letter", "roman"]
    upper: bool = False


@dataclass
class ClauseItem:
    name: str  # "c"
    start: int
    mark_end: int
    end: int
    depth: int  # from 0
    style: ListStyle
    count: int  # its place in its list, from 1
    apart: bool  # it opens a paragraph, and does not run on inside a sentence

    @property
    def is_lettered_paragraph(self) -> bool:
        return self.apart and self.style == ListStyle("round", "letter")


class _ItemMark(NamedTuple):
    name: str
    start: int
    end: int
    form: str
    apart: bool


class _Position(NamedTuple):
    """Where a mark stands among a clause's lists."""

    depth: int
    style: ListStyle
    place: int  # in its list, from 1


def read_path(text: str, start: int) -> tuple[ItemPath, int]:
    """The item that is named from `start` on, as "(b)(ii)" or " al. 2 let. b", and the end."""
    names = []
    while step := _PATH_STEP.match(text, start):
        names.append(step[step.lastindex or 0])
        start = step.end()
    return tuple(names), start


def write_path(names: Iterable[str]) -> str:
    """The names as a citation has them: "(b)(ii)"."""
    return "".join(f"({name})" for name in names)


def find_item(items: Sequence[ClauseItem], path: ItemPath) -> list[ClauseItem]:
    """An item for each name of the path, as far as they exist. A path may skip a level."""
    found: list[ClauseItem] = []
    for name in path:
        named = [item for item in items if item.name == name]
        named = named or [item for item in items if item.name.lower() == name.lower()]
        if not named:
            break
        outer = min(named, key=lambda item: (not item.apart, item.depth))
        found.append(outer)
        items = [item for item in items if outer.start < item.start < outer.end]
    return found


def list_items(text: str, clause: Span) -> list[ClauseItem]:
    """A clause's items: the marks that open a list or go on with one, as mentions seldom do."""
    _, clause_end = clause
    marks = list(_marks(text, clause))
    items: list[ClauseItem] = []
    unclosed: list[ClauseItem] = []  # the current item of each list, from the outermost
    for mark, following in zip_longest(marks, marks[1:]):
        if not (position := _position(mark, following, unclosed)):
            continue
        for closed in unclosed[position.depth :]:
            closed.end = mark.start
        item = ClauseItem(mark.name, mark.start, mark.end, clause_end, *position, mark.apart)
        unclosed[position.depth :] = [item]
        items.append(item)
    # A lone "1" or "A." is as likely a quantity or an initial.
    lists = {item.style for item in items if item.count > 1}
    return [item for item in items if item.style in lists or item.style.form == "round"]


def opens_paragraph(text: str, start: int, floor: int = 0) -> bool:
    """Whether what precedes `start`, back to `floor` at most, ends a sentence or a list's item."""
    return bool(_ENDED.search(text[max(floor, start - _ENDED_REACH) : start].removesuffix("\n")))


def _marks(text: str, clause: Span) -> Iterator[_ItemMark]:
    """All in the clause that may mark an item."""
    clause_start, clause_end = clause
    below_heading = text.find("\n", clause_start, clause_end) + 1
    previous_end = -1
    for match in _MARK.finditer(text, clause_start, clause_end):
        form = match.lastgroup or ""
        name, start = match[form].translate(_SUPERSCRIPTS), match.start(form)
        if form in ("round", "chained"):
            start -= len("(")
        if start == clause_start and name.isdigit():  # the clause's own number
            continue
        line = _line_headed(text, start, clause_start)
        after_a_stop = line is not None and opens_paragraph(text, line, clause_start)
        apart = after_a_stop or line == below_heading
        mark = _ItemMark(name, start, match.end(), form.replace("chained", "round"), apart)
        if form == "chained":
            is_mark = start == previous_end
        else:
            is_mark = after_a_stop or not _is_mention(text, mark, clause_start)
        if is_mark and not _is_quantity(text, mark):
            previous_end = mark.end
            yield mark


def _line_headed(text: str, start: int, floor: int) -> int | None:
    """Where the line starts, if only an indent or a bullet precedes `start` on it."""
    line = max(text.rfind("\n", floor, start) + 1, floor)
    is_indent = start - line <= LONGEST_ITEM_INDENT and not text[line:start].strip(" \t*>-")
    return line if is_indent else None


def _is_quantity(text: str, mark: _ItemMark) -> bool:
    """Whether a number without dot or bracket counts something, on a line that wrapped there."""
    if mark.form != "bare":
        return False
    return not (mark.apart or mark.name == "1") or bool(COUNTED.match(text, mark.end))


def _is_mention(text: str, mark: _ItemMark, clause_start: int) -> bool:
    """Whether the mark is like those in "clause (b)", "(b) above" and "one (1) year"."""
    floor = max(clause_start, mark.start - _CITED_BEFORE_REACH)
    cited = _CITED_BEFORE.search(text, floor, mark.start)
    is_heading = cited and cited.start() <= clause_start + len("## ")  # "Section 4 (a) The …"
    if (cited and not is_heading) or _CITED_AFTER.match(text, mark.end):
        return True
    if not mark.name.isdigit():
        return False
    before = text[max(clause_start, mark.start - _WORD_REACH) : mark.start]
    return _ends_in_spelled_number(before) or bool(COUNTED.match(text, mark.end))


def _ends_in_spelled_number(text: str) -> bool:
    word = _WORD_BREAK.split(text.rstrip())[-1].lower()
    return any(read_words(word, language) is not None for language in languages())


def _position(
    mark: _ItemMark, following: _ItemMark | None, unclosed: list[ClauseItem]
) -> _Position | None:
    """The list that the mark goes on with or opens; None if it fits none."""
    counts = _counts(mark)
    opened = next((style for style, count in counts.items() if count == 1), None)
    # After "(h)", an "(i)" is a letter unless "(ii)" follows.
    if opened and following and (mark.name.lower(), following.name.lower()) == ("i", "ii"):
        return _Position(len(unclosed), opened, 1)
    if position := _continued(mark, counts, unclosed, step=1):
        return position
    if opened:
        # A list inside a sentence ends where another of its style opens.
        ended = (item.depth for item in unclosed if item.style in counts and not item.apart)
        return _Position(min(next(ended, len(unclosed)), DEEPEST_ITEM), opened, 1)
    # A paragraph may follow one that was struck out.
    return _continued(mark, counts, unclosed, step=2) if mark.apart else None


def _continued(
    mark: _ItemMark, counts: dict[ListStyle, int], unclosed: list[ClauseItem], step: int
) -> _Position | None:
    """The position in an unclosed list whose last item is `step` before the mark."""
    lists = [item for item in unclosed if counts.get(item.style) == item.count + step]
    if not lists:
        return None
    last = max(lists, key=lambda item: (item.apart == mark.apart, item.depth))
    return _Position(last.depth, last.style, last.count + step)


def _counts(mark: _ItemMark) -> dict[ListStyle, int]:
    """What the mark counts as in each style that it may have: "(i)" is the ninth or the first."""
    name, upper = mark.name, mark.name.isupper()
    if name.isdigit():
        return {ListStyle(mark.form, "digit"): int(name)}
    counts = {}
    if len(set(name)) == 1:  # after "z" comes "aa"
        rounds = len(ascii_lowercase) * (len(name) - 1)
        letter = ascii_lowercase.index(name[0].lower()) + 1
        counts[ListStyle(mark.form, "letter", upper)] = rounds + letter
    if name[0] in "ivxIVX" and (roman := read_roman(name.upper())):
        counts[ListStyle(mark.form, "roman", upper)] = roman
    return counts
