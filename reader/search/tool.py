"""`search` is one tool with three operations behind it: on a table, a document or a folder."""

import time
from collections.abc import Sequence
from typing import Any

from reader.call import Call, Earlier, Several
from reader.errors import ReaderError
from reader.formats import kind_of
from reader.paging.results import Result
from reader.search.shared.inventory import Inventory


def search(
    call: Call,
    *,
    file: str | None = None,
    wordings: str | Sequence[str] = (),
    **arguments: Any,
) -> Result:
    arguments["wordings"] = [wordings] if isinstance(wordings, str) else wordings
    if arguments.get("per_file") == 0:
        raise ReaderError("per_file is 1 at least. For counts alone, give all and limit=0.")
    files = Inventory.if_fresh(call, file)
    if files is None:
        began, target = time.monotonic(), call.resolve(file)
        if isinstance(target, Several):
            files = Inventory.take(call, file, target.files, began)
        elif isinstance(target, Earlier) or kind_of(target) == "table":
            from reader.search.in_cells import search_cells

            return search_cells(call, target, **arguments)
        else:
            from reader.search.in_document import search_document

            return search_document(call, target, **arguments)
    from reader.search.in_folder import search_folder

    return search_folder(call, file, files, **arguments)
