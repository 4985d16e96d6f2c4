import re

import pytest

from fixtures.small_tables import cells, save_text, when
from reader import ReaderError


@pytest.fixture
def ask(reader, root):
    save_text(
        root,
        "items.csv",
        "Réf,Nom,Min",
        "vis,Vis,5",
        "vis,Vis,5",
        "ÉCROU,Écrou,n/a",
        "axe,Axe,1",
        ",Rien,9",
    )
    file = save_text(
        root,
        "t.csv",
        "Article,Nom,Débit,Crédit,Du,Au",
        "Vis,a,0.3,0.1,2026-01-01,2026-01-31",
        "ecrou,b,,2,2026-01-01,2026-03-01",
        "Clou,c,4,0,2026-01-01,",
        ",d,n/a,1,2026-01-01,2026-01-01",
        "Vis,e,-,3,2026-01-01,2026-01-02",
    )
    return lambda **arguments: reader.filter_rows(file=file, **arguments)


ITEMS = {"file": "items.csv", "on": "Article", "to": "ref"}


def test_a_lookup_brings_columns_without_multiplying_rows_and_counts_the_misses(ask):
    reply = ask(lookup=ITEMS)
    assert cells(reply, "Min") == [5, "n/a", None, None, 5]
    assert cells(reply, "Nom_lookup") == ["Vis", "Écrou", None, None, "Vis"]
    assert '2 of 5 rows did not match, such as "Clou"' in reply.text


def test_keep_chooses_the_matched_or_unmatched_rows_and_an_empty_key_matches_nothing(ask):
    assert cells(ask(lookup=ITEMS | {"keep": "matched"})) == [2, 3, 6]
    assert cells(ask(lookup=ITEMS | {"keep": "unmatched"})) == [4, 5]


def test_a_brought_column_can_be_computed_with_and_filtered(ask):
    reply = ask(
        lookup=ITEMS | {"columns": ["Min"]},
        compute=[{"name": "x", "op": "mul", "of": ["Min", "Crédit"]}],
        where=[when("x", "gt", 1)],
    )
    assert cells(reply, "x") == [15]


def test_conflicting_values_are_an_error_until_the_key_is_wide_enough(reader, root):
    save_text(root, "prices.csv", "Article,An,Prix", "Vis,2025,1.5", "Vis,2026,2.5")
    file = save_text(root, "t.csv", "Date,Article", "2026-02-01,Vis", "2025-02-01,Vis")
    lookup = {"file": "prices.csv", "on": ["Article"], "columns": ["Prix"]}
    with pytest.raises(ReaderError, match=r'"Vis" has Prix "1\.5", "2\.5"'):
        reader.filter_rows(file=file, lookup=lookup)
    lookup |= {"on": ["Article", "Date.year"], "to": ["Article", "An"]}
    assert cells(reader.filter_rows(file=file, lookup=lookup), "Prix") == [2.5, 1.5]


def test_a_code_kept_as_text_matches_the_same_number(reader, root):
    save_text(root, "towns.csv", "NPA,Ville", "01400,Romans", "75001,Paris")
    file = save_text(root, "t.csv", "NPA,Client", "75001,a", "1400,b")
    reply = reader.filter_rows(file=file, lookup={"file": "towns.csv", "on": "NPA"})
    assert cells(reply, "Ville") == ["Paris", "Romans"]


def test_a_result_serves_as_the_other_table(ask, reader):
    counts = reader.aggregate_rows(file="t.csv", group_by=["Article"])
    reply = ask(lookup={"file": counts.result, "on": "Article"})
    assert cells(reply, "count()") == [2, 1, 1, None, 2]


def test_an_empty_cell_or_a_dash_is_zero_in_a_difference_but_an_unknown_amount_is_not(ask):
    reply = ask(compute=[{"name": "Net", "op": "sub", "of": ["Crédit", "Débit"]}])
    assert cells(reply, "Net") == [-0.2, 2, -4, None, 3]
    assert "Net skips 1 row of 5" in reply.text


def test_rows_that_a_division_skips_are_counted(ask):
    reply = ask(
        compute=[
            {"name": "Part", "op": "/", "of": ["Débit", "Crédit"]},
            {"name": "Pourcent", "op": "mul", "of": ["part", "100"]},
        ]
    )
    assert cells(reply, "Pourcent") == [300, None, None, None, None]
    assert "Part skips 4 rows of 5" in reply.text


def test_two_dates_subtract_to_days(ask):
    reply = ask(compute=[{"name": "Jours", "op": "sub", "of": ["Au", "Du"]}])
    assert cells(reply, "Jours") == [30, 59, None, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"lookup": ITEMS | {"how": "left"}}, 'no key "how"'),
        ({"lookup": ITEMS | {"keep": "left"}}, "all, matched or unmatched"),
        ({"lookup": {"file": "items.csv"}}, 'needs "on"'),
        ({"lookup": {"on": "Article"}}, '"file" or "sheet"'),
        ({"lookup": {"file": "items.csv", "on": "Article"}}, "lookup.to.*Columns: Réf, Nom, Min"),
        ({"lookup": ITEMS | {"to": ["Réf", "Nom"]}}, "as many columns"),
        ({"lookup": ITEMS | {"on": "Du", "to": "Min"}}, "cannot match"),
        ({"lookup": ITEMS | {"file": "../items.csv"}}, "items.csv"),
        ({"compute": [{"name": "x", "expr": "a*b"}]}, 'no key "expr"'),
        ({"compute": [{"name": "nom", "op": "add", "of": [1, 2]}]}, "new name"),
        ({"compute": [{"name": "x", "op": "pow", "of": [1, 2]}]}, "add, sub, mul or div"),
        ({"compute": [{"name": "x", "op": "add", "of": ["Débit"]}]}, "2 to 200"),
        ({"compute": [{"name": "x", "op": "add", "of": ["Nom", 1]}]}, "Nom is text"),
        ({"compute": [{"name": "x", "op": "add", "of": [{"op": "mul"}, 1]}]}, "longer formula"),
    ],
)
def test_a_wrong_lookup_or_compute_says_how_to_mend_it(ask, arguments, said):
    with pytest.raises(ReaderError, match=said):
        ask(**arguments)


def test_a_sum_counts_the_unmatched_rows_that_it_takes_for_zero(ask, reader):
    gap = {"name": "Écart", "op": "sub", "of": ["Crédit", "Min"]}
    reply = ask(lookup=ITEMS, compute=[gap])
    said = "Écart takes the missing value for 0 in 2 rows of 5 that the lookup did not match"
    assert cells(reply, "Écart") == [-4.9, None, 0, 1, -2] and f"{said} (_row 4, 5)" in reply.text
    twice = {"name": "Double", "op": "mul", "of": ["Min", "2"]}
    assert said in ask(lookup=ITEMS, compute=[twice, gap | {"of": ["Crédit", "Double"]}]).text
    assert said in reader.filter_rows(ask(lookup=ITEMS).result, compute=[gap]).text
    assert (
        "for 0" not in ask(lookup=ITEMS | {"keep": "matched", "columns": "Min"}, compute=[gap]).text
    )


def test_a_lookup_takes_its_options_as_text(ask):
    reply = ask(lookup=ITEMS | {"read_as": '{"Min": "text"}', "header_row": "1"})
    assert cells(reply, "Min") == ["5", "n/a", None, None, "5"]


@pytest.mark.parametrize(
    ("values", "total"),
    [("007|012", 19), ("1,5|offen|bald|später", 1.5), ("Vis|Clou", None), ("A-1|A-2", None)],
)
@pytest.mark.parametrize("through", ["file", "result", "lookup", "stack"])
def test_a_read_as_is_advised_only_where_it_works(reader, root, values, total, through):
    save_text(root, "x.csv", "N;X", *(f"{n};{x}" for n, x in enumerate(values.split("|"))))
    save_text(root, "y.csv", "N;Y", "0;1", "1;2")
    arguments = {
        "file": {"file": "x.csv"},
        "result": {"file": reader.filter_rows("x.csv").result},
        "lookup": {"file": "y.csv", "lookup": {"file": "x.csv", "on": "N"}},
        "stack": {"file": "*.csv"},
    }[through] | {"measures": ["sum(X)"]}
    with pytest.raises(ReaderError, match="Columns of numbers: N") as error:
        reader.aggregate_rows(**arguments)
    advised = re.search(r"read_as=(\{.*?\})", str(error.value))
    assert bool(advised) == (through == "file" and total is not None)
    if advised:
        assert reader.aggregate_rows(**arguments, read_as=advised[1]).data["rows"] == [[total]]


def test_a_sum_of_numbers_with_a_unit_says_how_to_take_it_off(root, reader):
    save_text(root, "x.csv", "Item;Weight", "a;609.98 kg", "b;12.5 kg", "c;3kg")
    with pytest.raises(ReaderError, match=r"use query_rows: replace\(\) the unit, and CAST"):
        reader.aggregate_rows("x.csv", measures=["sum(Weight)"])
    sql = "SELECT sum(CAST(replace(Weight, 'kg', '') AS DECIMAL)) FROM x"
    assert reader.query_rows(sql, [{"name": "x", "file": "x.csv"}]).data["rows"] == [[625.48]]
