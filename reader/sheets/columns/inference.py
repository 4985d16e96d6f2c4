"""Chooses how each column is read, from the tally of all its cells, and says what was guessed."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import clip, some
from reader.sheets.columns.dates import ORDERS
from reader.sheets.columns.tally import Tally
from reader.sheets.grid import DecimalMark
from reader.sheets.labels import mentions
from reader.sheets.table import ColumnType
from reader.sheets.thresholds import (
    AMOUNTS_PER_CODE,
    DATE_SHAPES_PER_DATE,
    MIN_TYPED_SHARE,
    NAME_LENGTH,
)

_LISTED_COLUMNS = 4  # in a note
_ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_OTHER_MARK: dict[DecimalMark, DecimalMark] = {"point": "comma", "comma": "point"}


@dataclass(frozen=True)
class ColumnReading:
    """How a column's cells are read, and what of that was guessed."""

    type: ColumnType
    source: str = "text"  # the column of the spellings that holds the values
    remarks: tuple[Note, ...] = field(default=(), compare=False)
    example: str | None = field(default=None, compare=False)
    negates_credits: bool = False


HOURS = ColumnReading(
    "number",
    "hours",
    (Note("guess", "durations are read as hours (1:30 is 1.5)", "read_as", "keeps them", "text"),),
)


@dataclass(frozen=True)
class _Conventions:
    """How the table's other columns are written, which settles an ambiguous one."""

    mark: DecimalMark | None
    usual_mark: DecimalMark
    order: str


def choose_readings(
    tallies: Mapping[str, Tally],
    names: Mapping[str, str],
    asked: Mapping[str, str],
    usual_mark: DecimalMark,
) -> dict[str, ColumnReading]:
    """The reading of each column. All mappings are by position; `asked` is `read_as`."""
    conventions = _find_conventions(tallies.values(), usual_mark)
    return {
        position: _requested_reading(tally, asked[position])
        if position in asked
        else _guess(tally, names[position], conventions)
        for position, tally in tallies.items()
    }


def _find_conventions(tallies: Collection[Tally], usual_mark: DecimalMark) -> _Conventions:
    numbers = [tally for tally in tallies if _likeliest_type(tally) == "number"]
    dates = [tally for tally in tallies if _likeliest_type(tally) == "date"]
    mark: DecimalMark | None = None
    if comma_lead := sum(tally.only_comma - tally.only_point for tally in numbers):
        mark = "comma" if comma_lead > 0 else "point"
    month_first_lead = sum(tally.mdy - tally.dmy for tally in dates)
    return _Conventions(mark, usual_mark, "mdy" if month_first_lead > 0 else "dmy")


def check_requested(
    name: str, tally: Tally, reading: ColumnReading, strays: int, asked: str
) -> None:
    """Refuses a `read_as` that fits no cell of its column."""
    if reading.type != "text" and strays == tally.filled > 0:
        raise ReaderError(
            f'has no cell in column "{clip(name)}" that reads as {asked}. '
            "Leave the column out of read_as, or choose another reading."
        )


def reading_notes(readings: Mapping[str, ColumnReading]) -> list[Note]:
    """One note for each kind of guess, however many columns (the keys) it concerns."""
    concerned: defaultdict[Note, list[str]] = defaultdict(list)
    for name, reading in readings.items():
        for remark in reading.remarks:
            concerned[remark].append(name)
    return [
        remark._replace(
            says=f"{some([clip(name, NAME_LENGTH) for name in names], _LISTED_COLUMNS)}: "
            + remark.says.replace("<example>", readings[names[0]].example or ""),
            value=remark.value and json.dumps({names[0]: remark.value}, ensure_ascii=False),
            columns=tuple(names),
        )
        for remark, names in concerned.items()
    ]


def _likeliest_type(tally: Tally) -> ColumnType:
    """The type that most cells fit, or text if too few do or they are codes."""
    fits: dict[ColumnType, int] = {
        "number": tally.numbers,
        "date": max(tally.dmy, tally.mdy, tally.ymd),
        "time": tally.hours,
        "boolean": tally.truths,
    }
    kind = max(fits, key=lambda name: fits[name])
    if not fits[kind] or fits[kind] < MIN_TYPED_SHARE * (tally.filled - tally.marks):
        return "text"
    if kind == "number" and _numbers_are_codes(tally):
        return "text"
    if kind == "date" and _dates_are_codes(tally):
        return "text"
    return kind


def _numbers_are_codes(tally: Tally) -> bool:
    """Whether some numbers are like `007`, among few amounts, or all are like `EUR1` and `USD2`."""
    amounts = tally.only_point + tally.only_comma
    if tally.codes and amounts <= AMOUNTS_PER_CODE * tally.codes:
        return True
    return tally.tagged == tally.numbers and len(tally.units) > 1


def _dates_are_codes(tally: Tally) -> bool:
    """Whether too many cells only have a date's shape, like `01.13.41`. One may be a slip."""
    return tally.date_shaped > DATE_SHAPES_PER_DATE * tally.dates + 1


def _requested_reading(tally: Tally, asked: str) -> ColumnReading:
    """The reading that this value of `read_as` asks for."""
    if asked == "text":
        return ColumnReading("text")
    if asked == "hours":
        return ColumnReading("number", "hours")
    if asked in ORDERS:
        return ColumnReading("datetime" if tally.clocked or tally.point_places else "date", asked)
    return _number(tally, "comma" if asked == "decimal_comma" else "point", [])


def _guess(tally: Tally, name: str, conventions: _Conventions) -> ColumnReading:
    match _likeliest_type(tally):
        case "number" if tally.day_counts == tally.numbers and mentions(name, "DATE_NAMES"):
            remark = _advice("serial numbers read as dates", "decimal_point", "numbers")
            return ColumnReading("datetime" if tally.point_places else "date", "ymd", (remark,))
        case "number" if tally.compact_dates == tally.numbers and mentions(name, "DATE_NAMES"):
            remark = _advice("numbers like 20260331 are read as dates", "decimal_point", "numbers")
            return ColumnReading("date", "ymd", (remark,))
        case "number" if tally.tenths and mentions(name, "NUMBERING_NAMES"):
            return ColumnReading("text")
        case "number":
            return _guess_number(tally, conventions)
        case "date":
            return _guess_date(tally, conventions)
        case "time" if tally.hours > tally.times or _names_durations(name):
            return HOURS
        case "time":
            return ColumnReading("time", "time")
        case "boolean":
            return ColumnReading("boolean", "truth")
        case _:
            return ColumnReading("text")


def _names_durations(name: str) -> bool:
    return mentions(name, "DURATION_NAMES") and not mentions(name, "CLOCK_NAMES")


def _guess_number(tally: Tally, conventions: _Conventions) -> ColumnReading:
    """A column of numbers, with a note if its cells leave open what the mark in `1,234` means."""
    commoner: DecimalMark = "comma" if tally.only_comma > tally.only_point else "point"
    settled = (tally.only_point > 0) != (tally.only_comma > 0)  # other cells allow one mark only
    if settled or not tally.open_number:
        return _number(tally, commoner, [])
    written: DecimalMark = "comma" if tally.open_comma > tally.open_point else "point"
    mark = (
        commoner
        if tally.only_point != tally.only_comma
        else _guess_mark(tally, written, conventions)
    )
    role, other_role = ("decimals", "thousands") if mark == written else ("thousands", "decimals")
    taken = f"the {written} in <example> is read as marking {role}"
    return _number(tally, mark, [_advice(taken, f"decimal_{_OTHER_MARK[mark]}", other_role)])


def _guess_mark(tally: Tally, written: DecimalMark, conventions: _Conventions) -> DecimalMark:
    """The decimal mark of a column that has only the likes of `1,234`, with the mark `written`."""
    if conventions.mark:
        return conventions.mark
    if tally.big_whole:
        return written  # 1500 beside 1,613: a writer of thousands marks would have put 1,500
    if tally.small_whole and "comma" in (written, conventions.usual_mark):
        return _OTHER_MARK[written]  # 498 beside 1,613: with three decimals it would be 498,000
    return conventions.usual_mark if written == "comma" else "point"


def _number(tally: Tally, mark: DecimalMark, remarks: list[Note]) -> ColumnReading:
    """A reading of numbers with this decimal mark. It adds to the remarks what else it guesses."""
    if "%" in tally.units:
        remarks.append(Note("guess", "percentages are read as fractions (12% is 0.12)."))
    if len(tally.units) > 1:
        remarks.append(_advice(f"units differ ({some(tally.units)}) and are left out", "text"))
    if tally.bracketed:
        remarks.append(_advice("numbers in brackets are read as negative", "text"))
    # On a card's statement, charges have no mark and the few credits do.
    negates_credits = not tally.debits and 0 < tally.credits < tally.numbers
    if tally.debits or negates_credits:
        marks = "credits (CR, H)" if negates_credits else "debits (DR, S)"
        remarks.append(_advice(f"amounts marked as {marks} are read as negative", "text"))
    places = tally.point_places if mark == "point" else tally.comma_places
    return ColumnReading(
        "number" if places else "integer", mark, tuple(remarks), tally.open_number, negates_credits
    )


def _guess_date(tally: Tally, conventions: _Conventions) -> ColumnReading:
    fits = {"dmy": tally.dmy, "mdy": tally.mdy, "ymd": tally.ymd}
    order = max((conventions.order, *ORDERS), key=lambda name: fits[name])
    remarks = []
    if (rival := _rival_order(tally, order, fits)) != order:
        taken = f"dates like <example> are read {_ORDER_WORDS[order]}"
        remarks.append(_advice(taken, rival, _ORDER_WORDS[rival]))
    if tally.zoned:
        remarks.append(_advice("times are as written, without their UTC offset", "text"))
    return ColumnReading(
        "datetime" if tally.clocked else "date", order, tuple(remarks), tally.open_date
    )


def _rival_order(tally: Tally, order: str, fits: Mapping[str, int]) -> str:
    """Another order that the dates could be in, or `order` itself if they settle it."""
    swapped = "mdy" if order == "dmy" else "dmy"
    if tally.open_dates and (fits[swapped] == fits[order] or fits[order] < tally.dates):
        return swapped
    return "ymd" if tally.dashed and fits["ymd"] == fits[order] else order


def _advice(taken: str, read_as: str, gives: str = "the cells as written") -> Note:
    """The note on a guess, with the value of `read_as` that gives another reading."""
    return Note("guess", taken, "read_as", f"for {gives}", read_as)
