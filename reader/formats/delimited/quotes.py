"""Quotation marks in delimited text, as spreadsheets forgive them and polars does not."""

import re
from collections.abc import Iterator

import polars as pl

from reader.sheets.limits import MAX_ROW_BYTES

_QUOTED = r'"[^"]*(?:""[^"]*)*'  # without its closing mark


def whole_rows(pieces: Iterator[bytes], separator: str) -> Iterator[bytes]:
    """The same text, strictly quoted, in pieces that never end inside a quoted cell."""
    rows = rest = b""
    for piece in pieces:
        if rows:
            yield rows
        rows, rest = rest + piece, b""
        if b'"' in rows:
            rows = _strict(rows, separator, may_go_on=len(rows) - len(piece) < MAX_ROW_BYTES)
            end = _end_of_rows(rows)
            rows, rest = rows[:end], rows[end:]
        if rows and not rest:  # else they wait, lest a mark that is never closed start a new piece
            yield rows
            rows = b""
    if rest:
        yield rows + _strict(rest, separator, may_go_on=False)


def widest_row(text: bytes, separator: str) -> int:
    """The most cells that a row of this strictly quoted text has."""
    bare = pl.Series([text]).cast(pl.String).str.replace_all(r'"[^"]*"', "")
    counts = bare.str.split("\n").explode().str.count_matches(separator, literal=True)
    return int(counts.sort()[-1]) + 1


def _strict(text: bytes, separator: str, *, may_go_on: bool) -> bytes:
    """Mends `24" screen`, `"24\\" screen"`, `a, "b"`, `="007"` and a mark that is never closed."""
    end = rf"\x{ord(separator):02x}\n"
    unfinished = f"(?:{_QUOTED})?" if may_go_on else ""
    sound = rf'\A(?:(?:{_QUOTED}"|[^"{end}]*)[{end}])*{unfinished}\z'
    if _matches(text, sound):
        return text
    if b'\\"' in text:
        doubled = re.sub(rb'\\([\\"])', lambda m: b'""' if m[1] == b'"' else m[1], text)
        if _matches(doubled, sound):
            return doubled
    inside = r'"[^"]*+(?:""[^"]*+)*+'
    closed = rf' *=?(?P<sound>{inside}") *(?=[{end}])'
    going_on = [rf" *(?P<open>{inside})\Z"] if may_go_on else []
    stray = rf'[^"{end}]*+"[^{end}]*+'
    cell = f"(?<![^{end}])(?:{'|'.join([closed, *going_on, stray])})"
    return re.sub(cell.encode(), _mended_cell, text)


def _matches(text: bytes, pattern: str) -> bool:
    """Whether the text matches. polars is many times faster at this than `re`."""
    return bool(pl.Series([text]).cast(pl.String).str.contains(pattern).item())


def _mended_cell(match: re.Match[bytes]) -> bytes:
    """A quoted cell without what surrounds it, or a cell with stray marks put in quotes."""
    if match.lastgroup:
        return match[match.lastgroup]
    written = match[0]
    if written.startswith(b'"') and written.endswith(b'"') and len(written) > 1:
        written = written[1:-1].replace(b'\\"', b'"')
    return b'"' + written.replace(b'"', b'""') + b'"'


def _end_of_rows(text: bytes) -> int:
    """Where the last row ends that is not cut within a quoted cell."""
    end, inside = len(text), text.count(b'"') % 2
    while inside:
        start = text.rfind(b"\n", 0, text.rfind(b'"', 0, end)) + 1
        inside ^= text.count(b'"', start, end) % 2
        end = start
    return end
