import random

import pytest

from fixtures.small_tables import cells, save_sheets, save_text, when
from reader import ReaderError
from reader.rows.compare import changes


@pytest.fixture
def compare(reader, root):
    def run(old, new, **arguments):
        save_text(root, "old.csv", *old.split("|"))
        save_text(root, "new.csv", *new.split("|"))
        return reader.compare_files("old.csv", "new.csv", **arguments)

    return run


OLD = "Réf,Nom,Prix|A1,Vis,1.50|A2,Clou,0.20|A3,Axe,4.00|A4,Tube,9.90"
NEW = "Réf;Nom;Prix|A4;Tube;9,9|A1;Vis;1,65|A3;Axe long;n/a|A5;Gond;2,10"


def test_two_price_lists_differ_by_their_rows_and_cells_whatever_their_order(compare):
    reply = compare(OLD, NEW, key=["ref"])
    assert reply.data["columns"] == ["change", "Réf", "column", "before", "after"]
    assert reply.data["rows"] == [
        ["changed", "A1", "Prix", 1.5, 1.65],
        ["removed", "A2", None, "Nom: Clou; Prix: 0.2", None],
        ["changed", "A3", "Nom", "Axe", "Axe long"],
        ["changed", "A3", "Prix", 4, "n/a"],
        ["added", "A5", None, None, "Nom: Gond; Prix: 2.1"],
    ]
    assert "1 row added, 1 removed, 2 changed, 1 the same" in reply.text


def test_the_changes_can_be_computed_with(compare, reader):
    rise = reader.filter_rows(
        compare(OLD, NEW, key=["Réf"]).result,
        compute=[{"name": "Rise", "op": "sub", "of": ["after", "before"]}],
        where=[when("Rise", "gt", 0)],
    )
    assert (cells(rise, "Réf"), cells(rise, "Rise")) == (["A1"], [0.15])


def test_equal_tables_have_no_change(compare):
    reply = compare(OLD, OLD, key=["Réf"])
    assert reply.total == 0 and "4 the same" in reply.text and "[" not in reply.text


def test_the_guessed_key_is_not_a_line_number_and_is_named(compare):
    reply = compare(
        "No,Réf,Prix|1,A,1.5|2,B,2.5|3,C,3.5", "No,Réf,Prix|1,Z,9.5|2,A,1.5|3,B,2.5|4,C,3.5"
    )
    assert 'matched on "Réf"; key overrides' in reply.text
    assert [row[1] for row in reply.data["rows"] if row[0] == "added"] == ["Z"]


def test_an_inventory_is_matched_on_two_columns_if_one_is_not_enough(compare):
    reply = compare(
        "Article,Dépôt,Stock|Vis,Sion,5|Vis,Bex,7|Axe,Sion,9|Axe,Bex,2",
        "Article,Dépôt,Stock|Vis,Sion,5|Vis,Bex,6|Axe,Sion,9|Axe,Bex,2",
    )
    assert reply.data["rows"] == [["changed", "Vis", "Bex", "Stock", 7, 6]]


def test_without_any_key_whole_rows_are_counted_off(compare):
    reply = compare("Nom,Prix|a,1.5|a,1.5|a,2.5", "Nom,Prix|a,1.5|a,2.5|a,3.5")
    assert cells(reply, "change") == ["removed", "added"]
    assert "No key was found" in reply.text


def test_rows_that_share_a_key_pair_with_their_equals_first_and_the_reply_says_so(compare):
    reply = compare("Réf,Qté|A,1|A,2|B,3", "Réf,Qté|A,2|A,5|B,3", key=["Réf"])
    assert reply.data["rows"] == [["changed", "A", "Qté", 1, 5]]
    assert "Several rows share 1 key" in reply.text


def test_columns_follow_their_year_and_those_on_one_side_are_named(compare):
    reply = compare("Réf,Prix 2025,Poids|A,1.5,3", "REF,Remise,Prix 2026|A,2,1.6", key=["Réf"])
    assert reply.data["rows"] == [["changed", "A", "Prix 2025", 1.5, 1.6]]
    assert "Prix 2025 with Prix 2026" in reply.text
    assert "removed, and so not compared: Poids" in reply.text and "compared: Remise" in reply.text


def test_a_new_spelling_of_a_key_is_a_change_and_no_new_row(compare):
    reply = compare("Lieu,N|Geneve,1|Sion,2", "Lieu,N|Genève,1|Sion,2", key=["Lieu"])
    assert reply.data["rows"] == [["changed", "Geneve", "Lieu", "Geneve", "Genève"]]


def test_a_key_may_have_the_name_of_one_of_the_results_columns(compare):
    reply = compare("column,N|a,1|b,2", "column,N|a,1|b,3", key=["column"])
    assert reply.data["columns"] == ["change", "column_key", "column", "before", "after"]


def test_a_sheet_compares_with_its_export_and_with_another_sheet(reader, root):
    rows = [["Code", "Prix"], [42, 0.1 + 0.2], [43, 2], ["Total", 2.3]]
    later = [rows[0], rows[1], [43, 3]]
    book = save_sheets(root, "b.xlsx", {"Notes": [["x"]], "2025": rows, "2026": later})
    export = save_text(root, "e.csv", "Code,Prix", "0042,0.30", "0043,2.00")
    reply = reader.compare_files(book, export, sheet="2025", key=["Code"])
    assert reply.total == 0 and "Total rows were not compared" in reply.text
    reply = reader.compare_files(f"{book}#sheet=2025", f"{book}#sheet=2026", key=["Code"])
    assert reply.data["rows"] == [["changed", 43, "Prix", 2, 3]]


def test_a_missing_key_names_the_file_and_its_columns(compare):
    with pytest.raises(ReaderError, match=r'no column "Réf" in new\.csv.*Columns: Code, Prix'):
        compare("Réf,Prix|A,1", "Code,Prix|A,1", key=["Réf"])


def test_too_many_differences_are_refused_until_the_tables_are_narrowed(
    compare, reader, monkeypatch
):
    monkeypatch.setattr(changes, "MAX_DIFFERING_CELLS", 10)
    with pytest.raises(ReaderError, match="Narrow both tables with filter_rows"):
        compare(OLD, NEW, key=["Réf"])
    old, new = (
        reader.filter_rows(f, where=[when("Réf", "eq", "A1")]) for f in ("old.csv", "new.csv")
    )
    assert reader.compare_files(old.result, new.result, key=["Réf"]).total == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_changes_are_those_of_two_dictionaries(compare, seed):
    draw = random.Random(seed)
    old, new = (
        {f"K{n}": (draw.choice("ab"), draw.choice([1, 1, 2.5])) for n in draw.sample(range(60), 45)}
        for _ in range(2)
    )
    texts = ("K,T,N|" + "|".join(f"{k},{t},{n}" for k, (t, n) in s.items()) for s in (old, new))
    found = compare(*texts, key=["K"]).data["rows"]
    expected = {("added", key) for key in new.keys() - old.keys()}
    expected |= {("removed", key) for key in old.keys() - new.keys()}
    for key in old.keys() & new.keys():
        cells = zip("TN", old[key], new[key], strict=True)
        expected |= {("changed", key, *cell) for cell in cells if cell[1] != cell[2]}
    assert {tuple(row if row[2] else row[:2]) for row in found} == expected
    assert len(found) == len(expected)
