"""The section that a caller means, by its number or by its opening whole words.

Sections are passed around as their indexes in the document's list.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.documents.headings import (
    CLAUSES,
    HeadingFit,
    label_alone,
    matching,
    read_heading,
    same_statement,
)
from reader.documents.thresholds import (
    LONGEST_TITLE_LISTED,
    MATCHES_IN_A_NOTE,
    MATCHES_IN_AN_ERROR,
    NEAREST_NUMBERS,
    SUGGESTIONS,
)
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.pages.ranges import write_span
from reader.phrases import clip, closest

_INSIDE = " > "
_NTH = re.compile(r"(?s)(?P<title>.*\S)\s*\[(?P<turn>\d{1,6})\]")  # "Notices [2]"

Matches = dict[int, HeadingFit]
"""The fit of each section that matches a request, in reading order."""


class SectionChoice(NamedTuple):
    indexes: range  # its own, and those of all that it holds
    notes: list[Note]
    subsidiary: bool = False  # it stands among notes or transitional provisions


class NoSuchSection(ReaderError):
    """Nothing matches, as opposed to too much."""


def find_section(document: Document, wanted: str, pages: Collection[int] = ()) -> SectionChoice:
    """The section asked for. Among namesakes, `pages` or a path like "Annex B > 2" decides."""
    sections = document.sections
    if not sections:
        raise NoSuchSection("This document has no sections. Use search, or read_pages with pages.")
    matches = _matches(sections, wanted)
    if not matches:
        raise NoSuchSection(_no_match_message(sections, wanted))
    matches = {at: fit for at, fit in matches.items() if sections[at].start[0] in pages} or matches
    next_page = {a: b for a, b in pairwise(matches) if _continues(sections[a], sections[b])}
    matches = {at: fit for at, fit in matches.items() if at not in next_page.values()}
    first = last = _only_best(sections, matches, wanted)
    while last in next_page:
        last = next_page[last]
    return SectionChoice(
        indexes=range(first, _subsections(sections, last).stop),
        notes=_guess_notes(sections, matches, first, wanted),
        subsidiary=first in _subsidiary(sections),
    )


def _only_best(sections: Sequence[Section], matches: Matches, wanted: str) -> int:
    """The best match. Where several are as good, the caller has to choose."""
    best = _best(sections, matches, wanted)
    if len(best) > 1:
        raise ReaderError(
            f'{len(best):,} sections match "{clip(wanted)}": '
            f"{_listed(sections, best, MATCHES_IN_AN_ERROR)}. "
            "Give one as it is listed here, or add #page=N, its first page, to the file."
        )
    return best[0]


def _guess_notes(
    sections: Sequence[Section], matches: Matches, chosen: int, wanted: str
) -> list[Note]:
    """Notes on the other sections that may have been meant, and on a title taken for another."""
    # Of the titles that only open with these words, a higher one may be what was meant.
    level = 0 if label_alone(wanted) else sections[chosen].level
    as_good = max(matches[chosen], HeadingFit.ALIKE)
    rivals = [
        index
        for index, fit in matches.items()
        if index != chosen and (fit <= as_good or sections[index].level < level)
    ]
    notes = []
    if rivals:
        says = f'"{clip(wanted)}" also matches {_listed(sections, rivals, MATCHES_IN_A_NOTE)}.'
        notes.append(Note("guess", says, "section"))
    if chosen in same_statement(sections, wanted) and not matching(sections, [chosen], wanted):
        notes.append(Note("guess", f'This title is taken for "{clip(wanted)}".', "section"))
    return notes


def _continues(above: Section, below: Section) -> bool:
    """Whether two sections are one statement that has its title on each of two pages."""
    first, second = read_heading(above.heading), read_heading(below.heading)
    adjoins = above.level == below.level and above.start[0] + 1 == below.start[0]
    return adjoins and first.consolidated and second.consolidated and first.name == second.name


def _subsections(sections: Sequence[Section], index: int) -> range:
    """The indexes of a section's subsections, at any depth."""
    end = index + 1
    while end < len(sections) and sections[end].level > sections[index].level:
        end += 1
    return range(index + 1, end)


def _matches(sections: Sequence[Section], wanted: str) -> Matches:
    """The sections that a title, a title with its turn, or a path of titles may mean."""
    if (nth := _NTH.fullmatch(wanted)) and (namesakes := _matches(sections, nth["title"])):
        turns = enumerate(namesakes.items(), 1)
        return dict(match for turn, match in turns if turn == int(nth["turn"]))
    matches = matching(sections, range(len(sections)), wanted)
    matches = _with_renamed_statement(sections, matches, wanted)
    if not matches and _INSIDE in wanted:
        return _matches_of_path(sections, wanted.split(_INSIDE))
    return matches


def _with_renamed_statement(sections: Sequence[Section], matches: Matches, wanted: str) -> Matches:
    """The matches, with a financial statement under another name if the main text has no better."""
    renamed = same_statement(sections, wanted)
    if not renamed:
        return matches
    subsidiary = _subsidiary(sections)
    if any(fit <= HeadingFit.ALIKE and index not in subsidiary for index, fit in matches.items()):
        return matches
    statements = {index: HeadingFit.ALIKE for index in renamed if index not in subsidiary}
    return dict(sorted((matches | statements).items()))


def _matches_of_path(sections: Sequence[Section], titles: Sequence[str]) -> Matches:
    """The sections with the last title, inside good matches of each title before it."""
    matches = matching(sections, range(len(sections)), titles[0])
    for title in titles[1:]:
        good = max(min(matches.values(), default=HeadingFit.ALIKE), HeadingFit.ALIKE)
        outer = (index for index, fit in matches.items() if fit <= good)
        inner = {index for parent in outer for index in _subsections(sections, parent)}
        matches = matching(sections, sorted(inner), title)
    return matches


def _best(sections: Sequence[Section], matches: Matches, wanted: str) -> list[int]:
    """The best matches: the main text's before a note's, a statement before its summary.

    Among equals, the first wins if it stands higher than all the others.
    """
    by_number, annexed = bool(label_alone(wanted)), _annexed(sections)
    # An annex that numbers its own clauses is a text of its own, and no lesser one.
    lesser = _subsidiary(sections) if by_number else _subsidiary(sections) | annexed

    def preference(index: int) -> tuple[HeadingFit, bool, bool, HeadingFit]:
        fit, heading = matches[index], read_heading(sections[index].heading)
        is_statement = not by_number and fit <= HeadingFit.ALIKE and heading.consolidated
        return max(fit, HeadingFit.ALIKE), index in lesser, not is_statement, fit

    top = min(map(preference, matches))
    best = [index for index in matches if preference(index) == top]
    first, *rest = best
    if by_number and annexed.intersection(rest):
        return best
    return [first] if all(sections[first].level < sections[at].level for at in rest) else best


def _subsidiary(sections: Sequence[Section]) -> set[int]:
    """The sections among notes or transitional provisions.

    Inferred outlines often put such a part's headings on its own level, so those count too.
    """
    found, part_level = set(), None
    for index, section in enumerate(sections):
        if part_level and section.level >= part_level:
            found.add(index)
        else:
            part_level = section.level if read_heading(section.heading).subsidiary else None
    return found


def _annexed(sections: Sequence[Section]) -> set[int]:
    """The sections inside annexes."""
    labels = enumerate(read_heading(section.heading).label for section in sections)
    annexes = (index for index, label in labels if label and label.kind == "annex")
    return {index for annex in annexes for index in _subsections(sections, annex)}


def _parent(sections: Sequence[Section], index: int) -> Section | None:
    level = sections[index].level
    return next((above for above in reversed(sections[:index]) if above.level < level), None)


def _listed(sections: Sequence[Section], indexes: Sequence[int], most: int) -> str:
    """The first few sections, each under a name that can be given back, with its pages."""
    names = []
    for index in indexes[:most]:
        pages = write_span(sections[index].start[0], sections[index].end[0])
        names.append(f'"{_unique_name(sections, index)}" (page {pages})')
    if len(indexes) > most:
        names.append(f"and {len(indexes) - most:,} more")
    return "; ".join(names)


def _unique_name(sections: Sequence[Section], index: int) -> str:
    """What leads to this section alone: its title, its path, or its turn among its namesakes."""
    title = _short_title(sections[index])
    if _leads_only_to(sections, title, index):
        return title
    if parent := _parent(sections, index):
        path = f"{_short_title(parent)}{_INSIDE}{title}"
        if _leads_only_to(sections, path, index):
            return path
    namesakes = list(_matches(sections, title))
    return f"{title} [{namesakes.index(index) + 1}]" if index in namesakes else title


def _short_title(section: Section) -> str:
    """The heading, cut between words: one that was cut inside a word could not be given back."""
    title = section.heading.replace('"', "'")
    if len(title) <= LONGEST_TITLE_LISTED:
        return title
    return title[:LONGEST_TITLE_LISTED].rpartition(" ")[0] or title


def _leads_only_to(sections: Sequence[Section], name: str, index: int) -> bool:
    matches = _matches(sections, name)
    good = [fit for fit in matches.values() if fit <= HeadingFit.ALIKE]
    return bool(matches) and len(good) <= 1 and _best(sections, matches, name) == [index]


def _nearest_numbers(sections: Sequence[Section], wanted: str) -> list[int]:
    """The sections whose numbers are closest to the one asked for, if a number was."""
    if not (asked := label_alone(wanted)):
        return []
    # Clause 12.3 stands inside Article 12.
    kinds = CLAUSES if asked.kind == "decimal" or asked.has_levels else (asked.kind,)
    distances = {
        index: (abs(label.number[0] - asked.number[0]), abs(label.number[-1] - asked.number[-1]))
        for index, section in enumerate(sections)
        if (label := read_heading(section.heading).label) and label.kind in kinds
    }
    return sorted(distances, key=lambda index: distances[index])[:NEAREST_NUMBERS]


def _no_match_message(sections: Sequence[Section], wanted: str) -> str:
    titles = [section.heading for section in sections]
    alike = _nearest_numbers(sections, wanted) or [*map(titles.index, closest(wanted, titles))]
    if alike:
        suggestion = f"Closest: {_listed(sections, alike, SUGGESTIONS)}"
    else:
        top = [index for index, section in enumerate(sections) if section.level == 1]
        suggestion = f"The first are: {_listed(sections, top[:SUGGESTIONS], SUGGESTIONS)}"
    return (
        f'No section matches "{clip(wanted)}". {suggestion}. read_outline lists them all, and '
        "search finds words anywhere."
    )
