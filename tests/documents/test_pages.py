import random
import re

import pytest

from fixtures.pdfs import heading, prose, write_pdf
from reader import ReaderError


@pytest.fixture
def ten(root):
    return write_pdf(root / "ten.pdf", [prose(n) for n in range(10)])


@pytest.fixture(params=[0, 1], ids=["inferred", "bookmarked"])
def lease(root, request):
    def article(title, level=1):
        return heading(title, bookmark=level * request.param)

    pages = [
        [
            *article("Article 2 - Durée"),
            "Neuf ans.",
            *article("Article 28 - Loyer"),
            "Mille francs",
        ],
        [
            "par mois.",
            *article("28.1 Révision", 2),
            "Chaque année.",
            *article("Article 28bis - Charges"),
            "En sus.",
        ],
        [*article("Article 287 - Loyer des caves"), "Cent francs."],
        [*article("Annexe B - Règlement"), *article("Article 2 - Bruit", 2), "Aucun."],
    ]
    return write_pdf(root / "bail.pdf", pages)


def numbers(reply):
    return [page["page"] for page in reply.data["pages"]]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ("7", [7]),
        (7, [7]),
        ("3-5,9", [3, 4, 5, 9]),
        ("9, 3 – 4; 4", [3, 4, 9]),
        ("pp. 2 to 3 and page 5", [2, 3, 5]),
        ("[1, 2]", [1, 2]),
        ("9-", [9, 10]),
        ("last", [10]),
        ("all", list(range(1, 11))),
    ],
)
def test_ranges_are_read_as_models_write_them(reader, ten, pages, expected):
    reply = reader.read_pages(file=ten, pages=pages)
    assert (numbers(reply), reply.total) == (expected, len(expected))


def test_a_range_past_the_end_stops_there_and_says_so(reader, ten):
    reply = reader.read_pages(file=ten, pages="9-500")
    assert numbers(reply) == [9, 10]
    assert "ends at page 10" in reply.text


@pytest.mark.parametrize("pages", ["0", "11", "5-3", "iv", "-2", "1.5", ",", "9" * 5000])
def test_a_wrong_page_gets_the_valid_range(reader, ten, pages):
    with pytest.raises(ReaderError, match="Valid pages are 1-10"):
        reader.read_pages(file=ten, pages=pages)


def test_any_range_gives_pages_in_order_or_a_clean_error(reader, ten):
    chance, answered = random.Random(1), 0
    for _ in range(300):
        pages = "".join(chance.choices([*"0123459--,, p²٣", "to", "end"], k=chance.randint(1, 6)))
        try:
            found = numbers(reader.read_pages(file=ten, pages=pages))
        except ReaderError as error:
            assert "1-10" in str(error)
        else:
            assert found == sorted(set(found) & set(range(1, 11)))
            answered += 1
    assert answered > 20


def test_a_reference_reopens_its_page_unless_pages_says_otherwise(reader, ten):
    ref = reader.read_pages(file=ten, pages="4").ref
    assert numbers(reader.read_pages(file=ref)) == [4]
    assert numbers(reader.read_pages(file=ref, pages="6")) == [6]


def test_a_result_id_or_spill_path_reopens_that_result(reader, ten):
    first = reader.read_pages(file=ten, pages="2-9", max_tokens=500)
    assert numbers(reader.read_pages(file=first.result)) == list(range(2, 10))
    assert numbers(reader.read_pages(file=first.spill_path, pages="8-10")) == [8, 9]


def test_a_section_starts_and_ends_at_the_headings(reader, lease):
    pages = reader.read_pages(file=lease, section="Article 28").data["pages"]
    assert [page["text"].strip() for page in pages] == [
        "Article 28 - Loyer\nMille francs",
        "par mois.\n28.1 Révision\nChaque année.",
    ]


def test_a_section_matches_by_number_or_opening_whole_words(reader, lease):
    for wanted, opening in {
        "28": "Article 28 - ",
        "art. 28": "Article 28 - ",
        "ARTICLE 28 bis": "Article 28bis",
        "28bis": "Article 28bis",
        "Section 28.1": "28.1",
        "revision": "28.1",
        "Loyer des": "Article 287",
        "annexe b": "Annexe B",
        "Article 2 – Durée": "Article 2 - Durée",
        "Annexe B > Article 2": "Article 2 - Bruit",
    }.items():
        text = reader.read_pages(file=lease, section=wanted).data["pages"][0]["text"]
        assert text.startswith(opening), wanted


def test_several_matches_are_listed_in_a_form_that_can_be_given_back(reader, lease):
    with pytest.raises(ReaderError, match="2 sections match") as error:
        reader.read_pages(file=lease, section="Article 2")
    listed = re.findall(r'"([^"]+)" \(page', str(error.value))
    assert [numbers(reader.read_pages(file=lease, section=each)) for each in listed] == [[1], [4]]
    assert "Bruit" in reader.read_pages(file=lease, section="Article 2", pages="4").text


def test_an_unknown_section_gets_the_closest_titles(reader, lease):
    with pytest.raises(ReaderError, match=r"No section matches .* Closest: .*Révision"):
        reader.read_pages(file=lease, section="Révi")
    with pytest.raises(ReaderError, match='Closest: "Article 287'):
        reader.read_pages(file=lease, section="Article 300")


def test_a_long_document_comes_in_capped_parts(sample_reader, count_tokens):
    reply = sample_reader.read_pages(file="bail.pdf")
    assert (reply.total, bool(reply.next_cursor)) == (400, True)
    assert count_tokens(reply.text) <= 10_000


def test_a_clause_below_the_outline_is_read_and_a_missing_one_is_sent_to_its_article(sample_reader):
    (page,) = sample_reader.read_pages("bail.pdf", section="298.1").data["pages"]
    assert page["text"].startswith("298.1 Le délai") and "298.2" not in page["text"]
    with pytest.raises(ReaderError, match='Closest: "Article 298 '):
        sample_reader.read_pages("bail.pdf", section="298.44")
