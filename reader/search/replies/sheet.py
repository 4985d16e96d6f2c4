"""The hits of `per_file` as a sheet, whose columns are the same whatever was found."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from reader.paging.results import Entry

if TYPE_CHECKING:
    from reader.sheets.table import ColumnType, Table

_COLUMNS: dict[str, "ColumnType"] = {
    "file": "text",
    "query": "text",  # with `queries` only
    "page": "integer",
    "section": "text",
    "excerpt": "text",
    "ref": "text",
    "header": "text",
    "sheet": "text",
    "row": "integer",
    "weak": "boolean",
    "remark": "text",
}


def file_entry(key: str, name: str, remark: str) -> Entry:
    """The entry of a file that has no hit to show."""
    return Entry(key, f"{name}: {remark}", name)


def about_file(entry: Entry) -> dict[str, Any]:
    """An entry's data, which for a `file_entry` is its file and its remark."""
    if isinstance(entry.data, dict):
        return entry.data
    return {"file": entry.data, "remark": entry.text.removeprefix(f"{entry.data}: ") or None}


def sheet_of(entries: Sequence[Entry], with_query: bool = False) -> "Table":
    """A table with a row for each hit, and one for each file that has none."""
    from reader.sheets.dtypes import table_of
    from reader.sheets.table import Column

    names = [name for name in _COLUMNS if with_query or name != "query"]
    columns = [Column(name, _COLUMNS[name]) for name in names]
    rows = map(_cells, map(about_file, entries))
    return table_of([[row.get(name) for name in names] for row in rows], columns)


def _cells(data: dict[str, Any]) -> dict[str, Any]:
    """A row's cells. The excerpt loses its table's header, so that it verifies as a quote."""
    if "excerpt" not in data:
        return data | {"ref": data["file"]}
    excerpt = data["excerpt"].removeprefix(f"{data.get('header', '')}\n")
    return {"weak": False} | data | {"excerpt": excerpt}
