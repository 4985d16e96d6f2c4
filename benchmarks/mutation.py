"""10,000 seeded mutations through the stdio client: each must give an answer or a clean error.

python -m benchmarks.mutation [--seed N] [--tries N] [FILE...]

Each FILE is damaged too, beside the generated ones. No `.doc` is generated.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from benchmarks.measure import heading, ours, row, scratch
from fixtures.mutation import attempts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tries", type=int, default=10_000)
    parser.add_argument("files", nargs="*", type=Path)
    options = parser.parse_args()
    outcomes: dict[str, Counter[str]] = {}
    with scratch() as root, ours(root) as run:
        tried = attempts(run.session, root, options.seed, options.tries, options.files)
        for attempt in tqdm(tried, total=options.tries, disable=None):
            outcome = "error" if attempt.answer.is_error else "answer"
            if not attempt.clean:
                outcome = "fault"
                tqdm.write(f"{attempt.call}: {attempt.answer.text[:300]}", file=sys.stderr)
            outcomes.setdefault(attempt.kind, Counter())[outcome] += 1
    heading("Mutated", "Answers", "Clean errors", "Faults")
    for kind, counts in outcomes.items():
        row([kind, *(f"{counts[outcome]:,}" for outcome in ("answer", "error", "fault"))])
    sys.exit(any(counts["fault"] for counts in outcomes.values()))


if __name__ == "__main__":
    main()
