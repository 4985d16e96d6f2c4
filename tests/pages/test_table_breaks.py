"""Rows of several lines, and rows that a page break cuts."""

from operator import methodcaller

import pytest

from fixtures.pdfs import Text, operators, table, write_pdf

HEAD = ["Date", "Text", "Sum"]
WRAPS = [
    "Payment to the Lakeside Joinery for the new Oak",
    "Windows of the Northern Depot, with Transport and",
    "Fitting",
]


def cells(y, *texts, xs=(60, 130, 400), **looks):
    return [Text(text, 9, x=x, y=y, **looks) for x, text in zip(xs, texts, strict=True) if text]


def entries(count, top=700):
    lines = (cells(top - 14 * n, f"{n + 1:02}.03.2031", "Rent", "5.00") for n in range(count))
    return [cell for line in lines for cell in line]


@pytest.mark.parametrize("level", [0, 0.5, 1], ids=["top", "middle", "bottom"])
def test_a_wrapped_text_is_one_cell_wherever_its_figures_stand(root, rows, level):
    texts = [WRAPS, ["Rent"], WRAPS[1:], WRAPS[1:], ["Fees"], WRAPS, WRAPS[1:], ["Rent"]]
    plain, wrapped, y = cells(700, *HEAD), [], 689
    for n, lines in enumerate(texts, 1):
        plain += cells(y - 11 * level * (len(lines) - 1), f"0{n}.03.2031", "", "15.00")
        wrapped += [Text(line, 9, x=130, y=y - 11 * at) for at, line in enumerate(lines)]
        y -= 11 * len(lines)
    name = write_pdf(root / "a.pdf", [plain + wrapped])  # a spreadsheet draws wrapped cells last
    assert [row[1:3] for row in rows(name)] == [[" ".join(lines), 15] for lines in texts]


def test_the_last_cells_of_a_row_are_no_title_in_the_margin(root, rows):
    xs = (60, 130, 400, 436)
    plain, wrapped = cells(700, *HEAD, "State", xs=xs), []
    for n in range(1, 7):
        plain += cells(700 - 36 * n, f"0{n}.03.2031", "", "115.00", "open", xs=xs)
        wrapped += [Text(WRAPS[at], 9, x=130, y=705.5 - 36 * n - 11 * at) for at in (0, 1)]
    name = write_pdf(root / "a.pdf", [plain + wrapped])
    assert [row[2:4] for row in rows(name)] == [[115, "open"]] * 6


def test_a_cell_may_end_in_a_reference_on_the_next_page(root, rows):
    rest = [Text(text, 9, x=130, y=y) for text, y in (("of the depot,", 740), ("13947", 729))]
    pages = [[*cells(164, *HEAD), *entries(4, 150)], [*rest, *entries(4)]]
    texts = [row[1] for row in rows(write_pdf(root / "a.pdf", pages))]
    assert texts == ["Rent"] * 3 + ["Rent of the depot, 13947"] + ["Rent"] * 4


@pytest.mark.parametrize(("lone", "ends"), [("Northern Depot", True), ("Depots:", False)])
def test_a_first_cell_may_end_on_the_next_page(root, rows, lone, ends):
    head, body = ["Text", "Account", "Sum"], [["Rent of the", "6100", "5.00"]] * 20
    pages = [[table([head, *body], top=420)], [table([head, [lone], *body[:3]])]]
    texts = [row[0] for row in rows(write_pdf(root / "a.pdf", pages))]
    assert (f"Rent of the {lone}" in texts) == ends


@pytest.mark.parametrize("again", ["Total", "Amounts"])
def test_a_word_at_the_top_of_a_page_does_not_end_an_amount(root, rows, again):
    body = [[f"Account {letter}", "5.00"] for letter in "ABCDEFGHIJKLMNOPQRSTUVW"]
    first, second = [["", "Total"], *body[:20]], [["", again], *body[20:]]
    pages = [[table(first, top=420, ruled=True)], [table(second, ruled=True)]]
    found = rows(write_pdf(root / "a.pdf", pages))
    assert [row[1] for row in found if row[0] == "Account T"] == [5]


def test_a_table_goes_on_over_a_page_that_has_only_its_header_and_a_total(root, reader):
    xs = (40, 80, 140, 190, 240, 380, 440, 500)
    names = ["No.", "Paper", "Account", "Date", "Text", "Debit", "Credit", "Balance"]
    head, sums = cells(700, *names, xs=xs, bold=True), ["200.00", "0.00", "200.00"]
    entry = ["7", "A12", "6100", "01.03.2031", "Rent", "5.00", "0.00"]
    lines = [*([*entry, f"{5 * n}.00"] for n in range(1, 41)), ["", "", "", "", "Total", *sums]]
    full = [cell for n, line in enumerate(lines, 1) for cell in cells(700 - 14 * n, *line, xs=xs)]
    total = cells(686, "", "", "", "", "Running total", *sums, xs=xs, bold=True)
    name = write_pdf(root / "a.pdf", [[*head, *full], [*head, *total], [*head, *full]])
    assert [row[2:4] for row in reader.filter_rows(name, sheet="tables").data["rows"]] == [[1, 3]]


def test_a_lone_text_in_a_long_list_is_named(root, reader):
    head, body = ["Text", "Account", "Sum"], [["Rent", "6100", "5.00"]] * 4
    pages = [[table([head, *body, ["Northern Depot"], *body], top=250)], [table([head, *body])]]
    reply = reader.aggregate_rows(write_pdf(root / "a.pdf", pages), sheet="table 1")
    assert "may be parts of wrapped cells: 6." in reply.text


def test_a_shaded_header_needs_no_line_under_it(printed):
    shade = operators("0.8 g 60 696 380 14 re f 0 g")
    lines = [methodcaller("line", x, 710, x, 654) for x in (60, 125, 390, 440)]
    lines += [methodcaller("line", 60, y, 440, y) for y in (710, 682, 668, 654)]
    [found] = printed([shade, *lines, *cells(700, *HEAD), *entries(3, 686)])
    assert found[:2] == [HEAD, ["01.03.2031", "Rent", "5.00"]]


def test_a_sum_names_the_rows_without_a_header_that_follow_its_table(root, reader):
    wider = [["01.04.2031", "Rent", "5.00", "7.00"]] * 3
    first = [*cells(700, *HEAD), *entries(3, 686)]
    name = write_pdf(root / "a.pdf", [first, [Text("Depots", 14), table(wider, top=650)]])
    text = reader.aggregate_rows(name, sheet="table 1", measures=["sum(Sum)"]).text
    assert "Table 2 has similar columns, and may be a part of this one" in text


def test_sums_in_francs_are_right_over_a_page_break(root, reader):
    entry, carried = ["03.03.2031", "Miete", "Fr. 120.50"], ["", "Übertrag", "Fr. 361.50"]
    undated = ["", "Strom", "Fr. 120.50"]
    parts = [HEAD, entry, entry, entry, carried], [HEAD, carried, undated, entry]
    name = write_pdf(root / "a.pdf", [[table(part, (60, 140, 300, 400))] for part in parts])
    reply = reader.aggregate_rows(name, sheet="table 1", measures=["sum(Sum)"])
    assert reply.data["rows"] == [[602.5]]


def test_a_header_of_dates_opens_a_table_of_its_own(root, reader):
    rows = [["Item", "June 30, 2031", "June 30, 2030"], *[["Rent", "5.00", "7.00"]] * 3]
    pages = [
        [table([["Item", "Net", "Gross"], *rows[1:]])],
        [Text("Depots", 14), table(rows, top=650)],
    ]
    reply = reader.read_headers(write_pdf(root / "a.pdf", pages), "table 1")
    assert "Gross" in reply.text and "may be a part of this one" not in reply.text
