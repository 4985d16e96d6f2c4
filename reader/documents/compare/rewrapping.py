"""Table rows whose cells wrap otherwise. A PDF gives them a line at a time, across all cells."""

import re
from collections import Counter
from collections.abc import Sequence

from reader.documents.compare.alignment import Stretch
from reader.documents.compare.thresholds import LONGEST_ROW, ROW_REACH
from reader.documents.compare.version_text import VersionText

_LABEL = re.compile(r"(?m)^([^\t\n]+)\t")
_CELL_END = re.compile(r"[\t\n]")


def without_rewrapped(
    old: VersionText, new: VersionText, gaps: Sequence[Stretch]
) -> tuple[list[Stretch], list[Stretch]]:
    """The gaps that are real differences, and the rows that only wrap otherwise."""
    kept, rows, at = [], [], 0
    while at < len(gaps):
        last = _last_of_row(old, new, gaps, at)
        row = gaps[at].through(gaps[last])
        if last > at and _only_wraps(_lines(old, *row.span), _lines(new, *row.other_span)):
            rows.append(row)
            at = last
        else:
            kept.append(gaps[at])
        at += 1
    return kept, rows


def _last_of_row(old: VersionText, new: VersionText, gaps: Sequence[Stretch], first: int) -> int:
    """The first gap by which all that was lost since `first` has been gained; else `first`."""
    opening = gaps[first]
    if not (old.near_table(opening.start) or new.near_table(opening.other_start)):
        return first
    balance: Counter[str] = Counter()
    for at in range(first, len(gaps)):
        gap = gaps[at]
        is_far = at > first and gap.start - gaps[at - 1].end > ROW_REACH
        if is_far or opening.through(gap).longer > LONGEST_ROW:
            break
        balance.update(old.words_in(*gap.span))
        balance.subtract(new.words_in(*gap.other_span))
        if not any(balance.values()):
            return at
    return first


def _lines(version: VersionText, start: int, end: int) -> str:
    """The whole lines that these words stand on."""
    text = version.prose.text
    first, last = version.around(start, end)
    return text[text.rfind("\n", 0, first) + 1 : text.find("\n", max(last - 1, first))]


def _only_wraps(old: str, new: str) -> bool:
    """Whether the cells that are whole on both sides keep their order, as swapped values do not.

    A row's label may stand at any height beside its other cells, so labels have their own order.
    """
    ours, theirs = _cells(old), _cells(new)
    if len(ours) == len(theirs):
        return False
    whole = {cell for cell in ours if ours.count(cell) == theirs.count(cell)}
    labels = whole.intersection(_LABEL.findall(f"{old}\n{new}"))
    return all(_keep_their_order(cells, ours, theirs) for cells in (labels, whole - labels))


def _cells(lines: str) -> list[str]:
    return [cell.strip() for cell in _CELL_END.split(lines) if cell.strip()]


def _keep_their_order(cells: set[str], ours: list[str], theirs: list[str]) -> bool:
    return [cell for cell in ours if cell in cells] == [cell for cell in theirs if cell in cells]
