import pytest

from fixtures.pdfs import Text, heading, prose, write_pdf

STATEMENTS = {
    "CONSOLIDATED STATEMENTS OF OPERATIONS": [
        "Net sales\t$ 32,765\t$ 31,657",
        "Cost of sales\t16,682\t16,055",
        "Net income\t5,349\t4,858",
    ],
    "CONSOLIDATED BALANCE SHEETS": [
        "Inventories\t4,366\t4,034",
        "Property, plant and equipment, net\t8,738\t8,866",
        "Total assets\t36,500\t37,987",
    ],
    "CONSOLIDATED STATEMENTS OF CASH FLOWS": [
        "Net income\t5,349\t4,858",
        "Purchases of property and equipment\t(1,577)\t(1,373)",
        "Dividends paid\t(3,193)\t(2,803)",
    ],
}
TALK = "Our financial position, our capital and the cost of our goods are discussed in a statement."


@pytest.fixture
def report(root):
    index = [f"{title}\t{n + 3}" for n, title in enumerate([*STATEMENTS, "Notes", "Audit"])]
    statements = [
        [
            Text("ANVIL WORKS AND SUBSIDIARIES", bold=True),
            Text(title, bold=True),
            "(in millions)",
            "\t2031\t2030",
            *rows,
        ]
        for title, rows in STATEMENTS.items()
    ]
    pages = [
        [*heading("Item 7. Discussion and Analysis"), *prose(1, 20), TALK],
        [*heading("Item 8. Financial Statements"), *index, "", *prose(2, 20)],
    ]
    return write_pdf(root / "report.pdf", [*pages, *statements])


def test_each_statement_is_a_section_of_its_own_page_under_its_item(reader, report):
    sections = reader.read_outline(report).data["sections"]
    assert [(s["title"], s["level"], s["first_page"], s["last_page"]) for s in sections[1:]] == [
        ("Item 8. Financial Statements", 1, 2, 5),
        *((title, 2, page, page) for page, title in enumerate(STATEMENTS, 3)),
    ]


@pytest.mark.parametrize(
    ("question", "page", "row"),
    [
        ("What was the FY31 COGS in the P&L?", 3, "Cost of sales\t16,682"),
        ("Net sales in the income statement", 3, "Net sales\t$ 32,765"),
        ("What is net PP&E in the statement of financial position?", 4, "net\t8,738"),
        ("What were the capital expenditures?", 5, "equipment\t(1,577)"),
    ],
)
def test_an_analysts_words_find_the_row_under_its_years(reader, report, question, page, row):
    first = reader.search(question, report).data["hits"][0]
    assert first["page"] == page
    assert row in first["excerpt"]
    assert "\t2031\t2030\n" in first["excerpt"]


def test_figures_give_their_own_row_and_warn_of_the_scale(reader, report):
    reply = reader.filter_rows(report, sheet="figures", columns=["value", "sentence"])
    assert reply.data["rows"][0][1:] == [32765, "Net sales $ 32,765 $ 31,657"]
    assert "is not applied to value: see page 3." in reply.text


def test_a_statement_is_read_over_both_its_pages_and_not_its_analysis(root, reader):
    titles = ["Analysis of the Consolidated Balance Sheets", *["Consolidated Balance Sheets"] * 2]
    pages = [[*heading(title), *prose(n, 9)] for n, title in enumerate([*titles, "Signatures"])]
    reply = reader.read_pages(write_pdf(root / "long.pdf", pages), section="Balance sheet")
    assert [page["page"] for page in reply.data["pages"]] == [2, 3]


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ("Income statement", 3),
        ("Consolidated Statements of Financial Position", 4),
        ("Bilanz", 4),
        ("Cash flow statement", 5),
    ],
)
def test_a_statement_is_found_under_its_other_names(reader, report, asked, page):
    reply = reader.read_pages(report, section=asked)
    assert [one["page"] for one in reply.data["pages"]] == [page]
    assert f'is taken for "{asked}"' in reply.text


def test_a_renamed_statement_comes_before_a_notes_table_of_the_name_asked_for(root, reader):
    (root / "a.md").write_text(
        "# Statement of Financial Position\n\nAssets 900\n\n"
        "# Notes to the accounts\n\n## Balance sheet\n\nLeases 12"
    )
    reply = reader.read_pages("a.md", section="Balance sheet")
    assert "Assets 900" in reply.text
    other = reply.text.partition('also matches "')[2].partition('"')[0]
    assert "Leases 12" in reader.read_pages("a.md", section=other).text
