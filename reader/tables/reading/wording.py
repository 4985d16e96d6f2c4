"""Wording that the notes on a reading share."""

from collections.abc import Sequence


def some(items: Sequence[object], shown: int = 3) -> str:
    """A list short enough for a note: `4, 9, 12 and 20 more`."""
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(str(item) for item in items[:shown]) + more
