"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from fixtures.session import http_server, over_http

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (PROJECT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_library_example_and_both_agents_answer(
    samples, tmp_path, monkeypatch, stock_answers, lease_answers, sample_reader
):
    monkeypatch.setenv("HOME", str(tmp_path))  # the examples use the default state folder
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    names = {"folder": str(samples)}
    for block in blocks("docs/python.md", "python"):
        exec(block, names)
    assert len(names["rows"]) == stock_answers.march_rows
    clause = names["clause"]
    assert clause["verified"] and lease_answers.period in clause["quote"]
    assert clause["source"].endswith(f"#page={lease_answers.page}")
    [(article, reference)] = names["articles"]
    assert article == stock_answers.article
    assert sample_reader.filter_rows(reference).data["rows"][0][0] == stock_answers.row


def test_the_row_query_examples_answer(sample_reader, stock_answers):
    names = {"reader": sample_reader}
    exec(blocks("docs/row-queries.md", "python")[0], names)
    assert names["ran_out"].data["rows"][0][0] == stock_answers.row
    assert names["near"].total == 11


def test_the_command_line_examples_succeed(cli, root, samples):
    shutil.copytree(samples, root, dirs_exist_ok=True)
    for line in blocks("docs/command-line.md", "sh")[0].splitlines():
        ran = cli(*shlex.split(line)[1:])
        assert ran.returncode == 0, (line, ran.stderr)
    assert (root / "value.parquet").exists() and (root / "clause.png").exists()


def test_the_office_configuration_gives_a_caller_their_folders(cli, root, state, tmp_path):
    for name in ("contracts", "accounts", "staff"):
        (root / "shares" / name).mkdir(parents=True)
        (root / "shares" / name / f"{name}.md").write_text(name)
    (root / "office.toml").write_text(blocks("docs/office.md", "toml")[0])
    token = cli("token", "bookkeeping", "--config", "office.toml").stdout.strip()
    settings = ("--config", root / "office.toml", "--state-dir", state)
    with http_server(*settings, log=tmp_path / "log") as url, over_http(url, token) as session:
        files = session.call("list_files", format="json").data["files"]
    assert [file["path"] for file in files] == ["accounts.md", "contracts.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\(([\w/.-]+\.md)#?([\w-]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / name).read_text("utf-8"), re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
        assert anchor in ["", *anchors], (name, anchor)
