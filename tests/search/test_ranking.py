import pytest

from fixtures.clauses import NOTICES, write_clauses, write_decoy_lease

QUESTION = "Quel est le délai de résiliation ?"


def pages(reply):
    return [hit["page"] for hit in reply.data["hits"]]


def test_the_lease_question_is_answered_by_the_first_hit(sample_reader, lease_answers):
    reply = sample_reader.search(QUESTION, "bail.pdf")
    first = reply.data["hits"][0]
    assert first["page"] == lease_answers.page
    assert lease_answers.period in first["excerpt"]
    assert first["section"].startswith(f"Article {lease_answers.article} ")
    assert first["ref"] == f"{reply.ref}#page={lease_answers.page}"
    assert f"#page={lease_answers.page} Article" in reply.text
    assert len(set(pages(reply))) == 5
    assert reply.tokens < 500


@pytest.mark.parametrize("wording", range(3))
@pytest.mark.parametrize("language", NOTICES)
def test_a_notice_period_is_found_among_decoys(root, reader, language, wording):
    notice = NOTICES[language]
    page = write_decoy_lease(root / "lease.pdf", notice, notice.clauses[wording], seed=wording)
    reply = reader.search(notice.question, "lease.pdf")
    assert pages(reply)[0] == page
    assert notice.period in reply.data["hits"][0]["excerpt"]
    assert reply.tokens < 500


def test_a_question_about_an_amount_prefers_the_sentence_that_gives_one(root, reader):
    name = write_clauses(
        root / "a.pdf",
        [
            "The deposit is held in a bank. The deposit bears interest for the tenant.",
            "On signing, the tenant pays to the landlord a deposit of $12,000 by transfer.",
        ],
    )
    assert pages(reader.search("deposit", name))[0] == 1
    assert pages(reader.search("How much is the deposit?", name))[0] == 2


@pytest.mark.parametrize("query", ["Article {}", "art. {}", "Que dit l'article {} ?"])
@pytest.mark.parametrize("number", [12, 28, 287])
def test_a_section_goes_before_the_pages_that_cite_it(sample_reader, query, number):
    first = sample_reader.search(query.format(number), "bail.pdf").data["hits"][0]
    assert first["section"].startswith(f"Article {number} ")


def test_a_first_or_inserted_article_is_found_however_its_number_is_spaced(root, reader):
    texts = [
        "Voir l'article 1er et l'article 2bis, puis l'article 2bis et l'article 1er encore.",
        "Article 1er Objet\nLes locaux servent de bureaux.",
        "Article 2 Durée\nLe bail dure cinq ans.",
        "Article 2bis Prolongation\nIl se prolonge tacitement.",
    ]
    name = write_clauses(root / "a.pdf", texts)
    for cited, page in {"1er": 2, "2": 3, "2 bis": 4}.items():
        assert pages(reader.search(f"Que dit l'art. {cited} ?", name))[0] == page


def test_an_annex_is_found_by_its_letter(sample_reader):
    for letter in "AB":
        first = sample_reader.search(f"annexe {letter.lower()}", "bail.pdf").data["hits"][0]
        assert first["section"].startswith(f"Annexe {letter} ")


@pytest.mark.parametrize("tail", [" ........ {}", "\t{}", ""])
def test_the_table_of_contents_does_not_beat_the_clause(root, reader, tail):
    titles = ["Rent Review", "Governing Law", "Service Charges", "Quiet Enjoyment", "Break Option"]
    contents = [f"{n}. {title}{tail.format(n + 1)}" for n, title in enumerate(titles, 1)]
    body = "The parties agree to what is set out here, and each of them bears its own costs. " * 9
    clauses = [f"{n}. {title}\n{body}" for n, title in enumerate(titles, 1)]
    name = write_clauses(root / "a.pdf", ["\n".join(["Contents", *contents]), *clauses])
    assert pages(reader.search("governing law", name)) == [3, 1]


def test_a_statement_is_found_by_its_title_and_its_row(root, reader):
    talk = (
        "In 2031 we reviewed the balance of our product lines. Inventories are discussed in the "
        "notes to the balance sheet, and the total of our inventories depends on demand in 2031. "
    )
    sheet = (
        "Consolidated Balance Sheets\nin millions\t2031\t2030\nAssets\nCash\t1,204\t1,100\n"
        "Receivables\t2,310\t2,150\nInventories\t4,366\t4,034\nTotal assets\t7,880\t7,284"
    )
    other = "The company sells tools to builders and to the public through its own stores. " * 12
    name = write_clauses(root / "a.pdf", [other, talk + other, other, sheet, other + talk])
    question = "What is the FY2031 amount of inventories? Answer from the balance sheet."
    first = reader.search(question, name).data["hits"][0]
    assert first["page"] == 4
    assert "Inventories\t4,366\t4,034\n" in first["excerpt"]


def test_a_clause_over_a_page_break_is_found_and_quoted_whole(root, reader):
    name = write_clauses(
        root / "a.pdf",
        [
            "A deposit is mentioned here. The security of the building is the duty of the tenant.",
            "The keys are handed over on the first day. The landlord returns the security",
            "deposit within ten days of the inspection. The garden is kept in order.",
        ],
    )
    for query in ("security deposit returned", '"security deposit"'):
        first = reader.search(query, name).data["hits"][0]
        assert first["page"] in (2, 3)
        assert "returns the security deposit within ten days of the inspection." in first["excerpt"]
    assert reader.search("security deposit", name, all=True).total == 1


def test_a_short_german_sentence_is_not_taken_for_a_heading(root, reader):
    text = "Die Würde des Menschen ist unantastbar. Die Rechte der Menschen gelten für den Staat."
    name = write_clauses(root / "a.pdf", [f"{' '.join(NOTICES['de'].filler)} {text}"])
    excerpt = reader.search("Würde des Menschen", name).data["hits"][0]["excerpt"]
    assert excerpt.startswith("Die Würde")


def test_a_higher_limit_only_adds_hits(sample_reader):
    many = sample_reader.search("frais du bailleur", "bail.pdf", limit=40)
    assert len(set(pages(many))) == 40
    assert pages(many)[:5] == pages(sample_reader.search("frais du bailleur", "bail.pdf"))
    assert sample_reader.search("frais du bailleur", "bail.pdf", limit=0).total == many.total


def test_a_line_is_sought_in_the_first_statement_before_any_other_amount(root, reader):
    talk = "How much inventory we hold depends on demand. Inventory fell by $12 million in 2031. "
    sheet = "Balance Sheets\nin millions\t2031\t2030\nCash\t1,204\t1,100\nInventories\t4,366\t4,034"
    name = write_clauses(
        root / "a.pdf", [talk * 3, sheet + "\nTotal assets\t7,880\t7,284", sheet, talk]
    )
    assert pages(reader.search("How much inventory was there in 2031?", name))[:2] == [2, 3]


def test_a_compound_that_the_text_lacks_finds_its_part(root, reader):
    filler = " ".join(NOTICES["de"].filler)
    name = write_clauses(root / "a.pdf", [filler, f"Die Ferien betragen fünf Wochen. {filler}"])
    assert pages(reader.search("Wie viele Ferientage?", name))[0] == 2
