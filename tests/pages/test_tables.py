import random
import shutil
from decimal import Decimal

import docx
import pytest

from fixtures.pdfs import Text, amend, heading, prose, scanned, table, write_pdf
from fixtures.statement import OPENING, Style, write_statement
from reader import ReaderError

COSTS = [
    ["Item", "2031", "2030"],
    ["Rent of the offices\nand of the warehouse", "1,200", "1,150"],
    ["Repairs", "", "75"],
    ["Insurance", "310", "(20)"],
    ["Total", "1,510", "1,205"],
]
PRINTED = [[" ".join(cell.split()) or None for cell in row] for row in COSTS]


@pytest.mark.parametrize("ruled", [False, True])
def test_a_table_is_a_typed_sheet_with_its_totals_set_apart(root, client, rows, ruled):
    title = [*heading("Article 2 Costs"), "Table 4: Running costs", "(in thousands of CHF)"]
    name = write_pdf(root / "a.pdf", [prose(1), [*title, table(COSTS, top=675, ruled=ruled)]])
    assert rows(name, "tables") == [
        [1, 2, 2, "Article 2 Costs", "Table 4: Running costs (in thousands of CHF)", 5, 3]
    ]
    assert rows(name)[:3] == [
        ["Rent of the offices and of the warehouse", 1200, 1150, 2],
        ["Repairs", None, 75, 2],
        ["Insurance", 310, -20, 2],
    ]
    answer = client.call("aggregate_rows", file=name, sheet="Table 1", measures=["sum(2031)"])
    assert answer.text.endswith("\n1510")
    assert 'in CHF, and the table says "(in thousands of CHF)"' in answer.text


@pytest.mark.parametrize("ruled", [False, True])
def test_a_wrapped_cell_is_one_cell_in_the_text_too(read_pdf, ruled):
    [text] = read_pdf([table(COSTS, ruled=ruled)])
    assert text.split("\n")[1:3] == [
        "Rent of the offices and of the warehouse\t1,200\t1,150",
        "Repairs\t\t75",
    ]


def test_a_word_broken_inside_a_cell_is_whole_again(printed):
    cells = [["Posten", "Betrag"], ["Kosten der Kündi-\ngung", "12.50"], ["Miete", "80.00"]]
    assert printed([table(cells, ruled=True)])[0][1] == ["Kosten der Kündigung", "12.50"]


@pytest.mark.parametrize("ruling", ["none", "grid", "columns", "rows", "stripes"])
@pytest.mark.parametrize("seed", range(3))
def test_a_statement_gives_each_transaction_once_in_its_column(root, rows, ruling, seed):
    pick = random.Random(f"{ruling}{seed}")
    either = [pick.random() < 0.5 for _ in range(4)]
    style = Style(ruling, *either[:3], pick.choice((0, 4)), either[3])
    statement = write_statement(root / "a.pdf", (2, 4, 7)[seed], style, seed)
    assert len(rows("a.pdf", "tables")) == 1
    assert [(*row[:4], row[-1]) for row in rows("a.pdf") if row[0]] == [
        (str(t.day), " ".join(t.lines), *[a and float(a) for a in (t.debit, t.credit)], t.page)
        for t in statement.transactions
    ]


@pytest.mark.parametrize("ruling", ["none", "grid"])
def test_a_statement_of_200_pages_adds_up_to_its_closing_balance(root, reader, ruling):
    statement = write_statement(root / "a.pdf", 200, Style(ruling))
    measures = ["count", "sum(Debit)", "sum(Credit)"]
    reply = reader.aggregate_rows(file="a.pdf", sheet="table 1", measures=measures)
    [[count, debits, credits]] = reply.data["rows"]
    assert count == len(statement.transactions)
    assert OPENING - Decimal(str(debits)) + Decimal(str(credits)) == statement.closing


def test_a_page_of_credits_keeps_them_in_their_column_in_the_text(root, texts):
    write_statement(root / "a.pdf", 4, Style(repeats_header=False, carries=False))
    lines = [line.split("\t") for line in texts("a.pdf", pages="3")[0].split("\n") if "\t" in line]
    assert len(lines) > 20
    assert all(len(cells) == 5 and not cells[2] and cells[3] for cells in lines)


def test_repeated_headers_and_carried_sums_come_back_with_header_row_0(root, reader, rows):
    write_statement(root / "a.pdf", 3, Style())
    assert "carry a sum over a page are left out" in reader.read_headers("a.pdf", "table 1").text
    labels = [row[1] for row in rows("a.pdf", header_row=0)]
    kept = [row[1] for row in rows("a.pdf")]
    dropped = ["Carried forward", "Description", "Brought forward"]
    assert [label for label in labels if label not in kept] == ["Description", *dropped * 2]


@pytest.mark.parametrize(
    "labels",
    [
        ("À reporter", "Report"),
        ("Übertrag", "Übertrag"),
        ("A riportare", "Riporto"),
        ("Total continued", "Total continued from previous page"),
    ],
)
def test_sums_are_carried_in_any_language(root, rows, labels):
    head, carried = ["Article", "Prix"], [[label, "30.00"] for label in labels]
    first = table([head, ["Vis", "10.00"], ["Clous", "20.00"], carried[0]])
    name = write_pdf(root / "a.pdf", [[first], [table([head, carried[1], ["Colle", "7.00"]])]])
    assert rows(name) == [["Vis", 10, 1], ["Clous", 20, 1], ["Colle", 7, 2]]


def test_a_row_that_a_page_break_cuts_is_one_row(root, rows):
    first = [["Code", "Text", "Price"], ["A", "Nails", "1.50"], ["B", "Screws for", "2.50"]]
    second = [first[0], ["", "hard wood", ""], ["C", "Glue", "4.00"]]
    name = write_pdf(root / "a.pdf", [[table(part, ruled=True)] for part in (first, second)])
    assert [row[1] for row in rows(name)] == ["Nails", "Screws for hard wood", "Glue"]


def test_tables_under_titles_of_their_own_stay_apart_over_a_page_break(printed):
    pages = [[*heading(f"Costs in {town}"), table(COSTS[:4])] for town in ("Basel", "Bern")]
    assert printed(*pages) == [PRINTED[:4], PRINTED[:4]]


def test_two_tables_side_by_side_or_one_below_the_other_stay_apart(printed):
    small = [["Tax", "Rate"], ["Full", "8.1%"], ["Reduced", "2.6%"]]
    other = [["Levy", "Rate"], *small[1:]]
    page = [table(small, (60, 130, 200), ruled=True), table(other, (300, 380, 450), ruled=True)]
    assert printed([*page, table(COSTS, top=600), table(COSTS, top=495)]) == [
        small,
        other,
        PRINTED,
        PRINTED,
    ]


def test_a_name_over_several_columns_names_each_of_them(root, reader):
    def groups(canvas):
        for name, middle in (("Basel", 280), ("Bern", 440)):
            canvas.drawCentredString(middle, 704, name)
            canvas.line(middle - 70, 701, middle + 78, 701)

    body = [["Item", "2031", "2030", "2031", "2030"]]
    body += [
        [item, *(f"{n * k}.50" for k in range(1, 5))]
        for n, item in enumerate(("Rent", "Heat", "Light"), 3)
    ]
    name = write_pdf(root / "a.pdf", [[table(body, (60, 200, 280, 360, 440, 520)), groups]])
    columns = [column["name"] for column in reader.read_headers(name, "table 1").data["columns"]]
    assert [name.split()[0] + name[-4:] for name in columns[1:-1]] == [
        "Basel2031",
        "Basel2030",
        "Bern2031",
        "Bern2030",
    ]


def test_a_label_merged_down_belongs_to_each_of_its_rows(root, rows):
    def lines(canvas):
        for x in (60, 260, 340, 420):
            canvas.line(x, 700, x, 625)
        for number in range(6):
            canvas.line(260 if number in (2, 4) else 60, 700 - 15 * number, 420, 700 - 15 * number)

    cells = [["Town", "Kind", "Count"], ["Basel", "Flats", "12"], ["", "Shops", "3"]]
    cells += [["Bern", "Flats", "9"], ["", "Shops", "5"]]
    name = write_pdf(root / "a.pdf", [[table(cells), lines]])
    assert [row[0] for row in rows(name)] == ["Basel", "Basel", "Bern", "Bern"]
    assert [row[0] for row in rows(name, header_row=0)] == ["Town", "Basel", None, "Bern", None]


def test_cells_that_nearly_touch_are_parted_by_their_ruling(printed):
    cells = [["Quantity", "Article"], ["1000", "small nails"], ["2000", "large nails"]]
    assert printed([table(cells, (60, 86, 200), ruled=True)])[0][1:] == cells[1:]


def test_dot_leaders_part_cells(printed, read_pdf):
    lines = [
        f"{label} {'.' * 40} {cost}"
        for label, cost in (("Rent", "1,200.00"), ("Heat", "85.10"), ("Light", "40.00"))
    ]
    drawn = [
        lambda c, n=n, line=line: c.drawRightString(400, 700 - 14 * n, line)
        for n, line in enumerate(lines)
    ]
    assert printed(drawn) == [[["Rent", "1,200.00"], ["Heat", "85.10"], ["Light", "40.00"]]]
    assert read_pdf(["Preamble . . . . . . . . . . . . 3", "Signed at ........ today"]) == [
        "Preamble …\t3\nSigned at ........ today"
    ]


def test_a_note_s_mark_is_no_part_of_a_cell_s_figure(root, rows):
    name = write_pdf(root / "a.pdf", [[table(COSTS), Text("2", 5, x=337, y=636)]])
    assert rows(name)[2][:2] == ["Insurance", 310]


def test_prose_lists_contents_and_signatures_are_no_tables(printed):
    listed = [
        Text(f"({letter})\t{line[:40]}") for letter, line in zip("abcd", prose(2), strict=True)
    ]
    contents = [
        f"Chapter on the {thing}\t{3 * n + 2}"
        for n, thing in enumerate(("roof", "lift", "drains", "fence"))
    ]
    signed = [
        "By: A. Tenant\tBy: A. Landlord",
        "Title: Owner\tTitle: Agent",
        "Date: today\tDate: today",
    ]
    columns = [
        Text(line[:45], x=x, y=700 - 14 * n)
        for n, line in enumerate(prose(3, 9))
        for x in (60, 320)
    ]
    assert printed(prose(1, 9), listed, contents, signed, columns) == []


def test_a_table_beside_a_column_of_prose_takes_none_of_it(printed):
    column = [Text(line[:44], y=700 - 12 * n) for n, line in enumerate(prose(1, 10))]
    assert printed([*column, table(COSTS, (300, 420, 480, 540))]) == [PRINTED]


def test_word_and_markdown_tables_are_sheets(root, rows):
    cells = [["Item", "Cost"], ["Rent", "1200"], ["Repairs", "75"]]
    document = docx.Document()
    document.add_heading("Costs")
    for row, texts in zip(document.add_table(3, 2).rows, cells, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.save(root / "a.docx")
    lines = [f"| {' | '.join(row)} |" for row in (cells[0], ["---", "--:"], *cells[1:])]
    (root / "a.md").write_text("\n".join(["# Costs", "", *lines]))
    for name in ("a.docx", "a.md"):
        assert rows(name, "tables") == [[1, 1, 1, "Costs", "Costs", 3, 2]]
        assert rows(name) == [["Rent", 1200, 1], ["Repairs", 75, 1]]


def test_sql_and_globs_take_documents_tables(root, reader):
    for name in ("a.pdf", "b.pdf"):
        write_pdf(root / name, [[table(COSTS)]])
    tables = [{"name": "costs", "file": "*.pdf", "sheet": "table 1"}]
    reply = reader.query_rows(sql='SELECT sum("2031"), max(_page) FROM costs', tables=tables)
    assert reply.data["rows"] == [[3020, 1]]


def test_a_table_that_is_not_there_is_refused_with_the_way_on(root, reader):
    name = write_pdf(root / "a.pdf", [[table(COSTS)]])
    with pytest.raises(ReaderError, match=r'has no table 2\. It has 1 table: sheet="tables" lists'):
        reader.filter_rows(name, sheet="table 2")
    with pytest.raises(ReaderError, match='are for its tables, like sheet="table 1"'):
        reader.filter_rows(name, sheet="tables", header_row=0)
    assert 'sheet="table 1" reads it' in reader.filter_rows(name).text


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
@pytest.mark.parametrize(("ruled", "turn"), [(False, 0), (True, 0), (False, 90)])
def test_a_scanned_table_is_a_sheet_that_says_it_comes_from_ocr(root, reader, rows, ruled, turn):
    cells = [["Item", "Amount", "Balance"]]
    cells += [
        [f"Payment for the {thing}", f"{n}45.50", f"{n}870.25"]
        for n, thing in enumerate(
            ("roof", "cellar\nand the boiler", "garden", "stairs", "windows", "drains"), 1
        )
    ]
    name = write_pdf(root / "a.pdf", [[*prose(1, 6), table(cells, top=600, ruled=ruled)]])
    scanned(root / name, 0.8)
    amend(root / name, lambda pdf: pdf.pages[0].rotate(turn))
    assert rows(name) == [[" ".join(a.split()), float(b), float(c), 1] for a, b, c in cells[1:]]
    assert "read by OCR" in reader.read_headers(name, "table 1").text


def test_a_table_next_to_an_unread_page_may_go_on_there(root, reader, without_tesseract):
    write_pdf(root / "b.pdf", [[table(COSTS)]])
    scanned(root / "b.pdf")
    name = write_pdf(root / "a.pdf", [[table(COSTS[:4])]])
    amend(root / name, lambda pdf: pdf.append(root / "b.pdf"))
    assert (
        "may go on in page 2, which was not read" in reader.filter_rows(name, sheet="table 1").text
    )


def test_no_word_is_lost_or_doubled_however_a_page_is_strewn(root, texts):
    pick, pages, words = random.Random(7), [], []
    for _ in range(60):
        xs, ys = (
            sorted(pick.sample(range(a, b, step), pick.randint(2, 7)))
            for a, b, step in ((40, 520, 60), (400, 740, 13))
        )
        kinds = ("w{}x", "{}.50", "Name{}x", "({})")
        cells = [
            Text(
                pick.choice(kinds).format(len(words) * 100 + 1000 + 7 * i + j),
                pick.choice((7, 9, 9)),
                pick.random() < 0.1,
                x + pick.choice((0, 0, 9)),
                y,
            )
            for i, y in enumerate(ys)
            for j, x in enumerate(xs)
            if pick.random() < 0.75
        ]
        words.append(sorted(text.text for text in cells))
        lines = [lambda c, x=x, ys=ys: c.line(x - 3, ys[0] - 4, x - 3, ys[-1] + 9) for x in xs]
        lines += [lambda c, y=y, xs=xs: c.line(xs[0] - 3, y - 4, 570, y - 4) for y in ys]
        if pick.random() < 0.5:
            pick.shuffle(cells)
        pages.append([*cells, *pick.sample(lines, pick.randint(0, len(lines)))])
    name = write_pdf(root / "a.pdf", pages)
    assert [sorted(texts(name, pages=str(n))[0].split()) for n in range(1, 61)] == words


def test_an_entry_that_is_named_like_a_carried_sum_stays(root, rows):
    head = ["Datum", "Text", "Betrag", "Saldo"]
    first = [
        head,
        ["03.01.2031", "Miete", "10.00", "90.00"],
        ["04.01.2031", "Übertrag", "20.00", "70.00"],
    ]
    second = [head, ["", "Übertrag", "", "70.00"], ["05.01.2031", "Strom", "5.00", "65.00"]]
    name = write_pdf(
        root / "a.pdf", [[table(part, (60, 140, 300, 380, 460))] for part in (first, second)]
    )
    assert [row[1] for row in rows(name)] == ["Miete", "Übertrag", "Strom"]


def test_parts_that_are_not_joined_say_that_they_may_be_one_table(root, reader):
    cells = [["Item", "Net", "Gross"], ["Rent", "10.00", "11.00"], ["Heat", "20.00", "22.00"]]
    name = write_pdf(root / "a.pdf", [[f"Account {n}", table(cells)] for n in (4711, 4712)])
    both = ["table 1", "table 2"]
    assert (
        'sheet=["table 1", "table 2"] stacks them' in reader.filter_rows(name, sheet=both[0]).text
    )
    assert reader.aggregate_rows(name, sheet=both, measures=["sum(Net)"]).data["rows"] == [[60]]


def test_a_line_printer_s_table_keeps_its_header_over_a_typed_rule(printed):
    cells = [["DATE", "TEXT", "DEBIT", "CREDIT"]]
    cells += [
        [f"2031-01-1{n}", "Rent", *(("12.50", None), (None, "7.00"))[n % 2]] for n in range(4)
    ]
    lines = [f"{a:<14}{b:<20}{c or '':>10}{d or '':>10}" for a, b, c, d in cells]
    lines.insert(1, "-" * 54)

    def draw(canvas):
        canvas.setFont("Courier", 9)
        for number, line in enumerate(lines):
            canvas.drawString(60, 700 - 11 * number, line)

    assert printed([draw]) == [cells]


@pytest.mark.parametrize("count", [2, 3])
def test_figures_centred_on_a_wrapped_cell_take_all_its_lines(printed, count):
    texts = [
        ["Oak boards"],
        ["Skirting of solid wood with", "Mitred corners and", "Hidden nails"][:count],
    ] * 2
    page, y = [Text("Item\tCount\tPrice", bold=True, y=720)], 700
    for lines in texts:
        page += [Text(line, y=y - 12 * n) for n, line in enumerate(lines)]
        page += [Text("\t48\t64.50", y=y - 6 * (len(lines) - 1))]
        y -= 12 * len(lines) + 8
    assert printed(page)[0][1:] == [[" ".join(lines), "48", "64.50"] for lines in texts]


def test_shaded_rows_with_narrow_cells_are_neither_a_grid_nor_a_chart(read_pdf):
    def stripes(canvas):
        canvas.setFillColorRGB(0.8, 0.93, 1)
        for y in (659, 629):
            for left, width in ((60, 198), (258, 2), (260, 78), (338, 2), (340, 80)):
                canvas.rect(left, y, width, 26 if y == 659 else 15, stroke=0, fill=1)
        canvas.setFillGray(0)

    assert read_pdf([stripes, table(COSTS)]) == read_pdf([table(COSTS)])


def test_a_running_header_is_not_the_header_of_a_table_that_goes_on(root, rows):
    header = Text("Anvil Works\t\tInvoice 17", y=725)
    parts = [COSTS[:3], [["Heat", "10", "20"], ["Light", "30", "40"], ["Water", "50", "60"]]]
    name = write_pdf(root / "a.pdf", [[header, table(part)] for part in parts])
    assert [row[-1] for row in rows(name)] == [1, 1, 2, 2, 2]


@pytest.mark.parametrize("ruled", [False, True])
def test_a_date_that_all_but_touches_the_next_cell_is_a_cell(printed, ruled):
    cells = [
        ["Date", "Text", "Sum"],
        *([f"2031-01-1{n}", "Rent of the month", "12.50"] for n in range(3)),
    ]
    assert printed([table(cells, (60, 108, 240, 300), ruled=ruled)]) == [cells]
