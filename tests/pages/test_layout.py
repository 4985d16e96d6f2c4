import pytest

from fixtures.pdfs import Text, amend, map_letters, prose, write_pdf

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
        "Name",
        "[Field Tenant: Anvil Works]",
        "Insurance",
        "[Field insured: checked]",
        "Remarks",
        "[Comment: Check this with the insurer.]",
    ]
