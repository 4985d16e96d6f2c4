import re

import docx
import pytest

from fixtures.clauses import write_clauses
from fixtures.pdfs import heading, prose, write_pdf
from fixtures.versions import write_version
from reader import ReaderError

LEASE = [
    'This lease is between Brook Estates (the "Landlord") and a tenant.',
    "Article 1 - Definitions",
    '"Premises" means the second floor, with the Yard.',
    '"Yard" means the land behind the house.',
    '"Deposit" has the meaning given in Section 3.2.',
    "Article 2 - Use",
    "2.1 The rooms are let as offices.",
    "2.2 The tenant shall not:",
    "(a) keep animals for more than one (1) day;",
    "(b) sublet, except as clause (c) below allows:",
    "(i) to a parent; or",
    "(ii) to a subsidiary;",
    "(c) alter the Premises, except under Section 3.1(b) or Section 9.9; or",
    "(d) pledge the Deposit.",
    "2.3 The Landlord may enter the Premises under this Article 2 and Section 3.2.",
    "Article 3 - Money",
    "3.1 Works need (a) a plan, (b) a permit under Section 2.1 and (c) a budget. They are quiet.",
    "3.2 A sum of three rents is held by the bank.",
]


@pytest.fixture(params=[".pdf", ".docx", ".md"])
def lease(root, request):
    path = root / f"lease{request.param}"
    if request.param == ".pdf":
        return write_clauses(path, ["\n".join(LEASE[a:b]) for a, b in ((0, 5), (5, 11), (11, 99))])
    return write_version(path, LEASE)


def texts(reply):
    return [" ".join(page["text"].split()) for page in reply.data["pages"]]


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("2.2(a)", LEASE[8]),
        ("Section 2.2 (b)", " ".join(LEASE[9:12])),
        ("2.2(b)(ii)", LEASE[11]),
        ("2.2 d)", LEASE[13]),
        ("2.2.d", LEASE[13]),
        ("3.1(b)", "(b) a permit under Section 2.1 and"),
    ],
)
def test_a_lettered_item_is_read_alone(reader, lease, wanted, text):
    assert " ".join(texts(reader.read_pages(lease, section=wanted))) == text


def test_an_item_comes_with_the_words_that_open_its_list(reader, lease):
    assert "The tenant shall not:" in reader.read_pages(lease, section="2.2(d)").text


def test_a_missing_item_gets_those_that_there_are(reader, lease):
    with pytest.raises(ReaderError, match=r"no item \(e\). It has \(a\), \(b\), \(c\), \(d\)\."):
        reader.read_pages(lease, section="2.2(e)")


def test_a_laws_paragraphs_and_letters_are_items(root, reader):
    law = [
        "# Art. 5 Pflichten",
        "1 Der Mieter zahlt.",
        "2 Nichtig sind Abreden in:",
        "a. Formularen;",
        "b. Anhängen.",
        "3 Die Frist beträgt 2 Monate.",
    ]
    name = write_version(root / "law.md", law)
    assert texts(reader.read_pages(name, section="Art. 5 Abs. 2 lit. b")) == ["b. Anhängen."]
    assert texts(reader.read_pages(name, section="art. 5 al. 3")) == [law[-1]]


def test_sections_come_in_order_once_and_a_wrong_one_costs_no_other(reader, lease):
    reply = reader.read_pages(lease, sections=["3.2", "Article 7", "2.1", "3.2", "3.1(b)", "3.1"])
    assert texts(reply) == [LEASE[17], LEASE[6], LEASE[16]]
    assert 'No section matches "Article 7"' in reply.text


def test_expand_adds_definitions_and_cited_items_one_level_deep(reader, lease):
    reply = reader.read_pages(lease, section="2.2(c)", expand=True)
    assert texts(reply) == [LEASE[12], LEASE[2], "(b) a permit under Section 2.1 and"]
    _, definition, cited = reply.data["pages"]
    assert (definition["defines"], definition["page"]) == (["Premises"], 1)
    assert cited["cited"] == ["Section 3.1(b)"]
    assert "not found in the document: Section 9.9" in reply.text


def test_expand_follows_a_definition_by_reference_and_repeats_nothing(reader, lease):
    reply = reader.read_pages(lease, sections=["2.2(d)", "2.3"], expand=True)
    assert texts(reply) == [LEASE[at] for at in (13, 14, 0, 2, 4, 17)]


def test_expand_keeps_to_the_cap_and_gives_only_the_opening_of_a_long_annex(root, client):
    terms = [f'"Item {n}" means the thing that is kept on shelf {n}.' for n in range(100, 160)]
    uses = ", ".join(f"Item {n}" for n in range(100, 160))
    annex = ["# Exhibit A", *["The shelves are dusted every day by the porter."] * 400]
    write_version(
        root / "a.md", ["# 1 Terms", *terms, "# 2 Stock", f"{uses}; see Exhibit A.", *annex]
    )
    replies = client.follow("read_pages", file="a.md", section="2", expand=True, max_tokens=500)
    text = "\n".join(reply.text for reply in replies)
    assert max(reply.meta["tokens"] for reply in replies) <= 500
    assert [text.count(term) for term in terms] == [1] * 60
    assert text.count("dusted") < 10 and "only the opening of" in text


def write_headings(root, *headings):
    return write_version(root / "a.md", [f"{line}\n\nText {n}." for n, line in enumerate(headings)])


@pytest.mark.parametrize(
    ("wanted", "headings", "other"),
    [
        (
            "Balance Sheet",
            ["# Consolidated Balance Sheets (Unaudited)", "# Note 4 Leases", "## Balance Sheet"],
            "Balance Sheet",
        ),
        ("Bilan", ["# Bilan au 31 décembre 2025", "# Annexe aux comptes", "## Bilan"], "Bilan"),
        (
            "Art. 14",
            ["#### Artikel 14 Unterschrift", "# Übergangsbestimmungen", "## Art. 14"],
            "Art. 14",
        ),
        ("Fees", ["# Fees", "# Other", "## Fees"], "Fees"),
    ],
)
def test_the_main_heading_is_read_and_its_namesake_named(root, reader, wanted, headings, other):
    if headings[0].startswith("####"):
        headings = ["# Buch 1", "## Titel 1", "### Abschnitt 1", *headings]
    name = write_headings(root, *headings)
    reply = reader.read_pages(name, section=wanted)
    assert f"Text {len(headings) - 3}." in reply.text
    [named] = re.findall(r'also matches "([^"]+)"', reply.text)
    assert other in named
    assert f"Text {len(headings) - 1}." in reader.read_pages(name, section=named).text


def test_a_codes_article_is_read_though_the_outline_has_only_the_transitional_one(root, reader):
    name = write_headings(
        root, "# A. Form\n\nArt. 14", "# B. Irrtum", "# Schlusstitel", "## Art. 14"
    )
    reply = reader.read_pages(name, section="Art. 14")
    assert texts(reply) == ["Art. 14 Text 0."]
    assert "Another starts on page 1" in reply.text


def test_candidates_of_one_name_and_page_can_each_be_given_back(root, reader):
    name = write_headings(root, "# Leases", *['## The "Net" Table'] * 3)
    with pytest.raises(ReaderError, match="3 sections match") as error:
        reader.read_pages(name, section="The Net Table")
    listed = re.findall(r'"([^"]+)" \(page', str(error.value))
    assert [texts(reader.read_pages(name, section=one))[0][-7:] for one in listed] == [
        "Text 1.",
        "Text 2.",
        "Text 3.",
    ]


@pytest.fixture
def marked(root):
    document = docx.Document()
    document.add_heading("Article 1 Notice")
    paragraph = document.add_paragraph("Notice is given ")
    paragraph.add_run("90 days (the “Long Period”) under Article 9 or ").font.strike = True
    paragraph.add_run("30 days ahead.")
    document.add_paragraph().add_run("The rent is CHF 1.").font.hidden = True
    document.save(root / "marked.docx")
    return "marked.docx"


def test_hidden_and_struck_words_give_no_facts(reader, marked):
    figures, links, terms = (
        reader.filter_rows(marked, sheet=s) for s in ("figures", "links", "terms")
    )
    assert (figures.total, links.total, terms.total) == (1, 0, 0)
    assert "Notice is given 30 days ahead." in figures.text
    assert "Hidden or struck text is left out: page 1" in figures.text


@pytest.mark.parametrize(
    ("quote", "why"), [("is given 90 days", "struck through"), ("The rent is CHF 1", "hidden")]
)
def test_a_quote_of_hidden_or_struck_words_fails_and_says_why(reader, marked, quote, why):
    reply = reader.verify_quote(marked, quote)
    assert reply.verified is False
    assert why in reply.text


def test_a_laws_paragraphs_are_found_under_a_title_and_after_a_footnote_mark(root, reader):
    law = ["# Art. 47", "Grundsatz", "1 Das Gericht misst die Strafe zu.12", "2 Es hört beide an."]
    (root / "law.md").write_text("\n".join(law), encoding="utf-8")
    assert texts(reader.read_pages("law.md", section="Art. 47 Abs. 2")) == [law[3]]


def test_clauses_of_one_paragraph_each_in_word_are_no_table_of_contents(root, reader):
    document = docx.Document()
    document.add_heading("ARTICLE II. RENT")
    document.add_paragraph("Section 2.01 Rent. Lessee shall (a) pay monthly and (b) keep books.")
    document.add_paragraph("Section 2.02 Delay. A breach of Section 2.01(b) costs a fee.")
    document.save(root / "a.docx")
    reply = reader.read_pages("a.docx", section="Section 2.02", expand=True)
    assert "costs a fee" in reply.text
    assert "keep books" in reply.text
    assert "monthly" not in reply.text
    assert texts(reader.read_pages("a.docx", section="Section 2.02")) == texts(reply)[:1]


def bookmarked(path, headings, listed, between=()):
    """A PDF with a clause under each heading, of which only those `listed` have a bookmark."""
    page = []
    for n, title in enumerate(headings):
        page += [*heading(title, bookmark=int(title in listed)), *prose(n, 2), *between]
    return write_pdf(path, [page])


LETTERED = ["A4 Premiums", "A4.1 Due", "A4.2 Refund", "A4.3 Delay", "C10 Glass", "C10.2 Cover"]
LETTERED += ["C10.2.1 Panes", "C10.2.2 Mirrors", "D9 Theft", "D9.3 Keys"]


@pytest.mark.parametrize("number", ["A4.3", "c10.2.2", "D9.3", "Art. A4.2"])
def test_a_number_with_its_parts_letter_is_a_clause_below_the_outline(root, reader, number):
    name = bookmarked(root / "a.pdf", LETTERED, ["A4 Premiums", "C10 Glass", "D9 Theft"])
    (at,) = [
        n for n, title in enumerate(LETTERED) if title.split()[0] == number.split()[-1].upper()
    ]
    reply = reader.read_pages(name, section=number)
    assert texts(reply) == [" ".join([LETTERED[at], *prose(at, 2)])] and not reply.doubtful


def test_lettered_clauses_are_linked_with_or_without_a_word(root, reader):
    cites = "Use size A5. See A4.3, clauses C10.2.2 and D9.3, Art. C10 and also A4.9 for the rest."
    name = write_version(root / "a.md", [*(f"{title}\nSome text." for title in LETTERED), cites])
    rows = reader.filter_rows(name, sheet="links", columns=["target", "target_page"]).data["rows"]
    assert [row[1:] for row in rows] == [
        ["A4.3", 1],
        ["Clause C10.2.2", 1],
        ["Clause D9.3", 1],
        ["Article C10", 1],
        ["A4.9", None],
    ]


@pytest.mark.parametrize(
    ("headings", "between", "doubtful"),
    [
        (["Article 6", "Article 7", "Article 9", "Article 10"], [], True),
        (["A8.1", "A9.1", "A9.7", "A9.8"], [], True),
        (["7.1", "7.2", "9.1", "9.2"], [], True),
        (["7.1", "7.2", "8.1", "8.2"], [], False),
        (["A9.1", "A9.2", "C1.1", "C1.2"], [], False),
        (["Article 6", "Article 7", "Article 9", "Article 10"], ["Article 8 is repealed."], False),
        (["Art. 6", "Art. 7 et 8", "Art. 9", "Art. 10"], [], False),
        (["Article 198", "Article 199", "Article 301", "Article 302"], [], False),
    ],
)
def test_a_section_after_which_the_numbering_jumps_is_a_doubt(
    root, reader, headings, between, doubtful
):
    titles = [f"{number} Terms" for number in headings]
    name = bookmarked(root / "a.pdf", titles, titles, between)
    assert reader.read_pages(name, section=titles[1]).doubtful == doubtful
    assert not reader.read_pages(name, section=titles[2]).doubtful
