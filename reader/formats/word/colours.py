"""Colours, as far as they decide whether text can be seen."""

from reader.formats.word.markup import Element, W, whole

Colour = tuple[int, ...]  # red, green, blue

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
MOTLEY = (-99, -99, -99)  # a picture, a pattern or a gradient, which hides no colour
CLOSE = 24  # of 255, in each of the three

_NAMED = {"white": "FFFFFF", "black": "000000", "red": "FF0000", "green": "00FF00"}
_NAMED |= {"blue": "0000FF", "yellow": "FFFF00", "cyan": "00FFFF", "magenta": "FF00FF"}


def alike(ink: Colour, fill: Colour) -> bool:
    return all(abs(a - b) <= CLOSE for a, b in zip(ink, fill, strict=True))


def read_colour(text: str | None) -> Colour | None:
    if not text or text in ("auto", "none", "transparent"):
        return None
    digits = _NAMED.get(text.lower(), text).removeprefix("#")
    try:
        red, green, blue = bytes.fromhex("".join(d * (1 + (len(digits) == 3)) for d in digits))
    except ValueError:
        return MOTLEY
    return red, green, blue


def colour_of(element: Element, plain: str = "val", themed: str = "themeColor") -> Colour | None:
    """Word stores a theme's colour as a plain one too; other programs may not."""
    if element is None:
        return None
    if colour := read_colour(element.get(W + plain)):
        return colour
    if theme := element.get(W + themed):
        return WHITE if theme in ("background1", "light1") else MOTLEY
    return None


def shading(element: Element) -> Colour | None:
    """A pattern in one colour over a fill in another."""
    pattern = "nil" if element is None else element.get(W + "val", "clear")
    if pattern == "nil":
        return None
    fill = colour_of(element, "fill", "themeFill")
    if pattern == "clear":
        return fill
    share = 100 if pattern == "solid" else whole(pattern.removeprefix("pct"), 50)
    pairs = zip(colour_of(element, "color") or BLACK, fill or WHITE, strict=True)
    return tuple((over * share + under * (100 - share)) // 100 for over, under in pairs)
