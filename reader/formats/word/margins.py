"""Headers and footers (17.10). A first page's do not run on, so they are part of the text."""

import re
from collections.abc import Iterator

from reader.formats.word.blocks import Block, Place, aside
from reader.formats.word.markup import Element, R, W, child, is_on, value
from reader.formats.word.package import Part
from reader.formats.word.printed import sections
from reader.formats.word.runs import REMARK, remarked
from reader.formats.word.story import Story
from reader.pages.markers import OURS
from reader.phrases import clip

SAMPLES, LONGEST_SAMPLE = 6, 300

_PAGE_FIELD = re.compile(r"\s*PAGE\b", re.IGNORECASE)


class Margins:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._texts: dict[Part, str] = {}
        facing = is_on(value(story.part.root_of("settings"), "evenAndOddHeaders"))
        held: dict[tuple[str, str], Part] = {}  # a section keeps what it does not replace
        running: dict[str, None] = {}
        firsts: list[dict[str, str]] = []
        for section in sections(story.body):
            for link in section.iterchildren(W + "headerReference", W + "footerReference"):
                kind = "Header" if link.tag == W + "headerReference" else "Footer"
                held[kind, link.get(W + "type", "default")] = story.part.target(link.get(R + "id"))
            firsts.append({})
            for (kind, pages), part in held.items():
                if pages == "first" and is_on(value(section, "titlePg")):
                    firsts[-1][kind] = self._text(part)
                elif pages in ("default", "odd") or (pages == "even" and facing):
                    running[self._text(part)] = None
        seen = (" ".join(REMARK.sub("", text).split()) for text in running)
        self.running = [clip(text, LONGEST_SAMPLE) for text in seen if text][:SAMPLES]
        self._firsts, self._given = iter(firsts), set(running)
        self.numbered = any(_shows_page(part.root) for part in self._texts)

    def _text(self, part: Part) -> str:
        if part not in self._texts:
            self._texts[part] = self._story.flat(part.root, Place(part))
        return self._texts[part]

    def around(self, blocks: Iterator[Block]) -> Iterator[Block]:
        """A first page's header opens its section, and its footer closes it."""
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
        text = first.get(kind, "")
        # A logo or a page number says nothing.
        words = re.sub(rf"{OURS}Picture[^\]]*\]|[\W_]", "", text)
        if text not in self._given and words and not (words.isdecimal() and len(words) < 4):
            self._given.add(text)
            yield Block([], [aside(remarked(kind, text))], [])


def _shows_page(root: Element) -> bool:
    fields = root.iter(W + "instrText", W + "fldSimple")
    return any(_PAGE_FIELD.match(field.get(W + "instr") or field.text or "") for field in fields)
