"""The files inside a document, as comparing and verifying meet them."""

from reader.call import Call
from reader.formats import format_of
from reader.pages.document import Document
from reader.reading.members import Member, members_of
from reader.workspace.source import Source


def attachments_of(call: Call, source: Source, document: Document) -> dict[str, Member]:
    """All its attachments, nested ones too, by their names within it: "a.zip > bill.pdf"."""
    if source.name.lower().endswith(".pdf") and not document.attachments:
        return {}  # spares opening the file again
    return {_name_within(source, member): member for member in members_of(call, source)}


def open_attachment(member: Member) -> Source:
    """The attachment as a file to read. One that cannot be read is refused, with the cause."""
    source = member.source()
    format_of(source)
    return source


def _name_within(source: Source, member: Member) -> str:
    between = member.holder.place.members[len(source.place.members) :]
    return " > ".join([*between, member.own_name])
