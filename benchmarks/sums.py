"""How many files' sums are right: `python -m benchmarks.sums FOLDER`, in the format of `cases`.

A wrong answer is silent unless it is an error or doubtful. Without FOLDER, it scores generated
ledgers.
"""

import argparse
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.cases import outcomes
from benchmarks.measure import scratch
from fixtures.ledgers import write_ledger

VERDICTS = ("right", "wrong with a note", "silently wrong")
LEDGERS = 350
_FIRST_SEED = 100_000  # far from those of the tests


@dataclass
class Score:
    verdicts: dict[str, int] = field(default_factory=dict)  # by file, as places in VERDICTS
    notes: Counter[str] = field(default_factory=Counter)  # by file
    clean: set[str] = field(default_factory=set)

    def count(self, verdict: str) -> int:
        return sum(VERDICTS[place] == verdict for place in self.verdicts.values())


def score(folder: Path) -> Score:
    """A file has the worst verdict of its calls. It is clean if its case says so."""
    found = Score()
    for outcome in outcomes(folder):
        name, reply = outcome.case["file"], outcome.replies[0]
        notes = [line for line in reply.text.splitlines() if re.fullmatch(r"\[.*\]", line)]
        warned = reply.is_error or bool(reply.meta.get("doubtful"))
        verdict = 0 if not outcome.fault else 1 if warned else 2
        found.verdicts[name] = max(verdict, found.verdicts.get(name, 0))
        found.notes[name] += len(notes)
        if outcome.case.get("clean"):
            found.clean.add(name)
        if verdict:
            print(f"{name}: {VERDICTS[verdict]}: {outcome.fault[:200]}")
    return found


def score_ledgers() -> Score:
    with scratch() as folder:
        cases = []
        for seed in range(_FIRST_SEED, _FIRST_SEED + LEDGERS):
            name, ledger = write_ledger(Path(folder), seed)
            arguments = {"file": name, "measures": [f"sum({ledger.column})"]}
            rows = [[float(sum(ledger.amounts))]]
            call = {"tool": "aggregate_rows", "arguments": arguments, "rows": rows}
            cases.append({"file": name, "clean": ledger.clean, "calls": [call]})
        Path(folder, "manifest.json").write_text(json.dumps(cases), encoding="utf-8")
        return score(Path(folder))


def scores(corpus: Path) -> dict[str, float]:
    real, made = score(corpus / "sums"), score_ledgers()
    return {
        "Real ledgers summed right": real.count("right"),
        "Real ledgers right, or wrong with a note": len(real.verdicts) - real.count(VERDICTS[2]),
        "Generated ledgers summed right": made.count("right"),
        "Clean generated ledgers with no note": sum(not made.notes[name] for name in made.clean),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    options = parser.parse_args()
    found = score(options.folder) if options.folder else score_ledgers()
    print(", ".join(f"{found.count(verdict)} {verdict}" for verdict in VERDICTS))
    clean = sum(found.notes[name] for name in found.clean)
    print(f"{found.notes.total()} notes in all, {clean} on the {len(found.clean)} clean files")


if __name__ == "__main__":
    main()
