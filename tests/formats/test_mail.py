import pytest

from fixtures.mail import RECIPIENT, SENDER, eml, encrypted, message, msg, zipped
from reader import ReaderError
from reader.reading.members import members_of
from reader.tools.service import Request, Service
from reader.workspace.workspace import Workspace

COSTS = b"Item,Cost\nLab,40\nTools,2\n"


def members(root, state, file):
    service = Service(Workspace(state))
    request = Request(service.workspace.local_caller([root]), "test", {})
    return service.perform(request, lambda call: members_of(call, call.open(file)))


@pytest.mark.parametrize(("name", "write"), [("m.eml", eml), ("m.msg", msg), ("misnamed.eml", msg)])
def test_a_mail_is_its_headers_its_text_and_the_names_of_its_attachments(root, client, name, write):
    (root / name).write_bytes(write("Coûts €", "Voici le décompte.", {"Coûts #2.csv": COSTS}))
    text = client.call("read_pages", file=name).text
    for expected in (SENDER, RECIPIENT, "Subject: Coûts €", "Coûts #2.csv", "Voici le décompte."):
        assert expected in text
    attached = f"{name}#attachment=Coûts #2.csv"
    assert client.call("aggregate_rows", file=attached, measures="sum(Cost)").text.endswith("42")


def test_html_gives_its_tables_and_marks_its_hidden_text(root, reader):
    html = """<p>Your order</p><p style="display:none">Teaser</p><table>
    <tr><th>Item</th><th>Cost</th></tr><tr><td>Lab</td><td>40</td></tr>
    <tr><td>Tools</td><td>2</td></tr></table>"""
    (root / "m.eml").write_bytes(eml("Order", "Open this in a browser.", html=html))
    text = reader.read_pages("m.eml").text
    assert "Your order" in text and "[Hidden: Teaser]" in text and "<" not in text
    assert "Date: 2026-03-03 09:15+01:00" in text
    assert reader.aggregate_rows("m.eml", sheet="table 1", measures="sum(Cost)").data["rows"] == [
        [42]
    ]


def test_text_on_both_sides_of_an_attachment_is_read_in_whatever_charset(root, reader):
    mail = message("Split", "Before.", {"a.csv": COSTS})
    after = "Après: 5 €".encode("cp1252")
    mail.add_attachment(after, "text", "plain", disposition="inline", params={"charset": "x-odd"})
    (root / "m.eml").write_bytes(mail.as_bytes())
    assert "Before.\nAprès: 5 €" in reader.read_pages("m.eml").text


def test_a_forwarded_mail_opens_with_its_own_attachments(root, reader):
    outer = message("Fwd", "See below.")
    outer.add_attachment(message("Original Fwd", "The first text.", {"a.csv": COSTS}))
    (root / "m.eml").write_bytes(outer.as_bytes())
    (root / "m.msg").write_bytes(msg("Fwd", "See below.", {"a.csv": COSTS}, "The first text."))
    for name in ("m.eml", "m.msg"):
        inner = f"{name}#attachment=Original Fwd.eml"
        assert "The first text." not in reader.read_pages(name).text
        assert "The first text." in reader.read_pages(inner).text
        (attached,) = reader.read_outline(inner).data["attachments"]
        assert reader.filter_rows(attached["file"]).total == 2


def test_all_members_are_listed_with_inline_pictures_and_faults(root, state):
    files = {"in.zip": encrypted(zipped({"a.csv": COSTS, "b.csv": COSTS})), "cut.zip": b"PK"}
    mail = message("All", "Text", files, html='<img src="cid:logo">')
    mail.add_attachment(b"png", "image", "png", cid="<logo>", disposition="inline")
    mail.add_attachment(b"jpg", "image", "jpeg", filename="bill.jpg", disposition="inline")
    (root / "m.eml").write_bytes(mail.as_bytes())
    found = members(root, state, "m.eml")
    assert [(one.name[5:], one.inline, one.fault[:12]) for one in found] == [
        ("#attachment=in.zip", False, ""),
        ("#attachment=in.zip#attachment=a.csv", False, ""),
        ("#attachment=in.zip#attachment=b.csv", False, "is encrypted"),
        ("#attachment=cut.zip", False, "is not a zip"),
        ("#attachment=attachment.png", True, ""),
        ("#attachment=bill.jpg", False, ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Subject: x\nContent-Type: application/pkcs7-mime\n\nMIAG", "is encrypted"),
        (b"Subject: x\nContent-Type: multipart/encrypted; boundary=b\n\n--b--", "is encrypted"),
        (b"Just some words.", "is not an e-mail"),
        (msg("Cut", "Text")[:700], "is not an Outlook message, or is damaged"),
    ],
    ids=["smime", "pgp", "text", "truncated"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(root, reader, content, cause):
    (root / "m.eml").write_bytes(content)
    with pytest.raises(ReaderError, match=cause):
        reader.read_pages("m.eml")
