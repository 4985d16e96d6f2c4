"""Values kept in memory, the least recently used leaving first."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memory(Generic[T]):
    """Holds values whose weights add up to `room`, and always the `least` latest ones."""

    def __init__(self, room: int, least: int = 1) -> None:
        self._room = room
        self._least = least
        self._used = 0
        self._values: OrderedDict[Hashable, T] = OrderedDict()
        self._weights: dict[Hashable, int] = {}
        self._lock = threading.Lock()
        self._making = threading.Lock()

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return Memory, (self._room, self._least)  # a worker starts with none of its values

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key not in self._values:
                return None
            self._values.move_to_end(key)
            return self._values[key]

    def put(self, key: Hashable, value: T, weight: int = 1) -> None:
        with self._lock:
            self._used += weight - self._weights.get(key, 0)
            self._values[key], self._weights[key] = value, weight
            self._values.move_to_end(key)
            while self._used > self._room and len(self._values) > self._least:
                oldest, _ = self._values.popitem(last=False)
                self._used -= self._weights.pop(oldest)

    def obtain(self, key: Hashable, make: Callable[[], T], weight: int) -> T:
        """The value that is kept, made first if there is none: all who ask get the same."""
        with self._making:
            if (value := self.get(key)) is None:
                self.put(key, value := make(), weight)
            return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._weights.clear()
            self._used = 0
