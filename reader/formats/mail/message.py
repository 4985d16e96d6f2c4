"""The headers, the text and the attachments of a MIME message."""

import base64
import codecs
import email
import email.policy
import mimetypes
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, cast

from reader.errors import ReaderError
from reader.formats.format import decoded
from reader.formats.members.packed import Packed, distinct, printable
from reader.formats.signed import ENCRYPTED, signed_content
from reader.formats.workbook import OLE
from reader.phrases import clip

MAX_BYTES = 200_000_000
LONGEST_SUBJECT_AS_NAME = 80  # characters
SHOWN_HEADERS = ("From", "Reply-To", "To", "Cc", "Bcc", "Date", "Subject")
SHOWN_IN_TEXT = "X-Shown-In-Text"  # set on a part where Outlook says so, but keeps no HTML

_TEXTS = ("text/plain", "text/html", "text/rtf")
_REPORTS = ("message/delivery-status", "message/disposition-notification", "text/rfc822-headers")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")  # how such types end
_LOOSELY_DECLARED = ("us-ascii", "iso-8859-1")  # by programs that write Windows-1252 or UTF-8


class MailText(NamedTuple):
    type: str  # like "text/html"
    text: str


class Mail(NamedTuple):
    headers: list[tuple[str, str]]
    texts: list[MailText]  # several, where attachments stand inside the text
    attachments: list[Packed]


def read_mail(path: Path) -> Mail:
    """A mail of either kind, whatever its suffix says."""
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(
            f"is over the limit of {MAX_BYTES // 10**6} MB for a mail. Save its attachments."
        )
    try:
        message = _message(path.read_bytes())
        texts = _texts(message)
        return Mail(_headers(message), texts, _attachments(message, texts))
    except RecursionError:
        raise ReaderError("nests more parts than can be read. Save what you need of it.") from None


def parse(data: bytes) -> Message:
    """The message, with addresses and dates as plain text: real ones often break their grammar."""
    registry = HeaderRegistry()
    for name in (*SHOWN_HEADERS, "Message-ID"):
        registry.map_to_type(name, cast(Any, UnstructuredHeader))
    policy = email.policy.default.clone(header_factory=registry, refold_source="none")
    return email.message_from_bytes(data, policy=policy)


def _message(data: bytes) -> Message:
    if data.startswith(OLE):
        from reader.formats.mail.outlook import as_mime

        data = as_mime(data)
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    message = parse(data.removeprefix(codecs.BOM_UTF8).lstrip())
    if not any(name in message for name in (*SHOWN_HEADERS, "Content-Type", "Received")):
        raise ReaderError("is not an e-mail. Save it again from the mail program, as .eml or .msg.")
    return _unsealed(message)


def _unsealed(message: Message) -> Message:
    """The message with its body out of S/MIME's signed envelope. An encrypted one is refused."""
    while (kind := message.get_content_type()).endswith("pkcs7-mime"):
        inner = parse(signed_content(_content(message)))
        for name in SHOWN_HEADERS:
            if name not in inner:
                for value in message.get_all(name, []):
                    inner[name] = value
        message = inner
    if kind == "multipart/encrypted":
        raise ReaderError(ENCRYPTED)
    return message


def _headers(message: Message) -> list[tuple[str, str]]:
    return [
        (name, _iso_date(text) if name == "Date" else text)
        for name in SHOWN_HEADERS
        for value in message.get_all(name, [])
        if (text := " ".join(printable(str(value)).split()))
    ]


def _iso_date(text: str) -> str:
    try:
        return parsedate_to_datetime(text).isoformat(" ", "minutes")
    except (ValueError, OverflowError):
        return text


def _texts(part: Message) -> list[MailText]:
    """What a mail program shows. Of alternatives it is the last with text, which is the richest."""
    if not _has_parts(part):
        text = _text_of(part) if _is_text(part) else ""
        return [MailText(part.get_content_type(), text)] if text.strip() else []
    inner = [texts for texts in map(_texts, _parts(part)) if texts]
    if part.get_content_subtype() == "alternative":
        return inner[-1] if inner else []
    return [text for texts in inner for text in texts]


def _is_text(part: Message) -> bool:
    """Whether the part belongs to the mail's text. So does a multipart that lost its boundary."""
    if part.get_content_type() in _REPORTS or part.get_content_maintype() == "multipart":
        return True
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in _TEXTS and not attached


def _text_of(part: Message) -> str:
    data, charset = _content(part), part.get_content_charset()
    if charset and charset not in _LOOSELY_DECLARED:
        with suppress(LookupError, ValueError):
            return data.decode(charset)
    return str(decoded(data) or data.decode(errors="replace"))


def _attachments(message: Message, texts: Sequence[MailText]) -> list[Packed]:
    parts = [
        part
        for part in _leaves(message)
        if not _is_text(part) and not part.get_content_type().endswith(_SIGNATURES)
    ]
    html = "".join(text.text for text in texts if text.type == "text/html")
    attachments = []
    for name, part in zip(distinct(map(_name_of, parts)), parts, strict=True):
        data = _content(part)
        attachments.append(Packed(name, len(data), partial(BytesIO, data), _is_inline(part, html)))
    return attachments


def _is_inline(part: Message, html: str) -> bool:
    """Whether the HTML shows the part as a picture. Phones mark attached photos "inline" too."""
    identifier = str(part.get("Content-ID", "")).strip("<> ")
    shown = SHOWN_IN_TEXT in part or (bool(identifier) and f"cid:{identifier}" in html)
    return shown and _is_picture(part)


def _is_picture(part: Message) -> bool:
    by_name = mimetypes.guess_type(_name_of(part))[0] or ""
    return part.get_content_maintype() == "image" or by_name.startswith("image/")


def _name_of(part: Message) -> str:
    """The attachment's name without its folders, with a suffix from its type if it has none."""
    name = printable(part.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    if part.get_content_maintype() == "message" and part.is_multipart():
        subject = printable(str(_parts(part)[0].get("Subject", ""))).replace("/", "_")
        name = name or clip(subject, LONGEST_SUBJECT_AS_NAME) or "message"
        return name if name.lower().endswith((".eml", ".msg")) else f"{name}.eml"
    suffix = mimetypes.guess_extension(part.get_content_type()) or ""
    if name and (suffix == ".bin" or Path(name).suffix[1:].isalnum()):
        return name
    return (name or "attachment") + suffix


def _content(part: Message) -> bytes:
    if not part.is_multipart():
        return cast(bytes, part.get_payload(decode=True) or b"")
    # An attached message or a report, which the parser has taken apart.
    data = b"".join(inner.as_bytes() for inner in _parts(part))
    if str(part.get("Content-Transfer-Encoding", "")).strip().lower() == "base64":
        with suppress(ValueError):
            return base64.b64decode(data)
    return data


def _leaves(part: Message) -> Iterator[Message]:
    if _has_parts(part):
        for inner in _parts(part):
            yield from _leaves(inner)
    else:
        yield part


def _has_parts(part: Message) -> bool:
    return part.get_content_maintype() == "multipart" and part.is_multipart()


def _parts(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())
