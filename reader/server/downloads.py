"""`GET /spill/NAME`: a result's file, for the caller who made it and may still read its sources."""

from pathlib import Path

from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from reader.errors import NotFound, Pending, RateLimited, ReaderError
from reader.server.dispatch import Dispatcher, Visit

_HEADERS = {"Cache-Control": "private, no-store", "X-Content-Type-Options": "nosniff"}


async def download(
    dispatcher: Dispatcher, security: TransportSecuritySettings, guarded: bool, request: Request
) -> Response:
    """The spill's file. `guarded` says that the server asks for a bearer token."""
    if refusal := await TransportSecurityMiddleware(security).validate_request(request):
        return refusal
    if guarded and get_access_token() is None:
        return PlainTextResponse("Send your bearer token.", 401, {"WWW-Authenticate": "Bearer"})
    name = request.path_params["name"]

    def find(visit: Visit) -> Path:
        path = dispatcher.service.spill(visit.request("download", {}), name)
        if not path.is_file():
            raise NotFound("There is no such spill.")
        return path

    try:
        path = await dispatcher.serve(None, "download", find, name)
    except (Pending, RateLimited) as error:
        status = 503 if isinstance(error, Pending) else 429
        return PlainTextResponse(str(error), status, {"Retry-After": "5"})
    except ReaderError:
        return PlainTextResponse("There is no such file. Repeat the call that gave it.", 404)
    return FileResponse(path, headers=_HEADERS, filename=name)
