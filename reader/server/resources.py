"""The files as resources: `docs://documents`, `docs://documents/{doc_id}`, and completion."""

import time
from bisect import bisect_right
from typing import Any, NamedTuple
from urllib.parse import unquote

from mcp import types

from reader.errors import BadRequest, NotFound
from reader.formats import kind_of
from reader.language.folding import fold
from reader.paging.budget import Budget
from reader.paging.queries import Queries, StoredQuery
from reader.phrases import clip
from reader.server import viewer
from reader.server.dispatch import Context, Dispatcher, Visit
from reader.server.file_resource import whole_or_overview
from reader.server.tools import meta_of
from reader.tools.files import DOCUMENTS_URI, describe, doc_id, readable, uri_of
from reader.workspace.memory import Memory
from reader.workspace.placeholders import stub_of
from reader.workspace.roots import File

PAGE_SIZE = 50
MOST_COMPLETIONS = 100
WALK_SECONDS = 5  # how old the list behind a later page may be
LISTED_FILE_BYTES = 500  # about what each file of that list takes in memory
LIST_SHARE = 0.8  # of the cap, for a list's items; the rest is for what stands around them
LONGEST_NAME, LONGEST_URI = 300, 200  # characters shown

_INDEX = types.Resource(
    uri=DOCUMENTS_URI,
    name="documents",
    description="Every file you may read, with its doc_id, kind, size and date.",
    mime_type="application/json",
)
_TEMPLATE = types.ResourceTemplate(
    uri_template=f"{DOCUMENTS_URI}/{{doc_id}}",
    name="document",
    description="One file: whole if it is small, else its outline or headers. doc_id is its "
    "percent-encoded path.",
    mime_type="text/plain",
)
_FILE_ARGUMENTS = ("doc_id", "file", "other")
_WAY_IN = {"table": "query with filter_rows", "document": "find a passage with search"}


async def list_templates(ctx: Context, params: object) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[_TEMPLATE])


async def list_resources(
    dispatcher: Dispatcher, ctx: Context, params: types.PaginatedRequestParams | None
) -> types.ListResourcesResult:
    """A page of the files. Its cursor names the last one shown, so no change shifts the rest."""
    cursor = params.cursor if params else None
    queries = Queries(dispatcher.service.workspace.state)

    def work(visit: Visit) -> types.ListResourcesResult:
        files = _files(dispatcher.service.workspace.memory, visit, fresh=not cursor)
        start = 0
        if cursor:
            query = queries.find(cursor, visit.caller.name)
            if query is None or query.operation != ctx.method:
                raise BadRequest("This cursor is unknown. Repeat resources/list without one.")
            start = bisect_right(files, query.arguments["after"], key=lambda file: file.name)
        first = [] if cursor else [_INDEX]
        resources = [*first, *map(_resource, files[start : start + PAGE_SIZE - len(first)])]
        listed = [resource.model_dump_json(exclude_none=True) for resource in resources]
        count, visit.tokens = _fitting(listed, visit.budget, least=len(first) + 1)
        end = start + count - len(first)
        result = types.ListResourcesResult(resources=resources[:count])
        if end < len(files):
            query = StoredQuery(visit.caller.name, ctx.method, {"after": files[end - 1].name})
            queries.store(query)
            result.next_cursor = query.id
        return result

    return await dispatcher.answer(ctx, work)


async def read_resource(
    dispatcher: Dispatcher, ctx: Context, params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    uri = str(params.uri)
    name = unquote(uri.removeprefix(f"{DOCUMENTS_URI}/"))

    def work(visit: Visit) -> types.ReadResourceResult:
        meta: dict[str, Any]
        if uri == DOCUMENTS_URI:
            reply = dispatcher.service.reply(visit.request("documents", {"format": "json"}))
            text, mime_type, meta = reply.text, "application/json", meta_of(reply)
        elif uri == viewer.URI:
            text, tokens = viewer.viewer_html(visit.budget)
            mime_type, meta = viewer.MIME_TYPE, {"tokens": tokens}
        elif uri.startswith(f"{DOCUMENTS_URI}/") and _is_file(visit, name):
            text, meta = whole_or_overview(dispatcher.service, visit, name)
            mime_type = "text/plain"
        else:
            shown = clip(uri, LONGEST_URI)
            raise NotFound(f"Resource not found: {shown}. {DOCUMENTS_URI} lists what there is.")
        visit.tokens = meta["tokens"]
        contents = types.TextResourceContents(uri=uri, text=text, mime_type=mime_type, _meta=meta)
        return types.ReadResourceResult(contents=[contents])

    return await dispatcher.answer(ctx, work, None if uri in (DOCUMENTS_URI, viewer.URI) else name)


async def complete(
    dispatcher: Dispatcher, ctx: Context, params: types.CompleteRequestParams
) -> types.CompleteResult:
    """The files that hold what was typed: percent-encoded for `doc_id`, else as plain paths."""
    argument, typed = params.argument.name, fold(unquote(params.argument.value))

    def work(visit: Visit) -> types.CompleteResult:
        files = readable(visit.caller.roots.files()) if argument in _FILE_ARGUMENTS else []
        matches = [file for file in files if typed in fold(file.name)]
        matches.sort(key=lambda file: not fold(file.name).startswith(typed))
        values = [
            doc_id(f) if argument == "doc_id" else _sendable(f.name)
            for f in matches[:MOST_COMPLETIONS]
        ]
        count, visit.tokens = _fitting([f'"{value}"' for value in values], visit.budget)
        return types.CompleteResult(
            completion=types.Completion(
                values=values[:count], total=len(matches), has_more=count < len(matches)
            )
        )

    return await dispatcher.answer(ctx, work)


class _Walk(NamedTuple):
    began: float
    files: list[File]


def _files(memory: Memory[Any], visit: Visit, fresh: bool) -> list[File]:
    """The caller's readable files: from a recent walk of the roots, unless `fresh`.

    Clients read all pages at once, and a walk for each would take them minutes.
    """
    key = ascii((visit.caller.name, visit.caller.roots.folders))
    walk: _Walk | None = None if fresh else memory.get(key)
    if walk is None or time.monotonic() - walk.began > WALK_SECONDS:
        walk = _Walk(time.monotonic(), readable(visit.caller.roots.files()))
        memory.put(key, walk, LISTED_FILE_BYTES * len(walk.files))
    return walk.files


def _is_file(visit: Visit, name: str) -> bool:
    """Whether the list of resources has this name. It shows the files behind iCloud's stubs."""
    roots = visit.caller.roots
    return any(path.is_file() for path in roots.find(name) or roots.find(stub_of(name)))


def _resource(file: File) -> types.Resource:
    return types.Resource(
        uri=uri_of(file),
        name=clip(_sendable(file.name), LONGEST_NAME),
        description=f"{describe(file)}. If long, {_WAY_IN[kind_of(file)]}.",
        mime_type="text/plain",
    )


def _sendable(name: str) -> str:
    """The name without lone surrogates, which JSON in UTF-8 cannot carry."""
    return name.encode(errors="replace").decode()


def _fitting(items: list[str], budget: Budget, least: int = 0) -> tuple[int, int]:
    """How many of these JSON values fit their share of the cap, and the tokens that they take."""
    count = len(items)
    while (weighed := budget.weigh(", ".join(items[:count]))).load > LIST_SHARE and count > least:
        count = max(min(count - 1, int(count * LIST_SHARE / weighed.load)), least)
    return count, weighed.tokens
