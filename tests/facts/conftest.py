import itertools

import pytest
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas


@pytest.fixture
def sheet(reader):
    """All the rows of a document's sheet, as dictionaries."""

    def read(file, name, **query):
        reply, rows = reader.filter_rows(file, sheet=name, **query), []
        columns = reply.data["columns"]
        while True:
            rows += [dict(zip(columns, row, strict=True)) for row in reply.data["rows"]]
            if not reply.next_cursor:
                return rows
            reply = reader.read_more(reply.next_cursor)

    return read


@pytest.fixture
def markdown(root):
    count = itertools.count()

    def write(text):
        name = f"text{next(count)}.md"
        (root / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.fixture
def pdf(root):
    """A PDF with one text a page. A page given as None is a picture."""

    def write(*pages):
        from PIL import Image

        canvas = Canvas(str(root / "contract.pdf"), pagesize=A4)
        for page in pages:
            if page is None:
                canvas.drawInlineImage(Image.effect_noise((200, 280), 60), 0, 0, *A4)
            else:
                text = canvas.beginText(60, 700)
                text.textLines(page)
                canvas.drawText(text)
            canvas.showPage()
        canvas.save()
        return "contract.pdf"

    return write
