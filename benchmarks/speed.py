"""Launch, first answer, warm calls and restart, through the stdio client, beside bare servers.

    python -m benchmarks.speed [CORPUS_FOLDER]

With a corpus, the first search in the longest PDF of CORPUS_FOLDER/documents/manifest.json too.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import samples
from benchmarks.jobs import ask_lease, ask_stock, common, filters, searches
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

RUNS = 7
WARM_CALLS = 100
IDLE_RUNS, IDLE_SECONDS = 3, 5  # between the launch and a first question that comes later

Job = Callable[[Session], object]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path)
    corpus = parser.parse_args().corpus
    (book, stock), (pdf, lease) = samples.stock(), samples.lease()
    jobs = {
        "workbook": (book, partial(ask_stock, path=book, expected=stock)),
        "pdf": (pdf, partial(ask_lease, path=pdf, expected=lease)),
    }
    targets = Targets()
    listed, empty = in_turns(RUNS, partial(our_launch, book.parent), bare_launch)
    targets.within("Launch to `tools/list`", listed, 1.15, empty, "empty SDK server")
    for kind, (path, job) in jobs.items():
        first, bare = in_turns(
            RUNS, partial(our_answer, path, job), partial(bare_answer, kind, path)
        )
        times = 1.2 if kind == "pdf" else 1.3
        targets.within(f"Launch to first answer, {path.name}", first, times, bare, "bare server")
        first, bare = in_turns(
            IDLE_RUNS, partial(our_later_answer, path, job), partial(bare_later_answer, kind, path)
        )
        work = f"First question {IDLE_SECONDS} s after launch, {path.name}"
        targets.within(work, first, 0.3, bare, "bare server")
    if corpus:
        longest_pdf(targets, corpus / "documents")
    warm(targets, *jobs["workbook"], "filter_rows", {"`filter_rows`": (filters(book), 4)}, 5)
    kinds = {"`search`": (searches(pdf), 4), "`search`, common words": (common(pdf), 3.5)}
    warm(targets, *jobs["pdf"], "search", kinds, 15)
    for path, job in jobs.values():
        restart(targets, path, job)
    sys.exit(bool(targets.missed))


def our_launch(root: Path) -> float:
    with ours(root) as run:
        return run.listed


def bare_launch() -> float:
    with launch(*BARE, "empty") as run:
        return run.listed


def our_answer(path: Path, job: Job, state: str | None = None) -> float:
    with ours(path.parent, state) as run:
        job(run.session)
        return run.elapsed()


def bare_answer(kind: str, path: Path) -> float:
    with launch(*BARE, kind) as run:
        answered(run.session, "run", path=str(path))
        return run.elapsed()


def our_later_answer(path: Path, job: Job) -> float:
    with ours(path.parent) as run:
        time.sleep(max(IDLE_SECONDS - run.elapsed(), 0))
        return timed(job, run.session)[0]


def bare_later_answer(kind: str, path: Path) -> float:
    with launch(*BARE, kind) as run:
        time.sleep(max(IDLE_SECONDS - run.elapsed(), 0))
        return timed(answered, run.session, "run", path=str(path))[0]


def longest_pdf(targets: Targets, folder: Path) -> None:
    """The call alone. Sent at once, it shares the cores with the loading of the vocabulary."""
    import pypdfium2

    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    longest = max(manifest, key=lambda entry: entry.get("pages") or 0)
    path = folder.resolve() / longest["file"]

    def search(pause: float) -> float:
        with ours(path.parent) as run:
            time.sleep(pause)
            return timed(answered, run.session, "search", file=path.name, query="Paket")[0]

    def extract() -> None:
        with pypdfium2.PdfDocument(path) as pages:
            for page in pages:
                page.get_textpage().get_text_range()

    *firsts, bare = in_turns(RUNS, lambda: search(0), lambda: search(1), lambda: timed(extract)[0])
    for when, first in zip(("at launch", "a second after launch"), firsts, strict=True):
        work = f"First search, {longest['pages']}-page PDF, {when}"
        targets.within(work, first, 1.5, bare, "PDFium alone")


def warm(targets: Targets, path: Path, job: Job, tool: str, kinds: dict, per_page: float) -> None:
    """`kinds` gives each kind of call with its target."""
    with ours(path.parent) as run, launch(*BARE, "empty") as bare:
        job(run.session)
        reading = "filter_rows" if tool == "filter_rows" else "read_pages"
        part = answered(run.session, reading, file=path.name)

        def next_pages() -> float:
            nonlocal part
            times = []
            for _ in range(2):
                cursor = part.meta["nextCursor"]
                seconds, part = timed(answered, run.session, "read_more", cursor=cursor)
                times.append(seconds)
            return median(times)

        time.sleep(2)

        def some(calls) -> float:
            return median_call(run.session, tool, islice(calls, WARM_CALLS // 10))

        *times, page, empty = in_turns(
            10,
            *(partial(some, calls) for calls, _ in kinds.values()),
            next_pages,
            lambda: median_call(bare.session, "run", [{}] * (WARM_CALLS // 10)),
        )
    for (name, (_, most)), call in zip(kinds.items(), times, strict=True):
        targets.within(f"Warm {name}", call, most, empty, "empty tool")
    targets.within(f"Next full page, {path.name}", page, per_page, empty, "empty tool")


def restart(targets: Targets, path: Path, job: Job) -> None:
    with scratch() as state:
        with peak_memory() as peak:
            our_answer(path, job, state)
        before = written(state)
        seconds = our_answer(path, job, state)
        again = len(written(state) - before)
    targets.under(f"Peak memory with workers, {path.name}", peak.megabytes, 400, "MB")
    measured = f"{seconds:.2f} s, {again} of {len(before)} cache files written again"
    work = f"Restart to first answer, {path.name}"
    targets.note(work, measured, "", "none", bool(before) and not again)


def written(state: str) -> set[tuple[Path, int]]:
    files = filter(Path.is_file, Path(state, "cache").rglob("*"))
    return {(file, file.stat().st_mtime_ns) for file in files}


if __name__ == "__main__":
    main()
