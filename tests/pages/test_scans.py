import os
import shutil
import sys
import threading

import pytest
from PIL import Image
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject
from reportlab.lib.utils import ImageReader

from fixtures.pdfs import Text, amend, map_letters, prose, scan, write_pdf
from reader import ReaderError
from reader.formats.pdf import ocr
from reader.formats.pdf.ocr import tesseract
from reader.reading import documents as reading

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

CLAUSE = "Le délai de résiliation est de quatorze mois."


@pytest.fixture
def mixed(root):
    return write_pdf(root / "mixed.pdf", [prose(1), [scan("Article 9 - Congé", "", CLAUSE)], []])


@pytest.fixture
def go_on(monkeypatch):
    """Recognition is held back until this event is set."""
    event, recognise = threading.Event(), ocr.recognise
    monkeypatch.setattr(reading, "LONG_WAIT", 0.05)
    monkeypatch.setattr(ocr, "recognise", lambda *given: event.wait(60) and recognise(*given))
    return event


def test_a_scan_is_named_in_reads_outlines_and_searches(reader, mixed, without_tesseract):
    read = reader.read_pages(file=mixed).text
    assert "[page 2, scan, not read]" in read
    assert "[page 3, blank]" in read
    assert "installing Tesseract" in read
    assert "1 page is a scan and was not read: 2" in reader.read_outline(file=mixed).text
    assert "scan and was not searched" in reader.search(query="roof", file=mixed).text
    assert "scan" not in reader.read_pages(file=mixed, pages="1").text


def test_a_stamp_does_not_pass_a_scan_off_as_text(root, reader, without_tesseract):
    name = write_pdf(root / "a.pdf", [[scan(CLAUSE), Text("Received 000123", y=20)]])
    [page] = reader.read_pages(file=name).data["pages"]
    assert (page["state"], page["text"]) == ("scan", "Received 000123")


def test_an_emblem_alone_is_a_picture_and_not_a_scan(root, reader):
    def emblem(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (40, 40), "navy")), 200, 400, 200, 200)

    name = write_pdf(root / "a.pdf", [[emblem]])
    assert "[page 1, only a picture, see view_page]" in reader.read_pages(file=name).text


def test_a_picture_behind_text_gets_no_remark(read_pdf):
    def tint(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (40, 40), "ivory")), 50, 620, 460, 120)

    lines = prose(1, 8)
    assert read_pdf([tint, *lines]) == ["\n".join(lines)]


def test_a_small_picture_of_print_is_a_scan(root, reader, without_tesseract):
    def shrunk(canvas):
        canvas.scale(0.7, 0.7)
        scan(CLAUSE)(canvas)

    [page] = reader.read_pages(file=write_pdf(root / "a.pdf", [[shrunk]])).data["pages"]
    assert page["state"] == "scan"


def test_glyph_numbers_that_look_like_letters_are_garbled(root, reader, without_tesseract):
    def forget_the_letters(pdf):
        glyphs = [NameObject(f"/glyph{code}") for code in range(33, 127)]
        differences = ArrayObject([NumberObject(33), *glyphs])
        for font in pdf.pages[0]["/Resources"]["/Font"].values():
            encoding = DictionaryObject({NameObject("/Differences"): differences})
            font.get_object()[NameObject("/Encoding")] = encoding

    name = write_pdf(root / "a.pdf", [["Wkh whqdqw vkdoo nhhs wkh urri lq jrrg rughu"]])
    amend(root / name, forget_the_letters)
    [page] = reader.read_pages(file=name).data["pages"]
    assert page["state"] == "garbled"


@pytest.mark.parametrize("ranges", ["<21> <7E> <E021>", "<61> <7A> <0080>"])
def test_a_garbled_text_layer_is_named_and_not_shown(root, reader, without_tesseract, ranges):
    name = write_pdf(root / "a.pdf", [prose(1), prose(2)])
    amend(root / name, lambda pdf: map_letters(pdf, 1, ranges))
    first, second = reader.read_pages(file=name).data["pages"]
    assert "tenant" in first["text"]
    assert (second["state"], second["text"]) == ("garbled", "")


@needs_tesseract
def test_scans_are_recognised_once_tesseract_is_installed(reader, mixed, monkeypatch, tmp_path):
    with monkeypatch.context() as earlier:
        earlier.setenv("PATH", str(tmp_path))
        assert reader.search(query="quatorze", file=mixed).total == 0
    text = reader.read_pages(file=mixed, section="Article 9").text
    assert "[page 2, OCR]" in text
    assert "est de quatorze mois." in text
    assert "#page=2" in reader.search(query="quatorze", file=mixed).text
    assert "quote highlighted" in reader.view_page(file=mixed, quote="quatorze mois").text


@needs_tesseract
def test_text_pages_are_served_while_scans_are_being_recognised(client, mixed, go_on):
    text = client.call("read_pages", file=mixed).text
    go_on.set()
    assert "kept in good order" in text
    assert "OCR is still recognising 1" in text
    assert "quatorze mois" in client.call("read_pages", file=mixed, pages="2").text


def test_a_page_on_which_tesseract_fails_stays_a_scan(reader, mixed, monkeypatch, tmp_path):
    broken = tesseract.Tesseract(str(tmp_path / "gone"), ("eng",), False)
    monkeypatch.setattr(tesseract, "find_tesseract", lambda: broken)
    assert "was not read: 2. OCR failed there" in reader.read_pages(file=mixed).text


@needs_tesseract
def test_a_scan_whose_only_text_is_the_running_header_is_recognised(root, reader):
    header = Text("Anvil Works lease", 7, y=750)
    pages = [[header, "", *prose(n, 14)] for n in range(9)]
    name = write_pdf(root / "a.pdf", [*pages, [scan("", "", CLAUSE), header]])
    assert "quatorze mois" in reader.read_pages(file=name, pages="10").text


@needs_tesseract
def test_a_folder_search_does_not_wait_out_a_long_recognition(client, mixed, go_on):
    text = client.call("search", query="tenant").text
    go_on.set()
    assert "#page=1" in text
    assert "OCR is still recognising 1" in text


def stand_in(path, script):
    """A program that lists English as Tesseract does, and otherwise runs this script."""
    path.write_text(f'#!/bin/sh\n[ "$1" = --list-langs ] && echo eng && exit\n{script}\n')
    path.chmod(0o755)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_tesseract_in_the_current_folder_is_never_run(monkeypatch, tmp_path, platform):
    for name in ("tesseract", "tesseract.exe"):
        stand_in(tmp_path / name, "")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("PATHEXT", ".EXE")  # as on Windows, where shutil.which goes by it
    monkeypatch.setattr(tesseract, "_ask_languages", str)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", str(tmp_path / "bin")]))
    assert tesseract.find_tesseract() is None
    monkeypatch.setenv("PATH", str(tmp_path))
    assert str(tesseract.find_tesseract()).startswith(str(tmp_path))


@needs_tesseract
@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_tesseract_stopped_from_outside_is_tried_again(reader, mixed, monkeypatch, tmp_path):
    real = shutil.which("tesseract")
    monkeypatch.setenv("PATH", str(tmp_path))
    stand_in(tmp_path / "tesseract", "kill -9 $$")
    with pytest.raises(ReaderError, match="stopped from outside"):
        reader.read_pages(file=mixed)
    stand_in(tmp_path / "tesseract", f'exec "{real}" "$@"')
    assert "quatorze mois" in reader.read_pages(file=mixed).text
