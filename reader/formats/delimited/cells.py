"""CSV and its kin. A row is a record: blank lines count, a line break inside quotes does not."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polars as pl

from reader.errors import ReaderError
from reader.formats.delimited.lines import NOT_TEXT, find_encoding, read_pieces
from reader.formats.delimited.quotes import whole_rows, widest_row
from reader.sheets.grid import Grid, numbered
from reader.sheets.limits import MAX_CELLS, check_extent

_SEPARATORS = "\t;,|"  # the first wins a tie
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
_SAMPLE_BYTES = 2_000_000
_DECLARATION = re.compile(rb'"?sep=([ -~\t])"?[;,\t]*\n', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^\t;,|\n]) ?"[^"]*+(?:""[^"]*+)*+" ?(?![^\t;,|\n])')
_COMMA_NUMBER = re.compile(r"-?[\d.' ]+(?:,\d+)?(?: ?[€%])?")
_SPACED = re.compile(r'"[^"]*"(?: (?:"[^"]*"|-?[\d.]+))+')  # as PX-Web exports can be
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|head|body|meta)", re.IGNORECASE)


def load(path: Path, *, named_as_workbook: bool) -> Grid:
    encoding = find_encoding(path)
    opening = next(read_pieces(path, encoding), b"")[:_SAMPLE_BYTES]
    sample = opening.decode(errors="ignore")
    declared = _DECLARATION.match(opening)
    separator = declared[1].decode() if declared else _find_separator(sample)
    if _MARKUP.match(sample):
        raise ReaderError("is a web page or XML. Open it in a spreadsheet and save it as xlsx.")
    binary = len(re.findall("[\0-\x08\x0e-\x1a]", sample[:4096])) > 2 + len(sample[:4096]) / 20
    tabular = separator != _NO_SEPARATOR and sample.count("\n") > 1
    if named_as_workbook and (binary or not tabular):
        raise ReaderError("is damaged, or is not a workbook. Save it again from a spreadsheet.")
    if binary or sample.startswith("%PDF-"):
        raise ReaderError(NOT_TEXT)

    def pieces() -> Iterator[pl.DataFrame]:
        texts = read_pieces(path, encoding)
        if declared:  # a spreadsheet does not show this line, so it is no row
            texts = chain([next(texts)[declared.end() :]], texts)
        width = 0
        try:
            for text in whole_rows(texts, separator):
                cells = _parse(text, separator, width)
                yield cells
                width = cells.width
        except pl.exceptions.ComputeError:
            raise ReaderError(NOT_TEXT) from None

    return Grid(lambda: numbered(pieces(), 1), usual_mark="comma" if separator == ";" else "point")


def _parse(text: bytes, separator: str, width: int) -> pl.DataFrame:
    """`width` is that of the rows before, which saves measuring these unless one is wider."""
    opening = text[: text.find(b"\n", _SAMPLE_BYTES // 20) + 1] or text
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


def _find_separator(sample: str) -> str:
    """The one that parts the most lines, into the same number of cells."""
    opening = "\n".join(sample.split("\n", 10 * _SAMPLE_LINES)[: 10 * _SAMPLE_LINES])
    written = list(filter(None, opening.split("\n")[:_SAMPLE_LINES]))
    if 2 * sum(bool(_SPACED.fullmatch(line)) for line in written) > len(written):
        return " "
    bare = _QUOTED_CELL.sub("q", opening).split("\n")[:_SAMPLE_LINES]
    lines = [line for line in bare if line.strip()]
    if not lines:
        return _NO_SEPARATOR

    def score(separator: str) -> int:
        seen = lines
        if separator == ",":  # decimal commas, on lines that have another separator
            seen = [
                re.sub(r"(?<=\d),(?=\d+(?: ?[€%])?(?:[;\t|]|$))", "", line)
                if re.search(r"[;\t|]", line)
                else line
                for line in lines
            ]
        counts = Counter(count for line in seen if (count := line.count(separator)))
        return counts.total() + max(counts.values(), default=0)

    best = max(_SEPARATORS, key=score)
    if best in lines[0]:
        return best
    parted = [line for line in lines if best in line]
    if best == "," and all(_COMMA_NUMBER.fullmatch(line) for line in parted):
        return _NO_SEPARATOR
    # One column of prose has a comma here and there; a table under a long title has a run of them.
    run = lines[lines.index(parted[0]) :][:3] if parted else []
    regular = len(run) > 1 and all(best in line for line in run[:2])
    prose = best == "," and all(re.fullmatch(r"[^,\d]+, [^,\d]+", line) for line in parted)
    titled = "\n\n" in sample[: sample.find(best)]
    if prose and not titled:
        return _NO_SEPARATOR
    return best if regular or 2 * len(parted) >= len(lines) else _NO_SEPARATOR
