import pytest

from fixtures.mail import eml, zipped
from reader import Reader

BILL = "2026.zip#attachment=mail.eml#attachment=bill.txt"
BANK = "2026.zip#attachment=q1/bank.csv"


def write_archive(path, word="demurrage"):
    mail = eml("Bill", "See inside.", {"bill.txt": f"The {word} is due.".encode()})
    path.write_bytes(
        zipped({"mail.eml": mail, "q1/bank.csv": f"Text,Sum\n{word},5\nx,6\n".encode()})
    )


def files(reply):
    return [hit["file"] for hit in reply.data["hits"] + reply.data.get("table_hits", [])]


@pytest.mark.parametrize("file", [None, "2026.zip", "*.zip", "*.zip#attachment=**"])
def test_members_are_searched_at_any_depth(root, client, file):
    write_archive(root / "2026.zip")
    reply = client.call("search", query="demurrage", file=file, all=True, format="json")
    assert files(reply) == [BILL, BANK] and not reply.meta.get("doubtful")
    assert "is due" in client.call("read_pages", file=reply.data["hits"][0]["ref"]).text


def test_a_member_is_searched_with_its_own(root, reader):
    write_archive(root / "2026.zip")
    assert files(reader.search("demurrage", "2026.zip#attachment=mail.eml")) == [BILL]


def test_members_follow_their_holder_when_it_is_changed_or_copied(root, reader):
    for number in range(40):  # so many are indexed in batches
        (root / f"{number}.md").write_text(f"Note {number}")
    write_archive(root / "2026.zip")
    assert files(reader.search("demurrage")) == [BILL, BANK]
    (root / "copy.zip").write_bytes((root / "2026.zip").read_bytes())
    write_archive(root / "2026.zip", "wharfage")
    assert files(reader.search("wharfage")) == [BILL, BANK]
    assert {name.partition("#")[0] for name in files(reader.search("demurrage"))} == {"copy.zip"}


def test_members_are_hidden_from_who_may_not_read_their_holder(root, state, reader, tmp_path):
    write_archive(root / "2026.zip")
    assert reader.search("demurrage").total == 2
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "a.md").write_text("The lift is old.")
    reply = Reader([tmp_path / "other"], state_dir=state).search("demurrage")
    assert (reply.total, reply.doubtful) == (0, False)


def test_a_member_that_cannot_be_read_casts_doubt_on_a_denial(root, reader):
    (root / "a.zip").write_bytes(zipped({"a.txt": b"The lift is old.", "b.zip": b"PK broken"}))
    reply = reader.search("zeppelin", "a.zip")
    assert reply.doubtful and "a.zip#attachment=b.zip" in reply.text
    assert not reader.search("lift", "a.zip").doubtful
