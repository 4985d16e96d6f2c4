"""Random queries on random tables give what DuckDB gives."""

import csv
import random
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import pytest

from reader.rows.query import delivery, groups, selection

WORDS = ["Genève", "GENEVE", "Zürich", "zurich", "Sion", "Écrou", "ecrou fin", "Vis, 4 mm", "Bâle"]
COLUMNS = ["kind", "word", "n", "price", "day"]
SIGNS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "="}
FOLDED = "lower(strip_accents({}))"


def draw_value(draw, column):
    return {
        "kind": lambda: draw.choice("abcd") + "x",
        "word": lambda: draw.choice(WORDS),
        "n": lambda: draw.randint(-9, 9),
        "price": lambda: Decimal(draw.randint(-40, 40) * 35).scaleb(-2),
        "day": lambda: date(2025, 11, 20) + timedelta(draw.randrange(120)),
    }[column]()


@pytest.fixture(params=[(1, "held"), (2, "scanned"), (3, "in workers")], ids=str)
def table(request, root, monkeypatch):
    seed, way = request.param
    if way == "in workers":
        monkeypatch.setattr(selection, "MAX_LOCAL_CELLS", 0)
    if way != "held":
        monkeypatch.setattr(selection, "MAX_HELD_CELLS", 0)
        monkeypatch.setattr(delivery, "MAX_GATHERED_CELLS", 30)
        monkeypatch.setattr(groups, "MAX_GROUPED_CELLS", 60)
    draw = random.Random(seed)
    rows = [
        [draw_value(draw, c) if c == "kind" or draw.random() > 0.15 else None for c in COLUMNS]
        for _ in range(150)
    ]
    with (root / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])
    with duckdb.connect(config={"threads": 1}) as db:
        db.execute(
            "create table t as select row_number() over () + 1 as _row, * from read_csv(?, "
            "header = true, types = ['text', 'text', 'int', 'decimal(9, 2)', 'date'])",
            [str(root / "t.csv")],
        )
        yield draw, db


def literal(value):
    return f"'{value}'" if isinstance(value, str | date) else str(value)


def draw_condition(draw, depth=0):
    """The same condition for the reader and in SQL."""
    if depth < 2 and draw.random() < 0.2:
        key, word = draw.choice([("any", " or "), ("all", " and ")])
        inner = [draw_condition(draw, depth + 1) for _ in range(draw.randint(1, 3))]
        return {key: [one for one, _ in inner]}, f"({word.join(sql for _, sql in inner)})"
    column = draw.choice(COLUMNS)
    shape = FOLDED if column in ("kind", "word") else "{}"
    values = sorted((draw_value(draw, column) for _ in range(2)), key=lambda v: v)
    cell, (low, high) = shape.format(column), (shape.format(literal(v)) for v in values)
    sent = [value if isinstance(value, int) else str(value) for value in values]
    op = draw.choice([*SIGNS, "ne", "in", "not_in", "between", "is_empty", "not_empty", "other"])
    if op in SIGNS:
        value, sql = sent[0], f"{cell} {SIGNS[op]} {low}"
    elif op == "ne":
        value, sql = sent[0], f"{cell} is distinct from {low}"
    elif op in ("in", "not_in"):
        value, sql = sent, f"coalesce({cell} in ({low}, {high}), false) = {op == 'in'}"
    elif op == "between":
        value, sql = sent, f"{cell} between {low} and {high}"
    elif op == "other":
        return draw_special(draw)
    else:
        return {"column": column, "op": op}, f"({column} is null) = {op == 'is_empty'}"
    return {"column": column, "op": op, "value": value}, f"({sql})"


def draw_special(draw):
    op, piece = draw.choice(list(SIGNS)), draw.choice(["e", "ZU", "é", "n", "ch"])
    month, part = draw.choice(["2025-12", "2026-02"]), draw.choice(["month", "quarter", "week"])
    text_op = draw.choice(["contains", "starts_with", "ends_with"])
    word, folded = FOLDED.format("word"), FOLDED.format(literal(piece))
    return draw.choice([
        ({"column": "day", "op": op, "value": month}, f"left(day::text, 7) {SIGNS[op]} '{month}'"),
        ({"column": f"day.{part}", "op": op, "value": 2}, f"{part}(day) {SIGNS[op]} 2"),
        ({"column": "day.weekday", "op": op, "value": 7}, f"isodow(day) {SIGNS[op]} 7"),
        ({"column": "n", "op": op, "value": 2.5}, f"n {SIGNS[op]} 2.5"),
        ({"column": "n", "op": op, "value_column": "price"}, f"n {SIGNS[op]} price"),
        ({"column": "word", "op": text_op, "value": piece}, f"{text_op}({word}, {folded})"),
    ])  # fmt: skip


def draw_where(draw):
    pairs = [draw_condition(draw) for _ in range(draw.randint(0, 2))]
    return [one for one, _ in pairs], " and ".join([sql for _, sql in pairs] or ["true"])


def plain(rows):
    def cell(value):
        return (
            str(value)
            if isinstance(value, date)
            else float(value)
            if isinstance(value, Decimal)
            else value
        )

    return [[cell(value) for value in row] for row in rows]


def test_filters_sorts_and_limits_agree(reader, table):
    draw, db = table
    for _ in range(60):
        where, sql = draw_where(draw)
        sort = [draw.choice(["", "-"]) + c for c in draw.sample(COLUMNS, draw.randint(0, 2))]
        terms = [
            (FOLDED if "word" in key else "{}").format(key.lstrip("-"))
            + (" desc" if key[0] == "-" else "")
            + " nulls last"
            for key in sort
        ]
        order = ", ".join([*terms, "_row"])
        limit = draw.choice([None, 0, 2, 7])
        per = draw.choice([None, "kind", "n"]) if limit else None
        rank = f"row_number() over ({f'partition by {per}' if per else ''} order by {order})"
        kept = f"qualify {rank} <= {1000 if limit is None else limit}"
        expected = db.sql(f"select * from t where {sql} {kept} order by {order}").fetchall()
        reply = reader.filter_rows(file="t.csv", where=where, sort=sort, limit=limit, per=per)
        assert reply.data["rows"] == plain(expected), (where, sort, limit, per)
        assert reply.total == db.sql(f"select count(*) from t where {sql}").fetchall()[0][0]


MEASURES = {
    "count()": "count(*)",
    "count(word)": "count(word)",
    "count_distinct(n)": "count(distinct n)",
    "sum(n)": "sum(n)",
    "sum(price)": "sum(price)",
    "sum(worth)": "sum(n * price)",
    "sum(net)": "sum(coalesce(price, 0) - coalesce(n, 0))",
    "median(n)": "median(n)",
    "median(price)": "median(price::decimal(12, 4))",
    "min(day)": "min(day)",
    "max(price)": "max(price)",
    "first(n)": "first(n order by price nulls last, _row) filter (n is not null)",
    "last(word)": "first(word order by price desc nulls last, _row desc) filter (word is not null)",
}
COMPUTED = [
    {"name": "worth", "op": "mul", "of": ["n", "price"]},
    {"name": "net", "op": "sub", "of": ["price", "n"]},
]
KEYS = {"kind": "kind", "n": "n", "day.month": "month(day)", "price": "price"}


def test_groups_and_measures_agree_to_the_last_digit(reader, table):
    draw, db = table
    for _ in range(25):
        where, sql = draw_where(draw)
        keys = draw.sample(list(KEYS), draw.randint(0, 2))
        least = draw.choice([0, 0, 3])
        grouping = ", ".join(KEYS[key] for key in keys)
        selected = ", ".join([*(KEYS[key] for key in keys), *MEASURES.values(), "avg(price)"])
        query = f"select {selected} from t where {sql} group by ({grouping}) "
        query += f"having count(*) >= {least} " + (f"order by {grouping}" if keys else "")
        expected = plain(db.sql(query).fetchall())
        rows = reader.aggregate_rows(
            file="t.csv",
            compute=COMPUTED,
            where=where,
            group_by=keys,
            measures=[*MEASURES, "mean(price)"],
            order_by=["price"],
            having=[{"column": "count()", "op": "ge", "value": least}],
        ).data["rows"]
        assert [row[:-1] for row in rows] == [row[:-1] for row in expected], (where, keys)
        assert [row[-1] for row in rows] == pytest.approx([row[-1] for row in expected])


def test_lookups_agree(reader, table):
    draw, db = table
    for _ in range(15):
        where, sql = draw_where(draw)
        key, keep = draw.choice(COLUMNS), draw.choice(["matched", "unmatched"])
        shape = FOLDED if key == "word" else "{}"
        found = f"select 1 from t where {sql} and {shape.format(key)} = {shape.format('l.' + key)}"
        test = f"{'not' if keep == 'unmatched' else ''} exists ({found})"
        expected = db.sql(f"select * from t l where {test} order by _row").fetchall()
        lookup = {"file": "t.csv", "on": key, "where": where, "keep": keep}
        assert reader.filter_rows(file="t.csv", lookup=lookup).data["rows"] == plain(expected)
