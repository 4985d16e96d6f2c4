"""32 clients over HTTP for a minute, while big files are read for the first time.

    python -m benchmarks.load

Each client makes one warm call after another, with no pause. The clients share the server's cores.
"""

import shutil
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import anyio
from mcp import Client

from benchmarks import samples
from benchmarks.jobs import filters, searches
from benchmarks.measure import Targets, percentile_95, scratch, spell
from fixtures.session import http_server
from reader.client import call

CLIENTS = 32
SECONDS, QUIET_SECONDS = 60, 10  # of the whole run, and before the first reads begin
BOOK_ROWS, PDF_PAGES = 500_000, 4_000  # of the big files
WARMING_CONNECTIONS = 12  # each may reach another process
TARGET_SECONDS = 0.165


@dataclass
class Load:
    url: str
    ends: float = 0
    reading: bool = False  # a big file is being read
    quiet: list[float] = field(default_factory=list)
    busy: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    async def keep_calling(self, tool: str, calls: Iterator[dict[str, Any]]) -> None:
        async with Client(self.url) as client:
            await client.list_tools()
            while time.perf_counter() < self.ends:
                started = time.perf_counter()
                await self.ask(client, tool, **next(calls))
                (self.busy if self.reading else self.quiet).append(time.perf_counter() - started)

    async def read_big_files(self) -> None:
        async with Client(self.url) as client:
            await anyio.sleep(QUIET_SECONDS)
            self.reading = True
            await self.ask(client, "read_headers", file="big.xlsx")
            await self.ask(client, "search", file="big.pdf", query="résiliation")
            self.reading = False

    async def ask(self, client: Client, tool: str, **arguments: Any) -> None:
        try:
            await call(client, tool, **arguments)
        except Exception as error:
            self.errors.append(repr(error))

    async def run(self, book: Path, pdf: Path) -> None:
        kinds = [("filter_rows", filters(book)), ("search", searches(pdf))]
        for _ in range(WARMING_CONNECTIONS):
            async with Client(self.url) as client:
                for tool, calls in kinds:
                    await call(client, tool, **next(calls))
        self.ends = time.perf_counter() + SECONDS
        async with anyio.create_task_group() as group:
            group.start_soon(self.read_big_files)
            for number in range(CLIENTS):
                group.start_soon(self.keep_calling, *kinds[number % 2])


def measure(processes: int) -> Load:
    book, pdf = samples.stock()[0], samples.lease()[0]
    files = {book.name: book, pdf.name: pdf}
    files |= {"big.xlsx": samples.stock(BOOK_ROWS)[0], "big.pdf": samples.lease(PDF_PAGES)[0]}
    with scratch() as root, scratch() as state:
        for name, path in files.items():
            shutil.copy(path, root / name)
        flags = "--state-dir", state, "--processes", processes
        with http_server(root, *flags, log=state / "log") as url:
            load = Load(url)
            anyio.run(load.run, book, pdf)
    return load


def compare_waits(targets: Targets, when: str, one: list[float], two: list[float]) -> None:
    """Prints the 95th percentile with two processes, beside that with one."""
    seconds = percentile_95(two)
    targets.note(
        f"95th percentile {when}",
        spell(seconds),
        f"under {spell(TARGET_SECONDS)}",
        met=seconds < TARGET_SECONDS,
        beside=f"one process, {spell(percentile_95(one))}",
    )


def main() -> None:
    targets = Targets()
    one, two = loads = [measure(processes) for processes in (1, 2)]
    for name, load in zip(("one process", "two processes"), loads, strict=True):
        calls = len(load.quiet) + len(load.busy)
        measured = f"{len(load.errors)} errors in {calls:,} calls, {calls / SECONDS:.0f} a second"
        targets.note(f"{CLIENTS} clients, {name}", measured, "none", met=not load.errors)
        print(*load.errors[:5], sep="\n", end="", file=sys.stderr)
    compare_waits(targets, "during first reads", one.busy, two.busy)
    compare_waits(targets, "otherwise", one.quiet, two.quiet)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
