import random
from itertools import pairwise

import pytest

from fixtures.pdfs import Text, heading, prose, write_pdf


@pytest.fixture
def infer(root, outline):
    return lambda *pages: outline(write_pdf(root / "file.pdf", pages))


def under(*titles, size=10, bold=True):
    """Each title, with a paragraph below it."""
    return [
        line
        for n, title in enumerate(titles)
        for line in ("", Text(title.strip(), size, bold), *prose(n + len(title), 2))
    ]


@pytest.mark.parametrize("bold", [True, False], ids=["bold", "ordinary type"])
@pytest.mark.parametrize(
    "titles",
    [
        [
            "Titre I - Objet",
            " Article premier - Locaux",
            " Art. 1bis Cave",
            "Titre II - Loyer",
            " Article 2 : Montant",
            "Annexe B - Plan",
        ],
        [
            "Erster Abschnitt Miete",
            " § 1 Mietsache",
            " § 2a Kündigung",
            "Zweiter Abschnitt Kosten",
            " § 3 Kaution",
            "Anlage 1 Hausordnung",
        ],
        ["Capo I Oggetto", " Articolo 1 Durata", " Articolo 2 Canone", "Allegato A Planimetria"],
        ["1. Scope", " 1.1 Premises", "  1.1.1 Cellar", " 1.2 Parking", "2. Rent", " 2.1 Amount"],
        ["1.0 SCOPE", " 1.1 Premises", "2.0 RENT", "Exhibit A - Plan", " 1. Floors", " 2. Yard"],
        ["ARTICLE I SCOPE", " Section 1.01 Premises", " Section 1.02 Use", "ARTICLE II RENT"],
        ["I. Premises", " A. Cellar", " B. Yard", "II. Rent"],
    ],
    ids=lambda titles: titles[0],
)
def test_numbering_gives_the_outline(infer, titles, bold):
    assert infer(under(*titles, bold=bold)) == titles


def test_type_size_gives_the_outline_and_the_title_holds_nothing(infer):
    assert infer(
        [Text("Building guide", 26, True), *under("Heating", size=18), *under("Boiler", size=13)],
        [*under("Radiators", size=13), *under("Bleeding a valve"), *under("Water", size=18)],
    ) == ["Building guide", "Heating", " Boiler", " Radiators", "  Bleeding a valve", "Water"]


def test_a_number_alone_takes_its_title_from_the_next_line_or_page(infer):
    assert infer(
        ["Article 1", Text("Objet", bold=True), *prose(1), "", "Article 2"],
        [Text("Durée du bail", bold=True), *prose(2)],
    ) == ["Article 1 Objet", "Article 2 Durée du bail"]


def test_a_run_in_title_ends_at_its_full_stop_and_a_clause_without_one_gives_its_start(infer):
    assert infer(
        [
            *heading("7. NOTICE"),
            "7.1 Form of Notice. Every notice shall be in writing and shall be sent by post to the",
            "address above.",
            "7.2 The tenant may give notice at any time by a letter that reaches the landlord by",
            "the end of a month.",
        ]
    ) == ["7. NOTICE", " 7.1 Form of Notice", " 7.2 The tenant may give notice at any…"]


def test_mentions_lists_and_contents_are_not_headings(infer):
    titles = ["1. Scope", "2. Rent", "3. Repairs", "4. Insurance", "5. Notice"]
    assert (
        infer(
            [f"{title} . . . . . . . . {n + 2}" for n, title in enumerate(titles)],
            [
                *under(*titles[:3], bold=False),
                "1. Roof",
                "2. Cellar",
                "The tenant shall also repair whatever else is named in the list that is given in",
                "Article 9. The landlord shall not.",
                "Section 4 of the schedule applies.",
                "30 days are allowed.",
                *under(*titles[3:], bold=False),
            ],
        )
        == titles
    )


def test_contents_without_page_numbers_are_not_headings(infer):
    titles = ["Article 1 - Objet", "Article 2 - Durée", "Article 3 - Loyer", "Annexe A - Plan"]
    assert infer(titles, under(*titles)) == titles


def test_an_annual_report_has_its_items_statements_and_notes(infer):
    items = [
        "Item 1. Business",
        "Item 1A. Risk Factors",
        "Item 7. Management's Discussion",
        "Item 7A. Market Risk",
        "Item 8. Financial Statements",
    ]
    figures = ["Net sales\t32,765\t31,657", "Cost of sales\t16,682\t16,055"]
    assert infer(
        ["PART I", *(f"{item}\t{n + 2}" for n, item in enumerate(items))],
        [*heading("PART I"), *under(items[0]), *under("Competition", size=13), *under(items[1])],
        [*heading("PART II"), *under(items[2], "Liquidity"), "Item 8 gives the figures in full."],
        [Text("Item 7", y=800), *prose(5), *under(*items[3:])],
        [*heading("Consolidated Statements of Income"), *figures],
        ["CONSOLIDATED BALANCE SHEETS", *figures],
        [
            *heading("Notes to Consolidated Financial Statements"),
            *under("Note 1. Policies", "Inventories", "NOTE 2 - Debt"),
        ],
    ) == [
        "PART I",
        " Item 1. Business",
        "  Competition",
        " Item 1A. Risk Factors",
        "PART II",
        " Item 7. Management's Discussion",
        "  Liquidity",
        " Item 7A. Market Risk",
        " Item 8. Financial Statements",
        "  Consolidated Statements of Income",
        "  CONSOLIDATED BALANCE SHEETS",
        "  Notes to Consolidated Financial Statements",
        "   Note 1. Policies",
        "    Inventories",
        "   NOTE 2 - Debt",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_any_jumble_of_headings_gives_sections_that_tile_the_text(root, reader, texts, seed):
    chance = random.Random(seed)
    words = ["Article", "§", "Annexe", "PART", "Item", "Rent", "RENT", "de", "-", ":", ".", "\t"]
    words += ["1", "2.", "2.1", "3.0", "(4)", "IV", "I.", "A.", "12bis", "²"]
    pages = [
        [
            Text(
                " ".join(chance.choices(words, k=chance.randint(1, 5))),
                chance.choice([10, 10, 14]),
                chance.random() < 0.3,
            )
            for _ in range(30)
        ]
        for _ in range(5)
    ]
    name = write_pdf(root / "jumble.pdf", pages)
    sections = reader.read_outline(file=name).data["sections"]
    top = [section for section in sections if section["level"] == 1]
    assert top[-1]["last_page"] == len(texts(name)) == 5
    for before, after in pairwise(top):
        assert after["first_page"] - before["last_page"] in (0, 1)


def test_a_title_that_comes_again_and_again_is_a_caption(infer):
    examples = [f"Example {n}" for n in range(1, 6)]
    assert infer(under("Premises", *examples[:4], "Rent")) == ["Premises", *examples[:4], "Rent"]
    assert infer(under("Premises", *examples, "Rent")) == ["Premises", "Rent"]


@pytest.mark.parametrize("caption", ["Table 3: Costs", "Table C1: Costs", "Fig. A-2 The yard"])
def test_a_numbered_caption_is_no_heading(infer, caption):
    assert infer(under("Premises", caption, "Rent")) == ["Premises", "Rent"]


def test_a_list_of_annexes_starts_none(infer):
    listed = ["", "Annex A - Plan", "Annex B - Keys", "Annex C - Inventory"]
    assert infer([*under("1. Scope", "2. Rent"), *listed]) == ["1. Scope", "2. Rent"]


def test_the_number_under_which_a_contract_is_filed_is_no_annex(infer):
    assert infer(["Exhibit 10.2", *under("1. Scope", "2. Rent")]) == ["1. Scope", "2. Rent"]


@pytest.mark.parametrize(
    "lines",
    [[Text("Read this first.", 10, True)], ["NO WARRANTY IS GIVEN", "FOR THE PREMISES"]],
    ids=["a sentence in bold", "a disclaimer in capitals"],
)
def test_a_paragraph_that_stands_out_is_no_title(infer, lines):
    page = [*under("Premises"), "It ends here.", "", *lines, *prose(1, 3), *under("Rent")]
    assert infer(page) == ["Premises", "Rent"]


def test_a_title_that_says_it_is_continued_starts_nothing(infer):
    pages = under("Locaux"), under("Locaux (suite)"), under("Loyer")
    assert infer(*pages) == ["Locaux", "Loyer"]


def test_after_the_letter_h_an_i_is_no_roman_number(infer):
    titles = ["G. Cellar", "H. Yard", "I. Garage", "J. Roof"]
    assert infer(under(*titles)) == titles


def test_an_article_that_is_quoted_between_two_others_is_no_heading(infer):
    titles = ["Article 75 Rent", "Article 72 Notice", "Article 76 Deposit"]
    assert infer(under(*titles, bold=False)) == ["Article 75 Rent", "Article 76 Deposit"]
