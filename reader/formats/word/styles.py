"""How text looks once defaults, styles and its own properties are laid over each other (17.7)."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reader.formats.word.colours import BLACK, Colour, alike, colour_of, shading
from reader.formats.word.markup import W14, Element, W, child, is_on, points, value, whole
from reader.pages.markers import HIDDEN, STRUCK

TINY = 4  # points; smaller type cannot be read

_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)
_TOGGLES = (W + "b", W + "vanish", W + "strike")  # two styles that both set one undo each other

Properties = dict[str, Element]  # by tag


class Look(NamedTuple):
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
        self._usual = {
            style.get(W + "type"): name
            for name, style in self._styles.items()
            if is_on(style.get(W + "default"))
        }
        self._defaults = _merged([child(root, "docDefaults", "rPrDefault", "rPr")])
        self._lineages: dict[str | None, list[Element]] = {}
        self._properties: dict[object, Properties] = {}
        self._looks: dict[object, Look] = {}

    def of_paragraph(self, paragraph: Element) -> str:
        return value(paragraph, "pPr", "pStyle") or self._usual.get("paragraph") or "Normal"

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
        return self._inherited(style, "pPr") | _merged([child(paragraph, "pPr")])

    def numbering(self, paragraph: Element, style: str) -> tuple[str | None, str | None]:
        """Its list and its depth there, each of which is inherited on its own."""
        rule = self._inherited(style, "pPr", "numPr") | _merged([child(paragraph, "pPr", "numPr")])
        return value(rule.get(W + "numId")), value(rule.get(W + "ilvl"))

    def level(self, settings: Properties, style: str) -> int:
        """Above 0 for a heading."""
        if outline := value(settings.get(W + "outlineLvl")):
            return (whole(outline, 9) + 1) % 10
        names = (_HEADING.fullmatch(value(s, "name") or "") for s in self.lineage(style))
        return next((int(match[1]) for match in names if match), 0)

    def look(self, own: Element, style: str, table: tuple[Element, ...]) -> Look:
        """`own` holds a run's properties, and `table` those that a table's style gives its cell."""
        key = style, table, None if own is None else _fingerprint(own)
        if (look := self._looks.get(key)) is None:
            run_style = self._inherited(value(own, "rStyle"), "rPr")
            layers = _merged(table), self._inherited(style, "rPr"), run_style
            look = self._looks[key] = _look(self._defaults, layers, _merged([own]))
        return look


def _fingerprint(properties: Element) -> object:
    return tuple([(element.tag, *element.items()) for element in properties.iter()])


def _merged(groups: Iterable[Element]) -> Properties:
    return {element.tag: element for group in groups if group is not None for element in group}


def _look(defaults: Properties, styles: Sequence[Properties], own: Properties) -> Look:
    merged = {tag: found for layer in (defaults, *styles, own) for tag, found in layer.items()}

    def of(name: str) -> str | None:
        return value(merged.get(W + name))

    bold, vanished, struck = (
        is_on(value(own[tag]))
        if tag in own
        else is_on(value(defaults.get(tag))) or sum(is_on(value(s.get(tag))) for s in styles) % 2
        for tag in _TOGGLES
    )
    size = points(of("sz"), 2) or 11
    narrowed = min(whole((of("w") or "").rstrip("%"), 100) / 50, 1)  # half as wide is still legible
    ink, highlight = colour_of(merged.get(W + "color")), colour_of(merged.get(W + "highlight"))
    paint = merged.get(W14 + "textFill")
    unpainted = paint is not None and paint.find(W14 + "noFill") is not None
    hidden = (
        vanished
        or size * narrowed < TINY
        or (unpainted and W14 + "textOutline" not in merged)
        or (highlight and alike(ink or BLACK, highlight))
    )
    lifted = (points(of("position"), 2) or 0) >= 2
    fonts = merged.get(W + "rFonts", {})
    return Look(
        HIDDEN if hidden else STRUCK if struck or is_on(of("dstrike")) else "",
        ink,
        highlight or shading(merged.get(W + "shd")),
        (of("vertAlign") or "").replace("baseline", "") or ("raised" if lifted else ""),
        (fonts.get(W + "ascii") or fonts.get(W + "hAnsi") or "").lower(),
        size,
        bool(bold),
        bool(vanished),
    )
