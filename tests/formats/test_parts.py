import re

import pytest

from fixtures.word import (
    PAGE_BREAK,
    STORED_BREAK,
    cell,
    field,
    paragraph,
    row,
    run,
    settings,
    table,
    write_varied,
    write_varied_markdown,
    write_word,
)

LONG = "Rent is due. " * 200  # two of them do not fit one part

# Stored references name these parts: the lowest-numbered word of each, as first released.
OPENINGS = {
    "0.docx": """1 305 917 1534 1839 2435 2604 2600 3658 4213 4804 4995""",
    "1.docx": """1 291 830 1234 1629 1946 2693 2926 3447 3849 3908 5038 5643 6207 6655 7258 7711
        7247 8751""",
    "23.docx": """1 724 943 1404 1865 2074 2671 3241 3829 4171 4659 5118 5726 6322 6587""",
    "50.docx": """1 664 1061 1347 1811 2268 2727 3182 3559 4017 4473 4934 5534 6129 6726 7071 7668
        8020 8627 8898 9350""",
    "80.docx": """1 600 1125 1461 1919 2303 2763 3355 3958 4548 5105 5710 6276 6275 7339 7906""",
    "99.docx": """1 285 989 1567 1916 2373 2623 3085 3588 4088 4536 5143 5550 6008 6593 7167""",
    "0.md": """1 964 1144 1370 1869 2393 2896 3339 3859 4262 4762 5162 5608 5891 6391 6851 7203
        7735 8138 8333 8833 9233 9496 9996 10416 10844 11316 11562 11845 11968 12868
        13051 13479 13951 14911 15811 16242 16714 17104 17313 17741 18213 18641 19113""",
    "1.md": """1 640 990 1171 2071 2314 2514 3414 3637 4137 4600 5100 5500 6000 6520 6780 6966
        7381 7641 8141 8604 8947 9847 10366 10827 11213 11727 12199 12368 12796 13268
        13551 14514 14800 15228 15700""",
}


@pytest.mark.parametrize("name", OPENINGS)
def test_parts_stay_where_references_expect_them(root, pages, name):
    write = write_varied if name.endswith("docx") else write_varied_markdown
    parts = pages(write(root / name, int(name.partition(".")[0])))
    lowest = [min(map(int, re.findall(r"w(\d+)", part["text"]))) for part in parts]
    assert lowest == list(map(int, OPENINGS[name].split()))


def test_a_reference_keeps_its_part_where_the_release_misread_a_heading(root, reader, titles):
    """The release took "# install" for a heading, and so started part 2 there."""
    source = f"# Setup\n\n{'Rent is due. ' * 150}\n\n<pre>\n# install\n</pre>\n\n# Use\n"
    (root / "a.md").write_text(source, encoding="utf-8")
    (part,) = reader.read_pages(file="a.md#page=2").data["pages"]
    assert part["text"] == "# install\n</pre>\n\n# Use"
    assert titles("a.md") == ["Setup", "Use"]


def test_a_remark_that_is_cut_is_marked_in_both_parts(root, pages):
    name = write_word(root / "a.docx", paragraph("Void: ", run(LONG * 2, strike=True), "End."))
    first, second = (page["text"] for page in pages(name))
    assert first == f"Void: [Struck: {' '.join(['Rent is due.'] * 230)}]"
    assert second == f"[Struck: {' '.join(['Rent is due.'] * 170)}] End."


def test_embedded_text_is_cut_only_where_no_later_part_would_move(root, pages):
    chunk, chunks = '<w:altChunk r:id="a.txt"/>', {"a.txt": f"{LONG}\n" * 3}
    assert len(pages(write_word(root / "a.docx", paragraph("Title"), chunk, chunks=chunks))) == 3
    assert len(pages(write_word(root / "b.docx", chunk, paragraph("Signed"), chunks=chunks))) == 1


@pytest.fixture
def labels(root, pages):
    def read(*body, **parts):
        return [page.get("label") for page in pages(write_word(root / "a.docx", *body, **parts))]

    return read


def test_a_part_gives_the_pages_on_which_word_printed_it(reader, labels):
    body = (
        paragraph("Cover", PAGE_BREAK),
        paragraph(STORED_BREAK, LONG),
        paragraph(STORED_BREAK, LONG),
        paragraph(LONG, pageBreakBefore=True),
        paragraph("Deposit", STORED_BREAK, " follows."),
    )
    assert labels(*body) == ["1-2", "3", "4-5"]
    assert "[page 2, printed 3]" in reader.read_pages(file="a.docx", pages="2").text
    assert labels(*body, pages=5) == ["1-2", "3", "4-5"]
    assert labels(*body, pages=9) == [None] * 3  # the breaks are stale


def test_typed_breaks_alone_give_pages_only_if_word_counted_as_many(labels):
    body = paragraph("Cover", PAGE_BREAK), paragraph("Terms")
    assert (labels(*body), labels(*body, pages=3), labels(*body, pages=2)) == (
        [None],
        [None],
        ["1-2"],
    )


def test_a_break_inside_a_row_counts_once(labels):
    split = cell(paragraph("a", STORED_BREAK, "b"))
    opening = cell(paragraph(STORED_BREAK, "c"))
    assert labels(table(row(split, split), row(opening, "d"), row(opening, opening))) == ["1-3"]


def test_page_numbers_follow_their_sections_if_they_are_printed(labels):
    footer = '<w:footerReference w:type="default" r:id="footer1"/>'
    body = (
        paragraph("Cover", STORED_BREAK, "Contents"),
        paragraph(sectPr=footer + settings(pgNumType={"fmt": "lowerRoman"})),
        paragraph(STORED_BREAK, "Terms", sectPr=settings(pgNumType={"start": 1})),
        paragraph("Annex"),
        settings(sectPr=settings(type="oddPage")),
    )
    assert labels(*body, footer1=paragraph(field("PAGE", "1"))) == ["i-ii, 1-3"]
    assert labels(*body, footer1=paragraph("Anvil Works")) == ["1-5"]
