"""One caller's heavy queries beside another's light calls: `python -m benchmarks.stress`."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from benchmarks import samples
from benchmarks.jobs import filters
from benchmarks.measure import Targets, answered, peak_memory, percentile_95, scratch, timed
from fixtures.session import COMMAND, Session, http_server, over_http

HEAVY_ROWS = 5_000_000
WARMING_SECONDS, IDLE_SECONDS, BUSY_SECONDS = 2, 10, 60
PAUSE_SECONDS = 0.03  # between two light calls
WAIT_SECONDS, QUERY_SECONDS = 5, 20  # the server's limits, which some queries meet within the run


def heavy_calls(file: str) -> list[tuple[str, dict]]:
    computed = [{"name": f"c{n}", "op": "mul", "of": ["Stock", n + 0.5]} for n in range(50)]
    rows = {"file": file, "compute": computed}
    tables = [{"name": "t", "file": file}]
    return [
        (
            "aggregate_rows",
            rows | {"group_by": "_row", "measures": [f"sum(c{n})" for n in range(50)]},
        ),
        ("filter_rows", rows | {"sort": ["-c7", "Article"]}),
        ("query_rows", {"tables": tables, "sql": "SELECT sum(a.Stock * b.Stock) FROM t a, t b"}),
        ("query_rows", {"tables": tables, "sql": "SELECT max(repeat(Article, 99999)) FROM t"}),
    ]


def keep_calling(url: str, token: str, tool: str, arguments: dict, stop: threading.Event) -> None:
    """Repeats a call. A new `limit` keeps a finished row query from being answered from memory."""
    limits = count(10**7)
    limit = next(limits)
    with over_http(url, token) as session:
        while not stop.is_set():
            asked = arguments if tool == "query_rows" else arguments | {"limit": limit}
            if not session.call(tool, **asked).meta.get("pending"):
                limit = next(limits)


def light_times(session: Session, book: Path, seconds: float) -> list[float]:
    calls, ends, times = filters(book), time.monotonic() + seconds, []
    while time.monotonic() < ends:
        times.append(timed(answered, session, "filter_rows", **next(calls))[0])
        time.sleep(PAUSE_SECONDS)
    return times


def write_config(path: Path, **roots: Path) -> list[str]:
    """Writes a configuration in which each caller has one root, and gives their tokens."""
    callers = (f"[callers.{name}]\nroots = ['{root}']\n" for name, root in roots.items())
    path.write_text("calls_per_minute = 0\n" + "".join(callers))
    commands = ([*COMMAND, "token", name, "--config", path] for name in roots)
    return [
        subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True).strip()
        for command in commands
    ]


def main() -> None:
    book, big = samples.stock()[0], samples.stock(HEAVY_ROWS, "csv")[0]
    with scratch() as folder:
        heavy, light = write_config(folder / "office.toml", heavy=big.parent, light=book.parent)
        flags = ("--config", folder / "office.toml", "--state-dir", folder / "state")
        limits = ("--max-wait", WAIT_SECONDS, "--max-query-seconds", QUERY_SECONDS)
        with (
            http_server(*flags, *limits, log=folder / "log") as url,
            over_http(url, light) as session,
        ):
            with over_http(url, heavy) as first:
                answered(first, "read_headers", file=big.name)
            light_times(session, book, WARMING_SECONDS)
            idle = light_times(session, book, IDLE_SECONDS)
            stop = threading.Event()
            with peak_memory(with_workers=False) as peak, ThreadPoolExecutor() as threads:
                callers = [
                    threads.submit(keep_calling, url, heavy, *call, stop)
                    for call in heavy_calls(big.name)
                ]
                try:
                    busy = light_times(session, book, BUSY_SECONDS)
                finally:
                    stop.set()
    targets, work = Targets(), "Light calls beside heavy ones, 95th percentile"
    targets.within(work, percentile_95(busy), 3, percentile_95(idle), "idle")
    targets.under("The server process, at its largest", peak.megabytes, 600, "MB")
    for caller in callers:
        caller.result()  # one that failed early would have flattered the figures
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
