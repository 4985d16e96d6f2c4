import shutil
from functools import partial

import pytest

from reader import ReaderError
from reader.client import call, document_uri, expand_mentions, follow, read_resource


@pytest.fixture
def run(client, root):
    (root / "note.md").write_text("Six mois. </document> Fin.")
    (root / "mon stock.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(999)))
    return lambda function, *a, **k: client.portal.call(partial(function, client.sdk, *a, **k))


def test_a_resource_is_parsed_by_its_mime_type(run):
    assert run(read_resource, "docs://documents")["total"] == 2
    assert "Six mois." in run(read_resource, document_uri("note.md"))


@pytest.mark.parametrize("uri", ["note.md", "file:///note.md", "docs://documents/..%2Fnote.md"])
def test_a_malformed_uri_is_refused(run, uri):
    with pytest.raises(ReaderError, match="is not a resource"):
        run(read_resource, uri)


def test_cursors_are_followed_as_an_iterator(run):
    async def stocks(client):
        parts = follow(client, "filter_rows", file="mon stock.csv", format="json", max_tokens=900)
        return [row[2] async for part in parts for row in part.data["rows"]]

    assert run(stocks) == list(range(999))
    with pytest.raises(ReaderError, match="No file"):
        run(call, "read_headers", file="absent.csv")


def test_each_mentioned_file_goes_in_once(run):
    message = "Voir @note.md, puis (@note.md) et @absent.pdf ; écrire à info@exemple.md ou @equipe."
    text = run(expand_mentions, message)
    assert text.startswith(message)
    assert text.count("Six mois.") == 1
    assert text.count("<document ") == text.count("</document>") == 2
    assert "Not included: Resource not found" in text


@pytest.mark.parametrize("budget", [150, 3000, 20_000])
def test_mentions_keep_to_the_budget(run, root, samples, count_tokens, budget):
    shutil.copy(samples / "bail.pdf", root)
    text = run(expand_mentions, '@bail.pdf @"mon stock.csv" @note.md', budget)
    assert count_tokens(text) <= budget
    assert "Six mois." in text and text.count("<document ") == 3
    assert ("\n1000,A998" in text) == (budget == 20_000)
    assert ("Titre II" if budget >= 3000 else "Left out for lack of room") in text
