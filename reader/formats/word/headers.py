"""Headers and footers (17.10). A first page's do not run on, so they are part of the text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from reader.formats.word.blocks import Block, Surroundings, aside
from reader.formats.word.markup import Element, R, W, child, is_on, value
from reader.formats.word.package import PackagePart
from reader.formats.word.pagination import sections
from reader.formats.word.runs import remarked
from reader.formats.word.story import Story
from reader.formats.word.thresholds import PAGE_NUMBER_DIGITS
from reader.pages.document import RunningLine
from reader.pages.draft import Draft
from reader.pages.markers import OURS, PICTURE, without
from reader.pages.running.page_numbers import PAGE_NUMBER, without_page_number

COUNTING_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE)
_PAGE_FIELD = re.compile(r"\s*PAGE\b", re.IGNORECASE)


class _Margin(NamedTuple):
    """A header or a footer."""

    kind: str  # "Header" or "Footer"
    pages: str  # by Word's name for those that it is for: "first", "even" or "default"
    part: PackagePart


class HeadersAndFooters:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._texts: dict[PackagePart, str] = {}
        facing = is_on(value(story.part.root_of("settings"), "evenAndOddHeaders"))
        running_on = ("default", "odd", "even") if facing else ("default", "odd")
        self._running: dict[_Margin, list[int]] = {}  # the sections of each
        firsts: list[dict[str, str]] = []  # for each section, its first page's texts by their kind
        for number, (section, margins) in enumerate(_margins_of_sections(story)):
            firsts.append({})
            for margin in margins:
                if margin.pages == "first" and is_on(value(section, "titlePg")):
                    firsts[-1][margin.kind] = self._text(margin.part)
                elif margin.pages in running_on:
                    self._running.setdefault(margin, []).append(number)
        self._first_pages = iter(firsts)
        self._not_to_repeat = {self._text(margin.part) for margin in self._running}
        self._section_starts = [0]  # in characters of the text that has passed `around`
        self.numbered = any(_shows_page(part.root) for part in self._texts)

    def _text(self, part: PackagePart) -> str:
        if part not in self._texts:
            self._texts[part] = self._story.flat(part.root, Surroundings(part))
        return self._texts[part]

    def around(self, blocks: Iterator[Block]) -> Iterator[Block]:
        """The blocks, with each first page's header before its section, and its footer after."""
        written = 0
        for block in self._with_first_pages(blocks):
            written += sum(len(line.text) for line in block.all_lines)
            self._section_starts += [written] * _section_ends(block)
            yield block

    def running_lines(self, draft: Draft) -> list[RunningLine]:
        """Every section's running headers and footers, once the blocks have become this draft."""
        sections_of: dict[tuple[str, str], set[int]] = {}  # by kind and text
        placed = set()  # the file does not tell which text falls on even pages
        for (kind, pages, part), numbers in self._running.items():
            marked = self._story.flat(_with_page_numbers_marked(part.root), Surroundings(part))
            if text := running_text(marked):
                sections_of.setdefault((kind, text), set()).update(numbers)
                if pages != "even":
                    placed.add((kind, text))
        spans = list(pairwise(_places(draft, self._section_starts))) if sections_of else []
        lines = []
        for (kind, text), of_line in sections_of.items():
            stretches = [spans[min(number, len(spans) - 1)] for number in sorted(of_line)]
            (first_part, _), _ = stretches[0]
            known = stretches if (kind, text) in placed else []
            lines.append(RunningLine(text, [first_part], kind == "Footer", known))
        return lines

    def _with_first_pages(self, blocks: Iterator[Block]) -> Iterator[Block]:
        first = next(self._first_pages, {})
        yield from self._block(first, "Header")
        for block in blocks:
            yield block
            for _ in range(_section_ends(block)):
                yield from self._block(first, "Footer")
                first = next(self._first_pages, {})
                yield from self._block(first, "Header")
        yield from self._block(first, "Footer")

    def _block(self, first: dict[str, str], kind: str) -> Iterator[Block]:
        """A first page's header or footer, unless it repeats another or says nothing."""
        text = first.get(kind, "")
        if text not in self._not_to_repeat and _says_something(text):
            self._not_to_repeat.add(text)
            yield Block([], [aside(remarked(kind, text))], [])


def _section_ends(block: Block) -> int:
    """How many sections end with this block."""
    return sum(child(element, "pPr", "sectPr") is not None for element in block.elements)


def running_text(margin: str) -> str:
    """A header's or a footer's text as it runs on: without its logo and its page number."""
    return without_page_number(without(margin, PICTURE))


def _places(draft: Draft, counts: list[int]) -> list[tuple[int, int]]:
    """The part and the offset in it after each of these counts of characters; then the end's."""
    line_starts, places, count = [], [], 0
    for number, part in enumerate(draft.pages, 1):
        offset = 0
        for line in part.lines:
            line_starts.append(count)
            places.append((number, offset))
            count, offset = count + len(line.text), offset + len(line.text) + len("\n")
    places.append((len(draft.pages), offset))
    return [*(places[bisect_left(line_starts, count)] for count in counts), places[-1]]


def _margins_of_sections(story: Story) -> Iterator[tuple[Element, list[_Margin]]]:
    """Each section with its headers and footers. It keeps those that it does not replace."""
    margins: dict[tuple[str, str], _Margin] = {}
    for section in sections(story.body):
        for link in section.iterchildren(W + "headerReference", W + "footerReference"):
            kind = "Header" if link.tag == W + "headerReference" else "Footer"
            pages = link.get(W + "type", "default")
            margins[kind, pages] = _Margin(kind, pages, story.part.target(link.get(R + "id")))
        yield section, list(margins.values())


def _says_something(text: str) -> bool:
    """Whether the text is more than a logo and a page number."""
    words = re.sub(rf"{OURS}Picture[^\]]*\]|[\W_]", "", text)
    return bool(words) and not (words.isdecimal() and len(words) <= PAGE_NUMBER_DIGITS)


def _shows_page(root: Element) -> bool:
    fields = root.iter(W + "instrText", W + "fldSimple")
    return any(_PAGE_FIELD.match(field.get(W + "instr") or field.text or "") for field in fields)


def _with_page_numbers_marked(root: Element) -> Element:
    """A copy of a header in which each field that counts pages shows PAGE_NUMBER."""
    root = deepcopy(root)
    for field in list(root.iter(W + "fldSimple")):
        if COUNTING_FIELD.match(field.get(W + "instr", "")):
            field[:] = [field.makeelement(W + "r")]
            field[0].append(_page_number(field))
    opened: list[list[Element]] = []  # the codes and texts of each field that has not ended
    for element in list(root.iter(W + "fldChar", W + "instrText", W + "t")):
        sign = element.get(W + "fldCharType")
        if sign == "begin":
            opened.append([])
        elif sign == "end" and opened:
            _mark_if_counting(opened.pop(), element)
        elif opened:
            opened[-1].append(element)
    return root


def _mark_if_counting(field: list[Element], end: Element) -> None:
    code = "".join(element.text or "" for element in field if element.tag == W + "instrText")
    if COUNTING_FIELD.match(code):
        for element in field:
            element.text = ""
        end.addnext(_page_number(end))


def _page_number(beside: Element) -> Element:
    text = beside.makeelement(W + "t")
    text.text = PAGE_NUMBER
    return text
