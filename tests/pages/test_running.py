import pytest

from fixtures.pdfs import Text, amend, prose, write_pdf


def bodies(count):
    return [prose(n, 14) for n in range(count)]


def joined(pages):
    return ["\n".join(getattr(line, "text", line) for line in page) for page in pages]


def test_headers_and_footers_are_left_out_and_the_reply_says_so_once(root, reader, texts):
    pages = [
        [Text("Anvil Works lease", y=800), Text(f"Page {n + 1} of 6", y=40), *body]
        for n, body in enumerate(bodies(6))
    ]
    name = write_pdf(root / "lease.pdf", pages)
    assert texts(name) == joined(bodies(6))
    assert reader.read_pages(file=name).text.count("Running headers") == 1
    assert reader.search(query="Anvil", file=name).total == 1


def test_they_are_left_out_of_pages_that_hold_little_else(read_pdf):
    footer = Text("This copy is not to be passed on.", y=30)
    texts = [f"The text of page {n}" for n in range(1, 5)]
    assert read_pdf(*([Text("Anvil Works", y=800), text, footer] for text in texts)) == texts


def test_a_changing_chapter_name_beside_the_page_number_is_left_out(read_pdf):
    names = ["Rent", "Repairs", "Insurance", "Notice", "Deposit"]
    pages = [[Text(f"{names[n]}\t{n + 1}", y=800), *body] for n, body in enumerate(bodies(5))]
    assert read_pdf(*pages) == joined(bodies(5))


def test_the_printed_number_in_a_footer_labels_its_page(root, reader):
    name = write_pdf(
        root / "a.pdf", [[*b, Text(f"- {n + 41} -", y=40)] for n, b in enumerate(bodies(4))]
    )
    assert "[page 2, printed 42]" in reader.read_pages(file=name, pages="2").text


def test_page_labels_show_only_where_they_differ(root, reader):
    name = write_pdf(root / "a.pdf", bodies(3))

    def label(pdf):
        pdf.set_page_label(0, 1, style="/r")
        pdf.set_page_label(2, 2, style="/D", start=3)

    amend(root / name, label)
    text = reader.read_pages(file=name).text
    assert "[page 2, printed ii]" in text
    assert "[page 3]" in text


@pytest.mark.parametrize(
    "top",
    [
        lambda n: [Text(f"Article {n + 1}", y=800)],
        lambda n: [Text("Article 12", y=800)],
        lambda n: [Text(f"{n + 1}. Obligations", bold=True, y=800)],
        lambda n: [Text("The tenant shall pay the rent on time.", y=800)],
        lambda n: ["The tenant shall pay the rent on time"],
        lambda n: [f"This is the text of page {n + 1}"],
        lambda n: [Text(f"Amount due: {n * n * 7 + 100}", y=800)],
        lambda n: [Text("Item\tPrice", y=800), Text(f"Lot {n * 7}\t{n * 31}", y=780)],
    ],
    ids=["articles", "one article", "clauses", "sentence", "first line", "marker", "sum", "table"],
)
def test_content_that_recurs_at_the_top_of_pages_stays(read_pdf, top):
    pages = [[*top(n), *body] for n, body in enumerate(bodies(10))]
    assert read_pdf(*pages) == joined(pages)


@pytest.mark.parametrize("count", [1, 2])
def test_nothing_is_left_out_of_a_very_short_file(read_pdf, count):
    pages = [[Text("Anvil Works lease", y=800), *body] for body in bodies(count)]
    assert read_pdf(*pages) == joined(pages)


def test_a_line_that_is_all_there_is_on_each_page_stays(read_pdf):
    pages = [[Text(f"Page {n}", y=800)] for n in range(1, 6)]
    assert read_pdf(*pages) == joined(pages)


@pytest.mark.parametrize(
    "foot",
    [
        lambda n: [f"Page {n + 1} of 20\tConfidential"],
        lambda n: ["", Text(f"Handbook H-{n + 1}", 8)],
        lambda n: ["", "Some material has been omitted and filed separately."],
    ],
    ids=["page count", "small folio", "legend"],
)
def test_a_footer_that_follows_the_text_up_the_page_is_left_out(read_pdf, foot):
    texts = [prose(n, 14 + n % 5) for n in range(20)]
    assert read_pdf(*([*body, *foot(n)] for n, body in enumerate(texts))) == joined(texts)


def test_small_print_in_the_margin_is_left_out_even_as_a_sentence(read_pdf):
    def pages(size):
        notice = Text("This copy is not to be passed on.", size, y=800)
        return [[notice, *body] for body in bodies(4)]

    assert read_pdf(*pages(7)) == joined(bodies(4))
    assert read_pdf(*pages(10)) == joined(pages(10))


def test_the_title_of_a_part_stays_where_the_part_starts(read_pdf):
    title = Text("Notes on the premises", 10, True, y=800)
    pages = [[title, *body] if n >= 4 else body for n, body in enumerate(bodies(8))]
    assert [title.text in text for text in read_pdf(*pages)] == [n == 4 for n in range(8)]


def test_a_line_that_recurs_only_now_and_then_stays(read_pdf):
    line = Text("Signed for the tenant", y=40)
    pages = [body if n % 3 else [*body, line] for n, body in enumerate(bodies(9))]
    assert read_pdf(*pages) == joined(pages)
