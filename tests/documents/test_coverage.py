"""A word or an edit is found wherever it stands, or the reply is doubtful."""

import zipfile

import pytest
from PIL import Image
from pypdf.annotations import Rectangle
from reportlab.lib.utils import ImageReader

from fixtures import word
from fixtures.mail import eml, zipped
from fixtures.pdfs import Text, amend, prose, scan, write_pdf
from fixtures.planted import PLACES, plant, sentence
from reader import ReaderError

IBAN, OTHER_IBAN = "CH93 0076 2011 6238 5295 7", "CH93 0076 2011 6238 5295 1"
DOCUMENTS = [place for place in PLACES if place != "dwg unknown"]


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr("reader.reading.documents.find_engine", lambda: None)


def changes(reply):
    return [(row[0], row[1], row[4], row[5]) for row in reply.data["rows"]]


@pytest.mark.parametrize("place", DOCUMENTS)
def test_a_planted_word_is_compared_and_verified_or_the_reply_is_doubtful(
    root, reader, without_ocr, place
):
    for seed in range(6 if place.endswith(("header", "footer")) else 2):
        old, new = (plant(root, seed, place, w, f"{w}{seed}") for w in ("wharfage", "demurrage"))
        compared = reader.compare_files(old.name, new.name)
        edits = [row for row in changes(compared) if "wharfage" in row[2] and "demurrage" in row[3]]
        assert len(edits) == len(changes(compared)) == int(old.readable), (seed, compared.text)
        assert compared.doubtful != old.readable, (seed, compared.text)
        checkable = old.readable and place != "pdf attached table"
        true, false = (reader.verify_quote(old.name, sentence(w)) for w in ("wharfage", "toll"))
        assert (true.verified, true.doubtful) == (checkable, not checkable), (seed, true.text)
        assert (false.verified, false.doubtful) == (False, not checkable), (seed, false.text)


def test_a_file_of_an_unknown_kind_is_refused(root, reader):
    old, new = (plant(root, 0, "dwg unknown", w).name for w in ("wharfage", "demurrage"))
    with pytest.raises(ReaderError, match="not of a kind that is read"):
        reader.compare_files(old, new)


def footed(path, footer, pages):
    lines = [line for seed in range(6) for line in prose(seed, 10)]
    each = len(lines) // pages
    return write_pdf(
        path,
        [
            [*lines[n * each : (n + 1) * each], Text(footer.format(n + 1, pages), 8, y=30)]
            for n in range(pages)
        ],
    )


@pytest.mark.parametrize(
    "folio", ["\tPage {} of {}", " - {}/{}", " | Seite {}", "\t{}", "\tPage | {}"]
)
@pytest.mark.parametrize("pages", [2, 4])
def test_a_footer_is_compared_without_its_page_number(root, reader, folio, pages):
    old = footed(root / "old.pdf", f"Pay to {IBAN}{folio}", 6)
    same = reader.compare_files(old, footed(root / "a.pdf", f"Pay to {IBAN}{folio}", pages))
    assert "(no change:" in same.text and not same.doubtful
    other = footed(root / "b.pdf", f"Pay to {OTHER_IBAN}{folio}", pages)
    assert changes(reader.compare_files(old, other)) == [
        ("changed", "Running footer", f"Pay to {IBAN}", f"Pay to {OTHER_IBAN}")
    ]


def with_footers(path, footers):
    """Always the same text, under a footer for each page."""
    text = [line for seed in range(6) for line in prose(seed, 12)]
    lines = len(text) // len(footers)
    payees = {"S": "the Seller in Geneva", "A": "the Agent in Zurich"}
    pages = [
        [*text[n * lines : (n + 1) * lines], Text(f"Pay to {payees[footer]}", 8, y=30)]
        for n, footer in enumerate(footers)
    ]
    return write_pdf(path, pages)


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("SSSAAA", "AAASSS", ["moved", "moved"]),
        ("SASASA", "ASASAS", ["moved", "moved"]),
        ("SSSAAA", "SSSSAA", ["removed", "added"]),
        ("SSSAAA", "AAAASSSS", ["moved", "moved"]),
        ("SSSAAA", "SSSSAAAA", []),
        ("SASASA", "SASASASA", []),
    ],
)
def test_a_footer_that_runs_under_other_text_is_a_change(root, reader, old, new, kinds):
    files = with_footers(root / "a.pdf", old), with_footers(root / "b.pdf", new)
    reply = reader.compare_files(*files)
    assert [row[0] for row in changes(reply)] == kinds and not reply.doubtful
    assert ("(no change:" in reply.text) == (not kinds)


@pytest.mark.parametrize(("footers", "count"), [("121", 0), ("212", 2), ("122", 2)])
def test_word_footers_that_change_sections_within_a_part_are_changes(root, reader, footers, count):
    def written(name, numbers, **more):
        links = (f'<w:footerReference w:type="default" r:id="footer{n}"/>' for n in numbers)
        *inner, last = links
        body = [word.paragraph(prose(n, 1)[0], sectPr=link) for n, link in enumerate(inner)]
        body += [word.paragraph(prose(9, 1)[0]), word.settings(sectPr=last)]
        texts = {"footer1": word.paragraph(IBAN), "footer2": word.paragraph(OTHER_IBAN)}
        return word.write_word(root / name, *body, **texts, **more)

    reply = reader.compare_files(written("a.docx", "121"), written("b.docx", footers, pages=3))
    assert len(changes(reply)) == count and not reply.doubtful


def test_pictures_that_swap_places_or_cannot_be_listed_are_no_bare_no_change(root, reader):
    for name, colours in (("a", ("red", "blue")), ("b", ("blue", "red"))):
        images = [ImageReader(Image.new("RGB", (9, 9), colour)) for colour in colours]
        drawn = [lambda c, i=i, n=n: c.drawImage(i, 70 * n, 99, 9, 9) for n, i in enumerate(images)]
        write_pdf(root / f"{name}.pdf", [[*prose(1, 12), *drawn]])
        (root / f"{name}.html").write_text(f'<p>Signed: <img src="{colours[0]}.png"></p>')
    for suffix in ("pdf", "html"):
        reply = reader.compare_files(f"a.{suffix}", f"b.{suffix}")
        assert reply.doubtful and "The pictures" in reply.text


@pytest.mark.parametrize("suffix", [".html", ".eml", ".docx", ".rtf", ".pdf"])
def test_a_link_that_leads_elsewhere_is_no_bare_no_change(root, reader, suffix):
    def linked(stem, address):
        path, page = root / f"{stem}{suffix}", f'<p id="{stem}"><a href="{address}">Pay</a>'
        code = f'HYPERLINK "{address}"'
        if suffix == ".pdf":
            return write_pdf(
                path, [[*prose(1), lambda c: c.linkURL(address, (0, 0, 9, 9))]], lang=stem
            )
        if suffix == ".docx":
            return word.write_word(path, word.paragraph(word.field(code, "Pay")), pages=ord(stem))
        rtf = r"{\rtf1{\info " + stem + r"}{\field{\*\fldinst " + code + r"}{\fldrslt Pay}}}"
        contents = {
            ".html": page.encode(),
            ".rtf": rtf.encode(),
            ".eml": eml("Bill", "", html=page),
        }
        path.write_bytes(contents[suffix])
        return path.name

    old = linked("a", "https://bank.example/pay")
    assert not reader.compare_files(old, linked("b", "https://bank.example/pay")).doubtful
    reply = reader.compare_files(old, linked("c", "https://other.example/pay"))
    assert reply.doubtful and "leads to other.example/pay" in reply.text


def test_a_floating_picture_is_no_bare_no_change_even_beside_a_theme(root, reader):
    for name, picture in (("a.doc", b"0a"), ("b.doc", b"0b")):
        text = rb"{\rtf1 Signed{\shp{\*\shpinst{\sp{\sn pib}{\sv{\pict %s}}}}}{\*\theme " % picture
        (root / name).write_bytes(text + zipped({"theme/theme1.xml": b"<a/>"}))
    reply = reader.compare_files("a.doc", "b.doc")
    assert reply.doubtful and "The pictures were not compared" in reply.text


def test_a_drawn_signature_is_no_bare_no_change_but_a_rule_is(root, reader):
    def drawn(name, *drawings):
        return write_pdf(root / name, [[*prose(1, 12), *drawings]])

    plain, ruled = drawn("a.pdf"), drawn("b.pdf", lambda c: c.line(70, 99, 200, 99))
    signed = drawn("c.pdf", lambda c: c.bezier(70, 99, 90, 140, 120, 60, 200, 99))
    marked = drawn("d.pdf")
    amend(root / marked, lambda pdf: pdf.add_annotation(0, Rectangle((70, 99, 200, 120))))
    doubts = [reader.compare_files(plain, other).doubtful for other in (ruled, signed, marked)]
    assert doubts == [False, True, True]


def test_an_amount_that_moves_to_another_column_is_a_change(root, reader):
    def ledger(name, *rent):
        rows = [("Item", "Debit", "Credit"), ("Keys", "30", ""), rent]
        return word.write_word(root / name, word.table(*(word.row(*cells) for cells in rows)))

    old, new = ledger("a.docx", "Rent", "450", ""), ledger("b.docx", "Rent", "", "450")
    assert changes(reader.compare_files(old, new)) == [
        ("changed", "table 1", "| Rent | 450 |  |", "| Rent |  | 450 |")
    ]


@pytest.mark.parametrize("start", ["bills@", "https://", "www."])
def test_a_hyphen_in_a_host_name_is_a_change(root, reader, start):
    (root / "a.txt").write_text(f"Write to {start}anvil-works.example today.")
    (root / "b.txt").write_text(f"Write to {start}anvilworks.example today.")
    assert len(changes(reader.compare_files("a.txt", "b.txt"))) == 1


def test_a_word_footer_is_the_same_as_the_one_printed_from_it(root, reader):
    folio = (
        word.run("\tPage ") + word.field("PAGE") + word.run(" of ") + word.field("NUMPAGES", "2")
    )
    word.write_word(
        root / "a.docx",
        *(word.paragraph(" ".join(prose(seed, 10))) for seed in range(6)),
        word.settings(sectPr='<w:footerReference w:type="default" r:id="footer1"/>'),
        footer1=word.paragraph(f"Pay to {IBAN}", folio),
    )
    printed = footed(root / "a.pdf", f"Pay to {IBAN}\tPage {{}} of {{}}", 4)
    assert "(no change:" in reader.compare_files("a.docx", printed).text
    assert IBAN not in reader.read_pages("a.docx").text


def test_a_footer_is_verified_on_any_page_that_it_runs_on_and_cuts_no_quote(root, reader):
    name = footed(root / "a.pdf", f"Pay to {IBAN}\tPage {{}} of {{}}", 4)
    reply = reader.verify_quote(f"{name}#page=3", IBAN)
    assert (reply.data["page"], reply.data["total"]) == (3, 1) and "as cited" not in reply.text
    assert "quote highlighted" in reader.view_page(name, page=3, quote=IBAN).text
    over_the_break = " ".join(prose(1, 10)[4:6])
    assert "verified, on pages 1-2" in reader.verify_quote(name, over_the_break).text


def test_a_serial_number_in_a_header_is_no_page_number(root, reader):
    pages = [[Text(f"Invoice no. {4711 + n}", 8, y=815), *prose(n, 12)] for n in range(4)]
    assert reader.verify_quote(write_pdf(root / "a.pdf", pages), "Invoice no. 4713").verified


def test_attachments_that_come_go_or_are_renamed_are_changes(root, reader):
    def holding(name, **attached):
        write_pdf(root / name, [prose(1)])
        for stem, data in attached.items():
            amend(root / name, lambda pdf, s=stem, d=data: pdf.add_attachment(f"{s}.txt", d))
        return name

    old, new = holding("a.pdf", plan=b"one", old=b"two"), holding("b.pdf", map=b"one", new=b"3")
    assert sorted(changes(reader.compare_files(old, new))) == [
        ("added", "Attachment new.txt", None, "new.txt"),
        ("changed", "Attachment plan.txt", "plan.txt", "map.txt"),
        ("removed", "Attachment old.txt", "old.txt", None),
    ]


def test_other_pictures_or_comments_are_no_bare_no_change(root, reader):
    def pictured(name, colour, **options):
        picture = ImageReader(Image.new("RGB", (9, 9), colour))
        page = [*prose(1, 12), lambda canvas: canvas.drawImage(picture, 70, 300, 40, 40)]
        return write_pdf(root / name, [page], **options)

    def commented(name, comment, picture):
        mark, entry = word.note("comment", 1, comment)
        word.write_word(root / name, word.paragraph("The rent is due.", mark), comments=entry)
        with zipfile.ZipFile(root / name, "a") as package:
            package.writestr("word/media/image1.png", picture)
        return name

    red, agreed = pictured("a.pdf", "red"), commented("a.docx", "Agreed", "a")
    assert not reader.compare_files(red, pictured("b.pdf", "red", lang="en")).doubtful
    for old, new, things in [
        (red, pictured("c.pdf", "blue"), "pictures"),
        (agreed, commented("b.docx", "Agreed", "b"), "pictures"),
        (agreed, commented("c.docx", "Refused", "a"), "comments"),
    ]:
        reply = reader.compare_files(old, new)
        assert reply.doubtful and f"The {things} differ" in reply.text
        assert "(no change:" not in reply.text


def test_an_unread_page_casts_doubt_on_a_false_quote_among_many_but_not_on_a_true_one(
    root, reader, without_ocr
):
    name = write_pdf(root / "a.pdf", [["The rent is due."], [scan("Pets are allowed.")]])
    true, unread = {"quote": "The rent is due"}, {"quote": "Pets are allowed"}
    assert not reader.verify_quote(name, quotes=[true]).doubtful
    reply = reader.verify_quote(name, quotes=[true, unread])
    assert reply.doubtful and reply.data["results"][1]["doubtful"]


def test_an_edit_is_found_in_an_archive_inside_an_attachment(root, reader):
    def holding(name, fee):
        with zipfile.ZipFile(root / "inner.zip", "w") as archive:
            archive.writestr("q1/fees.txt", f"The fee is {fee} francs.")
        write_pdf(root / name, [prose(1)])
        packed = (root / "inner.zip").read_bytes()
        amend(root / name, lambda pdf: pdf.add_attachment("all.zip", packed))
        return name

    reply = reader.compare_files(holding("a.pdf", 500), holding("b.pdf", 900))
    section, before, after = "all.zip > q1/fees.txt", "The fee is 500 francs.", "is 900 francs."
    ((kind, where, old, new),) = changes(reply)
    assert (kind, where, old) == ("changed", f"Attachment {section}", before) and after in new
    assert not reply.doubtful
    verified = reader.verify_quote("a.pdf", before)
    assert verified.verified and "attachment=all.zip" in verified.ref


@pytest.mark.parametrize(("name", "compared"), [("lease v2.txt", True), ("menu.txt", False)])
def test_an_attachment_under_its_next_versions_name_is_compared(root, reader, name, compared):
    (root / "a.eml").write_bytes(eml("Lease", "Attached.", {"lease v1.txt": b"Rent is 450."}))
    (root / "b.eml").write_bytes(eml("Lease", "Attached.", {name: b"Rent is 540."}))
    assert ("Rent is 540." in reader.compare_files("a.eml", "b.eml").text) == compared
