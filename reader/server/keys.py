"""The identity provider's signing keys. The last good ones serve while it cannot be reached."""

import logging
import math
import time

import anyio
import jwt

from reader.workspace.threads import in_background

log = logging.getLogger("reader")

FRESH_SECONDS = 300
RETRY_SECONDS = 2  # between two fetches, however many tokens name a key that is not known
WAIT_SECONDS = 3  # that a call waits for a fetch
POLL_SECONDS = 0.02
FETCH_SECONDS = 10


class KeysUnavailable(Exception):
    """The keys cannot be fetched. The token may be good, so nobody is told to sign in again."""


class Keys:
    def __init__(self, url: str) -> None:
        self.url = url
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched = self._tried = -math.inf
        self._fetching = False

    async def find(self, name: str | None) -> jwt.PyJWK | None:
        """The key of this name; None if the provider has no such key.

        Only a key that is not known is waited for, and no waiting call holds a thread.
        """
        now = time.monotonic()
        due = name not in self._keys or now - self._fetched > FRESH_SECONDS
        if due and not self._fetching and now - self._tried > RETRY_SECONDS:
            self._fetching, self._tried = True, now
            in_background(self._fetch)
        while name not in self._keys and self._fetching:
            if time.monotonic() > self._tried + WAIT_SECONDS:
                break
            await anyio.sleep(POLL_SECONDS)
        if name not in self._keys and self._fetched < self._tried:
            raise KeysUnavailable
        return self._keys.get(name)

    def _fetch(self) -> None:
        try:
            keys = jwt.PyJWKClient(self.url, timeout=FETCH_SECONDS).get_signing_keys()
            self._keys, self._fetched = {key.key_id: key for key in keys}, time.monotonic()
        except Exception as error:  # a proxy's error page, a cut connection, a set with no key
            log.error("The identity provider's keys cannot be fetched: %s", error)
        finally:
            self._fetching = False
