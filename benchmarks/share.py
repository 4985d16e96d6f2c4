"""Indexing and searching a generated share of 20,000 files, beside one of 2,000 and bare tantivy.

python -m benchmarks.share
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil

from benchmarks import samples
from benchmarks.measure import Targets, answered, in_turns, ours, percentile_95, scratch, timed
from fixtures.clauses import NOTICES
from fixtures.session import COMMAND, Session
from fixtures.share import Planted

BIG, SMALL, NOTES = 20_000, 2_000, 8_000  # files
RUNS, WARM_SEARCHES = 3, 80
CHANGE_SECONDS = 5  # between a file's change and the search for it

_BARE = """
import pathlib, sys, tantivy
schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="en_stem").build()
with tantivy.Index(schema, sys.argv[2]).writer() as writer:
    for path in pathlib.Path(sys.argv[1]).rglob("*.*"):
        writer.add_document(tantivy.Document(text=path.read_text("utf-8", "replace")))
"""


def seconds_of(*command: object) -> float:
    return timed(subprocess.run, list(map(str, command)), check=True, capture_output=True)[0]


def our_index(folder: Path, state: Path) -> float:
    return seconds_of(*COMMAND, "index", folder, "--state-dir", state)


def bare_index(folder: Path, state: Path) -> float:
    return seconds_of(sys.executable, "-c", _BARE, folder, state)


def from_nothing(index: Callable[[Path, Path], float], folder: Path) -> float:
    with scratch() as state:
        return index(folder, state)


def search_times(session: Session, planted: Planted) -> Iterator[float]:
    """The seconds of endless searches: common words, in turn with the words of a phrase."""
    common = cycle(notice.question for notice in NOTICES.values())
    for phrase in cycle(planted.phrases):
        for query in (f"{next(common)} {phrase.split()[0]}", phrase):
            yield timed(answered, session, "search", query=query)[0]


def time_searches(targets: Targets, big: Iterator[float], small: Iterator[float]) -> None:
    (first, _), *pairs = [(next(big), next(small)) for _ in range(1 + WARM_SEARCHES)]
    warm, beside = zip(*pairs, strict=True)
    targets.under(f"First search after launch, {BIG:,} files", first, 5)
    targets.under(f"Warm search, {BIG:,} files, 95th percentile", percentile_95(warm), 0.3)
    targets.within("The same, median", median(warm), 3, median(beside), f"{SMALL:,} files")


def first_file(session: Session, query: str, key: str = "hits") -> str | None:
    hits = answered(session, "search", query=query, format="json").data[key]
    return hits[0]["file"] if hits else None


def find_phrases(targets: Targets, session: Session, planted: Planted) -> None:
    found = [
        first_file(session, query) == file
        for phrase, file in planted.phrases.items()
        for query in (phrase, f'"{phrase}"')
    ]
    targets.note("Planted phrases first", f"{sum(found)} of {len(found)}", "all", met=all(found))


def find_invoices(targets: Targets, session: Session, planted: Planted) -> None:
    times, found = [], []
    for number, file in planted.invoices.items():
        seconds, hit = timed(first_file, session, f"invoice {number}", "table_hits")
        times.append(seconds)
        found.append(hit == file)
    measured = f"{sum(found)} of {len(found)}, {1000 * median(times):.0f} ms"
    targets.note("Invoices found in their table", measured, "all", met=all(found))


def follow_change(targets: Targets, session: Session, folder: Path) -> None:
    path = next(folder.rglob("*.md"))
    before, word = path.read_bytes(), f"changed{time.time_ns()}"
    try:
        path.write_bytes(before + f"\n\n{word}\n".encode())
        time.sleep(CHANGE_SECONDS)
        seconds, file = timed(first_file, session, f'"{word}"')
    finally:
        path.write_bytes(before)
    found = file == path.relative_to(folder).as_posix()
    measured = f"{'found' if found else 'missed'}, {seconds:.2f} s"
    targets.note(f"A file changed {CHANGE_SECONDS} s ago", measured, "found", met=found)


def server_megabytes(folder: Path) -> float:
    [server] = (child for child in psutil.Process().children() if str(folder) in child.cmdline())
    return server.memory_info().rss / 1e6


def main() -> None:
    notes, _ = samples.share(NOTES, notes_only=True)
    (big, in_big), (small, in_small) = samples.share(BIG), samples.share(SMALL)
    targets = Targets()
    seconds, bare = in_turns(
        RUNS, partial(from_nothing, our_index, notes), partial(from_nothing, bare_index, notes)
    )
    targets.within(f"`index`, {NOTES:,} short notes", seconds, 15, bare, "bare tantivy")
    with scratch() as big_state, scratch() as small_state:
        seconds, bare = our_index(big, big_state), from_nothing(bare_index, big)
        targets.within(f"`index`, {BIG:,} files", seconds, 15, bare, "bare tantivy")
        our_index(small, small_state)
        with ours(big, big_state) as many, ours(small, small_state) as few:
            session = many.session
            time_searches(
                targets, search_times(session, in_big), search_times(few.session, in_small)
            )
            find_phrases(targets, session, in_big)
            find_invoices(targets, session, in_big)
            follow_change(targets, session, big)
            targets.under("The server's memory", server_megabytes(big), 600, "MB")
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
