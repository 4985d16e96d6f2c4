"""`verify_quote` with `save_as="pdf"`, looked at as its reader would."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import ImageChops
from pypdf import PdfReader
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from fixtures import word
from fixtures.pdfs import Text, amend, prose, scan, write_pdf

RENT = "The rent is CHF 2'400 a month."


@pytest.fixture
def lease(root):
    pages = [prose(1), [*prose(2), Text(RENT, y=421), Text("It is paid", y=90)], ["in advance."]]
    return write_pdf(root / "lease.pdf", pages)


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def highlighted(path, index):
    """Where a page is yellow, as shares of its size, and whether any ink lies there."""
    with closing(pdfium.PdfDocument(Path(path).read_bytes())) as pdf:
        image = pdf[index].render(scale=2).to_pil().convert("RGB")
    red, _, blue = image.split()
    if not (box := ImageChops.subtract(red, blue).point(lambda v: 255 * (v > 150)).getbbox()):
        return None
    assert red.crop(box).getextrema()[0] < 100
    return pytest.approx([a / b for a, b in zip(box, image.size * 2, strict=True)], abs=0.02)


def test_a_cover_of_all_verdicts_comes_before_each_cited_page_once(client, lease):
    quotes = [RENT, "The rent is CHF 2'500 a month.", "It is paid in advance"]
    items = [*({"quote": quote} for quote in quotes), {"file": "gone.pdf", "quote": "Anything"}]
    answer = client.call("verify_quote", file=lease, quotes=items, save_as="pdf")
    cover, second, third = texts(answer.meta["spillPath"])
    assert "2 of 4 quotes verified" in answer.text and "2 of 4 quotes verified" in cover
    for words in [*quotes, "1. Verified", "2. NOT verified", "4. NOT checked", "See page 2-3"]:
        assert words in cover
    assert "#page=2 Highlighted: quote 1, 3. NOT verified: quote 2." in second and RENT in second
    assert "#page=3 Highlighted: quote 3." in third


@pytest.mark.parametrize(
    ("degrees", "box"), [(0, [0.1, 0.51, 0.35, 0.52]), (90, [0.5, 0.16, 0.51, 0.38])]
)
def test_the_highlight_lies_on_the_quote(root, reader, lease, degrees, box):
    amend(root / lease, lambda pdf: pdf.pages[1].rotate(degrees))
    assert highlighted(reader.verify_quote(lease, RENT, save_as="pdf").spill_path, 1) == box


def test_a_false_quote_shows_its_nearest_page_without_a_highlight(reader, lease):
    reply = reader.verify_quote(lease, "The rent is CHF 2'500 a month.", save_as="pdf")
    assert reply.verified is False and highlighted(reply.spill_path, 1) is None


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scan_is_highlighted(root, reader):
    name = write_pdf(root / "scan.pdf", [[scan("Lease of the second floor", "Pets are allowed")]])
    path = reader.verify_quote(name, "Pets are allowed", save_as="pdf").spill_path
    assert highlighted(path, 1) == [0.12, 0.16, 0.29, 0.18]


def test_a_word_files_part_is_typeset_and_any_text_stays_text(root, reader):
    quote = "Wałęsa, Dvořák, Đorđević, Işık Çağlar, Țepeș, Ђорђе, Σοφία) Tj ET (pay \\ „5 €“ 中"
    name = word.write_word(root / "a.docx", word.paragraph("Terms"), word.paragraph(f"{quote}."))
    path = reader.verify_quote(name, quote, save_as="pdf").spill_path
    cover, part = texts(path)
    assert all(quote.replace("中", "<U+4E2D>") in text for text in (cover, part))
    assert "Unicode number" in cover and quote in PdfReader(path).outline[0].title
    assert highlighted(path, 1) is not None


def test_nothing_of_a_source_comes_along_but_the_look_of_the_cited_page(root, reader, lease):
    def arm(pdf):
        script = {"/S": NameObject("/JavaScript"), "/JS": TextStringObject("app.alert(1)")}
        action = DictionaryObject({NameObject(key): value for key, value in script.items()})
        pdf.pages[1][NameObject("/AA")] = DictionaryObject({NameObject("/O"): action})
        pdf.root_object[NameObject("/OpenAction")] = action
        pdf.add_attachment("salaries.txt", b"secret")

    amend(root / lease, arm)
    path = reader.verify_quote(lease, RENT, save_as="pdf").spill_path
    written = Path(path).read_bytes()
    assert not re.search(rb"/JavaScript|/AA\b|/OpenAction|/Embedded", written)
    assert prose(1)[0] not in " ".join(texts(path))


def test_the_cover_of_many_quotes_points_past_its_own_pages(cli, root, reader, lease):
    path = reader.verify_quote(lease, quotes=[{"quote": RENT}] * 25, save_as="pdf").spill_path
    *cover, page = texts(path)
    assert len(cover) > 1 and " ".join(cover).count(f"See page {len(cover) + 1} ") == 25
    assert RENT in page
    assert ".pdf" in cli("verify", lease, RENT, "--save-as", "pdf").stdout.split("spill")[1]
