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


@pytest.fixture
def rows(reader):
    def read(file, sheet="table 1", **arguments):
        reply = reader.filter_rows(file=file, sheet=sheet, **arguments)
        found = reply.data["rows"]
        while reply.next_cursor:
            reply = reader.read_more(reply.next_cursor)
            found += reply.data["rows"]
        return [row[1:] for row in found]

    return read


@pytest.fixture
def printed(root, rows):
    """Each table of these pages, with every row as it is printed."""

    def read(*pages):
        name = write_pdf(root / "printed.pdf", pages)
        return [
            [row[:-1] for row in rows(name, f"table {n}", header_row=0, read_as=as_text)]
            for n, *_, width in rows(name, "tables")
            for as_text in [{f"column_{letter}": "text" for letter in "ABCDEFGH"[:width]}]
        ]

    return read
