"""Cells and names that could pass for a line of ours, or steer a terminal.

A document's text is made harmless when it is read. JSON needs neither, and keeps every character.
"""

import re

LABELS = (
    *("Hidden", "Struck", "Picture", "Chart", "Diagram", "Object", "Symbol", "Number", "Form"),
    "Text box",
)
NAMED_LABELS = ("Comment", "Footnote", "Endnote", "Header", "Footer", "Field")
"""The labels of remarks in a page's text: `[Hidden: …]`, or with a name, `[Comment by A: …]`."""
LABEL = rf"(?:{'|'.join(LABELS)}|(?:{'|'.join(NAMED_LABELS)})\b[^][\n:]*)"

_CONTROL_PICTURES = 0x2400  # where Unicode's block of them starts
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f](?!(?<=\r)\n)")
_BRACKET = re.compile(r"(?m)^[ \t]*(?=\[[^\W\d])")
_REMARK = re.compile(rf"(?<=\n)\[{LABEL}: ")


def harmless(text: str) -> str:
    """The text with each control character shown as its picture, like ␛, so the length stays."""
    return _CONTROLS.sub(_picture_of, text)


def _picture_of(control: re.Match[str]) -> str:
    character = control[0]
    return chr(_CONTROL_PICTURES + ord(character)) if character < " " else "\ufffd"


def as_rows(lines: list[str]) -> list[str]:
    """Lines of CSV, none of which starts like a note in brackets."""
    return list(map(_as_row, lines)) if "[" in "".join(lines) else lines


def _as_row(line: str) -> str:
    """A row with its first cell quoted if that is in brackets.

    A further line inside a cell cannot be quoted, so its bracket gets a backslash.
    """
    if line.lstrip().startswith("["):
        first, comma, rest = line.partition(",")
        line = f'"{first}"{comma}{rest}'
    return _BRACKET.sub(r"\g<0>\\", line) if "\n" in line else line


def as_entry(text: str) -> str:
    """A listing's entry with a backslash before each bracket that starts a line.

    An excerpt, under the entry's first line, may open with one of its page's remarks: that stays.
    """

    def escaped(indent: re.Match[str]) -> str:
        return indent[0] if _REMARK.match(text, indent.end()) else indent[0] + "\\"

    return _BRACKET.sub(escaped, text)
