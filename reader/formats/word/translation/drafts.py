"""Reads what a `Writer` wrote."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from reader.formats.word.blocks import Surroundings
from reader.formats.word.body import APART
from reader.formats.word.headers import running_text
from reader.formats.word.package import Package, PackagePart
from reader.formats.word.story import Story
from reader.formats.word.translation.writer import Writer, WrittenPart
from reader.pages.document import RunningLine
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, cut_into_parts


def draft_of(writer: Writer) -> Draft:
    """The text cut into parts, with its running headers and footers."""
    story = story_of(writer)
    draft = cut_into_parts(paragraphs_of(story), APART)
    running = [
        RunningLine(running_text(story.flat(margin, Surroundings(story.part))), [1], at_foot)
        for margin, at_foot in writer.margins
    ]
    running = list({(line.text, line.at_foot): line for line in running if line.text}.values())
    return replace(draft, running=running, wrapped=False)


def story_of(writer: Writer, origin: PackagePart | None = None) -> Story:
    """The written text. `origin` is the part whose charts and diagrams it points to, if any."""
    return Story(WrittenPart(origin or _empty_part(), writer), writer.body)


def paragraphs_of(story: Story) -> Iterator[Paragraph]:
    for block in story.read(story.body, Surroundings(story.part)):
        yield from block.all_lines


def _empty_part() -> PackagePart:
    zipfile.ZipFile(nothing := io.BytesIO(), "w").close()
    return PackagePart(Package(nothing), "")
