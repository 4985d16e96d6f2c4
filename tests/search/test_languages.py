"""Documents in several languages, as Swiss ones often are."""

from itertools import permutations

import pytest

from fixtures.clauses import NOTICES, write_clauses

# A sentence, and queries that only its own language's rules or names lead to it.
CLAUSES = {
    "de": (
        "Die Kündigungsfrist und der Hauswartlohn stehen in den Verträgen.",
        ["Kündigung", "Kuendigung", "Lohn", "Vertrages", "Hauswartvertrag", "préavis"],
    ),
    "fr": (
        "Les travaux généraux sont finis dans le délai de congé.",
        ["général", "finir", "Kündigungsfrist"],
    ),
    "it": (
        "I pagamenti delle fatture sono anticipati con il preavviso.",
        ["pagamento", "anticipare", "Kündigungsfrist"],
    ),
    "en": (
        "The companies are hiring during the notice period.",
        ["company", "hired", "Kündigungsfrist"],
    ),
}


def filler(language):
    return " ".join(NOTICES[language].filler * 3)


def pages(client, query, file, **arguments):
    reply = client.call("search", query=query, file=file, format="json", **arguments).data
    return [hit["page"] for hit in reply["hits"]]


@pytest.mark.parametrize(("main", "other"), list(permutations(CLAUSES, 2)))
def test_a_passage_is_searched_by_the_rules_of_its_own_language(root, client, main, other):
    clause, queries = CLAUSES[other]
    beside = f"{NOTICES[main].filler[1]}\t{clause}"
    (root / "share").mkdir()
    write_clauses(root / "share/a.pdf", [filler(main), clause, f"{filler(main)}\n{beside}"])
    for query in queries:
        for file in ("share/a.pdf", "share"):
            assert {2, 3} <= set(pages(client, query, file)), (query, file)


@pytest.mark.parametrize("file", ["a.pdf", "*.pdf"])
def test_only_the_german_passages_have_compounds(root, client, file):
    mixed = "The current rent is due.\nDie Altersrente wird mit dem Lohn bezahlt."
    write_clauses(root / "a.pdf", [filler("en"), "The parent is different.", mixed])
    assert pages(client, "rent", file, all=True) == [3, 3]


@pytest.mark.parametrize("file", ["a.pdf", "*.pdf"])
def test_a_lone_word_is_german_by_its_letters(root, client, file):
    write_clauses(
        root / "a.pdf", [filler("en"), "The term (in Bern, the Kündigungsfrist) is long."]
    )
    assert pages(client, "Kündigung", file) == [2]


def test_a_mixed_document_is_not_said_to_be_in_one_language(root, client):
    write_clauses(root / "a.pdf", [filler("en"), filler("en"), filler("de")])
    reply = client.call("search", query="Wo ist der Parkplatz?", file="a.pdf")
    assert "The document is mostly in English" in reply.text


def test_a_word_that_two_languages_match_is_one_mention(root, client):
    write_clauses(root / "a.pdf", [filler("en"), "Le prix de l'article est dans une annexe."])
    assert pages(client, "article", "a.pdf", all=True) == [2]
