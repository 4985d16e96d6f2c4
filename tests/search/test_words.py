import random

import pytest

from fixtures.clauses import NOTICES, write_clauses
from reader import ReaderError


@pytest.fixture
def find(root, reader):
    """The pages that match, in a document that starts with one page of filler."""

    def search(language, texts, query, **arguments):
        name = write_clauses(root / "a.pdf", [" ".join(NOTICES[language].filler * 3), *texts])
        return [hit["page"] for hit in reader.search(query, name, **arguments).data["hits"]]

    return search


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("fr", "La résiliation est écrite.", "RESILIATION"),
        ("fr", "La convention est résiliée.", "resilier"),
        ("fr", "Le for est à Genève.", "geneve"),
        ("fr", "Les indemnités sont dues.", "indemnite"),
        ("fr", "La main-d'œuvre est payée.", "oeuvre"),
        ("fr", "Le siège est à Zürich.", "Zuerich"),
        ("fr", "Le prix est de 12 500 francs.", "12500"),
        ("fr", "Le prix est de CHF 12'500.", "12 500"),
        ("de", "Die Kündigungen sind schriftlich.", "Kuendigung"),
        ("de", "Die Kuendigung ist schriftlich.", "Kündigung"),
        ("de", "Die Straße wird gereinigt.", "strasse"),
        ("de", "Die Kündigungsfrist ist lang.", "Kündigung"),
        ("de", "Die Kündigungsfrist ist lang.", "Frist"),
        ("de", "Die Frist für die Kündigung ist lang.", "Kündigungsfrist"),
        ("de", "Die Würde wird geachtet.", "wuerde"),
        ("en", "Our IT is outsourced.", "IT budget"),
        ("it", "Le responsabilità sono divise.", "responsabilita"),
        ("it", "I pagamenti sono mensili.", "pagamento"),
        ("en", "The lease was terminated.", "terminations"),
        ("fr", "Il faut douze exemplaires.", "12 originaux"),
        ("en", "A non-compete applies.", "noncompete"),
        ("en", "A noncompete applies.", "non-compete"),
        ("en", "The price is $1,250.50 in all.", "1250.50"),
    ],
)
def test_a_word_is_found_in_its_other_forms(find, language, text, query):
    assert find(language, [text], query) == [2]


def test_a_number_does_not_match_part_of_another(find):
    assert find("en", ["It takes 1.5 days.", "It takes 15 days.", "It takes 5 days."], "5") == [4]


@pytest.mark.parametrize("marks", ['""', "“”", "«»", "„“", "''", "‘’"])
def test_quote_marks_ask_for_the_exact_phrase(find, marks):
    texts = ["The first right is one of refusal.", "There is a Right of first\nrefusal."]
    assert find("en", texts, f"{marks[0]}right of first refusal{marks[1]}") == [3]


def test_words_beside_a_phrase_order_its_pages(find):
    texts = ["A late fee is due.", "A late fee is due on parking.", "Parking is free."]
    assert find("en", texts, '"late fee" parking') == [3, 2]


def test_a_term_quoted_inside_a_question_need_not_be_there(find):
    question = 'Is there any kind of "all inclusive" price for the parking spaces?'
    assert find("en", ["Parking spaces have a fixed price."], question) == [2]


@pytest.mark.parametrize(
    "query",
    [
        "parking:",
        "-parking",
        "(parking",
        "parking*",
        "title:parking^2 ~",
        'parking 5" [a TO',
        "\\parking/",
    ],
)
def test_punctuation_is_never_syntax(find, query):
    assert find("en", ["Parking is free."], query) == [2]


def test_stop_words_alone_are_looked_up_as_they_stand(find):
    assert find("en", ["It is not to be.", "To be or not to be."], "to be or not to be") == [3]


def test_the_stop_words_of_a_question_in_another_language_match_nothing(find):
    assert (
        find("en", ["This is de facto the rule in Le Havre."], "Quel est le prix de vente ?") == []
    )


def test_chinese_is_found_without_spaces(root, reader):
    text = "租户应当保持房屋清洁" * 60 + "押金为三个月租金" + "房东负责维修屋顶" * 60
    (root / "a.txt").write_text(text, encoding="utf-8")
    excerpt = reader.search("押金", "a.txt").data["hits"][0]["excerpt"]
    assert "押金为三个月租金" in excerpt
    assert len(excerpt) < 600


@pytest.mark.parametrize(
    ("query", "message"), [(" ?! ", "no letter or digit"), ("rent " * 500, "limit is 2,000")]
)
def test_an_unusable_query_is_refused(find, query, message):
    with pytest.raises(ReaderError, match=message):
        find("en", [], query)


def test_any_query_on_any_text_gives_excerpts_from_that_text(root, reader):
    chance = random.Random(4)
    words = "rent Kündigungsfrist l'article non-compete A I 12 12.3 1,250 §4 ½ ² ﬁn İ 押金 😀"
    marks = "Article Annexe the de and . , ; - ( ) \" « » ' # ## | days mois $"
    pieces = [*words.split(), *marks.split(), "\n", "\n\n", "\n# ", "x" * 700]
    for number in range(6):
        text = " ".join(chance.choices(pieces, k=1500))
        (root / f"{number}.md").write_text(text, encoding="utf-8")
        read = reader.read_pages(f"{number}.md").data["pages"]
        source = "".join("".join(page["text"].split()) for page in read)
        for _ in range(25):
            query = " ".join(["rent", *chance.choices(pieces[:-1], k=chance.randrange(6))])
            for hit in reader.search(query, f"{number}.md", all=chance.random() < 0.3).data["hits"]:
                assert "".join(hit["excerpt"].strip("…").split()) in source
