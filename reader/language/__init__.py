"""How people spell words, numbers and dates. No module here reads a user's file.

Each module of `vocabulary` is one language, and each of its constants one topic. The patterns for
tables suit both Python and polars, so they hold no look-around and no capturing group.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from reader.language import vocabulary

Language = str  # its ISO 639-1 code, which names its module


@cache
def _vocabularies() -> dict[Language, dict[str, Any]]:
    """Each language's topics. English comes first: it is taken where nothing tells."""
    codes = sorted(module.name for module in pkgutil.iter_modules(vocabulary.__path__))
    return {code: vars(import_module(f"{vocabulary.__name__}.{code}")) for code in ("en", *codes)}


def languages() -> tuple[Language, ...]:
    return tuple(_vocabularies())


@cache
def by_language(topic: str) -> dict[Language, Any]:
    """Each language's value for a topic, unless it leaves that topic out."""
    return {code: topics[topic] for code, topics in _vocabularies().items() if topic in topics}


def words(topic: str) -> list[str]:
    """All languages' words, for a topic that parts them with spaces."""
    return list(dict.fromkeys(" ".join(by_language(topic).values()).split()))


def pattern(topic: str) -> str:
    """One pattern that matches what any language's pattern for this topic does."""
    return f"(?:{'|'.join(by_language(topic).values())})"


def phrase(topic: str) -> str:
    """Like `pattern`, for running text: in any case, and over the ends of lines."""
    return f"(?i:{spaced(pattern(topic))})"


def spaced(spelling: str) -> str:
    """The pattern with any white space in place of each of its spaces."""
    return spelling.replace(" ?", r"\s?").replace(" ", r"\s+")


def merged(topic: str) -> dict[Any, Any]:
    """All languages' entries, for a topic that is a mapping."""
    return {key: value for one in by_language(topic).values() for key, value in one.items()}


def patterns(topic: str) -> dict[Any, str]:
    """Like `pattern`, for each key of a topic that is a mapping."""
    by_key: dict[Any, list[str]] = {}
    for mapping in by_language(topic).values():
        for key, spelling in mapping.items():
            by_key.setdefault(key, []).append(spelling)
    return {key: "|".join(spellings) for key, spellings in by_key.items()}
