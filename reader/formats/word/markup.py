"""The names and simple values of WordprocessingML (ECMA-376, part 1)."""

import re
from collections.abc import Iterator
from typing import Any

Element = Any  # lxml's

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"

NOT_TEXT = {FALLBACK, *(W + tag for tag in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr"))}
"""Properties, tracked deletions, and the copy of a drawing that is kept for older programs."""

HALF_POINTS, TWIPS, EMUS = 2, 20, 12700  # in a point: the units of type, of pages, of drawings

_MOST_DIGITS = 9
_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|cm|mm|in|pc|pi)?")
_POINTS = {"pt": 1, "cm": 28.35, "mm": 2.835, "in": 72, "pc": 12, "pi": 12}


def child(element: Element, *path: str) -> Element:
    """The descendant at this path, or None. Several times as fast as `find`."""
    if element is None:
        return None
    for step in path:
        tag = W + step
        for element in element:  # noqa: B020
            if element.tag == tag:
                break
        else:
            return None
    return element


def value(element: Element, *path: str) -> str | None:
    """The `val` of the descendant at this path."""
    found = child(element, *path)
    return None if found is None else str(found.get(W + "val", "true"))


def local_name(element: Element) -> str:
    """The element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def is_on(text: str | None) -> bool:
    return text in ("true", "1", "on")


def integer(text: str | None, default: int = 0) -> int:
    """The text as a whole number, or the default if it is none or absurdly long."""
    if text and len(text) <= _MOST_DIGITS and text.removeprefix("-").isdecimal():
        return int(text)
    return default


def points(text: str | None, in_a_point: int) -> float | None:
    """A length in points. Unless it names its unit, it counts `in_a_point` to the point."""
    if not (match := _MEASURE.match(text or "")):
        return None
    return float(match[1]) * _POINTS.get(match[2], 1 / in_a_point)


def within(parent: Element, *tags: str) -> Iterator[Element]:
    """The children of these kinds, also those that a content control or the like wraps."""
    for element in parent:
        if element.tag in tags:
            yield element
        elif element.tag not in NOT_TEXT:
            yield from within(element, *tags)
