"""What only the pages' layout put into a text: page numbers, headers, a table of contents' pages.

Reading leaves most of it out, but not from a file too short to show that a line recurs.
"""

import re
from collections import Counter
from collections.abc import Iterator

from reader.facts.prose import Prose
from reader.language import pattern
from reader.language.quotes import Span, letters
from reader.pages.document import Document

EDGE = 2  # lines at the top and at the bottom of a page
SHORT_FILE = 2  # pages
LEAST_ENTRIES = 3

_LINE = re.compile(r"[^\n]+")
_PAGE = pattern("PAGE")
_ENTRY = re.compile(r"(?m)(?:\.\.|[… \t])(\d{1,4})$")
# The first words of a line, after its number.
_TITLE = re.compile(r"\W*(?:(?:\w+ )?[\dIVX][\d.IVX]*\W+)?([^\W\d]+(?: [^\W\d]+){0,2})")


def find_furniture(prose: Prose, other: Document) -> list[Span]:
    """`other` is the version that it is compared with, whose headers may be known."""
    return [*_running(prose, other), *_contents(prose)]


def _running(prose: Prose, other: Document) -> Iterator[Span]:
    document = prose.document
    if not document.paginated:
        return
    count = len(document.pages)
    edges = []
    for page in range(1, count + 1):
        start = prose.offset(page, 0)
        lines = list(_LINE.finditer(prose.text, start, prose.offset(page, 10**9)))
        numbered = re.compile(
            rf"(?i)(?:{_PAGE}\s?|^\W*){page}(?:\s?(?:/|{pattern('OUT_OF')})\s?\d+)?\W*$"
        ) if count <= SHORT_FILE else None  # fmt: skip
        if lines and "\t" in lines[0][0] and prose.text.find(f"\n{lines[0][0]}\n", 0, start) >= 0:
            yield lines[0].span()  # a table's header, repeated
        for line in {*lines[:EDGE], *lines[-EDGE:]}:
            if numbered and numbered.search(line[0]) and len(line[0]) < 100:
                yield line.span()
            edges.append(line)
    known = {_shape(line) for line in (*document.running, *other.running)} - {""}
    recurring = Counter(line[0] for line in edges if count == SHORT_FILE)
    for line in edges:
        if recurring[line[0]] > 1 or (known and _shape(line[0]) in known):
            yield line.span()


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
