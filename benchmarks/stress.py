"""One caller's heavy queries beside another's light calls: `python -m benchmarks.stress`."""

import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path
from statistics import quantiles

import psutil

from benchmarks import samples
from benchmarks.jobs import filters
from benchmarks.measure import Targets, answered, scratch, timed
from fixtures.session import COMMAND, Session, http_server, over_http

IDLE_SECONDS, BUSY_SECONDS = 10, 60
LIMIT = 20  # seconds for a query, so that some meet it within the run


def heavy_calls(file: str) -> list[tuple[str, dict]]:
    computed = [{"name": f"c{n}", "op": "mul", "of": ["Stock", n + 0.5]} for n in range(50)]
    measures = [f"sum(c{n})" for n in range(50)]
    tables = [{"name": "t", "file": file}]
    return [
        (
            "aggregate_rows",
            {"file": file, "compute": computed, "group_by": "_row", "measures": measures},
        ),
        ("filter_rows", {"file": file, "compute": computed, "sort": ["-c7", "Article"]}),
        ("query_rows", {"tables": tables, "sql": "SELECT sum(a.Stock * b.Stock) FROM t a, t b"}),
        ("query_rows", {"tables": tables, "sql": "SELECT max(repeat(Article, 99999)) FROM t"}),
    ]


def keep_calling(url: str, token: str, tool: str, arguments: dict, stop: threading.Event) -> None:
    with over_http(url, token) as session:
        for limit in count(10**7):  # no call is the one before, unless that was pending
            fresh = {"limit": limit} if "file" in arguments else {}
            while not stop.is_set() and session.call(tool, **arguments, **fresh).meta.get(
                "pending"
            ):
                pass
            if stop.is_set():
                return


def light_times(session: Session, book: Path, seconds: float) -> list[float]:
    calls, ends, times = filters(book), time.monotonic() + seconds, []
    while time.monotonic() < ends:
        times.append(timed(answered, session, "filter_rows", **next(calls))[0])
        time.sleep(0.03)
    return times


def main() -> None:
    book, big = samples.stock()[0], samples.stock(5_000_000, "csv")[0]
    with scratch() as folder:
        config, state = Path(folder, "office.toml"), Path(folder, "state")
        config.write_text(
            f"calls_per_minute = 0\n[callers.heavy]\nroots = ['{big.parent}']\n"
            f"[callers.light]\nroots = ['{book.parent}']\n"
        )
        heavy, light = (
            subprocess.run(
                [*COMMAND, "token", name, "--config", config], capture_output=True, text=True
            ).stdout.strip()
            for name in ("heavy", "light")
        )
        flags = ("--state-dir", state, "--max-wait", 5, "--max-query-seconds", LIMIT)
        with (
            http_server("--config", config, *flags, log=Path(folder, "log")) as url,
            over_http(url, light) as session,
        ):
            [server] = psutil.Process().children()
            with over_http(url, heavy) as first:
                answered(first, "read_headers", file=big.name)
            light_times(session, book, 2)
            idle = light_times(session, book, IDLE_SECONDS)
            stop, sizes = threading.Event(), []

            def weigh() -> None:
                while not stop.wait(0.02):
                    sizes.append(server.memory_info().rss / 1e6)

            threads = [threading.Thread(target=weigh)] + [
                threading.Thread(target=keep_calling, args=(url, heavy, *call, stop))
                for call in heavy_calls(big.name)
            ]
            for thread in threads:
                thread.start()
            busy = light_times(session, book, BUSY_SECONDS)
            stop.set()
            for thread in threads:
                thread.join()
    targets = Targets()
    busy_95, idle_95 = (quantiles(times, n=20)[-1] for times in (busy, idle))
    targets.within("Light calls beside heavy ones, 95th percentile", busy_95, 3, idle_95, "idle")
    targets.under("The server process, at its largest", max(sizes), 600, "MB")
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
