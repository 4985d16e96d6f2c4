"""Indexing and searching a generated share of 20,000 files, beside one of 2,000 and bare tantivy.

python -m benchmarks.share
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks import samples
from benchmarks.measure import Targets, answered, in_turns, ours, scratch, timed
from fixtures.clauses import NOTICES
from fixtures.session import COMMAND, Session
from fixtures.share import Planted, write_share

BIG, SMALL, NOTES = 20_000, 2_000, 8_000

_BARE = """
import pathlib, sys, tantivy
schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="en_stem").build()
with tantivy.Index(schema, sys.argv[2]).writer() as writer:
    for path in pathlib.Path(sys.argv[1]).rglob("*.*"):
        writer.add_document(tantivy.Document(text=path.read_text("utf-8", "replace")))
"""


def share(files: int, notes_only: bool = False) -> tuple[Path, Planted]:
    folder = samples.WORK / f"{'notes' if notes_only else 'share'}-{files}"
    return folder, samples._once(folder, lambda: write_share(folder, files, notes_only))


def run(*command: object) -> float:
    return timed(subprocess.run, list(map(str, command)), check=True, capture_output=True)[0]


def index(folder: Path, state: str) -> float:
    return run(*COMMAND, "index", folder, "--state-dir", state)


def fresh(work, folder: Path) -> float:
    with scratch() as state:
        return work(folder, state)


def questions(planted: Planted) -> Iterator[str]:
    """Common words, which most documents have, in turn with the words of a phrase."""
    common = cycle(notice.question for notice in NOTICES.values())
    for phrase in cycle(planted.phrases):
        yield from (f"{next(common)} {phrase.split()[0]}", phrase)


def first_file(session: Session, query: str, key: str = "hits") -> str | None:
    hits = answered(session, "search", query=query, format="json").data[key]
    return hits[0]["file"] if hits else None


def find_all(targets: Targets, session: Session, planted: Planted) -> None:
    asked = [(query, file) for p, file in planted.phrases.items() for query in (p, f'"{p}"')]
    found = sum(first_file(session, query) == file for query, file in asked)
    targets.note(
        "Planted phrases first", f"{found} of {len(asked)}", "", "all", found == len(asked)
    )
    invoices = planted.invoices.items()
    calls = [timed(first_file, session, f"invoice {code}", "table_hits") for code, _ in invoices]
    found = sum(hit == file for (_, hit), (_, file) in zip(calls, invoices, strict=True))
    measured = f"{found} of {len(calls)}, {1000 * median(seconds for seconds, _ in calls):.0f} ms"
    targets.note("Invoices found in their table", measured, "", "all", found == len(calls))


def follow_change(targets: Targets, session: Session, folder: Path) -> None:
    path = next(folder.rglob("*.md"))
    before, word = path.read_bytes(), f"changed{time.time_ns()}"
    try:
        path.write_bytes(before + f"\n\n{word}\n".encode())
        time.sleep(5)
        seconds, file = timed(first_file, session, f'"{word}"')
    finally:
        path.write_bytes(before)
    found = file == path.relative_to(folder).as_posix()
    targets.note(
        "A file changed 5 s ago",
        f"{'found' if found else 'missed'}, {seconds:.2f} s",
        "",
        "found",
        found,
    )


def main() -> None:
    targets, notes = Targets(), share(NOTES, notes_only=True)[0]
    (big, in_big), (small, in_small) = share(BIG), share(SMALL)
    bare = partial(run, sys.executable, "-c", _BARE)
    seconds, floor = in_turns(3, partial(fresh, index, notes), partial(fresh, bare, notes))
    targets.within(f"`index`, {NOTES:,} short notes", seconds, 15, floor, "bare tantivy")
    with scratch() as big_state, scratch() as small_state:
        seconds = index(big, big_state)
        targets.within(f"`index`, {BIG:,} files", seconds, 15, fresh(bare, big), "bare tantivy")
        index(small, small_state)
        with ours(big, big_state) as many, ours(small, small_state) as few:
            sides = [(many.session, questions(in_big), []), (few.session, questions(in_small), [])]
            for _ in range(81):
                for session, asked, times in sides:
                    times.append(timed(answered, session, "search", query=next(asked))[0])
            (first, *warm), (_, *beside) = (times for *_, times in sides)
            targets.under(f"First search after launch, {BIG:,} files", first, 5)
            targets.under(
                f"Warm search, {BIG:,} files, 95th percentile", quantiles(warm, n=20)[-1], 0.3
            )
            targets.within("The same, median", median(warm), 3, median(beside), f"{SMALL:,} files")
            find_all(targets, many.session, in_big)
            follow_change(targets, many.session, big)
            servers = (
                child for child in psutil.Process().children() if str(big) in child.cmdline()
            )
            targets.under("The server's memory", next(servers).memory_info().rss / 1e6, 600, "MB")
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
