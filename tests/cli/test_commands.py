import json
import os
import shlex
import subprocess
import sys

import polars as pl
import pytest

from fixtures.mail import zipped
from fixtures.session import COMMAND

TABLE = (
    "Stock au 31 mars\n\nArticle;Dépôt;Qté;Prix\n"
    "Vis;Genève;4;1,5\n=Clou;Sion;0;2\nAxe;Sion;12;n/a\n"
)


@pytest.fixture(autouse=True)
def files(root):
    (root / "t.csv").write_text(TABLE, encoding="utf-8")
    (root / "d.md").write_text("# Durée\n\nLe délai est de six mois.\n", encoding="utf-8")


def test_all_rows_print_as_json_lines_with_the_files_own_columns(cli, samples):
    ran = cli("rows", samples / "stock.csv", "--all", "--format", "jsonl")
    rows = [json.loads(line) for line in ran.stdout.splitlines()]
    header = (samples / "stock.csv").read_text("utf-8-sig").split("\n")[0]
    assert len(rows) == 50_000 and ",".join(rows[0]) == header
    assert "50,000 rows" in ran.stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("files *.md", "d.md (document"),
        ("headers t.csv", "Qté: integer"),
        ("rows t.csv --where qte gt 0 --sort -Qté --columns Article,Qté", "6,Axe,12\n4,Vis,4"),
        ("rows --limit 1 t.csv --compute V mul Qté 2 --format csv", "Vis,Genève,4,1.5,8"),
        ("aggregate t.csv --group-by Dépôt --measures sum(Qté),count()", "Sion,12,2"),
        ("outline d.md", "Durée"),
        ("pages d.md 1", "six mois"),
        ("pages d.md --all --format json", '"page":1'),
        ("search d.md delai", "#page=1"),
        ("search delai --all", "#page=1"),
        ("verify d.md 'six mois'", "#page=1"),
    ],
)
def test_each_command_runs_its_tool(cli, words, expected):
    ran = cli(*shlex.split(words))
    assert ran.returncode == 0 and expected in ran.stdout, ran.stdout + ran.stderr


def test_the_exit_status_tells_a_false_quote_from_an_error(cli):
    assert cli("verify", "d.md", "Le délai est de dix mois").returncode == 1
    ran = cli("rows", "t.csv", "--columns", "Artikel")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "Article" in ran.stderr and "Traceback" not in ran.stderr


def test_a_cursor_goes_on_from_any_folder_but_not_past_a_given_root(cli, samples, root):
    first = json.loads(cli("rows", samples / "stock.csv", "--format", "json").stdout)
    second = json.loads(cli("more", first["nextCursor"]).stdout)
    assert second["rows"][0][0] == first["rows"][-1][0] + 1
    assert cli("more", first["nextCursor"], "--root", root).returncode == 2
    assert cli("rows", samples / "stock.csv", "--root", root).returncode == 2


def test_a_result_is_written_to_csv_or_parquet(cli, root):
    for name in ("out.csv", "out.parquet"):
        assert cli("rows", "t.csv", "-o", name).returncode == 0
    assert (root / "out.csv").read_text("utf-8").splitlines()[::2] == [
        "Article,Dépôt,Qté,Prix",
        "'=Clou,Sion,0,2",
    ]
    assert pl.read_parquet(root / "out.parquet").rows()[1:] == [
        ("=Clou", "Sion", 0, "2"),
        ("Axe", "Sion", 12, "n/a"),
    ]


def test_an_output_never_replaces_a_file_unasked_nor_its_source(cli, root):
    (root / "out.csv").write_text("mine")
    assert "--force" in cli("rows", "t.csv", "-o", "out.csv").stderr
    assert "being read" in cli("rows", "t.csv", "-o", "t.csv", "--force").stderr
    assert (root / "out.csv").read_text() == "mine"
    assert (root / "t.csv").read_text("utf-8") == TABLE


def test_a_page_is_saved_with_its_quote_highlighted(cli, root):
    assert cli("view", "d.md", "1", "-o", "plain.png").returncode == 0
    assert "d-page-1.png" in cli("view", "d.md", "--quote", "six mois").stdout
    marked = (root / "d-page-1.png").read_bytes()
    assert marked.startswith(b"\x89PNG") and marked != (root / "plain.png").read_bytes()


def test_a_members_page_is_saved_under_the_members_name(cli, root):
    (root / "a.zip").write_bytes(zipped({"q1/note.md": b"Six mois."}))
    assert cli("view", "a.zip#attachment=q1/note.md", "1").returncode == 0
    assert (root / "note-page-1.png").exists()


def test_index_warms_a_folder_and_cache_shows_and_clears_it(cli, root, state, reader):
    (root / "broken.pdf").write_bytes(b"%PDF-")
    ran = cli("index", root)
    assert "2 of 3 files" in ran.stdout and "broken.pdf" in ran.stderr
    entries = set((state / "cache").iterdir())
    assert reader.search("délai", "d.md").total == 1 and reader.filter_rows("t.csv").total == 3
    assert set((state / "cache").iterdir()) == entries
    assert f"cache: {len(entries)} (" in cli("cache").stdout
    assert "cache: 0 (0 B)" in cli("cache", "--clear").stdout


def on_terminal(root, state, *words):
    import pty
    import termios

    main, side = pty.openpty()
    termios.tcsetwinsize(side, (24, 100))
    command = [*COMMAND, *words, "--state-dir", state]
    shown = b""
    with subprocess.Popen(command, cwd=root, stdout=side, stderr=side):
        os.close(side)
        try:
            while block := os.read(main, 4096):
                shown += block
        except OSError:  # how Linux says that the other side has closed
            pass
    os.close(main)
    return shown.decode().replace("\r\n", "\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_terminal_gets_progress_and_aligned_columns(root, state, samples):
    shown = on_terminal(root, state, "rows", "t.csv", "--columns", "Article,Qté")
    assert "_row  Article  Qté\n────  ───────  ───\n   4  Vis        4\n" in shown
    assert "Reading stock.xlsx" in on_terminal(samples, state, "headers", "stock.xlsx")
