import random
import re
from datetime import date
from decimal import Decimal

import pytest

from fixtures.camt import OWN_IBAN, Booking, Payment, statement, tag, write_camt
from fixtures.small_tables import cells
from reader import ReaderError

DAY = date(2026, 3, 2)
QR = "000000000003139471430009017"
RENT = Booking(DAY, [Payment("-1500.00", "Régie & Fils", text="Loyer mars")])
BATCH = Booking(
    date(2026, 3, 3),
    [Payment("0.10", "Müller AG", QR), Payment("0.20", "Rossi SA", "RF18539007547034")],
    more=tag("AddtlNtryInf", "Sammelgutschrift"),
)
FEE = Booking(DAY, [], "-5", more=tag("AddtlNtryInf", "Frais"))


@pytest.fixture
def read(reader, root):
    def run(*statements, **options):
        return reader.filter_rows(write_camt(root / "bank.xml", *statements, **options))

    return run


@pytest.mark.parametrize("version", [2, 4, 8])
def test_a_statement_is_a_row_for_each_transaction_checked_by_its_balances(read, version):
    reply = read(statement([RENT, BATCH, FEE], version=version), version=version)
    assert cells(reply, "amount") == [-1500, 0.1, 0.2, -5]
    assert cells(reply, "party") == ["Régie & Fils", "Müller AG", "Rossi SA", None]
    assert cells(reply, "reference") == [None, QR, "RF18539007547034", None]
    assert cells(reply, "text") == ["Loyer mars", "Sammelgutschrift", "Sammelgutschrift", "Frais"]
    assert cells(reply, "booking") == [1, 2, 2, 3]
    assert reply.data["rows"][0][:5] == [2, "2026-03-02", "2026-03-02", -1500, "CHF"]
    assert set(cells(reply, "account")) == {OWN_IBAN} and not any(cells(reply, "end_to_end_id"))
    assert reply.data["notes"] == [
        "The amounts agree with the opening balance, CHF 1,000.00, and the closing balance, "
        "CHF -504.70."
    ]


def test_a_notification_has_rows_and_no_balance(read):
    reply = read(statement([BATCH], opening=None), kind="054")
    assert cells(reply, "amount") == [0.1, 0.2] and "notes" not in reply.data


def test_a_balance_that_does_not_follow_is_said_with_its_figures(read, reader):
    read(statement([RENT], closing="-520"))
    text = reader.aggregate_rows("bank.xml", measures=["sum(amount)"]).text
    assert re.search(r"add up to CHF -1,500\.00.*1,000\.00.*-520\.00.*difference is CHF -20", text)


def test_statements_follow_each_other_in_any_order_and_a_gap_is_said(read):
    first, second = statement([FEE], "100"), statement([FEE], "95")
    assert "CHF 100.00, and the closing balance, CHF 90.00" in read(second, first).text
    assert read(first, statement([FEE], "80")).doubtful
    assert "Counted once" in read(first, first).text
    assert "several accounts" in read(first, statement([FEE], iban="CH00")).text


def test_a_batch_always_adds_up_to_what_was_booked(read):
    charged = Booking(DAY, [Payment("60", "A"), Payment("40", "B")], "98.5")
    mixed = Booking(DAY, [Payment("60", "A"), Payment("-40", "B")])
    foreign = Booking(
        DAY, [Payment(n, p, currency="EUR") for n, p in (("6", "A"), ("4", "B"))], "9.3"
    )
    reply = read(statement([charged, mixed, foreign]))
    assert cells(reply, "amount") == [60, 40, -1.5, 60, -40, 9.3]
    assert cells(reply, "party")[3:] == ["A", "B", "A; B"]
    assert cells(reply, "original")[-1] == "EUR 6.00; EUR 4.00"
    assert "for the rest (_row 4)" in reply.text and "lacks their amounts (_row 7)" in reply.text


def test_a_foreign_payment_has_the_amount_that_was_booked(read):
    def converted(francs):
        return tag("AmtDtls/CntrValAmt", f'<Amt Ccy="CHF">{francs}</Amt>')

    single = Booking(DAY, [Payment("-100", currency="EUR")], "-94.20")
    payments = [Payment(n, currency="EUR", more=converted(f)) for n, f in (("6", 5.6), ("4", 3.7))]
    reply = read(statement([single, Booking(DAY, payments, "9.3")]))
    assert cells(reply, "amount") == [-94.2, 5.6, 3.7] and set(cells(reply, "currency")) == {"CHF"}
    assert cells(reply, "original") == ["EUR -100.00", "EUR 6.00", "EUR 4.00"]


def test_what_is_not_booked_is_shown_but_in_no_sum(read):
    reply = read(statement([FEE, Booking(DAY, [Payment("70", "A")], status="PDNG")]))
    assert (cells(reply, "amount"), cells(reply, "pending_amount")) == ([-5, None], [None, 70])
    assert "not booked" in reply.text and "agree" in reply.text


@pytest.mark.parametrize("keeps_roles", [True, False])
def test_a_reversal_names_the_other_side_whichever_role_the_bank_gives_it(read, keeps_roles):
    payment = Payment("-50" if keeps_roles else "50", "Rossi SA")
    xml = statement([Booking(DAY, [payment], "50", more=tag("RvslInd", "true"))])
    reply = read(xml.replace("DBIT", "CRDT"))
    assert (cells(reply, "amount"), cells(reply, "party")) == ([50], ["Rossi SA"])


def test_a_return_that_names_one_side_only_has_it_for_its_party(read):
    xml = statement([Booking(DAY, [Payment("-5", "Rossi SA", more=tag("RtrInf/Rsn/Cd", "AC06"))])])
    assert cells(read(re.sub("<Dbtr>.*</DbtrAcct>", "", xml)), "party") == ["Rossi SA"]


def test_a_message_is_joined_where_full_lines_cut_it_and_codes_for_nothing_are_none(read):
    cut = "Paiement de la facture numéro 2026-</Ustrd><Ustrd>0412</Ustrd><Ustrd>merci</Ustrd>"
    xml = statement([RENT]).replace(
        "Loyer mars</Ustrd>", cut + tag("Strd/AddtlRmtInf", "?REJECT?0")
    )
    assert cells(read(xml), "text") == ["Paiement de la facture numéro 2026-0412 merci"]


@pytest.mark.parametrize("length", [35, 70, 140])
def test_a_full_line_is_not_glued_to_the_next(read, length):
    full = "Rechnung 4711".rjust(length, "x")
    xml = statement([RENT]).replace("Loyer mars", f"{full}</Ustrd><Ustrd>2026 Miete")
    assert cells(read(xml), "text") == [f"{full} 2026 Miete"]


def test_a_return_has_its_reason_and_a_payment_both_its_references(read):
    returned = Payment("5", "Rossi SA", more=tag("RtrInf/Rsn/Cd", "AC04"))
    xml = statement([Booking(DAY, [returned]), Booking(DAY, [Payment("7", reference=QR)])])
    reply = read(xml.replace("<Strd>", tag("Strd/RfrdDocInf/Nb", "F-12") + "<Strd>"))
    assert cells(reply, "return_reason") == ["AC04", None]
    assert (cells(reply, "reference")[1], cells(reply, "other_reference")[1]) == (QR, "F-12")


def test_charges_count_once_wherever_the_bank_puts_them(read):
    def charge(amount, currency="CHF"):
        return f'<Amt Ccy="{currency}">{amount}</Amt>'

    records = tag("Rcrd", charge(2)) + tag("Rcrd", charge(1.5)) + tag("Rcrd", charge(9, "EUR"))
    both = Booking(DAY, [Payment("50", more=tag("Chrgs", records))], more=tag("Chrgs", charge(3.5)))
    batch = Booking(DAY, [Payment("1"), Payment("2")], more=tag("Chrgs", charge(0.4)))
    reply = read(statement([both, batch]))
    assert cells(reply, "charges") == [3.5, None, 0.4]
    assert cells(reply, "info")[0] == "Charges EUR 9.00"


def test_the_transaction_code_stands_for_a_missing_text(read):
    family = tag("Fmly", tag("Cd", "CCRD") + tag("SubFmlyCd", "CWDL"))
    code = tag("BkTxCd/Domn", tag("Cd", "PMNT") + family)
    bare, worded = Booking(DAY, [], "-200", more=code), Booking(DAY, RENT.payments, more=code)
    assert cells(read(statement([bare, worded])), "text") == ["PMNT/CCRD/CWDL", "Loyer mars"]


@pytest.mark.parametrize("opening", ["1000", None])
def test_a_status_of_the_banks_own_is_not_booked_and_a_doubt_unless_the_balances_agree(
    read, reader, opening
):
    held = Booking(DAY, [Payment("70")], status=tag("Prtry", "HELD"))
    read(statement([FEE, held], opening))
    reply = reader.aggregate_rows("bank.xml", measures=["sum(amount)", "sum(pending_amount)"])
    assert (reply.data["rows"], reply.doubtful) == ([[-5, 70]], opening is None)


def test_a_statement_without_entries_has_no_rows(read):
    reply = read(statement([]))
    assert reply.total == 0 and "amount" in reply.data["columns"]


def test_no_transaction_is_taken_for_a_total(read, reader):
    payments = [Payment("1234.55", "A", QR, "x"), Payment("2100.20", "B", QR, "y")]
    payments += [Payment("3334.75", "Total"), Payment("17.85", text="Closing balance")]
    read(statement([Booking(DAY, [payment]) for payment in payments]))
    assert reader.aggregate_rows("bank.xml").data["rows"] == [[4]]


@pytest.mark.parametrize(
    "resave",
    [
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: xml.replace("UTF-8", "windows-1252").encode("cp1252"),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: f"\r\n  {xml}".encode(),
        lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1n:", xml).replace("xmlns", "xmlns:n").encode(),
        lambda xml: f"<Envelope><AppHdr/>{xml.partition('?>')[2]}</Envelope>".encode(),
    ],
)
def test_encodings_prefixes_and_envelopes_change_nothing(read, reader, root, resave):
    plain = read(statement([RENT, BATCH]))
    (root / "other.XML").write_bytes(resave((root / "bank.xml").read_text("utf-8")))
    assert reader.filter_rows("other.XML").data["rows"] == plain.data["rows"]


def test_other_xml_is_no_table(read, reader, root):
    read(statement([RENT]))
    (root / "order.xml").write_text("<Document><CstmrCdtTrfInitn/></Document>")
    kinds = {file["path"]: file["kind"] for file in reader.list_files().data["files"]}
    assert kinds["bank.xml"] == "table" and kinds.get("order.xml", "other") == "other"
    assert reader.filter_rows("*.xml").total == 1
    with pytest.raises(ReaderError, match=r"not a camt\.053 or camt\.054 bank statement"):
        reader.read_headers("order.xml")


@pytest.mark.parametrize(
    ("harm", "expected"),
    [
        (lambda xml: xml[:-60], "cut short"),
        (lambda xml: xml.replace("1500.00", "1'500"), "no amount"),
        (lambda xml: xml.replace("2026-03-02", "02.03.2026"), "no date"),
        (lambda xml: xml.replace("DBIT", ""), "whether it is a credit"),
        (
            lambda xml: xml.replace(
                "?>", '?><!DOCTYPE d [<!ENTITY e SYSTEM "secret.txt">]>'
            ).replace("Loyer", "&e;"),
            "broken",
        ),
    ],
)
def test_a_damaged_statement_is_refused_with_its_cause(read, reader, root, harm, expected):
    read(statement([RENT]))
    (root / "secret.txt").write_text("secret")
    (root / "bad.xml").write_text(harm((root / "bank.xml").read_text("utf-8")), "utf-8")
    with pytest.raises(ReaderError, match=f"bad.xml is a damaged bank statement.*{expected}"):
        reader.filter_rows("bad.xml")


@pytest.mark.parametrize("seed", range(4))
def test_the_rows_of_any_statement_add_up_to_its_bookings(read, reader, seed):
    draw = random.Random(seed)

    def amount():
        return Decimal(draw.randint(-99_999, 99_999)) / 100

    bookings = [
        Booking(
            DAY,
            [Payment(amount(), currency=draw.choice(["CHF", "CHF", "EUR"])) for _ in range(size)],
            amount() if not size or draw.random() < 0.3 else None,
        )
        for size in draw.choices(range(5), k=40)
    ]
    assert "agree" in read(statement(bookings, version=draw.choice([2, 4, 8]))).text
    sums = reader.aggregate_rows("bank.xml", group_by=["booking"], measures=["sum(amount)"])
    assert cells(sums, "sum(amount)") == [float(booking.total) for booking in bookings]
