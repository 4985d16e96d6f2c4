"""The identity provider's signing keys. The last good ones serve while it cannot be reached."""

import logging
import math
import time

import anyio
import jwt

from reader.workspace.threads import in_background

log = logging.getLogger("reader")

FRESH_SECONDS = 300
RETRY_SECONDS = 2  # between two fetches, however many tokens no known key has signed
WAIT_SECONDS = 5  # that a call waits for its turn and for the fetch
POLL_SECONDS = 0.02
FETCH_SECONDS = 10


class KeysUnavailable(Exception):
    """The keys cannot be fetched. The token may be good, so nobody is told to sign in again."""


class Keys:
    """The keys at one URL. Fetches run in the background, so no waiting call holds a thread."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._keys: list[jwt.PyJWK] = []
        self._tried = -math.inf  # when the latest fetch began
        self._fetched = -math.inf  # when the latest one that succeeded began
        self._fetching = False

    def known(self, name: str | None) -> list[jwt.PyJWK]:
        """The keys that may have signed a token which names this key, or none.

        A provider that has one key need not name it, in its list or in its tokens.
        """
        if time.monotonic() - self._fetched > FRESH_SECONDS:
            self._begin_fetch()
        return [key for key in self._keys if name is None or key.key_id in (name, None)]

    async def renew(self, since: float) -> None:
        """Wait for keys asked for after `since`: one may have been rotated just before."""
        while self._fetched < since:
            failed = self._tried >= since and not self._fetching
            if failed or time.monotonic() > since + WAIT_SECONDS:
                raise KeysUnavailable
            self._begin_fetch()
            await anyio.sleep(POLL_SECONDS)

    def _begin_fetch(self) -> None:
        now = time.monotonic()
        if not self._fetching and now - self._tried > RETRY_SECONDS:
            self._fetching, self._tried = True, now
            in_background(self._fetch)

    def _fetch(self) -> None:
        try:
            listed = jwt.PyJWKClient(self.url, timeout=FETCH_SECONDS).get_jwk_set().keys
            self._keys = [key for key in listed if key.public_key_use in ("sig", None)]
            self._fetched = self._tried
        except Exception as error:  # a proxy's error page, a cut connection, a set with no key
            log.error("The identity provider's keys cannot be fetched: %s", error)
        finally:
            self._fetching = False
