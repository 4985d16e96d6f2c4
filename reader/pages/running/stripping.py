"""Parts a draft's pages from their headers and footers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.pages import thresholds
from reader.pages.document import RunningLine
from reader.pages.draft import Draft, DraftPage, body_size, line_pitch
from reader.pages.folios import ends_in_folio, read_folio
from reader.pages.markers import REMARK, printed
from reader.pages.running.edges import EdgeLine, find_edges
from reader.pages.running.page_numbers import without_page_number
from reader.pages.running.recurrence import count_recurrences
from reader.pages.running.removal import Removal
from reader.phrases import clip

DECLARED_SAMPLES = 6  # lines
LONGEST_SAMPLE = 300  # characters


class Stripped(NamedTuple):
    """A draft's pages, parted from their headers and footers."""

    pages: list[DraftPage]  # without their running lines, and labelled with their printed number
    lines: Sequence[RunningLine] = ()  # all that were taken out
    samples: Sequence[str] = ()  # a few of them, to show in a reply


def strip_running(pages: Sequence[DraftPage]) -> Stripped:
    """The pages and the running lines of a PDF, in which only their recurrence shows them."""
    if len(pages) < thresholds.RUNNING_PAGES:
        return Stripped(list(pages))
    running = _find_running(pages)
    if _are_the_content(pages, running):
        return Stripped(list(pages))
    labelled = any(page.label for page in pages)
    stripped = [_without(page, edges, labelled) for page, edges in zip(pages, running, strict=True)]
    removed = [edge for edges in running for edge in edges.values()]
    return Stripped(stripped, _with_their_pages(removed, len(pages)), _samples(removed))


def keep_declared(draft: Draft) -> Stripped:
    """The pages and the running lines of a format that keeps the two apart itself."""
    lines = [line._replace(text=printed(line.text)) for line in draft.running]
    seen = (" ".join(REMARK.sub("", line.text).split()) for line in lines)
    samples = [clip(text, LONGEST_SAMPLE) for text in seen if text]
    return Stripped(list(draft.pages), lines, samples[:DECLARED_SAMPLES])


def _find_running(pages: Sequence[DraftPage]) -> list[dict[int, EdgeLine]]:
    """For each page, its running lines by their index."""
    step = len(pages) // thresholds.RUNNING_SAMPLE_PAGES + 1
    sample = [line for page in pages[::step] for line in page.lines]
    size = body_size(sample)
    edges = find_edges(pages, line_pitch(sample, size))
    count_recurrences([edge for top, bottom in edges for edge in (*top, *bottom)])
    removal = Removal(size, len(pages))
    return [
        {edge.index: edge for side in sides for edge in removal.running_lines(side, page)}
        for sides, page in zip(edges, pages, strict=True)
    ]


def _are_the_content(pages: Sequence[DraftPage], running: Sequence[dict[int, EdgeLine]]) -> bool:
    """Whether the recurring lines are all there is on most pages, as in a batch of short forms."""
    emptied = [
        page
        for page, edges in zip(pages, running, strict=True)
        if 0 < len(page.lines) == len(edges) and not page.pictured
    ]
    return len(emptied) > len(pages) / 2


def _without(page: DraftPage, running: dict[int, EdgeLine], labelled: bool) -> DraftPage:
    """The page less these lines, labelled with its printed number unless the file has labels."""
    folio = next((edge.folio for edge in running.values() if edge.folio), None)
    lines = [line for index, line in enumerate(page.lines) if index not in running]
    return replace(page, lines=lines, label=page.label if labelled else folio)


def _with_their_pages(removed: Iterable[EdgeLine], page_count: int) -> list[RunningLine]:
    """Each line once, in reading order. A line that is only a page number says nothing."""
    pages: dict[tuple[str, bool], set[int]] = {}
    for edge in sorted(removed, key=lambda edge: (edge.page, edge.line.y, edge.index)):
        if text := _unnumbered(edge, page_count):
            pages.setdefault((text, edge.at_foot), set()).add(edge.page + 1)
    return [
        RunningLine(printed(text), sorted(numbers), at_foot)
        for (text, at_foot), numbers in pages.items()
    ]


def _unnumbered(edge: EdgeLine, page_count: int) -> str:
    """The line less its page number. One beyond the last page may be an invoice's, and stays."""
    text, folio = edge.line.text, edge.folio or ""
    if read_folio(text):
        return ""
    is_serial = (
        folio.isdecimal() and int(folio) > page_count and not ends_in_folio(text, int(folio))
    )
    return without_page_number(text, [] if is_serial else [folio])


def _samples(removed: Iterable[EdgeLine]) -> list[str]:
    """The most frequent lines, one for each frequency. Bare page numbers come last."""
    by_frequency: dict[int, EdgeLine] = {}
    for edge in removed:
        by_frequency.setdefault(edge.recurs, edge)
    ranked = sorted(
        by_frequency.values(),
        key=lambda edge: (read_folio(edge.line.text) is not None, -edge.recurs),
    )
    shown = ranked[: thresholds.RUNNING_SAMPLES]
    return [printed(" ".join(edge.line.text.split())) for edge in shown]
