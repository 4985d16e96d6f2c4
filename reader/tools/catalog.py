"""Each tool's name, description, arguments and operation.

A model reads all this text before its first call, and pays for it on every turn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from reader.paging.results import Result

Shape = Literal["text", "integer", "flag", "names", "sheets", "mapping", "objects", "object"]

_TEXT = {"type": "string"}
_SCHEMAS: dict[Shape, dict[str, Any]] = {
    "text": _TEXT,
    "integer": {"type": "integer"},
    "flag": {"type": "boolean"},
    "names": {"type": "array", "items": _TEXT},
    "sheets": {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]},
    "mapping": {"type": "object"},
    "objects": {"type": "array", "items": {"type": "object"}},
    "object": {"type": "object"},
}


@dataclass(frozen=True)
class Argument:
    name: str
    shape: Shape
    help: str = ""
    required: bool = False
    detail: Mapping[str, Any] | None = None  # further JSON Schema keys

    def schema(self) -> dict[str, Any]:
        described = {"description": self.help} if self.help else {}
        return {**_SCHEMAS[self.shape], **(self.detail or {}), **described}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    operation: str  # "module:function", imported at its first use
    arguments: tuple[Argument, ...]

    def schema(self) -> dict[str, Any]:
        required = [argument.name for argument in self.arguments if argument.required]
        return {
            "type": "object",
            "properties": {argument.name: argument.schema() for argument in self.arguments},
            **({"required": required} if required else {}),
        }

    def function(self) -> Callable[..., Result]:
        module, name = self.operation.split(":")
        function: Callable[..., Result] = getattr(import_module(module), name)
        return function


OPS = (
    "eq ne lt le gt ge between in not_in contains starts_with ends_with matches is_empty not_empty"
)

_CONDITIONS = {
    "items": {
        "type": "object",
        "properties": {
            "column": _TEXT,
            "op": {"type": "string", "enum": OPS.split()},
            "value": {"description": "A list for between, in"},
            "value_column": _TEXT,
            "any": _SCHEMAS["objects"],
        },
    }
}

_FILE = Argument("file", "text", required=True)
_REPLY = (
    Argument("max_tokens", "integer"),
    Argument("format", "text", detail={"enum": ["text", "json"]}),
)
_READ = (
    _FILE,
    Argument("sheet", "sheets"),
    Argument("header_row", "integer"),
    Argument("read_as", "mapping"),
)

_TOOLS = (
    Tool(
        "list_files",
        "List the files you may read, with kind, size and date.",
        "reader.tools.files:list_files",
        (
            Argument("pattern", "text", 'Like "*.pdf" or "2026/**"'),
            Argument("modified_after", "text", "ISO date"),
            *_REPLY,
        ),
    ),
    Tool(
        "read_headers",
        "First look at a table (Excel, ODS, CSV, Parquet...): sheets, columns, types, ranges, "
        "three rows. In every tool, file is a path, a reference (path@version#...), a result id "
        "or a spill path.",
        "reader.tables.headers:read_headers",
        (
            Argument("file", "text", "A glob stacks files", required=True),
            Argument("sheet", "sheets", '"*" or a list stacks sheets'),
            Argument("header_row", "integer", "Overrides the guess; 0 for none"),
            Argument(
                "read_as",
                "mapping",
                '{"Date":"mdy"}; dmy mdy ymd decimal_comma decimal_point text',
            ),
            *_REPLY,
        ),
    ),
    Tool(
        "filter_rows",
        "Rows of a table that match, with row numbers (_row). Steps: lookup, compute, where, "
        "sort, limit. Date.year, .quarter, .month, .week, .weekday work as columns. To go "
        "further, pass the result id as file.",
        "reader.tables.filter:filter_rows",
        (
            *_READ,
            Argument(
                "lookup",
                "object",
                "Join another table: {file, sheet, on, to, where, columns, "
                "keep: all|matched|unmatched}; on = key columns here, to = there",
            ),
            Argument("compute", "objects", "{name, op: add|sub|mul|div, of: [columns or numbers]}"),
            Argument(
                "where",
                "objects",
                "All must hold; {any: [conditions]} is OR. Text ignores case and accents. On "
                'dates, eq "2026-03" means in March.',
                detail=_CONDITIONS,
            ),
            Argument("columns", "names"),
            Argument("sort", "names", '"-Name" descends'),
            Argument("limit", "integer"),
            Argument("per", "names", "Apply limit within each group of these columns"),
            *_REPLY,
        ),
    ),
    Tool(
        "aggregate_rows",
        "Count, sum or average a table, one row per group; never page to add up. Total rows are "
        "left out. Other arguments as in filter_rows.",
        "reader.tables.aggregate:aggregate_rows",
        (
            *_READ,
            Argument("lookup", "object"),
            Argument("compute", "objects"),
            Argument("where", "objects", "{column, op, value}, as in filter_rows"),
            Argument("group_by", "names"),
            Argument(
                "measures",
                "names",
                'Like "sum(Amount)": count() count count_distinct sum mean median min max '
                "first last",
            ),
            Argument("order_by", "names", "The order for first and last"),
            Argument("having", "objects", "Like where, on measures"),
            Argument("sort", "names"),
            Argument("limit", "integer"),
            Argument("per", "names"),
            *_REPLY,
        ),
    ),
    Tool(
        "read_outline",
        "Sections of a document (PDF, Word, text) with pages and token costs.",
        "reader.documents.outline:read_outline",
        (_FILE, Argument("section", "text", "Drill down into it"), *_REPLY),
    ),
    Tool(
        "search",
        "Best way into a document: the best pages, with excerpts. Ask in the document's "
        'language; a question works, "quotes" mean an exact phrase. In a table, finds a value '
        "in any cell.",
        "reader.search.tool:search",
        (
            Argument("query", "text", required=True),
            Argument("file", "text", "Or a folder; default: every document"),
            Argument("limit", "integer", "Default 5"),
            Argument("all", "flag", "Every mention in order, and the files with none"),
            *_REPLY,
        ),
    ),
    Tool(
        "read_pages",
        "Text of a document's pages, or of one section.",
        "reader.documents.pages:read_pages",
        (
            _FILE,
            Argument("pages", "text", 'Like "287" or "3-5,9"'),
            Argument("section", "text", 'Like "Article 28"'),
            *_REPLY,
        ),
    ),
    Tool(
        "view_page",
        "A page as an image, for scans, charts or a person's check.",
        "reader.documents.view:view_page",
        (_FILE, Argument("page", "integer"), Argument("quote", "text", "Highlighted")),
    ),
    Tool(
        "verify_quote",
        "Check that words stand in a document, and where, before citing them.",
        "reader.documents.verify:verify_quote",
        (_FILE, Argument("quote", "text", required=True), *_REPLY),
    ),
    Tool(
        "read_more",
        "The next part of a cut reply.",
        "",  # the service answers it, by running the stored query again
        (Argument("cursor", "text", required=True), *_REPLY),
    ),
)

TOOLS = {tool.name: tool for tool in _TOOLS}

# The list resource is an operation too, so that `read_more` goes on with it.
OPERATIONS = {
    **TOOLS,
    "documents": Tool("documents", "", "reader.tools.files:list_documents", _REPLY),
}
