"""The CSS properties of a page's elements.

Selectors of tags, classes and ids are followed, also within each other. Those of a state or an
attribute are not, nor rules for print or for some widths of screen.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.formats.word.markup import Element

_COMMENT = re.compile(r"<!--|-->|/\*.*?(?:\*/|\Z)", re.DOTALL)
_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")  # what stands before each brace
_ON_ANY_SCREEN = re.compile(r"(?i)@layer.*|(@media\s+)?([^(]*\b(screen|all)\b[^(]*)?")
_NAME = re.compile(r"[.#]?[\w-]+")
_STEP = re.compile(r"(>?)\s*([^\s>]+)")
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>-]+")


class _Step(NamedTuple):
    """One element in a selector."""

    names: frozenset[str]  # it must have them all, as `_names_of` gives them
    is_child: bool  # of the step before it; otherwise it lies anywhere inside that


class _Rule(NamedTuple):
    rank: tuple[int, ...]  # of two rules the higher wins: by ids, classes, tags, then place
    steps: Sequence[_Step]
    declarations: str


class StyleSheets:
    """The rules in a page's `style` elements."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)  # by a name of their last step
        sheets = (s.text or "" for s in root.iter("style") if _is_for_screens(s.get("media", "")))
        for place, (selector, declarations) in enumerate(_rules_in("".join(sheets))):
            if steps := _steps_of(selector):
                names = [name for step in steps for name in step.names]
                rank = (selector.count("#"), selector.count("."), len(names), place)
                self._rules[min(steps[-1].names)].append(_Rule(rank, steps, declarations))

    def declarations(self, element: Element) -> str:
        """All that is declared for the element, the weakest first and its own `style` last."""
        rules = [rule for name in _names_of(element) for rule in self._rules.get(name, ())]
        met = sorted(rule for rule in rules if _matches(element, rule.steps))
        return ";".join([*(rule.declarations for rule in met), element.get("style", "")])


def properties(declarations: str) -> dict[str, str]:
    """The value that wins for each property."""
    ranked = sorted(declarations.lower().split(";"), key=lambda one: "!important" in one)
    pairs = (one.replace("!important", "").partition(":") for one in ranked)
    return {name.strip(): value.strip() for name, _, value in pairs}


def _is_for_screens(condition: str) -> bool:
    return bool(_ON_ANY_SCREEN.fullmatch(condition))


def _rules_in(sheet: str) -> Iterator[tuple[str, str]]:
    """Each selector with its declarations."""
    heads: list[str] = []  # of the open blocks
    for text, brace in _PIECE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            heads.append(text.rpartition(";")[2].strip())
        elif heads:
            selectors = heads.pop()
            if all(map(_is_for_screens, heads)):
                yield from ((selector, text) for selector in selectors.split(","))


def _steps_of(selector: str) -> list[_Step]:
    """The selector's steps; none if it is of a kind that is not followed."""
    if not _PLAIN_SELECTOR.fullmatch(selector):
        return []
    steps = []
    for sign, written in _STEP.findall(selector):
        names = (name if name[0] in ".#" else name.lower() for name in _NAME.findall(written))
        steps.append(_Step(frozenset(names), bool(sign)))
    return steps if all(step.names for step in steps) else []


def _names_of(element: Element) -> set[str]:
    classes = (f".{name}" for name in element.get("class", "").split())
    return {element.tag, f"#{element.get('id', '')}", *classes}


def _matches(element: Element, steps: Sequence[_Step]) -> bool:
    """Whether the element is the last step, and lies in the others. The nearest fit counts."""
    if not steps[-1].names <= _names_of(element):
        return False
    holders = element.iterancestors()
    for inner, outer in zip(steps[:0:-1], steps[-2::-1], strict=True):
        for holder in holders:
            if outer.names <= _names_of(holder):
                break
            if inner.is_child:
                return False
        else:
            return False
    return True
