"""Both jobs at ten and a hundred times the size, through the stdio client.

python -m benchmarks.scale
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks import samples
from benchmarks.jobs import ask_lease, ask_stock, filters
from benchmarks.measure import (
    BARE,
    Targets,
    answered,
    in_turns,
    launch,
    median_call,
    next_pages,
    ours,
    peak_memory,
    scratch,
    timed,
)
from fixtures.session import Session
from fixtures.small_tables import when

RUNS = 3
CSV_ROWS, BOOK_ROWS, PDF_PAGES = 5_000_000, 500_000, 4_000
LAST_ROWS = 2_500  # about ten full replies


def main() -> None:
    csv = samples.stock(CSV_ROWS, "csv")
    books = samples.stock(BOOK_ROWS), samples.stock(BOOK_ROWS // 10)
    leases = samples.lease(PDF_PAGES), samples.lease(PDF_PAGES // 10)
    targets = Targets()
    big_csv(targets, *csv)
    tenfold(targets, f"{BOOK_ROWS:,}-row workbook", ask_stock, *books)
    tenfold(targets, f"{PDF_PAGES:,}-page PDF", ask_lease, *leases)
    sys.exit(bool(targets.missed))


def first_answer(ask: Callable[..., object], path: Path, expected: Any) -> float:
    """The seconds from the first call, since the launch would flatter each ratio."""
    with ours(path.parent, read_ahead=False) as run:
        return timed(ask, run.session, path, expected)[0]


def memory_of(ask: Callable[..., object], path: Path, expected: Any) -> float:
    with peak_memory() as peak:
        first_answer(ask, path, expected)
    return peak.megabytes


def tenfold(
    targets: Targets, name: str, ask: Callable[..., object], big: tuple, small: tuple
) -> None:
    times = in_turns(RUNS, *(partial(first_answer, ask, *sample) for sample in (big, small)))
    targets.within(f"{name}: first answer", times[0], 12, times[1], "a tenth of it")
    sizes = [memory_of(ask, *sample) for sample in (big, small)]
    targets.within(f"{name}: peak memory", sizes[0], 12, sizes[1], "a tenth of it", "MB")


def big_csv(targets: Targets, path: Path, expected: Any) -> None:
    def convert() -> float:
        with scratch() as folder, launch(*BARE, "csv") as bare:
            target = f"{folder}/stock.parquet"
            return timed(answered, bare.session, "run", path=str(path), target=target)[0]

    name = f"{CSV_ROWS:,}-row CSV"
    first, bare = in_turns(RUNS, partial(first_answer, ask_stock, path, expected), convert)
    targets.within(f"{name}: first answer", first, 2, bare, "`scan_csv().sink_parquet()`")
    with scratch() as state:
        with peak_memory() as peak, ours(path.parent, state) as run:
            ask_stock(run.session, path, expected)
            median_call(run.session, "filter_rows", islice(filters(path), 100, 130))
            page_at(run.session, path, CSV_ROWS - LAST_ROWS)
        with ours(path.parent, state) as run:
            ask_stock(run.session, path, expected)
            warm = median_call(run.session, "filter_rows", islice(filters(path), 50))
            starts = CSV_ROWS - LAST_ROWS, 2
            last, early = in_turns(5, *(partial(page_at, run.session, path, at) for at in starts))
    targets.under(f"{name}: warm filter", warm, 0.05)
    targets.within(f"{name}: a last page", last, 1.25, early, "a first page")
    targets.under(f"{name}: peak memory", peak.megabytes, 1000, "MB")


def page_at(session: Session, path: Path, row: int) -> float:
    """The seconds of a page after `row`. A cursor that deep would take 18,000 calls to reach."""
    part = answered(session, "filter_rows", file=path.name, where=[when("_row", "ge", row)])
    return next(next_pages(session, part, 5))


if __name__ == "__main__":
    main()
