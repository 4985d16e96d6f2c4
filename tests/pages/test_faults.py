import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from pypdf.generic import ArrayObject, NameObject, NumberObject

from fixtures.pdfs import Text, amend, endless_drawing, heading, prose, write_pdf
from fixtures.session import over_stdio
from reader import ReaderError
from reader.formats.word.package import MAX_XML
from reader.workspace import workers


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_a_file_with_only_an_owner_password_opens(root, texts, algorithm):
    name = write_pdf(root / "a.pdf", [["The rent is due."]])
    amend(root / name, lambda pdf: pdf.encrypt("", "owner", algorithm=algorithm))
    assert texts(name) == ["The rent is due."]


def test_a_file_that_needs_a_password_says_so(root, reader):
    name = write_pdf(root / "a.pdf", [["The rent is due."]], encrypt="secret")
    for tool in (reader.read_pages, reader.read_outline, reader.view_page):
        with pytest.raises(ReaderError, match=r"^a\.pdf needs a password"):
            tool(file=name)


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("a.pdf", lambda data: data[:400], "is a truncated PDF"),
        ("a.pdf", lambda data: b"<html>Sign in</html>", "is not a PDF"),
        ("a.pdf", lambda data: b"%PDF-1.7\nnothing\n%%EOF", "is a damaged PDF"),
        ("a.docx", lambda data: data, "is not a Word file"),
        ("a.docx", lambda data: b"\xd0\xcf\x11\xe0" + data, "needs a password, or is in an old"),
        ("a.txt", lambda data: bytes(range(256)) * 8, "is not text"),
        ("a.csv", lambda data: b"a,b\n1,2\n", "is a table.*read_headers"),
    ],
)
def test_each_unreadable_file_gets_its_own_message(root, reader, name, spoil, message):
    write_pdf(root / "good.pdf", [prose(1)])
    (root / name).write_bytes(spoil((root / "good.pdf").read_bytes()))
    with pytest.raises(ReaderError, match=message):
        reader.read_pages(file=name)


def test_a_page_that_never_ends_costs_only_that_page(root, reader, texts, monkeypatch):
    monkeypatch.setattr(workers, "MEMORY_LIMIT", 250 * 2**20)
    written = [f"Plan {n * n} of the building." if n != 37 else "" for n in range(1, 81)]
    name = write_pdf(root / "plans.pdf", [[text or endless_drawing] for text in written])
    assert texts(name) == written
    assert (
        "1 page is damaged or too complex and was not read: 37"
        in reader.read_outline(file=name).text
    )


def test_a_looping_outline_gives_each_bookmark_once(root, outline):
    name = write_pdf(
        root / "a.pdf", [[*heading(t, bookmark=1), *prose(1)] for t in ("Rent", "Term")]
    )

    def loop(pdf):
        outlines = pdf.root_object["/Outlines"]
        outlines["/Last"][NameObject("/Next")] = outlines.raw_get("/First")
        outlines["/First"][NameObject("/First")] = outlines.raw_get("/First")

    amend(root / name, loop)
    assert outline(name) == ["Rent", "Term"]


def test_too_many_pages_are_refused(root, reader):
    def multiply(pdf):
        tree = pdf.root_object["/Pages"]
        tree[NameObject("/Kids")] = ArrayObject(list(tree["/Kids"]) * 20_001)
        tree[NameObject("/Count")] = NumberObject(20_001)

    amend(root / write_pdf(root / "a.pdf", [["Text."]]), multiply)
    with pytest.raises(ReaderError, match="has 20,001 pages; the limit is 20,000"):
        reader.read_outline(file="a.pdf")


def test_a_word_file_that_unpacks_past_the_limit_is_refused(root, reader):
    docx.Document().save(root / "a.docx")
    with (
        zipfile.ZipFile(root / "a.docx", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        package.open("word/footnotes.xml", "w") as member,
    ):
        for _ in range(MAX_XML // 10**7 + 1):
            member.write(b" " * 10**7)
    with pytest.raises(ReaderError, match="unpacks to more than the limit"):
        reader.read_pages(file="a.docx")


def test_parallel_calls_on_many_files_all_succeed(root, client):
    for n in range(4):
        write_pdf(root / f"{n}.pdf", [[f"File {n} is here."], prose(n)])
    calls = [(tool, n) for tool in ("read_pages", "view_page", "read_outline") for n in range(4)]
    with ThreadPoolExecutor(len(calls)) as threads:
        answers = list(threads.map(lambda call: client.call(call[0], file=f"{call[1]}.pdf"), calls))
    assert not any(answer.is_error for answer in answers)
    assert all(f"File {n} is here." in answers[n].text for n in range(4))


def test_a_broken_font_leaves_the_protocol_stream_clean(root, state, caplog):
    def spoil(pdf):
        for font in pdf.pages[0]["/Resources"]["/Font"].values():
            font.get_object()[NameObject("/BaseFont")] = NameObject("/Missing")
            font.get_object()[NameObject("/FontDescriptor")] = NumberObject(7)
        # pypdfium2 logs a warning for a form of this kind.
        pdf.root_object["/AcroForm"][NameObject("/XFA")] = ArrayObject()

    def field(canvas):
        canvas.acroForm.textfield(name="tenant", value="Anvil Works")

    amend(root / write_pdf(root / "a.pdf", [[Text("The rent is due."), field]]), spoil)
    with over_stdio(root, "--state-dir", state) as session:
        assert "The rent is due." in session.call("read_pages", file="a.pdf").text
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
