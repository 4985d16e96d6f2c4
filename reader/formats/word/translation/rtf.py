"""RTF: its text, rows, notes and margins, and what is hidden, struck or raised; not its colours."""

import codecs
import re
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import NamedTuple

from reader.formats.word.markup import Element
from reader.formats.word.translation.writer import Writer, add

_TOKEN = re.compile(
    r"\\([a-z]{1,32})(-?\d{1,10})? ?|((?:\\'[\da-f]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)",
    re.IGNORECASE | re.DOTALL,
)
_LEFT_OUT = re.compile(r"\*|fonttbl|colortbl|stylesheet|info|pict|nonshppict")
_MARGINS = {side + pages for side in ("header", "footer") for pages in ("", "l", "r", "f")}
_SIGNS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\u00a0"}
_SIGNS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "_": "-"}
_SIGNS |= {"\\": "\\", "{": "{", "}": "}", "nestcell": " "}
_SWITCHES = {"b": "b", "v": "vanish", "strike": "strike", "striked": "strike", "deleted": "strike"}
_HEIGHTS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}


def write(data: bytes, writer: Writer) -> None:
    parser = _RtfParser(writer)
    for word, number, escaped, sign, brace, text in _TOKEN.findall(data.decode("latin-1")):
        if brace:
            parser.brace(brace)
        elif escaped:
            parser.text(bytes.fromhex(escaped.replace("\\'", "")))
        elif text:
            parser.text(text.encode("latin-1"))
        else:
            parser.control(word or sign, number)
    parser.finish()


class _Group(NamedTuple):
    """The state that a closing brace restores."""

    look: dict[str, str]
    left_out: bool  # it holds no text of the document, but fonts, say
    stand_ins: int  # how many bytes follow a Unicode character, for programs that lack it
    rows: "_RtfRows"  # of the body, or of the note, margin or text box that it lies in


class _RtfParser:
    """Takes RTF's tokens in turn, and writes their text."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._group = _Group({}, left_out=False, stand_ins=1, rows=_RtfRows(writer))
        self._outer: list[tuple[_Group, ExitStack]] = []  # each with what its inner group opened
        self._skip = 0  # stand-ins that are still to come
        self._encoding = "cp1252"

    def brace(self, brace: str) -> None:
        if brace == "{":
            self._outer.append((self._group, ExitStack()))
        elif self._outer:
            self._group, opened = self._outer.pop()
            opened.close()

    def finish(self) -> None:
        """Closes the groups that a file which is cut short leaves open."""
        while self._outer:
            self.brace("}")

    def text(self, raw: bytes) -> None:
        if not self._group.left_out:
            text = raw[self._skip :].decode(self._encoding, "replace")
            self._group.rows.text(text, self._group.look)
            self._skip = max(self._skip - len(raw), 0)

    def control(self, word: str, number: str) -> None:
        group = self._group
        if word == "shppict" or (word == "pict" and not group.left_out):
            self._writer.picture("", group.look)
        if self._outer and (aside := self._aside(word)):
            _, opened = self._outer[-1]
            opened.enter_context(aside)
            self._group = group._replace(look={}, left_out=False, rows=_RtfRows(self._writer))
            return
        if group.left_out:
            return
        if _LEFT_OUT.fullmatch(word):
            self._group = group._replace(left_out=True)
        elif word in _SIGNS:
            group.rows.text(_SIGNS[word], group.look)
        elif word in ("u", "uc", "ansicpg"):
            self._character_control(word, number)
        elif (look := _changed_look(group.look, word, number)) is not None:
            self._group = group._replace(look=look)
        else:
            group.rows.control(word)

    def _aside(self, word: str) -> AbstractContextManager[None] | None:
        """Where the group's text goes, if this word makes it a note, a text box or a margin."""
        writer, look = self._writer, self._group.look
        if word in ("footnote", "annotation"):
            return writer.note("footnote" if word == "footnote" else "comment", look)
        if word == "shptxt":
            return writer.text_box(look)
        return writer.margin(at_foot=word.startswith("footer")) if word in _MARGINS else None

    def _character_control(self, word: str, number: str) -> None:
        """Follows a control word that gives a Unicode character, or says how text is encoded."""
        if word == "uc":
            self._group = self._group._replace(stand_ins=int(number or 1))
        elif word == "ansicpg":
            with suppress(LookupError):
                self._encoding = codecs.lookup(f"cp{number}").name
        elif number:
            self._group.rows.text(chr(int(number) % 0x10000), self._group.look)
            self._skip = self._group.stand_ins


def _changed_look(look: dict[str, str], word: str, number: str) -> dict[str, str] | None:
    """The look after this control word; None if the word is about something else."""
    if word in _SWITCHES:
        return look | {_SWITCHES[word]: "0" if number == "0" else "1"}
    if word in _HEIGHTS:
        return look | {"vertAlign": _HEIGHTS[word]}
    if word == "fs":
        return look | {"sz": number}
    return {} if word == "plain" else None


class _RtfRows:
    """RTF marks the ends of cells and rows, and says of each paragraph whether it is in one."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._in_table = writer, False
        self._story = writer.container  # the body, a note or a margin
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
            writer.container = self._story
        if word == "row":
            self._row, self._in_table = None, False
        if word in ("par", "sect", "page", "cell", "row", "nestrow", "\n", "\r"):
            writer.end_paragraph()

    def _open_cell(self) -> None:
        writer = self._writer
        if writer.container is self._story:
            self._table = add(self._story, "tbl") if self._table is None else self._table
            self._row = add(self._table, "tr") if self._row is None else self._row
            writer.container, writer.paragraph = add(self._row, "tc"), None
