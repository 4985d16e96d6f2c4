"""What was drawn apart from the rest of its line: a letter, a form's labels, its figures."""

import re
from itertools import pairwise

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, Row, by_baseline, by_left

_FIGURE = re.compile(r"\D{0,4}\d[\d\W]*(?:[A-Za-z]{2,3}\.?)?")


def gather(rows: list[Row]) -> list[Row]:
    """What was drawn apart from the rest of its line: a letter, a form's labels, its figures."""
    levels = [level for level in by_baseline([p for row in rows for p in row]) if len(level) > 1]
    homes = {piece: index for index, row in enumerate(rows) for piece in row}
    pairs = [(a, b) for level in levels for a, b in pairwise(level) if homes[a] != homes[b]]
    pairs = [(a, b) for a, b in pairs if b.left > a.right - 0.3 * a.size]
    if not pairs:
        return rows
    stacks = _stacks(rows)
    beside: dict[tuple[int, int], list[tuple[Piece, Piece]]] = {}
    for a, b in pairs:
        beside.setdefault((stacks[homes[a]].start, stacks[homes[b]].start), []).append((a, b))
    for (first, second), own in beside.items():
        left, right = ([rows[index] for index in stacks[at]] for at in (first, second))
        paired = _is_form(own, left, right, drawn_late=first > second)
        for a, b in own:
            touch = b.left - a.right < 0.6 * a.size and not (is_prose(a) and is_prose(b))
            if (paired or touch) and homes[a] != homes[b]:
                # The row stays where the longer of its parts was drawn.
                keep, drop = homes[a], homes[b]
                if len(left) < len(right) or (not paired and len(a.text) < len(b.text)):
                    keep, drop = drop, keep
                homes |= {piece: keep for piece, home in homes.items() if home == drop}
    gathered: dict[int, Row] = {}
    for piece, home in homes.items():
        gathered.setdefault(home, []).append(piece)
    return [
        row if len(row := gathered[home]) == len(rows[home]) else sorted(row, key=by_left)
        for home in sorted(gathered)
    ]


def _stacks(rows: list[Row]) -> list[range]:
    """For each row, the run of rows that were drawn one below the other."""
    starts = [
        index
        for index, (a, b) in enumerate(pairwise(rows), 1)
        if b[0].y < a[0].y + 0.8 * b[0].size or b[0].left > a[-1].right or a[0].left > b[-1].right
    ]
    return [
        run for ends in pairwise([0, *starts, len(rows)]) for run in [range(*ends)] for _ in run
    ]


def _is_form(
    pairs: list[tuple[Piece, Piece]], left: list[Row], right: list[Row], *, drawn_late: bool
) -> bool:
    """Labels and their values, as against two addresses or two columns of text."""
    labels, values = zip(*pairs, strict=True)
    if sum(bool(_FIGURE.fullmatch(value.text)) for value in values) >= 0.6 * len(right):
        numbers = [value.text for value in values]
        return len(numbers) < 3 or numbers != [str(n + 1) for n in range(len(numbers))]
    if sum(label.text.count(" ") > 4 for label in labels) * 3 > len(labels):
        return False
    columns = all(sum(is_prose(row[0]) for row in stack) > 3 for stack in (left, right))
    if sum(label.text.endswith(":") for label in labels) * 2 > len(labels):
        return len(labels) > 1 or not columns
    if len(pairs) < 2 or any(sign.isdigit() for label in labels for sign in label.text):
        return False
    if sum(is_prose(value) and value.text[0].islower() for value in values) * 2 >= len(values):
        return False  # a term beside its definition
    airy = all(b.y - a.y > 1.6 * a.size for a, b in pairwise(labels))
    return drawn_late or airy or all(a.bold != b.bold for a, b in pairs)
