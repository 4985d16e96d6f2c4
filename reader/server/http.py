"""Stateless streamable HTTP at /mcp: for one user on loopback, or for an office."""

import logging
import re
import socket
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from mcp.server.auth.routes import build_resource_metadata_url
from mcp.server.auth.settings import AuthSettings
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import AnyHttpUrl
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from reader.errors import ReaderError
from reader.server.admission import Rates
from reader.server.app import build_server
from reader.server.audit import Audit
from reader.server.config import Config, ConfigFile, is_loopback
from reader.server.dispatch import Dispatcher
from reader.server.downloads import download
from reader.server.identity import Identity, InsufficientScope
from reader.server.keys import KeysUnavailable
from reader.tools.service import Service

SHUTDOWN_SECONDS = 5  # for calls under way
KEEP_ALIVE_SECONDS = 75  # a kept connection brings a repeated call to the process with its query

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def serve_http(
    service: Service,
    roots: Sequence[str],
    config_path: Path | None,
    seconds: float,
    listen: Callable[[], tuple[socket.socket, str]],
) -> None:
    """Serve until stopped. `listen` gives the socket and its host, once all else is checked."""
    config = ConfigFile(config_path) if config_path else None
    if config:
        dispatcher, identity = _office_dispatcher(service, config, roots, seconds)
    else:
        caller = service.workspace.local_caller(roots)
        dispatcher, identity = Dispatcher(service, lambda: caller, seconds, Audit()), None
    listener, host = listen()
    with listener:
        address = f"http://{host}:{listener.getsockname()[1]}/mcp"
        app = _app(dispatcher, identity, config.current() if config else Config(), host, address)
        settings = uvicorn.Config(
            app,
            log_level="warning",
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        uvicorn.Server(settings).run([listener])


def _office_dispatcher(
    service: Service, file: ConfigFile, roots: Sequence[str], seconds: float
) -> tuple[Dispatcher, Identity]:
    config = file.current()
    if not config.provider and not config.tokens:
        raise ReaderError(
            f"{file.path} sets no authentication. Add a [provider], or make a token with "
            f"`paged-reader token CALLER --config {file.path}`."
        )
    log = file.locate(config.audit_log) if config.audit_log else None
    audit = Audit(log)
    bounds = service.workspace.local_caller(roots).roots.folders if roots else ()
    closed = [service.workspace.state.folder, file.path, *([log] if log else [])]
    identity = Identity(file, audit, bounds, closed)
    _check_roots(file, config, identity)
    rates = Rates(lambda: file.current().calls_per_minute)
    dispatcher = Dispatcher(service, identity.caller, seconds, audit, rates, str(config.url or ""))
    return dispatcher, identity


def _check_roots(file: ConfigFile, config: Config, identity: Identity) -> None:
    """Refuse a root outside those of the command line, and log one that is missing."""
    for holder in (*config.groups.values(), *config.callers.values()):
        for root in map(file.locate, holder.roots):
            if not identity.within_bounds(root):
                raise ReaderError(
                    f"{file.path} names {root}, which is not a folder inside the roots on the "
                    "command line."
                )
            if not identity.resolve(root).is_dir():
                log = logging.getLogger("reader")
                log.error("%s names %s, which is no folder.", file.path, root)


def _app(
    dispatcher: Dispatcher, identity: Identity | None, config: Config, host: str, address: str
) -> Starlette:
    url = str(config.url or address)
    public = urlsplit(url)
    names = [*_LOOPBACK, host, *([] if is_loopback(host) else [socket.gethostname()])]
    security = TransportSecuritySettings(
        allowed_hosts=[public.netloc, *names, *(f"{name}:*" for name in names)],
        allowed_origins=[
            f"{public.scheme}://{public.netloc}",
            *(f"http://{name}:*" for name in _LOOPBACK),
            *config.allowed_origins,
        ],
    )
    auth: dict[str, Any] = {"issuer_url": url, "resource_server_url": None}
    if config.provider:
        # The audience is checked with the signature, against the provider's own setting.
        auth = {
            "issuer_url": config.provider.issuer,
            "resource_server_url": url,
            "validate_token_resource": False,
            "scopes_supported": config.provider.asked_scopes,
        }
    app = build_server(dispatcher).streamable_http_app(
        stateless_http=True,
        transport_security=security,
        auth=AuthSettings(**auth) if identity else None,
        token_verifier=identity,
        custom_starlette_routes=[
            Route("/healthz", _health),
            Route("/spill/{name}", partial(download, dispatcher, security, bool(identity))),
        ],
    )
    app.add_middleware(_answering_refusals, url)
    if identity:  # with no token to ask for, any page on this machine could read the roots
        _allow_browsers(app, security.allowed_origins)
    return app


def _answering_refusals(app: ASGIApp, url: str) -> ASGIApp:
    """The app, with an answer for a token that is neither good nor bad: the SDK knows no third."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except KeysUnavailable:
            error = {"error": "The identity provider's keys cannot be fetched. Try again shortly."}
            await JSONResponse(error, 503, {"Retry-After": "5"})(scope, receive, send)
        except InsufficientScope as lack:
            await _scope_challenge(lack, url)(scope, receive, send)

    return serve


def _scope_challenge(lack: InsufficientScope, url: str) -> JSONResponse:
    """The 403 that tells a client which scopes to ask for at its next sign-in."""
    challenge = (
        f'Bearer error="insufficient_scope", scope="{" ".join(lack.asked_scopes)}", '
        f'resource_metadata="{build_resource_metadata_url(AnyHttpUrl(url))}"'
    )
    error = {"error": "insufficient_scope", "error_description": str(lack)}
    return JSONResponse(error, 403, {"WWW-Authenticate": challenge})


def _allow_browsers(app: Starlette, origins: Sequence[str]) -> None:
    """Let pages of these origins call the server. As in the SDK, `:*` stands for any port."""
    patterns = (re.escape(origin).replace(r":\*", r":\d+") for origin in origins)
    app.add_middleware(
        CORSMiddleware,
        allow_origin_regex="|".join(patterns),
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["*"],
        expose_headers=["WWW-Authenticate", "Retry-After", "Content-Disposition"],
    )


async def _health(request: Request) -> JSONResponse:
    return JSONResponse({"status": "ok"})
