"""The text by which a Word file is cut into parts. It is never shown.

Stored references name parts, so what this module gives must not change, even where it misreads the
file: it knows no symbol, field or remark, and counts some paragraphs that Word does not.
"""

import re
from collections.abc import Iterator

from reader.formats.word.lists import Level, Lists
from reader.formats.word.markup import MATH, NOT_TEXT, Element, W, value, whole, within
from reader.formats.word.runs import NOTES, SIGNS
from reader.formats.word.styles import Styles
from reader.pages.parts import Paragraph


class Measure:
    def __init__(
        self, styles: Styles, numbering: Element, notes: dict[tuple[str, str], Element]
    ) -> None:
        self._styles, self._lists, self._notes = styles, _Lists(numbering), dict(notes)
        self.due: list[Paragraph] = []  # notes and text boxes, which follow the next line of text

    def of(self, elements: list[Element]) -> Iterator[Paragraph]:
        """To be given each paragraph or row once, in order."""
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
                if (note := self._notes.pop((NOTES[tag], element.get(W + "id")), None)) is not None:
                    by = f" by {author}" if (author := note.get(W + "author")) else ""
                    self.due.append(Paragraph(f"[{NOTES[tag].title()}{by}: {self._flat(note)}]"))
            elif tag == W + "txbxContent":
                self.due += list(self._blocks(element))
            elif tag not in NOT_TEXT:
                yield from self._texts(element)


class _Lists(Lists):
    counts_skipped = False

    def read_level(self, level: Element, start: int | None) -> Level:
        form = value(level, "numFmt") or ""
        pattern = "•" if form == "bullet" else (value(level, "lvlText") or "")[:80]
        if not form.endswith(("Letter", "Roman", "none")):
            # "01" is written as "decimalZero" is, but a legal level does not keep it.
            form = "01" if form == "decimalZero" else "decimal"
        read = super().read_level(level, whole(value(level, "start"), 1))
        return read._replace(form=form, pattern=pattern, restart=9)
