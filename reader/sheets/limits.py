"""How big a table may be."""

from reader.errors import ReaderError

MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 40_000_000  # rows times columns held at once: a sheet, or one piece of a text file
MAX_SPAN = 1_000_000_000  # rows times columns from A1 to the farthest cell, if that is left out
MAX_ROW_BYTES = 32_000_000
MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked
MAX_GZIP_BYTES = 10_000_000_000  # unpacked
MAX_PACKING = 250  # unpacked over packed size; real tables stay under 50
PACKING_FLOOR = 64_000_000  # what unpacks to less is harmless however well it packs


def check_extent(rows: int, columns: int) -> None:
    """Refuses more cells than can be held at once."""
    if columns > MAX_COLUMNS:
        raise ReaderError(
            f"has {columns:,} columns, over the limit of {MAX_COLUMNS:,}. Save fewer columns."
        )
    if rows * columns > MAX_CELLS:
        raise ReaderError(
            f"spans {rows:,} rows by {columns:,} columns, over the limit of {MAX_CELLS:,} cells. "
            "Delete the cells that lie far outside the table, or split it."
        )


def check_span(rows: int, columns: int, farthest: str) -> None:
    """Refuses a sheet whose farthest cell is too far even to be left out."""
    if rows * columns > MAX_SPAN:
        raise ReaderError(
            f"has a cell at {farthest} and spans {rows:,} rows by {columns:,} columns, over the "
            f"limit of {MAX_SPAN:,} cells. Delete the cells that lie far outside the table."
        )


def check_unpacked(unpacked: int, packed: int, limit: int) -> None:
    """Refuses a packed file that unpacks to too much, in bytes or for its size."""
    if unpacked > limit:
        raise ReaderError(f"unpacks to more than the limit of {limit // 10**6:,} MB. Split it.")
    if unpacked > max(PACKING_FLOOR, packed * MAX_PACKING):
        raise ReaderError(
            f"unpacks to more than {MAX_PACKING} times its size, which is over the limit. "
            "If it is a real table, save it as plain CSV."
        )
