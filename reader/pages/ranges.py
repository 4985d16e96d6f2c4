"""Page ranges, read as models write them and written as briefly as they can be."""

import re
from collections.abc import Sequence

from reader.errors import ReaderError
from reader.phrases import clip

_NOISE = re.compile(r"""\b(?:pages?|pp?)(?![a-z])[.=]?|[\[\]()"'#]""")
_UP_TO = re.compile(r"\s*(?:[-‐‑‒–—−:]|\.{2,3}|\b(?:to|through|à|bis)\b)\s*")
_AND = re.compile(r"(?:[\s,;&]|\b(?:and|et|und)\b)+")
_RANGE = re.compile(r"([0-9]{1,9}|last|end)(?:(-)([0-9]{1,9}|last|end)?)?")


def read_ranges(pages: str, count: int) -> tuple[list[int], bool]:
    """The pages named, each once and in order, and whether a range ran past the last page."""
    valid = _valid(count)
    tidied = _UP_TO.sub("-", " ".join(_NOISE.sub(" ", pages.lower()).split()))
    if tidied in ("all", "*"):
        return list(range(1, count + 1)), False
    spans = []
    for item in filter(None, _AND.split(tidied)) if _AND.sub("", tidied) else [""]:
        match = _RANGE.fullmatch(item)
        if not match:
            raise ReaderError(
                f'pages="{clip(pages)}" is not understood. Give physical page numbers, like "7" '
                f'or "3-5,9". {valid}.'
            )
        ends = (match[1], (match[3] or "end") if match[2] else match[1])
        first, last = (int(end) if end.isdigit() else count for end in ends)
        require_page(first, count)
        if last < first:
            raise ReaderError(
                f'The range "{item}" runs backwards: put the lower page first. {valid}.'
            )
        spans.append((first, last))
    numbers: list[int] = []
    for first, last in sorted(spans):
        numbers += range(max(first, numbers[-1] + 1 if numbers else 1), min(last, count) + 1)
    return numbers, any(last > count for _, last in spans)


def require_page(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise ReaderError(f"There is no page {clip(str(number), 20)}. {_valid(count)}.")


def _valid(count: int) -> str:
    return f"Valid pages are 1-{count}" if count > 1 else "The document has only page 1"


def write_ranges(numbers: Sequence[int], most: int) -> str:
    """Like "3-5, 9"; after `most` ranges, the other pages are only counted."""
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
