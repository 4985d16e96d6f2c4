from dataclasses import dataclass

import openpyxl
import pytest
import xlsxwriter


@dataclass
class Sum:
    added: float
    count: int
    notes: str
    reply: object


@dataclass
class Seen:
    """All that the tools tell about one table."""

    columns: list
    rows: list
    numbers: list
    notes: str
    headers: dict

    def __getitem__(self, name):
        return [row[self.columns.index(name)] for row in self.rows]

    @property
    def types(self):
        return [column["type"] for column in self.headers["columns"]]


@pytest.fixture
def read(reader):
    def look(file, **options):
        reply = reader.filter_rows(file=file, format="json", **options)
        first, rows = reply.data, list(reply.data["rows"])
        while reply.next_cursor:
            reply = reader.read_more(cursor=reply.next_cursor)
            rows += reply.data["rows"]
        reading = {key: options[key] for key in options.keys() & {"sheet", "header_row", "read_as"}}
        return Seen(
            first["columns"][1:],
            [row[1:] for row in rows],
            [row[0] for row in rows],
            " ".join(first.get("notes", ())),
            reader.read_headers(file=file, format="json", **reading).data,
        )

    return look


@pytest.fixture
def text(root, read):
    """Saves text or bytes as a file, and reads it."""

    def save_and_read(content, name="t.csv", **options):
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(name, **options)

    return save_and_read


@pytest.fixture
def sheet(root, read):
    """Saves rows as a workbook, and reads it. `edit` may change the openpyxl sheet first."""

    def save_and_read(rows, merges=(), edit=None, **options):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merges:
            book.active.merge_cells(cells)
        if edit:
            edit(book.active)
        book.save(root / "t.xlsx")
        return read("t.xlsx", **options)

    return save_and_read


@pytest.fixture
def summed(root, reader):
    """The reply to a sum of the column `n`, in a file or in a CSV of lines parted by `|`."""

    def add(table, column="n", **options):
        if "|" in table:
            (root / "t.csv").write_text(table.replace("|", "\n") + "\n", encoding="utf-8")
            table = "t.csv"
        reply = reader.aggregate_rows(table, measures=[f"sum({column})", "count()"], **options)
        *_, added, count = reply.data["rows"][0]
        return Sum(added, count, " ".join(reply.data.get("notes", ())), reply)

    return add


@pytest.fixture
def book(root):
    """Saves rows as a workbook. A cell may be (formula, result) or {"value": ..., **format}."""

    def save(rows, edit=None, name="t.xlsx"):
        with xlsxwriter.Workbook(root / name) as workbook:
            page = workbook.add_worksheet("Data")
            for number, row in enumerate(rows):
                for at, cell in enumerate(row):
                    if isinstance(cell, tuple):
                        page.write_formula(number, at, cell[0], None, cell[1])
                    elif isinstance(cell, dict):
                        look = {key: item for key, item in cell.items() if key != "value"}
                        page.write(number, at, cell["value"], workbook.add_format(look))
                    else:
                        page.write(number, at, cell)
            if edit:
                edit(page, workbook)
        return name

    return save
