"""All the files inside a file, for the tools that cover them: search, compare and invoices."""

from dataclasses import replace
from typing import TYPE_CHECKING

from reader.errors import Disturbed, Pending, ReaderError, cause_of
from reader.formats import holds_members
from reader.formats.members.member import Member
from reader.formats.members.packed import MAX_MEMBERS, MAX_UNPACKED_BYTES
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.call import Call

__all__ = ["Member", "members_of"]

_NO_ROOM = "is not unpacked: the files around it already reach the limit. Name it by itself."


def members_of(call: "Call", source: Source) -> list[Member]:
    """The source's members, each followed by those inside it. Most kinds of file have none.

    Only a fault of `source` itself is raised. A member that cannot be opened, or whose own
    members cannot, says why in its `fault`. The limits of one holder apply to the whole tree.
    """
    if not holds_members(source.name):
        return []
    found: list[Member] = []
    waiting = call.contents(source).members[::-1]
    count, size = len(waiting), _unpacked_size(waiting)
    while waiting:
        member, inner = _entered(call, waiting.pop(), count, size)
        found.append(member)
        waiting += reversed(inner)
        count, size = count + len(inner), size + _unpacked_size(inner)
    return found


def _entered(call: "Call", member: Member, count: int, size: int) -> tuple[Member, list[Member]]:
    """The member, with a fault if it cannot be unpacked, and what it holds."""
    if member.fault or not holds_members(member.own_name):
        return member, []
    if count > MAX_MEMBERS or size > MAX_UNPACKED_BYTES:
        return replace(member, fault=_NO_ROOM), []
    try:
        return member, call.contents(member.source()).members
    except (Pending, Disturbed):
        raise
    except ReaderError as error:
        return replace(member, fault=cause_of(error, member.name)), []


def _unpacked_size(members: list[Member]) -> int:
    return sum(member.size for member in members if member.path)
