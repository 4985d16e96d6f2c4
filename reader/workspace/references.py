"""References: `path@version#page=287`, `#sheet=S&row=10275`, or `#attachment=a.pdf&page=2`."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from reader.errors import ReaderError
from reader.phrases import clip

VERSION_LENGTH = 10
MEMBER = "#attachment="  # repeated for a member of a member

_ESCAPES = {ord(c): f"%{ord(c):02X}" for c in "%@#&\n\r"}
_REFERENCE = re.compile(
    rf"(?P<name>.+?)(?:@(?P<version>[a-z0-9]{{{VERSION_LENGTH}}}))?"
    # A program adds "&row=3" to any reference, so after a version "&" starts the place too.
    r"(?:(?(version)[#&]|#)(?P<place>attachment=.*|\w+=[^#]*))?",
    re.DOTALL,
)
_BETWEEN_KEYS = re.compile("&(?=[a-z]+=)|#(?=(?:attachment|page|sheet|row)=)")
_WOULD_BE_MISREAD = re.compile("%(?=[0-9A-Fa-f]{2})|[#&](?=[a-z]+=)")


@dataclass(frozen=True)
class Place:
    """Where in a file a reference points."""

    page: int | None = None
    sheet: str | None = None
    row: int | None = None
    members: tuple[str, ...] = ()  # the way in to a file inside the file, outermost first


@dataclass(frozen=True)
class Reference:
    name: str
    version: str | None
    place: Place


def write_reference(name: str, version: str, place: Place) -> str:
    parts = {"page": place.page, "sheet": place.sheet, "row": place.row}
    fragment = "&".join(
        f"{key}={str(value).translate(_ESCAPES)}"
        for key, value in parts.items()
        if value is not None
    )
    members = "".join(MEMBER + member.translate(_ESCAPES) for member in place.members)
    joint = "&" if members else "#"
    return f"{name.translate(_ESCAPES)}@{version}{members}" + (joint + fragment if fragment else "")


def name_of_member(holder: str, members: tuple[str, ...]) -> str:
    """A member's name without a version, with only the escapes that reading it back needs."""
    names = (holder, *members)
    return MEMBER.join(_WOULD_BE_MISREAD.sub(lambda m: _ESCAPES[ord(m[0])], n) for n in names)


def read_reference(text: str) -> Reference:
    """The parts of a reference. A plain path has neither version nor place."""
    match = _REFERENCE.fullmatch(text)
    if match is None:
        raise ReaderError("`file` is empty. Give a path from list_files, or a reference.")
    place = _read_place(match["place"]) if match["place"] else Place()
    return Reference(unquote(match["name"]), match["version"], place)


def _read_place(fragment: str) -> Place:
    pairs = [part.partition("=") for part in _BETWEEN_KEYS.split(fragment)]
    members = tuple(unquote(value) for key, _, value in pairs if key == "attachment")
    parts = {key: value for key, _, value in pairs if key != "attachment"}
    sheet = unquote(parts.pop("sheet")) if "sheet" in parts else None
    if parts.keys() - {"page", "row"} or not all(
        re.fullmatch("[0-9]{1,9}", number) for number in parts.values()
    ):
        raise ReaderError(
            f'"#{clip(fragment)}" is not a place. A reference ends like #page=287 or '
            "#sheet=Stock&row=10275."
        )
    numbers = {key: int(number) for key, number in parts.items()}
    return Place(numbers.get("page"), sheet, numbers.get("row"), members)
