"""`search` is one tool with two operations behind it: on a table's cells, or on documents."""

from typing import Any

from reader.call import Call, Earlier, Several
from reader.formats import kind_of
from reader.paging.results import Result


def search(call: Call, *, file: str | None = None, **arguments: Any) -> Result:
    target = call.resolve(file)
    if isinstance(target, Earlier) or (
        not isinstance(target, Several) and kind_of(target) == "table"
    ):
        from reader.search.tables import search_table

        return search_table(call, target, **arguments)
    from reader.search.documents import search_documents

    return search_documents(call, target, **arguments)
