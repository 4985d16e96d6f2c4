"""`search` is one tool with three operations behind it: on a table, a document or a folder."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from reader.call import Call, Earlier, Several
from reader.errors import ReaderError
from reader.formats import kind_of
from reader.paging.results import Listing, Result
from reader.reading.documents import read_text_layer
from reader.search.questions import combine, read_questions
from reader.search.shared.inventory import Inventory, ListedFile
from reader.search.shared.members import named_members
from reader.workspace.references import MEMBER
from reader.workspace.roots import File


def search(
    call: Call,
    *,
    file: str | None = None,
    query: str | None = None,
    wordings: str | Sequence[str] = (),
    queries: Sequence[Mapping[str, Any]] = (),
    **options: Any,
) -> Result:
    """The result of one question, or of several together. `options` are the operation's."""
    if isinstance(wordings, str):
        wordings = [wordings]
    questions = read_questions(query, wordings, queries)
    if options.get("per_file") == 0:
        raise ReaderError("per_file is 1 at least. For counts alone, give all and limit=0.")
    operation = _operation_for(call, file)
    listings = [operation(**question._asdict(), **options) for question in questions]
    return combine(questions, listings, by_file="per_file" in options) if queries else listings[0]


def _operation_for(call: Call, file: str | None) -> Callable[..., Listing]:
    """The search that suits the target. A document with members is searched as a folder is."""
    files = Inventory.if_fresh(call, file)
    if files is None:
        began, target = time.monotonic(), call.resolve(file)
        if isinstance(target, Several):
            files = _listed(call, file, target.files, began)
        elif isinstance(target, Earlier) or kind_of(target) == "table":
            from reader.search.in_cells import search_cells

            return partial(search_cells, call, target)
        elif read_text_layer(call, target)[0].attachments:
            files = _listed(call, file, [File(target.name, str(target.path))], began)
        else:
            from reader.search.in_document import search_document

            return partial(search_document, call, target)
    from reader.search.in_folder import search_folder

    return partial(search_folder, call, file, files)


def _listed(
    call: Call, name: str | None, files: Sequence[File], began: float
) -> Sequence[ListedFile]:
    """The state of the files on the disk, or of the members that the call has named."""
    if files and MEMBER in files[0].name and not call.access.holds(files[0].name):
        return named_members(call, files)
    return Inventory.take(call, name, files, began)
