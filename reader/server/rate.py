"""Each caller's allowance of calls, which refills evenly."""

import math
import time
from collections.abc import Callable

from reader.errors import RateLimited


class Rates:
    def __init__(self, per_minute: Callable[[], int]) -> None:
        self._per_minute = per_minute
        self._left: dict[str, tuple[float, float]] = {}  # caller: calls left, and when

    def take(self, caller: str) -> None:
        limit, now = self._per_minute(), time.monotonic()
        if not limit:
            return
        left, then = self._left.get(caller, (limit, now))
        left = min(limit, left + (now - then) * limit / 60)
        if left < 1:
            seconds = math.ceil((1 - left) * 60 / limit)
            raise RateLimited(
                f"The rate limit of {limit:,} calls a minute is reached. Call again in {seconds} s."
            )
        self._left[caller] = (left - 1, now)
