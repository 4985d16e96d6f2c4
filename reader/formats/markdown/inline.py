"""The words of a heading or a cell, without their inline markup."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reader.formats.word.symbols import raised

_MARKUP_SIGN = re.compile(r"[\\`*_\[<&]")
_RAISED = re.compile(r"<sup>([^<]*)</sup>")
_LINE_BREAK = re.compile(r"<br\s*/?>")
# Other words in angle brackets are text, as in "List<T>".
_FORMATTING_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|sub|small|font|mark|p|div|img)\b")


def plain(source: str) -> str:
    """On one line."""
    if _MARKUP_SIGN.search(source):
        (inline,) = _parser().parseInline(source)
        source = _RAISED.sub(_as_raised, "".join(_texts(inline.children or ())))
    return " ".join(source.split())


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark")


def _texts(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield " "
        elif token.type == "html_inline":
            yield _tag_as_text(token.content)
        elif token.children:  # a picture's description
            yield from _texts(token.children)
        else:
            yield token.content


def _tag_as_text(tag: str) -> str:
    if _LINE_BREAK.fullmatch(tag):
        return " "
    return "" if _FORMATTING_TAG.match(tag) else tag


def _as_raised(element: re.Match[str]) -> str:
    return raised(element[1], element.string[: element.start()])
