"""CSV and its kin. A row is a record: blank lines count, a line break inside quotes does not."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polars as pl

from reader.errors import ReaderError
from reader.formats.delimited.lines import NOT_TEXT, find_encoding, read_pieces
from reader.formats.delimited.quotes import whole_rows, widest_row
from reader.formats.delimited.separator import NO_SEPARATOR, find_separator
from reader.sheets.grid import Grid, numbered
from reader.sheets.limits import MAX_CELLS, check_extent

_SAMPLE_BYTES = 2_000_000  # show the separator
_WIDTH_SAMPLE_BYTES = 100_000  # show the number of columns, until a later row has more
_COMPARED_LINES = 6  # the last ones, show whether the very last is cut short
_BINARY_SAMPLE = 4096  # characters, which show whether the file is text
_CONTROL_SHARE = 0.05  # of those may be control characters,
_SPARE_CONTROLS = 2  # and this many more
_DECLARATION = re.compile(rb'"?sep=([ -~\t])"?[;,\t]*\n', re.IGNORECASE)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|head|body|meta)", re.IGNORECASE)


def load(path: Path, *, named_as_workbook: bool) -> Grid:
    """The file's cells as text. One that is named as a workbook must plainly be a table."""
    encoding = find_encoding(path)
    opening = next(read_pieces(path, encoding), b"")[:_SAMPLE_BYTES]
    sample = opening.decode(errors="ignore")
    declared = _DECLARATION.match(opening)
    separator = declared[1].decode() if declared else find_separator(sample)
    _check_is_text(sample, separator, named_as_workbook=named_as_workbook)

    cut_row = None

    def pieces() -> Iterator[pl.DataFrame]:
        nonlocal cut_row
        texts = read_pieces(path, encoding)
        if declared:  # a spreadsheet does not show this line, so it is no row
            texts = chain([next(texts)[declared.end() :]], texts)
        width, height, ending = 0, 0, b"\n"
        try:
            for text in whole_rows(texts, separator):
                cells = _parse(text, separator, width)
                yield cells
                width, height = cells.width, height + cells.height
                ending = (ending + text[-_WIDTH_SAMPLE_BYTES:])[-_WIDTH_SAMPLE_BYTES:]
            cut_row = height if _ends_short(ending, separator) else None
        except pl.exceptions.ComputeError:
            raise ReaderError(NOT_TEXT) from None

    first_line = opening[declared.end() if declared else 0 :].partition(b"\n")[0]
    return Grid(
        lambda: numbered(pieces(), 1),
        usual_mark="comma" if separator == ";" else "point",
        first_width=_count_cells(first_line, separator),
        cut_row=lambda: cut_row,
    )


def _count_cells(line: bytes, separator: str) -> int:
    return re.sub(rb'"[^"]*"', b"", line).count(separator.encode()) + 1


def _ends_short(ending: bytes, separator: str) -> bool:
    """Whether the last line has fewer cells than those before it, which all have as many."""
    lines = ending.removesuffix(b"\n").split(b"\n")[1:][-_COMPARED_LINES:]
    *before, last = [_count_cells(line, separator) for line in lines] or [0]
    return len(before) > 1 and len(set(before)) == 1 and last < before[0] and bool(lines[-1])


def _check_is_text(sample: str, separator: str, *, named_as_workbook: bool) -> None:
    """Refuses a web page, a binary file, and a supposed workbook that is no table either."""
    if _MARKUP.match(sample):
        raise ReaderError("is a web page or XML. Open it in a spreadsheet and save it as xlsx.")
    start = sample[:_BINARY_SAMPLE]
    controls = len(re.findall("[\0-\x08\x0e-\x1a]", start))
    binary = controls > _SPARE_CONTROLS + _CONTROL_SHARE * len(start)
    tabular = separator != NO_SEPARATOR and sample.count("\n") > 1
    if named_as_workbook and (binary or not tabular):
        raise ReaderError("is damaged, or is not a workbook. Save it again from a spreadsheet.")
    if binary or sample.startswith("%PDF-"):
        raise ReaderError(NOT_TEXT)


def _parse(text: bytes, separator: str, width: int) -> pl.DataFrame:
    """The rows as text cells. `width`, that of the rows before, is tried before measuring."""
    opening = text[: text.find(b"\n", _WIDTH_SAMPLE_BYTES) + 1] or text
    try:
        return _parse_as(text, separator, width or widest_row(opening, separator))
    except (pl.exceptions.ComputeError, pl.exceptions.SchemaError):
        return _parse_as(text, separator, widest_row(text, separator))


def _parse_as(text: bytes, separator: str, width: int) -> pl.DataFrame:
    check_extent(0, width)
    cells = pl.read_csv(
        text,
        has_header=False,
        separator=separator,
        schema=dict.fromkeys(map(str, range(width)), pl.String),
        missing_columns="insert",
        null_values="",  # in quotes too
        n_rows=MAX_CELLS // width + 1,
    )
    check_extent(cells.height, width)
    return cells
