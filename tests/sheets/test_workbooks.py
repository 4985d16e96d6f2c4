import io
import re
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter
import xlwt
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from fixtures.small_tables import save_sheets
from fixtures.xlsb import DIV0, save_xlsb
from reader import ReaderError

STOCK = [["Item", "Qty"], ["bolt", 4], ["nut", 2]]


def ods(rows, styles=""):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="Data">{rows}</table:table>'
        archive.writestr("content.xml", f"{styles}<office:body>{table}</office:body>")
    return saved.getvalue()


def rewritten(path, change):
    """The workbook's bytes, with `change` made to the XML of its sheets."""
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, change(part.decode()) if "worksheets/" in name else part)
    return copy.getvalue()


def column(*values):
    return [["id", "v"], *([f"r{n}", value] for n, value in enumerate(values))]


@pytest.mark.parametrize(
    ("usual", "late"), [(7, "A-17"), (date(2026, 3, 31), "offen"), (None, 12.5), (7, "None")]
)
def test_a_late_cell_of_another_kind_is_kept(sheet, usual, late):
    assert sheet(column(*[usual] * 1200, late), sort=["-_row"], limit=1)["v"] == [late]


def test_a_number_among_truth_values_does_not_become_true(sheet):
    assert sheet(column(True, False, 5))["v"] == [True, False, "5"]


def test_numbers_in_a_mixed_column_keep_every_digit(sheet):
    values = [1.23456789012345, 1e-10, "n/a", 1.234, 1e22, -3]
    seen = sheet([["Title"], [], *column(*values)])
    assert seen["v"] == values
    assert "read_as" not in seen.notes


def test_a_stored_number_is_not_read_like_the_text_around_it(sheet):
    assert sheet(column(1.234, "1.234", "2,5"))["v"] == [1.234, 1234, 2.5]
    assert sheet(column(1.234, "bolt", "nut"))["v"] == ["1.234", "bolt", "nut"]


def test_errors_show_as_their_text(sheet):
    errors = ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#VALUE!", "#NUM!"]
    seen = sheet(column(4, *errors))
    assert (seen["v"], seen.types[1]) == ([4, *errors], "integer")


def test_an_error_of_newer_spreadsheets_does_not_fail_the_sheet(sheet, text, root):
    sheet(column(4, "#N/A"))
    spilled = rewritten(root / "t.xlsx", lambda xml: xml.replace("#N/A", "#SPILL!"))
    assert text(spilled, "spill.xlsx")["v"] == [4, "#SPILL!"]


def test_a_formula_that_openpyxl_saved_is_empty_and_pointed_out(sheet):
    seen = sheet([["a", "b"], [2, "=A2*3"]])
    assert seen.rows == [[2, None]]
    assert "no stored value are read as empty: B2" in seen.notes


def test_xlsxwriters_zero_is_no_result_but_a_stored_result_is(root, read):
    with xlsxwriter.Workbook(root / "f.xlsx") as book:
        page = book.add_worksheet()
        page.write_row(0, 0, ["net", "bare", "gross"])
        page.write_row(1, 0, [100, "=A2*2"])
        page.write_formula(1, 2, "=A2*1.081", None, 108.1)
    seen = read("f.xlsx")
    assert seen.rows == [[100, None, 108.1]]
    assert "read as empty: B2." in seen.notes


def test_a_zero_that_a_spreadsheet_computed_is_a_result(book, root, read):
    book([["net", "rebate"], [100, ("=A2*0", 0)]])
    with zipfile.ZipFile(root / "t.xlsx") as old, zipfile.ZipFile(root / "x.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'calcId="124519"', b'calcId="179017"'))
    seen = read("x.xlsx")
    assert (seen.rows, seen.notes) == ([[100, 0]], "")


def ods_row(*cells):
    """Each cell is a text, a number, or the XML of its attributes and content."""
    spelt = {
        str: ' office:value-type="string"><text:p>{}</text:p>',
        int: ' office:value-type="float" office:value="{}">',
        tuple: " {0[0]}>{0[1]}",
    }
    xml = (f"<table:table-cell{spelt[type(c)].format(c)}</table:table-cell>" for c in cells)
    return f"<table:table-row>{''.join(xml)}</table:table-row>"


def save_xls(path, rows, style=xlwt.Style.default_style):
    book = xlwt.Workbook()
    page = book.add_sheet("Data")
    for number, row in enumerate(rows):
        for at, cell in enumerate(row):
            page.write(number, at, cell, style)
    book.save(path)


@pytest.mark.parametrize("file", ["t.xls", "t.ods"])
def test_a_formula_without_a_stored_value_is_a_doubt_on_its_column(reader, root, file):
    top = [["Item", "Qty", "Cost"], ["bolt", 1, 2]]
    save_xls(root / "t.xls", [*top, ["nut", 3, xlwt.Formula("B3*2")]])
    computed_as_empty = ('table:formula="of:=[.D4]"', "<text:p/>")
    rows = [*top, ["nut", 3, ('table:formula="of:=[.B3]*2"', "")], ["pin", 4, computed_as_empty]]
    (root / "t.ods").write_bytes(ods("".join(ods_row(*row) for row in rows)))
    cost = reader.aggregate_rows(file, measures=["sum(Cost)"])
    assert cost.doubtful and "read as empty: C3." in cost.text
    assert not reader.aggregate_rows(file, measures=["sum(Qty)"]).doubtful


@pytest.mark.parametrize("file", ["t.xls", "t.ods"])
def test_a_format_of_zeros_pads_codes_in_every_workbook(read, root, file):
    rows = [["Name", "Code"], ["a", 20], ["b", 12345]]
    save_xls(root / "t.xls", rows, xlwt.easyxf(num_format_str="0000"))
    styles = (
        '<number:number-style style:name="N"><number:number number:min-integer-digits="4"/>'
        '</number:number-style><style:style style:name="z" style:family="table-cell" '
        'style:data-style-name="N"/>'
    )
    cells = "".join(ods_row(*row) for row in rows)
    cells = cells.replace(" office:value=", ' table:style-name="z" office:value=')
    (root / "t.ods").write_bytes(ods(cells, styles))
    assert read(file)["Code"] == ["0020", "12345"]


def test_a_shared_formula_moves_its_whole_columns_and_rows(book, root, text):
    book([["a", "b"], [("=FIRST", 1), ("=SECOND", 2)], [("=SECOND", 3), 4]])
    first = '<f t="shared" ref="A2:B3" si="0">SUM(O!B:B,O!$B:C,O!7:$9)&amp;"A:A"</f>'
    shared = rewritten(
        root / "t.xlsx",
        lambda xml: xml.replace("<f>FIRST</f>", first).replace(
            "<f>SECOND</f>", '<f t="shared" si="0"/>'
        ),
    )
    assert text(shared, "s.xlsx", sheet="_cells")["formula"][3:5] == [
        '=SUM(O!C:C,O!$B:D,O!7:$9)&"A:A"',
        '=SUM(O!B:B,O!$B:C,O!8:$9)&"A:A"',
    ]


def test_identifiers_keep_their_digits_and_their_zeros(sheet, text, root):
    def pad(page):
        page["C2"].number_format = "00000"

    rows = [["text", "long", "zip"], ["00123", 777, 1400], ["12345678901234567890", 8, 75001]]
    sheet(rows, edit=pad)
    long = rewritten(root / "t.xlsx", lambda xml: xml.replace(">777<", ">12345678901234567<"))
    assert text(long, "long.xlsx").rows == [
        ["00123", "12345678901234567", "01400"],
        ["12345678901234567890", "8", "75001"],
    ]


@pytest.mark.parametrize("mac", [False, True])
def test_dates_times_and_durations_are_right_in_both_date_systems(sheet, mac):
    def choose(page):
        if mac:
            page.parent.epoch = CALENDAR_MAC_1904

    rows = [
        ["day", "moment", "clock", "worked"],
        [date(2026, 3, 31), datetime(2026, 3, 31, 14, 5), time(8, 30), timedelta(hours=37.5)],
        [date(1950, 1, 2), datetime(2026, 4, 1), time(0, 0), timedelta(hours=8)],
    ]
    assert sheet(rows, edit=choose).rows == [
        ["2026-03-31", "2026-03-31T14:05:00", "08:30:00", 37.5],
        ["1950-01-02", "2026-04-01T00:00:00", "00:00:00", 8],
    ]


def test_hidden_rows_are_included_and_pointed_out(sheet):
    seen = sheet(STOCK, edit=lambda page: page.row_dimensions.group(2, hidden=True))
    assert seen.rows == STOCK[1:]
    assert "Rows that the sheet hides are included (1)" in seen.notes


def test_the_default_sheet_is_the_first_visible_one_with_a_table(root, read):
    book = openpyxl.Workbook()
    book.active.append(["old", 1])
    book.active.sheet_state = "hidden"
    book.create_sheet("Blank")
    book.create_sheet("About").append(["Counted in March."])
    for name, rows in (("Sommaire", [["Sheet", "Topic"], ["Data", "Stock"]]), ("Data", STOCK)):
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.active = 1
    book.save(root / "b.xlsx")
    seen = read("b.xlsx")
    assert seen.rows == STOCK[1:]
    assert '"Data" is the first sheet that holds a table' in seen.notes
    assert seen.headers["sheets"][0] == {"name": "Sheet", "hidden": True}


def test_a_workbook_named_csv_is_read_as_a_workbook(root, read):
    assert read(save_sheets(root, "export.csv", {"Data": STOCK})).rows == STOCK[1:]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(' r="A', ' q="A').replace(' r="B', ' q="B'),
        lambda xml: xml.replace("<", "<x:").replace("<x:/", "</x:").replace("xmlns=", "xmlns:x="),
    ],
    ids=["no cell addresses", "prefixed tags"],
)
def test_xml_as_other_programs_write_it_is_read_alike(sheet, text, root, change):
    values = [1.23456789012345, "#DIV/0!", 1.234]
    sheet(column(*values))
    assert text(rewritten(root / "t.xlsx", change), "other.xlsx")["v"] == values


def test_an_ods_file_named_xls_is_read(text):
    def cell(kind, attribute, value):
        return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{value}"/>'

    rows = [
        [cell("string", "string-value", name) for name in ("day", "clock", "share")],
        [
            cell("date", "date-value", "2026-03-31"),
            cell("time", "time-value", "PT08H30M00S"),
            cell("float", "value", "0.123456789012"),
        ],
    ]
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    assert text(ods(body), "old.xls").rows == [["2026-03-31", "08:30:00", 0.123456789012]]


def test_merged_labels_fill_their_rows_in_ods(text):
    def word(value, span=""):
        return (
            f'<table:table-cell office:value-type="string" office:string-value="{value}" {span}/>'
        )

    gap, covered = (
        '<table:table-cell table:number-columns-repeated="2"/>',
        "<table:covered-table-cell/>",
    )
    rows = [
        word("Depot") + word("Item") + word("Qty"),
        word("Sion", 'table:number-rows-spanned="2"') + word("bolt") + word(4),
        covered + word("nut") + word(2),
        "<table:table-cell/>" + word("pin") + word(7),
    ]
    body = "".join(f"<table:table-row>{gap}{row}</table:table-row>" for row in rows)
    assert text(ods(body), "t.ods")["Depot"] == ["Sion", "Sion", None]


def test_an_xls_file_keeps_its_merged_labels_dates_and_row_numbers(root, read):
    book = xlwt.Workbook()
    page = book.add_sheet("Stock")
    for column, name in enumerate(["Depot", "Day", "Qty"], 2):
        page.write(4, column, name)
    page.write_merge(5, 6, 2, 2, "Sion")
    for row in (5, 6, 7):
        page.write(row, 3, date(2026, 3, row), xlwt.easyxf(num_format_str="DD.MM.YYYY"))
        page.write(row, 4, row / 8)
    book.add_sheet("Empty")
    book.save(root / "t.xls")
    seen = read("t.xls", sheet="*")
    assert (seen.numbers, seen["Depot"]) == ([6, 7, 8], ["Sion", "Sion", None])
    assert (seen["Day"][0], seen["Qty"][0]) == ("2026-03-05", 0.625)


def test_an_empty_a_damaged_and_a_locked_workbook_each_get_their_own_message(sheet, text, root):
    with pytest.raises(ReaderError, match=r"t\.xlsx is empty"):
        sheet([])
    sheet(STOCK)
    whole = (root / "t.xlsx").read_bytes()
    for damaged in (whole[:900], b"not a workbook", rewritten(root / "t.xlsx", lambda x: x[:-150])):
        with pytest.raises(ReaderError, match=r"bad\.xlsx is damaged"):
            text(damaged, "bad.xlsx")
    locked = (
        bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1100) + "EncryptedPackage".encode("utf-16-le")
    )
    with pytest.raises(ReaderError, match="protected by a password"):
        text(locked, "locked.xlsx")


def test_a_blank_cell_does_not_give_its_column_decimals(sheet, reader):
    sheet([["Article", "Qté"], ["Vis", 40], ["Clou", None]])
    assert reader.filter_rows(file="t.xlsx").text.splitlines()[-2:] == ["2,Vis,40", "3,Clou,"]


def test_a_wrong_dimension_tag_hides_no_row(sheet, text, root):
    sheet(STOCK)
    shrunk = rewritten(root / "t.xlsx", lambda xml: re.sub('ref="A1:[^"]*"', 'ref="A1"', xml))
    assert text(shrunk, "shrunk.xlsm").rows == STOCK[1:]


def test_an_xlsb_file_keeps_its_row_numbers_digits_and_errors(root, read):
    rows = {5: ["Code", "Share"], 6: ["01400", 0.123456789012], 8: ["01200", DIV0]}
    seen = read(save_xlsb(root, "t.xlsb", rows))
    assert seen.numbers == [6, 8]
    assert seen.rows == [["01400", 0.123456789012], ["01200", "#DIV/0!"]]


@pytest.mark.parametrize("inline", [False, True])
def test_a_raised_figure_does_not_join_the_number_before_it(root, read, summed, inline):
    with xlsxwriter.Workbook(root / "t.xlsx", {"constant_memory": inline}) as book:
        page, raised = book.add_worksheet(), book.add_format({"font_script": 1})
        page.write_rich_string(0, 0, "m", raised, "2")
        page.write(0, 1, "n")
        for row in range(1, 11):
            page.write_row(row, 0, ["a", row])
        for row, parts in ((11, ("10", raised, "6")), (12, ("450", raised, "2"))):
            page.write(row, 0, "b")
            page.write_rich_string(row, 1, *parts)
    seen, result = read("t.xlsx"), summed("t.xlsx")
    assert (seen.columns, seen["n"][-2:]) == (["m2", "n"], ["10^6", "450 ²"])
    assert result.added == 55
    assert "10^6" in result.notes


def test_a_raised_figure_stays_apart_in_ods_too(text):
    style = (
        '<style:style style:name="T1" style:family="text">'
        '<style:text-properties style:text-position="super 58%"/></style:style>'
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    values = ("n", '10<text:span text:style-name="T1">6</text:span>')
    rows = "".join(f"<table:table-row>{cell.format(item)}</table:table-row>" for item in values)
    assert text(ods(rows, style), "t.ods").rows == [["10^6"]]


def test_an_impossible_date_among_times_is_a_stray_cell(book, read):
    clock = {"num_format": "hh:mm"}
    times = [["a", clock | {"value": 0.25}], ["b", clock | {"value": 0.5}]]
    seen = read(book([["item", "at"], *times, ["c", "0000-00-00 00:00:00"]]))
    assert seen["at"] == ["06:00:00", "12:00:00", "0000-00-00"]
