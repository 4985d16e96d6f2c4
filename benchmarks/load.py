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
from statistics import quantiles
from typing import Any

import anyio
from mcp import Client

from benchmarks import samples
from benchmarks.jobs import filters, searches
from benchmarks.measure import Targets, scratch, spell
from fixtures.session import http_server
from reader.client import call

CLIENTS = 32
SECONDS = 60
TARGET = 0.165  # seconds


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
            await anyio.sleep(10)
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
        for _ in range(12):  # each connection may reach another process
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
    files |= {"big.xlsx": samples.stock(500_000)[0], "big.pdf": samples.lease(4000)[0]}
    with scratch() as root, scratch() as state:
        for name, path in files.items():
            shutil.copy(path, Path(root, name))
        flags = "--state-dir", state, "--processes", processes
        with http_server(root, *flags, log=Path(state, "log")) as url:
            load = Load(url)
            anyio.run(load.run, book, pdf)
    return load


def main() -> None:
    targets = Targets()
    one, two = loads = [measure(processes) for processes in (1, 2)]
    for name, load in zip(("one process", "two processes"), loads, strict=True):
        calls = len(load.quiet) + len(load.busy)
        measured = f"{len(load.errors)} errors in {calls:,} calls, {calls / SECONDS:.0f} a second"
        targets.note(f"{CLIENTS} clients, {name}", measured, "", "none", not load.errors)
        print(*load.errors[:5], sep="\n", end="", file=sys.stderr)
    for when, part in (("during first reads", "busy"), ("otherwise", "quiet")):
        alone, shared = (quantiles(getattr(load, part), n=20)[-1] for load in (one, two))
        measured, beside = spell(shared, "s"), f"one process, {spell(alone, 's')}"
        target = f"under {spell(TARGET, 's')}"
        targets.note(f"95th percentile {when}", measured, beside, target, shared < TARGET)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
