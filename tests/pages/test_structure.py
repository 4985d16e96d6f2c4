"""What search, facts and comparison share: clause numbers, sentences, contents, running lines."""

import re

import pytest

from fixtures.pdfs import prose
from reader.pages import stored
from reader.pages.compose import compose
from reader.pages.draft import Draft, DraftPage, Line
from reader.pages.numbering import CITED_NUMBER, read_label
from reader.pages.running.leftovers import find_leftovers
from reader.pages.sentences import sentence_breaks

TITLES = ["Premises", "Rent", "Deposit", "Repairs", "Notice"]


def page(*lines):
    """Each line is its text, or a `Line` with its own height and type."""
    placed = (Line(x, 120 + 13 * n, 10) if isinstance(x, str) else x for n, x in enumerate(lines))
    return DraftPage(list(placed), height=842)


def document(*pages):
    return compose(Draft(pages), "test")


def chapters():
    return [page(title, *prose(n, 8)) for n, title in enumerate(TITLES)]


@pytest.mark.parametrize(
    ("heading", "kind", "number", "inserted"),
    [
        ("Article 12bis Durée", "article", (12,), "bis"),
        ("Item 7A. Risk", "item", (7,), "a"),
        ("Titre II", "title", (2,), ""),
        ("§ 3.2 Miete", "paragraph", (3, 2), ""),
    ],
)
def test_a_heading_and_its_citation_share_their_number(heading, kind, number, inserted):
    label = read_label(heading)
    assert (label.kind, label.number, label.inserted) == (kind, number, inserted)
    assert re.fullmatch(CITED_NUMBER, heading[: label.end].split()[1])


@pytest.mark.parametrize(
    "sentences",
    [
        ["The rent is due.", "It is paid monthly!", "(See below.)", "Done"],
        ["Selon l'art. 12 CO, il paie Fr. 20 à M. Rey.", "Il part."],
        ["In Kraft seit 1. Jan. 2018 und am 3. Werktag.", "Danach nicht."],
        ["12. Term\nIt ends as in Exhibit A.", "2.1. Notice is given by J. Doe."],
        ["It was built in\n2019.", "The roof is newer.", "30 days remain."],
    ],
)
def test_a_dot_ends_a_sentence_unless_it_abbreviates_or_numbers(sentences):
    text = " ".join(sentences)
    starts = [0, *(start for _, start in sentence_breaks(text))]
    assert starts == [text.index(sentence) for sentence in sentences]


@pytest.mark.parametrize("leader", [" ..... ", "\t", " "])
def test_contents_are_rising_numbers_after_titles_that_come_again(leader):
    listing = [f"{title}{leader}{n}" for n, title in enumerate(TITLES, 2)]
    read = document(page("Contents", *listing), *chapters())
    text, entries = read.pages[0].text, read.contents.entries
    assert [text[entry.start : entry.end] for entry in entries] == listing
    assert [text[entry.number_start : entry.end] for entry in entries] == list("23456")
    assert read.contents.pages == {1}


@pytest.mark.parametrize(
    "listing",
    [
        [
            f"{dish} ..... {n}"
            for n, dish in enumerate(["Tea", "Soup", "Salad", "Fish", "Steak"], 2)
        ],
        [f"{title}\t{9 - n}" for n, title in enumerate(TITLES)],
        [f"{title}\t40\t41\t{n}" for n, title in enumerate(TITLES)],
    ],
    ids=["prices", "falling", "figures"],
)
def test_other_lists_of_numbers_are_no_contents(listing):
    contents = document(page(*listing), *chapters()).contents
    assert not contents.entries
    assert not contents.pages


def test_a_page_of_headings_that_come_again_is_contents_without_numbers():
    assert document(page("Contents", *TITLES), *chapters()).contents.pages == {1}


def framed(count):
    return [
        page(
            Line("Anvil Works lease", 40, 10), *prose(n, 14), Line(f"Page {n} of {count}", 800, 10)
        )
        for n in range(1, count + 1)
    ]


def test_running_lines_are_kept_with_their_pages_also_in_the_cache():
    read = document(page(*prose(0, 14)), *framed(3))
    assert read.running_lines == [("Anvil Works lease", [2, 3, 4], False, ())]
    assert stored.loads(stored.dumps(read)).running_lines[0][:3] == read.running_lines[0][:3]


def test_in_a_short_file_they_stay_in_the_text_and_are_known_as_leftovers():
    read = document(*framed(2))
    found = [read.pages[x.page - 1].text[x.start : x.end] for x in find_leftovers(read)]
    assert found == ["Anvil Works lease", "Page 1 of 2", "Anvil Works lease", "Page 2 of 2"]


def test_a_single_page_knows_its_header_from_another_version():
    read = document(page("Anvil Works, draft 7", *prose(0, 14)))
    assert not find_leftovers(read)
    assert [x.text for x in find_leftovers(read, ["Anvil Works, draft 6"])] == [
        "Anvil Works, draft 7"
    ]
