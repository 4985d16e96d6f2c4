"""The styles of an xlsx file."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from reader.formats.workbook.colours import fill_of, tinted
from reader.sheets.markup import Style

# The formats that a file names by number alone (ECMA-376, 18.8.30).
_BUILT_IN = {
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "mm-dd-yy", "d-mmm-yy"), 9)),
    **dict(enumerate(("d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"), 16)),
    **{22: "m/d/yy h:mm", 37: "#,##0 ;(#,##0)", 38: "#,##0 ;[Red](#,##0)"},
    **{39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;[Red](#,##0.00)"},
    **dict(enumerate(("mm:ss", "[h]:mm:ss", "mmss.0", "##0.0E+0", "@"), 45)),
}
_PRIMARIES = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
_PALETTE = (
    2 * _PRIMARIES
    + """800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF
    660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF
    CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600
    666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"""
).split()
_PLAIN = Element("plain")  # stands in for a font, fill or border that the file lacks


def read_styles(styles: Element, theme: Element | None) -> dict[str, Style]:
    """The styles, by the number that cells give as `s`."""
    formats, colours = _formats(styles), _colour_tables(styles, theme)
    fonts, fills, borders = (_numbered(styles, kind) for kind in ("fonts", "fills", "borders"))
    found = {}
    for number, style in _numbered(styles, "cellXfs").items():
        font = fonts.get(style.get("fontId", "0"), _PLAIN)
        fill = fills.get(style.get("fillId", "0"), _PLAIN)
        border = borders.get(style.get("borderId", "0"), _PLAIN)
        found[number] = Style(
            format=formats.get(style.get("numFmtId", "0")),
            fill=fill_of(
                _colour(_background(fill), colours), _colour(font.find("{*}color"), colours)
            ),
            emphasized=_is_set(font, "b") or border.find("{*}top[@style]") is not None,
            struck=_is_set(font, "strike"),
        )
    return found


def _numbered(styles: Element, kind: str) -> dict[str, Element]:
    """The entries of one list in styles.xml, by the numbers that refer to them."""
    return {str(number): entry for number, entry in enumerate(styles.iterfind(f"{{*}}{kind}/*"))}


def _formats(styles: Element) -> dict[str, str]:
    """The number formats by their ids, but for General."""
    formats = {str(number): code for number, code in _BUILT_IN.items()}
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        formats[custom.get("numFmtId", "")] = custom.get("formatCode", "")
    return {key: code for key, code in formats.items() if code.lower() not in ("", "general")}


def _colour_tables(styles: Element, theme: Element | None) -> dict[str, list[str]]:
    """The codes that a colour may name by number, under the attribute that holds the number."""
    scheme = [] if theme is None else theme.findall(".//{*}clrScheme/*/*")
    themed = [colour.get("lastClr") or colour.get("val", "") for colour in scheme]
    themed[:4] = themed[1::-1] + themed[3:1:-1]  # cells count light before dark
    palette = [colour.get("rgb", "") for colour in styles.iterfind(".//{*}rgbColor")]
    return {"theme": themed, "indexed": palette or _PALETTE}


def _background(fill: Element) -> Element | None:
    """The colour that a fill paints, if it paints any."""
    pattern = fill.find("{*}patternFill")
    if pattern is None or pattern.get("patternType", "none") == "none":
        return None
    return pattern.find("{*}fgColor")


def _is_set(font: Element, name: str) -> bool:
    flag = font.find("{*}" + name)
    return flag is not None and flag.get("val") not in ("0", "false")


def _colour(colour: Element | None, tables: Mapping[str, Sequence[str]]) -> str | None:
    if colour is None:
        return None
    code = colour.get("rgb", "")
    for attribute, codes in tables.items():
        if (number := colour.get(attribute, "")).isdecimal() and int(number) < len(codes):
            code = codes[int(number)]
    if not re.fullmatch("[0-9a-fA-F]{6,8}", code):
        return None
    return tinted(code[-6:], float(colour.get("tint", 0)))
