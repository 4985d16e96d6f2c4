"""The lines of a Markdown file, and which of them are headings."""

import re
from collections.abc import Iterator
from pathlib import Path

from reader.formats.markdown.tables import table_rows
from reader.formats.markdown.unseen import with_remarks
from reader.formats.text import read_lines
from reader.pages.draft import Draft
from reader.pages.markers import OURS
from reader.pages.parts import Paragraph, Passage, cut_into_parts

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(.{1,400})")
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)[ \t]*")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_NOT_A_TITLE = re.compile(r"\s*(?:[-*+>|]\s|[-=*_]{3}|$)| {4}")
_MARKUP = re.compile(
    rf"{OURS}[^\]]*\]?|\*+|`|\s#+\s*$|\s\{{#[^}}]*\}}|\[(?=[^\]]*\]\()|\]\([^)]*\)"
)


def read(path: Path) -> Draft:
    source = read_lines(path)
    lines, code = with_remarks(source)
    rows = table_rows(lines, code)
    measured = list(_paragraphs(source))
    passages: list[Paragraph | Passage] = []
    for index, line in enumerate(measured if lines == source else _paragraphs(lines)):
        line = line._replace(rows=rows[index]) if index in rows else line
        same = line == measured[index]
        passages.append(line if same else Passage([line], [measured[index]]))
    return cut_into_parts(passages)


def _paragraphs(lines: list[str]) -> Iterator[Paragraph]:
    """The levels decide where parts are cut, so stored references depend on them."""
    # Front matter is fenced like code: its last line is no underlined heading.
    fence = "---" if lines[:1] == ["---"] and "---" in lines[1:100] else ""
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        level, title = 0, ""
        if fence:
            if index and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = ""
        elif match := _FENCE.match(line[:400]):
            fence = match[1]
        elif match := _HASHES.match(line):
            level, title = len(match[1]), match[2]
        elif _UNDERLINE.fullmatch(following) and not _NOT_A_TITLE.match(line):
            level, title = 1 if "=" in following else 2, line[:400]
        yield Paragraph(line, level, title and _MARKUP.sub("", title))
