"""Real questions on the 50,000-row ledger, through the SDK's client, in one or two calls each."""

import csv
from pathlib import Path

import pytest

from fixtures.session import over_stdio
from fixtures.small_tables import cells, when

BOOK = "stock.xlsx"
IN_MARCH = when("Date", "eq", "2026-03")


@pytest.fixture(scope="module")
def stock(samples, sample_state):
    with over_stdio(samples, "--state-dir", sample_state) as session:
        yield session


def rows_of(session, tool, **arguments):
    answer = session.call(tool, format="json", **arguments)
    assert not answer.is_error, answer.text
    assert "nextCursor" not in answer.meta
    return [dict(zip(answer.data["columns"], row, strict=True)) for row in answer.data["rows"]]


@pytest.mark.parametrize("file", [BOOK, "stock.csv"])
def test_the_article_that_ran_out_in_march_costs_under_500_tokens(
    stock, stock_answers, count_tokens, file
):
    headers = stock.call("read_headers", file=file)
    found = stock.call("filter_rows", file=file, where=[IN_MARCH, when("Stock", "eq", 0)])
    assert found.meta["total"] == 1
    assert f"\n{stock_answers.row},{stock_answers.day},{stock_answers.article}," in found.text
    assert count_tokens(headers.text) + count_tokens(found.text) < 500


def test_articles_below_the_minimum_on_another_sheet(stock, stock_answers):
    closing = stock.call(
        "aggregate_rows", file=BOOK, group_by=["Article"], measures=["last(Stock)"]
    )
    low = rows_of(
        stock,
        "filter_rows",
        file=closing.meta["result"],
        lookup={"file": BOOK, "sheet": "Articles", "on": "Article", "columns": ["Minimum"]},
        where=[{"column": "last(Stock)", "op": "lt", "value_column": "Minimum"}],
    )
    assert [row["Article"] for row in low] == stock_answers.below_minimum


def test_articles_with_no_movement_in_march(stock, stock_answers):
    lookup = {"sheet": "Mouvements", "on": "Article", "where": [IN_MARCH], "keep": "unmatched"}
    idle = rows_of(stock, "filter_rows", file=BOOK, sheet="Articles", lookup=lookup)
    assert [row["Article"] for row in idle] == stock_answers.idle_in_march


def test_what_the_stock_was_worth_at_the_end_of_march(stock, stock_answers):
    last = stock.call(
        "aggregate_rows",
        file=BOOK,
        where=[when("Date", "le", "2026-03")],
        group_by=["Article"],
        measures=["last(Stock)", "last(Prix unitaire)"],
        order_by=["Date"],
        max_tokens=500,
    )
    for file in (last.meta["result"], last.meta["spillPath"]):
        worth = stock.call(
            "aggregate_rows",
            file=file,
            compute=[{"name": "Valeur", "op": "mul", "of": ["last(Stock)", "last(Prix unitaire)"]}],
            measures=["sum(Valeur)"],
        )
        assert worth.text.splitlines()[-1] == str(float(stock_answers.value_end_of_march))


def test_the_top_three_articles_of_each_depot(stock, stock_answers):
    top = rows_of(
        stock,
        "aggregate_rows",
        file=BOOK,
        where=[when("Mouvement", "eq", "sortie")],
        group_by=["Dépôt", "Article"],
        measures=["sum(Quantité)"],
        sort=["sum(Quantité)"],
        limit=3,
        per=["Dépôt"],
    )
    found = {depot: [] for depot in stock_answers.top_issues}
    for row in top:
        found[row["Dépôt"]].append((row["Article"], -row["sum(Quantité)"]))
    assert found == stock_answers.top_issues


def test_duplicated_rows(stock, stock_answers):
    doubled = rows_of(
        stock,
        "aggregate_rows",
        file=BOOK,
        group_by=["*"],
        measures=["min(_row)", "max(_row)"],
        having=[when("count()", "gt", 1)],
    )
    assert [[r["min(_row)"], r["max(_row)"]] for r in doubled] == stock_answers.duplicated_rows


def test_the_rows_around_a_row(stock, samples):
    with (samples / "stock.csv").open(encoding="utf-8") as file:
        lines = list(csv.reader(file))
    near = rows_of(stock, "filter_rows", file=BOOK, where=[when("_row", "between", [10273, 10277])])
    expected = [(row, lines[row - 1][1], int(lines[row - 1][6])) for row in range(10273, 10278)]
    assert [(row["_row"], row["Article"], row["Stock"]) for row in near] == expected


def test_the_total_of_twelve_monthly_files(client, root, samples, stock_answers):
    header, *lines = (samples / "stock.csv").read_text(encoding="utf-8").splitlines()
    for month in (f"2026-{number:02}" for number in range(1, 13)):
        own = [line for line in lines if line.startswith(month)]
        (root / f"{month}.csv").write_text("\n".join([header, *own]), encoding="utf-8")
    total = rows_of(
        client, "aggregate_rows", file="2026-*.csv", measures=["sum(Quantité)", "count"]
    )
    assert total == [{"sum(Quantité)": stock_answers.net_quantity, "count": stock_answers.rows}]


def test_the_net_and_closing_balance_of_a_statement_that_runs_newest_first(client, root):
    (root / "bank.csv").write_text(
        "Date;Libellé;Débit;Crédit;Solde\n"
        "31.03.2026;Frais;0.10;;1'100.00\n"
        "31.03.2026;Loyer;1'200.20;;1'100.10\n"
        "15.03.2026;Client;;2'000.10;2'300.30\n"
        "02.03.2026;Intérêts;;0.20;300.20\n",
        encoding="utf-8",
    )
    answer = client.call(
        "aggregate_rows",
        file="bank.csv",
        compute=[{"name": "Net", "op": "sub", "of": ["Crédit", "Débit"]}],
        measures=["sum(Net)", "last(Solde)"],
        order_by=["Date"],
    )
    assert answer.text.splitlines()[-1] == "800,1100"
    assert "newest first" in answer.text


def test_the_manuals_examples_give_the_right_answers(sample_reader, stock_answers):
    manual = (Path(__file__).parents[2] / "docs" / "row-queries.md").read_text(encoding="utf-8")
    replies = {"reader": sample_reader}
    exec(manual.split("```python")[1].split("```")[0], replies)
    assert cells(replies["ran_out"]) == [stock_answers.row]
    assert cells(replies["idle"], "Article") == stock_answers.idle_in_march
    assert cells(replies["low"], "Article") == stock_answers.below_minimum
    assert replies["worth"].data["rows"] == [[float(stock_answers.value_end_of_march)]]
    assert replies["net"].data["rows"] == [[stock_answers.net_quantity]]
