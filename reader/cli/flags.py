"""From the words of a command line to the service, a tool's arguments and its roots."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reader.cli.parser import COMMANDS
from reader.coercion import as_list, parse_json
from reader.errors import ReaderError
from reader.paging.queries import ID_LENGTH, Queries
from reader.paging.spills import result_of_spill
from reader.phrases import clip
from reader.tools.catalog import TOOLS, Argument
from reader.tools.service import Service
from reader.workspace.state import State
from reader.workspace.workspace import Workspace

_MAY_HOLD_COMMAS = ("wordings", "sections")  # so each use of the flag gives one name
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")


def service_from(options: Namespace) -> Service:
    """The service that the common flags describe."""
    workspace = Workspace(options.state_dir, options.quota_mb, options.max_query_seconds)
    return Service(workspace, options.max_tokens, options.max_bytes, options.encoding)


def arguments_from(options: Namespace) -> dict[str, Any]:
    """The tool's arguments: those given by flags, then the bare words."""
    command = COMMANDS[options.command]
    arguments = {
        argument.name: _value(argument, value)
        for argument in TOOLS[command.tool].arguments
        if argument.name not in ("max_tokens", "format")
        and (value := getattr(options, argument.name, None)) not in (None, False)
    }
    names = [name for name in command.bare if name not in arguments]
    words = options.words
    if len(words) > len(names):
        raise ReaderError(
            f'"{clip(words[-1])}" is one word too many for `{options.command} '
            f"{' '.join(command.bare).upper()}`. Put a glob, or text with spaces, in quotes."
        )
    if names == ["file", "query"] and "queries" not in arguments:
        names = _names_of_search_words(words)
    return arguments | dict(zip(names, words, strict=False))


def _names_of_search_words(words: list[str]) -> list[str]:
    """What the bare words of `search` are. A file may be left out, or come last as for grep."""
    if len(words) == 1:
        return ["query"]
    if len(words) == 2 and os.path.lexists(words[1]) and not os.path.lexists(words[0]):
        return ["query", "file"]
    return ["file", "query"]


def roots_for(options: Namespace, arguments: dict[str, Any], state: State) -> list[Path]:
    """The roots of a command. Without --root, a person reads any file that they name.

    The roots are then the current folder or the file's own, or those of the earlier call that a
    cursor or a result comes from. Paths in `arguments` are made absolute where the root is not
    the current folder.
    """
    if options.root:
        return [Path(root) for root in options.root]
    roots: list[Path] = []
    for holder, key in _file_arguments(arguments):
        name = str(holder[key])
        result = result_of_spill(name) or name.removeprefix("result:")[:ID_LENGTH]
        if query := Queries(state).find(result, ""):
            roots += filter(Path.is_dir, map(Path, query.roots))
        elif key != "cursor":
            path = Path(os.path.realpath(Path(name).expanduser()))
            in_lookup = holder is not arguments and arguments.get("lookup")
            if in_lookup and not os.path.lexists(path):
                continue  # it may lie beside the first file
            roots.append(_root_for(path))
            if not path.is_relative_to(Path.cwd()) or len(set(roots)) > 1:
                holder[key] = str(path)
    return roots or [Path.cwd()]


def _file_arguments(arguments: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each place in the arguments that names a file or a result, as its object and its key."""
    inner = (item for key in ("lookup", "tables", "quotes") for item in as_list(arguments.get(key)))
    for holder in (arguments, *inner):
        for key in ("file", "other", "cursor", "pattern"):
            if isinstance(holder, dict) and holder.get(key):
                yield holder, key


def _root_for(path: Path) -> Path:
    """The current folder if it holds the path, or else the nearest folder that does."""
    if path.is_relative_to(Path.cwd()):
        return Path.cwd()
    return next(folder for folder in (path, *path.parents) if os.path.isdir(folder))  # noqa: PTH112 - never raises


def _value(argument: Argument, given: Any) -> Any:
    """A flag's words in the shape that its argument has."""
    if argument.shape == "objects":
        return [item for words in given for item in _objects(argument.name, words)]
    if argument.shape == "object":
        return _json(argument.name, given)
    if argument.shape == "sheets":
        return given if len(given) > 1 else given[0]
    if argument.shape == "names" and argument.name not in _MAY_HOLD_COMMAS:
        return [name for text in given for name in _names(argument.name, text)]
    if argument.shape == "mapping":
        return {key: value for text in given for key, value in _pairs(argument.name, text).items()}
    return given


def _objects(flag: str, words: list[str]) -> list[Any]:
    """The objects in one use of a flag: as JSON, or as words like `--where Stock eq 0`."""
    if flag == "queries" and not words[0].startswith(("[", "{")):
        return [{"query": words[0], "wordings": words[1:]}]
    if len(words) == 1:
        parsed = _json(flag, words[0])
        return parsed if isinstance(parsed, list) else [parsed]
    if keys := {"tables": ("name", "file", "sheet"), "quotes": ("file", "quote")}.get(flag):
        if len(words) > len(keys):
            raise ReaderError(f"--{flag} takes {' '.join(keys).upper()}. Put text in quotes.")
        return [dict(zip(keys, words, strict=False))]
    name, op, *values = words
    if flag == "compute":
        operands = [json.loads(word) if _NUMBER.fullmatch(word) else word for word in values]
        return [{"name": name, "op": op, "of": operands}]
    value = {"value": values if len(values) > 1 else values[0]} if values else {}
    return [{"column": name, "op": op, **value}]


def _names(flag: str, text: str) -> list[Any]:
    """The names in a JSON list, or between commas. A comma in brackets parts nothing."""
    if text.startswith('["'):
        return list(_json(flag, text))
    return [name.strip() for name in _COMMA_OUTSIDE_BRACKETS.split(text)]


def _pairs(flag: str, text: str) -> dict[str, Any]:
    """The pairs in a JSON object, or the one in `Date=mdy`."""
    if text.startswith("{"):
        return dict(_json(flag, text))
    column, _, reading = text.rpartition("=")
    if not column:
        raise ReaderError(f'--read-as is like Date=mdy, not "{clip(text)}".')
    return {column: reading}


def _json(flag: str, text: str) -> Any:
    advice = "Or give separate words: --where Stock eq 0." if flag == "where" else ""
    return parse_json(text, f"--{flag.replace('_', '-')}", advice)
