"""Who and what an MT940 entry is about. Each country fills the free field :86: in its own way."""

import re
from collections.abc import Mapping
from typing import Any

from reader.formats.statements.bookings import ABSENT, Transaction, joined

_FULL_LINE = 65  # characters, at which a bank cuts the field wherever it stands
_CODE_WORDS = (
    "ADDR|BENM|BIC|CDTRREF|CNTP|CSID|EREF|IBAN|ISDT|MARF|NAME|ORDP|PREF|PURP|REMI|RTRN|TRTP"
    "|ULT[BCD]"
)
_CODED = re.compile(rf"/({_CODE_WORDS})/(.*?)(?=/(?:{_CODE_WORDS})/|$)")
_PAYMENT_REFERENCE = re.compile(r"\b(?:\d{27}|RF\d{2}[0-9A-Z]{1,21})\b")  # QR or ISR; creditor's
# What the library takes from the German subfields (?20, MREF+), and no column of its own holds.
_REMARKS = (
    *("posting_text", "extra_details", "deviate_applicant", "deviate_recipient"),
    *("additional_position_reference", "applicant_creditor_id", "compensation_amount"),
)


def read_transaction(entry: Mapping[str, Any]) -> Transaction:
    """All but the amount, from the fields that the library has found in an entry."""

    def field(*keys: str) -> str | None:
        texts = (" ".join(str(entry.get(key) or "").split()) for key in keys)
        return next((text for text in texts if text not in ABSENT), None)

    free = entry.get("transaction_details") or ""
    coded = _coded(free)
    counterparty, _, name, *_ = [*coded.get("CNTP", "").split("/"), "", ""]  # account/BIC/name
    message = joined([field("purpose"), field("additional_purpose"), _unwrapped(free)], " ")
    message = joined([message, field("non_swift_text")])
    remarks = joined(map(field, _REMARKS))
    reference = _PAYMENT_REFERENCE.search(f"{message} {remarks}")
    return Transaction(
        party=field("applicant_name") or coded.get("NAME") or name or None,
        party_account=field("applicant_iban", "gvc_applicant_iban")
        or coded.get("IBAN")
        or counterparty
        or None,
        reference=reference[0] if reference else None,
        text=message or remarks or field("id"),
        info=remarks if message else None,
        original=field("original_amount"),
        end_to_end_id=coded.get("EREF") or field("end_to_end_reference", "customer_reference"),
        bank_reference=field("bank_reference"),
        return_reason=coded.get("RTRN"),
    )


def _coded(free: str) -> dict[str, str]:
    """The values behind code words such as `/NAME/`, as Dutch banks write them."""
    found = ((word, value.strip("/ ")) for word, value in _CODED.findall(free.replace("\n", "")))
    return {word: value for word, value in found if value not in ABSENT}


def _unwrapped(free: str) -> str:
    """The field on one line."""
    lines = (line if len(line) == _FULL_LINE else f"{line} " for line in free.split("\n"))
    return " ".join("".join(lines).split())
