"""Cells and names that could pass for a line of ours, or steer a terminal.

A document's text is made harmless when it is read. JSON needs neither, and keeps every character.
"""

import re

LABELS = (
    *("Hidden", "Struck", "Picture", "Chart", "Diagram", "Object", "Symbol", "Number", "Form"),
    *("Text box",),
)
NAMED_LABELS = ("Comment", "Footnote", "Endnote", "Header", "Footer", "Field")
"""Of the remarks in a page's text: `[Hidden: …]`, and with a name, `[Comment by A: …]`."""
LABEL = rf"(?:{'|'.join(LABELS)}|(?:{'|'.join(NAMED_LABELS)})\b[^][\n:]*)"

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f](?!(?<=\r)\n)")
_BRACKET = re.compile(r"(?m)^[ \t]*(?=\[[^\W\d])")
_REMARK = re.compile(rf"(?<=\n)\[{LABEL}: ")


def harmless(text: str) -> str:
    """A control character shows as its picture, ␛, so the length stays."""
    return _CONTROLS.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", text)


def as_rows(lines: list[str]) -> list[str]:
    return list(map(_as_row, lines)) if "[" in "".join(lines) else lines


def _as_row(line: str) -> str:
    """A first cell in brackets is quoted. A further line of a cell has no such way."""
    if line.lstrip().startswith("["):
        first, comma, rest = line.partition(",")
        line = f'"{first}"{comma}{rest}'
    return _BRACKET.sub(r"\g<0>\\", line) if "\n" in line else line


def as_entry(text: str) -> str:
    """An excerpt, under its entry's first line, may open with one of its page's remarks."""
    return _BRACKET.sub(lambda at: at[0] + "\\" * (not _REMARK.match(text, at.end())), text)
