import pytest

from fixtures.word import (
    PAGE_BREAK,
    cell,
    drawing,
    paragraph,
    row,
    run,
    settings,
    table,
    write_word,
)
from reader.formats.word.body import read

HEAD = row("Item", "Debit", "Credit")
FEES = table(row("Fee", "CHF"), row("Keys", "20"))


@pytest.fixture
def tables(root):
    def declared(*body):
        write_word(root / "b.docx", *body)
        return [[list(row.cells) for row in rows] for rows in read(root / "b.docx").tables]

    return declared


def test_skipped_and_spanned_columns_keep_each_amount_under_its_header(lines, tables):
    rows = row("640", gridBefore=2), row(cell("Total", gridSpan=2), "9"), row("Rent", "5")
    assert lines(table(HEAD, *rows))[1:] == ["\t\t640", "Total\t\t9", "Rent\t5\t"]
    assert tables(table(HEAD, *rows))[0][1:] == [
        ["", "", "640"],
        ["Total", "", "9"],
        ["Rent", "5", ""],
    ]


def test_the_mark_of_a_note_is_read_but_is_no_part_of_an_amount(lines, tables):
    mark = run("2", vertAlign="superscript")
    fees = table(HEAD, row(cell(paragraph("Per m", mark)), cell(paragraph("450", mark))))
    assert lines(fees)[1] == "Per m²\t450 ²\t"
    assert tables(fees)[0][1] == ["Per m²", "450", ""]


def test_a_sliver_in_the_grid_makes_no_column(lines):
    rows = row(cell("Fee", gridSpan=2), "CHF"), row("Keys", cell("20", gridSpan=2))
    assert lines(table(*rows, widths=(3000, 40, 2000))) == ["Fee\tCHF", "Keys\t20"]


def test_a_label_that_is_merged_down_is_in_each_row_but_an_amount_is_not(lines, tables):
    first = row(cell("Bern", vMerge="restart"), "Rent", cell("CHF 1’200.50", vMerge="restart"))
    second = row(cell(vMerge=True), "Heat", cell(vMerge="continue"))
    assert lines(table(HEAD, first, second))[2] == "\tHeat\t"
    assert tables(table(HEAD, first, second))[0][1:] == [
        ["Bern", "Rent", "CHF 1’200.50"],
        ["Bern", "Heat", ""],
    ]


def test_a_row_of_one_cell_and_a_picture_in_a_cell_belong_to_the_table(tables):
    tick = cell(paragraph(drawing("<a:blip/>", "tick")))
    found = tables(
        table(HEAD, row(cell("Flats", gridSpan=3)), row("", "", ""), row("A", "1", tick))
    )
    assert found[0][1] == ["Flats", "", ""]
    assert found[0][2][2].endswith("Picture: tick]")


def test_a_table_inside_a_table_keeps_its_rows(lines, tables):
    outer = table(HEAD, row("Extras", cell("see", FEES, "only"), "3"), row("Rent", "5", ""))
    assert lines(outer)[1:5] == ["Extras\tsee\t", "Fee\tCHF", "Keys\t20", "\tonly\t3"]
    assert [len(rows) for rows in tables(outer)] == [3, 2]


@pytest.mark.parametrize(
    ("layout", "count"),
    [
        (table(row("A boxed notice"), row("goes on")), 0),
        (table(row("Left", "Right")), 0),
        (table(row(cell("Anvil", "Bern"), cell("Forge", "Zug")), row(cell("a", "b"), "Date")), 0),
        (table(row(cell(FEES))), 1),
        (table(row(cell(FEES), cell(FEES)), row("Notes", cell(FEES))), 3),
    ],
    ids=["frame", "one row", "letterhead", "framed table", "side by side"],
)
def test_a_table_that_only_arranges_the_page_is_no_data(tables, layout, count):
    assert tables(layout) == [[["Fee", "CHF"], ["Keys", "20"]]] * count


@pytest.mark.parametrize("sign", ["header", "rules"])
def test_a_header_row_or_rules_show_that_long_cells_are_data(tables, sign):
    long = cell("One.", "Two.")
    rules = {"tblBorders": settings(insideH="single")} if sign == "rules" else {}
    rows = row(long, long, tblHeader=int(sign == "header")), row(long, long)
    assert len(tables(table(*rows, **rules))) == 1


@pytest.mark.parametrize(("between", "sizes"), [(PAGE_BREAK, [4]), ("", [2, 2]), ("Next", [2, 2])])
def test_a_table_goes_on_over_a_page_break_under_the_same_header(tables, between, sizes):
    assert [len(rows) for rows in tables(FEES, paragraph(between), FEES)] == sizes


def test_a_table_sums_by_its_merged_labels_without_what_is_struck(root, reader):
    amended = cell(paragraph(run("100", strike=True), " 120"))
    rows = (
        row("City", "Item", "CHF"),
        row(cell("Bern", vMerge="restart"), "Rent", "1’200"),
        row(cell(vMerge=True), "Heat", amended),
        row("Zug", "Rent", "900"),
        row(cell("Total", gridSpan=2), "2’220"),
    )
    name = write_word(root / "a.docx", table(*rows))
    reply = reader.aggregate_rows(name, sheet="table 1", group_by=["City"], measures=["sum(CHF)"])
    assert sorted(reply.data["rows"]) == [["Bern", 1320], ["Zug", 900]]
