"""From a Word file to a draft: its text with first-page headers and printed pages, cut in parts."""

from dataclasses import replace
from pathlib import Path

from reader.formats.word.blocks import Block, Surroundings
from reader.formats.word.headers import HeadersAndFooters
from reader.formats.word.markup import W, integer
from reader.formats.word.package import Package
from reader.formats.word.pagination import STORED_BREAK
from reader.formats.word.stored_references import FrozenReading, passages
from reader.formats.word.story import Story
from reader.pages.draft import Draft
from reader.pages.parts import cut_into_parts

APART = 100  # points: each line is a whole paragraph, and none runs on into the next


def read(path: Path) -> Draft:
    with path.open("rb") as file:
        main, body = Package(file).document()
        story = Story(main, body)
        frozen = FrozenReading(story)  # first, since reading the story uses up its notes
        headers = HeadersAndFooters(story)
        blocks = headers.around(story.read(body, Surroundings(main)))
        if _knows_pages(story):
            blocks = (_with_pages(block, story, numbered=headers.numbered) for block in blocks)
        draft = cut_into_parts(passages(blocks, frozen), APART)
        return replace(draft, running=headers.running_lines(draft), wrapped=False)


def _knows_pages(story: Story) -> bool:
    """Whether the page breaks in the file are those of its last layout by Word."""

    def has(tag: str) -> bool:
        return next(story.body.iter(tag), None) is not None

    # Word takes embedded text into the body when it saves, so it has not laid this file out.
    if has(W + "altChunk"):
        return False
    about = story.part.package.part("extended-properties")
    stated = integer(about.root.findtext("{*}Pages")) if about else 0
    if stated <= 1:  # as programs leave it that never count
        return has(STORED_BREAK)
    # A last page without text has no break. Any other difference shows that the breaks are stale.
    uncounted = stated - story.pages.count
    return uncounted == 0 or (uncounted == 1 and has(STORED_BREAK))


def _with_pages(block: Block, story: Story, *, numbered: bool) -> Block:
    """The block with its first and last printed page, by the file's numbers if it shows any."""
    spans = [story.pages.spans[e] for e in block.elements if e in story.pages.spans]
    if not spans or spans[-1].last > story.pages.last_reliable:
        return block
    ends = spans[0].first, spans[-1].last
    printed = [story.pages.label(page) if numbered else (0, str(page)) for page in ends]
    return block._replace(lines=[line._replace(printed=printed) for line in block.lines])
