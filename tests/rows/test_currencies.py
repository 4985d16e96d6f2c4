"""Which sums are over several currencies, and which only seem so."""

import pytest

from fixtures.small_tables import save_text, when
from reader.rows.query import selection

CARD = ("Coop;20.50;;", "Fnac;14.05;14.70;EUR", "Apple;9.10;9.99;USD")
PAYMENTS = ("usd;12.50;0.66;11.84", "eur;30.00;1.17;28.83")


@pytest.mark.parametrize(
    ("lines", "column", "doubtful"),
    [
        (("Text;Amount;Original amount;Original currency", *CARD), "Amount", False),
        (("Text;Amount;Original amount;Original currency", *CARD), "Original amount", True),
        (("Text;Betrag;Betrag FW;Fremdwährung", *CARD), "Betrag", False),
        (("Texte;Montant;Devise d'origine", "a;1.50;EUR", "b;2.25;USD"), "Montant", True),
        (("currency;gross;fee;net", *PAYMENTS), "gross", True),
        (("currency;gross;fee;net", *PAYMENTS), "fee", True),
        (("Text;Betrag;Währung", "a;1.50;chf", "b;2.25;CHF"), "Betrag", False),
        (("Text;Soll;Haben;Währung", "a;1.50;;CHF", "b;2.25;;EUR", "c;;4.10;CHF"), "Soll", True),
    ],
)
def test_an_amount_is_in_the_currency_of_its_own_column(root, reader, lines, column, doubtful):
    reply = reader.aggregate_rows(save_text(root, "t.csv", *lines), measures=[f"sum({column})"])
    assert reply.doubtful == doubtful


def test_groups_in_one_currency_each_are_doubted_only_once_they_are_added(root, reader):
    lines = ("Supplier;Kind;Amount;Currency", "A;x;1.50;CHF", "A;y;2.25;Fr.", "B;x;4.10;EUR")
    file = save_text(root, "t.csv", *lines)
    measures = ["sum(Amount) as paid", "count() as bills"]
    assert reader.aggregate_rows(file, group_by=["Kind"], measures=measures).doubtful
    each = reader.aggregate_rows(file, group_by=["Supplier"], measures=measures)
    assert not each.doubtful and "Currency differs between the groups" in each.text
    assert reader.aggregate_rows(each.result, measures=["sum(paid)"]).doubtful
    assert not reader.aggregate_rows(each.result, measures=["sum(bills)"]).doubtful


@pytest.fixture
def bills(root):
    lines = ("A;1;1.50;CHF", "A;2;2.25;Fr.", "B;1;4.10;EUR", "C;3;8.40;USD")
    return save_text(root, "bills.csv", "Supplier;Qty;Amount;Currency", *lines)


RATES = "(VALUES ('CHF', 1), ('Fr.', 1), ('EUR', 0.95), ('USD', 0.9)) r(Currency, rate)"
IN_FRANCS = "CASE Currency WHEN 'EUR' THEN Amount * 0.95 {} ELSE Amount END"
BY_CURRENCY = "SELECT Currency, sum(Amount) AS s FROM t GROUP BY 1"


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(Amount) FROM t",
        "SELECT sum(Amount) FROM t WHERE Amount > 2",
        "SELECT sum(Amount) FROM t WHERE Currency IN ('CHF', 'EUR')",
        "SELECT sum(Amount), count(DISTINCT Currency) FROM t",
        "SELECT avg(Amount * Qty) FROM t WHERE Currency <> 'USD'",
        "SELECT sum(Amount) FROM t GROUP BY ROLLUP (Supplier)",
        "SELECT Currency, sum(Amount) FROM t GROUP BY ROLLUP (Currency)",
        "SELECT Currency, sum(Amount) OVER (ORDER BY _row) FROM t",
        "SELECT Currency, sum(sum(Amount)) OVER () FROM t GROUP BY 1",
        "SELECT sum(sum(Amount)) OVER () FROM t GROUP BY Supplier",
        "SELECT sum(CASE WHEN Currency <> 'USD' THEN Amount ELSE 0 END) FROM t",
        "SELECT sum(CASE WHEN Currency <> 'CHF' THEN Amount * Qty END) FROM t",
        "SELECT sum(Amount * i) FROM t, range(2, 4) r(i) WHERE Currency <> 'USD'",
        f"SELECT sum({IN_FRANCS.format('')}) FROM t",
        f"SELECT sum(s) FROM ({BY_CURRENCY})",
        "WITH a AS (SELECT Amount x FROM t WHERE Currency <> 'USD'), b AS (FROM a) "
        "SELECT sum(x) FROM b",
        "SELECT sum(x) FROM (SELECT 0 x UNION ALL SELECT Amount FROM t WHERE Currency = 'EUR' "
        "UNION ALL SELECT Amount FROM t WHERE Currency = 'CHF')",
        "SELECT sum(a.Amount) FROM t a JOIN t b USING (_row) WHERE b.Currency <> 'USD'",
        "SELECT Currency, (SELECT sum(Amount) FROM t) FROM t",
        "PIVOT (SELECT *, 1 AS g FROM t WHERE Currency <> 'x') ON Qty USING sum(Amount) GROUP BY g",
    ],
)
def test_sql_that_adds_up_several_currencies_is_doubted(reader, bills, sql):
    reply = reader.query_rows(sql, [{"name": "t", "file": bills}])
    assert reply.doubtful and "Amount adds up rows whose Currency differs" in reply.text


@pytest.mark.parametrize(
    ("sql", "later"),
    [
        ("SELECT sum(Amount) AS paid FROM t WHERE Supplier = 'A'", False),
        ("SELECT sum(Amount) AS paid FROM t WHERE Currency IN ('CHF', 'Fr.')", False),
        ("SELECT Supplier, sum(Amount) AS paid FROM t GROUP BY ALL", True),
        ("SELECT _row, sum(Amount) AS paid FROM t WHERE Amount < 3 GROUP BY 1", False),
        ("SELECT Amount AS paid FROM t", True),
        ("SELECT Amount AS paid FROM t WHERE Currency = 'EUR'", False),
        ("SELECT max(Amount) AS paid FROM t GROUP BY Currency", True),
        ("SELECT Currency, Supplier, sum(Amount) AS paid FROM t GROUP BY ALL", True),
        ("SELECT Supplier, sum(Amount), count(Amount) AS paid FROM t GROUP BY 1", False),
        ("SELECT sum(Amount) FILTER (Currency = 'EUR') AS paid FROM t GROUP BY Qty", False),
        ("SELECT sum(CASE WHEN Amount > 2 THEN 1 END) AS paid FROM t", False),
        ("SELECT sum(Amount) OVER (PARTITION BY Currency) AS paid FROM t", True),
        ('SELECT "true" paid FROM (PIVOT t ON Amount > 2 USING count(*) GROUP BY Qty)', False),
        (
            f"SELECT sum(Amount * (SELECT rate FROM {RATES} WHERE r.Currency = t.Currency)) "
            "paid FROM t",
            False,
        ),
        ("SELECT 0 AS paid UNION ALL SELECT Amount FROM t", True),
        ("SELECT sum(x) paid FROM (SELECT upper(Currency) c, Amount x FROM t) GROUP BY c", True),
        ("SELECT upper(Currency) c, sum(Amount) paid FROM t WHERE c = 'EUR' GROUP BY c", False),
        ("WITH a AS (SELECT Amount FROM t WHERE Qty = 3) SELECT sum(Amount) paid FROM a", False),
        (f"SELECT sum(Amount * rate) AS paid FROM t JOIN {RATES} USING (Currency)", False),
        (f"SELECT sum(s * rate) AS paid FROM ({BY_CURRENCY}) JOIN {RATES} USING (Currency)", False),
        (f"SELECT {IN_FRANCS.format('WHEN $$USD$$ THEN Amount * 0.9')} AS paid FROM t", False),
        ("SELECT (SELECT sum(Amount) FROM t WHERE Currency = a.Currency), 1 paid FROM t a", False),
        ("SELECT EUR AS paid FROM (PIVOT t ON Currency USING sum(Amount) GROUP BY Qty)", False),
        (
            'SELECT "1" paid FROM (PIVOT (SELECT * EXCLUDE _row FROM t) ON Qty USING sum(Amount))',
            True,
        ),
    ],
)
def test_sql_that_keeps_currencies_apart_leaves_the_doubt_to_a_later_sum(reader, bills, sql, later):
    reply = reader.query_rows(sql, [{"name": "t", "file": bills}])
    assert not reply.doubtful
    assert reader.aggregate_rows(reply.result, measures=["sum(paid)"]).doubtful == later
    again = reader.query_rows("SELECT sum(paid) FROM r", [{"name": "r", "file": reply.result}])
    assert again.doubtful == later


def test_sql_gives_the_sums_of_the_rows_that_it_kept(reader, bills):
    sql = "SELECT sum(Amount) FROM t WHERE Currency IN ('EUR', 'USD')"
    assert "(EUR 4.1, USD 8.4)" in reader.query_rows(sql, [{"name": "t", "file": bills}]).text


def test_sql_that_unites_two_tables_of_one_currency_each_is_doubted(root, reader):
    tables = [
        {"name": code, "file": save_text(root, f"{code}.csv", "Amount;Currency", f"1.50;{code}")}
        for code in ("CHF", "EUR")
    ]
    for items in ("*", "Amount"):
        sql = f"SELECT sum(Amount) FROM (SELECT {items} FROM CHF UNION ALL SELECT {items} FROM EUR)"
        assert reader.query_rows(sql, tables).doubtful
    assert not reader.query_rows("SELECT sum(Amount) FROM CHF", tables).doubtful


@pytest.mark.parametrize(
    ("term", "doubtful"),
    [
        ("CASE WHEN Side IN ('Debit', 'Credit') THEN Amount END", True),
        ("CASE WHEN Side = 'D' THEN -Amount ELSE Amount END", True),
        ("CASE WHEN Side = 'Debit' THEN -Amount ELSE Amount END", False),
        ("if(Side = 'Debit', Amount, 0)", False),
        ("if(Side = 'Credit', Amount, 0) - if(Side = 'Debit', Amount, 0)", False),
        ("Amount * CASE Side WHEN 'Debit' THEN -1 ELSE 1 END", False),
    ],
)
def test_sql_that_names_the_side_must_still_give_the_sign(root, reader, term, doubtful):
    file = save_text(root, "t.csv", "Text;Side;Amount", "a;Debit;1.50", "b;Credit;4.10")
    reply = reader.query_rows(f"SELECT sum({term}) FROM t", [{"name": "t", "file": file}])
    assert reply.doubtful == doubtful


@pytest.mark.parametrize("held_cells", [0, 100], ids=["scanned", "held"])
def test_a_result_without_its_currencies_still_knows_of_them(
    reader, bills, monkeypatch, held_cells
):
    monkeypatch.setattr(selection, "MAX_HELD_CELLS", held_cells)
    for limit, doubtful in ((3, True), (2, False)):
        chosen = reader.filter_rows(bills, columns=["Amount"], sort=["Amount"], limit=limit)
        assert not chosen.doubtful
        assert reader.aggregate_rows(chosen.result, measures=["sum(Amount)"]).doubtful == doubtful


def test_an_amount_keeps_its_currency_under_another_name(reader, bills):
    measures = ["count() as bills", "max(Amount) as most"]
    each = reader.aggregate_rows(bills, group_by=["Currency"], measures=measures).result
    assert reader.aggregate_rows(each, measures=["sum(most)"]).doubtful
    assert not reader.aggregate_rows(each, group_by=["Currency"], measures=["sum(most)"]).doubtful
    compute = [
        {"name": "x", "op": "add", "of": ["Qty", 1]},
        {"name": "y", "op": "mul", "of": ["Amount", "Qty"]},
    ]
    assert reader.aggregate_rows(bills, compute=compute, measures=["sum(y)"]).doubtful


@pytest.mark.parametrize(
    ("suppliers", "columns", "doubtful"),
    [("BC", ["Amount"], True), ("B", ["Amount"], False), ("BC", ["Currency", "Amount"], True)],
)
def test_an_amount_that_a_lookup_brings_keeps_its_currency(
    root, reader, bills, suppliers, columns, doubtful
):
    orders = save_text(root, "orders.csv", "Supplier;Boxes", *(f"{name};2" for name in suppliers))
    lookup = {
        "file": bills,
        "on": ["Supplier"],
        "columns": columns,
        "where": [when("Amount", "gt", 2)],
    }
    reply = reader.aggregate_rows(orders, lookup=lookup, measures=["sum(Amount)"])
    assert reply.doubtful == doubtful


def test_amounts_that_a_table_of_rates_converts_are_no_doubt(root, reader):
    bills = save_text(root, "bills.csv", "Text;Amount;Währung", "a;100;CHF", "b;200;EUR")
    rates = save_text(root, "rates.csv", "Code;Rate", "CHF;1", "EUR;0.95")
    sql = "SELECT sum(Amount * Rate) FROM bills b JOIN rates ON b.Währung = Code"
    tables = [{"name": "bills", "file": bills}, {"name": "rates", "file": rates}]
    looked_up = reader.aggregate_rows(
        bills,
        lookup={"file": rates, "on": ["Währung"], "to": ["Code"]},
        compute=[{"name": "x", "op": "mul", "of": ["Amount", "Rate"]}],
        measures=["sum(x)"],
    )
    for reply in (reader.query_rows(sql, tables), looked_up):
        assert reply.data["rows"] == [[290]] and not reply.doubtful
