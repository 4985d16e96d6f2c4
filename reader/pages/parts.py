"""Text without pages is cut into parts, whose numbers depend on nothing but the content.

References name parts and outlive releases. So the cuts are made in a file's *measured* text, which
never changes, and carried over to the text that is *shown*, which may be read ever better.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from reader.errors import ReaderError
from reader.pages.cuts import Cut, carried
from reader.pages.draft import MAX_PAGES, DeclaredRow, Draft, DraftPage, Line, Mark
from reader.pages.markers import OURS
from reader.phrases import clip

PART = 3000  # characters, about a printed page
LEAST_LINE = 16  # what a short or empty line counts for, so that a part has few enough lines


class Paragraph(NamedTuple):
    """One line of the file, however long; an empty one is white space."""

    text: str
    level: int = 0  # above 0 for a heading
    title: str = ""  # the heading without its markup
    size: float = 10
    bold: bool = False
    floats: bool = False  # a note or the like, which may be shown elsewhere than it is measured
    rows: Sequence[tuple[object, Sequence[str]]] = ()  # that start here: a table's key, and cells
    # The printed pages on which it starts and ends: which run of page numbers, and the number.
    printed: Sequence[tuple[int, str]] = ()


class Passage(NamedTuple):
    """A few lines that are not shown as they are measured."""

    shown: Sequence[Paragraph]
    measured: Sequence[Paragraph]


def cut_into_parts(passages: Iterable[Paragraph | Passage], pitch: float = 12) -> Draft:
    """`pitch` is how far apart, in points, the lines are taken to stand."""
    parts: list[list[Line]] = [[]]
    printed: list[dict[int, list[str]]] = [{}]
    tables: dict[object, list[DeclaredRow]] = {}
    marks = []
    for paragraph in _with_cuts(passages):
        if paragraph is None:
            parts.append([])
            printed.append({})
            if len(parts) > MAX_PAGES:
                raise ReaderError(f"is longer than the limit of {MAX_PAGES:,} parts. Split it.")
            continue
        text, level, title, size, bold, _, rows, pages = paragraph
        part, y = len(parts), pitch * len(parts[-1])
        parts[-1].append(Line(text, y, size if text else 0, bold))
        if level and (title := " ".join(title.split())):
            marks.append(Mark(clip(_composed(title), 200), level, part, y))
        for key, cells in rows:
            tables.setdefault(key, []).append(DeclaredRow(part, y, list(map(_composed, cells))))
        for run, number in pages:
            printed[-1].setdefault(run, [number, number])[1] = number
    labels = (", ".join("-".join(dict.fromkeys(e)) for e in runs.values()) for runs in printed)
    drafts = [DraftPage(p, label=label or None) for p, label in zip(parts, labels, strict=True)]
    return Draft(drafts, marks, paginated=False, tables=list(tables.values()))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _with_cuts(passages: Iterable[Paragraph | Passage]) -> Iterator[Paragraph | None]:
    """The lines to show, with None where a part ends."""
    gauge = _Gauge()
    for passage in passages:
        if isinstance(passage, Paragraph):
            shown = measured = [_in_one_form(passage)]
        else:
            shown, measured = (list(map(_in_one_form, lines)) for lines in passage)
        if not (cuts := list(gauge.cuts(measured))):
            yield from shown
        elif cuts == [Cut(0, True)]:
            yield from (None, *shown)
        else:
            kinds = (_pieces(shown, measured, cuts, floats=floats) for floats in (False, True))
            for index, (text, notes) in enumerate(zip(*kinds, strict=True)):
                yield from (*[None] * bool(index), *text, *notes)


def _in_one_form(line: Paragraph) -> Paragraph:
    text = _composed(line.text)
    return line if text == line.text else line._replace(text=text)


class _Gauge:
    """Where the cuts fall. Any change here breaks stored references."""

    filled, after_blank, after_heading = 0, False, False

    def cuts(self, measured: Iterable[Paragraph]) -> Iterator[Cut]:
        at = 0
        for paragraph in measured:
            level = paragraph.level
            for index, text in enumerate(_slices(paragraph.text)):
                # The better the place, the sooner a part ends there.
                room = PART // 2 if level else PART if self.after_blank else PART * 4 // 3
                full = self.filled > PART // 4 and self.filled + len(text) > room
                if (text and full and not self.after_heading) or self.filled > 2 * PART:
                    self.filled = 0
                    yield Cut(at, True)
                elif index:
                    yield Cut(at, False)
                self.filled += max(len(text), LEAST_LINE)
                self.after_blank = not text
                self.after_heading = bool(level) or (self.after_heading and not text)
                level = 0
                at += len(text)
            at += 1


def _slices(text: str) -> Iterator[str]:
    """A paragraph longer than a part is cut after a sentence, or failing that after a word."""
    start = 0
    while len(text) - start > PART * 4 // 3:
        low, high = start + PART * 3 // 4, start + PART
        end = text.rfind(". ", low, high) + 2
        end = end if end > 1 else text.rfind(" ", low, high) + 1 or high
        yield text[start:end]
        start = end
    yield text[start:]


def _pieces(
    shown: list[Paragraph], measured: list[Paragraph], cuts: list[Cut], *, floats: bool
) -> list[list[Paragraph]]:
    """Each part's share of the lines that float, or of those that do not."""
    old, start, own = "", 0, []
    for line in measured:
        end, same = start + len(line.text) + 1, line.floats == floats
        inside = cuts[bisect_left(cuts, (start,)) : bisect_left(cuts, (end,))]
        own += [Cut(len(old) + (at - start) * same, opens_part) for at, opens_part in inside]
        old += f"{line.text}\n" * same
        start = end
    lines = [line for line in shown if line.floats == floats]
    return _split(lines, carried(own, old, "".join(f"{line.text}\n" for line in lines)))


def _split(shown: list[Paragraph], cuts: list[Cut]) -> list[list[Paragraph]]:
    parts: list[list[Paragraph]] = [[]]
    cuts = cuts[::-1]
    starts = accumulate((len(paragraph.text) + 1 for paragraph in shown), initial=0)
    for paragraph, start in zip(shown, starts, strict=False):
        text, done, opening = paragraph.text, 0, ""
        while cuts and cuts[-1].at - start < max(len(text), 1):
            at, opens_part = cuts.pop()
            if at - start > done:
                piece, done = opening + text[done : at - start], at - start
                # A remark that is cut is closed, and opened again.
                inside = piece[piece.rfind("]") + 1 :].partition(OURS)[2]
                opening = f"{OURS}{inside.partition(':')[0]}: " if inside else ""
                if piece := piece.removesuffix(opening):
                    unclosed = piece.rfind(OURS) > piece.rfind("]")
                    piece = f"{piece.rstrip()}]" if unclosed else piece
                    parts[-1].append(paragraph._replace(text=piece))
                    paragraph = paragraph._replace(level=0, rows=())
            if opens_part:
                parts.append([])
        parts[-1].append(paragraph._replace(text=opening + text[done:]))
    return parts + [[] for cut in cuts if cut.opens_part]
