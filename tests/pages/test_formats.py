import random

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from fixtures.pdfs import prose

W = nsdecls("w")


def test_word_gives_headings_tables_and_comments_in_order(root, reader, texts, outline):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Anvil Works lease"
    document.add_heading("Rent", 1)
    paragraph = document.add_paragraph("It is due monthly.")
    document.add_comment(paragraph.runs, "Or quarterly?", author="Counsel")
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ["Year", "Amount", "2026", "1 200"], strict=True):
        cell.text = text
    document.add_heading("Review", 2)
    document.add_paragraph("Every third year.")
    document.save(root / "a.docx")
    assert outline("a.docx") == ["Rent", " Review"]
    assert texts("a.docx")[0].split("\n") == [
        "Rent",
        "It is due monthly.",
        "[Comment by Counsel: Or quarterly?]",
        "Year\tAmount",
        "2026\t1 200",
        "Review",
        "Every third year.",
    ]
    assert "Running headers" in reader.read_pages(file="a.docx").text


def test_word_numbers_its_paragraphs_as_word_shows_them(root, texts, outline):
    document = docx.Document()
    levels = [
        ("upperRoman", "Article %1", ""),
        ("decimal", "%1.%2", "<w:isLgl/>"),
        ("lowerLetter", "(%3)", ""),
    ]
    rules = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{legal}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for n, (form, pattern, legal) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="77">{rules}</w:abstractNum>')
    )
    number = numbering.add_num(77).numId
    for depth, text in [(0, "Rent"), (1, "Amount"), (2, "in cash"), (0, "Term"), (1, "Start")]:
        rule = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        rule.get_or_add_ilvl().val, rule.get_or_add_numId().val = depth, number
    document.save(root / "a.docx")
    assert texts("a.docx") == [
        "Article I Rent\n1.1 Amount\n(a) in cash\nArticle II Term\n2.1 Start"
    ]
    assert outline("a.docx") == ["Article I Rent", " 1.1 Amount", "Article II Term", " 2.1 Start"]


def test_word_reads_as_if_tracked_changes_were_accepted(root, texts):
    document = docx.Document()
    paragraph = document.add_paragraph("Notice is ")._p
    paragraph.append(parse_xml(f"<w:del {W}><w:r><w:delText>three</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {W}><w:r><w:t>six months.</w:t></w:r></w:ins>"))
    document.save(root / "a.docx")
    assert texts("a.docx") == ["Notice is six months."]


def test_word_headings_made_by_hand_are_inferred(root, outline):
    document = docx.Document()
    for n, title in enumerate(["Rent", "Repairs"]):
        document.add_paragraph().add_run(title).bold = True
        document.add_paragraph(" ".join(prose(n)))
    document.save(root / "a.docx")
    assert outline("a.docx") == ["Rent", "Repairs"]


def test_markdown_headings_are_the_outline_but_not_in_code_or_front_matter(root, texts, outline):
    source = (
        "---\ntitle: Guide\n---\n# The *lease* #\n\n```sh\n# a comment\n```\n\n"
        "Rent\n----\nDue monthly.\n\n#### [Review](review.md)\n#hashtag\n\n---\n"
    )
    (root / "a.md").write_text(source, encoding="utf-8")
    assert outline("a.md") == ["The lease", " Rent", "  Review"]
    assert texts("a.md", section="Rent")[0].startswith("Rent\n----\nDue monthly.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_every_usual_encoding(root, texts, outline, encoding):
    lines = [
        "Article 1 - Durée",
        "Le bail dure neuf ans, à compter de l’été.",
        "",
        "Article 2 - Loyer",
    ]
    (root / "a.txt").write_bytes("\r\n".join(lines).encode(encoding))
    assert texts("a.txt") == ["\n".join(lines)]
    assert outline("a.txt") == [lines[0], lines[3]]


@pytest.mark.parametrize("seed", range(5))
def test_parts_hold_the_whole_text_and_keep_their_numbers_as_it_grows(root, texts, seed):
    chance = random.Random(seed)
    lines = [
        chance.choice(["", "# ", "", "  - "]) + "word " * chance.choice([0, 3, 15, 15, 40])
        for _ in range(120)
    ]
    lines.insert(chance.randrange(120), "A long sentence. " * 400)
    (root / "a.md").write_text("\n".join(lines), encoding="utf-8")
    parts = texts("a.md")
    assert "".join("".join(parts).split()) == "".join("".join(lines).split())
    assert max(map(len, parts)) <= 10_000
    (root / "a.md").write_text("\n".join([*lines, "More."]), encoding="utf-8")
    assert texts("a.md")[: len(parts) - 1] == parts[:-1]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Le loyer est dû par le preneur pour la durée du bail."),
        ("de", "Die Miete ist von dem Mieter für die Dauer zu zahlen."),
        ("it", "Il canone è dovuto per la durata del contratto."),
        ("en", "The rent is due for the term of the lease."),
    ],
)
def test_the_language_is_told_from_the_text(root, reader, language, text):
    (root / "a.txt").write_text(text, encoding="utf-8")
    assert reader.read_outline(file="a.txt").data["language"] == language
