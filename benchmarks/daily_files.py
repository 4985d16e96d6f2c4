"""A year of daily files in one first sum, beside polars: `python -m benchmarks.daily_files`.

Both are timed from their launch to the answer. CPU time counts the workers too, and means more
than the clock on a busy machine.
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import psutil

from benchmarks.measure import Targets, answered, ours, scratch, timed

FILES, ROWS = 250, 12
TARGET = 10  # times polars
POLARS = """
import glob, sys, time, polars as pl
files = sorted(glob.glob(sys.argv[1] + "/*.csv"))
sums = (pl.read_csv(file, separator=";", try_parse_dates=True)["Montant"].sum() for file in files)
print(round(sum(sums), 2), time.process_time())
"""


def write_days(folder: Path) -> float:
    """Writes a till's export for each day, and gives the sum of their amounts."""
    draw, cents = random.Random(1), 0
    for number in range(FILES):
        day = date(2025, 1, 1) + timedelta(number)
        lines = ["Date;Ticket;Article;Quantité;Montant;Paiement"]
        for row in range(ROWS):
            cents += (amount := draw.randint(150, 25_000))
            article = draw.choice(["Pain", "Café", "Fromage", "Vin rouge", "Chocolat"])
            lines.append(
                f"{day:%d.%m.%Y};T{number * ROWS + row:05};{article};{draw.randint(1, 9)};"
                f"{amount / 100:.2f};{draw.choice(['Carte', 'Espèces', 'Twint'])}"
            )
        (folder / f"caisse-{day}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return cents / 100


def with_reader(folder: Path, expected: float) -> tuple[float, float]:
    """The seconds on the clock, and those of CPU."""
    with ours(folder) as run:
        answer = answered(run.session, "aggregate_rows", file="*.csv", measures=["sum(Montant)"])
        elapsed = run.elapsed()
        used = [child.cpu_times() for child in psutil.Process().children(recursive=True)]
    assert str(expected) in answer.text, answer.text
    return elapsed, sum(
        own.user + own.system + own.children_user + own.children_system for own in used
    )


def with_polars(folder: Path, expected: float) -> tuple[float, float]:
    elapsed, said = timed(subprocess.check_output, [sys.executable, "-c", POLARS, folder])
    added, cpu = map(float, said.split())
    assert added == expected
    return elapsed, cpu


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    ways: list[Callable[[Path, float], tuple[float, float]]] = [with_reader, with_polars]
    with scratch() as name:
        expected = write_days(Path(name))
        rounds = [
            [seconds for way in ways for seconds in way(Path(name), expected)]
            for _ in range(parser.parse_args().runs)
        ]
    clock, cpu, their_clock, their_cpu = map(median, zip(*rounds, strict=True))
    targets, work = Targets(), f"First sum over {FILES} files of {ROWS} rows"
    targets.within(work, clock, TARGET, their_clock, "polars")
    targets.within(f"{work}, CPU", cpu, TARGET, their_cpu, "polars")
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
