"""The numbers that Word puts before paragraphs, which the file holds only as rules (17.9)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reader.formats.word.markup import Element, W, child, integer, is_on, value
from reader.formats.word.numerals import numeral
from reader.formats.word.symbols import bullet

LEVELS = 9  # that a list can have
LONGEST_PATTERN = 80  # characters

_PLACEHOLDER = re.compile(r"%([1-9])")  # for the count of that level


class ListLevel(NamedTuple):
    start: int
    form: str
    pattern: str  # like "Article %1.%2", or a bullet
    legal: bool  # outer levels show in figures, whatever their own form
    style: str | None
    restart: int  # it starts again after this many of the outermost levels; 0 is never
    language: str | None


class Lists:
    """A file's lists, and how far each has counted. A list's levels are known by their depth."""

    def __init__(self, numbering: Element) -> None:
        self._levels: dict[str, dict[int, ListLevel]] = {}
        self._shared: dict[str, str | None] = {}  # lists of one definition count together
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[object, dict[int, int]] = {}
        definitions = {d.get(W + "abstractNumId"): d for d in numbering.iter(W + "abstractNum")}
        by_style = {value(d, "styleLink"): key for key, d in definitions.items()}
        for use in numbering.iter(W + "num"):
            key = value(use, "abstractNumId")
            if link := value(definitions.get(key), "numStyleLink"):
                key = by_style.get(link)
            if key in definitions:
                self._add_list(use, key, definitions[key])

    def _add_list(self, use: Element, key: str | None, definition: Element) -> None:
        """Adds a list: the levels of its definition, and over those the ones that it changes."""
        name = use.get(W + "numId")
        self._shared[name] = key
        starts = self._restarts[name] = {
            _depth(override): integer(start)
            for override in use.iter(W + "lvlOverride")
            if (start := value(override, "startOverride"))
        }
        self._levels[name] = {
            _depth(level): self.read_level(level, starts.get(_depth(level)))
            for level in (*definition.iter(W + "lvl"), *use.iter(W + "lvl"))
        }

    def read_level(self, level: Element, start: int | None) -> ListLevel:
        """One level's rules. A `start` that is given replaces the one that the level states."""
        # A newer form comes first, and then a stand-in for older programs.
        rule: Element = next(level.iter(W + "numFmt"), {})
        form, pattern = rule.get(W + "format") or rule.get(W + "val"), value(level, "lvlText") or ""
        if form == "bullet":
            fonts = child(level, "rPr", "rFonts")
            pattern = bullet(pattern, "" if fonts is None else fonts.get(W + "ascii", ""))
        return ListLevel(
            integer(value(level, "start")) if start is None else start,
            form or "decimal",
            pattern[:LONGEST_PATTERN],
            is_on(value(level, "isLgl")),
            value(level, "pStyle"),
            integer(value(level, "lvlRestart"), LEVELS),
            value(level, "rPr", "lang"),
        )

    def next_number(
        self,
        name: str | None,
        depth: str | None,
        styles: Sequence[str | None],
        language: str = "",
        story: object = None,
    ) -> str:
        """Counts a paragraph of the list with this name, and gives its number as Word writes it.

        If it states no `depth`, its `styles` tell it. Each `story` counts by itself: the main text,
        the notes, a header.
        """
        if not name or not (levels := self._levels.get(name)):
            return ""
        at = integer(depth) if depth else _depth_of_style(levels, styles)
        if at not in levels:
            return ""
        counts = self._counts.setdefault((story, self._shared[name]), {})
        counts[at] = self._restarts[name].pop(at, counts.get(at, levels[at].start - 1) + 1)
        _restart_deeper(counts, levels, at)
        self.count_skipped(counts, levels, at)
        return _written(counts, levels, at, language)

    def count_skipped(self, counts: dict[int, int], levels: dict[int, ListLevel], at: int) -> None:
        """Starts the outer levels that had no paragraph: after "1." and "(a)" comes "1.2"."""
        for depth, level in levels.items():
            if depth < at:
                counts.setdefault(depth, level.start)


def _depth_of_style(levels: dict[int, ListLevel], styles: Sequence[str | None]) -> int:
    """The depth of the level that is linked to the first of these styles; else the outermost."""
    for style in filter(None, styles):
        for depth, level in levels.items():
            if level.style == style:
                return depth
    return 0


def _restart_deeper(counts: dict[int, int], levels: dict[int, ListLevel], at: int) -> None:
    """Forgets the counts of the levels that start again after a paragraph at this depth."""
    for deeper in [depth for depth in counts if depth > at]:
        if deeper not in levels or at < levels[deeper].restart:
            del counts[deeper]


def _written(counts: dict[int, int], levels: dict[int, ListLevel], at: int, language: str) -> str:
    """The pattern of the level at this depth, with the counts filled in."""
    level = levels[at]

    def filled(placeholder: re.Match[str]) -> str:
        depth = int(placeholder[1]) - 1
        outer = levels.get(depth, level)
        count = counts.setdefault(depth, outer.start)
        in_figures = level.legal and outer.form != "decimalZero"
        return numeral(count, "" if in_figures else outer.form, outer.language or language)

    return _PLACEHOLDER.sub(filled, level.pattern).strip()


def _depth(element: Element) -> int:
    return integer(element.get(W + "ilvl"))
