"""How well tables are read from PDFs: `python -m benchmarks.pdf_tables CORPUS [--peers]`.

CORPUS/pdf-tables/manifest.json gives each file's tables as rows of cells. A relation is a filled
cell with its next filled neighbour to the right or below, compared without case or white space.
A file's relations are pooled, so a table that is missed or invented counts in full.
"""

import argparse
import json
import time
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import heading, row
from reader import Reader

LOWEST_SHOWN = 3  # files

Table = Sequence[Sequence[Any]]


def relations(tables: Iterable[Table]) -> Counter[tuple[str, str, str]]:
    found: Counter[tuple[str, str, str]] = Counter()
    for table in tables:
        cells = [[_squeezed(cell) for cell in line] for line in table]
        for way, lines in (("right", cells), ("below", zip_longest(*cells))):
            found.update((way, *pair) for line in lines for pair in pairwise(filter(None, line)))
    return found


def _squeezed(cell: Any) -> str:
    return "".join(unicodedata.normalize("NFKC", str(cell or "")).casefold().split())


def f1(got: Iterable[Table], wanted: Iterable[Table]) -> float:
    ours, theirs = relations(got), relations(wanted)
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def by_reader(reader: Reader, path: Path) -> Iterator[Table]:
    for _, number, *_ in all_items(reader, reader.filter_rows(str(path), sheet="tables")):
        printed = {"sheet": f"table {number}", "header_row": 0}
        columns = reader.read_headers(file=str(path), **printed).data["columns"]
        read_as = {column["name"]: "text" for column in columns[:-1]}
        reply = reader.filter_rows(str(path), read_as=read_as, **printed)
        yield [cells[1:-1] for cells in all_items(reader, reply)]


def by_pdfplumber(path: Path) -> list[Table]:
    import pdfplumber

    with pdfplumber.open(path) as pdf:
        return [table for page in pdf.pages for table in page.extract_tables()]


def by_camelot(flavor: str, path: Path) -> list[Table]:
    import camelot

    return [table.data for table in camelot.read_pdf(str(path), pages="all", flavor=flavor)]


def measure(folder: Path, read: Callable[[Path], Iterable[Table]]) -> dict[str, float]:
    """Each file's F1."""
    return {
        entry["file"]: f1(read(folder / entry["file"]), [t["rows"] for t in entry["tables"]])
        for entry in json.loads((folder / "manifest.json").read_bytes())
    }


def scores(corpus: Path) -> dict[str, float]:
    folder = corpus.resolve() / "pdf-tables"
    with new_reader(folder) as reader:
        read = partial(by_reader, reader)
        return {"PDF tables, paged-reader": mean(measure(folder, read).values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peers", action="store_true", help="needs pdfplumber and camelot-py")
    arguments = parser.parse_args()
    folder = arguments.corpus.resolve() / "pdf-tables"
    warnings.simplefilter("ignore")
    with new_reader(folder) as reader:
        readers = {"paged-reader": partial(by_reader, reader)}
        if arguments.peers:
            readers["pdfplumber"] = by_pdfplumber
            readers |= {
                f"camelot, {way}": partial(by_camelot, way) for way in ("lattice", "stream")
            }
        heading("Reader", "Mean F1", "Seconds", "Lowest")
        for name, read in readers.items():
            started = time.perf_counter()
            by_file = measure(folder, read)
            seconds = time.perf_counter() - started
            worst = sorted(by_file, key=by_file.__getitem__)[:LOWEST_SHOWN]
            lowest = ", ".join(f"{file} {by_file[file]:.2f}" for file in worst)
            row([name, f"{mean(by_file.values()):.3f}", f"{seconds:.0f}", lowest])


if __name__ == "__main__":
    main()
