"""A document's tables as sheets. Each is typed when it is first asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.captions import caption_of, currency_of, units_of
from reader.pages.continuation import may_continue
from reader.pages.document import UNREAD, Document, DocumentTable
from reader.pages.markers import HIDDEN, OURS, STRUCK, as_seen, printed, without
from reader.pages.ranges import write_ranges
from reader.phrases import clip, counted, quoted, some
from reader.reading.documents import read_document
from reader.reading.grids import read_grid
from reader.reading.unread import unread_notes
from reader.sheets.table import ROW, Column, ReadOptions, Table
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

PAGE = "_page"

_LISTED = [
    *(Column(name, "integer") for name in ("table", "first_page", "last_page")),
    *(Column(name, "text") for name in ("section", "caption")),
    *(Column(name, "integer") for name in ("rows", "columns")),
]


def list_tables(call: Call, source: Source) -> Table:
    from reader.sheets.dtypes import table_of

    document = read_document(call, source)
    rows = []
    for number, table in enumerate(document.tables, 1):
        (first, start, _), (last, _, _) = table.spans[0], table.spans[-1]
        section = document.section_at(first, start)
        height = sum(row.role == "row" for row in table.rows)
        caption = caption_of(document, table)
        rows.append(
            (number, first, last, section and section.heading, caption, height, _width(table))
        )
    says = 'Each is a sheet, like "table 1"; `rows` counts its header too.'
    hint = Note("hint", says if rows else "No table was found: use search or read_pages.")
    notes = [hint, *unread_notes(document, "read")]
    return replace(table_of(rows, _LISTED), sheet="tables", notes=notes)


def with_hint(call: Call, source: Source, sheet: Table) -> Table:
    """For a call that names no sheet, and may well have meant a table."""
    if not (count := len(read_document(call, source).tables)):
        return sheet
    hint = Note("hint", f"It has {counted(count, 'table')}", "sheet", "lists them", '"tables"')
    if count == 1:
        hint = hint._replace(effect="reads it", value='"table 1"')
    return replace(sheet, notes=[*sheet.notes, hint])


def read_table(call: Call, source: Source, number: int, options: ReadOptions) -> Table:
    import polars as pl

    document = read_document(call, source)
    if not 0 < number <= (count := len(document.tables)):
        there = 'sheet="tables" lists them' if count else "use search or read_pages"
        unread = "".join(f" {note.says}" for note in unread_notes(document, "read"))
        raise ReaderError(
            f"{source.name} has no table {number}. It has {counted(count, 'table')}: "
            f"{there}.{unread}"
        )
    table, raw = document.tables[number - 1], options.header_row == 0
    read_as = {name: way for name, way in options.read_as.items() if name != PAGE}
    sheet = read_grid(
        call,
        source,
        f"{document.edition}{' as printed' * raw}",
        partial(_grid, table, raw, document.language != "en"),
        f"table {number}",
        ReadOptions(None if raw else options.header_row, read_as),
    )
    pages = pl.Series([row.page for row in table.rows], dtype=pl.Int64)
    own = [ROW, *(column.name for column in sheet.columns)]
    page = pl.col(ROW).replace_strict(pl.int_range(1, len(pages) + 1, eager=True), pages)
    return replace(
        sheet,
        frame=sheet.frame.select(*own, page.alias(PAGE), pl.exclude(own)),
        columns=[*sheet.columns, Column(PAGE, "integer")],
        header_rows=() if raw else sheet.header_rows,
        notes=[*sheet.notes, *_notes(document, table, sheet), *_sequel(document, number)],
    )


def _width(table: DocumentTable) -> int:
    return max(len(row.cells) for row in table.rows)


def _grid(table: DocumentTable, raw: bool, commas: bool) -> "Grid":
    """Rows keep their number as printed, whichever are left out."""
    import polars as pl

    from reader.sheets.grid import Grid, Merge

    width = _width(table)
    rows: dict[int, list[str]] = {}
    for number, row in enumerate(table.rows, 1):
        cells = [_cell(cell, raw) for cell in row.cells] + [""] * (width - len(row.cells))
        if raw or row.role == "row":
            rows[number] = cells
        elif row.role == "rest":
            above = rows[max(rows)]
            above[:] = [f"{a} {b}".strip() for a, b in zip(above, cells, strict=True)]
    schema = {ROW: pl.Int64} | {str(at): pl.String for at in range(width)}
    filled = [(number, *[cell or None for cell in cells]) for number, cells in rows.items()]
    frame = pl.DataFrame(filled, schema, orient="row")
    grid = Grid(lambda: iter([frame]), usual_mark="comma" if commas else "point")
    if raw:  # with names, none of its rows is taken for a header or a footnote
        return replace(grid, names=())
    merges = [Merge(top + 1, left, bottom + 1, right) for top, left, bottom, right in table.merges]
    return replace(grid, merges=merges, notes=list(_omissions(table)))


def _cell(text: str, raw: bool) -> str:
    text = printed(text if raw else as_seen(text)).strip()
    return text.lstrip("_") if text == PAGE else text


def _omissions(table: DocumentTable) -> Iterator[Note]:
    numbered = list(enumerate(table.rows, 1))
    if carried := [number for number, row in numbered if row.role == "carry"]:
        says = f"Lines that carry a sum over a page are left out: rows {some(carried)}"
        yield Note("omission", says, "header_row", "gives every printed row", "0")
    unseen = [
        number
        for number, row in numbered
        if any(OURS in cell and cell != without(cell, HIDDEN, STRUCK) for cell in row.cells)
    ]
    if unseen:
        says = f"Hidden or struck text is left out of rows {some(unseen)}"
        yield Note("omission", says, "header_row", "shows it", "0")


def _sequel(document: Document, number: int) -> Iterator[Note]:
    """A sum over one of two parts that were not joined would pass for the whole."""
    for other in (number - 1, number + 1):
        if 0 < other <= len(document.tables) and document.paginated:
            first, second = (document.tables[n - 1] for n in sorted((number, other)))
            if may_continue(first, second):
                alike = _width(first) == _width(second)
                says = f"Table {other} has {'the same' if alike else 'similar'} columns, and may "
                says += "be a part of this one"
                both = quoted([f"table {n}" for n in sorted((number, other))])
                step = ("stacks them", both) if alike else ("reads it", f'"table {other}"')
                yield Note("doubt", says, "sheet", *step)


def _lone_texts(table: DocumentTable) -> list[int]:
    """Among the entries of a long list, each would be counted as one more."""
    filled = {n: [*filter(None, r.cells)] for n, r in enumerate(table.rows, 1) if r.role == "row"}
    lone = [n for n, own in filled.items() if n > 1 and len(own) == 1 and own[0][-1] != ":"]
    return lone if _width(table) > 2 else []


def _notes(document: Document, table: DocumentTable, sheet: Table) -> Sequence[Note]:
    notes = []
    if any(column.type in ("integer", "number") for column in sheet.columns):
        units, currency = units_of(document, table), currency_of(document, table)
        if units:
            within = f", in {currency}" if currency else ""
            says = f'Figures are as printed{within}, and the table says "{clip(units, 120)}".'
            notes.append(Note("hint", says))
        elif currency:
            notes.append(Note("hint", f"The currency named here is {currency}."))
    first, last = table.spans[0][0], table.spans[-1][0]
    if first < last and document.paginated and (lone := _lone_texts(table)):
        notes.append(
            Note("doubt", f"Rows of one text may be parts of wrapped cells: {some(lone)}.")
        )
    around = document.pages[max(first - 2, 0) : last + 1]
    if scans := [page.number for page in document.pages[first - 1 : last] if page.state == "ocr"]:
        says = (
            f"Read by OCR, which can misread: check page {write_ranges(scans, 6)} with view_page."
        )
        notes.append(Note("doubt", says))
    if unread := [page.number for page in around if page.state in UNREAD]:
        says = f"The table may go on in page {write_ranges(unread, 2)}, which was not read."
        notes.append(Note("doubt", says))
    return notes
