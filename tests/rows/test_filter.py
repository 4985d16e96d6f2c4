import pytest

from fixtures.small_tables import cells, save_text, when
from reader import ReaderError
from reader.rows.query import delivery, selection


@pytest.fixture
def ask(reader, root):
    file = save_text(
        root,
        "t.csv",
        "Date,Dépôt,Code,Quantité,Prix,Vu,Heure,Reçu",
        "2025-03-31,Genève,0042,12,1234.5,true,08:30,2026-03-31 08:30:00",
        "2026-03-01,Zürich,1400,n/a,0.12,false,17:00,2026-03-31 23:59:59",
        "2026-03-31,GENEVE,A.1,-3,,true,,2026-04-01 00:00:00",
        "2026-04-03,,9,,20.3,,09:15,",
        "2026-12-31,Straße (1),10,7,-120,false,10:00,2026-01-01 10:00:00",
    )
    return lambda *where, **more: reader.filter_rows(file=file, where=list(where), **more)


@pytest.mark.parametrize(
    ("column", "op", "value", "rows"),
    [
        ("prix", "eq", "1'234.50", [2]),
        ("Prix", "eq", "CHF 1 234,50", [2]),
        ("Prix", "eq", "1.234,50", [2]),
        ("Prix", "eq", "1,234.50", [2]),
        ("Prix", "eq", "12 %", [3]),
        ("Prix", "eq", "(120)", [6]),
        ("Prix", ">=", "20,3", [2, 5]),
        (" quantite ", "=", "12", [2]),
        ("Quantité", "in", 12, [2]),
        ("Quantité", "eq", [7, 12.0], [2, 6]),
        ("Quantité", "eq", 7.5, []),
        ("Quantité", "lt", 1e30, [2, 4, 6]),
        ("Quantité", "eq", "N/A", [3]),
        ("Quantité", "in", ["n/a", 7, None], [3, 5, 6]),
        ("Quantité", "eq", None, [5]),
        ("Quantité", "contains", "/", [3]),
        ("Date", "eq", "31.03.2026", [4]),
        ("Date", "eq", "31/03/26", [4]),
        ("Date", "eq", "03/31/2026", [4]),
        ("Date", "eq", "1er mars 2026", [3]),
        ("Date", "eq", "March 31, 2026", [4]),
        ("Date", "eq", "März 2026", [3, 4]),
        ("Date", "eq", "2026-Q1", [3, 4]),
        ("Date", "eq", 2025, [2]),
        ("Date", "eq", "2026-03-31T00:00:00", [4]),
        ("Date", "gt", "2026-03", [5, 6]),
        ("Date", "lt", "2026-03", [2]),
        ("Date", "between", ["2025", "2026-03"], [2, 3, 4]),
        ("Date", "not_in", ["2025", "2026-03"], [5, 6]),
        ("Date", "starts_with", "2026-03", [3, 4]),
        ("Date.month", "eq", "avril", [5]),
        ("date.Weekday", "eq", "sunday", [3]),
        ("Reçu", "le", "2026-03-31", [2, 3, 6]),
        ("Reçu", "eq", "2026-03-31T08:30", [2]),
        ("Heure", "between", ["9:00", "10h00"], [5, 6]),
        ("Vu", "eq", False, [3, 6]),
        ("depot", "eq", " geneve ", [2, 4]),
        ("Dépôt", "eq", "STRASSE (1)", [6]),
        ("Dépôt", "contains", ["(", "zur"], [3, 6]),
        ("Dépôt", "matches", r"^Gen[èe]\D+$", [2, 4]),
        ("Code", "contains", ".", [4]),
        ("Code", "eq", 1400, [3]),
        ("Code", "between", [9, 50], [2, 5, 6]),
        ("_row", "gt", 5, [6]),
    ],
)
def test_a_value_is_read_in_its_columns_type(ask, column, op, value, rows):
    assert cells(ask(when(column, op, value))) == rows


def test_ne_keeps_empty_cells_and_says_so(ask):
    reply = ask(when("Dépôt", "ne", "Genève"))
    assert cells(reply) == [3, 5, 6]
    assert "1 row where Dépôt is empty" in reply.text


def test_a_stray_is_not_empty_and_shows_as_it_stands(ask):
    reply = ask(when("Quantité", "not_empty"), columns=["Quantité"], sort=["-Quantité"])
    assert reply.data["rows"] == [[2, 12], [6, 7], [4, -3], [3, "n/a"]]


def test_text_sorts_without_case_or_accents_with_ties_in_file_order_and_empties_last(ask):
    assert cells(ask(sort=["Dépôt"])) == [2, 4, 6, 3, 5]
    assert cells(ask(sort=["Dépôt desc"])) == [3, 6, 2, 4, 5]


def test_a_date_that_could_be_read_two_ways_is_read_day_first_and_said(ask):
    reply = ask(when("Date", "eq", "03/04/2026"))
    assert cells(reply) == [5]
    assert "was read as 2026-04-03" in reply.text


def test_a_month_that_merges_years_is_pointed_out(ask):
    march = when("Date.month", "eq", 3)
    assert "merges several years (2025 to 2026)" in ask(march).text
    assert "merges" not in ask(march, when("Date.year", "eq", 2026)).text


def test_total_counts_the_matches_before_the_limit(ask):
    reply = ask(limit=2, columns=["Date.year", "_row"])
    assert (reply.total, reply.data["rows"]) == (5, [[2, 2025], [3, 2026]])


@pytest.mark.parametrize(
    ("where", "said"),
    [
        (
            [when("Dépôt", "eq", "Zuerich")],
            'No row has Dépôt eq "Zuerich". Nearest Dépôt: "Zürich"',
        ),
        ([when("Code", "eq", 42)], 'Nearest Code: "0042"'),
        ([when("Vu", "eq", True), when("Quantité", "eq", 8)], "Nearest Quantité: 7, 12"),
        ([when("Date", "eq", "2026-05")], "Nearest Date: 2026-04-03, 2026-12-31"),
        (
            [when("Dépôt", "eq", "Genève"), when("Quantité", "eq", 7)],
            'Quantité eq 7 leaves none of the 2 rows with Dépôt eq "Genève" (alone it matches 1). '
            "Nearest Quantité there: -3, 12.",
        ),
    ],
)
def test_no_match_names_the_condition_and_the_nearest_values(ask, where, said):
    reply = ask(*where)
    assert reply.total == 0
    assert said in reply.text


def nested(depth):
    return {"any": [nested(depth - 1)]} if depth else when("Prix", "eq", 1)


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        (when("Quantitée", "eq", 1), "Closest: Quantité"),
        (when("Date.day", "eq", 1), "Date.year, Date.quarter"),
        (when("Code.month", "eq", 1), "type text"),
        (when("Prix", "like", 1), "contains starts_with"),
        (when("Prix", "eq"), 'needs a "value"'),
        (when("Prix", "eq", "1,234"), "a number like 1234.5"),
        (when("Prix", "lt", "Quantité"), "value_column"),
        (when("Quantité", "eq", "none"), '"n/a"'),
        (when("Date", "eq", "2026-02-30"), "runs from 2025-03-31 to 2026-12-31"),
        (when("Date.month", "eq", 13), "from 1 to 12"),
        (when("Prix", "between", 1), "two values"),
        (when("Prix", "between", [5, 1]), "backwards"),
        (when("Prix", "is_empty", False), 'no "value"'),
        (when("Dépôt", "matches", "(?=a)"), "look-around"),
        (when("Dépôt", "matches", "a" * 1001), "1,000 characters"),
        (when("Dépôt", "matches", "(a{999}){999}{999}"), "regular expression"),
        (when("Prix", "in", [1] * 10_001), "10,000 values"),
        ({"col": "Prix", "op": "eq", "value": 1}, 'did you mean "column"'),
        ({"any": [when("Prix", "eq", 1)], "column": "Prix"}, "stands alone"),
        ({"any": [when("Prix", "eq", 1)] * 201}, "200 conditions"),
        ({"column": "Prix", "op": "lt", "value_column": "Date"}, "cannot be compared"),
        (nested(9), "(?i)flatten"),
    ],
)
def test_a_wrong_condition_says_how_to_mend_it(ask, condition, said):
    with pytest.raises(ReaderError, match=said):
        ask(condition)


def test_per_without_limit_is_refused(ask):
    with pytest.raises(ReaderError, match="per needs limit"):
        ask(per=["Dépôt"])


def test_a_real_column_wins_over_a_date_part_and_a_name_is_never_a_pattern(reader, root):
    file = save_text(
        root, "t.csv", "Date,Date.year,*,^.*$,-x", "2026-01-01,7,1,2,3", "2026-01-02,8,4,5,6"
    )
    where = [when("Date.year", "gt", 0), when("*", "gt", 0)]
    reply = reader.filter_rows(file=file, where=where, columns=["^.*$", "*"], sort=["--x"])
    assert reply.data["rows"] == [[3, 5, 4], [2, 2, 1]]
    groups = reader.aggregate_rows(file=file, group_by=["*"], measures=["sum(^.*$)"])
    assert groups.data["rows"] == [[1, 2], [4, 5]]


def test_a_total_row_is_returned_and_pointed_out(reader, root):
    file = save_text(root, "t.csv", "Article,Montant", "Vis,10", "Clou,5", "Rivet,1", "Total,16")
    reply = reader.filter_rows(file=file, where=[when("Montant", "ge", 10)])
    assert cells(reply) == [2, 5]
    assert "row 5 (Total)" in reply.text
    assert "Total" not in reader.filter_rows(file=file, limit=2).text


@pytest.mark.parametrize("sort", [[], ["-n"]])
def test_a_scanned_table_pages_and_spills_like_a_held_one(reader, root, monkeypatch, sort):
    monkeypatch.setattr(selection, "MAX_HELD_CELLS", 0)
    monkeypatch.setattr(delivery, "MAX_GATHERED_CELLS", 10)
    numbers = [row * 37 % 101 for row in range(900)]
    file = save_text(root, "t.csv", "n,tag", *(f"{n},x" for n in numbers))
    expected = [[row, n] for row, n in enumerate(numbers, 2) if n > 30]
    expected.sort(key=lambda row: -row[1] if sort else 0)
    reply = first = reader.filter_rows(
        file=file, where=[when("n", "gt", 30)], columns=["n"], sort=sort, max_tokens=800
    )
    rows = list(reply.data["rows"])
    while reply.next_cursor:
        reply = reader.read_more(cursor=reply.next_cursor)
        rows += reply.data["rows"]
    assert rows == expected
    assert reader.filter_rows(file=first.spill_path).data["rows"] == expected


def test_a_scanned_table_pages_whole_and_in_order_without_a_filter(reader, root, monkeypatch):
    monkeypatch.setattr(selection, "MAX_HELD_CELLS", 0)
    monkeypatch.setattr(delivery, "MAX_GATHERED_CELLS", 10)
    file = save_text(root, "t.csv", "n,tag", *(f"{n},x" for n in range(900)))
    reply = reader.filter_rows(file=file, columns=["n"], limit=850, max_tokens=800)
    rows = list(reply.data["rows"])
    while reply.next_cursor:
        reply = reader.read_more(cursor=reply.next_cursor)
        rows += reply.data["rows"]
    assert rows == [[n + 2, n] for n in range(850)]
