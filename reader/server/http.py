"""Stateless streamable HTTP at /mcp: for one user on loopback, or for an office."""

import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from mcp.server.auth.settings import AuthSettings
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from reader.errors import ReaderError
from reader.server.app import build_server
from reader.server.audit import Audit
from reader.server.config import Config, ConfigFile, is_loopback
from reader.server.dispatch import Dispatcher
from reader.server.identity import Identity
from reader.server.rate import Rates
from reader.tools.service import Service

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def serve_http(
    service: Service,
    roots: Sequence[str],
    host: str,
    port: int,
    config_path: Path | None,
    seconds: float,
) -> None:
    if config_path is None and not is_loopback(host):
        raise ReaderError(
            f"Serving on {host} would let anyone on the network read the roots. Set up "
            "authentication with --config FILE, or leave --host out."
        )
    config = ConfigFile(config_path) if config_path else None
    if config:
        dispatcher, identity = _office_dispatcher(service, config, roots, seconds)
    else:
        caller = service.workspace.local_caller(roots)
        dispatcher, identity = Dispatcher(service, lambda: caller, seconds, Audit()), None
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        address = f"http://{name}:{listener.getsockname()[1]}/mcp"
        app = _app(dispatcher, identity, config.current() if config else Config(), name, address)
        print(f"paged-reader listens on {address}", file=sys.stderr, flush=True)
        settings = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5)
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
    for holder in (*config.groups.values(), *config.callers.values()):
        for root in map(file.locate, holder.roots):
            if not root.is_dir() or not identity.within_bounds(root.resolve()):
                where = " inside the roots on the command line" if bounds else ""
                raise ReaderError(f"{file.path} names {root}, which is not a folder{where}.")
    rates = Rates(lambda: file.current().calls_per_minute)
    return Dispatcher(service, identity.caller, seconds, audit, rates), identity


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise ReaderError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from None
    # Accepted sockets inherit this; without it each streamed reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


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
        }
    return build_server(dispatcher).streamable_http_app(
        stateless_http=True,
        transport_security=security,
        auth=AuthSettings(**auth) if identity else None,
        token_verifier=identity,
        custom_starlette_routes=[Route("/healthz", _health)],
    )


async def _health(request: Request) -> JSONResponse:
    return JSONResponse({"status": "ok"})
