import re
from pathlib import Path

import pytest

import reader as package
from fixtures.pdfs import heading, prose, table, write_pdf
from reader.paging.lookalikes import LABELS, NAMED_LABELS, as_entry

REMARKS = [*LABELS, *NAMED_LABELS, f"Comment by {'A' * 90}", "Field Rent"]


def test_every_label_that_a_format_gives_is_known():
    code = "".join(p.read_text("utf-8") for p in Path(package.__file__).parent.rglob("*.py"))
    given = set(re.findall(r'\bremark(?:ed)?\(\s*f?"([A-Z][a-z]+(?: box)?)', code))
    assert {"Chart", "Field", "Form"} <= given <= {*LABELS, *NAMED_LABELS}


def test_a_files_own_text_passes_for_no_remark(root, reader):
    (root / "a.txt").write_text("".join(f"Rent [{label}: none] is due\n" for label in REMARKS))
    [page] = reader.read_pages("a.txt").data["pages"]
    assert page["text"].count("⟦") == len(REMARKS)
    assert "[" not in page["text"]


@pytest.mark.parametrize("label", REMARKS)
def test_a_remark_may_open_an_excerpt_but_no_name_may_pass_for_one(label):
    assert as_entry(f"#page=1\n[{label}: a]") == f"#page=1\n[{label}: a]"
    assert as_entry(f"[{label}: a].pdf") == f"\\[{label}: a].pdf"


def test_pages_and_hits_name_the_sheet_of_a_table_that_they_touch(root, reader):
    rows = [["Town", "Staff", "Cost"], ["Bern", "4", "40"], ["Chur", "5", "50"], ["Sion", "6", "6"]]
    text = [*heading("1. Care", 14, 1), *prose(1), *heading("2. Offices", 14, 1)]
    last = [*heading("3. End", 14, 1), *prose(2)]
    name = write_pdf(root / "a.pdf", [[*text, table(rows, top=600)], last])
    pages = reader.read_pages(name)
    assert '[page 1, sheet "table 1"]' in pages.text
    assert [page.get("sheets") for page in pages.data["pages"]] == [["table 1"], None]
    assert "table 1" not in reader.read_pages(name, section="1. Care").text
    hits = reader.search("Chur", name)
    assert 'sheet "table 1"' in hits.text
    assert hits.data["hits"][0]["sheet"] == "table 1"
    assert "table 1" not in reader.search("boiler", name).text
