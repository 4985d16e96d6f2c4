"""A year of daily files in one first sum, beside polars: `python -m benchmarks.daily_files`.

Both are timed from their launch to the answer, and polars is told each kind's layout. CPU time
counts the workers too, and means more than the clock on a busy machine.
"""

import argparse
import random
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.measure import Targets, answered, ours, scratch, timed
from fixtures.small_tables import save_sheets

FILES, ROWS = 250, 12
TARGET = 10  # times polars

_EXPORT = 'pl.read_csv(file, separator=";", decimal_comma=True, encoding="cp1252", skip_lines=2'
KINDS = {  # each with how polars reads one of its files
    "plain": 'pl.read_csv(file, separator=";", try_parse_dates=True)',
    "till": f"{_EXPORT}, try_parse_dates=True, n_rows={ROWS})",
    "bank": f"{_EXPORT}, try_parse_dates=True)",
    "xlsx": f"pl.read_excel(file, read_options=dict(header_row=2, n_rows={ROWS}))",
}
POLARS = """
import glob, sys, time, polars as pl
sums = ({read}["Montant"].sum() for file in sorted(glob.glob(sys.argv[1] + "/*")))
print(round(sum(sums), 2), time.process_time())
"""


def write_days(folder: Path, kind: str) -> float:
    """Writes an export for each day, and gives the sum of their amounts."""
    draw, cents = random.Random(1), 0
    for number in range(FILES):
        day = date(2025, 1, 1) + timedelta(number)
        amounts = [draw.randint(150, 25_000) for _ in range(ROWS)]
        rows = bank_rows(day, amounts, cents) if kind == "bank" else till_rows(day, amounts, draw)
        cents += sum(amounts)
        if kind in ("till", "xlsx"):
            total = ["Total", None, None, None, sum(amounts) / 100, None]
            rows = [[f"Caisse du {day:%d.%m.%Y}"], [], *rows, total]
        save(folder, str(day), rows, kind)
    return cents / 100


def till_rows(day: date, amounts: list[int], draw: random.Random) -> list[list[Any]]:
    rows: list[list[Any]] = [["Date", "Ticket", "Article", "Quantité", "Montant", "Paiement"]]
    for number, amount in enumerate(amounts):
        article = draw.choice(["Pain", "Café", "Fromage", "Vin rouge", "Chocolat"])
        payment = draw.choice(["Carte", "Espèces", "Twint"])
        rows.append(
            [day, f"T{day:%j}-{number}", article, draw.randint(1, 9), amount / 100, payment]
        )
    return rows


def bank_rows(day: date, amounts: list[int], balance: int) -> list[list[Any]]:
    rows: list[list[Any]] = [["Compte", "CH93 0076 2011 6238 5295 7"], []]
    rows.append(["Date", "Libellé", "Montant", "Solde"])
    for number, amount in enumerate(amounts):
        balance += amount
        rows.append([day, f"Crédit client {number}", amount / 100, balance / 100])
    return rows


def save(folder: Path, name: str, rows: list[list[Any]], kind: str) -> None:
    """A plain file is in UTF-8 with decimal points, an export in Windows-1252 with commas."""
    if kind == "xlsx":
        save_sheets(folder, f"{name}.xlsx", {"Caisse": rows})
        return
    mark, encoding = (".", "utf-8") if kind == "plain" else (",", "cp1252")
    lines = (";".join(spell(cell, mark) for cell in row) + "\r\n" for row in rows)
    (folder / f"{name}.csv").write_bytes("".join(lines).encode(encoding))


def spell(cell: object, mark: str) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}".replace(".", mark)
    return f"{cell:%d.%m.%Y}" if isinstance(cell, date) else str(cell or "")


def with_reader(folder: Path, expected: float) -> tuple[float, float]:
    """The seconds on the clock, and those of CPU."""
    with ours(folder) as run:
        answer = answered(run.session, "aggregate_rows", file="*", measures=["sum(Montant)"])
        elapsed = run.elapsed()
        used = [child.cpu_times() for child in psutil.Process().children(recursive=True)]
    assert str(expected) in answer.text and not answer.meta.get("doubtful"), answer.text
    return elapsed, sum(t.user + t.system + t.children_user + t.children_system for t in used)


def with_polars(folder: Path, expected: float, kind: str) -> tuple[float, float]:
    command = [sys.executable, "-c", POLARS.format(read=KINDS[kind]), folder]
    elapsed, printed = timed(subprocess.check_output, command)
    added, cpu = map(float, printed.split())
    assert added == expected
    return elapsed, cpu


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    arguments, targets = parser.parse_args(), Targets()
    for kind in arguments.kinds:
        with scratch() as folder:
            expected = write_days(folder, kind)
            rounds = [
                (*with_reader(folder, expected), *with_polars(folder, expected, kind))
                for _ in range(arguments.runs)
            ]
        clock, cpu, their_clock, their_cpu = map(median, zip(*rounds, strict=True))
        work = f"First sum over {FILES} files of {ROWS} rows ({kind})"
        targets.within(work, clock, TARGET, their_clock, "polars")
        targets.within(f"{work}, CPU", cpu, TARGET, their_cpu, "polars")
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
