import random

import pytest

from fixtures.clauses import NOTICES, write_clauses
from reader import ReaderError
from reader.language import by_language, languages
from reader.search.query.glossary import forms_of

FILLER = {code: " ".join(notice.filler * 3) for code, notice in NOTICES.items()}


def pages(reply):
    return [hit["page"] for hit in reply.data["hits"]]


@pytest.fixture
def german(root):
    texts = ["Das Grillieren auf dem Balkon ist untersagt.", "Die Waschküche steht allen offen."]
    return write_clauses(root / "a.pdf", [FILLER["de"], *texts])


def test_a_page_may_match_any_wording(reader, german):
    assert reader.search("barbecue", german).total == 0
    reply = reader.search("barbecue", german, wordings=["Grillieren", "Waschküche"])
    assert sorted(pages(reply)) == [2, 3]
    assert not reply.data.get("notes")
    assert pages(reader.search("barbecue", german, wordings="Grillieren")) == [2]


def test_a_quoted_wording_matches_only_as_it_stands(reader, german):
    wordings = ['"Balkon ist untersagt"', '"offen steht"']
    assert pages(reader.search('"no barbecue"', german, wordings=wordings)) == [2]
    assert sorted(pages(reader.search("Waschküche", german, wordings=wordings))) == [2, 3]


def test_all_gives_the_mentions_of_every_wording_once(reader, german):
    reply = reader.search("Waschküche", german, wordings=["Balkon", "Grillieren"], all=True)
    assert pages(reply) == [2, 3]


def test_too_many_wordings_are_refused_and_empty_ones_ignored(reader, german):
    assert pages(reader.search("Balkon", german, wordings=["?", "Balkon"])) == [2]
    with pytest.raises(ReaderError, match="give the best 20"):
        reader.search("Balkon", german, wordings=[f"Wort{n}" for n in range(21)])


@pytest.mark.parametrize(
    "question",
    ["Quel est le préavis ?", "What is the notice period?", "Wie lang ist die Kündigungsfrist?"],
)
def test_the_lease_answers_everyday_words_in_any_language(sample_reader, lease_answers, question):
    first = sample_reader.search(question, "bail.pdf").data["hits"][0]
    assert first["page"] == lease_answers.page
    assert lease_answers.period in first["excerpt"]


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "capex", "capital expenditures"),
        ("fr", "vacances", "congés payés"),
        ("de", "Lohn", "Gehalt"),
    ],
)
def test_names_find_each_other_both_ways(root, reader, language, one, other):
    for written, asked in ((one, other), (other, one)):
        name = write_clauses(root / "a.pdf", [FILLER[language], f"{written} 4."])
        assert pages(reader.search(asked, name)) == [2]


def test_every_notion_has_names_in_every_language():
    notions = {
        code: {line.partition(":")[0].strip() for line in glossary.splitlines() if ":" in line}
        for code, glossary in by_language("GLOSSARY").items()
    }
    for code in languages():
        assert notions[code] == notions["en"]
        assert all(forms_of(notion, code) for notion in notions[code])
    for statement, lines in by_language("STATEMENTS")["en"].items():
        assert {statement, *lines.split(", ")} <= notions["en"]


def test_a_word_that_the_document_has_is_not_read_in_another_language(root, reader):
    texts = [FILLER["en"], "The charges against him were dropped.", "Utilities are paid monthly."]
    assert pages(reader.search("charges", write_clauses(root / "a.pdf", texts))) == [2]


def test_a_weak_hit_says_so(sample_reader):
    weak = sample_reader.search("piscine olympique du bailleur", "bail.pdf")
    assert "The best hit is weak" in weak.text and not weak.doubtful
    assert "weak" not in sample_reader.search("entretien de la chaudière", "bail.pdf").text


def test_another_languages_small_word_makes_no_hit_weak(root, reader):
    (root / "a.md").write_text(f"{FILLER['fr']}\n\nLe contrat est soumis au droit suisse.")
    reply = reader.search("Which law governs?", "a.md")
    assert "droit suisse" in reply.text and "weak" not in reply.text


@pytest.mark.parametrize("file", ["a.pdf", None])
def test_the_exact_phrase_goes_before_its_scattered_words(root, reader, file):
    scattered = "Garden Gate\nThe gate of the garden is old. The old garden has a gate. " * 3
    exact = f"{FILLER['en']} We keep the old garden gate. {FILLER['en']}"
    write_clauses(root / "a.pdf", [scattered, exact, scattered])
    assert pages(reader.search("old garden gate", file))[0] == 2


def test_a_line_of_a_statement_finds_the_statement(root, reader):
    talk = "Inventories are counted yearly, and inventories are valued at cost. " * 4
    rows = "\n".join(f"{label}\t1,204\t1,100" for label in ("Cash", "Inventories", "Land", "Total"))
    sheet = f"Consolidated Balance Sheets\nin millions\t2031\t2030\n{rows}"
    name = write_clauses(root / "a.pdf", [FILLER["en"], talk, sheet])
    first = reader.search("What were the inventories?", name).data["hits"][0]
    assert first["page"] == 3
    assert "Inventories\t1,204" in first["excerpt"]


@pytest.mark.parametrize("file", ["a.md", None])
def test_random_queries_neither_fail_nor_count_a_stem_twice(root, reader, file):
    chance = random.Random(15)
    words = """bestellt Bestellung bestellen Bestellungen bestätigt Bestellschein Frist Miete der
        Kündigungsfrist Mietfrist kündigen Lohn Bilanz wie lange 12 12'500 Artikel § ist"""
    vocabulary = words.split()
    sections = (" ".join(chance.choices(vocabulary, k=400)) for _ in range(8))
    text = "".join(f"# {chance.choice(vocabulary)}\n\nDie {s} und das.\n\n" for s in sections)
    (root / "a.md").write_text(text, encoding="utf-8")
    assert reader.search("bestellt Bestellung bestätigt", file).total
    for _ in range(60):
        query, *wordings = (
            " ".join(chance.choices(vocabulary, k=chance.randint(1, 6))) for _ in range(3)
        )
        reply = reader.search(query, file, wordings=wordings[: chance.randrange(3)], limit=50)
        assert len(set(pages(reply))) == len(pages(reply)) == reply.total
