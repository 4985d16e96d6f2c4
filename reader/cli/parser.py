"""The commands and their flags. A tool's flags are its arguments, name for name."""

import argparse
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from reader.paging.budget import DEFAULT_MAX_BYTES, DEFAULT_MAX_TOKENS
from reader.paging.tokens import DEFAULT_ENCODING
from reader.tools.catalog import OPS, TOOLS, Argument
from reader.version import VERSION
from reader.workspace.heavy import DEFAULT_QUERY_SECONDS
from reader.workspace.quota import DEFAULT_QUOTA_MB

DEFAULT_WAIT_SECONDS = 40


class Command(NamedTuple):
    tool: str
    help: str
    bare: tuple[str, ...]  # the arguments that may be given without their flag


COMMANDS = {
    "files": Command("list_files", "list the files in the roots", ("pattern",)),
    "headers": Command("read_headers", "show a table's sheets and columns", ("file",)),
    "rows": Command("filter_rows", "print a table's matching rows", ("file",)),
    "aggregate": Command("aggregate_rows", "count, sum or average rows by group", ("file",)),
    "query": Command("query_rows", "run one SQL query over tables", ("sql",)),
    "compare": Command(
        "compare_files", "show how two documents or tables differ", ("file", "other")
    ),
    "outline": Command("read_outline", "show a document's sections", ("file", "section")),
    "search": Command("search", "search a document, a folder or a table", ("file", "query")),
    "pages": Command("read_pages", "print a document's pages", ("file", "pages")),
    "view": Command("view_page", "save a page as an image", ("file", "page")),
    "verify": Command("verify_quote", "check that words stand in a document", ("file", "quote")),
    "more": Command("read_more", "go on with a cut reply", ("cursor",)),
}
ROW_COMMANDS = ("rows", "aggregate", "query", "compare")

_CONDITION = f"COLUMN OP [VALUE...], or JSON; may be repeated. OP: {OPS}"
_HELP = {
    "where": _CONDITION,
    "having": "like --where, on measures",
    "compute": "NAME add|sub|mul|div OPERAND..., or JSON; may be repeated",
    "lookup": 'JSON: {"file", "sheet", "on", "to", "where", "columns", "keep", "once", "near"}',
    "tables": "NAME FILE [SHEET], or JSON; may be repeated",
    "quotes": "FILE QUOTE, or JSON; may be repeated",
    "wordings": "another way to put the query; may be repeated",
    "queries": "QUERY [WORDING...], or JSON, in place of one query; may be repeated",
    "sections": "may be repeated",
    "read_as": "COLUMN=dmy|mdy|ymd|decimal_comma|decimal_point|hours|text; may be repeated",
    "sheet": 'a name, or "*" to stack all; may be repeated',
    "header_row": "the row that holds the names; 0 for none",
    "columns": "names, with commas between",
    "sort": "names, with commas between; -Name descends",
    "group_by": "names, with commas between",
    "limit": "at most this many",
    "per": "apply --limit within each group of these columns",
}


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="paged-reader", description="Read files far bigger than a model's context."
    )
    parser.add_argument("--version", action="version", version=f"paged-reader {VERSION}")
    _add_settings(parser, with_defaults=True)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {}

    def command(name: str, help: str, run: str) -> argparse.ArgumentParser:
        parsers[name] = commands.add_parser(name, help=help, description=help, allow_abbrev=False)
        parsers[name].set_defaults(run=_lazily(run))
        _add_settings(parsers[name], with_defaults=False)
        return parsers[name]

    _add_serve(command("serve", "run the MCP server", "serve:serve"))
    for name in COMMANDS:
        _add_tool(command(name, COMMANDS[name].help, "tools:run_tool"), name)
    index = command("index", "read a folder ahead of the first question", "upkeep:index")
    index.add_argument("roots", nargs="+", metavar="ROOT")
    doctor = command("doctor", "say what will and will not work in a folder", "doctor:doctor")
    doctor.add_argument("roots", nargs="+", metavar="ROOT")
    cache = command("cache", "show or clear the cache and the spills", "upkeep:cache")
    cache.add_argument("--clear", action="store_true", help="delete them")
    cache.add_argument("action", nargs="?", choices=["show", "clear"], help=argparse.SUPPRESS)
    token = command("token", "make a caller's token and store its hash", "upkeep:token")
    token.add_argument("caller")
    token.add_argument("--config", type=Path, required=True, metavar="FILE")

    options, rest = parser.parse_known_args(_join_descending(arguments))
    # argparse takes one run of bare words only; those after a flag come back here.
    if rest and (options.command not in COMMANDS or any(word.startswith("--") for word in rest)):
        parsers[options.command].error(f"unrecognized arguments: {' '.join(rest)}")
    if options.command in COMMANDS:
        options.words += rest
    return options


def _add_settings(parser: argparse.ArgumentParser, with_defaults: bool) -> None:
    """Add the common flags, which may stand before the command or after it."""
    group = parser.add_argument_group("settings")
    for flag, kind, default, help in (
        ("--max-tokens", int, DEFAULT_MAX_TOKENS, "the cap on a reply"),
        (
            "--max-bytes",
            int,
            None,
            f"the cap on a reply's size ({DEFAULT_MAX_BYTES}, or a known client's)",
        ),
        ("--encoding", str, DEFAULT_ENCODING, "the tiktoken encoding that counts"),
        ("--state-dir", str, None, "holds cache and spills, by default in your cache folder"),
        ("--quota-mb", float, DEFAULT_QUOTA_MB, "the room for the state folder"),
        ("--max-query-seconds", float, DEFAULT_QUERY_SECONDS, "the limit on a query's time"),
    ):
        group.add_argument(
            flag,
            type=kind,
            default=default if with_defaults else argparse.SUPPRESS,
            metavar=flag.rpartition("-")[2].upper(),
            help=help + (f" ({default})" if default else ""),
        )


def _add_serve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("roots", nargs="*", metavar="ROOT", help="a folder that may be read")
    parser.add_argument("--http", action="store_true", help="streamable HTTP in place of stdio")
    parser.add_argument("--host", help="(127.0.0.1); any other address needs --config")
    parser.add_argument("--port", type=int, help="(8000); 0 takes a free one")
    parser.add_argument("--processes", type=int, metavar="N", help="that answer on the port (1)")
    parser.add_argument("--config", type=Path, metavar="FILE", help="callers and their roots")
    parser.add_argument(
        "--no-read-ahead",
        action="store_true",
        help="over stdio, read no file before it is asked for",
    )
    parser.add_argument(
        "--max-wait",
        type=float,
        default=DEFAULT_WAIT_SECONDS,
        metavar="SECONDS",
        help="how long a call waits for a first read or a query before it says to call again "
        f"({DEFAULT_WAIT_SECONDS})",
    )


def _add_tool(parser: argparse.ArgumentParser, command: str) -> None:
    tool, _, bare = COMMANDS[command]
    parser.add_argument("words", nargs="*", metavar=" ".join(bare).upper())
    parser.add_argument(
        "--root",
        action="append",
        metavar="FOLDER",
        help="read only inside this folder; may be repeated (the current one, and FILE's)",
    )
    for argument in TOOLS[tool].arguments:
        if argument.name not in ("file", "cursor", "max_tokens", "format", "all"):
            _add_flag(parser, argument)
    _add_output_flags(parser, command)


def _add_output_flags(parser: argparse.ArgumentParser, command: str) -> None:
    if command == "view":
        parser.add_argument("-o", "--output", type=Path, metavar="IMAGE", help="where to save it")
    else:
        formats = ["text", "json", *(["jsonl", "csv"] if command in ROW_COMMANDS else [])]
        parser.add_argument("--format", choices=formats)
    if command not in ("view", "more", "verify"):
        every = "every mention, uncapped" if command == "search" else "the whole result, uncapped"
        parser.add_argument("--all", action="store_true", help=every)
    if command in ROW_COMMANDS:
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            metavar="PATH",
            help="write all rows to .csv, .parquet or .xlsx",
        )
    if command in (*ROW_COMMANDS, "view"):
        parser.add_argument("--force", action="store_true", help="replace an existing output")


def _add_flag(parser: argparse.ArgumentParser, argument: Argument) -> None:
    flag = "--" + argument.name.replace("_", "-")
    help = _HELP.get(argument.name, argument.help)
    if argument.shape == "objects":
        parser.add_argument(flag, action="append", nargs="+", metavar="WORD", help=help)
    elif argument.shape == "flag":
        parser.add_argument(flag, action="store_true", help=help)
    elif argument.shape in ("names", "sheets", "mapping"):
        parser.add_argument(flag, action="append", help=help)
    else:
        parser.add_argument(flag, help=help)


def _join_descending(arguments: Sequence[str]) -> list[str]:
    """The words with `--sort -Stock` joined by `=`: argparse would take the name for a flag."""
    joined: list[str] = []
    for word in arguments:
        if joined[-1:] in (["--sort"], ["--order-by"]) and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _lazily(target: str) -> Callable[[argparse.Namespace], int]:
    """The function "module:name" of this package, imported only if its command is run."""
    module, name = target.split(":")

    def run(options: argparse.Namespace) -> int:
        return int(getattr(import_module(f"reader.cli.{module}"), name)(options) or 0)

    return run
