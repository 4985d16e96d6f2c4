import pytest

BAIL = (
    "Article 1 - Objet\nLe bail porte sur les locaux.\n{}",
    "Article 2 - Durée\nLe bail dure longtemps.\n2.1 Il est reconduit.\n2.2 Il peut être résilié.",
    "Article 3 - Loyer\nLe loyer comprend :\n1. Le prix des locaux.\n9. Le prix du parking.",
    "Article 3bis - Frais\nIls sont dus en sus.\nArticle 4 - For\nLe for est à Lausanne.",
    "Annexe B - Plans\nLes plans sont joints au contrat.",
)


def targets(rows):
    return [(row["target"], row["target_page"]) for row in rows]


def test_every_spelling_of_a_mention_has_one_target(sheet, pdf):
    text = (
        "Voir l'article 2, l'art. 2 al. 3, l'ARTICLE 2, l'Art.2 et l'article\nII du présent bail."
    )
    rows = sheet(pdf(BAIL[0].format(text), *BAIL[1:]), "links")
    assert targets(rows) == [("Article 2", 2)] * 5
    assert list(rows[0]) == ["_row", "page", "section", "text", "target", "target_page", "sentence"]
    assert (rows[1]["page"], rows[1]["text"]) == (1, "art. 2 al. 3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Voir les articles 2 et 4.", [("Article 2", 2), ("Article 4", 4)]),
        ("Voir les articles 2 à 4.", [("Article 2", 2), ("Article 3", 3), ("Article 4", 4)]),
        ("Voir l'art. 3 bis et l'annexe B.", [("Annexe B", 5), ("Article 3bis", 4)]),
        ("Voir l'article 2.2 et l'article 3.1.", [("Article 2.2", 2), ("Article 3.1", 3)]),
        ("Voir l'article 2 et 4 mois plus tard l'article 3.", [("Article 2", 2), ("Article 3", 3)]),
        (
            "Voir l'article 9 du contrat, l'article 2.7 et l'annexe C.",
            [("Annexe C", None), ("Article 2.7", None), ("Article 9", None)],
        ),
        (
            "Voir l'art. 266d CO, les art. 3 et 97 al. 1 CC, l'article 2 de la loi sur le travail,"
            "\nl'article 8 du Code civil, l'article L. 145-4 et l'article 12 des statuts.",
            [],
        ),
    ],
)
def test_mentions_lead_to_their_pages_or_dangle(sheet, pdf, text, expected):
    assert sorted(targets(sheet(pdf(BAIL[0].format(text), *BAIL[1:]), "links"))) == expected


def test_headings_and_contents_lines_are_not_links(sheet, pdf):
    contents = "Sommaire\nArticle 1 - Objet ........ 2\nArticle 2 - Durée 3\nAnnexe B - Plans 6"
    file = pdf(contents, BAIL[0].format("Il suit les règles de\nl'article 2."), *BAIL[1:])
    assert targets(sheet(file, "links")) == [("Article 2", 3)]


def test_an_annex_numbers_its_own_clauses_and_other_agreements_are_left_out(sheet, pdf):
    file = pdf(
        "1. Scope\n1.1 Fees are set in Section 2.1 of Exhibit A, subject to\nSection 2.1."
        " Nothing in Section 365(n) of the Bankruptcy Code or Section 7.4 of the\n"
        "License Agreement applies, nor does 15 U.S.C. § 78 or Section 365(n).",
        "2. Term\n2.1 The term is long; and\n2.1.1 it may be renewed.",
        "EXHIBIT A\nPrices follow Section 2.1 below and Section 2.1.1 of this Agreement.",
        "2.1 Prices are fixed by the parties.",
    )
    assert targets(sheet(file, "links")) == [
        ("Exhibit A, Section 2.1", 4),
        ("Exhibit A", 3),
        ("Section 2.1", 2),
        ("Section 2.1", 4),
        ("Section 2.1.1", 2),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# § 1 Zweck\n\nEs gelten § 2 Abs. 1, § 7 und der Anhang 1, nicht aber § 573 BGB,"
            " Art. 2 OR oder § 2 des Mietgesetzes.\n\n"
            "# § 2 Dauer\n\nSie ist lang.\n\n# Anhang 1\n\nPlan.",
            [("§ 2", 1), ("§ 7", None), ("Anhang 1", 1)],
        ),
        (
            "# Art. 1 Oggetto\n\nSi applicano gli articoli 2 e 5 del presente contratto e"
            " l’allegato A, ma non l’art. 1341 c.c. né l’art. 2 della legge.\n\n"
            "# Art. 2 Durata\n\nÈ lunga.",
            [("Articolo 2", 1), ("Articolo 5", None), ("Allegato A", None)],
        ),
    ],
)
def test_german_and_italian_mentions_are_told_from_citations(sheet, markdown, text, expected):
    assert targets(sheet(markdown(text), "links")) == expected


def test_a_filter_on_the_target_finds_the_amendment(sample_reader, lease_answers):
    where = [{"column": "target", "op": "eq", "value": f"article {lease_answers.article}"}]
    columns = ["page", "target_page"]
    reply = sample_reader.filter_rows("bail.pdf", sheet="links", where=where, columns=columns)
    notice = next(one for one in lease_answers.contradictions if one.topic == "notice")
    assert [notice.pages[1], lease_answers.page] in [row[1:] for row in reply.data["rows"]]


def test_a_link_to_a_lettered_item_leads_to_its_page_or_dangles(sheet, pdf):
    file = pdf(
        "1. Scope\n1.1 See Section 2.1(a), Section 2.1(c), Section 2.1(e) and Section 1.1(b).",
        "2. Duties\n2.1 The Tenant shall:\n(a) pay the rent;\n(b) heat the rooms; and",
        "(c) sweep the yard.",
    )
    assert targets(sheet(file, "links")) == [
        ("Section 2.1", 2),
        ("Section 2.1", 3),
        ("Section 2.1(e)", None),
        ("Section 1.1", 1),
    ]


def test_a_laws_hyphenated_number_and_a_heading_with_brackets_are_no_links(sheet, markdown):
    text = (
        "# Article 1 (Goods)\n\nSee Section 2-314(1) of the Uniform Commercial Code, article "
        "1231-1 du Code civil and Article 2.\n\n# Article 2 (Price)\n\nIt is fixed."
    )
    assert [row["text"] for row in sheet(markdown(text), "links")] == ["Article 2"]


def test_a_range_too_long_to_list_is_a_doubt(reader, markdown):
    articles = "".join(f"# Article {n}\n\nText.\n\n" for n in range(1, 70))
    long, short = (markdown(f"{articles}See articles 2 to {last}.") for last in (68, 9))
    assert reader.filter_rows(long, sheet="links").doubtful
    assert not reader.filter_rows(short, sheet="links").doubtful
