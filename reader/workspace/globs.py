"""Globs, whatever their case and accents. They are matched a part at a time, as a walk goes."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from reader.language.folding import fold


def is_glob(name: str) -> bool:
    return any(mark in name for mark in "*?[")


def glob_parts(pattern: str) -> tuple[str, ...]:
    """A glob's folded parts, without a repeated `**`. The last part matches files."""
    parts: list[str] = []
    for part in pattern.replace("\\", "/").split("/"):
        if part not in ("", ".") and [part, *parts[-1:]] != ["**", "**"]:
            parts.append(fold(part))
    return (*parts, "*") if parts[-1:] in ([], ["**"]) else tuple(parts)


def matches(parts: Sequence[str], path: str) -> bool:
    """Whether a whole path, with forward slashes, matches the parts of a glob."""
    steps = {0}
    for name in path.split("/"):
        steps = advance(parts, past_empty_matches(parts, steps - {len(parts)}), name)
    return len(parts) in steps


def past_empty_matches(parts: Sequence[str], steps: set[int]) -> set[int]:
    """The steps, and those after each `**`, which may match nothing."""
    return steps | {step + 1 for step in steps if parts[step] == "**"}


def advance(parts: Sequence[str], steps: set[int], name: str) -> set[int]:
    """How many parts of the glob may have been used up once `name` is matched too."""
    hidden = name.startswith((".", "~$"))
    after = set()
    for step in steps:
        part = parts[step]
        if hidden and part[:1] != name[0]:
            continue
        if part == "**":
            after.add(step)
        elif part == "*" or fnmatchcase(fold(name), part):
            after.add(step + 1)
    return after
