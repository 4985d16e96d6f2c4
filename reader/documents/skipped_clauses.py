"""The clauses that a section may hold because its numbering skips them: A9.1, and then A9.7.

A section runs up to the next heading that was found. If headings between were missed, their
clauses would be read as part of it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reader.documents.headings import CLAUSES, read_heading
from reader.documents.thresholds import LONGEST_SKIP
from reader.language import phrase
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.pages.numbering import FIRST_LETTER, Label
from reader.phrases import clip, counted

_REPEALED = re.compile(rf"\b{phrase('REPEALED')}")
_SEVERAL = re.compile(  # "Art. 7 et 8", "§§ 7 bis 9"
    rf"\D*[\d.]+[a-z]? ?(?:[-–,]|{phrase('LISTING')}|{phrase('UP_TO')}) ?(?:\d+\.)*(?P<last>\d+)\b"
)


class _Skip(NamedTuple):
    """The numbers `counts` at one level, under the number `parent`."""

    parent: tuple[int, ...]
    counts: range


def skipped_clauses(document: Document, section: Section, among: Sequence[Section]) -> list[Note]:
    """A doubt if the numbers of the clauses `among` jump after this section, with no repeal."""
    label = read_heading(section.heading).label
    if not label or label.kind not in CLAUSES:
        return []
    peers = [(one, its_label) for one in among if (its_label := _label_like(label, one))]
    later = [(one, its_label) for one, its_label in peers if one.start >= section.end]
    if not later:
        return []
    next_section, next_label = later[0]
    inside = [its_label for one, its_label in peers if section.start <= one.start < section.end]
    last = inside[-1] if inside else label
    if not (skip := _skip_between(last.number, next_label.number)):
        return []
    known = {its_label.number for _, its_label in peers}
    missing = [count for count in skip.counts if (*skip.parent, count) not in known]
    if not missing or len(missing) > LONGEST_SKIP or _is_accounted_for(document, section, missing):
        return []
    says = (
        f'The numbering jumps from "{clip(section.heading, 40)}" to '
        f'"{clip(next_section.heading, 40)}": this text may run on into '
        f"{counted(len(missing), 'clause')} whose heading was not found. "
        "Check where it ends, or give a skipped number as section."
    )
    return [Note("doubt", says)]


def _label_like(label: Label, section: Section) -> Label | None:
    """The section's label, if it counts in the same sequence: "Article 8" does with "7.2"."""
    its_label = read_heading(section.heading).label
    if not its_label or its_label.kind not in CLAUSES:
        return None
    counts_alike = its_label.kind == label.kind or its_label.has_levels or label.has_levels
    return its_label if counts_alike else None


def _skip_between(first: tuple[int, ...], second: tuple[int, ...]) -> _Skip | None:
    """The numbers left out at the level where the two part. A part's letter counts nothing."""
    for level, (before, after) in enumerate(zip(first, second, strict=False)):
        if before != after:
            return _Skip(first[:level], range(before + 1, after)) if after < FIRST_LETTER else None
    return None


def _is_accounted_for(document: Document, section: Section, missing: Sequence[int]) -> bool:
    """Whether the heading covers the numbers, or the text names and then repeals them."""
    if (covered := _SEVERAL.match(section.heading)) and int(covered["last"]) >= missing[-1]:
        return True
    text = "\n".join(text for _, text in document.texts_of(section))
    named = re.search(rf"(?<!\d)(?:{missing[0]}|{missing[-1]})(?!\d)", text)
    return bool(named and _REPEALED.search(text, named.start()))
