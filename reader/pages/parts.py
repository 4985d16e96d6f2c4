"""Text without pages is cut into parts, whose numbers depend on nothing but the content.

References name parts and outlive releases. So the cuts are made in a file's *measured* text, which
never changes, and carried over to the text that is *shown*, which may be read ever better.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from reader.errors import ReaderError
from reader.pages.draft import MAX_PAGES, DeclaredRow, Draft, DraftPage, Line, Mark
from reader.pages.markers import OURS
from reader.phrases import clip

PART = 3000  # characters, about a printed page
LEAST_LINE = 16  # what a short or empty line counts for, so that a part has few enough lines

_WORD = re.compile(r"\w+")


class Paragraph(NamedTuple):
    """One line of the file, however long; an empty one is white space."""

    text: str
    level: int = 0  # above 0 for a heading
    title: str = ""  # the heading without its markup
    size: float = 10
    bold: bool = False
    rows: Sequence[tuple[object, Sequence[str]]] = ()  # that start here: a table's key, and cells
    printed: Sequence[str] = ()  # the numbers of the printed pages on which it starts and ends


class Passage(NamedTuple):
    """A few lines that are not shown as they are measured."""

    shown: Sequence[Paragraph]
    measured: Sequence[Paragraph]
    if_cut: Sequence[Paragraph] = ()  # `shown` in the order of `measured`, if that is another


class _Cut(NamedTuple):
    at: int  # in the lines of a passage, joined
    opens_part: bool  # otherwise it only ends a line


def cut_into_parts(passages: Iterable[Paragraph | Passage], pitch: float = 12) -> Draft:
    """`pitch` is how far apart, in points, the lines are taken to stand."""
    parts: list[list[Line]] = [[]]
    printed: dict[int, list[str]] = {}
    tables: dict[object, list[DeclaredRow]] = {}
    marks = []
    for paragraph in _with_cuts(passages):
        if paragraph is None:
            parts.append([])
            if len(parts) > MAX_PAGES:
                raise ReaderError(f"is longer than the limit of {MAX_PAGES:,} parts. Split it.")
            continue
        text, level, title, size, bold, rows, pages = paragraph
        part, y = len(parts), pitch * len(parts[-1])
        parts[-1].append(Line(text, y, size if text else 0, bold))
        if level and (title := " ".join(title.split())):
            marks.append(Mark(clip(_composed(title), 200), level, part, y))
        for key, cells in rows:
            tables.setdefault(key, []).append(DeclaredRow(part, y, list(map(_composed, cells))))
        if pages:
            printed.setdefault(part, list(pages))[-1] = pages[-1]
    labels = {part: "-".join(dict.fromkeys(ends)) for part, ends in printed.items()}
    drafts = [DraftPage(lines, label=labels.get(part)) for part, lines in enumerate(parts, 1)]
    return Draft(drafts, marks, paginated=False, tables=list(tables.values()))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _with_cuts(passages: Iterable[Paragraph | Passage]) -> Iterator[Paragraph | None]:
    """The lines to show, with None where a part ends."""
    gauge = _Gauge()
    for passage in passages:
        if isinstance(passage, Paragraph):
            passage = Passage((passage,), (passage,))
        shown, measured, if_cut = passage
        cuts = list(gauge.cuts(measured))
        if cuts and cuts[-1].at:
            shown = if_cut or shown
        shown = [p if p.text.isascii() else p._replace(text=_composed(p.text)) for p in shown]
        if cuts:
            old = "\n".join(_composed(paragraph.text) for paragraph in measured)
            yield from _split(shown, _carried(cuts, old, "\n".join(p.text for p in shown)))
        else:
            yield from shown


class _Gauge:
    """Where the cuts fall. Any change here breaks stored references."""

    filled, after_blank, after_heading = 0, False, False

    def cuts(self, measured: Iterable[Paragraph]) -> Iterator[_Cut]:
        at = 0
        for paragraph in measured:
            level = paragraph.level
            for index, text in enumerate(_slices(_composed(paragraph.text))):
                # The better the place, the sooner a part ends there.
                room = PART // 2 if level else PART if self.after_blank else PART * 4 // 3
                full = self.filled > PART // 4 and self.filled + len(text) > room
                if (text and full and not self.after_heading) or self.filled > 2 * PART:
                    self.filled = 0
                    yield _Cut(at, True)
                elif index:
                    yield _Cut(at, False)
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


def _carried(cuts: list[_Cut], old: str, new: str) -> list[_Cut]:
    """The cuts in `old`, moved to the same words in `new`."""
    if old == new:
        return cuts
    moved, before, place = [], 0, 0
    reach = max(len(new) - len(old), 0) + 4 * PART
    for at, opens_part in cuts:
        if at:
            place += _same_place(old[before : at + PART], at - before, new[place : place + reach])
        moved.append(_Cut(place, opens_part))
        before = at
    return moved


def _same_place(old: str, at: int, new: str) -> int:
    """Finds the first words after `at` that are unchanged, counting their earlier uses."""
    line = old[at:].partition("\n")[0]
    words = list(islice(_WORD.finditer(line), 12))
    for length in (32, 12, 4):
        for word in words:
            phrase = line[word.start() : word.start() + length]
            uses = re.compile(f"(?={re.escape(phrase)})")
            earlier = len(uses.findall(old, 0, at + word.start() + len(phrase))) - 1
            if found := next(islice(uses.finditer(new), earlier, None), None):
                start = new.rfind("\n", 0, found.start()) + 1
                if old[at - 1] == "\n":
                    return start
                head = new[start : found.start()].rsplit(" ", line.count(" ", 0, word.start()) + 1)
                return start + len(head[0]) + 1 if len(head) > 1 else found.start()
    return min(at, len(new))


def _split(shown: Sequence[Paragraph], cuts: list[_Cut]) -> Iterator[Paragraph | None]:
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
                    yield paragraph._replace(text=f"{piece.rstrip()}]" if unclosed else piece)
                    paragraph = paragraph._replace(level=0, rows=())
            if opens_part:
                yield None
        yield paragraph._replace(text=opening + text[done:])
    yield from (None for cut in cuts if cut.opens_part)
