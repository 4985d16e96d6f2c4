"""Fails if an accuracy falls below its figure in the docs: `python -m benchmarks.accuracy CORPUS`.

Each benchmark with a function `scores(corpus)` takes part, or only those named after CORPUS. A
score's name is the first cell of a table's row in `docs/`, and its figure opens the second.
"""

import re
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main(corpus: Path, names: list[str]) -> int:
    docs = "\n".join(page.read_text("utf-8") for page in HERE.parent.glob("docs/*.md"))
    found = (p.stem for p in sorted(HERE.glob("*.py")) if "\ndef scores(" in p.read_text("utf-8"))
    failures = 0
    for module in names or found:
        for name, score in import_module(f"benchmarks.{module}").scores(corpus).items():
            stated = re.search(rf"(?m)^\| {re.escape(name)} \| (\d+\.?(\d*))", docs)
            holds = stated and round(score, len(stated[2])) >= float(stated[1])
            failures += not holds
            verdict = "holds" if holds else "FALLS SHORT of"
            print(f"{name}: {score:.4g} {verdict} {stated[1] if stated else 'no stated figure'}")
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(Path(sys.argv[1]), sys.argv[2:])))
