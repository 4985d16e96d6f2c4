"""The items inside a clause: "(c)", "(ii)", "b.", and the numbered paragraphs of a law."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reader.facts.divisions import COUNTED, NUMBER
from reader.language import languages, pattern
from reader.language.divisions import ANY_WORD, read_roman
from reader.language.number_words import read_words
from reader.language.quotes import Span

DEEPEST = 6

_NAME = r"\d{1,2}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}|aa|bb|cc|dd|ee|ff|gg|hh"
_MARK = re.compile(
    rf"(?m)(?<!\S)(?:\((?P<round>{_NAME})\))+?(?=[\s(“\"A-Z\[])"
    rf"|(?<=\))\((?P<chained>{_NAME})\)(?=\s)"
    rf"|^[ \t*>-]{{0,9}}(?:(?P<line>{_NAME})[.)](?=\s)|(?P<bare>\d\d?|[¹²³⁴-⁹])(?= [A-ZÀ-Þ]))"
)
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹", "123456789")
_LIST = rf"(?:\s?\(\w{{1,6}}\),?(?:\s(?:{pattern('LISTING')}|{pattern('UP_TO')}))?){{0,6}}"
_CITED_BEFORE = re.compile(
    rf"(?i)(?<!\w)(?:{ANY_WORD}|{pattern('ITEM_WORDS')})(?:\s{{1,2}}(?-i:{NUMBER}))?{_LIST}\s*\Z"
)
_CITED_AFTER = re.compile(rf"{_LIST}\s{pattern('HEREIN')}\b")
_ENDED = re.compile(
    rf"(?:[.:;!?\]][\"”»)*]*|[a-z]\.\d{{1,3}}|[;,]\s{pattern('LISTING')}|\n|\A)\s*\Z"
)
_STEP = re.compile(
    rf"\s?\((\w{{1,6}})\)|\s([a-z])\)|\.([a-z])\b\)?"
    rf"|,?\s{{1,2}}(?i:{pattern('ITEM_WORDS')})\s?({_NAME})\b\)?"
)


@dataclass
class Item:
    name: str  # "c"
    start: int
    body: int  # where its mark ends
    end: int
    depth: int  # from 0
    style: str
    count: int
    apart: bool  # it opens a paragraph


class _Mark(NamedTuple):
    name: str
    start: int
    end: int
    form: str
    apart: bool


def read_steps(text: str, start: int) -> tuple[list[str], int]:
    """The items that are named from `start` on, as in "(b)(ii)" or " al. 2 let. b", and the end."""
    steps = []
    while step := _STEP.match(text, start):
        steps.append(step[step.lastindex or 0])
        start = step.end()
    return steps, start


def find_item(items: Sequence[Item], steps: Sequence[str]) -> list[Item]:
    """An item for each step, as far as they exist. A step may skip a level."""
    path: list[Item] = []
    for step in steps:
        named = [item for item in items if item.name == step]
        named = named or [item for item in items if item.name.lower() == step.lower()]
        if not named:
            break
        path.append(found := min(named, key=lambda item: (not item.apart, item.depth)))
        items = [item for item in items if found.start < item.start < found.end]
    return path


def list_items(text: str, clause: Span) -> list[Item]:
    """A mark counts if it opens a list or goes on with one, which a mention of it seldom does."""
    marks = list(_marks(text, clause))
    items: list[Item] = []
    unclosed: list[Item] = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if not (placed := _place(mark, following, unclosed)):
            continue
        depth, style, count = placed
        for closed in unclosed[depth:]:
            closed.end = mark.start
        item = Item(mark.name, mark.start, mark.end, clause[1], depth, style, count, mark.apart)
        unclosed[depth:] = [item]
        items.append(item)
    # A lone "1" or "A." is as likely a quantity or an initial.
    lists = {item.style for item in items if item.count > 1}
    return [item for item in items if item.style in lists or item.style.startswith("round")]


def opens_paragraph(text: str, start: int, floor: int = 0) -> bool:
    """Whether what precedes `start`, back to `floor` at most, ends a sentence or a list's item."""
    return bool(_ENDED.search(text[max(floor, start - 14) : start].removesuffix("\n")))


def _marks(text: str, clause: Span) -> Iterator[_Mark]:
    first, last = clause
    heading_end = text.find("\n", first, last) + 1
    previous = -1
    for match in _MARK.finditer(text, first, last):
        form = match.lastgroup or ""
        name, start = match[form].translate(_SUPERSCRIPTS), match.start(form)
        start -= form in ("round", "chained")
        if start == first and name.isdigit():  # the clause's own number
            continue
        line = max(text.rfind("\n", first, start) + 1, first)
        heads_line = start - line < 10 and not text[line:start].strip(" \t*>-")
        ended = heads_line and opens_paragraph(text, line, first)
        apart = ended or (heads_line and line == heading_end)
        if form == "chained":
            if start != previous:
                continue
        elif not ended and _is_mention(match, start, first):
            continue
        if form == "bare" and (not (apart or name == "1") or COUNTED.match(text, match.end())):
            continue
        previous = match.end()
        yield _Mark(name, start, match.end(), form.replace("chained", "round"), apart)


def _is_mention(match: re.Match[str], start: int, first: int) -> bool:
    text = match.string
    cited = _CITED_BEFORE.search(text, max(first, start - 60), start)
    if (cited and cited.start() > first + 3) or _CITED_AFTER.match(text, match.end()):
        return True
    if not match[match.lastgroup or 0].isdigit():
        return False
    word = "".join(re.split(r"[\s-]", text[max(first, start - 20) : start].rstrip())[-1:]).lower()
    spelt = any(read_words(word, language) is not None for language in languages())
    return spelt or bool(COUNTED.match(text, match.end()))  # "one (1) year"


def _place(
    mark: _Mark, following: _Mark | None, unclosed: list[Item]
) -> tuple[int, str, int] | None:
    """The depth of its list, the list's style, and its count there."""
    readings = _readings(mark)
    opening = [(len(unclosed), style, 1) for style, count in readings.items() if count == 1]
    # After "(h)", an "(i)" is a letter unless "(ii)" follows.
    if opening and following and (mark.name.lower(), following.name.lower()) == ("i", "ii"):
        return opening[0]
    for gap in (1, 2) if mark.apart else (1,):
        lists = [item for item in unclosed if readings.get(item.style) == item.count + gap]
        if lists:
            last = max(lists, key=lambda item: (item.apart == mark.apart, item.depth))
            return last.depth, last.style, last.count + gap
        if opening:
            again = [item for item in unclosed if item.style in readings and not item.apart]
            return min(again[0].depth if again else len(unclosed), DEEPEST), opening[0][1], 1
    return None


def _readings(mark: _Mark) -> dict[str, int]:
    name, style = mark.name, f"{mark.form} {'upper' if mark.name.isupper() else 'lower'}"
    if name.isdigit():
        return {f"{mark.form} digit": int(name)}
    readings = {}
    if len(set(name)) == 1:
        readings[f"{style} letter"] = ord(name[0].lower()) - ord("a") + 1 + 26 * (len(name) - 1)
    if name[0] in "ivxIVX" and (roman := read_roman(name.upper())):
        readings[f"{style} roman"] = roman
    return readings
