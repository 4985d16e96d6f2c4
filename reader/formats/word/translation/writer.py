"""Writes a Word body, so that text of other formats is read by the same rules as Word's own."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, NamedTuple

from lxml import etree  # type: ignore[import-untyped]

from reader.formats.word.markup import Element, W, value
from reader.formats.word.package import PackagePart
from reader.pages.markers import OURS, RAISED

RunLook = Mapping[str, str]
"""Word's names and values for the properties of a run, like `{"vanish": "1"}`."""

NoteName = Literal["footnote", "endnote", "comment"]

_ATTRIBUTES = {"shd": "fill", "rFonts": "ascii"}  # where a property's value is not its `val`
_NOT_XML = re.compile(rf"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff{OURS}{RAISED}]")


class NumberStyle(NamedTuple):
    """How one level of a list is numbered."""

    form: str  # by Word's name: "decimal", "lowerLetter", "bullet"
    pattern: str  # like "Art. %1.%2", or the bullet
    start: int = 1
    legal: bool = False  # outer levels show in figures, whatever their own form


class ListPlace(NamedTuple):
    """Where a paragraph stands in a list."""

    list: str  # as `Writer.new_list` named it
    depth: int  # from 0


def add(parent: Element, *path: str, **attributes: str) -> Element:
    """Adds Word's elements, each inside the one before, and gives the last the attributes."""
    for step in path:
        parent = etree.SubElement(parent, W + step)
    for name, text in attributes.items():
        parent.set(W + name, _NOT_XML.sub("", text))
    return parent


class WrittenPart(PackagePart):
    """A part whose lists and notes are a writer's, and in no file. All else is `origin`'s."""

    def __init__(self, origin: PackagePart, writer: "Writer") -> None:
        super().__init__(origin.package, origin.name)
        self._parts = writer.parts

    def related(self, kind: str) -> Iterator[PackagePart]:
        if kind in self._parts:
            part = PackagePart(self.package, "")
            part.root = self._parts[kind]
            yield part


class Writer:
    """Text goes into `container`: the body, or for a while a cell, a note or a header."""

    def __init__(self) -> None:
        self.body = self.container = add(etree.Element(W + "document"), "body")
        self.parts: dict[str, Element] = {}  # the lists and the notes, by Word's name for the part
        self.margins: list[tuple[Element, bool]] = []  # each with whether it is a footer
        self.paragraph: Element = None
        self.level = 0  # of the next paragraph, if it is a heading
        self.item: ListPlace | None = None  # of the next paragraph, if it has a number

    def text(self, text: str, look: RunLook | None = None) -> None:
        add(self._run(look or {}), "t").text = _NOT_XML.sub("", text)

    def lines(self, lines: Iterable[str]) -> None:
        """Writes each line of plain text as a paragraph."""
        for line in lines:
            self.text(line)
            self.end_paragraph()

    def picture(self, alt_text: str, look: RunLook) -> None:
        drawing = add(self._run(look), "pict")
        etree.SubElement(drawing, "imagedata", alt=_NOT_XML.sub("", alt_text))

    def drawing(self, graphic: Element, look: RunLook) -> None:
        """Writes a chart or a diagram, as all of Office's files describe them."""
        add(self._run(look), "drawing").append(graphic)

    def end_paragraph(self) -> None:
        self.paragraph = None

    def new_list(self, levels: Sequence[NumberStyle]) -> str:
        """Declares a list, which counts by itself, and gives its name."""
        lists = self._part("numbering")
        name = str(len(lists) + 1)
        definition = add(lists, "abstractNum", abstractNumId=name)
        for depth, style in enumerate(levels):
            level = add(definition, "lvl", ilvl=str(depth))
            add(level, "numFmt", val=style.form)
            add(level, "lvlText", val=style.pattern)
            add(level, "start", val=str(style.start))
            add(level, "isLgl", val=str(int(style.legal)))
        add(add(lists, "num", numId=name), "abstractNumId", val=name)
        return name

    def restarted(self, earlier: str, starts: Mapping[int, int]) -> str:
        """Declares a list that counts on with an earlier one, once some depths have begun anew."""
        lists = self._part("numbering")
        definition = value(lists.find(f"{W}num[@{W}numId='{earlier}']"), "abstractNumId") or ""
        name = str(len(lists) + 1)
        add(use := add(lists, "num", numId=name), "abstractNumId", val=definition)
        for depth, start in starts.items():
            add(add(use, "lvlOverride", ilvl=str(depth)), "startOverride", val=str(start))
        return name

    def note(self, kind: NoteName, look: RunLook, author: str = "") -> AbstractContextManager[None]:
        """Marks the place of a note. What is written meanwhile is its text."""
        notes = self._part(f"{kind}s")
        name = str(len(notes) + 1)
        add(self._run(look), f"{kind}Reference", id=name)
        return self._inside(add(notes, kind, id=name, author=author))

    def text_box(self, look: RunLook) -> AbstractContextManager[None]:
        return self._inside(add(self._run(look), "pict", "txbxContent"))

    def margin(self, *, at_foot: bool) -> AbstractContextManager[None]:
        """What is written meanwhile is a running header or footer."""
        self.margins.append((margin := etree.Element(W + "hdr"), at_foot))
        return self._inside(margin)

    def table(self) -> Element:
        return add(self.container, "tbl")

    def row(self, table: Element, *, is_header: bool = False) -> Element:
        row = add(table, "tr")
        if is_header:
            add(row, "trPr", "tblHeader")
        return row

    def cell(
        self, row: Element, span: int = 1, *, covered: bool = False
    ) -> AbstractContextManager[None]:
        """Adds a cell that is `span` columns wide. One that is `covered` belongs to that above."""
        cell = add(row, "tc")
        if span != 1 or covered:
            add(settings := add(cell, "tcPr"), "gridSpan", val=str(span))
            if covered:
                add(settings, "vMerge")
        return self._inside(cell)

    @contextmanager
    def _inside(self, container: Element) -> Iterator[None]:
        outside = self.container, self.paragraph, self.level, self.item
        self.container, self.paragraph, self.level, self.item = container, None, 0, None
        yield
        self.container, self.paragraph, self.level, self.item = outside

    def _part(self, name: str) -> Element:
        return self.parts.setdefault(name, etree.Element(W + name))

    def _run(self, look: RunLook) -> Element:
        if self.paragraph is None:
            self.paragraph = self._new_paragraph()
        run = add(self.paragraph, "r")
        properties = add(run, "rPr")
        for name, setting in look.items():
            add(properties, name, **{_ATTRIBUTES.get(name, "val"): setting})
        return run

    def _new_paragraph(self) -> Element:
        paragraph = add(self.container, "p")
        if self.level or self.item:
            settings = add(paragraph, "pPr")
            if self.level:
                add(settings, "outlineLvl", val=str(self.level - 1))
            if self.item:
                add(number := add(settings, "numPr"), "numId", val=self.item.list)
                add(number, "ilvl", val=str(self.item.depth))
        self.item = None  # an item's further paragraphs have no number
        return paragraph
