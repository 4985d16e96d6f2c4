import docx
import pytest
from pypdf.generic import Fit

from fixtures.pdfs import Text, amend, heading, prose, write_pdf

TITLES = ["Subject of the lease", "Term and renewal", "Rent and payment", "Disputes"]
ARTICLES = [f"Article {n} {title}" for n, title in enumerate(TITLES, 1)]


def test_a_lone_bookmark_hides_no_headings(root, outline):
    page = [line for n, title in enumerate(ARTICLES) for line in (*heading(title), *prose(n))]
    name = write_pdf(root / "a.pdf", [[Text("Lease", bookmark=1), *page]])
    assert outline(name) == ["Lease", *ARTICLES]


def test_a_stray_heading_style_hides_no_headings_and_cuts_no_section(root, texts):
    document = docx.Document()
    for n, title in enumerate(ARTICLES):
        document.add_paragraph().add_run(title).bold = True
        document.add_paragraph(" ".join(prose(n)))
        if n == 1:
            document.add_heading("Important", 2)
            document.add_paragraph("Notice is given in writing.")
    document.save(root / "a.docx")
    [text] = texts("a.docx", section="Article 2")
    assert text.startswith(ARTICLES[1])
    assert text.strip().endswith("in writing.")


def test_a_numbered_list_does_not_displace_two_headings(root, outline):
    (root / "a.md").write_text(
        "# Rent\n\n1. Pay Early\n2. Pay Often\n3. Pay Well\n\n# Term\n\nLong.\n"
    )
    assert outline("a.md") == ["Rent", "Term"]


@pytest.mark.parametrize("between", [" ", "\t"])
@pytest.mark.parametrize("titles", [TITLES, ARTICLES])
def test_contents_without_leaders_supply_no_headings(root, reader, titles, between):
    contents = [
        line for n, title in enumerate(titles, 2) for line in heading(f"{title}{between}{n}", 13)
    ]
    pages = [[*heading(title, 13), *prose(n)] for n, title in enumerate(titles)]
    sections = reader.read_outline(write_pdf(root / "a.pdf", [contents, *pages])).data["sections"]
    assert [(s["title"], s["first_page"]) for s in sections] == list(
        zip(titles, range(2, 6), strict=True)
    )


def test_a_long_heading_of_an_article_is_found(root, outline):
    long = "Art. 2, Duties of the tenant, payment of the rent and of other costs, due dates"
    titles = ["Art. 1, Terms", long, "Art. 3, Notice"]
    page = [line for n, title in enumerate(titles) for line in (*heading(title), *prose(n))]
    assert outline(write_pdf(root / "a.pdf", [page])) == titles


def test_a_note_s_mark_is_no_part_of_a_heading(root, texts):
    page = [line for n in (1, 2, 3) for line in (*heading(f"Art. 1{n}"), *prose(n))]
    page.insert(8, Text("34", 6, x=93.4, y=632))
    [text] = texts(write_pdf(root / "a.pdf", [page]), section="Art. 12")
    assert text.strip().split("\n") == ["Art. 12 34", *prose(2)]


@pytest.mark.parametrize("fit", [Fit.xyz(0, 60), Fit.fit()])
def test_a_bookmark_at_the_foot_of_the_page_before_finds_its_section(root, texts, fit):
    def mark(pdf):
        for n, title in enumerate(TITLES):
            pdf.add_outline_item(
                title=title, page_number=n - (n == 2), fit=fit if n == 2 else Fit.fit()
            )

    name = write_pdf(root / "a.pdf", [[*heading(t), *prose(n)] for n, t in enumerate(TITLES)])
    amend(root / name, mark)
    for n, title in enumerate(TITLES):
        assert texts(name, section=title) == ["\n".join([title, *prose(n)])]


def test_bookmarked_titles_in_the_margin_hold_their_articles(root, outline, texts):
    page = []
    for n, title in enumerate(("Admission", "Fees", "Exclusion")):
        top = 700 - 100 * n
        page += [Text(f"Art. {n + 1}", bold=True, x=130, y=top, bookmark=1)]
        page += [Text(line, x=130, y=top - 14 * k) for k, line in enumerate(prose(n), 1)]
        page += [Text(title, 7, y=top - 13, bookmark=1)]
    name = write_pdf(root / "a.pdf", [page])
    assert outline(name) == ["Admission", " Art. 1", "Fees", " Art. 2", "Exclusion", " Art. 3"]
    assert texts(name, section="Art. 2")[0].strip().split("\n") == ["Art. 2", "Fees", *prose(1)]
