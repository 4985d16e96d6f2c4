"""Running headers and footers: lines that recur at a page's edge and stand apart from its text.

Leaving a header in costs a few tokens; taking a clause out changes a contract. In doubt, it stays.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from reader.language.divisions import read_roman
from reader.pages.draft import DraftPage, Line, body_size, line_pitch
from reader.pages.numbering import read_label

MIN_PAGES = 3
EDGE_LINES = 6
MARGIN = 0.115  # of the page's height
SAMPLES = 3
BOX_ROWS = 3  # a table with more rows is no box in a header

_NUMBER = re.compile(r"\d{1,6}|(?<![\w.])[ivxl]{1,7}(?![\w.])")
_FOLIO = re.compile(
    r"[-–—\[( ]*(?:(?i:page|seite|pagina|pag\.|p\.|s\.) ?)?"
    r"((?:[A-Z]{1,3} ?- ?)?\d{1,5}|[ivxl]{1,7})"
    r"(?: ?(?i:/|of|sur|de|von|di) ?\d{1,5})?[-–—\]). ]*"
)
_LOWER = re.compile(r" [a-zà-ÿ]")
_PAGE_OF = re.compile(r"(?:^|\t)(?i:page|seite|pagina) \d+ (?:of|sur|von|di) \d+(?:\t|$)")
_NAMES_PAGE = re.compile(r"(?i:\b(?:page|seite|pagina|pag\.|p\.))\s?$|[\t|]\s?$")


@dataclass
class _Edge:
    """A line near the top or the bottom of a page."""

    page: int
    index: int
    line: Line
    foot: bool  # it is counted from the bottom
    in_margin: bool
    apart: bool  # white space lies between it and the text, beyond any other recurring lines
    recurs: int = 0  # on how many pages
    opens_run: bool = False
    folio: str | None = None


_read_label = lru_cache(maxsize=64)(read_label)


def strip_running(pages: Sequence[DraftPage]) -> tuple[list[DraftPage], list[str]]:
    """The pages without those lines, labelled with their printed number, and a few samples."""
    if len(pages) < MIN_PAGES:
        return list(pages), []
    sample = [line for page in pages[:: len(pages) // 40 + 1] for line in page.lines]
    size = body_size(sample)
    pitch = line_pitch(sample, size)
    sides = _sides(pages, pitch)
    _count_recurrences([edge for both in sides for side in both for edge in side])

    found = [
        {edge.index: edge for side in both for edge in _running(side, page, size, len(pages))}
        for both, page in zip(sides, pages, strict=True)
    ]
    # Lines that are all there is on most pages are the content.
    emptied = sum(
        0 < len(page.lines) == len(edges) and not page.pictured
        for page, edges in zip(pages, found, strict=True)
    )
    if emptied * 2 > len(pages):
        return list(pages), []

    labelled = any(page.label for page in pages)
    stripped = []
    samples: dict[int, _Edge] = {}
    for page, edges in zip(pages, found, strict=True):
        folio = next((edge.folio for edge in edges.values() if edge.folio), None)
        lines = [line for index, line in enumerate(page.lines) if index not in edges]
        stripped.append(replace(page, lines=lines, label=page.label if labelled else folio))
        for edge in edges.values():
            samples.setdefault(edge.recurs, edge)
    worded = sorted(
        samples.values(), key=lambda e: (bool(_FOLIO.fullmatch(e.line.text)), -e.recurs)
    )
    return stripped, [" ".join(edge.line.text.split()) for edge in worded[:SAMPLES]]


def _sides(pages: Sequence[DraftPage], pitch: float) -> list[tuple[list[_Edge], list[_Edge]]]:
    """For each page its top and its bottom lines, from the edge inwards, while they may recur."""
    orders = [
        sorted([(line.y, index) for index, line in enumerate(page.lines) if line.size])
        for page in pages
    ]
    # Most lines are ruled out at once: neither their start nor their end comes a third time.
    outer = [
        page.lines[index].text
        for page, order in zip(pages, orders, strict=True)
        for _, index in order[:EDGE_LINES] + order[EDGE_LINES:][-EDGE_LINES:]
    ]
    starts, ends = Counter([text[:5] for text in outer]), Counter([text[-5:] for text in outer])
    wholes = Counter([text.replace("\t", "") for text in outer])
    uncut = Counter(outer)

    def side(number: int, inwards: list[tuple[float, int]], edge: float) -> list[_Edge]:
        lines, edges = pages[number].lines, []
        rows = {y for table in pages[number].tables if len(table.ys) > BOX_ROWS for y in table.ys}
        for place, (y, index) in enumerate(inwards[:EDGE_LINES]):
            text = lines[index].text
            # A table may have taken for its header what most pages have in one piece.
            taken = "\t" in text and uncut[text.replace("\t", " ")] > uncut[text] > 0
            if y in rows and not (taken or _PAGE_OF.search(text)):
                break
            in_margin = abs(y - edge) < MARGIN * pages[number].height
            counts_pages = not in_margin and "\t" in text and _PAGE_OF.search(text)
            if (
                not (in_margin or counts_pages)
                and len(text) > 12
                and max(starts[text[:5]], ends[text[-5:]]) < MIN_PAGES
            ):
                break
            inner = lines[inwards[place + 1][1]] if place + 1 < len(inwards) else None
            gap = abs(inner.y - y) / pitch if inner else math.inf
            tabular = inner and "\t" in text and "\t" in inner.text and not taken
            if not edge and tabular and 0 < gap < 2.5:
                break  # the headings of a table that goes on from page to page
            apart = gap > 1.45 or bool(counts_pages)
            # Amid the text, only a page number counts, or a line that recurs to the letter.
            rare = wholes[text.replace("\t", "")] < MIN_PAGES
            if rare and not (in_margin or apart or _FOLIO.fullmatch(text)):
                break
            edges.append(_Edge(number, index, lines[index], bool(edge), in_margin, apart))
        return edges

    return [
        (side(number, order, 0), side(number, order[::-1], pages[number].height))
        for number, order in enumerate(orders)
    ]


def _count_recurrences(edges: Sequence[_Edge]) -> None:
    groups: dict[tuple[Hashable, ...], list[tuple[_Edge, str | None]]] = defaultdict(list)
    for edge in edges:
        for key, folio in _keys(edge):
            groups[key].append((edge, folio))
    for group in groups.values():
        if len(group) < MIN_PAGES:
            continue
        pages = sorted({edge.page for edge, _ in group})
        # Headers come on every page or every other; a sentence that recurs now and then is text.
        close = {
            page
            for run in zip(pages, pages[1:], pages[2:], strict=False)
            if run[2] - run[0] <= 4
            for page in run
        }
        if len(close) * 2 < len(pages):
            continue
        for edge, folio in group:
            edge.recurs = max(edge.recurs, len(pages))
            edge.folio = edge.folio or folio
            edge.opens_run |= folio is None and edge.page == pages[0]


def _keys(edge: _Edge) -> Iterator[tuple[tuple[Hashable, ...], str | None]]:
    """What stays the same from page to page: the words, and a page number's lead on the page."""
    text, size = edge.line.text, round(edge.line.size)
    if match := _FOLIO.fullmatch(text):
        if value := _value(_NUMBER.findall(match[1])[-1]):
            yield ("folio", value - edge.page), match[1].replace(" ", "")
        return
    label = _read_label(text)
    numbered = label.end if label and (label.kind != "decimal" or "." in text[: label.end]) else 0
    if not numbered:
        yield (*text.split(), size), None
    if not edge.apart and not edge.in_margin:
        return
    numbers = list(_NUMBER.finditer(text, numbered))
    for match in numbers if len(numbers) < 3 else [numbers[0], *numbers[-2:]]:
        before, after, value = text[: match.start()], text[match.end() :], _value(match[0])
        if not value:
            continue
        at_end = not before or not after
        if at_end and edge.in_margin and "\t" in before[-1:] + after[:1] and text.count("\t") < 3:
            # Beside the page number stands a chapter's name, which changes.
            yield ("beside", value - edge.page, round(edge.line.y / 4), size), match[0]
        if at_end or _NAMES_PAGE.search(before[-9:]) or after.lstrip()[:1] in "/|-–":
            yield (*f"{before}#{after}".lower().split(), value - edge.page), match[0]


def _value(number: str) -> int | None:
    return int(number) if number.isdecimal() else read_roman(number.upper())


def _running(side: list[_Edge], page: DraftPage, size: float, pages: int) -> list[_Edge]:
    """The recurring lines of one side, as far inwards as the last that is clearly not text."""
    depth = 0
    for place, edge in enumerate(side, 1):
        line = edge.line
        if not edge.recurs:
            # A chapter's name may stand further out than the page number.
            if edge.in_margin or _FOLIO.fullmatch(line.text):
                continue
            break
        usual = edge.recurs >= max(MIN_PAGES, 0.3 * pages)
        if not (usual or edge.folio or _is_plain(line, page)):
            break
        small = line.size < 0.93 * size
        everywhere = usual and edge.recurs >= 8 and len(page.lines) > 2 * EDGE_LINES
        sentence = line.text.endswith((".", ";", ":")) and len(_LOWER.findall(line.text)) > 2
        if (
            (edge.folio and (_FOLIO.fullmatch(line.text) or _PAGE_OF.search(line.text)))
            or (small and (edge.in_margin or everywhere or (edge.folio and edge.apart)))
            or (edge.apart and not sentence and (edge.in_margin or everywhere))
            or (edge.apart and usual and edge.in_margin and line.y > page.height / 2)
            or (edge.apart and edge.foot and edge.recurs >= max(20, pages / 2))  # a legend
        ):
            depth = place
    return [e for e in side[:depth] if e.recurs and not _is_title(e, size, pages)]


def _is_plain(line: Line, page: DraftPage) -> bool:
    """Whether a line that few pages share is neither a page's only text nor the head of a table."""
    near = [other for other in page.lines if abs(other.y - line.y) < 10 * line.size]
    tabular = any("\t" in other.text for other in near)
    return " " in line.text and len(page.lines) > EDGE_LINES and not tabular


def _is_title(edge: _Edge, size: float, pages: int) -> bool:
    """Whether this is where a part starts whose title then runs on, as the notes to accounts do."""
    line = edge.line
    prominent = line.size >= size and (line.bold or line.size > 1.1 * size or line.text.isupper())
    return edge.opens_run and prominent and not edge.folio and edge.recurs * 4 < pages * 3
