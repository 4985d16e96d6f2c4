"""Fonts that draw signs in place of letters, and figures above or below the line."""

import re

from reader.pages.markers import remark

BOXES = "☐☑☒✓✗"

# Each string starts at its code.
_ROWS = {
    "symbol": {
        0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
        0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xF1: "⟩∫",
    },
    "wingdings": {
        0x20: " ✏✂",
        0x28: "☎✆✉✉",
        0x46: "☞",
        0x4A: "☺😐☹",
        0x6C: "●○■☐☐☐☐⬧⧫◆❖⬥☒",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•▪○○○◉◎○▪☐",
        0xAB: "★",
        0xD8: "➢",
        0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳",
        0xFB: "✗✓☒☑",
    },
    "wingdings 2": {
        0x27: "☎",
        0x2A: "☐",
        0x4F: "✗✓☒☑☒☒",
        0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x95: "•●●●○○○○◉◉▪▪■■☐☐☐☐",
    },
    "wingdings 3": {0x21: "←→↑↓", 0x70: "▲▼△▽◀▶◁▷"},
    "webdings": {0x33: "◀▶▲▼", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✗"},
}
_FONTS = {
    font: {code: sign for first, signs in rows.items() for code, sign in enumerate(signs, first)}
    for font, rows in _ROWS.items()
}
_PRIVATE = range(0xF000, 0xF100)  # where such a font's codes may also stand
_RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FIGURE = re.compile(r"\d")
_BASE, _POWER = re.compile(r"(?<![\w.,'’])(?:10|\d)\Z"), re.compile(r"[-−–+]?\d+(?:\.\d+)?\s*")
_MARK = re.compile(r"(?<=\S)(?: [⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁾,]*){1,4}\Z")
_WORD_OR_FIGURE = re.compile(r"(?:\d[.,]?|\w{3})\Z")


def tick_box(is_ticked: object) -> str:
    return "☒" if is_ticked else "☐"


def drawn(text: str, font: str) -> str:
    """What a run's text looks like in this font."""
    return "".join(symbol(ord(c), font) for c in text) if font in _FONTS else text


def symbol(code: int, font: str) -> str:
    """The sign that this font draws for a code, or a remark that names one which is not known."""
    signs = _FONTS.get(font.lower())
    if code in _PRIVATE or (signs and code < 0x100):
        code &= 0xFF
        sign = (signs or {}).get(code) or (" " if chr(code) in "\t\n \xa0" else "")
        return sign or remark("Symbol", f"{font.title()} {code}")
    return chr(code) if code < 0x110000 and chr(code).isprintable() else " "


def bullet(text: str, font: str) -> str:
    """The bullet for a list's sign, whose shape only matters if it is a box or a tick."""
    sign = drawn(text, font.lower())
    return sign if sign and sign in BOXES else "•"


def raised(text: str, before: str = "") -> str:
    """The text with its figures raised. Letters stay, so that "1er" is found as people type it.

    Searches and quotes take a raised figure for an ordinary one, so it must not touch the text
    `before` it, unless that is a unit or a variable.
    """
    if not _FIGURE.search(text):
        return text
    if _BASE.search(before[-3:]) and _POWER.fullmatch(text):
        return f"^{text}"
    apart = text[0].isalnum() and _WORD_OR_FIGURE.search(before[-3:])
    return (" " if apart else "") + text.translate(_RAISED)


def without_mark(cell: str) -> str:
    """The cell without a note's mark, with which an amount would be text and drop out of a sum."""
    return cell if cell.isascii() else _MARK.sub("", cell)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)
