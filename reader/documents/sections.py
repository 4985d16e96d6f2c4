"""The section that a caller means, by its number or by its opening whole words."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.documents.headings import (
    ALIKE,
    CLAUSES,
    label_alone,
    matching,
    read_heading,
    same_statement,
)
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.pages.ranges import write_span
from reader.phrases import clip, closest

LISTED, NAMED = 12, 3  # in an error, and in a note
INSIDE = " > "

_NTH = re.compile(r"(?s)(.*\S)\s*\[(\d{1,6})\]")


class Choice(NamedTuple):
    indexes: range  # its own, and those of all that it holds
    notes: list[Note]
    subsidiary: bool = False  # it stands among notes or transitional provisions


class NoSuchSection(ReaderError):
    """Nothing matches, as opposed to too much."""


def find_section(document: Document, wanted: str, pages: Collection[int] = ()) -> Choice:
    """Among namesakes, `pages` or a path like "Annex B > Article 2" decides, or else rank."""
    sections = document.sections
    if not sections:
        raise NoSuchSection("This document has no sections. Use search, or read_pages with pages.")
    ranks = _found(sections, wanted)
    if not ranks:
        raise NoSuchSection(_missing(sections, wanted))
    starting = {index: rank for index, rank in ranks.items() if sections[index].start[0] in pages}
    ranks = starting or ranks
    following = {a: b for a, b in pairwise(ranks) if _continues(sections[a], sections[b])}
    ranks = {index: rank for index, rank in ranks.items() if index not in following.values()}
    best = _best(sections, ranks, wanted)
    if len(best) > 1:
        raise ReaderError(
            f'{len(best):,} sections match "{clip(wanted)}": {_listed(sections, best, LISTED)}. '
            "Give one as it is listed here, or add #page=N, its first page, to the file."
        )
    [index] = best
    # Of the titles that only open with these words, a higher one may be what was meant.
    level = 0 if label_alone(wanted) else sections[index].level
    others = [
        other
        for other, rank in ranks.items()
        if other != index and (rank <= max(ranks[index], ALIKE) or sections[other].level < level)
    ]
    says = f'"{clip(wanted)}" also matches {_listed(sections, others, NAMED)}.'
    notes = [Note("guess", says, "section")] * bool(others)
    if index in same_statement(sections, wanted) and not matching(sections, [index], wanted):
        notes.append(Note("guess", f'This title is taken for "{clip(wanted)}".', "section"))
    last = index
    while last in following:
        last = following[last]
    return Choice(range(index, _inside(sections, last).stop), notes, index in _subsidiary(sections))


def _continues(above: Section, own: Section) -> bool:
    """A statement that takes two pages has its title on both."""
    first, second = read_heading(above.heading), read_heading(own.heading)
    adjoins = (above.level, above.start[0] + 1) == (own.level, own.start[0])
    return adjoins and first.qualified and second.qualified and first.name == second.name


def _inside(sections: Sequence[Section], index: int) -> range:
    """The indexes of a section's subsections, at any depth."""
    end = index + 1
    while end < len(sections) and sections[end].level > sections[index].level:
        end += 1
    return range(index + 1, end)


def _found(sections: Sequence[Section], wanted: str) -> dict[int, int]:
    """The rank of each section that matches, in order."""
    if (nth := _NTH.fullmatch(wanted)) and (found := _found(sections, nth[1])):
        return dict(list(found.items())[int(nth[2]) - 1 : int(nth[2])])
    everywhere = range(len(sections))
    found = matching(sections, everywhere, wanted)
    if renamed := same_statement(sections, wanted):
        lesser = _subsidiary(sections)
        if all(rank > ALIKE or index in lesser for index, rank in found.items()):
            found = dict(sorted((found | {i: ALIKE for i in renamed if i not in lesser}).items()))
    if not found and INSIDE in wanted:
        first, *steps = wanted.split(INSIDE)
        found = matching(sections, everywhere, first)
        for step in steps:
            best = min(found.values(), default=0)
            outer = (index for index, rank in found.items() if rank <= max(best, ALIKE))
            found = matching(
                sections, sorted({i for o in outer for i in _inside(sections, o)}), step
            )
    return found


def _best(sections: Sequence[Section], ranks: dict[int, int], wanted: str) -> list[int]:
    """The main text's before a note's, a statement before its summary, then the highest."""
    numbered, annexed = label_alone(wanted), _annexed(sections)
    # An annex that numbers its own clauses is a text of its own, and no lesser one.
    lesser = _subsidiary(sections) | (set() if numbered else annexed)

    def standing(index: int) -> tuple[int, ...]:
        qualified = not numbered and read_heading(sections[index].heading).qualified
        rank = ranks[index]
        return max(rank, ALIKE), index in lesser, rank > ALIKE or not qualified, rank

    top = min(map(standing, ranks))
    first, *rest = best = [index for index in ranks if standing(index) == top]
    higher = all(sections[first].level < sections[other].level for other in rest)
    return [first] if higher and not (numbered and annexed.intersection(rest)) else best


def _subsidiary(sections: Sequence[Section]) -> set[int]:
    """Inferred outlines often put such a part's headings on its own level, so those count too."""
    found, level = set(), 0
    for index, section in enumerate(sections):
        if level and section.level >= level:
            found.add(index)
        else:
            level = section.level * read_heading(section.heading).subsidiary
    return found


def _annexed(sections: Sequence[Section]) -> set[int]:
    labels = ((at, read_heading(section.heading).label) for at, section in enumerate(sections))
    annexes = (at for at, label in labels if label and label.kind == "annex")
    return {index for annex in annexes for index in _inside(sections, annex)}


def _outer(sections: Sequence[Section], index: int) -> list[int]:
    """From the nearest."""
    chain = [index]
    for other in range(index - 1, -1, -1):
        if sections[other].level < sections[chain[-1]].level:
            chain.append(other)
    return chain[1:]


def _listed(sections: Sequence[Section], indexes: Sequence[int], most: int) -> str:
    spans = ((index, sections[index].start[0], sections[index].end[0]) for index in indexes[:most])
    names = [f'"{_name_of(sections, index)}" (page {write_span(a, b)})' for index, a, b in spans]
    return "; ".join(names) + (f"; and {len(indexes) - most:,} more" if len(indexes) > most else "")


def _name_of(sections: Sequence[Section], index: int) -> str:
    """What leads to this section alone: its title, its path, or its turn among its namesakes."""
    # A title that was cut inside a word could not be given back.
    titles = (
        sections[at].heading.replace('"', "'") for at in (index, *_outer(sections, index)[:1])
    )
    own, *outer = (
        title if len(title) <= 70 else title[:70].rpartition(" ")[0] or title for title in titles
    )
    for name in (own, *(f"{title}{INSIDE}{own}" for title in outer)):
        found = _found(sections, name)
        if (
            found
            and _best(sections, found, name) == [index]
            and sum(r <= ALIKE for r in found.values()) < 2
        ):
            return name
    found = _found(sections, own)
    return f"{own} [{list(found).index(index) + 1}]" if index in found else own


def _nearest_numbers(sections: Sequence[Section], wanted: str) -> list[int]:
    if not (asked := label_alone(wanted)):
        return []
    # Clause 12.3 stands inside Article 12.
    kinds = CLAUSES if asked.kind == "decimal" or asked.number[1:] else (asked.kind,)
    distances = {
        index: (abs(label.number[0] - asked.number[0]), abs(label.number[-1] - asked.number[-1]))
        for index, section in enumerate(sections)
        if (label := read_heading(section.heading).label) and label.kind in kinds
    }
    return sorted(distances, key=lambda index: distances[index])[:3]


def _missing(sections: Sequence[Section], wanted: str) -> str:
    titles = [section.heading for section in sections]
    alike = _nearest_numbers(sections, wanted) or [*map(titles.index, closest(wanted, titles))]
    top = [index for index, section in enumerate(sections) if section.level == 1]
    return (
        f'No section matches "{clip(wanted)}". {"Closest" if alike else "The first are"}: '
        f"{_listed(sections, alike or top[:6], 6)}. read_outline lists them all, and search finds "
        "words anywhere."
    )
