"""Our own remarks inside a page's text. Loaders open them with a sign that no file may hold."""

import re

from reader.paging.lookalikes import LABEL

OURS = "\ufdd0"
"""Stands for the `[` of a remark of ours, until `compose` has defused the file's look-alikes."""
RAISED = "\ufdd1"
"""Stands before raised digits that touch a word or a figure: a note's mark, or a power."""

HIDDEN, STRUCK, PICTURE = "Hidden", "Struck", "Picture"

REMARK = re.compile(
    r"\[(?:(?P<void>Hidden|Struck)|(?P<picture>Picture|Object|Number)|Chart|Diagram|Header|Footer"
    r"|(?:(?P<aside>Comment)|(?P<note>Footnote|Endnote)|Field )[^\]\n]{0,200}?)"
    r": ?(?P<words>[^\]\n]*)\]"
)
"""A remark in a page's text. `void` words are no part of what the document says, a `picture` stands
for what was not read, and an `aside` is somebody's word about the text."""

_BLANK = r"[\s\xad\u200b-\u200f\u2060-\u2064\ufeff]*"
# What a reply's own markers open with: "[page 3", "[cut", "[fragment:", or a remark's label.
_MARKER = re.compile(
    rf"(?i)[\[［](?={_BLANK}(?:page{_BLANK}\d|cut\b|(?:fragment|{LABEL}){_BLANK}:))"
)
# Lines in brackets that read as a sentence.
_NOTE = re.compile(
    rf"""(?mx)[\[［](?=(?P<says>(?:[^\[\]］]|\[[^\[\]]{{0,200}}\]){{1,1500}}+)[\]］]{_BLANK}$)"""
)
_SENTENCE = re.compile(r"[^\W\d_]{2}.*(?:\s.*[.!?]\s*$|: \S)|(?:[^\W\d_]{2}\S*\s+){5}", re.DOTALL)
_CLOSED = re.compile(r"⟦((?:[^\[\]⟦⟧]|\[[^\[\]]{0,200}\]){0,1500}+)\]")
_SENTENCE_END = 400  # characters at the end of a note that are searched for a sentence
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e]")
# Raised digits that are a power and no note's mark: after a lone 10 or digit, or three and more.
_POWER = re.compile(
    rf"{RAISED}(?:(?<=(?<![\d.,'’])10{RAISED})|(?<=(?<![\w.,'’])\d{RAISED})|(?=\d{{3}}))(?!\()"
)
_POWER_OF_TEN = re.compile(rf"(?<![\w.,'’])(?<![a-z§]\. )10{RAISED}(?!\()")  # not "art. 10"
_MARK = re.compile(rf"{RAISED}(?:\(\w+\)|[\d,−–-]*\d)?")
_UNSEEN = re.compile(rf"\[(?:(?:{HIDDEN}|{STRUCK}): [^\]\n]*|{PICTURE}: see view_page)\]")


def remark(label: str, text: str) -> str:
    """A remark like `[Hidden: …]` or `[Comment by A: …]`, on one line."""
    inside = f"{label}: {text}".replace("[", "(").replace("]", ")").replace(OURS, "(")
    return f"{OURS}{' '.join(inside.split())}]"


def without(text: str, *labels: str) -> str:
    """A draft's text without the remarks that have these labels."""
    return re.sub(rf"{OURS}(?:{'|'.join(labels)}): [^\]]*\] ?", "", text) if OURS in text else text


def has_picture(text: str) -> bool:
    """Whether a page's text, as replies give it, stands in for a picture somewhere."""
    return f"[{PICTURE}: " in text


def as_seen(text: str) -> str:
    """A draft's text as a reader takes it: nothing hidden or struck, and no marks of notes."""
    text = without(text, HIDDEN, STRUCK)
    if RAISED not in text:
        return text
    return _MARK.sub("", _POWER_OF_TEN.sub("10^", text))


def printed(text: str) -> str:
    """A draft's text as replies give it. Every character keeps its offset."""
    text = defuse(text).replace(OURS, "[")
    # A space would make one number of 450 and its mark 123, and two of a power.
    return _POWER.sub("^", text).replace(RAISED, " ") if RAISED in text else text


def defuse(text: str) -> str:
    """A file's own text, in which nothing passes for a marker or a note, or moves a terminal.

    The brackets of a look-alike become ⟦ and ⟧. Every character keeps its offset.
    """
    text = _CONTROLS.sub(lambda sign: " " if sign[0].isspace() else "\ufffd", text)
    if "[" not in text and "［" not in text:
        return text

    def opening(match: re.Match[str]) -> str:
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        alone = re.fullmatch(_BLANK, before) and _SENTENCE.search(match["says"][-_SENTENCE_END:])
        return "⟦" if alone else match[0]

    defused = _MARKER.sub("⟦", _NOTE.sub(opening, text))
    return text if defused == text else _CLOSED.sub(_close, defused)


def _close(match: re.Match[str]) -> str:
    """Turns a look-alike's closing bracket too, unless that closes a remark of ours inside it."""
    return match[0] if match[1].count(OURS) > match[1].count("]") else f"⟦{match[1]}⟧"


def masked(text: str) -> str:
    """A page's text with spaces for all that cannot be quoted as standing on it."""
    return _UNSEEN.sub(lambda match: " " * len(match[0]), text)
