"""What only lines up like a table: columns of prose, contents, lists, signature blocks."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from reader.formats.pdf.cells import is_lead
from reader.formats.pdf.geometry import Piece, Row, Rule
from reader.formats.pdf.tables.columns import is_aligned
from reader.formats.pdf.tables.found import Cells, first_of, is_folio, kind_of, merged, with_signs
from reader.formats.pdf.tables.rows import runs_on

BLOCK = 4  # lines, drawn one after the other

_LABEL = re.compile(r"[^:]{1,20}:(?: |$)|.*:$")
_MATHS = re.compile(r"[=^{}|\u0391-\u03c9\u2190-\u2211\u2213-\u22ff]")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORDS = re.compile(r"[^\W\d_]+")
_PAGE = re.compile(r"(?:[A-Z]-)?(\d{1,4})|[ivx]{1,5}")


def set_apart(pieces: Sequence[Piece], rows: Sequence[Row]) -> set[Piece]:
    """Blocks that have no rows in common with what stands beside them: prose, an address."""
    runs = [[pieces[0]]]
    for before, piece in pairwise(pieces):
        follows = 0 < piece.y - before.y < 3 * piece.size
        if follows and abs(piece.left - before.left) < 3 * piece.size:
            runs[-1].append(piece)
        else:
            # The first cell of a row may be drawn right after a paragraph.
            if len(runs[-1]) > BLOCK and abs(piece.y - before.y) < 1 and piece.left > before.right:
                runs[-1].pop()
            runs.append([piece])
    found: set[Piece] = set()
    for run in sorted(runs, key=len, reverse=True):
        if len(run) >= BLOCK:
            own = set(run)
            level = [row for row in rows if run[0].y - 2 < row[0].y < run[-1].y + 2]
            beside = [row for row in level if not own.issuperset(row)]
            shared = [row for row in beside if not own.isdisjoint(row)]
            # Each entry of a table has its date or its figure on a line of its text.
            entries = sum(any(kind_of(p.text) in ("amount", "date") for p in row) for row in shared)
            askew = len(shared) < 0.8 * min(len(beside), len(run))
            prose = len(run) > BLOCK and entries < 0.8 * len(beside) and _is_running(run)
            if len(beside) > 1 and (askew or prose) and not _is_flanked(run, beside):
                found |= own
                if prose:  # another column of the page says nothing of a table's cells
                    rows = [rest for row in rows if (rest := [p for p in row if p not in own])]
    return found


def _is_flanked(run: Sequence[Piece], beside: Sequence[Row]) -> bool:
    """Wrapped cells, with their entries' dates and amounts centred on either side."""
    return all(
        row[0].right < run[0].left
        and any(p.left > run[0].right and kind_of(p.text) == "amount" for p in row)
        for row in beside
    )


def _is_running(lines: Sequence[Piece]) -> bool:
    right = max(line.right for line in lines)
    full = sum(
        right - line.right < 0.2 * (right - line.left) and line.text.count(" ") > 2
        for line in lines
    )
    return full >= 0.5 * len(lines) and sum(map(runs_on, lines)) >= 0.3 * len(lines)


def as_cells(row: Row) -> Row:
    """A typewriter justifies a line with spaces, which leave it one piece of prose."""
    letters = sum([len(piece.text) for piece in row])
    if letters > 40:
        inked = sum([piece.right - piece.left for piece in row])
        typed = 0.57 < inked / (letters * row[0].size) < 0.75
        if typed and inked > 0.7 * (row[-1].right - row[0].left):
            widest = max(b.left - a.right for a, b in pairwise(row)) / row[0].size
            figures = sum(kind_of(piece.text) in ("amount", "date") for piece in row[1:])
            if widest < 4.5 and figures < 2 and kind_of(row[0].text) != "date":
                return [reduce(merged, row)]
    return with_signs(row)


def is_contents(rows: Sequence[Row], above: Row) -> bool:
    """Titles, and page numbers that rise, unless a header calls them something else."""
    full = [row for row in rows if len(row) > 1]
    if any(_names_figures(row, full[-1][-1]) for row in (above, full[0])):
        return False
    pages = [match for row in full if len(row) < 4 and (match := _PAGE.fullmatch(row[-1].text))]
    if len(pages) < 0.7 * len(full) or any(kind_of(row[-2].text) == "amount" for row in full[1:3]):
        return False
    numbers = [int(match[1]) for match in pages if match[1]]
    falls = sum(a > b for a, b in pairwise(numbers))
    titled = sum(kind_of(row[-2].text) == "word" for row in full) > 0.7 * len(full)
    return titled and falls <= len(numbers) // 10


def _names_figures(row: Row, figure: Piece) -> bool:
    if len(row) < 2 or not row[-1].left < figure.right < row[-1].right + 9 * figure.size:
        return False
    name = row[-1].text
    paged = any(is_folio(f"{word.removesuffix('s')} 1") for word in _WORDS.findall(name))
    worded = kind_of(name) == "year" or (kind_of(name) == "word" and not _PAGE.fullmatch(name))
    return worded and not paged and len(name) > 2


def is_formula(lines: Sequence[Cells]) -> bool:
    """Or the labels of a diagram: signs and single letters, on lines that overlap."""
    texts = [piece.text for line in lines for piece in line.values()]
    signs = sum(bool(_MATHS.search(text)) for text in texts)
    letters = sum(len(text) < 4 and kind_of(text) == "word" for text in texts)
    pieces = list(map(first_of, lines))
    close = sum(
        b.y - a.y < 0.8 * max(a.size, b.size) and a.size != b.size for a, b in pairwise(pieces)
    )
    named = sum(bool(_WORD.search(text)) for text in texts)
    figures = sum(len(text) > 2 and kind_of(text) != "word" for text in texts)
    return signs + letters + 2 * close > named + figures + 0.1 * len(texts) or signs > 0.3 * len(
        texts
    )


class Signs(NamedTuple):
    headed: bool
    captioned: bool
    by_rows: bool  # it is drawn so
    edges: Sequence[Rule]


def verdict(rows: list[list[Cells]], amounts: set[int], signs: Signs) -> bool | None:
    """True for a table, False for what may be the end of one, None for neither."""
    headed, captioned, by_rows, edges = signs
    lines = [line for row in rows for line in row]
    stacks: dict[int, list[Piece]] = {}
    for line in lines:
        for at, piece in line.items():
            stacks.setdefault(at, []).append(piece)
    filled = [{at for line in row for at in line} for row in rows]
    full = sum(len(own) > 1 for own in filled)
    aligned = sum(map(is_aligned, stacks.values()))
    if len(stacks) < 2 or not full or aligned < 0.6 * len(stacks):
        return None
    if sum(map(len, filled)) < 0.3 * len(rows) * len(stacks):
        return None
    if is_formula(lines):
        return None
    worded = [stack for at, stack in stacks.items() if at not in amounts]
    if any(len(stack) > 2 * full and _is_running(stack) for stack in worded) and full * 4 < len(
        rows
    ):
        return None
    first = stacks[min(stacks)]
    if amounts:
        return full + headed > 2 or (headed and len(stacks) > 2) or (full > 1 and len(amounts) > 1)
    if sum(_is_running(stack) for stack in worded if len(stack) > 2) == len(stacks):
        return None
    listed = sum(map(is_lead, first)) > 0.6 * len(first)
    labelled = (
        sum(bool(_LABEL.match(p.text)) for line in lines for p in line.values()) >= 0.5 * full
    )
    left, right = first[0].right, stacks[max(stacks)][0].left
    ruled = sum(edge.start < left and edge.end > right for edge in edges) > max(
        2, 0 if by_rows else 0.8 * len(rows)
    )
    bold = all(piece.bold for piece in lines[0].values()) and not first_of(lines[-1]).bold
    dated = sum(kind_of(piece.text) == "date" for piece in first) > 0.6 * len(first)
    regular = len(lines) == len(rows) and sum(map(len, filled)) > 0.9 * len(rows) * len(stacks)
    if not (by_rows or dated or ruled or captioned or (regular and len(stacks) > 2)):
        return None
    if full > 2 and not labelled and (len(stacks) - listed > 2 or ruled or captioned):
        return True
    if full > 2 and not listed and not labelled and (bold or dated):
        return True
    return False if len(stacks) > 2 and (dated or full > 1) and not labelled else None
