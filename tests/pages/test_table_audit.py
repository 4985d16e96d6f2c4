"""What the page says about a table's sum."""

from dataclasses import replace

import pytest

from fixtures.pdfs import Text, table, write_pdf
from reader.reading import document_tables

HEAD = ["Town", "Rent", "Fees"]
BODY = [["Bern", "410.00", "12.50"], ["Chur", "95.00", "30.00"], ["Sion", "260.00", "7.25"]]
TITLE = Text("Further offices", 14, x=63, y=600)


@pytest.fixture
def summed(root, reader):
    def read(page, column="Rent"):
        file = write_pdf(root / "rents.pdf", [page])
        return reader.aggregate_rows(file=file, sheet="table 1", measures=[f"sum({column})"])

    return read


def line(label, amount, y=450):
    return [Text(label, 9, x=170, y=y), Text(amount, 9, x=310, y=y)]


def test_an_amount_in_the_column_but_in_no_row_is_a_doubt_on_that_column(summed):
    page = [table([HEAD, *BODY]), *line("Depot", "120.00")]
    reply = summed(page)
    assert reply.doubtful
    assert "(120.00); with those, all rows would make 885" in reply.text
    assert not summed(page, "Fees").doubtful


@pytest.mark.parametrize("text", ["3011", "7.70 %", "31.03.2026"])
def test_a_figure_that_is_not_written_like_the_column_s_is_no_doubt(summed, text):
    assert not summed([table([HEAD, *BODY]), *line("Depot", text)]).doubtful


def test_a_total_in_the_table_shows_that_it_is_complete(summed):
    page = [table([HEAD, *BODY, ["Total", "765.00", "49.75"]]), *line("Depot", "120.00")]
    assert not summed(page).doubtful


def test_a_total_far_below_the_table_confirms_it(summed):
    reply = summed([table([HEAD, *BODY]), *line("Net", "765.00"), *line("VAT", "61.95", 438)])
    assert not reply.doubtful
    assert "agrees with the total on page 1" in reply.text


@pytest.mark.parametrize(("label", "doubtful"), [("Total", False), ("Depot", True)])
def test_a_lone_entry_s_amount_again_is_its_total_only_if_it_says_so(summed, label, doubtful):
    assert summed([table([HEAD, BODY[0]]), *line(label, "410.00")]).doubtful == doubtful


@pytest.mark.parametrize(("name", "doubtful"), [("Rent", True), ("Value", False)])
def test_another_table_is_a_doubt_unless_it_names_the_column_otherwise(summed, name, doubtful):
    other = table([["Town", name, "Fees"], *BODY[:2]], top=590)
    reply = summed([table([HEAD, *BODY]), TITLE, other])
    assert reply.doubtful == doubtful
    assert ('sheet=["table 1", "table 2"] stacks them' in reply.text) == doubtful


@pytest.mark.parametrize(("more", "doubtful"), [(["40.00", "805.00"], True), (["40.00"], False)])
def test_a_running_balance_leaves_in_doubt_only_what_is_set_like_an_entry(summed, more, doubtful):
    rows = [
        ["Text", "Credit", "Balance"],
        ["Opening balance", "", "0.00"],
        ["Bern", "410.00", "410.00"],
        ["Chur", "95.00", "505.00"],
        ["Sion", "260.00", "765.00"],
    ]
    assert summed([table(rows), table([["Thun", *more]], top=400)], "Credit").doubtful == doubtful


def test_a_list_that_opens_the_next_page_without_a_header_is_a_doubt(root, reader):
    first, rest = [row[:2] for row in [HEAD, *BODY]], [row[:2] for row in BODY]
    file = write_pdf(root / "rents.pdf", [[table(first)], [TITLE, table(rest, top=590)]])
    reply = reader.aggregate_rows(file=file, sheet="table 1", measures=["sum(Rent)"])
    assert reply.doubtful
    assert "Page 2 has 3 amounts" in reply.text


@pytest.fixture
def as_scan(monkeypatch):
    """Has the page pass for one that OCR read, unsure of one figure."""
    read = document_tables.read_document

    def recognised(*arguments):
        document = read(*arguments)
        pages = [replace(page, state="ocr", unsure=["95.00"]) for page in document.pages]
        return replace(document, pages=pages)

    monkeypatch.setattr(document_tables, "read_document", recognised)


def test_a_sum_of_recognised_figures_is_a_doubt_that_names_the_unsure_ones(summed, as_scan):
    reply = summed([table([HEAD, *BODY])])
    assert reply.doubtful
    assert "no printed total confirms" in reply.text
    assert "OCR is unsure of 95.00 on page 1" in reply.text


def test_a_printed_total_confirms_recognised_figures(summed, as_scan):
    assert not summed([table([HEAD, *BODY, ["Total", "765.00", "49.75"]])]).doubtful


def balance_sheet(*assets):
    liabilities = [["Capital", "500.00"], ["Loans", "265.00"], ["Total liabilities", "765.00"]]
    return [table([["Item", "Rent"], *liabilities, *assets], (60, 260, 340))]


def test_a_sum_over_both_sides_of_a_balance_sheet_is_a_doubt_and_that_of_one_is_none(
    summed, reader
):
    reply = summed(balance_sheet(["Cash", "95.00"], ["Stock", "670.00"], ["Total", "765.00"]))
    assert reply.doubtful
    assert "counts that twice; where _row lt 5 gives one side" in reply.text
    for op in ("lt", "ge"):
        where = [{"column": "_row", "op": op, "value": 5}]
        side = reader.aggregate_rows(
            "rents.pdf", sheet="table 1", measures=["sum(Rent)"], where=where
        )
        assert (side.data["rows"], side.doubtful) == ([[765]], False)


@pytest.mark.parametrize(
    "rest",
    [
        [["Capital", "500.00"], ["Loans", "265.00"], ["Total", "765.00"]],
        [["Cash", "95.00"], ["Stock", "670.00"], ["Total", "765.00"], ["Grand total", "1530.00"]],
    ],
    ids=["the same figures", "added up"],
)
def test_equal_totals_of_two_parts_of_one_list_are_no_doubt(summed, rest):
    reply = summed(balance_sheet(*rest))
    assert (reply.data["rows"], reply.doubtful) == ([[1530]], False)
