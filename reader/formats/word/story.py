"""Paragraphs and table rows in order, each with the notes and drawings that hang on it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import zip_longest

from reader.formats.word import drawings
from reader.formats.word.blocks import Block, Place, aside, spaced
from reader.formats.word.chunks import embedded
from reader.formats.word.colours import MOTLEY, WHITE, Colour, alike, colour_of, shading
from reader.formats.word.grid import Grid
from reader.formats.word.lists import Lists
from reader.formats.word.markup import Element, R, W, child, value, within
from reader.formats.word.package import Damaged, Part
from reader.formats.word.printed import Pagination
from reader.formats.word.rows import Table
from reader.formats.word.runs import NOTES, REMARK, Runs, Span, remarked, written
from reader.formats.word.styles import Look, Styles
from reader.pages.markers import HIDDEN, OURS, remark
from reader.pages.parts import Paragraph

DEEPEST = 4  # files embedded in each other


class Story:
    def __init__(self, part: Part, body: Element, depth: int = 0) -> None:
        self.part, self.body, self._depth = part, body, depth
        styles = part.root_of("styles")
        self.styles = Styles(styles)
        self._language = value(styles, "docDefaults", "rPrDefault", "rPr", "lang") or ""
        self._lists = Lists(part.root_of("numbering"))
        self._holders = {kind: p for kind in NOTES.values() for p in part.related(f"{kind}s")}
        self.notes = {
            (kind, note.get(W + "id")): note
            for kind, holder in self._holders.items()
            for note in holder.root
        }
        self._paper = colour_of(child(body.getparent(), "background"), "color") or WHITE

    @cached_property
    def pages(self) -> Pagination:
        return Pagination(self.body, self.styles)

    @cached_property
    def _pictured(self) -> set[int]:
        """The pages on which text may stand over a picture or a shape."""
        pages = {span[0] for e, span in self.pages.spans.items() if drawings.has_backdrop(e)}
        covers = self.body.iterfind(f".//{W}headerReference[@{W}type='first']")
        roots = (self.part.target(cover.get(R + "id")).root for cover in covers)
        return pages | {1} if any(map(drawings.has_backdrop, roots)) else pages

    def read(self, parent: Element, place: Place) -> Iterator[Block]:
        joined: list[Element] = []
        above: Table | None = None  # with nothing printed since
        elements = list(within(parent, W + "p", W + "tbl", W + "altChunk"))
        for element, following in zip_longest(elements, elements[1:]):
            if element.tag == W + "p":
                joined.append(element)
                if following is None or following.tag != W + "p" or not _runs_on(element):
                    yield (block := self._paragraph(joined, place))
                    joined, above = [], None if block.lines else above
            elif element.tag == W + "tbl":
                table = Table(Grid(element, self.styles), place, self.read)
                if above and self._continues(above, table):
                    table.key = above.key
                above = table
                yield from table.blocks()
            else:
                yield from self._chunk(place.part.target(element.get(R + "id")), place)

    def _continues(self, above: Table, table: Table) -> bool:
        """A table that was split by hand, with its header typed again on the next page."""
        if not (above.rows and table.rows and above.rows[0].texts == table.rows[0].texts):
            return False
        ends, starts = (self.pages.spans.get(r.element) for r in (above.rows[-1], table.rows[0]))
        return bool(ends and starts and ends[1] < starts[0])

    def flat(self, parent: Element, place: Place) -> str:
        blocks = self.read(parent, place)
        return spaced(line for block in blocks for line in (*block.lines, *block.after))

    def _chunk(self, part: Part, place: Place) -> Iterator[Block]:
        blocks = [Block([aside(remark("Object", "embedded file, not read"))], [], [])]
        with suppress(Damaged):
            if self._depth < DEEPEST:
                inner = Story(*embedded(part), self._depth + 1)
                blocks = list(inner.read(inner.body, place._replace(part=inner.part)))
        return (block._replace(elements=[]) for block in blocks)

    def _paragraph(self, elements: list[Element], place: Place) -> Block:
        """Of several that run on into each other, the last has the properties."""
        spans: list[Span] = []
        attached = []
        for paragraph in elements:
            style = self.styles.of_paragraph(paragraph)
            settings = self.styles.settings(paragraph, style)
            fill = shading(settings.get(W + "shd")) or place.fill
            look = partial(self._look, paragraph, style, place, fill)
            runs = Runs(paragraph, look)
            spans += runs.spans
            attached += runs.attached
        text = written(spans).strip()
        number = ""
        # A paragraph that is only a section break, or is deleted, takes no number.
        if text or not (W + "sectPr" in settings or _runs_on(paragraph)):
            number = self._number(paragraph, style, place)
        after = [line for pair in attached for line in self._attached(*pair, place)]
        if not text:
            return Block([], after, elements)
        if number:
            label = look(settings.get(W + "rPr")).label if text[0] == OURS else ""
            text = f"{remarked(label, number) if label else number} {text}"
        seen = [look for piece, look in spans if not look.label and piece.strip()]
        level = self.styles.level(settings, style) if seen else 0
        size, bold = (seen[0].size, all(look.bold for look in seen)) if seen else (0, False)
        first, *others = text.split("\n")
        lines = [Paragraph(first, level, REMARK.sub("", text) if level else "", size, bold)]
        lines += [Paragraph(line, size=size, bold=bold) for line in others]
        return Block(lines, after, elements)

    def _number(self, paragraph: Element, style: str, place: Place) -> str:
        name, depth = self.styles.numbering(paragraph, style)
        if not name:
            return ""
        lineage = self.styles.lineage(style)
        mark = value(paragraph, "pPr", "rPr", "lang")
        spoken = filter(None, (mark, *(value(s, "rPr", "lang") for s in lineage)))
        language = next((tag for tag in spoken if tag != "true"), self._language)
        names = [style, *(s.get(W + "styleId") for s in lineage)]
        return self._lists.next_number(name, depth, names, language, place.part)

    def _look(
        self, paragraph: Element, style: str, place: Place, fill: Colour | None, own: Element
    ) -> Look:
        look = self.styles.look(own, style, place.table)
        fill = look.fill or fill
        blends = look.ink and look.ink != MOTLEY and alike(look.ink, fill or self._paper)
        if blends and (fill or not self._over_picture(paragraph, place)):
            return look._replace(label=HIDDEN)
        return look._replace(label=place.label) if place.label and look.label != HIDDEN else look

    def _over_picture(self, paragraph: Element, place: Place) -> bool:
        if place.part is not self.part:
            return drawings.has_backdrop(place.part.root)
        host = [paragraph, *paragraph.iterancestors(W + "p")][-1]
        return self.pages.spans.get(host, (0,))[0] in self._pictured

    def _attached(self, element: Element, look: Look, place: Place) -> Iterator[Paragraph]:
        if kind := NOTES.get(element.tag):
            if (note := self.notes.pop((kind, element.get(W + "id")), None)) is not None:
                author = " ".join(re.sub(r"[\[\]:]", " ", note.get(W + "author", "")).split())
                label = "" if kind == "comment" else look.label
                text = self.flat(note, Place(self._holders[kind], label=label))
                yield aside(remarked(kind.title() + (author and f" by {author}"), text))
            return
        label = HIDDEN if look.vanished else place.label
        for thing in drawings.contents(element, place.part):
            if isinstance(thing, str):
                plain = re.sub(rf"{OURS}|\]", "", thing)
                yield aside(remark(label, plain) if label and thing else thing)
            else:
                fill = drawings.fill_behind(thing) or place.fill
                for block in self.read(thing, Place(place.part, fill, (), label)):
                    yield from (*block.lines, *block.after)


def _runs_on(paragraph: Element) -> bool:
    """Its end is a tracked deletion or move, or it is only the large first letter of the next."""
    settings = child(paragraph, "pPr")
    mark, frame = child(settings, "rPr"), child(settings, "framePr")
    if frame is not None and frame.get(W + "dropCap") in ("drop", "margin"):
        return True
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None
