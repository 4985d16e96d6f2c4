"""How RTF's text looks, by its control words and the file's tables of styles, fonts and colours."""

import re

from reader.formats.word.translation.writer import RunLook

_SWITCHES = {"b": "b", "v": "vanish", "strike": "strike", "striked": "strike", "deleted": "del"}
_HEIGHTS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}
_FILLS = ("highlight", "cb", "chcbpat")

_FONT = re.compile(r"\\f(\d+)(?:\\\w++ ?|\{[^{}]*+\}|\s){0,20}+([^;{}\\]*+)(?:\{[^{}]*+\})?;")
_HEADING_STYLE = re.compile(r"\{\\s(\d+)\\[^{};]*?heading ?([1-9]);", re.IGNORECASE)
_COLOUR_TABLE = re.compile(r"\\colortbl([^{}]*)")
_RGB = re.compile(r"\\red(\d{1,3})\\green(\d{1,3})\\blue(\d{1,3})")
_BACKDROP = re.compile(r"\\(?:cl|tr)?cbpat[1-9]|\\(?:cl)?shading[1-9]|\\shpinst\b")


class RtfLooks:
    def __init__(self, source: str) -> None:
        self._fonts = dict(reversed(_FONT.findall(source)))  # their table is the first to name them
        self.heading_levels = {style: int(level) for style, level in _HEADING_STYLE.findall(source)}
        # What lies behind a paragraph is not followed, so white text may be seen if anything does.
        table = None if _BACKDROP.search(source) else _COLOUR_TABLE.search(source)
        entries = table[1].split(";") if table else []
        self._colours = {str(number): _in_hex(entry) for number, entry in enumerate(entries)}

    def after(self, look: RunLook, word: str, number: str) -> RunLook | None:
        """The look after this control word; None if the word is about something else."""
        if word in _SWITCHES:
            return {**look, _SWITCHES[word]: "0" if number == "0" else "1"}
        if word in _HEIGHTS:
            return {**look, "vertAlign": _HEIGHTS[word]}
        if word == "cf":
            return {**look, "color": self._colours.get(number, "")}
        if word in _FILLS:
            return {**look, "shd": self._colours.get(number, "")}
        if word == "f":
            return {**look, "rFonts": self._fonts.get(number, "").strip()}
        if word == "fs":
            return {**look, "sz": number}
        return {} if word == "plain" else None


def _in_hex(entry: str) -> str:
    """An entry of the colour table. An empty one is the automatic colour."""
    rgb = _RGB.search(entry)
    return "".join(f"{int(part):02x}" for part in rgb.groups()) if rgb else ""
