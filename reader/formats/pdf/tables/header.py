"""The header of a table without lines: names over several lines, and over several columns."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from reader.formats.pdf.geometry import Piece, Row, Rule
from reader.formats.pdf.tables.columns import Columns
from reader.formats.pdf.tables.found import Cells, merged
from reader.pages.document import Spanned
from reader.pages.draft import BREAK


class _Name(NamedTuple):
    columns: range
    pieces: list[Piece]  # from the top down
    level: int  # how many names stand under it


def add_named_columns(rows: Sequence[Row], columns: Columns) -> None:
    """A column may be empty on this page, or its name may not stand right over its cells."""
    for row in sorted(rows, key=len)[-1:]:
        named = {at for piece in row for at in columns.under(piece)}
        for piece in row:
            if not (under := columns.under(piece)):
                free = {under.start - 1, under.start} & set(range(len(columns.lefts))) - named
                if at := [n for n in free if n == columns.nearest(piece) or len(free) == 1][:1]:
                    columns.lefts[at[0]] = min(columns.lefts[at[0]], piece.left)
                    columns.rights[at[0]] = max(columns.rights[at[0]], piece.right)
                else:
                    columns.insert(under.start, piece)
                named = {at for piece in row for at in columns.under(piece)}


def header_rows(
    rows: Sequence[Row], columns: Columns, rules: Sequence[Rule]
) -> tuple[list[list[Cells]], list[Spanned]]:
    names: list[_Name] = []
    for row in reversed(rows):
        for span, piece in _spans(row, columns, rules, names):
            below = [name for name in names if _overlap(name.columns, span)]
            last = below[-1] if below else None
            parted = len(span) > 1 and last and _underline(piece, last.pieces[0].y, rules)
            if last and last.columns == span and not parted:
                last.pieces.insert(0, piece)
            else:
                names.append(_Name(span, [piece], max((n.level + 1 for n in below), default=0)))
    depth = max((name.level + 1 for name in names), default=0)
    table: list[list[Cells]] = [[] for _ in range(depth)]
    merges = []
    for name in sorted(names, key=lambda name: name.columns.start):
        over = [
            n.level for n in names if n.level > name.level and _overlap(n.columns, name.columns)
        ]
        top, bottom = depth - min(over, default=depth), depth - 1 - name.level
        table[top] += [{name.columns.start: piece} for piece in name.pieces]
        if top < bottom or len(name.columns) > 1:
            merges.append((top, name.columns.start, bottom, name.columns[-1]))
    return table, sorted(merges)


def _overlap(a: range, b: range) -> bool:
    return a.start < b.stop and b.start < a.stop


def _underline(piece: Piece, limit: float, rules: Sequence[Rule]) -> Rule | None:
    middle = (piece.left + piece.right) / 2
    under = (r for r in rules if piece.y - 1 < r.at < limit - 2 and r.start < middle < r.end)
    return next(under, None)


def _spans(
    row: Row, columns: Columns, rules: Sequence[Rule], below: Sequence[_Name]
) -> list[tuple[range, Piece]]:
    spans: list[tuple[range, Piece]] = []
    for piece in row:
        span = _over(piece, columns)
        if spans and spans[-1][0].stop > span.start:
            before, first = spans.pop()
            if len(before) > 1:
                spans.append((before[:-1], first))
            elif len(span) > 1:
                spans.append((before, first))
                span = span[1:]
            else:
                piece = merged(first, piece)
        spans.append((span, piece))
    if not below:
        return spans
    groups = _groups(below)
    over = [[at for at, (span, _) in enumerate(spans) if _overlap(span, own)] for own in groups]
    titles = {spans[own[0]][1].text.rstrip(BREAK + "-") for own in over if len(own) == 1}
    if len(titles) == len(over) == len({own[0] for own in over if own}):
        for [at], group in zip(over, groups, strict=True):
            spans[at] = group, spans[at][1]
    for index, (span, piece) in enumerate(spans):
        if span in groups:
            continue
        start = spans[index - 1][0].stop if index else min(span.start, 1)
        stop = spans[index + 1][0].start if index + 1 < len(spans) else len(columns.lefts)
        spans[index] = _widened(span, piece, range(start, stop), columns, rules, below), piece
    return spans


def _groups(names: Sequence[_Name]) -> list[range]:
    """The columns of names that come again in turn, like "Number, Share, Number, Share"."""
    if any(name.level or len(name.columns) > 1 for name in names):
        return []
    texts = {name.columns.start: [piece.text for piece in name.pieces] for name in names}
    twins = ((a, b) for a, b in combinations(sorted(texts), 2) if texts[a] == texts[b])
    first, second = next(twins, (0, 0))
    size, groups = second - first, list[range]()
    while size > 1 and all(
        texts.get(first + len(groups) * size + n, []) == texts.get(first + n) for n in range(size)
    ):
        groups.append(range(start := first + len(groups) * size, start + size))
    return groups if len(groups) > 1 else []


def _over(piece: Piece, columns: Columns) -> range:
    """Without the columns that it only grazes."""
    under = columns.under(piece) or range(at := columns.nearest(piece), at + 1)
    shares = {
        at: (min(piece.right, columns.rights[at]) - max(piece.left, columns.lefts[at]))
        / max(columns.rights[at] - columns.lefts[at], 1)
        for at in under
    }
    well = [at for at, share in shares.items() if share >= 0.45 * max(shares.values())] or under
    return range(well[0], well[-1] + 1)


def _widened(
    span: range,
    piece: Piece,
    room: range,
    columns: Columns,
    rules: Sequence[Rule],
    below: Sequence[_Name],
) -> range:
    """A name over a group of columns is underlined across them, or centred over them."""
    if not span.start or span.start not in room:
        return span
    middles = [(columns.lefts[at] + columns.rights[at]) / 2 for at in range(room.stop)]
    under = [name for name in below if _overlap(name.columns, span)]
    limit = min((name.pieces[0].y for name in under), default=piece.y + 1.5 * piece.size)
    if rule := _underline(piece, limit, rules):
        own = [at for at, x in enumerate(middles) if rule.start < x < rule.end]
        if own and own[0] in room and rule.end < columns.rights[room.stop - 1] + 4 * piece.size:
            return range(own[0], own[-1] + 1)
    middle = (piece.left + piece.right) / 2
    for name in reversed(under):
        left, right = name.pieces[0].left - piece.left, name.pieces[0].right - piece.right
        shifts = left, right, (left + right) / 2
        if not rule and set(span) <= set(name.columns) and min(map(abs, shifts)) < 0.4 * piece.size:
            return name.columns
    if len(span) == 1 and columns.under(piece) and not rule:
        return span
    choices = [
        range(first, stop)
        for first in range(room.start, span.start + 1)
        for stop in range(span.stop, room.stop + 1)
    ]

    def off_centre(choice: range) -> tuple[int, int]:
        shift = (columns.lefts[choice.start] + columns.rights[choice[-1]]) / 2 - middle
        return int(abs(shift) / (1.5 * piece.size)), -len(choice)

    return min(choices, key=off_centre, default=span)
