"""`search` is one tool with two operations behind it: on a table's cells, or on documents."""

from typing import Any

from reader.paging.call import Call
from reader.paging.results import Result, Rows


def search(call: Call, *, file: str | None = None, **arguments: Any) -> Result:
    if file is not None and _names_tables(call, file):
        from reader.tables.search import search_table

        return search_table(call, file=file, **arguments)
    from reader.documents.search import search_documents

    return search_documents(call, file=file, **arguments)


def _names_tables(call: Call, file: str) -> bool:
    if (result := call.recall(file)) is not None:
        return isinstance(result, Rows)
    return call.files(file) is None and call.open(file).kind == "table"
