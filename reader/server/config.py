"""The office's configuration: who may read which roots. It is read again whenever it changes."""

import hashlib
import json
import logging
import secrets
import tomllib
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Self

from pydantic import AnyHttpUrl, BaseModel, ConfigDict, Field, ValidationError, model_validator

from reader.errors import ReaderError
from reader.phrases import clip

log = logging.getLogger("reader")


class _TomlTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


OAuthScope = Annotated[str, Field(pattern=r"^[!#-\[\]-~]+$")]  # the characters that OAuth allows


class Provider(_TomlTable):
    issuer: str
    audience: str
    jwks_url: AnyHttpUrl
    caller_claim: str = "sub"
    groups_claim: str = "groups"
    scopes: list[OAuthScope] = []  # as a client asks for them
    required_scopes: list[OAuthScope] = []  # as a token lists them: Entra leaves out their URI

    @property
    def asked_scopes(self) -> list[str]:
        """The scopes that a client should ask for. Entra refuses a sign-in that names none."""
        if "microsoftonline." in self.issuer or "sts.windows.net" in self.issuer:
            return self.scopes or [f"{self.audience}/.default"]
        asked = self.scopes or ["openid"]
        short_names = {scope.rpartition("/")[2] for scope in asked}
        return asked + [s for s in self.required_scopes if s not in (*asked, *short_names)]

    @model_validator(mode="after")
    def _keys_come_safely(self) -> Self:
        AnyHttpUrl(self.issuer)
        if self.jwks_url.scheme != "https" and not is_loopback(self.jwks_url.host or ""):
            raise ValueError("jwks_url must be https")
        return self


class CallerGroup(_TomlTable):
    roots: list[Path] = []


class CallerSettings(CallerGroup):
    groups: list[str] = []


class Token(_TomlTable):
    caller: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Config(_TomlTable):
    url: AnyHttpUrl | None = None
    allowed_origins: list[str] = []
    audit_log: Path | None = None
    calls_per_minute: int = Field(default=1200, ge=0)
    provider: Provider | None = None
    groups: dict[str, CallerGroup] = {}
    callers: dict[str, CallerSettings] = {}
    tokens: list[Token] = []

    @model_validator(mode="after")
    def _groups_exist(self) -> Self:
        for name, member in self.callers.items():
            if not name:
                raise ValueError("a caller needs a name")
            if unknown := set(member.groups) - self.groups.keys():
                raise ValueError(f"{name} is in {min(unknown)}, but there is no such [groups.*]")
        return self

    def roots_of(self, caller: str, claimed_groups: Iterable[str]) -> list[Path]:
        member = self.callers.get(caller, CallerSettings())
        groups = (
            self.groups.get(name, CallerGroup()) for name in (*member.groups, *claimed_groups)
        )
        return [*member.roots, *(root for group in groups for root in group.roots)]


class ConfigFile:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self._content = self._read()
        self._config = self._parse(self._content)

    def current(self) -> Config:
        """The configuration as the file has it now.

        A file that cannot be understood grants nothing: it may be withdrawing a right.
        """
        content = b""
        try:
            if (content := self._read()) != self._content:
                self._config = self._parse(content)
        except ReaderError as error:
            if content != self._content:
                log.error("Every caller is refused until this is mended: %s", error)
            self._config = Config()
        self._content = content
        return self._config

    def locate(self, path: Path) -> Path:
        """Where a path in the configuration leads: a relative one starts at its folder."""
        return self.path.parent / path.expanduser()

    def add_token(self, caller: str) -> str:
        """Make a token for the caller, and append its hash to the file."""
        if caller not in self._config.callers:
            raise ReaderError(
                f'{self.path} has no caller "{clip(caller)}". Add [callers.{json.dumps(caller)}] '
                "with its roots, then ask again."
            )
        token = "pr_" + secrets.token_urlsafe(32)
        name = json.dumps(caller, ensure_ascii=False)
        block = f'\n[[tokens]]\ncaller = {name}\nsha256 = "{hash_token(token)}"\n'.encode()
        self._parse(self._content + block)
        with self.path.open("ab") as file:
            file.write(block)
        return token

    def _read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise ReaderError(f"{self.path} cannot be read ({error.strerror}).") from None

    def _parse(self, content: bytes) -> Config:
        try:
            return Config.model_validate(tomllib.loads(content.decode("utf-8-sig")))
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
                for fault in error.errors()
            )
            raise ReaderError(f"{self.path} has a wrong setting. {'; '.join(faults)}.") from None
        except ValueError as error:
            raise ReaderError(
                f"{self.path} is not valid TOML in UTF-8 ({error}). Write a Windows path in "
                "single quotes."
            ) from None


def hash_token(token: str) -> str:
    """What is stored of a token. It has 256 random bits, so a fast hash is safe."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
