"""Finds where the table ends and its sources, legends and footnotes begin."""

import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from reader.sheets.labels import is_label
from reader.sheets.layout.lines import VALUES, Kind, Line, column_kinds

_OPENING = re.compile(
    r"(?:sources?|quellen?|font[ei]|not[aei]s?|n\.?b\.?|remarques?|anmerkung(?:en)?|hinweise?"
    r"|champ|lecture|l[ée]gende?|stand|disclaimer|renseignements?|auskunft|footnotes?)"
    r"(?:\(s\))?\s*(?:[:.]|$)"
    r"|©|\*+\s*\w|[¹²³⁴⁵⁶⁷⁸⁹†]|[(\[]?(?:\d{1,2}|[a-z])[)\]]\s*\S|```"
    r"|[-_=–—]{5,}$|(?:[a-z]|[.…*/–—-]{1,3}|\( ?\)) ?[:=] \w",  # a rule, or a sign's meaning
    re.IGNORECASE,
)
_BRACKETS = re.compile(
    r"\( ?(?:zahl|chiffre|nombre|number|cifra|x)? ?\)(?!.*n[ée]gati)", re.IGNORECASE
)
_SENTENCE_WORDS = 7


def find_footnotes(lines: Sequence[Line], width: int) -> list[Line]:
    """The footnotes among the last lines of a table whose header names `width` columns."""
    full = [line for line in lines if len(line.cells) > 2] or lines
    if not full:
        return []
    kinds = column_kinds(full)
    width = max(width, median_high(len(line.cells) for line in full))
    start = len(lines)
    while start > 1 and _could_be_note(lines[start - 1], kinds, width):
        start -= 1
    for at in range(start, len(lines)):
        if _opens_notes(lines[at], lines[:at], kinds, width):
            while at > start and _is_lone_phrase(lines[at - 1], lines[:start]):
                at -= 1
            return list(lines[at:])
    return []


def bracket_legend(notes: Sequence[Line]) -> Line | None:
    """A footnote like `( ): fewer than 50 observations`."""
    return next((line for line in notes if _BRACKETS.match(line.text)), None)


def is_total_label(text: str) -> bool:
    return is_label(text, "total", "balance")


def _is_closing_balance(line: Line, kinds: Mapping[int, Kind]) -> bool:
    """A bank's last line, whose amount stands wherever there was room."""
    in_place = any(c.kind == "number" == kinds.get(at) for at, c in line.cells.items())
    return is_label(line.label, "balance") and kinds.get(line.left) == "date" and not in_place


def _explains_sign(line: Line, kinds: Mapping[int, Kind]) -> bool:
    """`...` or `1` in one cell, and a phrase in the next."""
    if len(line.cells) != 2 or not any(kind in VALUES for kind in list(kinds.values())[1:]):
        return False
    (_, sign), (at, phrase) = line.cells.items()
    words = len(phrase.text.split())
    if sign.kind == "mark":
        return phrase.kind == "word" and (words > 1 or kinds.get(at) in VALUES)
    return bool(re.fullmatch("[1-9]", sign.text)) and words > 3 and (
        kinds.get(at) in VALUES or phrase.text.endswith(".")
    )  # fmt: skip


def _is_lone_phrase(line: Line, table: Sequence[Line]) -> bool:
    """Right over a footnote, in a table that has no such row, it is one more footnote."""
    alone = len(line.cells) == 1 and len(line.label.split()) > 2 and not is_total_label(line.label)
    return alone and all(len(other.cells) > 1 for other in table)


def _could_be_note(line: Line, kinds: Mapping[int, Kind], width: int) -> bool:
    if _is_closing_balance(line, kinds) or _explains_sign(line, kinds):
        return True
    if len(line.cells) == 1:
        return not line.has_values or (line.left == min(kinds) and width > 2)
    if is_total_label(line.label) or len(line.cells) > 3:
        return False
    if line.label.endswith(":") and (len(line.cells) < width or _OPENING.match(line.label)):
        return True
    rest = list(line.cells.items())[1:]
    if any(cell.kind in VALUES and cell.kind == kinds.get(at) for at, cell in rest):
        return False
    in_values = any(cell.kind == "word" and kinds.get(at) in VALUES for at, cell in rest)
    return 2 * len(line.cells) <= width or (len(line.cells) < width and in_values)


def _opens_notes(line: Line, before: Sequence[Line], kinds: Mapping[int, Kind], width: int) -> bool:
    """A last row with few cells is still data, unless something sets it apart."""
    apart = before[-1].row + 1 < line.row
    cell = line.cells[line.left]
    if is_total_label(line.label):
        return _is_closing_balance(line, kinds)
    if _explains_sign(line, kinds):
        return not any(other.cells.keys() == line.cells.keys() for other in before)
    if width == 1:
        return bool(_OPENING.match(line.label)) and (apart or kinds[line.left] in VALUES)
    if cell.kind in VALUES and cell.kind == kinds.get(line.left):
        worded = any(c.kind == "word" and kinds.get(at) in VALUES for at, c in line.cells.items())
        return apart and (worded or len(line.text.split()) >= _SENTENCE_WORDS)
    alike = sum(other.cells.keys() == line.cells.keys() for other in before[:-1])
    if _OPENING.match(line.text) or line.label.endswith(":"):
        return True
    if kinds.get(line.left) in VALUES or (apart and (len(line.cells) == 1 or not alike)):
        return True
    if alike and line.left != min(kinds):
        return False
    longest = max((len(o.cells[line.left].text) for o in before if line.left in o.cells), default=0)
    return len(line.label.split()) >= _SENTENCE_WORDS and len(line.label) > 1.5 * longest
