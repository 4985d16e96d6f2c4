"""Headers and footers (17.10). A first page's do not run on, so they are part of the text."""

import re
from collections.abc import Iterable, Iterator

from reader.formats.word.blocks import Block, Place, aside
from reader.formats.word.markup import Element, R, W, child, is_on, value
from reader.formats.word.package import PackagePart
from reader.formats.word.pagination import sections
from reader.formats.word.runs import REMARK, remarked
from reader.formats.word.story import Story
from reader.formats.word.thresholds import PAGE_NUMBER_DIGITS
from reader.pages.markers import OURS
from reader.phrases import clip

SAMPLES, LONGEST_SAMPLE = 6, 300

_PAGE_FIELD = re.compile(r"\s*PAGE\b", re.IGNORECASE)


class HeadersAndFooters:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._texts: dict[PackagePart, str] = {}
        facing = is_on(value(story.part.root_of("settings"), "evenAndOddHeaders"))
        running_on = ("default", "odd", "even") if facing else ("default", "odd")
        running: dict[str, None] = {}
        firsts: list[dict[str, str]] = []  # for each section, its first page's texts by their kind
        for section, held in _held_by_sections(story):
            firsts.append({})
            for (kind, pages), part in held.items():
                if pages == "first" and is_on(value(section, "titlePg")):
                    firsts[-1][kind] = self._text(part)
                elif pages in running_on:
                    running[self._text(part)] = None
        self.running = _samples(running)
        self._firsts, self._given = iter(firsts), set(running)
        self.numbered = any(_shows_page(part.root) for part in self._texts)

    def _text(self, part: PackagePart) -> str:
        if part not in self._texts:
            self._texts[part] = self._story.flat(part.root, Place(part))
        return self._texts[part]

    def around(self, blocks: Iterator[Block]) -> Iterator[Block]:
        """The blocks, with each first page's header before its section, and its footer after."""
        first = next(self._firsts, {})
        yield from self._block(first, "Header")
        for block in blocks:
            yield block
            for element in block.elements:
                if child(element, "pPr", "sectPr") is not None:
                    yield from self._block(first, "Footer")
                    first = next(self._firsts, {})
                    yield from self._block(first, "Header")
        yield from self._block(first, "Footer")

    def _block(self, first: dict[str, str], kind: str) -> Iterator[Block]:
        """A first page's header or footer, unless it repeats another or says nothing."""
        text = first.get(kind, "")
        if text not in self._given and _says_something(text):
            self._given.add(text)
            yield Block([], [aside(remarked(kind, text))], [])


def _held_by_sections(story: Story) -> Iterator[tuple[Element, dict[tuple[str, str], PackagePart]]]:
    """Each section with its headers and footers, by their kind and the pages that they are for."""
    held: dict[tuple[str, str], PackagePart] = {}  # a section keeps what it does not replace
    for section in sections(story.body):
        for link in section.iterchildren(W + "headerReference", W + "footerReference"):
            kind = "Header" if link.tag == W + "headerReference" else "Footer"
            held[kind, link.get(W + "type", "default")] = story.part.target(link.get(R + "id"))
        yield section, held


def _samples(texts: Iterable[str]) -> list[str]:
    seen = (" ".join(REMARK.sub("", text).split()) for text in texts)
    return [clip(text, LONGEST_SAMPLE) for text in seen if text][:SAMPLES]


def _says_something(text: str) -> bool:
    """Whether the text is more than a logo and a page number."""
    words = re.sub(rf"{OURS}Picture[^\]]*\]|[\W_]", "", text)
    return bool(words) and not (words.isdecimal() and len(words) <= PAGE_NUMBER_DIGITS)


def _shows_page(root: Element) -> bool:
    fields = root.iter(W + "instrText", W + "fldSimple")
    return any(_PAGE_FIELD.match(field.get(W + "instr") or field.text or "") for field in fields)
