"""The index of all files: what it finds, what it follows, and what it keeps to itself."""

import errno
import json
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fixtures.clauses import NOTICES, write_clauses
from fixtures.share import write_share
from fixtures.word import write_varied
from reader import Reader, ReaderError
from reader.search import thresholds
from reader.search.shared import inventory


@pytest.fixture
def planted(root):
    return write_share(root, 300)


def files(reply):
    return [hit["file"] for hit in reply.data["hits"]]


def stored(state):
    return b"".join(path.read_bytes() for path in state.glob("index/*/*.term"))


def test_every_planted_phrase_is_found_without_a_cache_entry_for_each_file(planted, reader, state):
    assert reader.index() == []
    for phrase, file in planted.phrases.items():
        assert files(reader.search(phrase))[0] == file
        assert files(reader.search(f'"{phrase}"')) == [file]
    assert "210 documents and 60 tables searched" in reader.search("loyer").text
    assert len(list(state.glob("cache/*"))) < 10


@pytest.mark.parametrize("query", ["Kündigung", "entretien des locaux", "tenant"])
def test_the_first_stage_counts_as_the_second_does(planted, reader, monkeypatch, query):
    total = reader.search(query).total
    monkeypatch.setattr(thresholds, "OPENED_DOCUMENTS", 1000)
    assert reader.search(query).total == total > 25


def test_a_phrase_is_found_over_a_page_break_and_in_another_spelling(planted, root, reader):
    filler = " ".join(NOTICES["en"].filler)
    write_clauses(
        root / "a.pdf", [f"{filler} The tenant keeps the", "agent on a non-compete basis."]
    )
    for phrase in ("tenant keeps the agent", "noncompete basis"):
        assert files(reader.search(f'"{phrase}"')) == ["a.pdf"]


def test_a_file_read_in_a_batch_gives_the_hits_that_it_gives_alone(planted, root, reader):
    rows = "\n".join(f"Zeppelin {n}\t1,204\t1,100" for n in range(6))
    write_clauses(root / "a.pdf", [f"Fleet\nShip\t2031\t2030\n{rows}"])
    write_varied(root / "b.docx", seed=1, blocks=20)
    write_varied(root / "c.docx", seed=2, blocks=900)
    (root / "d.md").write_text("# Fleet\n\n| Ship | Age |\n|---|---|\n| Zeppelin | 4 |\n")
    reader.index()
    for name in ("a.pdf", "b.docx", "c.docx", "d.md"):
        query = " ".join(reader.read_pages(name, pages="1").data["pages"][0]["text"].split()[:9])
        together = reader.search(query, f"{name[0]}.*").data["hits"]
        assert together and together == reader.search(query, name).data["hits"]


def test_a_phrase_of_small_words_says_that_few_documents_were_read(planted, reader):
    assert "all=true reads the others" in reader.search('"of the"').text
    assert reader.search('"of the"', all=True).total > 25


def test_additions_changes_moves_copies_and_deletions_are_followed(planted, root, state, reader):
    reader.index()
    (root / "new.md").write_text("The zeppelin is moored here.")
    assert files(reader.search("zeppelin")) == ["new.md"]
    (root / "new.md").write_text("The airships are moored here")
    assert (reader.search("zeppelin").total, files(reader.search("airship"))) == (0, ["new.md"])
    (root / "new.md").rename(root / "moved.md")
    shutil.copy(root / "moved.md", root / "copy.md")
    assert sorted(files(reader.search("airship"))) == ["copy.md", "moved.md"]
    for name in ("moved.md", "copy.md"):
        (root / name).unlink()
    assert reader.search("airship").total == 0


def test_what_has_left_the_disk_leaves_the_index(root, state, reader):
    def known():
        from reader.search.shared.folder import shared_index

        view = reader._service.perform(reader._request("", {}), shared_index).store.view()
        return len(view.files), len(view.records)

    for name in "abc":
        (root / f"{name}.md").write_text(f"Note {name}.")
    reader.index()
    (root / "a.md").unlink()
    (root / "b.md").write_text("Another note.")
    reader.index()
    assert known() == (2, 2)


def test_a_kept_listing_gives_no_stale_hit_and_is_soon_taken_again(
    planted, root, reader, monkeypatch
):
    for name, value in {"KEPT_FROM": 10, "PAUSE_SECONDS": 1.5, "FOLLOWED_SECONDS": 3}.items():
        monkeypatch.setattr(inventory, name, value)
    (first, changed), (second, deleted) = list(planted.phrases.items())[1:3]
    reader.index()
    reader.search(first)
    (root / changed).write_text("A zeppelin.")
    (root / deleted).unlink()
    assert [reader.search(f'"{phrase}"').total for phrase in (first, second)] == [0, 0]
    time.sleep(inventory.FRESH_SECONDS)
    assert files(reader.search("zeppelin")) == [changed]


def test_anothers_files_change_no_hit_count_or_suggestion(planted, root, state, tmp_path):
    mine, other = root / "client-01", root / "client-02"
    (other / "secret.md").write_text("Die Fusionsfrist und die Fusion der Zeppelin AG ist geheim.")
    queries = ["Zeppelin", "Zepelin", "Fusionsfrist", "Frist", "délai de résiliation", "Invoice"]

    def ask(state):
        replies = (Reader([mine], state).search(query).data for query in queries)
        return [reply | {"result": None} for reply in replies]

    alone = ask(tmp_path / "alone")
    Reader([root], state).index()
    assert ask(state) == alone
    assert "Zeppelin" in Reader([other], state).search("Zepelin").text


def test_processes_share_one_index(planted, root, state, cli):
    with ThreadPoolExecutor(2) as threads:
        assert [ran.returncode for ran in threads.map(cli, ["index"] * 2, [root] * 2)] == [0, 0]
    before = stored(state)
    phrase, file = next(iter(planted.phrases.items()))
    assert files(Reader([root], state).search(f'"{phrase}"')) == [file]
    assert stored(state) == before != b""
    cli("cache", "--clear")
    assert not stored(state)


def flip(path):
    content = bytearray(path.read_bytes() or b"x")
    content[random.Random(len(content)).randrange(len(content))] ^= 0x10
    path.write_bytes(content)


@pytest.mark.parametrize("damage", [flip, Path.unlink, lambda path: path.write_bytes(b"")])
def test_damage_to_any_part_of_the_index_is_repaired(root, state, reader, damage):
    write_share(root, 50)
    before = reader.search("délai de résiliation").text
    for kind in ("meta.json", ".managed.json", "*.term", "*.idx", "*.pos", "*.store", "*.fast"):
        damage(max(state.glob(f"index/*/{kind}"), key=lambda path: path.stat().st_size))
        assert reader.search("délai de résiliation").text == before
        assert Reader([root], state).search("délai de résiliation").text == before
        if not any(state.glob("index/*/.managed.json")):
            shutil.rmtree(state / "index")
            reader.index()


def test_the_stored_query_lists_the_hits_alone_and_its_cursor_is_exact(
    planted, root, state, reader
):
    whole = files(reader.search("résiliation", limit=12))
    reply = reader.search("résiliation", limit=12, max_tokens=500)
    query = json.loads((state / "queries" / f"{reply.result}.json").read_bytes())
    assert set(query["sources"]) == set(whole)
    rest = Reader([root], state).read_more(reply.next_cursor, max_tokens=5000)
    assert files(reply) + files(rest) == whole
    (root / "new.md").write_text("# Résiliation\n\nLa résiliation de la résiliation.", "utf-8")
    with pytest.raises(ReaderError, match="Repeat search"):
        Reader([root], state).read_more(reply.next_cursor)


def test_files_without_a_mention_do_not_bury_the_hits(planted, reader):
    phrase, file = next(iter(planted.phrases.items()))
    reply = reader.search(f'"{phrase}"', all=True)
    assert file in reply.text and reply.tokens < 200
    assert len(reply.data["files_without"]) == 269


def test_long_notes_give_a_count_and_a_few_names(planted, root, reader):
    for number in range(40):
        (root / f"broken-{number}.pdf").write_bytes(b"%%PDF-1.7 %d" % number)
    reply = reader.search("résiliation", limit=1)
    assert "and 34 more" in reply.text and reply.tokens < 400
    assert len(reader.index()) == 40


def test_languages_are_listed_once_files_are_read_or_indexed(root, state, reader):
    def known(reader):
        return {file["path"]: file.get("language") for file in reader.list_files().data["files"]}

    for code in ("fr", "de"):
        (root / f"{code}.md").write_text(" ".join(NOTICES[code].filler), encoding="utf-8")
    assert known(reader) == {"de.md": None, "fr.md": None}
    assert "in German" in reader.read_outline("de.md").text
    assert known(reader) == {"de.md": "de", "fr.md": None}
    reader.index()
    (root / "de.md").write_text("Changed since.")
    assert known(reader) == known(Reader([root], state)) == {"de.md": None, "fr.md": "fr"}
    assert ", French)" in reader.list_files().text


@pytest.mark.parametrize("kept_from", [10, 1000])
def test_an_unreadable_folder_and_a_vanished_root_are_named(
    root, state, tmp_path, monkeypatch, kept_from
):
    def scandir(path, real=os.scandir):
        if str(path).endswith("client-03"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    monkeypatch.setattr(inventory, "KEPT_FROM", kept_from)
    monkeypatch.setattr(inventory, "FOLLOWED_SECONDS", 0)
    monkeypatch.setattr(os, "scandir", scandir)
    write_share(root, 30)
    (usb := tmp_path / "usb").mkdir()
    (usb / "a.md").write_text("The zeppelin is moored here.")
    reader = Reader([root, usb], state)
    for query in ("zeppelin", "moored"):
        reply = reader.search(query)
        assert reply.total == 1 and "client-03/ (Permission denied)" in reply.text
    shutil.rmtree(usb)
    for query in ("loyer", "zeppelin"):
        text = reader.search(query).text
        assert "client-03/ (Permission denied)" in text and f"the root {usb.as_posix()}" in text


@pytest.mark.parametrize("asked", [{}, {"all": True}, {"per_file": 1}])
@pytest.mark.parametrize("indexed", [False, True])
def test_a_file_that_cannot_be_opened_is_named_and_gives_no_hit(
    root, state, monkeypatch, asked, indexed
):
    def refusing(path, *arguments, real=Path.open, **named):
        if path.name == "locked.md":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **named)

    for name in ("free", "locked"):
        (root / f"{name}.md").write_text(f"The {name} zeppelin is moored here.")
    if indexed:
        Reader([root], state).index()
    monkeypatch.setattr(Path, "open", refusing)
    reply = Reader([root], state).search("zeppelin", **asked)
    assert files(reply) == ["free.md"]
    assert "Not searched: locked.md is locked or cannot be opened (Permission" in reply.text


def test_an_index_that_outgrows_the_quota_says_so(planted, root, state):
    reply = Reader([root], state, quota_mb=0.2).search("résiliation")
    assert "Raise --quota-mb" in reply.text


def test_queries_count_in_the_quota_and_go_last_oldest_first(root, state):
    (root / "a.md").write_text("The lift is old.")
    reader = Reader([root], state, quota_mb=0.05)
    results = [reader.search(f"lift {'very ' * 300}{n}", "a.md").result for n in range(60)]
    kept = {path.stem for path in state.glob("queries/*")}
    assert results[-1] in kept and results[0] not in kept
    assert sum(path.stat().st_size for path in state.rglob("*") if path.is_file()) <= 50_000
