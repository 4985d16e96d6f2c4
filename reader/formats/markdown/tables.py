"""The cells of a Markdown file's tables, written with bars or in HTML."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reader.pages.markers import OURS

Row = tuple[int, object, Sequence[str]]  # its line, its table's key, its cells

_RULE = re.compile(r"\s*:?-+:?\s*")
_CELL = re.compile(rf"((?:\\.|{OURS}[^\]]*\]|[^|])*+)\|")
_OTHER_BLOCK = re.compile(r"\s*(?:$|#{1,6}\s|[-*+]\s(?!.*\|)|([-*_]\s*){3,}$|</?(?:div|p|table)\b)")
_INLINE = re.compile(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<ticks>`+)(?P<code>.{1,500}?)(?P=ticks)
    |(?P<stars>\*{1,3})(?P<starred>[^\s*](?:.{0,500}?[^\s*])??)(?P=stars)
    |(?<!\w)(?P<bars>_{1,3})(?P<barred>[^\s_](?:.{0,500}?[^\s_])??)(?P=bars)(?!\w)
    |!?\[(?P<link>[^\[\]]*)\]\([^()]*\)|<sup>(?P<raised>[^<]*)</sup>|(?P<space><br\s*/?>)
    |</?(?:a|b|i|u|em|strong|span|code|sub|small|font|mark|p|div)(?:\s[^<>]*)?>""",
    re.VERBOSE,
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def table_rows(lines: list[str], code: set[int]) -> dict[int, list[tuple[object, Sequence[str]]]]:
    """For each line, the rows that start on it."""
    prose = ["" if index in code else line for index, line in enumerate(lines)]
    rows = defaultdict(list)
    for line, key, cells in _barred(prose):
        if any(cells):
            rows[line].append((key, cells))
    return rows


def _barred(lines: list[str]) -> Iterator[Row]:
    first = width = 0
    for index, line in enumerate(lines):
        if width and not _OTHER_BLOCK.match(line.lstrip("> ")):
            cells = _cells(line)
            # Cells beyond the header's are kept, though a renderer drops them.
            yield index, first, [*map(_plain, cells), *[""] * (width - len(cells))]
            continue
        width = 0
        if index and "|" in line and "-" in line and "|" in lines[index - 1]:
            rules, names = _cells(line), _cells(lines[index - 1])
            if len(rules) == len(names) and all(map(_RULE.fullmatch, rules)):
                first, width = index, len(names)
                yield index - 1, first, list(map(_plain, names))


def _cells(line: str) -> list[str]:
    line = line.lstrip("> \t").rstrip().removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    return _CELL.findall(line if closed else line + " |")


def _plain(cell: str) -> str:
    return " ".join(html.unescape(_INLINE.sub(_inside, cell)).split())


def _inside(markup: re.Match[str]) -> str:
    kind = markup.lastgroup
    if kind is None or kind == "space":
        return " " if kind else ""
    if kind == "raised":
        return markup[kind].translate(_RAISED)
    if kind in ("escaped", "code"):
        return markup[kind].replace("\\|", "|")
    return _INLINE.sub(_inside, markup[kind])
