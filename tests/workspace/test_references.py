import json
import os
import shutil
import subprocess

import pytest

from fixtures.session import COMMAND
from reader import ReaderError

TABLE = b"Article,Stock\nVis,4\nClou,0\n"


def test_a_new_process_opens_a_moved_file_from_the_reference_alone(reader, root, samples, tmp_path):
    shutil.copy(samples / "bail.pdf", root)
    (root / "t.csv").write_bytes(TABLE)
    page = reader.read_pages("bail.pdf", 287)
    row = reader.search("Clou", "t.csv").data["hits"][0]["ref"]
    (root / "archive").mkdir()
    (root / "bail.pdf").rename(root / "archive" / "2026.pdf")
    (root / "t.csv").rename(root / "archive" / "u.csv")
    (root / "t.csv").write_bytes(TABLE + b"Axe,9\n")

    def elsewhere(*words):
        command = [*COMMAND, *words, "--format", "json", "--state-dir", tmp_path / "fresh"]
        return json.loads(subprocess.run(command, cwd=root, capture_output=True).stdout)

    moved = elsewhere("pages", page.ref)
    assert moved["pages"] == page.data["pages"]
    assert moved["ref"] == page.ref.replace("bail.pdf", "archive/2026.pdf")
    assert "moved to archive/2026.pdf" in moved["summary"]
    assert elsewhere("rows", row)["rows"] == [[3, "Clou", 0]]


def test_a_changed_file_is_not_passed_off_as_the_old_one(reader, root):
    (root / "t.csv").write_bytes(TABLE)
    ref = reader.filter_rows("t.csv").ref
    (root / "t.csv").write_bytes(TABLE.replace(b"4", b"5"))
    with pytest.raises(ReaderError, match=r"t\.csv has changed since this reference"):
        reader.filter_rows(ref)


def test_a_change_that_keeps_size_and_date_is_noticed_at_the_next_call(reader, root):
    for digit in range(1, 6):
        (root / "t.csv").write_bytes(TABLE.replace(b"4", b"%d" % digit))
        os.utime(root / "t.csv", ns=(10**18 + 1, 10**18 + 1))
        assert reader.filter_rows("t.csv").data["rows"][0][2] == digit


@pytest.mark.parametrize("joint", "#&")
def test_a_row_is_added_to_the_reference_of_a_file_without_sheets(reader, root, joint):
    (root / "t.csv").write_bytes(TABLE)
    ref = reader.filter_rows("t.csv").ref
    assert reader.filter_rows(f"{ref}{joint}row=3").data["rows"] == [[3, "Clou", 0]]


def test_marks_in_a_name_are_escaped_and_a_literal_name_wins(reader, root):
    (root / "a@b #1 & 5%.csv").write_bytes(TABLE)
    ref = reader.filter_rows("a@b #1 & 5%.csv").ref
    assert ref.startswith("a%40b %231 %26 5%25.csv@")
    assert reader.filter_rows(f"{ref}#row=3").data["rows"] == [[3, "Clou", 0]]
    (root / "a%40b %231 %26 5%25.csv").write_bytes(b"Article,Stock\nAxe,9\n")
    assert reader.filter_rows("a%40b %231 %26 5%25.csv").total == 1
    assert reader.filter_rows(ref).total == 2
