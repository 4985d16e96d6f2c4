"""References: `path@version#page=287`, or `#sheet=S&row=10275`."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from reader.errors import ReaderError
from reader.phrases import clip

VERSION_LENGTH = 10

_ESCAPES = {ord(c): f"%{ord(c):02X}" for c in "%@#&\n\r"}
_REFERENCE = re.compile(
    rf"(?P<name>.+?)(?:@(?P<version>[a-z0-9]{{{VERSION_LENGTH}}}))?(?:#(?P<place>\w+=[^#]*))?",
    re.DOTALL,
)


@dataclass(frozen=True)
class Place:
    """Where in a file a reference points."""

    page: int | None = None
    sheet: str | None = None
    row: int | None = None
    attachment: str | None = None


@dataclass(frozen=True)
class Reference:
    name: str
    version: str | None
    place: Place


def write_reference(name: str, version: str, place: Place) -> str:
    parts = {
        "attachment": place.attachment,
        "page": place.page,
        "sheet": place.sheet,
        "row": place.row,
    }
    fragment = "&".join(
        f"{key}={str(value).translate(_ESCAPES)}"
        for key, value in parts.items()
        if value is not None
    )
    return f"{name.translate(_ESCAPES)}@{version}" + (f"#{fragment}" if fragment else "")


def read_reference(text: str) -> Reference:
    """The parts of a reference. A plain path has neither version nor place."""
    match = _REFERENCE.fullmatch(text)
    if match is None:
        raise ReaderError("`file` is empty. Give a path from list_files, or a reference.")
    place = _read_place(match["place"]) if match["place"] else Place()
    return Reference(unquote(match["name"]), match["version"], place)


def _read_place(fragment: str) -> Place:
    pairs = (part.partition("=") for part in re.split("&(?=[a-z]+=)", fragment))
    parts = {key: value for key, _, value in pairs}
    sheet = unquote(parts.pop("sheet")) if "sheet" in parts else None
    attachment = unquote(parts.pop("attachment")) if "attachment" in parts else None
    if parts.keys() - {"page", "row"} or not all(
        re.fullmatch("[0-9]{1,9}", number) for number in parts.values()
    ):
        raise ReaderError(
            f'"#{clip(fragment)}" is not a place. A reference ends like #page=287 or '
            "#sheet=Stock&row=10275."
        )
    numbers = {key: int(number) for key, number in parts.items()}
    return Place(numbers.get("page"), sheet, numbers.get("row"), attachment)
