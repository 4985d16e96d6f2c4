import pytest

from fixtures.pdfs import write_pdf


@pytest.fixture
def texts(reader):
    """The text of each page of a file."""

    def read(file, **arguments):
        reply = reader.read_pages(file=file, **arguments)
        assert reply.next_cursor is None
        return [page["text"] for page in reply.data["pages"]]

    return read


@pytest.fixture
def read_pdf(root, texts):
    return lambda *pages: texts(write_pdf(root / "file.pdf", pages))


@pytest.fixture
def outline(reader):
    """Each section's title, indented by its level."""

    def read(file):
        sections = reader.read_outline(file=file).data["sections"]
        return [" " * (section["level"] - 1) + section["title"] for section in sections]

    return read


@pytest.fixture
def without_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
