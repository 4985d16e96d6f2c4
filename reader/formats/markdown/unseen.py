"""What a rendered page hides or strikes out. In code, the same signs are only text."""

import re

from reader.pages.markers import HIDDEN, STRUCK, remark

_ONWARDS = r"(?:[^\n]|\n(?![ \t]*(?:\n|[-*+] |\#{1,6} |\||```)))"  # within one paragraph
_NO_DISPLAY = r"""\shidden(?=[\s>=])|display:\s*none|visibility:\s*hidden|font-size:\s*0(?![.\d])
    |(?<![-\w])color(?::\s*|=["']?)(?:white|\#fff(?:fff)?)\b(?![^<>]*background)"""
_SPECIAL = re.compile(
    rf"""^(?P<code>[ \t>]*+(?:(?:[-*+]|\d+[.)])[ ]+)?(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+)
        .*?(?:\n[ \t>]*+(?P=fence)[`~]*[ \t]*$|\Z))
    |(?<=\n\n)(?P<indented>(?:[ ]{{4}}|\t))
    |^[ ]{{0,3}}<!--(?P<block>.*?)(?:-->|\Z)
    |^\[(?://|comment|_)?\]:[ ]*(?:\#|<>)[ ]+[("'](?P<label>[^\n]*)[)"'][ ]*$
    |(?=[\\`<~])(?:\\.
      |(?<!`)(?P<ticks>`++){_ONWARDS}{{1,2000}}?(?<!`)(?P=ticks)(?!`)
      |(?P<comment><!--)
      |(?<!~)~~(?![\s~])(?P<tildes>(?:(?!~~){_ONWARDS})++)(?<!\s)~~(?!~)
      |<(?P<struck>del|s|strike)(?:\s[^<>]*)?>
      |<(?!img|input|br|hr)(?P<hidden>\w++)(?=[^<>]*?(?:{_NO_DISPLAY}))[^<>]*>)""",
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
# Where `_SPECIAL` may match. Looking for these alone is several times faster.
_SIGN = re.compile(r"[\\`<~\n](?:(?<!\n)|(?=[ \t>*+\d.)-]{0,40}(?:```|~~~|<!--)|\[|    |\t))")
_LABELS = dict.fromkeys(("block", "label", "comment", "hidden"), HIDDEN) | dict.fromkeys(
    ("tildes", "struck"), STRUCK
)
_INDENTED = re.compile(r"(?:(?: {4}|\t).*\n?|\n)+")
_PARAGRAPH_END = re.compile(r"(?=\n\n|\Z)")
_ITEM = re.compile(r"[ \t]|(?:[-*+]|\d+[.)]|\[\^.*\]:)\s|<")


def with_remarks(lines: list[str]) -> tuple[list[str], set[int]]:
    """As many lines, with remarks in place of the markup; and which lines are code."""
    text = "\n".join(["", *lines])
    if not any(sign in text for sign in ("~~", "<", "|", "]: ")):
        return lines, set()
    pieces, code, unclosed = [], set[int](), set[str]()
    done, at, line, counted = 1, 0, 0, 1
    while sign := _SIGN.search(text, at):
        if not (match := _SPECIAL.match(text, sign.end() if sign[0] == "\n" else sign.start())):
            at = sign.end()
            continue
        start, at = match.span()
        kind = match.lastgroup or ""
        if kind == "indented":
            above = text.rfind("\n", 0, max(start - 2, 0)) + 1
            # Under a list's item or in HTML, an indented paragraph is no code.
            if not _ITEM.match(text, above) and (block := _INDENTED.match(text, start)):
                kind, at = "code", block.end() - block[0].endswith("\n")
        if kind == "code":
            line, counted = line + text.count("\n", counted, start), start
            code.update(range(line, line + text.count("\n", start, at) + 1))
        elif label := _LABELS.get(kind):
            inside = match[kind]
            if kind in ("comment", "struck", "hidden"):
                if not (end := _end(text, at, inside.lower(), unclosed)):
                    continue
                inside, at = text[at : end.start()], end.end()
            remarks = (remark(label, s) if s.strip() else "" for s in inside.split("\n"))
            pieces += [text[done:start], "\n".join(remarks)]
            done = at
    return "".join([*pieces, text[done:]]).split("\n"), code


def _end(text: str, at: int, tag: str, unclosed: set[str]) -> re.Match[str] | None:
    """Where a comment or an element is closed. If it never is, an element ends with its paragraph.

    `unclosed` keeps a file from being searched to its end again and again.
    """
    if tag == "<!--":
        end = None if tag in unclosed else re.compile("-->").search(text, at)
        unclosed.update(() if end else [tag])
        return end
    depth, near = 1, f"|{_PARAGRAPH_END.pattern}" if tag in unclosed else ""
    signs = re.compile(rf"<(/?){tag}(?:\s[^<>]*)?>{near}", re.IGNORECASE)
    for sign in signs.finditer(text, at):
        if not (depth := depth + (-1 if sign[1] else 1)) or not sign[0]:
            return sign
    unclosed.add(tag)
    return _PARAGRAPH_END.search(text, at)
