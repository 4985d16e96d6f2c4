"""Gives each column one name, from a header of any number of rows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from reader.language import words
from reader.sheets.areas import letters
from reader.sheets.grid import Merge
from reader.sheets.layout.lines import SheetLine
from reader.sheets.table import KIND, ROW

UNNAMED = "column_"  # and its letter name a column that the header does not

_RESERVED = (ROW, KIND, "_file", "_sheet")
_CONJUNCTIONS = "|".join(words("AFTER_OPEN_HYPHEN"))  # `Ein-` over `und Ausfuhr` stays apart
# A hyphen where two rows meet, which `_joined` marks with a NUL.
_BROKEN_WORD = re.compile(rf"(?<=[^\W\d])-\0(?!(?:{_CONJUNCTIONS}) )(?=[a-zà-ÿ])")

_Level = dict[int, str]  # the labels in one row of the header, by position


def header_labels(
    header: Sequence[SheetLine], lines: Sequence[SheetLine], merges: Sequence[Merge]
) -> dict[int, str]:
    """What the header says over each column: `2024` over `Men` gives `2024 Men`.

    `lines` are all the lines near the top, since a merged cell may begin above the header.
    """
    if not header:
        return {}
    top, bottom = header[0].row, header[-1].row
    merges = [merge for merge in merges if merge.top <= bottom and merge.bottom >= top]
    levels = _levels(header, lines, merges)
    if all(merge.right == merge.left for merge in merges):
        _spread(levels)
    return levels[0] if len(levels) == 1 else _labels_of(levels)


def _levels(
    header: Sequence[SheetLine], lines: Sequence[SheetLine], merges: Sequence[Merge]
) -> list[_Level]:
    """The header's rows, with a merged cell's text in each column that it covers."""
    used = {at for line in lines if line.row >= header[0].row for at in line.cells}
    levels = {line.row: dict(zip(line.cells, line.texts, strict=True)) for line in header}
    for merge, text in _merged_texts(lines, merges):
        for row, level in levels.items():
            level.update({at: text for at in used if merge.holds(row, at)})
    return list(levels.values())


def _merged_texts(
    lines: Sequence[SheetLine], merges: Sequence[Merge]
) -> Iterator[tuple[Merge, str]]:
    """The merged cells that are not empty, each with the text in its first corner."""
    by_row = {line.row: line for line in lines}
    for merge in merges:
        if merge.top in by_row and (cell := by_row[merge.top].cells.get(merge.left)):
            yield merge, cell.text


def _labels_of(levels: Sequence[_Level]) -> dict[int, str]:
    """Each column's labels from the top down, a repeated one only once."""
    return {
        at: _joined(dict.fromkeys(level[at] for level in levels if at in level))
        for at in {at for level in levels for at in level}
    }


def _joined(parts: Iterable[str]) -> str:
    """The parts as one name. `Arbeits-` over `stätten` is one word."""
    return " ".join(_BROKEN_WORD.sub("", "\0".join(parts)).replace("\0", " ").split())


def _spread(levels: Sequence[_Level]) -> None:
    """Copies each group's label to the right as far as the next, where no merged range says."""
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
        name = label = labels.get(position, "").strip() or UNNAMED + letters(position)
        while name in taken or (name != label and name in written):
            copies[label] = copies.get(label, 1) + 1
            name = f"{label}_{copies[label]}"
        taken.add(name)
        names[str(position)] = name
    return names
