"""Signed envelopes are opened. What is common and not read says what to do."""

import base64
from datetime import datetime
from decimal import Decimal

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from fixtures.bills import Bill, fattura
from fixtures.mail import eml
from reader import ReaderError

INVOICE = fattura(Bill("A/17", Decimal("1200.00"))).encode()


def signed(content, encoding=Encoding.DER, *options):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    days = datetime(2026, 1, 1), datetime(2027, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *days).sign(
        key, SHA256()
    )
    builder = pkcs7.PKCS7SignatureBuilder().set_data(content).add_signer(certificate, key, SHA256())
    return builder.sign(encoding, [pkcs7.PKCS7Options.Binary, *options])


def streamed(content):
    """An envelope as signing cards write it: of unstated lengths, with its content in pieces."""
    pieces = (content[at : at + 100] for at in range(0, len(content), 100))
    start = "3080 06092a864886f70d010702 a0803080 020101 3100 3080 06092a864886f70d010701 a0802480"
    end = "0000 0000 0000 3100 0000 0000 0000"
    middle = b"".join(bytes([4, len(piece)]) + piece for piece in pieces)
    return bytes.fromhex(start) + middle + bytes.fromhex(end)


@pytest.mark.parametrize(
    "envelope",
    [
        signed(INVOICE),
        base64.encodebytes(signed(INVOICE)),
        signed(INVOICE, Encoding.PEM),
        signed(signed(INVOICE)),
        streamed(INVOICE),
    ],
    ids=["binary", "base64", "pem", "twice", "streamed"],
)
def test_a_signed_invoice_is_a_bill_whose_signature_is_said_to_be_unchecked(root, reader, envelope):
    (root / "a.xml.p7m").write_bytes(envelope)
    reply = reader.aggregate_rows("*", sheet="invoices", measures=["sum(gross)"])
    assert reply.data["rows"] == [[1297.2]] and not reply.doubtful
    assert "signature is not checked" in reader.read_pages("a.xml.p7m").text


def test_a_mail_in_a_signed_envelope_is_read_with_its_attachments(root, reader):
    inner = eml("Offer", "The rent is 450.", {"a.csv": b"Item,Cost\nLab,40\n"})
    headers = b"Subject: Offer\nContent-Type: application/pkcs7-mime\n"
    body = b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(signed(inner))
    (root / "m.eml").write_bytes(headers + body)
    assert reader.verify_quote("m.eml", "The rent is 450").verified
    assert reader.filter_rows("m.eml#attachment=a.csv").total == 1


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("winmail.dat", b"x\x9f>\x22", "save them from Outlook"),
        ("IMG_1.HEIC", b"....ftypheic", "as JPEG"),
        ("cut.xml.p7m", signed(INVOICE)[:900], "save its content"),
        ("a.p7m", signed(b"x", Encoding.DER, pkcs7.PKCS7Options.DetachedSignature), "no signed"),
    ],
    ids=["winmail", "heic", "cut", "detached"],
)
def test_what_is_not_read_is_named_with_what_to_do(root, reader, name, content, advice):
    (root / "m.eml").write_bytes(eml("Bill", "Attached.", {name: content}))
    with pytest.raises(ReaderError, match=advice):
        reader.read_pages(f"m.eml#attachment={name}")
    for reply in (
        reader.search("wharfage"),
        reader.search("wharfage", file="m.eml"),
        reader.verify_quote("m.eml", "wharfage"),
        reader.aggregate_rows("*", sheet="invoices", measures=["sum(gross)"]),
    ):
        assert reply.doubtful and name in reply.text and advice in reply.text, reply.text
