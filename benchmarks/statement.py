"""From a 200-page bank statement to its sums, beside PDFium: `python -m benchmarks.statement`."""

import sys
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import get_args

import pypdfium2

from benchmarks.measure import answered, heading, in_turns, machine, ours, row, scratch, timed
from fixtures.statement import OPENING, Ruling, Statement, Style, write_statement

PAGES, RUNS = 200, 3


def add_up(path: Path, statement: Statement, right: list[bool]) -> float:
    """The first call on a server that has just been launched."""
    measures = ["count", "sum(Debit)", "sum(Credit)"]
    asked = {"file": path.name, "sheet": "table 1", "measures": measures, "format": "json"}
    with ours(path.parent) as run:
        seconds, answer = timed(answered, run.session, "aggregate_rows", **asked)
    [[count, debits, credits]] = answer.data["rows"]
    closing = OPENING - Decimal(str(debits)) + Decimal(str(credits))
    right.append((count, closing) == (len(statement.transactions), statement.closing))
    return seconds


def extract(path: Path) -> float:
    with pypdfium2.PdfDocument(path) as pages:
        return timed(lambda: [page.get_textpage().get_text_range() for page in pages])[0]


def main() -> None:
    print(f"{machine()}\n")
    heading("Ruling", "Transactions", "Count and sum right", "First call", "PDFium's text alone")
    right: list[bool] = []
    with scratch() as folder:
        for ruling in get_args(Ruling):
            path = Path(folder, f"{ruling}.pdf")
            statement = write_statement(path, PAGES, Style(ruling))
            times = in_turns(RUNS, partial(add_up, path, statement, right), partial(extract, path))
            verdict = "yes" if all(right[-RUNS:]) else "**no**"
            row(
                [
                    ruling,
                    f"{len(statement.transactions):,}",
                    verdict,
                    *(f"{t:.2f} s" for t in times),
                ]
            )
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
