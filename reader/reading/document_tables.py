"""A document's tables as sheets. Each is typed when it is first asked for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.captions import caption_of, currency_of, units_of
from reader.pages.document import UNREAD, Document, DocumentTable
from reader.pages.markers import HIDDEN, OURS, STRUCK, as_seen, printed, without
from reader.pages.ranges import write_ranges
from reader.pages.tables_across_pages import may_continue
from reader.phrases import clip, counted, quoted, some
from reader.reading.documents import read_document
from reader.reading.grids import read_grid
from reader.reading.unread import unread_notes
from reader.sheets.table import ROW, Column, ReadOptions, Table
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

PAGE = "_page"

_LONGEST_UNITS = 120  # characters that a note quotes of a table's words for its scale
_SCAN_RANGES = 6  # ranges of scanned pages that a note names
_UNREAD_RANGES = 2  # ranges of unread pages that a note names
_LIST_COLUMNS = 3  # columns from which a row of one text is not an ordinary entry

_LISTED = [
    Column("table", "integer"),
    Column("first_page", "integer"),
    Column("last_page", "integer"),
    Column("section", "text"),
    Column("caption", "text"),
    Column("rows", "integer"),
    Column("columns", "integer"),
]


def list_tables(call: Call, source: Source) -> Table:
    """The sheet "tables": one row for each table of the document."""
    from reader.sheets.dtypes import table_of

    document = read_document(call, source)
    rows = []
    for number, table in enumerate(document.tables, 1):
        (first, start, _), (last, _, _) = table.spans[0], table.spans[-1]
        section = document.section_at(first, start)
        height = sum(row.role == "row" for row in table.rows)
        heading, caption = section and section.heading, caption_of(document, table)
        rows.append((number, first, last, heading, caption, height, _width(table)))
    says = 'Each is a sheet, like "table 1"; `rows` counts its header too.'
    hint = Note("hint", says if rows else "No table was found: use search or read_pages.")
    notes = [hint, *unread_notes(document, "read")]
    return replace(table_of(rows, _LISTED), sheet="tables", notes=notes)


def with_hint(call: Call, source: Source, sheet: Table) -> Table:
    """The sheet with a hint at the document's tables, for a call that may have meant one."""
    if not (count := len(read_document(call, source).tables)):
        return sheet
    effect, value = ("reads it", '"table 1"') if count == 1 else ("lists them", '"tables"')
    hint = Note("hint", f"It has {counted(count, 'table')}", "sheet", effect, value)
    return replace(sheet, notes=[hint, *sheet.notes])


def read_table(call: Call, source: Source, number: int, options: ReadOptions) -> Table:
    """The sheet "table N". With `header_row` 0 it has every row as printed."""
    from reader.reading.page_audit import audited

    document = read_document(call, source)
    if not 0 < number <= len(document.tables):
        raise _no_such_table(source, document, number)
    table, raw = document.tables[number - 1], options.header_row == 0
    read_as = {name: way for name, way in options.read_as.items() if name != PAGE}
    sheet = read_grid(
        call,
        source,
        f"{document.edition} as printed" if raw else document.edition,
        partial(_grid, table, raw=raw, decimal_commas=document.language != "en"),
        f"table {number}",
        ReadOptions(None if raw else options.header_row, read_as),
    )
    if table.columns and not raw:  # only a PDF's table has bounds that were inferred
        sheet = audited(document, number, sheet)
    notes = [*sheet.notes, *_scale_hint(document, table, sheet), *_cautions(document, table)]
    if document.paginated and not _is_closed(sheet):
        notes += [*_sequel_doubts(document, number), *_unread_doubts(document, table)]
    header_rows = () if raw else sheet.header_rows
    return replace(_with_pages(sheet, table), header_rows=header_rows, notes=notes)


def _no_such_table(source: Source, document: Document, number: int) -> ReaderError:
    count = len(document.tables)
    step = 'sheet="tables" lists them' if count else "use search or read_pages"
    unread = "".join(f" {note.says}" for note in unread_notes(document, "read"))
    return ReaderError(
        f"{source.name} has no table {number}. It has {counted(count, 'table')}: {step}.{unread}"
    )


def _with_pages(sheet: Table, table: DocumentTable) -> Table:
    """The sheet with a last column that gives each row's page."""
    import polars as pl

    pages = pl.Series([row.page for row in table.rows], dtype=pl.Int64)
    page = pl.col(ROW).replace_strict(pl.int_range(1, len(pages) + 1, eager=True), pages)
    shown = [ROW, *(column.name for column in sheet.columns)]
    frame = sheet.frame.select(*shown, page.alias(PAGE), pl.exclude(shown))
    return replace(sheet, frame=frame, columns=[*sheet.columns, Column(PAGE, "integer")])


def _width(table: DocumentTable) -> int:
    return max(len(row.cells) for row in table.rows)


def _grid(table: DocumentTable, *, raw: bool, decimal_commas: bool) -> "Grid":
    """The table's cells as text, from which its header and types are inferred."""
    import polars as pl

    from reader.sheets.grid import Grid, Merge

    schema = {ROW: pl.Int64} | {str(at): pl.String for at in range(_width(table))}
    rows = _numbered_rows(table, raw)
    filled = [(number, *[cell or None for cell in cells]) for number, cells in rows.items()]
    frame = pl.DataFrame(filled, schema, orient="row")
    grid = Grid(lambda: iter([frame]), usual_mark="comma" if decimal_commas else "point")
    if raw:  # with names, none of its rows is taken for a header or a footnote
        return replace(grid, names=())
    merges = [Merge(top + 1, left, bottom + 1, right) for top, left, bottom, right in table.merges]
    return replace(grid, merges=merges, notes=list(_omissions(table)))


def _numbered_rows(table: DocumentTable, raw: bool) -> dict[int, list[str]]:
    """The rows by their number as printed, whichever are left out or joined to the one above."""
    width = _width(table)
    rows: dict[int, list[str]] = {}
    for number, row in enumerate(table.rows, 1):
        cells = [_cell(cell, raw) for cell in row.cells] + [""] * (width - len(row.cells))
        if raw or row.role == "row":
            rows[number] = cells
        elif row.role == "rest":
            above = rows[max(rows)]
            above[:] = [f"{start} {end}".strip() for start, end in zip(above, cells, strict=True)]
    return rows


def _cell(text: str, raw: bool) -> str:
    """A cell's text, which never takes the name of the column of pages."""
    text = printed(text if raw else as_seen(text)).strip()
    return text.lstrip("_") if text == PAGE else text


def _omissions(table: DocumentTable) -> Iterator[Note]:
    """Notes on what is printed in the table but left out of its sheet."""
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


def _is_closed(sheet: Table) -> bool:
    """Whether a printed total or closing balance shows that no part of the table is missing."""
    if sheet.balances and sheet.balances.column:  # a running balance holds for any part
        return False
    return any(note.kind == "check" for note in sheet.checks)


def _sequel_doubts(document: Document, number: int) -> Iterator[Note]:
    """Names a neighbour that may be part of this table: a sum over one would pass for the whole."""
    for other in (number - 1, number + 1):
        earlier = min(number, other)
        if 0 < earlier < len(document.tables):
            first, second = document.tables[earlier - 1 : earlier + 1]
            if may_continue(first, second):
                yield _sequel_doubt(number, other, same_width=_width(first) == _width(second))


def _sequel_doubt(number: int, other: int, *, same_width: bool) -> Note:
    likeness = "the same" if same_width else "similar"
    says = f"Table {other} has {likeness} columns, and may be a part of this one"
    if same_width:
        both = quoted([f"table {n}" for n in sorted((number, other))])
        return Note("doubt", says, "sheet", "stacks them", both)
    return Note("doubt", says, "sheet", "reads it", f'"table {other}"')


def _scale_hint(document: Document, table: DocumentTable, sheet: Table) -> Iterator[Note]:
    """Says in which units and currency the table's figures are, if it has any."""
    if not any(column.type in ("integer", "number") for column in sheet.columns):
        return
    units, currency = units_of(document, table), currency_of(document, table)
    if units:
        within, words = f", in {currency}" if currency else "", clip(units, _LONGEST_UNITS)
        yield Note("hint", f'Figures are as printed{within}, and the table says "{words}".')
    elif currency:
        yield Note("hint", f"The currency named here is {currency}.")


def _cautions(document: Document, table: DocumentTable) -> Iterator[Note]:
    """Notes on rows that may be misread. Where that puts a sum in doubt, the audit says so."""
    first, last = table.rows[0].page, table.rows[-1].page
    if first < last and document.paginated and (lone := _lone_texts(table)):
        yield Note("caution", f"Rows of one text may be parts of wrapped cells: {some(lone)}.")
    if scans := [page.number for page in document.pages[first - 1 : last] if page.state == "ocr"]:
        pages = write_ranges(scans, _SCAN_RANGES)
        yield Note("caution", f"Page {pages} was read by OCR, which can misread.")


def _unread_doubts(document: Document, table: DocumentTable) -> Iterator[Note]:
    """Names an unread page next to the table."""
    first, last = table.rows[0].page, table.rows[-1].page
    with_neighbours = document.pages[max(first - 2, 0) : last + 1]
    if unread := [page.number for page in with_neighbours if page.state in UNREAD]:
        pages = write_ranges(unread, _UNREAD_RANGES)
        yield Note("doubt", f"The table may go on in page {pages}, which was not read.")


def _lone_texts(table: DocumentTable) -> list[int]:
    """The numbers of the rows of one text, each of which would be counted as an entry."""
    if _width(table) < _LIST_COLUMNS:
        return []
    lone = []
    for number, row in enumerate(table.rows[1:], 2):
        texts = list(filter(None, row.cells))
        if row.role == "row" and len(texts) == 1 and not texts[0].endswith(":"):
            lone.append(number)
    return lone
