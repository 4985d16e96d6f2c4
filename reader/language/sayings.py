"""Patterns for phrases in running text, where any space may be a line break."""

from reader.language import pattern


def said(topic: str) -> str:
    """What any language says for a topic, in any case."""
    return f"(?i:{spaced(pattern(topic))})"


def spaced(phrase: str) -> str:
    return phrase.replace(" ?", r"\s?").replace(" ", r"\s+")
