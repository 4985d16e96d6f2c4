"""Fails if an accuracy falls below its figure in the docs: `python -m benchmarks.accuracy CORPUS`.

Each benchmark with a function `scores(corpus)` takes part, or only those named after CORPUS. A
score's name is the first cell of a row in `docs/measurements.md`, and its figure opens the second.
"""

import re
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
MEASUREMENTS = HERE.parent / "docs" / "measurements.md"


def scoring_benchmarks() -> list[str]:
    modules = sorted(HERE.glob("*.py"))
    return [path.stem for path in modules if "\ndef scores(" in path.read_text("utf-8")]


def holds(name: str, score: float) -> bool:
    """Whether the score, rounded like its stated figure, reaches it. The verdict is printed."""
    page = MEASUREMENTS.read_text("utf-8")
    stated = re.search(rf"(?m)^\| {re.escape(name)} \| (?P<figure>\d+\.?(?P<decimals>\d*))", page)
    if not stated:
        print(f"{name}: {score:.4g} HAS NO stated figure")
        return False
    reached = round(score, len(stated["decimals"])) >= float(stated["figure"])
    print(f"{name}: {score:.4g} {'holds' if reached else 'FALLS SHORT of'} {stated['figure']}")
    return reached


def main(corpus: Path, names: list[str]) -> None:
    verdicts = [
        holds(name, score)
        for module in names or scoring_benchmarks()
        for name, score in import_module(f"benchmarks.{module}").scores(corpus).items()
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
