"""The lines that look like headings, by their number, their type or their place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.language import pattern
from reader.language.figures import is_figure
from reader.pages import thresholds
from reader.pages.contents import Leader, PagePointer, has_few_cells, read_pointer
from reader.pages.draft import Line
from reader.pages.inference.setting import PageSetting, ordinary_text
from reader.pages.inference.titles import (
    Title,
    is_statement,
    numbered_title,
    title_on_three_lines,
    unnumbered_title,
)
from reader.pages.numbering import Label, read_label

_CONTINUED = re.compile(rf"(?i)(?<!\w){pattern('TITLE_CONTINUED')}\)?$")
_CONTINUED_LENGTH = 14  # characters at a title's end that are searched for it


class HeadingCandidate(NamedTuple):
    """A line that may be a heading."""

    title: str
    page: int
    line: int
    position: int  # among all the lines of the document
    length: int  # in lines
    label: Label | None
    scale: float  # its type size over that of ordinary text
    bold: bool
    titled: bool  # False for a number alone, or a clause that is known by its first words
    statement: bool  # the title of a financial statement
    letterhead: bool  # only the company's name stands above that title, and belongs with it

    @property
    def is_large(self) -> bool:
        return self.scale >= thresholds.LARGER

    @property
    def stands_out(self) -> bool:
        return self.bold or self.is_large

    @property
    def is_number_alone(self) -> bool:
        return self.label is not None and self.label.end == len(self.title)

    @property
    def identity(self) -> tuple[object, ...]:
        """A key that is the same for two lines that name one section."""
        if not (label := self.label):
            return (self.title.lower(),)
        word = self.title[:3].lower() if label.kind == "annex" else ""  # Schedule 1, Exhibit 1
        return label.kind, label.number, label.inserted, word


def find_headings(pages: Sequence[Sequence[Line]]) -> list[HeadingCandidate]:
    """The candidates in reading order, each judged on its own page."""
    ordinary = ordinary_text(pages)
    found = []
    lines_above = 0
    for number, lines in enumerate(pages, 1):
        indexes = [index for index, line in enumerate(lines) if line.size and line.text.strip()]
        page = PageSetting([_unjustified(lines[index]) for index in indexes], ordinary)
        for at, title in _titles(page):
            text = " ".join(title.text.split()).rstrip(" :")
            statement = not title.label and is_statement(text)
            candidate = HeadingCandidate(
                title=text,
                page=number,
                line=indexes[at],
                position=lines_above + at,
                length=title.length,
                label=title.label,
                scale=round(page.scale(at + title.words_below), 2),
                bold=page.is_bold(at + title.words_below),
                titled=title.titled,
                statement=statement,
                letterhead=statement and _is_under_letterhead(page, at),
            )
            found.append(candidate)
        lines_above += len(indexes)
    return found


def _unjustified(line: Line) -> Line:
    """The line with spaces for its tabs, if it is a justified heading with one word a cell."""
    if line.text.count("\t") < thresholds.JUSTIFIED_GAPS or " " in line.text:
        return line
    text = " ".join(line.text.split())
    if not (line.bold or text.isupper()) or not (label := read_label(text)):
        return line
    return line if any(map(is_figure, text[label.end :].split())) else line._replace(text=text)


def _is_under_letterhead(page: PageSetting, at: int) -> bool:
    """Whether all that stands above this line could be a company's name."""
    return at <= thresholds.LETTERHEAD_LINES and all(
        (page.stands_out(above) or page.text(above).isupper()) and "\t" not in page.text(above)
        for above in range(at)
    )


def _titles(page: PageSetting) -> Iterator[tuple[int, Title]]:
    """Each title on a page, with its first line."""
    listed = _listed_lines(page)
    next_free = 0
    under_title = -1  # the line right under the last title, unless a clause goes on there
    for at, line in enumerate(page.lines):
        if line.text[0].islower() or at < next_free or at in listed:
            continue
        text = line.text.strip()
        if title := _title_at(page, at, text, at == under_title):
            next_free = at + title.length
            under_title = next_free if title.titled or text == title.text else -1
            if not _CONTINUED.search(title.text[-_CONTINUED_LENGTH:]):
                yield at, title


def _title_at(page: PageSetting, at: int, text: str, under_title: bool) -> Title | None:
    """The title that starts on this line, if one does."""
    if label := read_label(text):
        opens_paragraph = under_title or page.has_space_above(at) or page.follows_sentence(at)
        return numbered_title(page, at, label) if opens_paragraph or page.stands_out(at) else None
    if text.isalpha() and (title := title_on_three_lines(page, at)):
        return title
    if len(text) > thresholds.TITLE_LENGTH:
        return None
    noticeable = at < thresholds.TOP_LINES or page.stands_out(at) or text.isupper()
    return unnumbered_title(page, at, under_title) if noticeable else None


def _listed_lines(page: PageSetting) -> set[int]:
    """The lines that lead to a number, and all that stand amid many such lines.

    Neither a table of contents nor one of figures holds a heading, so here they need not be told
    apart, as `contents.Contents` does.
    """
    entries, led = [], set()
    for at, line in enumerate(page.lines):
        if not (pointer := read_pointer(line.text)):
            continue
        if pointer.leader is not Leader.SPACE:
            led.add(at)
        if _is_entry(line.text, pointer):
            entries.append(at)
    if not _are_a_listing(entries):
        return led
    # The line above is half of the first entry, unless it heads an index: "Item 8".
    above = entries[0] - 1
    heads = above >= 0 and page.stands_out(above) and read_label(page.text(above))
    return led | set(range(entries[0] if heads else above, entries[-1] + 1))


def _is_entry(text: str, pointer: PagePointer) -> bool:
    """Whether the line is an entry of contents. With no leader it must be like "2.1 Rent 4"."""
    if pointer.leader is not Leader.SPACE:
        return has_few_cells(text)
    before = text[: pointer.start]
    if before[-1:].isdigit() or before.endswith((" ", "§")):
        return False  # figures in a row, or a citation
    label = read_label(text)
    return label is not None and label.end < pointer.start and pointer.page != str(label.number[-1])


def _are_a_listing(entries: Sequence[int]) -> bool:
    """Whether the lines with these indexes are many, and close together."""
    if len(entries) < thresholds.LISTING_LINES:
        return False
    return entries[-1] - entries[0] < thresholds.LISTING_STEP_LINES * len(entries)
