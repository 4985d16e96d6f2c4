"""Markdown: the source is the text, and its headings are the outline."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from reader.formats.format import Format
from reader.formats.text import read_lines
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, cut_into_parts

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(.{1,400})")
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)[ \t]*")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_NOT_A_TITLE = re.compile(r"\s*(?:[-*+>|]\s|[-=*_]{3}|$)| {4}")
_MARKUP = re.compile(r"\*+|`|\s#+\s*$|\s\{#[^}]*\}|\[(?=[^\]]*\]\()|\]\([^)]*\)")


def _read(path: Path) -> Draft:
    return cut_into_parts(_paragraphs(read_lines(path)))


def _paragraphs(lines: list[str]) -> Iterator[Paragraph]:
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


DECLARED = Format((".md", ".markdown"), pages=lambda job, path: partial(_read, path))
