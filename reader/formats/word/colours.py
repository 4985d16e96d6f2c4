"""Colours, as far as they decide whether text can be seen."""

from reader.formats.word.markup import Element, W, integer
from reader.formats.word.thresholds import ALIKE

Colour = tuple[int, ...]  # red, green, blue

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
MULTICOLOURED = (-99, -99, -99)  # a picture, a pattern or a gradient, which hides no colour

_NAMED = {"white": "FFFFFF", "black": "000000", "red": "FF0000", "green": "00FF00"}
_NAMED |= {"blue": "0000FF", "yellow": "FFFF00", "cyan": "00FFFF", "magenta": "FF00FF"}


def alike(ink: Colour, fill: Colour) -> bool:
    """Whether this ink does not show on this fill."""
    return all(abs(a - b) <= ALIKE for a, b in zip(ink, fill, strict=True))


def read_colour(text: str | None) -> Colour | None:
    """A colour from its name or its hex digits. None is no colour; an unknown one hides none."""
    if not text or text in ("auto", "none", "transparent"):
        return None
    digits = _NAMED.get(text.lower(), text).removeprefix("#")
    if len(digits) == len("fff"):
        digits = "".join(digit + digit for digit in digits)
    try:
        red, green, blue = bytes.fromhex(digits)
    except ValueError:
        return MULTICOLOURED
    return red, green, blue


def colour_of(element: Element, plain: str = "val", themed: str = "themeColor") -> Colour | None:
    """The colour in an attribute. Word also stores a theme's as a plain one; others may not."""
    if element is None:
        return None
    if colour := read_colour(element.get(W + plain)):
        return colour
    if theme := element.get(W + themed):
        return WHITE if theme in ("background1", "light1") else MULTICOLOURED
    return None


def shading(element: Element) -> Colour | None:
    """The colour that a shading shows: its pattern's, mixed with that of the fill under it."""
    pattern = "nil" if element is None else element.get(W + "val", "clear")
    if pattern == "nil":
        return None
    fill = colour_of(element, "fill", "themeFill")
    if pattern == "clear":
        return fill
    share = 100 if pattern == "solid" else integer(pattern.removeprefix("pct"), 50)
    pairs = zip(colour_of(element, "color") or BLACK, fill or WHITE, strict=True)
    return tuple((over * share + under * (100 - share)) // 100 for over, under in pairs)
