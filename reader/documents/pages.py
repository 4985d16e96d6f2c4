"""read_pages: the text of some pages, or of sections from their headings to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reader.call import Call
from reader.documents.expansion import Dependency, expand
from reader.documents.passages import Passages
from reader.documents.selection import ReadRequest, choose, whole_page
from reader.documents.thresholds import MOST_SECTIONS
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import UNREAD, Document, Page, PageState, Section
from reader.pages.ranges import read_ranges, write_pages, write_ranges
from reader.paging.results import Pages, PageText, Result
from reader.phrases import clip, counted, listed, quoted, some
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes
from reader.workspace.source import Source

_REMARKS: dict[PageState, str] = {
    "ocr": "OCR",
    "blank": "blank",
    "picture": "only a picture, see view_page",
    "scan": "scan, not read",
    "garbled": "garbled text layer, not read",
    "failed": "damaged, not read",
}


def read_pages(
    call: Call,
    *,
    file: str,
    pages: str | None = None,
    section: str | None = None,
    sections: Sequence[str] = (),
    expand: bool = False,
) -> Result:
    """The text of `pages`, or of sections; with `expand`, also of what that text depends on."""
    pages = (pages or "").strip()
    wanted = list(dict.fromkeys(filter(None, map(str.strip, [section or "", *sections]))))
    if len(wanted) > MOST_SECTIONS:
        raise ReaderError(f"sections takes {MOST_SECTIONS} at most. Ask in parts, or give pages.")
    if (earlier := call.recall(file)) is not None:
        return _reopen(earlier, pages, bool(wanted or expand))
    source = call.open(file)
    request = ReadRequest(pages, wanted, expand)
    document = read_document(call, source)
    result = _read(Passages(call, source, document), source, request)
    if document.ocr == "running" and all(p.facts.get("state") in UNREAD for p in result.pages):
        # Nothing else was asked for, so this is worth the wait.
        document = read_document(call, source, with_scans=True)
        result = _read(Passages(call, source, document), source, request)
    return result


def _read(passages: Passages, source: Source, request: ReadRequest) -> Pages:
    document = passages.document
    asked = request.pages or str(source.place.page or "")
    numbers, notes = _page_numbers(asked, len(document.pages))
    if request.sections:
        chosen, section_notes = choose(passages, request, numbers if asked else ())
        notes += section_notes
    else:
        chosen = [whole_page(document.pages[number - 1]) for number in numbers]
    texts = [text for section in chosen for text in _page_texts(document, section)]
    summary = _summary(chosen, texts, len(document.pages))
    if request.expand:
        dependencies, expansion_notes = expand(passages, chosen)
        notes += expansion_notes
        texts += [text for one in dependencies for text in _dependency_texts(document, one)]
        summary += _summary_of_dependencies(dependencies)
    return Pages(
        ref=source.ref(page=texts[0].page if asked or request.sections else None),
        summary=summary,
        total=len(texts),
        notes=notes + _notes(document, [document.pages[text.page - 1] for text in texts]),
        pages=texts,
    )


def _page_numbers(asked: str, count: int) -> tuple[Sequence[int], list[Note]]:
    """The pages asked for, or all; and a note if the request runs past the last."""
    if not asked:
        return range(1, count + 1), []
    numbers, overran = read_ranges(asked, count)
    return numbers, [Note("hint", f"The document ends at page {count}.")] if overran else []


def _summary(chosen: Sequence[Section], texts: Sequence[PageText], count: int) -> str:
    """What is read, like `section "Rent", pages 3-4 of 12`."""
    pages = f"{write_pages((text.page for text in texts), most=8)} of {count}"
    headings = dict.fromkeys(section.heading for section in chosen if section.heading)
    if not headings:
        return pages
    noun = "sections" if len(headings) > 1 else "section"
    titles = [f'"{clip(heading)}"' for heading in headings]
    return f"{noun} {some(titles)}, {pages}"


def _summary_of_dependencies(dependencies: Sequence[Dependency]) -> str:
    """What follows, like ", then 2 definitions and 1 cited clause"."""
    counts = []
    if terms := {term for one in dependencies for term in one.terms}:
        counts.append(counted(len(terms), "definition"))
    if cited := {name for one in dependencies for name in one.cited}:
        counts.append(counted(len(cited), "cited clause"))
    return f", then {' and '.join(counts)}" if counts else ""


def _dependency_texts(document: Document, dependency: Dependency) -> Iterator[PageText]:
    """A dependency's text on each of its pages, marked with why it is there."""
    remarks = []
    facts: dict[str, object] = {}
    if dependency.terms:
        remarks.append(f"defines {listed([quoted(term) for term in dependency.terms], 4)}")
        facts["defines"] = dependency.terms
    if dependency.cited:
        remarks.append(f"cited as {listed(dependency.cited, 3)}")
        facts["cited"] = dependency.cited
    if tokens := dependency.whole_tokens:
        remarks.append(f"only the opening of {tokens:,} tokens: read it as a section")
        facts["whole_tokens"] = tokens
    for plain in _page_texts(document, dependency.section):
        yield replace(plain, remarks=[*plain.remarks, *remarks], facts={**plain.facts, **facts})


def _reopen(earlier: Result, pages: str, by_section: bool) -> Result:
    """Some pages of an earlier result, or all."""
    if not isinstance(earlier, Pages):
        raise ReaderError(
            "That result holds no pages. Give rows to filter_rows, or give read_pages a document."
        )
    if by_section:
        raise ReaderError(
            f'A result has no sections. Use file="{earlier.ref}" with section or expand.'
        )
    if not pages:
        return earlier
    held = sorted({page.page for page in earlier.pages})
    wanted = set(read_ranges(pages, held[-1])[0])
    kept = [page for page in earlier.pages if page.page in wanted]
    if not kept:
        raise ReaderError(f"That result holds only pages {write_ranges(held, 8)}.")
    summary = f"pages {write_ranges(sorted(wanted.intersection(held)), 8)}, from {earlier.summary}"
    return replace(earlier, summary=summary, total=len(kept), pages=kept)


def _page_texts(document: Document, section: Section) -> Iterator[PageText]:
    for page, text in document.texts_of(section):
        start = section.start[1] if page.number == section.start[0] else 0
        yield _page_text(page, text, document.sheets_at(page.number, start, start + len(text)))


def _page_text(page: Page, text: str, sheets: Sequence[str]) -> PageText:
    remarks = []
    facts: dict[str, object] = {}
    if page.label:
        remarks.append(f"printed {page.label}")
        facts["label"] = page.label
    if page.state != "text":
        remarks.append(_REMARKS[page.state])
        facts["state"] = page.state
    if page.state == "ocr" and not page.text:
        remarks.append("no text found, see view_page")
    if sheets:
        noun = "sheets" if len(sheets) > 1 else "sheet"
        remarks.append(f"{noun} {listed(list(map(quoted, sheets)), 12)}")
        facts["sheets"] = sheets
    return PageText(page.number, text, remarks, facts)


def _notes(document: Document, pages: Sequence[Page]) -> list[Note]:
    notes = unread_notes(document, "read", {p.number for p in pages if p.state in UNREAD})
    if any(page.state == "ocr" for page in pages):
        notes.append(Note("caution", "OCR can misread: check figures with view_page."))
    if document.running:
        notes.append(Note("omission", "Running headers and footers are left out."))
    return notes
