"""What a call gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Reply:
    """One part of a result, within the cap. `str(reply)` is its text."""

    text: str
    tokens: int
    total: int
    ref: str | None
    result: str
    next_cursor: str | None = None
    spill_path: str | None = None
    spill_url: str | None = None  # over HTTP
    doubtful: bool = False  # the result may be wrong or incomplete; the first note says why
    verified: bool | None = None  # from verify_quote
    image: bytes | None = field(default=None, repr=False)  # from view_page
    image_type: str | None = None
    _data: Callable[[], dict[str, Any]] = field(repr=False, compare=False)

    @cached_property
    def data(self) -> dict[str, Any]:
        """This same part as `format="json"` gives it."""
        return self._data()

    def __str__(self) -> str:
        return self.text
