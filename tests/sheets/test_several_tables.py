import pytest

from fixtures.small_tables import when
from reader import ReaderError

_ = None
INCOME = [["Income"], ["Item", "n"], ["fees", 30], ["gifts", 12]]
COSTS = [["Costs"], ["Item", "n"], ["rent", 20], ["power", 5], ["mail", 1]]
BESIDE = [
    ["Income", "n", _, "Cost", "n"],
    ["fees", 30, _, "rent", 20],
    ["gifts", 12, _, "power", 5],
]
BESIDE += [["Total", 42, _, "mail", 1], [_, _, _, "Total", 26]]
DAYS = "day;text;n|2026-03-01;a;30|2026-03-02;b;12"


def test_the_first_table_is_read_and_the_others_can_be_asked_for(book, summed, reader):
    file = book([*INCOME, [], *COSTS])
    first = summed(file)
    assert first.added == 42
    assert '"Data!A7:B10" (Costs)' in first.notes
    tables = reader.read_headers(file).data["tables"]
    assert tables == [
        {"sheet": "Data!A2:B4", "title": "Income", "rows": 2},
        {"sheet": "Data!A7:B10", "title": "Costs", "rows": 3},
    ]
    assert [summed(file, sheet=table["sheet"]).added for table in tables] == [42, 26]
    assert summed(file, sheet="Data!A2:B10").added == 68
    assert summed(file, header_row=7).added == 26


@pytest.mark.parametrize(
    ("rest", "added"),
    [
        ("|;Total;42|day;text;n|2026-04-01;c;7", 42),
        ("||supplier;city;owed|x;Bern;5|y;Sion;9", 42),
        ("||Region;2025;2026|x;5;6|y;9;8", 42),
        ("|day;text;n|2026-04-01;c;7", 49),
        ("|;Subtotal;42||day;text;n|2026-04-01;c;7", 49),
        ("||Journal;;Page 2|day;text;n|2026-04-01;c;7", 49),
        ("|;Total A;42||day;text;n|2026-04-01;c;7|;Total B;7|;Total;49", 49),
        ("||2026-04-01;c;2026|2026-04-02;d;7", 2075),
    ],
)
def test_a_header_again_starts_a_table_only_after_a_grand_total(summed, rest, added):
    assert summed(DAYS + rest).added == added


def test_a_narrow_table_over_a_wider_one_is_the_first(summed):
    table = f"item;n|a;20|b;15|c;7||{DAYS.replace(';n', ';m')}"
    assert (summed(table).added, summed(table, "m").count) == (42, 2)


def test_a_second_table_far_down_is_found(summed):
    rows = "|".join(f"2026-03-01;sale {n};1" for n in range(9000))
    assert summed(f"day;text;n|{rows}||supplier;city;owed|x;Bern;5|y;Sion;9").added == 9000


def test_tables_side_by_side_are_apart(book, summed):
    result = summed(book(BESIDE))
    assert (result.added, result.count) == (42, 2)
    assert summed("t.xlsx", sheet="D1:E").added == 26
    halves = "Assets;n;Debts;m|cash;30;loan;9|bank;12;Total debts;9|Total;42;capital;33|;;Total;42"
    assert (summed(halves).added, summed(halves, "m").added) == (42, 42)


def test_a_call_reads_the_one_table_that_has_its_columns(book, summed, reader):
    file = book(BESIDE)
    assert summed(file, where=[when("Cost", "eq", "rent")]).added == 20
    with pytest.raises(ReaderError, match=r'no column "n_2".*"Data!D1:E5" \(Cost, n\). Give one'):
        summed(file, "n_2")
    with pytest.raises(ReaderError, match=r"Cost, Income are in separate tables.*use lookup"):
        reader.filter_rows(file, columns=["Income", "Cost"])
    with pytest.raises(ReaderError, match=r'no column "Price".*"Data!D1:E5"'):
        summed(file, "Price")


def test_a_reference_to_a_row_of_a_later_table_opens_it(book, reader):
    file = book([*INCOME, [], *COSTS])
    assert reader.filter_rows(f"{file}#sheet=Data&row=9").data["rows"] == [[9, "power", 5]]


@pytest.mark.parametrize("cells", ["B2:C4", "b2:c", "$B$2:$C$4", "Data!B2:C4", "'data'!C4:B2"])
def test_a_range_keeps_the_sheets_row_numbers(book, read, cells):
    file = book([["x", "y", "z"], ["x", "item", "n"], ["x", "a", 1], ["x", "b", 2]])
    seen = read(file, sheet=cells)
    assert (seen.columns, seen.numbers, seen["n"]) == (["item", "n"], [3, 4], [1, 2])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "a,b\n1,2\n3,4\n5,6\n"),
        ("t.txt", "a\tb\n1\t2\n3\t4\n5\t6\n"),
        ("t.jsonl", '{"a":1,"b":2}\n{"a":3,"b":4}\n{"a":5,"b":6}\n'),
    ],
)
def test_any_table_file_has_ranges(text, name, content):
    seen = text(content, name, sheet="B1:B3")
    assert (seen.columns, seen.rows) == (["b"], [[2], [4]])


def test_excel_tables_and_named_ranges_can_be_asked_for(book, summed, reader):
    def declare(page, workbook):
        page.add_table("C1:D3", {"name": "Costs", "columns": [{"header": "kind"}, {"header": "n"}]})
        page.add_table("A1:B3", {"name": "Fees", "columns": [{"header": "item"}, {"header": "n"}]})
        workbook.define_name("Early", "=Data!$A$1:$B$2")

    file = book([[], ["a", 30, "x", 1], ["b", 12, "y", 2]], declare)
    assert [summed(file, sheet=name).added for name in ("Data", "costs", "Early")] == [42, 3, 30]
    with pytest.raises(ReaderError, match="Named tables and ranges: Early, Costs, Fees"):
        summed(file, sheet="Rent")
    with pytest.raises(ReaderError, match='no value in "Data!H1:K9"'):
        summed(file, sheet="H1:K9")


@pytest.mark.parametrize(
    "above",
    [
        "Name: Depot;Month: March;Place: Bern",
        "Account;Balance at 31.03.2026;EUR 5 066,30",
        "Closing balance;;1070",
        "Account;CH93 0076 2011;CHF",
        "Name;Depot;Month|Unit;Sales;2026",
        "Invoice;R26-1;;Customer;10442|Date;21.03.2026;;Due;20.04.2026",
        "Open items;;Page 1",
        "Employee;Depot;Department;Sales",
        "EXTF;700;20260301104054;;x",
    ],
)
def test_a_form_that_touches_the_header_is_no_part_of_it(text, above):
    seen = text(f"{above}|{DAYS}".replace("|", "\n"))
    assert (seen.columns[:3], seen["n"]) == (["day", "text", "n"], [30, 12])


def test_the_details_of_the_next_account_do_not_hide_the_first(summed):
    table = (
        "Giro;Zeitraum: 30 Tage|Neuer Kontostand;142||day;text;n|2026-03-01;a;30|2026-03-02;b;12"
        "||Alter Kontostand;100||Visa;Zeitraum: 30 Tage|Neuer Kontostand;9"
        "||day;text;ref;n|2026-03-01;c;x;4|2026-03-02;d;y;5"
    )
    assert summed(table).added == 42


def test_rules_of_stars_around_a_header_name_nothing(summed):
    assert summed("******;***;******|day;text;n|******;***;******|2026-03-01;a;42").added == 42


def test_a_column_is_also_known_by_the_last_row_of_its_header(summed):
    table = ";Month;Month|item;Jan;Feb|a;30;1|b;12;2"
    assert (summed(table, "Jan").added, summed(table, "Month Jan").added) == (42, 42)


def test_years_are_a_header_even_over_amounts_like_years(summed):
    assert (
        summed('item;"2025";"2026"|rent;2000;2010|power;1990;2020|gas;400;420', "2026").added
        == 4450
    )


@pytest.mark.parametrize(
    "rows",
    [
        "North;a;30|;b;12|North Total;;42|South;a;5|;b;6|South Total;;11",
        "North;;|;a;30|;b;12|South;;|;a;5|;b;6",
    ],
    ids=["beside", "above"],
)
def test_a_groups_label_that_stands_once_is_filled_down(summed, rows):
    table = f"area;item;n|{rows}"
    result = summed(table, group_by=["area"])
    assert result.reply.data["rows"] == [["North", 42, 2], ["South", 11, 2]]
    assert 'read_as={"area": "text"} leaves them empty' in result.notes
    kept = summed(table, where=[when("area", "is_empty")], read_as={"area": "text"})
    assert kept.added >= 18


def test_a_sparse_first_column_is_not_filled_down(text):
    assert text("flag;item;n\n;a;1\nx;b;2\n;c;3\ny;d;4\n;e;5\n")["flag"] == [_, "x", _, "y", _]


def test_every_table_of_a_sheet_is_found_however_many_they_are(text):
    table = "Shop {0}\nitem;n\na;{0}.5\nb;7\nTotal;{1}.5\n\n"
    seen = text("".join(table.format(10 * n + 3, 10 * n + 10) for n in range(210)))
    assert seen.numbers == [3, 4, 5]
    assert "of 210" in seen.notes


def test_the_sum_of_a_summary_over_a_longer_table_is_a_doubt_in_a_stack_too(root, reader, summed):
    result = summed(f"kind;n|Rent;30|Food;12|Total;42||{DAYS}|2026-03-03;c;7|2026-03-04;d;9")
    assert 'lacks 4 rows of 1 table with such a column below "A1:B4": "A6:C10"' in result.notes
    assert not summed("t.csv", sheet="A1:B4").reply.doubtful
    (root / "u.csv").write_text("kind;n\nRent;5\nFood;6\n")
    assert reader.aggregate_rows("*.csv", measures=["sum(n)"]).doubtful


def test_a_short_summary_under_the_table_is_no_doubt(summed):
    assert not summed(f"{DAYS}|2026-03-03;c;7||kind;share;n|x;0.6;30|y;0.4;19").reply.doubtful


@pytest.mark.parametrize("ending", ["", "\n"])
def test_each_section_of_a_card_bill_is_a_table(root, reader, summed, ending):
    short, long = "Booked;Text;Credit;Debit", "Bought;Booked;Text;Credit;Debit"
    lines = [short, "04.09.2026;Payment;310.5;", long, "22.08.2026;24.08.2026;a;;12.5"]
    lines += ["09.09.2026;10.09.2026;b;;29.5", short, "23.09.2026;Rounding;0.02;"]
    (root / "bill.csv").write_text("\n".join(lines) + ending)
    ranges = [table["sheet"] for table in reader.read_headers("bill.csv").data["tables"]]
    assert ranges == ["A1:D2", "A3:E5", "A6:D7"]
    assert summed("bill.csv", "Credit").reply.doubtful
    assert summed("bill.csv", "Debit", sheet=ranges[1]).added == 42


def test_a_quotation_mark_that_is_never_closed_hides_no_later_table(summed):
    assert summed(f'{DAYS}|2026-03-03;"c;7||supplier;city;owed|x;Bern;5|y;Sion;9').added == 49


def test_a_later_table_may_number_its_columns(summed):
    prices = "Prices|Weeks;1;2;3;4|1;60;100;140;190|2;100;180;260;350"
    assert summed(f"{DAYS}|2026-03-03;c;7|||{prices}").added == 49


def test_a_year_over_a_longer_table_of_other_figures_is_no_doubt(summed):
    people = "Canton;Area;2024|Uri;1076;38|Zug;239;132"
    sales = "Sales||Product;Amount;2024|a;1;15|b;4;17|c;2;19"
    result = summed(f"{people}|||{sales}", "2024")
    assert (result.added, result.reply.doubtful) == (170, False)
