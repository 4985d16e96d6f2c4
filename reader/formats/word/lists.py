"""The numbers that Word puts before paragraphs, which the file holds only as rules (17.9)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reader.formats.word.markup import Element, W, child, is_on, value, whole
from reader.formats.word.numerals import numeral
from reader.formats.word.symbols import bullet


class Level(NamedTuple):
    start: int
    form: str
    pattern: str  # like "Article %1.%2", or a bullet
    legal: bool  # outer levels show in figures, whatever their own form
    style: str | None
    restart: int  # it starts again after this many of the outermost levels; 0 is never
    language: str | None


class Lists:
    counts_skipped = True  # after "1." and "(a)" comes "1.2", as if "1.1" had stood between

    def __init__(self, numbering: Element) -> None:
        self._levels: dict[str, dict[int, Level]] = {}
        self._shared: dict[str, str | None] = {}  # lists of one definition count together
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[object, dict[int, int]] = {}
        definitions = {d.get(W + "abstractNumId"): d for d in numbering.iter(W + "abstractNum")}
        by_style = {value(d, "styleLink"): key for key, d in definitions.items()}
        for entry in numbering.iter(W + "num"):
            name, key = entry.get(W + "numId"), value(entry, "abstractNumId")
            if link := value(definitions.get(key), "numStyleLink"):
                key = by_style.get(link)
            if key not in definitions:
                continue
            self._shared[name] = key
            starts = self._restarts[name] = {
                _depth(override): whole(start)
                for override in entry.iter(W + "lvlOverride")
                if (start := value(override, "startOverride"))
            }
            self._levels[name] = {
                _depth(level): self.read_level(level, starts.get(_depth(level)))
                for level in (*definitions[key].iter(W + "lvl"), *entry.iter(W + "lvl"))
            }

    def read_level(self, level: Element, start: int | None) -> Level:
        """`start` overrides the level's own."""
        # A newer form comes first, and then a stand-in for older programs.
        rule: Element = next(level.iter(W + "numFmt"), {})
        form, pattern = rule.get(W + "format") or rule.get(W + "val"), value(level, "lvlText") or ""
        if form == "bullet":
            fonts = child(level, "rPr", "rFonts")
            pattern = bullet(pattern, "" if fonts is None else fonts.get(W + "ascii", ""))
        return Level(
            whole(value(level, "start")) if start is None else start,
            form or "decimal",
            pattern[:80],
            is_on(value(level, "isLgl")),
            value(level, "pStyle"),
            whole(value(level, "lvlRestart"), 9),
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
        """Each `story` counts on its own: the main text, the notes, a header."""
        levels = self._levels.get(name or "")
        if not name or not levels:
            return ""
        linked = (at for s in styles for at, level in levels.items() if s and level.style == s)
        at = whole(depth) if depth else next(linked, 0)
        if (level := levels.get(at)) is None:
            return ""
        counts = self._counts.setdefault((story, self._shared[name]), {})
        counts[at] = self._restarts[name].pop(at, counts.get(at, level.start - 1) + 1)
        for deeper in [other for other in counts if other > at]:
            if deeper not in levels or at < levels[deeper].restart:
                del counts[deeper]
        for above in (n for n in levels if n < at and self.counts_skipped):
            counts.setdefault(above, levels[above].start)

        def written(match: re.Match[str]) -> str:
            outer = levels.get(int(match[1]) - 1, level)
            count = counts.setdefault(int(match[1]) - 1, outer.start)
            in_figures = level.legal and outer.form != "decimalZero"
            return numeral(count, "" if in_figures else outer.form, outer.language or language)

        return re.sub(r"%([1-9])", written, level.pattern).strip()


def _depth(element: Element) -> int:
    return whole(element.get(W + "ilvl"))
