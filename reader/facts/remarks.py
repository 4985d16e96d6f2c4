"""The remarks that reading adds to a page's text, found again."""

import re

REMARK = re.compile(
    r"\[(?:(?P<void>Hidden|Struck)|(?P<picture>Picture|Object|Number)|Chart|Diagram|Header|Footer"
    r"|(?:(?P<aside>Comment)|(?P<note>Footnote|Endnote)|Field )[^\]\n]{0,200}?)"
    r": ?(?P<words>[^\]\n]*)\]"
)
"""`void` words are no part of what the document says, a `picture` stands for what was not read, and
an `aside` is somebody's word about the text."""
