"""The layout of the evidence: its cover, and a caption above each cited page."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from reader.documents.evidence.paper import A4_HEIGHT, A4_WIDTH, MARGIN, Flow, PaperSheet
from reader.documents.evidence.records import CitedPage, CoverEntry, Outcome, Photograph
from reader.documents.lettering import BOLD, Ink, TypeStyle, lacks_characters, legible
from reader.pages.ranges import write_ranges
from reader.phrases import clip, counted, some
from reader.workspace.worker import advance

GAP, INDENT, CAPTION_MARGIN = 9, 24, 20  # points
KEPT_TOGETHER = 90  # points of an entry that stay on one sheet
LONGEST_BOOKMARK = 200  # characters of its quote

_GREY, _GREEN, _AMBER, _RED = (0.35, 0.35, 0.35), (0, 0.45, 0.2), (0.65, 0.4, 0), (0.75, 0.1, 0.1)
_TITLE, _TEXT, _DETAIL = TypeStyle(20, BOLD.fontName), TypeStyle(10.5), TypeStyle(9, colour=_GREY)
_LABEL = TypeStyle(10.5, BOLD.fontName)
_COLOURS: dict[Outcome, Ink] = {
    "Verified": _GREEN,
    "Verified, with a doubt": _AMBER,
    "NOT verified": _RED,
    "NOT checked": _RED,
}
_MEANING = (
    "A verified quote stands in the source word for word, whatever its spacing, case and accents. "
    "That says nothing of whether it supports a claim."
)
_NUMBERED_CHARACTERS = (
    "A character that this font lacks is shown by its Unicode number, like <U+4E2D>. The bookmarks "
    "have the quotes in their own letters."
)


def write_evidence(entries: Sequence[CoverEntry], pages: Sequence[CitedPage], path: Path) -> None:
    cited = [_sheets_of(page) for page in pages]
    # The cover names pages that follow it. No such number changes its length.
    length = len(_cover(entries, pages, [1] * len(pages)))
    starts = list(accumulate(map(len, cited), initial=length + 1))
    sheets = [*_cover(entries, pages, starts), *chain.from_iterable(cited)]
    rl_config.useA85 = False  # it would make each image a quarter larger
    canvas = Canvas(str(path), invariant=True, initialFontName=_TEXT.font)
    canvas.setTitle("Evidence")
    canvas.setProducer("paged-reader")
    for clear in (canvas.setAuthor, canvas.setSubject, canvas.setCreator):
        clear("")
    for number, sheet in enumerate(sheets, 1):
        sheet.draw(canvas)
        canvas.bookmarkPage(str(number))
        canvas.showPage()
        advance()
    for number, entry in enumerate(entries, 1):
        title = f"{number}. {entry.outcome}: {clip(_tidied(entry.quote), LONGEST_BOOKMARK)}"
        canvas.addOutlineEntry(title, str(starts[entry.shown[0]] if entry.shown else 1))
    canvas.save()


def _cover(
    entries: Sequence[CoverEntry], pages: Sequence[CitedPage], starts: Sequence[int]
) -> list[PaperSheet]:
    """The cover's sheets. `starts` are the pages of the evidence on which cited pages begin."""
    flow = Flow()
    flow.paragraph("Evidence", _TITLE)
    flow.y += GAP
    verified = sum(entry.outcome.startswith("Verified") for entry in entries)
    flow.paragraph(f"{verified:,} of {counted(len(entries), 'quote')} verified", _LABEL)
    flow.paragraph(_MEANING, _DETAIL)
    texts = [_tidied(text) for entry in entries for text in (entry.quote, *entry.details)]
    if any(map(lacks_characters, [*texts, *(page.text for page in pages if not page.photograph)])):
        flow.paragraph(_NUMBERED_CHARACTERS, _DETAIL)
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
    flow.paragraph(_caption(page, [quote for quote, spans in page.spans.items() if spans]), _DETAIL)
    flow.paragraph(page.remark, _DETAIL)
    flow.rule(GAP)
    flow.paragraph(page.text, _TEXT, marked=page.spans)
    return flow.sheets


def _photographed(page: CitedPage, photograph: Photograph) -> PaperSheet:
    """The page's image as wide as A4 paper, below its caption."""
    across, down = photograph.size
    width = A4_HEIGHT if across > down else A4_WIDTH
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
    lists = [f"{label}: quote {some(quotes, 20)}." for label, quotes in groups.items() if quotes]
    return "   ".join([_tidied(page.reference), *lists])


def _underlay(sheet: PaperSheet, text: str, top: float) -> None:
    """Spreads the page's text unseen over its image, so that a search finds the page."""
    lines = [_tidied(line) for line in text.splitlines() if legible(line).strip()]
    pitch = (sheet.height - top - 2 * MARGIN) / max(len(lines), 1)
    for count, line in enumerate(lines, 1):
        size = min(_TEXT.size, _TEXT.size * (sheet.width - 2 * MARGIN) / _TEXT.width(line))
        sheet.text(line, MARGIN, top + MARGIN + count * pitch, TypeStyle(size), seen=False)
