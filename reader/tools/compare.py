"""`compare_files` is one tool with two operations behind it: on tables, or on documents."""

from collections.abc import Sequence
from functools import partial

from reader.call import Call, Target
from reader.formats import kind_of
from reader.paging.results import Result, Rows
from reader.workspace.source import Source


def compare_files(
    call: Call, *, file: str, other: str, sheet: str | None = None, key: Sequence[str] = ()
) -> Result:
    first, second = call.resolve(file), call.resolve(other)
    tables = partial(_compare_tables, call, sheet, key)
    if isinstance(first, Source) and isinstance(second, Source) and not (sheet or key):
        sides = (first, second)
        if all(kind_of(side) == "document" and not side.place.sheet for side in sides):
            from reader.documents.compare.files import compare_documents

            return compare_documents(call, first, second, tables)
    return tables(first, second)


def _compare_tables(
    call: Call, sheet: str | None, key: Sequence[str], first: Target, second: Target
) -> Rows:
    from reader.rows.compare import compare_tables

    return compare_tables(call, first, second, sheet, key)
