import pytest

from fixtures.small_tables import cells, save_text, when
from reader import ReaderError


@pytest.fixture
def ask(reader, root):
    file = save_text(
        root,
        "t.csv",
        "Date,Dépôt,Quantité,Prix (CHF),Vide",
        "2025-03-01,Zürich,1,0.1,",
        "2026-03-01,Genève,2,0.2,",
        "2026-03-02,Genève,n/a,0.1,",
        "2026-04-01,Évian,4,,",
        "2026-04-02,,8,0.7,",
    )
    return lambda **arguments: reader.aggregate_rows(file=file, **arguments)


def test_groups_come_in_alphabetical_order_and_are_counted_by_default(ask):
    reply = ask(group_by=["depot"])
    assert reply.data["columns"] == ["Dépôt", "count()"]
    assert reply.data["rows"] == [["Évian", 1], ["Genève", 2], ["Zürich", 1], [None, 1]]


def test_a_measure_is_named_as_it_was_written(ask):
    written = [
        "COUNT(*)",
        "avg(quantite)",
        "sum(Prix (CHF))",
        "count(distinct Dépôt)",
        "min(Dépôt)",
    ]
    reply = ask(measures=[*written, "max(Date) as latest", "sum(Vide)"])
    assert reply.data["columns"] == [*written, "latest", "sum(Vide)"]
    assert reply.data["rows"] == [[5, 3.75, 1.1, 3, "Évian", "2026-04-02", None]]


def test_a_stray_is_counted_and_named_but_never_summed(ask):
    reply = ask(
        where=[when("Dépôt", "eq", "Genève")],
        measures=["sum(Quantité)", "count(Quantité)", "last(Quantité)"],
    )
    assert reply.data["rows"] == [[2, 2, "n/a"]]
    assert '1 cell of another type left out, such as "n/a"' in reply.text
    assert cells(ask(group_by=["Quantité"]), "Quantité") == [1, 2, 4, 8, "n/a"]


def test_having_and_sort_may_spell_a_measure_otherwise_or_bring_their_own(ask):
    reply = ask(
        group_by=["Dépôt"],
        measures=["mean(Quantité)"],
        having=[when("avg( quantite )", "gt", 1)],
        sort=["-count()"],
    )
    assert reply.data["rows"] == [["Genève", 2, 2], ["Évian", 4, 1], [None, 8, 1]]


def test_a_having_that_leaves_nothing_gives_the_nearest_value(ask):
    reply = ask(group_by=["Dépôt"], having=[when("count()", "gt", 5)])
    assert "No group has count() gt 5. Nearest count(): 2." in reply.text


def test_no_matching_row_counts_zero_and_sums_to_nothing(ask):
    reply = ask(where=[when("Date", "eq", "2020")], measures=["count()", "sum(Quantité)"])
    assert reply.data["rows"] == [[0, None]]
    assert "Nearest Date: 2025-03-01" in reply.text


def test_months_of_several_years_are_pointed_out_unless_grouped_by_year_too(ask):
    assert "add Date.year to group_by" in ask(group_by=["Date.month"]).text
    assert "merges" not in ask(group_by=["Date.year", "Date.month"]).text


def test_spellings_that_split_a_group_are_pointed_out(reader, root):
    file = save_text(root, "t.csv", "Ville,n", "Genève,1", "GENEVE,2", "Sion,3")
    reply = reader.aggregate_rows(file=file, group_by=["Ville"])
    assert 'differ only by case or accents: "GENEVE", "Genève"' in reply.text


def test_money_has_no_float_noise(reader, root):
    file = save_text(root, "t.csv", "n,Prix", *["3,0.1", "7,19.95", "1,1000000.07"] * 1000)
    reply = reader.aggregate_rows(
        file=file,
        compute=[{"name": "TTC", "op": "mul", "of": ["n", "Prix", 1.081]}],
        measures=["sum(Prix)", "sum(TTC)", "min(TTC)"],
    )
    assert reply.text.splitlines()[-1] == "1000020120,1081151361.62,0.3243"


def test_a_sum_past_64_bits_does_not_wrap_round(reader, root):
    file = save_text(root, "t.csv", "n,tag", *["900000000000000,x"] * 11_000)
    assert reader.aggregate_rows(file=file, measures=["sum(n)"]).data["rows"] == [[9.9e18]]


def test_total_rows_are_left_out_and_named_even_in_a_second_call(reader, root):
    file = save_text(root, "t.csv", "Article,Montant", "Vis,10", "Clou,5", "Rivet,1", "Total,16")
    for source in (file, reader.filter_rows(file=file, columns=["Montant"]).result):
        reply = reader.aggregate_rows(file=source, measures=["sum(Montant)"])
        assert reply.data["rows"] == [[16]]
        assert "left out: row 5 (Total)" in reply.text


LEDGER = ["2026-01-05,1", "2026-01-05,2", "2026-01-06,3", "2026-01-07,4", "2026-01-07,5"]


@pytest.mark.parametrize("lines", [LEDGER, LEDGER[::-1]], ids=["oldest first", "newest first"])
def test_first_and_last_follow_time_through_ties_whichever_way_the_file_runs(reader, root, lines):
    file = save_text(root, "t.csv", "Date,Solde", *lines)

    def ends(**arguments):
        measures = ["first(Solde)", "last(Solde)"]
        return reader.aggregate_rows(file=file, measures=measures, **arguments).data["rows"][0]

    assert ends(order_by=["Date"]) == [1, 5]
    assert ends(order_by=["-Date"]) == [5, 1]
    assert ends(order_by=["Date"], where=[when("Date", "eq", "2026-01-07")]) == [4, 5]


def test_without_order_by_a_file_that_runs_newest_first_is_pointed_out(reader, root):
    file = save_text(root, "t.csv", "Date,Solde", *LEDGER[::-1])
    reply = reader.aggregate_rows(file=file, measures=["last(Solde)"])
    assert reply.data["rows"] == [[1]]
    assert 'add order_by=["Date"]' in reply.text
    forced = reader.aggregate_rows(file=file, measures=["last(Solde)"], order_by=["Date", "_row"])
    assert forced.data["rows"] == [[4]]


def test_last_skips_empty_cells_and_says_so(ask):
    reply = ask(where=[when("Date", "le", "2026-04-01")], measures=["last(Prix (CHF))"])
    assert reply.data["rows"] == [[0.1]]
    assert "skip 1 empty cell" in reply.text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"measures": ["Quantité"]}, "is not a measure"),
        ({"measures": ["stddev(Quantité)"]}, "count_distinct sum mean"),
        ({"measures": ["sum(Dépôt)"]}, "Dépôt is text"),
        ({"measures": ["sum(Quantité*2)"]}, "compute="),
        ({"measures": ["sum(Qantité)"]}, "Closest: Quantité"),
        ({"measures": ["count() as Dépôt"], "group_by": ["Dépôt"]}, "Two columns"),
        ({"measures": ["sum(Quantité)"], "sort": ["Quantité"]}, r"Closest: sum\(Quantité\)"),
        ({"order_by": ["Date"]}, "use sort"),
    ],
)
def test_a_wrong_aggregate_says_how_to_mend_it(ask, arguments, said):
    with pytest.raises(ReaderError, match=said):
        ask(**arguments)


def test_several_measures_may_come_in_one_string(root, reader):
    file = save_text(root, "t.csv", "item;net (a), gross(b)", "bolt;4", "nut;2")
    assert reader.aggregate_rows(file, measures="count(*), max(item)").data["rows"] == [[2, "nut"]]
    assert reader.aggregate_rows(file, measures="sum(net (a), gross(b))").data["rows"] == [[6]]
