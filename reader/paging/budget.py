"""How much fits in one reply."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reader.paging.tokens import Tokenizer

DEFAULT_MAX_TOKENS = 10_000
DEFAULT_MAX_BYTES = 39_000
MIN_TOKENS = 500
MIN_BYTES = 1_000

MOST_BYTES_A_TOKEN = 24  # text that packs more is offered to a reply only up to this
SHORTENING = 0.8  # the share of a text that each try at shortening it keeps

# The search for the fullest reply. Counting tokens is most of a page's cost, so it makes few tries.
AIMED_LOAD = 0.99
FULL_ENOUGH = 0.96  # the load at which it stops
ENVELOPE_TOKENS, ENVELOPE_BYTES = 110, 350  # about what a reply takes without any item
ESTIMATED_TRIES = 5  # after these it bisects


@dataclass(frozen=True)
class Weighed:
    """A text, with the share of each cap that it takes."""

    text: str
    tokens: int  # 0 if the text was too long to be worth counting
    token_load: float
    byte_load: float

    @property
    def load(self) -> float:
        """The share of the tighter cap that the text takes: it fits up to 1."""
        return max(self.token_load, self.byte_load)


@dataclass(frozen=True)
class Budget:
    tokenizer: Tokenizer
    tokens: int
    bytes: int

    @property
    def reach(self) -> int:
        """The most bytes that are ever offered to one reply."""
        return min(self.bytes, self.tokens * MOST_BYTES_A_TOKEN)

    def weigh(self, text: str) -> Weighed:
        # A file name that is not valid Unicode would make the whole reply unsendable.
        encoded = text.encode(errors="replace")
        text = encoded.decode()
        tokens = self.tokenizer.count(text) if len(encoded) <= self.bytes else 0
        return Weighed(text, tokens, tokens / self.tokens, len(encoded) / self.bytes)

    def within(self, text: str, share: float) -> bool:
        """Whether the text takes at most this share of both caps."""
        size = len(text.encode(errors="replace"))
        if size > self.bytes * share:
            return False
        # No token is shorter than a byte, so short text needs no count.
        return size <= self.tokens * share or self.tokenizer.count(text) <= self.tokens * share

    def shorten(self, text: str, share: float = 1.0) -> str:
        """The text with its middle cut out until it fits, where no next reply can take the rest.

        The end stays, since in a message it holds the next step.
        """
        keep = min(len(text), self.reach) // 2
        shortened = text
        while keep and not self.within(shortened, share):
            keep = int(keep * SHORTENING)
            shortened = f"{text[:keep]} […] {text[len(text) - keep :]}"
        return shortened

    def fill(
        self, sizes: Sequence[int], compose: Callable[[int], str], rate: float
    ) -> tuple[int, Weighed] | None:
        """How many items fill a reply, or None if not even one fits.

        `sizes[n]` is the running size of the first n items and `compose(n)` the reply that
        shows them. `rate`, in tokens per unit of size, only steers the first try.
        """
        fitting: tuple[int, Weighed] | None = None
        low, high = 0, len(sizes)
        slope = max(rate / self.tokens, 1 / self.bytes)
        size = 0
        load = max(ENVELOPE_TOKENS / self.tokens, ENVELOPE_BYTES / self.bytes)
        tries = 0
        while high - low > 1:
            if tries < ESTIMATED_TRIES:
                guess = bisect_right(sizes, size + (AIMED_LOAD - load) / slope) - 1
                count = min(max(guess, low + 1), high - 1)
            else:
                count = (low + high) // 2
            tries += 1
            weighed = self.weigh(compose(count))
            if weighed.load > 1:
                high = count
            else:
                low, fitting = count, (count, weighed)
                if weighed.load >= FULL_ENOUGH:
                    break
            size, load = sizes[count], weighed.load
            slope = load / max(size, 1)
        return fitting
