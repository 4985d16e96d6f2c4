"""A cell's colour as its code and its everyday name, so that "red" can be asked for."""

import colorsys
import re

_BLACK_BRIGHTNESS = 0.15  # of 1; a darker colour is black
_GREY_SATURATION = 0.05  # of 1; a paler colour is grey
# The degree on the colour wheel at which each hue ends.
_HUES = {
    18: "red",
    42: "orange",
    70: "yellow",
    170: "green",
    260: "blue",
    320: "purple",
    361: "red",
}


def fill_of(background: str | None, text: str | None) -> str | None:
    """A cell's colours in words, from codes like `FFC7CE`. Of text only red, a common mark."""
    shown = [f"#{background.upper()} {name}"] if background and (name := _name(background)) else []
    if text and _name(text) == "red":
        shown.append(f"#{text.upper()} red text")
    return ", ".join(shown) or None


def tinted(colour: str, tint: float) -> str:
    """The colour darker if `tint` is below 0 and lighter if above, as Excel shades a theme."""
    hue, light, saturation = colorsys.rgb_to_hls(*_parts(colour))
    light = light * (1 + tint) if tint < 0 else light * (1 - tint) + tint
    parts = colorsys.hls_to_rgb(hue, min(max(light, 0), 1), saturation)
    return bytes(round(255 * part) for part in parts).hex()


def _name(colour: str) -> str | None:
    """The colour's name, or None for white, which marks nothing."""
    if not re.fullmatch("[0-9a-fA-F]{6}", colour) or colour.upper() == "FFFFFF":
        return None
    hue, saturation, brightness = colorsys.rgb_to_hsv(*_parts(colour))
    if brightness < _BLACK_BRIGHTNESS:
        return "black"
    if saturation < _GREY_SATURATION:
        return "grey"
    return next(name for end, name in _HUES.items() if 360 * hue < end)


def _parts(colour: str) -> tuple[float, float, float]:
    red, green, blue = (part / 255 for part in bytes.fromhex(colour))
    return red, green, blue
