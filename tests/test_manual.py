"""The manual's examples run, it names all that the product has, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from benchmarks import book_answers, book_jobs
from fixtures.bills import write_client_folder
from fixtures.books import write_books
from fixtures.provider import identity_provider
from fixtures.session import http_server, over_http
from reader.server.config import Config, Provider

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


def test_the_readmes_exchanges_are_real(client, root, samples):
    shutil.copy(samples / "bail.pdf", root)
    write_client_folder(root)
    exchanges = blocks("README.md", "text")[0].strip().split("\n\n")
    assert len(exchanges) == 2
    for asked, *lines, cost in map(str.splitlines, exchanges):
        _, tool, arguments = asked.split(" ", 2)
        answer = client.wait_for(tool, **json.loads(arguments))
        for piece in re.split(" ?… ?|\n", "\n".join(lines)):
            assert piece in answer.text
        assert answer.meta["tokens"] == pytest.approx(int(cost[1:].split()[0]), abs=12)


def test_the_row_query_examples_answer(sample_reader, stock_answers):
    names = {"reader": sample_reader}
    exec(blocks("docs/row-queries.md", "python")[0], names)
    assert names["ran_out"].data["rows"][0][0] == stock_answers.row
    assert names["near"].total == 11


def test_the_examples_on_a_firms_books_answer(reader, root):
    books, names = write_books(root), {"reader": reader}
    for block in (*blocks("docs/sql.md", "python"), *blocks("docs/row-queries.md", "python")[1:]):
        exec(block, names)
    assert names["by_account"].total == len({entry.account for entry in books.ledger})
    assert (names["not_in_ledger"].total, names["not_at_bank"].total) == (4, 6)
    assert names["changes"].total == len(list(book_answers.price_changes(books)))


def test_each_sql_example_gives_the_answer_that_plain_python_does(client, root):
    desk = book_jobs.Desk(client, write_books(root, seed=2))
    examples = re.findall("^-- (.*)", blocks("docs/sql.md", "sql")[0], re.MULTILINE)
    assert examples == list(book_jobs.SQL_JOBS)
    for name in examples:
        found, expected = map(book_jobs.plain, book_jobs.JOBS[name](desk))
        assert found == expected and found, name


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


@pytest.mark.parametrize(
    ("block", "claims"),
    [
        (1, {"aud": "CLIENT-ID", "oid": "7f3a", "scp": "read", "groups": ["GROUP-OBJECT-ID"]}),
        (2, {"aud": ["paged-reader", "account"], "scope": "paged-reader", "groups": ["/legal"]}),
    ],
    ids=["Entra", "Keycloak"],
)
def test_a_providers_configuration_takes_its_tokens(root, state, tmp_path, block, claims):
    (root / "shares" / "contracts").mkdir(parents=True)
    (root / "shares" / "contracts" / "lease.md").write_text("Rent")
    written = blocks("docs/office.md", "toml")[block]
    named = tomllib.loads(written)["provider"]
    settings = ("--config", root / "office.toml", "--state-dir", state)
    with identity_provider() as mock:
        (root / "office.toml").write_text(written.replace(named["jwks_url"], f"{mock.issuer}/keys"))
        token = mock.token("someone", iss=named["issuer"], **claims)
        with http_server(*settings, log=tmp_path / "log") as url, over_http(url, token) as session:
            assert "lease.md" in session.call("list_files").text


def names_in(schema):
    """The names of a JSON schema's properties and choices, at any depth."""
    yield from schema.get("enum", ())
    for name, inner in schema.get("properties", {}).items():
        yield from (name, *names_in(inner))
    if "items" in schema:
        yield from names_in(schema["items"])


def test_the_manual_names_every_argument_prompt_format_and_setting(client, cli, root):
    (root / "plan.dwg").write_text("Not a format that is read.")
    formats = client.call("read_pages", file="plan.dwg").text.partition("one of:")[2]
    tools, prompts = client.ask("list_tools").tools, client.ask("list_prompts").prompts
    names = {
        *(name for tool in tools for name in (tool.name, *names_in(tool.input_schema))),
        *(prompt.name for prompt in prompts),
        *re.findall(r"(?<= \.)\w+", formats),
        *re.findall(r"--(?!help)[\w-]+", cli("serve", "--help").stdout),
        *Config.model_fields,
        *Provider.model_fields,
    }
    assert {"read_more", "days", "xlsb", "--port"} <= names
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert names - set(re.findall(r"[\w-]+", manual)) == set()


@pytest.mark.parametrize("page", ["architecture.md", "development.md"])
def test_the_source_files_that_the_manual_names_exist(page):
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    for name in re.findall(r"`(\w[\w/]*(?:/|\.py))`", text):
        assert (PROJECT / name).exists() or any((PROJECT / "reader").rglob(name)), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\(([\w/.-]+\.md)#?([\w-]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / name).read_text("utf-8"), re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
        assert anchor in ["", *anchors], (name, anchor)
