"""What `sheet` may name in a table file: a sheet, a range, a named table or range, or `_cells`."""

from collections.abc import Sequence

from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import closest, listed, quoted
from reader.sheets.areas import read_range
from reader.sheets.table import CELLS, Sheet


def exact_name(file: str, sheets: Sequence[Sheet], wanted: str) -> str:
    """A sheet's own name, CELLS, or a range like `Budget!A10:D20` or `A10:D20`."""
    names = [sheet.name for sheet in sheets]
    if own := _among(names, wanted):
        return own
    if sheets and fold(wanted) == CELLS:
        return CELLS
    named = {name: f"{s.name}!{cells}" for s in sheets for name, cells in s.named.items()}
    if own := _among(list(named), wanted):
        return named[own]
    if ranged := read_range(wanted):
        sheet, area = ranged
        if sheet is None or not sheets or (sheet := _among(names, wanted := sheet)):
            return area.name(sheet if sheets else None)
    if not names:
        raise ReaderError(
            f'{file} has no sheets. Leave sheet out, or give a range of cells like "A10:D20".'
        )
    near = closest(wanted, [*names, *named], 3) if len(names) + len(named) > 5 else []
    guess = f" Closest: {listed(near)}." if near else ""
    others = f" Named tables and ranges: {listed(list(named), 20)}." if named else ""
    raise ReaderError(
        f"{file} has no sheet {quoted(wanted)}.{guess} Sheets: {listed(names, 40)}.{others}"
    )


def _among(names: Sequence[str], wanted: str) -> str | None:
    alike = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
    return alike[0] if len(alike) == 1 else None
