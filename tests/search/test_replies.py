import threading

import pytest

from fixtures.clauses import NOTICES, write_clauses
from fixtures.pdfs import scan, write_pdf
from reader import Reader, ReaderError
from reader.reading import documents as reading
from reader.search import in_folder
from reader.search.index import build

FILLER = " ".join(NOTICES["en"].filler)


@pytest.fixture
def contracts(root):
    (root / "contracts").mkdir()
    texts = {
        "a.pdf": [FILLER, f"Force majeure suspends the rent. {FILLER} It ends with force majeure."],
        "b.pdf": [f"The police may use force. {FILLER}", FILLER],
        "c.pdf": [FILLER, FILLER, "9. Force Majeure\nNo party is liable for force majeure."],
    }
    for name, pages in texts.items():
        write_clauses(root / "contracts" / name, pages)


def places(reply):
    return [(hit["file"], hit["page"]) for hit in reply.data["hits"]]


@pytest.mark.parametrize("file", ["contracts", "contracts/*.pdf", None])
def test_several_files_are_ranked_together(contracts, reader, file):
    reply = reader.search("force majeure", file)
    assert places(reply) == [("contracts/c.pdf", 3), ("contracts/a.pdf", 2), ("contracts/b.pdf", 1)]
    ref = reply.data["hits"][0]["ref"]
    assert ref in reply.text
    assert "No party is liable" in reader.read_pages(ref).text


@pytest.mark.parametrize("query", ["force majeure", '"force majeure"'])
def test_all_counts_each_mention_and_names_the_files_without(contracts, reader, query):
    reply = reader.search(query, "contracts", all=True)
    assert places(reply) == [("contracts/a.pdf", 2)] * 2 + [("contracts/c.pdf", 3)] * 2
    assert reply.total == 4
    assert [file["mentions"] for file in reply.data["files"]] == [2, 2]
    assert reply.data["files_without"] == ["contracts/b.pdf"]
    assert "contracts/b.pdf: no mention" in reply.text


def test_a_word_of_a_file_name_favours_that_file(root, reader):
    for name in ("bakery", "florist", "garage"):
        write_clauses(root / f"{name}.pdf", [f"{FILLER} The deposit is held in a bank."])
    assert places(reader.search("deposit of the florist"))[0] == ("florist.pdf", 1)


def test_a_sentence_with_two_mentions_is_shown_once(root, reader):
    name = write_clauses(root / "a.pdf", ["One lift is old and the other lift is new."])
    reply = reader.search("lift", name, all=True)
    assert len(reply.data["hits"]) == reply.total == 2
    assert reply.text.count("is old") == 1
    assert "[2 mentions]" in reply.text


@pytest.mark.parametrize(
    ("query", "message"), [("lift", "can be listed"), ('"lift"', "too common")]
)
def test_too_many_mentions_are_refused(root, reader, query, message):
    (root / "a.txt").write_text("lift " * 51_000, encoding="utf-8")
    with pytest.raises(ReaderError, match=message):
        reader.search(query, "a.txt", all=True)


def test_pages_without_text_are_named(root, reader, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # no Tesseract
    write_pdf(root / "scan.pdf", [[scan("The lift is old.")]])
    for reply in (reader.search("lift", "scan.pdf"), reader.verify_quote("scan.pdf", "lift")):
        assert "1 page is a scan and was not" in reply.text
        assert "English" not in reply.text


def test_cursors_give_every_mention_once_and_in_order(root, reader):
    pages = [f"{FILLER} The lift number {n} is serviced. {FILLER}" for n in range(1, 61)]
    reply = reader.search("lifts", write_clauses(root / "a.pdf", pages), all=True, max_tokens=500)
    assert reply.next_cursor
    found = places(reply)
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        found += places(reply)
    assert found == [("a.pdf", page) for page in range(1, 61)]


def test_files_that_were_not_searched_are_named(contracts, root, reader):
    (root / "contracts" / "broken.pdf").write_bytes(b"%PDF-1.7 and nothing more")
    (root / "contracts" / "rents.csv").write_text("a,b\n1,force majeure\n", encoding="utf-8")
    reply = reader.search("force majeure", "contracts", all=True)
    notes = " ".join(reply.data["notes"])
    assert "Not searched: contracts/broken.pdf" in notes
    assert [hit["file"] for hit in reply.data["table_hits"]] == ["contracts/rents.csv"]
    assert reply.data["files_without"] == ["contracts/b.pdf"]


def test_a_folder_with_nothing_to_search_says_so(root, reader):
    (root / "plan.dwg").write_bytes(b"rent")
    with pytest.raises(ReaderError, match="no document or table"):
        reader.search("rent")


def test_no_hit_gives_the_language_and_the_nearest_words(sample_reader):
    reply = sample_reader.search("resilation", "bail.pdf")
    assert (reply.total, reply.data["hits"]) == (0, [])
    assert all(words in reply.text for words in ("no hit", "French", "résiliation"))


def test_chance_hits_of_a_question_in_another_language_say_so(sample_reader):
    reply = sample_reader.search("What is the notice period?", "bail.pdf")
    assert reply.total and "The document is in French" in reply.text


def test_hits_that_lack_a_word_say_so(contracts, reader):
    assert "Not found: Séisme." in reader.search("force Séisme", "contracts/a.pdf").text


@pytest.mark.parametrize(
    ("title", "sentence", "query"),
    [
        ("Loyer", "Le loyer est payable par trimestre.", "payable"),
        (
            "Beendigung",
            "Der Vertrag ist von jeder Partei auf das Ende eines Quartals kündbar, erstmals per "
            "31. Dez. 2027.",
            "kündbar",
        ),
    ],
)
def test_an_excerpt_holds_its_sentence_from_end_to_end(root, reader, title, sentence, query):
    (root / "a.md").write_text(f"# {title}\n{sentence}\n", encoding="utf-8")
    assert reader.search(query, "a.md").data["hits"][0]["excerpt"] == sentence


def test_a_changed_file_is_searched_anew(root, reader):
    write_clauses(root / "a.pdf", ["The lift is old.", FILLER])
    assert places(reader.search("lift", "a.pdf")) == [("a.pdf", 1)]
    write_clauses(root / "a.pdf", [FILLER, FILLER, "The lift is brand new."])
    assert places(reader.search("lift", "a.pdf")) == [("a.pdf", 3)]


def test_a_restart_reuses_the_index(contracts, root, state, reader):
    def stored():
        return {path: path.stat().st_mtime_ns for path in state.rglob("positions")}

    first, before = reader.search("force majeure").text, stored()
    assert Reader([root], state_dir=state).search("force majeure").text == first
    assert len(before) == 3
    assert stored() == before


def test_search_works_through_the_server(contracts, client):
    reply = client.call("search", query="majeure", file="contracts/a.pdf")
    assert reply.meta["total"] == 1
    assert "#page=2" in reply.text


def test_a_folder_search_names_the_files_that_are_not_indexed_yet(contracts, client, monkeypatch):
    go_on, load = threading.Event(), reading.load_drafter
    for name in ("a.pdf", "b.pdf"):
        client.call("search", query="force", file=f"contracts/{name}")
    with monkeypatch.context() as slow:
        slow.setattr(reading, "load_drafter", lambda *given: go_on.wait(60) and load(*given))
        slow.setattr(in_folder, "PATIENCE", 1)
        early = client.call("search", query="force majeure", all=True).text
    go_on.set()
    assert "Not indexed yet, so not searched: 1 file (contracts/c.pdf)" in early
    assert "c.pdf: no mention" not in early
    assert "c.pdf: 2 mentions" in client.call("search", query="force majeure", all=True).text


def test_an_index_built_in_stretches_answers_like_one_built_whole(
    contracts, root, reader, tmp_path, monkeypatch
):
    def ask(reader):
        return [reader.search("force majeure", all=every).data["hits"] for every in (False, True)]

    whole = ask(reader)
    monkeypatch.setattr(build, "LONGEST_STRETCH", 100)
    assert all(whole)
    assert ask(Reader([root], state_dir=tmp_path / "other")) == whole


def test_no_hit_offers_no_word_that_only_looks_alike(root, reader):
    (root / "a.md").write_text("An injury in January at the urinal is not covered by the policy.")
    assert reader.search("jury trial", "a.md").data["notes"] == ["Absent: jury, trial."]


def test_a_clause_headed_by_the_word_comes_before_passing_mentions(root, reader):
    passing = "Disputes are covered if the venue is here. That goes for any venue, and each venue."
    name = write_clauses(root / "a.pdf", [passing, f"{FILLER}\n6. Venue\nClaims go to Bern."])
    assert places(reader.search("venue", name)) == [("a.pdf", 2), ("a.pdf", 1)]


def test_all_leaves_out_the_table_of_contents(root, reader):
    titles = ["Rent", "Deposit", "Repairs", "Lifts", "Keys", "Pets", "Noise", "Notice"]
    contents = "\n".join(f"{n}. {title} ........ {n + 1}" for n, title in enumerate(titles, 1))
    pages = [f"{n}. {title}\n{FILLER}" for n, title in enumerate(titles, 1)]
    reply = reader.search("lifts", write_clauses(root / "a.pdf", [contents, *pages]), all=True)
    assert places(reply) == [("a.pdf", 5)]
    assert "1 mention on pages of contents" in reply.text
