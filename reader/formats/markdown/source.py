"""A Markdown file as a draft: its lines as they are written, with its headings and tables."""

import re
from collections.abc import Iterator
from pathlib import Path

from reader.formats.markdown.blocks import Blocks, MarkdownHeading, parse_blocks
from reader.formats.markdown.inline import plain
from reader.formats.markdown.measure import measured_levels
from reader.formats.markdown.tables import table_rows
from reader.formats.markdown.unseen import with_remarks
from reader.formats.text import read_lines
from reader.pages.draft import Draft
from reader.pages.markers import OURS
from reader.pages.parts import MeasuredPassage, Paragraph, cut_into_parts

LONGEST_HEADING = 400  # characters of a heading that are read for its title

_NO_PART_OF_TITLE = re.compile(rf"{OURS}[^\]]*\]?|\s\{{#[^}}]*\}}")  # a remark, or "{#anchor}"


def read(path: Path) -> Draft:
    source = read_lines(path)
    blocks = parse_blocks(source)
    shown = with_remarks(source, blocks.code)
    if shown != source:
        blocks = parse_blocks(shown)  # what is hidden is neither a heading nor a table
    return cut_into_parts(_passages(source, shown, blocks))


def _passages(
    source: list[str], shown: list[str], blocks: Blocks
) -> Iterator[Paragraph | MeasuredPassage]:
    rows = table_rows(shown, blocks.code)
    for index, (written, level) in enumerate(zip(source, measured_levels(source), strict=True)):
        line = Paragraph(shown[index], rows=rows.get(index, ()))
        if (heading := blocks.headings.get(index)) and not line.rows:
            line = line._replace(level=heading.level, title=_title(heading))
        if line.text == written and line.level == level:
            yield line
        else:
            yield MeasuredPassage(shown=[line], measured=[Paragraph(written, level)])


def _title(heading: MarkdownHeading) -> str:
    return plain(_NO_PART_OF_TITLE.sub("", heading.source[:LONGEST_HEADING]))
