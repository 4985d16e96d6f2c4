"""What a PDF's table goes on across, and what it leaves to the page."""

from operator import methodcaller

import pytest

from fixtures.pdfs import Text, table

HEAD = ["Town", "Rent", "Fees"]
BODY = [["Bern", "410.00", "12.50"], ["Chur", "95.00", "30.00"], ["Sion", "260.00", "7.25"]]
SENTENCE = (
    "We thank you for your order, and charge the following for the work that was done in May."
)
LINES = [["1", "Travel", "64.00"], ["2", "Hedges", "91.00"], ["3", "Soil", "13.60"]]
XS = (60, 130, 400)


def cells(y, xs, *texts):
    return [Text(text, 9, x=x, y=y) for x, text in zip(xs, texts, strict=True)]


def spaced(rows, top, pitch, xs=XS):
    return [text for n, row in enumerate(rows) for text in cells(top - n * pitch, xs, *row)]


def entries(found):
    return [row for row in found if row[-1]]


@pytest.mark.parametrize("width", [2, 3])
def test_rows_that_stand_far_apart_are_one_table(printed, width):
    rows = [row[-width:] for row in [["No.", "Work", "Price"], *LINES]]
    page = spaced(rows[:1], 720, 0, XS[-width:]) + spaced(rows[1:], 700, 60, XS[-width:])
    assert printed(page) == [rows]


@pytest.mark.parametrize("before", [1, 2, 3])
def test_a_table_goes_on_across_a_sentence(printed, before):
    rows = [["No.", "Work", "Price"], *LINES, ["4", "Waste", "55.00"]]
    y = 700 - 15 * before
    page = [*spaced(rows[:before], 700, 15), Text(SENTENCE, 9, x=130, y=y - 10)]
    [found] = printed(page + spaced(rows[before:], y - 35, 15))
    assert entries(found) == rows


def test_a_table_does_not_go_on_past_its_total_or_another_header(printed):
    total = ["Total", "765.00", "49.75"]
    first = [table([HEAD, *BODY, total]), Text(SENTENCE, 9, x=63, y=600), table(BODY, top=580)]
    assert printed(first) == [[HEAD, *BODY, total], BODY]
    other = ["Town", "Tax", "Levy"]
    second = [table([HEAD, *BODY]), table([other, *BODY], top=580)]
    assert printed(second) == [[HEAD, *BODY], [other, *BODY]]


def test_the_details_of_a_collective_payment_stay_in_its_text(printed):
    xs = (60, 130, 400, 470)
    head = ["Date", "Text", "Debit", "Balance"]
    rows = [[f"0{n}.03.2026", "Order", "30.00", f"{900 - 30 * n}.00"] for n in (1, 2, 3)]
    details = spaced([["Baker", "10.00"], ["Smith", "20.00"]], 658, 11, (140, 300))
    [found] = printed(spaced([head, *rows[:2]], 700, 15, xs) + details + cells(632, xs, *rows[2]))
    assert found[2][1] == "Order Baker 10.00 Smith 20.00"
    assert [row[2:] for row in found] == [row[2:] for row in [head, *rows]]


@pytest.mark.parametrize("x", [200, 340])
def test_details_under_the_last_entry_are_no_table_of_their_own(printed, x):
    text = "Order to pay the suppliers of March"
    rows = [["Date", "Text", "Debit"], *([f"0{n}.03.2026", text, "60.00"] for n in (1, 2, 3))]
    details = spaced([["Baker", f"{n}0.00"] for n in (1, 2, 3)], 644, 11, (140, x))
    [found] = printed(spaced(rows, 700, 15) + details)
    assert found[:3] == rows[:3]
    assert found[3:] == [[rows[3][0], f"{text} Baker 10.00 Baker 20.00 Baker 30.00", "60.00"]]


def test_digits_that_end_a_wrapped_text_make_no_row(printed):
    rows = [[f"0{n}.03.2026", "Order under the plan, number", f"{n}0.00"] for n in (1, 2, 3)]
    page = spaced([["Date", "Text", "Paid"]], 716, 0) + spaced(rows, 700, 26)
    page += [Text("0042", 9, x=130, y=y) for y in (690, 664, 638)]
    [found] = printed(page)
    assert [row[1] for row in found[1:]] == ["Order under the plan, number 0042"] * 3


def test_a_date_that_is_drawn_with_its_text_is_a_cell(printed):
    page = cells(715, (60, 108, 400, 470), "Day", "Text", "Out", "In")
    for n, x in enumerate((400, 470, 400, 470)):
        page += cells(700 - 30 * n, (60, x), f"0{n + 1}.02.2027 Card", "58.40")
        page += [Text("Mandate W4", 8, x=108, y=689 - 30 * n)]
    [found] = printed(page)
    assert found[2] == ["02.02.2027", "Card Mandate W4", None, "58.40"]
    assert len(found) == 5


def test_a_text_beside_a_table_neither_ends_it_nor_joins_it(printed):
    rows = [["No.", "Work", "Price"], *LINES]
    page = [*spaced(rows, 700, 20, (250, 300, 450)), Text("Ask for our offers", 9, x=40, y=670)]
    assert printed(page) == [rows]


def test_tables_that_share_a_frame_but_not_their_walls_are_two(printed):
    taxes = [["Base", "Rate", "Tax", "Due"], ["765.00", "8.1 %", "61.95", "826.95"]]
    lines = table([HEAD, *BODY], ruled=True)
    below = table(taxes, (60, 130, 200, 300, 420), top=640, ruled=True)
    assert printed([lines, below]) == [[HEAD, *BODY], taxes]


def test_each_column_has_its_own_words_from_a_header_of_ruled_tiers(printed):
    page = [
        *cells(740, (222, 372), "Weekday", "Weekend"),
        *cells(724, (250, 400), "Price per", "Price per"),
        *cells(719, (190, 340), "Base", "Base"),
        *cells(714, (250, 400), "kilometre", "kilometre"),
    ]
    xs = (60, 190, 256, 340, 406)
    body = [[town, "41.50", "18.20", "63.90", "21.40"] for town in ("Bern", "Chur", "Sion")]
    page += spaced([["Town", "EUR", "ct", "EUR", "ct"], *body], 698, 16, xs)
    [found] = printed([*page, *(methodcaller("line", 60, y, 450, y) for y in (735, 709, 693))])
    assert found[0] == ["Town", "Weekday", None, "Weekend", None]
    assert found[1][1:] == ["Base EUR", "Price per kilometre ct"] * 2


@pytest.mark.parametrize("ruled", [False, True])
def test_a_list_in_two_halves_is_one_table(printed, ruled):
    more = [["Biel", "8.00", "1.50"], ["Thun", "61.00", "2.00"]]
    left = table([HEAD, *BODY], (60, 160, 220, 280), ruled=ruled)
    right = table([HEAD, *more], (300, 400, 460, 520), ruled=ruled)
    assert printed([left, right]) == [[HEAD, *BODY, *more]]


def test_two_sides_with_a_total_each_are_not_one_list(printed):
    rows = [HEAD, *BODY, ["Total", "765.00", "49.75"]]
    sides = [table(rows, (x, x + 100, x + 160, x + 220), ruled=True) for x in (60, 300)]
    assert printed(sides) == [rows, rows]


def test_a_table_in_one_column_of_a_page_takes_nothing_of_the_other(printed):
    def column(x, top, count):
        words = "and the supplier keeps all the keys safe"
        return [Text(words, 9, x=x, y=top - 11 * n) for n in range(count)]

    right = []
    for n in range(5):
        right += [Text(f"A1.{n + 1}", 9, x=305, y=770 - 41 * n), *column(343, 770 - 41 * n, 3)]
    grid = table([HEAD, *BODY], (60, 160, 220, 280))
    assert printed([*column(60, 770, 6), grid, *column(60, 620, 6), *right]) == [[HEAD, *BODY]]


@pytest.mark.parametrize("order", [1, -1])
def test_an_invoice_drawn_a_column_at_a_time_keeps_texts_centred_on_their_amounts(printed, order):
    texts = ["Work", *["Care of the boiler, with a", "new filter"] * 3]
    ys = (720, 700, 689, 674, 663, 648, 637)
    left = [Text(text, 9, x=60, y=y) for text, y in zip(texts, ys, strict=True)]
    figures = [["Hours", "Price"], *([str(n), f"{n}4.00"] for n in (1, 2, 3))]
    right = [
        Text(row[at], 9, x=x, y=720 - 25.5 * n)
        for at, x in enumerate((300, 400))
        for n, row in enumerate(figures)
    ]
    first, second = [left, right][::order]
    [found] = printed(first + second)
    assert [row[0] for row in found] == ["Work", *["Care of the boiler, with a new filter"] * 3]
    assert [row[1:] for row in found] == figures
