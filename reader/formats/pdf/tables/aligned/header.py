"""The header of a table without lines: names over several lines, and over several columns."""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import NamedTuple

from reader.formats.pdf.geometry import Piece, PieceRow, Rule
from reader.formats.pdf.tables.aligned.columns import AlignedColumns
from reader.formats.pdf.tables.cell_text import gap_between, line_up, merged, middle
from reader.formats.pdf.tables.found import CellRow
from reader.formats.pdf.tables.thresholds import (
    CENTRING_STEP,
    GRAZED,
    OVERLAPPING,
    RULE_CLEARANCE,
    SAME_PLACE,
    UNDERLINE_OVERHANG,
    UNDERLINE_REACH,
)
from reader.pages.document import Spanned
from reader.pages.draft import BREAK


class _ColumnName(NamedTuple):
    """One cell of the header."""

    columns: range
    pieces: list[Piece]  # from the top down
    tier: int  # how many names stand under it


class _NameLine(NamedTuple):
    """One piece of a header's line, and the columns over which it stands."""

    columns: range
    piece: Piece


def add_named_columns(header: Sequence[PieceRow], columns: AlignedColumns) -> None:
    """Gives a column to each name that is over none: a nameless one beside it, or a new one."""
    names = max(reversed(header), key=len)
    for piece in names:
        if under := columns.under(piece):
            continue
        named = {at for name in names for at in columns.under(name)}
        beside = {under.start - 1, under.start} & set(range(len(columns.lefts)))
        if nameless := beside - named:
            columns.widen(nameless.pop() if len(nameless) == 1 else columns.nearest(piece), piece)
        else:  # its column is empty on this page
            columns.insert(under.start, piece)


def header_rows(
    header: Sequence[PieceRow], columns: AlignedColumns, rules: Sequence[Rule]
) -> tuple[list[CellRow], list[Spanned]]:
    """The header as one row for each tier of names, and its merged cells."""
    names = _read_names(header, columns, rules)
    depth = max((name.tier + 1 for name in names), default=0)
    rows: list[CellRow] = [[] for _ in range(depth)]
    merges = []
    for name in sorted(names, key=lambda name: name.columns.start):
        tiers = (other.tier for other in _overlapping(names, name.columns))
        tier_above = min((tier for tier in tiers if tier > name.tier), default=depth)
        top, bottom = depth - tier_above, depth - 1 - name.tier
        rows[top] += [{name.columns.start: piece} for piece in name.pieces]
        if top < bottom or len(name.columns) > 1:
            merges.append((top, name.columns.start, bottom, name.columns[-1]))
    return rows, sorted(merges)


def _read_names(
    header: Sequence[PieceRow], columns: AlignedColumns, rules: Sequence[Rule]
) -> list[_ColumnName]:
    """The names, from the bottom up. A piece is one more line of the name below, or a new tier."""
    names: list[_ColumnName] = []
    for row in reversed(header):
        lines = _side_by_side(row, columns)
        if names:
            # Names of one line and of two are centred on each other, so they stand side by side.
            level = (other for other in header if 0 < gap_between(row, other) < OVERLAPPING)
            beside = {at for piece in chain(*level) for at in columns.under(piece)}
            _span_groups(lines, columns, rules, names, beside)
        for line in lines:
            below = _overlapping(names, line.columns)
            if below and _is_more_of(below[-1], line, rules):
                below[-1].pieces.insert(0, line.piece)
            else:
                tier = max((name.tier + 1 for name in below), default=0)
                names.append(_ColumnName(line.columns, [line.piece], tier))
    return names


def _is_more_of(name: _ColumnName, line: _NameLine, rules: Sequence[Rule]) -> bool:
    """Whether the line is over just the name's columns, and not ruled off from it as a tier."""
    if name.columns != line.columns:
        return False
    return len(line.columns) == 1 or not _underline(line.piece, name.pieces[0].y, rules)


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _overlapping(names: Sequence[_ColumnName], columns: range) -> list[_ColumnName]:
    return [name for name in names if _overlap(name.columns, columns)]


def _underline(piece: Piece, next_y: float, rules: Sequence[Rule]) -> Rule | None:
    """The first rule under the piece's middle, before the baseline `next_y`."""
    top, bottom, x = piece.y - SAME_PLACE, next_y - RULE_CLEARANCE, middle(piece)
    return next((r for r in rules if top < r.at < bottom and r.start < x < r.end), None)


def _side_by_side(row: PieceRow, columns: AlignedColumns) -> list[_NameLine]:
    """The row's pieces with their columns. Of two that share one, the wider gives it up."""
    lines: list[_NameLine] = []
    for piece in row:
        span = _columns_covered(piece, columns)
        if lines and (before := lines[-1]).columns.stop > span.start:
            if len(before.columns) > 1:
                lines[-1] = before._replace(columns=before.columns[:-1])
            elif len(span) > 1:
                span = span[1:]
            else:
                piece = merged(lines.pop().piece, piece)
        lines.append(_NameLine(span, piece))
    return lines


def _columns_covered(piece: Piece, columns: AlignedColumns) -> range:
    """The columns under the piece, less those that it only grazes; or else the nearest."""
    if not (under := columns.under(piece)):
        nearest = columns.nearest(piece)
        return range(nearest, nearest + 1)
    if len(under) == 1:
        return under
    shares = {
        at: (min(piece.right, columns.rights[at]) - max(piece.left, columns.lefts[at]))
        / max(columns.rights[at] - columns.lefts[at], 1)
        for at in under
    }
    covered = [at for at in under if shares[at] >= GRAZED * max(shares.values())] or under
    return range(covered[0], covered[-1] + 1)


def _span_groups(
    lines: list[_NameLine],
    columns: AlignedColumns,
    rules: Sequence[Rule],
    below: Sequence[_ColumnName],
    beside: set[int],
) -> None:
    """Widens each line to the group of columns that it names. Those `beside` have other names."""
    groups = _repeated_groups(below)
    _give_each_group_its_name(lines, groups)
    for index, line in enumerate(lines):
        # The first column holds the labels, and is in no group.
        start = lines[index - 1].columns.stop if index else 1
        stop = lines[index + 1].columns.start if index + 1 < len(lines) else len(columns.lefts)
        start = max([start, *(at + 1 for at in beside if at < line.columns.start)])
        stop = min([stop, *(at for at in beside if at >= line.columns.stop)])
        room = range(start, stop)
        if line.columns not in groups and line.columns.start in room:
            lines[index] = line._replace(columns=_group_under(line, room, columns, rules, below))


def _repeated_groups(names: Sequence[_ColumnName]) -> list[range]:
    """The columns of names that come again in turn, like "Number, Share, Number, Share"."""
    if any(name.tier or len(name.columns) > 1 for name in names):
        return []
    texts = {name.columns.start: [piece.text for piece in name.pieces] for name in names}
    twins = ((a, b) for a, b in combinations(sorted(texts), 2) if texts[a] == texts[b])
    first, second = next(twins, (0, 0))
    return _repeats_of(range(first, second), texts) if second - first > 1 else []


def _repeats_of(group: range, texts: dict[int, list[str]]) -> list[range]:
    """The group and the groups right after it that have the same names, if there are any."""
    names = [texts.get(at) for at in group]
    groups = []
    while [texts.get(at, []) for at in group] == names:
        groups.append(group)
        group = range(group.stop, group.stop + len(group))
    return groups if len(groups) > 1 else []


def _give_each_group_its_name(lines: list[_NameLine], groups: list[range]) -> None:
    """Widens the lines to the groups, if each has one line over it and all of those differ."""
    owners = []
    for group in groups:
        over = [index for index, line in enumerate(lines) if _overlap(line.columns, group)]
        if len(over) != 1:
            return
        owners += over
    if len({lines[index].piece.text.rstrip(BREAK + "-") for index in owners}) == len(groups):
        for index, group in zip(owners, groups, strict=True):
            lines[index] = lines[index]._replace(columns=group)


def _group_under(
    line: _NameLine,
    room: range,
    columns: AlignedColumns,
    rules: Sequence[Rule],
    below: Sequence[_ColumnName],
) -> range:
    """The columns within `room` that the line is underlined across, or else centred over."""
    piece, names = line.piece, _overlapping(below, line.columns)
    next_y = min(
        (name.pieces[0].y for name in names), default=piece.y + UNDERLINE_REACH * piece.size
    )
    if rule := _underline(piece, next_y, rules):
        return _columns_along(rule, piece, room, columns) or _centred_group(line, room, columns)
    for name in reversed(names):
        if set(line.columns) <= set(name.columns) and line_up(piece, name.pieces[0]):
            return name.columns
    if len(line.columns) == 1 and columns.under(piece):
        return line.columns
    return _centred_group(line, room, columns)


def _columns_along(rule: Rule, piece: Piece, room: range, columns: AlignedColumns) -> range | None:
    """The columns whose middles the piece's underline passes, unless it runs on beyond `room`."""
    middles = [(columns.lefts[at] + columns.rights[at]) / 2 for at in range(room.stop)]
    passed = [at for at, x in enumerate(middles) if rule.start < x < rule.end]
    ends_in_room = rule.end < columns.rights[room[-1]] + UNDERLINE_OVERHANG * piece.size
    if not (passed and passed[0] in room and ends_in_room):
        return None
    return range(passed[0], passed[-1] + 1)


def _centred_group(line: _NameLine, room: range, columns: AlignedColumns) -> range:
    """The widest of the groups within `room` over which the line is about best centred."""
    choices = [
        range(start, stop)
        for start in range(room.start, line.columns.start + 1)
        for stop in range(line.columns.stop, room.stop + 1)
    ]

    def off_centre(group: range) -> tuple[int, int]:
        shift = (columns.lefts[group.start] + columns.rights[group[-1]]) / 2 - middle(line.piece)
        return int(abs(shift) / (CENTRING_STEP * line.piece.size)), -len(group)

    return min(choices, key=off_centre, default=line.columns)
