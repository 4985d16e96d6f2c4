import io

import pytest
from pypdf import PdfWriter, annotations
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, TextStringObject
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


def test_the_outline_names_every_attachment_in_a_form_that_opens(root, reader):
    writer = PdfWriter(root / "deed.pdf")
    stream = DecodedStreamObject()
    stream.set_data(b"Item,Cost\nPin,7\n")
    held = {NameObject("/F"): writer._add_object(stream)}
    spec = {
        NameObject("/F"): TextStringObject("R&D.csv"),
        NameObject("/EF"): DictionaryObject(held),
    }
    pin = annotations.Text(rect=(50, 50, 70, 70), text="")
    pin[NameObject("/Subtype")] = NameObject("/FileAttachment")
    pin[NameObject("/FS")] = DictionaryObject(spec)
    writer.add_annotation(0, pin)
    writer.write(root / "pinned.pdf")
    outline = reader.read_outline("pinned.pdf")
    files = {one["name"]: one["file"] for one in outline.data["attachments"]}
    assert list(files) == ["Annexe à part.pdf", "R&D.csv", "2_R&D.csv"]
    assert all(file in outline.text for file in files.values())
    assert reader.filter_rows(files["2_R&D.csv"]).data["rows"] == [[2, "Pin", 7]]
    assert "attachments" not in reader.read_outline(files["Annexe à part.pdf"]).data
