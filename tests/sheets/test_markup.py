"""What the eye sees in a workbook, and the sheet `_cells`."""

import shutil
import subprocess

import openpyxl
import pytest

from fixtures.small_tables import cells, when
from fixtures.xlsb import save_xlsb
from reader import ReaderError


@pytest.fixture(params=["xlsx", "ods", "xls"])
def marked(request, book, root, tmp_path):
    """One workbook with every kind of mark, as a spreadsheet saves it in each format."""

    def mark(page, workbook):
        page.write_comment("B4", "Ask the supplier")
        page.set_row(4, None, None, {"hidden": True})
        workbook.define_name("Lines", "=Data!$A$1:$D$3")

    def time(hours):
        return {"value": hours / 24, "num_format": "[h]:mm"}

    rows = [
        ["item", "price", "n", "worked"],
        [{"value": "a", "font_strikeout": True}, 5, ("=B2*2", 10), time(8.5)],
        [{"value": "b", "bg_color": "#FF0000"}, 6, ("=B3*2", 12), time(1450)],
        ["c", 7, 15, time(2)],
        ["d", 8, ("=B5*2", 16), time(0.25)],
        ["e", 9, ("=B6*2", 18), time(37.25)],
        ["Year", None, ("=SUM(C2:C6)", 71)],
    ]
    name = book(rows, mark)
    if request.param == "xlsx":
        return name
    if not (office := shutil.which("soffice")):
        pytest.skip("needs LibreOffice to save the workbook in another format")
    profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    command = [office, profile, "--convert-to", request.param, "--outdir", root, root / name]
    subprocess.run(command, check=True, capture_output=True)
    return f"t.{request.param}"


def test_a_workbooks_marks_reach_sums_and_cells_in_every_format(marked, summed, reader):
    result = summed(marked)
    assert result.added == 71
    assert "struck through are included (1): row 2; they make up 10 of n" in result.notes
    assert "hides are included (1): row 5; they make up 16 of n" in result.notes
    assert 'B4: "Ask the supplier"' in result.notes
    assert summed(marked, "worked").added == 1498
    assert summed(marked, sheet="Lines").added == 22

    def where(*conditions):
        return reader.filter_rows(marked, sheet="_cells", where=list(conditions))

    assert cells(where(when("value", "eq", 71)), "formula") == ["=SUM(C2:C6)"]
    typed = where(when("column", "eq", "C"), when("row", "gt", 1), when("formula", "is_empty"))
    assert cells(typed, "cell") == ["C4"]
    assert "Numbers typed in a column of formulas: Data!C4." in typed.text
    assert cells(where(when("cell", "eq", "C6")), "formula") == ["=B6*2"]
    assert cells(where(when("fill", "contains", "red")), "cell") == ["A3"]
    assert cells(where(when("comment", "not_empty")), "comment") == ["Ask the supplier"]
    assert cells(where(when("struck", "eq", True)), "cell") == ["A2"]
    assert set(cells(where(when("hidden", "eq", True)), "row")) == {5}
    assert cells(where(when("cell", "eq", "D2")), "format")[0].lower() == "[h]:mm"


def test_marks_are_said_only_where_they_touch_the_result(book, summed, reader):
    def mark(page, _):
        page.autofilter("A1:B4")
        page.filter_column("A", "x != c")
        page.set_row(3, None, None, {"hidden": True})

    file = book(
        [["item", "n"], ["a", {"value": 1, "font_strikeout": True}], ["b", 2], ["c", 3]], mark
    )
    assert "which a filter hides: row 4" in summed(file).notes
    assert not summed(file, where=[when("item", "eq", "b")]).notes
    assert "struck" not in reader.filter_rows(file, sort=["-n"], limit=2).text
    ordered = reader.filter_rows(file, sort=["-n"])
    assert "struck through are included (1): row 2" in ordered.text
    again = summed(ordered.result, where=[when("n", "lt", 3)]).notes
    assert "struck" in again
    assert "hides" not in again
    assert "Data row 2" in summed(file, sheet="*").notes


def test_cells_lists_every_sheet_and_spells_out_copied_formulas(root, reader):
    workbook = openpyxl.Workbook()
    workbook.active.append([1, "=A1*$A$1"])
    other = workbook.create_sheet("Old")
    other.append(["x"])
    other.sheet_state = "hidden"
    workbook.create_sheet("Blank")
    workbook.save(root / "t.xlsx")
    data = reader.filter_rows("t.xlsx", sheet="_cells").data
    names = "_row sheet cell row column value formula format comment fill struck hidden"
    assert data["columns"] == names.split()
    assert [(row[1], row[2], row[5], row[6], row[11]) for row in data["rows"]] == [
        ("Sheet", "A1", "1", None, False),
        ("Sheet", "B1", None, "=A1*$A$1", False),
        ("Old", "A1", "x", None, True),
    ]


def test_cells_says_what_a_format_cannot_tell(root, reader):
    reply = reader.filter_rows(save_xlsb(root, "t.xlsb", {1: ["a"], 2: [1.5]}), sheet="_cells")
    assert cells(reply, "value") == ["a", "1.5"]
    assert "does not tell formulas" in reply.text
    (root / "t.csv").write_text("a\n1\n")
    with pytest.raises(ReaderError, match="has no sheets"):
        reader.filter_rows("t.csv", sheet="_cells")
