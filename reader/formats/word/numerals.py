"""A count in one of Word's number formats (17.18.59). Those of other scripts give figures."""

from string import ascii_uppercase

from reader.language import by_language

# Larger counts are written in figures.
MAX_CIRCLED, MAX_SIGNS, MAX_LETTERS, MAX_ROMAN = 20, 99, 799, 3999

FORMS_BY_SAMPLE = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
"""Word's formats, by how HTML and OpenDocument name them."""

_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_FRAMES = {"none": "", "decimalZero": "{:02}", "numberInDash": "- {} -", "hex": "{:X}"}
_FRAMES |= {"decimalEnclosedParen": "({})", "decimalEnclosedFullstop": "{}."}
_FRAMES |= {"01": "{:02}", "001": "{:03}", "0001": "{:04}", "00001": "{:05}"}
_SPELLED = {"cardinalText": "SPELLED_COUNTS", "ordinalText": "SPELLED_RANKS"}


def numeral(count: int, form: str, language: str = "") -> str:
    """The count in the format that Word calls `form`. `language` is a tag like "fr-CH"."""
    code = language[:2].lower() or "en"
    if (frame := _FRAMES.get(form.partition(",")[0])) is not None:
        return frame.format(count)
    if form in _SPELLED:
        words = by_language(_SPELLED[form]).get(code, "").split()
        if 0 < count <= len(words):
            return str(words[count - 1].capitalize())
    if form.startswith("ordinal"):
        return _with_ending(count, code)
    text = _in_signs(count, form) if count > 0 else str(count)
    return text.lower() if form.startswith("lower") else text


def _with_ending(count: int, language: str) -> str:
    """The count as a rank in figures, like "1er" or "22nd"."""
    text, endings = str(count), by_language("RANK_ENDINGS").get(language, {"": "."})
    keys = (f"={text}", text[-2:], text[-1], "")
    return text + str(next(endings[key] for key in keys if key in endings))


def _in_signs(count: int, form: str) -> str:
    """The count in the signs or capitals of this format; in figures, if it has none for it."""
    if form == "decimalEnclosedCircle" and count <= MAX_CIRCLED:
        return chr(ord("①") + count - 1)
    if form == "chicago" and count <= MAX_SIGNS:
        return _in_rounds(count, "*†‡§")
    if form.endswith("Letter") and count <= MAX_LETTERS:
        return _in_rounds(count, ascii_uppercase)
    if form.endswith("Roman") and count <= MAX_ROMAN:
        return _in_roman(count)
    return str(count)


def _in_rounds(count: int, signs: str) -> str:
    """The signs in turn, with one more of each in every round: after Z comes AA, and then BB."""
    rounds, place = divmod(count - 1, len(signs))
    return signs[place] * (rounds + 1)


def _in_roman(count: int) -> str:
    text = ""
    for worth, letters in _ROMAN:
        times, count = divmod(count, worth)
        text += letters * times
    return text
