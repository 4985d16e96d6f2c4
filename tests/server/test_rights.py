"""Two callers, one server, every door."""

import json
import re
import shutil
import struct
import time
from contextlib import contextmanager
from datetime import date
from types import SimpleNamespace

import httpx2
import pytest
from asn1crypto.cms import ContentInfo
from mcp import MCPError, types
from pypdf import PdfWriter

from fixtures import camt
from fixtures.mail import compound_file, eml, msg, zipped
from fixtures.mutation import write_files
from fixtures.provider import identity_provider, new_key
from fixtures.session import http_server, over_http
from reader.client import document_uri
from reader.formats import declared_formats, format_of, kind_of
from reader.workspace.roots import File

RIGHTS = """
[callers.lawyer]
groups = ["legal"]
[callers.clerk]
roots = ["workshop"]
[callers.archivist]
roots = ["archive"]
[groups.legal]
roots = ["legal"]
"""
SPECIAL_SHEETS = ("_cells", "terms", "tables", "table 1", "A1:B9", "invoices", "lines")
NESTED = "mail.eml#attachment=files.zip#attachment=q1/*.csv"
SECRET = "Le délai confidentiel est de quatorze mois."


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    for name in ("legal", "workshop", "archive"):
        (folder / name).mkdir()
    (folder / "legal" / "merger.md").write_text(f"# Durée\n\n{SECRET}\n" * 200, encoding="utf-8")
    rows = "".join(f"confidentiel {n},{n}\n" for n in range(500))
    (folder / "legal" / "fees.csv").write_text(f"Article,Montant\n{rows}")
    deed = PdfWriter()
    deed.add_blank_page(100, 100)
    deed.add_attachment("fees.csv", (folder / "legal" / "fees.csv").read_bytes())
    deed.write(folder / "legal" / "deed.pdf")
    _write_paperwork(folder / "legal")
    for number in range(60):
        (folder / "legal" / f"note{number}.md").write_text("Confidentiel.")
    (folder / "workshop" / "stock.csv").write_text("Article,Stock\nVis,4\n")
    (folder / "workshop" / "guide.md").write_text("Le délai est court.", encoding="utf-8")
    config = folder / "office.toml"
    with identity_provider() as provider:
        # With a rate limit, a fast machine would be refused for another cause than rights.
        settings = f'audit_log = "audit.jsonl"\ncalls_per_minute = 0\n{provider.settings}'
        config.write_text(settings + RIGHTS)
        with (
            http_server(
                "--config", config, "--state-dir", folder / "state", log=folder / "log"
            ) as url,
            over_http(url, provider.token("lawyer")) as lawyer,
            over_http(url, provider.token("clerk"), mode="legacy") as clerk,
        ):
            yield SimpleNamespace(**locals())


def _write_paperwork(legal):
    archive = zipped({"q1/fees.csv": (legal / "fees.csv").read_bytes()})
    (legal / "files.zip").write_bytes(archive)
    (legal / "mail.eml").write_bytes(eml("Confidentiel", SECRET, {"files.zip": archive}))
    (legal / "mail.msg").write_bytes(msg("Confidentiel", SECRET, {"files.zip": archive}))
    (legal / "page.html").write_text(f"<p>{SECRET}</p>", encoding="utf-8")
    (legal / "records.json").write_text('[{"Article": "confidentiel", "Montant": 1}]')


def _write_every_format(folder):
    write_files(folder)
    (folder / "d.txt").write_text(SECRET, encoding="utf-8")
    (folder / "d.doc").write_bytes(_word_97(SECRET))
    (folder / "d.p7m").write_bytes(_signed((folder / "bill.xml").read_bytes()))
    (folder / "book.xml").write_text(_xml_workbook("Item", SECRET), encoding="utf-8")
    booking = camt.Booking(date(2026, 3, 2), [camt.Payment("80", text="Loyer")])
    camt.write_camt(folder / "bank.xml", camt.statement([booking]))
    return [path for path in folder.iterdir() if path.is_file()]


def _xml_workbook(*cells):
    rows = "".join(f"<Row><Cell><Data>{cell}</Data></Cell></Row>" for cell in cells)
    sheet = f"<Worksheet><Table>{rows}</Table></Worksheet>"
    return f'<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">{sheet}</Workbook>'


def _word_97(text):
    """The least that is a .doc: a header, and one piece of text with no formatting."""
    text, main = f"{text}\r", bytearray(1024)
    pieces = struct.pack("<BI2IHIH", 2, 16, 0, len(text), 0, len(main), 0)
    struct.pack_into("<2H", main, 0, 0xA5EC, 0xC1)  # the format and its version
    struct.pack_into("<I", main, 0x4C, len(text))
    struct.pack_into("<2I", main, 0x1A2, 0, len(pieces))
    return compound_file({"WordDocument": bytes(main) + text.encode("utf-16-le"), "0Table": pieces})


def _signed(content):
    """An envelope with no signer, which is enough: no signature is checked."""
    inner = {"content_type": "data", "content": content}
    data = {"version": 1, "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    return ContentInfo({"content_type": "signed_data", "content": data}).dump()


@contextmanager
def moved_away(*folders):
    for folder in folders:
        folder.rename(folder.with_suffix(".away"))
    try:
        yield
    finally:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
            folder.with_suffix(".away").rename(folder)


def refusal(session, method, *arguments, **named):
    with pytest.raises(MCPError) as error:
        session.ask(method, *arguments, **named)
    return error.value.code, error.value.message


def everything(session, held):
    """What each tool says to the names in `held`."""
    answers = [session.call("read_more", cursor=cursor) for cursor in held.cursors]
    for file in held.files:
        answers += [
            session.call(tool, file=file, **more)
            for tool, more in (
                *(("read_headers", {}), ("filter_rows", {}), ("aggregate_rows", {})),
                *(("read_outline", {}), ("read_pages", {}), ("view_page", {"page": 1})),
                *(("search", {"query": "délai"}), ("verify_quote", {"quote": "quatorze mois"})),
            )
        ]
        lookup = {"file": file, "on": "Article"}
        answers += [
            session.call("filter_rows", file="stock.csv", lookup=lookup),
            session.call("filter_rows", file="stock.csv", lookup=lookup | {"once": True}),
            session.call("query_rows", sql="FROM t", tables=[{"name": "t", "file": file}]),
            session.call("compare_files", file="guide.md", other=file),
            session.call("compare_files", file=file, other="stock.csv", key=["Article"]),
            session.call("filter_rows", file=file, save_as="xlsx"),
            session.call("search", file=file, query="délai", per_file=1, wordings=["durée"]),
            session.call("read_pages", file=file, sections=["Durée"], expand=True),
            *(session.call("filter_rows", file=file, sheet=sheet) for sheet in SPECIAL_SHEETS),
        ]
    assert all(answer.is_error for answer in answers)
    quotes = [{"file": file, "quote": "quatorze mois"} for file in held.files]
    answers.append(session.call("verify_quote", quotes=quotes))
    assert not answers[-1].meta.get("verified")
    assert not any("onfidentiel" in answer.text for answer in answers)
    return [answer.text for answer in answers]


@pytest.fixture
def held(office):
    """Every kind of name that the lawyer has for the legal files."""
    replies = [
        office.lawyer.call("filter_rows", file="fees.csv", max_tokens=500).meta,
        office.lawyer.call("filter_rows", file=NESTED, max_tokens=500).meta,
        office.lawyer.call("read_pages", file="merger.md", max_tokens=500).meta,
        office.lawyer.call(
            "query_rows", sql="FROM t", tables=[{"name": "t", "file": "fees.csv"}], max_tokens=500
        ).meta,
        office.lawyer.call(
            "search", query="CONFIDENTIEL", per_file=1, save_as="xlsx", max_tokens=500
        ).meta,
    ]
    files = [
        "deed.pdf#attachment=fees.csv",
        NESTED,
        "mail.msg#attachment=*.zip#attachment=**/*.csv",
        "page.html",
        "records.json",
        "fees.csv",
        "merger.md",
        "../legal/fees.csv",
        str(office.folder / "legal" / "merger.md"),
    ]
    files += [r[key] for r in replies for key in ("ref", "result", "spillPath") if key in r]
    files.append(office.lawyer.call("filter_rows", file=NESTED.replace("*", "fees")).meta["ref"])
    return SimpleNamespace(files=files, cursors=[reply["nextCursor"] for reply in replies])


def test_anothers_file_cursor_or_spill_answers_as_one_that_does_not_exist(office, held):
    page = office.lawyer.ask("list_resources").next_cursor

    def tried():
        return [
            *everything(office.clerk, held),
            refusal(office.clerk, "read_resource", document_uri("merger.md")),
            refusal(office.clerk, "list_resources", cursor=page),
        ]

    while_there = tried()
    with moved_away(office.folder / "legal", office.folder / "state"):
        assert tried() == while_there


def reading_of(path):
    """A tool that reads the file, with its other arguments. None recognises a picture."""
    if path.suffix == ".png":
        return "view_page", {"page": 1}
    return "filter_rows" if kind_of(File(path.name, str(path))) == "table" else "read_pages", {}


def test_no_file_of_any_declared_format_opens_for_another_caller(office):
    archive, calls = office.folder / "archive", []
    paths = _write_every_format(archive)
    assert {format_of(File(path.name, str(path))) for path in paths} == {*declared_formats()}
    with over_http(office.url, office.provider.token("archivist")) as archivist:
        for path in paths:
            tool, arguments = reading_of(path)
            answer = archivist.call(tool, file=path.name, **arguments)
            assert not answer.is_error, answer.text
            names = [answer.meta[key] for key in ("ref", "result") if key in answer.meta]
            names += [str(path), f"../archive/{path.name}"]
            calls += [(tool, {"file": name, **arguments}) for name in names]
            calls.append(("filter_rows", {"file": str(path), "sheet": "invoices"}))
            calls.append(("search", {"file": str(path), "query": "délai"}))

    def tried():
        answers = [office.clerk.call(tool, **arguments) for tool, arguments in calls]
        assert all(answer.is_error for answer in answers)
        return [answer.text for answer in answers]

    while_there = tried()
    with moved_away(archive, office.folder / "state"):
        assert tried() == while_there


def test_a_spill_downloads_for_its_caller_alone_while_the_right_lasts(office):
    url = office.lawyer.call("filter_rows", file="fees.csv", save_as="csv").meta["spillUrl"]

    def get(caller, url=url, **headers):
        bearer = {"Authorization": f"Bearer {office.provider.token(caller)}"} if caller else {}
        return httpx2.get(url, headers=bearer | headers)

    assert get("lawyer").text.count("confidentiel") == 500
    absent = get("clerk", url.rpartition("/")[0] + "/aaaaaaaaaa.csv")
    assert (get("clerk").status_code, get("clerk").text) == (404, absent.text)
    assert get(None).status_code == 401
    assert get("lawyer", Host="other.example").status_code == 421
    assert get("lawyer", url.rpartition("/")[0] + "/..%2Ftidied").status_code == 404
    office.config.write_text(office.settings + RIGHTS.replace('groups = ["legal"]', ""))
    try:
        assert get("lawyer").status_code == 404
    finally:
        office.config.write_text(office.settings + RIGHTS)
    assert get("lawyer").status_code == 200


def test_anothers_files_show_in_no_list_count_suggestion_or_search(office):
    assert office.lawyer.call("search", query="confidentiel").meta["total"] > 0
    clerk = office.clerk
    template = types.ResourceTemplateReference(uri="docs://documents/{doc_id}")
    prompt = types.PromptReference(name="find_clause_v2")
    seen = [
        clerk.call("list_files"),
        clerk.call("read_pages", file="merge.md"),
        clerk.call("search", query="délai", all=True),
        clerk.call("search", query="confidentie"),
        clerk.call("filter_rows", file="**/*.csv"),
        clerk.ask("list_resources"),
        clerk.ask("read_resource", "docs://documents"),
        clerk.ask("complete", template, {"name": "doc_id", "value": ""}),
        clerk.ask("complete", prompt, {"name": "file", "value": ""}),
    ]
    assert seen[0].meta["total"] == seen[-1].completion.total == 2
    assert not re.search("merger|fees|note\\d|onfidentiel", repr(seen))


def test_a_withdrawn_right_ends_at_the_next_call(office, held):
    office.config.write_text(
        office.settings + RIGHTS.replace('groups = ["legal"]', 'roots = ["workshop"]')
    )
    try:
        everything(office.lawyer, held)
        assert office.lawyer.call("list_files").meta["total"] == 2
    finally:
        office.config.write_text(office.settings + RIGHTS)
    assert not office.lawyer.call("read_more", cursor=held.cursors[0]).is_error


def test_the_providers_groups_give_roots_and_a_stranger_has_none(office):
    for groups, total in ((["legal", "other"], 68), (None, 0)):
        with over_http(office.url, office.provider.token("trainee", groups=groups)) as session:
            assert session.call("list_files").meta["total"] == total


@pytest.mark.parametrize(
    "fault",
    [
        {"exp": time.time() - 65},
        {"exp": None},
        {"aud": "another-service"},
        {"iss": "https://another.example"},
        {"sub": None},
        {"key": new_key()},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "k" * 32},
    ],
)
def test_a_faulty_token_is_refused_and_pointed_to_the_provider(office, fault):
    headers = {"Authorization": f"Bearer {office.provider.token('lawyer', **fault)}"}
    response = httpx2.post(office.url, json={}, headers=headers)
    assert response.status_code == 401
    metadata = re.search('resource_metadata="(.*?)"', response.headers["www-authenticate"])[1]
    published = httpx2.get(metadata).json()
    assert published["resource"] == office.url
    assert published["authorization_servers"] == [office.provider.issuer]


def test_each_call_leaves_one_audit_line_without_content(office):
    log = office.folder / "audit.jsonl"
    before = len(log.read_text().splitlines())
    answer = office.lawyer.call("verify_quote", file="merger.md", quote=SECRET)
    [line] = map(json.loads, log.read_text().splitlines()[before:])
    assert line.pop("time") and line.pop("ms") > 0
    assert line == {
        "caller": "lawyer",
        "call": "verify_quote",
        "files": ["merger.md"],
        "tokens": answer.meta["tokens"],
        "outcome": "ok",
    }
    assert "onfidentiel" not in log.read_text()
