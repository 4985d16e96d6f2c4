"""Text without pages is cut into parts, whose numbers depend on nothing but the content.

References name parts and outlive releases: read `stable_cuts` before changing where a part ends.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from reader.errors import ReaderError
from reader.pages.draft import MAX_PAGES, DeclaredRow, Draft, DraftPage, Line, Mark
from reader.pages.parts.carried_cuts import split_shown
from reader.pages.parts.paragraphs import MeasuredPassage, Paragraph
from reader.pages.parts.stable_cuts import PART, Cut, PartCutter
from reader.phrases import clip

__all__ = ["PART", "MeasuredPassage", "Paragraph", "cut_into_parts", "draft_of_parts"]

TITLE_LENGTH = 200  # characters


def cut_into_parts(passages: Iterable[Paragraph | MeasuredPassage], pitch: float = 12) -> Draft:
    """The passages as a draft of parts. Its lines are taken to stand `pitch` points apart."""
    return draft_of_parts(_parts(passages), pitch)


def draft_of_parts(parts: Iterable[Sequence[Paragraph]], pitch: float) -> Draft:
    """A page for each part, such as a slide, with the headings and tables that it declares."""
    pages, marks = [], []
    tables: dict[object, list[DeclaredRow]] = {}
    for number, part in enumerate(parts, 1):
        if number > MAX_PAGES:
            raise ReaderError(f"is longer than the limit of {MAX_PAGES:,} parts. Split it.")
        lines = []
        for index, paragraph in enumerate(part):
            text, y = paragraph.text, pitch * index
            lines.append(Line(text, y, paragraph.size if text else 0, paragraph.bold))
            if paragraph.level and (title := " ".join(paragraph.title.split())):
                marks.append(Mark(clip(_composed(title), TITLE_LENGTH), paragraph.level, number, y))
            for table, cells in paragraph.rows:
                row = DeclaredRow(number, y, list(map(_composed, cells)))
                tables.setdefault(table, []).append(row)
        pages.append(DraftPage(lines, label=_printed_pages(part)))
    return Draft(pages, marks, paginated=False, tables=list(tables.values()))


def _parts(passages: Iterable[Paragraph | MeasuredPassage]) -> Iterator[list[Paragraph]]:
    """The lines to show in each part."""
    cutter = PartCutter()
    part: list[Paragraph] = []
    for passage in passages:
        first, *others = _shares(passage, cutter)
        part += first
        for share in others:
            yield part
            part = share
    yield part


def _shares(passage: Paragraph | MeasuredPassage, cutter: PartCutter) -> list[list[Paragraph]]:
    """A passage's shown lines: those for the part at hand, then those of each that it opens."""
    if isinstance(passage, Paragraph):
        shown = measured = [_in_one_form(passage)]
    else:
        shown, measured = (list(map(_in_one_form, lines)) for lines in passage)
    cuts = list(cutter.cuts(measured))
    if not cuts:
        return [shown]
    if cuts == [Cut(0, opens_part=True)]:
        return [[], shown]
    return split_shown(shown, measured, cuts)


def _printed_pages(part: Sequence[Paragraph]) -> str | None:
    """The pages on which Word printed a part, with a range for each numbering: "i-ii, 1-3"."""
    runs: dict[int, list[str]] = {}
    for paragraph in part:
        for run, number in paragraph.printed:
            runs.setdefault(run, []).append(number)
    ranges = [run[0] if run[0] == run[-1] else f"{run[0]}-{run[-1]}" for run in runs.values()]
    return ", ".join(ranges) or None


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _in_one_form(line: Paragraph) -> Paragraph:
    text = _composed(line.text)
    return line if text == line.text else line._replace(text=text)
