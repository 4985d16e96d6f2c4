"""The changes between two documents as rows, and what there is to say beside them."""

from collections.abc import Sequence
from typing import NamedTuple

from reader.documents.compare.changes import Change, Comparison
from reader.documents.compare.footnotes import Footnotes, find_footnotes
from reader.documents.compare.furniture import find_furniture
from reader.documents.compare.wording import Wording
from reader.facts.prose import Prose, write_pages
from reader.facts.web import Link, Mark
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.document import Document
from reader.phrases import clip, counted

CONTEXT, MOST_CONTEXT = 7, 12  # words on each side; more if that completes the sentence
UNRELATED = 0.3  # share of the words that two versions of one text have in common at least


class ChangeRow(NamedTuple):
    change: str
    section: str | None
    page: int | None
    other_page: int | None
    before: str | None
    after: str | None


def list_changes(
    first: Document, second: Document, studies: Sequence[tuple[list[Mark], list[Link]]]
) -> tuple[list[ChangeRow], list[Note]]:
    """A note that is `of` "file" or "other" is about that one. Footnotes come last."""
    proses = Prose(first, whole=True), Prose(second, whole=True)
    footnotes = [find_footnotes(prose) for prose in proses]
    if not all(own.texts for own in footnotes):
        footnotes = [Footnotes([], [])] * 2
    texts = [
        Wording(prose, find_furniture(prose, other) + own.numbers, own.texts, *study)
        for prose, other, own, study in zip(
            proses, (second, first), footnotes, studies, strict=True
        )
    ]
    comparisons = [Comparison(*texts)]
    if footnotes[0].texts:
        comparisons.append(Comparison(*map(_only, proses, footnotes)))
    rows = [_row(one.old, one.new, change) for one in comparisons for change in one.changes]
    return rows, _notes(comparisons[0])


def _only(prose: Prose, footnotes: Footnotes) -> Wording:
    edges = [0, *(edge for span in sorted(footnotes.texts) for edge in span), len(prose.text)]
    return Wording(prose, footnotes.numbers, list(zip(edges[::2], edges[1::2], strict=True)))


def _row(old: Wording, new: Wording, change: Change) -> ChangeRow:
    kind, (start, end, other_start, other_end) = change
    quote = _in_context if kind == "changed" else Wording.quote
    section = new.section(other_start) if kind == "added" else old.section(start)
    return ChangeRow(
        change=kind,
        section=section and clip(section),
        page=None if kind == "added" else old.page(start),
        other_page=None if kind == "removed" else new.page(other_start),
        before=None if kind == "added" else quote(old, start, end),
        after=None if kind == "removed" else quote(new, other_start, other_end),
    )


def _in_context(wording: Wording, start: int, end: int) -> str:
    count = len(wording.words)
    # Words that were put in after a sentence's end have its context, not the next one's.
    back = range(start - (start == end), max(start - MOST_CONTEXT, 0) - 1, -1)
    on = range(end + (start == end), min(end + MOST_CONTEXT, count) + 1)
    low = next((at for at in back if wording.border(at)), max(start - CONTEXT, 0))
    high = next((at for at in on if wording.border(at)), min(end + CONTEXT, count))
    if high - low < 3:  # a number that stands alone says nothing
        low, high = max(start - CONTEXT, 0), min(end + CONTEXT, count)
    if low >= high:
        return ""
    opening, closing = ("" if wording.border(at) else "…" for at in (low, high))
    return f"{opening}{wording.quote(low, high)}{closing}"


def _notes(comparison: Comparison) -> list[Note]:
    old, new, notes = comparison.old, comparison.new, []
    for name, side, spans in zip(("file", "other"), (old, new), comparison.unread, strict=True):
        if spans:
            says = f"Text on {_pages(side, spans)} faces unread pages, and was not compared."
            notes.append(Note("omission", says, of=name))
    longer = max(len(old.words), len(new.words))
    if longer > 100 and comparison.kept < UNRELATED * longer:
        share = f"{comparison.kept / longer:.0%}"
        notes.append(Note("doubt", f"Only {share} of the words are in both: are these versions?"))
    if renumbered := comparison.references.renumbered:
        says = (
            f"{counted(len(renumbered), 'clause')} renumbered ({' to '.join(renumbered[0])} first)"
        )
        also = f", {counted(comparison.followed, 'reference')} with them" * bool(
            comparison.followed
        )
        notes.append(Note("omission", f"Not listed: {says}{also}."))
    if stale := list(comparison.references.left_behind()):
        where = write_pages([new.prose.page(link.start) for link in stale], 4)
        says = (
            f"{counted(len(stale), 'reference')} kept the old number of a renumbered clause, "
            f"like {stale[0].name}: {where}."
        )
        notes.append(Note("doubt", says, of="other"))
    if rewrapped := [row[:2] for row in comparison.rewrapped]:
        says = f"Table cells wrap otherwise on {_pages(old, rewrapped)}: "
        says += "their words are the same, but their order was not compared."
        notes.append(Note("omission", says, of="file"))
    comments = [[one["words"] for one in side.remarks if one["aside"]] for side in (old, new)]
    if comments[0] != comments[1]:
        notes.append(Note("omission", "The comments differ, and are not compared."))
    return notes


def _pages(side: Wording, spans: Sequence[Span]) -> str:
    ranges = (range(side.page(start), side.page(end - 1) + 1) for start, end in spans)
    return write_pages([page for pages in ranges for page in pages])
