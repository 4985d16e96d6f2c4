"""What will and will not be read in a caller's folders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import holds_members, kind_of
from reader.pages.document import PageState
from reader.reading.documents import read_text_layer
from reader.reading.members import Member, members_of
from reader.reading.sheets import read_tables
from reader.tools.files import readable
from reader.workspace.roots import File

UnreadPages = Sequence[tuple[int, PageState]]  # pages without usable text


@dataclass(frozen=True)
class Checkup:
    files: Sequence[File]
    members: Sequence[File]  # of mails, archives and PDFs
    faults: Sequence[str]  # each names its file or folder
    unread: Mapping[str, UnreadPages]


def check_files(call: Call) -> Checkup:
    """Read every file as a first question would, but recognise no scan."""
    files = call.access.files(None) or []
    names = [file.name for file in readable(files) if not file.placeholder]
    members = _members_in(call, names)
    inside = [member.file for member in members if not member.fault]
    outcomes = call.map(_read, names + [file.name for file in readable(inside)])
    faults = [f"Could not be read: {name}." for name in sorted(call.access.unread)]
    faults += [f"{member.name} {member.fault}" for member in members if member.fault]
    unread = {}
    for name, outcome in outcomes.items():
        if isinstance(outcome, ReaderError):
            faults.append(str(outcome))
        elif outcome:
            unread[name] = outcome
    return Checkup(files, inside, faults, unread)


def _members_in(call: Call, names: Sequence[str]) -> list[Member]:
    """The members of these files, but for the pictures in mails' text."""
    holders = list(filter(holds_members, names))
    found = call.map(lambda call, name: members_of(call, call.open(name)), holders).values()
    members = chain.from_iterable(one for one in found if not isinstance(one, ReaderError))
    return [member for member in members if not member.inline]


def _read(call: Call, name: str) -> UnreadPages:
    source = call.open(name)
    if kind_of(source) == "table":
        read_tables(call, source)
        return []
    if holds_members(name):
        call.contents(source)  # raises if it is over a limit
    return [(page.number, page.state) for page in read_text_layer(call, source)[0].unread]
