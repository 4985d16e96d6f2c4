"""Paragraphs and table rows in order, each with the notes and drawings that hang on it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import zip_longest

from reader.formats.word import drawings
from reader.formats.word.blocks import Block, Surroundings, aside, spaced
from reader.formats.word.colours import MULTICOLOURED, WHITE, Colour, alike, colour_of, shading
from reader.formats.word.lists import Lists
from reader.formats.word.markup import Element, R, W, child, value, within
from reader.formats.word.package import Damaged, PackagePart
from reader.formats.word.pagination import Pagination
from reader.formats.word.runs import NOTES, ParagraphRuns, StyledText, remarked, text_of
from reader.formats.word.styles import Look, Styles
from reader.formats.word.table_grid import TableGrid
from reader.formats.word.table_rows import WordTable
from reader.pages.markers import HIDDEN, OURS, remark
from reader.pages.parts import Paragraph

DEEPEST = 4  # files embedded in each other

_REMARK = re.compile(rf"{OURS}[^\]]*\]")


class Story:
    """A body of text with its styles, lists and notes. `depth` counts the files around it."""

    def __init__(self, part: PackagePart, body: Element, depth: int = 0) -> None:
        self.part, self.body, self._depth = part, body, depth
        styles = part.root_of("styles")
        self.styles = Styles(styles)
        self._language = value(styles, "docDefaults", "rPrDefault", "rPr", "lang") or ""
        self._lists = Lists(part.root_of("numbering"))
        self._note_parts = {
            kind: related for kind in NOTES.values() for related in part.related(f"{kind}s")
        }
        self.notes = {
            (kind, note.get(W + "id")): note
            for kind, note_part in self._note_parts.items()
            for note in note_part.root
        }
        self._paper = colour_of(child(body.getparent(), "background"), "color") or WHITE

    @cached_property
    def pages(self) -> Pagination:
        return Pagination(self.body, self.styles)

    @cached_property
    def _pages_with_backdrop(self) -> set[int]:
        """The pages on which text may stand over a picture or a shape."""
        spans = self.pages.spans.items()
        pages = {span.first for element, span in spans if drawings.has_backdrop(element)}
        covers = self.body.iterfind(f".//{W}headerReference[@{W}type='first']")
        roots = (self.part.target(cover.get(R + "id")).root for cover in covers)
        return pages | {1} if any(map(drawings.has_backdrop, roots)) else pages

    def read(self, parent: Element, place: Surroundings) -> Iterator[Block]:
        """The paragraphs and rows in this element: the body, a cell, a note or a text box."""
        joined: list[Element] = []
        above: WordTable | None = None  # with nothing printed since
        elements = list(within(parent, W + "p", W + "tbl", W + "altChunk"))
        for element, following in zip_longest(elements, elements[1:]):
            if element.tag == W + "p":
                joined.append(element)
                if following is None or following.tag != W + "p" or not _runs_on(element):
                    yield (block := self._paragraph(joined, place))
                    joined = []
                    if block.lines:
                        above = None
            elif element.tag == W + "tbl":
                table = WordTable(TableGrid(element, self.styles), place, self.read)
                if above and self._continues(above, table):
                    table.key = above.key
                above = table
                yield from table.blocks()
            else:
                yield from self._embedded(place.part.target(element.get(R + "id")), place)

    def _continues(self, above: WordTable, table: WordTable) -> bool:
        """Whether one table was split by hand, with its header typed again on the next page."""
        if not (above.rows and table.rows and above.rows[0].texts == table.rows[0].texts):
            return False
        ends, starts = (self.pages.spans.get(r.element) for r in (above.rows[-1], table.rows[0]))
        return bool(ends and starts and ends.last < starts.first)

    def flat(self, parent: Element, place: Surroundings) -> str:
        """All the text in this element, on one line."""
        blocks = self.read(parent, place)
        return spaced(line for block in blocks for line in block.all_lines)

    def _embedded(self, part: PackagePart, place: Surroundings) -> Iterator[Block]:
        """The text of an embedded file, or a remark that it was not read."""
        from reader.formats.word.translation.files import embedded  # few files have any

        blocks = [Block([aside(remark("Object", "embedded file, not read"))], [], [])]
        with suppress(Damaged):
            if self._depth < DEEPEST:
                inner = Story(*embedded(part), self._depth + 1)
                blocks = list(inner.read(inner.body, place._replace(part=inner.part)))
        return (block._replace(elements=[]) for block in blocks)

    def _paragraph(self, elements: list[Element], place: Surroundings) -> Block:
        """One paragraph, or several that run on into each other; then the last has the style."""
        spans: list[StyledText] = []
        attached = []
        for paragraph in elements:
            style = self.styles.of_paragraph(paragraph)
            settings = self.styles.settings(paragraph, style)
            fill = shading(settings.get(W + "shd")) or place.fill
            look = partial(self._look, paragraph, style, place, fill)
            runs = ParagraphRuns(paragraph, look)
            spans += runs.spans
            attached += runs.attached
        text = text_of(spans).strip()
        # An empty paragraph is counted too, unless it is only a section break, or is deleted.
        counted = text or not (W + "sectPr" in settings or _runs_on(paragraph))
        number = self._number(paragraph, style, place) if counted else ""
        after = self._all_attached(attached, place)
        if not text:
            return Block([], after, elements)
        if number:
            # Before hidden or struck text, the number may be so too, like the paragraph's mark.
            if text[0] == OURS and (label := look(settings.get(W + "rPr")).label):
                number = remarked(label, number)
            text = f"{number} {text}"
        return Block(_lines(text, spans, self.styles.level(settings, style)), after, elements)

    def _number(self, paragraph: Element, style: str, place: Surroundings) -> str:
        """Counts the paragraph in its list, if it is in one, and gives its number."""
        name, depth = self.styles.numbering(paragraph, style)
        if not name:
            return ""
        lineage = self.styles.lineage(style)
        mark = value(paragraph, "pPr", "rPr", "lang")
        languages = filter(None, (mark, *(value(s, "rPr", "lang") for s in lineage)))
        language = next((tag for tag in languages if tag != "true"), self._language)
        names = [style, *(s.get(W + "styleId") for s in lineage)]
        return self._lists.next_number(name, depth, names, language, place.part)

    def _look(
        self,
        paragraph: Element,
        style: str,
        place: Surroundings,
        fill: Colour | None,
        direct: Element,
    ) -> Look:
        """How a run with the `direct` properties looks here, where it may blend with the fill."""
        look = self.styles.look(direct, style, place.table)
        fill = look.fill or fill
        blends = look.ink and look.ink != MULTICOLOURED and alike(look.ink, fill or self._paper)
        if blends and (fill or not self._over_picture(paragraph, place)):
            return look._replace(label=HIDDEN)
        return look._replace(label=place.label) if place.label and look.label != HIDDEN else look

    def _over_picture(self, paragraph: Element, place: Surroundings) -> bool:
        """Whether a picture or a shape may lie behind the paragraph, so that white text shows."""
        if place.part is not self.part:
            return drawings.has_backdrop(place.part.root)
        host = [paragraph, *paragraph.iterancestors(W + "p")][-1]
        pages = self.pages.spans.get(host)
        return pages is not None and pages.first in self._pages_with_backdrop

    def _all_attached(
        self, attached: list[tuple[Element, Look]], place: Surroundings
    ) -> list[Paragraph]:
        """The lines of the notes and drawings that hang on a paragraph."""
        lines: list[Paragraph] = []
        for element, look in attached:
            if kind := NOTES.get(element.tag):
                lines += self._note(kind, element.get(W + "id"), look)
            else:
                lines += self._drawing(element, look, place)
        return lines

    def _note(self, kind: str, name: str, mark: Look) -> Iterator[Paragraph]:
        """A note or comment, at its first mention. A note is hidden or struck with its mark."""
        if (note := self.notes.pop((kind, name), None)) is None:
            return
        author = " ".join(re.sub(r"[\[\]:]", " ", note.get(W + "author", "")).split())
        label = "" if kind == "comment" else mark.label
        text = self.flat(note, Surroundings(self._note_parts[kind], label=label))
        yield aside(remarked(f"{kind.title()} by {author}" if author else kind.title(), text))

    def _drawing(self, drawing: Element, look: Look, place: Surroundings) -> Iterator[Paragraph]:
        """The remarks that stand in for a drawing, and the text of its boxes."""
        label = HIDDEN if look.vanished else place.label
        for content in drawings.contents(drawing, place.part):
            if isinstance(content, str):
                plain = re.sub(rf"{OURS}|\]", "", content)
                yield aside(remark(label, plain) if label and content else content)
            else:
                fill = drawings.fill_behind(content) or place.fill
                for block in self.read(content, Surroundings(place.part, fill, (), label)):
                    yield from block.all_lines


def _lines(text: str, spans: list[StyledText], level: int) -> list[Paragraph]:
    """A paragraph's lines, in the type of its seen text. With none seen, it is no heading."""
    first, *others = text.split("\n")
    seen = [look for piece, look in spans if not look.label and piece.strip()]
    if not seen:
        return list(map(aside, (first, *others)))
    size, bold = seen[0].size, all(look.bold for look in seen)
    opening = Paragraph(first, level, _REMARK.sub("", text) if level else "", size, bold)
    return [opening, *(Paragraph(line, size=size, bold=bold) for line in others)]


def _runs_on(paragraph: Element) -> bool:
    """Whether the paragraph's end is deleted or moved, or it is only the next one's drop cap."""
    settings = child(paragraph, "pPr")
    mark, frame = child(settings, "rPr"), child(settings, "framePr")
    if frame is not None and frame.get(W + "dropCap") in ("drop", "margin"):
        return True
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None
