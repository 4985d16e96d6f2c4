import random
import shutil
import subprocess

import docx
import pytest

from benchmarks.versions import MOST_TOKENS, judge, paragraphs_in, second_version
from fixtures.lease import write_lease
from fixtures.pdfs import prose, scan, write_pdf
from fixtures.versions import renumbered, write_version
from reader import Reader

DEAL = [
    "Article 1 - Goods",
    "1.1 The Seller delivers 1,200 crates of pears to the Buyer's warehouse in Basel.",
    "1.2 Risk passes on delivery, and title passes under Article 2 once the price is paid.",
    "Article 2 - Price",
    "2.1 The price is CHF 12'500 and is adjusted by 1.5% a year.",
    "2.2 The Buyer may set off its claims, if they are:",
    "(a) undisputed; or",
    "(b) upheld by a court.",
    "Article 3 - Law",
    "3.1 Swiss law governs, and art. 2 CO applies to Article 2.2(b) as well.",
    "3.2 The courts of Bern decide every dispute that mediation has failed to settle.",
]


@pytest.fixture
def compare(root, reader):
    def run(after, before=DEAL, suffixes=(".docx", ".pdf")):
        first = write_version(root / f"old{suffixes[0]}", before, 80, 7)
        return reader.compare_files(first, write_version(root / f"new{suffixes[1]}", after, 50, 9))

    return run


def replaced(old, new):
    return [paragraph.replace(old, new) for paragraph in DEAL]


def changes(reply):
    return [(row[0], row[4], row[5]) for row in reply.data["rows"]]


@pytest.mark.parametrize("suffixes", [(".docx", ".pdf"), (".pdf", ".md"), (".pdf", ".pdf")])
def test_another_format_layout_and_numbering_are_no_changes(compare, suffixes):
    reply = compare(renumbered(DEAL, 1, references=True), suffixes=suffixes)
    assert reply.data["columns"] == ["change", "section", "page", "other_page", "before", "after"]
    assert changes(reply) == []
    assert "9 clauses renumbered" in reply.text and "2 references with them" in reply.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1,200", "1,300"),
        ("1.5%", "15%"),
        ("1.5%", "-1.5%"),
        ("1.5%", "1.5‰"),
        ("CHF 12'500", "CHF (12'500)"),
        ("may set", "may not set"),
        ("undisputed; or", "undisputed; and"),
        ("crates of pears to", "crates, of pears, to"),
        ("Risk passes on delivery", "Risk passes on Delivery"),
        ("under Article 2", "under Article 3"),
        ("2.2(b)", "2.2(a)"),
    ],
)
def test_the_smallest_edit_is_one_change_with_its_context(compare, old, new):
    [(change, before, after)] = changes(compare(replaced(old, new)))
    assert change == "changed" and old in before and new in after
    assert len(new) < len(after) < 200


def test_a_figure_that_opens_a_line_is_no_numbering(compare):
    before = [
        "The periods are:",
        "3 Months for flats;",
        "4 Months for shops.",
        "1.5 Tons go first.",
    ]
    after = [line.replace("3", "2").replace("1.5", "1.6") for line in before]
    found = " ".join(row[2] for row in changes(compare(after, before)))
    assert "2 Months" in found and "1.6 Tons" in found


def test_a_laws_article_is_not_renumbered_with_the_contracts(compare):
    after = [line.replace("2 CO", "3 CO") for line in renumbered(DEAL, 1, references=True)]
    [(_, before, now)] = changes(compare(after))
    assert "art. 2 CO" in before and "art. 3 CO" in now


def test_references_that_kept_an_old_number_are_pointed_out(compare):
    reply = compare(renumbered(DEAL, 1))
    assert changes(reply) == []
    assert "2 references kept the old number" in reply.text


def test_clauses_come_go_and_move_whole(compare):
    item, clause = "(a) due for a year;", "1.2 The Seller takes back its empty crates."
    after = [*DEAL[:2], clause, DEAL[3], "2.1" + DEAL[10][3:], "2.2" + DEAL[4][3:]]
    after += ["2.3" + DEAL[5][3:], item, "(b) undisputed; or", "(c) upheld by a court.", DEAL[8]]
    after += [DEAL[9].replace("2.2(b)", "2.3(c)")]
    assert changes(compare(after)) == [
        ("removed", DEAL[2], None),
        ("added", None, clause),
        ("added", None, item),
        ("moved", DEAL[10], after[4]),
    ]


def test_a_clause_that_crosses_a_heading_is_what_moved(compare):
    after = [*DEAL[:2], DEAL[3], "2.1" + DEAL[2][3:], "2.2" + DEAL[4][3:], "2.3" + DEAL[5][3:]]
    assert changes(compare([*after, *DEAL[6:]])) == [("moved", DEAL[2], after[3])]


def test_an_edit_inside_a_moved_clause_shows(compare):
    after = [*DEAL[:3], "1.3" + DEAL[10][3:].replace("Bern", "Chur"), *DEAL[3:10]]
    moved, changed = changes(compare(after))
    assert (moved[0], changed[0]) == ("moved", "changed")
    assert "Bern" in changed[1] and "Chur" in changed[2]


def test_edits_are_found_in_text_that_only_repeats_itself(compare):
    before = ["The tenant sweeps the yard within 5 days of each storm."] * 300
    after = [line.replace("5", "6") if n in (40, 250) else line for n, line in enumerate(before)]
    assert [row[0] for row in changes(compare(after, before, (".md", ".docx")))] == ["changed"] * 2


def test_the_pages_of_a_table_of_contents_are_no_changes_but_prices_are(compare):
    def version(shift):
        titles = ("Goods", "Price", "Law")
        contents = [f"Article {n} - {t} ........ {n + shift}" for n, t in enumerate(titles, 1)]
        prices = [f"{t} ........ {n + shift}" for n, t in enumerate(("Tea", "Jam", "Ham"), 1)]
        return [*contents, *DEAL, *prices]

    [(_, before, after)] = changes(compare(version(1), version(0), (".md", ".md")))
    assert "Ham ........ 3" in before and "Ham ........ 4" in after


def test_striking_words_is_a_change(root, reader):
    for name, struck in (("a.docx", False), ("b.docx", True)):
        document = docx.Document()
        paragraph = document.add_paragraph("The Buyer may ")
        paragraph.add_run("not").font.strike = struck
        paragraph.add_run(" resell the goods.")
        document.save(root / name)
    [(change, _, after)] = changes(reader.compare_files("a.docx", "b.docx"))
    assert (change, after) == ("changed", "The Buyer may [Struck: not] resell the goods.")


def test_text_that_faces_an_unread_page_is_not_called_removed(root, state, monkeypatch):
    monkeypatch.setenv("PATH", str(root))
    write_pdf(root / "a.pdf", [prose(1), prose(2), prose(3)])
    write_pdf(root / "b.pdf", [prose(1), [scan("A scanned page")], prose(3)])
    reply = Reader([root], state_dir=state).compare_files("a.pdf", "b.pdf")
    assert changes(reply) == []
    assert "b.pdf: 1 page is a scan and was not compared: 2" in reply.text
    assert "no change in what could be read" in reply.text and reply.doubtful


def test_a_long_passage_is_cut_in_the_reply_and_whole_in_the_result(reader, compare):
    added = "3.3 " + " ".join(line for seed in range(20) for line in prose(seed))
    reply = compare([*DEAL, added], suffixes=(".md", ".md"))
    assert "[…]" in changes(reply)[0][2]
    assert reader.filter_rows(reply.result).data["rows"][0][-1] == added


def test_unrelated_files_are_called_so(compare):
    assert "are these versions?" in compare(prose(1, 20), suffixes=(".md", ".md")).text


@pytest.mark.parametrize(("seed", "suffix"), [(1, ".pdf"), (2, ".docx")])
def test_ten_edits_to_the_lease_are_found_cheaply_and_none_is_invented(root, reader, seed, suffix):
    path = write_lease(root, pages=60).path
    trial = judge(reader, path.name, *second_version(reader, path, seed, suffix))
    assert (trial.edits, trial.missed, trial.invented) == (10, [], [])
    assert trial.tokens < MOST_TOKENS


def test_any_word_that_is_replaced_shows(root, reader):
    chance = random.Random(7)
    paragraphs = paragraphs_in(reader, write_lease(root, pages=20).path.name)
    marks = [f"zz{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    for mark, at in zip(marks, chance.sample(range(len(paragraphs)), 26), strict=True):
        words = paragraphs[at].split(" ")
        words[chance.randrange(len(words))] = mark
        paragraphs[at] = " ".join(words)
    reply = reader.compare_files("bail.pdf", write_version(root / "new.pdf", paragraphs))
    assert [mark for mark in marks if mark not in reply.text] == []


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_word_file_and_the_pdf_made_from_it_differ_in_nothing(root, reader, tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Supply agreement, second draft"
    for number in range(12):
        document.add_heading(f"Duties of house {number}")
        for line in prose(number, 3):
            document.add_paragraph(line, style="List Number")
        document.add_paragraph(f"The “well-kept” office is ﬁne for {number}.", style="List Bullet")
    cells = iter(document.add_table(3, 4)._cells)
    for number, cell in enumerate(cells):
        cell.text = f"CHF {number}00" if number % 4 == 2 else prose(number, 1)[0][: 30 + 7 * number]
    document.save(root / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"]
    subprocess.run(command, cwd=root, capture_output=True, check=True, timeout=180)
    assert changes(reader.compare_files("a.docx", "a.pdf")) == []
    document.tables[0].cell(0, 2).text, document.tables[0].cell(1, 2).text = "CHF 600", "CHF 200"
    document.save(root / "b.docx")
    assert "CHF 600" in str(changes(reader.compare_files("b.docx", "a.pdf")))


def test_footnotes_are_compared_wherever_the_pages_break(root, reader):
    first, second = "The roof is mended in spring.1 It is flat.", "The lift is tested.2 It is old."
    notes = ["1 See the survey of the roof.", "2 See the survey of 2019."]
    write_pdf(root / "a.pdf", [[first, second, *prose(1), *prose(2), *notes], prose(3)])
    later = notes[1].replace("2019", "2018")
    write_pdf(root / "b.pdf", [[first, second, *prose(1), notes[0], later], [*prose(2), *prose(3)]])
    [(change, before, after)] = changes(reader.compare_files("a.pdf", "b.pdf"))
    assert change == "changed" and "2019" in before and "2018" in after


def test_a_heading_between_two_removed_clauses_stays(compare):
    risk = DEAL[2][:-1] + " in full, to the account that the Seller names in its invoice."
    price = DEAL[4][:-1] + ", in line with the index that the cantonal office publishes."
    before = [*DEAL[:2], risk, DEAL[3], price, *DEAL[5:]]
    after = [paragraph for paragraph in before if paragraph not in (risk, price)]
    assert changes(compare(after, before)) == [("removed", risk, None), ("removed", price, None)]


def test_an_item_out_of_its_turn_has_a_letter_and_no_wording(compare):
    before, after = ([*DEAL, f"({letter}) Each party bears its costs."] for letter in "fk")
    assert changes(compare(after, before)) == []


def test_the_header_of_a_two_page_part_is_one_change(root, reader):
    pages = [prose(seed, 12) for seed in range(6)]
    headed = [["ORDER FORM", *page] for page in pages[:2]] + pages[2:]
    files = write_pdf(root / "a.pdf", headed), write_pdf(root / "b.pdf", pages)
    assert changes(reader.compare_files(*files)) == [("removed", "ORDER FORM", None)]


def test_a_rows_label_may_stand_at_any_height_but_values_may_not_swap(root, reader):
    def version(name, *rows):
        return write_pdf(root / name, [["The terms follow.", *rows, "Law\tSwiss"]])

    top = version("a.pdf", "Goods\tripe pears and sweet plums", "\tin wooden crates", "Tax\tnone")
    low = version(
        "b.pdf", "\tripe pears", "Goods\tand sweet plums", "\tin wooden crates", "Tax\tnone"
    )
    swapped = version(
        "c.pdf", "Goods\tnone", "Tax\tripe pears and sweet plums", "\tin wooden crates"
    )
    assert changes(reader.compare_files(top, low)) == []
    assert changes(reader.compare_files(top, swapped)) != []


def test_clauses_with_a_letter_for_their_second_level_are_renumbered_too(compare):
    def clauses(article):
        return [
            f"{article}.A. Goods. The Seller delivers pears to the Buyer's warehouse in Basel.",
            f"{article}.B. Risk. Risk passes on delivery, and title once the price is paid.",
            f"{article}.C. Law. The courts of Bern decide every dispute.",
        ]

    reply = compare(clauses(7), clauses(6), suffixes=(".md", ".md"))
    assert changes(reply) == []
    assert "3 clauses renumbered" in reply.text
