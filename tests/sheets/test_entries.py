"""Which rows a sum takes, and what the file's own figures say about it."""

import random

import pytest

from fixtures.ledgers import write_ledger
from fixtures.small_tables import when

QUOTE = "text;qty;price;n|work;10;95;950|parts;3;40;120"
DAYS = "day;text;n|2026-03-01;a;700|2026-03-02;b;140.5|2026-03-03;c;229.5"
ITEMS = "item;n|a;700|b;140.5|c;229.5"

NO_ENTRIES = {
    "net, tax, gross": f"{QUOTE}|Total HT;;;1070|TVA 20 %;;;214|Total TTC;;;1284",
    "down to the remainder": f"{QUOTE}|;;Netto;1070|;Rabatt;5%;-53.5|;MwSt;8.1%;82.34"
    "|;Total;;1098.84|;Anzahlung;;500|;Rest;;598.84",
    "a rate among the amounts": f"{QUOTE}|;;SUBTOTAL;1070|;;TAX RATE;7.5%|;;TAX;80.25|;;OTHER;5"
    "|;;TOTAL;1155.25",
    "tax with no net total": f"{QUOTE}|zzgl. MwSt 8.1%;;;86.67|Rechnungsbetrag;;;1156.67",
    "tax on two sections": "item;n|a;700|b;140.5|Subtotal;840.5|c;200|d;29.5|Subtotal;229.5"
    "|Total;1070|CGST 9%;96.3|SGST 9%;96.3|Grand total;1262.6",
    "two columns only": f"{ITEMS}|Imponibile;1070|IVA 22%;235.4|Totale;1305.4",
    "no label": f"{DAYS}|;;1070",
    "another unit": f"{DAYS}|;;17.83",
    "another currency": f"{ITEMS}|Total CHF;1070|in EUR;1134.2",
    "one column each": "text;km;n|a;90;700|b;45;370|;135;|;;1070",
    "dashes": "code;text;kind;n|A;a;x;700|B;b;y;370|Account Total;--;--;1070",
    "a share for each head": f"{ITEMS}|Total;1070|People;4|Each;267.5",
    "a dated total of expenses": f"{DAYS}|2026-03-31;Total expenses;1070",
    "a mean": f"{ITEMS}|Summe;1070|Durchschnitt;356.67",
    "dated balances": "day;text;n|2026-03-01;Saldo iniziale;500|2026-03-01;a;700|2026-03-02;b;370"
    "|2026-03-31;Saldo finale;1570",
    "balances in any language": "day;text;n|;Počáteční;5000|2026-03-01;a;700|2026-03-02;b;140.5"
    "|2026-03-03;c;229.5|;Konečný;6070",
    "a total with the opening balance": "day;text;n;m|;Solde à nouveau;500;|2026-03-01;a;700;"
    "|2026-03-02;b;370;9|;Mouvements;1070;9|;Total compte 512;1570;9",
    "daily balances": "day;text;n|2026-03-01;a;700|2026-03-01;Tagessaldo;1200|2026-03-02;b;370"
    "|2026-03-02;Tagessaldo;1570",
    "carried forward": "day;text;n|2026-03-01;a;700|2026-03-02;b;140.5|;Übertrag;840.5"
    "|day;text;n|;Übertrag;840.5|2026-03-03;c;229.5",
    "turnovers": "day;text;n|2026-03-01;a;1200|2026-03-02;b;-85|2026-03-03;c;-45"
    "|;Turnover;-130|;Turnover;1200",
    "of which": f"{ITEMS}|Total;1070||Of which:;|x;1000|y;70|Total;1070",
    "a second breakdown": f"{ITEMS}|Total;1070||by card;1000|in cash;70",
    "a summary by kind": f"{DAYS}||Summary|;x;1000|;y;70",
    "a batch's details": "day;text;n|2026-03-01;a;224.5|2026-03-02;batch;845.5|;x;600|;y;245.5"
    "|2026-03-03;c;0",
    "quarters": "month;n|Jan;121|Feb;150|Mar;180|Q1;451|Apr;90|May;387|Jun;142|Q2;619|H1;1070",
    "groups on top": "item;n|North;840|a;700|b;140|South;230|c;200|d;30|Grand Total;1070",
    "groups of one on top": "item;n|North;840|a;700|b;140|South;200|c;200|West;30|d;30|Total;1070",
    "a chart of accounts": "no;text;n|1;Assets;1070|10;Current;840.5|1000;Cash;700|1020;Bank;140.5"
    "|14;Fixed;229.5|1500;Tools;200|1530;Cars;29.5",
    "a chart of round accounts": "no;text;n|1;Assets;1070|10;Current;730|1000;Cash;80|1020;Bank;450"
    "|1100;Debtors;200|14;Fixed;340|1500;Tools;210|1530;Cars;130",
    "a category that always adds up": "year;sex;n|2024;Men;271|2024;Women;258|2024;Both sexes;529"
    "|2025;Men;277|2025;Women;264|2025;Both sexes;541",
    "a payslip": "item;n|Salaire;1000|Prime;150|Salaire brut;1150|AVS;-65|AC;-15"
    "|Total déductions;-80|Salaire net;1070",
    "a payslip with numbered lines": "no;text;n|100;Lohn;1000|300;Zulage;155|500;Bruttolohn;1155"
    "|501;AHV;-65.5|502;ALV;-19.5|650;Nettolohn;1070",
    "an income statement": "item;m;n|Goods;910;1250|Fees;480;640|Revenue;1390;1890"
    "|Wages;-400;-520|Parts;-210;-175|Gross margin;780;1195|Rent;-90;-125|Net income;690;1070",
    "classes of one account": "no;text;n|401;a;300.2|411;b;140.1|445;c;59.7|Class 4;Third;500"
    "|512;d;400|Class 5;Banks;400|606;e;170|Class 6;Costs;170",
    "balances that end alike": "day;text;n|2026-03-01;Beginsaldo;512|2026-03-02;a;700"
    "|2026-03-03;b;140.5|2026-03-04;c;229.5|2026-03-31;Eindsaldo;1582",
    "the last bill's balance": "card;day;text;n|x;;Solde du relevé précédent;412"
    "|x;2026-03-01;a;700|x;2026-03-02;b;370",
    "a first row that the total lacks": "day;text;n|;Kasse 2025;350|2026-03-01;a;700"
    "|2026-03-02;b;140.5|2026-03-03;c;229.5|;Summe;1070",
    "balances in their own columns": "day;text;n;Beginning balance;Ending balance|;;;20;"
    "|2026-03-01;a;700;;|2026-03-02;b;370;;|;;;;1090",
}
LOOK_ALIKES = {
    "a filling station": "day;text;n|2026-03-01;TOTAL;600|2026-03-02;a;140|2026-03-03;TOTAL;330",
    "the two above": "day;text;n|2026-03-01;a;300.25|2026-03-02;b;200.5|2026-03-03;c;500.75"
    "|2026-03-04;d;68.5",
    "flat fees": f"{QUOTE.replace('950', '830')}|travel;;;100|Shipping;;;20|Total;;;1070",
    "a section of flat fees": "text;qty;price;n|a;2;350;700|b;1;140;140|Subtotal;;;840"
    "|travel;;;200|Delivery;;;30|Subtotal;;;230|Total;;;1070",
    "costs called tax and net": "item;n|Rent;700|Tax;300|Deposit;40|Net;20|Shipping;10",
    "a filling station's name": "Station;day;n|TOTAL;2026-03-01;400|Avia;2026-03-02;370"
    "|Total;2026-03-03;300",
    "a firm in a group": "area;text;n|North;a;300|;b;140|North Total;;440|South;c;145"
    "|;Total Energies;485|South Total;;630",
    "a transfer": "day;text;n|2026-03-01;Übertrag auf Sparkonto;700|2026-03-02;Solde facture 7;370",
    "the rest of a bill": "item;n|Solde facture 7;700|a;140.5|b;229.5|Total;1070",
    "a bank's closing charges": "day;value;kind;who;iban;bic;text;n"
    "|2026-03-01;2026-03-01;k;w;i;b;a;700|2026-03-02;2026-03-02;k;w;i;b;c;390"
    "|2026-03-31;2026-03-31;;;;;Saldo der Abschlussposten;-20",
    "tax among other extras": "text;shop;qty;n|a;x;1;700|Shipping;;;9.5|b;y;2;350|Shipping;;;6"
    "|Tax;;;4.5|;;Total;1070",
    "a blank row": "day;text;n|2026-03-01;a;700||2026-03-02;b;370",
    "a spacer column": "day;who;;item;n|2026-03-01;a;;x;700|2026-03-02;b;;y;370|;;;Total;1070",
    "constant rates": "year;r;s;n|2023;0.5;0.2;500|2024;0.5;0.2;500|2025;1;0.4;35|2026;1;0.4;35",
}


@pytest.mark.parametrize(
    "table", [*NO_ENTRIES.values(), *LOOK_ALIKES.values()], ids=[*NO_ENTRIES, *LOOK_ALIKES]
)
def test_only_the_entries_are_summed_and_nothing_is_doubted(summed, table):
    result = summed(table)
    assert result.added == 1070
    assert not result.reply.doubtful


@pytest.mark.parametrize("seed", range(70))
def test_the_sum_of_a_messy_ledger_is_right(root, summed, seed):
    name, ledger = write_ledger(root, seed)
    result = summed(name, ledger.column)
    assert result.added == pytest.approx(float(sum(ledger.amounts)), abs=1e-6)
    if ledger.clean:
        assert not result.notes


@pytest.mark.parametrize(
    "total",
    [("=SUM(B2:B3)", 30), ("=B2+B3", 30), ("=SUBTOTAL(9,B2:B3)", 30), {"value": 30, "bold": True}],
)
def test_a_workbook_shows_a_total_whatever_its_label(book, summed, total):
    def group(page, _):
        for row in (1, 2):
            page.set_row(row, None, None, {"level": 1})

    rows = [["item", "n"], ["a", 10], ["b", 20], ["Spring", total], ["c", 5], ["d", 7]]
    assert summed(book(rows, group if isinstance(total, dict) else None)).added == 42
    rows[3][1] = 30
    assert summed(book(rows, name="plain.xlsx")).added == 72


@pytest.mark.parametrize(
    "rest",
    [
        [["Best", ("=MAX(B2:B4)", 25)], ["Spread", ("=STDEV(B2:B4)", 9.6)]],
        [["a", ("=SUMIF(A2:A4,A5,B2:B4)", 17)], ["b", ("=SUMIF(A2:A4,A6,B2:B4)", 25)]],
        [["A year", ("=SUM(B2:B4)*12", 504)]],
        [["All", ("=SUM(B2:B4)", 42)], ["People", 4], ["Each", ("=B5/B6", 10.5)]],
        [["All", ("=SUM(B2:B4)", 42)], ["Again", ("=B5", 42)]],
    ],
)
def test_what_formulas_work_out_from_the_entries_is_no_entry(book, summed, rest):
    assert summed(book([["item", "n"], ["a", 10], ["b", 25], ["a", 7], *rest])).added == 42


def test_a_surcharge_that_the_total_takes_along_is_an_entry(book, summed):
    rows = [["item", "n"], ["a", 10], ["b", 30], ["Reserve", ("=SUM(B2:B3)*0.1", 4)]]
    assert summed(book([*rows, ["Budget", ("=SUM(B2:B4)", 44)]])).added == 44


def test_a_group_of_one_has_a_subtotal_by_its_formula(book, summed):
    rows = [["item", "n"], ["Walls", ("=SUM(B3:B4)", 35)], ["a", 10], ["b", 25]]
    rows += [["Roof", ("=B6", 7)], ["c", 7], ["Offer", ("=B2+B5", 42)]]
    assert summed(book(rows)).added == 42


def test_a_group_of_one_has_a_subtotal_that_is_bold_like_the_others(book, summed):
    walls, roof = ({"value": name, "bold": True} for name in ("Walls", "Roof"))
    rows = [["item", "n"], [walls, ("=SUM(B3:B4)", 35)], ["a", 10], ["b", 25]]
    assert summed(book([*rows, [roof, ("=B6", 7)], ["c", 7]])).added == 42


def test_a_row_that_its_formula_draws_from_all_the_others_is_no_entry(book, summed):
    rows = [["item", "n"], *([f"shop {letter}", 11] for letter in "abcdefghijkl")]
    assert summed(book([*rows, ["best", ("=MAX(B2:B13)", 11)]])).added == 132


def test_a_sum_that_is_rounded_to_thousands_is_left_out_or_named(summed):
    result = summed("item;n|a;127363|b;37522|c;26400|d;85670|in TCHF;277")
    assert "in TCHF" in result.notes


def test_a_last_row_that_is_the_sum_of_all_above_it_is_their_total(summed):
    assert summed("item;n|a;7.5|b;8.25|c;9|d;6|week;30.75").added == 30.75


def test_a_row_that_may_be_the_sum_of_all_above_it_is_a_doubt_with_both_sums(summed):
    result = summed("item;n|a;320|b;240|c;65|d;150|spent;775|of;1000|left;225")
    assert result.reply.doubtful
    assert "row 6 (spent). The sum is 2775 with them, and 2000 without" in result.notes


def test_a_total_that_leaves_out_the_first_rows_is_compared_with_the_sum(book, summed):
    rows = [["item", "n"], ["Grant", 500], ["a", 10], ["b", 32], ["Spent", ("=SUM(B3:B4)", 42)]]
    assert "542 against 42" in summed(book(rows)).notes


def test_formulas_that_make_entries_make_no_totals(book, summed):
    rows = [["item", "n", "running"], ["a", 10, ("=SUM(B$2:B2)", 10)]]
    rows += [["b", ("=B2", 10), ("=SUM(B$2:B3)", 20)], ["c", ("=B3*2.2", 22), ("=C3+B4", 42)]]
    assert summed(book(rows)).added == 42


def test_an_excel_tables_totals_row_is_no_entry(book, summed):
    def declare(page, _):
        columns = [
            {"header": "item"},
            {"header": "n", "total_function": "average", "total_value": 21},
        ]
        page.add_table("A1:B4", {"total_row": True, "columns": columns})

    assert summed(book([[], ["a", 10], ["b", 32]], declare)).added == 42


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (f"{ITEMS}|Total;1160", "add up to less than row 5 (Total): 1070 against 1160"),
        (f"{ITEMS}|Total;840.5", "add up to more than row 5 (Total): 1070 against 840.5"),
        (f"{ITEMS}|Total;1070|late;62", "1132 against 1070"),
        (f"{DAYS}|;Total März;1070|2026-04-01;d;8|2026-04-02;e;9|;Total April;18", "17 against 18"),
        (
            f"Opening balance:;100|Closing balance:;1200||{DAYS}",
            "1070, but the balance goes from 100 to 1200",
        ),
        (
            "text;n;balance|a;10;110|b;25;135|c;7;192|d;8;200|e;9;209",
            "add up to 49, but balance moves by 99 (first at row 4)",
        ),
    ],
)
def test_a_sum_that_misses_the_files_own_figure_gives_both(summed, table, expected):
    result = summed(table)
    assert expected in result.reply.text
    assert "agrees" not in result.reply.text


def test_a_formula_that_skips_a_row_is_compared_with_the_sum(book, summed):
    rows = [["item", "n"], ["a", 10], ["b", 20], ["c", 5], ["d", 7], ["All", ("=SUM(B2:B4)", 35)]]
    assert "42 against 35" in summed(book(rows)).notes


@pytest.mark.parametrize(
    ("table", "expected", "notes"),
    [
        (f"{ITEMS}|Total;1070", "n agrees with the file's own total.", 1),
        ("text;n;balance|a;10;110|b;25;135|c;7;142", "n agrees with the running balance", 0),
        ("text;n;balance|c;7;142|b;25;135|a;10;110", "n agrees with the running balance", 0),
        (f"Opening balance:;100|Closing balance:;1170||{DAYS}", "opening and closing balances", 1),
    ],
)
def test_the_files_agreement_is_said_without_a_note_of_its_own(summed, table, expected, notes):
    reply = summed(table).reply
    assert expected in reply.text
    assert len(reply.data.get("notes", ())) == notes
    assert (
        "agrees" not in summed(table, where=[when("n", "ne", 10), when("n", "ne", 700)]).reply.text
    )


def test_a_balance_that_starts_anew_with_each_account_still_confirms(summed):
    rows = "A;10;110|A;25;135|A;7;142|B;3;903|B;4;907|B;6;913"
    assert "agrees with the running balance" in summed(f"account name;n;left|{rows}").reply.text


def test_the_sum_of_a_running_balance_is_called_meaningless(summed):
    assert "running balance" in summed("text;a;n|a;10;110|b;25;135|c;7;142").notes


def test_subtotals_are_found_in_a_long_ledger_too(summed):
    month = "|".join(f"2026-03-01;sale {n};{n % 97}.25" for n in range(3000))
    added = sum(n % 97 + 0.25 for n in range(3000))
    result = summed(f"day;text;n|{month}|;;{added}|{month}|;Total April;{added}|{month}")
    assert (result.added, result.count) == (3 * added, 9000)


def test_a_sum_over_both_signs_gives_the_net(summed):
    table = "text;n;S/H|a;100;H|b;30;S|c;12;S"
    assert "(S 42, H 100). The net is 58." in summed(table).notes
    assert not summed(table, group_by=["S/H"]).notes
    assert not summed(table, where=[when("S/H", "eq", "S")]).notes
    assert not summed("text;n;S/H|a;100;H|b;-30;S").notes
    assert not summed("shirt;n;size|a;100;S|b;30;M|c;12;H").notes


@pytest.mark.parametrize(("issued", "doubtful"), [(-4, False), (4, True)])
def test_a_price_needs_no_sign_where_the_quantity_has_one(reader, root, issued, doubtful):
    (root / "t.csv").write_text(
        f"Mouvement;Qté;Prix\nEntrée;10;2.5\nSortie;{issued};3\nEntrée;1;7\n"
    )
    reply = reader.query_rows("SELECT sum(Qté * Prix) FROM t", [{"name": "t", "file": "t.csv"}])
    assert ("Prix has its sign in Mouvement" in reply.text) == reply.doubtful == doubtful


def test_a_sum_over_several_currencies_says_so(summed, book):
    table = "text;n;currency|a;100;CHF|b;30;EUR"
    assert "(CHF 100, EUR 30)" in summed(table).notes
    assert not summed(table, group_by=["currency"]).notes
    francs, euros = ({"num_format": code} for code in ('"CHF" 0.00', "0.00 [$€-407]"))
    rows = [["item", "n", "m"], ["a", francs | {"value": 5}, euros | {"value": 1}]]
    rows += [["b", euros | {"value": 7}, euros | {"value": 2}]]
    assert "units differ (CHF, EUR)" in summed(book(rows)).notes
    assert not summed("t.xlsx", "m").notes


def test_entries_after_the_last_subtotal_are_summed(book, summed):
    rows = [["item", "n"], ["a", 610.5], ["b", 120], ["Sub-total", ("=SUM(B2:B3)", 730.5)], []]
    rows += [["Fee", 64.5], ["Grant", 275], [], ["TOTAL", ("=SUM(B4:B7)", 1070)]]
    for table in (
        book(rows),
        "item;n|a;610.5|b;120|Sub-total;730.5||Fee;64.5|Grant;275||TOTAL;1070",
    ):
        result = summed(table)
        assert result.added == 1070
        assert "agrees" in result.reply.text


def test_memo_lines_under_the_grand_total_are_named_and_not_summed(summed):
    result = summed(f"{ITEMS}|Grand total;1070||Branch share;412|Staff;7")
    assert (result.added, result.reply.doubtful) == (1070, False)
    assert "412 in row 7 (Branch share)" in result.notes


def test_a_quantity_that_adds_other_rows_leaves_its_row_an_entry(book, summed):
    rows = [["work", "area", "n"], ["wall", 140, 700], ["block", 85, 140]]
    rows += [
        ["paint", ("=B2+B3", 225), 200],
        ["doors", 9, 30],
        ["All", None, ("=SUM(C2:C5)", 1070)],
    ]
    assert summed(book(rows)).added == 1070


def test_a_side_tables_total_on_an_entrys_row_spoils_neither_sum(summed):
    sites = ["depot;138.5", "office;125", "yard;157.25", "Total;420.75", ";", ";"]
    parts = [f"P{n};part;{100 + 7 * n};{site}" for n, site in enumerate(sites)]
    table = "|".join(["code;text;n;site;m", *parts])
    for column, added in (("n", 705), ("m", 420.75)):
        result = summed(table, column)
        assert (result.added, result.reply.doubtful) == (added, False)


def test_total_as_most_rows_category_is_no_label(summed):
    rows = "|".join(f"house {n};Total;{n * n + 100.5}" for n in range(1, 7))
    result = summed(f"building;part;n|{rows}|lodge;Roof;376||All;Total;1070")
    assert (result.added, result.count, result.reply.doubtful) == (1070, 7, False)


@pytest.mark.parametrize("journal", ["JournalCode", "Kind"])
def test_a_journals_opening_entries_are_bookings(summed, journal):
    opening = (
        "AN;20260101;215000;;Report à nouveau;700;0|AN;20260101;401000;;Report à nouveau;0;700"
    )
    bought = "AC;20260210;606300;T2;Facture;370;0|AC;20260210;401000;T2;Facture;0;370"
    result = summed(f"{journal};EcritureDate;CompteNum;Aux;Lib;n;Credit|{opening}|{bought}")
    assert (result.added, result.count, result.reply.doubtful) == (1070, 4, False)


def test_payouts_that_repeat_their_sales_are_entries(summed):
    sales = [(f"R{n}", 6 + n * 3.5) for n in range(8)]
    rows = [f"till;2026-02-28;{r};Sale;VISA;{n}|;2026-02-28;{r};Payout;;{n}" for r, n in sales]
    result = summed("|".join(["user;day;ref;type;card;n", *rows]))
    assert (result.count, result.reply.doubtful) == (16, False)


@pytest.mark.parametrize("names", ["Card;Card kind", "Brand;Kind"])
def test_a_kind_of_card_is_no_sign(summed, names):
    assert not summed(f"{names};n|VISA;CREDIT;22.4|MASTERCARD;DEBIT;61.15|VISA;DEBIT;8.9").notes


def test_a_payment_providers_export_opens_with_its_sign_far_to_the_right(summed):
    names, texts = (";".join(f"{word} {n}" for n in range(14)) for word in ("field", "text"))
    moves = ["120;-3.5;116.5;116.5;Credit", "-18.4;0;-18.4;98.1;Debit", "64.5;-2;62.5;160.6;Credit"]
    moves += ["-7.95;0;-7.95;152.65;Debit"]
    rows = [f"0{day}.03.2026;{texts};{move}" for day, move in enumerate(moves, 1)]
    result = summed("|".join([f"Date;{names};n;Fee;Net;Balance;Balance Impact", *rows]))
    assert (result.added, result.reply.doubtful) == (158.15, False)


def test_a_ledgers_account_headings_are_filled_down(summed):
    rows = "4000 Stock;;|2026-01-01;a;120.5|2026-01-02;b;310|;Total 4000 Stock;430.5"
    rows += "|6000 Rent;;|2026-01-04;c;900|2026-01-05;d;910|;Total 6000 Rent;1810"
    groups = summed(f"day;text;n|{rows}", group_by=["_heading"]).reply.data["rows"]
    assert sorted(groups) == [["4000 Stock", 430.5, 2], ["6000 Rent", 1810, 2]]


def test_each_of_thousands_of_subtotals_is_left_out(summed):
    accounts = [(n % 89 + 1.25, n % 13 + 2) for n in range(1500)]
    rows = [f"2026-03-01;a;{one}|2026-03-02;b;{other}|;;{one + other}" for one, other in accounts]
    result = summed("|".join(["day;text;n", *rows]))
    assert (result.added, result.reply.doubtful) == (sum(map(sum, accounts)), False)


def test_a_booking_that_moves_the_balance_is_an_entry_whatever_it_is_called(summed):
    rows = ["a;700;800", "Rechnungsbetrag;140.5;940.5", "Saldo;200;1140.5", "d;29.5;1170"]
    result = summed("|".join(["day;text;n;left", *(f"2026-03-01;{row}" for row in rows)]))
    assert (result.added, result.reply.doubtful) == (1070, False)


@pytest.mark.parametrize("day", ["2026-03-01", "x"])
def test_a_payment_that_settles_the_debits_above_it_is_an_entry(summed, day):
    lines = ["6000;Rent;300.25;", "6100;Power;140.5;", "6200;Fuel;90.1;", "2000;Owed;;530.85"]
    lines += ["2000;Owed;530.85;", "1020;Bank;;530.85", "6300;Fee;8.3;", "1020;Bank;;8.3"]
    result = summed("|".join(["day;Account;text;n;credit", *(f"{day};{line}" for line in lines)]))
    assert (result.added, result.reply.doubtful) == (1070, False)


def test_a_balance_sheets_profit_is_an_entry_and_a_sum_of_both_sides_a_doubt(summed):
    assets = "Cash;400|Bank;135|Total assets;535"
    result = summed(f"item;n|{assets}|Debts;300|Capital;111|Profit;124|Total liabilities;535")
    assert (result.added, result.reply.doubtful) == (1070, True)


def _invoice_lines(seed):
    """Articles in round quantities, of which many are the sum of the two above."""
    chance = random.Random(seed)
    quantities = [173]
    for _ in range(chance.randint(3, 12)):
        box = chance.choice([100, 120, 180, 240])
        quantities[:0] = [box, box, *[2 * box] * chance.randint(0, 3)]
    prices = chance.sample(range(80, 1900, 7), len(quantities))
    return [(quantity, price / 100) for quantity, price in zip(quantities, prices, strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_an_invoice_with_round_quantities_loses_no_article(summed, seed):
    articles = _invoice_lines(seed)
    lines = [f"part {at}x;{n};{price};{n * price:.2f}" for at, (n, price) in enumerate(articles)]
    result = summed("|".join(["item;quantity;price;n", *lines]))
    assert (result.count, result.reply.doubtful) == (len(articles), False)


def test_a_section_under_a_total_is_no_memo_though_its_own_total_is_off(summed):
    result = summed("item;n|a;700.2|b;140.1|c;30|Total;870.3||d;120.4|e;79.3|Total;204.7")
    assert (result.added, result.reply.doubtful) == (1070, True)


def test_a_bare_tax_without_a_rate_under_full_lines_is_no_entry(summed):
    assert summed("code;item;qty;n|A1;a;2;700|B2;b;1;340|C3;c;3;30|;Tax;;86.67").added == 1070


def test_one_of_many_sparse_rows_adds_up_by_chance(summed):
    full = [f"goods;x;p;{n}" for n in range(12, 99, 13)]
    sparse = [f"sundries;;;{n}" for n in (37, 8, 9, 21, 70, 6)]
    rows = [full[0], *(row for pair in zip(full[1:], sparse, strict=True) for row in pair)]
    assert summed("|".join(["item;shop;note;n", *rows])).count == len(rows)


def test_a_pages_number_among_the_entries_is_a_heading(summed):
    assert summed("date;text;n|1.3.2026;a;700.2|2.3.2026;b;40.3|;Page 2;|3.3.2026;c;9.5").count == 3


def test_a_totals_label_on_the_line_above_it_is_no_row(summed):
    assert summed("item;n|a;700.2|b;340.3|c;29.5|Amount due;|;1070").count == 3
