"""The words of a heading or a cell, without their inline markup."""

import re
from collections.abc import Iterator

import pyromark

from reader.formats.word.symbols import raised

_MARKUP_SIGN = re.compile(r"[\\`*_\[<&]")
_RAISED = re.compile(r"<sup>([^<]*)</sup>")
_LINE_BREAK = re.compile(r"<br\s*/?>")
# Other words in angle brackets are text, as in "List<T>".
_FORMATTING_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|sub|small|font|mark|p|div|img)\b")


def plain(source: str) -> str:
    """The words of this source, on one line."""
    if _MARKUP_SIGN.search(source):
        source = _RAISED.sub(_as_raised, "".join(_texts(" ".join(source.split()))))
    return " ".join(source.split())


def _texts(line: str) -> Iterator[str]:
    """The pieces of a line's text. It is parsed as a heading, in which "1." opens no list."""
    for event in pyromark.events(f"# {line} #"):
        match event:
            case {"Text": str(text)} | {"Code": str(text)}:
                yield text
            case {"InlineHtml": str(tag)}:
                yield _tag_as_text(tag)


def _tag_as_text(tag: str) -> str:
    if _LINE_BREAK.fullmatch(tag):
        return " "
    return "" if _FORMATTING_TAG.match(tag) else tag


def _as_raised(element: re.Match[str]) -> str:
    return raised(element[1], element.string[: element.start()])
