"""Table rows whose cells wrap otherwise. A PDF gives them a line at a time, across all cells."""

import re
from collections import Counter
from collections.abc import Sequence

from reader.documents.compare.alignment import Stretch
from reader.documents.compare.wording import Wording

REACH, LONGEST = 150, 600  # words between two differences of a row, and in a row
_LABEL = re.compile(r"(?m)^([^\t\n]+)\t")
_BREAK = re.compile(r"[\t\n]")


def without_rewrapped(
    old: Wording, new: Wording, gaps: Sequence[Stretch]
) -> tuple[list[Stretch], list[Stretch]]:
    """The other differences, and the rows."""
    kept, rows, at = [], [], 0
    while at < len(gaps):
        last = _evened_out(old, new, gaps, at)
        row = gaps[at]._replace(end=gaps[last].end, other_end=gaps[last].other_end)
        if last > at and _only_wraps(_lines(old, *row[:2]), _lines(new, *row[2:])):
            rows.append(row)
            at = last
        else:
            kept.append(gaps[at])
        at += 1
    return kept, rows


def _evened_out(old: Wording, new: Wording, gaps: Sequence[Stretch], first: int) -> int:
    """The first gap by which all that was lost since `first` has been gained; else `first`."""
    sides = ((old, gaps[first].start), (new, gaps[first].other_start))
    if not any(side.near_table(place) for side, place in sides):
        return first
    balance: Counter[str] = Counter()
    for at in range(first, len(gaps)):
        gap = gaps[at]
        far = at > first and gap.start - gaps[at - 1].end > REACH
        if far or max(gap.end - sides[0][1], gap.other_end - sides[1][1]) > LONGEST:
            break
        balance.update(old.words[gap.start : gap.end])
        balance.subtract(new.words[gap.other_start : gap.other_end])
        if not any(balance.values()):
            return at
    return first


def _lines(wording: Wording, start: int, end: int) -> str:
    text = wording.prose.text
    first, last = wording.around(start, end)
    return text[text.rfind("\n", 0, first) + 1 : text.find("\n", max(last - 1, first))]


def _only_wraps(old: str, new: str) -> bool:
    """Cells that are whole on both sides keep their order, which swapped values do not.

    A row's label may stand at any height beside its other cells, so labels have their own order.
    """
    ours, theirs = ([*filter(None, map(str.strip, _BREAK.split(rows)))] for rows in (old, new))
    whole = {cell for cell in ours if ours.count(cell) == theirs.count(cell)}
    labels = whole.intersection(_LABEL.findall(f"{old}\n{new}"))
    return len(ours) != len(theirs) and all(
        [cell for cell in ours if cell in kind] == [cell for cell in theirs if cell in kind]
        for kind in (labels, whole - labels)
    )
