"""The section that a caller means, by its number or by its opening whole words."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from reader.errors import ReaderError
from reader.language.folding import fold
from reader.pages.document import Document, Section
from reader.pages.numbering import BARE, Label, read_label
from reader.pages.ranges import write_span
from reader.phrases import clip, closest

LISTED = 12
INSIDE = " > "

_WORD = re.compile(r"\d+(?:\.\d+)*\w*|\w+|§")
_CLAUSES = ("decimal", "article", "section", "paragraph")


def find_section(document: Document, wanted: str, pages: Collection[int] = ()) -> int:
    """Its index. Among namesakes, `pages` or a path like "Annex B > Article 2" decides."""
    sections = document.sections
    if not sections:
        raise ReaderError("This document has no sections. Use search, or read_pages with pages.")
    everywhere = range(len(sections))
    found = _matching(sections, everywhere, wanted)
    if not found and INSIDE in wanted:
        first, *steps = wanted.split(INSIDE)
        found = _matching(sections, everywhere, first)
        for step in steps:
            inner = sorted({index for outer in found for index in inside(sections, outer)})
            found = _matching(sections, inner, step)
    if len(found) > 1 and pages:
        starting = [index for index in found if sections[index].start[0] in pages]
        found = starting or found
    if not found:
        raise ReaderError(_missing(sections, wanted))
    if len(found) > 1:
        listed = "; ".join(_describe(sections, index) for index in found[:LISTED])
        others = f"; and {len(found) - LISTED:,} more" if len(found) > LISTED else ""
        raise ReaderError(
            f'{len(found):,} sections match "{clip(wanted)}": {listed}{others}. Give one as it is '
            "listed here, or add #page=N, its first page, to the file."
        )
    return found[0]


def inside(sections: Sequence[Section], index: int) -> range:
    """The indexes of a section's subsections, at any depth."""
    end = index + 1
    while end < len(sections) and sections[end].level > sections[index].level:
        end += 1
    return range(index + 1, end)


def _matching(sections: Sequence[Section], among: Sequence[int], wanted: str) -> list[int]:
    words = _words(wanted)
    if not words:
        return []
    asked = _label_alone(wanted)
    ranked = [(rank, i) for i in among if (rank := _rank(sections[i], words, asked))]
    best = min((rank for rank, _ in ranked), default=0)
    return [index for rank, index in ranked if rank == best]


def _label_alone(wanted: str) -> Label | None:
    text = " ".join(wanted.split()).strip(".:")[:60]
    for form in (text, text.upper(), f"{text.upper()}.".replace("..", ".") + " "):
        if (label := read_label(form)) and label.end >= len(text):
            return label
    if inserted := re.fullmatch(r"\d+ ?[a-zA-Z]+", text):  # "12bis", "7A"
        label = read_label(f"Article {inserted[0]}")
        return label._replace(kind="decimal") if label and label.inserted else None
    return None


def _rank(section: Section, words: tuple[str, ...], asked: Label | None) -> int:
    """How well it matches: 1 is best, 0 is not at all."""
    label, forms = _read_heading(section.heading)
    if asked and label:
        if (asked.number, asked.inserted) != (label.number, label.inserted):
            return 0
        if asked.kind == label.kind:
            # "Schedule 1" is not "Exhibit 1", if there is a choice; "3" may be either of two.
            return 2 if asked.kind == "decimal" or forms[0][:1] == words[:1] else 3
        if asked.kind in BARE:
            return 2 if label.kind in _CLAUSES else 3
        return 4 if asked.kind in _CLAUSES and label.kind in _CLAUSES else 0
    if words in forms:
        return 1 if words == forms[0] else 2
    return 2 if any(form[: len(words)] == words for form in forms) else 0


@lru_cache(maxsize=2**14)
def _read_heading(heading: str) -> tuple[Label | None, tuple[tuple[str, ...], ...]]:
    """Its number, and its words with and without that number."""
    label = read_label(heading)
    return label, (_words(heading), _words(heading[label.end if label else 0 :]))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text[:400])))


def _outer(sections: Sequence[Section], index: int) -> Iterator[Section]:
    return (s for s in reversed(sections[:index]) if s.level < sections[index].level)


def _describe(sections: Sequence[Section], index: int) -> str:
    section = sections[index]
    path = [each.heading for each in (next(_outer(sections, index), None), section) if each]
    # A title that was cut inside a word could not be given back.
    short = [title if len(title) <= 70 else title[:70].rpartition(" ")[0] for title in path]
    return f'"{INSIDE.join(short)}" (page {write_span(section.start[0], section.end[0])})'


def _nearest_numbers(titles: Sequence[str], wanted: str) -> list[str]:
    if not (asked := _label_alone(wanted)):
        return []
    # Clause 12.3 stands inside Article 12.
    kinds = _CLAUSES if asked.kind == "decimal" else (asked.kind,)
    distances = {
        title: (abs(label.number[0] - asked.number[0]), abs(label.number[-1] - asked.number[-1]))
        for title in titles
        if (label := _read_heading(title)[0]) and label.kind in kinds
    }
    return sorted(distances, key=lambda title: distances[title])[:3]


def _missing(sections: Sequence[Section], wanted: str) -> str:
    titles = [section.heading for section in sections]
    alike = _nearest_numbers(titles, wanted) or closest(wanted, titles)
    top = [title for title, section in zip(titles, sections, strict=True) if section.level == 1]
    listed = "; ".join(f'"{clip(title, 70)}"' for title in alike or top[:6])
    return (
        f'No section matches "{clip(wanted)}". {"Closest" if alike else "The first are"}: '
        f"{listed}. read_outline lists them all, and search finds words anywhere."
    )
