import random
from datetime import date
from decimal import Decimal

import pytest

from fixtures.camt import OWN_IBAN, Booking, Payment, statement, write_camt
from fixtures.mt940 import mt940_statement
from fixtures.small_tables import cells
from reader import ReaderError

DAY = date(2026, 3, 2)
QR = "000000000003139471430009017"
ENTRIES = [(DAY, "-1500.00", "Loyer\r\nRégie"), (DAY, "20.05", f"QR {QR}")]
PLAIN = mt940_statement(ENTRIES)


@pytest.fixture
def read(reader, root):
    def run(content, name="bank.sta"):
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return reader.filter_rows(name)

    return run


def test_a_statement_has_the_columns_and_the_check_of_camt(read, reader, root):
    reply = read(PLAIN)
    camt = write_camt(root / "bank.xml", statement([Booking(DAY, [Payment("1")])]))
    assert reply.data["columns"] == reader.filter_rows(camt).data["columns"]
    assert reply.data["rows"][0][:5] == [2, "2026-03-02", "2026-03-02", -1500, "CHF"]
    assert (cells(reply, "text")[0], cells(reply, "reference")) == ("Loyer Régie", [None, QR])
    assert set(cells(reply, "account")) == {OWN_IBAN}
    assert "closing balance, CHF -479.95" in reply.text and not reply.doubtful


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("cp1252"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\r\n", "\n"),
        "{1:F01BANKCHZZ}{2:O940}{4:" + PLAIN.replace("\r\n-\r\n", "\r\n-}{5:}"),
        f"\x01:940:\r\n{PLAIN}\x03",
        PLAIN.replace(",", "."),
        PLAIN.replace(":28C:1/1", ":28C:2026-03"),
        PLAIN.replace("\r\n-\r\n", "\r\n:64:C260302CHF1,\r\n:86:Our fees change\r\n"),
    ],
)
def test_encodings_envelopes_and_dialects_change_nothing(read, content):
    other = read(content, "other.940")
    assert other.data["rows"] == read(PLAIN).data["rows"] and not other.doubtful


def test_german_and_dutch_subfields_give_the_party(read):
    german = "166?00GUTSCHRIFT?20EREF+E-7?21SVWZ+Rechnung 12?31DE0212?32Roth GmbH"
    dutch = "/EREF/E-8//CNTP/NL12BANK01/BANKNL2A/De Vri\r\nes///REMI/USTD//Huur/"
    reply = read(mt940_statement([(DAY, "1", german), (DAY, "2", dutch)]))
    assert cells(reply, "party") == ["Roth GmbH", "De Vries"]
    assert cells(reply, "party_account") == ["DE0212", "NL12BANK01"]
    assert cells(reply, "end_to_end_id") == ["E-7", "E-8"]
    assert cells(reply, "text")[0] == "Rechnung 12" and "Huur" in cells(reply, "text")[1]


def test_a_reversal_has_its_sign_and_an_entry_without_a_code_its_own_row(read):
    reply = read(PLAIN.replace("D1500,00NTRFNONREF", "RC1500,00"))
    assert cells(reply, "amount") == [-1500, 20.05] and not reply.doubtful


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (mt940_statement(ENTRIES, closing="-480"), "the difference is CHF -0.05"),
        (mt940_statement(ENTRIES, ends="FM"), "goes on in a later page"),
        (mt940_statement(ENTRIES, ends="MF"), "begins on an earlier page"),
        (PLAIN[: PLAIN.index(":62F:")], "goes on in a later page"),
    ],
)
def test_a_statement_that_is_not_whole_is_doubtful(read, content, expected):
    reply = read(content)
    assert reply.doubtful and expected in reply.text and "agree" not in reply.text


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Notes on the year", "no MT940 statement"),
        (PLAIN.replace("D1500", "X1500"), "X1500.*cannot be read"),
        (PLAIN.replace(":61:260302", ":61:261302"), "a date or an amount"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, expected):
    with pytest.raises(ReaderError, match=expected):
        read(content)


def test_statements_stack_where_the_glob_names_them_and_a_copy_counts_once(read, reader, root):
    read(PLAIN)
    read(PLAIN, "bank (1).sta")
    write_camt(root / "bank.xml", statement([Booking(DAY, [Payment("1")])]))
    assert reader.filter_rows("bank*").total == 1
    reply = reader.aggregate_rows("*.sta", measures=["sum(amount)"])
    assert reply.data["rows"] == [[-1479.95]] and "Counted once" in reply.text


@pytest.mark.parametrize("seed", range(3))
def test_the_pages_of_any_statement_add_up_to_its_entries(read, reader, seed):
    draw, balance, pages = random.Random(seed), Decimal(0), []
    for ends in ("FM", "MM", "MF"):
        amounts = [Decimal(draw.randint(-99_999, 99_999)) / 100 for _ in range(draw.randint(1, 9))]
        pages.append(
            mt940_statement([(DAY, str(a), "x") for a in amounts], str(balance), ends=ends)
        )
        balance += sum(amounts)
    read("".join(draw.sample(pages, 3)))
    reply = reader.aggregate_rows("bank.sta", measures=["sum(amount)"])
    assert reply.data["rows"] == [[float(balance)]] and "agree" in reply.text
