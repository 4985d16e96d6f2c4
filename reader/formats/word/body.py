"""From a Word file to a draft: its text with first-page headers and printed pages, cut in parts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reader.formats.word.blocks import Block, Place
from reader.formats.word.margins import Margins
from reader.formats.word.markup import W, whole
from reader.formats.word.measure import Measure
from reader.formats.word.package import Allowance, Package
from reader.formats.word.printed import STORED
from reader.formats.word.story import Story
from reader.pages.draft import Draft
from reader.pages.parts import PART, Paragraph, Passage, cut_into_parts

MAX_UNPACKED = 500_000_000
MAX_XML = 200_000_000
APART = 100  # points: each line is a whole paragraph, and none runs on into the next


def read(path: Path) -> Draft:
    with path.open("rb") as file:
        main, body = Package(file, Allowance(MAX_XML, MAX_UNPACKED)).document()
        story = Story(main, body)
        measure = Measure(story.styles, main.root_of("numbering"), story.notes)
        margins = Margins(story)
        blocks = margins.around(story.read(body, Place(main)))
        if _knows_pages(story):
            blocks = (_with_pages(block, story, numbered=margins.numbered) for block in blocks)
        draft = cut_into_parts(_passages(blocks, measure), APART)
        return replace(draft, running=margins.running, wrapped=False)


def _knows_pages(story: Story) -> bool:
    def has(tag: str) -> bool:
        return next(story.body.iter(tag), None) is not None

    # Word takes embedded text into the body when it saves, so it has not laid this file out.
    if has(W + "altChunk"):
        return False
    about = story.part.package.part("extended-properties")
    stated = whole(about.root.findtext("{*}Pages")) if about else 0
    if stated < 2:  # as programs leave it that never count
        return has(STORED)
    # A last page without text has no break. Any other difference shows that the breaks are stale.
    return 0 <= stated - story.pages.count <= has(STORED)


def _with_pages(block: Block, story: Story, *, numbered: bool) -> Block:
    spans = [story.pages.spans[e] for e in block.elements if e in story.pages.spans]
    if not spans:
        return block
    ends = spans[0][0], spans[-1][1]
    printed = [story.pages.label(page) if numbered else (0, str(page)) for page in ends]
    return block._replace(lines=[line._replace(printed=printed) for line in block.lines])


def _passages(blocks: Iterator[Block], measure: Measure) -> Iterator[Passage]:
    shown: list[Paragraph] = []
    measured: list[Paragraph] = []
    unmeasured: list[Paragraph] = []
    for lines, after, elements in blocks:
        shown += (*lines, *(line._replace(floats=True) for line in after))
        measured += measure.of(elements)
        if measure.due:  # a text box or note that is measured only after the next line of text
            continue
        if measured:
            yield from (Passage(unmeasured, ()), Passage(shown, measured))
            unmeasured = []
        else:
            unmeasured += shown
        shown, measured = [], []
    if measured:
        yield from (Passage(unmeasured, ()), Passage(shown, measured))
        return
    # No reference can name a place after the last measured line, so a long end is cut as it is.
    end = unmeasured + shown
    long = sum(len(line.text) for line in end) > PART
    yield from (Passage([line], [line] if long else ()) for line in end)
