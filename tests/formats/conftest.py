import pytest

from fixtures.word import write_word


@pytest.fixture
def pages(reader):
    """Every part of a file, with its cursors followed."""

    def read(file, **arguments):
        found, reply = {}, reader.read_pages(file=file, **arguments)
        while True:
            for page in reply.data["pages"]:
                text = found.get(page["page"], {"text": ""})["text"] + page["text"]
                found[page["page"]] = page | {"text": text}
            if reply.next_cursor is None:
                return list(found.values())
            reply = reader.read_more(cursor=reply.next_cursor)

    return read


@pytest.fixture
def lines(root, pages):
    """The lines of a Word file that is made of these blocks and parts."""

    def read(*body, **parts):
        name = write_word(root / "a.docx", *body, **parts)
        return [line for page in pages(name) for line in page["text"].split("\n")]

    return read


@pytest.fixture
def titles(reader):
    return lambda file: [s["title"] for s in reader.read_outline(file=file).data["sections"]]
