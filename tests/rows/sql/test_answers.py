import json
import re
import subprocess
import sys

import pytest

from fixtures.small_tables import cells, save_sheets, save_text, when
from reader import ReaderError


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("SELECT _row FROM t", [[2], [3], [4]]),
        ("FROM t SELECT count(*) WHERE Lieu = 'geneve';", [[2]]),
        ("SELECT count(*) FROM t WHERE Lieu LIKE 'zu%' OR ends_with(Lieu, 'EVE') -- all", [[3]]),
        ("SELECT Lieu, count(*) FROM t GROUP BY 1 ORDER BY 1", [["Genève", 2], ["Zürich", 1]]),
        ("SELECT count(*) FROM t WHERE Lieu COLLATE c = 'GENEVE'", [[1]]),
        ("SELECT sum(Net), sum(Net) - 0.2 FROM t", [[0.2, 0]]),
        ("SELECT count(*) FROM t WHERE Net + Taxe <> Brut", [[0]]),
        ("SELECT 0.1::DOUBLE + 0.2, 1 / 3, 0.1::FLOAT", [[0.3, 0.33333333333333, 0.1]]),
        ("SELECT median(Net), median(Net / 3 * 3) FROM t WHERE Qté > 0", [[-499.95, -499.95]]),
        ("SELECT median(Taxe) FROM t WHERE Taxe > 0", [[0.1405]]),
        ("SELECT sum(Net) FROM t UNION ALL SELECT sum(Taxe) FROM t", [[0.2], [0.281]]),
        ("SELECT lag(Net, 1, 0.125) OVER (ORDER BY _row) FROM t LIMIT 1", [[0.125]]),
        ("SELECT count(*) FROM t JOIN (SELECT '003' AS code) ON code = Qté", [[1]]),
        ("SELECT coalesce(sum(Taxe), sum(Net)) FROM t", [[0.281]]),
        ("SELECT Brut * Brut * Brut * Brut * Brut FROM t WHERE _row = 4", [[-1e15]]),
        ("SELECT Qté * 2000000000 FROM t WHERE _row = 2", [[6_000_000_000]]),
        ("SELECT Date + Qté FROM t LIMIT 1", [["2026-01-08"]]),
        ("SELECT date_trunc('month', max(Date)) FROM t", [["2026-02-01"]]),
        ("SELECT min(Date) + INTERVAL 1 SECOND FROM t", [["2026-01-05T00:00:01"]]),
        (
            "SELECT TIME '08:30', INTERVAL 3 DAY, [1, 2], NULL",
            [["08:30:00", "3 days", "[1, 2]", None]],
        ),
        ("SELECT 210000000003139471430009017::HUGEINT", [["210000000003139471430009017"]]),
        ("PIVOT (SELECT month(Date) m, Net FROM t) ON m USING sum(Net)", [[1000.2, -1000]]),
        ("SELECT * FROM t WHERE false", []),
    ],
)
def test_answers_are_those_of_pen_and_paper(either_way, ask, sql, rows):
    assert ask(sql).data["rows"] == rows


def test_a_division_by_zero_or_an_infinity_is_empty_and_said(ask):
    reply = ask("SELECT Net / Qté AS x FROM t")
    assert cells(reply, "x")[1] is None and "division by zero" in reply.text
    assert "zero" not in ask("SELECT Net / nullif(Qté, 0) FROM t").text
    reply = ask("SELECT 1e308 * 10 AS x, 'infinity'::DATE AS d, '-infinity'::TIMESTAMP AS m")
    assert reply.data["rows"] == [[None] * 3] and "Infinite values are empty: x, d, m" in reply.text


@pytest.mark.parametrize(
    ("sql", "noted"),
    [
        ("SELECT sum(Net) FROM t", False),
        ("WITH a AS (SELECT * FROM t) SELECT sum(Net), count(*) FROM a", False),
        ("SELECT max(note) FROM t", True),
        ("SELECT Net FROM t WHERE Note > 99", True),
        ("SELECT * FROM t", True),
        ("FROM t", True),
        ("SELECT sum(COLUMNS('^N')) FROM t", True),
        ("SELECT sum(h) FROM t AS x(a, b, c, d, e, f, g, h)", True),
    ],
)
def test_stray_cells_are_noted_for_the_columns_that_the_query_uses(either_way, ask, sql, noted):
    text = ask(sql).text
    assert ('"n/a"' in text) == noted and "Total rows were left out" in text
    assert "EXCLUDE" not in text


def test_the_read_as_that_a_note_gives_brings_stray_cells_back(ask, reader):
    advised = re.search(r"read_as=(\{.*?\})", ask("SELECT Note FROM t").text)[1]
    for read_as in (advised, json.loads(advised)):
        table = {"name": "t", "file": "t.csv", "read_as": read_as, "header_row": "1"}
        assert cells(reader.query_rows("SELECT Note FROM t", [table]), "Note") == ["1", "n/a", "3"]


def test_a_guess_is_noted_under_its_tables_name_only_if_its_column_is_used(reader, root, ledger):
    file = save_text(root, "u.csv", "Jour,N", "01/02/2026,1", "03/04/2026,2")
    tables = [*ledger, {"name": "u", "file": file}]
    assert "[u: Jour" in reader.query_rows("SELECT Jour FROM u", tables).text
    assert "[" not in reader.query_rows("SELECT sum(N) FROM u", tables).text
    both = reader.query_rows("SELECT count(*) FROM t, u", tables).text
    assert re.search(r"from t \(t\.csv@\w+, 3 rows\), u \(u\.csv@\w+, 2 rows\)", both)


def test_the_files_total_confirms_only_a_sum_of_all_its_rows(ask):
    assert "Net agrees" in ask("SELECT Date, sum(Net) FROM t GROUP BY Date").text
    assert "agree" not in ask("SELECT sum(Net) FROM t WHERE Qté > 0").text
    assert "agree" not in ask("SELECT max(Net) FROM t").text


def test_a_doubt_or_a_limit_follows_a_result_into_the_next_query(reader, root):
    file = save_text(root, "c.csv", "Montant,Devise", "10.5,CHF", "20.5,EUR", "7.5,CHF")
    tables = [{"name": "t", "file": file}]
    assert (
        "differs"
        not in reader.query_rows("SELECT Devise, sum(Montant) FROM t GROUP BY 1", tables).text
    )
    mixed = reader.query_rows("SELECT sum(Montant) AS s FROM t", tables)
    assert (
        "Devise differs" in mixed.text and "Devise differs" in reader.filter_rows(mixed.result).text
    )
    for limit, said in ((2, True), (5, False)):
        first = reader.query_rows(f"SELECT Montant FROM t LIMIT {limit};", tables)
        assert "LIMIT" not in first.text
        assert ("2 rows that LIMIT kept" in reader.aggregate_rows(first.result).text) == said


def test_a_star_that_takes_the_row_number_for_a_value_is_pointed_out(either_way, ask):
    assert "EXCLUDE (_row)" in ask("SELECT count(*) FROM (SELECT DISTINCT * FROM t)").text
    assert (
        "EXCLUDE" not in ask("SELECT count(*) FROM (SELECT DISTINCT * EXCLUDE (_row) FROM t)").text
    )


def test_tables_take_every_form_of_file_and_sheet(either_way, reader, root, ledger):
    book = save_sheets(root, "b.xlsx", {"A": [["N"], [1], [2]], "B": [["N"], [30], [40]]})
    save_text(root, "u.csv", "Qté", "70")
    earlier = reader.filter_rows("t.csv", where=[when("Qté", "eq", 2)])
    tables = {
        "stack": {"file": book, "sheet": "*"},
        "ref": {"file": f"{book}#sheet=B"},
        "all files": {"file": "*.csv"},
        "r": {"file": earlier.result},
    }
    reply = reader.query_rows(
        "SELECT (SELECT sum(N) FROM stack WHERE _sheet = 'A'), (SELECT sum(N) FROM ref), "
        '(SELECT sum(Qté) FROM "all files"), (SELECT _row FROM r)',
        [{"name": name, **table} for name, table in tables.items()],
    )
    assert reply.data["rows"] == [[3, 70, 75, 4]]


def test_a_result_can_be_queried_in_turn_with_its_row_numbers(either_way, ask, reader):
    numbered = ask("SELECT _row, Net FROM t ORDER BY Net")
    assert cells(reader.filter_rows(numbered.result)) == [4, 2, 3]
    plain = ask("SELECT Net + 0.1 AS x FROM t")
    assert cells(reader.filter_rows(plain.result)) == [2, 3, 4]
    assert reader.aggregate_rows(plain.result, measures=["sum(x)"]).data["rows"] == [[0.5]]
    again = reader.query_rows("SELECT sum(x) = 0.5 FROM r", [{"name": "r", "file": plain.result}])
    assert again.data["rows"] == [[True]]


def test_odd_and_repeated_names_stay_apart(either_way, reader, root):
    file = save_text(root, "o.csv", 'Total HT,TOTAL HT,*,"a ""b""",^c$', "1,2,3,4,5")
    tables = [{"name": 'x"; DROP', "file": file, "header_row": 1}]
    reply = reader.query_rows('SELECT *, 6 AS "*" FROM "x""; DROP"', tables)
    assert reply.data["rows"] == [[2, 1, 2, 3, 4, 5, 6]]
    assert reader.filter_rows(reply.result).data["rows"] == reply.data["rows"]


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT Qte FROM t", r'"Qte" not found(.|\n)*Closest: Qté'),
        ("SELECT t.Bruts FROM t", r"Closest: Brut"),
        ("SELECT * FROM tt", r"tt does not exist(.|\n)*Closest: t\b"),
        ("SELEC 1", "syntax error"),
        ("SELECT Date + Lieu FROM t", r"\+\(DATE, VARCHAR\)"),
        ("SELECT Lieu::INT FROM t", "Could not convert string 'Genève'"),
        ("SELECT * FROM 't.csv'", "give each file there"),
    ],
)
def test_an_error_gives_the_cause_the_nearest_names_and_the_columns(ask, sql, said):
    with pytest.raises(ReaderError, match=said) as error:
        ask(sql)
    assert "t: _row BIGINT, Date DATE, Lieu VARCHAR, Qté INTEGER, Net DECIMAL" in str(error.value)
    assert len(str(error.value)) < 500


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ([{"file": "t.csv"}], 'needs the "name"'),
        ([{"name": "t"}], "tables.file is a path"),
        ([{"name": "t", "path": "t.csv"}], 'no key "path"'),
        ([{"name": "t", "file": "t.csv"}, {"name": "T", "file": "t.csv"}], "Two tables"),
        ([{"name": "t", "file": "t.csv", "header_row": -1}], "whole number"),
        ([{"name": "t", "file": "t.csv", "read_as": "mdy"}], "an object like"),
        ([{"name": "t", "file": "../t.csv"}], "inside the roots"),
    ],
)
def test_a_wrong_table_says_how_to_mend_it(reader, ledger, tables, said):
    with pytest.raises(ReaderError, match=said):
        reader.query_rows("SELECT 1", tables)


def test_only_workers_import_duckdb(root, state, ledger):
    program = (
        "import sys, reader; r = reader.Reader([sys.argv[1]], state_dir=sys.argv[2]);"
        f"assert r.query_rows('FROM t', {ledger}).total == 3; assert 'duckdb' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, root, state], check=True)
