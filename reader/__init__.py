"""Read files far bigger than a model's context: capped replies, exact sources, nothing silent."""

from reader.errors import ReaderError
from reader.library import Reader
from reader.paging.reply import Reply

__all__ = ["Reader", "ReaderError", "Reply"]
