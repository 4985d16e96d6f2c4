"""What `file` and `sheet` can name: stacks, results, references and a document's sheets."""

import pytest

from fixtures.small_tables import cells, save_sheets, save_text, when
from reader import ReaderError


def test_files_stack_by_column_name_whatever_the_order_case_and_type(reader, root):
    save_text(root, "1.csv", "Article,Qté,Code", "Vis,1,75001", "Clou,2,69001")
    save_text(root, "2.csv", "Code,QTE,article,Note", "01400,2.5,Axe,vu")
    save_text(root, "3.csv", "Article,Qté,Code", "Gond,en cours,13001")
    reply = reader.filter_rows(file="*.csv")
    assert reply.data["columns"] == ["_row", "Article", "Qté", "Code", "Note", "_file", "_sheet"]
    assert reply.data["rows"] == [
        [2, "Vis", 1, "75001", None, "1.csv", None],
        [3, "Clou", 2, "69001", None, "1.csv", None],
        [2, "Axe", 2.5, "01400", "vu", "2.csv", None],
        [2, "Gond", "en cours", "13001", None, "3.csv", None],
    ]
    assert "Stacked: 1.csv, 2.csv, 3.csv" in reply.text
    assert "1.csv, 3.csv: no column Note" in reply.text
    assert reader.aggregate_rows(file="*.csv", measures=["sum(Qté)"]).data["rows"] == [[5.5]]


def test_a_stacks_rows_name_their_file_even_when_columns_does_not(reader, root):
    for name in ("a.csv", "b.csv"):
        save_text(root, name, "Article,Qté", "Vis,1")
    reply = reader.filter_rows(file="*.csv", columns=["Qté"], where=[when("_file", "eq", "B.csv")])
    assert reply.data["rows"] == [[2, 1, "b.csv"]]


def test_a_file_added_to_a_glob_is_seen_on_the_next_call(reader, root):
    for total, name in enumerate(("a", "b"), 1):
        save_text(root, f"{name}.csv", "Article,Qté", f"{name}x,1")
        where = [when("Article", "ends_with", "x")]
        assert reader.filter_rows(file="*.csv", where=where).total == total


def test_twelve_sheets_add_up_without_their_total_rows_or_a_hidden_copy(reader, root):
    sheets = {
        f"M{month}": [["Article", "Montant"], ["Vis", month], ["Clou", 0.1], ["Total", month + 0.1]]
        for month in range(1, 13)
    }
    file = save_sheets(root, "y.xlsx", sheets | {"Old": sheets["M1"], "Blank": []}, hidden=["Old"])
    year = reader.aggregate_rows(file=file, sheet="*", measures=["sum(Montant)"])
    assert year.data["rows"] == [[79.2]]
    assert "M1 row 4 (Total)" in year.text
    assert "left out: Old" in year.text
    some = reader.aggregate_rows(file=file, sheet=["m2", "old"], group_by=["_sheet"])
    assert some.data["rows"] == [["M2", 2], ["Old", 2]]
    assert reader.filter_rows(file=file, sheet="Blank").total == 0
    assert reader.read_headers(file=file, sheet="Blank").total == 0


def test_a_result_keeps_its_order_row_numbers_and_strays_in_a_second_call(reader, root):
    file = save_text(root, "t.csv", "Article,Qté", "Vis,1", "Clou,n/a", "Axe,3", "Gond,4")
    first = reader.filter_rows(file=file, sort=["Article"], limit=3)
    second = reader.filter_rows(file=first.result, where=[when("Qté", "ne", 4)])
    assert second.data["rows"] == [[4, "Axe", 3], [3, "Clou", "n/a"]]
    missed = reader.filter_rows(file=first.result, where=[when("Article", "eq", "Vis")])
    assert 'Nearest Article: "Axe", "Clou", "Gond"' in missed.text


def test_a_row_reference_opens_that_row_unless_where_says_otherwise(reader, root):
    rows = [["Article", "Qté"], ["Vis", 1], ["Clou", 2]]
    file = save_sheets(root, "t.xlsx", {"A": rows[:2], "R&D": rows})
    ref = reader.search(file=file, query="clou").data["hits"][0]["ref"]
    opened = reader.filter_rows(file=ref)
    assert (opened.ref, opened.data["rows"]) == (ref, [[3, "Clou", 2]])
    assert cells(reader.filter_rows(file=ref, where=[when("Qté", "eq", 1)])) == [2]
    assert cells(reader.filter_rows(file=ref, sheet="A")) == [2]


def test_a_document_is_queried_through_its_sheets(reader, root):
    for name, days in (("a.md", 30), ("b.md", 90)):
        save_text(root, name, "# Notice", "", f"The tenant gives {days} days of notice.")
    assert cells(reader.filter_rows(file="a.md"), "value") == [30]
    both = reader.filter_rows(file="*.md", sheet="figures", where=[when("unit", "eq", "day")])
    assert (cells(both, "value"), cells(both, "_file")) == ([30, 90], ["a.md", "b.md"])
    sheets = reader.read_headers(file="a.md").data["sheets"]
    assert [sheet["name"] for sheet in sheets][:3] == ["figures", "links", "sections"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"file": "t.xlsx", "sheet": "Stok"}, "Sheets: Stock"),
        ({"file": "t.csv", "sheet": "Stock"}, "has no sheets"),
        ({"file": "*.ods"}, "No table matches"),
    ],
)
def test_a_wrong_file_or_sheet_says_what_there_is(reader, root, arguments, said):
    save_sheets(root, "t.xlsx", {"Stock": [["Article"], ["Vis"]]})
    save_text(root, "t.csv", "Article", "Vis")
    with pytest.raises(ReaderError, match=said):
        reader.filter_rows(**arguments)


def test_a_result_that_is_not_rows_or_is_given_a_sheet_is_refused(reader, root):
    file = save_text(root, "t.csv", "Article,Qté", "Vis,1")
    with pytest.raises(ReaderError, match="no rows"):
        reader.filter_rows(file=reader.read_headers(file=file).result)
    with pytest.raises(ReaderError, match="takes no sheet"):
        reader.filter_rows(file=reader.filter_rows(file=file).result, sheet="A")


def test_read_as_follows_a_call_to_the_table_that_has_its_columns(reader, root):
    lines = ["Income,n,,Cost,n,Due", "fees,30,,rent,20,1/2/2026", "gifts,12,,tax,5,3/4/2026"]
    save_text(root, "t.csv", *lines, "Total,42,,mail,1,5/6/2026")
    reply = reader.filter_rows(file="t.csv", columns=["Due"], read_as={"due": "mdy"}, limit=2)
    assert reply.data["rows"] == [[2, "2026-01-02"], [3, "2026-03-04"]]
    assert "Due is in another table than the sheet's first" in reply.text


def test_a_lookup_combines_tables_that_stand_side_by_side(reader, root):
    lines = ["Income,n,,Cost,n", "fees,30,,gifts,20", "gifts,12,,fees,5", "Total,42,,mail,1"]
    save_text(root, "t.csv", *lines)
    lookup = {"sheet": "D1:E4", "on": ["Income"], "to": ["Cost"]}
    with pytest.raises(ReaderError, match=r'no column "n_2".*"D1:E4" \(Cost, n\)'):
        reader.filter_rows(file="t.csv", columns=["n_2"])
    reply = reader.filter_rows(file="t.csv", lookup=lookup, columns=["n", "n_lookup"], limit=2)
    assert reply.data["rows"] == [[2, 30, 5], [3, 12, 20]]
