"""Sums a 200-page bank statement in each kind of ruling: `python -m benchmarks.statement`.

One call must count every transaction once, with sums that lead to the closing balance.
"""

import sys
from decimal import Decimal
from pathlib import Path
from typing import get_args

from benchmarks.in_process import page_texts
from benchmarks.measure import answered, heading, machine, ours, row, scratch, spell, timed
from fixtures.statement import OPENING, Ruling, Style, write_statement

PAGES = 200


def add_up(path: Path) -> tuple[float, tuple[int, Decimal]]:
    """The seconds of a new server's first call, and the count and closing balance that it gives."""
    measures = ["count", "sum(Debit)", "sum(Credit)"]
    asked = {"file": path.name, "sheet": "table 1", "measures": measures, "format": "json"}
    with ours(path.parent, read_ahead=False) as run:
        seconds, answer = timed(answered, run.session, "aggregate_rows", **asked)
    [[count, debits, credits]] = answer.data["rows"]
    return seconds, (count, OPENING - Decimal(str(debits)) + Decimal(str(credits)))


def main() -> None:
    print(f"{machine()}\n")
    heading("Ruling", "Transactions", "Count and sum right", "First call", "PDFium's text alone")
    verdicts = []
    with scratch() as folder:
        for ruling in get_args(Ruling):
            path = folder / f"{ruling}.pdf"
            transactions, closing = write_statement(path, PAGES, Style(ruling))
            seconds, found = add_up(path)
            verdicts.append(right := found == (len(transactions), closing))
            times = spell(seconds), spell(timed(page_texts, path)[0])
            row([ruling, f"{len(transactions):,}", "yes" if right else "**no**", *times])
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
