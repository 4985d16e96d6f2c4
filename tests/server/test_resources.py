import json

import pytest
import xlsxwriter
from mcp import MCPError, types

from fixtures.session import over_stdio
from reader.client import document_uri


def read(session, uri):
    return session.ask("read_resource", uri).contents[0]


def listing(session):
    pages = [session.ask("list_resources")]
    while pages[-1].next_cursor:
        pages.append(session.ask("list_resources", cursor=pages[-1].next_cursor))
    return pages


@pytest.fixture
def names(root):
    names = [f"{number:03} été.pdf" for number in range(149)]
    for name in names:
        (root / name).write_bytes(b"not parsed")
    return names


def test_resources_are_listed_by_fifty_and_none_is_parsed(client, names, state):
    pages = listing(client)
    assert [len(page.resources) for page in pages] == [50, 50, 50]
    resources = [resource for page in pages for resource in page.resources]
    assert [str(r.uri) for r in resources] == ["docs://documents", *map(document_uri, names)]
    assert all(resource.mime_type and resource.description for resource in resources)
    assert not (state / "cache").exists()


def test_a_file_that_goes_shifts_no_other(client, root, names):
    cursor = client.ask("list_resources").next_cursor
    (root / names[0]).unlink()
    assert client.ask("list_resources", cursor=cursor).resources[0].name == names[49]
    with pytest.raises(MCPError, match="cursor is unknown") as error:
        client.ask("list_resources", cursor=cursor[::-1])
    assert error.value.code == types.INVALID_PARAMS


def test_lists_keep_to_a_small_cap(root, state, names, count_tokens):
    with over_stdio(root, "--state-dir", state, "--max-tokens", 600) as session:
        pages = listing(session)
        assert sum(len(page.resources) for page in pages) == 150
        assert max(count_tokens(page.model_dump_json(exclude_none=True)) for page in pages) <= 600
        contents = read(session, "docs://documents")
        assert contents.mime_type == "application/json" and count_tokens(contents.text) <= 600
        parts = [json.loads(contents.text)]
        while "nextCursor" in parts[-1]:
            parts.append(session.call("read_more", cursor=parts[-1]["nextCursor"]).data)
    assert parts[0]["total"] == 149
    assert [entry["path"] for part in parts for entry in part["documents"]] == names


def test_a_small_file_comes_whole_and_reflects_the_disk(client, root):
    (root / "a b").mkdir()
    for words in ("six mois", "douze mois"):
        (root / "a b" / "é#1.md").write_text(f"Le délai est de {words}.", encoding="utf-8")
        contents = read(client, document_uri("a b/é#1.md"))
        assert contents.mime_type == "text/plain" and words in contents.text
    with xlsxwriter.Workbook(root / "two.xlsx") as book:
        for article in ("Vis", "Clou"):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Article", "Stock"])
            sheet.write_row(1, 0, [article, 4])
    text = read(client, document_uri("two.xlsx")).text
    assert "2,Vis,4" in text and "2,Clou,4" in text


def test_a_big_file_gives_its_overview_and_how_to_go_on(samples, tmp_path, count_tokens):
    with over_stdio(samples, "--state-dir", tmp_path) as session:
        lease = read(session, document_uri("bail.pdf")).text
        stock = read(session, document_uri("stock.xlsx")).text
    assert "Titre I" in lease and "search or read_pages" in lease
    assert "Quantité" in stock and "filter_rows" in stock
    assert max(count_tokens(lease), count_tokens(stock)) <= 10_000
    assert not (tmp_path / "spill").exists()


@pytest.mark.parametrize(
    "uri",
    [
        "docs://documents/absent.md",
        "docs://documents/..%2Fout.md",
        "docs://other",
        "docs://documents/",
    ],
)
def test_what_is_not_there_is_the_protocols_not_found(client, root, uri):
    (root.parent / "out.md").write_text("outside")
    with pytest.raises(MCPError, match="not found") as error:
        read(client, uri)
    assert error.value.code == types.INVALID_PARAMS


def test_doc_id_completes_whatever_the_accents(client, names):
    template = client.ask("list_resource_templates").resource_templates[0]
    ref = types.ResourceTemplateReference(uri=template.uri_template)

    def complete(value):
        return client.ask("complete", ref, {"name": "doc_id", "value": value}).completion

    assert complete("007 ete").values == ["007%20%C3%A9t%C3%A9.pdf"]
    assert (len(complete("").values), complete("").total, complete("").has_more) == (100, 149, True)
