"""The layout of the evidence: its cover, and a caption above each cited page."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from pypdf import PdfWriter

from reader.documents.evidence.lettering import TypeStyle, lacks_letters
from reader.documents.evidence.paper import A4, MARGIN, Flow, PaperSheet, add_fonts
from reader.documents.evidence.records import CitedPage, CoverEntry, Outcome, Photograph
from reader.pages.ranges import write_ranges
from reader.phrases import clip, counted, some
from reader.workspace.worker import advance

GAP, INDENT, CAPTION_MARGIN = 9, 24, 20  # points
KEPT_TOGETHER = 90  # points of an entry that stay on one sheet

_GREY, _GREEN, _AMBER, _RED = (0.35, 0.35, 0.35), (0, 0.45, 0.2), (0.65, 0.4, 0), (0.75, 0.1, 0.1)
_TITLE, _TEXT, _DETAIL = TypeStyle(20, "/Bold"), TypeStyle(10.5), TypeStyle(9, colour=_GREY)
_LABEL = TypeStyle(10.5, "/Bold")
_COLOURS: dict[Outcome, tuple[float, float, float]] = {
    "Verified": _GREEN,
    "Verified, with a doubt": _AMBER,
    "NOT verified": _RED,
    "NOT checked": _RED,
}
_MEANING = (
    "A verified quote stands in the source word for word, whatever its spacing, case and accents. "
    "That says nothing of whether it supports a claim."
)
_NUMBERED_LETTERS = (
    "A letter that this font lacks is shown by its Unicode number, like <U+0416>. The bookmarks "
    "have the quotes in their own letters."
)


def write_evidence(entries: Sequence[CoverEntry], pages: Sequence[CitedPage], path: Path) -> None:
    cited = [_sheets_of(page) for page in pages]
    # The cover names pages that follow it. No such number changes its length.
    length = len(_cover(entries, pages, [1] * len(pages)))
    starts = list(accumulate(map(len, cited), initial=length + 1))
    sheets = [*_cover(entries, pages, starts), *(sheet for own in cited for sheet in own)]
    writer = PdfWriter()
    fonts = add_fonts(writer)
    for sheet in sheets:
        sheet.add_to(writer, fonts)
        advance()
    for number, entry in enumerate(entries, 1):
        title = f"{number}. {entry.outcome}: {clip(_tidied(entry.quote), 200)}"
        index = starts[entry.shown[0]] - 1 if entry.shown else 0
        writer.add_outline_item(title=title, page_number=index)
    writer.metadata = {"/Title": "Evidence", "/Producer": "paged-reader"}
    writer.write(path)


def _cover(
    entries: Sequence[CoverEntry], pages: Sequence[CitedPage], starts: Sequence[int]
) -> list[PaperSheet]:
    """`starts` are the pages of the evidence on which the cited pages begin."""
    flow = Flow()
    flow.paragraph("Evidence", _TITLE)
    flow.y += GAP
    verified = sum(entry.outcome.startswith("Verified") for entry in entries)
    flow.paragraph(f"{verified:,} of {counted(len(entries), 'quote')} verified", _LABEL)
    flow.paragraph(_MEANING, _DETAIL)
    texts = [_tidied(text) for entry in entries for text in (entry.quote, *entry.details)]
    if any(map(lacks_letters, [*texts, *(page.text for page in pages if not page.photograph)])):
        flow.paragraph(_NUMBERED_LETTERS, _DETAIL)
    for number, entry in enumerate(entries, 1):
        flow.keep_together(KEPT_TOGETHER)
        flow.rule(GAP)
        flow.paragraph(
            f"{number}.  {entry.outcome}", _LABEL._replace(colour=_COLOURS[entry.outcome])
        )
        flow.paragraph(f"“{_tidied(entry.quote)}”", _TEXT, INDENT)
        for detail in entry.details:
            flow.paragraph(_tidied(detail), _DETAIL, INDENT)
        if entry.shown:
            where = write_ranges(sorted(starts[index] for index in entry.shown), 4)
            flow.paragraph(f"See page {where} of this file.", _DETAIL, INDENT)
    return flow.sheets


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _sheets_of(page: CitedPage) -> list[PaperSheet]:
    if page.photograph:
        return [_photographed(page, page.photograph)]
    flow = Flow()
    flow.paragraph(_caption(page, [quote for quote, own in page.spans.items() if own]), _DETAIL)
    flow.paragraph(page.remark, _DETAIL)
    flow.rule(GAP)
    flow.paragraph(page.text, _TEXT, marked=page.spans)
    return flow.sheets


def _photographed(page: CitedPage, photograph: Photograph) -> PaperSheet:
    """The page's image as wide as A4 paper, below its caption."""
    across, down = photograph.size
    width = A4[1] if across > down else A4[0]
    caption = _caption(page, [quote for quote, boxes in photograph.boxes.items() if boxes])
    lines = list(_DETAIL.lines(caption, width - 2 * CAPTION_MARGIN))
    top = len(lines) * _DETAIL.pitch + 2 * GAP
    sheet = PaperSheet(width, top + width * down / across)
    for count, (start, end) in enumerate(lines, 1):
        sheet.text(caption[start:end], CAPTION_MARGIN, GAP + count * _DETAIL.size, _DETAIL)
    sheet.show(photograph, top)
    sheet.rule(0, width, top)
    _underlay(sheet, page.text, top)
    return sheet


def _caption(page: CitedPage, marked: Sequence[int]) -> str:
    """Which page this is, and what it shows of the quotes that cite it."""
    groups = {
        "Highlighted": marked,
        "Here, but could not be highlighted": [one for one in page.spans if one not in marked],
        "NOT verified": [one for one in page.quotes if one not in page.spans],
    }
    said = [f"{says}: quote {some(quotes, 20)}." for says, quotes in groups.items() if quotes]
    return "   ".join([_tidied(page.reference), *said])


def _underlay(sheet: PaperSheet, text: str, top: float) -> None:
    """Spreads the page's text unseen over its image, so that a search finds the page."""
    lines = [_tidied(line) for line in text.splitlines() if line.strip()]
    pitch = (sheet.height - top - 2 * MARGIN) / max(len(lines), 1)
    for count, line in enumerate(lines, 1):
        size = min(_TEXT.size, _TEXT.size * (sheet.width - 2 * MARGIN) / _TEXT.width(line))
        sheet.text(line, MARGIN, top + MARGIN + count * pitch, TypeStyle(size), seen=False)
