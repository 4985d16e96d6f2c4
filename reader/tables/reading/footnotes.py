"""Finds where the table ends and its sources, legends and footnotes begin."""

import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from reader.tables.reading.lines import VALUES, Kind, Line, column_kinds
from reader.tables.reading.totals import is_total_label

_OPENING = re.compile(
    r"(?:sources?|quellen?|font[ei]|not[aei]s?|n\.?b\.?|remarques?|anmerkung(?:en)?|hinweise?"
    r"|champ|lecture|l[ée]gende?|stand|disclaimer|renseignements?|auskunft|footnotes?)"
    r"(?:\(s\))?\s*[:.]"
    r"|©|\*+\s*\w|[¹²³⁴⁵⁶⁷⁸⁹†]|[(\[]?(?:\d{1,2}|[a-z])[)\]]\s*\S|```",
    re.IGNORECASE,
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
            return list(lines[at:])
    return []


def _could_be_note(line: Line, kinds: Mapping[int, Kind], width: int) -> bool:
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
        return False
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
