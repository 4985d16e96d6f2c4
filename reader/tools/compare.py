"""`compare_files` is one tool with two operations behind it: on tables, or on documents."""

from collections.abc import Sequence

from reader.call import Call
from reader.formats import kind_of
from reader.paging.results import Result
from reader.workspace.source import Source


def compare_files(
    call: Call, *, file: str, other: str, sheet: str | None = None, key: Sequence[str] = ()
) -> Result:
    first, second = call.resolve(file), call.resolve(other)
    if isinstance(first, Source) and isinstance(second, Source) and not (sheet or key):
        sides = (first, second)
        if all(kind_of(side) == "document" and not side.place.sheet for side in sides):
            from reader.documents.compare import compare_documents

            return compare_documents(call, first, second)
    from reader.rows.compare import compare_tables

    return compare_tables(call, first, second, sheet, key)
