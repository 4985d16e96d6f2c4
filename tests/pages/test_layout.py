import pytest
from pypdf.generic import ArrayObject, BooleanObject, DictionaryObject, NameObject, StreamObject
from reportlab.pdfbase.pdfmetrics import stringWidth

from fixtures.pdfs import Text, amend, map_letters, operators, prose, write_pdf

LEFT = [f"and the left column goes on with line {n}" for n in range(8)]
RIGHT = [f"while the right column holds its line {n}" for n in range(8)]
ROWS = [
    ["03/01/2026", "Anvil Works", "1 250"],
    ["04/01/2026", "Bolt Supply", "980"],
    ["09/01/2026", "Cable Depot", "12 400"],
    ["11/01/2026", "Drill Hire", "75"],
]


def column(lines, x, top=700, size=10):
    return [Text(line, size, x=x, y=top - 14 * n) for n, line in enumerate(lines)]


@pytest.mark.parametrize("order", ["left first", "right first", "across"])
def test_two_columns_read_one_after_the_other_however_they_were_drawn(read_pdf, order):
    left, right = column(LEFT, 60), column(RIGHT, 262)
    drawn = {
        "left first": left + right,
        "right first": right + left,
        "across": [line for pair in zip(left, right, strict=True) for line in pair],
    }[order]
    title = Text("A title that stands above both of the columns of this page", 14, y=740)
    assert read_pdf([title, *drawn])[0].split("\n") == [title.text, *LEFT, *RIGHT]


def test_footnotes_drawn_first_come_after_the_text(read_pdf):
    note = column(["1 See the schedule of repairs."], 60, top=90, size=7)
    [text] = read_pdf(note + column(LEFT, 60) + column(RIGHT, 300))
    assert text.split("\n") == [*LEFT, *RIGHT, note[0].text]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_row_stays_on_one_line_with_its_cells_apart(read_pdf, by_column):
    columns = [column(cells, 60 + 150 * n) for n, cells in enumerate(zip(*ROWS, strict=True))]
    groups = columns if by_column else zip(*columns, strict=True)
    [text] = read_pdf([cell for group in groups for cell in group])
    assert [line.split("\t") for line in text.split("\n")] == ROWS


def test_a_table_of_sentences_is_not_taken_for_columns(read_pdf):
    rows = [f"Repair of roof number {n}\tPaid by the landlord alone" for n in range(6)]
    assert read_pdf(rows)[0].split("\n") == rows


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
def test_rotated_pages_read_in_order(root, texts, shown, drawn):
    def turn(canvas):
        canvas.translate(297, 420)
        canvas.rotate(drawn)
        canvas.translate(-297, -420)

    lines = [*LEFT, "Rent\t1,200\t1,300"]
    write_pdf(root / "turned.pdf", [[turn, *column(lines, 60, top=600)]])
    amend(root / "turned.pdf", lambda pdf: pdf.pages[0].rotate(shown))
    assert texts("turned.pdf") == ["\n".join(lines)]


def test_a_footnote_mark_neither_breaks_its_line_nor_lengthens_a_figure(read_pdf):
    page = [
        Text("The rent is 4500", y=700),
        Text("2", 6, x=133, y=704),
        Text("a month.", x=140, y=700),
    ]
    assert read_pdf(page) == ["The rent is 4500 2 a month."]


def test_a_watermark_does_not_break_into_the_text(read_pdf):
    def watermark(canvas):
        canvas.saveState()
        canvas.rotate(45)
        canvas.drawString(400, 100, "DRAFT COPY")
        canvas.restoreState()

    lines = prose(1, 6)
    assert read_pdf([*lines[:3], watermark, *lines[3:]]) == ["\n".join([*lines, "DRAFT COPY"])]


def test_ligatures_are_spelled_out_and_rare_characters_survive(root, texts):
    write_pdf(root / "marks.pdf", [["The #nal o$er is ~ for the tenant", "Rent\t1,200"]])
    ranges = "<23> <23> <FB01>\n<24> <24> <FB00>\n<7E> <7E> [<D83DDE42>]"
    amend(root / "marks.pdf", lambda pdf: map_letters(pdf, 0, ranges))
    assert texts("marks.pdf") == ["The final offer is 🙂 for the tenant\nRent\t1,200"]


@pytest.mark.parametrize(
    ("lines", "mended"),
    [
        (["Le délai de rési-", "liation est long."], "Le délai de résiliation\nest long."),
        (["It grants a non-", "exclusive licence."], "It grants a non-exclusive\nlicence."),
        (["The sub-tenant pays. Each sub-", "tenant signs."], "Each sub-tenant\nsigns."),
        (["A nonexclusive right is non-", "exclusive for ever."], "is nonexclusive\nfor ever."),
        (["Es gilt für die Ein-", "und Ausfuhr."], "die Ein-\nund Ausfuhr."),
        (["Das Land Baden-", "Württemberg zahlt."], "Baden-Württemberg\nzahlt."),
        (["It covers the years 2024-", "2026 in full."], "2024-\n2026 in full."),
        (["Die Kündi-", "gungs-", "frist"], "Die Kündigungsfrist"),
    ],
)
def test_a_word_broken_at_a_line_end_is_whole_again(read_pdf, lines, mended):
    assert read_pdf(lines)[0].endswith(mended)


def test_a_document_that_breaks_only_at_real_hyphens_keeps_an_unknown_one(read_pdf):
    [text] = read_pdf(["The co-owner and the other co-", "owner hold a sub-", "licence together."])
    assert "sub-licence" in text


def test_filled_fields_stand_by_their_labels_and_comments_follow(read_pdf):
    def form(canvas):
        canvas.acroForm.textfield(
            name="f1", tooltip="Tenant", value="Anvil Works", x=200, y=696, height=16
        )
        canvas.acroForm.checkbox(name="insured", checked=True, x=200, y=646, size=14)
        canvas.acroForm.textfield(name="unused", value="", x=200, y=596, height=16)
        canvas.textAnnotation("Check this with the insurer.", Rect=(400, 650, 420, 670))

    labels = [Text("Name", y=700), Text("Insurance", y=650), Text("Remarks", y=600)]
    assert read_pdf([*labels, form])[0].split("\n") == [
        "Name\tAnvil Works",
        "Insurance",
        "[Field insured: checked]",
        "Remarks",
        "[Comment: Check this with the insurer.]",
    ]


TITLES = ["A. Admission of new members", "B. Yearly fees", "C. Exclusion"]


@pytest.mark.parametrize("drawn", ["last", "first", "in place"])
@pytest.mark.parametrize(("x", "size"), [(40, 7), (530, 7), (40, 10)])
def test_a_title_in_the_margin_goes_with_its_article(root, texts, drawn, x, size):
    articles, titles = [], []
    for n, title in enumerate(TITLES):
        top = 700 - 110 * n
        body = [line[:70] for line in prose(n)]
        articles.append(
            [Text(f"Art. {n + 1}", bold=True, x=150, y=top), *column(body, 150, top - 16)]
        )
        halves = filter(None, (title[:15], title[16:]))
        titles.append(
            [Text(h, size, x=x, y=top - 16 - 1.2 * size * k) for k, h in enumerate(halves)]
        )
    page = {
        "last": articles + titles,
        "first": titles + articles,
        "in place": [
            [own[0], *title, *own[1:]] for own, title in zip(articles, titles, strict=True)
        ],
    }[drawn]
    name = write_pdf(root / "a.pdf", [[text for group in page for text in group]])
    for n, title in enumerate(TITLES):
        [text] = texts(name, section=f"Art. {n + 1}")
        assert (
            text.split()
            == f"Art. {n + 1} {title} {' '.join(t.text for t in articles[n][1:])}".split()
        )


@pytest.mark.parametrize("colon", [":", ""])
def test_labels_drawn_after_their_values_stand_before_them(read_pdf, colon):
    pairs = [("Landlord", "Harbour Estates"), ("Tenant", "Anvil Works"), ("Term", "five years")]
    labels, values = [label + colon for label, _ in pairs], [value for _, value in pairs]
    [text] = read_pdf(column(values, 200) + column(labels, 60))
    assert text.split("\n") == [f"{label}{colon}\t{value}" for label, value in pairs]


def test_two_addresses_side_by_side_are_not_mixed(read_pdf):
    left, right = (
        ["Anvil Works", "4 Dock Road", "8000 Zurich"],
        ["Bolt Supply", "9 Mill Lane", "3000 Bern"],
    )
    assert read_pdf(column(right, 320) + column(left, 60))[0].split("\n") == left + right


def spaced_column(lines, x):
    return [Text(line, x=x, y=700 - 24 * n) for n, line in enumerate(lines)]


def drawn_column_by_column(read_pdf, left, right, place=column):
    """The lines that are read where all of the left column is drawn before the right."""
    return read_pdf(place(left, 60) + place(right, 330))[0].split("\n")


@pytest.mark.parametrize(
    ("labels", "values", "place"),
    [
        (["Landlord:", "Tenant:"], ["Harbour Estates", "Anvil Works"], column),
        (["Landlord", "Tenant"], ["Harbour Estates", "Anvil Works"], spaced_column),
    ],
    ids=["colons", "white space"],
)
def test_a_form_drawn_column_by_column_reads_across(read_pdf, labels, values, place):
    lines = drawn_column_by_column(read_pdf, labels, values, place)
    assert lines == [f"{label}\t{value}" for label, value in zip(labels, values, strict=True)]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (
            ["Signed for and on behalf of Anvil", "In the presence of its two clerks"],
            ["Seal", "Date"],
        ),
        (["Premises", "Term"], ["means the shop and its cellar", "means five years from today"]),
    ],
    ids=["sentences", "definitions"],
)
def test_spaced_lines_side_by_side_are_not_always_a_form(read_pdf, left, right):
    assert drawn_column_by_column(read_pdf, left, right, spaced_column) == left + right


def test_a_figure_drawn_last_stands_beside_its_label(read_pdf):
    [text] = read_pdf([*column(["Deposit", *LEFT], 60), Text("3,600.00", x=330, y=700)])
    assert text.split("\n") == ["Deposit\t3,600.00", *LEFT]


def test_one_colon_does_not_make_a_form_of_two_columns(read_pdf):
    left = ["The tenant agrees:", *LEFT]
    [text] = read_pdf(column(left, 60) + column(RIGHT, 330, top=700 + 14 * (len(RIGHT) - 1)))
    assert sorted(text.split("\n")) == sorted(left + RIGHT)


def test_a_widely_justified_line_is_not_cut_into_cells(read_pdf):
    line = "payable monthly in advance"

    def stretched(canvas):
        canvas.drawString(60, 700, line, wordSpace=14)

    assert read_pdf([stretched]) == [line]


def test_an_amount_close_behind_a_long_text_is_a_cell_of_its_own(read_pdf):
    text = "Repair of the lift in the little building at the foot of the hill, first bill"
    amount = Text("1,250.00", x=60 + stringWidth(text, "Helvetica", 10) + 14, y=700)
    assert read_pdf([Text(text, y=700), amount]) == [f"{text}\t{amount.text}"]


def test_a_bullet_far_from_its_text_makes_no_cell(read_pdf):
    assert read_pdf([Text("•", y=700), Text("Keys", x=100, y=700)]) == ["• Keys"]


def test_a_power_that_is_drawn_last_is_still_raised(read_pdf):
    line = "The limit is 10"
    power = Text("6", 6, x=60 + stringWidth(line, "Helvetica", 10), y=703)
    [text] = read_pdf([Text(line, y=700), *column(LEFT, 60, top=680), power])
    assert text.split("\n")[0] == "The limit is 10^6"


@pytest.mark.parametrize(
    ("left", "right"),
    [("Tenant:", []), ("Rent", [Text("paid", x=400, y=600)])],
    ids=["a form's label", "a row's label"],
)
def test_a_small_label_in_the_margin_is_no_title(read_pdf, left, right):
    body = column([line[:70] for line in prose(1)], 150)
    row = [Text(left, 7, x=40, y=600), Text("Anvil Works", x=150, y=600), *right]
    assert read_pdf(body + row)[0].split("\n")[-1] == "\t".join(cell.text for cell in row)


def test_a_narrow_column_of_small_print_is_no_margin(read_pdf):
    notes = ["Both of the parties have read all these terms", "and they have signed each page"]
    body = [line[:60] for line in prose(1)]
    page = column(body, 60) + column(notes, 380, size=8)
    assert read_pdf(page)[0].split("\n") == body + notes


@pytest.mark.parametrize("late", ["T", "o", "deposit", "."])
def test_what_is_drawn_late_into_a_line_reads_in_its_place(read_pdf, late):
    line = "The deposit is returned within a month."
    before, _, after = line.partition(late)
    x = 60 + stringWidth(before, "Helvetica", 10)
    rest = Text(after, x=x + stringWidth(late, "Helvetica", 10), y=700)
    page = [Text(before, y=700), rest, *column(LEFT[:2], 60, 686), Text(late, x=x, y=700)]
    assert read_pdf(page) == ["\n".join([line, *LEFT[:2]])]


@pytest.mark.parametrize("spacing", [1.5, 2.5, 4])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_letter_spaced_words_are_whole(read_pdf, spacing, one_by_one):
    def title(canvas):
        x = 60
        for part in "Balance Sheet" if one_by_one else ("Balance Shee", "t"):
            canvas.drawString(x, 760, part, charSpace=spacing)
            x += stringWidth(part, "Helvetica", 12) + spacing * len(part)

    assert read_pdf([title, "Plan B is a table of x y z."]) == [
        "Balance Sheet\nPlan B is a table of x y z."
    ]


def test_accents_drawn_apart_join_their_letters(read_pdf):
    lower = r"[(Le d) -111 (\264) 444 (elai d\351j) -111 (`) 444 (a, `code`)] TJ"
    capital = r"0 -14 Td [(E) 500] TJ 2.2 Ts (\264) Tj 0 Ts [-167 (tat)] TJ"
    drawn = operators(f"BT /F1 10 Tf 60 700 Td {lower} {capital} ET")
    assert read_pdf([drawn]) == ["Le délai déjà, `code`\nÉtat"]


@pytest.mark.parametrize("offset", [(0.4, 0), (0.3, 0.3), (0, 0)])
def test_bold_made_by_drawing_twice_reads_once(read_pdf, offset):
    again = column(LEFT, 60 + offset[0], 700 + offset[1])
    word = Text("left column", x=60.3 + stringWidth("and the ", "Helvetica", 10), y=700)
    assert read_pdf([*column(LEFT, 60), *again, word]) == ["\n".join(LEFT)]


@pytest.mark.parametrize(
    ("before", "raised", "after", "read"),
    [
        ("At most 10", "6", " germs", "At most 10^6 germs"),
        ("At most 5 x 10", "-3", " grams", "At most 5 x 10^-3 grams"),
        ("It has 2", "16", " states", "It has 2^16 states"),
        ("It costs 450", "123", " a month", "It costs 450^123 a month"),
        ("The penalty", "7", " is due", "The penalty 7 is due"),
        ("", "2", "450 francs in all", "2) 450 francs in all"),
        ("It covers 80 m", "2", " in all", "It covers 80 m2 in all"),
        ("On the 1", "st", " of May", "On the 1st of May"),
    ],
)
def test_raised_digits_join_no_figure(read_pdf, before, raised, after, read):
    parts = f"({before}) Tj /F1 6 Tf 4 Ts ({raised}) Tj /F1 10 Tf 0 Ts ({after}) Tj"
    assert read_pdf([operators(f"BT /F1 10 Tf 60 700 Td {parts} ET")]) == [read]


def test_a_drop_down_gives_its_label(read_pdf):
    def form(canvas):
        options = [("Monthly", "1"), ("Quarterly", "2")]
        canvas.acroForm.choice(name="Payment", value="2", options=options, x=200, y=696, height=16)

    assert read_pdf([Text("Paid", y=700), form]) == ["Paid\tQuarterly"]


XFA = """<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/">
<template xmlns="http://www.xfa.org/schema/xfa-template/3.3/"><subform name="form">
<field name="pay"><caption><value><text>Payment:</text></value></caption>
<items><text>Monthly</text><text>Quarterly</text></items>
<items save="1"><text>1</text><text>2</text></items></field></subform></template>
<xfa:datasets xmlns:xfa="http://www.xfa.org/schema/xfa-data/1.0/"><xfa:data><form>
<tenant>Anvil Works</tenant><pay>2</pay><empty/><room><area>40</area></room>
<room><area>25</area></room></form></xfa:data></xfa:datasets></xdp:xdp>"""


@pytest.mark.parametrize("whole", [True, False])
def test_an_xfa_form_gives_its_values_or_says_that_it_cannot(root, texts, whole):
    def add_form(pdf):
        packet = StreamObject()
        packet.set_data((XFA if whole else XFA[:-90]).encode())
        form = {NameObject("/XFA"): pdf._add_object(packet), NameObject("/Fields"): ArrayObject()}
        pdf.root_object[NameObject("/AcroForm")] = DictionaryObject(form)
        pdf.root_object[NameObject("/NeedsRendering")] = BooleanObject(True)

    amend(root / write_pdf(root / "a.pdf", [["Please wait..."]]), add_form)
    _, said, *values = texts("a.pdf")[0].split("\n")
    assert ("its values follow" if whole else "XFA values cannot be read") in said
    fields = ["tenant: Anvil Works", "Payment: Quarterly", "room 1.area: 40", "room 2.area: 25"]
    assert values == [f"[Field {field}]" for field in fields if whole]
