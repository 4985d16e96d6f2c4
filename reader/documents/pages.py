"""read_pages: the text of some pages, or of sections from their headings to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reader.call import Call
from reader.documents.expansion import Dependency, expand
from reader.documents.passages import Passages
from reader.documents.selection import Request, choose, within
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import UNREAD, Document, Page, PageState, Section
from reader.pages.ranges import read_ranges, write_ranges
from reader.paging.results import Pages, PageText, Result
from reader.phrases import clip, counted, listed, quoted, some
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes
from reader.workspace.source import Source

MOST_SECTIONS = 100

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
    pages = (pages or "").strip()
    wanted = list(dict.fromkeys(filter(None, map(str.strip, [section or "", *sections]))))
    if len(wanted) > MOST_SECTIONS:
        raise ReaderError(f"sections takes {MOST_SECTIONS} at most. Ask in parts, or give pages.")
    if (earlier := call.recall(file)) is not None:
        return _reopen(earlier, pages, bool(wanted or expand))
    source = call.open(file)
    request = Request(pages, wanted, expand, paragraphs=bool(sections or expand))
    document = read_document(call, source)
    result = _read(Passages(call, source, document), source, request)
    if document.ocr == "running" and all(p.facts.get("state") in UNREAD for p in result.pages):
        # Nothing else was asked for, so this is worth the wait.
        document = read_document(call, source, with_scans=True)
        result = _read(Passages(call, source, document), source, request)
    return result


def _read(passages: Passages, source: Source, request: Request) -> Pages:
    document = passages.document
    count = len(document.pages)
    notes = []
    numbers: Sequence[int] = range(1, count + 1)
    if asked := request.pages or str(source.place.page or ""):
        numbers, overran = read_ranges(asked, count)
        notes += [Note("hint", f"The document ends at page {count}.")] if overran else []
    if request.sections:
        chosen, remarks = choose(passages, request, numbers if asked else ())
        notes += remarks
    else:
        chosen = [within(None, page) for page in (document.pages[n - 1] for n in numbers)]
    texts = [text for one in chosen for text in _page_texts(document, one)]
    shown = sorted({text.page for text in texts})
    summary = f"page{'s' * (len(shown) > 1)} {write_ranges(shown, 8)} of {count}"
    if titles := [
        f'"{clip(title)}"' for title in dict.fromkeys(one.heading for one in chosen) if title
    ]:
        summary = f"section{'s' * (len(titles) > 1)} {some(titles)}, {summary}"
    if request.expand:
        dependencies, remarks = expand(passages, chosen)
        notes += remarks
        texts += [text for one in dependencies for text in _dependency(document, one)]
        summary += _counted(dependencies)
    return Pages(
        ref=source.ref(page=texts[0].page if asked or request.sections else None),
        summary=summary,
        total=len(texts),
        notes=notes + _notes(document, [document.pages[text.page - 1] for text in texts]),
        pages=texts,
    )


def _dependency(document: Document, dependency: Dependency) -> Iterator[PageText]:
    remarks, facts = [], {"defines": dependency.terms, "cited": dependency.cited}
    if dependency.terms:
        remarks.append(f"defines {listed([quoted(term) for term in dependency.terms], 4)}")
    if dependency.cited:
        remarks.append(f"cited as {listed(dependency.cited, 3)}")
    own: dict[str, object] = {key: names for key, names in facts.items() if names}
    if dependency.tokens:
        remarks.append(f"only the opening of {dependency.tokens:,} tokens: read it as a section")
        own["whole_tokens"] = dependency.tokens
    for plain in _page_texts(document, dependency.section):
        yield replace(plain, remarks=[*plain.remarks, *remarks], facts={**plain.facts, **own})


def _counted(dependencies: Sequence[Dependency]) -> str:
    terms = {term for one in dependencies for term in one.terms}
    cited = {name for one in dependencies for name in one.cited}
    counts = [
        counted(len(of), noun)
        for of, noun in ((terms, "definition"), (cited, "cited clause"))
        if of
    ]
    return f", then {' and '.join(counts)}" if counts else ""


def _reopen(earlier: Result, pages: str, by_section: bool) -> Result:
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
        remarks.append(f"sheet{'s' * (len(sheets) > 1)} {listed(list(map(quoted, sheets)), 12)}")
        facts["sheets"] = sheets
    return PageText(page.number, text, remarks, facts)


def _notes(document: Document, pages: Sequence[Page]) -> list[Note]:
    notes = unread_notes(document, "read", {p.number for p in pages if p.state in UNREAD})
    if any(page.state == "ocr" for page in pages):
        notes.append(Note("doubt", "OCR can misread: check figures with view_page."))
    if document.running:
        notes.append(Note("omission", "Running headers and footers are left out."))
    return notes
