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

from benchmarks.measure import heading, row, scratch
from reader import Reader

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


def _rows(reader: Reader, path: Path, **arguments: Any) -> Iterator[list[Any]]:
    reply = reader.filter_rows(file=str(path), **arguments)
    yield from reply.data["rows"]
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        yield from reply.data["rows"]


def by_reader(reader: Reader, path: Path) -> Iterator[Table]:
    for _, number, *_ in list(_rows(reader, path, sheet="tables")):
        printed = {"sheet": f"table {number}", "header_row": 0}
        columns = reader.read_headers(file=str(path), **printed).data["columns"]
        read_as = {column["name"]: "text" for column in columns[:-1]}
        yield [cells[1:-1] for cells in _rows(reader, path, read_as=read_as, **printed)]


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
    with scratch() as state:
        read = partial(by_reader, Reader([folder], state_dir=state))
        return {"PDF tables, paged-reader": mean(measure(folder, read).values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peers", action="store_true", help="needs pdfplumber and camelot-py")
    arguments = parser.parse_args()
    folder = arguments.corpus.resolve() / "pdf-tables"
    warnings.simplefilter("ignore")
    with scratch() as state:
        readers = {"paged-reader": partial(by_reader, Reader([folder], state_dir=state))}
        if arguments.peers:
            readers["pdfplumber"] = by_pdfplumber
            readers |= {
                f"camelot, {way}": partial(by_camelot, way) for way in ("lattice", "stream")
            }
        heading("Reader", "Mean F1", "Seconds", "Lowest")
        for name, read in readers.items():
            started = time.perf_counter()
            by_file = measure(folder, read)
            lowest = ", ".join(
                f"{file} {by_file[file]:.2f}" for file in sorted(by_file, key=by_file.get)[:3]
            )
            row(
                [
                    name,
                    f"{mean(by_file.values()):.3f}",
                    f"{time.perf_counter() - started:.0f}",
                    lowest,
                ]
            )


if __name__ == "__main__":
    main()
