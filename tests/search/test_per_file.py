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
    write_clauses(root / "c.pdf", [f"The tenant obeys the law. {FILLER}"])
    hits = reader.search("governing law", per_file=1).data["hits"]
    assert [hit["file"] for hit in hits if hit.get("weak")] == ["c.pdf"]


def test_per_file_bounds_mentions_and_works_on_one_file(reader):
    assert len(reader.search("law", per_file=2, all=True).data["hits"]) == 6
    assert reader.filter_rows(reader.search("law", "a.pdf", per_file=1).result).total == 1
    with pytest.raises(ReaderError, match="per_file"):
        reader.search("law", per_file=0)
