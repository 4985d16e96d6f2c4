"""The changes between two documents as rows, and what there is to say beside them."""

from collections.abc import Iterator, Sequence

from reader.documents.compare.changes import Change, Comparison
from reader.documents.compare.columns import column_changes
from reader.documents.compare.layout import Footnotes, find_footnotes
from reader.documents.compare.margin_changes import margin_changes
from reader.documents.compare.margins import Margins
from reader.documents.compare.records import ChangeRow, VersionFacts, WordingChanges
from reader.documents.compare.thresholds import (
    CONTEXT,
    LEAST_QUOTED,
    MOST_CONTEXT,
    SHORTEST_JUDGED,
    UNRELATED,
)
from reader.documents.compare.version_text import VersionText
from reader.facts.prose import Prose
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.ranges import write_pages
from reader.phrases import clip, counted


def list_changes(
    first: Document, second: Document, facts: Sequence[VersionFacts]
) -> WordingChanges:
    """The changes in the text, then those in its tables' columns, its footnotes and its margins."""
    old, new = Prose(first, whole=True), Prose(second, whole=True)
    old_facts, new_facts = facts
    old_footnotes, new_footnotes = find_footnotes(old), find_footnotes(new)
    both_have_footnotes = bool(old_footnotes.texts and new_footnotes.texts)
    if not both_have_footnotes:  # the other's may be there all the same, and pass for text
        old_footnotes = new_footnotes = Footnotes([], [])
    main = Comparison(
        _main_text(old, old_footnotes, old_facts),
        _main_text(new, new_footnotes, new_facts),
    )
    rows = [*_rows(main), *column_changes(first, second)]
    if both_have_footnotes:
        footnotes = _footnote_text(old, old_footnotes), _footnote_text(new, new_footnotes)
        rows += _rows(Comparison(*footnotes))
    margins = Margins(main.old, old_facts.leftovers), Margins(main.new, new_facts.leftovers)
    rows += margin_changes(*margins, main.counterparts)
    unlisted = []
    if _comments(main.old) != _comments(main.new):
        unlisted.append("The comments differ, and are not compared.")
    if not all(one.are_placed for one in margins):
        unlisted.append("Which pages each header or footer runs on was not compared.")
    return WordingChanges(rows, list(_notes(main)), list(_gaps(main)), unlisted)


def _main_text(prose: Prose, footnotes: Footnotes, facts: VersionFacts) -> VersionText:
    layout = facts.layout + footnotes.numbers
    return VersionText(prose, layout, footnotes.texts, facts.marks, facts.links)


def _footnote_text(prose: Prose, footnotes: Footnotes) -> VersionText:
    """The footnotes alone: all that lies between them is set apart."""
    texts = sorted(footnotes.texts)
    starts = [0, *(end for _, end in texts)]
    ends = [*(start for start, _ in texts), len(prose.text)]
    return VersionText(prose, footnotes.numbers, list(zip(starts, ends, strict=True)))


def _rows(comparison: Comparison) -> list[ChangeRow]:
    return [_row(comparison.old, comparison.new, change) for change in comparison.changes]


def _row(old: VersionText, new: VersionText, change: Change) -> ChangeRow:
    kind, stretch = change
    quote = _in_context if kind == "changed" else VersionText.quote
    section = new.section(stretch.other_start) if kind == "added" else old.section(stretch.start)
    return ChangeRow(
        change=kind,
        section=section and clip(section),
        page=None if kind == "added" else old.page(stretch.start),
        other_page=None if kind == "removed" else new.page(stretch.other_start),
        before=None if kind == "added" else quote(old, *stretch.span),
        after=None if kind == "removed" else quote(new, *stretch.other_span),
    )


def _in_context(version: VersionText, start: int, end: int) -> str:
    """The words with a few on each side, and "…" where their sentence goes on."""
    low, high = _context(version, start, end)
    if low >= high:
        return ""
    opening, closing = ("" if version.border(at) else "…" for at in (low, high))
    return f"{opening}{version.quote(low, high)}{closing}"


def _context(version: VersionText, start: int, end: int) -> Span:
    """The places to quote between: the borders of the sentence, where those are near."""
    count = len(version.words)
    plain_low, plain_high = max(start - CONTEXT, 0), min(end + CONTEXT, count)
    # A version that lacks the words shows at least one on each side of their place.
    least = 1 if start == end else 0
    back = range(start - least, max(start - MOST_CONTEXT, 0) - 1, -1)
    on = range(end + least, min(end + MOST_CONTEXT, count) + 1)
    low = next(filter(version.border, back), plain_low)
    high = next(filter(version.border, on), plain_high)
    return (low, high) if high - low >= LEAST_QUOTED else (plain_low, plain_high)


def _notes(comparison: Comparison) -> Iterator[Note]:
    old, new = comparison.old, comparison.new
    longer = max(len(old.words), len(new.words))
    if longer > SHORTEST_JUDGED and comparison.kept < UNRELATED * longer:
        share = f"{comparison.kept / longer:.0%}"
        yield Note("caution", f"Only {share} of the words are in both: are these versions?")
    yield from _renumbering_notes(comparison)


def _gaps(comparison: Comparison) -> Iterator[Note]:
    """Notes on the text that was read, and yet not wholly compared."""
    old, new = comparison.old, comparison.new
    yield from _facing_unread_note(old, comparison.old_facing_unread, of="file")
    yield from _facing_unread_note(new, comparison.new_facing_unread, of="other")
    if rewrapped := [row.span for row in comparison.rewrapped]:
        says = (
            f"Table cells wrap otherwise on {_pages(old, rewrapped)}: "
            "their words are the same, but their order was not compared."
        )
        yield Note("omission", says, of="file")


def _facing_unread_note(version: VersionText, spans: Sequence[Span], of: str) -> Iterator[Note]:
    if spans:
        says = f"Text on {_pages(version, spans)} faces unread pages, and was not compared."
        yield Note("omission", says, of=of)


def _renumbering_notes(comparison: Comparison) -> Iterator[Note]:
    if clauses := comparison.renumbering.clauses:
        says = f"{counted(len(clauses), 'clause')} renumbered ({' to '.join(clauses[0])} first)"
        if comparison.renumbered_references:
            says += f", {counted(comparison.renumbered_references, 'reference')} with them"
        yield Note("omission", f"Not listed: {says}.")
    if stale := list(comparison.renumbering.left_behind()):
        where = write_pages([comparison.new.prose.page(link.start) for link in stale], most=4)
        says = (
            f"{counted(len(stale), 'reference')} kept the old number of a renumbered clause, "
            f"like {stale[0].name}: {where}."
        )
        yield Note("caution", says, of="other")


def _comments(version: VersionText) -> list[str]:
    return [remark["words"] for remark in version.remarks if remark["aside"]]


def _pages(version: VersionText, spans: Sequence[Span]) -> str:
    ranges = (range(version.page(start), version.page(end - 1) + 1) for start, end in spans)
    return write_pages([page for pages in ranges for page in pages])
