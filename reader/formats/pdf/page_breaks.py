"""Lines that a browser draws on both sides of a page break, and clips away on one of them."""

from collections.abc import Sequence
from dataclasses import replace

from reader.formats.pdf.thresholds import LINES_AT_BREAK
from reader.pages.draft import DraftPage, Line
from reader.pages.markers import HIDDEN, remark


def without_clipped_copies(pages: Sequence[DraftPage]) -> list[DraftPage]:
    """The pages without the hidden lines that a neighbour shows just beyond the break."""
    kept = list(pages)
    for index, page in enumerate(pages):
        if all(line.size for line in page.lines):
            continue
        before = pages[index - 1].lines if index else ()
        after = pages[index + 1].lines if index + 1 < len(pages) else ()
        shown = _in_flow(before)[-LINES_AT_BREAK:] + _in_flow(after)[:LINES_AT_BREAK]
        copies = {remark(HIDDEN, line.text) for line in shown}
        kept[index] = replace(page, lines=[line for line in page.lines if line.text not in copies])
    return kept


def _in_flow(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.size]
