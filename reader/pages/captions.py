"""What the text around a table says of it: its title, its scale and its currency."""

import re
from functools import cache

from reader.language import pattern
from reader.language.currencies import CODES, currency_code
from reader.language.folding import fold
from reader.pages.document import Document, DocumentTable
from reader.pages.markers import as_seen, masked, printed
from reader.phrases import clip

NEAR = 6  # lines above a table
LONGEST = 160  # characters of a title

_CURRENCY = re.compile(
    rf"(?<![A-Za-z])[TkM]?({CODES})(?![A-Za-z])|([€£¥]|[A-Z]{{0,2}}\$|\b[Ff]r\.)"
)


@cache
def _numbered() -> re.Pattern[str]:
    return re.compile(rf"[#*_ ]*{pattern('CAPTIONS')} ?[a-z]{{0,2}}[-.]?\d")


def _around(document: Document, table: DocumentTable) -> tuple[list[str], list[str]]:
    """The lines above it, the nearest first, and those below; neither beyond another table."""
    (first, start, _), (last, _, end) = table.spans[0], table.spans[-1]
    top = max((e for _, _, e in document.table_spans[first] if e <= start), default=0)
    bottom = min((s for _, s, _ in document.table_spans[last] if s >= end), default=None)
    texts = document.pages[first - 1].text[top:start], document.pages[last - 1].text[end:bottom]
    above, below = (
        [line for raw in masked(text).split("\n") if (line := " ".join(raw.split()))]
        for text in texts
    )
    return above[: -NEAR - 1 : -1], below[:3]


def caption_of(document: Document, table: DocumentTable) -> str | None:
    """A numbered title near it, or else the line that leads into it."""
    above, below = _around(document, table)
    numbered = [at for at, line in enumerate(above[:4]) if _numbered().match(fold(line))]
    under = [line for line in below[:1] if _numbered().match(fold(line))]
    # Where titles stand under their tables, the one above is that of the table before.
    owned = numbered and not (under and (numbered[0] or len(above) == 1))
    if owned:
        title = " ".join(above[numbered[0] :: -1][:2])
    else:
        plain = (line for line in above[:3] if line[0] not in "([" and not _says_units(line))
        title = under[0] if under else next(plain, "")
    return None if not title or title[0].islower() else clip(title.strip("#*_ "), LONGEST)


def _says_units(text: str) -> bool:
    return bool(re.search(pattern("UNITS"), fold(text)))


def _heads(document: Document, table: DocumentTable) -> list[str]:
    cells = [printed(as_seen(cell)) for row in table.rows[:4] for cell in row.cells if cell]
    return cells + _around(document, table)[0]


def units_of(document: Document, table: DocumentTable) -> str | None:
    """Its own words, like "(In millions, except per share data)"."""
    for text in filter(_says_units, _heads(document, table)):
        return next(filter(_says_units, re.findall(r"\([^()]*\)", text)), text)
    return None


def currency_of(document: Document, table: DocumentTable) -> str | None:
    """If it names one alone. A bare dollar sign is left as it is."""
    cells = [cell for row in table.rows[:200] for cell in row.cells if len(cell) < 20]
    for texts in (cells, _heads(document, table)):
        if signs := {m[1] or m[2] for text in texts for m in _CURRENCY.finditer(text)}:
            codes = {sign if sign == "$" else currency_code(sign) for sign in signs}
            return codes.pop() if len(codes) == 1 else None
    return None
