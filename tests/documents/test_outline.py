import pytest

from fixtures.lease import MIN_PAGES, write_lease
from fixtures.pdfs import amend, heading, prose, scan, write_pdf


@pytest.fixture
def manual(root):
    pages = [
        [*heading("Heating", 16, 1), *prose(1), *heading("Boiler", 12, 2), *prose(2)],
        [*prose(3), *heading("Valves", 10, 3), *prose(4)],
        [*heading("Water", 16, 1), *prose(5)],
    ]
    return write_pdf(root / "manual.pdf", pages)


def spans(reply):
    return [
        (s["title"], s["level"], s["first_page"], s["last_page"]) for s in reply.data["sections"]
    ]


def test_bookmarks_give_the_tree_with_its_pages(reader, manual):
    reply = reader.read_outline(file=manual)
    assert spans(reply) == [
        ("Heating", 1, 1, 2),
        ("Boiler", 2, 1, 2),
        ("Valves", 3, 2, 2),
        ("Water", 1, 3, 3),
    ]
    assert reply.total == 3
    assert "inferred" not in reply.text
    assert "figures, links, sections" in reply.text


def test_a_sections_cost_is_that_of_its_text(reader, manual, count_tokens):
    for section in reader.read_outline(file=manual).data["sections"]:
        pages = reader.read_pages(file=manual, section=section["title"]).data["pages"]
        assert section["tokens"] == sum(count_tokens(page["text"]) for page in pages)


def test_section_drills_down(reader, manual):
    titles = [span[0] for span in spans(reader.read_outline(file=manual, section="Boiler"))]
    assert titles == ["Boiler", "Valves"]


def test_an_inferred_outline_says_so_and_matches_the_bookmarks(root, reader):
    path = write_lease(root, pages=MIN_PAGES).path
    (root / "bare.pdf").write_bytes(path.read_bytes().replace(b"/Outlines", b"/Outlinex"))
    declared, inferred = (reader.read_outline(file=name) for name in (path.name, "bare.pdf"))
    assert "inferred" in inferred.text
    assert len(spans(declared)) > 20
    assert set(spans(declared)) <= set(spans(inferred))


def test_it_goes_only_as_deep_as_fits(sample_reader, count_tokens):
    reply = sample_reader.read_outline(file="bail.pdf", max_tokens=1500)
    assert count_tokens(reply.text) <= 1500
    assert {span[1] for span in spans(reply)} == {1}
    assert spans(reply)[-1][3] == 400


def test_a_bookmark_without_a_height_or_a_number_finds_its_heading(root, reader):
    name = write_pdf(root / "a.pdf", [["See the rent below.", *heading("4.2 Rent"), "It is due."]])
    amend(root / name, lambda pdf: pdf.add_outline_item(title="Rent", page_number=0))
    [page] = reader.read_pages(file=name, section="4.2").data["pages"]
    assert page["text"] == "4.2 Rent\nIt is due."


def test_a_document_without_headings_says_so(root, reader):
    reply = reader.read_outline(file=write_pdf(root / "a.pdf", [prose(1)]))
    assert reply.data["sections"] == []
    assert "No bookmarks or headings" in reply.text


def test_facts_about_many_pages_stay_within_the_cap(root, client, count_tokens, monkeypatch):
    monkeypatch.setenv("PATH", str(root))
    picture = scan("A scanned page")
    name = write_pdf(root / "a.pdf", [[picture], ["Some text."]] * 40)
    for tool in ("read_outline", "read_pages"):
        text = client.call(tool, file=name, max_tokens=500).text
        assert count_tokens(text) <= 500
        assert "40 pages are scans" in text
        assert "and 28 more" in text


def test_depth_keeps_the_top_levels_and_counts_the_others(reader, manual):
    reply = reader.read_outline(file=manual, depth=1)
    assert [span[0] for span in spans(reply)] == ["Heating", "Water"]
    assert "2 of 4 sections" in reply.text
    inner = reader.read_outline(file=manual, section="Heating", depth=1)
    assert [span[0] for span in spans(inner)] == ["Heating", "Boiler"]
    assert len(spans(reader.read_outline(file=manual, depth=9))) == 4


def test_depth_counts_from_below_a_title_that_holds_everything(root, reader):
    (root / "a.md").write_text("# Lease\n\n## Rent\n\n### Index\n\nYearly.\n\n## Term\n\nLong.")
    titles = [span[0] for span in spans(reader.read_outline("a.md", depth=1))]
    assert titles == ["Lease", "Rent", "Term"]
