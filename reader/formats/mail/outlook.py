"""An Outlook .msg as a MIME message. The numbers are those of its standard, MS-OXPROPS.

The file is a tree of folders: one for the message, and one for each recipient and attachment.
"""

import base64
import codecs
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from io import BytesIO
from typing import Any

import olefile  # type: ignore[import-untyped]

from reader.errors import ReaderError
from reader.formats.format import decoded
from reader.formats.mail.message import SHOWN_IN_TEXT, parse
from reader.formats.members.packed import printable

# Of a message:
CLASS, SUBJECT, TRANSPORT_HEADERS = 0x001A, 0x0037, 0x007D
SENDER_NAME, SENDER_ADDRESSES = 0x0C1A, (0x5D01, 0x0C1F)
SENT, RECEIVED = 0x0039, 0x0E06
PLAIN, RTF, HTML = 0x1000, 0x1009, 0x1013
MESSAGE_CODE_PAGE, HTML_CODE_PAGE = 0x3FFD, 0x3FDE
# Of a recipient:
ROLE, DISPLAY_NAME, ADDRESSES = 0x0C15, 0x3001, (0x39FE, 0x3003)
ROLES = {1: "To", 2: "Cc", 3: "Bcc"}
# Of an attachment:
CONTENT, FILE_NAMES, MIME_TYPE, CONTENT_ID = 0x3701, (0x3707, 0x3704, DISPLAY_NAME), 0x370E, 0x3712
FLAGS, RENDERED_IN_TEXT = 0x3714, 0x4

UNICODE, ANSI, BINARY, FOLDER = 0x001F, 0x001E, 0x0102, 0x000D  # types of properties
# The bytes before the list of fixed-size properties, by the kind of folder.
MESSAGE_HEAD, ATTACHED_MESSAGE_HEAD, OTHER_HEAD = 32, 24, 8
FIXED_PROPERTY = struct.Struct("<2xH4xQ")
EPOCH, TICKS_A_MICROSECOND = datetime(1601, 1, 1, tzinfo=UTC), 10

_FIXED = "__properties_version1.0"
_CODE_PAGES = {20127: "ascii", 20866: "koi8-r", 50220: "iso2022_jp", 51932: "euc_jp"}
_ISO_8859 = range(28591, 28606)


def as_mime(data: bytes) -> bytes:
    try:
        with olefile.OleFileIO(BytesIO(data)) as file:
            if not file.exists(_FIXED):
                raise ValueError("Some other file of Office.")
            return _mime(_Folder(file, [], file.root, MESSAGE_HEAD))
    except (OSError, ValueError, LookupError, OverflowError, struct.error):
        raise ReaderError(
            "is not an Outlook message, or is damaged. Save it again from Outlook."
        ) from None


class _Folder:
    """The properties of a message, a recipient or an attachment."""

    def __init__(
        self, file: Any, path: list[str], entry: Any, head: int, encoding: str | None = None
    ) -> None:
        self._file, self._path = file, path
        self._entries = {kid.name.lower(): kid for kid in entry.kids}
        fixed = self._stream(_FIXED)[head:]
        whole = fixed[: len(fixed) - len(fixed) % FIXED_PROPERTY.size]
        self._fixed: dict[int, int] = dict(FIXED_PROPERTY.iter_unpack(whole))
        self._encoding = self.encoding(MESSAGE_CODE_PAGE) or encoding

    def number(self, key: int) -> int:
        return self._fixed.get(key, 0) & 0xFFFFFFFF

    def moment(self, key: int) -> datetime | None:
        ticks = self._fixed.get(key)
        return EPOCH + timedelta(microseconds=ticks // TICKS_A_MICROSECOND) if ticks else None

    def binary(self, key: int, kind: int = BINARY) -> bytes:
        return self._stream(_stream_name(key, kind))

    def text(self, *keys: int) -> str:
        """The first of these properties that has any text."""
        texts = (
            self.binary(key, UNICODE).decode("utf-16-le", "replace")
            or _decode(self.binary(key, ANSI), self._encoding or self.encoding(HTML_CODE_PAGE))
            for key in keys
        )
        return next((text.rstrip("\0") for text in texts if text.strip("\0")), "")

    def encoding(self, key: int) -> str | None:
        """Python's name for the code page that this property gives."""
        page = self.number(key)
        name = f"iso8859-{page - _ISO_8859.start + 1}" if page in _ISO_8859 else f"cp{page}"
        try:
            return codecs.lookup(_CODE_PAGES.get(page, name)).name
        except LookupError:
            return None

    def folders(self, prefix: str, head: int = OTHER_HEAD) -> Iterator["_Folder"]:
        for name, entry in sorted(self._entries.items()):
            if name.startswith(prefix) and _FIXED in (kid.name.lower() for kid in entry.kids):
                yield _Folder(self._file, [*self._path, name], entry, head, self._encoding)

    def _stream(self, name: str) -> bytes:
        if name not in self._entries:
            return b""
        return bytes(self._file.openstream([*self._path, name]).read())


def _stream_name(key: int, kind: int) -> str:
    return f"__substg1.0_{key:04x}{kind:04x}"


def _decode(data: bytes, encoding: str | None) -> str:
    """The text of bytes. Outlook often states the code page in which the mail once travelled."""
    try:
        return data.decode(encoding or "ascii")
    except UnicodeError:
        return str(decoded(data.rstrip(b"\0")) or data.decode(errors="replace"))


def _mime(folder: _Folder) -> bytes:
    message = EmailMessage(parse(b"").policy)
    for name, value in _headers(folder).items():
        if value:
            message[name] = printable(value)
    attachments = list(folder.folders("__attach_version1.0_"))
    if ".smime" in folder.text(CLASS).lower() and len(attachments) == 1:
        return message.as_bytes().rstrip() + b"\n" + _sealed(folder, attachments[0])
    text, subtype = _text(folder)
    message.set_content(text.encode(errors="replace"), "text", subtype, params={"charset": "utf-8"})
    for attachment in attachments:
        _attach(attachment, message)
    return message.as_bytes()


def _sealed(folder: _Folder, attachment: _Folder) -> bytes:
    """The body of an S/MIME message, which Outlook keeps as its only attachment."""
    content = attachment.binary(CONTENT)
    if folder.text(CLASS).lower().endswith("multipartsigned"):
        return content
    headers = b"Content-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64\n\n"
    return headers + base64.encodebytes(content)


def _headers(folder: _Folder) -> dict[str, str]:
    as_sent = parse(folder.text(TRANSPORT_HEADERS).encode(errors="replace"))
    moment = folder.moment(SENT) or folder.moment(RECEIVED)
    sender = _mailbox(folder.text(SENDER_NAME), folder.text(*SENDER_ADDRESSES))
    recipients: dict[str, list[str]] = {role: [] for role in ROLES.values()}
    for one in folder.folders("__recip_version1.0_"):
        mailbox = _mailbox(one.text(DISPLAY_NAME), one.text(*ADDRESSES))
        recipients[ROLES.get(one.number(ROLE), "To")].append(mailbox)
    return {
        "From": str(as_sent.get("From", "")) or sender,
        "Reply-To": str(as_sent.get("Reply-To", "")),
        **{role: ", ".join(mailboxes) for role, mailboxes in recipients.items()},
        "Date": str(as_sent.get("Date", "")) or (format_datetime(moment) if moment else ""),
        "Subject": folder.text(SUBJECT),
    }


def _mailbox(name: str, address: str) -> str:
    """A name with its address, unless that is one of Exchange's inner ones."""
    if "@" not in address or name == address:
        return name
    return f"{name} <{address}>" if name else address


def _text(folder: _Folder) -> tuple[str, str]:
    """The message's text and its MIME subtype."""
    html = _decode(folder.binary(HTML), folder.encoding(HTML_CODE_PAGE)) or folder.text(HTML)
    if html.strip():
        return html, "html"
    plain, packed = folder.text(PLAIN), folder.binary(RTF)
    if plain.strip() or not packed:
        return plain, "plain"
    from compressed_rtf import decompress  # type: ignore[import-untyped]

    try:
        return decompress(packed).decode("cp1252", "replace"), "rtf"
    except Exception as error:  # it raises no narrower kind
        raise ValueError from error


def _attach(attachment: _Folder, message: EmailMessage) -> None:
    name = printable(attachment.text(*FILE_NAMES)) or None
    messages = attachment.folders(_stream_name(CONTENT, FOLDER), ATTACHED_MESSAGE_HEAD)
    if inner := next(messages, None):
        title = (name or printable(inner.text(SUBJECT)) or "message").replace("/", "_")
        content, kind = _mime(inner), "application/octet-stream"
        name = f"{title.removesuffix('.msg').removesuffix('.eml')}.eml"
    else:
        content, kind = attachment.binary(CONTENT), printable(attachment.text(MIME_TYPE))
    main, _, sub = kind.partition("/")
    if not sub or main in ("message", "multipart"):
        main, sub = "application", "octet-stream"
    identifier = printable(attachment.text(CONTENT_ID)) or None
    marks = [f"{SHOWN_IN_TEXT}: yes"] if attachment.number(FLAGS) & RENDERED_IN_TEXT else []
    message.add_attachment(content, main, sub, filename=name, cid=identifier, headers=marks)
