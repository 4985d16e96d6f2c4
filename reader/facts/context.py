"""What stands just before or after an offset in a long text, without copying or scanning it all."""

import re

from reader.facts.thresholds import LONGEST_LINE


class LookBehind:
    """A pattern that must end at a given offset. Unlike `(?<=...)`, its length may vary."""

    def __init__(self, pattern: str, *, reach: int, any_case: bool = False) -> None:
        """`reach` is how many characters before the offset a match may start."""
        flags = re.IGNORECASE if any_case else re.NOFLAG
        self._search = re.compile(rf"(?:{pattern})\Z", flags).search
        self._reach = reach

    def before(self, text: str, offset: int) -> re.Match[str] | None:
        """The longest match that ends at `offset`."""
        return self._search(text, offset - self._reach, offset)  # a negative start counts as 0


def text_before(text: str, offset: int, length: int = 1) -> str:
    """The `length` characters before `offset`; fewer at the start of the text."""
    return text[max(offset - length, 0) : offset]


def opens_line(text: str, offset: int) -> bool:
    """Whether `offset` is that of a line's first character."""
    return offset == 0 or text[offset - 1] == "\n"


def line_above(text: str, line_start: int, longest: int = LONGEST_LINE) -> str:
    """The line before the one that starts here; of a long one, only the end."""
    return text_before(text, line_start, longest).removesuffix("\n").rpartition("\n")[2]


def rest_of_line(text: str, offset: int) -> str:
    """The text from `offset` to the end of its line; of a long one, only the start."""
    return text[offset : offset + LONGEST_LINE].partition("\n")[0]
