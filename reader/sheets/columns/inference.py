"""Chooses how each column is read, from the tally of all its cells, and says what was guessed."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import clip, some
from reader.sheets.columns.dates import ORDERS
from reader.sheets.columns.tally import Tally
from reader.sheets.grid import DecimalMark
from reader.sheets.labels import mentions
from reader.sheets.table import ColumnType

_ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


@dataclass(frozen=True)
class Reading:
    type: ColumnType
    way: str = "text"  # the column of the spellings that holds the values
    remarks: tuple[Note, ...] = field(default=(), compare=False)
    example: str | None = field(default=None, compare=False)
    negates_credits: bool = False


HOURS = Reading(
    "number",
    "hours",
    (Note("guess", "durations are read as hours (1:30 is 1.5)", "read_as", "keeps them", "text"),),
)


@dataclass(frozen=True)
class _Habits:
    """What the table's other columns do, which settles a column that is open."""

    mark: DecimalMark | None
    usual_mark: DecimalMark
    order: str


def choose_readings(
    tallies: Mapping[str, Tally],
    names: Mapping[str, str],
    asked: Mapping[str, str],
    usual_mark: DecimalMark,
) -> dict[str, Reading]:
    """All three mappings are by position; `asked` holds the caller's `read_as`."""
    numeric = [tally for tally in tallies.values() if _kind(tally) == "number"]
    lead = sum(tally.only_comma - tally.only_point for tally in numeric)
    month_first = sum(tally.mdy - tally.dmy for tally in tallies.values() if _kind(tally) == "date")
    habits = _Habits(
        None if not lead else "comma" if lead > 0 else "point",
        usual_mark,
        "mdy" if month_first > 0 else "dmy",
    )
    return {
        position: _obey(tally, asked[position])
        if position in asked
        else _guess(tally, names[position], habits)
        for position, tally in tallies.items()
    }


def check_obeyed(name: str, tally: Tally, reading: Reading, strays: int, asked: str) -> None:
    if reading.type != "text" and strays == tally.filled > 0:
        raise ReaderError(
            f'has no cell in column "{clip(name)}" that reads as {asked}. '
            "Leave the column out of read_as, or choose another reading."
        )


def reading_notes(readings: Mapping[str, Reading]) -> list[Note]:
    """One note for each kind of guess, however many columns (the keys) it concerns."""
    concerned: defaultdict[Note, list[str]] = defaultdict(list)
    for name, reading in readings.items():
        for remark in reading.remarks:
            concerned[remark].append(name)
    return [
        remark._replace(
            says=f"{some([clip(name, 40) for name in names], 4)}: "
            + remark.says.replace("<example>", readings[names[0]].example or ""),
            value=remark.value and json.dumps({names[0]: remark.value}, ensure_ascii=False),
            columns=tuple(names),
        )
        for remark, names in concerned.items()
    ]


def _kind(tally: Tally) -> ColumnType:
    fits: dict[ColumnType, int] = {
        "number": tally.numbers,
        "date": max(tally.dmy, tally.mdy, tally.ymd),
        "time": tally.hours,
        "boolean": tally.truths,
    }
    kind = max(fits, key=lambda name: fits[name])
    if not fits[kind] or 2 * fits[kind] < tally.filled - tally.marks:
        return "text"
    amounts = tally.only_point + tally.only_comma > 20 * tally.codes
    if kind == "number" and tally.codes and not amounts:
        return "text"
    if kind == "number" and tally.tagged == tally.numbers and len(tally.units) > 1:
        return "text"
    if kind == "date" and tally.date_shaped > 1.25 * tally.dates + 1:  # codes like 01.13.41
        return "text"
    return kind


def _obey(tally: Tally, asked: str) -> Reading:
    if asked == "text":
        return Reading("text")
    if asked == "hours":
        return Reading("number", "hours")
    if asked in ORDERS:
        return Reading("datetime" if tally.clocked or tally.point_places else "date", asked)
    return _number(tally, "comma" if asked == "decimal_comma" else "point", [])


def _guess(tally: Tally, name: str, habits: _Habits) -> Reading:
    match _kind(tally):
        case "number" if tally.day_counts == tally.numbers and mentions(name, "DATE_NAMES"):
            remark = _advice("serial numbers read as dates", "decimal_point", "numbers")
            return Reading("datetime" if tally.point_places else "date", "ymd", (remark,))
        case "number" if tally.compact_dates == tally.numbers and mentions(name, "DATE_NAMES"):
            remark = _advice("numbers like 20260331 are read as dates", "decimal_point", "numbers")
            return Reading("date", "ymd", (remark,))
        case "number" if tally.tenths and mentions(name, "NUMBERING_NAMES"):
            return Reading("text")
        case "number":
            return _guess_number(tally, habits)
        case "date":
            return _guess_date(tally, habits)
        case "time" if tally.hours > tally.times or _names_durations(name):
            return HOURS
        case "time":
            return Reading("time", "time")
        case "boolean":
            return Reading("boolean", "truth")
        case _:
            return Reading("text")


def _names_durations(name: str) -> bool:
    return mentions(name, "DURATION_NAMES") and not mentions(name, "CLOCK_NAMES")


def _guess_number(tally: Tally, habits: _Habits) -> Reading:
    written: DecimalMark = "comma" if tally.open_comma > tally.open_point else "point"
    other: DecimalMark = "point" if written == "comma" else "comma"
    if not tally.open_number:
        return _number(tally, "comma" if tally.only_comma > tally.only_point else "point", [])
    if tally.only_point != tally.only_comma:
        mark: DecimalMark = "point" if tally.only_point > tally.only_comma else "comma"
        if not (tally.only_point and tally.only_comma):
            return _number(tally, mark, [])
    elif habits.mark:
        mark = habits.mark
    elif tally.big_whole:
        mark = written
    elif tally.small_whole and (written == "comma" or habits.usual_mark == "comma"):
        mark = other  # 498 beside 1,613: a writer of three decimals would have put 498,000
    else:
        mark = habits.usual_mark if written == "comma" else "point"
    role, otherwise = ("decimals", other) if mark == written else ("thousands", written)
    remark = _advice(
        f"the {written} in <example> is read as marking {role}",
        f"decimal_{otherwise}",
        "thousands" if mark == written else "decimals",
    )
    return _number(tally, mark, [remark])


def _number(tally: Tally, mark: DecimalMark, remarks: list[Note]) -> Reading:
    if "%" in tally.units:
        remarks.append(Note("guess", "percentages are read as fractions (12% is 0.12)."))
    if len(tally.units) > 1:
        remarks.append(_advice(f"units differ ({some(tally.units)}) and are left out", "text"))
    if tally.bracketed:
        remarks.append(_advice("numbers in brackets are read as negative", "text"))
    # On a card's statement, charges have no mark and the few credits do.
    against = not tally.debits and 0 < tally.credits < tally.numbers
    if tally.debits or against:
        marks = "credits (CR, H)" if against else "debits (DR, S)"
        remarks.append(_advice(f"amounts marked as {marks} are read as negative", "text"))
    places = tally.point_places if mark == "point" else tally.comma_places
    return Reading(
        "number" if places else "integer", mark, tuple(remarks), tally.open_number, against
    )


def _guess_date(tally: Tally, habits: _Habits) -> Reading:
    fits = {"dmy": tally.dmy, "mdy": tally.mdy, "ymd": tally.ymd}
    order = max((habits.order, *ORDERS), key=lambda name: fits[name])
    rival = "mdy" if order == "dmy" else "dmy"
    remarks = []
    if not (tally.open_dates and (fits[rival] == fits[order] or fits[order] < tally.dates)):
        rival = "ymd" if tally.dashed and fits["ymd"] == fits[order] else order
    if rival != order:
        taken = f"dates like <example> are read {_ORDER_WORDS[order]}"
        remarks.append(_advice(taken, rival, _ORDER_WORDS[rival]))
    if tally.zoned:
        remarks.append(_advice("times are as written, without their UTC offset", "text"))
    return Reading("datetime" if tally.clocked else "date", order, tuple(remarks), tally.open_date)


def _advice(taken: str, read_as: str, gives: str = "the cells as written") -> Note:
    return Note("guess", taken, "read_as", f"for {gives}", read_as)
