"""`doctor`, as a person runs it."""

import json
import shutil
import tomllib

import pytest

from fixtures.mail import eml, encrypted, zipped
from fixtures.pdfs import prose, scan, write_pdf
from fixtures.session import over_stdio


@pytest.fixture
def office(root):
    (root / "stock.csv").write_text("Article,Stock\nA,1\n")
    (root / "plan.dwg").write_bytes(b"AC1027")
    write_pdf(root / "lease.pdf", [prose(1)])
    return root


def test_a_sound_folder_passes_with_its_files_counted(cli, office, state):
    done = cli("doctor", ".")
    assert done.returncode == 0 and "Everything checked will work." in done.stdout
    for line in ("Tables: 1 (1 .csv)", "Documents: 1 (1 .pdf)", "not read: 1 (1 .dwg)", str(state)):
        assert line in done.stdout


def test_each_file_that_will_not_work_is_named_with_its_cause(cli, office, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (office / "empty.xlsx").touch()
    (office / "torn\x1b[2J.pdf").write_bytes(b"%PDF-1.7 torn")
    write_pdf(office / "signed.pdf", [prose(2), [scan("Signed and sealed")]])
    done = cli("doctor", office, office.parent / "gone")
    faults = done.stdout.partition("Will not work:\n")[2].partition("\n\n")[0].splitlines()
    assert done.returncode == 1 and len(faults) == 4 and "\x1b" not in done.stdout
    for said in ("empty.xlsx is empty", "torn", "signed.pdf, pages 2: scanned", "gone"):
        assert any(said in fault for fault in faults)
    assert "OCR: none" in done.stdout


def test_the_files_inside_mails_and_archives_are_checked_too(cli, root):
    archive = encrypted(zipped({"bank.csv": b"A,B\n1,2\n", "plan.dwg": b"AC", "pay.csv": b"A"}))
    (root / "m.eml").write_bytes(eml("Files", "Attached.", {"q1.zip": archive}))
    said = cli("doctor", root).stdout
    assert "Inside mails, archives and PDFs: 3 (" in said and "not read: 1 (1 .dwg)" in said
    assert "- m.eml#attachment=q1.zip#attachment=pay.csv is encrypted" in said


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_scans_are_no_fault_where_tesseract_is_there(cli, root):
    write_pdf(root / "signed.pdf", [[scan("Signed and sealed")]])
    done = cli("doctor", root)
    assert done.returncode == 0 and "Scans: 1 page in signed.pdf" in done.stdout


def test_a_state_folder_that_cannot_be_written_is_named(cli, office, state):
    state.write_text("a file in its place")
    done = cli("doctor", office)
    assert done.returncode == 1 and "--state-dir" in done.stdout.partition("\n\nClaude")[0]


def test_the_configuration_starts_a_server_from_any_folder(cli, office):
    said = cli("doctor", ".").stdout
    codex = tomllib.loads(said[said.index("[mcp_servers") :])["mcp_servers"]["paged-reader"]
    desktop = json.loads(next(line for line in said.splitlines() if "mcpServers" in line))
    assert desktop["mcpServers"]["paged-reader"] == codex
    with over_stdio(*codex["args"], command=[codex["command"]]) as session:
        assert "stock.csv" in session.call("list_files").text
