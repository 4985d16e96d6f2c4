"""What `sheet` may name in a table file: a sheet, a range, a named table or range, or `_cells`."""

from collections.abc import Sequence

from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import closest, listed, quoted
from reader.sheets.areas import read_range
from reader.sheets.table import CELLS, Sheet

_FEW_NAMES = 5  # among so few, an error need not point out the closest


def exact_name(file: str, sheets: Sequence[Sheet], wanted: str) -> str:
    """A sheet's own name, CELLS, or a range like `Budget!A10:D20` or `A10:D20`."""
    names = [sheet.name for sheet in sheets]
    if name := _among(names, wanted):
        return name
    if sheets and fold(wanted) == CELLS:
        return CELLS
    named = {name: f"{s.name}!{cells}" for s in sheets for name, cells in s.named.items()}
    if name := _among(list(named), wanted):
        return named[name]
    if not (ranged := read_range(wanted)):
        raise _no_such_sheet(file, wanted, names, list(named))
    sheet, area = ranged
    if sheet is None or not sheets:
        return area.name()
    if name := _among(names, sheet):
        return area.name(name)
    raise _no_such_sheet(file, sheet, names, list(named))


def _no_such_sheet(file: str, wanted: str, sheets: list[str], ranges: list[str]) -> ReaderError:
    if not sheets:
        return ReaderError(
            f'{file} has no sheets. Leave sheet out, or give a range of cells like "A10:D20".'
        )
    known = [*sheets, *ranges]
    near = closest(wanted, known, 3) if len(known) > _FEW_NAMES else []
    guess = f" Closest: {listed(near)}." if near else ""
    others = f" Named tables and ranges: {listed(ranges, 20)}." if ranges else ""
    return ReaderError(
        f"{file} has no sheet {quoted(wanted)}.{guess} Sheets: {listed(sheets, 40)}.{others}"
    )


def _among(names: Sequence[str], wanted: str) -> str | None:
    """The name that is `wanted`, or the only one that is so but for case and accents."""
    alike = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
    return alike[0] if len(alike) == 1 else None
