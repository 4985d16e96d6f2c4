import random
from datetime import date

import pytest
import xlsxwriter

from reader.search import thresholds
from reader.search.shared import cell_tokens, scope


@pytest.fixture(autouse=True)
def office(root):
    (root / "letter.md").write_text("# Reminder\n\nThe invoice 2026-0412 is still open.\n")
    (root / "ledger.csv").write_text(
        "Date;Invoice;Client;Amount\n13.03.2026;2026-0411;Müller;1'250.50\n"
        "14.03.2026;2026-0412;Dupont SA;80.00\n",
        encoding="utf-8",
    )
    (root / "other.csv").write_text("Year,Code\n2026,412\n2025,7\n")
    with xlsxwriter.Workbook(root / "bank.xlsx") as book:
        book.add_worksheet("Cover").write_column(0, 0, ["Statement", "March"])
        sheet, day = book.add_worksheet("Entries"), book.add_format({"num_format": "dd.mm.yyyy"})
        sheet.write_row(0, 0, ["Booked", "Text", "Credit"])
        for row, (text, credit) in enumerate([("Rent", 1250.5), ("Payment 2026-0412", 80)], 1):
            sheet.write_datetime(row, 0, date(2026, 3, 12 + row), day)
            sheet.write_row(row, 1, [text, credit])


def rows(reply):
    return [(hit["file"], hit["row"]) for hit in reply.data["table_hits"]]


@pytest.mark.parametrize(
    "query",
    [
        "2026-0412",
        "invoice #2026-0412",
        "Where does invoice 2026-0412 appear?",
        "Où figure la facture n°2026-0412 ?",
        "Wo steht die Rechnung Nr.2026-0412?",
    ],
)
def test_one_call_finds_an_invoice_in_documents_and_tables(root, client, query):
    (root / "decoy.md").write_text("In 2026 the invoice for room 0412 does appear somewhere.")
    reply = client.call("search", query=query, format="json")
    assert [hit["file"] for hit in reply.data["hits"]] == ["letter.md"]
    assert rows(reply) == [("ledger.csv", 3), ("bank.xlsx", 3)]
    assert reply.data["total"] == 3
    ref = reply.data["table_hits"][1]["ref"]
    assert ref in client.call("search", query=query).text
    assert "Payment 2026-0412" in client.call("filter_rows", file=ref).text


@pytest.mark.parametrize(
    "query", ["1250.5", "1'250.50", "2026-03-13", "13.03.2026", "13 mars 2026"]
)
def test_a_number_or_a_date_is_found_however_each_table_writes_it(reader, query):
    assert sorted(rows(reader.search(query))) == [("bank.xlsx", 2), ("ledger.csv", 2)]


def test_a_serial_number_is_neither_a_month_nor_its_parts(root, reader):
    (root / "a.md").write_text("In 2026 we let room 0003. Bill F2026-0003 is paid.")
    reply = reader.search("2026-0003", all=True)
    assert (reply.total, rows(reply)) == (1, [])
    assert reader.search("2026-0003", "ledger.csv").total == 0
    assert reader.search("room 2026-0004", "a.md").total == 0
    assert reader.search("room 2025-2026", "a.md").total == 1


def test_words_are_found_without_accents_across_a_row_and_by_wordings(reader):
    assert rows(reader.search("muller")) == [("ledger.csv", 2)]
    assert rows(reader.search("dupont 80")) == [("ledger.csv", 3)]
    assert rows(reader.search("Miller", wordings=["Müller", "Dupont"])) == [
        ("ledger.csv", 2),
        ("ledger.csv", 3),
    ]
    assert reader.search("Miller", "ledger.csv", wordings=["Müller", "Dupont"]).total == 2


ODD_CELLS = (
    "Text;Booked;Compact;Rate;Paid;From;Count;Big;Lakhs;Worked\n"
    "Büromiete März;03/13/2026;20260421;12.5%;oui;07:30;0;1.5E+03;12,34,567;8:45\n"
    "Bon A7731905 (€);02/27/2026;20260522;7%;non;19:05;100;2.50E+04;23,45,678;30:15\n"
    f"{'Donaudampfschiff' * 9} 007-x;06/30/2026;20260623;150%;oui;08:00;2005;3E+05;4,56,789;6:00\n"
)
RESPELLED = ["0", "00", "(€)0", "0.125", "1.5", "true", "falsch", "7h30", "21.04.2026", "2026-Q1"]
RESPELLED += ["2026-06", "mai 2026", "2026-03-13", "te mä", "a77", "7 x", "schiffdonaudampf"]
RESPELLED += ["1500", "1234567", "8.75", "30.25", "30:15:00"]


@pytest.mark.parametrize("most_tokens", [1, 5_000])
def test_a_folders_search_finds_every_row_that_a_search_of_the_file_finds(
    root, reader, monkeypatch, most_tokens
):
    monkeypatch.setattr(thresholds, "MOST_TOKENS_PER_FRAGMENT", most_tokens)
    (root / "odd.csv").write_text(ODD_CELLS, encoding="utf-8")
    chance, texts = random.Random(1), [line.split(";")[0] for line in ODD_CELLS.splitlines()]
    cuts = [(chance.choice(texts), chance.randrange(14), chance.randint(1, 9)) for _ in range(30)]
    parts = [text[-14:][start : start + length] for text, start, length in cuts]
    for query in [*RESPELLED, texts[-1][3:], *(part for part in parts if part.strip(" (€)-"))]:
        alone = [("odd.csv", hit["row"]) for hit in reader.search(query, "odd.csv").data["hits"]]
        assert sorted(rows(reader.search(query, "od*"))) == sorted(alone), query


def test_a_word_that_only_a_table_has_is_not_called_absent(reader):
    assert "Absent in the documents: Dupont, zeppelin" in reader.search("Dupont zeppelin").text
    assert "Not found in the documents: Dupont" in reader.search("Dupont reminder").text


def test_all_and_per_file_name_every_table(reader):
    every = reader.search("2026-0412", all=True)
    assert {found["file"] for found in every.data["files"]} == {
        "letter.md",
        "ledger.csv",
        "bank.xlsx",
    }
    assert every.data["files_without"] == ["other.csv"]
    sheet = reader.filter_rows(
        reader.search("2026-0412", per_file=1).result, columns=["file", "row"]
    )
    assert [row[1:] for row in sheet.data["rows"]] == [
        ["letter.md", None],
        ["bank.xlsx", 3],
        ["ledger.csv", 3],
        ["other.csv", None],
    ]


def test_a_common_value_reads_a_few_tables_and_counts_the_others(root, reader):
    for number in range(14):
        (root / f"stock-{number:02}.csv").write_text(f"Article,Count\nRivet,{number}\nNail,4\n")
    reply = reader.search("rivet")
    assert len(rows(reply)) == 3
    assert "11 more tables may hold this" in reply.text
    assert len(rows(reader.search("rivet", all=True))) == 14


def test_a_huge_table_is_named_and_not_read(root, state, reader, monkeypatch):
    (root / "huge.csv").write_text("Invoice,Amount\n" + "2026-0412,1\n" * 1000)
    monkeypatch.setattr(scope, "HUGE_BYTES", 10_000)
    reply = reader.search("2026-0412")
    assert "Not searched, for their size: 1 table (huge.csv)" in reply.text
    assert "huge.csv" not in dict(rows(reply))
    assert reader.search("2026-0412", "huge.csv").total == 1000


def test_a_small_file_of_very_many_cells_is_named_too(root, reader):
    import polars as pl

    pl.select(n=pl.repeat(7, cell_tokens.HUGE_CELLS + 1)).write_parquet(root / "packed.parquet")
    assert "for their size: 1 table (packed.parquet)" in reader.search("2026-0412").text


def test_a_broken_table_is_named_and_stops_no_other(root, reader):
    (root / "broken.xlsx").write_bytes(b"PK\x03\x04 and nothing more")
    reply = reader.search("2026-0412")
    assert "Not searched: broken.xlsx" in reply.text
    assert len(rows(reply)) == 2
