"""A rectangle of cells, and its name: `Budget!A10:D20`."""

import re
from string import ascii_uppercase
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 10**12, 16_383  # where an open range ends

_CORNER = r"\$?([A-Z]{1,3})?\$?([1-9][0-9]{0,9})?"
_RANGE = re.compile(rf"=?(?:(.+)!)?{_CORNER}:{_CORNER}", re.IGNORECASE | re.DOTALL | re.ASCII)


class Area(NamedTuple):
    """A rectangle of cells. Rows count from 1 and columns from 0; both ends are included."""

    top: int = 1
    left: int = 0
    bottom: int = LAST_ROW
    right: int = LAST_COLUMN

    def holds(self, row: int, position: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= position <= self.right

    def name(self, sheet: str | None = None) -> str:
        bottom = "" if self.bottom == LAST_ROW else self.bottom
        cells = f"{letters(self.left)}{self.top}:{letters(self.right)}{bottom}"
        return f"{sheet}!{cells}" if sheet else cells


def read_range(text: str) -> tuple[str | None, Area] | None:
    """The sheet, if it names one, and the cells. `A10:D`, `A:D` and `10:20` are open."""
    if not (match := _RANGE.fullmatch(text.strip())):
        return None
    sheet, left, top, right, bottom = match.groups()
    if not (left or top) or not (right or bottom):
        return None
    if sheet and len(sheet) > 1 and sheet[0] == sheet[-1] == "'":
        sheet = sheet[1:-1].replace("''", "'")
    rows = sorted((int(top or 1), int(bottom or LAST_ROW)))
    columns = sorted((position_of(left or "A"), position_of(right) if right else LAST_COLUMN))
    return sheet, Area(rows[0], columns[0], rows[1], columns[1])


def letters(position: int) -> str:
    """A column as a spreadsheet names it: 0 is A, 26 is AA."""
    rounds, last = divmod(position, len(ascii_uppercase))
    return (letters(rounds - 1) if rounds else "") + ascii_uppercase[last]


def position_of(name: str) -> int:
    """The position of the column with these letters: A is 0."""
    count = 0
    for letter in name.upper():
        count = count * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return count - 1
