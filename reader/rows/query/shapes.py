"""Checks on the shape of a query's parts."""

from collections.abc import Mapping, Sequence

from reader.errors import ReaderError
from reader.phrases import closest, quoted


def checked(raw: object, keys: Sequence[str], what: str, example: str) -> Mapping[str, object]:
    """`raw` as an object that has none but these keys."""
    if not isinstance(raw, Mapping):
        raise ReaderError(f"{what} is an object like {example}, not {quoted(raw)}.")
    for key in raw:
        if key not in keys:
            alike = closest(str(key), keys, 1)
            guess = f' (did you mean "{alike[0]}"?)' if alike else ""
            raise ReaderError(
                f"{what} has no key {quoted(key)}{guess}. Its keys are {', '.join(keys)}, "
                f"as in {example}."
            )
    return raw


def as_list(raw: object) -> list[object]:
    if raw is None:
        return []
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def as_names(raw: object, what: str) -> list[str]:
    """One name or several. A column may well be called 2026."""
    names = as_list(raw)
    if not all(isinstance(name, str | int) for name in names):
        raise ReaderError(f"{what} is a name or a list of names, not {quoted(raw)}.")
    return [str(name) for name in names]
