import io
import random

import pytest
from PIL import Image, ImageChops
from reportlab.lib.utils import ImageReader

from fixtures.pdfs import Text, amend, map_letters, prose, write_pdf
from reader import ReaderError

CLAUSE = [Text("The notice period is four-", y=420), Text("teen months from delivery.", y=406)]


def marked(reply):
    """Where the highlight lies, as shares of the image; None without one."""
    image = Image.open(io.BytesIO(reply.image)).convert("RGB")
    red, _, blue = image.split()
    box = ImageChops.subtract(red, blue).point(lambda value: 255 * (value > 100)).getbbox()
    return box and [edge / side for edge, side in zip(box, image.size * 2, strict=True)]


@pytest.fixture
def lease(root):
    return write_pdf(root / "lease.pdf", [prose(1), [*prose(2), *CLAUSE], ["It then ends."]])


def test_a_page_comes_as_an_image(reader, lease):
    reply = reader.view_page(file=lease, page=2)
    assert Image.open(io.BytesIO(reply.image)).height > 1000
    assert reply.ref.endswith("#page=2")
    assert marked(reply) is None
    assert reader.view_page(file=reply.ref).image == reply.image


def test_a_huge_noisy_page_stays_within_bounds(root, reader):
    def poster(canvas):
        noise = Image.frombytes("RGB", (700, 700), random.Random(1).randbytes(700 * 700 * 3))
        canvas.setPageSize((14_000, 14_000))
        canvas.drawImage(ImageReader(noise), 0, 0, 14_000, 14_000)

    reply = reader.view_page(file=write_pdf(root / "poster.pdf", [[poster]]), page=1)
    assert len(reply.image) <= 700_000
    assert max(Image.open(io.BytesIO(reply.image)).size) <= 1500


def test_a_quote_finds_its_page_and_is_highlighted_where_it_stands(reader, lease):
    reply = reader.view_page(file=lease, quote="Fourteen  months")
    assert reply.ref.endswith("#page=2")
    assert marked(reply) == pytest.approx([0.1, 0.49, 0.29, 0.52], abs=0.015)


def test_the_highlight_turns_with_the_page(root, reader, lease):
    amend(root / lease, lambda pdf: pdf.pages[1].rotate(90))
    reply = reader.view_page(file=lease, quote="fourteen months")
    assert marked(reply) == pytest.approx([0.48, 0.1, 0.51, 0.29], abs=0.015)


def test_the_highlight_does_not_drift_after_characters_that_pdfium_leaves_out(root, reader):
    name = write_pdf(root / "a.pdf", [[*(f"{line} ~~~~~" for line in prose(1)), *CLAUSE]])
    amend(root / name, lambda pdf: map_letters(pdf, 0, "<7E> <7E> <0003>"))
    reply = reader.view_page(file=name, quote="fourteen months")
    assert marked(reply) == pytest.approx([0.1, 0.49, 0.29, 0.52], abs=0.015)


def test_a_row_of_a_table_drawn_by_columns_is_highlighted_whole(root, reader):
    columns = [["11", "12", "13"], ["500", "500", "700"]]
    cells = [
        Text(cell, x=60 + 300 * across, y=420 - 20 * down)
        for across, column in enumerate(columns)
        for down, cell in enumerate(column)
    ]
    reply = reader.view_page(file=write_pdf(root / "a.pdf", [cells]), quote="12 500")
    assert marked(reply) == pytest.approx([0.1, 0.515, 0.635, 0.527], abs=0.008)


def test_a_quote_over_a_page_break_is_highlighted_on_both_pages(reader, lease):
    quote = "months from delivery. It then ends"
    assert "also stands on page 3" in reader.view_page(file=lease, quote=quote).text
    assert all(marked(reader.view_page(file=lease, page=page, quote=quote)) for page in (2, 3))


def test_a_quote_that_is_elsewhere_or_nowhere_is_reported(reader, lease):
    reply = reader.view_page(file=lease, page=1, quote="fourteen months")
    assert marked(reply) is None
    assert "not on page 1" in reply.text
    assert "stands on page 2" in reply.text
    with pytest.raises(ReaderError, match="was not found"):
        reader.view_page(file=lease, quote="fifteen months")


@pytest.mark.parametrize("page", [0, 4])
def test_a_wrong_page_gets_the_valid_range(reader, lease, page):
    with pytest.raises(ReaderError, match="Valid pages are 1-3"):
        reader.view_page(file=lease, page=page)


def test_letters_beyond_western_europes_are_drawn_as_themselves(root, reader):
    for name, letter in zip("abcd", "łđЖΣ", strict=True):
        (root / f"{name}.txt").write_text(letter, encoding="utf-8")
    assert len({reader.view_page(f"{name}.txt").image for name in "abcd"}) == 4


def test_a_text_file_is_drawn_with_its_quote(root, reader):
    (root / "a.md").write_text("# Bail\n\nLe délai est de quatorze mois.\n", encoding="utf-8")
    reply = reader.view_page(file="a.md", quote="quatorze mois")
    assert marked(reply)
    assert Image.open(io.BytesIO(reply.image)).convert("L").getextrema()[0] < 100
