import errno

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from fixtures import planted
from fixtures.pdfs import Text, prose, scan, write_pdf
from fixtures.word import drawing, paragraph, write_word
from reader.search.index import build


def shows(reply, word):
    hits = reply.data["hits"] + reply.data.get("table_hits", [])
    return any(word in f"{hit.get('section')} {hit['excerpt']}" for hit in hits)


@pytest.mark.parametrize("place", planted.PLACES)
def test_a_planted_word_is_found_or_the_reply_is_doubtful(root, reader, place):
    seed = planted.PLACES.index(place)
    name, readable = planted.plant(root, seed, place, "demurrage", stem="planted")
    (root / "note.md").write_text("The lift is old.")
    for file in (None,) if name.endswith(".dwg") else (name, None):
        for options in ({}, {"all": True}, {"per_file": 1}):
            reply = reader.search("demurrage", file, **options)
            assert shows(reply, "demurrage") or (reply.doubtful and not readable), reply.text
            assert not (readable and reply.doubtful), reply.text
        assert not (readable and reader.search("zeppelin", file).doubtful)


def test_a_running_footer_is_one_mention_and_cuts_no_sentence(root, reader):
    footer = Text("Anvil Works pays through Bank Zephyr", 8, y=40)
    pages = [[*prose(n, 10), footer] for n in range(4)]
    pages[0].insert(10, "The tenant shall keep the elevator")
    pages[1].insert(0, "and the gutters in good repair.")
    write_pdf(root / "a.pdf", pages)
    for file in ("a.pdf", None):
        (hit,) = reader.search("zephyr", file, all=True).data["hits"]
        assert (hit["page"], hit["section"]) == (1, "Footer")
        assert reader.verify_quote(hit["ref"], hit["excerpt"]).verified
        assert reader.search("elevator gutters", file, all=True).total == 1
        assert reader.search("footer", file).total == 0


@pytest.mark.parametrize("unread", ["plan.dwg", "broken.pdf", "scan.pdf"])
def test_what_is_unread_casts_doubt_on_a_denial_or_a_count_but_not_on_a_hit(
    root, client, unread, monkeypatch
):
    (root / "a.md").write_text("The gondola is old.")
    assert not client.call("search", query="zeppelin").meta.get("doubtful")
    if unread == "scan.pdf":
        monkeypatch.setenv("PAGED_READER_OCR", "off")
        write_pdf(root / unread, [prose(1), [scan("A zeppelin")]])
    else:
        (root / unread).write_bytes(b"%PDF-1.7 and nothing more")
    denial = client.call("search", query="zeppelin")
    assert denial.meta["doubtful"] and unread in denial.text
    assert "no hit in what could be read" in denial.text
    assert client.call("search", query="gondola", all=True).meta["doubtful"]
    assert client.call("search", query="gondola", per_file=1).meta["doubtful"]
    hit = client.call("search", query="gondola")
    assert not hit.meta.get("doubtful") and unread in hit.text


def pasted(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), "teal")), 60, 150, 300, 180)


def test_a_denial_names_the_pictures_that_were_not_read_and_a_hit_does_not(root, reader):
    write_pdf(root / "a.pdf", [prose(1), [*prose(2), "The gondola is old.", pasted], prose(3)])
    write_word(root / "b.docx", paragraph("The lift is new."), paragraph(drawing("<a:blip/>")))
    (root / "c.md").write_text("The text says [Picture: none] itself.")
    says = "Words inside pictures were not"
    assert f"{says} searched: page 2." in reader.search("zeppelin", "a.pdf").text
    assert f"{says} searched: 2 files (a.pdf, b.docx)." in reader.search("zeppelin").text
    assert f"{says} checked: page 2." in reader.verify_quote("a.pdf", "A zeppelin flies").text
    for reply in (
        reader.search("gondola"),
        reader.search("gondola", "a.pdf"),
        reader.search("zeppelin", "c.md"),
    ):
        assert says not in reply.text


def test_a_file_in_the_cloud_casts_doubt_on_an_answer_for_each_file(root, reader):
    (root / "a.md").write_text("The gondola is old.")
    (root / ".b.pdf.icloud").write_bytes(b"bplist00")
    assert reader.search("gondola", per_file=1).doubtful
    assert not reader.search("gondola").doubtful


def test_a_phrase_is_not_found_only_if_no_document_has_it(root, reader):
    (root / "a.md").write_text("# Gondola\n\nThe old gondola is a gondola.")
    (root / "b.md").write_text("The cable car is new. " + "So is much else here. " * 40)
    for phrase, is_denied in [('"cable car"', False), ('"car cable"', True)]:
        reply = reader.search(f"is the old gondola in the gondola or is it a {phrase}", limit=1)
        assert reply.data["hits"][0]["file"] == "a.md"
        assert ("Not found" in reply.text) == is_denied


def test_a_file_that_a_full_disk_refuses_costs_no_other(root, reader, monkeypatch):
    for name in ("a.md", "b.md"):
        (root / name).write_text(f"The lift of {name} is old.")
    read_index = build.read_index

    def refuse_b(call, source, document):
        if source.name == "b.md":
            raise OSError(errno.ENOSPC, "No space left on device")
        return read_index(call, source, document)

    with monkeypatch.context() as full:
        full.setattr(build, "read_index", refuse_b)
        reply = reader.search("lift", all=True)
    assert (reply.total, reply.doubtful) == (1, True)
    assert "b.md: The state folder cannot be written to" in reply.text
    assert reader.search("lift", all=True).total == 2
