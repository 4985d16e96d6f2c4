"""Tables in the shared index: their cells as they are written.

Typing a table costs twenty times more than listing its cells, so only those that may hold a value
are read properly. A cell's tokens are its words, and its numbers without leading zeros.
"""

import re

from reader.formats import table_format_of
from reader.formats.format import Format
from reader.language.folding import plain
from reader.search.numbers import without_gaps
from reader.workspace.source import Source

HUGE_BYTES, HUGE_CELLS = 20_000_000, 5_000_000  # a bigger table is not indexed
TANTIVY_TOKEN = r"\p{L}+|[1-9][0-9]*"

_SMALL_BYTES = 100_000
_TOKEN = re.compile(r"[^\W\d_]+|[1-9][0-9]*")
_NOT_UTF_8 = re.compile("[\0\ufffd]")


def text_of_table(source: Source) -> str | None:
    """A folded text that has each distinct cell of every sheet; None if there are too many.

    Each reference that is written in groups comes again in one piece.
    """
    format = table_format_of(source)
    text = _small_csv_text(source, format) or _distinct_cells(source, format)
    if text is None:
        return None
    folded = plain(text)
    return "\n".join([folded, *without_gaps(folded.replace("\n", ";"))])


def cell_tokens(text: str) -> list[str]:
    """The tokens of a folded text, as the index cuts them by `TANTIVY_TOKEN`."""
    return _TOKEN.findall(text)


def _small_csv_text(source: Source, format: Format) -> str | None:
    """The file's own text, if it is a small CSV in UTF-8: tokens take no notice of separators."""
    is_csv = source.name.lower().endswith((".csv", ".tsv")) and ".csv" in format.suffixes
    if not is_csv or source.size > _SMALL_BYTES:
        return None
    text = source.path.read_bytes().decode(errors="replace")
    return None if _NOT_UTF_8.search(text) else text


def _distinct_cells(source: Source, format: Format) -> str | None:
    import polars as pl

    from reader.sheets.grid import positions

    assert format.grid
    texts: dict[str | None, None] = {}
    cells = 0
    sheets = [sheet.name for sheet in format.sheets(source.path)] if format.sheets else [None]
    for sheet in sheets:
        grid = format.grid(source.path, sheet)
        texts |= dict.fromkeys(grid.names or ())
        for piece in grid.pieces():
            columns = positions(piece)
            cells += piece.height * len(columns)
            if cells > HUGE_CELLS:
                return None
            for name in columns:
                texts |= dict.fromkeys(piece[name].cast(pl.String).to_list())
    return "\n".join(filter(None, texts))
