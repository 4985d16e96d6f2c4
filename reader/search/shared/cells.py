"""Tables in the shared index: their cells as written, and the ways a value may be written there.

Typing a table costs twenty times more than listing its cells, so only those that may hold a value
are read properly. A cell's tokens are its words, and its numbers without leading zeros.
"""

import re
from collections.abc import Iterator

from reader.formats import table_format_of
from reader.language.dates import MONTHS, read_period
from reader.language.folding import plain
from reader.language.numbers import read_number
from reader.workspace.source import Source

HUGE_BYTES, HUGE_CELLS = 20_000_000, 5_000_000

_SMALL_BYTES = 100_000
_TOKEN = re.compile(r"[^\W\d_]+|[1-9][0-9]*")


def text_of_table(source: Source) -> str | None:
    """Each distinct cell of every sheet; None if there are too many."""
    format = table_format_of(source)
    if source.size <= _SMALL_BYTES and source.name.lower().endswith((".csv", ".tsv")):
        # Tokens take no notice of separators. Other encodings, and faults, are the loader's.
        text = source.path.read_bytes().decode(errors="replace")
        if ".csv" in format.suffixes and not re.search("[\0\ufffd]", text):
            return plain(text)
    import polars as pl

    from reader.sheets.grid import positions

    assert format.grid
    texts: dict[str | None, None] = {}
    cells = 0
    for sheet in [own.name for own in format.sheets(source.path)] if format.sheets else [None]:
        grid = format.grid(source.path, sheet)
        texts |= dict.fromkeys(grid.names or ())
        for piece in grid.pieces():
            if (cells := cells + piece.height * (piece.width - 1)) > HUGE_CELLS:
                return None
            for name in positions(piece):
                texts |= dict.fromkeys(piece[name].cast(pl.String).to_list())
    return plain("\n".join(filter(None, texts)))


def spellings(word: str) -> list[list[str]]:
    """The runs of tokens that a cell may have if it holds this folded word, number or date."""
    written = dict.fromkeys([word, *_numbers(word), *_dates(word)])
    return [tokens for text in written if (tokens := _TOKEN.findall(text))]


def _numbers(word: str) -> Iterator[str]:
    if (number := read_number(word)) is None or abs(number.adjusted()) > 20:
        return
    for grouping in ("", ","):
        whole, _, fraction = f"{abs(number).normalize():{grouping}f}".partition(".")
        yield from (f"{whole} {fraction}{'0' * zeros}" for zeros in range(4))


def _dates(word: str) -> Iterator[str]:
    period = read_period(word) if len(word) > 4 else None
    if period is None:
        return
    first = period.low
    one_day = first.date() == period.high.date()
    names = [name for name, number in MONTHS.items() if number == first.month]
    for month in (first.month, *names):
        yield f"{first.year} {month} {first.day if one_day else ''}"
        for year in (first.year, first.year % 100):
            yield f"{first.day if one_day else ''} {month} {year}"
            yield from (f"{month} {day} {year}" for day in ([first.day] if one_day else []))
