"""The numbers that Word puts before paragraphs, which the file holds only as rules."""

import re
from typing import Any, NamedTuple

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)


def value(element: Any, *path: str) -> str | None:
    """The `val` of the descendant at this path."""
    found = None if element is None else element.find("/".join(W + step for step in path))
    return None if found is None else str(found.get(W + "val", "true"))


class _Level(NamedTuple):
    start: int
    form: str
    pattern: str  # like "Article %1.%2"
    legal: bool  # outer levels show in figures, whatever their own form
    style: str | None


class Lists:
    def __init__(self, numbering: Any) -> None:
        self._levels: dict[str, dict[int, _Level]] = {}
        self._shared: dict[str, str | None] = {}  # lists of one definition count together
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        if numbering is None:
            return
        definitions = {d.get(W + "abstractNumId"): d for d in numbering.iter(W + "abstractNum")}
        by_style = {value(d, "styleLink"): key for key, d in definitions.items()}
        for entry in numbering.iter(W + "num"):
            name, key = entry.get(W + "numId"), value(entry, "abstractNumId")
            if link := value(definitions.get(key), "numStyleLink"):
                key = by_style.get(link)
            if key not in definitions:
                continue
            self._shared[name] = key
            self._levels[name] = {
                int(level.get(W + "ilvl", 0)): _read_level(level)
                for level in (*definitions[key].iter(W + "lvl"), *entry.iter(W + "lvl"))
            }
            self._restarts[name] = {
                int(override.get(W + "ilvl", 0)): int(start)
                for override in entry.iter(W + "lvlOverride")
                if (start := value(override, "startOverride"))
            }

    def next_number(self, name: str | None, depth: str | None, style: str | None) -> str:
        levels = self._levels.get(name or "")
        if not name or not levels:
            return ""
        linked = (at for at, level in levels.items() if style and level.style == style)
        at = int(depth) if depth else next(linked, 0)
        if (level := levels.get(at)) is None:
            return ""
        counts = self._counts.setdefault(self._shared[name], {})
        counts[at] = self._restarts[name].pop(at, counts.get(at, level.start - 1) + 1)
        for deeper in [other for other in counts if other > at]:
            del counts[deeper]
        if level.form == "bullet":
            return "•"

        def written(match: re.Match[str]) -> str:
            outer = levels.get(int(match[1]) - 1, level)
            count = counts.setdefault(int(match[1]) - 1, outer.start)
            return _write(count, "decimal" if level.legal else outer.form)

        return re.sub(r"%([1-9])", written, level.pattern).strip()


def _read_level(level: Any) -> _Level:
    return _Level(
        int(value(level, "start") or 1),
        value(level, "numFmt") or "decimal",
        (value(level, "lvlText") or "")[:80],
        value(level, "isLgl") in ("true", "1"),
        value(level, "pStyle"),
    )


def _write(count: int, form: str) -> str:
    text = str(count)
    if form == "none":
        return ""
    if form == "decimalZero":
        return text.zfill(2)
    if form.endswith("Letter") and 0 < count < 800:
        text = chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
    elif form.endswith("Roman") and 0 < count < 4000:
        text = ""
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
    return text.lower() if form.startswith("lower") else text
