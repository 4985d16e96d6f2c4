"""Turns a value that a model plausibly sends into the type that is meant, or says what is wrong.

Clients send 3, 3.0 or "3" for a count, one name for a list of names, and JSON inside a string.
Each function takes the `raw` value and `what` to call it in a message, such as "lookup.on".
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from reader.errors import ReaderError
from reader.phrases import closest, quoted

_COUNT = re.compile(r"\s*([0-9]{1,15})(?:\.0)?\s*")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def as_text(raw: object, what: str) -> str:
    """A string. A number, a date or a path is written out: a column may well be called 2026."""
    if (text := _written_out(raw)) is None:
        raise wrong_shape(raw, what, "one string")
    return text


def as_count(raw: object, what: str) -> int:
    """A whole number that is not negative."""
    if not (digits := _COUNT.fullmatch(str(raw))):
        raise wrong_shape(raw, what, "a whole number, 0 or more")
    return int(digits[1])


def as_flag(raw: object, what: str) -> bool:
    """True or false, also as a word or as 1 or 0. A flag that is absent or empty is false."""
    if (flag := _FLAGS.get(str(raw or False).strip().lower())) is None:
        raise wrong_shape(raw, what, "false or true")
    return flag


def as_choice(raw: object, what: str, choices: Sequence[str]) -> str:
    """One of `choices`, in any letter case. If `raw` is absent or empty, it is the first."""
    choice = str(raw or choices[0]).strip().lower()
    if choice not in choices:
        raise wrong_shape(raw, what, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return choice


def as_list(raw: object) -> list[object]:
    """A list of any items. A single item stands for a list of one, and None for an empty list."""
    if raw is None:
        return []
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def as_names(raw: object, what: str) -> list[str]:
    """A list of strings, from one name or several."""
    names = []
    for item in as_list(raw):
        if (name := _written_out(item)) is None:
            raise wrong_shape(raw, what, "a name or a list of names")
        names.append(name)
    return names


def as_mapping(raw: object, what: str) -> dict[str, str]:
    """An object from names to strings, like `read_as`. It may come as JSON inside a string."""
    pairs = parse_embedded_json(raw)
    if isinstance(pairs, Mapping):
        with suppress(ReaderError):
            return {as_text(key, what): as_text(value, what) for key, value in pairs.items()}
    raise wrong_shape(pairs, what, 'an object like {"Date": "mdy"}')


def as_object(raw: object, keys: Sequence[str], what: str, example: str) -> Mapping[str, object]:
    """An object that has none but these keys."""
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


def parse_json(text: str, what: str, advice: str = "") -> Any:
    """The value of text that must be JSON. `advice` ends the message if it is not."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ReaderError(f"{what} is not valid JSON ({error}). {advice}".strip()) from None


def parse_embedded_json(raw: object) -> Any:
    """The list or object that a string holds as JSON. Any other value comes back as it is."""
    if isinstance(raw, str) and raw.lstrip().startswith(("[", "{")):
        with suppress(ReaderError):
            return parse_json(raw, "")
    return raw


def wrong_shape(raw: object, what: str, expected: str) -> ReaderError:
    """The error for a value that cannot be read as what was expected."""
    return ReaderError(f"{what} must be {expected}, not {quoted(raw)}.")


def _written_out(raw: object) -> str | None:
    """A single value as text; None for a flag, a list or an object."""
    if isinstance(raw, os.PathLike):
        return os.fsdecode(raw)
    if isinstance(raw, float) and raw.is_integer():
        return str(int(raw))
    if isinstance(raw, bool) or not isinstance(raw, str | int | float | date):
        return None
    return str(raw)
