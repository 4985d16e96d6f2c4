"""The text of a paragraph's runs, as it shows with tracked changes accepted."""

import re
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from reader.formats.word import symbols
from reader.formats.word.equations import equation
from reader.formats.word.markup import MATH, NOT_TEXT, W14, Element, W, child, integer, is_on, value
from reader.formats.word.styles import Look
from reader.formats.word.thresholds import LONGEST_LIFTED, LONGEST_MARK
from reader.pages.markers import OURS, remark

SIGNS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
SIGNS |= {W + "noBreakHyphen": "-"}
NOTES = {W + f"{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}

_ATTACHED = {*NOTES, W + "drawing", W + "pict", W + "object"}
_EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5}|0x[\da-f]{1,4})\b(?:.*?\\f\s*"([^"]*))?', re.I)
_BUTTON_FIELD = re.compile(r"\s*MACROBUTTON\s+\S+\s(.*)", re.I)


class StyledText(NamedTuple):
    text: str
    look: Look


class _Field:
    def __init__(self, form: Element) -> None:
        self.form, self.code = form, ""
        self.result: int | None = None  # the first span of its stored result


class ParagraphRuns:
    """A paragraph's text as spans, and what hangs on it. `look` tells how a run looks."""

    def __init__(self, paragraph: Element, look: Callable[[Element], Look]) -> None:
        self.spans: list[StyledText] = []
        self.attached: list[tuple[Element, Look]] = []  # notes and drawings
        self._look = look
        self._fields: list[_Field] = []
        self._walk(paragraph, None)

    def _walk(self, parent: Element, look: Look | None) -> None:
        for element in parent:
            tag = element.tag
            if tag == W + "r":
                self._walk(element, self._look(child(element, "rPr")))
            elif tag in NOT_TEXT:
                continue
            elif tag in (MATH + "oMath", MATH + "oMathPara"):
                self._add(equation(element), self._look(None))
            elif tag in (W + "sdt", W + "fldSimple", W + "rt"):
                self._wrapped(element)
            elif look is None or not self._content(element, look):
                self._walk(element, look)

    def _content(self, element: Element, look: Look) -> bool:
        """Reads one element of a run, and tells whether it was of a kind that is known."""
        tag = element.tag
        if tag == W + "t":
            self._add(symbols.drawn(element.text or "", look.font), look)
        elif tag in SIGNS:
            self._add(SIGNS[tag], look)
        elif tag in _ATTACHED:
            self.attached.append((element, look))
        elif tag in (W + "sym", _EMOJI + "symEx"):
            space = W if tag == W + "sym" else _EMOJI
            if re.fullmatch("[0-9a-fA-F]{1,8}", code := element.get(space + "char", "")):
                self._add(symbols.symbol(int(code, 16), element.get(space + "font", "")), look)
        elif tag == W + "fldChar":
            self._field(element, look)
        elif tag == W + "instrText" and self._fields:
            self._fields[-1].code += element.text or ""
        else:
            return False
        return True

    def _add(self, text: str, look: Look) -> None:
        # The result of a field inside another's code is not shown.
        if text and all(field.result is not None for field in self._fields):
            self.spans.append(StyledText(text, look))

    def _field(self, sign: Element, look: Look) -> None:
        """Follows the sign that begins a field, parts its code from its result, or ends it."""
        kind = sign.get(W + "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(child(sign, "ffData")))
        elif kind == "separate" and self._fields:
            self._fields[-1].result = len(self.spans)
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            if shown := _chosen(field.form):
                if field.result is not None:
                    del self.spans[field.result :]
            elif field.result in (None, len(self.spans)):
                shown = _computed(field.code)
            self._add(shown, look)

    def _wrapped(self, element: Element) -> None:
        """Reads a content control, a simple field or a gloss."""
        first = len(self.spans)
        self._walk(element, None)
        shown = "".join(span.text for span in self.spans[first:]).strip()
        look = self.spans[first].look if shown else self._look(None)
        state = element.find(f"{W}sdtPr/{W14}checkbox")
        if state is not None and not (shown and shown in symbols.BOXES):
            # The box may be drawn with any sign of any font.
            ticked = any(is_on(e.get(W14 + "val", "1")) for e in state.iter(W14 + "checked"))
            self.spans[first:] = [StyledText(symbols.tick_box(ticked), look)]
        elif element.tag == W + "rt" and shown:  # a gloss above the word
            self.spans[first:] = [StyledText(f"({shown})", look)]
        elif not shown:
            self._add(_computed(element.get(W + "instr", "")), look)


def _chosen(form: Element) -> str:
    """What an old-style tick box or drop-down shows."""
    if (box := child(form, "checkBox")) is not None:
        return symbols.tick_box(is_on(value(box, "checked") or value(box, "default")))
    if (choices := child(form, "ddList")) is not None:
        entries = dict(enumerate(map(value, choices.iter(W + "listEntry"))))
        return entries.get(integer(value(choices, "result") or value(choices, "default"))) or ""
    return ""


def symbol_of_field(code: str) -> tuple[str, str] | None:
    """The character and its font, if the code is that of a SYMBOL field."""
    if not (match := _SYMBOL_FIELD.match(code)):
        return None
    return chr(int(match[1], 16 if "x" in match[1].lower() else 10)), match[2] or ""


def _computed(code: str) -> str:
    """What a field shows for which Word stores no result."""
    if sign := symbol_of_field(code):
        character, font = sign
        return symbols.symbol(ord(character), font)
    if code.strip().upper().startswith(("AUTONUM", "LISTNUM")):
        return remark("Number", "automatic, not read")
    return match[1].strip() if (match := _BUTTON_FIELD.match(code)) else ""


def text_of(spans: list[StyledText]) -> str:
    """The text of the spans, with figures raised, and remarks around what is hidden or struck."""
    if not any(look.label or look.height for _, look in spans):
        return "".join([span.text for span in spans])
    pieces = []
    for label, stretch in groupby(zip(_labels(spans), spans, strict=True), itemgetter(0)):
        text = ""
        for height, alike in groupby((span for _, span in stretch), lambda s: s.look.height):
            text += _at_height("".join(span.text for span in alike), height, text)
        pieces.append(remarked(label, text) if label else text)
    return "".join(pieces)


def _labels(spans: list[StyledText]) -> list[str]:
    """Each span's label. A space between two struck or hidden words takes theirs."""
    labels = [span.look.label for span in spans]
    for at in range(1, len(spans) - 1):
        if not spans[at].text.strip(" ") and labels[at - 1] == labels[at + 1] != "":
            labels[at] = labels[at - 1]
    return labels


def _at_height(text: str, height: str, before: str) -> str:
    """Text above or below the line, written so that it does not run into the text `before` it."""
    if height == "subscript":  # "CO2" is clear as it is
        return symbols.lowered(text) if before[-1:].isdigit() else text
    longest = LONGEST_MARK if height == "superscript" else LONGEST_LIFTED
    return symbols.raised(text, before) if height and len(text.strip()) <= longest else text


def remarked(label: str, text: str) -> str:
    """The text inside remarks with this label: several, since they neither nest nor span lines."""
    pieces = re.split(rf"(\s*(?:\n|{OURS}[^\]]*\])\s*|^\s+|\s+$)", text)
    pieces[::2] = [piece and remark(label, piece) for piece in pieces[::2]]
    return "".join(pieces)
