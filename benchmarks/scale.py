"""Both jobs at ten and a hundred times the size, through the stdio client.

python -m benchmarks.scale
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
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
    ours,
    peak_memory,
    scratch,
    timed,
)
from fixtures.session import Session

RUNS = 3
ROWS = 5_000_000
PAGE_ROWS = 250  # about a full reply


def main() -> None:
    csv = samples.stock(ROWS, "csv")
    books = samples.stock(500_000), samples.stock(50_000)
    leases = samples.lease(4000), samples.lease(400)
    targets = Targets()
    big_csv(targets, *csv)
    tenfold(targets, "500,000-row workbook", ask_stock, *books)
    tenfold(targets, "4,000-page PDF", ask_lease, *leases)
    sys.exit(bool(targets.missed))


def first_answer(ask: Callable[..., object], path: Path, expected: Any) -> float:
    """From the first call, so that the launch flatters no ratio."""
    with ours(path.parent) as run:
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

    name = f"{ROWS:,}-row CSV"
    first, bare = in_turns(RUNS, partial(first_answer, ask_stock, path, expected), convert)
    targets.within(f"{name}: first answer", first, 2, bare, "`scan_csv().sink_parquet()`")
    with scratch() as state:
        with peak_memory() as peak, ours(path.parent, state) as run:
            ask_stock(run.session, path, expected)
            median_call(run.session, "filter_rows", islice(filters(path), 100, 130))
            page_at(run.session, path, ROWS - 10 * PAGE_ROWS)
        with ours(path.parent, state) as run:
            ask_stock(run.session, path, expected)
            warm = median_call(run.session, "filter_rows", islice(filters(path), 50))
            starts = ROWS - 10 * PAGE_ROWS, 2
            last, early = in_turns(5, *(partial(page_at, run.session, path, at) for at in starts))
    targets.under(f"{name}: warm filter", warm, 0.05)
    targets.within(f"{name}: a last page", last, 1.25, early, "a first page")
    targets.under(f"{name}: peak memory", peak.megabytes, 1000, "MB")


def page_at(session: Session, path: Path, row: int) -> float:
    """The pages that follow `row`: a cursor that deep would take 18,000 calls to reach."""
    where = [{"column": "_row", "op": "ge", "value": row}]
    part = answered(session, "filter_rows", file=path.name, where=where)
    times = []
    for _ in range(5):
        seconds, part = timed(answered, session, "read_more", cursor=part.meta["nextCursor"])
        times.append(seconds)
    return median(times)


if __name__ == "__main__":
    main()
