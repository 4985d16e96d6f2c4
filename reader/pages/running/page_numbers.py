"""A header or footer without its page number, so that it reads the same on every page."""

import re
from collections.abc import Collection

from reader.language import pattern
from reader.pages.folios import PAGE_WORD

PAGE_NUMBER = "\ufdd3"
"""Stands in a line for a number that is known to count pages."""

_PAGE = rf"(?i:\b{PAGE_WORD})[\s:|]{{0,3}}"
_OUT_OF = rf" ?(?i:/|{pattern('OUT_OF')}) ?(?:{PAGE_NUMBER}|\d{{1,5}}(?![\w/]|[.,]\d))"
_NUMBERING = rf"(?:{_PAGE})?{PAGE_NUMBER}(?:{_OUT_OF})?|{_PAGE}\d{{1,5}}{_OUT_OF}"
PAGE_NUMBERING = re.compile(
    rf"[(\[] ?(?:{_NUMBERING}) ?[)\]]|[-–—] ?(?:{_NUMBERING}) ?[-–—]|{_NUMBERING}"
)
_LOOSE_ENDS = re.compile(r"^(?:[|·•/,.–—-](?: |$))+|(?: [|·•/,.–—-])+$")
_NUMBER = re.compile(r"(?<!\d[.,'’/])(?:\d+|\b[ivxl]+)(?!\w|[.,'’]\d)")
# How a page number is set, from the surest sign to the least.
_SETTINGS = [
    re.compile(setting)
    for setting in (
        rf"{_PAGE}{PAGE_NUMBER}",
        rf"(?:^|\t)[-–— ]*{PAGE_NUMBER}(?:{_OUT_OF})?[-–— ]*(?:\t|$)",
        rf"\B{PAGE_NUMBER}{_OUT_OF}",
        rf"\B{PAGE_NUMBER}\W*$",
        rf"^\W*{PAGE_NUMBER}",
        rf"[|–—-] ?{PAGE_NUMBER}|\B{PAGE_NUMBER} ?[|–—-]",
    )
]


def without_page_number(line: str, numbers: Collection[str] = ()) -> str:
    """The line, singly spaced, without "Page 3 of 9". Its page goes by one of these `numbers`."""
    rest = " ".join(PAGE_NUMBERING.sub(" ", _marked(line, numbers)).split())
    return rest if rest == " ".join(line.split()) else _LOOSE_ENDS.sub("", rest)


def _marked(line: str, numbers: Collection[str]) -> str:
    """The line with PAGE_NUMBER in the one place that is likeliest to hold the page's number."""
    found = [number for number in _NUMBER.finditer(line) if number[0] in numbers]
    readings = [line[: number.start()] + PAGE_NUMBER + line[number.end() :] for number in found]
    return next((one for setting in _SETTINGS for one in readings if setting.search(one)), line)
