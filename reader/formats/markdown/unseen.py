"""What a rendered page hides or strikes out. In code, the same signs are only text."""

import re

from reader.pages.markers import remark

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
      |<!--(?P<comment>.{{0,5000}}?)-->
      |(?<!~)~~(?![\s~])(?P<tildes>(?:(?!~~){_ONWARDS})++)(?<!\s)~~(?!~)
      |<(?P<striking>del|s|strike)(?:\s[^<>]*)?>(?P<struck>.{{0,20000}}?)</(?P=striking)>
      |<(?P<hiding>\w++)(?=[^<>]*?(?:{_NO_DISPLAY}))[^<>]*>
        (?P<hidden>.{{0,20000}}?)</(?P=hiding)>)""",
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_LABELS = dict.fromkeys(("block", "label", "comment", "hidden"), "Hidden") | dict.fromkeys(
    ("tildes", "struck"), "Struck"
)
_INDENTED = re.compile(r"(?:(?: {4}|\t).*\n?|\n)+")
_ITEM = re.compile(r"[ \t]|(?:[-*+]|\d+[.)]|\[\^.*\]:)\s|<")


def with_remarks(lines: list[str]) -> tuple[list[str], set[int]]:
    """As many lines, with remarks in place of the markup; and which lines are code."""
    text = "\n".join(lines)
    if not any(sign in text for sign in ("~~", "<", "|", "]: ")):
        return lines, set()
    pieces, code = [], set[int]()
    done = at = line = counted = 0
    while match := _SPECIAL.search(text, at):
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
            inside = (remark(label, s) if s.strip() else "" for s in match[kind].split("\n"))
            pieces += [text[done:start], "\n".join(inside)]
            done = at
    return "".join([*pieces, text[done:]]).split("\n"), code
