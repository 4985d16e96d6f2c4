"""A file as a resource: all of it if that fits the cap, else its outline or its headers."""

from typing import Any

from reader.errors import Pending, ReaderError
from reader.formats import kind_of
from reader.server.dispatch import Visit
from reader.server.tools import meta_of
from reader.tools.service import Service

_OVERVIEWS = {
    "table": ("read_headers", "too big to come whole: go on with filter_rows or aggregate_rows"),
    "document": ("read_outline", "too long to come whole: go on with search or read_pages"),
}


def whole_or_overview(service: Service, visit: Visit, file: str) -> tuple[str, dict[str, Any]]:
    """The resource's text, and the facts for its `_meta`."""
    kind = "table" if kind_of(file) == "table" else "document"
    if kind == "table" and len(sheets := _sheets(service, visit, file)) > 1:
        if whole := _all_sheets(service, visit, file, sheets):
            return whole
    else:
        tool = "filter_rows" if kind == "table" else "read_pages"
        if reply := service.reply_if_whole(visit.request(tool, {"file": file})):
            return reply.text, meta_of(reply)
    tool, remark = _OVERVIEWS[kind]
    reply = service.reply(visit.request(tool, {"file": file}, remark))
    return reply.text, meta_of(reply)


def _sheets(service: Service, visit: Visit, file: str) -> list[str]:
    from reader.reading.sheets import list_sheets

    return service.perform(
        visit.request("read_headers", {}),
        lambda call: [sheet.name for sheet in list_sheets(call, call.open(file))],
    )


def _all_sheets(
    service: Service, visit: Visit, file: str, sheets: list[str]
) -> tuple[str, dict[str, Any]] | None:
    """Every sheet in one text, with its `_meta`; None if together they pass the cap."""
    parts: list[str] = []
    rows = tokens = 0
    for sheet in sheets:
        try:
            reply = service.reply_if_whole(
                visit.request("filter_rows", {"file": file, "sheet": sheet})
            )
        except Pending:
            raise
        except ReaderError as error:
            parts.append(f"[Sheet {sheet}: {error}]")
            continue
        if reply is None or (tokens := tokens + reply.tokens) > visit.budget.tokens:
            return None
        parts.append(reply.text)
        rows += reply.total
    weighed = visit.budget.weigh("\n\n".join(parts))
    return (weighed.text, {"total": rows, "tokens": weighed.tokens}) if weighed.load <= 1 else None
