"""From the words of a command line to a tool's arguments and its roots."""

import json
import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from reader.cli.parser import COMMANDS
from reader.coercion import parse_json
from reader.errors import ReaderError
from reader.paging.queries import ID_LENGTH, Queries
from reader.paging.spills import result_of_spill
from reader.phrases import clip
from reader.tools.catalog import TOOLS, Argument
from reader.workspace.state import State

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")


def arguments_from(options: Namespace) -> dict[str, Any]:
    tool, _, bare = COMMANDS[options.command]
    arguments = {
        argument.name: _value(argument, value)
        for argument in TOOLS[tool].arguments
        if argument.name not in ("max_tokens", "format")
        and (value := getattr(options, argument.name, None)) not in (None, False)
    }
    names, words = [name for name in bare if name not in arguments], list(options.words)
    if names == ["file", "query"]:
        if len(words) == 1:
            names = ["query"]
        elif len(words) == 2 and os.path.lexists(words[1]) and not os.path.lexists(words[0]):
            words.reverse()
    if len(words) > len(names):
        raise ReaderError(
            f'"{clip(words[-1])}" is one word too many for `{options.command} '
            f"{' '.join(bare).upper()}`. Put a glob, or text with spaces, in quotes."
        )
    return arguments | dict(zip(names, words, strict=False))


def roots_for(options: Namespace, arguments: dict[str, Any], state: State) -> list[Path]:
    """Without --root, a person reads any file they name: the roots are the current folder or the
    file's own, or those of the earlier call that a cursor or a result comes from. Paths in
    `arguments` are made absolute where the root is not the current folder."""
    if options.root:
        return [Path(root) for root in options.root]
    roots: list[Path] = []
    lookups = arguments.get("lookup")
    inner = [*(lookups if isinstance(lookups, list) else [lookups])]
    inner += [*arguments.get("tables", ()), *arguments.get("quotes", ())]
    named = [
        (holder, key)
        for holder in (arguments, *inner)
        for key in ("file", "other", "cursor", "pattern")
        if isinstance(holder, dict) and holder.get(key)
    ]
    for holder, key in named:
        name = str(holder[key])
        result = result_of_spill(name) or name.removeprefix("result:")[:ID_LENGTH]
        if query := Queries(state).find(result, ""):
            roots += filter(Path.is_dir, map(Path, query.roots))
        elif key != "cursor":
            path = Path(os.path.realpath(Path(name).expanduser()))
            folder = next(folder for folder in (path, *path.parents) if os.path.isdir(folder))  # noqa: PTH112 - never raises
            if lookups and holder is not arguments and not os.path.lexists(path):
                continue  # beside the first file, perhaps
            inside = path.is_relative_to(Path.cwd())
            roots.append(Path.cwd() if inside else folder)
            if not inside or len(set(roots)) > 1:
                holder[key] = str(path)
    return roots or [Path.cwd()]


def _value(argument: Argument, given: Any) -> Any:
    if argument.shape == "objects":
        return [item for words in given for item in _objects(argument.name, words)]
    if argument.shape == "object":
        return _json(argument.name, given)
    if argument.shape == "sheets":
        return given if len(given) > 1 else given[0]
    if argument.shape == "names" and argument.name not in ("wordings", "sections"):
        return [name for text in given for name in _names(argument.name, text)]
    if argument.shape == "mapping":
        return {key: value for text in given for key, value in _pairs(argument.name, text).items()}
    return given


def _objects(flag: str, words: list[str]) -> list[Any]:
    if len(words) == 1:
        parsed = _json(flag, words[0])
        return parsed if isinstance(parsed, list) else [parsed]
    if keys := {"tables": ("name", "file", "sheet"), "quotes": ("file", "quote")}.get(flag):
        if len(words) > len(keys):
            raise ReaderError(f"--{flag} takes {' '.join(keys).upper()}. Put text in quotes.")
        return [dict(zip(keys, words, strict=False))]
    name, op, *values = words
    if flag == "compute":
        numbers = [
            json.loads(v) if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", v) else v for v in values
        ]
        return [{"name": name, "op": op, "of": numbers}]
    value = {"value": values if len(values) > 1 else values[0]} if values else {}
    return [{"column": name, "op": op, **value}]


def _names(flag: str, text: str) -> list[Any]:
    if text.startswith('["'):
        return list(_json(flag, text))
    return [name.strip() for name in _COMMA_OUTSIDE_BRACKETS.split(text)]


def _pairs(flag: str, text: str) -> dict[str, Any]:
    if text.startswith("{"):
        return dict(_json(flag, text))
    column, _, reading = text.rpartition("=")
    if not column:
        raise ReaderError(f'--read-as is like Date=mdy, not "{clip(text)}".')
    return {column: reading}


def _json(flag: str, text: str) -> Any:
    advice = "Or give separate words: --where Stock eq 0." if flag == "where" else ""
    return parse_json(text, f"--{flag.replace('_', '-')}", advice)
