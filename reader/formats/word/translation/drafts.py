"""Reads what a `Writer` wrote, for the formats that are translated into Word's terms.

So hidden, struck and raised text, lists, notes and tables follow one set of rules in all of them.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from reader.formats.word.blocks import Surroundings
from reader.formats.word.body import APART
from reader.formats.word.markup import Element
from reader.formats.word.package import Allowance, Package, PackagePart
from reader.formats.word.story import Story
from reader.formats.word.translation.writer import Writer
from reader.pages.document import RunningLine
from reader.pages.draft import Draft
from reader.pages.markers import PICTURE, without
from reader.pages.parts import Paragraph, cut_into_parts
from reader.pages.running.page_numbers import without_page_number


def draft_of(writer: Writer) -> Draft:
    """The text cut into parts, with its running headers and footers."""
    story = story_of(writer)
    draft = cut_into_parts(paragraphs_of(story), APART)
    margins = (
        (story.flat(margin, Surroundings(story.part)), foot) for margin, foot in writer.margins
    )
    texts = dict.fromkeys(
        (without_page_number(without(text, PICTURE)), foot) for text, foot in margins
    )
    running = [RunningLine(text, [1], at_foot) for text, at_foot in texts if text]
    return replace(draft, running=running, wrapped=False)


def story_of(writer: Writer, origin: PackagePart | None = None) -> Story:
    """`origin` is the part whose charts and diagrams the text points to, if it has any."""
    return Story(_WrittenPart(origin or _empty_part(), writer.parts), writer.body)


def paragraphs_of(story: Story) -> Iterator[Paragraph]:
    for block in story.read(story.body, Surroundings(story.part)):
        yield from (*block.lines, *block.after)


class _WrittenPart(PackagePart):
    """A part whose lists and notes are a writer's, and in no file."""

    def __init__(self, origin: PackagePart, parts: dict[str, Element]) -> None:
        super().__init__(origin.package, origin.name)
        self._parts = parts

    def related(self, kind: str) -> Iterator[PackagePart]:
        if kind in self._parts:
            part = PackagePart(self.package, "")
            part.root = self._parts[kind]
            yield part


def _empty_part() -> PackagePart:
    zipfile.ZipFile(nothing := io.BytesIO(), "w").close()
    return PackagePart(Package(nothing, Allowance(0, 0)), "")
