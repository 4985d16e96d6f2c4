"""What the text around a table says of it: its title, its scale and its currency."""

import re

from reader.language import pattern
from reader.language.currencies import CODES, currency_code
from reader.language.folding import fold
from reader.pages.document import Document, DocumentTable
from reader.pages.markers import as_seen, masked, printed
from reader.phrases import clip

LINES_ABOVE = 6  # lines above a table that may state its units or its currency
NUMBERED_TITLE_LINES = 4  # lines above it, among which "Table 3" is its title
PLAIN_TITLE_LINES = 3  # lines above it, among which any line may be
TITLE_LINES = 2  # lines of a numbered title, at most
LONGEST_TITLE = 160  # characters
HEADER_ROWS = 4  # first rows of a table that may state its units or its currency
CURRENCY_ROWS = 200  # first rows whose cells are searched for a currency
AMOUNT_LENGTH = 20  # characters that a cell with an amount and its currency stays under

_MARKDOWN = "#*_ "  # what may stand around a title
_NUMBERED = re.compile(rf"(?i){pattern('CAPTIONS')}\.? ?[a-z]{{0,2}}[-.]?\d")
_CURRENCY = re.compile(
    rf"(?<![A-Za-z])[TkM]?({CODES})(?![A-Za-z])|([€£¥]|[A-Z]{{0,2}}\$|\b[Ff]r\.)"
)


def is_numbered_caption(text: str) -> bool:
    """Whether the text opens like "Table 3" or "Fig. A-1"."""
    return bool(_NUMBERED.match(text))


def _lines(text: str) -> list[str]:
    """The lines that show something, singly spaced."""
    return [line for raw in masked(text).split("\n") if (line := " ".join(raw.split()))]


def _lines_above(document: Document, table: DocumentTable) -> list[str]:
    """The few lines above the table and below any other, the nearest first."""
    page, start, _ = table.spans[0]
    top = max((end for _, _, end in document.table_spans[page] if end <= start), default=0)
    return _lines(document.pages[page - 1].text[top:start])[::-1][:LINES_ABOVE]


def _line_below(document: Document, table: DocumentTable) -> str:
    """The line right under the table, unless that is of another table."""
    page, _, end = table.spans[-1]
    starts_below = (start for _, start, _ in document.table_spans[page] if start >= end)
    bottom = min(starts_below, default=None)
    return next(iter(_lines(document.pages[page - 1].text[end:bottom])), "")


def caption_of(document: Document, table: DocumentTable) -> str | None:
    """A numbered title near the table, or else the line that leads into it."""
    above = _lines_above(document, table)
    title = _numbered_title(above, _line_below(document, table)) or _plain_title(above)
    return None if not title or title[0].islower() else clip(title.strip(_MARKDOWN), LONGEST_TITLE)


def _numbered_title(above: list[str], below: str) -> str:
    """The title like "Table 3: Costs" above the table or under it, or nothing."""
    under = below if is_numbered_caption(below.lstrip(_MARKDOWN)) else ""
    for distance, line in enumerate(above[:NUMBERED_TITLE_LINES]):
        if is_numbered_caption(line.lstrip(_MARKDOWN)):
            # Where titles stand under their tables, the one above is that of the table before.
            if under and (distance > 0 or len(above) == 1):
                break
            return " ".join(above[distance::-1][:TITLE_LINES])
    return under


def _plain_title(above: list[str]) -> str:
    """The nearest line above that is no remark in brackets, and does not state units."""
    near = above[:PLAIN_TITLE_LINES]
    return next((line for line in near if line[0] not in "([" and not _says_units(line)), "")


def _says_units(text: str) -> bool:
    return bool(re.search(pattern("UNITS"), fold(text)))


def _heading_texts(document: Document, table: DocumentTable) -> list[str]:
    """The cells of the table's first rows, then the lines above it."""
    cells = [cell for row in table.rows[:HEADER_ROWS] for cell in row.cells if cell]
    return [printed(as_seen(cell)) for cell in cells] + _lines_above(document, table)


def units_of(document: Document, table: DocumentTable) -> str | None:
    """The table's own words for its scale, like "(In millions, except per share data)"."""
    for text in filter(_says_units, _heading_texts(document, table)):
        return next(filter(_says_units, re.findall(r"\([^()]*\)", text)), text)
    return None


def currency_of(document: Document, table: DocumentTable) -> str | None:
    """The table's currency, if it names only one. A bare dollar sign is left as it is."""
    rows = table.rows[:CURRENCY_ROWS]
    cells = [cell for row in rows for cell in row.cells if len(cell) < AMOUNT_LENGTH]
    for texts in (cells, _heading_texts(document, table)):
        if signs := {code or sign for text in texts for code, sign in _CURRENCY.findall(text)}:
            codes = {sign if sign == "$" else currency_code(sign) for sign in signs}
            return codes.pop() if len(codes) == 1 else None
    return None
