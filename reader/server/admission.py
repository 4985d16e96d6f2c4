"""When a call may start: within its caller's rate, and in its turn."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from reader.errors import RateLimited

MINUTE = 60  # seconds
AT_ONCE = 4  # calls
TURN_SECONDS = 0.03  # a slower call goes on beside the others, and holds none back


class CallQueue:
    """Starts calls in the order they came, a few at a time.

    Python runs one thread at once, so thirty calls together only spend their time handing over.
    """

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await self._free.acquire()
        ended = False

        def end() -> None:
            nonlocal ended
            if not ended:
                ended = True
                self._free.release()

        timer = asyncio.get_running_loop().call_later(TURN_SECONDS, end)
        try:
            yield
        finally:
            timer.cancel()
            end()


class Rates:
    """Each caller's allowance of calls, which refills evenly."""

    def __init__(self, per_minute: Callable[[], int]) -> None:
        self._per_minute = per_minute
        self._left: dict[str, tuple[float, float]] = {}  # caller: calls left, and when

    def take(self, caller: str) -> None:
        """Count one call, or raise RateLimited. A limit of 0 is no limit."""
        limit, now = self._per_minute(), time.monotonic()
        if not limit:
            return
        left, then = self._left.get(caller, (limit, now))
        left = min(limit, left + (now - then) * limit / MINUTE)
        if left < 1:
            seconds = math.ceil((1 - left) * MINUTE / limit)
            raise RateLimited(
                f"The rate limit of {limit:,} calls a minute is reached. Call again in {seconds} s."
            )
        self._left[caller] = (left - 1, now)
