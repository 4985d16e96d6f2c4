"""Turns what a model plausibly sends into what an operation expects, or says what is wrong."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from reader.errors import ReaderError
from reader.phrases import clip, closest
from reader.tools.catalog import Argument, Shape, Tool

MAX_ARGUMENT_BYTES = 1_000_000  # all arguments of one call, as JSON
MAX_NESTING = 40


def read_arguments(tool: Tool, given: Mapping[str, Any]) -> dict[str, Any]:
    """Null stands for an absent argument. What comes out is plain JSON, fit to be stored."""
    known = {argument.name: argument for argument in tool.arguments}
    for name in given:
        if name not in known:
            near = closest(name, known, 1)
            raise ReaderError(
                f'{tool.name} has no argument "{clip(name)}".'
                + (f' Did you mean "{near[0]}"?' if near else "")
                + f" It takes: {', '.join(known)}."
            )
    arguments = {}
    for name, argument in known.items():
        value = given.get(name)
        if value is not None and (argument.required or value not in ("", [], {})):
            arguments[name] = _read(argument, value)
        elif argument.required:
            raise ReaderError(f"{tool.name} needs `{name}`. It takes: {', '.join(known)}.")
    written = json.dumps(arguments, default=str, ensure_ascii=False).encode(errors="replace")
    if len(written) > MAX_ARGUMENT_BYTES:
        raise ReaderError(
            f"The arguments are over the limit of {MAX_ARGUMENT_BYTES:,} bytes. Send less; to "
            "match a long list of values, put it in a file and use lookup."
        )
    plain: dict[str, Any] = json.loads(written)
    return plain


def _read(argument: Argument, value: Any) -> Any:
    read, expected = _READERS[argument.shape]
    if isinstance(value, str) and argument.shape not in ("text", "integer", "flag"):
        value = _embedded_json(value)
    if _nesting(value) > MAX_NESTING:
        raise ReaderError(f"`{argument.name}` is nested too deeply. Flatten its conditions.")
    if argument.name == "pages" and isinstance(value, list | tuple | range):
        value = ",".join(map(str, value))
    with suppress(TypeError, ValueError):
        return read(value)
    hint = f" ({argument.help})" if argument.help else ""
    raise ReaderError(f"`{argument.name}` must be {expected}{hint}, not {clip(repr(value))}.")


def _embedded_json(text: str) -> Any:
    if text.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def _nesting(value: Any) -> int:
    depth, level = 0, [value]
    while level and depth <= MAX_NESTING:
        depth += 1
        boxes = (box for box in level if isinstance(box, Mapping | list | tuple))
        level = [x for box in boxes for x in (box.values() if isinstance(box, Mapping) else box)]
    return depth


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise TypeError
    return str(value)


def _integer(value: Any) -> int:
    if not re.fullmatch("[0-9]{1,15}", digits := _text(value).strip()):
        raise ValueError
    return int(digits)


def _flag(value: Any) -> bool:
    return bool(("false", "true", "0", "1").index(str(value).lower()) % 2)


def _names(value: Any) -> list[str]:
    return [_text(name) for name in (value if isinstance(value, list | tuple) else [value])]


def _sheets(value: Any) -> str | list[str]:
    return _names(value) if isinstance(value, list | tuple) else _text(value)


def _mapping(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise TypeError
    return {_text(key): _text(item) for key, item in value.items()}


def _objects(value: Any) -> list[dict[str, Any]]:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, Mapping) for item in items):
        raise TypeError
    return [dict(item) for item in items]


def _object(value: Any) -> dict[str, Any] | list[dict[str, Any]]:
    return dict(value) if isinstance(value, Mapping) else _objects(value)


_READERS: dict[Shape, tuple[Callable[[Any], Any], str]] = {
    "text": (_text, "one string"),
    "integer": (_integer, "a whole number, 0 or more"),
    "flag": (_flag, "true or false"),
    "names": (_names, "a list of names"),
    "sheets": (_sheets, "a sheet's name or a list of names"),
    "mapping": (_mapping, 'an object like {"Date": "mdy"}'),
    "objects": (
        _objects,
        'a list of objects, never an expression; a condition is like {"column": "Stock", '
        '"op": "eq", "value": 0}',
    ),
    "object": (_object, "an object"),
}
