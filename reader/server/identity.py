"""Who a bearer token stands for, and what they may read right now."""

import hmac
import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jwt
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken

from reader.coercion import as_list
from reader.server.audit import Audit
from reader.server.config import ConfigFile, Provider, hash_token
from reader.server.keys import Keys
from reader.workspace.access import Caller
from reader.workspace.roots import Roots, real_path

# Public-key signatures only: with a shared secret, the published key could sign.
ALGORITHMS = [
    "EdDSA",
    *(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)),
]
CLOCK_SKEW = 60  # seconds

_TOO_MANY_GROUPS = (
    "Your identity provider left your groups out of the token, since they are too many, so their "
    "folders are closed to you. Ask the administrator to send only this application's groups."
)


class InsufficientScope(Exception):
    """The token is good, but lacks a scope that the provider's settings require."""

    def __init__(self, provider: Provider) -> None:
        super().__init__(f"Required scopes: {' '.join(provider.required_scopes)}")
        self.asked_scopes = provider.asked_scopes


class Identity:
    """Verifies tokens for the SDK, and gives their bearers' roots.

    `bounds`, if any, are the folders that no caller's roots may reach beyond.
    """

    def __init__(
        self, config: ConfigFile, audit: Audit, bounds: Sequence[Path], closed: Sequence[Path]
    ) -> None:
        self._config = config
        self._audit = audit
        self._bounds = bounds
        self._closed = [Path(os.path.realpath(path)) for path in closed]
        self._keys: Keys | None = None
        self.resolve = cache(real_path)  # a root stays where it first led

    async def verify_token(self, token: str) -> AccessToken | None:
        config = self._config.current()
        hashed = hash_token(token)
        for known in config.tokens:
            if hmac.compare_digest(known.sha256, hashed) and known.caller in config.callers:
                return _access(token, known.caller, [])
        if config.provider:
            access = await self._verify_jwt(token, config.provider)
            if access:
                return access
        self._audit.write(None, "authenticate", "refused")
        return None

    def caller(self) -> Caller:
        access = get_access_token()
        assert access and access.subject and access.claims, "the SDK lets no stranger this far"
        roots = self._config.current().roots_of(access.subject, access.claims["groups"])
        folders = filter(self.within_bounds, map(self._config.locate, roots))
        lack = _TOO_MANY_GROUPS if access.claims["overage"] else ""
        return Caller(access.subject, Roots(folders, self._closed, self.resolve, lack))

    def within_bounds(self, folder: Path) -> bool:
        return not self._bounds or any(map(self.resolve(folder).is_relative_to, self._bounds))

    async def _verify_jwt(self, token: str, provider: Provider) -> AccessToken | None:
        try:
            claims = await self._signed_claims(token, provider)
        except (jwt.PyJWTError, TypeError, ValueError):
            return None
        if not claims or not isinstance(name := claims.get(provider.caller_claim), str) or not name:
            return None
        if not _scopes_in(claims).issuperset(provider.required_scopes):
            self._audit.write(name, "authenticate", "refused")
            raise InsufficientScope(provider)
        claim = provider.groups_claim
        return _access(token, name, _groups_in(claims, claim), _has_overage(claims, claim))

    async def _signed_claims(self, token: str, provider: Provider) -> dict[str, Any] | None:
        """The token's claims; None if no key of the provider signed it, even a brand-new one."""
        if self._keys is None or self._keys.url != str(provider.jwks_url):
            self._keys = Keys(str(provider.jwks_url))
        keys, arrived = self._keys, time.monotonic()
        header = jwt.get_unverified_header(token)
        if header.get("alg") not in ALGORITHMS:
            return None
        if claims := _decode(token, keys.known(header.get("kid")), provider):
            return claims
        await keys.renew(since=arrived)
        return _decode(token, keys.known(header.get("kid")), provider)


def _decode(token: str, keys: Sequence[jwt.PyJWK], provider: Provider) -> dict[str, Any] | None:
    """The claims, if one of these keys signed the token. Raises where a claim is not valid."""
    for key in keys:
        with suppress(jwt.InvalidSignatureError, jwt.InvalidKeyError, TypeError):
            return jwt.decode(
                token,
                key.key,
                algorithms=ALGORITHMS,
                issuer=provider.issuer,
                audience=provider.audience,
                leeway=CLOCK_SKEW,
                options={"require": ["exp", "iss", "aud"], "verify_iat": False},
            )
    return None


def _scopes_in(claims: Mapping[str, Any]) -> set[str]:
    """The scopes that a token grants: under `scope` or `scp`, as a list or parted by spaces."""
    listed = [*as_list(claims.get("scope")), *as_list(claims.get("scp"))]
    return {scope for text in listed if isinstance(text, str) for scope in text.split()}


def _groups_in(claims: Mapping[str, Any], claim: str) -> list[str]:
    """The groups that a token names. Some providers write a single one without a list."""
    return [group for group in as_list(claims.get(claim)) if isinstance(group, str)]


def _has_overage(claims: Mapping[str, Any], claim: str) -> bool:
    """Whether the provider left the groups out because they are too many, as Entra does."""
    if claims.get(claim) is not None:
        return False
    elsewhere = claims.get("_claim_names")
    return bool(claims.get("hasgroups")) or (isinstance(elsewhere, dict) and claim in elsewhere)


def _access(token: str, caller: str, groups: list[str], overage: bool = False) -> AccessToken:
    return AccessToken(
        token=token,
        client_id=caller,
        subject=caller,
        scopes=[],
        claims={"groups": groups, "overage": overage},
    )
