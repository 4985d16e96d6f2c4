"""Quotation marks in delimited text, as spreadsheets forgive them and polars does not."""

import re
from collections.abc import Iterator

import polars as pl

from reader.sheets.limits import MAX_ROW_BYTES

_QUOTED = r'"[^"]*(?:""[^"]*)*'  # without its closing mark


def whole_rows(pieces: Iterator[bytes], separator: str) -> Iterator[bytes]:
    """The same text, strictly quoted, in pieces that never end inside a quoted cell."""
    rest = b""
    for piece in pieces:
        text, rest = rest + piece, b""
        if b'"' in text:
            text = _strict(text, separator, may_go_on=len(text) - len(piece) < MAX_ROW_BYTES)
            end = _end_of_rows(text)
            text, rest = text[:end], text[end:]
        if text:
            yield text
    if rest:
        yield _strict(rest, separator, may_go_on=False)


def widest_row(text: bytes, separator: str) -> int:
    bare = pl.Series([text]).cast(pl.String).str.replace_all(r'"[^"]*"', "")
    counts = bare.str.split("\n").explode().str.count_matches(separator, literal=True)
    return int(counts.sort()[-1]) + 1


def _strict(text: bytes, separator: str, *, may_go_on: bool) -> bytes:
    """Mends `24" screen`, `"24\\" screen"`, `a, "b"`, `="007"` and a mark that is never closed."""
    end = rf"\x{ord(separator):02x}\n"
    unfinished = f"(?:{_QUOTED})?" if may_go_on else ""
    sound = rf'\A(?:(?:{_QUOTED}"|[^"{end}]*)[{end}])*{unfinished}\z'
    if pl.Series([text]).cast(pl.String).str.contains(sound).item():
        return text
    if b'\\"' in text:
        doubled = re.sub(rb'\\([\\"])', lambda m: b'""' if m[1] == b'"' else m[1], text)
        if pl.Series([doubled]).cast(pl.String).str.contains(sound).item():
            return doubled
    inside = r'"[^"]*+(?:""[^"]*+)*+'
    cell = re.compile(
        (
            rf'(?<![^{end}])(?: *=?(?P<sound>{inside}") *(?=[{end}])'
            + (rf"| *(?P<open>{inside})\Z" if may_go_on else "")
            + rf'|[^"{end}]*+"[^{end}]*+)'
        ).encode()
    )

    def mend(match: re.Match[bytes]) -> bytes:
        if match.lastgroup:
            return match[match.lastgroup]
        written = match[0]
        if written.startswith(b'"') and written.endswith(b'"') and len(written) > 1:
            written = written[1:-1].replace(b'\\"', b'"')
        return b'"' + written.replace(b'"', b'""') + b'"'

    return cell.sub(mend, text)


def _end_of_rows(text: bytes) -> int:
    end, inside = len(text), text.count(b'"') % 2
    while inside:
        start = text.rfind(b"\n", 0, text.rfind(b'"', 0, end)) + 1
        inside ^= text.count(b'"', start, end) % 2
        end = start
    return end
