"""What a rendered page hides or strikes out. In code, the same signs are only text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.pages.markers import HIDDEN, STRUCK, remark

_ONWARDS = r"(?:[^\n]|\n(?![ \t]*(?:\n|[-*+] |\#{1,6} |\|)))"  # within one paragraph
_NO_DISPLAY = r"""\shidden(?=[\s>=])|display:\s*none|visibility:\s*hidden|font-size:\s*0(?![.\d])
    |(?<![-\w])color(?::\s*|=["']?)(?:white|\#fff(?:fff)?)\b(?![^<>]*background)"""
_MARKUP = re.compile(
    rf"""^[ ]{{0,3}}<!--(?P<block_comment>.*?)(?:-->|\Z)
    |^\[(?://|comment|_)?\]:[ ]*(?:\#|<>)[ ]+[("'](?P<link_comment>[^\n]*)[)"'][ ]*$
    |\\.                                                                  # an escaped sign
    |(?<!`)(?P<ticks>`++){_ONWARDS}{{1,2000}}?(?<!`)(?P=ticks)(?!`)       # code in a line
    |(?P<comment><!--)
    |(?<!~)~~(?![\s~])(?P<tildes>(?:(?!~~){_ONWARDS})++)(?<!\s)~~(?!~)
    |<(?P<struck_tag>del|s|strike)(?:\s[^<>]*)?>
    |<(?!img|input|br|hr)(?P<hidden_tag>\w++)(?=[^<>]*?(?:{_NO_DISPLAY}))[^<>]*>""",
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
# Where `_MARKUP` may match. Looking for these alone is several times faster.
_SIGN = re.compile(r"[\\`<~\n](?:(?<!\n)|(?= {1,3}<!--|\[))")
_LABELS = {
    "block_comment": HIDDEN,
    "link_comment": HIDDEN,
    "comment": HIDDEN,
    "hidden_tag": HIDDEN,
    "tildes": STRUCK,
    "struck_tag": STRUCK,
}
_ONLY_OPENS = ("comment", "struck_tag", "hidden_tag")  # where these end is still to be found
_COMMENT_END = re.compile("-->")
_PARAGRAPH_END = re.compile(r"(?=\n\n|\Z)")


class _Unseen(NamedTuple):
    label: str
    start: int  # with its markup
    end: int
    words: slice  # without


def with_remarks(lines: list[str], code: set[int]) -> list[str]:
    """As many lines, with remarks in place of the markup. `code` are the lines that are code."""
    text = "\n".join(["", *lines])  # so that the first line too comes after a line break
    if not any(sign in text for sign in ("~~", "<", "]: ")):
        return lines
    prose = [" " * len(line) if index in code else line for index, line in enumerate(lines)]
    pieces, done = [], 1
    for unseen in _find_unseen("\n".join(["", *prose])):
        pieces += [text[done : unseen.start], _as_remarks(unseen.label, text[unseen.words])]
        done = unseen.end
    return "".join([*pieces, text[done:]]).split("\n")


def _as_remarks(label: str, words: str) -> str:
    return "\n".join(remark(label, line) if line.strip() else "" for line in words.split("\n"))


def _find_unseen(text: str) -> Iterator[_Unseen]:
    closings = _Closings(text)
    at = 0
    while sign := _SIGN.search(text, at):
        match = _MARKUP.match(text, sign.end() if sign[0] == "\n" else sign.start())
        at = match.end() if match else sign.end()
        if match and (unseen := _unseen(match, closings)):
            at = unseen.end
            yield unseen


def _unseen(markup: re.Match[str], closings: "_Closings") -> _Unseen | None:
    """What the markup hides; None for code, an escape, or a comment that is never closed."""
    kind = markup.lastgroup
    if kind is None or kind not in _LABELS:
        return None
    if kind not in _ONLY_OPENS:
        return _Unseen(_LABELS[kind], *markup.span(), slice(*markup.span(kind)))
    start, inside = markup.span()
    if kind == "comment":
        closing = closings.of_comment(inside)
    else:
        closing = closings.of_element(markup[kind].lower(), inside)
    return closing and _Unseen(_LABELS[kind], start, closing.end(), slice(inside, closing.start()))


class _Closings:
    """Finds where markup ends. It notes what is never closed, to search the rest only once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed: set[str] = set()

    def of_comment(self, at: int) -> re.Match[str] | None:
        if "<!--" in self._unclosed:
            return None
        closing = _COMMENT_END.search(self._text, at)
        if closing is None:
            self._unclosed.add("<!--")
        return closing

    def of_element(self, tag: str, at: int) -> re.Match[str] | None:
        """The element's closing tag or, if it is never closed, the end of its paragraph."""
        tags = rf"<(?P<closes>/)?{tag}(?:\s[^<>]*)?>"
        if tag in self._unclosed:
            tags += f"|{_PARAGRAPH_END.pattern}"
        depth = 1
        for found in re.compile(tags, re.IGNORECASE).finditer(self._text, at):
            depth += -1 if found["closes"] else 1
            if depth == 0 or not found[0]:
                return found
        self._unclosed.add(tag)
        return _PARAGRAPH_END.search(self._text, at)
