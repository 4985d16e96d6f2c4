from pathlib import Path

import pytest

from fixtures.clauses import NOTICES, write_clauses
from reader import ReaderError

FILLER = " ".join(NOTICES["en"].filler)
LAWS = {"a.pdf": "Ohio", "b.pdf": "Texas", "d.pdf": "Switzerland"}


@pytest.fixture(autouse=True)
def contracts(root):
    for name, place in LAWS.items():
        clause = f"9. Governing Law\nThis lease is governed by the laws of {place}."
        write_clauses(root / name, [f"The tenant obeys the law. {FILLER}", clause])
    write_clauses(root / "c.pdf", [FILLER])


def test_each_file_is_named_with_its_best_hit_or_with_none(root, client):
    (root / "e.pdf").write_bytes(b"%PDF-1.7")
    data = client.call("search", query="governing law", per_file=1, format="json").data
    assert [(hit["file"], hit["page"]) for hit in data["hits"]] == [(name, 2) for name in LAWS]
    assert all(LAWS[hit["file"]] in hit["excerpt"] for hit in data["hits"])
    assert (data["files_without"], data["files_not_searched"]) == (["c.pdf"], ["e.pdf"])
    text = client.call("search", query="governing law", per_file=2).text
    assert text.count("a.pdf@") == 2
    assert "c.pdf: no hit" in text and "e.pdf: not searched" in text


def test_the_result_is_a_sheet_whose_excerpts_verify(reader):
    result = reader.search("governing law", per_file=1).text.splitlines()[0].rpartition(" ")[2]
    sheet = reader.filter_rows(result, columns=["file", "page", "excerpt", "ref"]).data["rows"]
    assert [row[1:3] for row in sheet] == [[name, 2] for name in LAWS] + [["c.pdf", None]]
    assert all(reader.verify_quote(ref, excerpt).verified for *_, excerpt, ref in sheet[:3])
    swiss = [{"column": "excerpt", "op": "contains", "value": "switzerland"}]
    assert reader.filter_rows(result, where=swiss).total == 1


def test_the_result_can_be_saved(reader):
    saved = reader.search("governing law", per_file=1, save_as="csv").spill_path
    with Path(saved).open(encoding="utf-8-sig") as lines:
        assert [line.split(",")[0] for line in lines] == ["file", *LAWS, "c.pdf"]


def test_a_hit_that_has_little_of_the_query_is_marked(root, reader):
    pages = [f"The tenant obeys the law. {FILLER}", f"{FILLER} The board governs the house."]
    write_clauses(root / "c.pdf", pages)
    reply = reader.search("governing law", per_file=1)
    assert [hit["file"] for hit in reply.data["hits"] if hit.get("weak")] == ["c.pdf"]
    assert reply.text.count("(weak)") == 1 and not reply.doubtful


def test_a_file_that_lacks_the_key_words_has_no_hit_and_says_which(root, reader):
    write_clauses(root / "c.pdf", [f"The tenant obeys the law. {FILLER}"])
    for file in (None, "c.pdf"):
        assert (
            "c.pdf: no hit (lacks governing)"
            in reader.search("governing law", file, per_file=1).text
        )


def test_per_file_bounds_mentions_and_works_on_one_file(reader):
    assert len(reader.search("law", per_file=2, all=True).data["hits"]) == 6
    assert reader.filter_rows(reader.search("law", "a.pdf", per_file=1).result).total == 1
    with pytest.raises(ReaderError, match="per_file"):
        reader.search("law", per_file=0)


QUERIES = [{"query": "governing law", "wordings": ["laws of"]}, {"query": "zeppelin hangar"}]


def test_several_questions_give_one_table_of_files_by_questions(client, reader):
    reply = client.call("search", queries=QUERIES, per_file=1, format="json")
    assert {hit["query"] for hit in reply.data["hits"]} == {"governing law"}
    sheet = reader.filter_rows(reader.search(queries=QUERIES, per_file=1).result).data
    rows = [dict(zip(sheet["columns"], row, strict=True)) for row in sheet["rows"]]
    files = sorted([*LAWS, "c.pdf"])
    assert [(row["file"], row["query"]) for row in rows] == [
        (file, question["query"]) for file in files for question in QUERIES
    ]
    assert rows[1]["remark"] == "no hit (lacks zeppelin, hangar)"
    nothing = reader.search(file="c.pdf", queries=QUERIES[1:], per_file=1)
    assert reader.filter_rows(nothing.result).data["columns"] == sheet["columns"]


def test_several_questions_page_exactly_and_run_from_the_command_line(reader, cli):
    reply = reader.search(queries=QUERIES * 3, max_tokens=500)
    hits = list(reply.data["hits"])
    assert reply.next_cursor
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        hits += reply.data["hits"]
    assert hits == reader.search(queries=QUERIES * 3).data["hits"]
    output = cli("search", "a.pdf", "--queries", "law", "droit", "--queries", "zeppelin").stdout
    assert "Q1 law: 2 matching pages" in output and "Q2 zeppelin: no hit" in output


@pytest.mark.parametrize(
    "arguments", [{}, {"query": "law", "queries": QUERIES}, {"queries": [{"question": "law"}]}]
)
def test_questions_in_another_shape_are_refused(reader, arguments):
    with pytest.raises(ReaderError, match="queries"):
        reader.search(**arguments)


def test_the_tail_of_a_compound_alone_is_no_match(root, reader):
    (root / "x.md").write_text("Die Reinigungskosten sind auf CHF 800 begrenzt.")
    (root / "y.md").write_text("Die Kosten der Reinigung trägt der Mieter.", encoding="utf-8")
    (root / "z.md").write_text("Die Kosten und die Spitalkosten sind auf CHF 700 begrenzt.")
    reply = reader.search("Reinigungskosten", "*.md", per_file=1)
    assert [hit["file"] for hit in reply.data["hits"]] == ["x.md", "y.md"]
    assert "z.md: no hit (lacks Reinigungskosten)" in reply.text
    assert reader.search("Reinigungskosten", "z.md").total == 0
