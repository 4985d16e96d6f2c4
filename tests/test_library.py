import polars as pl
import psutil
import pytest

from reader import NotFound, Reader, ReaderError
from reader.workspace import workspace
from reader.workspace.workers import Pool


def test_closing_ends_the_workers_of_that_reader_alone(root, state, monkeypatch):
    monkeypatch.setattr(workspace, "Pool", Pool)
    for name in "abc":
        (root / f"{name}.md").write_text(f"Text {name}.")
    before = set(psutil.Process().children())
    with Reader(root, state) as other:
        other.read_pages("a.md")
        others = set(psutil.Process().children()) - before
        with Reader(root, state) as reader:
            reader.read_pages("b.md")
            assert set(psutil.Process().children()) - before > others
        assert set(psutil.Process().children()) - before == others
        assert "Text c." in other.read_pages("c.md").text
    with pytest.raises(ReaderError, match="closed"):
        reader.list_files()


def test_a_whole_result_is_exported_but_never_over_its_source(reader, root, tmp_path):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(3000)))
    reply = reader.filter_rows("t.csv", sort="-Stock", max_tokens=500)
    assert reader.export(reply, tmp_path / "all.parquet") == 3000
    assert pl.read_parquet(tmp_path / "all.parquet").row(0) == ("A2999", 2999)
    with pytest.raises(ReaderError, match="exists"):
        reader.export("t.csv", tmp_path / "all.parquet")
    with pytest.raises(ReaderError, match="being read"):
        reader.export(reply, root / "t.csv", force=True)
    with pytest.raises(NotFound):
        reader.export("absent.csv", tmp_path / "none.csv")


def test_indexing_names_the_files_that_cannot_be_read(reader, root):
    (root / "good.md").write_text("Rent is due monthly.")
    (root / "bad.pdf").write_text("not a PDF")
    [error] = reader.index()
    assert "bad.pdf" in str(error)
