"""What only the pages' layout put into a text: page numbers, headers, a table of contents' pages.

Reading leaves most of it out, but not from a file too short to show that a line recurs.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reader.facts.prose import Prose
from reader.language import pattern
from reader.language.quotes import Span, letters
from reader.pages.document import Document

EDGE = 2  # lines at the top and at the bottom of a page
SHORT_FILE = 2  # pages
LEAST_ENTRIES = 3

_LINE = re.compile(r"[^\n]+")
_PAGE_NUMBER = re.compile(
    rf"(?i)(?:^.{{0,80}}\b{pattern('PAGE')}\s?|^[-– ]*)(\d)"
    rf"(?:\s?(?:/|{pattern('OUT_OF')})\s?\d)?[-– ]*$"
)
_ENTRY = re.compile(r"(?m)(?:\.\.|[… \t])(\d{1,4})$")
# The first words of a line, after its number.
_TITLE = re.compile(r"\W*(?:(?:\w+ )?[\dIVX][\d.IVX]*\W+)?([^\W\d]+(?: [^\W\d]+){0,2})")


def find_furniture(prose: Prose, other: Document) -> list[Span]:
    """`other` is the version that it is compared with, whose headers may be known."""
    return [*_running(prose, other), *_contents(prose)]


def _running(prose: Prose, other: Document) -> Iterator[Span]:
    document, text = prose.document, prose.text
    pages = [
        list(
            _LINE.finditer(
                text, prose.offset(page.number, 0), prose.offset(page.number, len(page.text))
            )
        )
        for page in (document.pages if document.paginated else ())
    ]
    short = len(pages) <= SHORT_FILE
    edges = [{*lines[:EDGE], *lines[-EDGE:]} for lines in pages]
    recurring = Counter(line[0] for lines in edges for line in lines if short)
    # The header of a part that has only two pages.
    for one, following in pairwise(lines for lines in pages if len(lines) > 2 * EDGE):
        for a, b in ((one[at], following[at]) for at in (0, -1)):
            if a[0] == b[0] and "\t" not in a[0] and not a[0].endswith((".", ";", ":")):
                yield from (a.span(), b.span())
    known = {_shape(line) for line in (*document.running, *other.running)} - {""}
    for page, lines in enumerate(edges, 1):
        for line in lines:
            numbered = short and (found := _PAGE_NUMBER.search(line[0])) and int(found[1]) == page
            if numbered or recurring[line[0]] > 1 or _shape(line[0]) in known:
                yield line.span()
    yield from (lines[0].span() for lines in pages if lines and _repeats_a_header(lines[0]))


def _repeats_a_header(line: re.Match[str]) -> bool:
    """Whether it is the row that a table on an earlier page opens with."""
    text = line.string
    first = text.find(f"\n{line[0]}\n", 0, line.start()) if "\t" in line[0] else -1
    return first >= 0 and "\t" not in text[text.rfind("\n", 0, first) + 1 : first]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "", letters(line))


def _contents(prose: Prose) -> Iterator[Span]:
    """Lines in a row that end in rising numbers and whose titles stand again, unlike prices."""
    text, most = prose.text, 3 * len(prose.document.pages) + 10
    runs: list[list[re.Match[str]]] = []
    for entry in _ENTRY.finditer(text):
        if int(entry[1]) > most:
            continue
        last = runs[-1][-1] if runs else None
        if last and int(last[1]) <= int(entry[1]) and text.count("\n", last.end(), entry.end()) < 5:
            runs[-1].append(entry)
        else:
            runs.append([entry])
    runs = [run for run in runs if len(run) >= LEAST_ENTRIES]
    lines = text.splitlines() if runs else ()
    titles = {_title(line) for line in lines if not line[-1:].isdigit()} - {""}
    for run in runs:
        own = (text[text.rfind("\n", 0, entry.start()) + 1 : entry.start()] for entry in run)
        if 2 * sum(_title(line) in titles for line in own) > len(run):
            yield from (entry.span(1) for entry in run)


def _title(line: str) -> str:
    found = _TITLE.match(line)
    return found[1].lower() if found else ""
