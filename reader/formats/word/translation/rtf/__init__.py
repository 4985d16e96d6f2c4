"""RTF in Word's terms, with its tracked changes accepted."""

import codecs
import re
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import NamedTuple

from reader.formats.word.headers import COUNTING_FIELD
from reader.formats.word.runs import symbol_of_field
from reader.formats.word.translation.rtf.fields import RtfField
from reader.formats.word.translation.rtf.looks import RtfLooks
from reader.formats.word.translation.rtf.rows import RtfRows
from reader.formats.word.translation.writer import RunLook, Writer
from reader.pages.running.page_numbers import PAGE_NUMBER

_TOKEN = re.compile(
    r"\\([a-z]{1,32})(-?\d{1,10})? ?|((?:\\'[\da-f]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)",
    re.IGNORECASE | re.DOTALL,
)
_LEFT_OUT = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "nonshppict"}
_MARGINS = {side + pages for side in ("header", "footer") for pages in ("", "l", "r", "f")}
_SIGNS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\u00a0"}
_SIGNS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "_": "-"}
_SIGNS |= {"\\": "\\", "{": "{", "}": "}"}
_SIGNS |= dict.fromkeys(("nestcell", "emspace", "enspace", "qmspace"), " ")


def write(data: bytes, writer: Writer) -> None:
    source, at = data.decode("latin-1"), 0
    parser = _RtfParser(writer, RtfLooks(source))
    while token := _TOKEN.search(source, at):
        (word, number, escaped, sign, brace, text), at = token.groups(""), token.end()
        if brace:
            parser.brace(brace)
        elif escaped:
            parser.encoded(bytes.fromhex(escaped.replace("\\'", "")))
        elif text:
            parser.encoded(text.encode("latin-1"))
        elif word == "bin":  # so many raw bytes follow
            at += abs(int(number or 0))
        else:
            parser.control(word or sign, number)
    parser.finish()


class _Group(NamedTuple):
    """The state that a closing brace restores."""

    look: RunLook
    rows: RtfRows  # of the body, or of the note, margin or text box that it lies in
    stand_ins: int = 1  # how many bytes follow a Unicode character, for programs that lack it
    left_out: bool = False  # it holds no text of the document, but fonts, say
    in_margin: bool = False
    is_label: bool = False  # it holds a paragraph's number or bullet
    field: RtfField | None = None  # whose instruction it is a part of


class _RtfParser:
    """Takes RTF's tokens in turn, and writes their text."""

    def __init__(self, writer: Writer, looks: RtfLooks) -> None:
        self._writer, self._looks = writer, looks
        self._group = _Group({}, RtfRows(writer))
        self._outer: list[tuple[_Group, ExitStack]] = []  # each with what its inner group opened
        self._skip = 0  # stand-ins that are still to come
        self._encoding = "cp1252"
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("replace")  # an emoji is two units
        self._is_field_shown = False  # the last one, so that its stored result is left out

    def brace(self, brace: str) -> None:
        self._skip = 0
        if brace == "{":
            self._outer.append((self._group, ExitStack()))
        elif self._outer:
            self._group, opened = self._outer.pop()
            opened.close()

    def finish(self) -> None:
        """Closes the groups that a file which is cut short leaves open."""
        while self._outer:
            self.brace("}")
        self._group.rows.end_table()

    def encoded(self, raw: bytes) -> None:
        if self._group.field or not self._group.left_out:
            self._text(raw[self._skip :].decode(self._encoding, "replace"), self._group.look)
        self._skip = max(self._skip - len(raw), 0)

    def control(self, word: str, number: str) -> None:
        group = self._group
        if word == "shppict" or (word == "pict" and not group.left_out):
            self._writer.picture("", group.look)
        if self._outer and self._opens_destination(word):
            return
        if word in _SIGNS:
            self._text(" " if group.is_label and word == "tab" else _SIGNS[word], group.look)
        elif word in ("u", "uc", "ansicpg"):
            self._character_control(word, number)
        elif group.field:
            group.field.control(word, number)
        elif group.left_out or word in _LEFT_OUT or (word == "fldrslt" and self._is_field_shown):
            self._group = group._replace(left_out=True)
        elif word in ("listtext", "pntext"):
            self._group = group._replace(is_label=True)
        elif word == "s":
            self._writer.level = self._looks.heading_levels.get(number, 0)
        elif (look := self._looks.after(group.look, word, number)) is not None:
            self._group = group._replace(look=look)
        else:
            group.rows.control(word, int(number or 0))

    def _text(self, text: str, look: RunLook) -> None:
        group = self._group
        if group.field:
            group.field.text(text)
        elif not group.left_out and look.get("del") != "1":
            group.rows.text(text, look)

    def _opens_destination(self, word: str) -> bool:
        """Sends the group's text elsewhere if this word says so, and tells whether it does."""
        group, (_, opened) = self._group, self._outer[-1]
        if word == "fldinst":
            self._group = group._replace(field=(field := RtfField()))
            opened.callback(self._show, field)
        elif aside := self._aside(word):
            opened.enter_context(aside)
            opened.callback((rows := RtfRows(self._writer)).end_table)
            in_margin = group.in_margin or word in _MARGINS
            self._group = _Group({}, rows, group.stand_ins, in_margin=in_margin)
        return self._group is not group

    def _show(self, field: RtfField) -> None:
        """Writes what a field shows whatever result is stored: a choice, a sign, a page number."""
        shown, font = symbol_of_field(field.code) or (field.shown(), "")
        if self._group.in_margin and COUNTING_FIELD.match(field.code):
            shown = PAGE_NUMBER
        self._is_field_shown = bool(shown)
        self._text(shown, {**self._group.look, "rFonts": font})

    def _aside(self, word: str) -> AbstractContextManager[None] | None:
        """Where the group's text goes, if this word makes it a note, a text box or a margin."""
        writer, look = self._writer, self._group.look
        if word in ("footnote", "annotation"):
            return writer.note("footnote" if word == "footnote" else "comment", look)
        if word == "shptxt":
            return writer.text_box(look)
        is_margin = word in _MARGINS and not self._group.left_out  # as in an unused page style
        return writer.margin(at_foot=word.startswith("footer")) if is_margin else None

    def _character_control(self, word: str, number: str) -> None:
        """Follows a control word that gives a Unicode character, or says how text is encoded."""
        if word == "uc":
            self._group = self._group._replace(stand_ins=int(number or 1))
        elif word == "ansicpg":
            with suppress(LookupError):
                self._encoding = codecs.lookup(f"cp{number}").name
        elif number:
            unit = (int(number) % 0x10000).to_bytes(2, "little")
            self._text(self._utf16.decode(unit), self._group.look)
            self._skip = self._group.stand_ins
