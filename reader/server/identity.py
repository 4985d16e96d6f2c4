"""Who a bearer token stands for, and what they may read right now."""

import hmac
import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import anyio.to_thread
import jwt
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken

from reader.server.audit import Audit
from reader.server.config import ConfigFile, Provider, hash_token
from reader.workspace.access import Caller
from reader.workspace.roots import Roots

log = logging.getLogger("reader")

# Public-key signatures only: with a shared secret, the published key could sign.
ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "EdDSA"]


class Identity:
    """`bounds`, if any, are the folders that no caller's roots may reach beyond."""

    def __init__(
        self, config: ConfigFile, audit: Audit, bounds: Sequence[Path], closed: Sequence[Path]
    ) -> None:
        self._config = config
        self._audit = audit
        self._bounds = bounds
        self._closed = [Path(os.path.realpath(path)) for path in closed]

    async def verify_token(self, token: str) -> AccessToken | None:
        config = self._config.current()
        hashed = hash_token(token)
        for known in config.tokens:
            if hmac.compare_digest(known.sha256, hashed) and known.caller in config.callers:
                return _access(token, known.caller, [])
        if config.provider:
            access = await anyio.to_thread.run_sync(_verify_jwt, token, config.provider)
            if access:
                return access
        self._audit.write(None, "authenticate", "refused")
        return None

    def caller(self) -> Caller:
        access = get_access_token()
        assert access and access.subject and access.claims, "the SDK lets no stranger this far"
        roots = self._config.current().roots_of(access.subject, access.claims["groups"])
        folders = Roots(map(self._config.locate, roots)).folders
        return Caller(access.subject, Roots(filter(self.within_bounds, folders), self._closed))

    def within_bounds(self, folder: Path) -> bool:
        return not self._bounds or any(folder.is_relative_to(bound) for bound in self._bounds)


def _verify_jwt(token: str, provider: Provider) -> AccessToken | None:
    try:
        claims = jwt.decode(
            token,
            _keys(str(provider.jwks_url)).get_signing_key_from_jwt(token).key,
            algorithms=ALGORITHMS,
            issuer=provider.issuer,
            audience=provider.audience,
            options={"require": ["exp", "iss", "aud"], "verify_iat": False},
        )
    except jwt.PyJWKClientConnectionError as error:
        log.error("The identity provider's keys cannot be fetched: %s", error)
        return None
    except (jwt.PyJWTError, TypeError, ValueError):
        return None
    name, groups = claims.get(provider.caller_claim), claims.get(provider.groups_claim)
    if not name or not isinstance(name, str):
        return None
    listed = groups if isinstance(groups, list) else [groups]
    return _access(token, name, [group for group in listed if isinstance(group, str)])


@cache
def _keys(url: str) -> jwt.PyJWKClient:
    return jwt.PyJWKClient(url, timeout=10)


def _access(token: str, caller: str, groups: list[str]) -> AccessToken:
    return AccessToken(
        token=token, client_id=caller, subject=caller, scopes=[], claims={"groups": groups}
    )
