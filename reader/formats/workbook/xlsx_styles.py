"""The styles of an xlsx file."""

import re
from collections.abc import Sequence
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


def read_styles(styles: Element, theme: Element | None) -> dict[str, Style]:
    """The styles, by the number that cells give as `s`."""
    formats = {str(number): code for number, code in _BUILT_IN.items()} | {
        element.get("numFmtId", ""): element.get("formatCode", "")
        for element in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    scheme = [] if theme is None else theme.findall(".//{*}clrScheme/*/*")
    themed = [element.get("lastClr") or element.get("val", "") for element in scheme]
    themed[:4] = themed[1::-1] + themed[3:1:-1]  # cells count light before dark
    palette = [element.get("rgb", "") for element in styles.iterfind(".//{*}rgbColor")] or _PALETTE
    fonts, fills, borders = (
        {str(number): element for number, element in enumerate(styles.iterfind(f"{{*}}{kind}/*"))}
        for kind in ("fonts", "fills", "borders")
    )
    found = {}
    for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        font = fonts.get(style.get("fontId", "0"), style)
        fill = fills.get(style.get("fillId", "0"), style).find("{*}patternFill")
        painted = fill is not None and fill.get("patternType", "none") != "none"
        background = fill.find("{*}fgColor") if fill is not None and painted else None
        ruled = borders.get(style.get("borderId", "0"), style).find("{*}top[@style]") is not None
        format = formats.get(style.get("numFmtId", "0"))
        found[str(number)] = Style(
            None if not format or format.lower() == "general" else format,
            fill_of(*(_colour(c, themed, palette) for c in (background, font.find("{*}color")))),
            ruled or _is_set(font, "b"),
            _is_set(font, "strike"),
        )
    return found


def _is_set(font: Element, name: str) -> bool:
    flag = font.find("{*}" + name)
    return flag is not None and flag.get("val") not in ("0", "false")


def _colour(colour: Element | None, themed: Sequence[str], palette: Sequence[str]) -> str | None:
    if colour is None:
        return None
    code = colour.get("rgb", "")
    for attribute, codes in (("theme", themed), ("indexed", palette)):
        if (number := colour.get(attribute, "")).isdecimal() and int(number) < len(codes):
            code = codes[int(number)]
    if not re.fullmatch("[0-9a-fA-F]{6,8}", code):
        return None
    return tinted(code[-6:], float(colour.get("tint", 0)))
