"""Page ranges, read as models write them and written as briefly as they can be."""

import re
from collections.abc import Iterable, Sequence

from reader.errors import ReaderError
from reader.phrases import clip

_LONGEST_NUMBER = 20  # digits that an error repeats

_NOISE = re.compile(r"""\b(?:pages?|pp?)(?![a-z])[.=]?|[\[\]()"'#]""")
_UP_TO = re.compile(r"\s*(?:[-‐‑‒–—−:]|\.{2,3}|\b(?:to|through|à|bis)\b)\s*")
_AND = re.compile(r"(?:[\s,;&]|\b(?:and|et|und)\b)+")
_RANGE = re.compile(r"(?P<first>[0-9]{1,9}|last|end)(?:(?P<dash>-)(?P<last>[0-9]{1,9}|last|end)?)?")


def read_ranges(pages: str, count: int) -> tuple[list[int], bool]:
    """The pages named, each once and in order, and whether a range ran past the last page."""
    tidied = _UP_TO.sub("-", " ".join(_NOISE.sub(" ", pages.lower()).split()))
    if tidied in ("all", "*"):
        return list(range(1, count + 1)), False
    items = [item for item in _AND.split(tidied) if item]
    if not items:
        raise _not_understood(pages, count)
    spans = [_read_range(item, pages, count) for item in items]
    numbers: list[int] = []
    next_new = 1  # ranges may overlap
    for first, last in sorted(spans):
        numbers += range(max(first, next_new), min(last, count) + 1)
        next_new = max(next_new, last + 1)
    return numbers, any(last > count for _, last in spans)


def _read_range(item: str, pages: str, count: int) -> tuple[int, int]:
    """The first and last page of "7", "3-5", "3-" or "3-end", which is an item of `pages`."""
    match = _RANGE.fullmatch(item)
    if not match:
        raise _not_understood(pages, count)
    first = _page_number(match["first"], count)
    last = _page_number(match["last"] or "end", count) if match["dash"] else first
    require_page(first, count)
    if last < first:
        raise ReaderError(
            f'The range "{item}" runs backwards: put the lower page first. {_valid(count)}.'
        )
    return first, last


def _page_number(written: str, count: int) -> int:
    return int(written) if written.isdigit() else count


def _not_understood(pages: str, count: int) -> ReaderError:
    return ReaderError(
        f'pages="{clip(pages)}" is not understood. Give physical page numbers, like "7" '
        f'or "3-5,9". {_valid(count)}.'
    )


def require_page(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise ReaderError(
            f"There is no page {clip(str(number), _LONGEST_NUMBER)}. {_valid(count)}."
        )


def _valid(count: int) -> str:
    return f"Valid pages are 1-{count}" if count > 1 else "The document has only page 1"


def write_pages(pages: Iterable[int], most: int = 6) -> str:
    """The pages as a note names them: "page 3", or "pages 1-4, 9" in `most` ranges."""
    numbers = sorted(set(pages))
    noun = "pages" if len(numbers) > 1 else "page"
    return f"{noun} {write_ranges(numbers, most)}"


def write_ranges(numbers: Sequence[int], most: int) -> str:
    """The pages as "3-5, 9". After `most` ranges, the others are only counted."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    text = ", ".join(write_span(first, last) for first, last in spans[:most])
    others = sum(last - first + 1 for first, last in spans[most:])
    return f"{text} and {others:,} more" if others else text


def write_span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
