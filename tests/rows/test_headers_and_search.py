from datetime import date

import pytest

from fixtures.small_tables import cells, save_sheets, save_text, when
from reader import ReaderError
from reader.rows.query import selection, spellings


@pytest.fixture
def book(root):
    stock = [
        ["Inventaire de l'atelier"],
        [],
        ["Date", "Article", "Dépôt", "Qté"],
        [date(2026, 3, 1), "Vis à bois", "Genève", 1250.5],
        [date(2026, 3, 2), "Vis", "Genève", "n/a"],
        [date(2026, 4, 1), "Clou", None, 7],
        [date(2026, 4, 2), "Rivet", "Sion", 17],
        [],
        ["Source : comptage annuel"],
    ]
    old = [["Article", "Min"], ["VIS", 7]]
    return save_sheets(root, "t.xlsx", {"Stock": stock, "Old": old}, hidden=["Old"])


def test_headers_describe_sheets_columns_and_what_stands_around_the_table(reader, book):
    reply = reader.read_headers(file=book)
    data = reply.data
    assert (reply.total, data["header_row"]) == (4, 3)
    assert data["sheets"] == [{"name": "Stock", "hidden": False}, {"name": "Old", "hidden": True}]
    assert [(c["name"], c["type"], c["empty"]) for c in data["columns"]] == [
        ("Date", "date", 0),
        ("Article", "text", 0),
        ("Dépôt", "text", 1),
        ("Qté", "number", 0),
    ]
    assert data["rows"][1] == [5, "2026-03-02", "Vis", "Genève", "n/a"]
    for line in (
        "Sheets: Stock, Old (hidden)",
        "Above, row 1: Inventaire de l'atelier",
        "Date: date, 2026-03-01 to 2026-04-02",
        "Dépôt: text, only Genève, Sion, 1 empty",
        "Qté: number, 7 to 1250.5, 1 cell of another type (n/a)",
        "Below, row 9: Source : comptage annuel",
    ):
        assert line in reply.text.splitlines()


def test_the_cost_in_headers_is_near_that_of_reading_every_row(sample_reader, count_tokens):
    page = sample_reader.filter_rows(
        file="stock.csv", where=[when("_row", "gt", 25_000)], limit=200
    )
    cost = sample_reader.read_headers(file="stock.csv").data["tokens_to_read"]
    assert cost == pytest.approx(count_tokens(page.text) * 250, rel=0.1)


def test_headers_of_a_result_describe_its_own_rows_only(reader, book):
    reader.read_headers(file=book)
    april = reader.filter_rows(file=book, where=[when("Date", "eq", "2026-04")])
    lines = reader.read_headers(file=april.result).text.splitlines()
    assert {"Qté: number, 7 to 17", "Dépôt: text, only Sion, 1 empty"} <= set(lines)


def test_a_huge_cell_does_not_swell_the_headers(reader, root):
    file = save_text(root, "t.csv", "Article,Note", f"Vis,{'long ' * 20_000}", "Clou,court")
    assert reader.read_headers(file=file).tokens < 300


def test_a_table_with_no_rows_answers_every_tool(reader, root):
    file = save_text(root, "t.csv", "Article,Qté")
    assert [c["name"] for c in reader.read_headers(file=file).data["columns"]] == ["Article", "Qté"]
    assert reader.filter_rows(file=file, where=[when("Qté", "gt", 1)], sort=["Qté"]).total == 0
    assert reader.aggregate_rows(file=file, measures=["sum(Qté)"]).data["rows"] == [[None]]
    assert reader.search(file=file, query="vis").total == 0


@pytest.mark.parametrize("name", ["ecrou", "Écrou"])
def test_a_column_with_too_many_values_to_keep_is_compared_alike(reader, root, monkeypatch, name):
    monkeypatch.setattr(spellings, "MAX_KEPT_VALUES", 3)
    monkeypatch.setattr(selection, "MAX_HELD_CELLS", 0)
    file = save_text(root, "t.csv", "Nom,n", *(f"{name} {letter},1" for letter in "fEdCbA"))
    assert "very many values" in reader.read_headers(file=file).text
    assert cells(reader.filter_rows(file=file, where=[when("Nom", "eq", "ÉCROU e")])) == [3]
    assert cells(reader.filter_rows(file=file, sort=["Nom"])) == [7, 6, 5, 4, 3, 2]
    assert reader.search(file=file, query="crou C").total == 1


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("vis", [("Stock", 5), ("Old", 2), ("Stock", 4)]),
        ("GENEVE", [("Stock", 4), ("Stock", 5)]),
        ("7", [("Stock", 6), ("Old", 2)]),
        ("1'250.50", [("Stock", 4)]),
        ("01.04.2026", [("Stock", 6)]),
        ("mars 2026", [("Stock", 4), ("Stock", 5)]),
        ("n/a", [("Stock", 5)]),
        ("rivet sion", [("Stock", 7)]),
        ('"rivet sion"', []),
        ("comptage", [("Stock", 9)]),
        ("min", [("Old", 1)]),
        (".*", []),
    ],
)
def test_search_finds_a_value_in_any_sheet_whole_cells_first(reader, book, query, places):
    reply = reader.search(file=book, query=query)
    assert [(hit["sheet"], hit["row"]) for hit in reply.data["hits"]] == places
    assert reply.total == len(places)


def test_search_gives_five_hits_unless_asked_for_more(reader, root):
    file = save_text(root, "t.csv", "Article,n", *[f"Vis {n},1" for n in "abcdefg"], "Vis,1")

    def rows(**arguments):
        return [
            hit["row"] for hit in reader.search(file=file, query="vis", **arguments).data["hits"]
        ]

    assert rows() == [9, 2, 3, 4, 5]
    assert rows(limit=2) == [9, 2]
    assert rows(all=True) == list(range(2, 10))


def test_search_without_a_hit_gives_the_nearest_values(reader, book):
    assert 'Nearest values: "Rivet"' in reader.search(file=book, query="rivets").text
    with pytest.raises(ReaderError, match="value to find"):
        reader.search(file=book, query='""')


def test_search_looks_inside_a_result(reader, book):
    march = reader.filter_rows(file=book, where=[when("Date", "eq", "2026-03")])
    assert reader.search(file=march.result, query="sion").total == 0
    assert reader.search(file=march.result, query="bois").data["hits"][0]["row"] == 4


def test_a_total_row_is_named_and_kept_out_of_the_ranges(reader, root):
    file = save_text(root, "t.csv", "Article,Montant", "Vis,10", "Clou,5", "Rivet,1", "Total,16")
    reply = reader.read_headers(file=file)
    assert "row 5 (Total)" in reply.text
    assert (reply.total, reply.data["columns"][1]["max"]) == (4, 10)


def test_a_hit_deep_in_a_long_cell_shows_the_words_around_it(reader, root):
    file = save_text(
        root, "t.csv", "n,Note", f"1,{'bla ' * 500}livré à Évian {'bla ' * 500}", "2,x"
    )
    reply = reader.search(file=file, query="evian")
    assert "livré à Évian" in reply.text
    assert reply.tokens < 150
