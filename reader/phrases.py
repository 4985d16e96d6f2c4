"""Names as people type them, whatever their case or accents, and as messages show them."""

import difflib
import json
from collections.abc import Iterable, Sequence
from datetime import date, time

from reader.language.folding import fold

COMPARED_CHARACTERS = 100  # of a name, since comparing long ones is slow
LEAST_LIKENESS = 0.6  # difflib's ratio, from which a name is suggested
EXACT_INTEGERS_END = 1e15  # a larger float is not written as a whole number


def closest(name: str, options: Iterable[str], count: int = 5) -> list[str]:
    """The options that look most like `name`, best first; none if none is alike."""
    wanted = fold(name)[:COMPARED_CHARACTERS]
    folded = {fold(option)[:COMPARED_CHARACTERS]: option for option in options}
    alike = difflib.get_close_matches(wanted, folded, count, cutoff=LEAST_LIKENESS)
    holding = [key for key in folded if wanted and wanted in key and key not in alike]
    return [folded[key] for key in (alike + holding)[:count]]


def clip(text: str, length: int = 80) -> str:
    """Users' text, short enough to quote in a message, with the cut shown."""
    return text if len(text) <= length else text[: length - 1] + "…"


def some(items: Sequence[object], shown: int = 3, total: int | None = None) -> str:
    """A list short enough for a note: `4, 9, 12 and 20 more`, out of `total` if given."""
    first = [str(item) for item in items[:shown]]
    rest = (len(items) if total is None else total) - len(first)
    return ", ".join(first) + (f" and {rest:,} more" if rest > 0 else "")


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 row`, `1,200 rows`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def size_in_words(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.{1 if size < 10 * scale else 0}f} {unit}"
    return f"{size} B"


def listed(items: Sequence[object], most: int = 12, total: int | None = None) -> str:
    """A short list like that of `some`, for users' text: each item is clipped."""
    shown = [clip(str(item)) for item in items[:most]]
    return some(shown, most, len(items) if total is None else total)


def quoted(value: object) -> str:
    """A value as it would be written in a call."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_INTEGERS_END:
        value = int(value)
    return clip(json.dumps(value, ensure_ascii=False, default=str))
