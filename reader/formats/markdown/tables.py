"""The cells of a Markdown file's tables, written with bars or in HTML."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from reader.formats.word.merged import MergedLabels
from reader.formats.word.symbols import raised, without_mark
from reader.pages.markers import OURS

Row = tuple[int, object, Sequence[str]]  # its line, its table's key, its cells

_RULE = re.compile(r"\s*:?-+:?\s*")
_CELL = re.compile(rf"((?:\\.|{OURS}[^\]]*\]|[^|])*+)\|")
_OTHER_BLOCK = re.compile(r"\s*(?:$|#{1,6}\s|[-*+]\s(?!.*\|)|([-*_]\s*){3,}$|</?(?:div|p|table)\b)")
_OPENS_TABLE = re.compile(r"[\s>]*(?:<[^<>]*>\s*){0,4}<table\b", re.IGNORECASE)
_INLINE = re.compile(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<ticks>`+)(?P<code>.{1,500}?)(?P=ticks)
    |(?P<stars>\*{1,3})(?P<starred>[^\s*](?:.{0,500}?[^\s*])??)(?P=stars)
    |(?<!\w)(?P<bars>_{1,3})(?P<barred>[^\s_](?:.{0,500}?[^\s_])??)(?P=bars)(?!\w)
    |!?\[(?P<link>[^\[\]]*)\]\([^()]*\)|<sup>(?P<raised>[^<]*)</sup>|(?P<space><br\s*/?>)
    |</?(?:a|b|i|u|em|strong|span|code|sub|small|font|mark|p|div)(?:\s[^<>]*)?>""",
    re.VERBOSE,
)


def table_rows(lines: list[str], code: set[int]) -> dict[int, list[tuple[object, Sequence[str]]]]:
    """For each line, the rows that start on it."""
    prose = ["" if index in code else line for index, line in enumerate(lines)]
    rows = defaultdict(list)
    for line, key, cells in chain(_barred(prose), _tagged(prose)):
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


def _tagged(lines: list[str]) -> Iterator[Row]:
    first = depth = 0
    for index, line in enumerate(lines):
        if "<" in line and (depth or _OPENS_TABLE.match(line)):
            first, tags = first if depth else index, line.lower()
            depth = max(depth + tags.count("<table") - tags.count("</table"), 0)
            if not depth:
                yield from _html_rows("\n".join(lines[first : index + 1]), first)


def _html_rows(source: str, first: int) -> Iterator[Row]:
    from reader.formats.word.chunks.html import parse, rows_of
    from reader.formats.word.package import Damaged

    try:
        root = parse(source.replace("&", "&amp;"))  # `_plain` reads the entities
    except Damaged:
        return
    for mark in root.iter("br", "p", "div", "li", "sup", "td", "th"):
        text = mark.text or ""
        mark.text = f"<sup>{text}</sup>" if mark.tag == "sup" else f" {text}"
    for table in root.iter("table"):
        rows, labels = rows_of(table), MergedLabels()
        width = max((sum(span for _, span in cells) for _, cells in rows), default=0)
        for index, (row, cells) in enumerate(rows if len(rows) > 1 and width > 1 else ()):
            texts, covered, column = [""] * width, set(), 0
            for cell, span in cells:
                if cell is None:
                    covered.add(column)
                else:
                    texts[column] = _plain("".join(cell.itertext()))
                column += span
            yield first + row.sourceline - 1, table, labels.filled(texts, covered, heads=not index)


def _cells(line: str) -> list[str]:
    line = line.lstrip("> \t").rstrip().removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    return _CELL.findall(line if closed else line + " |")


def _plain(cell: str) -> str:
    return without_mark(" ".join(html.unescape(_INLINE.sub(_inside, cell)).split()))


def _inside(markup: re.Match[str]) -> str:
    kind = markup.lastgroup
    if kind is None or kind == "space":
        return " " if kind else ""
    if kind == "raised":
        return raised(markup[kind], markup.string[: markup.start()])
    if kind in ("escaped", "code"):
        return markup[kind].replace("\\|", "|")
    return _INLINE.sub(_inside, markup[kind])
