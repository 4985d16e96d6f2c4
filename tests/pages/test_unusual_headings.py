"""Headings that are set in an unusual way, and lines that only look like headings."""

import shutil

import pytest

from fixtures import word
from fixtures.pdfs import Text, heading, prose, scan, write_pdf
from fixtures.word import paragraph, run

TITLES = ["Purpose", "Term", "Rent", "Repairs", "Notice", "Governing law"]


@pytest.fixture
def outline(reader):
    return lambda name: [section["title"] for section in reader.read_outline(name).data["sections"]]


def clauses(*headings):
    return [line for at, title in enumerate(headings) for line in ("", title, *prose(at))]


def test_a_justified_heading_is_no_row_of_a_table(root, outline):
    def justified(canvas):
        canvas.setFont("Helvetica-Bold", 10)
        for at, piece in enumerate(["ARTICLE", "3", "WORKS", "THAT", "NEED", "CONSENT"]):
            canvas.drawString(60 + 85 * at, 700, piece)

    first = clauses(Text("ARTICLE 1 TERM", bold=True), Text("ARTICLE 2 RENT", bold=True))
    name = write_pdf(root / "a.pdf", [first, [justified, "", "", "", *prose(7)]])
    assert outline(name)[-1] == "ARTICLE 3 WORKS THAT NEED CONSENT"


def test_small_capitals_are_headings_though_smaller_than_the_text(root, outline):
    titles = [title.upper() for title in TITLES[:3]]
    assert outline(write_pdf(root / "a.pdf", [clauses(*(Text(t, 8) for t in titles))])) == titles


def test_an_annex_in_larger_type_keeps_its_heading(root, outline):
    annexes = [
        [*heading(f"Annex {letter} Plans"), *(Text(line, size) for line in prose(at, count))]
        for at, (letter, size, count) in enumerate([("A", 10, 20), ("B", 12.5, 8), ("C", 10, 20)])
    ]
    assert outline(write_pdf(root / "a.pdf", annexes)) == [f"Annex {x} Plans" for x in "ABC"]


def test_a_centred_title_on_two_spaced_lines_is_one(root, outline):
    def title(canvas):
        canvas.setFont("Helvetica-Bold", 20)
        canvas.drawCentredString(300, 800, "General terms of sale")
        canvas.drawCentredString(300, 755, "And delivery")

    body = clauses(*(Text(f"{n}. {title}", bold=True) for n, title in enumerate(TITLES, 1)))
    titles = outline(write_pdf(root / "a.pdf", [[title, "", *body]]))
    assert titles[:2] == ["General terms of sale And delivery", "1. Purpose"]


def test_a_number_and_a_title_in_one_style_open_one_section(root, outline):
    texts = [("Kapitel 1", "Zweck"), ("– Kapitel 2 –", "Mitglieder"), ("Kapitel 3", "Art. 9 Wahl")]
    body = [
        part
        for pair in texts
        for part in (*(paragraph(text, outlineLvl=0) for text in pair), paragraph("Es gilt."))
    ]
    titles = outline(word.write_word(root / "a.docx", *body))
    assert titles == ["Kapitel 1 Zweck", "– Kapitel 2 – Mitglieder", "Kapitel 3", "Art. 9 Wahl"]


def test_a_line_that_opens_with_a_quantity_ends_no_clause(root, outline):
    titles = [f"{n} {title}" for n, title in enumerate(TITLES[:3], 1)]
    body = [p for t in titles for p in (paragraph(run(t, b=True)), paragraph("It is so agreed."))]
    body += map(paragraph, ["4 Folding chairs", "5 Tables", "All are returned clean."])
    assert outline(word.write_word(root / "a.docx", *body)) == titles


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_misread_number_is_known_by_the_gap_that_it_leaves(root, outline):
    numbers = ["Article 1", "Article 2", "Artide 3", "Article 4", "Article %", "Article 6"]
    lines = [line for number in numbers for line in (number, "The members meet once a year.", "")]
    assert outline(write_pdf(root / "a.pdf", [[scan(*lines)]])) == [
        f"Article {n}" for n in range(1, 7)
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "{n} {title} {page}",
        "{n}. {title}\t{page}",
        "{n}\t{title}\t{page}",
        "Article {n} {title} {page}",
        "{title} {page}",
        "{page} {title}",
    ],
)
@pytest.mark.parametrize(("bold", "count"), [(False, 6), (True, 6), (True, 3)])
def test_a_contents_page_of_plain_numbers_holds_no_heading(root, reader, entry, bold, count):
    listed = list(enumerate(TITLES[:count], 1))
    lines = [Text(entry.format(n=n, title=t, page=n + 1), bold=bold) for n, t in listed]
    contents = [*heading("Contents"), *(part for line in lines for part in ("", line))]
    number = entry.partition("{title}")[0].replace("\t", " ").replace("{page}", "{n}")
    pages = [[*heading(number.format(n=n) + title), *prose(n, 8)] for n, title in listed]
    sections = reader.read_outline(write_pdf(root / "a.pdf", [contents, *pages])).data["sections"]
    starts = [section["first_page"] for section in sections if section["title"] != "Contents"]
    assert starts == list(range(2, count + 2))


def test_printed_pages_end_where_the_stored_breaks_do(root, reader):
    stored_break = run("<w:lastRenderedPageBreak/>")
    body = [paragraph(" ".join(prose(n, 8))) for n in range(40)]
    body[6:6], body[12:12] = [[paragraph(stored_break, "It goes on.")]] * 2
    pages = reader.read_pages(word.write_word(root / "a.docx", *body, pages=3)).data["pages"]
    assert pages[1]["label"] == "1-2" and not any("label" in page for page in pages[3:])
