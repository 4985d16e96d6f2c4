"""Tables in the shared index: their cells as written, and the ways a value may be written there.

Typing a table costs twenty times more than listing its cells, so only those that may hold a value
are read properly. A cell's tokens are its words, and its numbers without leading zeros.
"""

import re
from collections.abc import Iterator

from reader.formats import table_format_of
from reader.formats.format import Format
from reader.language.dates import MONTHS, read_period
from reader.language.folding import plain
from reader.language.numbers import read_number
from reader.search import thresholds
from reader.search.numbers import without_gaps
from reader.search.query.cell_values import reference_digits
from reader.workspace.source import Source

HUGE_BYTES, HUGE_CELLS = 20_000_000, 5_000_000  # a bigger table is not indexed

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


def token_runs(word: str) -> list[list[str]]:
    """The runs of tokens that a cell may have if it holds this folded word, number or date."""
    written = dict.fromkeys([word, *_number_spellings(word), *_date_spellings(word)])
    return [tokens for text in written if (tokens := _TOKEN.findall(text))]


def inner_tokens(word: str) -> list[str]:
    """The tokens of a word that may stand inside a cell's longer ones; none if it is too short."""
    if digits := reference_digits(word):
        return _TOKEN.findall(digits)
    return _TOKEN.findall(word) if len(word) >= thresholds.SHORTEST_INSIDE else []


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


def _number_spellings(word: str) -> Iterator[str]:
    """A number with and without groups of thousands, and with zeros after its decimals."""
    number = read_number(word)
    if number is None or abs(number.adjusted()) > thresholds.LARGEST_EXPONENT:
        return
    for grouping in ("", ","):
        whole, _, fraction = f"{abs(number).normalize():{grouping}f}".partition(".")
        for zeros in range(thresholds.MOST_TRAILING_ZEROS + 1):
            yield f"{whole} {fraction}{'0' * zeros}"


def _date_spellings(word: str) -> Iterator[str]:
    """A day or a month in each order of its parts, with the month as a number and as each name."""
    period = read_period(word) if len(word) >= thresholds.SHORTEST_DATE else None
    if period is None:
        return
    first = period.low
    day = str(first.day) if first.date() == period.high.date() else ""
    names = [name for name, number in MONTHS.items() if number == first.month]
    for month in (first.month, *names):
        yield f"{first.year} {month} {day}"
        for year in (first.year, first.year % 100):
            yield f"{day} {month} {year}"
            if day:
                yield f"{month} {day} {year}"
