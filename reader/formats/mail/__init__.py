"""E-mail: a document of its headers, the names of its attachments, and its text.

outlook   turns an Outlook .msg into a standard message
message   finds the headers, the text and the attachments of a standard message
pages     writes them out as a draft
"""

from collections.abc import Iterator
from pathlib import Path

from reader.formats.format import Format
from reader.formats.members.packed import Packed
from reader.pages.draft import Draft


def _pages(path: Path) -> Draft:
    from reader.formats.mail.message import read_mail
    from reader.formats.mail.pages import draft_of_mail

    return draft_of_mail(read_mail(path))


def _members(path: Path) -> Iterator[Packed]:
    from reader.formats.mail.message import read_mail

    yield from read_mail(path).attachments


DECLARED = Format((".eml", ".msg"), pages=_pages, members=_members, stacks_unasked=False)
