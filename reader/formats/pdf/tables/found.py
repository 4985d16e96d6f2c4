"""A table as it is found on one page, and what its cells look like."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple, Protocol

from reader.formats.pdf.cells import LEADER, between
from reader.formats.pdf.geometry import Extent, Piece, Row, Rule
from reader.language import pattern
from reader.language.currencies import CODES
from reader.language.dates import MONTH, SHORT_MONTHS
from reader.language.folding import plain
from reader.pages.document import Spanned
from reader.pages.draft import BREAK, INNER_BREAK, Line, PageTable
from reader.pages.markers import RAISED, as_seen

Cells = dict[int, Piece]  # one line of a table, by column
Kind = Literal["amount", "year", "date", "blank", "word"]

_CURRENCY = rf"(?:{CODES}|S?Fr\.?|[A-Z]{{0,2}}\$)"
_AMOUNT = re.compile(rf"\W{{0,4}}(?:{_CURRENCY}\W{{0,3}})?\d[\d\W]*(?:[A-Za-z]{{1,3}}\W{{0,3}})?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?(?: ?\(\w\)|\*+)?")
_BLANK = re.compile(r"[\W_]{1,12}|(?i:n\.?/?[adm]\.?|nil|x)")
_MARK = re.compile(r"(\([a-z]\))|\(\d\d?\)|\d\d?")
_DOTS = re.compile(rf"(?: ?\.){{4,}}$|{LEADER}$")


class Lines(Protocol):
    """What is drawn around the text. Each list is in order."""

    @property
    def across(self) -> Sequence[Rule]: ...
    @property
    def down(self) -> Sequence[Rule]: ...
    @property
    def edges(self) -> Sequence[Rule]: ...


class Found(NamedTuple):
    rows: list[list[Cells]]  # each with its lines
    columns: list[Extent]
    pieces: list[Piece]  # those of the page that it takes
    merges: Sequence[Spanned] = ()
    sure: bool = True  # else it is too small to be a table, unless it goes on from another page

    def lay(self) -> tuple[PageTable, list[Line]]:
        """A row is one line, with a tab after each cell but the last that is filled."""
        left, right = self.columns[0][0], self.columns[-1][1]
        lines: list[Line] = []
        for row in self.rows:
            cells = [""] * len(self.columns)
            for line in row:
                for at, piece in line.items():
                    cells[at] = continued(cells[at], piece.text) if cells[at] else piece.text
            text = "\t".join(cells).rstrip("\t")
            if "…" in text or "...." in text or ". . ." in text:
                text = "\t".join([_DOTS.sub("", cell) for cell in cells]).rstrip("\t")
            if BREAK in text or "\xad" in text:
                text = text.replace(BREAK, "-").replace("\xad", "-")
            like = row[0][min(row[0])]
            y = max(like.y, lines[-1].y + 0.1) if lines else like.y
            lines.append(Line(text, y, like.size, like.bold, left, right))
        ys = [line.y for line in lines]
        return PageTable(ys, self.columns, self.merges, self.sure), lines


def continued(cell: str, more: str) -> str:
    if cell[-1] in (BREAK, "\xad") or (cell[-1] == "-" and cell[-2:-1].isalnum()):
        return cell[:-1] + INNER_BREAK + more
    return f"{cell} {more}"


@cache
def _date() -> re.Pattern[str]:
    month = rf"(?:{MONTH}|{'|'.join(SHORT_MONTHS)})\.?"
    return re.compile(
        r"\d\d?([./-]) ?\d\d?(?:\1 ?(?:\d\d){1,2}|(?<=\.\d\d)\.|(?<=/\d\d))|\d{4}-\d\d-\d\d"
        rf"|\d\d?[-. ]*{month}(?:[-, ]*\d{{2,4}})?|{month} \d\d?(?:,? \d{{4}})?|\d\d?, 20\d\d"
    )


@lru_cache(maxsize=8192)
def kind_of(text: str) -> Kind:
    text = as_seen(text).removesuffix(LEADER).strip()
    if len(text) > 28 or text.isalpha():
        return "blank" if _BLANK.fullmatch(text) else "word"
    if _YEAR.fullmatch(text):
        return "year"
    if _date().fullmatch(plain(text)):
        return "date"
    if _AMOUNT.fullmatch(text):
        return "amount"
    return "blank" if not text or _BLANK.fullmatch(text) else "word"


@cache
def _caption() -> re.Pattern[str]:
    return re.compile(pattern("CAPTIONS") + r"\.? ?[A-Z]{0,2}[-.]?\d", re.IGNORECASE)


def is_aside(piece: Piece) -> bool:
    """Like "(In millions)", between a header and its figures."""
    return piece.text[0] == "(" and piece.text[-1] == ")" and " " in piece.text


def is_caption(piece: Piece) -> bool:
    return bool(_caption().match(piece.text))


@cache
def _folio() -> re.Pattern[str]:
    return re.compile(pattern("PAGE_NUMBERS"), re.IGNORECASE)


def is_folio(text: str) -> bool:
    return len(text) < 20 and text[0].isalpha() and bool(_folio().fullmatch(text))


def counts_pages(row: Row) -> bool:
    """A running header or footer, with "Page 3 of 9" at one end."""
    return is_folio(row[0].text) or is_folio(row[-1].text)


def amount_columns(lines: Iterable[Cells]) -> set[int]:
    """Beside the first column, whose figures name the rows."""
    votes: Counter[int] = Counter()
    for line in lines:
        for at, piece in line.items():
            kind = kind_of(piece.text)
            votes[at] += 2 if kind == "amount" else -1 if kind in ("word", "date") else 0
    return {at for at, count in votes.items() if count > 0 and at != min(votes)}


def has_amounts(line: Cells, amounts: set[int]) -> bool:
    return any(kind_of(line[at].text) not in ("word", "date") for at in amounts if at in line)


def merged(first: Piece, second: Piece) -> Piece:
    """Two pieces of one cell. It can no longer be cut."""
    text = first.text.replace(BREAK, "-") + between(first, second).replace("\t", " ") + second.text
    like = first if len(first.text) >= len(second.text) else second
    return Piece(text, *like[1:4], first.left, max(first.right, second.right), (0, 0))


def with_signs(row: Row) -> Row:
    """Currency signs, bullets, brackets and marks go with what they belong to."""
    whole = row[:1]
    for piece in row[1:]:
        before = whole[-1]
        near = abs(piece.left - before.right) < 0.3 * piece.size and len(piece.text) < 5
        if (
            before.text in ("$", "€", "£", "(", "$(", "•", "▪", "●", "◦")
            or (piece.text in (")", "%", ")%", "%)") and before.text[-1] in "0123456789)—")
            or (near and (piece.size < before.size or piece.left < before.right + 0.1 * piece.size))
        ):
            whole[-1] = merged(before, piece)
        elif _is_mark(before, piece):
            whole[-1] = before._replace(text=before.text + RAISED + piece.text)
        elif before.text.endswith(" $") and kind_of(piece.text) != "word":
            # It stands at the left of its column, close to the figure before.
            right = before.right - 0.8 * before.size
            whole[-1] = before._replace(text=before.text[:-2], right=right)
            whole.append(piece._replace(text=f"$ {piece.text}"))
        else:
            whole.append(piece)
    return whole


def _is_mark(before: Piece, piece: Piece) -> bool:
    """A note's mark that stands a little apart, often in a column of its own."""
    if len(piece.text) > 4 or not (mark := _MARK.fullmatch(piece.text)):
        return False
    small = piece.size < 0.85 * before.size and piece.y < before.y - 1
    return (small or bool(mark[1])) and piece.left - before.right < 2.5 * before.size


def put(line: Cells, at: int, piece: Piece) -> None:
    line[at] = merged(line[at], piece) if at in line else piece


def first_of(line: Cells) -> Piece:
    return next(iter(line.values()))
