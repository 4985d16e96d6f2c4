"""The remarks that reading adds to a page's text, found again."""

import re

REMARK = re.compile(
    r"\[(?:(?P<void>Hidden|Struck): |(?P<aside>Comment)[^\]\n:]*: |(?P<note>Footnote|Endnote)"
    r"[^\]\n:]*: |Field [^\]\n]*?: ?|(?P<picture>Picture)\b)(?P<words>[^\]\n]*)\]"
)
"""`void` words are no part of what the document says; an `aside` is somebody's word about it."""
