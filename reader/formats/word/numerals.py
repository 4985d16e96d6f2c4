"""A count in one of Word's number formats (17.18.59). Those of other scripts give figures."""

from reader.language import by_language

_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_FRAMES = {"none": "", "decimalZero": "{:02}", "numberInDash": "- {} -", "hex": "{:X}"}
_FRAMES |= {"decimalEnclosedParen": "({})", "decimalEnclosedFullstop": "{}."}
_FRAMES |= {"01": "{:02}", "001": "{:03}", "0001": "{:04}", "00001": "{:05}"}
_SPELLED = {"cardinalText": "SPELLED_COUNTS", "ordinalText": "SPELLED_RANKS"}


def numeral(count: int, form: str, language: str = "") -> str:
    """`language` is a tag like "fr-CH"."""
    text, code = str(count), language[:2].lower() or "en"
    if (frame := _FRAMES.get(form.partition(",")[0])) is not None:
        return frame.format(count)
    if form in _SPELLED:
        words = by_language(_SPELLED[form]).get(code, "").split()
        if 0 < count <= len(words):
            return str(words[count - 1].capitalize())
    if form.startswith("ordinal"):
        endings = by_language("RANK_ENDINGS").get(code, {"": "."})
        keys = (f"={text}", text[-2:], text[-1], "")
        return text + str(next(endings[key] for key in keys if key in endings))
    if form == "decimalEnclosedCircle" and 0 < count <= 20:
        return chr(ord("①") + count - 1)
    if form == "chicago" and 0 < count < 100:
        return "*†‡§"[(count - 1) % 4] * ((count + 3) // 4)
    if form.endswith("Letter") and 0 < count < 800:
        text = chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
    elif form.endswith("Roman") and 0 < count < 4000:
        text = ""
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
    return text.lower() if form.startswith("lower") else text
