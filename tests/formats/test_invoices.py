"""The sheet `invoices`, and an e-invoice as the table of its lines."""

from dataclasses import replace
from decimal import Decimal

import pytest

from benchmarks import bills as job
from fixtures import bills, camt, mail
from fixtures.bills import IBAN, Bill, cii, fattura, qr_text, ubl, write_bill
from fixtures.small_tables import save_sheets
from reader import ReaderError
from reader.call import Call
from reader.errors import Disturbed

BILL = Bill("A/17", Decimal("1200.00"))
OTHER = Bill("18", Decimal("80.00"), "Bäckerei Nord")
STATED = ["A/17", "2026-03-02", "2026-04-01", "Anvil Works AG", "CHF", 1200, 97.2, 1297.2, IBAN]


@pytest.fixture
def listed(reader):
    def rows(file, *columns):
        reply = reader.filter_rows(file, sheet="invoices", columns=columns or None)
        return [row[1:] for row in reply.data["rows"]]

    return rows


@pytest.fixture
def total(reader):
    return lambda file="*", **more: reader.aggregate_rows(
        file, sheet="invoices", measures=["sum(gross)"], **more
    )


@pytest.mark.parametrize("syntax", [cii, ubl, fattura])
def test_each_syntax_gives_the_same_row_and_opens_as_its_lines(root, reader, listed, syntax):
    (root / "a.xml").write_text(syntax(BILL), encoding="utf-8")
    assert listed("a.xml") == [[*STATED, BILL.reference, "xml", "a.xml"]]
    lines = reader.filter_rows("a.xml", columns=["invoice", "description", "net"])
    assert lines.data["rows"] == [[2, "A/17", "Work", 1200]] and not lines.doubtful


@pytest.mark.parametrize(
    "xml",
    [
        cii(BILL, 381),
        cii(replace(BILL, net=-BILL.net), 381),
        cii(replace(BILL, net=-BILL.net), 384),
        ubl(BILL, "CreditNote"),
        fattura(BILL, "TD04"),
    ],
    ids=range(5),
)
def test_a_credit_note_is_negative_however_it_is_signed(root, listed, xml):
    (root / "a.xml").write_text(xml, encoding="utf-8")
    assert listed("a.xml", "net", "vat", "gross") == [[-1200, -97.2, -1297.2, "a.xml"]]


def test_lines_that_miss_the_stated_total_are_a_doubt_and_no_refusal(root, reader):
    (root / "a.xml").write_text(cii(BILL, line=Decimal(1100)), encoding="utf-8")
    reply = reader.aggregate_rows("a.xml", measures=["sum(net)"])
    assert reply.doubtful and "1100, but it states 1200" in reply.text


def test_a_qr_code_gives_what_it_states_and_no_more(root, listed):
    write_bill(root / "a.pdf", BILL)
    write_bill(root / "b.pdf", BILL, [qr_text(BILL, with_billing=False), "https://example.org"])
    (root / "c.jpg").write_bytes(bills.photographed((root / "a.pdf").read_bytes()))
    full = [*STATED[:5], None, None, *STATED[7:], BILL.reference, "qr"]
    assert listed("*") == [[*full, "a.pdf"], [None] * 3 + [*full[3:], "b.pdf"], [*full, "c.jpg"]]


def test_a_pdf_and_its_xml_are_one_row_wherever_that_lies(root, listed, total):
    third = replace(OTHER, number="19", net=Decimal("1500.50"))
    write_bill(root / "embedded.pdf", BILL, [qr_text(BILL)], cii(BILL))
    for name, xml_name, bill in (("named", "named", OTHER), ("printed", "xrechnung", third)):
        write_bill(root / f"{name}.pdf", bill, codes=())
        (root / f"{xml_name}.xml").write_text(ubl(bill), encoding="utf-8")
    assert listed("*", "number", "source", "_file") == [
        ["A/17", "xml", "embedded.pdf"],
        ["18", "xml", "named.pdf"],
        ["19", "xml", "printed.pdf"],
    ]
    assert listed("named.pdf", "number") == [["18", "named.pdf"]] and not total().doubtful


def test_a_sum_is_doubtful_only_where_it_meets_a_pair_a_gap_or_two_currencies(root, reader, total):
    write_bill(root / "a.pdf", BILL)
    write_bill(root / "b.pdf", OTHER)
    assert not total().doubtful
    write_bill(root / "again.pdf", BILL, xml=cii(BILL))
    write_bill(root / "plain.pdf", replace(BILL, number="20"), codes=())
    write_bill(root / "euro.pdf", replace(OTHER, number="21", currency="EUR"))

    def without(*names):
        return total(where={"column": "_file", "op": "not_in", "value": names})

    assert "a.pdf = again.pdf" in without("plain.pdf", "euro.pdf").text
    assert "plain.pdf" in without("again.pdf", "euro.pdf").data["notes"][0]
    assert "EUR 86.48" in without("again.pdf", "plain.pdf").text
    names = {"again.pdf", "plain.pdf", "euro.pdf"}
    assert all(without(*sorted(names - {kept})).doubtful for kept in names)
    assert not without(*sorted(names)).doubtful
    tables = [{"name": "i", "file": "*", "sheet": "invoices"}]
    for kept in (None, *names):
        sql = f"SELECT sum(gross) FROM i WHERE _file NOT IN {tuple(sorted(names - {kept}))}"
        assert reader.query_rows(sql, tables).doubtful == bool(kept)


def test_a_code_without_a_number_joins_the_xml_that_its_pdf_prints(root, listed):
    write_bill(root / "bill.pdf", BILL, [qr_text(BILL, with_billing=False)])
    (root / "data.xml").write_text(ubl(BILL).replace(BILL.reference, ""), encoding="utf-8")
    assert listed("*", "number", "source") == [["A/17", "xml", "bill.pdf"]]


def test_a_rent_of_each_month_is_no_pair_but_instalments_are_a_doubt(root, total):
    march, april = (qr_text(BILL).replace("A\\/17", month) for month in ("3", "4"))
    write_bill(root / "march.pdf", BILL, [march])
    write_bill(root / "april.pdf", BILL, [april])
    assert not total().doubtful
    halves = [qr_text(replace(OTHER, net=net)) for net in (OTHER.net, OTHER.net / 2)]
    assert "instalments" in total(write_bill(root / "tax.pdf", OTHER, halves)).data["notes"][0]


def test_what_cannot_be_read_is_a_doubt_and_mail_and_tables_are_no_rows(root, listed, total):
    write_bill(root / "a.pdf", BILL)
    (root / "list.csv").write_text("a,b\n1,2\n")
    for litter in ("Thumbs.db", "desktop.ini", "~$letter.docx"):
        (root / litter).write_bytes(b"x")
    (root / "hello.eml").write_bytes(mail.eml("Hello", "No bill today."))
    assert listed("*", "_file") == [["a.pdf"]] and not total().doubtful
    (root / "cut.xml").write_text(cii(OTHER)[:400], encoding="utf-8")
    (root / "locked.zip").write_bytes(mail.encrypted(mail.zipped({"b.pdf": b"%PDF"})))
    (root / "photo.heic").write_bytes(b"picture")
    reply = total()
    assert reply.doubtful and reply.data["rows"] == [[1297.2]]
    assert all(name in reply.text for name in ("cut.xml", "locked.zip", "photo.heic"))


def test_a_glob_that_matches_nothing_is_no_empty_register(total):
    with pytest.raises(ReaderError, match="No file matches"):
        total("bills/*.pdf")


def test_a_workbooks_own_sheet_wins_and_invoices_never_stack_with_camt(root, reader):
    for name in ("a.xlsx", "b.xlsx"):
        save_sheets(root, name, {"Invoices": [["No", "Sum"], ["x", 5]], "Lines": [["n"], [1]]})
    assert reader.filter_rows("*.xlsx", sheet="invoices").data["columns"][1] == "No"
    assert reader.filter_rows("a.xlsx", sheet="lines").data["columns"][1] == "n"
    booking = camt.Booking(BILL.day, [camt.Payment("-5")])
    camt.write_camt(root / "bank.xml", camt.statement([booking]))
    (root / "bill.xml").write_text(cii(BILL), encoding="utf-8")
    assert reader.filter_rows("*.xml").total == 1
    (root / "other.xml").write_text("<a/>")
    with pytest.raises(ReaderError, match="bank statement or an e-invoice"):
        reader.filter_rows("other.xml")


def test_a_bill_without_a_code_is_picked_apart_over_its_lines(root, reader):
    for name, bill in (("a.pdf", BILL), ("b.pdf", OTHER)):
        write_bill(root / name, bill, codes=())
    sql = r"SELECT _file, page, regexp_extract(text, '[\d,.]+$') FROM l WHERE text LIKE 'Total%'"
    reply = reader.query_rows(sql, [{"name": "l", "file": "*.pdf", "sheet": "lines"}])
    assert reply.data["rows"] == [["a.pdf", 1, "1,297.20"], ["b.pdf", 1, "86.48"]]


def test_a_clients_folder_takes_three_calls(root, client):
    folder = bills.write_client_folder(root, count=10)
    assert not job.faults(folder, *(client.call(tool, **given) for tool, given in job.CALLS))


@pytest.mark.parametrize("file", ["a.xml", "a.zip"])
def test_a_disturbed_reading_of_bills_is_tried_again(root, total, monkeypatch, file):
    (root / "a.xml").write_text(cii(BILL), encoding="utf-8")
    (root / "a.zip").write_bytes(mail.zipped({"a.xml": cii(BILL).encode()}))
    cached, faults = Call.cached, [Disturbed("changed while it was being read.")]

    def disturbed_once(call, source, key, *more, **named):
        if key.startswith("bills") and faults:
            raise faults.pop()
        return cached(call, source, key, *more, **named)

    monkeypatch.setattr(Call, "cached", disturbed_once)
    reply = total(file)
    assert reply.data["rows"] == [[1297.2]] and not reply.doubtful and not faults
