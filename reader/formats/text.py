"""Plain text. It declares no headings, so they are inferred."""

import re
from collections import Counter
from pathlib import Path

from reader.errors import ReaderError
from reader.formats.delimited import grid
from reader.formats.format import Format, decoded, opening
from reader.pages.draft import Draft
from reader.pages.markers import OURS, RAISED
from reader.pages.parts import Paragraph, cut_into_parts

MAX_BYTES = 50_000_000
# A file is a table if, in a sample from its start, this share of the lines has as many cells.
SAMPLE_BYTES, SAMPLE_LINES, TABLE_SHARE = 1 << 16, 200, 0.75


def _read(path: Path) -> Draft:
    return cut_into_parts(map(Paragraph, read_lines(path)))


def read_lines(path: Path) -> list[str]:
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB for text. Split it.")
    data = path.read_bytes()
    if (text := decoded(data)) is None:
        raise ReaderError("is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return re.sub(f"[{OURS}{RAISED}]", "\ufffd", str(text)).splitlines()


def _is_table(path: Path) -> bool:
    """A spreadsheet's "Text" export: nearly all its lines part into as many cells."""
    sample = opening(path, SAMPLE_BYTES).replace(b"\0", b"")  # enough of UTF-16 to count separators
    # Prose puts a space after its commas.
    lines = [
        line.replace(b", ", b"") for line in sample.splitlines()[:SAMPLE_LINES] if line.strip()
    ]
    return any(_splits_evenly(lines, separator) for separator in (b"\t", b";", b"|", b","))


def _splits_evenly(lines: list[bytes], separator: bytes) -> bool:
    if all(line.startswith(separator) for line in lines[1:]):
        return False  # text that is indented with tabs, or a single line
    ((separators, alike),) = Counter(line.count(separator) for line in lines).most_common(1)
    return separators > 0 and alike >= TABLE_SHARE * len(lines)


DECLARED = Format((".txt",), grid, pages=_read, is_table=_is_table)
