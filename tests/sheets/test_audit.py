"""The audit catches a wrong reading, and says what a sum leaves open."""

import random
import re

import pytest

from fixtures.ledgers import write_ledger
from fixtures.small_tables import when
from reader.formats import delimited, workbook
from reader.sheets import build, store
from reader.sheets.layout import footnotes
from reader.sheets.table import ROW, LeftOut, ReadOptions

ITEMS = "item;n|a;700|b;140.5|c;229.5"
DAYS = "2026-03-01;a;700|2026-03-02;b;140.5|2026-03-03;c;229.85"
CHECKED_SEEDS = [seed for seed in range(42) if seed % 7]  # the others print no total or balance


def read_here(path, folder):
    """The file's table, read in this process so that a test can spoil a step."""
    format, sheet = (delimited, None) if path.suffix == ".csv" else (workbook, "Sheet1")
    build.build_first(format.DECLARED.grid(path, sheet), sheet, ReadOptions(), folder)
    return store.load_table(folder)


def drop_an_entry(patch, draw, entries, totals):
    dropped = LeftOut(draw.choice(entries), "other", "")
    spoil_rows(patch, lambda rows: sorted([*rows, dropped]))


def count_a_total(patch, draw, entries, totals):
    counted = draw.choice(totals)
    spoil_rows(patch, lambda rows: [other for other in rows if other.row != counted])


def cut_the_table_short(patch, draw, entries, totals):
    end = draw.choice(entries[1:])
    patch.setattr(footnotes, "find_footnotes", lambda lines, _: [n for n in lines if n.row >= end])


def spoil_rows(patch, change):
    find = build.find_left_out

    def spoilt(*arguments):
        found = find(*arguments)
        return found._replace(rows=change(found.rows))

    patch.setattr(build, "find_left_out", spoilt)


@pytest.mark.parametrize("seed", CHECKED_SEEDS)
def test_a_spoilt_reading_of_any_ledger_is_a_doubt(tmp_path, monkeypatch, seed):
    name, ledger = write_ledger(tmp_path, seed)
    table = read_here(tmp_path / name, tmp_path)
    kinds = table.frame.drop_nulls(ledger.column).select(ROW, table.kinds()).collect().rows()
    entries = [row for row, kind in kinds if kind == "entry"]
    totals = [row for row, kind in kinds if kind in ("total", "balance")]
    for spoil in (drop_an_entry, cut_the_table_short, *([count_a_total] if totals else [])):
        with monkeypatch.context() as patch:
            spoil(patch, random.Random(seed), entries, totals)
            checks = read_here(tmp_path / name, tmp_path).checks
        found = {note.kind for note in checks if ledger.column in note.columns}
        assert found == {"doubt"}, (spoil.__name__, checks)


def test_a_running_balance_gives_the_balances_before_and_after_all_entries(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("text;out;in;left\nc;7.25;;128.25\nb;;25.5;135.5\na;40;;110\n")
    balances = read_here(path, tmp_path).balances
    assert balances == (150, 128.25, {"out": -1, "in": 1}, "left", False)


def test_a_doubt_gives_the_other_sum_and_the_way_to_get_it(summed):
    table = f"{ITEMS}|Total;1070||Hours;12.5|" + "|".join(f"x{n};{n}.25" for n in range(1, 14))
    assert summed(table).reply.doubtful
    table = "day;text;n|2026-03-01;a;700|2026-03-02;b;370|;of which cash;915|2026-03-03;c;30"
    doubted = summed(table)
    assert '1100 without, and 2015 with; where _kind in ["entry", "other"]' in doubted.notes
    assert summed(table, where=[when("_kind", "in", ["entry", "other"])]).added == 2015


def test_an_invoices_net_sum_names_the_gross_and_does_not_agree_with_it(summed):
    result = summed(f"{ITEMS}|Total HT;1070|TVA 20 %;214|Total TTC;1284")
    assert (result.added, result.reply.doubtful) == (1070, False)
    assert "bring the sum to 1284" in result.notes
    assert "agree" not in result.reply.text


def test_a_range_that_a_total_below_adds_to_other_rows_is_a_doubt(summed):
    table = f"{ITEMS}|Total A;1070||part;n|d;81.5|e;12|Total B;93.5||Grand total;1163.5"
    assert summed(table).added == 1163.5
    part = summed(table, sheet="A1:B5")
    assert part.reply.doubtful
    assert "1163.5 against 1070" in part.notes


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("item;n|a;700|b;ca. 300|c;12|d;5", 'row 3 ("ca. 300")'),
        ("item;n|a;700|b;1'25O.00|c;12|d;5", "25O.00"),
        ("item;n|a;700|b;about 1250.50|c;12|d;5", "about 1250.50"),
        ("a;b;n;unit|x;y;4.5;kg|x;31.5;kg|x;y;7;kg|x;y;2;kg", 'row 3 ("31.5")'),
        ("item;n;unit|a;700;kg|b;140;kg|c;229;kg|d;1", "may be cut short"),
    ],
)
def test_a_figure_that_may_not_have_been_read_is_a_doubt(summed, table, expected):
    result = summed(table)
    assert result.reply.doubtful
    assert expected in result.notes


def test_a_remark_beside_a_sheets_table_is_no_shifted_row(summed):
    assert not summed("item;n;|a;700;|b;140;see below|c;229;|d;5;").reply.doubtful
    assert summed("item,n|a,700|b,140,5|c,229|d,5").reply.doubtful


def test_a_download_that_stops_within_a_line_is_a_doubt(root, summed):
    (root / "cut.csv").write_text("text;n;left\na;10;110\nb;25;135\nc;7;142\nd;3")
    assert "may be cut short" in summed("cut.csv").notes
    assert "agree" not in summed("text;n;left|a;10;110|b;25;135|c;7;142|d;3;").reply.text


@pytest.mark.parametrize(
    "last",
    [
        "Kasse;1070.35|2026-03-05;d;8",
        "Total;1170.35",
        "Total;1500",
        "Total;600",
        "Total;1500|2026-04-01;d;8",
        "Total;90||2026-04-01;d;8",
        "Total expenses;1170.35",
    ],
)
def test_a_dated_row_that_may_be_a_total_is_a_doubt(summed, last):
    assert summed(f"day;text;n|{DAYS}|2026-03-04;{last}").reply.doubtful


def test_a_dated_total_over_its_entries_that_does_not_add_up_is_a_doubt(summed):
    assert "1070.35 without" in summed(f"day;text;n|2026-03-31;Total;1100|{DAYS}").notes


def test_a_small_booking_called_total_amid_others_is_no_doubt(summed):
    assert not summed(f"day;text;n|{DAYS}|2026-03-04;TOTAL;60|2026-03-05;d;8").reply.doubtful


@pytest.mark.parametrize("between", ["|kind;n", "", "item;n"])
def test_a_summary_over_its_details_is_a_doubt(summed, between):
    assert summed(f"kind;n|Rent;700|Food;370|{between}|a;690|b;150.5|c;229.5").reply.doubtful


def test_equal_entries_after_others_that_cancel_out_are_no_totals(summed):
    result = summed("item;n|a;912.45|b;-912.45|c;533.35|d;533.35|e;3.3")
    assert (result.added, result.reply.doubtful) == (1070, False)


def test_several_lines_under_a_total_that_look_like_entries_are_a_doubt(summed):
    result = summed(f"{ITEMS}|Total;1070||d;81.5|e;12|f;3.25")
    assert result.reply.doubtful
    assert "1166.75" in result.notes


INCOME = "item;n|Sales;1210.55|Fees;300.2|Total income;1510.75"
EXPENSES = "Wages;400.1|Rent;120.3|Tools;17.9|Total expenses;538.3|Net operating income;972.45"
OTHER = "Exchange loss;44.5|Total other expenses;44.5|Net other income;-44.5|Net income;927.95"


def test_an_income_statement_has_no_sum_but_those_of_its_sides(summed):
    result = summed(f"{INCOME}|{EXPENSES}|{OTHER}")
    assert (result.added, result.count, result.reply.doubtful) == (2093.55, 6, True)
    assert "is the difference of rows 2-3 and rows 5-7, 1510.75 and 538.3" in result.notes
    income = summed("t.csv", where=[{"column": "_row", "op": "lt", "value": 5}])
    assert (income.added, income.reply.doubtful) == (1510.75, False)


@pytest.mark.parametrize(
    "layout",
    [
        "{income}|Total income;1510.75|{expenses}|Total expenses;520.4",
        "{expenses}|Total des charges;520.4|{income}|Total des produits;1510.75",
        "{income}|Ertrag Total;1510.75|{expenses}|Aufwand Total;520.4",
        "Einnahmen 2026;|{income}|Total;1510.75|Ausgaben 2026;|{expenses}|Total;520.4",
        "ENTRATE:;|{income}|USCITE:;|{expenses}",
    ],
)
def test_income_and_expenses_that_are_only_named_have_no_sum_either(summed, layout):
    parts = {"income": "Sales;1210.55|Fees;300.2", "expenses": "Wages;400.1|Rent;120.3"}
    result = summed("item;n|" + layout.format(**parts))
    assert result.reply.doubtful
    row = int(
        re.search(r"a sum of both mixes them; where _row lt (\d+) gives one", result.notes)[1]
    )
    sides = [
        summed("t.csv", where=[{"column": "_row", "op": op, "value": row}]) for op in ("lt", "ge")
    ]
    assert {(side.added, side.reply.doubtful) for side in sides} == {
        (1510.75, False),
        (520.4, False),
    }


@pytest.mark.parametrize(
    ("added", "rows"),
    [
        (990.35, "Income;|Sales;1210.55|Fees;300.2|Expenses;|Wages;-400.1|Rent;-120.3"),
        (
            2031.15,
            "Staff costs;|Wages;1210.55|Training;300.2|Other expenses;|Rent;400.1|Tools;120.3",
        ),
        (
            2031.15,
            "Income tax;|Federal;1210.55|Cantonal;300.2|Other expenses;|Rent;400.1|Tools;120.3",
        ),
    ],
)
def test_signed_income_and_expenses_or_expenses_alone_have_a_sum(summed, added, rows):
    result = summed(f"item;n|{rows}")
    assert (result.added, result.reply.doubtful) == (added, False)


def test_a_sum_names_the_other_columns_of_its_name(summed):
    table = "item;n;m;n|a;1;5;10|b;2;7;20|c;4;8;35"
    assert summed(table).notes == "n is the first column of that name; see also n_2."
    assert not summed(table, "n_2").notes + summed(table, "m").notes


def test_a_counted_result_that_is_a_difference_of_entries_is_a_doubt(summed):
    result = summed("item;n|Revenue;1010|Wages;255|Rent;120|Profit;635")
    assert "row 5 (Profit) is the difference of row 2 and rows 3-4" in result.notes


def test_a_total_that_is_off_is_a_doubt_if_it_is_called_like_one_that_adds_up(summed):
    result = summed(f"{INCOME}|{EXPENSES.replace('Rent;120.3|', '')}|{OTHER}")
    assert "count as data: row 7 (Total expenses)" in result.notes


def test_a_figure_with_a_word_run_into_it_is_unread_and_no_label(summed):
    result = summed("item;n|a;12.50|b;279.36 Total|c;4.10|d;7.25")
    assert result.count == 4
    assert 'the sum lacks them: row 3 ("279.36 Total")' in result.notes


def test_running_totals_that_start_before_the_first_row_are_a_doubt(summed):
    pages = [
        "1.3.2026;a;120.55|2.3.2026;b;30.2|;Page total;150.75|;Grand total;1150.85",
        "3.3.2026;c;44.1|4.3.2026;d;17.3|;Page total;61.4|;Grand total;1212.25",
    ]
    result = summed("|".join(["date;text;n", *pages]))
    assert "less than row 9 (Grand total): 212.15 against 1212.25" in result.notes


LIST = "item;n|a;700.2|b;340.3|c;29.5"


def test_a_discount_without_its_minus_is_not_added(summed):
    result = summed(f"{LIST}|Subtotal;1070|Discount;50|Total;1020")
    assert (result.added, result.reply.doubtful) == (1070, False)
    assert "the lines under the entries bring the sum to 1020" in result.notes


def test_a_row_that_a_total_of_totals_leaves_out_is_a_doubt(summed):
    result = summed(f"{LIST}|Total;1070|rooms;3|x;12.5|y;20.1|Total;32.6|Grand total;1102.6")
    assert "more than row 10 (Grand total): 1105.6 against 1102.6" in result.notes


def test_a_total_that_adds_another_tables_total_to_this_one_is_a_doubt(summed):
    extras = "Extras||what;Amount;Note|rooms;3;x|x;12.5;y|y;20.1;z|Total;32.6"
    result = summed(f"{LIST}|Total;1070|||{extras}||Grand total;1102.6")
    assert "(Grand total) adds other rows to this table's: 1102.6 against 1070" in result.notes


@pytest.mark.parametrize(
    ("total", "says"), [("1070.5", "the file's own total (row 1)"), ("1170.5", "less than row 1")]
)
def test_a_total_over_the_header_checks_the_sum(summed, total, says):
    result = summed(f"Total;;{total}||item;kind;n|a;x;700.2|b;y;340.3|c;z;30")
    assert says in result.reply.text
