"""Whether `compare_files` takes time in proportion to the number of columns.

`python -m benchmarks.wide_compare` compares two tables of each width, which differ in one cell of
every tenth column. The first read is timed apart, and a plain Python comparison stands beside it.
"""

import csv
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.in_process import new_reader
from benchmarks.measure import scratch

WIDTHS = (500, 2_000, 4_000)
ROWS = 20
CHANGED_EVERY = 10  # columns


def write(path: Path, width: int, changed: bool) -> None:
    """A key, then columns of whole numbers, amounts and text in turn."""
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Key", *(f"Column {n}" for n in range(width))])
        for row in range(ROWS):
            edited = range(0, width, CHANGED_EVERY) if changed and row == 1 else ()
            values = [(row * 37 + n * 11) % 997 + (n in edited) for n in range(width)]
            cells = [(v, f"{v}.25", f"text {v}")[n % 3] for n, v in enumerate(values)]
            writer.writerow([f"item {row}", *cells])


def plain_count(before: Path, after: Path) -> int:
    with before.open() as old, after.open() as new:
        rows = zip(csv.reader(old), csv.reader(new), strict=True)
        return sum(a != b for pair in rows for a, b in zip(*pair, strict=True))


def timed(work: Callable[[], int]) -> tuple[int, float, float]:
    """What the work gives, its seconds, and those of this process's CPU."""
    start, cpu = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - start, time.process_time() - cpu


def measure(root: Path, width: int) -> str:
    write(root / "a.csv", width, changed=False)
    write(root / "b.csv", width, changed=True)
    wanted, plain, _ = timed(partial(plain_count, root / "a.csv", root / "b.csv"))
    with new_reader(root) as reader:
        _, reading, _ = timed(lambda: sum(reader.aggregate_rows(f"{f}.csv").total for f in "ab"))
        found, seconds, cpu = timed(lambda: reader.compare_files("a.csv", "b.csv").total)
    assert found == wanted, (found, wanted)
    return (
        f"{width:>7,} {reading:>12.2f} {seconds:>9.2f} {cpu:>6.2f} {1000 * cpu / width:>16.2f} "
        f"{plain:>12.3f}"
    )


def main() -> None:
    print("columns first read s compare s  CPU s CPU ms a column plain Python")
    for width in WIDTHS:
        with scratch() as folder:
            print(measure(folder, width), flush=True)


if __name__ == "__main__":
    main()
