"""The places where a division seems to open: in the outline, in a heading, or at a bare number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from reader.facts.clauses.divisions import DIVISION_NAME, UNFINISHED_LINE, Division, read_division
from reader.facts.context import LookBehind, line_above, rest_of_line
from reader.facts.prose import Prose
from reader.facts.thresholds import (
    FULL_LINE,
    LONGEST_LINE,
    LONGEST_LINE_OPENING,
    LONGEST_TITLE,
    PAGE_DIGITS,
)
from reader.language.folding import even
from reader.pages.contents import Leader, read_pointer
from reader.pages.numbering import DECIMAL_NUMBER, DOTTED_NUMBER, ROMAN_NUMBER

_BARE_NUMBER = re.compile(
    rf"(?m)(?:^[ \t#*|>]{{0,9}}(?P<line>{DECIMAL_NUMBER}|{ROMAN_NUMBER}(?=\.))"
    rf"|(?<=[.:;\]”] )(?=\d)(?P<inline>{DOTTED_NUMBER}))"
    r"(?:(?:\.\s{0,4}|\)?[\s*]{1,9}(?:[-–—]\s)?)(?=[A-ZÀ-Þ\"“«„'(\[])"  # a title follows
    r"|(?:(?<=\.\d)|(?<=\.\d\d))(?:\.?\s|(?=[A-Z][a-z])))"  # with levels, any text may
)
_LINE_OPENING = re.compile(r"[ \t#*|>•]*(?:\(?\w{1,3}[.)]\s+|[A-Z]{2,4} |\d{1,3}\s+)?")
_TITLE = re.compile(r"[ \t*]*(?:$|[-–—:|]|\.?\s*[A-ZÀ-Þ\[\"“]|(?:\(\w{1,4}\))+\s*(?:$|[-–:A-Z]))")
_SENTENCE_END = LookBehind(r"[a-z)\]]\. ", reach=3)
_RUN_IN_TITLE = re.compile(r"\.? +[A-Z][a-zA-Z]")
_RUN_IN_CAPITALS = re.compile(" +[A-Z]{4}")
_LAST_OF_A_LIST = LookBehind(r"[;,]\s\w+\s+", reach=14)  # "; and" ends a line, but no sentence
_TITLE_END = re.compile(r"[^\W\d]{2}[.)]?\s*\Z")  # a word, where a figure would make it a row


class Certainty(IntEnum):
    """How sure it is that a division opens at an anchor, from the surest."""

    OUTLINE = 0
    TEXT = 1
    DOUBTFUL = 2  # its line ends in what may be a page number
    LISTED = 3  # in a table of contents or a list of attachments


@dataclass(frozen=True)
class Anchor:
    """A place that a cross-reference can lead to."""

    division: Division
    offset: int
    certainty: Certainty


def anchors_in_outline(prose: Prose) -> Iterator[Anchor]:
    """An anchor for each section of the outline whose title opens with a name or a number."""
    document = prose.document
    for section in document.sections:
        title, offset = even(section.heading).strip(), prose.offset(*section.start)
        if document.inferred and UNFINISHED_LINE.before(prose.text, offset):
            continue  # a sentence that wrapped before "Section 2.1"
        if name := _opening_name(title):
            division, _ = read_division(name["word"], name, document.language)
            doubtful = _certainty(title[name.end() :]) == Certainty.DOUBTFUL
            yield Anchor(division, offset, Certainty.DOUBTFUL if doubtful else Certainty.OUTLINE)
        elif number := _BARE_NUMBER.match(f"{title} X"):  # here the number needs no title
            yield Anchor(_bare_division(number), offset, Certainty.OUTLINE)


def anchor_at_name(prose: Prose, name: re.Match[str]) -> Anchor | None:
    """The anchor, if a match of DIVISION_NAME heads its division and does not only mention it."""
    if name["word"].islower() or "\n" in name[0]:
        return None
    text = prose.text
    division, end = read_division(name["word"], name, prose.document.language)
    line = text.rfind("\n", max(name.start() - LONGEST_LINE, 0), name.start()) + 1
    rest = rest_of_line(text, end)
    heads = _is_heading(prose, line, rest) if _opens_its_line(name, line) else _runs_in(name, rest)
    if not heads:
        return None
    if _is_among_its_like(name, line, end + len(rest)) and not _is_clause(prose, division, rest):
        return Anchor(division, name.start(), Certainty.LISTED)
    return Anchor(division, name.start(), _certainty(rest))


def is_in_contents(name: re.Match[str]) -> bool:
    """Whether dots lead from a division's name to a page number."""
    return _certainty(rest_of_line(name.string, name.end())) == Certainty.LISTED


def anchors_at_numbers(prose: Prose, names: Sequence[re.Match[str]]) -> Iterator[Anchor]:
    """An anchor for each number that opens a clause without a word. `names` have one."""
    text = prose.text
    named = {name.start("number") for name in names}
    for number in _BARE_NUMBER.finditer(text):
        start = number.start(number.lastgroup or 0)
        if start not in named and not _continues_a_sentence(number, start):
            yield Anchor(_bare_division(number), start, _certainty(rest_of_line(text, start)))


def _continues_a_sentence(number: re.Match[str], start: int) -> bool:
    """Whether the line only wrapped before the number: "Sections 2.1 and\\n2.2 apply"."""
    text = number.string
    if text[number.end() : number.end() + 1].isupper():
        return False
    return bool(UNFINISHED_LINE.before(text, start)) and not _LAST_OF_A_LIST.before(text, start)


def _certainty(line: str) -> Certainty:
    """How sure an anchor in the text is, given whether its line points to a page."""
    pointer = read_pointer(line.rstrip())
    if pointer is None:
        return Certainty.TEXT
    if pointer.leader is Leader.DOTS:
        return Certainty.LISTED
    is_entry = len(pointer.page) <= PAGE_DIGITS and _TITLE_END.search(line, 0, pointer.start)
    return Certainty.DOUBTFUL if is_entry else Certainty.TEXT


def _bare_division(number: re.Match[str]) -> Division:
    return Division("", "clause", "".join((number["line"] or number["inline"]).split()))


def _opening_name(line: str) -> re.Match[str] | None:
    """The division's name that a line opens with."""
    name = DIVISION_NAME.search(line)
    return name if name and _LINE_OPENING.fullmatch(line, 0, name.start()) else None


def _opens_its_line(name: re.Match[str], line: int) -> bool:
    is_near = name.start() - line < LONGEST_LINE_OPENING
    return is_near and bool(_LINE_OPENING.fullmatch(name.string, line, name.start()))


def _is_heading(prose: Prose, line: int, rest: str) -> bool:
    """Whether a name that opens a line is a heading, not a sentence that wrapped there."""
    if UNFINISHED_LINE.before(prose.text, line):
        return False
    if line in prose.headings:
        return True
    ends_a_sentence = rest.startswith(".") and _goes_on(line_above(prose.text, line).rstrip())
    return bool(_TITLE.match(rest)) and not ends_a_sentence


def _goes_on(line: str) -> bool:
    """Whether a line is full and ends in a plain word, so that its sentence goes on."""
    return len(line) > FULL_LINE and line.rpartition(" ")[2].isalpha() and line[-1].islower()


def _runs_in(name: re.Match[str], rest: str) -> bool:
    """Whether a name is a heading inside a line: "… as agreed. Section 2.3 Closing. The …"."""
    title = _RUN_IN_TITLE if "." in name["number"] else _RUN_IN_CAPITALS
    return bool(title.match(rest) and _SENTENCE_END.before(name.string, name.start()))


def _is_among_its_like(name: re.Match[str], line: int, line_end: int) -> bool:
    """Whether the line above or below opens with the same word, as in a list of annexes."""
    below = name.string[line_end + 1 : line_end + FULL_LINE]
    others = map(_opening_name, (line_above(name.string, line), below))
    return any(
        one and one["word"] == name["word"] and one["number"] != name["number"] for one in others
    )


def _is_clause(prose: Prose, division: Division, rest: str) -> bool:
    """Whether the line is a whole clause. In Word, those follow each other as entries do."""
    is_worded = len(rest) > LONGEST_TITLE or rest.endswith((".", ":", ";"))
    return is_worded and division.family == "clause" and not prose.document.wrapped
