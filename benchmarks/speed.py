"""Launch, first answer, warm calls and restart, through the stdio client, beside bare servers.

    python -m benchmarks.speed [CORPUS]

With a corpus, the first search in the longest PDF of CORPUS/documents/manifest.json too.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import samples
from benchmarks.in_process import page_texts
from benchmarks.jobs import ask_lease, ask_stock, common_searches, filters, searches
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

RUNS = 7
WARM_ROUNDS, CALLS_A_ROUND, PAGES_A_ROUND = 10, 10, 2
SETTLING_SECONDS = 2  # before warm calls, for the work that a first answer leaves behind
IDLE_RUNS, IDLE_SECONDS = 3, 5  # between the launch and a first question that comes later


class WarmCall(NamedTuple):
    name: str
    tool: str
    calls: Iterator[dict[str, Any]]
    target: float  # times an empty tool


class Job(NamedTuple):
    path: Path
    ask: Callable[[Session], object]
    bare_tool: str  # in bare.py
    launch_target: float  # times the bare server
    warm_calls: Sequence[WarmCall]
    reading_tool: str  # gives the whole file, page after page
    page_target: float  # times an empty tool


def jobs() -> list[Job]:
    (book, stock), (pdf, lease) = samples.stock(), samples.lease()
    on_stock = Job(
        book,
        partial(ask_stock, path=book, expected=stock),
        bare_tool="workbook",
        launch_target=1.3,
        warm_calls=[WarmCall("`filter_rows`", "filter_rows", filters(book), 4)],
        reading_tool="filter_rows",
        page_target=5,
    )
    on_lease = Job(
        pdf,
        partial(ask_lease, path=pdf, expected=lease),
        bare_tool="pdf",
        launch_target=1.2,
        warm_calls=[
            WarmCall("`search`", "search", searches(pdf), 4),
            WarmCall("`search`, common words", "search", common_searches(pdf), 3.5),
        ],
        reading_tool="read_pages",
        page_target=15,
    )
    return [on_stock, on_lease]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path)
    corpus, both = parser.parse_args().corpus, jobs()
    targets = Targets()
    listed, empty = in_turns(RUNS, partial(our_launch, both[0].path.parent), bare_launch)
    targets.within("Launch to `tools/list`", listed, 1.15, empty, "empty SDK server")
    for job in both:
        first_answers(targets, job)
    if corpus:
        longest_pdf(targets, corpus / "documents")
    for job in both:
        warm(targets, job)
    for job in both:
        restart(targets, job)
    sys.exit(bool(targets.missed))


def our_launch(root: Path) -> float:
    with ours(root) as run:
        return run.listed


def bare_launch() -> float:
    with launch(*BARE, "empty") as run:
        return run.listed


def first_answers(targets: Targets, job: Job) -> None:
    name = job.path.name
    first, bare = in_turns(RUNS, partial(our_answer, job), partial(bare_answer, job))
    targets.within(f"Launch to first answer, {name}", first, job.launch_target, bare, "bare server")
    later, bare = in_turns(
        IDLE_RUNS, partial(our_later_answer, job), partial(bare_later_answer, job)
    )
    work = f"First question {IDLE_SECONDS} s after launch, {name}"
    targets.within(work, later, 0.3, bare, "bare server")


def our_answer(job: Job, state: Path | None = None) -> float:
    with ours(job.path.parent, state) as run:
        job.ask(run.session)
        return run.elapsed()


def bare_answer(job: Job) -> float:
    with launch(*BARE, job.bare_tool) as run:
        answered(run.session, "run", path=str(job.path))
        return run.elapsed()


def our_later_answer(job: Job) -> float:
    with ours(job.path.parent) as run:
        time.sleep(max(IDLE_SECONDS - run.elapsed(), 0))
        return timed(job.ask, run.session)[0]


def bare_later_answer(job: Job) -> float:
    with launch(*BARE, job.bare_tool) as run:
        time.sleep(max(IDLE_SECONDS - run.elapsed(), 0))
        return timed(answered, run.session, "run", path=str(job.path))[0]


def longest_pdf(targets: Targets, folder: Path) -> None:
    """Times a first search alone. Sent at once, it shares the cores with the server's loading."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    longest = max(manifest, key=lambda entry: entry.get("pages") or 0)
    path = folder.resolve() / longest["file"]

    def search(pause: float) -> float:
        with ours(path.parent, read_ahead=False) as run:
            time.sleep(pause)
            return timed(answered, run.session, "search", file=path.name, query="Paket")[0]

    at_once, later, bare = in_turns(
        RUNS, partial(search, 0), partial(search, 1), lambda: timed(page_texts, path)[0]
    )
    work = f"First search, {longest['pages']}-page PDF"
    targets.within(f"{work}, at launch", at_once, 1.5, bare, "PDFium alone")
    targets.within(f"{work}, a second after launch", later, 1.5, bare, "PDFium alone")


def warm(targets: Targets, job: Job) -> None:
    with ours(job.path.parent) as run, launch(*BARE, "empty") as bare:
        job.ask(run.session)
        first_page = answered(run.session, job.reading_tool, file=job.path.name)
        time.sleep(SETTLING_SECONDS)

        def a_round_of(kind: WarmCall) -> float:
            return median_call(run.session, kind.tool, islice(kind.calls, CALLS_A_ROUND))

        *times, page, empty = in_turns(
            WARM_ROUNDS,
            *(partial(a_round_of, kind) for kind in job.warm_calls),
            next_pages(run.session, first_page, PAGES_A_ROUND).__next__,
            partial(median_call, bare.session, "run", [{}] * CALLS_A_ROUND),
        )
    for kind, seconds in zip(job.warm_calls, times, strict=True):
        targets.within(f"Warm {kind.name}", seconds, kind.target, empty, "empty tool")
    targets.within(f"Next full page, {job.path.name}", page, job.page_target, empty, "empty tool")


def restart(targets: Targets, job: Job) -> None:
    with scratch() as state:
        with peak_memory() as peak:
            our_answer(job, state)
        before = cache_files(state)
        seconds = our_answer(job, state)
        again = len(cache_files(state) - before)
    targets.under(f"Peak memory with workers, {job.path.name}", peak.megabytes, 400, "MB")
    measured = f"{seconds:.2f} s, {again} of {len(before)} cache files written again"
    work = f"Restart to first answer, {job.path.name}"
    targets.note(work, measured, "none", met=bool(before) and not again)


def cache_files(state: Path) -> set[tuple[Path, int]]:
    """Each file of the cache, with the time at which it was written."""
    files = filter(Path.is_file, (state / "cache").rglob("*"))
    return {(file, file.stat().st_mtime_ns) for file in files}


if __name__ == "__main__":
    main()
