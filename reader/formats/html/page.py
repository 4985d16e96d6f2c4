"""A web page in Word's terms, and from there as cells. Nothing that it links to is fetched."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import ReaderError
from reader.formats.text import MAX_BYTES
from reader.formats.word.translation.drafts import paragraphs_of, story_of
from reader.formats.word.translation.files import write_text
from reader.formats.word.translation.writer import Writer
from reader.notes import Note
from reader.pages.markers import HIDDEN, PICTURE, STRUCK, as_seen, printed, without
from reader.phrases import some

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

MOST_CELLS = 900_000  # each takes over 3 kB while it is read, and a worker has 4 GB


def translate(path: Path) -> Writer:
    """The page, written as a Word body."""
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB for text. Split it.")
    data = path.read_bytes()
    if data.replace(b"\0", b"").lower().count(b"<td") > MOST_CELLS:
        raise ReaderError(
            f"is a web page of over {MOST_CELLS:,} cells, which is the limit. Export it as CSV, "
            "or open it in a spreadsheet and save it as xlsx."
        )
    write_text(data, writer := Writer())
    return writer


def load_cells(path: Path) -> "Grid":
    """The page as a spreadsheet opens it: table under table, and any other line in column A."""
    import polars as pl

    from reader.sheets.grid import Grid, numbered

    lines = paragraphs_of(story_of(translate(path)))
    rows = [line.rows[-1][1] if line.rows else [line.text] for line in lines]
    width = max(map(len, rows), default=1)
    seen = [[*map(_seen, cells), *[None] * (width - len(cells))] for cells in rows]
    frame = pl.DataFrame(seen, {str(at): pl.String for at in range(width)}, orient="row")
    unseen = [number for number, cells in enumerate(rows, 1) if any(map(_has_unseen, cells))]
    notes = [Note("omission", f"Hidden or struck text is left out of rows {some(unseen)}.")]
    return Grid(lambda: numbered([frame], 1), notes=notes if unseen else [])


def _has_unseen(cell: str) -> bool:
    return cell != without(cell, HIDDEN, STRUCK)


def _seen(cell: str) -> str | None:
    return printed(as_seen(without(cell, PICTURE))).strip() or None
