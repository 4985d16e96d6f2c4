"""Each tool's name, description, arguments and operation.

A model reads all this text before its first call, and pays for it on every turn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from reader.paging.results import Result

ArgumentShape = Literal[
    "text", "integer", "flag", "names", "sheets", "mapping", "objects", "object"
]

_TEXT = {"type": "string"}
_SCHEMAS: dict[ArgumentShape, dict[str, Any]] = {
    "text": _TEXT,
    "integer": {"type": "integer"},
    "flag": {"type": "boolean"},
    "names": {"type": "array", "items": _TEXT},
    "sheets": {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]},
    "mapping": _TEXT,  # as JSON: some clients refuse an object whose keys are not declared
    "objects": {},
    "object": {},
}


@dataclass(frozen=True)
class Argument:
    name: str
    shape: ArgumentShape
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

    @property
    def heavy(self) -> bool:
        """Whether the tool's work depends on what is asked, and not just on the file."""
        return self.name.endswith("_rows") or self.name in ("compare_files", "read_headers")

    @property
    def reads_a_table(self) -> bool:
        """Whether the tool's `file` argument is a table."""
        return self.name in ("read_headers", "filter_rows", "aggregate_rows")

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
_INTEGER, _NAMES = _SCHEMAS["integer"], _SCHEMAS["names"]
_SCALARS = [_TEXT, {"type": "number"}]


def _object(**properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties}


def _list(**properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": _object(**properties)}


def _choice(words: str) -> dict[str, Any]:
    return {**_TEXT, "enum": words.split()}


_VALUE = {"anyOf": [*_SCALARS, {"type": "array", "items": {"anyOf": _SCALARS}}]}
_SIMPLE = _list(column=_TEXT, op=_TEXT, value={"anyOf": _SCALARS})
_WHERE = _list(column=_TEXT, op=_TEXT, value=_VALUE, value_column=_TEXT, any=_SIMPLE)
_COMPUTE = _list(name=_TEXT, op=_TEXT, of={"type": "array", "items": {"anyOf": _SCALARS}})
_LOOKUP = _object(
    file=_TEXT,
    sheet=_TEXT,
    on=_NAMES,
    to=_NAMES,
    columns=_NAMES,
    where=_SIMPLE,
    keep=_choice("all matched unmatched"),
    once=_SCHEMAS["flag"],
    near=_object(on=_TEXT, to=_TEXT, days=_INTEGER),
)
_FILE = Argument("file", "text", required=True)
_REPLY = (
    Argument("max_tokens", "integer"),
    Argument("format", "text", detail=_choice("text json")),
)
_ROWS = (Argument("save_as", "text", detail=_choice("xlsx csv parquet")), *_REPLY)
_READ = (
    _FILE,
    Argument("sheet", "sheets"),
    Argument("header_row", "integer"),
    Argument("read_as", "mapping"),
)

_TOOLS = (
    Tool(
        "list_files",
        "List the files you may read, with kind, size, date and, once read, language.",
        "reader.tools.files:list_files",
        (
            Argument("pattern", "text", 'Like "*.pdf" or "2026/**"'),
            Argument("modified_after", "text", "ISO date"),
            *_REPLY,
        ),
    ),
    Tool(
        "read_headers",
        "First look at a table (Excel, CSV, JSON, camt, MT940): sheets, columns, types, three "
        "rows. In every tool, file is a path, a glob, a reference (path@version#...) or a result "
        "id; a.zip#attachment=b.pdf opens a member of a zip, mail or PDF. sheet may be a range "
        '("Budget!A10:D20"), a named table or "_cells" (formulas, comments, fills). A document, or '
        'a glob of them, has the sheets "tables" (their list), "table 3", "terms" (definitions), '
        '"figures" (the durations, amounts and dates in its text), "links" (cross-references), '
        '"sections" and "lines" (its text). "invoices" of a folder has a row for each bill, from '
        "its XML or QR code.",
        "reader.rows.headers:read_headers",
        (
            Argument("file", "text", "A glob stacks files", required=True),
            Argument("sheet", "sheets", '"*" or a list stacks sheets'),
            Argument("header_row", "integer", "0 for none"),
            Argument(
                "read_as",
                "mapping",
                '{"Date":"mdy"}; dmy mdy ymd decimal_comma decimal_point text hours',
            ),
            *_REPLY,
        ),
    ),
    Tool(
        "filter_rows",
        "Matching rows, with row numbers (_row). Steps: lookup, compute, where, sort, limit. "
        "Date.year, .quarter, .month, .week, .weekday work as columns. save_as writes all rows to "
        "a file.",
        "reader.rows.filter:filter_rows",
        (
            *_READ,
            Argument(
                "lookup",
                "object",
                "Join: on = keys here, to = there. To reconcile, once pairs one to one and near "
                "bounds the dates",
                detail=_LOOKUP,
            ),
            Argument("compute", "objects", "op: add sub mul div", detail=_COMPUTE),
            Argument(
                "where",
                "objects",
                f"All must hold; any is OR. op: {OPS}. Text ignores case and accents; eq "
                '"2026-03" means in March.',
                detail=_WHERE,
            ),
            Argument("columns", "names"),
            Argument("sort", "names", '"-Name" descends'),
            Argument("limit", "integer"),
            Argument("per", "names", "limit within each group"),
            *_ROWS,
        ),
    ),
    Tool(
        "aggregate_rows",
        "Count, sum or average, one row per group; never page to add up. Totals and balances "
        "are left out, unless a call names the column _kind (entry total balance heading other). "
        "Other arguments as in filter_rows.",
        "reader.rows.aggregate:aggregate_rows",
        (
            *_READ,
            Argument("lookup", "object", detail=_LOOKUP),
            Argument("compute", "objects", detail=_COMPUTE),
            Argument("where", "objects", detail=_WHERE),
            Argument("group_by", "names"),
            Argument(
                "measures",
                "names",
                'Like "sum(Amount)": count count_distinct sum mean median min max first last',
            ),
            Argument("order_by", "names", "For first and last"),
            Argument("having", "objects", detail=_SIMPLE),
            Argument("sort", "names"),
            Argument("limit", "integer"),
            Argument("per", "names"),
            *_ROWS,
        ),
    ),
    Tool(
        "query_rows",
        "One DuckDB SELECT or PIVOT over the named tables (with _row; without total rows unless it "
        "names _kind), for windows, joins and all that the other row tools lack.",
        "reader.rows.sql.operation:query_rows",
        (
            Argument("sql", "text", required=True),
            Argument(
                "tables",
                "objects",
                required=True,
                detail=_list(
                    name=_TEXT, file=_TEXT, sheet=_TEXT, header_row=_INTEGER, read_as=_TEXT
                ),
            ),
            *_ROWS,
        ),
    ),
    Tool(
        "compare_files",
        "How other differs from file: a document's clauses, or a table's rows matched on key.",
        "reader.tools.compare:compare_files",
        (
            _FILE,
            Argument("other", "text", required=True),
            Argument("sheet", "text"),
            Argument("key", "names"),
            *_ROWS,
        ),
    ),
    Tool(
        "read_outline",
        "A document's (PDF, Word, mail, HTML, slides, picture) language and sections, with pages "
        "and token costs. Start with depth=1.",
        "reader.documents.outline:read_outline",
        (_FILE, Argument("section", "text"), Argument("depth", "integer"), *_REPLY),
    ),
    Tool(
        "search",
        'Best way in: the best pages with excerpts, or the table rows that hold a value. "Quotes" '
        "mean an exact phrase. Always add wordings.",
        "reader.search.tool:search",
        (
            Argument("query", "text"),
            Argument("file", "text", "Or a folder; default: all"),
            Argument(
                "wordings", "names", "The legal term, synonyms, in the document's language too"
            ),
            Argument(
                "queries",
                "objects",
                "Several at once; with per_file, a table of files by questions",
                detail=_list(query=_TEXT, wordings=_NAMES),
            ),
            Argument("per_file", "integer", "Best hits of each file; the result id is a sheet"),
            Argument("limit", "integer"),
            Argument("all", "flag", "Every mention in order"),
            *_ROWS,
        ),
    ),
    Tool(
        "read_pages",
        "Text of a document's pages or sections.",
        "reader.documents.pages:read_pages",
        (
            _FILE,
            Argument("pages", "text", 'Like "3-5,9"'),
            Argument("section", "text", 'Like "Article 28" or "2.4(c)"'),
            Argument("sections", "names"),
            Argument("expand", "flag", "Add the definitions used and clauses cited"),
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
        "Check that words stand in a document, and where, before citing them; quotes checks many.",
        "reader.documents.verify:verify_quote",
        (
            Argument("file", "text"),
            Argument("quote", "text"),
            Argument("quotes", "objects", detail=_list(file=_TEXT, quote=_TEXT)),
            Argument("save_as", "text", "The cited pages, highlighted", detail=_choice("pdf")),
            *_REPLY,
        ),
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
