"""Where a PDF's table, its header and its cells begin and end."""

from operator import methodcaller

import pytest

from fixtures.pdfs import Text, operators, prose, table, write_pdf

HEAD = ["Town", "Rent", "Fees"]
BODY = [["Bern", "410.00", "12.50"], ["Chur", "95.00", "30.00"], ["Sion", "260.00", "7.25"]]
TERMS = [
    ["Fault", "Meaning", "Response"],
    ["Grave", "The whole system is out of use for\nAll Users", "Within one hour on\nBusiness Days"],
    ["Serious and\nUrgent", "A main function fails for some of the\nNamed Users", "Next day"],
    [
        "Slight",
        "A label or a report is wrong in the\nClient Portal",
        "In the next release of\nAtlas",
    ],
]


def whole(rows):
    return [[" ".join(cell.split()) or None for cell in row] for row in rows]


def rule(y, left=60, right=420):
    return methodcaller("line", left, y, right, y)


def cells(y, xs, *texts):
    return [Text(text, 9, x=x, y=y) for x, text in zip(xs, texts, strict=True)]


def test_two_prices_that_all_but_touch_are_two_cells(printed):
    body = [
        ["Bern", "410.00", "912.50"],
        ["Chur", "195.00", "330.00"],
        ["Sion", "260.00", "107.25"],
    ]
    assert printed([table([HEAD, *body], (60, 260, 340, 372))]) == [[HEAD, *body]]


def test_a_label_and_a_figure_that_letter_spacing_parts_are_two_cells(printed):
    row = "BT /F1 9 Tf 63 659 Td (Chu) Tj 227 Tc 16.5 0 Td (r9) Tj 0 Tc 235 0 Td (5.00) Tj"
    drawn = table([HEAD, BODY[0]]), operators(f"{row} 80 0 Td (30.00) Tj ET")
    assert printed([*drawn, table(BODY[2:], top=655)]) == [[HEAD, *BODY]]


@pytest.mark.parametrize(("name", "found"), [("Staff", True), ("Page", False)])
def test_rising_figures_are_contents_unless_their_header_says_otherwise(printed, name, found):
    rows = [["Office", name], ["Northern", "4"], ["Southern", "9"], ["Western", "12"]]
    assert printed([table(rows)]) == ([rows] if found else [])


def test_a_header_may_stand_well_above_its_rows(printed):
    assert printed([*cells(689, (63, 315, 397), *HEAD), table(BODY, top=655)]) == [[HEAD, *BODY]]


def test_a_grid_takes_the_header_that_stands_over_its_top_line(printed):
    head = ["Town", "Rent\na year", "Fees"]
    page = [Text("Costs of the offices", y=704), table([head]), table(BODY, top=674, ruled=True)]
    assert printed(page) == [whole([head, *BODY])]


@pytest.mark.parametrize(
    "head", [["Town", "Rent\n(1996)", "Fees\n(1997)"], ["Town or\nVillage", *HEAD[1:]]]
)
def test_a_header_reaches_down_to_its_line(printed, head):
    assert printed([table([head, *BODY]), rule(674)]) == [whole([head, *BODY])]


def test_a_header_without_rows_stays_text(root, texts):
    names = [*cells(689, [263], "Rent"), *cells(678, (63, 263), "Town", "Paid in 1997")]
    page = [*names, rule(674), Text("No office was let in these years. " * 3, 9, x=63, y=660)]
    [text] = texts(write_pdf(root / "a.pdf", [page]))
    assert "in 1997" in text and "No office was let" in text


@pytest.mark.parametrize(("size", "head"), [(14, []), (9, [HEAD])])
def test_a_larger_title_or_the_header_again_opens_another_table(printed, size, head):
    page = [table([HEAD, *BODY]), Text("Depots", size, x=63, y=622), table(head + BODY, top=618)]
    assert printed(page) == [[HEAD, *BODY], head + BODY]


def test_names_that_come_again_in_turn_show_the_columns_of_each_group(root, reader):
    rows = [["", "Men", "", "Women", ""], ["Town", "No", "Share", "No", "Share"]]
    rows += [[town, "410", "12.5", "395", "30.0"] for town, *_ in BODY]
    name = write_pdf(root / "a.pdf", [[table(rows, (60, 160, 195, 235, 290, 330))]])
    columns = reader.read_headers(name, "table 1").data["columns"]
    assert [c["name"] for c in columns[1:5]] == ["Men No", "Men Share", "Women No", "Women Share"]


def test_a_name_spans_the_columns_between_which_a_grid_has_no_line(printed):
    rows = [["", "2030", "2031"], *BODY]
    walls = [methodcaller("line", x, 700, x, 625) for x in (60, 260, 420)]
    floors = [rule(700), rule(685, 260), *map(rule, (670, 655, 640, 625))]
    names = cells(689, (63, 320), "Town", "Employed persons")
    assert printed([*names, table(rows, top=685), *walls, *floors]) == [
        whole([["Town", "Employed persons", ""], *rows])
    ]


def test_wrapped_words_make_rows_by_their_spacing(printed):
    assert printed([table(TERMS, (60, 140, 320, 420))]) == [whole(TERMS)]


def test_labels_centred_on_their_wrapped_texts_make_a_table(printed):
    lines = [["Item", "Meaning"]] + [[label, text] for label, text, _ in TERMS[1:]]
    page = [Text("Table 1: Faults", y=715), *cells(700, (60, 200), *lines[0])]
    for n, (label, text) in enumerate(lines[1:]):
        page += [Text(label.replace("\n", " "), 9, y=674.5 - 30 * n)]
        page += [Text(t, 9, x=200, y=680 - 30 * n - 11 * m) for m, t in enumerate(text.split("\n"))]
    assert printed(page) == [whole(lines)]


def test_prose_that_flows_around_a_table_is_no_part_of_it(printed):
    narrow = [" ".join(line.split()[:7]) for line in prose(2, 7)]
    page = [*prose(1, 2), *narrow, *prose(3, 2), table([HEAD, *BODY], (300, 360, 420, 480))]
    assert printed(page) == [[HEAD, *BODY]]


def test_a_first_cell_that_is_drawn_right_after_a_paragraph_stays_in_its_table(printed):
    beside = [Text(line[:40], 9, x=380, y=700 - 12 * n) for n, line in enumerate(prose(2, 9))]
    page = [*[Text(line[:48], y=760 - 12 * n) for n, line in enumerate(prose(1, 6))]]
    page += [table([HEAD, *BODY], (60, 200, 260, 320), top=697), *beside]
    assert printed(page) == [[HEAD, *BODY]]


def test_the_end_of_a_cell_is_no_header_on_the_next_page(root, rows):
    walls = (60, 130, 340, 420)
    first = [["Date", "Text", "Sum"], *[[f"0{n}.03.2031", "Rent of", "5.00"] for n in range(1, 4)]]
    second = [["", "the depot", ""], *[[f"0{n}.03.2031", "Fees", "7.00"] for n in range(4, 7)]]
    name = write_pdf(root / "a.pdf", [[table(first, walls, 150)], [table(second, walls)]])
    assert [row[1] for row in rows(name)] == ["Rent of"] * 2 + ["Rent of the depot"] + ["Fees"] * 3


def test_a_reference_is_no_figure_that_the_next_page_must_repeat(root, rows):
    first = [["Text", "Voucher", "Sum"], *[["Rent", f"INV {n}", "5.00"] for n in (11, 12, 13)]]
    second = [["Fees", "Cash slip", "7.00"]] * 3
    assert len(rows(write_pdf(root / "a.pdf", [[table(first, top=150)], [table(second)]]))) == 6


def test_a_page_s_number_over_the_figures_is_none_of_them(root, rows):
    pages = [
        [*cells(715, (63, 398), "Lake Bank", f"{n} / 2"), table(part, top=top)]
        for n, part, top in ((1, [HEAD, *BODY], 150), (2, BODY, 700))
    ]
    assert [row[0] for row in rows(write_pdf(root / "a.pdf", pages))] == [
        "Bern",
        "Chur",
        "Sion",
    ] * 2


def test_short_labels_and_indented_ones_are_one_column(printed):
    lines = [(63, *HEAD), (63, *BODY[0]), (95, *BODY[1]), (95, *BODY[2])]
    rows = [cells(700 - 15 * n, (x, 260, 340), *texts) for n, (x, *texts) in enumerate(lines)]
    assert printed([cell for row in rows for cell in row]) == [[HEAD, *BODY]]


def test_two_names_part_a_column_whose_cells_are_one_space_apart(printed):
    head = ["Code", "Article", "Price"]
    body = [[f"100200{n}", text, "5.00"] for n, text in enumerate(["Nails", "Glue", "Screws"])]
    page = cells(700, (60, 97.5, 260), *head)
    for n, (code, text, price) in enumerate(body, 1):
        page += cells(700 - 15 * n, (60, 260), f"{code} {text}", price)
    assert printed(page) == [[head, *body]]


def test_spacing_shows_the_rows_where_a_label_s_second_line_looks_like_a_new_one(printed):
    text = "The system is out of use for\nall users of the office, and\nfor more than an hour"
    rows = [TERMS[0], *[[label, text, "Today"] for label in ("Grave", "Severe\nFault", "Slight")]]
    assert printed([table(rows, (60, 140, 320, 420))]) == [whole(rows)]


def test_a_long_label_between_close_rows_does_not_end_the_table(printed):
    label = ["Offices that were let for less than a year, or that were given up since:", "", "", ""]
    body = [[*row, "1.00"] for row in BODY]
    rows = [[*HEAD, "Tax"], *body, label, *body]
    assert printed([table(rows, (60, 140, 220, 300, 500))]) == [whole(rows)]


def test_a_lettered_item_is_no_further_line_of_the_heading_above(printed):
    items = [
        [f"({letter}) {town}", *rest] for letter, (town, *rest) in zip("abc", BODY, strict=True)
    ]
    rows = [HEAD, ["(1) Offices", "", ""], *items]
    assert printed([table(rows)]) == [whole(rows)]


def test_a_text_set_like_a_cell_over_one_line_of_cells_is_no_header(printed):
    line = cells(689, (60, 160, 340), "Discount", "on the goods of March", "5.00")
    assert printed([Text("Granted", 9, x=160, y=700), *line]) == []


@pytest.mark.parametrize(("figure", "found"), [("1,250.00", True), ("12", False)])
def test_rows_of_long_amounts_in_a_drawing_are_a_table_and_no_chart(printed, figure, found):
    shapes = [methodcaller("ellipse", 60 + 20 * n, 560, 480 + 20 * n, 720) for n in range(3)]
    rows = [[*HEAD, "Tax"], *[[town, figure, figure, figure] for town, *_ in BODY]]
    assert printed([*shapes, table(rows)]) == ([rows] if found else [])


@pytest.mark.parametrize("ink", [(0.75, 0.75, 0.75, 1), (1, 0, 0, 0.5)], ids=["grey", "red"])
def test_a_watermark_drawn_as_shapes_hides_no_table(printed, ink):
    def watermark(canvas):
        canvas.saveState()
        canvas.setFillColorRGB(*ink)
        for step in range(8):
            canvas.circle(100 + 50 * step, 400 + 45 * step, 30, stroke=0, fill=1)
        canvas.restoreState()

    lines = [["Work", "Hours", "Sum"], ["Garden", "32", "840.00"], ["Disposal", "1", "109.75"]]
    assert printed([watermark, table(lines)]) == [lines]
