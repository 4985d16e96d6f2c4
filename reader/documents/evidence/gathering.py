"""From the verdicts to the evidence: the pages that are cited, and what the cover says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reader.call import Call
from reader.documents.evidence.records import CitedPage, CoverEntry, Outcome, Photograph
from reader.documents.quoted_document import QuotedDocument
from reader.documents.thresholds import MOST_EVIDENCE_PAGES
from reader.documents.verdicts import QuoteVerdict, remarks_on
from reader.documents.view import is_printed
from reader.errors import ReaderError
from reader.language.quotes import locate
from reader.pages.markers import masked
from reader.pages.running.remarks import end_of_body
from reader.reading.documents import recognised_words
from reader.workspace.jobs import Job
from reader.workspace.source import Source

_NO_LAYOUT = "This format has no pages: here is the text of one part, without its layout."
_NOT_DRAWN = "The page could not be drawn: here is its text, without its layout."


@dataclass
class _Citation:
    """One page of one document, and the quotes that cite it."""

    quoted: QuotedDocument
    page: int
    index: int  # among the cited pages
    parts: dict[int, list[str]] = field(default_factory=dict)  # by quote; none for a false one

    @property
    def source(self) -> Source:
        return self.quoted.source


def save_evidence(call: Call, verdicts: Sequence[QuoteVerdict], path: Path) -> None:
    """Writes the evidence for these verdicts to `path`."""
    citations: dict[str, _Citation] = {}
    entries = [_entry(one, _cite(citations, n, one)) for n, one in enumerate(verdicts, 1)]
    if len(citations) > MOST_EVIDENCE_PAGES:
        raise ReaderError(
            f"These quotes cite {len(citations):,} pages, and one PDF takes "
            f"{MOST_EVIDENCE_PAGES:,} at most. Save them in parts."
        )
    job = Job(call.workspace.pool)
    photographs = _photographs(call, job, citations.values())
    pages = [_cited_page(one, photographs.get(one.index)) for one in citations.values()]
    job.run(_write, entries, pages, path)


def _photographs(call: Call, job: Job, citations: Iterable[_Citation]) -> dict[int, Photograph]:
    """The image of each cited page that could be drawn, by its index."""
    printed = [one for one in citations if is_printed(one.source)]
    words = {one.source.name: recognised_words(call, one.source) for one in printed}
    tasks = [(one.source.path, one.page, one.parts, words[one.source.name]) for one in printed]
    taken = zip(printed, job.map(_photograph, tasks), strict=True)
    return {one.index: image for one, image in taken if isinstance(image, Photograph)}


def _cite(citations: dict[str, _Citation], number: int, verdict: QuoteVerdict) -> list[int]:
    """Adds a quote to the citations of its pages, and gives their indexes."""
    if not (quoted := verdict.quoted):
        return []
    if verdict.span:
        parts = quoted.parts([verdict.span])
    else:  # the reader wants to see the page that comes nearest, or else the one that was cited
        page = verdict.reply.facts.get("page") or quoted.source.place.page or 0
        parts = {page: []} if 0 < page <= len(quoted.document.pages) else {}
    shown = []
    for page, words in parts.items():
        reference = quoted.source.ref(page=page)
        citation = citations.setdefault(reference, _Citation(quoted, page, len(citations)))
        citation.parts[number] = words
        shown.append(citation.index)
    return shown


def _entry(verdict: QuoteVerdict, shown: list[int]) -> CoverEntry:
    reply = verdict.reply
    details = [reply.ref] if reply.ref else []
    if not verdict.span:
        details.append(reply.summary)
    for entry in reply.entries:
        if entry.key != "matches":
            details.append(entry.text.replace("\n", ": "))
        elif entry.data["section"]:
            details.append(entry.data["section"])
    return CoverEntry(_outcome(verdict), verdict.quote, [*details, *remarks_on(reply)], shown)


def _outcome(verdict: QuoteVerdict) -> Outcome:
    if verdict.span:
        return "Verified, with a doubt" if verdict.reply.doubtful else "Verified"
    return "NOT verified" if verdict.quoted else "NOT checked"


def _cited_page(citation: _Citation, photograph: Photograph | None) -> CitedPage:
    source, page = citation.source, citation.quoted.document.pages[citation.page - 1]
    reference = source.ref(page=page.number) + (f", printed {page.label}" if page.label else "")
    seen = masked(page.text)
    spans = {
        number: [span for part in parts for span in locate(seen, part)]
        for number, parts in citation.parts.items()
        if parts
    }
    if photograph:
        return CitedPage(reference, [*citation.parts], seen[: end_of_body(seen)], spans, photograph)
    remark = _NOT_DRAWN if is_printed(source) else _NO_LAYOUT
    return CitedPage(reference, [*citation.parts], page.text, spans, remark=remark)


def _photograph(
    path: Path, page: int, parts: dict[int, list[str]], words: Path | None
) -> Photograph | None:
    from reader.documents.evidence.photographed import photograph

    try:
        return photograph(path, page, parts, words)
    except ReaderError:  # a damaged page
        return None


def _write(entries: list[CoverEntry], pages: list[CitedPage], path: Path) -> None:
    from reader.documents.evidence.writing import write_evidence

    write_evidence(entries, pages, path)
