"""Checks a call's arguments against the catalogue, and gives each the type that it declares."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from reader.coercion import (
    as_count,
    as_flag,
    as_list,
    as_mapping,
    as_names,
    as_text,
    parse_embedded_json,
    wrong_shape,
)
from reader.errors import ReaderError
from reader.phrases import clip, closest
from reader.tools.catalog import Argument, ArgumentShape, Tool

MAX_ARGUMENT_BYTES = 1_000_000  # all arguments of one call, as JSON
MAX_NESTING = 40  # levels of lists and objects in one argument

_SINGLE_VALUES = ("text", "integer", "flag")
_OBJECTS = (
    "a list of objects, never an expression; "
    'a condition is like {"column": "Stock", "op": "eq", "value": 0}'
)


def read_arguments(tool: Tool, given: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments as plain JSON, fit to be stored. Null stands for an absent argument."""
    names = [argument.name for argument in tool.arguments]
    _refuse_unknown(tool, names, given)
    arguments = {}
    for argument in tool.arguments:
        value = given.get(argument.name)
        if argument.required and value is None:
            raise ReaderError(f"{tool.name} needs `{argument.name}`. It takes: {', '.join(names)}.")
        if argument.required or value not in (None, "", [], {}):
            arguments[argument.name] = _read(argument, value)
    return _as_plain_json(arguments)


def _refuse_unknown(tool: Tool, names: list[str], given: Mapping[str, Any]) -> None:
    for name in given:
        if name not in names:
            alike = closest(name, names, 1)
            guess = f' Did you mean "{alike[0]}"?' if alike else ""
            raise ReaderError(
                f'{tool.name} has no argument "{clip(name)}".{guess} It takes: {", ".join(names)}.'
            )


def _as_plain_json(arguments: Mapping[str, Any]) -> dict[str, Any]:
    written = json.dumps(arguments, default=str, ensure_ascii=False).encode(errors="replace")
    if len(written) > MAX_ARGUMENT_BYTES:
        raise ReaderError(
            f"The arguments are over the limit of {MAX_ARGUMENT_BYTES:,} bytes. Send less; to "
            "match a long list of values, put it in a file and use lookup."
        )
    plain: dict[str, Any] = json.loads(written)
    return plain


def _read(argument: Argument, value: Any) -> Any:
    if argument.shape not in _SINGLE_VALUES:
        value = parse_embedded_json(value)
    if _is_nested_too_deeply(value):
        raise ReaderError(f"`{argument.name}` is nested too deeply. Flatten its conditions.")
    if argument.name == "pages" and isinstance(value, list | tuple | range):
        value = ",".join(map(str, value))
    what = f"`{argument.name}` ({argument.help})" if argument.help else f"`{argument.name}`"
    return _COERCIONS[argument.shape](value, what)


def _is_nested_too_deeply(value: Any) -> bool:
    """Whether the value passes MAX_NESTING. It is walked by levels: recursion could overflow."""
    level = [value]
    for _ in range(MAX_NESTING):
        level = [item for holder in level for item in _items_in(holder)]
        if not level:
            return False
    return True


def _items_in(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def _as_sheets(raw: object, what: str) -> str | list[str]:
    """One sheet's name, or a list of sheets to stack."""
    return as_names(raw, what) if isinstance(raw, list | tuple) else as_text(raw, what)


def _as_objects(raw: object, what: str, expected: str = _OBJECTS) -> list[dict[str, Any]]:
    objects = []
    for item in as_list(raw):
        if not isinstance(item, Mapping):
            raise wrong_shape(raw, what, expected)
        objects.append(dict(item))
    return objects


def _as_one_or_more_objects(raw: object, what: str) -> dict[str, Any] | list[dict[str, Any]]:
    return dict(raw) if isinstance(raw, Mapping) else _as_objects(raw, what, "an object")


_COERCIONS: dict[ArgumentShape, Callable[[object, str], Any]] = {
    "text": as_text,
    "integer": as_count,
    "flag": as_flag,
    "names": as_names,
    "sheets": _as_sheets,
    "mapping": as_mapping,
    "objects": _as_objects,
    "object": _as_one_or_more_objects,
}
