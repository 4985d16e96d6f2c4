"""The cells that a formula refers to, in A1 style."""

import re
from typing import NamedTuple

from reader.sheets.areas import Area, letters, position_of

_QUOTED = r""""[^"]*"|'[^']*'"""
_CELL = r"(?<![\w.])(\$?)([A-Z]{1,3})(\$?)([0-9]{1,7})(?![\w(!])"
# Whole columns or rows: B:D, 3:3.
_WHOLE_LINES = r"(?<![\w.$:])(?:\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?[0-9]+:\$?[0-9]+)(?![\w(!:])"
_ELSEWHERE = r""""[^"]*"|(?:'[^']*'|[\w.\]]+)![\w$:]+"""  # texts, and other sheets' cells
_COLUMN = r"\[(?![@\[]|#This Row)[^\]]+\]\)"  # of an Excel table: SUM([Amount])
_GATHERING = "SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNT|MEDIAN|MAX|MIN|STDEV|LARGE|SMALL|X?NPV|X?IRR"


class FormulaReach(NamedTuple):
    """The cells that a formula takes, and what it does with them."""

    areas: list[Area]  # on the formula's sheet
    adds: bool  # it only adds and subtracts, and at most rounds
    gathers: bool  # it has a function of many cells, such as SUM or AVERAGE


def reach_of(formula: str, row: int, position: int) -> FormulaReach:
    """What the formula in this cell draws on, and how."""
    local = re.sub(_ELSEWHERE, "", formula)
    areas = []
    for found in re.finditer(rf"{_CELL}(?::{_CELL})?", local):
        left, top, right, bottom = found[2], found[4], found[6] or found[2], found[8] or found[4]
        areas.append(Area(int(top), position_of(left), int(bottom), position_of(right)))
    called = set(re.findall(r"([A-Z]+)\(", local.upper())) - {"IF", "IFERROR", "ROUND", "MROUND"}
    gathers = any(re.match(_GATHERING, name) for name in called)
    if gathers and re.search(_COLUMN, local) and "This Row" not in local:
        areas.append(Area(1, position, row - 1, position))
    adds = called <= {"SUM", "SUBTOTAL", "AGGREGATE"} and not re.search(r"[*/]", local)
    return FormulaReach(areas, adds, gathers)


def moved(formula: str, down: int, across: int) -> str:
    """The formula as it reads when it is copied to another cell."""

    def move_line(found: re.Match[str]) -> str:
        line = found[0]
        if line.startswith("$"):
            return line
        if line.isdecimal():
            return str(int(line) + down)
        return letters(max(position_of(line) + across, 0))

    def move(found: re.Match[str]) -> str:
        return found[0] if found["quoted"] else re.sub(r"\$?(?:[A-Z]+|[0-9]+)", move_line, found[0])

    return re.sub(f"(?P<quoted>{_QUOTED})|{_CELL}|{_WHOLE_LINES}", move, formula)
