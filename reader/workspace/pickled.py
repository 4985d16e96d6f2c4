"""A value on its way from one worker to another."""

import pickle
from typing import Generic, TypeVar

T = TypeVar("T")


class Pickled(Generic[T]):
    """A value that the server passes on unopened: unpacking it would stall its other calls."""

    def __init__(self, value: T) -> None:
        self._packed = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)

    def open(self) -> T:
        value: T = pickle.loads(self._packed)
        return value
