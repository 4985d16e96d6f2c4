import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from PIL import Image
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject
from reportlab.lib.utils import ImageReader

from fixtures.pdfs import (
    Text,
    amend,
    map_letters,
    operators,
    prose,
    scan,
    scanned,
    table,
    write_pdf,
)
from fixtures.session import COMMAND
from reader import ReaderError
from reader.formats.pdf.geometry import PageArea
from reader.formats.pdf.ocr import CHOICE, tesseract
from reader.formats.pdf.ocr.engine import ScannedWord
from reader.formats.pdf.ocr.rapid import find_rapid_ocr
from reader.formats.pdf.ocr.recognition import recognise_page
from reader.formats.pdf.ocr.scanned import read_scanned
from reader.pages.compose import compose
from reader.pages.draft import Draft
from reader.reading import documents as reading
from reader.reading import scans
from reader.workspace.jobs import CORES

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
needs_shell = pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
# The extra cannot be installed on every Python, so its tests exist only where it is.
ENGINES = [pytest.param("tesseract", marks=needs_tesseract)]
ENGINES += ["rapidocr"] if find_rapid_ocr() else []

CLAUSE = "Le délai de résiliation est de quatorze mois."


@pytest.fixture
def mixed(root):
    return write_pdf(root / "mixed.pdf", [prose(1), [scan("Article 9 - Congé", "", CLAUSE)], []])


@pytest.fixture
def go_on(monkeypatch):
    """Recognition is held back until this event is set."""
    event, recognise = threading.Event(), scans._attempt
    monkeypatch.setattr(reading, "LONG_WAIT", 0.05)
    monkeypatch.setattr(scans, "_attempt", lambda *given: event.wait(60) and recognise(*given))
    return event


def test_a_scan_is_named_in_reads_outlines_and_searches(reader, mixed, without_tesseract):
    read = reader.read_pages(file=mixed).text
    assert "[page 2, scan, not read]" in read
    assert "[page 3, blank]" in read
    assert "paged-reader[ocr]" in read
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


LEDGER = [f"Materie prime, acquisto merci {n}1.50" for n in range(1, 7)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [(["Wkh whqdqw vkdoo nhhs wkh urri lq jrrg rughu"], "garbled"), (LEDGER, "text")],
)
def test_fonts_without_a_map_are_garbled_unless_they_read_right(
    root, reader, without_tesseract, lines, expected
):
    def forget_the_letters(pdf):
        glyphs = [NameObject(f"/glyph{code}") for code in range(33, 127)]
        differences = ArrayObject([NumberObject(33), *glyphs])
        for font in pdf.pages[0]["/Resources"]["/Font"].values():
            encoding = DictionaryObject({NameObject("/Differences"): differences})
            font.get_object()[NameObject("/Encoding")] = encoding

    name = write_pdf(root / "a.pdf", [lines])
    amend(root / name, forget_the_letters)
    [page] = reader.read_pages(file=name).data["pages"]
    assert page.get("state", "text") == expected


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
    broken = tesseract.Tesseract(str(tmp_path / "gone"), ("eng",))
    monkeypatch.setattr(reading, "find_engine", lambda: broken)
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
@needs_shell
def test_a_tesseract_stopped_from_outside_is_tried_again(reader, mixed, monkeypatch, tmp_path):
    real = shutil.which("tesseract")
    monkeypatch.setenv("PATH", str(tmp_path))
    stand_in(tmp_path / "tesseract", "kill -9 $$")
    with pytest.raises(ReaderError, match="stopped from outside"):
        reader.read_pages(file=mixed)
    stand_in(tmp_path / "tesseract", f'exec "{real}" "$@"')
    assert "quatorze mois" in reader.read_pages(file=mixed).text


@pytest.fixture
def fake_engine(monkeypatch, tmp_path):
    """Installs a stand-in for Tesseract, which runs a script and then gives these words."""

    def install(script, words=(("Rent", 96),)):
        rows = [
            f"5\t1\t1\t1\t1\t{n}\t{300 * n}\t900\t280\t40\t{confidence}\t{word}"
            for n, (word, confidence) in enumerate(words, 1)
        ]
        script = f'PATH="{os.environ["PATH"]}"; {script}'  # a worker may keep an earlier test's
        stand_in(tmp_path / "tesseract", f"{script}\nprintf '%s\\n' '{chr(10).join(rows)}'")
        monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), os.environ["PATH"]]))

    return install


def blank_pages(path, count):
    """A TIFF of small pages, which no other name gives."""
    first, *others = (Image.new("L", (60, 80 + n), 255) for n in range(count))
    first.save(path, save_all=True, append_images=others, description=path.name)
    return path.name


@needs_shell
def test_no_more_pages_are_recognised_at_once_than_there_are_cores(
    root, reader, fake_engine, tmp_path
):
    log = tmp_path / "log"
    fake_engine(f'echo 1 >> "{log}"; sleep 0.3; echo -1 >> "{log}"')
    names = [blank_pages(root / f"{n}.tif", CORES) for n in range(3)]
    with ThreadPoolExecutor(len(names)) as threads:
        assert all("Rent" in reply.text for reply in threads.map(reader.read_pages, names))
    steps = list(map(int, log.read_text().split()))
    assert max(sum(steps[:end]) for end in range(len(steps))) <= CORES


@needs_shell
def test_a_page_that_ran_out_of_time_is_tried_again_later(
    root, reader, fake_engine, monkeypatch, tmp_path
):
    log, name = tmp_path / "log", blank_pages(root / "a.tif", 2)
    fake_engine(f'echo >> "{log}"; mkdir "{tmp_path}/hung" && exec sleep 60')
    monkeypatch.setattr(scans, "PAGE_SECONDS", 4)
    first = reader.read_pages(name).text
    assert (first.count("Rent"), "a later call tries again" in first) == (1, True)
    assert reader.search("Rent", name).total == 1
    later = time.time() + scans.FIRST_PAUSE
    monkeypatch.setattr(scans, "time", SimpleNamespace(time=lambda: later, sleep=time.sleep))
    assert reader.read_pages(name).text.count("Rent") == 2
    assert reader.search("Rent", name).total == 2
    assert all("highlighted" in reader.view_page(name, page, "Rent").text for page in (1, 2))
    assert log.read_text().count("\n") == 3


@needs_shell
@pytest.mark.parametrize("with_workers", [False, True] if sys.platform == "linux" else [False])
def test_no_recognition_outlives_a_program_that_is_killed(
    root, state, fake_engine, tmp_path, with_workers
):
    started = tmp_path / "pid"
    fake_engine(f'echo $$ > "{started}.new"; mv "{started}.new" "{started}"; exec sleep 60')
    name = blank_pages(root / "a.tif", 1)
    with subprocess.Popen([*COMMAND, "--state-dir", str(state), "pages", name], cwd=root) as ours:
        while not started.exists() and ours.poll() is None:
            time.sleep(0.05)
        engine = psutil.Process(int(started.read_text()))
        worker = engine.parent()
        ours.send_signal(signal.SIGSTOP)  # so that it cannot clean up
        if with_workers:
            worker.kill()
        ours.kill()
    for _ in range(200):
        if not is_running(engine):
            break
        time.sleep(0.05)
    assert not is_running(engine)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@needs_shell
def test_figures_of_low_confidence_stay_with_their_page(root, fake_engine):
    fake_engine("", [("Deposit", 96), ("1200.00", 95), ("roof", 40), ("43.00", 41), ("paid", 90)])
    engine = tesseract.find_tesseract()
    recognised = recognise_page(root / blank_pages(root / "a.tif", 1), 1, engine)
    [page] = compose(Draft([recognised.page]), "").pages
    assert page.unsure == ("43.00",)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_tilted_table_upside_down_is_read_and_summed(root, reader, monkeypatch, engine):
    monkeypatch.setenv(CHOICE, engine)
    cells = [["Item", "Amount"], ["Rent", "1245.50"], ["Heating", "310.25"], ["Repairs", "75.10"]]
    name = write_pdf(root / "a.pdf", [[Text(CLAUSE, y=730), table(cells)]])
    scanned(root / name, 183)
    assert "résiliation est de quatorze mois" in reader.read_pages(name).text
    total = reader.aggregate_rows(name, sheet="table 1", measures=["sum(Amount)"])
    assert total.data["rows"] == [[1630.85]]


def test_the_environment_turns_recognition_off_or_is_refused(reader, mixed, monkeypatch):
    monkeypatch.setenv(CHOICE, "Off")
    assert "[page 2, scan, not read]" in reader.read_pages(mixed).text
    monkeypatch.setenv(CHOICE, "other")
    with pytest.raises(ReaderError, match="rapidocr, tesseract or off"):
        reader.read_pages(mixed)


def with_layer(root, layer):
    invisible = operators(f"3 Tr BT /F1 14 Tf 60 740 Td ({layer}) Tj ET")
    return write_pdf(root / "a.pdf", [[scan("Total for the month 48,00 and 7,60"), invisible]])


def test_a_scanner_s_own_text_is_marked_as_ocr(root, reader, without_tesseract):
    name = with_layer(root, "Total for the month 43,00 and 7,60")
    assert "[page 1, OCR]\nTotal for the month 43,00" in reader.read_pages(name).text


@needs_tesseract
def test_a_scanner_s_garbled_text_is_recognised_again(root, reader):
    name = with_layer(root, "T0tal f^r the m0nth 43,OO and 7,6O")
    assert "[page 1, OCR]\nTotal for the month 48,00" in reader.read_pages(name).text


def test_columns_that_an_engine_reads_across_come_one_after_the_other():
    """The two columns are not level, and their lines do not start at quite the same place."""
    lines = [
        (f"{side} line number {'abcdefgh'[n]} goes on", x + n % 3, y + 12 * n)
        for n in range(8)
        for side, x, y in (("left", 50, 100), ("right", 310, 106))
    ]
    words = [
        ScannedWord(text, PageArea(x, y - 8, x + 220, y), y, 10, number, 1)
        for number, (text, x, y) in enumerate(lines)
    ]
    page = read_scanned(words, 842, 0.9)
    assert [line.text for line in page.lines] == sorted(text for text, _, _ in lines)
