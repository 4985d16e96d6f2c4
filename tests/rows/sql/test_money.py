"""Money comes out of SQL as it does on paper."""

import math
import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from fixtures.small_tables import save_text

PERCENTS = ["8.1", "2.6", "7.7", "3.8", "12.5", "50.0"]
DIVISORS = ["100", "2", "3", "12", "1.081", "0.05", "360"]


def rounded(value, places):
    exact = Decimal(value.numerator) / value.denominator
    return Fraction(exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def term(chance, depth):
    """An expression on one row: its SQL, and the function that works it out exactly."""
    if not depth:
        return "Net", lambda row: row["Net"]
    sql, value = term(chance, depth - 1)
    divisor = chance.choice(DIVISORS)
    return chance.choice(
        [
            (f"{sql} * Pct / 100", lambda row: value(row) * row["Pct"] / 100),
            (f"{sql} / 100 * Pct", lambda row: value(row) * row["Pct"] / 100),
            (f"{sql} / {divisor}", lambda row: value(row) / Fraction(divisor)),
            (f"{sql} / 12 * 3", lambda row: value(row) / 4),
            (f"{sql} / Qty", lambda row: value(row) / row["Qty"]),
            (f"{sql} * Qty", lambda row: value(row) * row["Qty"]),
            (f"({sql} - Fee)", lambda row: value(row) - row["Fee"]),
            (f"round({sql}, 2)", lambda row: rounded(value(row), 2)),
        ]
    )


ENDINGS = {
    "round({}, 2)": lambda value: rounded(value, 2),
    "round({} * 20) / 20": lambda value: rounded(value * 20, 0) / 20,
    "({})::DECIMAL(18, 2)": lambda value: rounded(value, 2),
    "floor({} * 100)": lambda value: math.floor(value * 100),
    "ceil({} * 100)": lambda value: math.ceil(value * 100),
}


@pytest.fixture
def bills(root):
    chance = random.Random(1)
    lines = [
        (
            f"{chance.randrange(-200_000, 2_000_000) * chance.choice([1, 5, 500]) / 100:.2f}",
            chance.choice(PERCENTS),
            str(chance.choice([1, 2, 3, 4, 6, 8])),
            f"{chance.randrange(5000) / 100:.2f}",
        )
        for _ in range(150)
    ]
    names = ["Net", "Pct", "Qty", "Fee"]
    save_text(root, "bills.csv", ",".join(names), *map(",".join, lines))
    return [dict(zip(names, map(Fraction, line), strict=True)) for line in lines]


@pytest.fixture
def rows_of(reader):
    tables = [{"name": "t", "file": "bills.csv"}]
    return lambda sql: reader.query_rows(sql, tables, max_tokens=20_000).data["rows"]


@pytest.mark.parametrize("seed", range(3))
def test_generated_expressions_round_as_decimals_do(bills, rows_of, seed):
    chance = random.Random(seed)
    for _ in range(12):
        sql, value = term(chance, chance.randint(1, 3))
        found = rows_of(f"SELECT {', '.join(e.format(sql) for e in ENDINGS)} FROM t ORDER BY _row")
        wanted = [[float(ending(value(row))) for ending in ENDINGS.values()] for row in bills]
        assert found == wanted, sql


@pytest.mark.parametrize(
    "merged",
    [
        "SELECT {fine} FROM t UNION ALL SELECT {coarse} FROM t LIMIT 1",
        "SELECT CASE WHEN count(*) = 0 THEN {coarse} ELSE {fine} END FROM t",
        "WITH s AS (SELECT {fine} a, {coarse} b FROM t) SELECT coalesce(a, b) FROM s",
        "SELECT value FROM (UNPIVOT (SELECT {fine} a, {coarse} b FROM t) ON a, b) WHERE name = 'a'",
        "SELECT a FROM (PIVOT (SELECT 'a' k, {fine} v FROM t UNION SELECT 'b', {coarse} FROM t)"
        " ON k USING sum(v))",
    ],
)
def test_a_coarser_branch_takes_no_decimals_off_the_other(bills, rows_of, merged):
    wanted = float(sum(row["Net"] for row in bills))
    for coarse in ("round(sum(Net))", "floor(sum(Fee))", "sum(Qty * 0.5)", "sum(Qty) + 1.5"):
        assert rows_of(merged.format(fine="sum(Net)", coarse=coarse)) == [[wanted]], coarse


def test_sums_means_and_comparisons_of_quotients_are_exact(bills, rows_of):
    vat = sum(row["Net"] * row["Pct"] / 100 for row in bills)
    assert rows_of("SELECT sum(Net * Pct / 100) FROM t") == [[float(vat)]]
    assert rows_of("SELECT count(*) FROM t WHERE Net / 3 / Qty * Qty * 3 <> Net") == [[0]]
    assert rows_of("SELECT round(avg(x), 2) FROM (VALUES (1.00), (1.01)) v(x)") == [[1.01]]
    assert rows_of("SELECT floor(1e15), round(1e15 + 0.25), 7 / 2, round(NULL)") == [
        [1e15, 1e15, 3.5, None]
    ]


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("SELECT printf('%.2f', 425.00 * 8.1 / 100)", "34.43"),
        ("SELECT median(n / 4) FROM range(2) r(n)", 0.125),
        ("SELECT name FROM (UNPIVOT (SELECT sum(1.5)) ON COLUMNS(*))", "sum(1.5)"),
        ("SELECT 1" + " / 4" * 21 + " * 4398046511104", 1),
        ("PIVOT (SELECT 1 k, 2.5 v) ON k IN (SELECT 1) USING sum(v)", 2.5),
        (
            "WITH RECURSIVE r(n, x) AS (SELECT 0, 1000 / 1 UNION ALL "
            "SELECT n + 1, x * (1 + 3 / 100) FROM r WHERE n < 3) SELECT max(x) FROM r",
            1092.727,
        ),
    ],
)
def test_exact_quotients_cost_no_other_query_its_answer(reader, sql, value):
    assert reader.query_rows(sql, []).data["rows"] == [[value]]


def test_a_rewritten_query_keeps_its_column_names_and_its_text_of_amounts(reader, bills):
    sql = "SELECT 1 / 100, 'CHF ' || coalesce(sum(1.50), 0) AS x"
    reply = reader.query_rows(sql, [])
    assert reply.data["columns"] == ["(1 / 100)", "x"] and reply.data["rows"] == [
        [0.01, "CHF 1.50"]
    ]


@pytest.mark.parametrize("values", ["", "IN (SELECT DISTINCT Key FROM t ORDER BY 1)"])
def test_a_pivot_that_lists_no_values_is_as_exact_as_one_that_does(root, reader, values):
    save_text(root, "t.csv", "Key;Place;Net;Pct", "a;Straße;425.00;8.1", "b's;Bern;1.005;100")

    def pivot(where, using):
        sql = f"WITH s AS (FROM t WHERE {where}) PIVOT s ON Key {values} USING {using} GROUP BY Pct"
        data = reader.query_rows(f"{sql} ORDER BY Pct", [{"name": "t", "file": "t.csv"}]).data
        return [dict(zip(data["columns"], row, strict=True)) for row in data["rows"]]

    assert pivot("true", "sum((Net * Pct / 100)::DECIMAL(18, 2))") == [
        {"Pct": 8.1, "a": 34.43, "b's": None},
        {"Pct": 100, "a": None, "b's": 1.01},
    ]
    (found,) = pivot("Place = 'strasse'", "sum(Net / 100), count(*)")
    assert found["a_sum((Net / 100))"] == 4.25
    assert pivot("Place <> 'strasse' AND Pct < 100", "sum(Net)") == []
