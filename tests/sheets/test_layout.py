from datetime import date

import pytest

from reader import ReaderError

_ = None


def test_a_table_at_c5_keeps_the_sheets_row_numbers(sheet):
    seen = sheet([[]] * 4 + [[_, _, "Item", "Qty"], [_, _, "bolt", 4], [], [_, _, "nut", 2]])
    assert (seen.columns, seen.numbers, seen.notes) == (["Item", "Qty"], [6, 8], "")


@pytest.mark.parametrize(
    "above",
    [
        "Stock 2025\n",
        "Stock 2025;;\n;;\n",
        ";Stock 2025;\n",
        "Stock 2025;;Page 1\n",
        "Account:;1234;\nBalance:;1000.00;\n",
        "Account;1234\nFrom;01.01.2026\nCurrency;CHF\n\n",
        "Account;Owner\n1234;Depot\n\n",
        "Account;Balance;Currency\n1234;500.00;CHF\n\n",
        "1234;01.01.2026;31.01.2026;2;500.00 EUR\n\n",
        "# exported; all depots\n",
        "\n\nNote\n\n\n",
        "A line of the bank's address\n" * 40,
    ],
)
def test_what_stands_above_the_header_is_not_the_header(text, above):
    seen = text(above + "Date;Item;Qty\n31.03.2026;bolt;4\n30.03.2026;nut;2\n29.03.2026;pin;2\n")
    row = above.count("\n") + 1
    assert (seen.columns, seen.numbers) == (["Date", "Item", "Qty"], [row + 1, row + 2, row + 3])
    assert seen.notes == f"Row {row} is read as the header; header_row overrides."


@pytest.mark.parametrize(
    ("content", "columns", "count"),
    [
        ("Canton,2023,2024\nZH,1500,1600\nBE,900,950", ["Canton", "2023", "2024"], 2),
        ("Canton,2024\nZH,1500\nBE,900", ["Canton", "2024"], 2),
        ("Item,1,2,3\nbolt,5,9,2\nnut,7,1,4", ["Item", "1", "2", "3"], 2),
        (",10,25\nbolt,5,9\nnut,7,1", ["column_A", "10", "25"], 2),
        (",Qty\nbolt,5\nnut,7", ["column_A", "Qty"], 2),
        ("x,y\n1,2\n3,5", ["x", "y"], 2),
        ("k,,k,_row\n1,2,3,9\n5,7,7,8", ["k", "column_B", "k_2", "_row_2"], 2),
        ("Item,Stock,Min\nbolt,2000,1950\nnut,7,1\npin,3,2", ["Item", "Stock", "Min"], 3),
        ("Item,Qty\nbolt,open\nnut,7\npin,3", ["Item", "Qty"], 3),
        ("Item,Qty,Min\nbolt,,\nnut,7,1\npin,3,2", ["Item", "Qty", "Min"], 3),
        ("Name,City,Role\nA,Bern,\nB,,\nC,Sion,buyer", ["Name", "City", "Role"], 3),
        ("Title\n\nName,City\nA,Bern\nB,Sion", ["Name", "City"], 2),
        ("Title\n\nQty\n1\n2", ["Qty"], 2),
        ("From,2026-01-01\nUser,depot\n\nItem,Qty\nbolt,1\nnut,2\npin,5", ["Item", "Qty"], 3),
        ("Item,Qty\nbolt,4\n\nnut,open\npin,3\nrod,1\ncap,9", ["Item", "Qty"], 5),
        ("Item,Qty,Min\n,-,-\nbolt,4,1\nnut,2,1", ["Item", "Qty", "Min"], 2),
        ("Unit,,Number\n\nTIME,2021,2022\nA,5,6\nB,7,9", ["TIME", "2021", "2022"], 2),
        ("Title,\n,People\n,Number\nA,5\nB,7", ["column_A", "People Number"], 2),
        ("People,,T 1.2\n,2010,2011\nA,5,6\nB,7,9", ["column_A", "2010", "2011"], 2),
        (
            ",Men,,\n,a,b,c\nunder 1,5,9,4\n1,7,3,8\n2,4,4,6",
            ["column_A", "Men a", "Men b", "Men c"],
            3,
        ),
        ("Area,Pop,Ha\n,2019,2004/09\nA,5,6\nB,7,9", ["Area", "Pop 2019", "Ha 2004/09"], 2),
        (
            "Ort,Arbeits-,Voll-,n\nim Tal,stätten,zeit,\nA,5,6,1\nB,7,9,2",
            ["Ort im Tal", "Arbeitsstätten", "Vollzeit", "n"],
            2,
        ),
        ("Item,Qty", ["Item", "Qty"], 0),
        ("bolt,4,2026-03-31\nnut,2,2026-03-30", ["column_A", "column_B", "column_C"], 2),
        ("1,2,3\n4,5,6\n7,8,9", ["column_A", "column_B", "column_C"], 3),
    ],
)
def test_the_header_is_told_from_the_data(text, content, columns, count):
    seen = text(content)
    assert (seen.columns, len(seen.rows)) == (columns, count)


def test_dates_and_truth_values_name_columns_too(sheet):
    seen = sheet([["Item", date(2026, 1, 1), date(2026, 2, 1), True], ["rent", 900, 950, 1]])
    assert seen.columns == ["Item", "2026-01-01", "2026-02-01", "true"]


def test_header_row_overrides_the_guess(text):
    content = "a,b\nc,d\n1,2\n"
    assert text(content, header_row=2).columns == ["c", "d"]
    assert text(content, header_row=1).rows == [["c", "d"], [1, 2]]
    assert text(content, header_row=0).numbers == [1, 2, 3]
    with pytest.raises(ReaderError, match="no header in row 9: rows with cells include 1, 2, 3"):
        text(content, header_row=9)


@pytest.mark.parametrize("merges", [(), ("A3:A5", "B3:B5", "C3:F3", "C4:D4", "E4:F4", "A1:F1")])
def test_a_statistical_table_is_read_between_its_titles_and_its_footnotes(sheet, merges):
    seen = sheet(
        [
            ["Population résidante selon le sexe", _, _, _, _, _ if merges else "T 1.2.3"],
            ["En milliers"],
            ["Canton", "Total", "Nationalité"],
            [_, _, "Suisses", _, "Étrangers"],
            [_, _, "Hommes", "Femmes", "Hommes", "Femmes"],
            [],
            ["Total", 1000, 400, 420, 100, 80],
            [],
            ["Vaud", 600, 240, 250, 60, 50],
            ["Valais 1)", 390, 160, 170, "...", "()"],
            ["Jura", 10, "X", "X", "*", 3],
            [],
            ["1) Chiffres provisoires"],
            ["...", "Chiffre inconnu"],
            ["Source: registre"],
            ["© Office de statistique"],
        ],
        merges,
    )
    groups = [
        f"Nationalité {a} {b}" for a in ("Suisses", "Étrangers") for b in ("Hommes", "Femmes")
    ]
    assert seen.columns == ["Canton", "Total", *groups]
    assert seen.numbers == [7, 9, 10, 11]
    assert seen.types == ["text", *["integer"] * 5]
    assert seen.rows[2] == ["Valais 1)", 390, 160, 170, "...", "()"]
    assert "Rows 3-5 are read as the header" in seen.notes
    assert "row 7 (Total)" in seen.notes
    assert [line["row"] for line in seen.headers["below"]] == [13, 14, 15, 16]


def test_years_merged_over_their_columns_join_the_names(sheet):
    rows = [["Item", 2024, _, 2025], [_, "Q1", "Q2", "Q1", "Q2"], ["bolt", 1, 2, 3, 5]]
    seen = sheet([*rows, ["nut", 6, 7, 9, 9]], ["A1:A2", "B1:C1", "D1:E1"])
    assert seen.columns == ["Item", "2024 Q1", "2024 Q2", "2025 Q1", "2025 Q2"]


def test_years_under_a_group_label_are_header_too(text):
    seen = text("Land;Einwohner;;Fläche;\n;2023;2024;2023;2024\nA;5;6;70;70\nB;8;9;31;31\n")
    assert seen.columns[1:] == ["Einwohner 2023", "Einwohner 2024", "Fläche 2023", "Fläche 2024"]


def test_units_join_the_names_but_column_numbers_and_section_labels_do_not(sheet):
    rows = [["Jahr", "Umsatz", "Kosten", "Anteil"], [_, "Mill. EUR", _, "%"], [_, 1, 2, 3]]
    rows += [[_, "Männer"], [2023, 50, 41, 1.5], [2024, 62, 47, 2.5]]
    rows += [[_, "Frauen"], [2023, 55, 40, 1.7], [2024, 61, 43, 2.1], ["_____"], ["1 Vorläufig."]]
    seen = sheet(rows, ["A1:A3", "B2:C2", "B4:D4", "B7:D7"])
    assert seen.columns == ["Jahr", "Umsatz Mill. EUR", "Kosten Mill. EUR", "Anteil %"]
    assert seen.numbers == [4, 5, 6, 7, 8, 9]


def test_a_label_merged_downwards_fills_its_rows_but_an_amount_does_not(sheet):
    rows = [["Depot", "Item", "Rent"], ["Bern", "bolt", 900], [_, "nut"], ["Sion", "pin", 700]]
    seen = sheet(rows, ["A2:A3", "C2:C3"])
    assert seen.rows == [["Bern", "bolt", 900], ["Bern", "nut", None], ["Sion", "pin", 700]]


@pytest.mark.parametrize(
    ("ending", "last"),
    [
        ("pin,,", "pin"),
        ("\npin,,3", "pin"),
        ("Source: depot", "nut"),
        ("\nChecked by the depot", "nut"),
        ("* estimated,,", "nut"),
        ("__________", "nut"),
        ("Notes", "nut"),
        ("X: not shown", "nut"),
        ("...,figure unknown", "nut"),
        ("1,Counted again in April.", "nut"),
        ("Federal Office of Bolts\nSource: depot", "nut"),
        ("pin\nSource: depot", "pin"),
        ("\nExported:,2026-03-31", "nut"),
        ("All figures were counted by hand on the last day of March", "nut"),
    ],
)
def test_a_footnote_is_told_from_a_last_row_with_empty_cells(text, ending, last):
    assert text(f"Item,Qty,Min\nbolt,4,1\nnut,2,1\n{ending}\n")["Item"][-1] == last


def test_a_banks_closing_line_is_no_transaction(text):
    seen = text("Tag;Text;Betrag\n30.01.2026;a;-1,50\n31.01.2026;b;2,00\nKontostand;9,50 EUR;\n")
    assert (seen["Betrag"], seen.headers["below"][0]["row"]) == ([-1.5, 2], 4)


def test_a_first_row_with_an_amount_is_not_taken_for_the_header_in_silence(text):
    seen = text("Compte;Chèques;1 234,56\n30/01/2026;a;-1,50\n31/01/2026;b;2,00\n")
    assert "Row 1 is read as the header" in seen.notes


def test_the_details_over_a_time_series_are_not_its_data(text):
    details = "ID,D7G7\nDataset,MM23\nUnit,%\nReleased,17-01-2026\nNext,14 February 2026\n"
    seen = text(f"Title,Rate\n{details}2024,2.5\n2025,3.1\n2025 Q1,2.9\n")
    assert (seen.columns, seen["Rate"]) == (["Title", "Rate"], [2.5, 3.1, 2.9])
    assert "Rows 2-6 describe the columns" in seen.notes


def test_a_lone_year_merged_over_the_columns_is_header_too(sheet):
    rows = [["Area", "People"], [_, 2021], [_, "Men", "Women"], ["A", 5, 6], ["B", 7, 9]]
    seen = sheet(rows, ["A1:A3", "B1:C1", "B2:C2"])
    assert seen.columns == ["Area", "People 2021 Men", "People 2021 Women"]


@pytest.mark.parametrize(("legend", "value"), [("", -120), ("( ): few observations", 120)])
def test_brackets_are_a_minus_unless_a_footnote_explains_them(text, legend, value):
    seen = text(f"Area,n,m\nA,500,1\nB,(120),2\n\n{legend}\n")
    assert seen["n"] == [500, value]
    assert "in brackets are read as" in seen.notes


def test_a_second_table_below_the_first_is_pointed_out(text):
    seen = text("Item,Qty,Min\nbolt,4,1\nnut,2,1\npin,3,1\n\nDepot,Area,Staff\nBern,90,3\n")
    assert seen.columns == ["Item", "Qty", "Min"]
    assert "Row 6 looks like the header of a second table" in seen.notes


def test_a_first_row_with_a_word_over_numbers_is_data_under_a_sparse_header(text):
    seen = text(",,Men,Women\nUnder 1,Sion,10,12\n1,Sion,11,15\n2,Bern,19,13\n3,Bern,14,18\n")
    assert seen["Men"] == [10, 11, 19, 14]


def test_the_columns_numbers_in_brackets_are_no_figures(text):
    assert text("land;a;b\n(1);(2);(3)\nx;10;20\ny;30;45\n")["a"] == [10, 30]


def test_a_name_that_looks_like_a_wildcard_is_one_columns(text):
    assert text("item;*;^x$\na;1;2\nb;3;5\n").columns == ["item", "*", "^x$"]


@pytest.mark.parametrize(
    "foot",
    [
        "Total;;0.00",
        ";Total;0.00\nEnd of report",
        "Total;;",
        ";;0.00",
        "Keine Buchungen vorhanden;;",
        "Number of bookings;0;",
        "\nSource: bank",
        "03.03.2026;Opening balance;1200.50\n03.03.2026;Closing balance;1200.50",
    ],
)
@pytest.mark.parametrize("title", ["", "Export of 03.03.2026\n\n"])
def test_a_day_without_bookings_has_no_rows(text, title, foot):
    seen = text(f"{title}Date;Text;Amount\n{foot}\n")
    assert (seen.columns, seen.rows) == (["Date", "Text", "Amount"], [])
    assert "The table has no entries" in seen.notes


@pytest.mark.parametrize(
    "table",
    [
        "Date;Text;Amount\n03.03.2026;Total;55.20",
        "Date;Text;Amount\n03.03.2026;Fee;0.00",
        "Date;Text;Amount\nMarch 2026;;0",
        "Task;Owner;Due\nWrite the report;;",
    ],
)
def test_a_lone_row_that_may_be_an_entry_is_one(text, table):
    assert text(table + "\n").numbers == [2]


def test_a_day_without_bookings_adds_nothing_to_a_stack(root, summed):
    (root / "1.csv").write_text("Date;Text;n\n02.03.2026;a;5.50\n02.03.2026;b;7\nTotal;;12.50\n")
    (root / "2.csv").write_text("Date;Text;n\nTotal;;0.00\nEnd of report\n")
    result = summed("*.csv")
    assert (result.added, result.count, result.reply.doubtful) == (12.5, 2, False)


def test_a_balance_that_moves_without_bookings_is_a_doubt(summed):
    result = summed("Date;Text;n|3.3.2026;Opening balance;120.50|3.3.2026;Closing balance;130.50")
    assert "the balance goes from 120.5 to 130.5" in result.notes


REGIONS = "North;1;2;3;4|South;5;7;2;9|East;4;4;1;8"


@pytest.mark.parametrize(("name", "is_doubt"), [("314.60", True), ("8.1", False), ("2026", False)])
def test_an_amount_among_the_names_is_a_doubt(summed, name, is_doubt):
    table = f";;;|Answer;Share;Votes;{name}|1;0.66;12;129.5|2;0.34;7;80.25|3;0.1;9;70.4"
    result = summed(table, name)
    assert result.added == 280.15
    assert ("an entry, which the result lacks; header_row=0 counts it" in result.notes) == is_doubt


def test_a_first_row_that_counts_is_an_entry_under_names_that_alternate(summed):
    result = summed(f"Region;n;m;n;m|{REGIONS}")
    assert (result.added, result.count, result.reply.doubtful) == (10, 3, False)


@pytest.mark.parametrize(("names", "column"), [("Region;n;n;m;m", "n 1"), ("Region;n;m;;", "1")])
def test_a_row_that_counts_under_names_of_groups_is_a_doubt(summed, names, column):
    assert "could be an entry, which the result lacks; header_row=1" in (
        summed(f"{names}|{REGIONS}", column).notes
    )
    assert summed(f"{names}|{REGIONS}", header_row=1).added == 10


def test_sizes_unlike_the_figures_under_them_are_names_beyond_doubt(summed):
    result = summed("Stock;Size;Size;Size|Article;38;39;40|boot;5;7;2|clog;4;4;1", "Size 38")
    assert (result.added, result.reply.doubtful) == (9, False)
