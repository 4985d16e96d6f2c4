"""Gives each column one name, from a header of any number of rows."""

import re
from collections.abc import Iterable, Mapping, Sequence

from reader.sheets.areas import letters
from reader.sheets.grid import Merge
from reader.sheets.layout.lines import Line
from reader.sheets.table import ROW

_RESERVED = (ROW, "_file", "_sheet")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d])-\0(?!(?:und|oder|and|or) )(?=[a-zà-ÿ])")


def header_labels(
    header: Sequence[Line], lines: Sequence[Line], merges: Sequence[Merge]
) -> dict[int, str]:
    """What the header says over each column: `2024` over `Men` gives `2024 Men`.

    `lines` are all the lines near the top, since a merged cell may begin above the header.
    """
    if not header:
        return {}
    by_row = {line.row: line for line in lines}
    used = {at for line in lines if line.row >= header[0].row for at in line.cells}
    merges = [m for m in merges if m.top <= header[-1].row and m.bottom >= header[0].row]
    levels = [{at: cell.text for at, cell in line.cells.items()} for line in header]
    for merge in merges:
        if merge.top in by_row and (cell := by_row[merge.top].cells.get(merge.left)):
            for line, level in zip(header, levels, strict=True):
                if merge.top <= line.row <= merge.bottom:
                    level.update({at: cell.text for at in used if merge.left <= at <= merge.right})
    if not any(merge.right > merge.left for merge in merges):
        _spread(levels)
    if len(levels) == 1:
        return levels[0]
    return {
        at: _joined(dict.fromkeys(level[at] for level in levels if at in level))
        for at in {at for level in levels for at in level}
    }


def _joined(parts: Iterable[str]) -> str:
    """`Arbeits-` over `stätten` is one word."""
    return " ".join(_BROKEN_WORD.sub("", "\0".join(parts)).replace("\0", " ").split())


def _spread(levels: Sequence[dict[int, str]]) -> None:
    """Without merged ranges to tell, a group's label reaches right as far as the next label."""
    starts: set[int] = set()
    for depth, level in enumerate(levels[:-1]):
        under = {at for lower in levels[depth + 1 :] for at in lower}
        starts |= level.keys()
        for start, label in list(level.items()):
            at = start + 1
            while start in under and at in under and at not in starts:
                level[at] = label
                at += 1


def column_names(labels: Mapping[int, str], positions: Iterable[int]) -> dict[str, str]:
    """Unique names, by position. An empty one is `column_C`; a second `Price` is `Price_2`."""
    taken = set(_RESERVED)
    written = set(labels.values())
    copies: dict[str, int] = {}
    names = {}
    for position in positions:
        name = label = labels.get(position, "").strip() or f"column_{letters(position)}"
        while name in taken or (name != label and name in written):
            copies[label] = copies.get(label, 1) + 1
            name = f"{label}_{copies[label]}"
        taken.add(name)
        names[str(position)] = name
    return names
