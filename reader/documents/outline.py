"""read_outline: the tree of sections, with the pages and the tokens that each takes."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from reader.documents.document import Document, Section
from reader.documents.ranges import write_ranges, write_span
from reader.documents.reading import read_document, unread_notes
from reader.documents.sections import find_section, heading_of, inside
from reader.errors import ReaderError
from reader.paging.call import Call
from reader.paging.results import Entry, Listing
from reader.workspace.jobs import Job
from reader.workspace.names import counted
from reader.workspace.source import Source

# Costs are cached for each encoding, which shows only in what it makes of a text.
_PROBES = ("Kündigungsfrist; délai de résiliation", "通知期間は十四か月 🙂", "1234567    \n\n\tend")


class _Costs(NamedTuple):
    whole: int
    sections: list[int]


def read_outline(call: Call, *, file: str, section: str | None = None) -> Listing:
    if call.recall(file) is not None:
        raise ReaderError("A result has no outline. Give read_outline the document's path.")
    source = call.open(file)
    document = read_document(call, source)
    costs = _costs(call, source, document)
    sections, count = document.sections, len(document.pages)
    shown, top = range(len(sections)), 0
    summary = f"{counted(count, 'page')}, {costs.whole:,} tokens"
    if section and section.strip():
        index = find_section(document, section, [source.place.page or 0])
        shown, top = range(index, inside(sections, index).stop), sections[index].level
    if shown:
        summary += f"; {counted(len(shown), 'section')} (pages, tokens)"
    return Listing(
        ref=source.ref(),
        summary=summary,
        total=count,
        notes=_notes(document, whole=not top),
        facts={
            "pages": count,
            "inferred": document.inferred,
            "language": document.language,
            "running": list(document.running),
        },
        entries=[_entry(sections[index], costs.sections[index], top) for index in shown],
        keys=["sections"],
        advice="Give section to see inside one.",
    )


def section_costs(call: Call, source: Source, document: Document) -> list[int]:
    """The tokens of each section, its subsections included."""
    return _costs(call, source, document).sections


def _entry(section: Section, tokens: int, top: int) -> Entry:
    first, last = section.start[0], section.end[0]
    indent = " " * (section.level - max(top, 1))
    return Entry(
        "sections",
        f"{indent}{heading_of(section)} ({write_span(first, last)}, {tokens})",
        {
            "title": section.title,
            "level": section.level,
            "first_page": first,
            "last_page": last,
            "tokens": tokens,
        },
        max(section.level - top, 1),
    )


def _notes(document: Document, *, whole: bool) -> list[str]:
    notes = []
    if not document.sections:
        notes.append("No bookmarks or headings were found: use search or read_pages.")
    elif document.inferred:
        notes.append("The outline is inferred from the text, and may miss headings.")
    notes += unread_notes(document, "read")
    if not whole:
        return notes
    if recognised := [page.number for page in document.pages if page.state == "ocr"]:
        notes.append(f"Scans read by OCR: pages {write_ranges(recognised, 12)}.")
    if not document.paginated:
        notes.append("This format has no pages: each is a numbered part of the text.")
    return [*notes, "filter_rows queries its sheets: figures, links, sections."]


def _costs(call: Call, source: Source, document: Document) -> _Costs:
    def build(folder: Path, job: Job) -> None:
        (folder / "costs.json").write_text(json.dumps(_count(call, document)), encoding="utf-8")

    encoding = [call.cost(probe) for probe in _PROBES]
    return call.cached(source, f"costs-{document.edition}-{encoding}", build, _load)


def _load(folder: Path) -> _Costs:
    return _Costs(*json.loads((folder / "costs.json").read_bytes()))


def _count(call: Call, document: Document) -> _Costs:
    """Each character is counted once, in the stretches between all the places where a cut falls."""
    pages, sections = document.pages, document.sections
    cuts: Sequence[tuple[int, int]] = sorted(
        {(page.number, offset) for page in pages for offset in (0, len(page.text))}
        | {place for section in sections for place in (section.start, section.end)}
    )
    stretches = (
        call.cost(pages[page - 1].text[start:end]) if page == end_page else 0
        for (page, start), (end_page, end) in pairwise(cuts)
    )
    before = dict(zip(cuts, accumulate(stretches, initial=0), strict=True))
    return _Costs(before[cuts[-1]], [before[s.end] - before[s.start] for s in sections])
