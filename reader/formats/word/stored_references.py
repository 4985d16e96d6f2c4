"""Frozen, so that a stored reference to a part of a Word file keeps naming the same passage.

A Word file has no pages of its own, so it is cut into parts by the length of its text. Were that
the text that is shown, each better reading would move the cuts. So they are made in the text as the
first release read it, which this module gives and which is never shown.
`reader.pages.parts.stable_cuts` makes them, and `carried_cuts` moves them into the text that is
shown.

What this module gives must not change, even where it misreads the file: it knows no symbol, field
or remark, and counts some paragraphs that Word does not. That also holds for what it takes from
`Styles` and `Lists`: before changing their results, keep a copy of the present rule here.
"""

import re
from collections.abc import Iterable, Iterator

from reader.formats.word.blocks import Block
from reader.formats.word.lists import LEVELS, LONGEST_PATTERN, ListLevel, Lists
from reader.formats.word.markup import MATH, NOT_TEXT, Element, W, integer, value, within
from reader.formats.word.runs import NOTES, SIGNS
from reader.formats.word.story import Story
from reader.pages.parts import PART, MeasuredPassage, Paragraph


def passages(blocks: Iterable[Block], frozen: "FrozenReading") -> Iterator[MeasuredPassage]:
    """The text that is shown, stretch by stretch, each with the frozen text that measures it."""
    shown: list[Paragraph] = []
    measured: list[Paragraph] = []
    unmeasured: list[Paragraph] = []  # shown lines that the frozen reading does not have
    for lines, after, elements in blocks:
        shown += (*lines, *(line._replace(floats=True) for line in after))
        measured += frozen.lines_of(elements)
        if frozen.due:  # a text box or note that is measured only after the next line of text
            continue
        if measured:
            yield from (MeasuredPassage(unmeasured, ()), MeasuredPassage(shown, measured))
            unmeasured = []
        else:
            unmeasured += shown
        shown, measured = [], []
    if measured:
        yield from (MeasuredPassage(unmeasured, ()), MeasuredPassage(shown, measured))
    else:
        yield from _unmeasured_end(unmeasured + shown)


def _unmeasured_end(lines: list[Paragraph]) -> list[MeasuredPassage]:
    """The lines after the last measured one, where no reference points: they may be cut freely."""
    is_long = sum(len(line.text) for line in lines) > PART
    return [MeasuredPassage([line], [line] if is_long else ()) for line in lines]


class FrozenReading:
    """A Word file's text as the first release read it."""

    def __init__(self, story: Story) -> None:
        self._styles, self._notes = story.styles, dict(story.notes)
        self._lists = _FrozenLists(story.part.root_of("numbering"))
        self.due: list[Paragraph] = []  # notes and text boxes, which follow the next line of text

    def lines_of(self, elements: list[Element]) -> Iterator[Paragraph]:
        """The lines of these paragraphs or rows, each of which must be given once, in order."""
        for paragraph in self._blocks(elements):
            due, self.due = self.due, []
            yield from (paragraph, *(line._replace(floats=True) for line in due))

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        for block in within(parent, W + "p", W + "tr"):
            if block.tag == W + "p":
                yield from self._paragraph(block)
            elif len(cells := list(within(block, W + "tc"))) == 1:
                yield from self._blocks(cells[0])
            elif (text := "\t".join(map(self._cell, cells))).strip():
                yield Paragraph(text)

    def _cell(self, cell: Element) -> str:
        span = value(cell, "tcPr", "gridSpan") or ""
        return self._flat(cell) + "\t" * (int(span) - 1 if re.fullmatch(r"\d\d?", span) else 0)

    def _flat(self, element: Element) -> str:
        return " ".join(" ".join(block.text for block in self._blocks(element)).split())

    def _paragraph(self, paragraph: Element) -> Iterator[Paragraph]:
        text = "".join(self._texts(paragraph)).strip()
        if not text and value(paragraph, "pPr", "rPr", "del"):
            return
        named = value(paragraph, "pPr", "pStyle")
        style = named or "Normal"
        number = self._lists.next_number(*self._styles.numbering(paragraph, style), [named])
        if text:
            level = self._styles.level(self._styles.settings(paragraph, style), style)
            for line in (f"{number} {text}" if number else text).split("\n"):
                yield Paragraph(line, level)
                level = 0

    def _texts(self, parent: Element) -> Iterator[str]:
        for element in parent:
            if (tag := element.tag) in (W + "t", MATH + "t"):
                yield element.text or ""
            elif tag in SIGNS:
                yield SIGNS[tag]
            elif tag in NOTES:
                self._add_note(NOTES[tag], element.get(W + "id"))
            elif tag == W + "txbxContent":
                self.due += list(self._blocks(element))
            elif tag not in NOT_TEXT:
                yield from self._texts(element)

    def _add_note(self, kind: str, name: str) -> None:
        if (note := self._notes.pop((kind, name), None)) is not None:
            by = f" by {author}" if (author := note.get(W + "author")) else ""
            self.due.append(Paragraph(f"[{kind.title()}{by}: {self._flat(note)}]"))


class _FrozenLists(Lists):
    """Lists as the first release numbered them."""

    def read_level(self, level: Element, start: int | None) -> ListLevel:
        form = value(level, "numFmt") or ""
        pattern = "•" if form == "bullet" else (value(level, "lvlText") or "")[:LONGEST_PATTERN]
        if not form.endswith(("Letter", "Roman", "none")):
            # "01" is written as "decimalZero" is, but a legal level does not keep it.
            form = "01" if form == "decimalZero" else "decimal"
        read = super().read_level(level, integer(value(level, "start"), 1))
        return read._replace(form=form, pattern=pattern, restart=LEVELS)

    def count_skipped(self, counts: dict[int, int], levels: dict[int, ListLevel], at: int) -> None:
        """Counts nothing: after "1." and "(a)" came "1.1"."""
