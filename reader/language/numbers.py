"""How numbers are spelled in digits. Cells are read with these same patterns, by polars."""

import re
from decimal import Decimal

from reader.language import words
from reader.language.currencies import CURRENCY
from reader.language.folding import GROUPING_SPACES, MARKS

LOOKALIKES = {
    **{mark: usual for mark, usual in MARKS.items() if usual != '"'},
    **dict.fromkeys(GROUPING_SPACES, " "),
    **dict(zip("０１２３４５６７８９．，％＋", "0123456789.,%+", strict=True)),
}
DIGITS = r"[0-9.,](?:[0-9.,' ]*[0-9])?"
# An exponent needs a sign or a fraction before it: `12E3` is an article's code.
_EXPONENT = r"(?:[eE][-+][0-9]{1,3}|[.,][0-9]+[eE][0-9]{1,3})"
# Digits, for which # stands, with a sign, a currency, a % or an accountant's brackets.
_FORMS = (
    rf"[-+]? ?(?:{CURRENCY} ?)?# ?(?:{CURRENCY}|%)?",
    rf"{CURRENCY} ?[-+] ?#",
    rf"(?:{CURRENCY} ?)?(?:# ?-|[0-9.,' ]*[0-9][.,][0-9]{{2}} ?\+) ?{CURRENCY}?",  # 65+ is an age
    rf"(?:{CURRENCY} ?)?\( ?(?:{CURRENCY} ?)?# ?(?:{CURRENCY}|%)? ?\) ?{CURRENCY}?",
)
DRESSED = "^(?:" + "|".join(_FORMS).replace("#", f"{DIGITS}{_EXPONENT}?") + ")$"
# Digits whose decimals follow a point, or a comma, with any usual marks between their thousands.
WITH_POINT = (
    r"^(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:[' ][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3}))"
    r"(?:\.[0-9]+)?$"
)
WITH_COMMA = r"^(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+|(?:[' ][0-9]{3})+))(?:,[0-9]+)?$"
NEGATIVE = r"^[^eE]*[-(]|^[^0-9]*[-(]|-[^0-9]*$"
POWER = r"[eE][-+]?[0-9]+$"
# An amount that ends in its side of the account. Without cents, `8 H` and `10 S` are no amounts.
DEBITED, CREDITED = (
    rf"^(.*[.,][0-9]{{2}}(?: ?[€$£]| [A-Z]{{3}})?) ?\(?(?:{'|'.join(marks)})\.?\)?$"
    for marks in zip(*(pair.split("/") for pair in words("SIDE_MARKS")), strict=True)
)
# Patterns and their replacements, which are applied in turn before a number is read.
RESPELLINGS = (
    (DEBITED, "-${1}"),
    (CREDITED, "${1}"),
    (r"^(-?[0-9][0-9. \xa0\u202f]*?)\s?€\s?([0-9]{2})$", "${1},${2} €"),  # 12 € 50
    (r"(?:(^| )–|((?i:fr\.|chf) ?)-)(\.[0-9]{2})$", "${1}${2}0${3}"),  # –.50
    (r"([0-9][.,])[-–—−]{1,2}", "${1}00"),  # 12.–
    (r"(?i)(frs?|rs)\.", "${1}"),  # Fr.
)

_LOOKALIKES = str.maketrans(LOOKALIKES)


def readings(digits: str) -> tuple[str | None, str | None]:
    """The digits without thousands marks: if a point marks the decimals, and if a comma does."""
    digits = re.sub(r"\s", "'", digits)
    point = re.sub("[,']", "", digits) if re.match(WITH_POINT, digits) else None
    comma = re.sub("[.']", "", digits).replace(",", ".") if re.match(WITH_COMMA, digits) else None
    return point, comma


def ungrouped(digits: str) -> str | None:
    """The digits as prose means them: a mark before three digits groups, except in "0.125"."""
    return min(filter(None, readings(digits)), key=len, default=None)


def read_number(text: str) -> Decimal | None:
    """A number that a caller typed. A lone point marks decimals; "1,234" is ambiguous, so None."""
    text = text.strip().upper()
    if re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(E[-+]?[0-9]{1,3})?", text):
        return Decimal(text)
    for spelling, usual in RESPELLINGS:  # which name their groups as polars does
        text = re.sub(spelling, usual.replace("${", r"\g<").replace("}", ">"), text)
    text = " ".join(text.translate(_LOOKALIKES).split())
    digits, power = re.search(DIGITS, text), re.search(POWER, text)
    if not digits or not re.match(DRESSED, text):
        return None
    point, comma = readings(digits[0])
    is_ambiguous = point and comma and point != comma and "," in digits[0]
    if is_ambiguous or not (point or comma):
        return None
    exponent = power[0] if power else ""
    if "%" in text:
        exponent = "e-2"
    number = Decimal(f"{point or comma}{exponent}")
    return -number if re.search(NEGATIVE, text) else number


def figure(number: float) -> str:
    """A number for a note, as replies write them: without the noise of binary fractions."""
    return f"{round(number, 4) + 0.0:.4f}".rstrip("0").rstrip(".")
