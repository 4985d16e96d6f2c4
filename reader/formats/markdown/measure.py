"""The text by which a Markdown file is cut into parts. FROZEN, so that stored references keep
naming the same part: see `reader.pages.parts.stable_cuts`.

A part ends sooner at a heading, so this is the first release's notion of one, even where it is
wrong: it takes a comment inside `<pre>` for a heading. The outline comes from `blocks`.
"""

import re
from collections.abc import Iterator

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+.")
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)[ \t]*")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_NOT_A_TITLE = re.compile(r"\s*(?:[-*+>|]\s|[-=*_]{3}|$)| {4}")
_FRONT_MATTER_LINES = 100
_FENCE_LINE_LENGTH = 400  # characters that are looked at


def measured_levels(lines: list[str]) -> Iterator[int]:
    """For each line, its level as a heading, or 0."""
    # Front matter is fenced like code: its last line is no underlined heading.
    fence = "---" if lines[:1] == ["---"] and "---" in lines[1:_FRONT_MATTER_LINES] else ""
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        if fence:
            if index and _closes(fence, line.strip()):
                fence = ""
            yield 0
        elif match := _FENCE.match(line[:_FENCE_LINE_LENGTH]):
            fence = match[1]
            yield 0
        else:
            yield _level(line, following)


def _closes(fence: str, line: str) -> bool:
    return line.startswith(fence) and not line.strip(fence[0])


def _level(line: str, following: str) -> int:
    if match := _HASHES.match(line):
        return len(match[1])
    if _UNDERLINE.fullmatch(following) and not _NOT_A_TITLE.match(line):
        return 1 if "=" in following else 2
    return 0
