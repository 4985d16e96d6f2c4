"""Embedded RTF: its text, rows and what is hidden, struck or raised. Colours are not followed."""

import codecs
import re
from contextlib import suppress

from reader.formats.word.chunks.writer import Writer, add
from reader.formats.word.markup import Element

_TOKEN = re.compile(
    r"\\([a-z]{1,32})(-?\d{1,10})? ?|((?:\\'[\da-f]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)",
    re.IGNORECASE | re.DOTALL,
)
_LEFT_OUT = re.compile(r"\*|fonttbl|colortbl|stylesheet|info|pict|nonshppict|(header|footer)[lrf]?")
_SIGNS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\u00a0"}
_SIGNS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "_": "-"}
_SIGNS |= {"\\": "\\", "{": "{", "}": "}", "nestcell": " ", "footnote": " "}
_SWITCHES = {"b": "b", "v": "vanish", "strike": "strike", "striked": "strike", "deleted": "strike"}
_HEIGHTS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}


def write(data: bytes, writer: Writer) -> None:
    groups: list[tuple[dict[str, str], bool, int]] = []
    look: dict[str, str] = {}
    left_out, stand_ins, skip, encoding = False, 1, 0, "cp1252"
    rows = _Rows(writer)
    for word, number, escaped, sign, brace, text in _TOKEN.findall(data.decode("latin-1")):
        word = word or sign
        if brace == "{":
            groups.append((look, left_out, stand_ins))
        elif brace and groups:
            look, left_out, stand_ins = groups.pop()
        elif word == "shppict" or (word == "pict" and not left_out):
            writer.picture("", look)
        if left_out := left_out or bool(_LEFT_OUT.fullmatch(word)):
            continue
        if escaped or text:
            raw = bytes.fromhex(escaped.replace("\\'", "")) if escaped else text.encode("latin-1")
            rows.text(raw[skip:].decode(encoding, "replace"), look)
            skip = max(skip - len(raw), 0)
        elif word == "u" and number:  # followed by stand-ins for older programs
            rows.text(chr(int(number) % 0x10000), look)
            skip = stand_ins
        elif word in _SIGNS:
            rows.text(_SIGNS[word], look)
        elif word in _SWITCHES:
            look = look | {_SWITCHES[word]: "0" if number == "0" else "1"}
        elif word in _HEIGHTS:
            look = look | {"vertAlign": _HEIGHTS[word]}
        elif word in ("fs", "plain"):
            look = look | {"sz": number} if word == "fs" else {}
        elif word == "uc":
            stand_ins = int(number or 1)
        elif word == "ansicpg":
            with suppress(LookupError):
                encoding = codecs.lookup(f"cp{number}").name
        else:
            rows.control(word)


class _Rows:
    """RTF marks the ends of cells and rows, and says of each paragraph whether it is in one."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._in_table = writer, False
        self._table: Element = None
        self._row: Element = None

    def text(self, text: str, look: dict[str, str]) -> None:
        if self._in_table:
            self._open_cell()
        elif self._row is None:
            self._table = None
        self._writer.text(text, look)

    def control(self, word: str) -> None:
        writer = self._writer
        if word in ("intbl", "trowd", "pard"):
            self._in_table = word != "pard"
        if word == "cell":
            self._open_cell()
        if word in ("cell", "row"):
            writer.container = writer.body
        if word == "row":
            self._row, self._in_table = None, False
        if word in ("par", "sect", "page", "cell", "row", "nestrow", "\n", "\r"):
            writer.end_paragraph()

    def _open_cell(self) -> None:
        writer = self._writer
        if writer.container is writer.body:
            self._table = add(writer.body, "tbl") if self._table is None else self._table
            self._row = add(self._table, "tr") if self._row is None else self._row
            writer.container, writer.paragraph = add(self._row, "tc"), None
