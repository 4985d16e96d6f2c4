"""How text looks once defaults, styles and its own properties are laid over each other (17.7)."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reader.formats.word.colours import BLACK, Colour, alike, colour_of, shading
from reader.formats.word.markup import (
    HALF_POINTS,
    W14,
    Element,
    W,
    child,
    integer,
    is_on,
    points,
    value,
)
from reader.formats.word.thresholds import LEGIBLE_WIDTH, LIFT, TINY
from reader.pages.markers import HIDDEN, STRUCK

DEFAULT_SIZE = 11  # points, where nothing states one
BODY_LEVEL = 9  # the outline level of what is no heading; headings have 0 to 8

_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)


Properties = dict[str, Element]  # by tag


class Look(NamedTuple):
    """How a run of text looks."""

    label: str  # HIDDEN, STRUCK or nothing, leaving aside what lies behind the text
    ink: Colour | None  # None is automatic, which Word makes stand out
    fill: Colour | None
    height: str  # "superscript", "subscript", "raised" or nothing
    font: str
    size: float
    bold: bool
    vanished: bool  # with its drawings, to which colour and size do nothing


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        self._default_styles = {
            style.get(W + "type"): name
            for name, style in self._styles.items()
            if is_on(style.get(W + "default"))
        }
        self._defaults = _merged([child(root, "docDefaults", "rPrDefault", "rPr")])
        self._lineages: dict[str | None, list[Element]] = {}
        self._properties: dict[object, Properties] = {}
        self._looks: dict[object, Look] = {}

    def of_paragraph(self, paragraph: Element) -> str:
        """The name of the paragraph's style."""
        return (
            value(paragraph, "pPr", "pStyle") or self._default_styles.get("paragraph") or "Normal"
        )

    def lineage(self, name: str | None) -> list[Element]:
        """A style and those it is based on."""
        if name not in self._lineages:
            styles = self._lineages[name] = []
            style = self._styles.get(name) if name else None
            while style is not None and style not in styles:
                styles.append(style)
                style = self._styles.get(value(style, "basedOn"))
        return self._lineages[name]

    def _inherited(self, name: str | None, *path: str) -> Properties:
        if (name, path) not in self._properties:
            groups = (child(style, *path) for style in reversed(self.lineage(name)))
            self._properties[name, path] = _merged(groups)
        return self._properties[name, path]

    def settings(self, paragraph: Element, style: str) -> Properties:
        """The paragraph's properties, laid over those of its style."""
        return self._inherited(style, "pPr") | _merged([child(paragraph, "pPr")])

    def numbering(self, paragraph: Element, style: str) -> tuple[str | None, str | None]:
        """The paragraph's list and its depth there, each of which is inherited by itself."""
        rule = self._inherited(style, "pPr", "numPr") | _merged([child(paragraph, "pPr", "numPr")])
        return value(rule.get(W + "numId")), value(rule.get(W + "ilvl"))

    def level(self, settings: Properties, style: str) -> int:
        """The level of a paragraph with these properties: from 1 for a heading, else 0."""
        if outline := value(settings.get(W + "outlineLvl")):
            return (integer(outline, BODY_LEVEL) + 1) % (BODY_LEVEL + 1)  # the body's gives 0
        names = (_HEADING.fullmatch(value(s, "name") or "") for s in self.lineage(style))
        return next((int(match[1]) for match in names if match), 0)

    def look(self, direct: Element, style: str, table: tuple[Element, ...]) -> Look:
        """How a run looks that has the `direct` properties, in a paragraph of this style.

        `table` holds the properties that a table's style gives its cell.
        """
        key = style, table, None if direct is None else _fingerprint(direct)
        if (look := self._looks.get(key)) is None:
            run_style = self._inherited(value(direct, "rStyle"), "rPr")
            styles = _merged(table), self._inherited(style, "rPr"), run_style
            look = self._looks[key] = _Formatting(self._defaults, styles, _merged([direct])).look()
        return look


def _fingerprint(properties: Element) -> object:
    return tuple([(element.tag, *element.items()) for element in properties.iter()])


def _merged(groups: Iterable[Element]) -> Properties:
    """The properties in these groups. A later one replaces an earlier."""
    return {element.tag: element for group in groups if group is not None for element in group}


class _Formatting:
    """A run's properties: the file's defaults, its styles over those, its direct ones on top."""

    def __init__(
        self, defaults: Properties, styles: Sequence[Properties], direct: Properties
    ) -> None:
        self._defaults, self._styles, self._direct = defaults, styles, direct
        layers = defaults, *styles, direct
        self._all = {tag: found for layer in layers for tag, found in layer.items()}

    def look(self) -> Look:
        size = points(self._value("sz"), HALF_POINTS) or DEFAULT_SIZE
        ink = colour_of(self._all.get(W + "color"))
        highlight = colour_of(self._all.get(W + "highlight"))
        fill = highlight or shading(self._all.get(W + "shd"))
        label = HIDDEN if self._is_hidden(size, ink, highlight) else self._struck_label()
        bold, vanished = self._toggle("b"), self._toggle("vanish")
        return Look(label, ink, fill, self._height(), self._font(), size, bold, vanished)

    def _value(self, name: str) -> str | None:
        return value(self._all.get(W + name))

    def _toggle(self, name: str) -> bool:
        """Whether a toggle, such as bold, is on. Two styles that both set it undo each other."""
        tag = W + name
        if tag in self._direct:
            return is_on(value(self._direct[tag]))
        setting = [style for style in self._styles if is_on(value(style.get(tag)))]
        return is_on(value(self._defaults.get(tag))) or len(setting) % 2 == 1

    def _is_hidden(self, size: float, ink: Colour | None, highlight: Colour | None) -> bool:
        """Whether the text cannot be seen, whatever lies behind it."""
        if self._toggle("vanish") or self._is_tiny(size) or self._is_unpainted():
            return True
        return highlight is not None and alike(ink or BLACK, highlight)

    def _is_tiny(self, size: float) -> bool:
        """Whether the type is too small, or squeezed too narrow, to be read."""
        width = integer((self._value("w") or "").rstrip("%"), 100)
        return size * min(width / LEGIBLE_WIDTH, 1) < TINY

    def _is_unpainted(self) -> bool:
        """Whether the letters have neither a fill nor an outline."""
        paint = self._all.get(W14 + "textFill")
        unfilled = paint is not None and paint.find(W14 + "noFill") is not None
        return unfilled and W14 + "textOutline" not in self._all

    def _struck_label(self) -> str:
        return STRUCK if self._toggle("strike") or is_on(self._value("dstrike")) else ""

    def _height(self) -> str:
        if (stated := self._value("vertAlign")) and stated != "baseline":
            return stated
        return "raised" if (points(self._value("position"), HALF_POINTS) or 0) >= LIFT else ""

    def _font(self) -> str:
        fonts = self._all.get(W + "rFonts", {})
        return str(fonts.get(W + "ascii") or fonts.get(W + "hAnsi") or "").lower()
