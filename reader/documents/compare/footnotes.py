"""Footnotes, which stand wherever a layout puts them, and so are compared apart from the text."""

import re
from typing import NamedTuple

from reader.facts.divisions import COUNTED
from reader.facts.figure import is_label
from reader.facts.prose import Prose
from reader.facts.remarks import REMARK
from reader.language.quotes import Span

_NUMBERED = re.compile(r"(?m)^(\d{1,3})(?=[ \t](?:[^\W\d]|[“\"«„§])|[A-ZÀ-Þ][a-zà-ÿ])")
_GOES_ON = re.compile(r"\s[a-zà-ÿ]")


class Footnotes(NamedTuple):
    texts: list[Span]
    numbers: list[Span]  # at their heads, and their marks in the text


def find_footnotes(prose: Prose) -> Footnotes:
    """A PDF's are the last lines of a page that count on from 1, the first with a mark above."""
    text = prose.text
    found = Footnotes([one.span() for one in REMARK.finditer(text) if one["note"]], [])
    count = 1
    for page in prose.document.pages if prose.document.paginated else ():
        top, foot = prose.offset(page.number, 0), prose.offset(page.number, len(page.text) + 1)
        lines = list(_NUMBERED.finditer(text, (2 * top + foot) // 3, foot))
        # A wrapped sentence may open a line with a number too, but goes on in lower case.
        numbered = (at for at, line in enumerate(lines) if int(line[1]) == count)
        firsts = [at for at in numbered if count > 1 or not _GOES_ON.match(text, lines[at].end())]
        if not firsts or not _marks(text, count, top, start := lines[firsts[-1]].start()):
            continue
        found.texts.append((start, foot))
        for line in lines[firsts[-1] :]:
            if int(line[1]) == count:
                marks = _marks(text, count, top, start)
                found.numbers.extend([line.span(1), *(marks if len(marks) == 1 else ())])
                count += 1
    return found


def _marks(text: str, number: int, start: int, end: int) -> list[Span]:
    """The places that may be its mark: those behind a stop or touching a word, or else any."""
    shape = re.compile(rf"(?:[^\W\d]|(?<!\d)[.,;:]|[)”\"»])( ?)({number})(?![.,']?\w)")
    places = [
        place
        for place in shape.finditer(text, start, end)
        if not is_label(text, place.start(2)) and not COUNTED.match(text, place.end())
    ]
    likely = [place for place in places if not (place[1] and place[0][0].isalpha())]
    return [place.span(2) for place in likely or places]
