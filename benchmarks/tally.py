"""Recall and precision, counted against labels."""

from collections.abc import Mapping
from dataclasses import dataclass

from benchmarks.measure import heading, row


@dataclass
class Tally:
    labelled: int = 0
    found: int = 0
    right: int = 0  # both labelled and found

    def add(self, labelled: int, found: int, right: int) -> None:
        self.labelled += labelled
        self.found += found
        self.right += right

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.labelled, 1)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)


def print_tallies(tallies: Mapping[str, Tally]) -> None:
    heading("Of", "Labelled", "Found", "Right", "Recall", "Precision")
    for name, tally in sorted(tallies.items()):
        shares = f"{tally.recall:.1f}%", f"{tally.precision:.1f}%"
        row([name, tally.labelled, tally.found, tally.right, *shares])
