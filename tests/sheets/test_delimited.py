import csv
import gzip
import io
import random

import pytest

from reader import ReaderError
from reader.formats.delimited.lines import PIECE_BYTES

CITIES = [["Genève", 12], ["Zürich", 7]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_keeps_the_accents(text, encoding):
    seen = text("Dépôt;Quantité\r\nGenève;12\r\nZürich;7\r\n".encode(encoding))
    assert (seen.columns, seen.rows, seen.notes) == (["Dépôt", "Quantité"], CITIES, "")


@pytest.mark.parametrize("end", ["\r", "\r\n", "\n"])
def test_a_line_break_in_quotes_starts_no_row_and_a_blank_line_counts(text, end):
    seen = text('a,b\n1,"x\ny"\n\n2,z'.replace("\n", end))
    assert (seen.rows, seen.numbers) == ([[1, "x\ny"], [2, "z"]], [2, 4])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_full_of_symbols_is_neither_refused_nor_garbled(text, encoding):
    assert text("°C|N°\n½|à\nµm|m²\n".encode(encoding)).rows == [["½", "à"], ["µm", "m²"]]


def test_the_sep_line_names_the_separator_and_is_no_row(text):
    seen = text("sep=;\nName, first;Qty\nDoe, A;3\n")
    assert (seen.columns, seen.rows, seen.numbers) == (["Name, first", "Qty"], [["Doe, A", 3]], [2])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('24" screen', '24" screen'),
        ('"24" screen"', '24" screen'),
        ('"never closed', '"never closed'),
        (' "a, b"', "a, b"),
        ('="00123"', "00123"),
    ],
)
def test_a_loose_quotation_mark_costs_no_row(text, cell, value):
    seen = text(f"id,item,qty\n1,{cell},3\n2,cable,4\n3,plug,5\n")
    assert seen.rows == [[1, value, 3], [2, "cable", 4], [3, "plug", 5]]


def test_short_rows_are_padded_and_long_ones_are_pointed_out(text):
    seen = text("id,item,qty\n1,bolt\n2,nut, steel,4\n3,pin,5\n4,rod,6\n")
    assert seen.rows[:2] == [[1, "bolt", None, None], [2, "nut", "steel", 4]]
    assert "more cells than the header, which may be shifted: 3" in seen.notes


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("Prix\n1,5\n2,25\n", [[1.5], [2.25]]),
        ("Name\nDoe, Ann\nRoe, Bo\nPoe\n", [["Doe, Ann"], ["Roe, Bo"], ["Poe"]]),
        ("a;b\n1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("id,tags\n1,a|b|c\n2,d|e|f\n", [[1, "a|b|c"], [2, "d|e|f"]]),
        ("id,tags\n1,a;b\n2,d;e\n", [[1, "a;b"], [2, "d;e"]]),
        ("Stock, 2026\nid;item\n1;a, b\n2;c, d\n", [[1, "a, b"], [2, "c, d"]]),
        ("Stock\nid, item\n1, a\n2, c\n", [[1, "a"], [2, "c"]]),
    ],
)
def test_a_separator_inside_the_cells_is_not_taken_for_the_separator(text, content, rows):
    assert text(content).rows == rows


def test_gzip_and_an_extension_in_capitals_are_read(text):
    assert text(gzip.compress("a\tb\nGenève\t12\nZürich\t7\n".encode()), "T.TSV.GZ").rows == CITIES


def test_text_named_as_a_workbook_is_read_as_text(text):
    assert text("a\tb\nGenève\t12\nZürich\t7\n", "export.xls").rows == CITIES


def test_a_header_that_comes_back_on_each_page_is_left_out(text):
    seen = text("item,qty\nbolt,1\nitem,qty\nnut,2\n")
    assert seen.rows == [["bolt", 1], ["nut", 2]]
    assert "repeat the header are left out: 3" in seen.notes


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b" \r\n,,\r\n", "t.csv", "is empty"),
        (random.Random(1).randbytes(4000), "t.csv", "is not text"),
        (gzip.compress(b"a,b\n1,2\n" * 99)[:-12], "t.csv.gz", "incomplete gzip"),
        (b"<?xml version='1.0'?><other/>", "t.xls", "web page or XML"),
    ],
    ids=["blank", "binary", "gzip", "xml"],
)
def test_a_file_that_holds_no_table_says_why(text, content, name, cause):
    with pytest.raises(ReaderError, match=cause):
        text(content, name)


def test_what_comes_late_in_a_big_file_still_decides(text, reader):
    note = "x" * 500 + "\n" + "y" * 500
    count = PIECE_BYTES // 1000 + 500
    body = "".join(f'{n};{n};03/04/2026;"{note}"\n' for n in range(1, count + 1))
    content = f"code;qty;day;note\n{body}007;2,5;04/25/2026;Genève;extra\n\nSource: depot\n"
    seen = text(content.encode("cp1252"), sort=["-_row"], limit=2)
    assert seen.numbers == [count + 2, count + 1]
    assert seen.rows == [
        ["007", 2.5, "2026-04-25", "Genève", "extra"],
        [str(count), count, "2026-03-04", note, None],
    ]
    assert reader.aggregate_rows(file="t.csv", measures=["count_distinct(note)"]).data["rows"] == [
        [2]
    ]


@pytest.mark.parametrize(
    ("last", "values"),
    [
        (
            "7;1'234.5;2026-03-31;2026-03-31 08:30:00;bolt",
            [7, 1234.5, "2026-03-31", "2026-03-31T08:30:00", "bolt"],
        ),
        (
            "n/a;0.125;2026-02-30;2026-03-31; bolt ",
            ["n/a", 0.125, "2026-02-30", "2026-03-31T00:00:00", "bolt"],
        ),
    ],
    ids=["usual", "unusual"],
)
def test_the_end_of_a_big_file_is_read_like_its_start(text, last, values):
    row = f"1;2'000.25;2026-01-01;2026-01-01T10:00:00;{'w' * 1000}\n"
    content = "a;b;c;d;e\n" + row * (PIECE_BYTES // 1000 + 500) + last
    assert text(content, sort=["-_row"], limit=1).rows == [values]


@pytest.mark.parametrize("seed", range(12))
def test_any_text_that_a_csv_writer_saves_comes_back(text, seed):
    draw = random.Random(seed)
    pieces = ["vis", "écrou", "Größe", "à", ",", ";", "|", "\t", '"', "\n", " ", "'", "24", "€"]

    def cell():
        return "w" + "".join(draw.choices(pieces, k=draw.randrange(6))) + "z"

    names = ["id", *(f"name {n}" for n in range(draw.randint(1, 5)))]
    rows = [[n * n + 1, *(cell() for _ in names[1:])] for n in range(draw.randint(2, 30))]
    saved = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(saved, delimiter=draw.choice(",;\t|"), quoting=quoting).writerows([names, *rows])
    seen = text(saved.getvalue().encode(draw.choice(["utf-8", "utf-16", "cp1252"])))
    assert (seen.columns, seen.rows) == (names, rows)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_table_saved_as_text_is_read_as_a_table(text, reader, encoding):
    seen = text("Article\tQté\r\nVis\t4\r\nClou\t12\r\n".encode(encoding), "stock.txt")
    assert (seen.columns, seen.rows) == (["Article", "Qté"], [["Vis", 4], ["Clou", 12]])
    assert reader.search("clou", "stock.txt").total == 1


@pytest.mark.parametrize("line", ["Rent is due in 30 days, in advance.", "\tWithin 30 days."])
def test_prose_in_a_text_file_stays_a_document(text, line):
    assert text(f"{line}\n" * 5, "terms.txt")["unit"] == ["day"] * 5


def test_quoted_cells_may_be_parted_by_spaces(text):
    seen = text('"People, by canton"\n\n"Canton" "Men"\n"Bern / Berne" 520\n"Uri" "..."\n')
    assert (seen.columns, seen.rows) == (["Canton", "Men"], [["Bern / Berne", 520], ["Uri", "..."]])
