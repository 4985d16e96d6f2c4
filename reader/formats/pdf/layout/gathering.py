"""Brings back to its row what was drawn apart from it: a letter, a form's labels, its figures.

A "stack" is a run of rows that were drawn one below the other. Two stacks that stand side by side
are read across if they make a form, and else one after the other.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, PieceRow, by_baseline, by_left
from reader.formats.pdf.thresholds import (
    COLUMN_LINES,
    FIGURE_VALUES,
    LABEL_SPACES,
    NEIGHBOUR_OVERLAP,
    NEXT_LINE,
    SPACED_LINES,
    TOUCHING_GAP,
)

# Digits with a short prefix or unit. Unlike `figures.is_figure` it takes codes, and no date in
# words: that may wrap beside a paragraph, into whose lines it would then be mixed.
_VALUE = re.compile(r"\D{0,4}\d[\d\W]*(?:[A-Za-z]{2,3}\.?)?")

_Neighbours = tuple[Piece, Piece]  # on one baseline, the left one first
_Homes = dict[Piece, int]  # the index of each piece's row


def gather(rows: list[PieceRow]) -> list[PieceRow]:
    """The rows, with those joined that are parts of one line."""
    homes = {piece: index for index, row in enumerate(rows) for piece in row}
    neighbours = _drawn_apart(homes)
    if not neighbours:
        return rows
    stacks = _stacks(rows)
    by_stacks = defaultdict(list)
    for a, b in neighbours:
        by_stacks[stacks[homes[a]], stacks[homes[b]]].append((a, b))
    for (first, second), pairs in by_stacks.items():
        left, right = rows[first.start : first.stop], rows[second.start : second.stop]
        is_form = _is_form(pairs, left, right, labels_drawn_late=first.start > second.start)
        _join_pairs(homes, pairs, is_form=is_form, right_is_taller=len(left) < len(right))
    return _regrouped(rows, homes)


def _drawn_apart(homes: _Homes) -> list[_Neighbours]:
    """The pieces that stand side by side, and yet are in different rows."""
    pairs = chain.from_iterable(map(pairwise, by_baseline(homes)))
    return [
        (a, b)
        for a, b in pairs
        if homes[a] != homes[b] and b.left > a.right - NEIGHBOUR_OVERLAP * a.size
    ]


def _stacks(rows: Sequence[PieceRow]) -> list[range]:
    """For each row, the indexes of the rows in its stack."""
    starts = [index for index, (a, b) in enumerate(pairwise(rows), 1) if not _is_below(b, a)]
    stacks = [range(start, end) for start, end in pairwise([0, *starts, len(rows)])]
    return [stack for stack in stacks for _ in stack]


def _is_below(row: PieceRow, above: PieceRow) -> bool:
    lower = row[0].y >= above[0].y + NEXT_LINE * row[0].size
    return lower and row[0].left <= above[-1].right and above[0].left <= row[-1].right


def _join_pairs(
    homes: _Homes, pairs: Sequence[_Neighbours], *, is_form: bool, right_is_taller: bool
) -> None:
    """Gives one home to each pair of a form, and to any pair that touches.

    The joined row stays where the larger of its parts was drawn.
    """
    for a, b in pairs:
        if homes[a] == homes[b] or not (is_form or _touch(a, b)):
            continue
        keep, drop = homes[a], homes[b]
        if right_is_taller or (not is_form and len(a.text) < len(b.text)):
            keep, drop = drop, keep
        homes |= {piece: keep for piece, home in homes.items() if home == drop}


def _touch(a: Piece, b: Piece) -> bool:
    """Whether only a space parts the pieces, unless it may be a gutter between two columns."""
    return b.left - a.right < TOUCHING_GAP * a.size and not (is_prose(a) and is_prose(b))


def _regrouped(rows: Sequence[PieceRow], homes: _Homes) -> list[PieceRow]:
    """The rows that the homes now make. One that has grown is sorted from left to right."""
    gathered = defaultdict(list)
    for piece, home in homes.items():
        gathered[home].append(piece)
    return [
        row if len(row) == len(rows[home]) else sorted(row, key=by_left)
        for home, row in sorted(gathered.items())
    ]


def _is_form(
    pairs: Sequence[_Neighbours],
    left: Sequence[PieceRow],
    right: Sequence[PieceRow],
    *,
    labels_drawn_late: bool,
) -> bool:
    """Whether two stacks hold labels and their values, and not two addresses or columns of text."""
    labels, values = zip(*pairs, strict=True)
    if _holds_figures(values, right):
        return True
    if _are_too_long(labels):
        return False
    if _end_in_colons(labels):
        return len(labels) > 1 or not (_is_column(left) and _is_column(right))
    if len(pairs) == 1 or _have_digits(labels) or _are_definitions(values):
        return False
    return labels_drawn_late or _are_set_like_a_form(labels, values)


def _holds_figures(values: Sequence[Piece], stack: Sequence[PieceRow]) -> bool:
    figures = [value for value in values if _VALUE.fullmatch(value.text)]
    return len(figures) >= FIGURE_VALUES * len(stack)


def _are_too_long(labels: Sequence[Piece]) -> bool:
    """Whether more than a third of the labels have more words than a form's."""
    return sum(label.text.count(" ") > LABEL_SPACES for label in labels) * 3 > len(labels)


def _end_in_colons(labels: Sequence[Piece]) -> bool:
    return sum(label.text.endswith(":") for label in labels) * 2 > len(labels)


def _is_column(stack: Sequence[PieceRow]) -> bool:
    return sum(is_prose(row[0]) for row in stack) >= COLUMN_LINES


def _have_digits(labels: Sequence[Piece]) -> bool:
    """Whether a label has a digit, as an address does."""
    return any(sign.isdigit() for label in labels for sign in label.text)


def _are_definitions(values: Sequence[Piece]) -> bool:
    """Whether half of the values run on in lower case, as a definition does beside its term."""
    return sum(is_prose(value) and value.text[0].islower() for value in values) * 2 >= len(values)


def _are_set_like_a_form(labels: Sequence[Piece], values: Sequence[Piece]) -> bool:
    """Whether there is white space between the labels, or each differs from its value in weight."""
    spaced = all(b.y - a.y > SPACED_LINES * a.size for a, b in pairwise(labels))
    return spaced or all(a.bold != b.bold for a, b in zip(labels, values, strict=True))
