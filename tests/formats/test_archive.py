import random

import pytest

from fixtures.mail import eml, encrypted, zipped
from reader import ReaderError
from reader.formats import archive
from reader.formats.members import packed


def ledger(*amounts):
    return ("Item,Amount\n" + "".join(f"Item {n},{n}\n" for n in amounts)).encode()


def total(reader, file):
    return reader.aggregate_rows(file, measures="sum(Amount)")


def test_an_archive_lists_its_members_and_each_opens_by_its_reference(root, reader):
    (root / "2026.zip").write_bytes(zipped({"q1/": b"", "q1/bank.csv": ledger(40, 2)}))
    assert "1 file:\n- q1/bank.csv (" in reader.read_pages("2026.zip").text
    (member,) = reader.read_outline("2026.zip").data["attachments"]
    rows = reader.filter_rows(member["file"])
    (root / "2026.zip").rename(root / "moved.zip")
    assert reader.filter_rows(f"{rows.ref}&row=3").data["rows"] == [[3, "Item 2", 2]]
    assert total(reader, rows.result).data["rows"] == [[42]]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("2026.zip#attachment=*.csv", 1),
        ("2026.zip#attachment=**/*.CSV", 111),
        ("2026.zip#attachment=q1", 110),
        ("*.zip#attachment=q1/a.csv", 10),
        ("2026.zip#attachment=*.eml#attachment=*.csv", 1000),
        ("2026.zip#attachment=m.eml#attachment=d*", 1000),
        ("**/*.csv", 1),
    ],
)
def test_a_glob_matches_members_only_after_attachment(root, reader, file, expected):
    members = {"top.csv": ledger(1), "q1/a.csv": ledger(10), "q1/b.csv": ledger(100)}
    members["m.eml"] = eml("Bank", "Attached.", {"d.csv": ledger(1000)})
    (root / "2026.zip").write_bytes(zipped(members))
    (root / "top.csv").write_bytes(ledger(1))
    reply = total(reader, file)
    assert reply.data["rows"] == [[expected]] and not reply.doubtful
    assert reader.filter_rows(reply.result).data["rows"][0][-1] == expected


def test_a_cursor_into_members_goes_on_until_the_archive_changes(root, reader):
    members = {"a.csv": ledger(*range(300)), "b.csv": ledger(*range(300, 600))}
    (root / "x.zip").write_bytes(zipped(members))
    first = reply = reader.filter_rows("x.zip#attachment=*.csv", columns="Amount", max_tokens=900)
    amounts = [row[-2] for row in reply.data["rows"]]
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        amounts += [row[-2] for row in reply.data["rows"]]
    assert amounts == list(range(600))
    (root / "x.zip").write_bytes(zipped({**members, "c.csv": ledger(1)}))
    with pytest.raises(ReaderError, match="has changed"):
        reader.read_more(first.next_cursor)


def test_any_name_opens_again_and_none_becomes_a_path(root, state, reader):
    pieces = ["#", "&", "%", "%41", "@", "=", "page=2", "[1]", "*", "é", " x", "../", "attachment="]
    chance = random.Random(1)
    names = {"n" + "".join(chance.choices(pieces, k=4)) + f"{n}.csv" for n in range(12)}
    members = {name: ledger(2**n) for n, name in enumerate(sorted({*names, "../../escape.csv"}))}
    (root / "a%20b.zip").write_bytes(zipped(members))
    listed = reader.read_outline("a%20b.zip").data["attachments"]
    assert [total(reader, one["file"]).data["rows"] for one in listed] == [
        [[2**n]] for n in range(len(members))
    ]
    assert total(reader, "a%20b.zip#attachment=../../escape.csv").data["rows"] == [[1]]
    assert not list(state.parent.rglob("*.csv"))


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "utf-8"])
def test_names_without_the_unicode_flag_are_decoded_and_litter_is_left_out(root, reader, encoding):
    name = "Zürich\\dépôt.csv".encode(encoding)
    stand_in = "x" * len(name)
    members = {stand_in: ledger(5), "__MACOSX/Z/._d.csv": b"\0\5", ".DS_Store": b"\0"}
    (root / "old.zip").write_bytes(zipped(members).replace(stand_in.encode(), name))
    assert "1 file:\n- Zürich/dépôt.csv" in reader.read_pages("old.zip").text
    assert total(reader, "old.zip#attachment=**/*.csv").data["rows"] == [[5]]


def test_an_encrypted_or_damaged_member_is_named_as_such_and_costs_no_other(root, reader):
    data = encrypted(zipped({"bad.csv": ledger(1), "good.csv": ledger(7), "pay.csv": ledger(2)}))
    start = data.index(b"bad.csv") + len(b"bad.csv")
    (root / "x.zip").write_bytes(data[:start] + b"\xff\xff" + data[start + 2 :])
    assert "pay.csv (21 B) is encrypted" in reader.read_pages("x.zip").text
    assert total(reader, "x.zip#attachment=good.csv").data["rows"] == [[7]]
    with pytest.raises(ReaderError, match=r"x.zip#attachment=pay.csv is encrypted"):
        total(reader, "x.zip#attachment=pay.csv")
    with pytest.raises(ReaderError, match="is damaged"):
        total(reader, "x.zip#attachment=bad.csv")


def test_a_sum_over_archives_is_doubtful_if_one_cannot_be_unpacked(root, reader):
    (root / "a.zip").write_bytes(zipped({"bank.csv": ledger(7)}))
    (root / "b.zip").write_bytes(zipped({"bank.csv": ledger(1)})[:-30])
    reply = total(reader, "*.zip#attachment=bank.csv")
    assert reply.data["rows"] == [[7]] and reply.doubtful and "b.zip is not a zip" in reply.text


def test_depth_is_limited(root, reader):
    content, name = ledger(3), "t.csv"
    way_in = ""
    for _ in range(packed.MAX_DEPTH):
        content, way_in, name = zipped({name: content}), f"#attachment={name}{way_in}", "in.zip"
    (root / "deep.zip").write_bytes(content)
    (root / "deeper.zip").write_bytes(zipped({name: content}))
    assert total(reader, f"deep.zip{way_in}").data["rows"] == [[3]]
    with pytest.raises(ReaderError, match="nested deeper than the limit"):
        total(reader, f"deeper.zip#attachment=in.zip{way_in}")


def test_count_and_size_are_refused_before_anything_is_unpacked(root, state, reader):
    many = {f"{n}.csv": b"a" for n in range(packed.MAX_MEMBERS + 1)}
    (root / "many.zip").write_bytes(zipped(many))
    (root / "zeros.zip").write_bytes(zipped({"z.csv": bytes(archive.RATIO_CHECKED_FROM + 1)}))
    with pytest.raises(ReaderError, match="limit of 10,000 files"):
        total(reader, "many.zip#attachment=1.csv")
    with pytest.raises(ReaderError, match="limit of 300 times its size"):
        total(reader, "zeros.zip#attachment=z.csv")
    assert not list(state.rglob("on-disk/*"))
