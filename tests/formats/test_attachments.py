import io

import pytest
from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

from reader import ReaderError


def pdf_saying(text):
    canvas = Canvas(None)
    canvas.drawString(100, 500, text)
    return canvas.getpdfdata()


@pytest.fixture(autouse=True)
def portfolio(root):
    writer = PdfWriter(io.BytesIO(pdf_saying("See the attached files.")))
    writer.add_attachment("Annexe à part.pdf", pdf_saying("The deposit is three months."))
    writer.add_attachment("R&D.csv", b"Item,Cost\nLab,40\nTools,2\n")
    writer.write(root / "deed.pdf")


def test_an_attachment_reads_like_any_file_and_its_reference_reopens_it(reader):
    hit = reader.search("deposit", "deed.pdf#attachment=annexe a part.pdf").data["hits"][0]
    assert reader.verify_quote(hit["ref"], "three months").verified
    assert reader.view_page(hit["ref"]).image
    rows = reader.filter_rows("deed.pdf#attachment=R&D.csv")
    assert reader.filter_rows(f"{rows.ref}&row=3").data["rows"] == [[3, "Tools", 2]]
    assert reader.aggregate_rows(rows.result, measures="sum(Cost)").data["rows"] == [[42]]


def test_a_wrong_name_lists_the_right_ones(reader):
    with pytest.raises(ReaderError, match=r"It has: .*R&D\.csv"):
        reader.read_pages("deed.pdf#attachment=other.pdf")
