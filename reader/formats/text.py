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
    sample = opening(path, 1 << 16).replace(b"\0", b"")  # enough of UTF-16 to count separators
    # Prose puts a space after its commas, and may indent with tabs.
    lines = [line.replace(b", ", b"") for line in sample.splitlines()[:200] if line.strip()]
    for separator in (b"\t", b";", b"|", b","):
        parted = (line.count(separator) for line in lines)
        indented = all(line.startswith(separator) for line in lines[1:])
        count, alike = max(Counter(parted).items(), key=lambda pair: pair[1], default=(0, 0))
        if count and not indented and alike >= max(2, 0.75 * len(lines)):
            return True
    return False


DECLARED = Format((".txt",), grid, pages=_read, is_table=_is_table)
