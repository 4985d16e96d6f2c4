"""Clients that cut or file away a reply well under the default cap, known by their names."""

from typing import Any

from mcp.server.context import ServerRequestContext

_BYTE_CAPS = {
    "codex": 10_000,  # it cuts the middle out near 12 KB, for a model that it does not know
    "visual studio code": 8_000,
}


def byte_cap_of(ctx: ServerRequestContext[Any]) -> int | None:
    """The bytes that this client takes in one reply, if it is one of those known.

    Over stateless HTTP an older client gives its name once only, so its User-Agent must do.
    """
    if params := ctx.session.client_params:
        name = params.client_info.name
    else:
        name = ctx.request.headers.get("user-agent", "") if ctx.request else ""
    return next((cap for known, cap in _BYTE_CAPS.items() if name.lower().startswith(known)), None)
