from fixtures.lease import write_lease


def covered(rows):
    spans = [row["pages"].split("-") for row in rows if row["pages"]]
    return [page for span in spans for page in range(int(span[0]), int(span[-1]) + 1)]


def test_the_slices_cover_every_page_once_front_matter_included(root, sheet):
    write_lease(root, pages=30)
    rows = sheet("bail.pdf", "sections")
    assert covered(rows) == list(range(1, 31))
    assert rows[0]["section"] == "(before the first heading)"
    assert [row["level"] for row in rows[1:3]] == [1, 2]


def test_a_slice_costs_about_what_reading_it_does(root, reader, sheet):
    write_lease(root, pages=200)
    row = max(sheet("bail.pdf", "sections"), key=lambda row: row["pages_tokens"])
    by_pages = reader.read_pages("bail.pdf", row["pages"]).tokens
    by_section = reader.read_pages("bail.pdf", section=row["section"]).tokens
    assert 0.9 * by_pages < row["pages_tokens"] <= by_pages
    assert 0.9 * by_section < row["tokens"] <= by_section


def test_a_document_without_headings_comes_in_slices_of_one_reply(root, reader, sheet):
    (root / "notes.txt").write_text("the meeting went on and on, as it does.\n\n" * 3000, "utf-8")
    rows = sheet("notes.txt", "sections")
    assert covered(rows) == list(range(1, reader.read_outline("notes.txt").total + 1))
    assert len(rows) > 2
    assert not any(reader.read_pages("notes.txt", row["pages"]).next_cursor for row in rows)
