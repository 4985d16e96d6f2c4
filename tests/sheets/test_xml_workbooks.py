"""Workbooks in Excel 2003's XML."""

import pytest

from reader import ReaderError

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"


def cell(value, kind="String", more=""):
    return f'<Cell {more}><Data ss:Type="{kind}">{value}</Data></Cell>'


def row(*cells, more=""):
    return f"<Row {more}>{''.join(cells)}</Row>"


def workbook(**sheets):
    pages = "".join(
        f'<Worksheet ss:Name="{name}"><Table>{"".join(rows)}</Table></Worksheet>'
        for name, rows in sheets.items()
    )
    return (
        '\n<?xml version="1.0" encoding="ISO-8859-1"?><?mso-application progid="Excel.Sheet"?>\n'
        f'<Workbook xmlns="{NAMESPACE}" xmlns:ss="{NAMESPACE}">{pages}</Workbook>'
    ).encode("latin-1")


NAMES = row(cell("day"), cell("text"), cell("n"))
FIRST = row(cell("2026-03-01T00:00:00.000", "DateTime"), cell("Café"), cell("1.125", "Number"))


@pytest.mark.parametrize("name", ["t.xls", "t.xml"])
def test_cells_keep_their_places_and_types(text, reader, name):
    later = row(cell("10<Sup>6</Sup>", more='ss:Index="2"'), cell(4, "Number"), more='ss:Index="5"')
    wide = row(cell("Total", more='ss:MergeAcross="1"'), cell("5.125", "Number"))
    seen = text(workbook(Book=[NAMES, FIRST, later, wide], Empty=[]), name)
    assert seen.numbers == [2, 5, 6]
    assert seen.rows == [["2026-03-01", "Café", 1.125], [None, "10^6", 4], ["Total", None, 5.125]]
    assert [sheet["name"] for sheet in seen.headers["sheets"]] == ["Book", "Empty"]
    assert reader.filter_rows(name, sheet="_cells").total == 10


@pytest.mark.parametrize("stored", ["", '<Data ss:Type="Number">0</Data>'])
def test_a_formula_without_its_value_is_a_doubt(root, summed, stored):
    bare = row(cell(""), cell("b"), f'<Cell ss:Formula="=R[-1]C*2">{stored}</Cell>')
    (root / "t.xls").write_bytes(workbook(Book=[NAMES, FIRST, bare, FIRST]))
    assert "no stored value are read as empty: C3" in summed("t.xls").notes


def test_a_file_that_is_cut_short_is_refused(text):
    with pytest.raises(ReaderError, match="broken or cut short"):
        text(workbook(Book=[NAMES, FIRST])[:-40], "t.xls")
