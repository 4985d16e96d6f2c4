import polars as pl
import pytest

from fixtures.small_tables import save_text
from reader.sheets.labels import is_label, may_be_label


@pytest.fixture
def total(root, reader):
    """The sum of the column `n` in a table of these lines."""

    def add(lines):
        file = save_text(root, "t.csv", *lines.split("/"))
        return reader.aggregate_rows(file=file, measures=["sum(n)"]).data["rows"][0][0]

    return add


@pytest.mark.parametrize(
    "label",
    [
        "Total",
        "TOTAL GÉNÉRAL",
        "Summe",
        "Insgesamt",
        "Totale",
        "Ensemble",
        "Total mars",
        "Sum:",
        "",
    ],
)
def test_a_last_total_is_not_summed_in(total, label):
    assert total(f"item,n/bolt,10/nut,25/pin,7/{label},42") == 42


@pytest.mark.parametrize(
    "lines",
    [
        "item,n/Total,42/bolt,10/nut,25/pin,7",
        "item,n/bolt,10/nut,20/Sous-total,30/pin,7/rod,5/Sous-total,12/Total,42",
        "depot,item,n/A,bolt,10/A,nut,25/A Total,,35/B,pin,7/B Total,,7/Grand Total,,42",
        "depot,item,n/A,bolt,10/A,nut,20/A,Total,30/B,pin,7/B,rod,5/B,Total,12",
        "day,item,n/2026-03-01,bolt,10/2026-03-02,nut,32/Total,,99",
        "day,item,n/,Solde initial,500/2026-03-01,bolt,10/2026-03-02,nut,32/,Solde final,542",
        "item,n,share/bolt,10,0.2/nut,32,0.8/Total,42,1//Source: depot",
        "area,n,a,b/,2025,,/A,10,1,5/B,20,2,3/,2026,,/A,7,4,1/B,5,9,2",
        "area,n,a,b/Suisse,42,400,1000/A,10,100,100/B,20,150,200/C,7,50,300/D,5,100,400",
    ],
)
def test_totals_are_found_wherever_they_stand(total, lines):
    assert total(lines) == 42


@pytest.mark.parametrize(
    "lines",
    [
        "item,n/bolt,10/nut,25/Total Station,7",
        "code,item,n/A1,bolt,10/A2,Total Station,25/A3,pin,7",
        "supplier,n/Alpha,10/Beta,7/Total,25",
        "day,who,city,n/2026-03-01,Alpha,Bern,10/2026-03-02,Beta,Sion,7/2026-03-03,Total,Lyon,25",
        "day,supplier,n/2026-03-01,Alpha,10/2026-03-02,Beta,11/2026-03-03,Total,21",
        "code,item,n/A1,bolt,10/A2,nut,11/A3,Total Station,21",
        "département,n/Ain,10/Somme,25/Var,7",
        "item,n/bolt,10/nut,11/pin,21",
    ],
)
def test_a_name_or_a_coincidence_makes_no_total(total, lines):
    assert total(lines) == 42


def test_regions_whose_districts_make_up_the_table_are_totals(total):
    assert (
        total("area,n,b/West,600,300/A,400,200/B,200,100/East,400,210/C,300,160/D,100,50") == 1000
    )


def test_regions_that_add_up_in_three_columns_are_totals_at_every_level(total):
    west = "West,600,310,900/A,400,200,350/B,200,110,550"
    east = "East,400,210,700/C,300,160,250/D,100,50,450"
    assert total(f"area,n,a,b/Mainland,1000,520,1600/{west}/{east}/Island,42,7,9") == 1042


def test_columns_that_are_multiples_of_each_other_make_no_subtotal(total):
    rows = "/".join(f"r{k},{100 * k},{200 * k},{300 * k}" for k in range(1, 9))
    assert total(f"item,n,a,b/{rows}") == 3600


def test_a_total_that_cannot_be_told_from_data_is_a_doubt(summed):
    result = summed("sex;area;n|Men;A;4.5|Total;A;4.1|Women;A;3.8")
    assert result.reply.doubtful
    assert "count as data: row 3 (Total)" in result.notes


@pytest.mark.parametrize(("costs", "sign"), [(1, -1), (-1, 1)])
def test_a_profit_under_two_totals_is_not_summed_in(total, costs, sign):
    sales = "sales,900/fees,100/Total income,1000"
    spent = f"rent,{costs * 250}/wages,{costs * 450}/Total costs,{costs * 700}"
    assert total(f"item,n/{sales}/{spent}/Profit,{1000 + sign * costs * 700}") == 1000 + costs * 700


def test_a_part_and_a_rate_under_a_total_are_no_doubts(summed):
    shares = summed("kind;n|Total;100.0|Rail;38.5|of which night;2.5|Road;61.5")
    rates = summed("age;n|Young;18.2|Middle;6.9|Old;4.8|Total;7.4")
    assert (shares.added, shares.reply.doubtful, rates.reply.doubtful) == (100, False, False)


@pytest.mark.parametrize("label", ["Year to date", "Carried down", "Montant HT", "ERÖFFNUNG"])
def test_the_quick_searches_for_labels_follow_the_vocabulary(label):
    cells = pl.DataFrame({"text": [label, "Bolts and nuts"]})
    assert cells.select(may_be_label(pl.col("text")))["text"].to_list() == [True, False]
    assert is_label(label, "total", "balance")
