"""Read files far bigger than a model's context: capped replies, exact sources, nothing silent."""

from typing import TYPE_CHECKING

from reader.errors import NotFound, ReaderError

if TYPE_CHECKING:
    from reader.library import Reader, Reply

__all__ = ["NotFound", "Reader", "ReaderError", "Reply"]


def __getattr__(name: str) -> object:
    """Every worker process imports this package, and needs none of the library."""
    if name not in __all__:
        raise AttributeError(f"module 'reader' has no attribute {name!r}")
    from reader import library

    return getattr(library, name)
