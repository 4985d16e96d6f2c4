"""HTML in Word's terms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from lxml import etree  # type: ignore[import-untyped]

from reader.formats.word.markup import Element, integer
from reader.formats.word.numerals import FORMS_BY_SAMPLE, numeral
from reader.formats.word.package import Damaged
from reader.formats.word.symbols import tick_box
from reader.formats.word.table_grid import MOST_COLUMNS
from reader.formats.word.translation.css import StyleSheets, properties
from reader.formats.word.translation.writer import Writer

OFF_THE_SCREEN = -999  # pixels or more to the left or the top

_LEFT_OUT = {"head", "script", "style", "template", "title"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div"),
    *("dl", "dt", "figcaption", "figure", "footer", "header", "hr", "li", "main", "nav", "ol"),
    *("dialog", "fieldset", "form", "legend", "tr"),
    *("p", "pre", "section", "summary", "table", "ul", *_HEADINGS),
}
_CELLS = ("td", "th")
_LOOKS = {
    **{tag: {"b": "1"} for tag in ("b", "strong", "th")},
    **{tag: {"strike": "1"} for tag in ("s", "strike", "del")},
    "sup": {"vertAlign": "superscript"},
    "sub": {"vertAlign": "subscript"},
}
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_LENGTH = re.compile(r"-?\d*\.?\d+")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_SIZE = re.compile(r"(?<!\S)(\d{0,3}\.?\d+)(pt|px|rem)|^0$")
_POINTS = {"pt": 1, "px": 0.75, "rem": 12}
_CLEAR = ("", "none", "transparent")  # what lies behind shows through
_RGB = re.compile(r"rgb\((\d{1,3}), ?(\d{1,3}), ?(\d{1,3})\)")


def parse(text: str) -> Element:
    """The page's tree. What follows its end counts too: mail servers add their notices there."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    root = etree.fromstring(f"<html>{_PAGE_END.sub('', text)}".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # nested too deeply; the rest would be lost
        raise Damaged("holds HTML that cannot be read.")
    for table in root.iter("table"):
        _add_missing_rows(table)
    return root


def _add_missing_rows(table: Element) -> None:
    """Puts each run of cells that are in no row into one, as browsers do."""
    row = None
    for cell in [found for found in _within(table, "tr", *_CELLS) if found.tag != "tr"]:
        if row is None or cell.getprevious() is not row:
            cell.addprevious(row := table.makeelement("tr"))
            row.sourceline = cell.sourceline
        row.append(cell)


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The children of these kinds, also inside a wrapper like `<form>`, but in no other table."""
    for element in parent:
        if element.tag in tags:
            yield element
        elif element.tag != "table":
            yield from _within(element, *tags)


def write(text: str, writer: Writer) -> None:
    root = parse(text)
    _HtmlPage(root, writer).write(root, {})


class _HtmlPage:
    def __init__(self, root: Element, writer: Writer) -> None:
        self._writer = writer
        self._sheets = StyleSheets(root)
        self._counts: dict[Element, int] = {}
        self._number = ""  # of a list's item, until its text begins
        self._after_space = True

    def write(self, element: Element, look: dict[str, str]) -> None:
        tag, writer = element.tag, self._writer
        if tag in _LEFT_OUT or not isinstance(tag, str):
            return
        look = look | _LOOKS.get(tag, {}) | self._styled(element)
        level = writer.level
        if tag in _BLOCKS:
            writer.end_paragraph()
            writer.level = _HEADINGS.get(tag, level)
        if tag == "li":
            self._number = self._item(element)
        if tag == "table":
            self._table(element, look)
        elif tag == "img":
            writer.picture(element.get("alt", ""), look)
        elif tag == "br":
            writer.text("\n")
            self._after_space = True
        elif tag in ("input", "select"):
            self._text(_entered(element), look, element)
        else:
            self._inside(element, look)
        if tag in _BLOCKS:
            writer.end_paragraph()
            writer.level = level

    def _inside(self, element: Element, look: dict[str, str]) -> None:
        self._text(element.text, look, element)
        for inner in element:
            self.write(inner, look)
            self._text(inner.tail, look, element)

    def _text(self, text: str | None, look: dict[str, str], parent: Element) -> None:
        if text and parent.tag != "pre" and next(parent.iterancestors("pre"), None) is None:
            text = _SPACE.sub(" ", text)
            text = text.lstrip(" ") if self._after_space or self._writer.paragraph is None else text
        if text:
            self._writer.text(self._number + text, look)
            self._number, self._after_space = "", text.endswith(" ")

    def _item(self, item: Element) -> str:
        """The bullet or the number of a list's item."""
        items = item.getparent()
        if items.tag != "ol":
            return "• "
        following = self._counts.get(items, integer(items.get("start"), 1) - 1) + 1
        count = self._counts[items] = integer(item.get("value"), following)
        return numeral(count, FORMS_BY_SAMPLE.get(items.get("type"), "")) + ". "

    def _table(self, table: Element, look: dict[str, str]) -> None:
        writer = self._writer
        self._outside_cells(table, look)
        writer.end_paragraph()
        written = writer.table()
        for row, cells in rows_of(table):
            line = writer.row(written, is_header=row.getparent().tag == "thead")
            wrappers = takewhile(lambda wrapper: wrapper is not table, row.iterancestors())
            row_look = dict(look)
            for element in reversed([row, *wrappers]):
                row_look |= self._styled(element)
            for cell, span in cells:
                with writer.cell(line, span, covered=cell is None):
                    if cell is not None:
                        self.write(cell, row_look)

    def _outside_cells(self, parent: Element, look: dict[str, str]) -> None:
        """Writes what a table has beside its cells, such as a caption. Browsers show it above."""
        self._text(parent.text, look, parent)
        for inner in parent:
            if inner.tag not in _CELLS:
                if inner.tag != "table" and next(_within(inner, *_CELLS), None) is not None:
                    self._outside_cells(inner, look | self._styled(inner))
                else:
                    self.write(inner, look)
            self._text(inner.tail, look, parent)

    def _styled(self, element: Element) -> dict[str, str]:
        """Word's run properties for what the element's style says."""
        ink, fill = element.get("color", ""), element.get("background", element.get("bgcolor", ""))
        look = _look_of(f"color:{ink};background:{fill};{self._sheets.declarations(element)}")
        is_hidden = "hidden" in element.attrib or element.get("type", "").lower() == "hidden"
        return look | {"vanish": "1"} if is_hidden else look


@lru_cache(maxsize=1024)
def _look_of(declarations: str) -> dict[str, str]:
    style = properties(declarations)
    look = {"vanish": "1"} if _hides(style) else {}
    if "line-through" in style.get("text-decoration-line", style.get("text-decoration", "")):
        look["strike"] = "1"
    if height := _height(style):
        look["vertAlign"] = height
    if size := _SIZE.search(style.get("font-size", style.get("font", ""))):
        look["sz"] = _in_points(size)
    if ink := style["color"]:
        look["color"] = _RGB.sub(_in_hex, ink)
    fills = (style.get(name, "") for name in ("background-image", "background-color", "background"))
    if fill := next((fill for fill in fills if fill not in _CLEAR), None):
        look["shd"] = _RGB.sub(_in_hex, fill)
    return look


def _hides(style: dict[str, str]) -> bool:
    """Whether the element is switched off, clear, folded to nothing or moved off the screen."""
    switches = {style.get(name) for name in ("display", "visibility", "mso-hide")}
    if switches & {"none", "hidden", "collapse", "all"}:
        return True
    is_flat = 0 in (_length(style, "height"), _length(style, "max-height"))
    if _length(style, "opacity") == 0 or (is_flat and style.get("overflow") == "hidden"):
        return True
    offset = min(_length(style, "left") or 0, _length(style, "top") or 0)
    return style.get("position") in ("absolute", "fixed") and offset <= OFF_THE_SCREEN


def _height(style: dict[str, str]) -> str | None:
    """Word's name for raised or lowered text. Some pages lift small type by `top`."""
    is_lifted = style.get("position") == "relative" and (_length(style, "top") or 0) < 0
    is_inline = not {"display", "margin", "width"} & {*style}
    if is_lifted and is_inline and "font-size" in style:
        return "superscript"
    return {"super": "superscript", "sub": "subscript"}.get(style.get("vertical-align", ""))


def _length(style: dict[str, str], name: str) -> float | None:
    """A property's number, whatever its unit."""
    return float(found[0]) if (found := _LENGTH.match(style.get(name, ""))) else None


def _entered(field: Element) -> str:
    """What an input field or a drop-down shows."""
    if field.tag == "select":
        chosen = field.xpath(".//option[@selected]") or field.xpath(".//option")[:1]
        return ", ".join("".join(option.itertext()).strip() for option in chosen)
    if field.get("type") in ("checkbox", "radio"):
        return tick_box("checked" in field.attrib)
    return str(field.get("value", ""))


def _in_points(size: re.Match[str]) -> str:
    """A font's size, of one point at least: Word would take 0 for no size at all."""
    number, unit = size.groups("0")
    return f"{max(float(number) * _POINTS.get(unit, 0), 1):.1f}pt"


def _in_hex(rgb: re.Match[str]) -> str:
    return "".join(f"{int(n):02x}" for n in rgb.groups())


def rows_of(table: Element) -> list[tuple[Element, list[tuple[Element, int]]]]:
    """Each row's cells with their widths in columns; None is one that a cell above covers."""
    rows = []
    reach: dict[int, tuple[int, int]] = {}  # by column: the last row covered, and the width
    for index, row in enumerate(_within(table, "tr")):
        cells: list[tuple[Element, int]] = []
        waiting, column = list(_within(row, *_CELLS))[::-1], 0
        while True:
            last_row, span = reach.get(column, (-1, 1))
            is_covered = last_row >= index
            if not (is_covered or waiting):
                break
            cell = None if is_covered else waiting.pop()
            if cell is not None:
                span = max(min(integer(cell.get("colspan")), MOST_COLUMNS - column), 1)
                if column < MOST_COLUMNS:
                    reach[column] = index + integer(cell.get("rowspan"), 1) - 1, span
            cells.append((cell, span))
            column += span
        rows.append((row, cells))
    return rows
