import docx
import pytest

from fixtures.pdfs import prose

STATEMENT = [
    ["", "2031", "2030", "2029"],
    ["Net sales", "32,765", "31,657", "30,109"],
    ["Goodwill impairment", "", "271"],
    ["Gain on disposals", "(547)", "", "(111)"],
    ["Restructuring", "", "", "12"],
    ["", "32,218", "31,928", "30,010"],
]


def table(rows, top=700, pitch=80, by_column=False):
    cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]

    def draw(canvas):
        canvas.setFont("Helvetica", 9)
        for x, y, cell in sorted(cells) if by_column else cells:
            write = canvas.drawRightString if x else canvas.drawString
            write(240 + pitch * x if x else 60, top - 13 * y, cell)

    return draw


def rows_of(text):
    return [line.split("\t") for line in text.split("\n") if "\t" in line]


@pytest.mark.parametrize("by_column", [False, True])
def test_an_empty_cell_keeps_its_place(read_pdf, by_column):
    assert rows_of(*read_pdf([table(STATEMENT, by_column=by_column)])) == STATEMENT


def test_a_table_does_not_lend_its_columns_to_the_next(read_pdf):
    second = [["Europe", "12"], ["Asia", "7"]]
    [text] = read_pdf([*prose(1, 2), table(STATEMENT, 680), table(second, 500, pitch=240)])
    assert rows_of(text) == STATEMENT + second


def test_figures_parted_by_letter_spacing_alone_stay_apart(read_pdf):
    def row(canvas):
        canvas.drawString(60, 700, "Guam")
        canvas.drawString(200, 700, "30", charSpace=60)

    assert read_pdf([row]) == ["Guam\t3\t0"]


def test_a_merged_cell_in_word_keeps_the_columns_in_place(root, texts):
    document = docx.Document()
    top, bottom = (row.cells for row in document.add_table(2, 3).rows)
    for cell, text in zip(top, ("Item", "Net", "Gross"), strict=True):
        cell.text = text
    bottom[0].merge(bottom[1]).text, bottom[2].text = "Total", "99"
    document.save(root / "a.docx")
    assert texts("a.docx") == ["Item\tNet\tGross\nTotal\t\t99"]
