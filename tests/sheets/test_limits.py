import gzip
import zipfile

import pytest

from fixtures.small_tables import save_sheets, save_text
from reader import ReaderError

STOCK = [["Item", "Qty"], ["bolt", 4]]


@pytest.mark.parametrize("place", ["Z1048576", "XFD2", "XFD2000", "XFD20000"])
def test_a_cell_far_from_the_table_is_left_out_and_named(sheet, place):
    seen = sheet(STOCK, edit=lambda page: page.__setitem__(place, "x"))
    assert (seen.columns, seen.rows) == (STOCK[0], STOCK[1:])
    assert f"far outside the table are left out: {place}." in seen.notes


@pytest.mark.parametrize("rows", [STOCK, []])
def test_a_cell_in_the_sheets_last_corner_is_refused_by_name(sheet, rows):
    with pytest.raises(ReaderError, match=r"has a cell at XFD1048576 .* over the limit"):
        sheet(rows, edit=lambda page: page.__setitem__("XFD1048576", "x"))


@pytest.mark.parametrize("value", ["", 'office:value-type="float" office:value="1"'])
def test_an_ods_file_may_repeat_empty_cells_without_end_but_not_values(root, read, value):
    xml = (
        '<table:table table:name="Data"><table:table-row>'
        '<table:table-cell office:value-type="float" office:value="4"/></table:table-row>'
        '<table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="90" {value}/>'
        "</table:table-row></table:table>"
    )
    with zipfile.ZipFile(root / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", xml)
    if value:
        with pytest.raises(ReaderError, match="spans 1,000,001 rows by 90 columns"):
            read("t.ods")
    else:
        assert read("t.ods").rows == [[4]]


def test_a_far_cell_that_is_only_formatted_changes_nothing(sheet):
    seen = sheet(STOCK, edit=lambda page: setattr(page["XFD1048576"], "number_format", "0.00"))
    assert (seen.rows, seen.notes) == (STOCK[1:], "")


def test_a_sheet_that_spans_too_many_cells_is_refused(sheet):
    def scatter(page):
        for step in range(1, 300):
            page.cell(step * 300, step * 5, "x")

    with pytest.raises(ReaderError, match="over the limit of 40,000,000 cells"):
        sheet(STOCK, edit=scatter)


def test_archives_that_unpack_out_of_all_proportion_are_refused(root, read):
    filler = b"0,0\n" * 20_000_000
    (root / "bomb.csv.gz").write_bytes(gzip.compress(filler))
    save_sheets(root, "bomb.xlsx", {"Data": STOCK})
    with zipfile.ZipFile(root / "bomb.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", filler)
    for name in ("bomb.csv.gz", "bomb.xlsx"):
        with pytest.raises(ReaderError, match="unpacks to more than 250 times its size"):
            read(name)


def test_two_thousand_columns_are_read_and_twenty_thousand_refused(root, read):
    def save(width):
        rows = ([f"c{n}" for n in range(width)], [f"{n},5" for n in range(width)])
        return save_text(root, f"{width}.csv", *map(";".join, rows))

    assert read(save(2000), columns=["c1999"]).rows == [[1999.5]]
    with pytest.raises(ReaderError, match="20,000 columns, over the limit of 16,384"):
        read(save(20_000))


def test_a_cell_of_a_megabyte_is_read_whole(root, read):
    file = save_text(root, "t.csv", "id,note", f'1,"{"word, " * 200_000}end"', "2,short")
    ending = [{"column": "note", "op": "ends_with", "value": "word, end"}]
    assert read(file, where=ending, columns=["id"]).rows == [[1]]
